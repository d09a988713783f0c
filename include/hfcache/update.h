/*
 * Updating.
 *
 * Cached files are compared with the Hub's by hash. An update fetches only new versions of cached files, and moves
 * each ref once all its new files are whole. The old versions stay until you remove them.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_UPDATE_H
#define HFCACHE_UPDATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "download.h"
#include "error.h"
#include "hub.h"
#include "plan.h"
#include "repo.h"
#include "tree.h"

#ifdef __cplusplus
extern "C" {
#endif

/// How something that is held differs from upstream.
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
    /// The part of `download_bytes` that a check expects to come over the network. The old version has the rest.
    uint64_t expected_bytes;
} hfc_update_info;

/// What differs from upstream.
typedef struct hfc_update_list hfc_update_list;

/// Lists what has changed upstream, for each ref of a repo or, when `repo_id` is NULL, of every repo. It writes
/// nothing, and a new README is no reason for a row.
/// Free `*out` with `hfc_update_list_free`.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
hfc_status hfc_hub_outdated(const hfc_hub *hub,
                            hfc_repo_type repo_type,
                            const char *repo_id,
                            const hfc_control *control,
                            hfc_update_list **out,
                            hfc_error **error);

/// Fetches the new versions of what a repo holds or, when `repo_id` is NULL, every repo, and lists what differed.
/// `out` may be NULL. If not, free `*out` with `hfc_update_list_free`.
hfc_status hfc_hub_update(const hfc_hub *hub,
                          hfc_repo_type repo_type,
                          const char *repo_id,
                          const hfc_download_options *options,
                          const hfc_control *control,
                          hfc_update_list **out,
                          hfc_error **error);

/// Compares what a ref holds with a newer commit's file list that you have fetched yourself. `name` is the ref, or NULL
/// for "main".
/// Free `*out` with `hfc_update_list_free`.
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

/// Plans the removal of the old versions of what was updated.
/// Free `*out` with `hfc_plan_free`.
///
/// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
hfc_status hfc_cache_plan_delete_superseded(const hfc_cache *cache,
                                            const hfc_update_list *list,
                                            const hfc_control *control,
                                            hfc_plan **out,
                                            hfc_error **error);

/// Copies the differences: one for each model, or repo without one.
size_t hfc_update_list_copy(const hfc_update_list *list,
                            size_t first,
                            hfc_update_info *rows,
                            size_t count,
                            size_t row_size);

/// Returns each file that the new revision needs, changed or not, after `hfc_cache_updates_in_tree`. NULL past the end.
const char *hfc_update_list_file(const hfc_update_list *list, size_t index);

/// Frees the list. NULL is fine.
void hfc_update_list_free(hfc_update_list *list);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
