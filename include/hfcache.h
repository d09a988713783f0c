/*
 * hfcache: the Hugging Face Hub's local cache. MIT licence. Generated from src/ffi by `make header`.
 *
 * This header is the manual. The library shares the cache with Python's huggingface_hub and every other client.
 *
 * THE TEN CALLS THAT MOST APPS NEED
 *
 *   hfc_cache_open         Opens the user's cache, or one at a path that you give.
 *   hfc_cache_resolve      Looks for a file in the cache, without the network.
 *   hfc_lookup_path        Returns the path of the file that was found, or NULL if it is not cached.
 *   hfc_hub_open           Opens the built-in Hub client.
 *   hfc_hub_download_file  Downloads a file unless it is cached.
 *   hfc_cache_store_file   Adds a file that you downloaded yourself.
 *   hfc_cache_set_ref      Points "main" at the commit that you stored, so that lookups find its files.
 *   hfc_cache_scan         Lists the cached repos, revisions and files, with their sizes.
 *   hfc_cache_plan_delete  Works out what deleting a repo, revision or file would remove.
 *   hfc_plan_execute       Carries that plan out.
 *
 * This stores a file, finds it and removes it. Each step runs only if the one before it succeeded.
 *
 *     const char *repo = "acme/tiny", *commit = "0123456789abcdef0123456789abcdef01234567";
 *     hfc_cache *cache = NULL;
 *     hfc_lookup *found = NULL;
 *     hfc_plan *plan = NULL;
 *     hfc_error *error = NULL;
 *     hfc_targets *targets = hfc_targets_new();
 *     hfc_cache_open("demo-cache", NULL, &cache, &error); // NULL opens the user's own cache.
 *     if (!error) hfc_cache_store_bytes(cache, HFC_REPO_MODEL, repo, commit, "a.txt", NULL, "hi", 2, NULL, NULL,
 *                                       &error);
 *     if (!error) hfc_cache_set_ref(cache, HFC_REPO_MODEL, repo, "main", commit, NULL, &error);
 *     if (!error) hfc_cache_resolve(cache, HFC_REPO_MODEL, repo, "main", "a.txt", &found, &error);
 *     if (hfc_lookup_path(found)) puts(hfc_lookup_path(found));
 *     if (!error) hfc_targets_add_file(targets, HFC_REPO_MODEL, repo, "main", "a.txt", &error);
 *     if (!error) hfc_cache_plan_delete(cache, targets, NULL, NULL, &plan, &error);
 *     if (!error) hfc_plan_execute(plan, NULL, NULL, &error);
 *     if (error) fprintf(stderr, "%s\n", hfc_error_message(error));
 *     hfc_error_free(error);
 *     hfc_plan_free(plan);
 *     hfc_targets_free(targets);
 *     hfc_lookup_free(found);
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
 * Misses     Something that is not cached is not an error. Five calls then return HFC_OK and set *out to NULL:
 *            hfc_cache_snapshot_path, hfc_cache_snapshot, hfc_cache_pin, hfc_cache_read_ref and hfc_cache_read_tree.
 * Ownership  You own each handle that you are given, and free it once, with that handle's _free function. Handles may
 *            be freed in any order and on any thread. Arguments are not kept after a call, unless its comment says
 *            so. A `const char *` from a getter or in a row is valid until its handle is freed.
 * NULL       Options and controls may be NULL, for the defaults. Any other NULL that the comment does not allow, and
 *            any value that is not a constant of its type, gives HFC_INVALID_ARGUMENT. A function that returns no
 *            status then does nothing and returns NULL, 0 or false, as it does for an index that is out of range.
 * Threads    Any number of threads may use a handle at once where it is passed as `const`. Otherwise only one may. The
 *            library's own threads end before their call returns, so fork and dlclose are safe between calls. It never
 *            prints, and never changes the environment, umask, working folder or signal handlers.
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
 * GLOSSARY
 *
 * repo          A model, dataset, Space or kernel on the Hub, named by a type and an id such as "org/name". It has one
 *               folder in the cache's root, such as models--org--name.
 * revision      One version of a repo. As an argument, it is a ref or a commit.
 * commit        A revision's git hash: 40 hex digits, or 64 in a repo whose git objects use SHA-256.
 * ref           A name for a commit that can move, such as "main", a tag or "refs/pr/1". A cached revision that no ref
 *               points at is "detached", and a prune removes it.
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
 * model         In the section "Models": the files that load together, such as the shards of one quantization, under a
 *               name such as "org/name:Q4_K_M". A repo may hold several.
 * lease         Keeps deletes and prunes, in any process, away from a model while it is loaded.
 * lean build    The library built without the Hub client. It exports the same functions.
 *
 * CONTENTS
 *
 *    1. The version and the build
 *    2. Statuses and errors
 *    3. Strings that you own
 *    4. Opening a cache
 *    5. Repo types and folder names
 *    6. Finding a file
 *    7. Selecting files with patterns
 *    8. Finding a revision's folder
 *    9. Pinning a revision
 *   10. Reading refs
 *   11. Progress, notices, cancelling and lock timeouts
 *   12. Storing whole files
 *   13. Storing a file while you download it
 *   14. Trees: the list of files in a commit
 *   15. Opening the Hub client
 *   16. Downloading from the Hub
 *   17. Estimating, listing and resuming downloads
 *   18. Models
 *   19. Protecting a loaded model
 *   20. Listing the cache
 *   21. Plans and reports
 *   22. Deleting and pruning
 *   23. Updating
 *   24. Verifying files
 *   25. Repairing and deduplicating
 *   26. Importing a plain folder
 *   27. Exporting a revision as a plain folder
 *   28. Copying and moving into another cache
 *   29. Files that other apps hold
 *   30. The assets folder and the Xet folder
 *   31. Hashing any file
 */

#ifndef HFCACHE_H
#define HFCACHE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define HFC_VERSION "0.1.0"
#define HFC_VERSION_MAJOR 0
#define HFC_VERSION_MINOR 1
#define HFC_VERSION_PATCH 0

