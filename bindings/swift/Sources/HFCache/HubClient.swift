internal import CHFCache
import Foundation

extension HubClient {
    /// Which access token to send. Printing, dumping and reflecting never show it.
    public struct Token: Sendable, CustomStringConvertible, CustomReflectable {
        private let secret: String?

        /// `HF_TOKEN`, or else the token file.
        public static let automatic = Token(secret: nil)
        /// No token at all.
        public static let anonymous = Token(secret: "")
        /// This token.
        public static func value(_ token: String) -> Token { Token(secret: token) }

        public var description: String { secret.map { $0.isEmpty ? "anonymous" : "<redacted>" } ?? "automatic" }
        public var customMirror: Mirror { Mirror(self, children: [:]) }

        func set(in options: OpaquePointer?) throws {
            if let secret { try check { try hfc_hub_options_set_token(options, text(secret, "token"), $0) } }
        }
    }

    /// Which proxy to use. Its URL may hold a password, so printing, dumping and reflecting never show it.
    public struct Proxy: Sendable, CustomStringConvertible, CustomReflectable {
        private let secret: String?

        /// What `HTTPS_PROXY` and `NO_PROXY` say.
        public static let automatic = Proxy(secret: nil)
        /// No proxy at all.
        public static let direct = Proxy(secret: "")
        /// This proxy, for every request.
        public static func url(_ url: URL) -> Proxy { Proxy(secret: url.absoluteString) }

        public var description: String { secret.map { $0.isEmpty ? "direct" : "<redacted>" } ?? "automatic" }
        public var customMirror: Mirror { Mirror(self, children: [:]) }

        func set(in options: OpaquePointer?) throws {
            if let secret { try check { try hfc_hub_options_set_proxy(options, text(secret, "proxy"), $0) } }
        }
    }

    /// Whether the linked library has an HTTP client. The lean build, the default of `make install`, needs a transport.
    public static var isSupported: Bool { hfc_hub_is_supported() }

    /// Limits the bytes a second of all downloads of this client, those that are running too. Nil or 0 is no limit.
    public func setRateLimit(bytesPerSecond: Int64?) throws {
        let limit: UInt64 = try unsigned(bytesPerSecond ?? 0, "rate limit")
        handle.use { hfc_hub_set_rate_limit($0, limit) }
    }
}
