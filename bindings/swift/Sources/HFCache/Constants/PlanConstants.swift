internal import CHFCache

extension Plan.Item {
    /// What an item of a plan is.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// A repo's folder. What it holds has items of its own.
        public static let repo = Self(rawValue: .init(HFC_ITEM_REPO))
        /// A snapshot, with its tree and its absence markers.
        public static let revision = Self(rawValue: .init(HFC_ITEM_REVISION))
        /// One entry of a snapshot.
        public static let file = Self(rawValue: .init(HFC_ITEM_FILE))
        /// A ref.
        public static let ref = Self(rawValue: .init(HFC_ITEM_REF))
        /// An entry of a repo's `blobs/`.
        public static let blob = Self(rawValue: .init(HFC_ITEM_BLOB))
        /// A file in the shared store.
        public static let sharedFile = Self(rawValue: .init(HFC_ITEM_SHARED_FILE))
        /// An unfinished download or a temporary file.
        public static let partial = Self(rawValue: .init(HFC_ITEM_PARTIAL))
        /// The list of a shared file's users.
        public static let manifest = Self(rawValue: .init(HFC_ITEM_MANIFEST))
        /// Any other file or folder.
        public static let other = Self(rawValue: .init(HFC_ITEM_OTHER))
        /// A target that names nothing in the cache.
        public static let target = Self(rawValue: .init(HFC_ITEM_TARGET))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .repo: "repo", .revision: "revision", .file: "file", .ref: "ref", .blob: "blob", .sharedFile: "sharedFile",
            .partial: "partial", .manifest: "manifest", .other: "other", .target: "target",
        ]
    }
}

extension Plan {
    /// What is done to an item.
    public struct Action: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// Nothing: it is spared.
        public static let keep = Self(rawValue: .init(HFC_ACTION_KEEP))
        /// It is removed.
        public static let remove = Self(rawValue: .init(HFC_ACTION_REMOVE))
        /// It becomes the layout's own link.
        public static let relink = Self(rawValue: .init(HFC_ACTION_RELINK))
        /// It is written again.
        public static let rewrite = Self(rawValue: .init(HFC_ACTION_REWRITE))
        /// It is made.
        public static let create = Self(rawValue: .init(HFC_ACTION_CREATE))
        /// It becomes a link to the shared store.
        public static let share = Self(rawValue: .init(HFC_ACTION_SHARE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .keep: "keep", .remove: "remove", .relink: "relink", .rewrite: "rewrite", .create: "create",
            .share: "share",
        ]
    }
}

extension Plan {
    /// Why an item is changed or kept.
    public struct Reason: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The caller named it, or what holds it.
        public static let named = Self(rawValue: .init(HFC_REASON_NAMED))
        /// No ref names the revision.
        public static let detached = Self(rawValue: .init(HFC_REASON_DETACHED))
        /// The size cap needs its space.
        public static let leastRecentlyUsed = Self(rawValue: .init(HFC_REASON_LEAST_RECENTLY_USED))
        /// All that uses it goes.
        public static let unused = Self(rawValue: .init(HFC_REASON_UNUSED))
        /// Nothing links it.
        public static let unlinked = Self(rawValue: .init(HFC_REASON_UNLINKED))
        /// Its download stopped long ago.
        public static let abandoned = Self(rawValue: .init(HFC_REASON_ABANDONED))
        /// The repo has no revision left.
        public static let empty = Self(rawValue: .init(HFC_REASON_EMPTY))
        /// An earlier removal did not finish.
        public static let interrupted = Self(rawValue: .init(HFC_REASON_INTERRUPTED))
        /// The cache has the same bytes elsewhere.
        public static let duplicate = Self(rawValue: .init(HFC_REASON_DUPLICATE))
        /// The link is absolute, or spelled in some other way than the layout's.
        public static let oddLink = Self(rawValue: .init(HFC_REASON_ODD_LINK))
        /// It is a real file where the layout has a link.
        public static let copy = Self(rawValue: .init(HFC_REASON_COPY))
        /// It is not as the layout has it, and other clients trip over it.
        public static let damaged = Self(rawValue: .init(HFC_REASON_DAMAGED))
        /// It leads nowhere.
        public static let dangling = Self(rawValue: .init(HFC_REASON_DANGLING))
        /// Its bytes are wrong.
        public static let corrupt = Self(rawValue: .init(HFC_REASON_CORRUPT))
        /// It is not in the cache.
        public static let notCached = Self(rawValue: .init(HFC_REASON_NOT_CACHED))
        /// It was gone when its turn came.
        public static let vanished = Self(rawValue: .init(HFC_REASON_VANISHED))
        /// Something that stays uses it.
        public static let inUse = Self(rawValue: .init(HFC_REASON_IN_USE))
        /// Another client is writing there.
        public static let busy = Self(rawValue: .init(HFC_REASON_BUSY))
        /// It is younger than the minimum age, so a client may still be at work on it.
        public static let recent = Self(rawValue: .init(HFC_REASON_RECENT))
        /// It has changed since the plan was made.
        public static let changed = Self(rawValue: .init(HFC_REASON_CHANGED))
        /// It lies behind a link, which is never followed to change anything.
        public static let behindLink = Self(rawValue: .init(HFC_REASON_BEHIND_LINK))
        /// It holds the last copy of a file.
        public static let lastCopy = Self(rawValue: .init(HFC_REASON_LAST_COPY))
        /// The caller protected its repo.
        public static let protected = Self(rawValue: .init(HFC_REASON_PROTECTED))
        /// Something that may use it cannot be read.
        public static let unreadable = Self(rawValue: .init(HFC_REASON_UNREADABLE))
        /// The shared file's manifest is missing or damaged, so its users are not known.
        public static let noManifest = Self(rawValue: .init(HFC_REASON_NO_MANIFEST))
        /// It holds something that the layout has no place for.
        public static let unknown = Self(rawValue: .init(HFC_REASON_UNKNOWN))
        /// The call was cancelled before its turn.
        public static let cancelled = Self(rawValue: .init(HFC_REASON_CANCELLED))
        /// The file system refused. The detail has the error.
        public static let failed = Self(rawValue: .init(HFC_REASON_FAILED))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .named: "named", .detached: "detached", .leastRecentlyUsed: "leastRecentlyUsed", .unused: "unused",
            .unlinked: "unlinked", .abandoned: "abandoned", .empty: "empty", .interrupted: "interrupted",
            .duplicate: "duplicate", .oddLink: "oddLink", .copy: "copy", .damaged: "damaged", .dangling: "dangling",
            .corrupt: "corrupt", .notCached: "notCached", .vanished: "vanished", .inUse: "inUse", .busy: "busy",
            .recent: "recent", .changed: "changed", .behindLink: "behindLink", .lastCopy: "lastCopy",
            .protected: "protected", .unreadable: "unreadable", .noManifest: "noManifest", .unknown: "unknown",
            .cancelled: "cancelled", .failed: "failed",
        ]
    }
}
