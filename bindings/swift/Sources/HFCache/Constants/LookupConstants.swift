internal import CHFCache

extension Lookup {
    /// What the cache knows about a file.
    public struct State: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The cache does not know the file.
        public static let miss = Self(rawValue: .init(HFC_LOOKUP_MISS))
        /// The file is here.
        public static let cached = Self(rawValue: .init(HFC_LOOKUP_CACHED))
        /// The Hub has no such file at this commit.
        public static let absent = Self(rawValue: .init(HFC_LOOKUP_ABSENT))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .miss: "miss", .cached: "cached", .absent: "absent",
        ]
    }
}

extension Pin {
    /// Where a pin's commit came from.
    public struct Source: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The caller gave the commit.
        public static let caller = Self(rawValue: .init(HFC_PIN_FROM_CALLER))
        /// The cached ref.
        public static let cache = Self(rawValue: .init(HFC_PIN_FROM_CACHE))
        /// The Hub.
        public static let hub = Self(rawValue: .init(HFC_PIN_FROM_HUB))
        /// The cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
        public static let fallback = Self(rawValue: .init(HFC_PIN_FROM_FALLBACK))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .caller: "caller", .cache: "cache", .hub: "hub", .fallback: "fallback",
        ]
    }
}

extension Snapshot {
    /// Whether a snapshot has the files that were asked for.
    public struct Completeness: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// There is no cached tree to compare with.
        public static let unknown = Self(rawValue: .init(HFC_SNAPSHOT_UNKNOWN))
        /// It holds every file of its tree that the patterns select.
        public static let complete = Self(rawValue: .init(HFC_SNAPSHOT_COMPLETE))
        /// It lacks some.
        public static let incomplete = Self(rawValue: .init(HFC_SNAPSHOT_INCOMPLETE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .unknown: "unknown", .complete: "complete", .incomplete: "incomplete",
        ]
    }
}
