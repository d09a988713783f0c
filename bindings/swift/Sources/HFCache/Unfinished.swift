internal import CHFCache
import Foundation

/// The files of one commit that somebody wants, and how much of them is here. It has the members of ``DownloadInfo``.
///
/// To discard it, delete the target named `download/` and its id.
@dynamicMemberLookup
public struct Download: Sendable {
    /// What it is for, and what it still costs.
    public let info: DownloadInfo
    /// An estimate has every selected file. A listed download has those that were missing when it began,
    /// or are now.
    public let files: [DownloadFile]
    let handle: Handle

    /// A member of ``info``.
    public subscript<Value>(dynamicMember member: KeyPath<DownloadInfo, Value>) -> Value { info[keyPath: member] }

    init(taking download: OpaquePointer?) {
        var row = hfc_download_info()
        hfc_download_copy_info(download, &row, MemoryLayout<hfc_download_info>.stride)
        info = DownloadInfo(row)
        files = rows(of: download, hfc_download_file_count, hfc_download_copy_files, DownloadFile.init)
        handle = Handle(download, free: hfc_download_free)
    }
}

extension DownloadFile {
    /// What a writer needs to know about the file.
    public var content: Cache.Content { Cache.Content(etag: etag, size: size, xetHash: xetHash) }
}

extension Cache {
    /// What it would cost to download the files of `tree` that `patterns` select. It writes nothing.
    ///
    /// `ref` is the branch or tag that led to `commit`. To fetch the files yourself, call ``record(_:)``, write each
    /// that is not stored, and call ``finish(_:lockTimeout:)``.
    public func estimate(
        _ tree: [TreeEntry], of repo: Repo, commit: String, ref: String? = nil, matching patterns: Patterns = .all
    ) async throws -> Download {
        let (id, commit, ref) = try (repo.cID, text(commit, "commit"), optionalText(ref, "ref"))
        return try await handle.run { cache, _ in
            var download: OpaquePointer?
            try tree.use { tree in
                download = try patterns.use { patterns in
                    try output { hfc_cache_estimate(cache, repo.cType, id, commit, ref, tree, patterns, $0, $1) }
                }
            }
            return Download(taking: download)
        }
    }

    /// Notes that the files which a download lacks are wanted. Until it is finished, every process lists it, and a
    /// prune spares what has arrived. A ``HubClient`` does this itself.
    public func record(_ download: Download) async throws {
        try await handle.run { cache, _ in
            try download.handle.use { download in try check { hfc_cache_record_download(cache, download, $0) } }
        }
    }

    /// Ends a download whose files are all stored: it moves the ref and drops the record.
    public func finish(_ download: Download, lockTimeout: Duration? = nil) async throws {
        try await handle.run(Control(lockTimeout: lockTimeout)) { cache, control in
            try download.handle.use { download in
                try check { hfc_cache_finish_download(cache, download, control, $0) }
            }
        }
    }

    /// The downloads that are not finished, most recently active first. Other clients' partials are among
    /// them, each as a download of one file.
    public func downloads() async throws -> [Download] {
        try await handle.run { cache, control in
            let list = try output { hfc_cache_list_downloads(cache, control, $0, $1) }
            defer { hfc_download_list_free(list) }
            return try (0..<hfc_download_list_count(list)).map { index in
                Download(taking: try output { hfc_download_list_get(list, index, $0, $1) })
            }
        }
    }
}

extension HubClient {
    /// What downloading a snapshot would cost. It writes nothing. ``resume(_:lockTimeout:progress:)`` fetches just that.
    public func estimate(_ repo: Repo, revision: String = "main", matching patterns: Patterns = .all) async throws
        -> Download
    {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try await handle.run { hub, control in
            let options = hfc_download_options_new()
            defer { hfc_download_options_free(options) }
            try patterns.use { hfc_download_options_set_patterns(options, $0) }
            return Download(
                taking: try output { hfc_hub_estimate(hub, repo.cType, id, revision, options, control, $0, $1) })
        }
    }

    /// Fetches what an estimate or a listed download lacks, moves its ref, and gives the snapshot's folder.
    @discardableResult
    public func resume(_ download: Download, lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil)
        async throws -> URL
    {
        try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { hub, control in
            try download.handle.use { download in
                URL(takingFolder: try output { hfc_hub_resume(hub, download, control, $0, $1) })
            }
        }
    }

    /// Limits the bytes a second of all downloads of this client, those that are running too. Nil or 0 is no limit.
    public func setRateLimit(bytesPerSecond: Int64?) throws {
        let limit: UInt64 = try unsigned(bytesPerSecond ?? 0, "rate limit")
        handle.use { hfc_hub_set_rate_limit($0, limit) }
    }
}
