internal import CHFCache

extension Cache {
    /// Something to delete. Repo ids are case-sensitive here, and hashes are not.
    public struct Target: Hashable, Sendable {
        private enum Form: Hashable {
            case named(String)
            case model(String)
            case repo(Repo)
            case revision(String, Repo?)
            case file(String, Repo, revision: String?)
        }

        private let form: Form

        /// A target as a user would type it: "model/org/name", "model/org/name@HASH", a commit of 40 or 64 hex digits
        /// or its first 4 or more, "hf://org/name/FILE", or a URL of the Hub.
        public static func named(_ text: String) -> Target { Target(form: .named(text)) }

        /// One model, with the files that no other model needs. The name must fit just one: with no tag it is the
        /// repo's model that is not GGUF, and never a default quantization.
        public static func model(_ name: String) -> Target { Target(form: .model(name)) }

        /// A whole repo.
        public static func repo(_ repo: Repo) -> Target { Target(form: .repo(repo)) }

        /// One revision of a repo: a full or short hash, or a ref.
        public static func revision(_ revision: String, in repo: Repo) -> Target {
            Target(form: .revision(revision, repo))
        }

        /// The revision that has this full or short hash, in whichever repo.
        public static func commit(_ hash: String) -> Target { Target(form: .revision(hash, nil)) }

        /// One file of one revision.
        public static func file(_ name: String, in repo: Repo, revision: String) -> Target {
            Target(form: .file(name, repo, revision: revision))
        }

        /// One file, in every cached revision of a repo.
        public static func file(_ name: String, inAllRevisionsOf repo: Repo) -> Target {
            Target(form: .file(name, repo, revision: nil))
        }

        func add(to list: OpaquePointer?, _ error: Out) throws -> hfc_status {
            switch form {
            case .named(let name):
                try hfc_targets_add(list, text(name, "target"), error)
            case .model(let name):
                try hfc_targets_add_model(list, text(name, "model"), error)
            case .repo(let repo):
                try hfc_targets_add_repo(list, repo.cType, repo.cID, error)
            case .revision(let revision, let repo):
                try hfc_targets_add_revision(list, repo?.cType ?? 0, repo?.cID, text(revision, "revision"), error)
            case .file(let name, let repo, let revision):
                try hfc_targets_add_file(
                    list, repo.cType, repo.cID, optionalText(revision, "revision"), text(name, "file name"), error)
            }
        }
    }

    /// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use.
    ///
    /// A target that is not cached is not an error: it becomes an item of the plan. Removing a repo's last revision
    /// removes the repo. In a repo that is deleted, partial downloads younger than `minAge` stay, since a client that
    /// takes no lock may be writing them. The default is one hour.
    ///
    /// - Throws: ``CacheError/Code/ambiguous`` when a hash matches several revisions.
    public func planDelete(_ targets: [Target], minAge: Duration? = nil, progress: CacheProgress.Handler? = nil)
        async throws -> Plan
    {
        try await handle.run(Control(progress: progress)) { cache, control in
            let (list, options) = (hfc_targets_new(), hfc_delete_options_new())
            defer { hfc_targets_free(list) }
            defer { hfc_delete_options_free(options) }
            for target in targets { try check { try target.add(to: list, $0) } }
            if let minAge { hfc_delete_options_set_min_age(options, try milliseconds(minAge, "minimum age")) }
            return Plan(taking: try output { hfc_cache_plan_delete(cache, list, options, control, $0, $1) })
        }
    }

    /// Plans the removal of detached revisions, abandoned partial downloads, unlinked blobs and unused shared files.
    ///
    /// - Parameters:
    ///   - maxSize: Also removes the least recently used revisions, until the size on disk is at most this. See
    ///     ``Plan/meetsCap``.
    ///   - minAge: Keeps younger partial downloads and unlinked blobs, since a client that takes no lock may be writing
    ///     them. The default is one hour.
    ///   - keepLastCopy: Keeps a detached revision that has a file which no other revision of its repo has.
    ///   - keepDetached: Treats detached revisions like any other, so that only `maxSize` takes them. For apps that
    ///     download by commit.
    ///   - protected: Repos to leave unchanged, whatever letter case they are cached under.
    ///   - byModel: Makes `maxSize` remove models, one quantization at a time, in place of whole revisions.
    ///   - room: Removes the least recently used models until a download of this many bytes fits on the disk, and under
    ///     `maxSize`. When it cannot be made to fit, no model is removed, and ``Plan/meetsCap`` is false.
    ///   - progress: Receives the progress of the planning.
    public func planPrune(
        maxSize: Int64? = nil, minAge: Duration? = nil, keepLastCopy: Bool = false, keepDetached: Bool = false,
        protecting protected: [Repo] = [], byModel: Bool = false, makingRoom room: Int64? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Plan {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_prune_options_new()
            defer { hfc_prune_options_free(options) }
            if let maxSize { hfc_prune_options_set_max_size(options, try unsigned(maxSize, "size cap")) }
            if let minAge { hfc_prune_options_set_min_age(options, try milliseconds(minAge, "minimum age")) }
            hfc_prune_options_set_keep_last_copy(options, keepLastCopy)
            hfc_prune_options_set_keep_detached(options, keepDetached)
            hfc_prune_options_set_by_model(options, byModel)
            if let room { hfc_prune_options_set_make_room(options, try unsigned(room, "room")) }
            for repo in protected { try check { try hfc_prune_options_protect(options, repo.cType, repo.cID, $0) } }
            return Plan(taking: try output { hfc_cache_plan_prune(cache, options, control, $0, $1) })
        }
    }
}
