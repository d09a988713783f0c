// swift-format-ignore-file
// Code generated from src/ffi by `make header`. DO NOT EDIT.

internal import CHFCache
import Foundation

/// How much of a model is cached.
public struct ModelState: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// None of its weights is here.
    public static let miss = Self(rawValue: .init(HFC_MODEL_MISS))
    /// All its files are here.
    public static let complete = Self(rawValue: .init(HFC_MODEL_COMPLETE))
    /// It lacks some files.
    public static let incomplete = Self(rawValue: .init(HFC_MODEL_INCOMPLETE))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .miss: "miss",
        .complete: "complete",
        .incomplete: "incomplete",
    ]
}

/// How a model's weights are stored.
public struct ModelFormat: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// It is not known, because the model was not found.
    public static let unknown = Self(rawValue: .init(HFC_FORMAT_UNKNOWN))
    /// GGUF, for llama.cpp.
    public static let gguf = Self(rawValue: .init(HFC_FORMAT_GGUF))
    /// A diffusers pipeline.
    public static let diffusers = Self(rawValue: .init(HFC_FORMAT_DIFFUSERS))
    /// Safetensors, in one file or in shards.
    public static let safetensors = Self(rawValue: .init(HFC_FORMAT_SAFETENSORS))
    /// Safetensors or NumPy files for Apple's MLX.
    public static let mlx = Self(rawValue: .init(HFC_FORMAT_MLX))
    /// PyTorch's pickles, which this library never opens.
    public static let pytorch = Self(rawValue: .init(HFC_FORMAT_PYTORCH))
    /// ONNX, with its external data.
    public static let onnx = Self(rawValue: .init(HFC_FORMAT_ONNX))
    /// Core ML packages.
    public static let coreml = Self(rawValue: .init(HFC_FORMAT_COREML))
    /// whisper.cpp's files.
    public static let ggml = Self(rawValue: .init(HFC_FORMAT_GGML))
    /// Any other, such as OpenVINO, TensorFlow or CTranslate2. The model's tag tells which.
    public static let other = Self(rawValue: .init(HFC_FORMAT_OTHER))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .unknown: "unknown",
        .gguf: "gguf",
        .diffusers: "diffusers",
        .safetensors: "safetensors",
        .mlx: "mlx",
        .pytorch: "pytorch",
        .onnx: "onnx",
        .coreml: "coreml",
        .ggml: "ggml",
        .other: "other",
    ]
}

/// What a file is to its model.
public struct FileRole: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The weights, or one shard of them.
    public static let weights = Self(rawValue: .init(HFC_ROLE_WEIGHTS))
    /// The projector of a GGUF model that takes images or sound.
    public static let projector = Self(rawValue: .init(HFC_ROLE_PROJECTOR))
    /// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
    public static let support = Self(rawValue: .init(HFC_ROLE_SUPPORT))
    /// The vocoder or audio tokenizer of a GGUF model that speaks.
    public static let vocoder = Self(rawValue: .init(HFC_ROLE_VOCODER))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .weights: "weights",
        .projector: "projector",
        .support: "support",
        .vocoder: "vocoder",
    ]
}

extension Repo {
    /// The kind of a repo on the Hub.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// A model.
        public static let model = Self(rawValue: .init(HFC_REPO_MODEL))
        /// A dataset.
        public static let dataset = Self(rawValue: .init(HFC_REPO_DATASET))
        /// A Space.
        public static let space = Self(rawValue: .init(HFC_REPO_SPACE))
        /// A kernel.
        public static let kernel = Self(rawValue: .init(HFC_REPO_KERNEL))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .model: "model",
            .dataset: "dataset",
            .space: "space",
            .kernel: "kernel",
        ]
    }
}

