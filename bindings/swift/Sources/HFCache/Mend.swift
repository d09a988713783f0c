internal import CHFCache

extension Cache {
    /// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so that
    /// the next download replaces it.
    ///
    /// - Parameters:
    ///   - repo: The only repo to repair. A corrupt shared file that it uses is dropped from every repo.
    ///   - quick: Hashes only the repos that hold copies. Corrupt blobs in other repos are then not found.
    ///   - minAge: Keeps a younger ref that has no snapshot, where a download seems to be under way. The default is one
    ///     hour.
    ///   - progress: Receives the progress of the hashing.
    public func planRepair(
        _ repo: Repo? = nil, quick: Bool = false, minAge: Duration? = nil, progress: CacheProgress.Handler? = nil
    ) async throws -> Plan {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_repair_options_new()
            defer { hfc_repair_options_free(options) }
            if let repo { try check { try hfc_repair_options_set_repo(options, repo.cType, repo.cID, $0) } }
            hfc_repair_options_set_quick(options, quick)
            if let minAge { hfc_repair_options_set_min_age(options, try milliseconds(minAge, "minimum age")) }
            return Plan(taking: try output { hfc_cache_plan_repair(cache, options, control, $0, $1) })
        }
    }

    /// Plans to replace equal files of `minSize` or more (by default 16 KiB), written by any client, with links to one
    /// file in the shared store. Each is hashed first.
    ///
    /// - Throws: ``CacheError/Code/unsupported`` when sharing is switched off, there are no symlinks, or the shared
    ///   store is of an unknown version.
    public func planDedupe(minSize: Int64? = nil, progress: CacheProgress.Handler? = nil) async throws -> Plan {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_dedupe_options_new()
            defer { hfc_dedupe_options_free(options) }
            if let minSize { hfc_dedupe_options_set_min_size(options, try unsigned(minSize, "minimum size")) }
            return Plan(taking: try output { hfc_cache_plan_dedupe(cache, options, control, $0, $1) })
        }
    }
}
