// Code generated from hfcache.h by `make header`. DO NOT EDIT.

internal import CHFCache
import Foundation

/// A branch or a tag, and the commit that it points at.
public struct Ref: Hashable, Sendable {
    /// The ref's name, such as "main" or "refs/pr/1".
    public let name: String
    /// The commit. Its snapshot may be missing.
    public let commit: String

    init(_ row: hfc_ref_info) {
        name = String(required: row.name)
        commit = String(required: row.commit)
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
        message = String(required: row.message)
        filename = String(c: row.filename)
        kind = NoticeKind(rawValue: row.kind)
        bytes = Int64(clamping: row.bytes)
    }
}

/// Some bytes of a file that follow each other.
public struct ByteRange: Hashable, Sendable {
    /// Where they start.
    public let offset: Int64
    /// How many they are.
    public let size: Int64

    init(_ row: hfc_byte_range) {
        offset = Int64(clamping: row.offset)
        size = Int64(clamping: row.size)
    }
}

/// What a download is for, and what it still costs.
public struct DownloadInfo: Hashable, Sendable {
    /// Names it in every process. The same selection of the same commit has the same id.
    public let id: String
    /// The repo's id.
    public let repo: Repo
    /// The commit, or nil for another client's partial that no cached tree names.
    public let commit: String?
    /// The ref that is moved at the end, or nil.
    public let refName: String?
    /// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
    public let heldBytes: Int64
    /// The bytes still to fetch.
    public let neededBytes: Int64
    /// The free space on the cache's disk. Where the system does not tell, it is the highest number.
    public let freeBytes: Int64
    /// When it last made progress.
    public let lastModified: Date?
    /// Whether this library has a record of it. If not, it is an estimate or another client's partial.
    public let isRecorded: Bool
    /// Whether some program is writing one of its files right now.
    public let isActive: Bool

    init(_ row: hfc_download_info) {
        id = String(required: row.id)
        repo = Repo(row.repo_type, required: row.repo_id)
        commit = String(c: row.commit)
        refName = String(c: row.ref_name)
        heldBytes = Int64(clamping: row.held_bytes)
        neededBytes = Int64(clamping: row.needed_bytes)
        freeBytes = Int64(clamping: row.free_bytes)
        lastModified = Date(nanoseconds: row.last_modified_ns)
        isRecorded = row.is_recorded
        isActive = row.is_active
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

    init(_ row: hfc_download_file) {
        name = String(required: row.name)
        etag = String(required: row.etag)
        xetHash = String(c: row.xet_hash)
        size = Int64(clamping: row.size)
        neededBytes = Int64(clamping: row.needed_bytes)
        isStored = row.is_stored
    }
}

/// One file of a model.
public struct ModelFile: Hashable, Sendable {
    /// Its path in the repo.
    public let name: String
    /// Where it is, or will be.
    public var url: URL { path.file }
    private let path: Path
    /// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
    public let size: Int64
    /// What it is to the model.
    public let role: FileRole
    /// Whether the snapshot has it.
    public let isCached: Bool

    init(_ row: hfc_model_file) {
        name = String(required: row.name)
        path = Path(row.path)
        size = Int64(clamping: row.size)
        role = FileRole(rawValue: row.role)
        isCached = row.is_cached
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

    init(_ row: hfc_model_facts) {
        architecture = String(c: row.architecture)
        quantization = String(c: row.quantization)
        parameters = Int64(clamping: row.parameters)
        contextLength = Int64(clamping: row.context_length)
        format = ModelFormat(rawValue: row.format)
    }
}

extension Scan {
    /// A file that no revision uses.
    public struct Leftover: Hashable, Sendable {
        /// The file.
        public var url: URL { path.file }
        private let path: Path
        /// The repo that it is in, or nil.
        public let repo: Repo?
        /// The size of its content in bytes.
        public let size: Int64
        /// When it was last written.
        public let lastModified: Date?
        /// Why no revision uses it.
        public let kind: Scan.Leftover.Kind

