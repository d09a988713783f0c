internal import CHFCache
import Foundation

extension HubClient {
    /// Downloads a file unless it is cached, resuming any partial download.
    ///
    /// With `force`, a cached file is fetched again. The old bytes stay until the new ones are checked. With
    /// `localDir`, that folder gets a real file, as with `hf download --local-dir`, and nothing is added to the cache.
    ///
    /// The files under `folders` are tried before the network.
    ///
    /// - Throws: ``CacheError/Code/entryNotFound`` when the revision has no such file, and ``CacheError/Code/mismatch``
    ///   when the server keeps sending wrong bytes.
    @discardableResult
    public func downloadFile(
        _ filename: String, from repo: Repo, revision: String = "main", force: Bool = false, localDir: URL? = nil,
        reusing folders: [URL] = [], lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil
    ) async throws -> CachedFile {
        let (id, revision, name) = try (repo.cID, text(revision, "revision"), text(filename, "file name"))
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await download(.all, force, control, localDir: localDir, reusing: folders) { call in
            let lookup = try output {
                hfc_hub_download_file(call.hub, repo.cType, id, revision, name, call.options, call.control, $0, $1)
            }
            return CachedFile(taking: lookup)
        }
    }

    /// Downloads a file of the pinned commit. One that is cached costs no request.
    @discardableResult
    public func downloadFile(
        _ filename: String, from repo: Repo, pin: Pin, force: Bool = false, localDir: URL? = nil,
        reusing folders: [URL] = [], lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil
    ) async throws -> CachedFile {
        let (id, name) = try (repo.cID, text(filename, "file name"))
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await download(.all, force, control, localDir: localDir, reusing: folders) { call in
            let lookup = try output { out, error in
                pin.handle.use {
                    hfc_hub_download_file_pinned(
                        call.hub, repo.cType, id, $0, name, call.options, call.control, out, error)
                }
            }
            return CachedFile(taking: lookup)
        }
    }

    /// Fetches the selected files of a revision in parallel, and moves its ref last.
    ///
    /// With `localDir`, that folder gets real files, as with `hf download --local-dir`, and nothing is added to the cache.
    ///
    /// - Throws:
    ///   ``CacheError/Code/incomplete`` when the Hub cannot be reached, and the cached snapshot lacks ``CacheError/missingFiles``.
    @discardableResult
    public func downloadSnapshot(
        of repo: Repo, revision: String = "main", matching patterns: Patterns = .all, force: Bool = false,
        localDir: URL? = nil, reusing folders: [URL] = [], lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Snapshot {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await download(patterns, force, control, localDir: localDir, reusing: folders) { call in
            let snapshot = try output {
                hfc_hub_download_snapshot(call.hub, repo.cType, id, revision, call.options, call.control, $0, $1)
            }
            return Snapshot(taking: snapshot)
        }
    }

    /// Fetches the selected files of the pinned commit in parallel.
    @discardableResult
    public func downloadSnapshot(
        of repo: Repo, pin: Pin, matching patterns: Patterns = .all, force: Bool = false, localDir: URL? = nil,
        reusing folders: [URL] = [], lockTimeout: Duration? = nil, progress: CacheProgress.Handler? = nil
    ) async throws -> Snapshot {
        let id = try repo.cID
        let control = Control(lockTimeout: lockTimeout, progress: progress)
        return try await download(patterns, force, control, localDir: localDir, reusing: folders) { call in
            let snapshot = try output { out, error in
                pin.handle.use {
                    hfc_hub_download_snapshot_pinned(
                        call.hub, repo.cType, id, $0, call.options, call.control, out, error)
                }
            }
            return Snapshot(taking: snapshot)
        }
    }

    typealias Call = (hub: OpaquePointer?, options: OpaquePointer?, control: OpaquePointer?)

    func download<Result: Sendable>(
        _ patterns: Patterns, _ force: Bool, _ control: Control, localDir: URL? = nil, reusing folders: [URL] = [],
        _ body: @escaping @Sendable (Call) throws -> Result
    ) async throws -> Result {
        try await handle.run(control) { hub, control in
            let options = hfc_download_options_new()
            defer { hfc_download_options_free(options) }
            try patterns.use { hfc_download_options_set_patterns(options, $0) }
            hfc_download_options_set_force(options, force)
            if let localDir {
                try check { try hfc_download_options_set_local_dir(options, cPath(localDir, "local folder"), $0) }
            }
            for folder in folders {
                try check { try hfc_download_options_add_reuse_folder(options, cPath(folder, "folder"), $0) }
            }
            return try body((hub, options, control))
        }
    }
}
