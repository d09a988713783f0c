internal import CHFCache
import Foundation

/// A file in the cache.
public struct CachedFile: Hashable, Sendable {
    private let path: Path
    private let blobPath: Path

    /// The file under `snapshots/`: the one to open.
    public var url: URL { path.file }
    /// What ``url`` links to, or the file itself for a copy.
    public var blobURL: URL { blobPath.file }
    /// Its size in bytes.
    public let size: Int64
    /// The commit that it belongs to.
    public let commit: String
    /// The file's etag, which names its blob. Nil for a copy.
    public let etag: String?

    init(reading lookup: OpaquePointer?) {
        path = Path(hfc_lookup_path(lookup))
        blobPath = Path(hfc_lookup_blob_path(lookup))
        size = Int64(clamping: hfc_lookup_size(lookup))
        commit = String(required: hfc_lookup_commit(lookup))
        etag = String(c: hfc_lookup_etag(lookup))
    }

    init(taking lookup: OpaquePointer?) {
        defer { hfc_lookup_free(lookup) }
        self.init(reading: lookup)
    }
}

/// What the cache knows about a file.
public struct Lookup: Hashable, Sendable {
    /// Whether the file is cached, known to be absent, or neither.
    public let state: State
    /// The file, if it is cached.
    public let file: CachedFile?
    /// The commit that the revision resolved to, if it did.
    public let commit: String?
    /// The repo's cached commits, if the requested revision is not cached. An app can offer those instead.
    public let cachedCommits: [String]

    init(taking lookup: OpaquePointer?) {
        defer { hfc_lookup_free(lookup) }
        state = State(rawValue: hfc_lookup_get_state(lookup))
        file = state == .cached ? CachedFile(reading: lookup) : nil
        commit = String(c: hfc_lookup_commit(lookup))
        cachedCommits = strings(of: lookup, hfc_lookup_cached_commit_count, hfc_lookup_cached_commit)
    }
}

extension Cache {
    /// Looks a file up at a ref or a commit, without the network and without writing. A miss is not an error.
    ///
    /// If the repo is cached only under one other letter case, that one is used.
    public func resolve(_ filename: String, in repo: Repo, revision: String = "main") throws -> Lookup {
        let (id, revision, name) = try (repo.cID, text(revision, "revision"), text(filename, "file name"))
        return try handle.use { cache in
            Lookup(taking: try output { hfc_cache_resolve(cache, repo.cType, id, revision, name, $0, $1) })
        }
    }

    /// Looks a file up at the pinned commit. For a repo other than the pin's, the ref or commit that the pin was made
    /// from is resolved in that repo.
    public func resolve(_ filename: String, in repo: Repo, pin: Pin) throws -> Lookup {
        let (id, name) = try (repo.cID, text(filename, "file name"))
        return try handle.use { cache in
            try pin.handle.use { pin in
                Lookup(taking: try output { hfc_cache_resolve_pinned(cache, repo.cType, id, pin, name, $0, $1) })
            }
        }
    }
}
