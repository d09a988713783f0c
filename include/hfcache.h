/*
 * hfcache: the Hugging Face Hub's local cache. MIT licence. Generated from src/ffi by `make header`.
 *
 * Include only this file. It has the rules for every function, and its end lists a short header for each topic. The
 * comments there are the contract. The library shares the cache with Python's huggingface_hub and every other client.
 *
 * PULL, LIST AND REMOVE A MODEL
 *
 *   hfc_cache_open          cache.h   Opens the user's cache, or one at a path that you give.
 *   hfc_hub_open            hub.h     Opens the Hub client. transport.h has it use your own HTTP stack.
 *   hfc_hub_pull            job.h     Starts to pull a model by name. hfc_pull does all three steps, with the defaults.
 *   hfc_job_poll            job.h     Waits a moment, and gives the progress.
 *   hfc_job_finish          job.h     Gives the status, and the path to load.
 *   hfc_cache_list_models   model.h   Lists the cached models.
 *   hfc_model_list_copy     model.h   Reads a model's name, size and the path to load.
 *   hfc_targets_add_model   delete.h  Names a model to remove.
 *   hfc_cache_plan_delete   delete.h  Works out what removing it would free.
 *   hfc_plan_execute        plan.h    Removes it.
 *
 * Each step of this program runs only if the one before it succeeded.
 *
 *     const char *name = "ggml-org/gemma-3-1b-it-GGUF:Q4_K_M";
 *     hfc_cache *cache = NULL;
 *     hfc_hub *hub = NULL;
 *     hfc_job *job = NULL;
 *     hfc_model_list *models = NULL;
 *     hfc_targets *targets = hfc_targets_new();
 *     hfc_plan *plan = NULL;
 *     hfc_error *error = NULL;
 *     hfc_progress now;
 *     hfc_model_info model;
 *
 *     hfc_cache_open("demo-cache", NULL, &cache, &error); // NULL opens the user's own cache.
 *     if (!error) hfc_hub_open(cache, NULL, &hub, &error);
 *     if (!error) hfc_hub_pull(hub, name, NULL, &job, &error);
 *     while (hfc_job_poll(job, 100, &now, sizeof now)) fprintf(stderr, "\r%.0f MB", (double)now.done_bytes / 1e6);
 *     if (!error) hfc_job_finish(job, NULL, 0, &error);
 *     hfc_job_free(job); // Until now, no removal could take the model.
 *
 *     if (!error) hfc_cache_list_models(cache, NULL, &models, &error);
 *     for (size_t i = 0; hfc_model_list_copy(models, i, &model, 1, sizeof model); i++)
 *         printf("%s %s\n", model.name, model.path ? model.path : model.problem);
 *
 *     if (!error) hfc_targets_add_model(targets, name, &error);
 *     if (!error) hfc_cache_plan_delete(cache, targets, NULL, NULL, &plan, &error);
 *     if (!error) hfc_plan_execute(plan, NULL, NULL, &error);
 *
 *     if (error) fprintf(stderr, "%s\n", hfc_error_message(error));
 *     hfc_error_free(error);
 *     hfc_plan_free(plan);
 *     hfc_targets_free(targets);
 *     hfc_model_list_free(models);
 *     hfc_hub_free(hub);
 *     hfc_cache_free(cache);
 *
 * RULES FOR EVERY FUNCTION
 *
 * Statuses   A call that can fail returns hfc_status. Any such call may return HFC_INVALID_ARGUMENT or
 *            HFC_LIMIT_EXCEEDED for its input, and HFC_INTERNAL for a bug. One that touches the disk may return
 *            HFC_PERMISSION_DENIED, HFC_NO_SPACE or HFC_IO. One that takes a control may return HFC_CANCELLED and, if
 *            it writes, HFC_BUSY. Later versions may add statuses and other constants.
 * Errors     The last argument, `error`, may be NULL. Otherwise *error is overwritten: with NULL on success, and on
 *            failure with an error that you free with hfc_error_free. On failure *out is NULL, or 0.
 * Misses     Something that is not cached is not an error. The result has a state or, where the comment says so, the
 *            call returns HFC_OK and sets *out to NULL.
 * Ownership  You own each handle that you are given, and free it once, with that handle's _free function. Handles may
 *            be freed in any order and on any thread. Arguments are not kept after a call, unless its comment says
 *            so. A `const char *` from a getter or in a row is valid until its handle is freed.
 * NULL       Options and controls may be NULL, for the defaults. Any other NULL that the comment does not allow, and
 *            any value that is not a constant of its type, gives HFC_INVALID_ARGUMENT. A function that returns no
 *            status then does nothing and returns NULL, 0 or false, as it does for an index that is out of range.
 * Threads    Any number of threads may use a handle at once where it is passed as `const`. Otherwise only one may. The
 *            library's own threads end with their call or their job, so fork and dlclose are safe while neither runs.
 *            It never prints, and never changes the environment, umask, working folder or signal handlers.
 * Strings    Strings end with NUL and are UTF-8. On Unix a path or a file name is bytes, which need not be UTF-8.
 * Times      A field that ends in _ns counts nanoseconds since 1970.
 * Timeouts   0 means two things. A lock timeout of 0 does not wait. A Hub timeout of 0 keeps the default.
 * Rows       A row is a plain struct that describes one element of a list. A _copy function fills `rows` with up to
 *            `count` rows, from index `first` on, and returns how many it filled: 0 past the end. Pass sizeof(*rows)
 *            as `row_size`, so that your array still fits when a later version adds fields at the end. Every byte of a
 *            filled row is initialised, and its padding is zero.
 *
 *                hfc_repo_info repo;
 *                for (size_t i = 0; hfc_scan_copy_repos(scan, i, &repo, 1, sizeof repo); i++) puts(repo.repo_id);
 *
 *            With NULL for `rows`, it returns how many rows there are from `first` on. A _copy function that takes no
 *            `first` fills one row and returns 1, or zeroes it and returns 0.
 *
 * GLOSSARY
 *
 * repo          A model, dataset, Space or kernel on the Hub, named by a type and an id such as "org/name". It has one
 *               folder in the cache's root, such as models--org--name.
 * revision      One version of a repo. As an argument, it is a ref or a commit.
 * commit        A revision's git hash: 40 hex digits, or 64 in a repo whose git objects use SHA-256.
 * ref           A name for a commit that can move, such as "main", a tag or "refs/pr/1". A cached revision that no ref
 *               points at is "detached".
 * snapshot      The folder snapshots/<commit> of a repo, with the files that were downloaded at that commit under their
 *               own names. Each is a link to a blob or, where there are no symlinks, a "copy": a real file.
 * blob          A file's content, kept once in a repo as blobs/<etag> however many snapshots link to it.
 * etag          The hash by which the Hub names a file's content. With 40 hex digits it is a git blob SHA-1. With 64 it
 *               is the plain SHA-256 of a large (LFS) file, or a git blob SHA-256 in a repo that uses those.
 * tree          The list of all files in a commit, with their sizes and hashes, whether or not they are cached.
 * shared store  The folder blobs/ in the cache's root. It keeps one copy of a large file for all repos that use it,
 *               under the file's Xet hash, beside a "manifest" that lists those users.
 * partial       An unfinished download. The next download of the same content resumes it.
 * leftover      A file that no revision uses: a partial, a blob without a link, or an unused file of the shared store.
 * plan          The list of changes that a delete, prune, repair or dedupe would make. Nothing changes until you
 *               execute it, which gives a "report".
 * model         The files that load together, such as the shards of one quantization, under a name such as
 *               "org/name:Q4_K_M". A repo may hold several.
 * lease         Keeps deletes and prunes, in any process, away from a model while it is loaded.
 * lean build    The library built without an HTTP client. It exports the same functions, and pulls over yours.
 */