extension Scan.Warning {
    /// What is wrong with an entry of the cache.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The entry is not part of the known cache layout. It is left alone.
        public static let unknownEntry = Self(rawValue: .init(HFC_WARNING_UNKNOWN_ENTRY))
        /// The entry could not be read, so its contents are not listed.
        public static let unreadable = Self(rawValue: .init(HFC_WARNING_UNREADABLE))
        /// A link whose target does not exist.
        public static let danglingLink = Self(rawValue: .init(HFC_WARNING_DANGLING_LINK))
        /// A ref file that does not contain a valid commit.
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
            .unknownEntry: "unknownEntry",
            .unreadable: "unreadable",
            .danglingLink: "danglingLink",
            .damagedRef: "damagedRef",
            .refWithoutSnapshot: "refWithoutSnapshot",
            .noSnapshots: "noSnapshots",
            .foreignStore: "foreignStore",
            .tooDeep: "tooDeep",
            .interruptedRemoval: "interruptedRemoval",
        ]
    }
}

extension Scan.Leftover {
    /// The reason that no revision uses a file.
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
            .partial: "partial",
            .unlinkedBlob: "unlinkedBlob",
            .unusedSharedFile: "unusedSharedFile",
        ]
    }
}

extension CacheError {
    /// The result of a call, which says what kind of failure occurred.
    public struct Code: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: Int32
        public init(rawValue: Int32) { self.rawValue = rawValue }

        /// A name, path or option is not valid, or a required argument is missing.
        public static let invalidArgument = Self(rawValue: .init(HFC_INVALID_ARGUMENT))
        /// The call needs a repo, revision or file that is not there.
        public static let notFound = Self(rawValue: .init(HFC_NOT_FOUND))
        /// A name, such as a short hash, matches more than one thing.
        public static let ambiguous = Self(rawValue: .init(HFC_AMBIGUOUS))
        /// The call would overwrite something, and overwriting was not requested.
        public static let alreadyExists = Self(rawValue: .init(HFC_ALREADY_EXISTS))
        /// The user may not do this, or the file system is read-only.
        public static let permissionDenied = Self(rawValue: .init(HFC_PERMISSION_DENIED))
        /// The disk or the quota is full.
        public static let noSpace = Self(rawValue: .init(HFC_NO_SPACE))
        /// Any other failure of the file system.
        public static let io = Self(rawValue: .init(HFC_IO))
        /// Another writer held a lock for longer than the timeout.
        public static let busy = Self(rawValue: .init(HFC_BUSY))
        /// The bytes do not have the declared size or hash.
        public static let mismatch = Self(rawValue: .init(HFC_MISMATCH))
        /// The input exceeds a limit on size or nesting.
        public static let limitExceeded = Self(rawValue: .init(HFC_LIMIT_EXCEEDED))
        /// This build, file system or configuration does not support the operation.
        public static let unsupported = Self(rawValue: .init(HFC_UNSUPPORTED))
        /// A snapshot lacks files that cannot be downloaded. The error lists them.
        public static let incomplete = Self(rawValue: .init(HFC_INCOMPLETE))
        /// The call needs the Hub, and offline mode is on.
        public static let offline = Self(rawValue: .init(HFC_OFFLINE))
        /// The Hub could not be reached, or kept failing.
        public static let network = Self(rawValue: .init(HFC_NETWORK))
        /// The Hub's reply is not valid.
        public static let badReply = Self(rawValue: .init(HFC_BAD_REPLY))
        /// The Hub refused the token.
        public static let unauthorized = Self(rawValue: .init(HFC_UNAUTHORIZED))
        /// The repo is gated, and the user has not been granted access.
        public static let gatedRepo = Self(rawValue: .init(HFC_GATED_REPO))
        /// The Hub has no such repo, or it is private.
        public static let repoNotFound = Self(rawValue: .init(HFC_REPO_NOT_FOUND))
        /// The repo has no such revision.
        public static let revisionNotFound = Self(rawValue: .init(HFC_REVISION_NOT_FOUND))
        /// The revision has no such file.
        public static let entryNotFound = Self(rawValue: .init(HFC_ENTRY_NOT_FOUND))
        /// A bug in this library.
        public static let internalError = Self(rawValue: .init(HFC_INTERNAL))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .invalidArgument: "invalidArgument",
            .notFound: "notFound",
            .ambiguous: "ambiguous",
            .alreadyExists: "alreadyExists",
            .permissionDenied: "permissionDenied",
            .noSpace: "noSpace",
            .io: "io",
            .busy: "busy",
            .mismatch: "mismatch",
            .limitExceeded: "limitExceeded",
            .unsupported: "unsupported",
            .incomplete: "incomplete",
            .offline: "offline",
            .network: "network",
            .badReply: "badReply",
            .unauthorized: "unauthorized",
            .gatedRepo: "gatedRepo",
            .repoNotFound: "repoNotFound",
            .revisionNotFound: "revisionNotFound",
            .entryNotFound: "entryNotFound",
            .internalError: "internalError",
        ]
    }
}

