import Foundation
import HFCache
import XCTest

final class WriteTests: CacheTestCase {
    func testAClosedWriterIsResumedAndOnlyCommitPublishes() async throws {
        var writer = try await begin()
        try await writer.write(contentsOf: weights.prefix(1000))
        try await writer.write(contentsOf: Data())
        await writer.close()
        await writer.close()
        await expect(.invalidArgument) { try await writer.write(contentsOf: config) }
        expect(try cache.resolve("model.bin", in: tiny, revision: first).state, .miss)
        expect(try await cache.bytesNeeded(for: weightsContent, in: tiny), weightsContent.size - 1000)

        writer = try await begin()
        XCTAssert(writer.offset == 1000 && writer.size == weightsContent.size && !writer.isCached)
        try await writer.write(contentsOf: weights.dropFirst(1000))
        expect(writer.offset, writer.size)
        expect(try contents(await writer.commit()), weights)
        await expect(.invalidArgument) { try await writer.commit() }

        writer = try await begin()
        XCTAssert(writer.offset == writer.size && writer.isCached && writer.partialURL == nil)
        expect(try contents(await writer.commit()), weights)
    }

    func testADelegateMayWriteOnItsOwnThread() async throws {
        let writer = try await begin()
        try await withCheckedThrowingContinuation { done in
            Thread.detachNewThread { done.resume(with: Result { try writer.write(contentsOf: weights) }) }
        }
        expect(try contents(await writer.commit()), weights)
    }

    func testWrongBytesAreNeverPublished() async throws {
        let writer = try await begin()
        try await writer.write(contentsOf: Data(repeating: 1, count: weights.count))
        await expect(.mismatch) { try await writer.commit() }
        await expect(.mismatch) {
            try await cache.store(Data("other\n".utf8), at: place("model.bin"), etag: configETag)
        }
        expect(try cache.resolve("model.bin", in: tiny, revision: first).state, .miss)
    }

    func testRestartAndDiscardForgetTheBytes() async throws {
        var writer = try await begin()
        try await writer.write(contentsOf: config)
        try await writer.discard()
        writer = try await begin()
        expect(writer.offset, 0)
        try await writer.write(contentsOf: config)
        try await writer.restart()
        expect(writer.offset, 0)
        try await writer.write(contentsOf: weights)
        expect(try contents(await writer.commit()), weights)
    }

    func testAnAppMayFillThePartialFileAndOverwrite() async throws {
        try await cache.store(weights, at: place("model.bin"))
        let writer = try await cache.beginWrite(weightsContent, at: place("model.bin"), overwrite: true)
        try weights.write(to: XCTUnwrap(writer.partialURL))
        let reports = Reports()
        expect(try contents(await writer.commitFilled(progress: reports.handler)), weights)
        let last = await reports.last()
        expect([last?.completedBytes, last?.totalBytes], [writer.size, writer.size])
        expect([last?.completedItems, last?.totalItems], [1, 1])
    }

    func testAFileIsCopiedOrMoved() async throws {
        let source = try write(config, to: "source")
        expect(try await cache.store(contentsOf: source, at: place("a")).etag, configETag)
        let sha256 = try await Hashes(contentsOf: source).sha256
        expect(try await cache.store(contentsOf: source, at: place("b"), etag: sha256, transfer: .move).etag, sha256)
        XCTAssertFalse(FileManager.default.fileExists(atPath: source.path))
        expect(try contents(await cache.store(Data(), at: place("empty"))), Data())
    }

    func testAFolderIsImportedAndExported() async throws {
        try await fill()
        let source = try write(config, to: "source/a.json").deletingLastPathComponent()
        try write(config.prefix(2), to: "source/b.bin")
        expect(try await cache.importFolder(source, as: tiny, ref: nil).commitSource, .content)
        let imported = try await cache.importFolder(source, as: tiny, commit: second)
        expect(imported.url, try cache.snapshotURL(of: tiny))
        XCTAssert(imported.commit == second && imported.previousCommit == first)
        XCTAssert(imported.fileCount == 2 && imported.size == 8)

        let inTheWay = try write(Data("mine".utf8), to: "target/a.json")
        let target = inTheWay.deletingLastPathComponent()
        await expect(.alreadyExists) { try await cache.export(tiny, to: target) }
        let exported = try await cache.export(
            tiny, to: target, matching: Patterns(include: ["*.json"]), overwrite: true)
        XCTAssert(exported.commit == second && exported.fileCount == 1 && exported.size == 6)
        expect(try Data(contentsOf: inTheWay), config)
    }

    func testAssetsAndXetFilesAreListedAndRemoved() async throws {
        let folder = try await cache.assetURL(library: "lib", namespace: "space")
        try config.write(to: folder.appendingPathComponent("a"))
        try write(config.prefix(2), to: "assets/lib/other/sub/b")
        let usage = try await cache.assets()[1]
        XCTAssert(usage.name == "lib/space/default" && usage.url == folder && usage.size == 6 && usage.fileCount == 1)
        expect(try await cache.removeAssets(library: "lib", namespace: "other", subfolder: "sub"), 2)
        expect(try await cache.removeAssets(library: "lib"), 6)

        try write(config, to: "xet/prod/shard-cache/a")
        expect(try await cache.xetUsage().map(\.name), ["prod"])
        expect(try await cache.clearXet(environment: "other"), 0)
        expect(try await cache.clearXet(), 6)

    }
}
