internal import CHFCache

/// What differs from upstream.
public struct Updates: Sendable {
    fileprivate let handle: Handle

    /// A row for each model, or repo without one.
    public let all: [UpdateInfo]
    /// From ``Cache/updates(of:ref:in:commit:)``: the files that the new revision needs, changed or not.
    public let files: [String]

    init(taking list: OpaquePointer?) {
        all = rows(of: list, hfc_update_list_count, hfc_update_list_copy, UpdateInfo.init)
        files = strings(of: list, hfc_update_list_file_count, hfc_update_list_file)
        handle = Handle(list, free: hfc_update_list_free)
    }
}

extension HubClient {
    /// What has changed upstream, in one repo or in all. It compares content, so a new README is no reason for a row.
    /// It writes nothing.
    public func outdated(_ repo: Repo? = nil, progress: CacheProgress.Handler? = nil) async throws -> Updates {
        let (kind, id) = try (repo?.cType ?? 0, repo?.cID)
        return try await handle.run(Control(progress: progress)) { hub, control in
            Updates(taking: try output { hfc_hub_outdated(hub, kind, id, control, $0, $1) })
        }
    }

    /// Fetches the new versions of what is held, in one repo or in all. Each ref moves once its new files are whole.
    ///
    /// The old versions stay: see ``Cache/planDeleteSuperseded(by:)``.
    @discardableResult
    public func update(_ repo: Repo? = nil, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil)
        async throws -> Updates
    {
        let (kind, id) = try (repo?.cType ?? 0, repo?.cID)
        return try await download(.all, false, Control(lockTimeout: lockTimeout, progress: progress)) { call in
            Updates(taking: try output { hfc_hub_update(call.hub, kind, id, call.options, call.control, $0, $1) })
        }
    }
}

extension Cache {
    /// Compares what a ref holds with a newer commit's file list that you have fetched yourself.
    ///
    /// To update, store ``Updates/files`` under that commit, write the tree, and then set the ref.
    public func updates(of repo: Repo, ref: String = "main", in tree: [TreeEntry], commit: String) async throws
        -> Updates
    {
        let (id, ref, commit) = try (repo.cID, text(ref, "ref"), text(commit, "commit"))
        return try await handle.run { cache, control in
            let list = try tree.use { tree in
                try output { hfc_cache_updates_in_tree(cache, repo.cType, id, ref, commit, tree, control, $0, $1) }
            }
            return Updates(taking: list)
        }
    }

    /// Plans the removal of the old versions of what was updated.
    ///
    /// One goes only when its successor is whole and the ref has moved. What is gone upstream stays.
    public func planDeleteSuperseded(by updates: Updates) async throws -> Plan {
        try await handle.run { cache, control in
            try updates.handle.use { list in
                Plan(taking: try output { hfc_cache_plan_delete_superseded(cache, list, control, $0, $1) })
            }
        }
    }
}
