internal import CHFCache
import Foundation

/// The cache at one moment.
public struct Scan: Hashable, Sendable {
    /// The repos, sorted by kind and then by id.
    public let repos: [RepoInfo]
    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    public let sizeOnDisk: Int64
    /// Partial downloads, unlinked blobs and unused shared files, sorted by path.
    public let leftovers: [Leftover]
    /// Bad entries, sorted by path.
    public let warnings: [Warning]
    /// What a prune and a dedupe would free.
    public let reclaimable: Reclaimable

    init(taking scan: OpaquePointer?) {
        defer { hfc_scan_free(scan) }
        let refs = rows(of: scan, hfc_scan_ref_count, hfc_scan_copy_refs, Ref.init)
        let files = rows(of: scan, hfc_scan_file_count, hfc_scan_copy_files, FileInfo.init)
        let revisions = rows(of: scan, hfc_scan_revision_count, hfc_scan_copy_revisions) {
            RevisionInfo($0, files, refs)
        }
        repos = rows(of: scan, hfc_scan_repo_count, hfc_scan_copy_repos) { RepoInfo($0, revisions, refs) }
        sizeOnDisk = Int64(clamping: hfc_scan_size_on_disk(scan))
        leftovers = rows(of: scan, hfc_scan_leftover_count, hfc_scan_copy_leftovers, Leftover.init)
        warnings = rows(of: scan, hfc_scan_warning_count, hfc_scan_copy_warnings, Warning.init)
        var row = hfc_reclaimable()
        hfc_scan_copy_reclaimable(scan, &row, MemoryLayout<hfc_reclaimable>.stride)
        reclaimable = Reclaimable(row)
    }

    /// A file that no revision uses.
    public struct Leftover: Hashable, Sendable {
        private let path: Path

        /// The file.
        public var url: URL { path.file }
        /// Why it is of no use.
        public let kind: Kind
        /// The repo that it is in.
        public let repo: Repo?
        /// The size of its content in bytes.
        public let size: Int64
        /// When it was last written.
        public let lastModified: Date?

        init(_ row: hfc_leftover) {
            path = Path(row.path)
            kind = Kind(rawValue: row.kind)
            repo = Repo(row.repo_type, row.repo_id)
            size = Int64(clamping: row.size)
            lastModified = Date(nanoseconds: row.last_modified_ns)
        }
    }

    /// One bad entry.
    public struct Warning: Hashable, Sendable {
        private let path: Path

        /// The entry.
        public var url: URL { path.file }
        /// What is wrong.
        public let kind: Kind
        /// The repo that it is in.
        public let repo: Repo?
        /// A sentence that names the path and the cause.
        public let message: String

        init(_ row: hfc_warning) {
            path = Path(row.path)
            kind = Kind(rawValue: row.kind)
            repo = Repo(row.repo_type, row.repo_id)
            message = String(required: row.message)
        }
    }

    /// An estimate of the bytes that could be freed. A ``Plan`` gives the exact figure, after its safety checks.
    public struct Reclaimable: Hashable, Sendable {
        /// What only detached revisions use. A prune frees it.
        public let detachedBytes: Int64
        /// Partial downloads, in progress or not. A prune frees the abandoned ones.
        public let partialBytes: Int64
        /// Unlinked blobs and unused shared files. A prune frees them.
        public let unlinkedBytes: Int64
        /// Further copies of large blobs that have one name in several repos. A dedupe frees them.
        public let duplicateBytes: Int64

        init(_ row: hfc_reclaimable) {
            detachedBytes = Int64(clamping: row.detached_bytes)
            partialBytes = Int64(clamping: row.partial_bytes)
            unlinkedBytes = Int64(clamping: row.unlinked_bytes)
            duplicateBytes = Int64(clamping: row.duplicate_bytes)
        }
    }
}

extension Cache {
    /// Lists the cache, and writes nothing.
    ///
    /// A root that does not exist is an empty cache. A bad entry is a warning, and all that is healthy stays listed.
    ///
    /// - Parameters:
    ///   - repo: The only repo to scan. Of the shared store, only the files that it links are counted.
    ///   - reposOnly: Only names the repos, from one listing of the root. Sizes and counts are 0, and times nil.
    ///   - progress: Hears how far the scan has come.
    public func scan(_ repo: Repo? = nil, reposOnly: Bool = false, progress: CacheProgress.Handler? = nil) async throws
        -> Scan
    {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_scan_options_new()
            defer { hfc_scan_options_free(options) }
            if let repo { try check { try hfc_scan_options_set_repo(options, repo.cType, repo.cID, $0) } }
            hfc_scan_options_set_repos_only(options, reposOnly)
            hfc_scan_options_set_control(options, control)
            return Scan(taking: try output { hfc_cache_scan(cache, options, $0, $1) })
        }
    }
}
