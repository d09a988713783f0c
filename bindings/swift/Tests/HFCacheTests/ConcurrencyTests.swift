import Foundation
import HFCache
import XCTest

final class ConcurrencyTests: CacheTestCase {
    func testTasksShareOneCache() async throws {
        let cache: Cache = cache
        try await withThrowingTaskGroup(of: Void.self) { group in
            for index in 0..<16 {
                group.addTask {
                    let repo = Repo.model("repo\(index % 4)")
                    let file = try await cache.store(weights, at: place("\(index)", in: repo))
                    expect(try cache.resolve("\(index)", in: repo, revision: first).file, file)
                    expect(try await cache.scan(repo).repos.map(\.repo), [repo])
                }
            }
            try await group.waitForAll()
        }
        expect(try await cache.verify().count(of: .good), 16)
        expect(try await cache.scan().sizeOnDisk, weightsContent.size)
    }

    /// On a pool, these waiters would leave no thread for the writer that they wait for.
    func testWaitingForALockStarvesNobody() async throws {
        let (cache, writer): (Cache, _) = (cache, try await begin())
        let waiters = (0..<100).map { index in
            Task {
                try await cache.beginWrite(weightsContent, at: place("\(index)"), lockTimeout: .seconds(120)).isCached
            }
        }
        try await Task.sleep(for: .milliseconds(200))
        try await writer.write(contentsOf: weights)
        try await writer.commit()
        for waiter in waiters { expect(try await waiter.value, true) }
    }

    func testAWaitForALockEndsWithItsTimeoutOrItsTask() async throws {
        let (cache, writer): (Cache, _) = (cache, try await begin())
        await expect(.busy) { try await begin() }
        let waiter = Task { try await cache.beginWrite(weightsContent, at: place("model.bin")) }
        try await Task.sleep(for: .milliseconds(50))
        waiter.cancel()
        await expectCancellation(of: waiter)
        await writer.close()
    }

    func testACancelledTaskWritesNoMoreAndMayStillCleanUp() async throws {
        let writer = try await begin()
        try await writer.write(contentsOf: weights.prefix(10))
        let task = Task {
            withUnsafeCurrentTask { $0?.cancel() }
            do {
                try await writer.write(contentsOf: weights.dropFirst(10))
            } catch {
                await writer.close()
                throw error
            }
        }
        await expectCancellation(of: task)
        expect(try await begin().offset, 10)
    }

    func testAnExecutionThatIsCancelledMidwayGivesItsReport() async throws {
        let repos = (0..<20).map { Repo.model("repo\($0)") }
        for repo in repos { try await cache.store(config, at: place("a", in: repo)) }
        let plan = try await cache.planDelete(repos.map { .repo($0) })
        let (begun, cancelled) = (AsyncStream<Void>.makeStream(), DispatchSemaphore(value: 0))
        let task = Task {
            try await plan.execute { progress in
                guard progress.completedItems > 0 else { return }
                begun.continuation.finish()
                cancelled.wait()
                cancelled.signal()
            }
        }
        for await _ in begun.stream {}
        task.cancel()
        cancelled.signal()
        let report = try await task.value
        XCTAssert(report.isCancelled)
        expect(try await report.freedBytes + cache.scan().sizeOnDisk, 20 * 6)
    }

    func testClosingMayRaceWithWriting() async throws {
        for _ in 0..<20 {
            let writer = try await begin()
            try await withThrowingTaskGroup(of: Void.self) { group in
                for index in 0..<9 {
                    group.addTask {
                        do {
                            if index % 3 == 2 {
                                await writer.close()
                            } else {
                                try await writer.write(contentsOf: config)
                            }
                        } catch CacheError.Code.invalidArgument {}
                    }
                }
                try await group.waitForAll()
            }
            expect(try await cache.bytesNeeded(for: weightsContent, in: tiny), writer.size - writer.offset)
        }
    }

    func testWhatTheCacheGaveOutlivesIt() async throws {
        try await fill()
        let (plan, writer) = try await (cache.planDelete([.repo(tiny)]), begin())
        cache = nil
        expect(try contents(await writer.commit()), weights)
        expect(try await plan.execute().failureCount, 0)
    }

    func testAWriterThatGoesAwayReleasesItsLockAtOnce() async throws {
        for round in 0..<100 {
            expect(try await begin().offset, Int64(round))
            try await begin().write(contentsOf: Data(count: 1))
        }
    }
}