#ifdef __cplusplus
extern "C" {
#endif

/* =====================================================================================================================
 * 1. The version and the build
 * ================================================================================================================== */

/// Returns the version of the linked library, such as "1.2.3", as a static string. `HFC_VERSION` is the header's.
const char *hfc_version(void);

/// Returns whether this build has the Hub client. Without it, the `hfc_hub_*` calls fail with `HFC_UNSUPPORTED`.
bool hfc_hub_is_supported(void);

/* =====================================================================================================================
 * 2. Statuses and errors
 * ================================================================================================================== */

/// The result of a call, which says what kind of failure occurred.
typedef int32_t hfc_status;
/// Success.
#define HFC_OK 0
/// A name, path or option is not valid, or a required argument is missing.
#define HFC_INVALID_ARGUMENT 1
/// The call needs a repo, revision or file that is not there.
#define HFC_NOT_FOUND 2
/// A name, such as a short hash, matches more than one thing.
#define HFC_AMBIGUOUS 3
/// The call would overwrite something, and overwriting was not requested.
#define HFC_ALREADY_EXISTS 4
/// The user may not do this, or the file system is read-only.
#define HFC_PERMISSION_DENIED 5
/// The disk or the quota is full.
#define HFC_NO_SPACE 6
/// Any other failure of the file system.
#define HFC_IO 7
/// Another writer held a lock for longer than the timeout.
#define HFC_BUSY 8
/// The caller cancelled the call.
#define HFC_CANCELLED 9
/// The bytes do not have the declared size or hash.
#define HFC_MISMATCH 10
/// The input exceeds a limit on size or nesting.
#define HFC_LIMIT_EXCEEDED 11
/// This build, file system or configuration does not support the operation.
#define HFC_UNSUPPORTED 12
/// A snapshot lacks files that cannot be downloaded. The error lists them.
#define HFC_INCOMPLETE 13
/// The call needs the Hub, and offline mode is on.
#define HFC_OFFLINE 14
/// The Hub could not be reached, or kept failing.
#define HFC_NETWORK 15
/// The Hub's reply is not valid.
#define HFC_BAD_REPLY 16
/// The Hub refused the token.
#define HFC_UNAUTHORIZED 17
/// The repo is gated, and the user has not been granted access.
#define HFC_GATED_REPO 18
/// The Hub has no such repo, or it is private.
#define HFC_REPO_NOT_FOUND 19
/// The repo has no such revision.
#define HFC_REVISION_NOT_FOUND 20
/// The revision has no such file.
#define HFC_ENTRY_NOT_FOUND 21
/// A bug in this library.
#define HFC_INTERNAL 22

/// A failure, with a message that names the operation, the path and the cause.
typedef struct hfc_error hfc_error;

/// Returns the status of the failed call, or `HFC_OK` for NULL.
hfc_status hfc_error_status(const hfc_error *error);

/// Returns a message to show to the user, in UTF-8. It may quote names as they were given. Never NULL: it is empty for
/// a NULL error.
const char *hfc_error_message(const hfc_error *error);

/// Returns the file or folder that the error is about, or NULL. For `HFC_INCOMPLETE` it is the snapshot.
const char *hfc_error_path(const hfc_error *error);

/// Returns the system's error number (`errno`, or `GetLastError` on Windows), or 0.
int32_t hfc_error_os_error(const hfc_error *error);

/// Returns how many files the snapshot lacks, for `HFC_INCOMPLETE`.
size_t hfc_error_missing_file_count(const hfc_error *error);

/// Returns one of the files that the snapshot lacks, or NULL past the end.
const char *hfc_error_missing_file(const hfc_error *error, size_t index);

/// Frees the error. NULL is fine.
void hfc_error_free(hfc_error *error);

/* =====================================================================================================================
 * 3. Strings that you own
 * ================================================================================================================== */

/// A string that the caller owns.
typedef struct hfc_string hfc_string;

/// Returns the string's characters, which are valid until it is freed. NULL for a NULL string.
const char *hfc_string_data(const hfc_string *string);

/// Frees the string. NULL is fine.
void hfc_string_free(hfc_string *string);

/// Formats bytes in decimal units as `huggingface_hub` does, such as "91.6M". Never NULL. Free it with
/// `hfc_string_free`.
hfc_string *hfc_size_format(uint64_t bytes);

/* =====================================================================================================================
 * 4. Opening a cache
 *
 * Start with hfc_cache_open. With NULL for the root and the options, it opens the same cache as Python's
 * huggingface_hub: the one that HF_HUB_CACHE or HF_HOME names, or else the default.
 * ================================================================================================================== */

/// A folder that Hugging Face libraries use: one of `HFC_FOLDER_*`.
typedef uint32_t hfc_folder;
/// The Hugging Face home folder. By default it holds the other folders and the token file.
#define HFC_FOLDER_HOME 0
/// The cache's root, which holds the repos.
#define HFC_FOLDER_HUB 1
/// The folder for files that libraries derive or download themselves.
#define HFC_FOLDER_ASSETS 2
/// The folder for what `hf_xet` keeps to speed up uploads.
#define HFC_FOLDER_XET 3

/// An on/off setting that Hugging Face libraries share: one of `HFC_SWITCH_*`.
typedef uint32_t hfc_switch;
/// Write real files into snapshots instead of symlinks (`HF_HUB_DISABLE_SYMLINKS`).
#define HFC_SWITCH_DISABLE_SYMLINKS 0
/// The app should not warn when the file system forces copies (`HF_HUB_DISABLE_SYMLINKS_WARNING`).
#define HFC_SWITCH_DISABLE_SYMLINKS_WARNING 1
/// Keep new files out of the shared store (`HF_HUB_DISABLE_SHARED_BLOBS` or `HF_HUB_DISABLE_XET`).
#define HFC_SWITCH_DISABLE_SHARED_BLOBS 2
/// Make no network requests (`HF_HUB_OFFLINE`).
#define HFC_SWITCH_OFFLINE 3
/// Begin a write even if the disk reports too little room (`HFCACHE_DISABLE_SPACE_CHECK`). APFS leaves out the space
/// that it would purge.
#define HFC_SWITCH_DISABLE_SPACE_CHECK 4
/// Copy what a download takes from a layer, so that it outlasts the layer (`HFCACHE_COPY_FROM_LAYERS`). By default it
/// is linked.
#define HFC_SWITCH_COPY_FROM_LAYERS 5

/// How to open a cache. What is not set here comes from the environment.
typedef struct hfc_cache_options hfc_cache_options;

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
typedef struct hfc_cache hfc_cache;

/// Creates the default options. Never NULL. Free it with `hfc_cache_options_free`.
hfc_cache_options *hfc_cache_options_new(void);

/// Sets the path of a folder. A leading `~` and `$VAR` are expanded when the cache is opened.
hfc_status hfc_cache_options_set_folder(hfc_cache_options *options,
                                        hfc_folder folder,
                                        const char *location,
                                        hfc_error **error);

/// Turns a switch on or off, whatever the environment says.
hfc_status hfc_cache_options_set_switch(hfc_cache_options *options, hfc_switch which, bool on, hfc_error **error);

/// Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that a
/// layer has is not downloaded again. This call overrides `HFCACHE_LAYERS`, which lists folders as `PATH` does. Pass ""
/// to ignore that variable without adding a layer.
///
/// The first cache that has a ref gives the commit, and the first that has the file or the whole model at that commit
/// gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that it is unchanged:
/// it then has the layer's commit. Nothing is ever written in a layer.
hfc_status hfc_cache_options_add_layer(hfc_cache_options *options, const char *location, hfc_error **error);

/// Sets a variable in a private environment for this cache.
///
/// Setting even one variable hides the process's whole environment: `HF_HOME`, `HF_TOKEN` and the proxy variables are
/// then read only if you set them here too. To override one setting, use `hfc_cache_options_set_folder` or
/// `hfc_cache_options_set_switch`.
hfc_status hfc_cache_options_set_variable(hfc_cache_options *options,
                                          const char *name,
                                          const char *value,
                                          hfc_error **error);

/// Hides the process's environment. Only variables from `hfc_cache_options_set_variable` are read.
void hfc_cache_options_ignore_environment(hfc_cache_options *options);

/// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
void hfc_cache_options_set_threads(hfc_cache_options *options, size_t threads);

/// Frees the options. NULL is fine.
void hfc_cache_options_free(hfc_cache_options *options);

/// Opens a cache. This creates nothing, and the root need not exist. Free `*out` with `hfc_cache_free`.
///
/// `root` may be NULL: it then comes from the options, or else from the environment. No other thread may change the
/// environment meanwhile.
///
/// `HFC_NOT_FOUND`: no setting names the root, and the user has no home folder.
hfc_status hfc_cache_open(const char *root, const hfc_cache_options *options, hfc_cache **out, hfc_error **error);

/// Returns the absolute path of the folder that holds the repos.
const char *hfc_cache_root(const hfc_cache *cache);

/// Returns a folder's absolute path, or NULL if no setting names it and the user has no home folder.
const char *hfc_cache_folder(const hfc_cache *cache, hfc_folder folder);

/// Returns where a folder's path came from: "default", "option", or the name of an environment variable. NULL if the
/// folder has no path.
const char *hfc_cache_folder_source(const hfc_cache *cache, hfc_folder folder);

/// Returns how many layers the cache has.
size_t hfc_cache_layer_count(const hfc_cache *cache);

/// Returns the absolute path of a layer, in the order of lookups. NULL past the end.
const char *hfc_cache_layer(const hfc_cache *cache, size_t index);

/// Returns the layer in which `location` lies: the path of a file, snapshot, model or repo that a lookup or a listing
/// gave. NULL for one in the writable cache.
const char *hfc_cache_layer_of(const hfc_cache *cache, const char *location);

/// Returns whether a switch is on.
bool hfc_cache_switch(const hfc_cache *cache, hfc_switch which);

/// Returns where a switch's value came from: "default", "option", or the name of an environment variable.
const char *hfc_cache_switch_source(const hfc_cache *cache, hfc_switch which);

/// Sets `*out` to whether new files are written as copies instead of symlinks, because of the switch or because the
/// file system has no symlinks.
///
/// The first call may create the root and a test link in it. `out` may be NULL.
hfc_status hfc_cache_uses_copies(const hfc_cache *cache, bool *out, hfc_error **error);

/// Frees the cache. Handles that came from it stay valid. NULL is fine.
void hfc_cache_free(hfc_cache *cache);

/* =====================================================================================================================
 * 5. Repo types and folder names
 * ================================================================================================================== */

/// The kind of a repo on the Hub: one of `HFC_REPO_*`.
typedef uint32_t hfc_repo_type;
/// A model.
#define HFC_REPO_MODEL 0
/// A dataset.
#define HFC_REPO_DATASET 1
/// A Space.
#define HFC_REPO_SPACE 2
/// A kernel.
#define HFC_REPO_KERNEL 3

/// Returns the static string "model", "dataset", "space" or "kernel", or NULL for any other value.
const char *hfc_repo_type_name(hfc_repo_type repo_type);

/// Makes the name of a repo's folder, such as "models--org--name". Free `*out` with `hfc_string_free`.
///
/// `HFC_INVALID_ARGUMENT`: the id is not "name" or "org/name" as the Hub allows them.
hfc_status hfc_repo_to_folder_name(hfc_repo_type repo_type, const char *repo_id, hfc_string **out, hfc_error **error);

/// Parses the name of a repo's folder. The id goes in `*out`, and the type in `*out_type`, which may be NULL. Free
/// `*out` with `hfc_string_free`.
///
/// `HFC_INVALID_ARGUMENT`: it is not the name of a repo's folder.
hfc_status hfc_repo_from_folder_name(const char *folder_name,
                                     hfc_repo_type *out_type,
                                     hfc_string **out,
                                     hfc_error **error);

/* =====================================================================================================================
 * 6. Finding a file
 * ================================================================================================================== */

/// What the cache knows about a file: one of `HFC_LOOKUP_*`.
typedef uint32_t hfc_lookup_state;
/// The file is not cached, and may or may not exist on the Hub.
#define HFC_LOOKUP_MISS 0
/// The file is cached.
#define HFC_LOOKUP_CACHED 1
/// The cache has recorded that the Hub has no such file at this commit.
#define HFC_LOOKUP_ABSENT 2

/// The result of looking for a file, storing it or downloading it.
///
/// The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read late: from
/// the disk, at the first call of any getter but those for the state, path and size. Get them before anything can
/// remove or replace the file.
typedef struct hfc_lookup hfc_lookup;

/// Looks for a file in the cache, without using the network or writing. Free `*out` with `hfc_lookup_free`.
///
/// `revision` is a ref or a full commit, or NULL for "main". `filename` is the file's path in the repo, such as
/// "onnx/model.onnx". A miss is not an error, and `*out` is still set: see `hfc_lookup_get_state`. If the repo is
/// cached only under one other letter case, that one is used.
///
/// `HFC_INVALID_ARGUMENT`: a name is not valid, or would lead out of the cache.
hfc_status hfc_cache_resolve(const hfc_cache *cache,
                             hfc_repo_type repo_type,
                             const char *repo_id,
                             const char *revision,
                             const char *filename,
                             hfc_lookup **out,
                             hfc_error **error);

/// Returns whether the file is cached, known to be absent, or neither.
hfc_lookup_state hfc_lookup_get_state(const hfc_lookup *lookup);

/// Returns the path to open, which is under `snapshots/`. NULL unless the file is cached.
const char *hfc_lookup_path(const hfc_lookup *lookup);

/// Returns the file's size in bytes. 0 unless it is cached.
uint64_t hfc_lookup_size(const hfc_lookup *lookup);

/// Returns the commit that the revision resolved to, or NULL if it could not be resolved.
const char *hfc_lookup_commit(const hfc_lookup *lookup);

/// Returns the path of the blob that the file links to, or the file's own path for a copy. NULL unless the file is
/// cached. It is read late: see `hfc_lookup`.
const char *hfc_lookup_blob_path(const hfc_lookup *lookup);

/// Returns the file's etag. NULL for a copy, or if the file is not cached. It is read late: see `hfc_lookup`.
const char *hfc_lookup_etag(const hfc_lookup *lookup);

/// Returns how many other commits of the repo are cached, if the requested revision is not. An app can offer those
/// instead.
size_t hfc_lookup_cached_commit_count(const hfc_lookup *lookup);

/// Returns one of those cached commits, in sorted order. NULL past the end.
const char *hfc_lookup_cached_commit(const hfc_lookup *lookup, size_t index);

/// Frees the lookup. NULL is fine.
void hfc_lookup_free(hfc_lookup *lookup);

/* =====================================================================================================================
 * 7. Selecting files with patterns
 * ================================================================================================================== */

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
typedef struct hfc_patterns hfc_patterns;

/// Creates an empty set of patterns, which selects every file. Never NULL. Free it with `hfc_patterns_free`.
hfc_patterns *hfc_patterns_new(void);

/// Adds an include pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
hfc_status hfc_patterns_include(hfc_patterns *patterns, const char *pattern, hfc_error **error);

/// Adds an exclude pattern. `HFC_LIMIT_EXCEEDED`: it has more than 1024 bytes.
hfc_status hfc_patterns_exclude(hfc_patterns *patterns, const char *pattern, hfc_error **error);

/// Returns whether a file is selected. NULL patterns select every file. A name that is not valid is never selected.
bool hfc_patterns_selects(const hfc_patterns *patterns, const char *filename);

/// Frees the patterns. NULL is fine.
void hfc_patterns_free(hfc_patterns *patterns);

/* =====================================================================================================================
 * 8. Finding a revision's folder
 * ================================================================================================================== */

/// Whether a snapshot has the files that were asked for: one of `HFC_SNAPSHOT_*`.
typedef uint32_t hfc_completeness;
/// There is no cached tree to compare with.
#define HFC_SNAPSHOT_UNKNOWN 0
/// The snapshot has every file of its tree that the patterns select.
#define HFC_SNAPSHOT_COMPLETE 1
/// The snapshot lacks some of the selected files.
#define HFC_SNAPSHOT_INCOMPLETE 2

/// A revision's folder, and which files it lacks.
typedef struct hfc_snapshot hfc_snapshot;

/// Finds a revision's folder, without checking its files. Free `*out` with `hfc_string_free`.
///
/// `revision` may be NULL for "main". If it is not cached, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_snapshot_path(const hfc_cache *cache,
                                   hfc_repo_type repo_type,
                                   const char *repo_id,
                                   const char *revision,
                                   hfc_string **out,
                                   hfc_error **error);

/// Finds a revision's folder, and compares it with the cached tree to see which files it lacks. Free `*out` with
/// `hfc_snapshot_free`.
///
/// `revision` may be NULL for "main", and `patterns` for every file. If the revision is not cached, the call succeeds
/// and `*out` is NULL. If only its tree is cached, the snapshot is incomplete and its folder may not exist.
hfc_status hfc_cache_snapshot(const hfc_cache *cache,
                              hfc_repo_type repo_type,
                              const char *repo_id,
                              const char *revision,
                              const hfc_patterns *patterns,
                              hfc_snapshot **out,
                              hfc_error **error);

/// Returns the folder: `snapshots/<commit>`.
const char *hfc_snapshot_path(const hfc_snapshot *snapshot);

/// Returns the commit.
const char *hfc_snapshot_commit(const hfc_snapshot *snapshot);

/// Returns whether the snapshot has all of the selected files.
hfc_completeness hfc_snapshot_completeness(const hfc_snapshot *snapshot);

/// Returns how many of the selected files it lacks.
size_t hfc_snapshot_missing_file_count(const hfc_snapshot *snapshot);

/// Returns the name of one missing file, in sorted order. NULL past the end.
const char *hfc_snapshot_missing_file(const hfc_snapshot *snapshot, size_t index);

/// Frees the snapshot. NULL is fine.
void hfc_snapshot_free(hfc_snapshot *snapshot);

/* =====================================================================================================================
 * 9. Pinning a revision
 *
 * A ref can move between two lookups. Pin it first, and all files of a model come from the same commit.
 * ================================================================================================================== */

/// Where a pin's commit came from: one of `HFC_PIN_FROM_*`.
typedef uint32_t hfc_pin_source;
/// The caller gave the commit.
#define HFC_PIN_FROM_CALLER 0
/// It came from the cached ref.
#define HFC_PIN_FROM_CACHE 1
/// It came from the Hub.
#define HFC_PIN_FROM_HUB 2
/// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
#define HFC_PIN_FROM_FALLBACK 3

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
typedef struct hfc_pin hfc_pin;

/// Resolves a revision once, from the cache alone. Free `*out` with `hfc_pin_free`.
///
/// `revision` may be NULL for "main". When its ref is not cached, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_pin(const hfc_cache *cache,
                         hfc_repo_type repo_type,
                         const char *repo_id,
                         const char *revision,
                         hfc_pin **out,
                         hfc_error **error);

/// Like `hfc_cache_resolve`, at the pinned commit. For a repo other than the pin's, the ref or commit that the pin was
/// made from is resolved in that repo.
hfc_status hfc_cache_resolve_pinned(const hfc_cache *cache,
                                    hfc_repo_type repo_type,
                                    const char *repo_id,
                                    const hfc_pin *pin,
                                    const char *filename,
                                    hfc_lookup **out,
                                    hfc_error **error);

/// Returns the type of the repo that the pin was made for.
hfc_repo_type hfc_pin_repo_type(const hfc_pin *pin);

/// Returns the id of the repo that the pin was made for.
const char *hfc_pin_repo_id(const hfc_pin *pin);

/// Returns the ref or commit that was asked for.
const char *hfc_pin_requested(const hfc_pin *pin);

/// Returns the pinned commit.
const char *hfc_pin_commit(const hfc_pin *pin);

/// Returns where the commit came from.
hfc_pin_source hfc_pin_get_source(const hfc_pin *pin);

/// Returns the `revision` argument for a call that takes no pin. For the pin's own repo it is the commit. For any other
/// repo it is the ref or commit that the pin was made from.
const char *hfc_pin_revision_for(const hfc_pin *pin, hfc_repo_type repo_type, const char *repo_id);

/// Frees the pin. NULL is fine.
void hfc_pin_free(hfc_pin *pin);

/* =====================================================================================================================
 * 10. Reading refs
 * ================================================================================================================== */

/// A branch or a tag, and the commit that it points at.
typedef struct {
    /// The ref's name, such as "main" or "refs/pr/1".
    const char *name;
    /// The commit. Its snapshot may be missing.
    const char *commit;
} hfc_ref_info;

/// A list of refs.
typedef struct hfc_ref_list hfc_ref_list;

/// Reads the commit that a ref points at. Free `*out` with `hfc_string_free`.
///
/// `name` may be NULL for "main". If the ref is not cached or is damaged, the call succeeds and `*out` is NULL.
hfc_status hfc_cache_read_ref(const hfc_cache *cache,
                              hfc_repo_type repo_type,
                              const char *repo_id,
                              const char *name,
                              hfc_string **out,
                              hfc_error **error);

/// Lists a repo's readable refs, sorted by name. A repo that is not cached has none. Free `*out` with
/// `hfc_ref_list_free`.
hfc_status hfc_cache_list_refs(const hfc_cache *cache,
                               hfc_repo_type repo_type,
                               const char *repo_id,
                               hfc_ref_list **out,
                               hfc_error **error);

/// Returns how many refs there are.
size_t hfc_ref_list_count(const hfc_ref_list *refs);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_ref_list_copy(const hfc_ref_list *refs, size_t first, hfc_ref_info *rows, size_t count, size_t row_size);

