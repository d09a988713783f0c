import Foundation
import HFCache
import XCTest

let tiny = Repo.model("acme/tiny")
let first = String(repeating: "1", count: 40)
let second = String(repeating: "2", count: 40)
let config = Data("hello\n".utf8)
let configETag = "ce013625030ba8dba906f756967f9e9ca394464a"  // git hash-object
let weights = Data(count: 2 << 20)
let weightsContent = Cache.Content(
    etag: "5647f05ec18958947d32874eeb788fa396a05d0bab7c1b71f112ceb7e9b31eee", size: 2 << 20)  // sha256sum

func place(_ name: String, _ commit: String = first, in repo: Repo = tiny) -> Cache.Destination {
    Cache.Destination(repo: repo, commit: commit, name: name)
}

/// Gives each test an empty cache that knows nothing of the user's.
class CacheTestCase: XCTestCase {
    let home = FileManager.default.temporaryDirectory.appendingPathComponent(UUID().uuidString, isDirectory: true)
    var cache: Cache!

    override func setUpWithError() throws {
        try FileManager.default.createDirectory(at: home, withIntermediateDirectories: true)
        cache = try Cache(environment: ["HF_HOME": home.path])
    }

    override func tearDownWithError() throws {
        try FileManager.default.removeItem(at: home)
    }

    /// Stores config.json and weights/model.bin as the main revision of `tiny`.
    func fill() async throws {
        try await cache.store(config, at: place("config.json"))
        try await cache.store(weights, at: place("weights/model.bin"))
        try await cache.setRef(to: first, in: tiny)
    }

    func begin() async throws -> Cache.Writer {
        try await cache.beginWrite(weightsContent, at: place("model.bin"), lockTimeout: .zero)
    }

    @discardableResult
    func write(_ data: Data, to path: String) throws -> URL {
        let url = URL(fileURLWithPath: home.path + "/" + path)
        try FileManager.default.createDirectory(at: url.deletingLastPathComponent(), withIntermediateDirectories: true)
        try data.write(to: url)
        return url
    }
}

/// XCTest's own assertions take autoclosures, which cannot await.
func expect<T: Equatable>(_ found: T, _ wanted: T, file: StaticString = #filePath, line: UInt = #line) {
    XCTAssertEqual(found, wanted, file: file, line: line)
}

func contents(_ file: CachedFile?) throws -> Data { try Data(contentsOf: XCTUnwrap(file).url) }

@discardableResult
func expect(
    _ code: CacheError.Code, file: StaticString = #filePath, line: UInt = #line, from body: () async throws -> Any?
) async -> CacheError? {
    do {
        _ = try await body()
        XCTFail("it did not throw \(code)", file: file, line: line)
    } catch let error where code ~= error {
        return error as? CacheError
    } catch {
        XCTFail("it threw \(error), and not \(code)", file: file, line: line)
    }
    return nil
}

func expectCancellation<T>(of task: Task<T, any Error>, file: StaticString = #filePath, line: UInt = #line) async {
    guard case .failure(is CancellationError) = await task.result else {
        return XCTFail("it was not cancelled", file: file, line: line)
    }
}

/// Collects progress from the library's thread.
final class Reports: Sendable {
    private let channel = AsyncStream<CacheProgress>.makeStream()

    var handler: CacheProgress.Handler { { self.channel.continuation.yield($0) } }

    func last() async -> CacheProgress? {
        channel.continuation.finish()
        return await channel.stream.reduce(nil) { $1 }
    }
}
