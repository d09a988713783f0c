/*
 * Downloading from the Hub.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_DOWNLOAD_H
#define HFCACHE_DOWNLOAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "control.h"
#include "error.h"
#include "hub.h"
#include "lookup.h"
#include "patterns.h"
#include "pin.h"
#include "repo.h"
#include "snapshot.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What to download.
typedef struct hfc_download_options hfc_download_options;

/// Creates the default options.
/// Never NULL. Free it with `hfc_download_options_free`.
hfc_download_options *hfc_download_options_new(void);

/// Selects which files of a snapshot to download, or all for NULL. The patterns are copied. For a model, they add files of
/// the repo, or drop any but its weights. Downloading a single file ignores them.
void hfc_download_options_set_patterns(hfc_download_options *options,
                                       const hfc_patterns *patterns);

/// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
void hfc_download_options_set_force(hfc_download_options *options, bool on);

/// Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache. What the cache has
/// is cloned or copied. A selected file that is there with other content is replaced, and set aside if it was edited.
/// The result's path is in `folder`.
hfc_status hfc_download_options_set_local_dir(hfc_download_options *options, const char *folder, hfc_error **error);

/// Adds a folder whose files are tried before the network, as `hfc_cache_reuse` does. A notice gives the bytes reused.
hfc_status hfc_download_options_add_reuse_folder(hfc_download_options *options, const char *folder, hfc_error **error);

/// Removes the old version of a model once the new one is whole. What is leased stays.
void hfc_download_options_set_replace_old(hfc_download_options *options, bool on);

/// Makes room first: evicts the least recently used models until the download fits on the disk, and leaves the cache at
/// no more than this many bytes. Give the highest number for the disk alone.
///
/// The room is reserved against other downloads that make room, in any process. When it cannot be made, nothing is
/// evicted, and the download fails with `HFC_NO_SPACE`.
void hfc_download_options_set_max_size(hfc_download_options *options, uint64_t bytes);

/// Frees the options. NULL is fine.
void hfc_download_options_free(hfc_download_options *options);

/// Downloads a file unless it is cached, resuming any partial download. `revision` may be NULL for "main". Cancelling
/// keeps the partial download.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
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

/// Works like `hfc_hub_download_file`, at the pinned commit. A file that is cached costs no request.
/// `out` may be NULL. If not, free `*out` with `hfc_lookup_free`.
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
/// `out` may be NULL. If not, free `*out` with `hfc_snapshot_free`.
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

/// Works like `hfc_hub_download_snapshot`, at the pinned commit.
/// `out` may be NULL. If not, free `*out` with `hfc_snapshot_free`.
hfc_status hfc_hub_download_snapshot_pinned(const hfc_hub *hub,
                                            hfc_repo_type repo_type,
                                            const char *repo_id,
                                            const hfc_pin *pin,
                                            const hfc_download_options *options,
                                            const hfc_control *control,
                                            hfc_snapshot **out,
                                            hfc_error **error);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
