import Foundation
import HFCache
import XCTest

final class NoticeTests: CacheTestCase {
    func testARefThatMovesInASHA256RepoTellsWhatItLeavesBehind() async throws {
        let (older, newer) = (String(repeating: "a", count: 64), String(repeating: "b", count: 64))
        try await cache.store(config, at: place("old.txt", older))
        try await cache.setRef(to: older, in: tiny)
        try await cache.store(config, at: place("new.txt", newer))
        let (told, channel) = AsyncStream<Notice>.makeStream()
        let hear: @Sendable (Notice) -> Void = { channel.yield($0) }
        try await Notice.$handler.withValue(hear) { try await cache.setRef(to: newer, in: tiny) }
        channel.finish()
        let notices = await told.reduce(into: []) { $0.append($1) }
        expect(notices.map(\.kind), [.leftBehind])
        expect(notices.map(\.filename), ["old.txt"])
    }
}
