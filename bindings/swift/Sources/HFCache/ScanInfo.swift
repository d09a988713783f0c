internal import CHFCache
import Foundation

extension Scan {
    /// One repo in the cache.
    public struct RepoInfo: Identifiable, Hashable, Sendable {
        private let path: Path

        /// The same as ``repo``.
        public var id: Repo { repo }
        /// Its kind and its name.
        public let repo: Repo
        /// Its folder.
        public var url: URL { path.folder }
        /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
        /// shared file counts in every repo that uses it.
        public let size: Int64
        /// How many distinct blobs and copies ``size`` counts.
        public let fileCount: Int
        /// When any of its files was last read.
        public let lastAccessed: Date?
        /// When any of its files was last written.
        public let lastModified: Date?
        /// Its snapshots, sorted by commit.
        public let revisions: [RevisionInfo]
        /// Its refs, those with no snapshot included, sorted by commit and then by name.
        public let refs: [Ref]

        init(_ row: hfc_repo_info, _ allRevisions: [RevisionInfo], _ allRefs: [Ref]) {
            path = Path(row.path)
            repo = Repo(row.repo_type, required: row.repo_id)
            size = Int64(clamping: row.size)
            fileCount = row.file_count
            lastAccessed = Date(nanoseconds: row.last_accessed_ns)
            lastModified = Date(nanoseconds: row.last_modified_ns)
            revisions = Array(allRevisions.dropFirst(row.first_revision).prefix(row.revision_count))
            refs = Array(allRefs.dropFirst(row.first_ref).prefix(row.ref_count))
        }
    }

    /// One snapshot of a repo.
    public struct RevisionInfo: Identifiable, Hashable, Sendable {
        private let path: Path

        /// The same as ``url``, since two repos may hold one commit.
        public var id: URL { url }
        /// The snapshot's name: its commit, unless a client named it otherwise.
        public let commit: String
        /// Its folder.
        public var url: URL { path.folder }
        /// The bytes of its files, with each blob counted once. Other revisions may share them.
        public let size: Int64
        /// When any of its files was last read.
        public let lastAccessed: Date?
        /// When any of its files was last written.
        public let lastModified: Date?
        /// Its files, sorted by name.
        public let files: [FileInfo]
        /// The refs that name it.
        public let refs: [Ref]
        /// Whether it is a commit that no ref points at.
        public let isDetached: Bool

        init(_ row: hfc_revision_info, _ allFiles: [FileInfo], _ allRefs: [Ref]) {
            path = Path(row.path)
            commit = String(required: row.commit)
            size = Int64(clamping: row.size)
            lastAccessed = Date(nanoseconds: row.last_accessed_ns)
            lastModified = Date(nanoseconds: row.last_modified_ns)
            files = Array(allFiles.dropFirst(row.first_file).prefix(row.file_count))
            refs = Array(allRefs.dropFirst(row.first_ref).prefix(row.ref_count))
            isDetached = row.is_detached
        }
    }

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
