internal import CHFCache
import Foundation

extension HubClient {
    /// A pull or an update that runs on threads of its own. No removal takes its model while it lives.
    ///
    /// Dropping it cancels it, and waits for those threads.
    public struct Job: Sendable {
        private static let pollInterval = Duration.milliseconds(50)
        private let handle: Handle

        init(taking out: OpaquePointer?) { handle = Handle(out, free: hfc_job_free) }

        /// Whether it has ended, in any way.
        public var hasEnded: Bool { handle.use { !hfc_job_poll($0, 0, nil, 0) } }

        /// The counts of the whole job. The totals cover the files that the cache lacked.
        public var currentProgress: CacheProgress {
            handle.use { job in
                var row = hfc_progress()
                hfc_job_poll(job, 0, &row, MemoryLayout<hfc_progress>.stride)
                return CacheProgress(row)
            }
        }

        /// The counts whenever they change, until the job ends. Leaving the loop does not cancel the job.
        public var progress: ProgressSequence { ProgressSequence(job: self) }

        /// The progress of each file that the cache lacked.
        public var files: [CacheProgress] { handle.use { rows(of: $0, hfc_job_copy_files) { CacheProgress($0) } } }

        /// The notices so far.
        public var notices: [Notice] { handle.use { rows(of: $0, hfc_job_copy_notices) { Notice($0) } } }

        /// Makes it end soon, with `CancellationError`. What has arrived stays, for the next pull.
        public func cancel() { handle.use(hfc_job_cancel) }

        /// Waits for the end, and gives the result or throws the failure. Cancelling the task cancels the job.
        @discardableResult
        public func finish() async throws -> JobResult {
            try await afterEnd { job in
                var row = hfc_job_result()
                try check { hfc_job_finish(job, &row, MemoryLayout<hfc_job_result>.stride, $0) }
                return JobResult(row)
            }
        }

        /// Waits for a pull to end, as ``finish()`` does, and gives its model.
        public func model() async throws -> ModelInfo {
            try await afterEnd { job in try [ModelInfo](taking: output { hfc_job_model(job, $0, $1) })[0] }
        }

        /// Waits for a pull to end, and hands its lease over, once. There is none for a plain folder.
        public func takeLease() async throws -> Cache.Lease? {
            try await afterEnd { job in
                let out = try output { hfc_job_take_lease(job, $0, $1) }
                return out == nil ? nil : Cache.Lease(taking: out)
            }
        }

        /// Waits for an update or a check to end, and lists what differed. A repo that has failed is left to ``finish()``.
        public func updates() async throws -> Updates {
            try await afterEnd { job in try Updates(taking: output { hfc_job_updates(job, $0, $1) }) }
        }

        private func afterEnd<Value>(_ body: (OpaquePointer?) throws -> Value) async throws -> Value {
            while !hasEnded {
                do {
                    try await Task.sleep(for: Self.pollInterval)
                } catch {
                    cancel()
                    throw error
                }
            }
            return try handle.use(body)
        }

        /// A job's progress. Its last element has the final counts. It also ends when the task is cancelled.
        public struct ProgressSequence: AsyncSequence, AsyncIteratorProtocol, Sendable {
            public typealias Element = CacheProgress
            private let job: Job
            private var last: CacheProgress?

            init(job: Job) { self.job = job }

            public func makeAsyncIterator() -> Self { self }

            public mutating func next() async -> CacheProgress? {
                while !Task.isCancelled {
                    if last != nil, !job.hasEnded { try? await Task.sleep(for: Job.pollInterval) }
                    let (hasEnded, now) = (job.hasEnded, job.currentProgress)
                    if now != last {
                        last = now
                        return now
                    }
                    if hasEnded { break }
                }
                return nil
            }
        }
    }
}
