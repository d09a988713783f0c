// swift-format-ignore-file
// Code generated from src/ffi by `make header`. DO NOT EDIT.

internal import CHFCache
import Foundation

/// An open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
public struct Cache: Sendable {
    /// The absolute path of the folder that holds the repos.
    public var root: URL { rootPath.folder }
    let rootPath: Path
    /// The absolute path of each layer, in the order of lookups.
    public let layers: [URL]
    let handle: Handle

    init(taking out: OpaquePointer?) {
        self.rootPath = Path(hfc_cache_root(out))
        self.layers = strings(of: out, hfc_cache_layer) { Path($0).folder }
        handle = Handle(out, free: hfc_cache_free)
    }
}

/// The result of looking for a file, storing it or downloading it.
///
/// The state, path, size and commit are fixed when the lookup is made. The etag and the blob path are read
/// late: from the disk, at the first call of any getter but those for the state and the path. Get them before
/// anything can remove or replace the file.
public struct Lookup: Hashable, Sendable {
    /// Whether the file is cached, known to be absent, or neither.
    public let state: Lookup.State
    /// The file, if it is cached.
    public let file: CachedFile?
    /// The commit that the revision resolved to, or nil if it could not be resolved.
    public let commit: String?
    /// Each cached commit of the repo, if the requested revision is not cached. An app can offer those instead.
    public let cachedCommits: [String]

    init(taking out: OpaquePointer?) {
        defer { hfc_lookup_free(out) }
        self.state = Lookup.State(rawValue: hfc_lookup_get_state(out))
        self.file = optionalRow(of: out, hfc_lookup_copy_file, hfc_cached_file()).map { CachedFile($0) }
        self.commit = String(c: hfc_lookup_commit(out))
        self.cachedCommits = strings(of: out, hfc_lookup_cached_commit) { String(required: $0) }
    }
}

/// A revision's folder, and which files it lacks.
public struct Snapshot: Hashable, Sendable {
    /// The folder: `snapshots/<commit>`.
    public var url: URL { path.folder }
    let path: Path
    /// The commit.
    public let commit: String
    /// Whether it has all of the selected files.
    public let completeness: Snapshot.Completeness
    /// Each selected file that the snapshot lacks, in sorted order.
    public let missingFiles: [String]

    init(taking out: OpaquePointer?) {
        defer { hfc_snapshot_free(out) }
        let info = oneRow(of: out, hfc_snapshot_copy_info, hfc_snapshot_info())
        self.path = Path(info.path)
        self.commit = String(required: info.commit)
        self.completeness = Snapshot.Completeness(rawValue: info.completeness)
        self.missingFiles = strings(of: out, hfc_snapshot_missing_file) { String(required: $0) }
    }
}

/// A revision that was resolved to a commit once, so that many files come from that commit even if the ref
/// moves.
public struct Pin: Sendable {
    /// The repo that the pin was made for.
    public let repo: Repo
    /// The ref or commit that was asked for.
    public let requested: String
    /// The pinned commit. Give it as the revision to a call that takes no pin.
    public let commit: String
    /// Where the commit came from.
    public let source: Pin.Source
    let handle: Handle

    init(taking out: OpaquePointer?) {
        let info = oneRow(of: out, hfc_pin_copy_info, hfc_pin_info())
        self.repo = Repo(info.repo_type, required: info.repo_id)
        self.requested = String(required: info.requested)
        self.commit = String(required: info.commit)
        self.source = Pin.Source(rawValue: info.source)
        handle = Handle(out, free: hfc_pin_free)
    }
}

extension [Ref] {
    init(taking out: OpaquePointer?) {
        defer { hfc_ref_list_free(out) }
        let refInfoRows = rows(of: out, hfc_ref_list_copy) { Ref($0) }
        self = refInfoRows
    }
}

extension Cache {
    /// Protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is freed.
    public final class Hold: Sendable {
        private let handle: Locked<Handle?>

        /// Ends it now. A second call does nothing.
        public func release() { handle.value = nil }

        init(taking out: OpaquePointer?) {
            handle = Locked(Handle(out, free: hfc_hold_free))
        }
    }
}

