import Foundation
import HFCache
import XCTest

final class ReadTests: CacheTestCase {
    func testNamesVersionsAndSizes() async throws {
        expect(Cache.libraryVersion, Cache.headerVersion)
        expect([Cache.formatSize(91_600_000), Cache.formatSize(-1500)], ["91.6M", "-1.5K"])
        let repos: [String: Repo] = [
            "models--a--b": .model("a/b"), "datasets--b": .dataset("b"), "spaces--a--b": .space("a/b"),
            "kernels--a--b": .kernel("a/b"),
        ]
        for (folder, repo) in repos {
            expect(try repo.folderName, folder)
            expect(try Repo(folderName: folder), repo)
        }
        await expect(.invalidArgument) { try Repo(folderName: "blobs") }
    }

    func testArgumentsWinOverTheEnvironment() async throws {
        let cache = try Cache(
            folders: [.xet: home], switches: [.disableSymlinks: true],
            environment: ["HF_HOME": home.path, "HF_HUB_OFFLINE": "1"], threads: 1)
        expect(cache.root.path, home.path + "/hub")
        expect(cache.location(of: .xet)?.value.path, home.path)
        expect(cache.location(of: .xet)?.source, "option")
        expect(cache.state(of: .offline).value, true)
        expect(cache.state(of: .offline).source, "HF_HUB_OFFLINE")
        expect(try await cache.usesCopies(), true)
        expect(try await cache.store(config, at: place("a")).etag, nil)
        expect(try await cache.scan().repos[0].revisions[0].files[0].isCopy, true)
        expect(try Cache(root: home).root, home)
    }

    func testResolveTellsCachedAbsentAndMissApart() async throws {
        try await fill()
        let file = try XCTUnwrap(cache.resolve("config.json", in: tiny).file)
        expect(file.url.path, "\(cache.root.path)/models--acme--tiny/snapshots/\(first)/config.json")
        expect(file.blobURL.path, "\(cache.root.path)/models--acme--tiny/blobs/\(configETag)")
        XCTAssert(file.size == 6 && file.commit == first && file.etag == configETag)

        try await cache.markAbsent(place("vocab.txt"))
        expect(try cache.resolve("vocab.txt", in: tiny, revision: first).state, .absent)
        let miss = try cache.resolve("config.json", in: tiny, revision: "dev")
        XCTAssert(miss.state == .miss && miss.file == nil && miss.commit == nil && miss.cachedCommits == [first])
    }

    func testAPinStaysWhenItsRefMoves() async throws {
        try await fill()
        let pin = try XCTUnwrap(cache.pin(tiny))
        try await cache.store(Data("new".utf8), at: place("config.json", second))
        try await cache.setRef(to: second, in: tiny)
        try await cache.setRef("v1", to: first, in: tiny)

        XCTAssert(pin.repo == tiny && pin.requested == "main" && pin.commit == first && pin.source == .cache)
        expect(try contents(cache.resolve("config.json", in: tiny, pin: pin).file), config)
        expect(try [cache.readRef(in: tiny), cache.readRef("dev", in: tiny)], [second, nil])
        expect(try await cache.refs(in: tiny).map { [$0.name, $0.commit] }, [["main", second], ["v1", first]])
        XCTAssertNil(try cache.pin(tiny, revision: "dev"))
    }

    func testASnapshotIsComparedWithItsTree() async throws {
        try await fill()
        expect(try await cache.readTree(of: tiny, commit: first), nil)
        let (sha, xet) = (String(repeating: "a", count: 64), String(repeating: "b", count: 64))
        let tree = [
            TreeEntry(name: "big.bin", size: 1 << 40, blobID: second, lfsSHA256: sha, xetHash: xet),
            TreeEntry(name: "config.json", size: 6, blobID: configETag),
        ]
        try await cache.writeTree(tree, of: tiny, commit: first)
        expect(try await cache.readTree(of: tiny, commit: first), tree)

        let snapshot = try await cache.snapshot(of: tiny)
        expect(snapshot?.url, try XCTUnwrap(cache.snapshotURL(of: tiny)))
        expect(snapshot?.completeness, .incomplete)
        expect(snapshot?.missingFiles, ["big.bin"])
        let small = Patterns(include: ["*.*"], exclude: ["*.bin"])
        expect(try await cache.snapshot(of: tiny, matching: small)?.completeness, .complete)
        expect(try await cache.snapshot(of: tiny, revision: "dev"), nil)
    }

