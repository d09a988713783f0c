internal import CHFCache

extension Scan.Warning {
    /// What is wrong with an entry.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The layout has no place for it. It is left alone.
        public static let unknownEntry = Self(rawValue: .init(HFC_WARNING_UNKNOWN_ENTRY))
        /// It could not be read, so what lies in it is not listed.
        public static let unreadable = Self(rawValue: .init(HFC_WARNING_UNREADABLE))
        /// A link that leads nowhere.
        public static let danglingLink = Self(rawValue: .init(HFC_WARNING_DANGLING_LINK))
        /// A ref that does not hold a commit.
        public static let damagedRef = Self(rawValue: .init(HFC_WARNING_DAMAGED_REF))
        /// A ref whose commit has no snapshot.
        public static let refWithoutSnapshot = Self(rawValue: .init(HFC_WARNING_REF_WITHOUT_SNAPSHOT))
        /// A repo with no `snapshots/`.
        public static let noSnapshots = Self(rawValue: .init(HFC_WARNING_NO_SNAPSHOTS))
        /// The root's `blobs/` is not a shared store of a known version. It is left alone.
        public static let foreignStore = Self(rawValue: .init(HFC_WARNING_FOREIGN_STORE))
        /// Folders nest more than 64 deep.
        public static let tooDeep = Self(rawValue: .init(HFC_WARNING_TOO_DEEP))
        /// A removal was interrupted. Running it again, or a prune, finishes it.
        public static let interruptedRemoval = Self(rawValue: .init(HFC_WARNING_INTERRUPTED_REMOVAL))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .unknownEntry: "unknownEntry", .unreadable: "unreadable", .danglingLink: "danglingLink",
            .damagedRef: "damagedRef", .refWithoutSnapshot: "refWithoutSnapshot", .noSnapshots: "noSnapshots",
            .foreignStore: "foreignStore", .tooDeep: "tooDeep", .interruptedRemoval: "interruptedRemoval",
        ]
    }
}

extension Scan.Leftover {
    /// Why a file is of no use to any revision.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// An unfinished download or temporary file of any client. It may still be in progress.
        public static let partial = Self(rawValue: .init(HFC_LEFTOVER_PARTIAL))
        /// A blob that no snapshot links.
        public static let unlinkedBlob = Self(rawValue: .init(HFC_LEFTOVER_UNLINKED_BLOB))
        /// A file in the shared store that nothing links.
        public static let unusedSharedFile = Self(rawValue: .init(HFC_LEFTOVER_UNUSED_SHARED_FILE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .partial: "partial", .unlinkedBlob: "unlinkedBlob", .unusedSharedFile: "unusedSharedFile",
        ]
    }
}

extension Verification {
    /// What a check found.
    public struct State: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The bytes have every hash and size that is known for them, and at least one hash is known.
        public static let good = Self(rawValue: .init(HFC_CHECK_GOOD))
        /// They have not.
        public static let corrupt = Self(rawValue: .init(HFC_CHECK_CORRUPT))
        /// The snapshot names the file, and its content is gone.
        public static let missing = Self(rawValue: .init(HFC_CHECK_MISSING))
        /// No hash is known for it, or it cannot be read.
        public static let unverifiable = Self(rawValue: .init(HFC_CHECK_UNVERIFIABLE))
        /// The tree lists it, and it was never fetched. That is no damage.
        public static let notDownloaded = Self(rawValue: .init(HFC_CHECK_NOT_DOWNLOADED))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .good: "good", .corrupt: "corrupt", .missing: "missing", .unverifiable: "unverifiable",
            .notDownloaded: "notDownloaded",
        ]
    }
}
