/*
 * Estimating, listing and resuming downloads.
 *
 * With the built-in client: hfc_hub_estimate, ask the user, hfc_hub_resume. With your own: hfc_cache_estimate,
 * hfc_cache_record_download, write each file that is not stored, hfc_cache_finish_download. After a restart, take a
 * download from hfc_cache_list_downloads and go on in the same way. To discard one, delete the target "download/ID".
 *
 * A writer that is freed unfinished is listed too, as a download of one file with no ref. Record a download only to
 * remember several files or a ref.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_UNFINISHED_H
#define HFCACHE_UNFINISHED_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "download.h"
#include "error.h"
#include "hub.h"
#include "patterns.h"
#include "repo.h"
#include "string.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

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
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the rest.
    uint64_t expected_bytes;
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
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the rest.
    uint64_t expected_bytes;
} hfc_download_file;

/// The files of one commit that somebody wants. An estimate has every selected file. A listed download has those that
/// were missing when it began, or are now.
typedef struct hfc_download hfc_download;

/// The downloads that are not finished.
typedef struct hfc_download_list hfc_download_list;

/// Works out what it would cost to download the files of `tree` that `patterns` select. It writes nothing.
/// Free `*out` with `hfc_download_free`.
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

/// Works out what `hfc_hub_download_snapshot` would cost. It writes nothing. `revision` may be NULL for "main".
/// Free `*out` with `hfc_download_free`.
hfc_status hfc_hub_estimate(const hfc_hub *hub,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const char *revision,
                            const hfc_download_options *options,
                            const hfc_control *control,
                            hfc_download **out,
                            hfc_error **error);

/// Fetches what an estimate or a listed download lacks, and moves its ref. `*out` is the snapshot's folder.
/// `out` may be NULL. If not, free `*out` with `hfc_string_free`.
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

/// Copies what the download is for, and what it still costs.
size_t hfc_download_copy_info(const hfc_download *download, hfc_download_info *row, size_t row_size);

/// Copies the files of the download.
size_t hfc_download_copy_files(const hfc_download *download,
                               size_t first,
                               hfc_download_file *rows,
                               size_t count,
                               size_t row_size);

/// Frees the handle. What is on disk stays. NULL is fine.
void hfc_download_free(hfc_download *download);

/// Lists the downloads that are not finished, most recently active first. Other clients' partials are among them, each
/// as a download of one file.
/// Free `*out` with `hfc_download_list_free`.
hfc_status hfc_cache_list_downloads(const hfc_cache *cache,
                                    const hfc_control *control,
                                    hfc_download_list **out,
                                    hfc_error **error);

/// Returns how many downloads it lists.
size_t hfc_download_list_count(const hfc_download_list *list);

/// Gives one download of the list. It stays valid after the list is freed.
/// Free `*out` with `hfc_download_free`.
hfc_status hfc_download_list_get(const hfc_download_list *list, size_t index, hfc_download **out, hfc_error **error);

/// Frees the list. NULL is fine.
void hfc_download_list_free(hfc_download_list *list);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