/// Frees the refs. NULL is fine.
void hfc_ref_list_free(hfc_ref_list *refs);

/* =====================================================================================================================
 * 11. Progress, notices, cancelling and lock timeouts
 * ================================================================================================================== */

/// What a call is doing: one of `HFC_PHASE_*`.
typedef uint32_t hfc_phase;
/// Anything but a download.
#define HFC_PHASE_WORKING 0
/// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
#define HFC_PHASE_LISTING 1
/// Another writer has the file. The bytes are those that it has so far.
#define HFC_PHASE_WAITING 2
/// Hashing what an earlier attempt left.
#define HFC_PHASE_CHECKING 3
/// Receiving bytes.
#define HFC_PHASE_DOWNLOADING 4
/// Hashing the rest of a file that has arrived, and putting it on disk.
#define HFC_PHASE_VERIFYING 5

/// The progress of a call. A download's counts never go back. Other calls count each stage from zero.
typedef struct {
    /// Bytes read, written or freed so far.
    uint64_t done_bytes;
    /// The total number of bytes.
    uint64_t total_bytes;
    /// Files or steps finished so far.
    uint64_t done_items;
    /// The total number of files or steps.
    uint64_t total_items;
    /// Bytes that a download has received. Its speed is how fast this grows.
    uint64_t network_bytes;
    /// The part of `done_bytes` that a download found on disk.
    uint64_t found_bytes;
    /// The file that the phase is about, as a path in the repo, or NULL.
    const char *filename;
    /// What the call is doing.
    hfc_phase phase;
} hfc_progress;

/// Called now and then during a call, always on the thread that made it. `progress` is valid until it returns.
///
/// It may cancel, and may read from any cache. It must return: no exception, no `longjmp`.
typedef void (*hfc_progress_callback)(void *user_data, const hfc_progress *progress);

/// What a notice is about: one of `HFC_NOTICE_*`.
typedef uint32_t hfc_notice_kind;
/// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
#define HFC_NOTICE_LEFT_BEHIND 0
/// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
#define HFC_NOTICE_REF_NOT_MOVED 1
/// The Hub has a newer revision, or may have one, and the cached one is given.
#define HFC_NOTICE_CACHED_REVISION 2
/// The Hub refused the token, and the call went on without it or with what is cached.
#define HFC_NOTICE_TOKEN_REFUSED 3
/// A layer or a folder to reuse files from cannot be read, and is skipped.
#define HFC_NOTICE_SKIPPED_FOLDER 4
/// Files of another app had content that was wanted. The notice has the bytes.
#define HFC_NOTICE_REUSED 5

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
typedef struct {
    /// A sentence for people.
    const char *message;
    /// The file concerned, as a path in the repo, or NULL.
    const char *filename;
    /// What it is about.
    hfc_notice_kind kind;
    /// The bytes that were reused, or 0 in a notice of another kind.
    uint64_t bytes;
} hfc_notice;

/// Called for each notice, under the rules of `hfc_progress_callback`. `notice` is valid until it returns.
typedef void (*hfc_notice_callback)(void *user_data, const hfc_notice *notice);

/// The callbacks, cancel flag and lock timeout for long calls. Once it is set up, any number of calls may use
/// it at once.
typedef struct hfc_control hfc_control;

/// Creates a control with no callback and a lock timeout of ten minutes. Never NULL. Free it with `hfc_control_free`.
hfc_control *hfc_control_new(void);

/// Sets the progress callback, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
void hfc_control_set_progress(hfc_control *control, hfc_progress_callback callback, void *user_data);

/// Sets the callback for notices, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
void hfc_control_set_notices(hfc_control *control, hfc_notice_callback callback, void *user_data);

/// Sets how long to wait for another writer's lock before failing with `HFC_BUSY`. Here 0 means do not wait, unlike in
/// the Hub's timeouts. While that writer's download grows, the time starts anew.
void hfc_control_set_lock_timeout(hfc_control *control, uint64_t milliseconds);

/// Cancels every call that uses this control, now or later: a cancel cannot be undone. Safe on any thread and in a
/// signal handler.
void hfc_control_cancel(const hfc_control *control);

/// Returns whether `hfc_control_cancel` was called.
bool hfc_control_is_cancelled(const hfc_control *control);

/// Frees the control. NULL is fine.
void hfc_control_free(hfc_control *control);

/* =====================================================================================================================
 * 12. Storing whole files
 *
 * Store each file under its commit, then call hfc_cache_set_ref. Until a ref points at the commit, a lookup of "main"
 * does not find the files, and a prune may remove them.
 * ================================================================================================================== */

/// What happens to the source of a file that is stored: one of `HFC_TRANSFER_*`.
typedef uint32_t hfc_transfer;
/// The source is left unchanged.
#define HFC_TRANSFER_COPY 0
/// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
#define HFC_TRANSFER_MOVE 1

/// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is freed.
typedef struct hfc_hold hfc_hold;

/// Stores a file from memory. `out` may be NULL; if not, free `*out` with `hfc_lookup_free`.
///
/// `commit` has 40 or 64 hex digits. `filename` is the file's path in the repo. `bytes` may be NULL when `size` is 0.
/// No ref changes: call `hfc_cache_set_ref` afterwards.
///
/// `etag` may be NULL. It is then the SHA-256 for a file of 1 MiB or more, and the git blob hash for a smaller one.
/// Only a file whose etag is a plain SHA-256 enters the shared store. If the cache already has a blob with that etag,
/// it is checked, and replaced if it is damaged.
///
/// `HFC_MISMATCH`: the bytes do not match the etag, and nothing is stored. `HFC_BUSY`: see `hfc_cache_begin_write`.
hfc_status hfc_cache_store_bytes(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const char *etag,
                                 const void *bytes,
                                 size_t size,
                                 const hfc_control *control,
                                 hfc_lookup **out,
                                 hfc_error **error);

/// Stores the finished file at `source`, as `hfc_cache_store_bytes` does. `etag` and `out` may be NULL, though an etag
/// saves one pass over the file.
///
/// `HFC_NOT_FOUND`: there is no such file.
hfc_status hfc_cache_store_file(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *commit,
                                const char *filename,
                                const char *etag,
                                const char *source,
                                hfc_transfer transfer,
                                const hfc_control *control,
                                hfc_lookup **out,
                                hfc_error **error);

/// Points a ref at a commit. `name` may be NULL for "main". Call it last, after the files are stored.
///
/// `HFC_NOT_FOUND`: no file of the commit is stored or marked absent.
hfc_status hfc_cache_set_ref(const hfc_cache *cache,
                             hfc_repo_type repo_type,
                             const char *repo_id,
                             const char *name,
                             const char *commit,
                             const hfc_control *control,
                             hfc_error **error);

/// Records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call this only
/// when the Hub itself said so.
///
/// `HFC_ALREADY_EXISTS`: the file is cached.
hfc_status hfc_cache_mark_absent(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const hfc_control *control,
                                 hfc_error **error);

/// Writes `CACHEDIR.TAG`, which tells backup tools to skip the cache. Storing into a new repo does this too.
hfc_status hfc_cache_write_cachedir_tag(const hfc_cache *cache, hfc_error **error);

/// Protects a repo from removal until `*out` is freed with `hfc_hold_free`.
///
/// Each write takes a hold itself. Take your own around several writes and the final `hfc_cache_set_ref`: until the ref
/// is set the revision is detached, and a prune would remove it.
///
/// `HFC_BUSY`: a removal was still running after the lock timeout.
hfc_status hfc_cache_hold(const hfc_cache *cache,
                          hfc_repo_type repo_type,
                          const char *repo_id,
                          const hfc_control *control,
                          hfc_hold **out,
                          hfc_error **error);

/// Releases the hold. NULL is fine.
void hfc_hold_free(hfc_hold *hold);

/* =====================================================================================================================
 * 13. Storing a file while you download it
 *
 * For apps with their own HTTP client: begin a write, pass the bytes from the writer's offset on, or the missing
 * ranges from any number of threads, and commit. Call hfc_cache_set_ref after the last file.
 * ================================================================================================================== */

/// Receives one file's bytes, and adds the file to the cache if they have the declared size and hash. It holds the
/// blob's lock until it is committed, discarded or freed. The calls that take it as `const` may run on many threads at
/// once. Any other call needs it alone.
typedef struct hfc_writer hfc_writer;

/// Starts to store a file that you will download. Free `*out` with `hfc_writer_free`.
///
/// `etag` is required, and may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it:
/// as a git blob SHA-1, a plain SHA-256 or a git blob SHA-256. `xet_hash` may be NULL, and is only used to find the
/// content in the shared store. Cancelling `control` later also stops the writer.
///
/// Write the bytes from `hfc_writer_offset` on, then commit. If the repo, the shared store or a layer has the content,
/// it is linked at once and the offset equals the size, so there is nothing to download.
///
/// `HFC_BUSY`: another client was still writing the blob after the lock timeout. `HFC_NO_SPACE`: the file would not
/// fit.
hfc_status hfc_cache_begin_write(const hfc_cache *cache,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *commit,
                                 const char *filename,
                                 const char *etag,
                                 uint64_t size,
                                 const char *xet_hash,
                                 const hfc_control *control,
                                 hfc_writer **out,
                                 hfc_error **error);

/// Like `hfc_cache_begin_write`, but always needs the whole file, to replace what the cache has. Readers see the old
/// bytes until the new ones are committed.
hfc_status hfc_cache_begin_overwrite(const hfc_cache *cache,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     const char *commit,
                                     const char *filename,
                                     const char *etag,
                                     uint64_t size,
                                     const char *xet_hash,
                                     const hfc_control *control,
                                     hfc_writer **out,
                                     hfc_error **error);

/// Sets `*out` to the bytes still to download for a file: 0 if the repo or the shared store has the content, and the
/// remainder if there is a partial download. It takes no lock and writes nothing. `xet_hash` and `out` may be NULL.
hfc_status hfc_cache_bytes_needed(const hfc_cache *cache,
                                  hfc_repo_type repo_type,
                                  const char *repo_id,
                                  const char *etag,
                                  uint64_t size,
                                  const char *xet_hash,
                                  uint64_t *out,
                                  hfc_error **error);

/// Returns whether the content was already cached. Such a writer accepts no bytes, and committing it returns the file.
bool hfc_writer_is_cached(const hfc_writer *writer);

/// Returns where the next `hfc_writer_write` goes. When a download is resumed, it starts at the first missing byte. It
/// is 0 after a commit or a discard.
uint64_t hfc_writer_offset(const hfc_writer *writer);

/// Returns the declared size.
uint64_t hfc_writer_size(const hfc_writer *writer);

/// Returns the partial file, for an app that fills it itself and then calls `hfc_writer_commit_filled`. NULL when the
/// content was cached. After a pause, the next writer treats runs of about 4 KiB of zeros in it as missing.
const char *hfc_writer_partial_path(const hfc_writer *writer);

/// Appends all `size` bytes. `bytes` may be NULL when `size` is 0. After any failure, free the writer.
///
/// `HFC_MISMATCH`: the file would exceed its declared size. The partial download is discarded.
hfc_status hfc_writer_write(hfc_writer *writer, const void *bytes, size_t size, hfc_error **error);

/// Puts all `size` bytes at `offset`. Any number of threads may call it at once, in any order. Bytes that were already
/// written are not overwritten. `bytes` may be NULL when `size` is 0.
///
/// `HFC_MISMATCH`: the range lies past the declared size. Nothing is written, and the writer can go on.
hfc_status hfc_writer_write_at(const hfc_writer *writer,
                               uint64_t offset,
                               const void *bytes,
                               size_t size,
                               hfc_error **error);

/// Some bytes of a file that follow each other.
typedef struct {
    /// Where they start.
    uint64_t offset;
    /// How many they are.
    uint64_t size;
} hfc_byte_range;

/// Returns how many ranges are still needed. Written ranges survive a pause or a crash.
size_t hfc_writer_missing_range_count(const hfc_writer *writer);

/// Copies the missing ranges, in order of offset. Writes change the list, so copy all of it before you write. See
/// "Rows" at the top of the header.
size_t hfc_writer_copy_missing_ranges(const hfc_writer *writer,
                                      size_t first,
                                      hfc_byte_range *rows,
                                      size_t count,
                                      size_t row_size);

/// Discards the bytes so far and starts again from 0. Use it when a server ignores `Range`.
hfc_status hfc_writer_restart(hfc_writer *writer, hfc_error **error);

/// Checks the size and the hash, syncs, and publishes the file. `out` may be NULL; if not, free `*out` with
/// `hfc_lookup_free`. Whatever the result, the writer has ended and only needs freeing.
///
/// `HFC_MISMATCH`: nothing is published. Too few bytes leave the partial to be resumed, and wrong bytes discard it.
hfc_status hfc_writer_commit(hfc_writer *writer, const hfc_control *control, hfc_lookup **out, hfc_error **error);

/// Like `hfc_writer_commit`, when the app wrote to `hfc_writer_partial_path` itself, or moved a file there. The app
/// must have finished with that file. It is read back and hashed.
hfc_status hfc_writer_commit_filled(hfc_writer *writer,
                                    const hfc_control *control,
                                    hfc_lookup **out,
                                    hfc_error **error);

/// Ends the write and removes the partial download. Content that was cached stays. The writer still needs freeing.
hfc_status hfc_writer_discard(hfc_writer *writer, hfc_error **error);

/// Frees the writer. If it was not committed or discarded, its partial download is kept for the next writer to resume.
/// NULL is fine.
void hfc_writer_free(hfc_writer *writer);

/* =====================================================================================================================
 * 14. Trees: the list of files in a commit
 * ================================================================================================================== */