    func testAScanNestsReposRevisionsAndFiles() async throws {
        try await fill()
        let words = Repo.dataset("acme/words")
        try await cache.store(Data("old".utf8), at: place("old.txt", second))
        try await cache.store(Data("a".utf8), at: place("a.txt", in: words))
        try await cache.setRef("dev", to: first, in: words)
        let stray = try write(Data(), to: "hub/stray.txt")
        let orphan = try write(config, to: "hub/models--acme--tiny/blobs/\(second)")

        let scan = try await cache.scan()
        var lines: [String] = []
        for info in scan.repos {
            for revision in info.revisions {
                lines.append(
                    "\(info.repo) \(revision.refs.map(\.name)) \(revision.isDetached) \(revision.files.map(\.name))")
            }
        }
        let wanted = [
            #"model/acme/tiny ["main"] false ["config.json", "weights/model.bin"]"#,
            #"model/acme/tiny [] true ["old.txt"]"#, #"dataset/acme/words ["dev"] false ["a.txt"]"#,
        ]
        expect(lines, wanted)
        let (model, size) = (scan.repos[0], weightsContent.size + 6)
        expect([scan.sizeOnDisk - size, model.size - size, model.revisions[0].size - size], [10, 3, 0])
        expect([scan.reclaimable.detachedBytes, scan.reclaimable.unlinkedBytes], [3, 6])
        expect(scan.leftovers.map(\.url), [orphan])
        expect(scan.warnings.map(\.url), [stray])
        XCTAssert(scan.leftovers[0].kind == .unlinkedBlob && scan.leftovers[0].repo == tiny)
        XCTAssert(scan.warnings[0].kind == .unknownEntry && scan.warnings[0].repo == nil)

        let file = model.revisions[0].files[1]
        expect(try Data(contentsOf: file.blobURL), weights)
        expect(file.etag, weightsContent.etag)
        expect(file.xetHash, try await Hashes(contentsOf: file.url).xetHash)
        XCTAssertEqual(try XCTUnwrap(file.lastModified).timeIntervalSinceNow, 0, accuracy: 3600)

        let named = try await cache.scan(words, reposOnly: true).repos
        XCTAssert(named.map(\.id) == [words] && named[0].size == 0 && named[0].lastModified == nil)
    }

    func testAScanHasEveryRowOfSeveralBatches() async throws {
        let names = (1000..<2100).map(String.init)
        let folder = try write(Data(), to: "hub/models--big/snapshots/\(first)/1000").deletingLastPathComponent().path
        for name in names { close(creat("\(folder)/\(name)", 0o644)) }
        expect(try await cache.scan().repos[0].revisions[0].files.map(\.name), names)
    }

    func testAPathKeepsEveryCharacter() async throws {
        let root = home.path + "/100%41 #1?;+模型"
        let cache = try Cache(root: URL(fileURLWithPath: root), environment: [:])
        let file = try await cache.store(config, at: place("a%20b #?.txt"))
        expect(file.url.path, "\(root)/models--acme--tiny/snapshots/\(first)/a%20b #?.txt")
        expect(try contents(file), config)
        expect(try await Hashes(contentsOf: file.url).gitSHA1, configETag)
        let relative = URL(fileURLWithPath: "a b", relativeTo: home)
        expect(try Cache(root: relative).root.path, home.path + "/a b")
    }

    #if os(Linux)
        func testAPathNeedNotBeUTF8() async throws {
            let cache = try Cache(root: XCTUnwrap(URL(string: home.absoluteString + "caf%E9")), environment: [:])
            try await cache.store(config, at: place("a"))
            let bytes = (Array(home.path.utf8) + Array("/caf".utf8) + [0xE9, 0]).map(CChar.init(truncatingIfNeeded:))
            // Foundation could not remove it under that name.
            defer { expect(rename(bytes, home.path + "/cafe"), 0) }
            let file = try await cache.scan().repos[0].revisions[0].files[0]
            expect(try await Hashes(contentsOf: file.url).gitSHA1, configETag)
        }
    #endif

    func testAnErrorHasItsCodeFileAndErrno() async throws {
        let url = home.appendingPathComponent("nothing", isDirectory: false)
        let error = await expect(.notFound) { try await Hashes(contentsOf: url) }
        expect(error?.url, url)
        expect(error?.systemCode, ENOENT)
        expect(error?.localizedDescription.contains(url.path), true)
        do {
            XCTFail("\(try cache.resolve("../x", in: tiny))")
        } catch CacheError.Code.invalidArgument {}
    }

    func testBadArgumentsAreRefused() async throws {
        try await fill()
        await expect(.invalidArgument) { try Cache(root: URL(string: home.absoluteString + "hub%00x")) }
        await expect(.invalidArgument) { try Cache(root: URL(fileURLWithPath: home.path + "/hub\0x")) }
        await expect(.invalidArgument) { try Cache(root: URL(string: "http://127.0.0.1/hub")) }
        await expect(.invalidArgument) { try Cache(root: URL(string: "file://elsewhere/hub")) }
        await expect(.invalidArgument) { try Cache(environment: ["HF_HOME": home.path + "\0x"]) }
        await expect(.invalidArgument) { try cache.resolve("config.json\0x", in: tiny) }
        await expect(.invalidArgument) { try cache.resolve("config.json", in: tiny, revision: "main\0x") }
        await expect(.invalidArgument) { try await cache.planDelete([.repo(.model("acme/tiny\0x"))]) }
        await expect(.invalidArgument) { try await cache.planDelete([.named("model/acme/tiny\0@1111")]) }
        await expect(.invalidArgument) { try await cache.removeAssets(library: "lib", namespace: "a\0x") }
        await expect(.invalidArgument) { try await cache.snapshot(of: tiny, matching: Patterns(include: ["*\0x"])) }
        await expect(.invalidArgument) { try await cache.refs(in: Repo(kind: .init(rawValue: 99), id: "a")) }
        await expect(.invalidArgument) { try await cache.beginWrite(.init(etag: configETag, size: -1), at: place("a")) }
        await expect(.invalidArgument) { try await cache.planPrune(maxSize: -1) }
        await expect(.invalidArgument) { try await cache.planPrune(minAge: .seconds(-1)) }
    }

    func testHugeNumbersDoNotTrap() async throws {
        let cache = try Cache(root: home, environment: [:], threads: .max)
        try await cache.store(config, at: place("a"), lockTimeout: .seconds(Int64.max))
        expect(try await cache.planPrune(maxSize: .max, minAge: .seconds(Int64.max)).meetsCap, true)
    }
}
