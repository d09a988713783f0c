// swift-format-ignore-file
// Code generated from src/ffi by `make header`. DO NOT EDIT.

internal import CHFCache
import Foundation

/// One file of a model.
public struct ModelFile: Hashable, Sendable {
    /// Its path in the repo.
    public let name: String
    /// Where it is, or will be.
    public var url: URL { path.file }
    let path: Path
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    public let size: Int64
    /// What it is to the model.
    public let role: FileRole
    /// Whether the snapshot has it.
    public let isCached: Bool

    init(_ row: hfc_model_file) {
        self.name = String(required: row.name)
        self.path = Path(row.path)
        self.size = Int64(clamping: row.size)
        self.role = FileRole(rawValue: row.role)
        self.isCached = row.is_cached
    }
}

/// What a model's headers and config say about it.
public struct ModelFacts: Hashable, Sendable {
    /// Such as "llama" or "bert", or nil if its files do not say.
    public let architecture: String?
    /// Such as "Q4_K_M", "awq 4-bit" or "BF16", or nil if its files do not say.
    public let quantization: String?
    /// The elements of all tensors in all shards, or 0 if they cannot be counted.
    public let parameters: Int64
    /// The most tokens that it was trained for, or 0 if its files do not say.
    public let contextLength: Int64
    /// Its format. Only the header tells some MLX models from other safetensors.
    public let format: ModelFormat
    /// Why its config gave no facts, with that file's path. Otherwise nil.
    public let warning: String?

    init(_ row: hfc_model_facts) {
        self.architecture = String(c: row.architecture)
        self.quantization = String(c: row.quantization)
        self.parameters = Int64(clamping: row.parameters)
        self.contextLength = Int64(clamping: row.context_length)
        self.format = ModelFormat(rawValue: row.format)
        self.warning = String(c: row.warning)
    }
}

extension Scan {
    /// A file that no revision uses.
    public struct Leftover: Hashable, Sendable {
        /// The file.
        public var url: URL { path.file }
        let path: Path
        /// The repo that it is in, or nil.
        public let repo: Repo?
        /// The size of its content in bytes.
        public let size: Int64
        /// When it was last written.
        public let lastModified: Date?
        /// Why no revision uses it.
        public let kind: Scan.Leftover.Kind

        init(_ row: hfc_leftover) {
            self.path = Path(row.path)
            self.repo = Repo(row.repo_type, row.repo_id)
            self.size = Int64(clamping: row.size)
            self.lastModified = Date(nanoseconds: row.last_modified_ns)
            self.kind = Scan.Leftover.Kind(rawValue: row.kind)
        }
    }
}

extension Scan {
    /// A problem with one entry of the cache.
    public struct Warning: Hashable, Sendable {
        /// The file or folder that has the problem.
        public var url: URL { path.file }
        let path: Path
        /// A sentence that names the path and the cause.
        public let message: String
        /// The repo that it is in, or nil.
        public let repo: Repo?
        /// What is wrong.
        public let kind: Scan.Warning.Kind

        init(_ row: hfc_warning) {
            self.path = Path(row.path)
            self.message = String(required: row.message)
            self.repo = Repo(row.repo_type, row.repo_id)
            self.kind = Scan.Warning.Kind(rawValue: row.kind)
        }
    }
}

extension Scan {
    /// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
    public struct Reclaimable: Hashable, Sendable {
        /// Bytes that only detached revisions use. A prune frees them.
        public let detachedBytes: Int64
        /// Partial downloads, in progress or not. A prune frees the abandoned ones.
        public let partialBytes: Int64
        /// Unlinked blobs and unused shared files. A prune frees them.
        public let unlinkedBytes: Int64
        /// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
        public let duplicateBytes: Int64

        init(_ row: hfc_reclaimable) {
            self.detachedBytes = Int64(clamping: row.detached_bytes)
            self.partialBytes = Int64(clamping: row.partial_bytes)
            self.unlinkedBytes = Int64(clamping: row.unlinked_bytes)
            self.duplicateBytes = Int64(clamping: row.duplicate_bytes)
        }
    }
}

