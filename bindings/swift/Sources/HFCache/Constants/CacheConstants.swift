internal import CHFCache

extension Cache {
    /// One of the folders of the ecosystem.
    public struct Folder: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The parent of the others by default, and of the token file.
        public static let home = Self(rawValue: .init(HFC_FOLDER_HOME))
        /// The cache of repos: the root.
        public static let hub = Self(rawValue: .init(HFC_FOLDER_HUB))
        /// Files that libraries derive or fetch themselves.
        public static let assets = Self(rawValue: .init(HFC_FOLDER_ASSETS))
        /// What `hf_xet` keeps to speed up uploads.
        public static let xet = Self(rawValue: .init(HFC_FOLDER_XET))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .home: "home", .hub: "hub", .assets: "assets", .xet: "xet",
        ]
    }
}

extension Cache {
    /// One of the on/off settings of the ecosystem.
    public struct Switch: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// Write copies into snapshots, and no links.
        public static let disableSymlinks = Self(rawValue: .init(HFC_SWITCH_DISABLE_SYMLINKS))
        /// The app should not warn when the file system forces copies.
        public static let disableSymlinksWarning = Self(rawValue: .init(HFC_SWITCH_DISABLE_SYMLINKS_WARNING))
        /// Keep new files out of the shared store.
        public static let disableSharedBlobs = Self(rawValue: .init(HFC_SWITCH_DISABLE_SHARED_BLOBS))
        /// Make no request.
        public static let offline = Self(rawValue: .init(HFC_SWITCH_OFFLINE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .disableSymlinks: "disableSymlinks", .disableSymlinksWarning: "disableSymlinksWarning",
            .disableSharedBlobs: "disableSharedBlobs", .offline: "offline",
        ]
    }
}

extension Cache {
    /// What becomes of a file that is stored.
    public struct Transfer: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// It stays as it is.
        public static let copy = Self(rawValue: .init(HFC_TRANSFER_COPY))
        /// It is gone once it is stored, and stays on failure. On the cache's own disk, no byte is copied.
        public static let move = Self(rawValue: .init(HFC_TRANSFER_MOVE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .copy: "copy", .move: "move",
        ]
    }
}

extension Imported {
    /// Where an imported revision's commit came from.
    public struct CommitSource: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The caller gave it.
        public static let caller = Self(rawValue: .init(HFC_COMMIT_FROM_CALLER))
        /// `hf download --local-dir` recorded it, and the files are as it left them, with none added.
        public static let metadata = Self(rawValue: .init(HFC_COMMIT_FROM_METADATA))
        /// It is a hash of the files' names and contents. The Hub does not know it.
        public static let content = Self(rawValue: .init(HFC_COMMIT_FROM_CONTENT))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .caller: "caller", .metadata: "metadata", .content: "content",
        ]
    }
}