/// A client of the Hub that downloads into one cache. Any number of threads may use it at once.
///
/// Its calls may also fail with `CacheError.Code.offline`, `CacheError.Code.network`,
/// `CacheError.Code.badReply`, `CacheError.Code.unauthorized`, `CacheError.Code.gatedRepo`,
/// `CacheError.Code.repoNotFound` and `CacheError.Code.revisionNotFound`.
public struct HubClient: Sendable {
    /// The Hub's address, with no trailing "/" and no password.
    public let endpoint: URL
    /// Whether it answers from the cache alone.
    public let isOffline: Bool
    /// Whether it has a token to send.
    public let hasToken: Bool
    let handle: Handle

    init(taking out: OpaquePointer?) {
        let info = oneRow(of: out, hfc_hub_copy_info, hfc_hub_info())
        self.endpoint = URL(address: String(required: info.endpoint))
        self.isOffline = info.is_offline
        self.hasToken = info.has_token
        handle = Handle(out, free: hfc_hub_free)
    }
}

/// The files of one commit that somebody wants. An estimate has every selected file. A listed download has
/// those that were missing when it began, or are now.
public struct Download: Sendable {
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
    /// The part of `needed_bytes` that a Hub's estimate expects to come over the network. An old version has the
    /// rest.
    public let expectedBytes: Int64
    /// The files of the download.
    public let files: [DownloadFile]
    let handle: Handle

    init(taking out: OpaquePointer?) {
        let downloadFileRows = rows(of: out, hfc_download_copy_files) { DownloadFile($0) }
        let info = oneRow(of: out, hfc_download_copy_info, hfc_download_info())
        self.id = String(required: info.id)
        self.repo = Repo(info.repo_type, required: info.repo_id)
        self.commit = String(c: info.commit)
        self.refName = String(c: info.ref_name)
        self.heldBytes = Int64(clamping: info.held_bytes)
        self.neededBytes = Int64(clamping: info.needed_bytes)
        self.freeBytes = Int64(clamping: info.free_bytes)
        self.lastModified = Date(nanoseconds: info.last_modified_ns)
        self.isRecorded = info.is_recorded
        self.isActive = info.is_active
        self.expectedBytes = Int64(clamping: info.expected_bytes)
        self.files = downloadFileRows
        handle = Handle(out, free: hfc_download_free)
    }
}

extension [ModelInfo] {
    init(taking out: OpaquePointer?) {
        defer { hfc_model_list_free(out) }
        let modelFileRows = rows(of: out, hfc_model_list_copy_files) { ModelFile($0) }
        let modelInfoRows = rows(of: out, hfc_model_list_copy) { ModelInfo($0, modelFileRows) }
        self = modelInfoRows
    }
}

extension Cache {
    /// Keeps removals away from some files, until it is freed.
    public final class Lease: Sendable {
        /// False when the lease protects nothing: the cache is read-only or full, or its file system has no locks.
        public let isEffective: Bool
        private let handle: Locked<Handle?>

        /// Ends it now. A second call does nothing.
        public func release() { handle.value = nil }

        init(taking out: OpaquePointer?) {
            self.isEffective = hfc_lease_is_effective(out)
            handle = Locked(Handle(out, free: hfc_lease_free))
        }
    }
}

extension [KeepInfo] {
    init(taking out: OpaquePointer?) {
        defer { hfc_keep_list_free(out) }
        let keepInfoRows = rows(of: out, hfc_keep_list_copy) { KeepInfo($0) }
        self = keepInfoRows
    }
}

/// A listing of the cache at one moment.
///
/// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are:
/// a repo's revisions are the `revision_count` rows from index `first_revision` on.
public struct Scan: Hashable, Sendable {
    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    public let sizeOnDisk: Int64
    /// The repos, sorted by type and then by id.
    public let repos: [Scan.RepoInfo]
    /// The partial downloads, unlinked blobs and unused shared files, sorted by path.
    public let leftovers: [Scan.Leftover]
    /// The warnings about entries that have a problem, sorted by path.
    public let warnings: [Scan.Warning]
    /// An estimate of what a prune and a dedupe would free.
    public let reclaimable: Scan.Reclaimable

