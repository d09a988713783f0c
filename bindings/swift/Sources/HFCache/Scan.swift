internal import CHFCache
import Foundation

/// A listing of the cache at one moment.
public struct Scan: Hashable, Sendable {
    /// The repos, sorted by kind and then by id.
    public let repos: [RepoInfo]
    /// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
    public let sizeOnDisk: Int64
    /// Partial downloads, unlinked blobs and unused shared files, sorted by path.
    public let leftovers: [Leftover]
    /// Entries that have a problem, sorted by path.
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
}

extension Cache {
    /// Lists the cache, and writes nothing.
    ///
    /// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else is
    /// still listed.
    ///
    /// - Parameters:
    ///   - repo: The only repo to scan. Of the shared store, only the files that it links are counted.
    ///   - reposOnly: Lists only the names of the repos, from one listing of the root. Sizes and counts are 0, and
    ///     times nil.
    ///   - layers: Also lists the repos of the layers, after the cache's own. See ``layer(of:)``.
    ///   - progress: Receives the progress of the scan.
    public func scan(
        _ repo: Repo? = nil, reposOnly: Bool = false, layers: Bool = false, progress: CacheProgress.Handler? = nil
    ) async throws -> Scan {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_scan_options_new()
            defer { hfc_scan_options_free(options) }
            if let repo { try check { try hfc_scan_options_set_repo(options, repo.cType, repo.cID, $0) } }
            hfc_scan_options_set_repos_only(options, reposOnly)
            hfc_scan_options_set_layers(options, layers)
            hfc_scan_options_set_control(options, control)
            return Scan(taking: try output { hfc_cache_scan(cache, options, $0, $1) })
        }
    }
}
