internal import CHFCache
import Foundation

/// A client of the Hub that downloads into one cache. Any number of tasks may use it at once.
///
/// Its calls may also throw the codes `offline`, `network`, `badReply`, `unauthorized`, `gatedRepo`, `repoNotFound` and
/// `revisionNotFound`. Cancelling keeps partial downloads, for the next call to resume.
public struct HubClient: Sendable {
    /// Which access token to send. Printing, dumping and reflecting never show it.
    public struct Token: Sendable, CustomStringConvertible, CustomReflectable {
        fileprivate let secret: String?

        /// `HF_TOKEN`, or else the token file.
        public static let automatic = Token(secret: nil)
        /// No token at all.
        public static let anonymous = Token(secret: "")
        /// This token.
        public static func value(_ token: String) -> Token { Token(secret: token) }

        public var description: String { secret.map { $0.isEmpty ? "anonymous" : "<redacted>" } ?? "automatic" }
        public var customMirror: Mirror { Mirror(self, children: [:]) }
    }

    /// Which proxy to use. Its URL may hold a password, so printing, dumping and reflecting never show it.
    public struct Proxy: Sendable, CustomStringConvertible, CustomReflectable {
        fileprivate let secret: String?

        /// What `HTTPS_PROXY` and `NO_PROXY` say.
        public static let automatic = Proxy(secret: nil)
        /// No proxy at all.
        public static let direct = Proxy(secret: "")
        /// This proxy, for every request.
        public static func url(_ url: URL) -> Proxy { Proxy(secret: url.absoluteString) }

        public var description: String { secret.map { $0.isEmpty ? "direct" : "<redacted>" } ?? "automatic" }
        public var customMirror: Mirror { Mirror(self, children: [:]) }
    }

    /// Whether the linked library has the client. The lean build, which `make install` makes by default, has not.
    public static var isSupported: Bool { hfc_hub_is_supported() }

    let handle: Handle

    /// The Hub's address, with no trailing "/" and no password.
    public let endpoint: URL
    /// Whether it answers from the cache alone.
    public let isOffline: Bool
    /// Whether it has a token to send.
    public let hasToken: Bool

    /// Checks the settings, and reads the token and the certificates. It makes no request.
    ///
    /// - Parameters:
    ///   - cache: The cache to download into. What is not given here comes from its environment.
    ///   - endpoint: The Hub's address, instead of `HF_ENDPOINT`.
    ///   - token: The access token.
    ///   - proxy: The proxy.
    ///   - certificates: A PEM file of the only certificates to trust, instead of `SSL_CERT_FILE` and the system's.
    ///   - userAgent: Names the app, such as "my-app/1.2", ahead of this library in the `User-Agent` header.
    ///   - offline: Whether to answer from the cache alone, instead of ``Cache/Switch/offline``.
    ///   - metadataTimeout: How long to wait for an answer about a revision or a file, instead of
    ///     `HF_HUB_ETAG_TIMEOUT`. The default is 10 seconds.
    ///   - downloadTimeout: How long a transfer may stall, instead of `HF_HUB_DOWNLOAD_TIMEOUT`. The default is 10
    ///     seconds.
    ///   - workers: How many files of a snapshot are fetched at once, up to 64. The default is 8.
    ///   - retries: How many times a request is retried while it makes no progress. The default is 5.
    ///   - connections: The most that one download uses for all its files, up to 64. The default is 16.
    /// - Throws: ``CacheError/Code/unsupported`` unless ``isSupported``.
    public init(
        cache: Cache, endpoint: URL? = nil, token: Token = .automatic, proxy: Proxy = .automatic,
        certificates: URL? = nil, userAgent: String? = nil, offline: Bool? = nil, metadataTimeout: Duration? = nil,
        downloadTimeout: Duration? = nil, workers: Int? = nil, retries: Int? = nil, connections: Int? = nil
    ) throws {
        let options = hfc_hub_options_new()
        defer { hfc_hub_options_free(options) }
        if let endpoint { try check { hfc_hub_options_set_endpoint(options, endpoint.absoluteString, $0) } }
        if let token = token.secret { try check { try hfc_hub_options_set_token(options, text(token, "token"), $0) } }
        if let proxy = proxy.secret { try check { hfc_hub_options_set_proxy(options, proxy, $0) } }
        if let certificates {
            try check { try hfc_hub_options_set_certificates(options, cPath(certificates, "certificates' file"), $0) }
        }
        if let userAgent {
            try check { try hfc_hub_options_set_user_agent(options, text(userAgent, "user agent"), $0) }
        }
        if let offline { hfc_hub_options_set_offline(options, offline) }
        hfc_hub_options_set_metadata_timeout(options, try milliseconds(metadataTimeout ?? .zero, "metadata timeout"))
        hfc_hub_options_set_download_timeout(options, try milliseconds(downloadTimeout ?? .zero, "download timeout"))
        if let workers { hfc_hub_options_set_workers(options, Int(try unsigned(workers, "worker count") as UInt)) }
        if let connections {
            hfc_hub_options_set_connections(options, Int(try unsigned(connections, "connection count") as UInt))
        }
        if let retries { hfc_hub_options_set_retries(options, try unsigned(retries, "retry count")) }

        let hub = try cache.handle.use { cache in try output { hfc_hub_open(cache, options, $0, $1) } }
        let address = String(required: hfc_hub_endpoint(hub))
        (isOffline, hasToken) = (hfc_hub_is_offline(hub), hfc_hub_has_token(hub))
        handle = Handle(hub, free: hfc_hub_free)
        guard let url = URL(string: address) else { throw CacheError(refusing: "the endpoint \(address) is not a URL") }
        self.endpoint = url
    }

    /// Resolves a revision once. A commit costs no request.
    ///
    /// Offline, or when the Hub cannot be reached, the cached ref is used, and the source is ``Pin/Source/fallback``.
    public func pin(_ repo: Repo, revision: String = "main") async throws -> Pin {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try await handle.run { hub, control in
            Pin(taking: try output { hfc_hub_pin(hub, repo.cType, id, revision, control, $0, $1) })
        }
    }

    /// Fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing.
    public func tree(of repo: Repo, revision: String = "main") async throws -> [TreeEntry] {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try await handle.run { hub, control in
            [TreeEntry](taking: try output { hfc_hub_tree(hub, repo.cType, id, revision, control, $0, $1) })
        }
    }
}