    init(taking out: OpaquePointer?) {
        defer { hfc_scan_free(out) }
        let fileInfoRows = rows(of: out, hfc_scan_copy_files) { Scan.FileInfo($0) }
        let leftoverRows = rows(of: out, hfc_scan_copy_leftovers) { Scan.Leftover($0) }
        let warningRows = rows(of: out, hfc_scan_copy_warnings) { Scan.Warning($0) }
        let refInfoRows = rows(of: out, hfc_scan_copy_refs) { Ref($0) }
        let revisionInfoRows = rows(of: out, hfc_scan_copy_revisions) { Scan.RevisionInfo($0, fileInfoRows, refInfoRows) }
        let repoInfoRows = rows(of: out, hfc_scan_copy_repos) { Scan.RepoInfo($0, revisionInfoRows, refInfoRows) }
        self.sizeOnDisk = Int64(clamping: hfc_scan_size_on_disk(out))
        self.repos = repoInfoRows
        self.leftovers = leftoverRows
        self.warnings = warningRows
        self.reclaimable = Scan.Reclaimable(oneRow(of: out, hfc_scan_copy_reclaimable, hfc_reclaimable()))
    }
}

/// A list of changes to the cache, with reasons. It is immutable, and making one does not change the cache.
public struct Plan: Sendable {
    /// The items that the plan changes or keeps.
    public let items: [Plan.Item]
    /// The short list to show for a removal or a prune: the models that go, from the least recently used.
    public let removed: [Removed]
    /// The bytes that it would free. Blobs, copies, shared files and partial downloads count; refs and trees do
    /// not.
    public let freedBytes: Int64
    /// The bytes that a copy or a move takes in the other cache.
    public let neededBytes: Int64
    /// What `hfc_scan_size_on_disk` will be after it is executed.
    public let sizeAfter: Int64
    /// Whether executing it would change anything.
    public let hasChanges: Bool
    /// False if a size cap or room was asked for, and removing everything eligible would not meet it.
    public let meetsCap: Bool
    /// For a prune: the bytes that `hfc_prune_options_set_detached` would free besides.
    public let detachedBytes: Int64
    /// Each model that is whole now, and that the plan leaves with no whole copy.
    public let lostModels: [String]
    let handle: Handle

    init(taking out: OpaquePointer?) {
        let itemRows = rows(of: out, hfc_plan_copy_items) { Plan.Item($0) }
        let removedRows = rows(of: out, hfc_plan_copy_removed) { Removed($0) }
        let info = oneRow(of: out, hfc_plan_copy_info, hfc_plan_info())
        self.items = itemRows
        self.removed = removedRows
        self.freedBytes = Int64(clamping: info.freed_bytes)
        self.neededBytes = Int64(clamping: info.needed_bytes)
        self.sizeAfter = Int64(clamping: info.size_after)
        self.hasChanges = info.has_changes
        self.meetsCap = info.meets_cap
        self.detachedBytes = Int64(clamping: info.detached_bytes)
        self.lostModels = strings(of: out, hfc_plan_lost_model) { String(required: $0) }
        handle = Handle(out, free: hfc_plan_free)
    }
}

extension Plan {
    /// What executing a plan did.
    public struct Report: Hashable, Sendable {
        /// The plan's items, in the same order. A skipped one has the action `Plan.Action.keep`, and its reason says
        /// why.
        public let items: [Plan.Item]
        /// Each command line that fetches what went again, at the same revision.
        public let undoCommands: [String]
        /// The bytes that were really freed.
        public let freedBytes: Int64
        /// How many items are `Plan.Reason.failed`.
        public let failureCount: Int
        /// Whether all that was named was there and is gone, and all that was planned is done. It is false for a target
        /// that is not cached, and when something was spared, as for a lease. Neither is a failure.
        public let isComplete: Bool
        /// Whether a cancel left items undone. Planning and executing again finishes the job.
        public let isCancelled: Bool

        init(taking out: OpaquePointer?) {
            defer { hfc_report_free(out) }
            let itemRows = rows(of: out, hfc_report_copy_items) { Plan.Item($0) }
            let info = oneRow(of: out, hfc_report_copy_info, hfc_report_info())
            self.items = itemRows
            self.undoCommands = strings(of: out, hfc_report_undo_command) { String(required: $0) }
            self.freedBytes = Int64(clamping: info.freed_bytes)
            self.failureCount = Int(clamping: info.failure_count)
            self.isComplete = info.is_complete
            self.isCancelled = info.is_cancelled
        }
    }
}

/// What differs from upstream.
public struct Updates: Sendable {
    /// The differences: one for each model, or repo without one.
    public let all: [UpdateInfo]
    /// Each file that the new revision needs, changed or not, after `Cache.updates`.
    public let files: [String]
    let handle: Handle

    init(taking out: OpaquePointer?) {
        let updateInfoRows = rows(of: out, hfc_update_list_copy) { UpdateInfo($0) }
        self.all = updateInfoRows
        self.files = strings(of: out, hfc_update_list_file) { String(required: $0) }
        handle = Handle(out, free: hfc_update_list_free)
    }
}

