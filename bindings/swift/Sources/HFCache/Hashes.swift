internal import CHFCache
import Foundation

/// The size of a file, and the hashes that the Hub uses for it.
public struct Hashes: Hashable, Sendable {
    /// The size in bytes.
    public let size: Int64
    /// The etag of a small (not LFS) file in a repo with 40-digit commits.
    public let gitSHA1: String
    /// The etag of a large file.
    public let sha256: String
    /// Its name in the shared store.
    public let xetHash: String

    /// Hashes any file, in or out of a cache, in one pass.
    ///
    /// - Throws: ``CacheError/Code/busy`` when the file changes meanwhile.
    public init(contentsOf file: URL, progress: CacheProgress.Handler? = nil) async throws {
        let file = try cPath(file, "file")
        self = try await Control(progress: progress).run { control in
            Hashes(taking: try output { hfc_hashes_compute(file, control, $0, $1) })
        }
    }

    private init(taking hashes: OpaquePointer?) {
        defer { hfc_hashes_free(hashes) }
        size = Int64(clamping: hfc_hashes_size(hashes))
        gitSHA1 = String(required: hfc_hashes_git_sha1(hashes))
        sha256 = String(required: hfc_hashes_sha256(hashes))
        xetHash = String(required: hfc_hashes_xet_hash(hashes))
    }
}
