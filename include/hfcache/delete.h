/*
 * Deleting and pruning.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_DELETE_H
#define HFCACHE_DELETE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "plan.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A list of things to delete, copy or move. Repo ids are case-sensitive here, and hashes are not.
typedef struct hfc_targets hfc_targets;

/// How to delete.
typedef struct hfc_delete_options hfc_delete_options;

/// What to prune.
typedef struct hfc_prune_options hfc_prune_options;

/// Creates an empty list of targets.
/// Never NULL. Free it with `hfc_targets_free`.
hfc_targets *hfc_targets_new(void);

/// Adds a target as a user would type it: "org/name", "dataset/org/name", "org/name:TAG", "org/name@HASH", a commit of
/// 40 or 64 hex digits or its first 4 or more, "hf://org/name/FILE", "download/ID", or a URL of the Hub.
/// `HFC_INVALID_ARGUMENT`: it is none of these.
hfc_status hfc_targets_add(hfc_targets *targets, const char *target, hfc_error **error);

/// Adds one model, with the files that no other model needs. Its unfinished download goes too. No default is
/// ever taken: a name that fits several held models makes the plan fail with `HFC_AMBIGUOUS`.
hfc_status hfc_targets_add_model(hfc_targets *targets, const char *model, hfc_error **error);

/// Adds a whole repo.
hfc_status hfc_targets_add_repo(hfc_targets *targets, hfc_repo_type repo_type, const char *repo_id, hfc_error **error);

/// Adds one revision: a full or short hash, or a ref. `repo_id` may be NULL, to search every repo for a hash.
hfc_status hfc_targets_add_revision(hfc_targets *targets,
                                    hfc_repo_type repo_type,
                                    const char *repo_id,
                                    const char *revision,
                                    hfc_error **error);

/// Adds one file. `revision` is a hash or a ref, or NULL for every cached revision.
hfc_status hfc_targets_add_file(hfc_targets *targets,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *revision,
                                const char *filename,
                                hfc_error **error);

/// Frees the targets. NULL is fine.
void hfc_targets_free(hfc_targets *targets);

/// Creates the default options.
/// Never NULL. Free it with `hfc_delete_options_free`.
hfc_delete_options *hfc_delete_options_new(void);

/// When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no lock
/// may be writing them. The default is one hour.
void hfc_delete_options_set_min_age(hfc_delete_options *options, uint64_t milliseconds);

/// Frees the options. NULL is fine.
void hfc_delete_options_free(hfc_delete_options *options);

/// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use. Nothing is
/// removed until `hfc_plan_execute`.
/// Free `*out` with `hfc_plan_free`.
///
/// A target that is not cached is not an error: it becomes an item with `HFC_REASON_NOT_CACHED`, and
/// `hfc_report_is_complete` is false. Removing a repo's last model, last
/// revision or last file removes the repo, with its refs.
///
/// `HFC_AMBIGUOUS`: a short hash fits several revisions, or a name several models, which the message names.
hfc_status hfc_cache_plan_delete(const hfc_cache *cache,
                                 const hfc_targets *targets,
                                 const hfc_delete_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

/// Creates the default options.
/// Never NULL. Free it with `hfc_prune_options_free`.
hfc_prune_options *hfc_prune_options_new(void);

/// Also evicts the least recently used models, and revisions that have none, until the cache with its partial downloads
/// is at most this large. See `hfc_plan_meets_cap`.
void hfc_prune_options_set_max_size(hfc_prune_options *options, uint64_t bytes);

/// Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may be
/// writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days, unless this
/// is set below the default.
void hfc_prune_options_set_min_age(hfc_prune_options *options, uint64_t milliseconds);

/// With `hfc_prune_options_set_detached`, still spares a revision that has the last copy of a model or a file.
void hfc_prune_options_set_keep_last_copy(hfc_prune_options *options, bool on);

/// Also removes every other revision that no ref names, as `hf cache prune` does, unless it is in use or kept.
void hfc_prune_options_set_detached(hfc_prune_options *options, bool on);

/// Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo.
hfc_status hfc_prune_options_protect(hfc_prune_options *options,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     hfc_error **error);

/// Evicts until this many bytes of the cache have gone.
void hfc_prune_options_set_free_bytes(hfc_prune_options *options, uint64_t bytes);

/// Removes the least recently used models until a download of this many bytes fits on the disk, and under the size cap
/// if there is one. When it cannot be made to fit, no model is removed, and `hfc_plan_meets_cap` is false.
void hfc_prune_options_set_make_room(hfc_prune_options *options, uint64_t bytes);

/// Evicts all that has not been used for this long.
void hfc_prune_options_set_older_than(hfc_prune_options *options, uint64_t milliseconds);

/// Frees the options. NULL is fine.
void hfc_prune_options_free(hfc_prune_options *options);

/// Plans the removal of leftovers, and of revisions that newer ones have replaced and that nobody has used since. With
/// no options, no model that loads now is lost. What is leased, kept or exported stays under every option.
/// Free `*out` with `hfc_plan_free`.
hfc_status hfc_cache_plan_prune(const hfc_cache *cache,
                                const hfc_prune_options *options,
                                const hfc_control *control,
                                hfc_plan **out,
                                hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
