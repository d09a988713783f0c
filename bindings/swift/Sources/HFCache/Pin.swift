internal import CHFCache

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref moves.
public struct Pin: Sendable {
    let handle: Handle

    /// The repo that the pin was made for.
    public let repo: Repo
    /// The ref or commit that was asked for.
    public let requested: String
    /// The commit that it resolved to.
    public let commit: String
    /// Where the commit came from.
    public let source: Source

    init(taking pin: OpaquePointer?) {
        repo = Repo(hfc_pin_repo_type(pin), required: hfc_pin_repo_id(pin))
        requested = String(required: hfc_pin_requested(pin))
        commit = String(required: hfc_pin_commit(pin))
        source = Source(rawValue: hfc_pin_get_source(pin))
        handle = Handle(pin, free: hfc_pin_free)
    }

    /// The revision for a call that takes no pin: the commit for the pin's own repo, and the requested ref or commit
    /// for any other.
    public func revision(for repo: Repo) throws -> String {
        try handle.use { String(required: try hfc_pin_revision_for($0, repo.cType, repo.cID)) }
    }
}

extension Cache {
    /// Resolves a revision once, from the cache alone. Nil when its ref is not cached.
    public func pin(_ repo: Repo, revision: String = "main") throws -> Pin? {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try handle.use { cache in
            try output { hfc_cache_pin(cache, repo.cType, id, revision, $0, $1) }.map(Pin.init(taking:))
        }
    }
}
