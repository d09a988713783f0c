import Foundation
import HFCache
import XCTest

/// Never answers.
private struct SilentTransport: Transport {
    func send(_ request: TransportRequest) {
        while !request.isCancelled { Thread.sleep(forTimeInterval: 0.001) }
    }
}

/// The loopback Hub also serves m-Q4_K_M.gguf as acme/gguf.
extension HubTests {
    func testAJobGivesItsProgressItsModelAndItsLease() async throws {
        let job = try HubClient(cache: cache, endpoint: endpoint).pull("acme/gguf:Q4_K_M")
        var counts: [Int64] = []
        for await now in job.progress { counts.append(now.completedBytes) }
        expect(counts, counts.sorted())
        expect(counts.last, weightsContent.size)
        expect(job.files.map(\.filename), ["m-Q4_K_M.gguf"])
        expect(try await job.finish().isNew, true)
        let model = try await job.model()
        expect(try Data(contentsOf: XCTUnwrap(model.url)), weights)

        let lease = try await job.takeLease()
        expect(try await cache.planDelete([.model(model.name)]).execute().isComplete, false)
        lease?.release()
        expect(try await cache.planDelete([.model(model.name)]).execute().isComplete, true)
    }

    func testCancellingTheTaskCancelsTheJob() async throws {
        let job = try HubClient(cache: cache, endpoint: endpoint, transport: SilentTransport()).pull("acme/gguf")
        let task = Task { try await job.finish() }
        task.cancel()
        for outcome in [await task.result, await Task(operation: { try await job.finish() }).result] {
            XCTAssertThrowsError(try outcome.get()) { XCTAssert($0 is CancellationError) }
        }
    }
}
