/*
 * Plans and reports.
 *
 * Deleting, pruning, repairing and deduplicating take two steps. An hfc_cache_plan_ function makes
 * a plan that you can show to the user. hfc_plan_execute then carries it out.
 *
 * This is a part of hfcache.h, which has the rules for every function. Generated from src/ffi by `make header`.
 */

#ifndef HFCACHE_PLAN_H
#define HFCACHE_PLAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include "control.h"
#include "error.h"
#include "repo.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The kind of thing that a plan's item refers to.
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

/// What is done to an item.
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

/// The reason that an item is changed or kept.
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
/// The user keeps it: see `hfc_cache_keep`.
#define HFC_REASON_KEPT 29
/// A folder of exported links leads to it.
#define HFC_REASON_EXPORTED 30
/// It was asked for by its commit.
#define HFC_REASON_PINNED 31
/// It is an old version that was used after the new one arrived.
#define HFC_REASON_STILL_USED 32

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

/// Copies the items that the plan changes or keeps.
size_t hfc_plan_copy_items(const hfc_plan *plan, size_t first, hfc_item *rows, size_t count, size_t row_size);

/// A model that a plan removes from one revision, or a revision that has none.
typedef struct {
    /// The model's name, or NULL for a revision that has none.
    const char *model;
    /// Its repo.
    const char *repo_id;
    /// The revision.
    const char *commit;
    /// The bytes of its files. Those that something else uses are not freed.
    uint64_t size;
    /// When it was last used.
    int64_t last_used_ns;
    /// The type of its repo.
    hfc_repo_type repo_type;
    /// Whether another version of the model stays.
    bool is_old_version;
} hfc_removed;

/// Copies the short list to show for a removal or a prune: the models that go, from the least recently used.
size_t hfc_plan_copy_removed(const hfc_plan *plan, size_t first, hfc_removed *rows, size_t count, size_t row_size);

/// The totals of a plan.
typedef struct {
    /// The bytes that it would free. Blobs, copies, shared files and partial downloads count; refs and trees do not.
    uint64_t freed_bytes;
    /// The bytes that a copy or a move takes in the other cache.
    uint64_t needed_bytes;
    /// What `hfc_scan_size_on_disk` will be after it is executed.
    uint64_t size_after;
    /// Whether executing it would change anything.
    bool has_changes;
    /// False if a size cap or room was asked for, and removing everything eligible would not meet it.
    bool meets_cap;
    /// For a prune: the bytes that `hfc_prune_options_set_detached` would free besides.
    uint64_t detached_bytes;
} hfc_plan_info;

/// Copies the plan's totals.
size_t hfc_plan_copy_info(const hfc_plan *plan, hfc_plan_info *row, size_t row_size);

/// Returns the bytes that the plan would free. Blobs, copies, shared files and partial downloads count; refs and trees
/// do not.
uint64_t hfc_plan_freed_bytes(const hfc_plan *plan);

/// Returns what `hfc_scan_size_on_disk` will be after the plan is executed.
uint64_t hfc_plan_size_after(const hfc_plan *plan);

/// Returns false if a size cap or room was asked for, and removing everything eligible would not meet it.
bool hfc_plan_meets_cap(const hfc_plan *plan);

/// Returns each model that is whole now, and that the plan leaves with no whole copy. NULL past the end.
const char *hfc_plan_lost_model(const hfc_plan *plan, size_t index);

/// Executes the plan. Each item is checked again under a lock, and only changed if that is still safe. Nothing outside
/// the plan changes.
/// `out` may be NULL. If not, free `*out` with `hfc_report_free`.
///
/// `HFC_OK` does not mean that everything was done, so read the report: an item that is busy, in use or fails is
/// skipped, and the others go ahead. Cancelling after the work has begun also returns `HFC_OK` and a report.
///
/// `HFC_CANCELLED`: it was cancelled before anything changed.
hfc_status hfc_plan_execute(const hfc_plan *plan, const hfc_control *control, hfc_report **out, hfc_error **error);

/// Frees the plan. NULL is fine.
void hfc_plan_free(hfc_plan *plan);

/// Copies the plan's items, in the same order. A skipped one has the action `HFC_ACTION_KEEP`, and its reason says why.
size_t hfc_report_copy_items(const hfc_report *report, size_t first, hfc_item *rows, size_t count, size_t row_size);

/// Returns the bytes that were really freed.
uint64_t hfc_report_freed_bytes(const hfc_report *report);

/// Returns each command line that fetches what went again, at the same revision. NULL past the end.
const char *hfc_report_undo_command(const hfc_report *report, size_t index);

/// Returns whether all that was named was there and is gone, and all that was planned is done. It is false for a
/// target that is not cached, and when something was spared, as for a lease. Neither is a failure.
bool hfc_report_is_complete(const hfc_report *report);

/// The totals of a report.
typedef struct {
    /// The bytes that were really freed.
    uint64_t freed_bytes;
    /// How many items are `HFC_REASON_FAILED`.
    size_t failure_count;
    /// Whether all that was named was there and is gone, and all that was planned is done. It is false for a target
    /// that is not cached, and when something was spared, as for a lease. Neither is a failure.
    bool is_complete;
    /// Whether a cancel left items undone. Planning and executing again finishes the job.
    bool is_cancelled;
} hfc_report_info;

/// Copies the report's totals.
size_t hfc_report_copy_info(const hfc_report *report, hfc_report_info *row, size_t row_size);

/// Frees the report. NULL is fine.
void hfc_report_free(hfc_report *report);

#ifdef __cplusplus
} // extern "C"
#endif

#endif
