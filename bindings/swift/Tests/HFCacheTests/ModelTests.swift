import Foundation
import HFCache
import XCTest

/// tests/support/check_manager.py fetches and updates a model through the Hub client.
final class ModelTests: CacheTestCase {
    func add(_ files: [String], _ commit: String = first) async throws {
        for file in files { try await cache.store(Data((file + commit.prefix(1)).utf8), at: place(file, commit)) }
        try await cache.setRef(to: commit, in: tiny)
    }

    func testAModelIsFoundListedAndDescribed() async throws {
        try await add(["m-Q4_0.gguf", "m-Q8_0-00001-of-00002.gguf", "mmproj-F16.gguf", "model.pt"])
        let model = try cache.findModel("hf.co/acme/tiny:q4_0")
        XCTAssert(model.name == "acme/tiny:Q4_0" && model.repo == tiny && model.commit == first && model.size == 28)
        expect(model.shards, [try XCTUnwrap(model.url)])
        expect(model.projector?.lastPathComponent, "mmproj-F16.gguf")
        let (part, miss) = try (cache.findModel("acme/tiny:Q8_0"), cache.findModel("acme/tiny:Q5"))
        XCTAssert(part.state == .incomplete && part.url == nil && !part.files[1].isCached)
        XCTAssert(miss.state == .miss && miss.problem?.contains(model.name) == true)

        let all = try await cache.listModels()
        expect(all.map(\.format), [.gguf, .gguf, .pytorch])
        XCTAssert(all[0].freedBytes == 12 && all[0].lastUsed != nil && all[2].files[0].name == "model.pt")
        try await cache.store(Data(#"{"model_type": "bert"}"#.utf8), at: place("config.json"))
        expect(try await cache.modelFacts("acme/tiny").architecture, "bert")
        await expect(.io) { try await cache.modelFacts(model.name) }
    }

    func testALeaseKeepsItsModelAndACapTakesAnother() async throws {
        try await add(["m-Q4_0.gguf", "m-Q8_0.gguf"])
        try cache.markUsed("acme/tiny:Q4_0")
        let (model, lease) = try await cache.leaseModel("acme/tiny:Q8_0")
        func removes() async throws -> Bool { try await cache.planDelete([.model(model.name)]).execute().isComplete }
        XCTAssert(lease.isEffective)
        expect(try await removes(), false)
        expect(try await cache.planPrune(maxSize: 23).lostModels, ["acme/tiny:Q4_0"])
        expect(try await cache.planPrune(maxSize: 24, makingRoom: 1).lostModels, ["acme/tiny:Q4_0"])
        let onFile = try await cache.leaseFile("m-Q8_0.gguf", in: tiny, revision: first)
        lease.release()
        expect(try await removes(), false)
        onFile.release()
        expect(try await removes(), true)
    }

    func testAnAppsOwnTransportGetsTheFilesToFetchAndToUpdate() async throws {
        let tree = [TreeEntry(name: "m-Q4_0.gguf", size: 6, blobID: configETag)]
        expect(try await cache.models("acme/tiny", in: tree, commit: second).map(\.downloadBytes), [6])
        try await add(["m-Q4_0.gguf"])
        let updates = try await cache.updates(of: tiny, in: tree, commit: second)
        expect(updates.all.map(\.model), ["acme/tiny:Q4_0"])
        try await add(updates.files, second)
        expect(try await cache.planDeleteSuperseded(by: updates).freedBytes, 12)
        await expect(.offline) { try await HubClient(cache: cache, offline: true).outdated() }
    }
}
