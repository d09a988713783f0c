internal import CHFCache

extension Cache {
    /// Keeps this library's plans from removing some files, in every process. It ends when it is released, when it goes
    /// away, or with the process, so keep it until the model is unloaded.
    public final class Lease: Sendable {
        private let handle: Locked<Handle?>

        /// False when it protects nothing, because the cache is read-only or full, or its file system has no locks.
        public let isEffective: Bool

        init(taking lease: OpaquePointer?) {
            isEffective = hfc_lease_is_effective(lease)
            handle = Locked(Handle(lease, free: hfc_lease_free))
        }

        /// Ends the lease. A second call does nothing.
        public func release() { handle.value = nil }
    }

    /// Finds a whole model, marks it as used, and leases its files.
    ///
    /// - Throws: ``CacheError/Code/notFound`` when the model is not cached, and ``CacheError/Code/incomplete`` when it
    ///   lacks ``CacheError/missingFiles``.
    public func leaseModel(_ name: String, lockTimeout: Duration? = nil) async throws -> (
        model: ModelInfo, lease: Lease
    ) {
        let name = try text(name, "model")
        return try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            var found: OpaquePointer?
            let lease = try output { hfc_cache_lease_model(cache, name, control, &found, $0, $1) }
            return (takeModels(found)[0], Lease(taking: lease))
        }
    }

    /// Leases one cached file. Give the commit, so that the file that you open is the one that is protected.
    public func leaseFile(_ filename: String, in repo: Repo, revision: String = "main", lockTimeout: Duration? = nil)
        async throws -> Lease
    {
        let (id, revision, name) = try (repo.cID, text(revision, "revision"), text(filename, "file name"))
        return try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            Lease(taking: try output { hfc_cache_lease_file(cache, repo.cType, id, revision, name, control, $0, $1) })
        }
    }

    /// Records that a model is in use now, so that a size cap by model takes it last. A lease and a download do this too.
    public func markUsed(_ name: String) throws {
        let name = try text(name, "model")
        try handle.use { cache in try check { hfc_cache_mark_used(cache, name, $0) } }
    }
}
