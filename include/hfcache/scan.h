/*
 * Listing the cache.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_SCAN_H
#define HFCACHE_SCAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "cache.h"
#include "control.h"
#include "error.h"
#include "refs.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What to scan.
typedef struct hfc_scan_options hfc_scan_options;

/// A listing of the cache at one moment.
///
/// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are: a repo's
/// revisions are the `revision_count` rows from index `first_revision` on.
typedef struct hfc_scan hfc_scan;

/// Creates the default options: every repo, revision and file.
/// Never NULL. Free it with `hfc_scan_options_free`.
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

/// Lists the cache, and writes nothing.
/// Free `*out` with `hfc_scan_free`.
///
/// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else is still
/// listed.
hfc_status hfc_cache_scan(const hfc_cache *cache, const hfc_scan_options *options, hfc_scan **out, hfc_error **error);

/// Returns the bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
uint64_t hfc_scan_size_on_disk(const hfc_scan *scan);

/// Returns how many repos there are.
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

/// Copies the repos, sorted by type and then by id.
size_t hfc_scan_copy_repos(const hfc_scan *scan, size_t first, hfc_repo_info *rows, size_t count, size_t row_size);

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

/// Copies the revisions of all repos. Those of a repo are sorted by commit.
size_t hfc_scan_copy_revisions(const hfc_scan *scan,
                               size_t first,
                               hfc_revision_info *rows,
                               size_t count,
                               size_t row_size);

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

/// Copies the files of all revisions. Those of a revision are sorted by name.
size_t hfc_scan_copy_files(const hfc_scan *scan, size_t first, hfc_file_info *rows, size_t count, size_t row_size);

/// Copies the readable refs of all repos. Those of a repo are sorted by commit, and then by name.
size_t hfc_scan_copy_refs(const hfc_scan *scan, size_t first, hfc_ref_info *rows, size_t count, size_t row_size);

/// The reason that no revision uses a file.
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

/// Copies the partial downloads, unlinked blobs and unused shared files, sorted by path.
size_t hfc_scan_copy_leftovers(const hfc_scan *scan, size_t first, hfc_leftover *rows, size_t count, size_t row_size);

/// What is wrong with an entry of the cache.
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

/// Copies the warnings about entries that have a problem, sorted by path.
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

/// Copies an estimate of what a prune and a dedupe would free.
size_t hfc_scan_copy_reclaimable(const hfc_scan *scan, hfc_reclaimable *row, size_t row_size);

/// Frees the scan. NULL is fine.
void hfc_scan_free(hfc_scan *scan);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
