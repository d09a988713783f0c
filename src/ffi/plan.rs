//! Plans and reports.
//!
//! Deleting, pruning, repairing and deduplicating take two steps. An hfc_cache_plan_ function makes
//! a plan that you can show to the user. hfc_plan_execute then carries it out.

use std::collections::HashMap;
use std::ffi::CString;
use std::sync::OnceLock;

use super::call::{OutError, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::free;
use super::input::required;
use super::output::{Strings, Table, c_text, lend};
use super::repo_type::hfc_repo_type;
use super::row::{copy_row, copy_rows};
use super::types::{FilePath, Index, Info, Nullable, OutIfWanted, Owned, RepoId, Rows, Shortcut, Text, Time, kind};
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::proposal::{Plan, Report};
use crate::change::plan::removed::Removed;
use crate::fs;

/// The kind of thing that a plan's item refers to.
pub type hfc_item_kind = u32;
/// A repo's folder. Its contents are separate items.
pub const HFC_ITEM_REPO: hfc_item_kind = 0;
/// A snapshot, with its tree and its records of files that the Hub does not have.
pub const HFC_ITEM_REVISION: hfc_item_kind = 1;
/// One entry of a snapshot.
pub const HFC_ITEM_FILE: hfc_item_kind = 2;
/// A ref.
pub const HFC_ITEM_REF: hfc_item_kind = 3;
/// An entry of a repo's `blobs/`.
pub const HFC_ITEM_BLOB: hfc_item_kind = 4;
/// A file in the shared store.
pub const HFC_ITEM_SHARED_FILE: hfc_item_kind = 5;
/// An unfinished download or a temporary file.
pub const HFC_ITEM_PARTIAL: hfc_item_kind = 6;
/// The list of the repos that use a file in the shared store.
pub const HFC_ITEM_MANIFEST: hfc_item_kind = 7;
/// Any other file or folder.
pub const HFC_ITEM_OTHER: hfc_item_kind = 8;
/// A target of a delete that matches nothing in the cache.
pub const HFC_ITEM_TARGET: hfc_item_kind = 9;

codes!(ItemKinds: ItemKind as hfc_item_kind, "item kind" {
    Repo = HFC_ITEM_REPO,
    Revision = HFC_ITEM_REVISION,
    File = HFC_ITEM_FILE,
    Ref = HFC_ITEM_REF,
    Blob = HFC_ITEM_BLOB,
    SharedFile = HFC_ITEM_SHARED_FILE,
    Partial = HFC_ITEM_PARTIAL,
    Manifest = HFC_ITEM_MANIFEST,
    Other = HFC_ITEM_OTHER,
    Target = HFC_ITEM_TARGET,
});

/// What is done to an item.
pub type hfc_action = u32;
/// It is left unchanged.
pub const HFC_ACTION_KEEP: hfc_action = 0;
/// It is removed.
pub const HFC_ACTION_REMOVE: hfc_action = 1;
/// It is replaced with a standard relative link.
pub const HFC_ACTION_RELINK: hfc_action = 2;
/// It is written again.
pub const HFC_ACTION_REWRITE: hfc_action = 3;
/// It is created.
pub const HFC_ACTION_CREATE: hfc_action = 4;
/// It becomes a link to the shared store.
pub const HFC_ACTION_SHARE: hfc_action = 5;
/// It is copied into another cache.
pub const HFC_ACTION_COPY: hfc_action = 6;

codes!(Actions: Action as hfc_action, "action" {
    Keep = HFC_ACTION_KEEP,
    Remove = HFC_ACTION_REMOVE,
    Relink = HFC_ACTION_RELINK,
    Rewrite = HFC_ACTION_REWRITE,
    Create = HFC_ACTION_CREATE,
    Share = HFC_ACTION_SHARE,
    Copy = HFC_ACTION_COPY,
});

/// The reason that an item is changed or kept.
pub type hfc_reason = u32;
/// The caller named it, or the repo or revision that contains it.
pub const HFC_REASON_NAMED: hfc_reason = 0;
/// No ref points at the revision.
pub const HFC_REASON_DETACHED: hfc_reason = 1;
/// It is the least recently used, and the cache is over its size cap.
pub const HFC_REASON_LEAST_RECENTLY_USED: hfc_reason = 2;
/// Everything that uses it is being removed.
pub const HFC_REASON_UNUSED: hfc_reason = 3;
/// Nothing links it.
pub const HFC_REASON_UNLINKED: hfc_reason = 4;
/// Its download stopped long ago.
pub const HFC_REASON_ABANDONED: hfc_reason = 5;
/// The repo has no revision left.
pub const HFC_REASON_EMPTY: hfc_reason = 6;
/// An earlier removal did not finish.
pub const HFC_REASON_INTERRUPTED: hfc_reason = 7;
/// The cache has the same bytes elsewhere.
pub const HFC_REASON_DUPLICATE: hfc_reason = 8;
/// The link is absolute, or otherwise not in the standard form.
pub const HFC_REASON_ODD_LINK: hfc_reason = 9;
/// It is a real file where a link is expected.
pub const HFC_REASON_COPY: hfc_reason = 10;
/// It is malformed in a way that makes other clients fail.
pub const HFC_REASON_DAMAGED: hfc_reason = 11;
/// What it points at does not exist.
pub const HFC_REASON_DANGLING: hfc_reason = 12;
/// Its content does not match its hash or size.
pub const HFC_REASON_CORRUPT: hfc_reason = 13;
/// It is not in the cache.
pub const HFC_REASON_NOT_CACHED: hfc_reason = 14;
/// It no longer existed when the plan was executed.
pub const HFC_REASON_VANISHED: hfc_reason = 15;
/// Something that is being kept still uses it.
pub const HFC_REASON_IN_USE: hfc_reason = 16;
/// Another client is writing there.
pub const HFC_REASON_BUSY: hfc_reason = 17;
/// It is younger than the minimum age, so a client may still be writing it.
pub const HFC_REASON_RECENT: hfc_reason = 18;
/// It has changed since the plan was made.
pub const HFC_REASON_CHANGED: hfc_reason = 19;
/// Its path goes through a symlink, and the library never changes anything through one.
pub const HFC_REASON_BEHIND_LINK: hfc_reason = 20;
/// It holds the last copy of a file.
pub const HFC_REASON_LAST_COPY: hfc_reason = 21;
/// The caller protected its repo.
pub const HFC_REASON_PROTECTED: hfc_reason = 22;
/// Something that may use it cannot be read.
pub const HFC_REASON_UNREADABLE: hfc_reason = 23;
/// The shared file's manifest is missing or damaged, so its users are not known.
pub const HFC_REASON_NO_MANIFEST: hfc_reason = 24;
/// It contains something that is not part of the known cache layout.
pub const HFC_REASON_UNKNOWN: hfc_reason = 25;
/// The call was cancelled before it reached this item.
pub const HFC_REASON_CANCELLED: hfc_reason = 26;
/// A file system operation failed. The item's detail has the error.
pub const HFC_REASON_FAILED: hfc_reason = 27;
/// A program has a lease on it, as while it has the model loaded.
pub const HFC_REASON_LEASED: hfc_reason = 28;
/// The user keeps it: see `hfc_cache_keep`.
pub const HFC_REASON_KEPT: hfc_reason = 29;
/// A folder of exported links leads to it.
pub const HFC_REASON_EXPORTED: hfc_reason = 30;
/// It was asked for by its commit.
pub const HFC_REASON_PINNED: hfc_reason = 31;
/// It is an old version that was used after the new one arrived.
pub const HFC_REASON_STILL_USED: hfc_reason = 32;

codes!(Reasons: Reason as hfc_reason, "reason" {
    Named = HFC_REASON_NAMED,
    Detached = HFC_REASON_DETACHED,
    LeastRecentlyUsed = HFC_REASON_LEAST_RECENTLY_USED,
    Unused = HFC_REASON_UNUSED,
    Unlinked = HFC_REASON_UNLINKED,
    Abandoned = HFC_REASON_ABANDONED,
    Empty = HFC_REASON_EMPTY,
    Interrupted = HFC_REASON_INTERRUPTED,
    Duplicate = HFC_REASON_DUPLICATE,
    OddLink = HFC_REASON_ODD_LINK,
    Copy = HFC_REASON_COPY,
    Damaged = HFC_REASON_DAMAGED,
    Dangling = HFC_REASON_DANGLING,
    Corrupt = HFC_REASON_CORRUPT,
    NotCached = HFC_REASON_NOT_CACHED,
    Vanished = HFC_REASON_VANISHED,
    InUse = HFC_REASON_IN_USE,
    Busy = HFC_REASON_BUSY,
    Recent = HFC_REASON_RECENT,
    Changed = HFC_REASON_CHANGED,
    BehindLink = HFC_REASON_BEHIND_LINK,
    LastCopy = HFC_REASON_LAST_COPY,
    Protected = HFC_REASON_PROTECTED,
    Unreadable = HFC_REASON_UNREADABLE,
    NoManifest = HFC_REASON_NO_MANIFEST,
    Unknown = HFC_REASON_UNKNOWN,
    Cancelled = HFC_REASON_CANCELLED,
    Failed = HFC_REASON_FAILED,
    Leased = HFC_REASON_LEASED,
    Kept = HFC_REASON_KEPT,
    Exported = HFC_REASON_EXPORTED,
    Pinned = HFC_REASON_PINNED,
    StillUsed = HFC_REASON_STILL_USED,
});

/// One thing that a plan changes or keeps, with the reason.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_item {
    /// The file or folder.
    pub path: FilePath,
    /// The repo that it is in, or NULL. For a shared file, the repo whose removal frees it.
    pub repo_id: Nullable<RepoId>,
    /// The revision that it is in, or NULL. For a ref, a blob or a shared file, the revision that it is removed with.
    pub commit: Nullable<Text>,
    /// The reason in a few words, such as "least recently used".
    pub reason_text: Text,
    /// More about the reason, to show to the user. It may be empty.
    pub detail: Text,
    /// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
    pub freed_bytes: u64,
    /// The type of its repo.
    pub repo_type: hfc_repo_type,
    /// The kind of thing that it is.
    pub kind: hfc_item_kind,
    /// What is done to it.
    pub action: hfc_action,
    /// Why it is changed or kept.
    pub reason: hfc_reason,
    /// Whether it is a detached revision with a file that no other revision of its repo has.
    pub is_last_copy: bool,
    /// In a copy or a move, the bytes that this item takes in the other cache.
    pub needed_bytes: u64,
}

