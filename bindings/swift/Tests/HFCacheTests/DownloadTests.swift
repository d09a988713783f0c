import Foundation
import HFCache
import XCTest

#if canImport(FoundationNetworking)
    import FoundationNetworking
#endif

/// As docs/swift.md has it.
func fetch(_ url: URL, into writer: Cache.Writer) async throws {
    let size: Int64 = 4 << 20
    let pieces = writer.missingRanges.flatMap { gap in
        stride(from: gap.lowerBound, to: gap.upperBound, by: Int(size)).map { $0..<min($0 + size, gap.upperBound) }
    }
    try await withThrowingTaskGroup(of: Void.self) { group in
        for (index, piece) in pieces.enumerated() {
            if index >= 8 { try await group.next() }
            group.addTask {
                var request = URLRequest(url: url)
                request.setValue("bytes=\(piece.lowerBound)-\(piece.upperBound - 1)", forHTTPHeaderField: "Range")
                let (data, reply) = try await URLSession.shared.data(for: request)
                guard (reply as? HTTPURLResponse)?.statusCode == 206 else { throw URLError(.badServerResponse) }
                try await writer.write(contentsOf: data, at: piece.lowerBound)
            }
        }
        try await group.waitForAll()
    }
}

final class DownloadTests: CacheTestCase {
    func testRangesSurviveAPauseAndTheDownloadIsListed() async throws {
        let (size, bytes) = (weightsContent.size, weights)
        let tree = [TreeEntry(name: "model.bin", size: size, blobID: first, lfsSHA256: weightsContent.etag)]
        let estimate = try await cache.estimate(tree, of: tiny, commit: first, ref: "main")
        expect(estimate.neededBytes, size)
        try await cache.record(estimate)
        let paused = try await begin()
        try await paused.write(contentsOf: bytes[1000..<2000], at: 1000)
        await paused.close()

        let listed = try await cache.downloads()[0]
        XCTAssert(listed.id == estimate.id && listed.heldBytes == 1000 && listed.files[0].content == weightsContent)
        let writer = try await begin()
        expect(writer.missingRanges, [0..<1000, 2000..<size])
        try await withThrowingTaskGroup(of: Void.self) { group in
            for gap in writer.missingRanges {
                let part = bytes[Int(gap.lowerBound)..<Int(gap.upperBound)]
                group.addTask { try await writer.write(contentsOf: part, at: gap.lowerBound) }
            }
            try await group.waitForAll()
        }
        expect(try contents(await writer.commit()), weights)
        try await cache.finish(listed)
        expect(try cache.resolve("model.bin", in: tiny).state, .cached)
        expect(try await cache.downloads().count, 0)
    }
}

extension HubTests {
    func testURLSessionFetchesOnlyWhatIsMissing() async throws {
        let paused = try await begin()
        try await paused.write(contentsOf: weights[1000..<2000], at: 1000)
        await paused.close()
        let writer = try await begin()
        try await fetch(endpoint.appendingPathComponent("acme/tiny/resolve/main/weights/model.bin"), into: writer)
        expect(try contents(await writer.commit()), weights)
    }

    func testAnEstimateIsFetchedAsItWasShown() async throws {
        let (hub, reports) = (try HubClient(cache: cache, endpoint: endpoint, connections: 2), Reports())
        try hub.setRateLimit(bytesPerSecond: 1 << 30)
        let estimate = try await hub.estimate(tiny)
        let folder = try await hub.resume(estimate, progress: reports.handler)
        expect(try Data(contentsOf: folder.appendingPathComponent("weights/model.bin")), weights)
        expect(await reports.last()?.networkBytes, estimate.neededBytes)
    }
}
