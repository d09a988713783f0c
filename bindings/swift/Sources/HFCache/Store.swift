internal import CHFCache
import Foundation

extension Cache {
    /// A file's place in the cache.
    public struct Destination: Hashable, Sendable {
        /// The repo.
        public var repo: Repo
        /// The commit: 40 hex digits, or 64 in a repo whose git objects use SHA-256.
        public var commit: String
        /// The file's path in the repo.
        public var name: String

        /// Creates a destination. It is validated by the calls that take it.
        public init(repo: Repo, commit: String, name: String) {
            self.repo = repo
            self.commit = commit
            self.name = name
        }

        var c: (type: hfc_repo_type, id: String, commit: String, name: String) {
            get throws { try (repo.cType, repo.cID, text(commit, "commit"), text(name, "file name")) }
        }
    }

    /// What the Hub says about a file's bytes.
    public struct Content: Hashable, Sendable {
        /// It may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it: as a git blob
        /// SHA-1, a plain SHA-256 or a git blob SHA-256.
        public var etag: String
        /// The size in bytes.
        public var size: Int64
        /// It is only used to find the content in the shared store.
        public var xetHash: String?

        /// Describes content. It is validated by the calls that take it.
        public init(etag: String, size: Int64, xetHash: String? = nil) {
            self.etag = etag
            self.size = size
            self.xetHash = xetHash
        }

        var c: (etag: String, size: UInt64, xetHash: String?) {
            get throws { try (text(etag, "etag"), unsigned(size, "size"), optionalText(xetHash, "Xet hash")) }
        }
    }

    /// Stores a file from memory.
    ///
    /// Without an etag, it gets its SHA-256 from 1 MiB on, and its git blob hash below that. Only files named by a
    /// plain SHA-256 enter the shared store.
    ///
    /// - Throws: ``CacheError/Code/mismatch`` when the bytes do not have the etag. Nothing is published.
    @discardableResult
    public func store(
        _ data: Data, at destination: Destination, etag: String? = nil, lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> CachedFile {
        let (to, etag) = try (destination.c, optionalText(etag, "etag"))
        return try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { cache, control in
            let lookup = try output { out, error in
                data.withUnsafeBytes {
                    hfc_cache_store_bytes(
                        cache, to.type, to.id, to.commit, to.name, etag, $0.baseAddress, $0.count, control, out, error)
                }
            }
            return Lookup(taking: lookup).file!
        }
    }

    /// Stores a finished file, such as the one that a download task leaves. An etag saves one pass over it.
    @discardableResult
    public func store(
        contentsOf source: URL, at destination: Destination, etag: String? = nil, transfer: Transfer = .copy,
        lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil
    ) async throws -> CachedFile {
        let (to, etag, source) = try (destination.c, optionalText(etag, "etag"), cPath(source, "source"))
        return try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { cache, control in
            let lookup = try output {
                hfc_cache_store_file(
                    cache, to.type, to.id, to.commit, to.name, etag, source, transfer.rawValue, control, $0, $1)
            }
            return Lookup(taking: lookup).file!
        }
    }

    /// Returns the bytes still to download for a file: 0 when the repo or the shared store has the content, and the
    /// rest when a partial download does. It takes no lock and writes nothing.
    public func bytesNeeded(for content: Content, in repo: Repo) async throws -> Int64 {
        let (id, (etag, size, xetHash)) = try (repo.cID, content.c)
        return try await handle.run { cache, _ in
            var bytes: UInt64 = 0
            try check { hfc_cache_bytes_needed(cache, repo.cType, id, etag, size, xetHash, &bytes, $0) }
            return Int64(clamping: bytes)
        }
    }

    /// Records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call this only
    /// when the Hub itself said so.
    ///
    /// - Throws: ``CacheError/Code/alreadyExists`` when the file is cached.
    public func markAbsent(_ file: Destination, lockTimeout: Duration? = nil) async throws {
        let file = try file.c
        try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            try check { hfc_cache_mark_absent(cache, file.type, file.id, file.commit, file.name, control, $0) }
        }
    }
}
