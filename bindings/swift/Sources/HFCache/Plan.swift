internal import CHFCache
import Foundation

/// What would change, and why. Making one changes nothing in the cache.
public struct Plan: Sendable {
    private let handle: Handle

    /// All that it changes or spares.
    public let items: [Item]
    /// Whether executing it would change anything.
    public let hasChanges: Bool
    /// The bytes that it frees: those of blobs, copies, shared files and partial downloads, and not of refs or trees.
    public let freedBytes: Int64
    /// What ``Scan/sizeOnDisk`` will be afterwards.
    public let sizeAfter: Int64
    /// False when a size cap was asked for, and all that may go is not enough.
    public let meetsCap: Bool

    init(taking plan: OpaquePointer?) {
        items = rows(of: plan, hfc_plan_item_count, hfc_plan_copy_items, Item.init)
        hasChanges = hfc_plan_has_changes(plan)
        freedBytes = Int64(clamping: hfc_plan_freed_bytes(plan))
        sizeAfter = Int64(clamping: hfc_plan_size_after(plan))
        meetsCap = hfc_plan_meets_cap(plan)
        handle = Handle(plan, free: hfc_plan_free)
    }

    /// Checks each item again under locks, and does what is still safe. Nothing that the plan does not list changes.
    ///
    /// An item that is busy, in use or fails is spared and the rest goes on, so read the report. It throws
    /// `CancellationError` only while nothing has changed. After that, a cancelled task gets a report too.
    public func execute(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Report {
        try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { plan, control in
            Report(taking: try output { hfc_plan_execute(plan, control, $0, $1) })
        }
    }

    /// Something that a plan changes or spares, and why.
    public struct Item: Hashable, Sendable {
        private let path: Path

        /// The file or folder.
        public var url: URL { path.file }
        /// What it is.
        public let kind: Kind
        /// What is done to it.
        public let action: Action
        /// Why.
        public let reason: Reason
        /// The reason in a few words, such as "least recently used".
        public let reasonText: String
        /// More about the reason, for people. It may be empty.
        public let detail: String
        /// The repo that it is in. For a shared file, the repo whose removal frees it.
        public let repo: Repo?
        /// The revision that it is in. For a ref, a blob or a shared file, the revision that takes it along.
        public let commit: String?
        /// The bytes that this item itself frees. A revision's blobs are items of their own, so the items add up.
        public let freedBytes: Int64
        /// Whether it is a detached revision with a file that no other revision of its repo has.
        public let isLastCopy: Bool

        init(_ row: hfc_item) {
            path = Path(row.path)
            kind = Kind(rawValue: row.kind)
            action = Action(rawValue: row.action)
            reason = Reason(rawValue: row.reason)
            reasonText = String(required: row.reason_text)
            detail = String(required: row.detail)
            repo = Repo(row.repo_type, row.repo_id)
            commit = String(c: row.commit)
            freedBytes = Int64(clamping: row.freed_bytes)
            isLastCopy = row.is_last_copy
        }
    }

    /// What executing a plan did.
    public struct Report: Hashable, Sendable {
        /// The plan's items, in the same order. One that was not done is ``Plan/Action/keep``, with the reason.
        public let items: [Item]
        /// The bytes that were really freed.
        public let freedBytes: Int64
        /// How many items are ``Plan/Reason/failed``.
        public let failureCount: Int
        /// Whether a cancellation left items undone. Planning and executing again finishes the job.
        public let isCancelled: Bool

        init(taking report: OpaquePointer?) {
            defer { hfc_report_free(report) }
            items = rows(of: report, hfc_report_item_count, hfc_report_copy_items, Item.init)
            freedBytes = Int64(clamping: hfc_report_freed_bytes(report))
            failureCount = hfc_report_failure_count(report)
            isCancelled = hfc_report_is_cancelled(report)
        }
    }
}
