internal import CHFCache
import Foundation

/// What verifying found.
public struct Verification: Hashable, Sendable {
    private let counts: [State: Int]

    /// Whether no file is corrupt or missing.
    public let isIntact: Bool
    /// The bytes that were hashed. Each blob is read once, however many files link it.
    public let bytesRead: Int64
    /// One for each file of each revision, and then for content that none uses.
    public let checks: [Check]
    /// The scan's warnings, with the folders that could not be read.
    public let warnings: [Scan.Warning]

    /// How many checks found this.
    public func count(of state: State) -> Int { counts[state] ?? 0 }

    init(taking result: OpaquePointer?) {
        defer { hfc_verification_free(result) }
        isIntact = hfc_verification_is_intact(result)
        bytesRead = Int64(clamping: hfc_verification_bytes_read(result))
        checks = rows(of: result, hfc_verification_check_count, hfc_verification_copy_checks, Check.init)
        warnings = rows(of: result, hfc_verification_warning_count, hfc_verification_copy_warnings, Scan.Warning.init)
        let found = Set(checks.map(\.state)).map { ($0, hfc_verification_state_count(result, $0.rawValue)) }
        counts = Dictionary(uniqueKeysWithValues: found)
    }
}

extension Cache {
    /// Hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
    ///
    /// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an
    /// error.
    ///
    /// - Parameters:
    ///   - repo: The only repo to verify.
    ///   - revision: The only revision of that repo to verify.
    ///   - tree: The file list to compare the revision with, instead of the cached one.
    ///   - listNotDownloaded: Also lists the files that are in the tree but not in the snapshot.
    ///   - progress: Receives the progress of the hashing.
    public func verify(
        _ repo: Repo? = nil, revision: String? = nil, against tree: [TreeEntry]? = nil, listNotDownloaded: Bool = false,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Verification {
        let revision = try optionalText(revision, "revision")
        return try await verify(tree, listNotDownloaded, progress) { options in
            if let repo { try check { try hfc_verify_options_set_repo(options, repo.cType, repo.cID, $0) } }
            if let revision { try check { hfc_verify_options_set_revision(options, revision, $0) } }
        }
    }

    /// Verifies a plain folder: against the tree, or else against what `hf download --local-dir` recorded in it.
    public func verify(
        folder: URL, against tree: [TreeEntry]? = nil, listNotDownloaded: Bool = false,
        progress: CacheProgress.Handler? = nil
    ) async throws -> Verification {
        try await verify(tree, listNotDownloaded, progress) { options in
            try check { try hfc_verify_options_set_folder(options, cPath(folder, "folder"), $0) }
        }
    }

    private func verify(
        _ tree: [TreeEntry]?, _ listNotDownloaded: Bool, _ progress: CacheProgress.Handler?,
        choose: @escaping @Sendable (_ options: OpaquePointer?) throws -> Void
    ) async throws -> Verification {
        try await handle.run(Control(progress: progress)) { cache, control in
            let options = hfc_verify_options_new()
            defer { hfc_verify_options_free(options) }
            try choose(options)
            try tree?.use { tree in try check { hfc_verify_options_set_tree(options, tree, $0) } }
            hfc_verify_options_set_list_not_downloaded(options, listNotDownloaded)
            return Verification(taking: try output { hfc_cache_verify(cache, options, control, $0, $1) })
        }
    }
}