/// A file that is in the cache.
public struct CachedFile: Hashable, Sendable {
    /// The path to open, which is under `snapshots/`.
    public var url: URL { path.file }
    let path: Path
    /// The blob that the file links to, or the file's own path for a copy.
    public var blobURL: URL { blobPath.file }
    let blobPath: Path
    /// The commit that it belongs to.
    public let commit: String
    /// The file's etag, which names its blob. Nil for a copy.
    public let etag: String?
    /// Its size in bytes.
    public let size: Int64

    init(_ row: hfc_cached_file) {
        self.path = Path(row.path)
        self.blobPath = Path(row.blob_path)
        self.commit = String(required: row.commit)
        self.etag = String(c: row.etag)
        self.size = Int64(clamping: row.size)
    }
}

/// A branch or a tag, and the commit that it points at.
public struct Ref: Hashable, Sendable {
    /// The ref's name, such as "main" or "refs/pr/1".
    public let name: String
    /// The commit. Its snapshot may be missing.
    public let commit: String

    init(_ row: hfc_ref_info) {
        self.name = String(required: row.name)
        self.commit = String(required: row.commit)
    }
}

/// The progress of a call. A download's counts never go back. Other calls count each stage from zero.
public struct CacheProgress: Hashable, Sendable {
    /// Bytes read, written or freed so far.
    public let completedBytes: Int64
    /// The total number of bytes.
    public let totalBytes: Int64
    /// Files or steps finished so far.
    public let completedItems: Int
    /// The total number of files or steps.
    public let totalItems: Int
    /// Bytes that a download has received. Its speed is how fast this grows.
    public let networkBytes: Int64
    /// The part of `done_bytes` that a download found on disk.
    public let foundBytes: Int64
    /// The file that the phase is about, as a path in the repo, or nil.
    public let filename: String?
    /// What the call is doing.
    public let phase: CacheProgress.Phase
    /// The bytes that a download has copied from an old version. They are among those found. This count alone goes
    /// back, when the hash shows that some must be fetched after all.
    public let copiedBytes: Int64

    init(_ row: hfc_progress) {
        self.completedBytes = Int64(clamping: row.done_bytes)
        self.totalBytes = Int64(clamping: row.total_bytes)
        self.completedItems = Int(clamping: row.done_items)
        self.totalItems = Int(clamping: row.total_items)
        self.networkBytes = Int64(clamping: row.network_bytes)
        self.foundBytes = Int64(clamping: row.found_bytes)
        self.filename = String(c: row.filename)
        self.phase = CacheProgress.Phase(rawValue: row.phase)
        self.copiedBytes = Int64(clamping: row.copied_bytes)
    }
}

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
public struct Notice: Hashable, Sendable {
    /// A sentence for people.
    public let message: String
    /// The file concerned, as a path in the repo, or nil.
    public let filename: String?
    /// What it is about.
    public let kind: NoticeKind
    /// The bytes that were reused, or 0 in a notice of another kind.
    public let bytes: Int64

    init(_ row: hfc_notice) {
        self.message = String(required: row.message)
        self.filename = String(c: row.filename)
        self.kind = NoticeKind(rawValue: row.kind)
        self.bytes = Int64(clamping: row.bytes)
    }
}

/// Some bytes of a file that follow each other.
public struct ByteRange: Hashable, Sendable {
    /// Where they start.
    public let offset: Int64
    /// How many they are.
    public let size: Int64

    init(_ row: hfc_byte_range) {
        self.offset = Int64(clamping: row.offset)
        self.size = Int64(clamping: row.size)
    }
}

/// One file of a download.
public struct DownloadFile: Hashable, Sendable {
    /// The file's path in the repo.
    public let name: String
    /// The name of its blob.
    public let etag: String
    /// The Xet hash that the Hub gives, or nil.
    public let xetHash: String?
    /// The size of the content in bytes.
    public let size: Int64
    /// The bytes still to fetch. Content that several files share counts for the first of them.
    public let neededBytes: Int64
    /// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
    public let isStored: Bool
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the
    /// rest.
    public let expectedBytes: Int64

    init(_ row: hfc_download_file) {
        self.name = String(required: row.name)
        self.etag = String(required: row.etag)
        self.xetHash = String(c: row.xet_hash)
        self.size = Int64(clamping: row.size)
        self.neededBytes = Int64(clamping: row.needed_bytes)
        self.isStored = row.is_stored
        self.expectedBytes = Int64(clamping: row.expected_bytes)
    }
}

