import Foundation
import HFCache
import XCTest

final class FolderTests: CacheTestCase {
    func testAMovedRepoIsFoundThroughALayer() async throws {
        try await fill()
        let disk = home.appendingPathComponent("disk", isDirectory: true)
        let copy = try await cache.planCopy([.repo(tiny)], to: disk, selfContained: true)
        expect(copy.neededBytes, Int64(config.count + weights.count))
        expect(try await cache.planMove([.repo(tiny)], to: disk).execute().isComplete, true)

        let layered = try Cache(root: cache.root, layers: [disk], environment: [:])
        let file = try XCTUnwrap(layered.resolve("weights/model.bin", in: tiny).file)
        expect(try layered.layer(of: file.url)?.path, disk.path)
        expect(layered.layers.map(\.path), [disk.path])
        expect(try await layered.scan(layers: true).repos.count, 1)
    }

    func testAnotherAppsFileIsReusedAndListed() async throws {
        let theirs = try write(config, to: "app/renamed")
        let app = theirs.deletingLastPathComponent()
        let wanted = [TreeEntry(name: "config.json", size: 6, blobID: configETag)]
        expect(try await cache.reuse(wanted, of: tiny, commit: first, from: app), 6)
        try await cache.export(tiny, revision: first, to: app.appendingPathComponent("linked"), mode: .symlink)
        expect(try await cache.findDuplicates(in: app).map(\.url.path), [theirs.path])
    }
}
