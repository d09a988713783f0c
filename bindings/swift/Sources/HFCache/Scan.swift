internal import CHFCache
import Foundation

extension Scan.RepoInfo: Identifiable {
    /// The same as ``repo``.
    public var id: Repo { repo }
}

extension Scan.RevisionInfo: Identifiable {
    /// The same as ``url``, since two repos may hold one commit.
    public var id: URL { url }
}

extension Scan {
    /// A file in a snapshot.
    public struct FileInfo: Identifiable, Hashable, Sendable {
        private let path: Path
        private let blobPath: Path

        /// The same as ``url``.
        public var id: URL { url }
        /// Its path in the repo, with "/" between its parts. Bytes that are not UTF-8 show as U+FFFD.
        public let name: String
        /// The file to open.
        public var url: URL { path.file }
        /// What ``url`` links to, or the file itself for a copy.
        public var blobURL: URL { blobPath.file }
        /// The file's etag, which names its blob. Nil for a copy.
        public let etag: String?
        /// Its name in the shared store, if it is there.
        public let xetHash: String?
        /// The size of the content in bytes.
        public let size: Int64
        /// When the content was last read, as far as the file system records that.
        public let lastAccessed: Date?
        /// When the content was last written.
        public let lastModified: Date?
        /// Whether it is a real file in the snapshot, not a link.
        public let isCopy: Bool

        init(_ row: hfc_file_info) {
            path = Path(row.folder, row.name)
            blobPath = Path(row.blob_folder, row.blob_name)
            name = String(required: row.name)
            etag = String(c: row.etag)
            xetHash = String(c: row.xet_hash)
            size = Int64(clamping: row.size)
            lastAccessed = Date(nanoseconds: row.last_accessed_ns)
            lastModified = Date(nanoseconds: row.last_modified_ns)
            isCopy = row.is_copy
        }
    }
}