/// Something that is kept.
public struct KeepInfo: Hashable, Sendable {
    /// As `Cache.unkeep` and `hfc_targets_add` take it.
    public let target: String

    init(_ row: hfc_keep_info) {
        self.target = String(required: row.target)
    }
}

extension Plan {
    /// One thing that a plan changes or keeps, with the reason.
    public struct Item: Hashable, Sendable {
        /// The file or folder.
        public var url: URL { path.file }
        let path: Path
        /// The repo that it is in, or nil. For a shared file, the repo whose removal frees it.
        public let repo: Repo?
        /// The revision that it is in, or nil. For a ref, a blob or a shared file, the revision that it is removed
        /// with.
        public let commit: String?
        /// The reason in a few words, such as "least recently used".
        public let reasonText: String
        /// More about the reason, to show to the user. It may be empty.
        public let detail: String
        /// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
        public let freedBytes: Int64
        /// The kind of thing that it is.
        public let kind: Plan.Item.Kind
        /// What is done to it.
        public let action: Plan.Action
        /// Why it is changed or kept.
        public let reason: Plan.Reason
        /// Whether it is a detached revision with a file that no other revision of its repo has.
        public let isLastCopy: Bool
        /// In a copy or a move, the bytes that this item takes in the other cache.
        public let neededBytes: Int64

        init(_ row: hfc_item) {
            self.path = Path(row.path)
            self.repo = Repo(row.repo_type, row.repo_id)
            self.commit = String(c: row.commit)
            self.reasonText = String(required: row.reason_text)
            self.detail = String(required: row.detail)
            self.freedBytes = Int64(clamping: row.freed_bytes)
            self.kind = Plan.Item.Kind(rawValue: row.kind)
            self.action = Plan.Action(rawValue: row.action)
            self.reason = Plan.Reason(rawValue: row.reason)
            self.isLastCopy = row.is_last_copy
            self.neededBytes = Int64(clamping: row.needed_bytes)
        }
    }
}

/// A model that a plan removes from one revision, or a revision that has none.
public struct Removed: Hashable, Sendable {
    /// The model's name, or nil for a revision that has none.
    public let model: String?
    /// Its repo.
    public let repo: Repo
    /// The revision.
    public let commit: String
    /// The bytes of its files. Those that something else uses are not freed.
    public let size: Int64
    /// When it was last used.
    public let lastUsed: Date?
    /// Whether another version of the model stays.
    public let isOldVersion: Bool

    init(_ row: hfc_removed) {
        self.model = String(c: row.model)
        self.repo = Repo(row.repo_type, required: row.repo_id)
        self.commit = String(required: row.commit)
        self.size = Int64(clamping: row.size)
        self.lastUsed = Date(nanoseconds: row.last_used_ns)
        self.isOldVersion = row.is_old_version
    }
}

/// A model, or the other files of a repo, that upstream no longer has as they are held.
public struct UpdateInfo: Hashable, Sendable {
    /// The model's name, or nil for the files that belong to no model, as in a dataset.
    public let model: String?
    /// The repo.
    public let repo: Repo
    /// The ref that was compared.
    public let refName: String
    /// The revision that holds it now.
    public let oldCommit: String
    /// The commit that the ref names upstream, or nil when that is unavailable.
    public let newCommit: String?
    /// What has changed or is gone, for people.
    public let detail: String
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    public let downloadBytes: Int64
    /// How it differs.
    public let state: UpdateState
    /// The part of `download_bytes` that a check expects to come over the network. The old version has the rest.
    public let expectedBytes: Int64

    init(_ row: hfc_update_info) {
        self.model = String(c: row.model)
        self.repo = Repo(row.repo_type, required: row.repo_id)
        self.refName = String(required: row.ref_name)
        self.oldCommit = String(required: row.old_commit)
        self.newCommit = String(c: row.new_commit)
        self.detail = String(required: row.detail)
        self.downloadBytes = Int64(clamping: row.download_bytes)
        self.state = UpdateState(rawValue: row.state)
        self.expectedBytes = Int64(clamping: row.expected_bytes)
    }
}

