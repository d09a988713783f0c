internal import CHFCache
import Foundation

extension CacheProgress {
    /// Called now and then until the call returns, one at a time, on the call's own thread, which waits for it.
    ///
    /// It may cancel the task, and may read from any cache.
    public typealias Handler = @Sendable (CacheProgress) -> Void
}

extension Notice {
    /// Hears what the calls of a task did other than asked, under the rules of a progress handler.
    ///
    ///     try await Notice.$handler.withValue({ print($0.message) }) { try await hub.download(…) }
    @TaskLocal public static var handler: (@Sendable (Notice) -> Void)?
}

/// Ties an `hfc_control` to the current task and to a progress handler.
final class Control: Sendable {
    private let handle = Handle(hfc_control_new(), free: hfc_control_free)
    private let progress: CacheProgress.Handler?
    private let notices = Notice.handler

    init(lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil) {
        self.progress = progress
        handle.use { control in
            if let lockTimeout { hfc_control_set_lock_timeout(control, lockTimeout.roundedUpMilliseconds) }
            if notices != nil {
                let tell: hfc_notice_callback = { context, row in
                    guard let context, let row else { return }
                    Unmanaged<Control>.fromOpaque(context).takeUnretainedValue().notices?(Notice(row.pointee))
                }
                hfc_control_set_notices(control, tell, Unmanaged.passUnretained(self).toOpaque())
            }
            guard progress != nil else { return }
            let report: hfc_progress_callback = { context, row in
                guard let context, let row else { return }
                Unmanaged<Control>.fromOpaque(context).takeUnretainedValue().progress?(CacheProgress(row.pointee))
            }
            hfc_control_set_progress(control, report, Unmanaged.passUnretained(self).toOpaque())
        }
    }

    /// Runs a blocking call on a thread of its own, and cancels it with the task.
    ///
    /// No pool will do, not even Dispatch's: calls that wait for a lock could fill it, and starve the lock's holder.
    func run<Result: Sendable>(_ body: @escaping @Sendable (OpaquePointer?) throws -> Result) async throws -> Result {
        try await canceller.followingTask {
            try await offload(to: Self.startThread) { try withExtendedLifetime(self) { try self.handle.use(body) } }
        }
    }

    private static func startThread(_ work: @escaping @Sendable () -> Void) {
        let thread = Thread(block: work)
        thread.name = "hfcache"
        thread.qualityOfService = QualityOfService(Task.currentPriority)
        // What Rust gives its own threads. Apple's default is a quarter of it.
        thread.stackSize = 2 << 20
        thread.start()
    }

    var canceller: Canceller { Canceller(control: handle) }
}

/// The part of a control that a writer keeps. It does not hold the progress handler, which may refer to the writer.
struct Canceller: Sendable {
    fileprivate let control: Handle

    func followingTask<Result: Sendable>(_ body: () async throws -> Result) async throws -> Result {
        try Task.checkCancellation()
        return try await withTaskCancellationHandler(operation: body) { control.use(hfc_control_cancel) }
    }
}

extension QualityOfService {
    fileprivate init(_ priority: TaskPriority) {
        switch priority {
        case .high...: self = .userInitiated
        case .medium...: self = .default
        case .low...: self = .utility
        default: self = .background
        }
    }
}