/// What verifying found.
public struct Verification: Hashable, Sendable {
    /// Whether no file is corrupt or missing.
    public let isIntact: Bool
    /// The bytes that were hashed. Each blob is read once, however many files link it.
    public let bytesRead: Int64
    /// The checks: one for each file of each revision, then one for each blob or shared file that no revision uses.
    public let checks: [Verification.Check]
    /// The warnings, as in a scan. They include folders that could not be read.
    public let warnings: [Scan.Warning]

    init(taking out: OpaquePointer?) {
        defer { hfc_verification_free(out) }
        let warningRows = rows(of: out, hfc_verification_copy_warnings) { Scan.Warning($0) }
        let checkRows = rows(of: out, hfc_verification_copy_checks) { Verification.Check($0) }
        self.isIntact = hfc_verification_is_intact(out)
        self.bytesRead = Int64(clamping: hfc_verification_bytes_read(out))
        self.checks = checkRows
        self.warnings = warningRows
    }
}

/// What an import did.
public struct Imported: Hashable, Sendable {
    /// The snapshot's folder.
    public var url: URL { path.folder }
    let path: Path
    /// The revision's commit.
    public let commit: String
    /// The commit that the ref pointed at before the import moved it, or nil.
    public let previousCommit: String?
    /// The total size of the imported files in bytes.
    public let size: Int64
    /// How many files the folder had.
    public let fileCount: Int
    /// Where the commit came from.
    public let commitSource: Imported.CommitSource
    /// How many of the files are only pointers of git-lfs. A model that needs one is not complete.
    public let lfsPointerCount: Int

    init(taking out: OpaquePointer?) {
        defer { hfc_imported_free(out) }
        let info = oneRow(of: out, hfc_imported_copy_info, hfc_imported_info())
        self.path = Path(info.path)
        self.commit = String(required: info.commit)
        self.previousCommit = String(c: info.previous_commit)
        self.size = Int64(clamping: info.size)
        self.fileCount = Int(clamping: info.file_count)
        self.commitSource = Imported.CommitSource(rawValue: info.commit_source)
        self.lfsPointerCount = Int(clamping: info.lfs_pointer_count)
    }
}

/// What an export did.
public struct Exported: Hashable, Sendable {
    /// The revision's commit.
    public let commit: String
    /// The total size of the exported files in bytes.
    public let size: Int64
    /// How many of the revision's files are now in the folder.
    public let fileCount: Int
    /// Each selected file that was not exported because it is not cached, in sorted order.
    public let missingFiles: [String]

    init(taking out: OpaquePointer?) {
        defer { hfc_exported_free(out) }
        let info = oneRow(of: out, hfc_exported_copy_info, hfc_exported_info())
        self.commit = String(required: info.commit)
        self.size = Int64(clamping: info.size)
        self.fileCount = Int(clamping: info.file_count)
        self.missingFiles = strings(of: out, hfc_exported_missing_file) { String(required: $0) }
    }
}

extension [Duplicate] {
    init(taking out: OpaquePointer?) {
        defer { hfc_duplicate_list_free(out) }
        let duplicateRows = rows(of: out, hfc_duplicate_list_copy) { Duplicate($0) }
        self = duplicateRows
    }
}

extension [FolderUsage] {
    init(taking out: OpaquePointer?) {
        defer { hfc_usage_list_free(out) }
        let folderUsageRows = rows(of: out, hfc_usage_list_copy) { FolderUsage($0) }
        self = folderUsageRows
    }
}

/// The size of a file, and the hashes that the Hub uses for it.
public struct Hashes: Hashable, Sendable {
    /// The size in bytes.
    public let size: Int64
    /// The git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
    public let gitSHA1: String
    /// The plain SHA-256, which is the etag of a large (LFS) file.
    public let sha256: String
    /// The Xet hash, which is the file's name in the shared store.
    public let xetHash: String

    init(taking out: OpaquePointer?) {
        defer { hfc_hashes_free(out) }
        let info = oneRow(of: out, hfc_hashes_copy_info, hfc_hashes_info())
        self.size = Int64(clamping: info.size)
        self.gitSHA1 = String(required: info.git_sha1)
        self.sha256 = String(required: info.sha256)
        self.xetHash = String(required: info.xet_hash)
    }
}