extension Cache {
    /// A folder that Hugging Face libraries use.
    public struct Folder: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The Hugging Face home folder. By default it holds the other folders and the token file.
        public static let home = Self(rawValue: .init(HFC_FOLDER_HOME))
        /// The cache's root, which holds the repos.
        public static let hub = Self(rawValue: .init(HFC_FOLDER_HUB))
        /// The folder for files that libraries derive or download themselves.
        public static let assets = Self(rawValue: .init(HFC_FOLDER_ASSETS))
        /// The folder for what `hf_xet` keeps to speed up uploads.
        public static let xet = Self(rawValue: .init(HFC_FOLDER_XET))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .home: "home",
            .hub: "hub",
            .assets: "assets",
            .xet: "xet",
        ]
    }
}

extension Cache {
    /// An on/off setting that Hugging Face libraries share.
    public struct Switch: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// Write real files into snapshots instead of symlinks (`HF_HUB_DISABLE_SYMLINKS`).
        public static let disableSymlinks = Self(rawValue: .init(HFC_SWITCH_DISABLE_SYMLINKS))
        /// The app should not warn when the file system forces copies (`HF_HUB_DISABLE_SYMLINKS_WARNING`).
        public static let disableSymlinksWarning = Self(rawValue: .init(HFC_SWITCH_DISABLE_SYMLINKS_WARNING))
        /// Keep new files out of the shared store (`HF_HUB_DISABLE_SHARED_BLOBS` or `HF_HUB_DISABLE_XET`).
        public static let disableSharedBlobs = Self(rawValue: .init(HFC_SWITCH_DISABLE_SHARED_BLOBS))
        /// Make no network requests (`HF_HUB_OFFLINE`).
        public static let offline = Self(rawValue: .init(HFC_SWITCH_OFFLINE))
        /// Begin a write even if the disk reports too little room (`HFCACHE_DISABLE_SPACE_CHECK`). APFS leaves out the
        /// space that it would purge.
        public static let disableSpaceCheck = Self(rawValue: .init(HFC_SWITCH_DISABLE_SPACE_CHECK))
        /// Copy what a download takes from a layer, so that it outlasts the layer (`HFCACHE_COPY_FROM_LAYERS`). By
        /// default it is linked.
        public static let copyFromLayers = Self(rawValue: .init(HFC_SWITCH_COPY_FROM_LAYERS))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .disableSymlinks: "disableSymlinks",
            .disableSymlinksWarning: "disableSymlinksWarning",
            .disableSharedBlobs: "disableSharedBlobs",
            .offline: "offline",
            .disableSpaceCheck: "disableSpaceCheck",
            .copyFromLayers: "copyFromLayers",
        ]
    }
}