#ifndef HFCACHE_H
#define HFCACHE_H

#define HFC_VERSION "0.1.0"
#define HFC_VERSION_MAJOR 0
#define HFC_VERSION_MINOR 1
#define HFC_VERSION_PATCH 0

#include "hfcache/version.h"    /* The version and the build. */
#include "hfcache/error.h"      /* Statuses and errors. */
#include "hfcache/string.h"     /* Strings that you own. */
#include "hfcache/cache.h"      /* Opening a cache. */
#include "hfcache/repo.h"       /* Repo types and folder names. */
#include "hfcache/lookup.h"     /* Finding a file. */
#include "hfcache/patterns.h"   /* Selecting files with patterns. */
#include "hfcache/snapshot.h"   /* Finding a revision's folder. */
#include "hfcache/pin.h"        /* Pinning a revision. */
#include "hfcache/refs.h"       /* Reading refs. */
#include "hfcache/control.h"    /* Progress, notices, cancelling and lock timeouts. */
#include "hfcache/store.h"      /* Storing whole files. */
#include "hfcache/writer.h"     /* Storing a file while you download it. */
#include "hfcache/tree.h"       /* Trees: the list of files in a commit. */
#include "hfcache/hub.h"        /* Opening the Hub client. */
#include "hfcache/transport.h"  /* Pulling over your own HTTP stack. */
#include "hfcache/download.h"   /* Downloading from the Hub. */
#include "hfcache/unfinished.h" /* Estimating, listing and resuming downloads. */
#include "hfcache/model.h"      /* Models. */
#include "hfcache/lease.h"      /* Protecting a loaded model. */
#include "hfcache/keep.h"       /* Keeping models. */
#include "hfcache/scan.h"       /* Listing the cache. */
#include "hfcache/plan.h"       /* Plans and reports. */
#include "hfcache/delete.h"     /* Deleting and pruning. */
#include "hfcache/update.h"     /* Updating. */
#include "hfcache/job.h"        /* Pulling a model. */
#include "hfcache/verify.h"     /* Verifying files. */
#include "hfcache/mend.h"       /* Repairing and deduplicating. */
#include "hfcache/import.h"     /* Importing a plain folder. */
#include "hfcache/export.h"     /* Exporting a revision as a plain folder. */
#include "hfcache/copy.h"       /* Copying and moving into another cache. */
#include "hfcache/reuse.h"      /* Files that other apps hold. */
#include "hfcache/assets.h"     /* The assets folder and the Xet folder. */
#include "hfcache/hashes.h"     /* Hashing any file. */

#endif /* HFCACHE_H */
