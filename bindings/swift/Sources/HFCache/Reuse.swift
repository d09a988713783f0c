internal import CHFCache
import Foundation

extension Cache {
    /// Stores those of the wanted files whose content lies under `folder`, before your own transport fetches the rest,
    /// and returns their bytes. By default it looks in the folders of Ollama and LM Studio.
    ///
    /// A file is hashed before it is trusted. The cache gets a clone or a copy, and the other app's file never changes.
    @discardableResult
    public func reuse(
        _ wanted: [TreeEntry], of repo: Repo, commit: String, from folder: URL? = nil, lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Int64 {
        let (id, commit, folder) = try (repo.cID, text(commit, "commit"), folder.map { try cPath($0, "folder") })
        return try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { cache, control in
            var bytes: UInt64 = 0
            try wanted.use { tree in
                try check { hfc_cache_reuse(cache, folder, repo.cType, id, commit, tree, control, &bytes, $0) }
            }
            return Int64(clamping: bytes)
        }
    }

    /// Lists the files under `folder` that the writable cache holds too, and writes nothing. By default it looks in the
    /// folders of Ollama and LM Studio.
    public func findDuplicates(in folder: URL? = nil, progress: CacheProgress.Handler? = nil) async throws
        -> [Duplicate]
    {
        let folder = try folder.map { try cPath($0, "folder") }
        return try await handle.run(Control(progress: progress)) { cache, control in
            let list = try output { hfc_cache_find_duplicates(cache, folder, control, $0, $1) }
            defer { hfc_duplicate_list_free(list) }
            return rows(of: list, hfc_duplicate_list_count, hfc_duplicate_list_copy, Duplicate.init)
        }
    }
}