extension Lookup {
    /// What the cache knows about a file.
    public struct State: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The file is not cached, and may or may not exist on the Hub.
        public static let miss = Self(rawValue: .init(HFC_LOOKUP_MISS))
        /// The file is cached.
        public static let cached = Self(rawValue: .init(HFC_LOOKUP_CACHED))
        /// The cache has recorded that the Hub has no such file at this commit.
        public static let absent = Self(rawValue: .init(HFC_LOOKUP_ABSENT))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .miss: "miss",
            .cached: "cached",
            .absent: "absent",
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
        /// The snapshot has every file of its tree that the patterns select.
        public static let complete = Self(rawValue: .init(HFC_SNAPSHOT_COMPLETE))
        /// The snapshot lacks some of the selected files.
        public static let incomplete = Self(rawValue: .init(HFC_SNAPSHOT_INCOMPLETE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .unknown: "unknown",
            .complete: "complete",
            .incomplete: "incomplete",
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
        /// It came from the cached ref.
        public static let cache = Self(rawValue: .init(HFC_PIN_FROM_CACHE))
        /// It came from the Hub.
        public static let hub = Self(rawValue: .init(HFC_PIN_FROM_HUB))
        /// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of
        /// date.
        public static let fallback = Self(rawValue: .init(HFC_PIN_FROM_FALLBACK))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .caller: "caller",
            .cache: "cache",
            .hub: "hub",
            .fallback: "fallback",
        ]
    }
}

extension CacheProgress {
    /// What a call is doing.
    public struct Phase: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// Anything but a download.
        public static let working = Self(rawValue: .init(HFC_PHASE_WORKING))
        /// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
        public static let listing = Self(rawValue: .init(HFC_PHASE_LISTING))
        /// Another writer has the file. The bytes are those that it has so far.
        public static let waiting = Self(rawValue: .init(HFC_PHASE_WAITING))
        /// Hashing what an earlier attempt left.
        public static let checking = Self(rawValue: .init(HFC_PHASE_CHECKING))
        /// Receiving bytes.
        public static let downloading = Self(rawValue: .init(HFC_PHASE_DOWNLOADING))
        /// Hashing the rest of a file that has arrived, and putting it on disk.
        public static let verifying = Self(rawValue: .init(HFC_PHASE_VERIFYING))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .working: "working",
            .listing: "listing",
            .waiting: "waiting",
            .checking: "checking",
            .downloading: "downloading",
            .verifying: "verifying",
        ]
    }
}

/// What a notice is about.
public struct NoticeKind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
    public static let leftBehind = Self(rawValue: .init(HFC_NOTICE_LEFT_BEHIND))
    /// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
    public static let refNotMoved = Self(rawValue: .init(HFC_NOTICE_REF_NOT_MOVED))
    /// The Hub has a newer revision, or may have one, and the cached one is given.
    public static let cachedRevision = Self(rawValue: .init(HFC_NOTICE_CACHED_REVISION))
    /// The Hub refused the token, and the call went on without it or with what is cached.
    public static let tokenRefused = Self(rawValue: .init(HFC_NOTICE_TOKEN_REFUSED))
    /// A layer or a folder to reuse files from cannot be read, and is skipped.
    public static let skippedFolder = Self(rawValue: .init(HFC_NOTICE_SKIPPED_FOLDER))
    /// Files of another app had content that was wanted. The notice has the bytes.
    public static let reused = Self(rawValue: .init(HFC_NOTICE_REUSED))
    /// A file that somebody had edited was in the way. The message says where it is now.
    public static let setAside = Self(rawValue: .init(HFC_NOTICE_SET_ASIDE))
    /// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
    public static let mirror = Self(rawValue: .init(HFC_NOTICE_MIRROR))
    /// A model was fetched without large files beside it that no loader is known to read.
    public static let leftOut = Self(rawValue: .init(HFC_NOTICE_LEFT_OUT))
    /// A pull has evicted models to make room. The message has the commands that fetch them again.
    public static let evicted = Self(rawValue: .init(HFC_NOTICE_EVICTED))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .leftBehind: "leftBehind",
        .refNotMoved: "refNotMoved",
        .cachedRevision: "cachedRevision",
        .tokenRefused: "tokenRefused",
        .skippedFolder: "skippedFolder",
        .reused: "reused",
        .setAside: "setAside",
        .mirror: "mirror",
        .leftOut: "leftOut",
        .evicted: "evicted",
    ]
}

