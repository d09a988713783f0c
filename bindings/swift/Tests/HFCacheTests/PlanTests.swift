import Foundation
import HFCache
import XCTest

final class PlanTests: CacheTestCase {
    let size = weightsContent.size + 6

    func testAPlanChangesNothingUntilItIsExecuted() async throws {
        try await fill()
        let plan = try await cache.planDelete([.repo(tiny)])
        XCTAssert(plan.hasChanges && plan.freedBytes == size && plan.sizeAfter == 0)
        let revision = try XCTUnwrap(plan.items.first { $0.kind == .revision })
        XCTAssert(revision.action == .remove && revision.reason == .named)
        XCTAssert(revision.repo == tiny && revision.commit == first)
        expect(try await cache.scan().sizeOnDisk, size)

        let report = try await plan.execute()
        expect(report.items, plan.items)
        XCTAssert(report.freedBytes == size && report.failureCount == 0 && !report.isCancelled)
        expect(try await cache.scan().repos, [])
    }

    func testEachTargetTakesWhatItNames() async throws {
        let files = [
            place("a"), place("b"), place("a", second), place("b", second), place("a", in: .model("acme/fork")),
        ]
        for (index, file) in files.enumerated() { try await cache.store(Data(count: 1 << index), at: file) }
        let targets: [Int64: Cache.Target] = [
            0: .repo(.dataset("acme/tiny")), 2: .file("b", in: tiny, revision: first),
            3: .revision("1111111", in: tiny),
            5: .file("a", inAllRevisionsOf: tiny), 12: .commit("2222"), 16: .named("model/acme/fork"),
        ]
        for (freed, target) in targets { expect(try await cache.planDelete([target]).freedBytes, freed) }
        await expect(.ambiguous) { try await cache.planDelete([.commit(first)]) }
    }

    func testAHoldKeepsDeletersOut() async throws {
        try await fill()
        let plan = try await cache.planDelete([.repo(tiny)])
        let report = try await cache.withHold(on: tiny) { try await plan.execute(lockTimeout: .zero) }
        XCTAssert(report.freedBytes == 0 && report.items[0].reason == .busy)
        let hold = try await cache.hold(tiny)
        expect(try await plan.execute(lockTimeout: .zero).freedBytes, 0)
        hold.release()
        expect(try await plan.execute(lockTimeout: .zero).freedBytes, size)
        hold.release()
    }

    func testEachOptionOfPruneAndDeleteCounts() async throws {
        try await fill()
        try await cache.store(Data("old".utf8), at: place("old.txt", second))
        let partial = try write(Data(count: 100), to: "hub/models--acme--tiny/blobs/\(second).incomplete")
        try FileManager.default.setAttributes([.modificationDate: Date() - 60], ofItemAtPath: partial.path)

        expect(try await cache.planPrune(detached: true).freedBytes, 3)
        expect(try await cache.planPrune(minAge: .seconds(50)).freedBytes, 100)
        expect(try await cache.planPrune(minAge: .seconds(1800)).freedBytes, 0)
        expect(try await cache.planPrune(keepLastCopy: true, detached: true).freedBytes, 0)
        expect(try await cache.planPrune().freedBytes, 0)
        expect(try await cache.planPrune(maxSize: 0, minAge: .zero).freedBytes, size + 103)
        expect(try await cache.planPrune(maxSize: 0, protecting: [tiny]).meetsCap, false)
        expect(try await cache.planDelete([.repo(tiny)], minAge: .zero).freedBytes, size + 103)
    }

    func testVerifyFindsDamageAndRepairDropsIt() async throws {
        try await fill()
        let good = try await cache.verify()
        XCTAssert(
            good.isIntact && good.bytesRead == size && good.count(of: .good) == 2 && good.count(of: .corrupt) == 0)

        let file = try XCTUnwrap(cache.resolve("config.json", in: tiny).file)
        try FileManager.default.removeItem(at: file.blobURL)
        try Data([0, 255, 0, 255, 0, 255]).write(to: file.blobURL)
        let bad = try await cache.verify(tiny, revision: "main")
        let check = bad.checks[0]
        XCTAssert(!bad.isIntact && check.state == .corrupt && check.url == file.url && check.name == "config.json")
        XCTAssert(check.repo == tiny && check.commit == first && check.expected == configETag)
        expect(check.actual, try await Hashes(contentsOf: file.url).gitSHA1)

        expect(try await cache.planRepair(quick: true).hasChanges, false)
        expect(try await cache.planRepair(tiny, minAge: .seconds(60)).execute().freedBytes, 6)
        expect(try cache.resolve("config.json", in: tiny).state, .miss)
        await expect(.notFound) { try await cache.verify(.model("other")) }
    }

    func testAFolderIsVerifiedAgainstATree() async throws {
        let folder = try write(config, to: "plain/a").deletingLastPathComponent()
        let tree = [TreeEntry(name: "a", size: 6, blobID: configETag), TreeEntry(name: "b", size: 1, blobID: first)]
        let result = try await cache.verify(folder: folder, against: tree, listNotDownloaded: true)
        expect(result.checks.map(\.state), [.good, .notDownloaded])
    }

    func testDedupeLeavesOneCopy() async throws {
        let unshared = try Cache(root: cache.root, switches: [.disableSharedBlobs: true], environment: [:])
        try await unshared.store(weights, at: place("a"))
        try await unshared.store(weights, at: place("a", in: .model("fork")))
        await expect(.unsupported) { try await unshared.planDedupe() }
        expect(try await cache.planDedupe(minSize: 1 << 30).hasChanges, false)
        expect(try await cache.planDedupe().execute().freedBytes, weightsContent.size)
    }
}
