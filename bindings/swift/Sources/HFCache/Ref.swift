internal import CHFCache

extension Cache {
    /// The commit that a ref points at. Nil when the ref is not cached or is damaged.
    public func readRef(_ name: String = "main", in repo: Repo) throws -> String? {
        let (id, name) = try (repo.cID, text(name, "ref"))
        return try handle.use { cache in
            try output { hfc_cache_read_ref(cache, repo.cType, id, name, $0, $1) }.map(String.init(taking:))
        }
    }

    /// A repo's readable refs, sorted by name. A repo that is not cached has none.
    public func refs(in repo: Repo) async throws -> [Ref] {
        try await handle.run { cache, _ in
            let list = try output { try hfc_cache_list_refs(cache, repo.cType, repo.cID, $0, $1) }
            defer { hfc_ref_list_free(list) }
            return rows(of: list, hfc_ref_list_count, hfc_ref_list_copy, Ref.init)
        }
    }

    /// Points a ref at a commit. Do this last, once the files are in.
    ///
    /// - Throws: ``CacheError/Code/notFound`` when no file of the commit is stored or marked absent.
    public func setRef(_ name: String = "main", to commit: String, in repo: Repo, lockTimeout: Duration? = nil)
        async throws
    {
        let (id, name, commit) = try (repo.cID, text(name, "ref"), text(commit, "commit"))
        try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            try check { hfc_cache_set_ref(cache, repo.cType, id, name, commit, control, $0) }
        }
    }
}