/// One file of a commit, as the Hub lists it.
typedef struct {
    /// The file's path in the repo.
    const char *name;
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    const char *blob_id;
    /// The SHA-256 of a large file, or NULL.
    const char *lfs_sha256;
    /// The Xet hash that the Hub gives, or NULL.
    const char *xet_hash;
    /// The file's etag: `lfs_sha256` if it has one, and otherwise `blob_id`.
    const char *etag;
    /// The size of the content in bytes.
    uint64_t size;
} hfc_tree_entry;

/// Every file of a commit, sorted by name.
typedef struct hfc_tree hfc_tree;

/// Creates an empty tree. Never NULL. Free it with `hfc_tree_free`.
hfc_tree *hfc_tree_new(void);

/// Adds a file, replacing any of the same name. `lfs_sha256` and `xet_hash` may be NULL. Take all values from the
/// Hub's listing. A file is checked against `lfs_sha256` if it has one, and against `blob_id` otherwise.
///
/// The strings of rows that were copied from the tree before are no longer valid.
hfc_status hfc_tree_add(hfc_tree *tree,
                        const char *filename,
                        uint64_t size,
                        const char *blob_id,
                        const char *lfs_sha256,
                        const char *xet_hash,
                        hfc_error **error);

/// Returns how many files it lists.
size_t hfc_tree_entry_count(const hfc_tree *tree);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_tree_copy_entries(const hfc_tree *tree, size_t first, hfc_tree_entry *rows, size_t count, size_t row_size);

/// Frees the tree. NULL is fine.
void hfc_tree_free(hfc_tree *tree);

/// Reads a commit's cached tree. Free `*out` with `hfc_tree_free`.
///
/// If there is none, or it cannot be parsed, the call succeeds and `*out` is NULL.
///
/// `HFC_LIMIT_EXCEEDED`: the tree is too large, such as a file of more than 256 MiB.
hfc_status hfc_cache_read_tree(const hfc_cache *cache,
                               hfc_repo_type repo_type,
                               const char *repo_id,
                               const char *commit,
                               hfc_tree **out,
                               hfc_error **error);

/// Caches a commit's tree. It must list every file, because clients trust it instead of asking the Hub.
hfc_status hfc_cache_write_tree(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *commit,
                                const hfc_tree *tree,
                                const hfc_control *control,
                                hfc_error **error);

/* =====================================================================================================================
 * 15. Opening the Hub client
 * ================================================================================================================== */

/// How to reach the Hub. What is not set here comes from the cache's environment. `hfc_hub_open` checks the values.
typedef struct hfc_hub_options hfc_hub_options;

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `HFC_OFFLINE`, `HFC_NETWORK`, `HFC_BAD_REPLY`, `HFC_UNAUTHORIZED`, `HFC_GATED_REPO`,
/// `HFC_REPO_NOT_FOUND` and `HFC_REVISION_NOT_FOUND`, and always fail with `HFC_UNSUPPORTED` in the lean build.
typedef struct hfc_hub hfc_hub;

/// Creates the default options. Never NULL. Free it with `hfc_hub_options_free`.
hfc_hub_options *hfc_hub_options_new(void);

/// Sets the Hub's address, instead of `HF_ENDPOINT`.
hfc_status hfc_hub_options_set_endpoint(hfc_hub_options *options, const char *url, hfc_error **error);

/// Sets the access token, instead of `HF_TOKEN` and the token file. NULL or an empty one sends none.
hfc_status hfc_hub_options_set_token(hfc_hub_options *options, const char *token, hfc_error **error);

/// Sends every request through this proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. NULL or an empty one is none.
hfc_status hfc_hub_options_set_proxy(hfc_hub_options *options, const char *url, hfc_error **error);

/// Trusts only the certificates of this PEM file, instead of `SSL_CERT_FILE` and the system's roots.
hfc_status hfc_hub_options_set_certificates(hfc_hub_options *options, const char *file, hfc_error **error);

/// Puts the app's name, such as "my-app/1.2", at the start of the `User-Agent` header.
hfc_status hfc_hub_options_set_user_agent(hfc_hub_options *options, const char *app, hfc_error **error);

/// Sets whether to answer from the cache alone, instead of `HFC_SWITCH_OFFLINE`.
void hfc_hub_options_set_offline(hfc_hub_options *options, bool on);

/// Sets how long to wait for an answer about a revision or a file, overriding `HF_HUB_ETAG_TIMEOUT`. Here 0 means the
/// default, unlike in a lock timeout: that variable, or else 10 seconds.
void hfc_hub_options_set_metadata_timeout(hfc_hub_options *options, uint64_t milliseconds);

/// Sets how long a transfer may stall, overriding `HF_HUB_DOWNLOAD_TIMEOUT`. Here 0 means the default, unlike in a lock
/// timeout: that variable, or else 10 seconds.
void hfc_hub_options_set_download_timeout(hfc_hub_options *options, uint64_t milliseconds);

/// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
void hfc_hub_options_set_workers(hfc_hub_options *options, size_t workers);

/// Sets the most connections that one download uses for all its files, up to 64. It uses fewer when more add no speed,
/// or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
void hfc_hub_options_set_connections(hfc_hub_options *options, size_t connections);

/// Sets how many times a request is retried while it makes no progress. The default is 5.
void hfc_hub_options_set_retries(hfc_hub_options *options, uint32_t retries);

/// Frees the options. NULL is fine.
void hfc_hub_options_free(hfc_hub_options *options);

/// Checks the options, and reads the token and the certificates. It makes no request. Free `*out` with `hfc_hub_free`.
///
/// `HFC_UNSUPPORTED`: this is the lean build.
hfc_status hfc_hub_open(const hfc_cache *cache, const hfc_hub_options *options, hfc_hub **out, hfc_error **error);

/// Returns the Hub's address, with no trailing "/" and no password.
const char *hfc_hub_endpoint(const hfc_hub *hub);

/// Returns whether it answers from the cache alone.
bool hfc_hub_is_offline(const hfc_hub *hub);

/// Returns whether it has a token to send.
bool hfc_hub_has_token(const hfc_hub *hub);

/// Limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit. Any thread may
/// call it.
void hfc_hub_set_rate_limit(const hfc_hub *hub, uint64_t bytes_per_second);

/// Resolves a revision once. `revision` may be NULL for "main". Free `*out` with `hfc_pin_free`.
///
/// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's source
/// is `HFC_PIN_FROM_FALLBACK`.
hfc_status hfc_hub_pin(const hfc_hub *hub,
                       hfc_repo_type repo_type,
                       const char *repo_id,
                       const char *revision,
                       const hfc_control *control,
                       hfc_pin **out,
                       hfc_error **error);

/// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing. `revision`
/// may be NULL for "main". Free `*out` with `hfc_tree_free`.
hfc_status hfc_hub_tree(const hfc_hub *hub,
                        hfc_repo_type repo_type,
                        const char *repo_id,
                        const char *revision,
                        const hfc_control *control,
                        hfc_tree **out,
                        hfc_error **error);

/// Frees the client. NULL is fine.
void hfc_hub_free(hfc_hub *hub);

/* =====================================================================================================================
 * 16. Downloading from the Hub
 * ================================================================================================================== */

/// What to download.
typedef struct hfc_download_options hfc_download_options;

/// Creates the default options. Never NULL. Free it with `hfc_download_options_free`.
hfc_download_options *hfc_download_options_new(void);

/// Selects which files of a snapshot to download, or all for NULL. The patterns are copied. Downloading a single file
/// ignores them.
void hfc_download_options_set_patterns(hfc_download_options *options, const hfc_patterns *patterns);

/// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
void hfc_download_options_set_force(hfc_download_options *options, bool on);

/// Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache. What the cache has
/// is cloned or copied. A selected file that is there with other content is replaced. The result's path is in `folder`.
hfc_status hfc_download_options_set_local_dir(hfc_download_options *options, const char *folder, hfc_error **error);

