internal import CHFCache
import Foundation

/// A list of changes to the cache, with reasons. Making one changes nothing in the cache.
public struct Plan: Sendable {
    private let handle: Handle

    /// All that it changes or keeps.
    public let items: [Item]
    /// Whether executing it would change anything.
    public let hasChanges: Bool
    /// The bytes that it frees: those of blobs, copies, shared files and partial downloads, and not of refs or trees.
    public let freedBytes: Int64
    /// The bytes that a copy or a move takes in the other cache.
    public let neededBytes: Int64
    /// What ``Scan/sizeOnDisk`` will be afterwards.
    public let sizeAfter: Int64
    /// False when a size cap was asked for, and the cache would still exceed it after the plan is executed.
    public let meetsCap: Bool
    /// The names of the models that are whole now, and that it leaves with no whole copy.
    public let lostModels: [String]

    init(taking plan: OpaquePointer?) {
        items = rows(of: plan, hfc_plan_item_count, hfc_plan_copy_items, Item.init)
        hasChanges = hfc_plan_has_changes(plan)
        freedBytes = Int64(clamping: hfc_plan_freed_bytes(plan))
        neededBytes = Int64(clamping: hfc_plan_needed_bytes(plan))
        sizeAfter = Int64(clamping: hfc_plan_size_after(plan))
        meetsCap = hfc_plan_meets_cap(plan)
        lostModels = strings(of: plan, hfc_plan_lost_model_count, hfc_plan_lost_model)
        handle = Handle(plan, free: hfc_plan_free)
    }

    /// Checks each item again under locks, and does what is still safe. Nothing that the plan does not list changes.
    ///
    /// An item that is busy, in use or fails is skipped and the others go ahead, so read the report. It throws
    /// `CancellationError` only while nothing has changed. After that, a cancelled task gets a report too.
    public func execute(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) async throws -> Report {
        try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { plan, control in
            Report(taking: try output { hfc_plan_execute(plan, control, $0, $1) })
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
        /// Whether all that was named is gone, and all that was planned is done.
        public let isComplete: Bool

        init(taking report: OpaquePointer?) {
            defer { hfc_report_free(report) }
            items = rows(of: report, hfc_report_item_count, hfc_report_copy_items, Item.init)
            freedBytes = Int64(clamping: hfc_report_freed_bytes(report))
            failureCount = hfc_report_failure_count(report)
            isCancelled = hfc_report_is_cancelled(report)
            isComplete = hfc_report_is_complete(report)
        }
    }
}
