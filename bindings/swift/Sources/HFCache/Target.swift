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
}

extension [Cache.Target] {
    func toC(_ scope: Scope) throws -> OpaquePointer? {
        let list = scope.keep(Handle(hfc_targets_new(), free: hfc_targets_free))
        for target in self { try check { try target.add(to: list, $0) } }
        return list
    }
}
