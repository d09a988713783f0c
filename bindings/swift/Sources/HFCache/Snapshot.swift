internal import CHFCache
import Foundation

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: a star also matches `/`, and a trailing `/` selects all below it.
public struct Patterns: Hashable, Sendable {
    /// What a file must match one of, unless this is empty.
    public var include: [String]
    /// What a file must match none of.
    public var exclude: [String]

    /// Selects every file.
    public static let all = Patterns()

    /// Makes patterns. They are validated by the calls that take them.
    public init(include: [String] = [], exclude: [String] = []) {
        self.include = include
        self.exclude = exclude
    }

    /// Whether a file is selected. An invalid name is never selected.
    public func selects(_ filename: String) throws -> Bool {
        try use { try hfc_patterns_selects($0, text(filename, "file name")) }
    }

    func use<Result>(_ body: (OpaquePointer?) throws -> Result) throws -> Result {
        let patterns = hfc_patterns_new()
        defer { hfc_patterns_free(patterns) }
        for pattern in include { try check { try hfc_patterns_include(patterns, text(pattern, "pattern"), $0) } }
        for pattern in exclude { try check { try hfc_patterns_exclude(patterns, text(pattern, "pattern"), $0) } }
        return try body(patterns)
    }
}

/// A revision's folder, and which files it lacks.
public struct Snapshot: Hashable, Sendable {
    /// The folder: `snapshots/<commit>`.
    public let url: URL
    /// The commit.
    public let commit: String
    /// Whether it has the selected files.
    public let completeness: Completeness
    /// The selected files that it lacks, sorted.
    public let missingFiles: [String]

    init(taking snapshot: OpaquePointer?) {
        defer { hfc_snapshot_free(snapshot) }
        url = Path(hfc_snapshot_path(snapshot)).folder
        commit = String(required: hfc_snapshot_commit(snapshot))
        completeness = Completeness(rawValue: hfc_snapshot_completeness(snapshot))
        missingFiles = strings(of: snapshot, hfc_snapshot_missing_file_count, hfc_snapshot_missing_file)
    }
}

extension Cache {
    /// The folder of a revision, without checking its files. Nil when the revision is not cached.
    public func snapshotURL(of repo: Repo, revision: String = "main") throws -> URL? {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try handle.use { cache in
            try output { hfc_cache_snapshot_path(cache, repo.cType, id, revision, $0, $1) }.map(URL.init(takingFolder:))
        }
    }

    /// The folder of a revision, compared with its tree. Nil when the revision is not cached.
    ///
    /// If only its tree is cached, the snapshot is incomplete and its folder may not exist.
    public func snapshot(of repo: Repo, revision: String = "main", matching patterns: Patterns = .all) async throws
        -> Snapshot?
    {
        let (id, revision) = try (repo.cID, text(revision, "revision"))
        return try await handle.run { cache, _ in
            try patterns.use { patterns in
                try output { hfc_cache_snapshot(cache, repo.cType, id, revision, patterns, $0, $1) }
                    .map(Snapshot.init(taking:))
            }
        }
    }
}

extension URL {
    init(takingFolder string: OpaquePointer?) {
        defer { hfc_string_free(string) }
        self = Path(hfc_string_data(string)).folder
    }
}
