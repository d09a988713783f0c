extension Cache {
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