extension Cache {
    /// What happens to the source of a file that is stored.
    public struct Transfer: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The source is left unchanged.
        public static let copy = Self(rawValue: .init(HFC_TRANSFER_COPY))
        /// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
        public static let move = Self(rawValue: .init(HFC_TRANSFER_MOVE))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .copy: "copy",
            .move: "move",
        ]
    }
}

/// Why a request got no whole reply. It decides whether the request is repeated.
public struct RequestFailure: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// The connection broke or timed out. The request is repeated. Give this one when in doubt.
    public static let interrupted = Self(rawValue: .init(HFC_REQUEST_INTERRUPTED))
    /// No connection was made. The request is repeated, unless the cache can answer.
    public static let unreachable = Self(rawValue: .init(HFC_REQUEST_UNREACHABLE))
    /// Repeating it would not help, as with a certificate or a proxy's rule.
    public static let refused = Self(rawValue: .init(HFC_REQUEST_REFUSED))
    /// What came back is not HTTP.
    public static let malformed = Self(rawValue: .init(HFC_REQUEST_MALFORMED))
    /// The reply's headers are too long.
    public static let headTooLong = Self(rawValue: .init(HFC_REQUEST_HEAD_TOO_LONG))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .interrupted: "interrupted",
        .unreachable: "unreachable",
        .refused: "refused",
        .malformed: "malformed",
        .headTooLong: "headTooLong",
    ]
}

extension Plan.Item {
    /// The kind of thing that a plan's item refers to.
    public struct Kind: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// A repo's folder. Its contents are separate items.
        public static let repo = Self(rawValue: .init(HFC_ITEM_REPO))
        /// A snapshot, with its tree and its records of files that the Hub does not have.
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
        /// The list of the repos that use a file in the shared store.
        public static let manifest = Self(rawValue: .init(HFC_ITEM_MANIFEST))
        /// Any other file or folder.
        public static let other = Self(rawValue: .init(HFC_ITEM_OTHER))
        /// A target of a delete that matches nothing in the cache.
        public static let target = Self(rawValue: .init(HFC_ITEM_TARGET))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .repo: "repo",
            .revision: "revision",
            .file: "file",
            .ref: "ref",
            .blob: "blob",
            .sharedFile: "sharedFile",
            .partial: "partial",
            .manifest: "manifest",
            .other: "other",
            .target: "target",
        ]
    }
}

extension Plan {
    /// What is done to an item.
    public struct Action: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// It is left unchanged.
        public static let keep = Self(rawValue: .init(HFC_ACTION_KEEP))
        /// It is removed.
        public static let remove = Self(rawValue: .init(HFC_ACTION_REMOVE))
        /// It is replaced with a standard relative link.
        public static let relink = Self(rawValue: .init(HFC_ACTION_RELINK))
        /// It is written again.
        public static let rewrite = Self(rawValue: .init(HFC_ACTION_REWRITE))
        /// It is created.
        public static let create = Self(rawValue: .init(HFC_ACTION_CREATE))
        /// It becomes a link to the shared store.
        public static let share = Self(rawValue: .init(HFC_ACTION_SHARE))
        /// It is copied into another cache.
        public static let copy = Self(rawValue: .init(HFC_ACTION_COPY))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .keep: "keep",
            .remove: "remove",
            .relink: "relink",
            .rewrite: "rewrite",
            .create: "create",
            .share: "share",
            .copy: "copy",
        ]
    }
}