/// What a job has done.
public struct JobResult: Hashable, Sendable {
    /// After a pull, what to give the model's loader. Otherwise nil.
    public var url: URL? { path?.file }
    let path: Path?
    /// After an update, the bytes that removing the old versions has freed.
    public let freedBytes: Int64
    /// After a pull, whether the model differs from what the cache would have given before. If so, load it again.
    public let isNew: Bool
    /// After a pull, whether this is the cached model, since the Hub's could not be had.
    public let isFallback: Bool

    init(_ row: hfc_job_result) {
        self.path = Path(c: row.path)
        self.freedBytes = Int64(clamping: row.freed_bytes)
        self.isNew = row.is_new
        self.isFallback = row.is_fallback
    }
}

extension Verification {
    /// The result for one verified file.
    public struct Check: Hashable, Sendable {
        /// The file.
        public var url: URL { path.file }
        let path: Path
        /// Its path in the repo. Empty for a blob or a shared file that no revision uses.
        public let name: String
        /// The repo that it is in, or nil.
        public let repo: Repo?
        /// The revision that it is in, or nil.
        public let commit: String?
        /// For a corrupt file, the hash or size that it should have. Otherwise nil.
        public let expected: String?
        /// For a corrupt file, the hash or size that it has. Otherwise nil.
        public let actual: String?
        /// The cause, to show to the user. Empty for a good file.
        public let detail: String
        /// Its size in bytes.
        public let size: Int64
        /// What was found.
        public let state: Verification.State
        /// Whether there is a tree, and the tree lacks this file.
        public let isUnlisted: Bool

        init(_ row: hfc_check) {
            self.path = Path(row.path)
            self.name = String(required: row.name)
            self.repo = Repo(row.repo_type, row.repo_id)
            self.commit = String(c: row.commit)
            self.expected = String(c: row.expected)
            self.actual = String(c: row.actual)
            self.detail = String(required: row.detail)
            self.size = Int64(clamping: row.size)
            self.state = Verification.State(rawValue: row.state)
            self.isUnlisted = row.is_unlisted
        }
    }
}

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
public struct Duplicate: Hashable, Sendable {
    /// The file outside.
    public var url: URL { path.file }
    let path: Path
    /// A repo that has the same bytes.
    public let repo: Repo
    /// That repo's file, under `snapshots/`.
    public var cachedURL: URL { cachedPath.file }
    let cachedPath: Path
    /// The size in bytes.
    public let size: Int64

    init(_ row: hfc_duplicate) {
        self.path = Path(row.path)
        self.repo = Repo(row.repo_type, required: row.repo_id)
        self.cachedPath = Path(row.cached_path)
        self.size = Int64(clamping: row.size)
    }
}

/// A folder and its disk usage. Links are not followed.
public struct FolderUsage: Hashable, Sendable {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    public let name: String
    /// The folder.
    public var url: URL { path.folder }
    let path: Path
    /// The bytes of its files.
    public let size: Int64
    /// When any of its files was last written.
    public let lastModified: Date?
    /// How many files it holds.
    public let fileCount: Int

    init(_ row: hfc_folder_usage) {
        self.name = String(required: row.name)
        self.path = Path(row.path)
        self.size = Int64(clamping: row.size)
        self.lastModified = Date(nanoseconds: row.last_modified_ns)
        self.fileCount = Int(clamping: row.file_count)
    }
}

/// The files of one revision that load together.
public struct ModelInfo: Hashable, Sendable {
    /// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
    public let name: String
    let path: Path?
    /// Its projector, if it has one and that is cached. Otherwise nil.
    public var projector: URL? { projectorPath?.file }
    let projectorPath: Path?
    /// Why it cannot be loaded, with the missing files or the names that are cached. Nil when it is complete.
    public let problem: String?
    /// Its repo.
    public let repo: Repo
    /// The commit that all its files come from. Nil when it was not found.
    public let commit: String?
    /// The bytes of its files.
    public let size: Int64
    /// In a list of the cache: the bytes that removing it would free.
    public let freedBytes: Int64
    /// In a list of what a repo offers: the bytes to fetch.
    public let downloadBytes: Int64
    /// In a list of the cache: when it was last used. Otherwise 0.
    public let lastUsed: Date?
    /// Its files.
    public let files: [ModelFile]
    /// How much of it is cached.
    public let state: ModelState
    /// Its format, as far as names tell.
    public let format: ModelFormat
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    public let isFallback: Bool
    /// In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise
    /// nil.
    public let downloadID: String?
    /// The bytes that this download has so far. `download_bytes` has the rest.
    public let heldBytes: Int64
    /// Whether some program is at that download right now.
    public let isDownloading: Bool
    /// In a list of the cache: whether a program has a lease on it.
    public let isInUse: Bool
    /// In a list of the cache: whether it is kept.
    public let isKept: Bool
    /// Its name with a tag, which means this model alone where a name with none would mean its repo.
    public let taggedName: String

