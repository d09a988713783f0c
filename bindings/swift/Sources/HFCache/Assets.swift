internal import CHFCache
import Foundation

extension FolderUsage {
    fileprivate static func take(_ list: OpaquePointer?) -> [FolderUsage] {
        defer { hfc_usage_list_free(list) }
        return rows(of: list, hfc_usage_list_count, hfc_usage_list_copy, FolderUsage.init)
    }
}

extension Cache {
    /// Creates the folder in which a library keeps files of its own, as Python's `cached_assets_path` does.
    public func assetURL(library: String, namespace: String = "default", subfolder: String = "default") async throws
        -> URL
    {
        let names = try (text(library, "library"), text(namespace, "namespace"), text(subfolder, "subfolder"))
        return try await handle.run { cache, _ in
            URL(takingFolder: try output { hfc_cache_asset_path(cache, names.0, names.1, names.2, $0, $1) })
        }
    }

    /// Every subfolder of the assets, sorted by name.
    public func assets(progress: CacheProgress.Handler? = nil) async throws -> [FolderUsage] {
        try await handle.run(Control(progress: progress)) { cache, control in
            FolderUsage.take(try output { hfc_cache_list_assets(cache, control, $0, $1) })
        }
    }

    /// Removes a library's assets: all of them without a namespace, and all of a namespace without a subfolder.
    ///
    /// - Returns: The bytes freed. What does not exist, or is reached through a symlink, is skipped.
    @discardableResult
    public func removeAssets(library: String, namespace: String? = nil, subfolder: String? = nil) async throws -> Int64
    {
        let library = try text(library, "library")
        let (namespace, subfolder) = try (optionalText(namespace, "namespace"), optionalText(subfolder, "subfolder"))
        return try await handle.run { cache, control in
            var freed: UInt64 = 0
            try check { hfc_cache_remove_assets(cache, library, namespace, subfolder, control, &freed, $0) }
            return Int64(clamping: freed)
        }
    }

    /// What ``clearXet(environment:progress:)`` would free in each environment of the Xet folder, sorted by name.
    public func xetUsage(progress: CacheProgress.Handler? = nil) async throws -> [FolderUsage] {
        try await handle.run(Control(progress: progress)) { cache, control in
            FolderUsage.take(try output { hfc_cache_list_xet(cache, control, $0, $1) })
        }
    }

    /// Removes what `hf_xet` keeps to speed up uploads, in one environment or in all.
    ///
    /// - Returns: The bytes freed.
    @discardableResult
    public func clearXet(environment: String? = nil, progress: CacheProgress.Handler? = nil) async throws -> Int64 {
        let environment = try optionalText(environment, "environment")
        return try await handle.run(Control(progress: progress)) { cache, control in
            var freed: UInt64 = 0
            try check { hfc_cache_clear_xet(cache, environment, control, &freed, $0) }
            return Int64(clamping: freed)
        }
    }
}
