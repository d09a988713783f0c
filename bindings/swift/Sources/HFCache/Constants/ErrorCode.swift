internal import CHFCache

extension CacheError {
    /// The class of a failure.
    public struct Code: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: Int32
        public init(rawValue: Int32) { self.rawValue = rawValue }

        /// A name, path or option is not valid.
        public static let invalidArgument = Self(rawValue: HFC_INVALID_ARGUMENT)
        /// The call needs a repo, revision or file that is not there.
        public static let notFound = Self(rawValue: HFC_NOT_FOUND)
        /// A name fits several things, and none was chosen.
        public static let ambiguous = Self(rawValue: HFC_AMBIGUOUS)
        /// The call would replace something, and was not told to.
        public static let alreadyExists = Self(rawValue: HFC_ALREADY_EXISTS)
        /// The user may not do this, or the file system is read-only.
        public static let permissionDenied = Self(rawValue: HFC_PERMISSION_DENIED)
        /// The disk or the quota is full.
        public static let noSpace = Self(rawValue: HFC_NO_SPACE)
        /// Any other failure of the file system.
        public static let io = Self(rawValue: HFC_IO)
        /// Another writer held a lock for longer than the timeout.
        public static let busy = Self(rawValue: HFC_BUSY)
        /// The bytes do not have the declared size or hash.
        public static let mismatch = Self(rawValue: HFC_MISMATCH)
        /// The input is past a limit of size or nesting.
        public static let limitExceeded = Self(rawValue: HFC_LIMIT_EXCEEDED)
        /// This build, file system or configuration cannot do it.
        public static let unsupported = Self(rawValue: HFC_UNSUPPORTED)
        /// A snapshot lacks files that cannot be fetched: see ``CacheError/missingFiles``.
        public static let incomplete = Self(rawValue: HFC_INCOMPLETE)
        /// The call needs the Hub, and offline mode is on.
        public static let offline = Self(rawValue: HFC_OFFLINE)
        /// The Hub could not be reached, or kept failing.
        public static let network = Self(rawValue: HFC_NETWORK)
        /// The Hub's reply is not valid.
        public static let badReply = Self(rawValue: HFC_BAD_REPLY)
        /// The Hub refused the token.
        public static let unauthorized = Self(rawValue: HFC_UNAUTHORIZED)
        /// The repo is gated, and the user has not been let in.
        public static let gatedRepo = Self(rawValue: HFC_GATED_REPO)
        /// The Hub has no such repo, or it is private.
        public static let repoNotFound = Self(rawValue: HFC_REPO_NOT_FOUND)
        /// The repo has no such revision.
        public static let revisionNotFound = Self(rawValue: HFC_REVISION_NOT_FOUND)
        /// The revision has no such file.
        public static let entryNotFound = Self(rawValue: HFC_ENTRY_NOT_FOUND)
        /// A bug in this library.
        public static let internalError = Self(rawValue: HFC_INTERNAL)

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .invalidArgument: "invalidArgument", .notFound: "notFound", .ambiguous: "ambiguous",
            .alreadyExists: "alreadyExists", .permissionDenied: "permissionDenied", .noSpace: "noSpace", .io: "io",
            .busy: "busy", .mismatch: "mismatch", .limitExceeded: "limitExceeded", .unsupported: "unsupported",
            .incomplete: "incomplete", .offline: "offline", .network: "network", .badReply: "badReply",
            .unauthorized: "unauthorized", .gatedRepo: "gatedRepo", .repoNotFound: "repoNotFound",
            .revisionNotFound: "revisionNotFound", .entryNotFound: "entryNotFound", .internalError: "internalError",
        ]
    }
}