    init(_ row: hfc_model_info, _ files: [ModelFile]) {
        self.name = String(required: row.name)
        self.path = Path(c: row.path)
        self.projectorPath = Path(c: row.projector_path)
        self.problem = String(c: row.problem)
        self.repo = Repo(row.repo_type, required: row.repo_id)
        self.commit = String(c: row.commit)
        self.size = Int64(clamping: row.size)
        self.freedBytes = Int64(clamping: row.freed_bytes)
        self.downloadBytes = Int64(clamping: row.download_bytes)
        self.lastUsed = Date(nanoseconds: row.last_used_ns)
        self.files = Array(files.dropFirst(row.first_file).prefix(row.file_count))
        self.state = ModelState(rawValue: row.state)
        self.format = ModelFormat(rawValue: row.format)
        self.isFallback = row.is_fallback
        self.downloadID = String(c: row.download_id)
        self.heldBytes = Int64(clamping: row.held_bytes)
        self.isDownloading = row.is_downloading
        self.isInUse = row.is_in_use
        self.isKept = row.is_kept
        self.taggedName = String(required: row.tagged_name)
    }
}

extension Scan {
    /// One snapshot of a repo.
    public struct RevisionInfo: Hashable, Sendable {
        /// The snapshot's name: its commit, unless a client named it otherwise.
        public let commit: String
        /// Its folder.
        public var url: URL { path.folder }
        let path: Path
        /// The bytes of its files, with each blob counted once. Other revisions may share them.
        public let size: Int64
        /// When any of its files was last read.
        public let lastAccessed: Date?
        /// When any of its files was last written.
        public let lastModified: Date?
        /// Its files.
        public let files: [Scan.FileInfo]
        /// Its refs.
        public let refs: [Ref]
        /// Whether it is a commit that no ref points at.
        public let isDetached: Bool

        init(_ row: hfc_revision_info, _ files: [Scan.FileInfo], _ refs: [Ref]) {
            self.commit = String(required: row.commit)
            self.path = Path(row.path)
            self.size = Int64(clamping: row.size)
            self.lastAccessed = Date(nanoseconds: row.last_accessed_ns)
            self.lastModified = Date(nanoseconds: row.last_modified_ns)
            self.files = Array(files.dropFirst(row.first_file).prefix(row.file_count))
            self.refs = Array(refs.dropFirst(row.first_ref).prefix(row.ref_count))
            self.isDetached = row.is_detached
        }
    }
}

extension Scan {
    /// One repo in the cache.
    public struct RepoInfo: Hashable, Sendable {
        /// "name" or "org/name".
        public let repo: Repo
        /// Its folder.
        public var url: URL { path.folder }
        let path: Path
        /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
        /// shared file counts in every repo that uses it.
        public let size: Int64
        /// When any of its files was last read.
        public let lastAccessed: Date?
        /// When any of its files was last written.
        public let lastModified: Date?
        /// How many distinct blobs and copies `size` counts.
        public let fileCount: Int
        /// Its revisions.
        public let revisions: [Scan.RevisionInfo]
        /// Its refs.
        public let refs: [Ref]

        init(_ row: hfc_repo_info, _ revisions: [Scan.RevisionInfo], _ refs: [Ref]) {
            self.repo = Repo(row.repo_type, required: row.repo_id)
            self.path = Path(row.path)
            self.size = Int64(clamping: row.size)
            self.lastAccessed = Date(nanoseconds: row.last_accessed_ns)
            self.lastModified = Date(nanoseconds: row.last_modified_ns)
            self.fileCount = Int(clamping: row.file_count)
            self.revisions = Array(revisions.dropFirst(row.first_revision).prefix(row.revision_count))
            self.refs = Array(refs.dropFirst(row.first_ref).prefix(row.ref_count))
        }
    }
}
