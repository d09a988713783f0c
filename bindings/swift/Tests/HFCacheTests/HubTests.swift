import Foundation
import HFCache
import XCTest

/// These need the loopback Hub that tests/swift.sh starts. It serves config.json and weights/model.bin as acme/tiny,
/// as the gated acme/gated, and as acme/silent, for which it never answers.
final class HubTests: CacheTestCase {
    func address(_ variable: String) throws -> URL {
        let value = ProcessInfo.processInfo.environment[variable]
        if value == nil, ProcessInfo.processInfo.environment["CI"] == nil {
            throw XCTSkip("\(variable) is not set: run tests/swift.sh")
        }
        return try XCTUnwrap(value.flatMap(URL.init(string:)))
    }

    var endpoint: URL { get throws { try address("LOOPBACK_HUB") } }

    func testFilesAndSnapshotsAreDownloaded() async throws {
        let hub = try HubClient(cache: cache, endpoint: endpoint, userAgent: "app/1", workers: 2)
        expect(hub.endpoint, try endpoint)
        XCTAssert(HubClient.isSupported && !hub.isOffline && !hub.hasToken)
        expect(try contents(await hub.downloadFile("config.json", from: tiny)), config)
        expect(try await hub.tree(of: tiny)[1].content, weightsContent)
        try await hub.downloadSnapshot(of: tiny, matching: Patterns(exclude: ["weights/"]))
        expect(try cache.resolve("weights/model.bin", in: tiny).state, .miss)

        let (pin, reports) = (try await hub.pin(tiny), Reports())
        let snapshot = try await hub.downloadSnapshot(of: tiny, pin: pin, progress: reports.handler)
        XCTAssert(pin.source == .hub && snapshot.commit == pin.commit && snapshot.completeness == .complete)
        expect(try Data(contentsOf: snapshot.url.appendingPathComponent("weights/model.bin")), weights)
        expect(await reports.last()?.completedBytes, weightsContent.size)
    }

    func testALocalDirGetsRealFilesAndTheCacheNone() async throws {
        let hub = try HubClient(cache: cache, endpoint: endpoint)
        let folder = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString)
        defer { try? FileManager.default.removeItem(at: folder) }
        expect(try await hub.downloadSnapshot(of: tiny, localDir: folder).url.path, folder.path)
        expect(try contents(await hub.downloadFile("config.json", from: tiny, localDir: folder)), config)
        expect(try cache.resolve("config.json", in: tiny).state, .miss)
    }

    func testOfflineTheCacheAnswersOrNamesWhatItLacks() async throws {
        let snapshot = try await HubClient(cache: cache, endpoint: endpoint)
            .downloadSnapshot(of: tiny, matching: Patterns(include: ["*.json"]))
        let hub = try HubClient(cache: cache, endpoint: endpoint, offline: true)
        let pin = try await hub.pin(tiny)
        expect(pin.source, .fallback)
        expect(try contents(await hub.downloadFile("config.json", from: tiny, pin: pin)), config)
        await expect(.offline) { try await hub.downloadFile("config.json", from: tiny, pin: pin, force: true) }
        let error = await expect(.incomplete) { try await hub.downloadSnapshot(of: tiny) }
        expect(error?.missingFiles, ["weights/model.bin"])
        expect(error?.url?.path, snapshot.url.path)
    }

    func testTheHubsRefusalsHaveTheirOwnCodes() async throws {
        let (cache, endpoint) = try (Cache(root: home, environment: ["HF_TOKEN": "hf_member"]), endpoint)
        let gated = Repo.model("acme/gated")
        func hub(_ token: HubClient.Token = .automatic) throws -> HubClient {
            try HubClient(cache: cache, endpoint: endpoint, token: token)
        }
        await expect(.gatedRepo) { try await hub(.anonymous).downloadFile("config.json", from: gated) }
        await expect(.unauthorized) { try await hub(.value("hf_wrong")).downloadFile("config.json", from: gated) }
        await expect(.repoNotFound) { try await hub().pin(.model("acme/other")) }
        await expect(.revisionNotFound) { try await hub().tree(of: gated, revision: "dev") }
        await expect(.entryNotFound) { try await hub().downloadFile("nothing", from: gated) }
        expect(try contents(await hub().downloadFile("config.json", from: gated)), config)
    }

    func testAStalledRequestEndsWithItsTaskOrItsTimeout() async throws {
        let silent = Repo.model("acme/silent")
        let patient = try HubClient(cache: cache, endpoint: endpoint, metadataTimeout: .seconds(600))
        let task = Task { try await patient.downloadSnapshot(of: silent) }
        try await Task.sleep(for: .milliseconds(100))
        task.cancel()
        await expectCancellation(of: task)

        let hasty = try HubClient(cache: cache, endpoint: endpoint, metadataTimeout: .milliseconds(100), retries: 0)
        await expect(.network) { try await hasty.pin(silent) }
    }

    func testTheProxyAndTheCertificatesAreUsed() async throws {
        let (endpoint, refusing) = try (endpoint, address("LOOPBACK_REFUSING"))
        await expect(.network) {
            try await HubClient(cache: cache, endpoint: endpoint, proxy: .url(refusing), retries: 0).pin(tiny)
        }
        let proxied = try Cache(environment: ["HF_HOME": home.path, "ALL_PROXY": refusing.absoluteString])
        expect(try await HubClient(cache: proxied, endpoint: endpoint, proxy: .direct).pin(tiny).source, .hub)
        let file = home.appendingPathComponent("nothing.pem")
        XCTAssertThrowsError(try HubClient(cache: cache, endpoint: endpoint, certificates: file)) {
            XCTAssert("\($0)".contains(file.path))
        }
    }

    func testSecretsAreNeverPrinted() async throws {
        let (token, url) = (HubClient.Token.value("hf_hush"), try XCTUnwrap(URL(string: "http://me:hush@127.0.0.1")))
        let cache = try Cache(root: home, environment: ["HF_TOKEN": "hf_hush"])
        let hub = try HubClient(cache: cache, endpoint: url, token: token)
        let error = await expect(.invalidArgument) {
            try HubClient(cache: cache, endpoint: url, token: .value("hush\0"))
        }
        var shown = ""
        for value in [token, [token], HubClient.Proxy.url(url), cache, hub, error as Any] as [Any] {
            dump(value, to: &shown)
            shown += "\(value) \(String(reflecting: value))"
        }
        XCTAssert(!shown.contains("hush") && shown.contains("<redacted>"), shown)
    }
}