extension Plan {
    /// The reason that an item is changed or kept.
    public struct Reason: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The caller named it, or the repo or revision that contains it.
        public static let named = Self(rawValue: .init(HFC_REASON_NAMED))
        /// No ref points at the revision.
        public static let detached = Self(rawValue: .init(HFC_REASON_DETACHED))
        /// It is the least recently used, and the cache is over its size cap.
        public static let leastRecentlyUsed = Self(rawValue: .init(HFC_REASON_LEAST_RECENTLY_USED))
        /// Everything that uses it is being removed.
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
        /// The link is absolute, or otherwise not in the standard form.
        public static let oddLink = Self(rawValue: .init(HFC_REASON_ODD_LINK))
        /// It is a real file where a link is expected.
        public static let copy = Self(rawValue: .init(HFC_REASON_COPY))
        /// It is malformed in a way that makes other clients fail.
        public static let damaged = Self(rawValue: .init(HFC_REASON_DAMAGED))
        /// What it points at does not exist.
        public static let dangling = Self(rawValue: .init(HFC_REASON_DANGLING))
        /// Its content does not match its hash or size.
        public static let corrupt = Self(rawValue: .init(HFC_REASON_CORRUPT))
        /// It is not in the cache.
        public static let notCached = Self(rawValue: .init(HFC_REASON_NOT_CACHED))
        /// It no longer existed when the plan was executed.
        public static let vanished = Self(rawValue: .init(HFC_REASON_VANISHED))
        /// Something that is being kept still uses it.
        public static let inUse = Self(rawValue: .init(HFC_REASON_IN_USE))
        /// Another client is writing there.
        public static let busy = Self(rawValue: .init(HFC_REASON_BUSY))
        /// It is younger than the minimum age, so a client may still be writing it.
        public static let recent = Self(rawValue: .init(HFC_REASON_RECENT))
        /// It has changed since the plan was made.
        public static let changed = Self(rawValue: .init(HFC_REASON_CHANGED))
        /// Its path goes through a symlink, and the library never changes anything through one.
        public static let behindLink = Self(rawValue: .init(HFC_REASON_BEHIND_LINK))
        /// It holds the last copy of a file.
        public static let lastCopy = Self(rawValue: .init(HFC_REASON_LAST_COPY))
        /// The caller protected its repo.
        public static let protected = Self(rawValue: .init(HFC_REASON_PROTECTED))
        /// Something that may use it cannot be read.
        public static let unreadable = Self(rawValue: .init(HFC_REASON_UNREADABLE))
        /// The shared file's manifest is missing or damaged, so its users are not known.
        public static let noManifest = Self(rawValue: .init(HFC_REASON_NO_MANIFEST))
        /// It contains something that is not part of the known cache layout.
        public static let unknown = Self(rawValue: .init(HFC_REASON_UNKNOWN))
        /// The call was cancelled before it reached this item.
        public static let cancelled = Self(rawValue: .init(HFC_REASON_CANCELLED))
        /// A file system operation failed. The item's detail has the error.
        public static let failed = Self(rawValue: .init(HFC_REASON_FAILED))
        /// A program has a lease on it, as while it has the model loaded.
        public static let leased = Self(rawValue: .init(HFC_REASON_LEASED))
        /// The user keeps it: see `Cache.keep`.
        public static let kept = Self(rawValue: .init(HFC_REASON_KEPT))
        /// A folder of exported links leads to it.
        public static let exported = Self(rawValue: .init(HFC_REASON_EXPORTED))
        /// It was asked for by its commit.
        public static let pinned = Self(rawValue: .init(HFC_REASON_PINNED))
        /// It is an old version that was used after the new one arrived.
        public static let stillUsed = Self(rawValue: .init(HFC_REASON_STILL_USED))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .named: "named",
            .detached: "detached",
            .leastRecentlyUsed: "leastRecentlyUsed",
            .unused: "unused",
            .unlinked: "unlinked",
            .abandoned: "abandoned",
            .empty: "empty",
            .interrupted: "interrupted",
            .duplicate: "duplicate",
            .oddLink: "oddLink",
            .copy: "copy",
            .damaged: "damaged",
            .dangling: "dangling",
            .corrupt: "corrupt",
            .notCached: "notCached",
            .vanished: "vanished",
            .inUse: "inUse",
            .busy: "busy",
            .recent: "recent",
            .changed: "changed",
            .behindLink: "behindLink",
            .lastCopy: "lastCopy",
            .protected: "protected",
            .unreadable: "unreadable",
            .noManifest: "noManifest",
            .unknown: "unknown",
            .cancelled: "cancelled",
            .failed: "failed",
            .leased: "leased",
            .kept: "kept",
            .exported: "exported",
            .pinned: "pinned",
            .stillUsed: "stillUsed",
        ]
    }
}