/// Adds a folder whose files are tried before the network, as `hfc_cache_reuse` does. A notice gives the bytes reused.
hfc_status hfc_download_options_add_reuse_folder(hfc_download_options *options, const char *folder, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_download_options_free(hfc_download_options *options);

/// Downloads a file unless it is cached, resuming any partial download. `revision` may be NULL for "main". `out` may be
/// NULL; if not, free `*out` with `hfc_lookup_free`. Cancelling keeps the partial download.
///
/// `HFC_ENTRY_NOT_FOUND`: the revision has no such file. `HFC_MISMATCH`: the server sent wrong bytes.
hfc_status hfc_hub_download_file(const hfc_hub *hub,
                                 hfc_repo_type repo_type,
                                 const char *repo_id,
                                 const char *revision,
                                 const char *filename,
                                 const hfc_download_options *options,
                                 const hfc_control *control,
                                 hfc_lookup **out,
                                 hfc_error **error);

/// Like `hfc_hub_download_file`, at the pinned commit. A file that is cached costs no request.
hfc_status hfc_hub_download_file_pinned(const hfc_hub *hub,
                                        hfc_repo_type repo_type,
                                        const char *repo_id,
                                        const hfc_pin *pin,
                                        const char *filename,
                                        const hfc_download_options *options,
                                        const hfc_control *control,
                                        hfc_lookup **out,
                                        hfc_error **error);

/// Fetches the selected files of a revision in parallel, and moves its ref last. `revision` may be NULL for "main".
/// `out` may be NULL; if not, free `*out` with `hfc_snapshot_free`.
///
/// `HFC_INCOMPLETE`: the Hub cannot be reached, and the cached snapshot lacks the files that the error lists.
/// `HFC_ENTRY_NOT_FOUND`: the patterns select no file. `HFC_NO_SPACE`: the files would not fit, and none was fetched.
hfc_status hfc_hub_download_snapshot(const hfc_hub *hub,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     const char *revision,
                                     const hfc_download_options *options,
                                     const hfc_control *control,
                                     hfc_snapshot **out,
                                     hfc_error **error);

/// Like `hfc_hub_download_snapshot`, at the pinned commit.
hfc_status hfc_hub_download_snapshot_pinned(const hfc_hub *hub,
                                            hfc_repo_type repo_type,
                                            const char *repo_id,
                                            const hfc_pin *pin,
                                            const hfc_download_options *options,
                                            const hfc_control *control,
                                            hfc_snapshot **out,
                                            hfc_error **error);

/* =====================================================================================================================
 * 17. Estimating, listing and resuming downloads
 *
 * With the built-in client: hfc_hub_estimate, ask the user, hfc_hub_resume. With your own: hfc_cache_estimate,
 * hfc_cache_record_download, write each file that is not stored, hfc_cache_finish_download. After a restart, take a
 * download from hfc_cache_list_downloads and go on in the same way. To discard one, delete the target "download/ID".
 *
 * A writer that is freed unfinished is listed too, as a download of one file with no ref. Record a download only to
 * remember several files or a ref.
 * ================================================================================================================== */

/// What a download is for, and what it still costs.
typedef struct {
    /// Names it in every process. The same selection of the same commit has the same id.
    const char *id;
    /// The repo's id.
    const char *repo_id;
    /// The commit, or NULL for another client's partial that no cached tree names.
    const char *commit;
    /// The ref that is moved at the end, or NULL.
    const char *ref_name;
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    uint64_t held_bytes;
    /// The bytes still to fetch.
    uint64_t needed_bytes;
    /// The free space on the cache's disk. Where the system does not tell, it is the highest number.
    uint64_t free_bytes;
    /// When it last made progress.
    int64_t last_modified_ns;
    /// The repo's type.
    hfc_repo_type repo_type;
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    bool is_recorded;
    /// Whether some program is writing one of its files right now.
    bool is_active;
} hfc_download_info;

/// One file of a download.
typedef struct {
    /// The file's path in the repo.
    const char *name;
    /// The name of its blob.
    const char *etag;
    /// The Xet hash that the Hub gives, or NULL.
    const char *xet_hash;
    /// The size of the content in bytes.
    uint64_t size;
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    uint64_t needed_bytes;
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    bool is_stored;
} hfc_download_file;

/// The files of one commit that somebody wants. An estimate has every selected file. A listed download has those that
/// were missing when it began, or are now.
typedef struct hfc_download hfc_download;

/// The downloads that are not finished.
typedef struct hfc_download_list hfc_download_list;

/// Works out what it would cost to download the files of `tree` that `patterns` select. It writes nothing. Free `*out`
/// with `hfc_download_free`.
///
/// `name` is the branch or tag that led to `commit`, or NULL. `patterns` may be NULL, for all files.
hfc_status hfc_cache_estimate(const hfc_cache *cache,
                              hfc_repo_type repo_type,
                              const char *repo_id,
                              const char *commit,
                              const char *name,
                              const hfc_tree *tree,
                              const hfc_patterns *patterns,
                              hfc_download **out,
                              hfc_error **error);

/// Works out what `hfc_hub_download_snapshot` would cost. It writes nothing. `revision` may be NULL for "main". Free
/// `*out` with `hfc_download_free`.
hfc_status hfc_hub_estimate(const hfc_hub *hub,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const char *revision,
                            const hfc_download_options *options,
                            const hfc_control *control,
                            hfc_download **out,
                            hfc_error **error);

/// Fetches what an estimate or a listed download lacks, and moves its ref. `out` may be NULL; if not, `*out` is the
/// snapshot's folder, which you free with `hfc_string_free`.
hfc_status hfc_hub_resume(const hfc_hub *hub,
                          const hfc_download *download,
                          const hfc_control *control,
                          hfc_string **out,
                          hfc_error **error);

/// Notes that the files which a download lacks are wanted. Until it is finished, every process lists it, and a prune
/// spares what has arrived, unless it has been idle for 7 days. The built-in client does this itself.
hfc_status hfc_cache_record_download(const hfc_cache *cache, const hfc_download *download, hfc_error **error);

/// Ends a download whose files are all stored: it moves its ref, if it has one, and drops the record. A ref that
/// somebody has moved since the download began stays, which is told as a notice. The files that its commit has too, by
/// the cached tree, are linked there.
///
/// `HFC_INCOMPLETE`: the files that the error lists are not stored yet.
hfc_status hfc_cache_finish_download(const hfc_cache *cache,
                                     const hfc_download *download,
                                     const hfc_control *control,
                                     hfc_error **error);

/// Copies the download's one row. See "Rows" at the top of the header.
size_t hfc_download_copy_info(const hfc_download *download, hfc_download_info *row, size_t row_size);

/// Returns how many files it has.
size_t hfc_download_file_count(const hfc_download *download);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_download_copy_files(const hfc_download *download,
                               size_t first,
                               hfc_download_file *rows,
                               size_t count,
                               size_t row_size);

/// Frees the handle. What is on disk stays. NULL is fine.
void hfc_download_free(hfc_download *download);

/// Lists the downloads that are not finished, most recently active first. Other clients' partials are among
/// them, each as a download of one file. Free `*out` with `hfc_download_list_free`.
hfc_status hfc_cache_list_downloads(const hfc_cache *cache,
                                    const hfc_control *control,
                                    hfc_download_list **out,
                                    hfc_error **error);

/// Returns how many downloads it lists.
size_t hfc_download_list_count(const hfc_download_list *list);

/// Gives one download of the list. It stays valid after the list is freed. Free `*out` with `hfc_download_free`.
hfc_status hfc_download_list_get(const hfc_download_list *list, size_t index, hfc_download **out, hfc_error **error);

/// Frees the list. NULL is fine.
void hfc_download_list_free(hfc_download_list *list);

/* =====================================================================================================================
 * 18. Models
 *
 * A model is a set of files in one revision that load together. A `model` argument is its name:
 *
 *   org/name:Q4_K_M     the GGUF model with that tag, in any letter case: every shard, and its projector
 *   org/name            the model in any other format or, without one, the GGUF that llama.cpp would choose
 *   org/name:latest     the same, but GGUF comes first
 *   org/name:onnx       the model in that format
 *   org/name:TAG@REV    any of these at a ref or a commit, in place of "main"
 *
 * "hf.co/" may lead the name, and the URL of a GGUF file on the Hub is a name too. To remove a model, see
 * hfc_targets_add_model. To evict by model, see hfc_prune_options_set_by_model.
 * ================================================================================================================== */

/// Some models, with their files. A call that gives one model gives a list of one.
typedef struct hfc_model_list hfc_model_list;

/// Finds a model, without the network and without writing. Free `*out` with `hfc_model_list_free`.
///
/// The list has one row, also for a miss: either its `path` or its `problem` is set. When the ref's revision does not
/// hold the model whole, the newest that does is used, and `is_fallback` says so.
hfc_status hfc_cache_find_model(const hfc_cache *cache, const char *model, hfc_model_list **out, hfc_error **error);

/// Lists every cached model, whoever downloaded it. It reads no header. Free `*out` with `hfc_model_list_free`.
hfc_status hfc_cache_list_models(const hfc_cache *cache,
                                 const hfc_control *control,
                                 hfc_model_list **out,
                                 hfc_error **error);

/// Lists what a repo offers, with sizes and what is here already. Free `*out` with `hfc_model_list_free`.
///
/// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
hfc_status hfc_hub_list_models(const hfc_hub *hub,
                               const char *model,
                               const hfc_control *control,
                               hfc_model_list **out,
                               hfc_error **error);

/// Does the same as `hfc_hub_list_models`, from a commit's file list that you have fetched yourself.
///
/// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so ask
/// again once it is stored.
hfc_status hfc_cache_models_in_tree(const hfc_cache *cache,
                                    const char *model,
                                    const char *commit,
                                    const hfc_tree *tree,
                                    hfc_model_list **out,
                                    hfc_error **error);

/// Downloads the files that a model lacks, and no others, and returns it. `out` may be NULL; if not, free `*out` with
/// `hfc_model_list_free`. The options' patterns are ignored.
///
/// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is used.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
hfc_status hfc_hub_download_model(const hfc_hub *hub,
                                  const char *model,
                                  const hfc_download_options *options,
                                  const hfc_control *control,
                                  hfc_model_list **out,
                                  hfc_error **error);

/// Returns how many models it has.
size_t hfc_model_list_count(const hfc_model_list *list);

/// How much of a model is cached: one of `HFC_MODEL_*`.
typedef uint32_t hfc_model_state;
/// None of its weights is here.
#define HFC_MODEL_MISS 0
/// All its files are here.
#define HFC_MODEL_COMPLETE 1
/// It lacks some files.
#define HFC_MODEL_INCOMPLETE 2

/// How a model's weights are stored: one of `HFC_FORMAT_*`.
typedef uint32_t hfc_model_format;
/// It is not known, because the model was not found.
#define HFC_FORMAT_UNKNOWN 0
/// GGUF, for llama.cpp.
#define HFC_FORMAT_GGUF 1
/// A diffusers pipeline.
#define HFC_FORMAT_DIFFUSERS 2
/// Safetensors, in one file or in shards.
#define HFC_FORMAT_SAFETENSORS 3
/// Safetensors or NumPy files for Apple's MLX.
#define HFC_FORMAT_MLX 4
/// PyTorch's pickles, which this library never opens.
#define HFC_FORMAT_PYTORCH 5
/// ONNX, with its external data.
#define HFC_FORMAT_ONNX 6
/// Core ML packages.
#define HFC_FORMAT_COREML 7

/// The files of one revision that load together.
typedef struct {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    const char *name;
    /// What to give the loader: the first GGUF shard, the ONNX file or Core ML package, or else the weights' folder.
    /// NULL unless the model is complete.
    const char *path;
    /// Its projector, if it has one and that is cached. Otherwise NULL.
    const char *projector_path;
    /// Why it cannot be loaded, with the missing files or the names that are cached. NULL when it is complete.
    const char *problem;
    /// Its repo.
    const char *repo_id;
    /// The commit that all its files come from. NULL when it was not found.
    const char *commit;
    /// The bytes of its files.
    uint64_t size;
    /// In a list of the cache: the bytes that removing it would free.
    uint64_t freed_bytes;
    /// In a list of what a repo offers: the bytes to fetch.
    uint64_t download_bytes;
    /// In a list of the cache: when it was last used. Otherwise 0.
    int64_t last_used_ns;
    /// Where its files start, for `hfc_model_list_copy_files`. The weights come first, in order.
    size_t first_file;
    /// How many files it has.
    size_t file_count;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// How much of it is cached.
    hfc_model_state state;
    /// Its format, as far as names tell.
    hfc_model_format format;
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    bool is_fallback;
} hfc_model_info;

/// Copies rows: see "Rows".
size_t hfc_model_list_copy(const hfc_model_list *list,
                           size_t first,
                           hfc_model_info *rows,
                           size_t count,
                           size_t row_size);

/// Returns how many files its models have together.
size_t hfc_model_list_file_count(const hfc_model_list *list);

/// What a file is to its model: one of `HFC_ROLE_*`.
typedef uint32_t hfc_file_role;
/// The weights, or one shard of them.
#define HFC_ROLE_WEIGHTS 0
/// The projector of a GGUF model that takes images or sound.
#define HFC_ROLE_PROJECTOR 1
/// A config, an index or a tokenizer.
#define HFC_ROLE_SUPPORT 2

/// One file of a model.
typedef struct {
    /// Its path in the repo.
    const char *name;
    /// Where it is, or will be.
    const char *path;
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    uint64_t size;
    /// What it is to the model.
    hfc_file_role role;
    /// Whether the snapshot has it.
    bool is_cached;
} hfc_model_file;

/// Copies rows: see "Rows". Each model's row says which are its own.
size_t hfc_model_list_copy_files(const hfc_model_list *list,
                                 size_t first,
                                 hfc_model_file *rows,
                                 size_t count,
                                 size_t row_size);

/// What a model's headers and config say about it.
typedef struct {
    /// Such as "llama" or "bert", or NULL if its files do not say.
    const char *architecture;
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or NULL if its files do not say.
    const char *quantization;
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    uint64_t parameters;
    /// The most tokens that it was trained for, or 0 if its files do not say.
    uint64_t context_length;
    /// Its format. Only the header tells some MLX models from other safetensors.
    hfc_model_format format;
} hfc_model_facts;

/// Reads the headers and the config of one model of the list, and fills `*facts`. Pass sizeof(*facts) as `row_size`.
/// It reads no weights and no pickle.
///
/// `HFC_NOT_FOUND`: the row is that of a miss. `HFC_IO`: a header is not valid, and the message says why.
hfc_status hfc_model_list_read_facts(const hfc_model_list *list,
                                     size_t index,
                                     hfc_model_facts *facts,
                                     size_t row_size,
                                     hfc_error **error);

/// Frees the list. NULL is fine.
void hfc_model_list_free(hfc_model_list *list);

/* =====================================================================================================================
 * 19. Protecting a loaded model
 *
 * While a lease lives, no plan of this library removes its files, in any process: the plan lists them as kept, with
 * HFC_REASON_LEASED. A lease ends with its process, also after a crash. Other clients do not know of it.
 * ================================================================================================================== */

/// Keeps removals away from some files, until it is freed.
typedef struct hfc_lease hfc_lease;

/// Finds a whole model, marks it as used, and leases its files. Free `*out` with `hfc_lease_free` once the model is
/// unloaded. `found` may be NULL; if not, it gets the model to load, and you free it with `hfc_model_list_free`.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
hfc_status hfc_cache_lease_model(const hfc_cache *cache,
                                 const char *model,
                                 const hfc_control *control,
                                 hfc_model_list **found,
                                 hfc_lease **out,
                                 hfc_error **error);

/// Leases one cached file. Free `*out` with `hfc_lease_free`.
///
/// `revision` may be NULL for "main". Give the commit, so that the file that you open is the one that is protected.
///
/// `HFC_NOT_FOUND`: the file is not cached.
hfc_status hfc_cache_lease_file(const hfc_cache *cache,
                                hfc_repo_type repo_type,
                                const char *repo_id,
                                const char *revision,
                                const char *filename,
                                const hfc_control *control,
                                hfc_lease **out,
                                hfc_error **error);

/// Returns false when the lease protects nothing: the cache is read-only or full, or its file system has no locks.
bool hfc_lease_is_effective(const hfc_lease *lease);

/// Ends the lease. NULL is fine.
void hfc_lease_free(hfc_lease *lease);

/// Records that a model is in use now, so that a size cap by model takes it last. A lease and a download do this too.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
hfc_status hfc_cache_mark_used(const hfc_cache *cache, const char *model, hfc_error **error);

/* =====================================================================================================================
 * 20. Listing the cache
 * ================================================================================================================== */

/// What to scan.
typedef struct hfc_scan_options hfc_scan_options;

/// A listing of the cache at one moment.
///
/// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are: a repo's
/// revisions are the `revision_count` rows from index `first_revision` on.
typedef struct hfc_scan hfc_scan;

/// Creates the default options: every repo, revision and file. Never NULL. Free it with `hfc_scan_options_free`.
hfc_scan_options *hfc_scan_options_new(void);

/// Scans one repo. Of the shared store, only the files that it links are counted.
hfc_status hfc_scan_options_set_repo(hfc_scan_options *options,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     hfc_error **error);

/// Lists only the names of the repos, which takes one read of the root folder. Sizes, times and counts are 0.
void hfc_scan_options_set_repos_only(hfc_scan_options *options, bool on);

/// Also lists the repos of the layers, after the cache's own. `hfc_cache_layer_of` tells them apart by their paths.
/// They add nothing to the size on disk. A layer that cannot be read gives a notice.
void hfc_scan_options_set_layers(hfc_scan_options *options, bool on);

/// Sets the scan's control, or none for NULL.
///
/// The options keep a copy of the control. Its callback and `user_data` must stay valid for every scan with these
/// options, even if you free the control. Later changes to it are not seen, except a cancel: that stops every scan with
/// these options, now and later.
void hfc_scan_options_set_control(hfc_scan_options *options, const hfc_control *control);

/// Frees the options. NULL is fine.
void hfc_scan_options_free(hfc_scan_options *options);

/// Lists the cache, and writes nothing. Free `*out` with `hfc_scan_free`.
///
/// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else is still
/// listed.
hfc_status hfc_cache_scan(const hfc_cache *cache, const hfc_scan_options *options, hfc_scan **out, hfc_error **error);

/// Returns the bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
uint64_t hfc_scan_size_on_disk(const hfc_scan *scan);

/// Returns how many repos there are. They are sorted by type, and then by id.
size_t hfc_scan_repo_count(const hfc_scan *scan);

/// One repo in the cache.
typedef struct {
    /// "name" or "org/name".
    const char *repo_id;
    /// Its folder.
    const char *path;
    /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
    /// shared file counts in every repo that uses it.
    uint64_t size;
    /// When any of its files was last read.
    int64_t last_accessed_ns;
    /// When any of its files was last written.
    int64_t last_modified_ns;
    /// How many distinct blobs and copies `size` counts.
    size_t file_count;
    /// Where its revisions start in the scan's list.
    size_t first_revision;
    /// How many revisions it has.
    size_t revision_count;
    /// Where its refs start in the scan's list.
    size_t first_ref;
    /// How many refs it has, those with no snapshot included.
    size_t ref_count;
    /// Its type.
    hfc_repo_type repo_type;
} hfc_repo_info;

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_repos(const hfc_scan *scan, size_t first, hfc_repo_info *rows, size_t count, size_t row_size);

/// Returns how many revisions all repos have. Those of a repo are sorted by commit.
size_t hfc_scan_revision_count(const hfc_scan *scan);

/// One snapshot of a repo.
typedef struct {
    /// The snapshot's name: its commit, unless a client named it otherwise.
    const char *commit;
    /// Its folder.
    const char *path;
    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    uint64_t size;
    /// When any of its files was last read.
    int64_t last_accessed_ns;
    /// When any of its files was last written.
    int64_t last_modified_ns;
    /// Its repo's place in the scan's list.
    size_t repo_index;
    /// Where its files start in the scan's list.
    size_t first_file;
    /// How many files it has.
    size_t file_count;
    /// Where the refs that name it start in the scan's list.
    size_t first_ref;
    /// How many refs name it.
    size_t ref_count;
    /// Whether it is a commit that no ref points at.
    bool is_detached;
} hfc_revision_info;

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_revisions(const hfc_scan *scan,
                               size_t first,
                               hfc_revision_info *rows,
                               size_t count,
                               size_t row_size);

/// Returns how many files all revisions have. Those of a revision are sorted by name.
size_t hfc_scan_file_count(const hfc_scan *scan);

/// A file in a snapshot. The path to open is `folder`, "/" and `name`.
typedef struct {
    /// The snapshot's folder.
    const char *folder;
    /// The file's path in the repo, with "/" between its parts.
    const char *name;
    /// The folder of the blob that the file links to, or of the file itself for a copy.
    const char *blob_folder;
    /// The name within `blob_folder`. Join the two with "/" for the full path.
    const char *blob_name;
    /// The file's etag. NULL for a copy.
    const char *etag;
    /// The file's Xet hash. NULL unless the file is in the shared store.
    const char *xet_hash;
    /// The size of the content in bytes.
    uint64_t size;
    /// When the content was last read, as far as the file system records that.
    int64_t last_accessed_ns;
    /// When the content was last written.
    int64_t last_modified_ns;
    /// Its revision's place in the scan's list.
    size_t revision_index;
    /// Whether it is a real file in the snapshot, not a link.
    bool is_copy;
} hfc_file_info;

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_files(const hfc_scan *scan, size_t first, hfc_file_info *rows, size_t count, size_t row_size);

/// Returns how many readable refs all repos have. Those of a repo are sorted by commit, and then by name.
size_t hfc_scan_ref_count(const hfc_scan *scan);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_refs(const hfc_scan *scan, size_t first, hfc_ref_info *rows, size_t count, size_t row_size);

/// Returns how many partial downloads, unlinked blobs and unused shared files there are. They are sorted by path.
size_t hfc_scan_leftover_count(const hfc_scan *scan);

/// The reason that no revision uses a file: one of `HFC_LEFTOVER_*`.
typedef uint32_t hfc_leftover_kind;
/// An unfinished download or temporary file of any client. It may still be in progress.
#define HFC_LEFTOVER_PARTIAL 0
/// A blob that no snapshot links.
#define HFC_LEFTOVER_UNLINKED_BLOB 1
/// A file in the shared store that nothing links.
#define HFC_LEFTOVER_UNUSED_SHARED_FILE 2

/// A file that no revision uses.
typedef struct {
    /// The file.
    const char *path;
    /// The repo that it is in, or NULL.
    const char *repo_id;
    /// The size of its content in bytes.
    uint64_t size;
    /// When it was last written.
    int64_t last_modified_ns;
    /// The type of that repo.
    hfc_repo_type repo_type;
    /// Why no revision uses it.
    hfc_leftover_kind kind;
} hfc_leftover;

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_leftovers(const hfc_scan *scan, size_t first, hfc_leftover *rows, size_t count, size_t row_size);

/// Returns how many entries have a problem. The warnings are sorted by path.
size_t hfc_scan_warning_count(const hfc_scan *scan);

/// What is wrong with an entry of the cache: one of `HFC_WARNING_*`.
typedef uint32_t hfc_warning_kind;
/// The entry is not part of the known cache layout. It is left alone.
#define HFC_WARNING_UNKNOWN_ENTRY 0
/// The entry could not be read, so its contents are not listed.
#define HFC_WARNING_UNREADABLE 1
/// A link whose target does not exist.
#define HFC_WARNING_DANGLING_LINK 2
/// A ref file that does not contain a valid commit.
#define HFC_WARNING_DAMAGED_REF 3
/// A ref whose commit has no snapshot.
#define HFC_WARNING_REF_WITHOUT_SNAPSHOT 4
/// A repo with no `snapshots/`.
#define HFC_WARNING_NO_SNAPSHOTS 5
/// The root's `blobs/` is not a shared store of a known version. It is left alone.
#define HFC_WARNING_FOREIGN_STORE 6
/// Folders nest more than 64 deep.
#define HFC_WARNING_TOO_DEEP 7
/// A removal was interrupted. Running it again, or a prune, finishes it.
#define HFC_WARNING_INTERRUPTED_REMOVAL 8

/// A problem with one entry of the cache.
typedef struct {
    /// The file or folder that has the problem.
    const char *path;
    /// A sentence that names the path and the cause.
    const char *message;
    /// The repo that it is in, or NULL.
    const char *repo_id;
    /// The type of that repo.
    hfc_repo_type repo_type;
    /// What is wrong.
    hfc_warning_kind kind;
} hfc_warning;

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_scan_copy_warnings(const hfc_scan *scan, size_t first, hfc_warning *rows, size_t count, size_t row_size);

/// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
typedef struct {
    /// Bytes that only detached revisions use. A prune frees them.
    uint64_t detached_bytes;
    /// Partial downloads, in progress or not. A prune frees the abandoned ones.
    uint64_t partial_bytes;
    /// Unlinked blobs and unused shared files. A prune frees them.
    uint64_t unlinked_bytes;
    /// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
    uint64_t duplicate_bytes;
} hfc_reclaimable;

/// Estimates what a prune and a dedupe would free, without touching the disk. Fills one row. See "Rows" at the top of
/// the header.
size_t hfc_scan_copy_reclaimable(const hfc_scan *scan, hfc_reclaimable *row, size_t row_size);

/// Frees the scan. NULL is fine.
void hfc_scan_free(hfc_scan *scan);

/* =====================================================================================================================
 * 21. Plans and reports
 *
 * Deleting, pruning, repairing and deduplicating take two steps. An hfc_cache_plan_ function, in the sections below,
 * makes a plan that you can show to the user. hfc_plan_execute then carries it out.
 * ================================================================================================================== */

/// The kind of thing that a plan's item refers to: one of `HFC_ITEM_*`.
typedef uint32_t hfc_item_kind;
/// A repo's folder. Its contents are separate items.
#define HFC_ITEM_REPO 0
/// A snapshot, with its tree and its records of files that the Hub does not have.
#define HFC_ITEM_REVISION 1
/// One entry of a snapshot.
#define HFC_ITEM_FILE 2
/// A ref.
#define HFC_ITEM_REF 3
/// An entry of a repo's `blobs/`.
#define HFC_ITEM_BLOB 4
/// A file in the shared store.
#define HFC_ITEM_SHARED_FILE 5
/// An unfinished download or a temporary file.
#define HFC_ITEM_PARTIAL 6
/// The list of the repos that use a file in the shared store.
#define HFC_ITEM_MANIFEST 7
/// Any other file or folder.
#define HFC_ITEM_OTHER 8
/// A target of a delete that matches nothing in the cache.
#define HFC_ITEM_TARGET 9

/// What is done to an item: one of `HFC_ACTION_*`.
typedef uint32_t hfc_action;
/// It is left unchanged.
#define HFC_ACTION_KEEP 0
/// It is removed.
#define HFC_ACTION_REMOVE 1
/// It is replaced with a standard relative link.
#define HFC_ACTION_RELINK 2
/// It is written again.
#define HFC_ACTION_REWRITE 3
/// It is created.
#define HFC_ACTION_CREATE 4
/// It becomes a link to the shared store.
#define HFC_ACTION_SHARE 5
/// It is copied into another cache.
#define HFC_ACTION_COPY 6

/// The reason that an item is changed or kept: one of `HFC_REASON_*`.
typedef uint32_t hfc_reason;
/// The caller named it, or the repo or revision that contains it.
#define HFC_REASON_NAMED 0
/// No ref points at the revision.
#define HFC_REASON_DETACHED 1
/// It is the least recently used, and the cache is over its size cap.
#define HFC_REASON_LEAST_RECENTLY_USED 2
/// Everything that uses it is being removed.
#define HFC_REASON_UNUSED 3
/// Nothing links it.
#define HFC_REASON_UNLINKED 4
/// Its download stopped long ago.
#define HFC_REASON_ABANDONED 5
/// The repo has no revision left.
#define HFC_REASON_EMPTY 6
/// An earlier removal did not finish.
#define HFC_REASON_INTERRUPTED 7
/// The cache has the same bytes elsewhere.
#define HFC_REASON_DUPLICATE 8
/// The link is absolute, or otherwise not in the standard form.
#define HFC_REASON_ODD_LINK 9
/// It is a real file where a link is expected.
#define HFC_REASON_COPY 10
/// It is malformed in a way that makes other clients fail.
#define HFC_REASON_DAMAGED 11
/// What it points at does not exist.
#define HFC_REASON_DANGLING 12
/// Its content does not match its hash or size.
#define HFC_REASON_CORRUPT 13
/// It is not in the cache.
#define HFC_REASON_NOT_CACHED 14
/// It no longer existed when the plan was executed.
#define HFC_REASON_VANISHED 15
/// Something that is being kept still uses it.
#define HFC_REASON_IN_USE 16
/// Another client is writing there.
#define HFC_REASON_BUSY 17
/// It is younger than the minimum age, so a client may still be writing it.
#define HFC_REASON_RECENT 18
/// It has changed since the plan was made.
#define HFC_REASON_CHANGED 19
/// Its path goes through a symlink, and the library never changes anything through one.
#define HFC_REASON_BEHIND_LINK 20
/// It holds the last copy of a file.
#define HFC_REASON_LAST_COPY 21
/// The caller protected its repo.
#define HFC_REASON_PROTECTED 22
/// Something that may use it cannot be read.
#define HFC_REASON_UNREADABLE 23
/// The shared file's manifest is missing or damaged, so its users are not known.
#define HFC_REASON_NO_MANIFEST 24
/// It contains something that is not part of the known cache layout.
#define HFC_REASON_UNKNOWN 25
/// The call was cancelled before it reached this item.
#define HFC_REASON_CANCELLED 26
/// A file system operation failed. The item's detail has the error.
#define HFC_REASON_FAILED 27
/// A program has a lease on it, as while it has the model loaded.
#define HFC_REASON_LEASED 28

/// One thing that a plan changes or keeps, with the reason.
typedef struct {
    /// The file or folder.
    const char *path;
    /// The repo that it is in, or NULL. For a shared file, the repo whose removal frees it.
    const char *repo_id;
    /// The revision that it is in, or NULL. For a ref, a blob or a shared file, the revision that it is removed with.
    const char *commit;
    /// The reason in a few words, such as "least recently used".
    const char *reason_text;
    /// More about the reason, to show to the user. It may be empty.
    const char *detail;
    /// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
    uint64_t freed_bytes;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// The kind of thing that it is.
    hfc_item_kind kind;
    /// What is done to it.
    hfc_action action;
    /// Why it is changed or kept.
    hfc_reason reason;
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    bool is_last_copy;
    /// In a copy or a move, the bytes that this item takes in the other cache.
    uint64_t needed_bytes;
} hfc_item;

/// A list of changes to the cache, with reasons. It is immutable, and making one does not change the cache.
typedef struct hfc_plan hfc_plan;

/// What executing a plan did.
typedef struct hfc_report hfc_report;

/// Returns how many items the plan has, including those that it keeps.
size_t hfc_plan_item_count(const hfc_plan *plan);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_plan_copy_items(const hfc_plan *plan, size_t first, hfc_item *rows, size_t count, size_t row_size);

/// Returns whether executing it would change anything.
bool hfc_plan_has_changes(const hfc_plan *plan);

/// Returns the bytes that the plan would free. Blobs, copies, shared files and partial downloads count; refs and trees
/// do not.
uint64_t hfc_plan_freed_bytes(const hfc_plan *plan);

/// Returns the bytes that a copy or a move takes in the other cache.
uint64_t hfc_plan_needed_bytes(const hfc_plan *plan);

/// Returns what `hfc_scan_size_on_disk` will be after the plan is executed.
uint64_t hfc_plan_size_after(const hfc_plan *plan);

/// Returns false if a size cap or room was asked for, and removing everything eligible would not meet it.
bool hfc_plan_meets_cap(const hfc_plan *plan);

/// Returns how many models are whole now, and are left with no whole copy by this removal or prune.
size_t hfc_plan_lost_model_count(const hfc_plan *plan);

/// Returns the name of one of those models, or NULL past the end.
const char *hfc_plan_lost_model(const hfc_plan *plan, size_t index);

/// Executes the plan. Each item is checked again under a lock, and only changed if that is still safe. Nothing outside
/// the plan changes. `out` may be NULL; if not, free `*out` with `hfc_report_free`.
///
/// `HFC_OK` does not mean that everything was done, so read the report: an item that is busy, in use or fails is
/// skipped, and the others go ahead. Cancelling after the work has begun also returns `HFC_OK` and a report.
///
/// `HFC_CANCELLED`: it was cancelled before anything changed.
hfc_status hfc_plan_execute(const hfc_plan *plan, const hfc_control *control, hfc_report **out, hfc_error **error);

/// Frees the plan. NULL is fine.
void hfc_plan_free(hfc_plan *plan);

/// Returns how many items the report has. They are the plan's, in the same order. A skipped one has the action
/// `HFC_ACTION_KEEP`, and its reason says why.
size_t hfc_report_item_count(const hfc_report *report);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_report_copy_items(const hfc_report *report, size_t first, hfc_item *rows, size_t count, size_t row_size);

/// Returns the bytes that were really freed.
uint64_t hfc_report_freed_bytes(const hfc_report *report);

/// Returns whether all that was named is gone, and all that was planned is done. It is also false when something was
/// kept for a lease or for another writer, which is no failure.
bool hfc_report_is_complete(const hfc_report *report);

/// Returns how many items are `HFC_REASON_FAILED`.
size_t hfc_report_failure_count(const hfc_report *report);

/// Returns whether a cancel left items undone. Planning and executing again finishes the job.
bool hfc_report_is_cancelled(const hfc_report *report);

/// Frees the report. NULL is fine.
void hfc_report_free(hfc_report *report);

/* =====================================================================================================================
 * 22. Deleting and pruning
 * ================================================================================================================== */

/// A list of things to delete, copy or move. Repo ids are case-sensitive here, and hashes are not.
typedef struct hfc_targets hfc_targets;

/// How to delete.
typedef struct hfc_delete_options hfc_delete_options;

/// What to prune.
typedef struct hfc_prune_options hfc_prune_options;

/// Creates an empty list of targets. Never NULL. Free it with `hfc_targets_free`.
hfc_targets *hfc_targets_new(void);

/// Adds a target as a user would type it: "model/org/name", "model/org/name:TAG", "model/org/name@HASH", a commit of
/// 40 or 64 hex digits or its first 4 or more, "hf://org/name/FILE", "download/ID", or a URL of the Hub.
/// `HFC_INVALID_ARGUMENT`: it is none of these.
hfc_status hfc_targets_add(hfc_targets *targets, const char *target, hfc_error **error);

/// Adds one model, with the files that no other model needs. See "Models" for the name, which here must fit just one:
/// a name with no tag is the repo's model that is not GGUF, and never a default quantization.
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

/// Creates the default options. Never NULL. Free it with `hfc_delete_options_free`.
hfc_delete_options *hfc_delete_options_new(void);

/// When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no lock
/// may be writing them. The default is one hour.
void hfc_delete_options_set_min_age(hfc_delete_options *options, uint64_t milliseconds);

/// Frees the options. NULL is fine.
void hfc_delete_options_free(hfc_delete_options *options);

/// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use. Nothing is
/// removed until `hfc_plan_execute`. Free `*out` with `hfc_plan_free`.
///
/// A target that is not cached is not an error: it becomes an item with `HFC_REASON_NOT_CACHED`. Removing a repo's last
/// revision or last file removes the repo, with its refs.
///
/// `HFC_AMBIGUOUS`: a short hash matches several revisions, which the message names.
hfc_status hfc_cache_plan_delete(const hfc_cache *cache,
                                 const hfc_targets *targets,
                                 const hfc_delete_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

/// Creates the default options. Never NULL. Free it with `hfc_prune_options_free`.
hfc_prune_options *hfc_prune_options_new(void);

/// Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may be
/// writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days, unless this
/// is set below the default.
void hfc_prune_options_set_min_age(hfc_prune_options *options, uint64_t milliseconds);

/// Keeps a detached revision that has a file which no other revision of its repo has.
void hfc_prune_options_set_keep_last_copy(hfc_prune_options *options, bool on);

/// Keeps detached revisions, unless the size cap needs their space. For apps that download by commit.
void hfc_prune_options_set_keep_detached(hfc_prune_options *options, bool on);

/// Also removes the least recently used revisions, until the size on disk is at most this. See `hfc_plan_meets_cap`.
void hfc_prune_options_set_max_size(hfc_prune_options *options, uint64_t bytes);

/// Makes the size cap remove the least recently used models, one quantization at a time, in place of whole revisions.
/// A model in a detached revision then waits its turn like any other. See `hfc_cache_mark_used`.
void hfc_prune_options_set_by_model(hfc_prune_options *options, bool on);

/// Removes the least recently used models until a download of this many bytes fits on the disk, and under the size cap
/// if there is one. When it cannot be made to fit, no model is removed, and `hfc_plan_meets_cap` is false.
void hfc_prune_options_set_make_room(hfc_prune_options *options, uint64_t bytes);

/// Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo.
hfc_status hfc_prune_options_protect(hfc_prune_options *options,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_prune_options_free(hfc_prune_options *options);

/// Plans the removal of detached revisions, abandoned partial downloads, unlinked blobs and unused shared files and,
/// with a size cap, of the least recently used revisions. Free `*out` with `hfc_plan_free`.
hfc_status hfc_cache_plan_prune(const hfc_cache *cache,
                                const hfc_prune_options *options,
                                const hfc_control *control,
                                hfc_plan **out,
                                hfc_error **error);

/* =====================================================================================================================
 * 23. Updating
 *
 * Cached files are compared with the Hub's by hash. An update fetches only new versions of cached files, and moves
 * each ref once all its new files are whole. The old versions stay until you remove them.
 * ================================================================================================================== */

/// How something that is held differs from upstream: one of `HFC_UPDATE_*`.
typedef uint32_t hfc_update_state;
/// Its content has changed, and an update fetches it.
#define HFC_UPDATE_CHANGED 0
/// Only files beside a repo's models have changed, such as the README.
#define HFC_UPDATE_INCIDENTAL 1
/// It is gone or renamed upstream. The old copy stays.
#define HFC_UPDATE_GONE 2
/// The Hub has no such repo or ref, or does not show it to this user.
#define HFC_UPDATE_UNAVAILABLE 3

/// A model, or the other files of a repo, that upstream no longer has as they are held.
typedef struct {
    /// The model's name, or NULL for the files that belong to no model, as in a dataset.
    const char *model;
    /// The repo.
    const char *repo_id;
    /// The ref that was compared.
    const char *ref_name;
    /// The revision that holds it now.
    const char *old_commit;
    /// The commit that the ref names upstream, or NULL when that is unavailable.
    const char *new_commit;
    /// What has changed or is gone, for people.
    const char *detail;
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    uint64_t download_bytes;
    /// The type of the repo.
    hfc_repo_type repo_type;
    /// How it differs.
    hfc_update_state state;
} hfc_update_info;

/// What differs from upstream.
typedef struct hfc_update_list hfc_update_list;

/// Lists what has changed upstream, for each ref of a repo or, when `repo_id` is NULL, of every repo. It writes
/// nothing, and a new README is no reason for a row. Free `*out` with `hfc_update_list_free`.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
hfc_status hfc_hub_outdated(const hfc_hub *hub,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const hfc_control *control,
                            hfc_update_list **out,
                            hfc_error **error);

/// Fetches the new versions of what a repo holds or, when `repo_id` is NULL, every repo, and lists what differed. `out`
/// may be NULL; if not, free `*out` with `hfc_update_list_free`.
hfc_status hfc_hub_update(const hfc_hub *hub,
                          hfc_repo_type repo_type,
                          const char *repo_id,
                          const hfc_download_options *options,
                          const hfc_control *control,
                          hfc_update_list **out,
                          hfc_error **error);

/// Compares what a ref holds with a newer commit's file list that you have fetched yourself. `name` is the ref, or NULL
/// for "main". Free `*out` with `hfc_update_list_free`.
///
/// To update, store each `hfc_update_list_file` under that commit, write the tree, and then set the ref.
hfc_status hfc_cache_updates_in_tree(const hfc_cache *cache,
                                     hfc_repo_type repo_type,
                                     const char *repo_id,
                                     const char *name,
                                     const char *commit,
                                     const hfc_tree *tree,
                                     const hfc_control *control,
                                     hfc_update_list **out,
                                     hfc_error **error);

/// Plans the removal of the old versions of what was updated. Free `*out` with `hfc_plan_free`.
///
/// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
hfc_status hfc_cache_plan_delete_superseded(const hfc_cache *cache,
                                            const hfc_update_list *list,
                                            const hfc_control *control,
                                            hfc_plan **out,
                                            hfc_error **error);

/// Returns how many rows it has.
size_t hfc_update_list_count(const hfc_update_list *list);

/// Copies rows: see "Rows".
size_t hfc_update_list_copy(const hfc_update_list *list,
                            size_t first,
                            hfc_update_info *rows,
                            size_t count,
                            size_t row_size);

/// Returns how many files the new revision needs for these rows, changed or not. It is for `hfc_cache_updates_in_tree`.
size_t hfc_update_list_file_count(const hfc_update_list *list);

/// Returns the path in the repo of one of those files, or NULL past the end.
const char *hfc_update_list_file(const hfc_update_list *list, size_t index);

/// Frees the list. NULL is fine.
void hfc_update_list_free(hfc_update_list *list);

/* =====================================================================================================================
 * 24. Verifying files
 * ================================================================================================================== */

/// The result of verifying a file: one of `HFC_CHECK_*`.
typedef uint32_t hfc_check_state;
/// The content matches every known hash and size, and at least one hash is known.
#define HFC_CHECK_GOOD 0
/// The content does not match a known hash or size.
#define HFC_CHECK_CORRUPT 1
/// The snapshot has a link for the file, but its content is gone.
#define HFC_CHECK_MISSING 2
/// No hash is known for it, or it cannot be read.
#define HFC_CHECK_UNVERIFIABLE 3
/// The tree lists the file, but it was never downloaded. This is not damage.
#define HFC_CHECK_NOT_DOWNLOADED 4

/// The result for one verified file.
typedef struct {
    /// The file.
    const char *path;
    /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
    const char *name;
    /// The repo that it is in, or NULL.
    const char *repo_id;
    /// The revision that it is in, or NULL.
    const char *commit;
    /// For a corrupt file, the hash or size that it should have. Otherwise NULL.
    const char *expected;
    /// For a corrupt file, the hash or size that it has. Otherwise NULL.
    const char *actual;
    /// The cause, to show to the user. Empty for a good file.
    const char *detail;
    /// Its size in bytes.
    uint64_t size;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// What was found.
    hfc_check_state state;
    /// Whether there is a tree, and the tree lacks this file.
    bool is_unlisted;
} hfc_check;

/// What to verify.
typedef struct hfc_verify_options hfc_verify_options;

/// What verifying found.
typedef struct hfc_verification hfc_verification;

/// Creates the default options: the whole cache. Never NULL. Free it with `hfc_verify_options_free`.
hfc_verify_options *hfc_verify_options_new(void);

/// Verifies one repo.
hfc_status hfc_verify_options_set_repo(hfc_verify_options *options,
                                       hfc_repo_type repo_type,
                                       const char *repo_id,
                                       hfc_error **error);

/// Verifies one revision of the repo. NULL is "main".
hfc_status hfc_verify_options_set_revision(hfc_verify_options *options, const char *revision, hfc_error **error);

/// Compares the revision or the folder with a copy of this file list, instead of the cached one.
hfc_status hfc_verify_options_set_tree(hfc_verify_options *options, const hfc_tree *tree, hfc_error **error);

/// Verifies a plain folder in place of the cache: against the given tree, or else against what
/// `hf download --local-dir` recorded in it.
hfc_status hfc_verify_options_set_folder(hfc_verify_options *options, const char *folder, hfc_error **error);

/// Also lists the files that are in the tree but not in the snapshot, as `HFC_CHECK_NOT_DOWNLOADED`.
void hfc_verify_options_set_list_not_downloaded(hfc_verify_options *options, bool on);

/// Frees the options. NULL is fine.
void hfc_verify_options_free(hfc_verify_options *options);

/// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree. Free `*out`
/// with `hfc_verification_free`.
///
/// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an error.
///
/// `HFC_NOT_FOUND`: the repo or the revision is not cached.
hfc_status hfc_cache_verify(const hfc_cache *cache,
                            const hfc_verify_options *options,
                            const hfc_control *control,
                            hfc_verification **out,
                            hfc_error **error);

/// Returns whether no file is corrupt or missing.
bool hfc_verification_is_intact(const hfc_verification *verification);

/// Returns the bytes that were hashed. Each blob is read once, however many files link it.
uint64_t hfc_verification_bytes_read(const hfc_verification *verification);

/// Returns how many files have this result.
size_t hfc_verification_state_count(const hfc_verification *verification, hfc_check_state state);

/// Returns how many checks there are: one for each file of each revision, then one for each blob or shared file that no
/// revision uses.
size_t hfc_verification_check_count(const hfc_verification *verification);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_verification_copy_checks(const hfc_verification *verification,
                                    size_t first,
                                    hfc_check *rows,
                                    size_t count,
                                    size_t row_size);

/// Returns how many warnings there are, as in a scan. They include folders that could not be read.
size_t hfc_verification_warning_count(const hfc_verification *verification);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_verification_copy_warnings(const hfc_verification *verification,
                                      size_t first,
                                      hfc_warning *rows,
                                      size_t count,
                                      size_t row_size);

/// Frees the verification. NULL is fine.
void hfc_verification_free(hfc_verification *verification);

/* =====================================================================================================================
 * 25. Repairing and deduplicating
 * ================================================================================================================== */

/// What to repair.
typedef struct hfc_repair_options hfc_repair_options;

/// What to dedupe.
typedef struct hfc_dedupe_options hfc_dedupe_options;

/// Creates the default options, which hash the whole cache. Never NULL. Free it with `hfc_repair_options_free`.
hfc_repair_options *hfc_repair_options_new(void);

/// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
hfc_status hfc_repair_options_set_repo(hfc_repair_options *options,
                                       hfc_repo_type repo_type,
                                       const char *repo_id,
                                       hfc_error **error);

/// Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then not found.
void hfc_repair_options_set_quick(hfc_repair_options *options, bool on);

/// Keeps a ref without a snapshot if it is younger than this and a download seems to be running. The default is one
/// hour.
void hfc_repair_options_set_min_age(hfc_repair_options *options, uint64_t milliseconds);

/// Frees the options. NULL is fine.
void hfc_repair_options_free(hfc_repair_options *options);

/// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so that the
/// next download replaces it. Free `*out` with `hfc_plan_free`.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
hfc_status hfc_cache_plan_repair(const hfc_cache *cache,
                                 const hfc_repair_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

/// Creates the default options. Never NULL. Free it with `hfc_dedupe_options_free`.
hfc_dedupe_options *hfc_dedupe_options_new(void);

/// Skips files that are smaller than this. The default is 16 KiB.
void hfc_dedupe_options_set_min_size(hfc_dedupe_options *options, uint64_t bytes);

/// Frees the options. NULL is fine.
void hfc_dedupe_options_free(hfc_dedupe_options *options);

/// Plans to replace equal large files, written by any client, with links to one file in the shared store. Each is
/// hashed first. Free `*out` with `hfc_plan_free`.
///
/// `HFC_UNSUPPORTED`: sharing is switched off, there are no symlinks, or the shared store is of an unknown version.
hfc_status hfc_cache_plan_dedupe(const hfc_cache *cache,
                                 const hfc_dedupe_options *options,
                                 const hfc_control *control,
                                 hfc_plan **out,
                                 hfc_error **error);

/* =====================================================================================================================
 * 26. Importing a plain folder
 * ================================================================================================================== */

/// Where an imported revision's commit came from: one of `HFC_COMMIT_FROM_*`.
typedef uint32_t hfc_commit_source;
/// The caller gave it.
#define HFC_COMMIT_FROM_CALLER 0
/// `hf download --local-dir` recorded it, and no file has been changed or added since.
#define HFC_COMMIT_FROM_METADATA 1
/// It is a hash of the files' names and contents. The Hub does not know it.
#define HFC_COMMIT_FROM_CONTENT 2

/// How to import.
typedef struct hfc_import_options hfc_import_options;

/// What an import did.
typedef struct hfc_imported hfc_imported;

/// Creates the default options. Never NULL. Free it with `hfc_import_options_free`.
hfc_import_options *hfc_import_options_new(void);

/// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its content.
hfc_status hfc_import_options_set_commit(hfc_import_options *options, const char *commit, hfc_error **error);

/// Sets the ref to point at the commit, or none for NULL. The default is "main".
hfc_status hfc_import_options_set_ref(hfc_import_options *options, const char *name, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_import_options_free(hfc_import_options *options);

/// Copies a plain folder into the cache as one revision. The folder is not changed. `out` may be NULL; if not, free
/// `*out` with `hfc_imported_free`.
///
/// `HFC_MISMATCH` or `HFC_ALREADY_EXISTS`: a file contradicts the commit's tree or its cached file; nothing is stored.
/// `HFC_NOT_FOUND`: there is no such folder.
hfc_status hfc_cache_import(const hfc_cache *cache,
                            const char *folder,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const hfc_import_options *options,
                            const hfc_control *control,
                            hfc_imported **out,
                            hfc_error **error);

/// Returns the snapshot's folder.
const char *hfc_imported_path(const hfc_imported *imported);

/// Returns the revision's commit.
const char *hfc_imported_commit(const hfc_imported *imported);

/// Returns where the commit came from.
hfc_commit_source hfc_imported_commit_source(const hfc_imported *imported);

/// Returns the commit that the ref pointed at before the import moved it, or NULL.
const char *hfc_imported_previous_commit(const hfc_imported *imported);

/// Returns how many files the folder had.
size_t hfc_imported_file_count(const hfc_imported *imported);

/// Returns the total size of the imported files in bytes.
uint64_t hfc_imported_size(const hfc_imported *imported);

/// Frees the result. NULL is fine.
void hfc_imported_free(hfc_imported *imported);

/* =====================================================================================================================
 * 27. Exporting a revision as a plain folder
 * ================================================================================================================== */

/// What the files of an exported folder are: one of `HFC_EXPORT_*`.
typedef uint32_t hfc_export_mode;
/// Files of their own, which may be edited, and outlast the cache.
#define HFC_EXPORT_COPY 0
/// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the cache.
#define HFC_EXPORT_SYMLINK 1
/// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
/// corrupts the cache.
#define HFC_EXPORT_HARD_LINK 2

/// How to export.
typedef struct hfc_export_options hfc_export_options;

/// What an export did.
typedef struct hfc_exported hfc_exported;

/// Creates the default options. Never NULL. Free it with `hfc_export_options_free`.
hfc_export_options *hfc_export_options_new(void);

/// Exports only the files that a copy of these patterns selects, or all for NULL.
void hfc_export_options_set_patterns(hfc_export_options *options, const hfc_patterns *patterns);

/// Overwrites files in the folder whose content differs.
void hfc_export_options_set_overwrite(hfc_export_options *options, bool on);

/// Makes links in place of copies, which takes no space. Where such links cannot be made, the export is
/// `HFC_UNSUPPORTED`.
hfc_status hfc_export_options_set_mode(hfc_export_options *options, hfc_export_mode mode, hfc_error **error);

/// Frees the options. NULL is fine.
void hfc_export_options_free(hfc_export_options *options);

/// Writes a revision's cached files into `folder`, as clones where the file system can make them. `revision` may be
/// NULL for "main". `out` may be NULL; if not, free `*out` with `hfc_exported_free`.
///
/// A file that is there with the same content is left alone, so an interrupted export can be run again.
///
/// `HFC_ALREADY_EXISTS`: one is there with other content; nothing is written. `HFC_NOT_FOUND`: it is not cached.
hfc_status hfc_cache_export(const hfc_cache *cache,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const char *revision,
                            const char *folder,
                            const hfc_export_options *options,
                            const hfc_control *control,
                            hfc_exported **out,
                            hfc_error **error);

/// Returns the revision's commit.
const char *hfc_exported_commit(const hfc_exported *exported);

/// Returns how many of the revision's files are now in the folder.
size_t hfc_exported_file_count(const hfc_exported *exported);

/// Returns the total size of the exported files in bytes.
uint64_t hfc_exported_size(const hfc_exported *exported);

/// Returns how many selected files were not exported because they are not cached.
size_t hfc_exported_missing_file_count(const hfc_exported *exported);

/// Returns the name of one missing file, in sorted order. NULL past the end.
const char *hfc_exported_missing_file(const hfc_exported *exported, size_t index);

/// Frees the result. NULL is fine.
void hfc_exported_free(hfc_exported *exported);

/* =====================================================================================================================
 * 28. Copying and moving into another cache
 * ================================================================================================================== */

/// How to copy or move.
typedef struct hfc_copy_options hfc_copy_options;

/// Creates the default options. Never NULL. Free it with `hfc_copy_options_free`.
hfc_copy_options *hfc_copy_options_new(void);

/// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
void hfc_copy_options_set_self_contained(hfc_copy_options *options, bool on);

/// Frees the options. NULL is fine.
void hfc_copy_options_free(hfc_copy_options *options);

/// Plans a copy of repos, revisions, models and files into the cache whose root is `folder`, with their refs and trees.
/// The folder need not exist. Content that is there already is checked, and not sent again. Nothing is copied until
/// `hfc_plan_execute`. Free `*out` with `hfc_plan_free`.
///
/// `HFC_INVALID_ARGUMENT`: the folder overlaps this cache. `HFC_NO_SPACE`: it has too little room.
hfc_status hfc_cache_plan_copy(const hfc_cache *cache,
                               const hfc_targets *targets,
                               const char *folder,
                               const hfc_copy_options *options,
                               const hfc_control *control,
                               hfc_plan **out,
                               hfc_error **error);

/// Plans what `hfc_cache_plan_copy` does, and then the removal of the targets from this cache.
///
/// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read. After
/// any interruption, the same plan made again finishes the job.
///
/// `HFC_INCOMPLETE`: it would take an unfinished download, which must be resumed or discarded first.
hfc_status hfc_cache_plan_move(const hfc_cache *cache,
                               const hfc_targets *targets,
                               const char *folder,
                               const hfc_copy_options *options,
                               const hfc_control *control,
                               hfc_plan **out,
                               hfc_error **error);

/* =====================================================================================================================
 * 29. Files that other apps hold
 *
 * The built-in client reuses them through hfc_download_options_add_reuse_folder.
 * ================================================================================================================== */

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
typedef struct {
    /// The file outside.
    const char *path;
    /// A repo that has the same bytes.
    const char *repo_id;
    /// That repo's file, under `snapshots/`.
    const char *cached_path;
    /// The size in bytes.
    uint64_t size;
    /// The type of that repo.
    hfc_repo_type repo_type;
} hfc_duplicate;

/// Files that are held twice, sorted by path.
typedef struct hfc_duplicate_list hfc_duplicate_list;

/// Stores those files of `tree` whose content lies under `folder`, before your own transport fetches the rest. `tree`
/// lists only the files that you want. `folder` may be NULL for those of Ollama and LM Studio. `reused_bytes` may be
/// NULL.
///
/// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so the other
/// app's file never changes, and its later edits do not reach the cache.
hfc_status hfc_cache_reuse(const hfc_cache *cache,
                           const char *folder,
                           hfc_repo_type repo_type,
                           const char *repo_id,
                           const char *commit,
                           const hfc_tree *tree,
                           const hfc_control *control,
                           uint64_t *reused_bytes,
                           hfc_error **error);

/// Lists the files under `folder` that the writable cache holds too, and writes nothing. `folder` may be NULL for those
/// of Ollama and LM Studio. Free `*out` with `hfc_duplicate_list_free`.
///
/// Links and hard links to the cache's files are not listed, since they take no space.
hfc_status hfc_cache_find_duplicates(const hfc_cache *cache,
                                     const char *folder,
                                     const hfc_control *control,
                                     hfc_duplicate_list **out,
                                     hfc_error **error);

/// Returns how many files the list has.
size_t hfc_duplicate_list_count(const hfc_duplicate_list *list);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_duplicate_list_copy(const hfc_duplicate_list *list,
                               size_t first,
                               hfc_duplicate *rows,
                               size_t count,
                               size_t row_size);

/// Frees the list. NULL is fine.
void hfc_duplicate_list_free(hfc_duplicate_list *list);

/* =====================================================================================================================
 * 30. The assets folder and the Xet folder
 * ================================================================================================================== */

/// A folder and its disk usage. Links are not followed.
typedef struct {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    const char *name;
    /// The folder.
    const char *path;
    /// The bytes of its files.
    uint64_t size;
    /// When any of its files was last written.
    int64_t last_modified_ns;
    /// How many files it holds.
    size_t file_count;
} hfc_folder_usage;

/// A list of folders, sorted by name.
typedef struct hfc_usage_list hfc_usage_list;

/// Creates a folder for a library's own files and puts its path in `*out`, like Python's `cached_assets_path`.
/// `name_space` and `subfolder` may be NULL for "default". Free `*out` with `hfc_string_free`.
hfc_status hfc_cache_asset_path(const hfc_cache *cache,
                                const char *library,
                                const char *name_space,
                                const char *subfolder,
                                hfc_string **out,
                                hfc_error **error);

/// Lists every subfolder of the assets folder, with its size. Free `*out` with `hfc_usage_list_free`.
hfc_status hfc_cache_list_assets(const hfc_cache *cache,
                                 const hfc_control *control,
                                 hfc_usage_list **out,
                                 hfc_error **error);

/// Removes a library's assets: all of them when `name_space` is NULL, and all of a namespace when `subfolder` is. What
/// does not exist, or is reached through a symlink, is skipped. A cancel leaves the files that were not reached.
/// `freed_bytes` may be NULL.
hfc_status hfc_cache_remove_assets(const hfc_cache *cache,
                                   const char *library,
                                   const char *name_space,
                                   const char *subfolder,
                                   const hfc_control *control,
                                   uint64_t *freed_bytes,
                                   hfc_error **error);

/// Lists what `hfc_cache_clear_xet` would free in each environment of the Xet folder. Free `*out` with
/// `hfc_usage_list_free`.
hfc_status hfc_cache_list_xet(const hfc_cache *cache,
                              const hfc_control *control,
                              hfc_usage_list **out,
                              hfc_error **error);

/// Removes what `hf_xet` keeps to speed up uploads. `environment` may be NULL for all. `freed_bytes` may be NULL.
hfc_status hfc_cache_clear_xet(const hfc_cache *cache,
                               const char *environment,
                               const hfc_control *control,
                               uint64_t *freed_bytes,
                               hfc_error **error);

/// Returns how many folders there are.
size_t hfc_usage_list_count(const hfc_usage_list *usages);

/// Copies rows of this list. See "Rows" at the top of the header.
size_t hfc_usage_list_copy(const hfc_usage_list *usages,
                           size_t first,
                           hfc_folder_usage *rows,
                           size_t count,
                           size_t row_size);

/// Frees the list. NULL is fine.
void hfc_usage_list_free(hfc_usage_list *usages);

/* =====================================================================================================================
 * 31. Hashing any file
 * ================================================================================================================== */

/// The size of a file, and the hashes that the Hub uses for it.
typedef struct hfc_hashes hfc_hashes;

/// Hashes any file, in or out of a cache, in one pass. Free `*out` with `hfc_hashes_free`.
///
/// `HFC_NOT_FOUND`: there is no such file. `HFC_BUSY`: it changed while it was read.
hfc_status hfc_hashes_compute(const char *file, const hfc_control *control, hfc_hashes **out, hfc_error **error);

/// Returns the size in bytes.
uint64_t hfc_hashes_size(const hfc_hashes *hashes);

/// Returns the git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
const char *hfc_hashes_git_sha1(const hfc_hashes *hashes);

/// Returns the plain SHA-256, which is the etag of a large (LFS) file.
const char *hfc_hashes_sha256(const hfc_hashes *hashes);

/// Returns the Xet hash, which is the file's name in the shared store.
const char *hfc_hashes_xet_hash(const hfc_hashes *hashes);

/// Frees the hashes. NULL is fine.
void hfc_hashes_free(hfc_hashes *hashes);

#ifdef __cplusplus
} // extern "C"
#endif

#endif /* HFCACHE_H */