fn table(items: &[Item]) -> Table<hfc_item> {
    let mut reason_texts = HashMap::new();
    Table::new(items, |item, strings| {
        let (repo_type, repo_id) = strings.repo(item.repo.as_ref());
        hfc_item {
            path: strings.path(&item.path),
            repo_id,
            commit: strings.optional(item.commit.as_ref()),
            reason_text: *reason_texts.entry(item.reason).or_insert_with(|| strings.text(item.reason.to_string())),
            detail: strings.text(&item.detail),
            freed_bytes: item.freed_bytes,
            repo_type,
            kind: ItemKinds::encode(item.kind),
            action: Actions::encode(item.action),
            reason: Reasons::encode(item.reason),
            is_last_copy: item.is_last_copy,
            needed_bytes: item.needed_bytes,
        }
    })
}

/// A list of changes to the cache, with reasons. It is immutable, and making one does not change the cache.
pub struct hfc_plan {
    plan: Plan,
    lost_models: Vec<CString>,
    removed: OnceLock<Table<hfc_removed>>,
    rows: OnceLock<Table<hfc_item>>,
}

impl kind::Object for hfc_plan {}

impl From<Plan> for hfc_plan {
    fn from(plan: Plan) -> Self {
        Self {
            lost_models: plan.lost_models().iter().map(|name| c_text(name.to_string())).collect(),
            plan,
            removed: OnceLock::new(),
            rows: OnceLock::new(),
        }
    }
}

