internal import CHFCache

extension Cache {
    /// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is released or
    /// goes away.
    public final class Hold: Sendable {
        private let handle: Locked<Handle?>

        init(taking hold: OpaquePointer?) { handle = Locked(Handle(hold, free: hfc_hold_free)) }

        /// Releases the hold. A second call does nothing.
        public func release() { handle.value = nil }
    }

    /// Takes a hold on a repo. Where one scope does all the work, ``withHold(on:lockTimeout:isolation:_:)`` is simpler.
    public func hold(_ repo: Repo, lockTimeout: Duration? = nil) async throws -> Hold {
        try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            Hold(taking: try output { try hfc_cache_hold(cache, repo.cType, repo.cID, control, $0, $1) })
        }
    }

    /// Holds a repo while `body` runs.
    ///
    /// Each write takes a hold itself. Take one around several writes and the ``setRef(_:to:in:lockTimeout:)`` that
    /// ends them, because until the ref is set the revision is detached, and a prune would remove it.
    public func withHold<Result>(
        on repo: Repo, lockTimeout: Duration? = nil, isolation: isolated (any Actor)? = #isolation,
        _ body: () async throws -> sending Result
    ) async throws -> Result {
        let hold = try await hold(repo, lockTimeout: lockTimeout)
        defer { hold.release() }
        return try await body()
    }
}
