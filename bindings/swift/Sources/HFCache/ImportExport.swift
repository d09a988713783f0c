internal import CHFCache
import Foundation

/// What an import did.
public struct Imported: Hashable, Sendable {
    /// The snapshot's folder.
    public let url: URL
    /// The revision's commit.
    public let commit: String
    /// Where the commit came from.
    public let commitSource: CommitSource
    /// The commit that the ref pointed at before the import moved it.
    public let previousCommit: String?
    /// How many files the folder had.
    public let fileCount: Int
    /// Their size in bytes.
    public let size: Int64

    init(taking imported: OpaquePointer?) {
        defer { hfc_imported_free(imported) }
        url = Path(hfc_imported_path(imported)).folder
        commit = String(required: hfc_imported_commit(imported))
        commitSource = CommitSource(rawValue: hfc_imported_commit_source(imported))
        previousCommit = String(c: hfc_imported_previous_commit(imported))
        fileCount = hfc_imported_file_count(imported)
        size = Int64(clamping: hfc_imported_size(imported))
    }
}

/// What an export did.
public struct Exported: Hashable, Sendable {
    /// The revision's commit.
    public let commit: String
    /// How many of its files the folder now has.
    public let fileCount: Int
    /// Their size in bytes.
    public let size: Int64
    /// The selected files that the revision should have and that are not cached, sorted.
    public let missingFiles: [String]

    init(taking exported: OpaquePointer?) {
        defer { hfc_exported_free(exported) }
        commit = String(required: hfc_exported_commit(exported))
        fileCount = hfc_exported_file_count(exported)
        size = Int64(clamping: hfc_exported_size(exported))
        missingFiles = strings(of: exported, hfc_exported_missing_file_count, hfc_exported_missing_file)
    }
}

extension Cache {
    /// Copies a plain folder into the cache as one revision, and points `ref` at it unless that is nil.
    ///
    /// The folder is not changed. By default the commit comes from the folder's metadata, or else its content.
    ///
    /// - Throws: ``CacheError/Code/mismatch`` or ``CacheError/Code/alreadyExists`` when a file contradicts the commit's
    ///   tree or its cached file. Nothing is stored.
    @discardableResult
    public func importFolder(
        _ folder: URL, as repo: Repo, commit: String? = nil, ref: String? = "main", lockTimeout: Duration? = nil,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Imported {
        let (folder, id) = try (cPath(folder, "folder"), repo.cID)
        return try await handle.run(Control(lockTimeout: lockTimeout, progress: progress)) { cache, control in
            let options = hfc_import_options_new()
            defer { hfc_import_options_free(options) }
            if let commit { try check { try hfc_import_options_set_commit(options, text(commit, "commit"), $0) } }
            try check { try hfc_import_options_set_ref(options, optionalText(ref, "ref"), $0) }
            return Imported(
                taking: try output { hfc_cache_import(cache, folder, repo.cType, id, options, control, $0, $1) })
        }
    }

    /// Writes a revision's cached files into a folder, as clones where the file system can make them.
    ///
    /// A file that is there with the same content is left alone, so an interrupted export can be run again.
    ///
    /// - Throws: ``CacheError/Code/alreadyExists`` when one has other content, unless `overwrite`. Nothing is written.
    @discardableResult
    public func export(
        _ repo: Repo, revision: String = "main", to folder: URL, matching patterns: Patterns = .all,
        overwrite: Bool = false, mode: ExportMode = .copy, progress: CacheProgress.Handler? = nil
    ) async throws -> Exported {
        let (id, revision, folder) = try (repo.cID, text(revision, "revision"), cPath(folder, "folder"))
        return try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_export_options_new()
            defer { hfc_export_options_free(options) }
            try patterns.use { hfc_export_options_set_patterns(options, $0) }
            hfc_export_options_set_overwrite(options, overwrite)
            try check { hfc_export_options_set_mode(options, mode.rawValue, $0) }
            let exported = try output {
                hfc_cache_export(cache, repo.cType, id, revision, folder, options, control, $0, $1)
            }
            return Exported(taking: exported)
        }
    }
}