/// What executing a plan did.
pub struct hfc_report {
    report: Report,
    undo_commands: Vec<CString>,
    rows: OnceLock<Table<hfc_item>>,
}

impl kind::Value for hfc_report {}

impl From<Report> for hfc_report {
    fn from(report: Report) -> Self {
        Self { undo_commands: report.undo_commands().into_iter().map(c_text).collect(), report, rows: OnceLock::new() }
    }
}

/// Copies the items that the plan changes or keeps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_plan_copy_items(
    plan: Option<&hfc_plan>,
    first: usize,
    rows: Rows<hfc_item>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        plan.map(|handle| handle.rows.get_or_init(|| table(handle.plan.items())).starting_at(first))
    })
}

/// A model that a plan removes from one revision, or a revision that has none.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_removed {
    /// The model's name, or NULL for a revision that has none.
    pub model: Nullable<Text>,
    /// Its repo.
    pub repo_id: RepoId,
    /// The revision.
    pub commit: Text,
    /// The bytes of its files. Those that something else uses are not freed.
    pub size: u64,
    /// When it was last used.
    pub last_used_ns: Time,
    /// The type of its repo.
    pub repo_type: hfc_repo_type,
    /// Whether another version of the model stays.
    pub is_old_version: bool,
}

fn removed_row(removed: &Removed, strings: &mut Strings) -> hfc_removed {
    let (repo_type, repo_id) = strings.repo(Some(&removed.repo));
    hfc_removed {
        model: strings.optional(removed.model.as_ref().map(ToString::to_string)),
        repo_id,
        commit: strings.text(&removed.commit),
        size: removed.size,
        last_used_ns: fs::nanoseconds(removed.last_used),
        repo_type,
        is_old_version: removed.is_old_version,
    }
}

/// Copies the short list to show for a removal or a prune: the models that go, from the least recently used.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_plan_copy_removed(
    plan: Option<&hfc_plan>,
    first: usize,
    rows: Rows<hfc_removed>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        plan.map(|it| it.removed.get_or_init(|| Table::new(it.plan.removed(), removed_row)).starting_at(first))
    })
}