/// How something that is held differs from upstream.
public struct UpdateState: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// Its content has changed, and an update fetches it.
    public static let changed = Self(rawValue: .init(HFC_UPDATE_CHANGED))
    /// Only files beside a repo's models have changed, such as the README.
    public static let incidental = Self(rawValue: .init(HFC_UPDATE_INCIDENTAL))
    /// It is gone or renamed upstream. The old copy stays.
    public static let gone = Self(rawValue: .init(HFC_UPDATE_GONE))
    /// The Hub has no such repo or ref, or does not show it to this user.
    public static let unavailable = Self(rawValue: .init(HFC_UPDATE_UNAVAILABLE))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .changed: "changed",
        .incidental: "incidental",
        .gone: "gone",
        .unavailable: "unavailable",
    ]
}

extension Verification {
    /// The result of verifying a file.
    public struct State: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
        public let rawValue: UInt32
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// The content matches every known hash and size, and at least one hash is known.
        public static let good = Self(rawValue: .init(HFC_CHECK_GOOD))
        /// The content does not match a known hash or size.
        public static let corrupt = Self(rawValue: .init(HFC_CHECK_CORRUPT))
        /// The snapshot has a link for the file, but its content is gone.
        public static let missing = Self(rawValue: .init(HFC_CHECK_MISSING))
        /// No hash is known for it, or it cannot be read.
        public static let unverifiable = Self(rawValue: .init(HFC_CHECK_UNVERIFIABLE))
        /// The tree lists the file, but it was never downloaded. This is not damage.
        public static let notDownloaded = Self(rawValue: .init(HFC_CHECK_NOT_DOWNLOADED))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .good: "good",
            .corrupt: "corrupt",
            .missing: "missing",
            .unverifiable: "unverifiable",
            .notDownloaded: "notDownloaded",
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
        /// `hf download --local-dir` recorded it, and no file has been changed or added since.
        public static let metadata = Self(rawValue: .init(HFC_COMMIT_FROM_METADATA))
        /// It is a hash of the files' names and contents. The Hub does not know it.
        public static let content = Self(rawValue: .init(HFC_COMMIT_FROM_CONTENT))

        public var description: String { name(in: Self.names) }

        private static let names: [Self: String] = [
            .caller: "caller",
            .metadata: "metadata",
            .content: "content",
        ]
    }
}

/// What the files of an exported folder are.
public struct ExportMode: RawRepresentable, Hashable, Sendable, CustomStringConvertible {
    public let rawValue: UInt32
    public init(rawValue: UInt32) { self.rawValue = rawValue }

    /// Files of their own, which may be edited, and outlast the cache.
    public static let copy = Self(rawValue: .init(HFC_EXPORT_COPY))
    /// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the
    /// cache.
    public static let symlink = Self(rawValue: .init(HFC_EXPORT_SYMLINK))
    /// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
    /// corrupts the cache.
    public static let hardLink = Self(rawValue: .init(HFC_EXPORT_HARD_LINK))

    public var description: String { name(in: Self.names) }

    private static let names: [Self: String] = [
        .copy: "copy",
        .symlink: "symlink",
        .hardLink: "hardLink",
    ]
}