        init(_ row: hfc_leftover) {
            path = Path(row.path)
            repo = Repo(row.repo_type, row.repo_id)
            size = Int64(clamping: row.size)
            lastModified = Date(nanoseconds: row.last_modified_ns)
            kind = Scan.Leftover.Kind(rawValue: row.kind)
        }
    }
}

extension Scan {
    /// A problem with one entry of the cache.
    public struct Warning: Hashable, Sendable {
        /// The file or folder that has the problem.
        public var url: URL { path.file }
        private let path: Path
        /// A sentence that names the path and the cause.
        public let message: String
        /// The repo that it is in, or nil.
        public let repo: Repo?
        /// What is wrong.
        public let kind: Scan.Warning.Kind

        init(_ row: hfc_warning) {
            path = Path(row.path)
            message = String(required: row.message)
            repo = Repo(row.repo_type, row.repo_id)
            kind = Scan.Warning.Kind(rawValue: row.kind)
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
            detachedBytes = Int64(clamping: row.detached_bytes)
            partialBytes = Int64(clamping: row.partial_bytes)
            unlinkedBytes = Int64(clamping: row.unlinked_bytes)
            duplicateBytes = Int64(clamping: row.duplicate_bytes)
        }
    }
}

extension Plan {
    /// One thing that a plan changes or keeps, with the reason.
    public struct Item: Hashable, Sendable {
        /// The file or folder.
        public var url: URL { path.file }
        private let path: Path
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
            path = Path(row.path)
            repo = Repo(row.repo_type, row.repo_id)
            commit = String(c: row.commit)
            reasonText = String(required: row.reason_text)
            detail = String(required: row.detail)
            freedBytes = Int64(clamping: row.freed_bytes)
            kind = Plan.Item.Kind(rawValue: row.kind)
            action = Plan.Action(rawValue: row.action)
            reason = Plan.Reason(rawValue: row.reason)
            isLastCopy = row.is_last_copy
            neededBytes = Int64(clamping: row.needed_bytes)
        }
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

    init(_ row: hfc_update_info) {
        model = String(c: row.model)
        repo = Repo(row.repo_type, required: row.repo_id)
        refName = String(required: row.ref_name)
        oldCommit = String(required: row.old_commit)
        newCommit = String(c: row.new_commit)
        detail = String(required: row.detail)
        downloadBytes = Int64(clamping: row.download_bytes)
        state = UpdateState(rawValue: row.state)
    }
}

extension Verification {
    /// The result for one verified file.
    public struct Check: Hashable, Sendable {
        /// The file.
        public var url: URL { path.file }
        private let path: Path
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
            path = Path(row.path)
            name = String(required: row.name)
            repo = Repo(row.repo_type, row.repo_id)
            commit = String(c: row.commit)
            expected = String(c: row.expected)
            actual = String(c: row.actual)
            detail = String(required: row.detail)
            size = Int64(clamping: row.size)
            state = Verification.State(rawValue: row.state)
            isUnlisted = row.is_unlisted
        }
    }
}

/// A file outside the cache that has the same bytes as one inside, and takes space of its own.
public struct Duplicate: Hashable, Sendable {
    /// The file outside.
    public var url: URL { path.file }
    private let path: Path
    /// A repo that has the same bytes.
    public let repo: Repo
    /// That repo's file, under `snapshots/`.
    public var cachedURL: URL { cachedPath.file }
    private let cachedPath: Path
    /// The size in bytes.
    public let size: Int64

    init(_ row: hfc_duplicate) {
        path = Path(row.path)
        repo = Repo(row.repo_type, required: row.repo_id)
        cachedPath = Path(row.cached_path)
        size = Int64(clamping: row.size)
    }
}

/// A folder and its disk usage. Links are not followed.
public struct FolderUsage: Hashable, Sendable {
    /// "library/namespace/subfolder" for assets, and the environment for Xet.
    public let name: String
    /// The folder.
    public var url: URL { path.folder }
    private let path: Path
    /// The bytes of its files.
    public let size: Int64
    /// When any of its files was last written.
    public let lastModified: Date?
    /// How many files it holds.
    public let fileCount: Int

    init(_ row: hfc_folder_usage) {
        name = String(required: row.name)
        path = Path(row.path)
        size = Int64(clamping: row.size)
        lastModified = Date(nanoseconds: row.last_modified_ns)
        fileCount = row.file_count
    }
}