/// The totals of a plan.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_plan_info {
    /// The bytes that it would free. Blobs, copies, shared files and partial downloads count; refs and trees do not.
    pub freed_bytes: u64,
    /// The bytes that a copy or a move takes in the other cache.
    pub needed_bytes: u64,
    /// What `hfc_scan_size_on_disk` will be after it is executed.
    pub size_after: u64,
    /// Whether executing it would change anything.
    pub has_changes: bool,
    /// False if a size cap or room was asked for, and removing everything eligible would not meet it.
    pub meets_cap: bool,
    /// For a prune: the bytes that `hfc_prune_options_set_detached` would free besides.
    pub detached_bytes: u64,
}

/// Copies the plan's totals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_plan_copy_info(
    plan: Option<&hfc_plan>,
    row: Info<hfc_plan_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let plan = &plan?.plan;
        Some(hfc_plan_info {
            freed_bytes: plan.freed_bytes(),
            needed_bytes: plan.needed_bytes(),
            size_after: plan.size_after(),
            has_changes: plan.has_changes(),
            meets_cap: plan.meets_cap(),
            detached_bytes: plan.detached_bytes(),
        })
    })
}

/// Returns the bytes that the plan would free. Blobs, copies, shared files and partial downloads count; refs and trees
/// do not.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_plan_freed_bytes(plan: Option<&hfc_plan>) -> Shortcut<u64> {
    plan.map_or(0, |handle| handle.plan.freed_bytes())
}

/// Returns what `hfc_scan_size_on_disk` will be after the plan is executed.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_plan_size_after(plan: Option<&hfc_plan>) -> Shortcut<u64> {
    plan.map_or(0, |handle| handle.plan.size_after())
}

/// Returns false if a size cap or room was asked for, and removing everything eligible would not meet it.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_plan_meets_cap(plan: Option<&hfc_plan>) -> Shortcut<bool> {
    plan.is_some_and(|handle| handle.plan.meets_cap())
}

/// Returns each model that is whole now, and that the plan leaves with no whole copy. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_plan_lost_model(plan: Option<&hfc_plan>, index: Index) -> Text {
    lend(plan.and_then(|handle| handle.lost_models.get(index)))
}

/// Executes the plan. Each item is checked again under a lock, and only changed if that is still safe. Nothing outside
/// the plan changes.
///
/// `HFC_OK` does not mean that everything was done, so read the report: an item that is busy, in use or fails is
/// skipped, and the others go ahead. Cancelling after the work has begun also returns `HFC_OK` and a report.
///
/// `HFC_CANCELLED`: it was cancelled before anything changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_plan_execute(
    plan: Option<&hfc_plan>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_report>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || required("plan", plan)?.plan.execute(&control_of(control)))
}

/// Frees the plan. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_plan_free(plan: Owned<hfc_plan>) {
    free(plan);
}

/// Copies the plan's items, in the same order. A skipped one has the action `HFC_ACTION_KEEP`, and its reason says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_report_copy_items(
    report: Option<&hfc_report>,
    first: usize,
    rows: Rows<hfc_item>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        report.map(|handle| handle.rows.get_or_init(|| table(handle.report.items())).starting_at(first))
    })
}

/// Returns the bytes that were really freed.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_report_freed_bytes(report: Option<&hfc_report>) -> Shortcut<u64> {
    report.map_or(0, |handle| handle.report.freed_bytes())
}

/// Returns each command line that fetches what went again, at the same revision. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_report_undo_command(report: Option<&hfc_report>, index: Index) -> Text {
    lend(report.and_then(|handle| handle.undo_commands.get(index)))
}

/// Returns whether all that was named was there and is gone, and all that was planned is done. It is false for a
/// target that is not cached, and when something was spared, as for a lease. Neither is a failure.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_report_is_complete(report: Option<&hfc_report>) -> Shortcut<bool> {
    report.is_some_and(|handle| handle.report.is_complete())
}

/// The totals of a report.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_report_info {
    /// The bytes that were really freed.
    pub freed_bytes: u64,
    /// How many items are `HFC_REASON_FAILED`.
    pub failure_count: usize,
    /// Whether all that was named was there and is gone, and all that was planned is done. It is false for a target
    /// that is not cached, and when something was spared, as for a lease. Neither is a failure.
    pub is_complete: bool,
    /// Whether a cancel left items undone. Planning and executing again finishes the job.
    pub is_cancelled: bool,
}

/// Copies the report's totals.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_report_copy_info(
    report: Option<&hfc_report>,
    row: Info<hfc_report_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let report = &report?.report;
        Some(hfc_report_info {
            freed_bytes: report.freed_bytes(),
            failure_count: report.failure_count(),
            is_complete: report.is_complete(),
            is_cancelled: report.is_cancelled(),
        })
    })
}

/// Frees the report. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_report_free(report: Owned<hfc_report>) {
    free(report);
}
