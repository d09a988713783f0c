internal import CHFCache

/// One file of a commit, as the Hub lists it. A tree is all of them.
public struct TreeEntry: Hashable, Sendable {
    /// The file's path in the repo.
    public let name: String
    /// The size of the content in bytes.
    public let size: Int64
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    public let blobID: String
    /// The SHA-256 of a large file.
    public let lfsSHA256: String?
    /// The Xet hash that the Hub gives.
    public let xetHash: String?
    /// The name of the file's blob: ``lfsSHA256``, or else ``blobID``.
    public let etag: String

    /// What a writer needs to know about the file.
    public var content: Cache.Content { Cache.Content(etag: etag, size: size, xetHash: xetHash) }

    /// Makes an entry. It is validated by the calls that take it.
    public init(name: String, size: Int64, blobID: String, lfsSHA256: String? = nil, xetHash: String? = nil) {
        self.name = name
        self.size = size
        self.blobID = blobID
        self.lfsSHA256 = lfsSHA256
        self.xetHash = xetHash
        etag = lfsSHA256 ?? blobID
    }

    init(_ row: hfc_tree_entry) {
        name = String(required: row.name)
        size = Int64(clamping: row.size)
        blobID = String(required: row.blob_id)
        lfsSHA256 = String(c: row.lfs_sha256)
        xetHash = String(c: row.xet_hash)
        etag = String(required: row.etag)
    }
}

extension [TreeEntry] {
    init(taking tree: OpaquePointer?) {
        defer { hfc_tree_free(tree) }
        self = rows(of: tree, hfc_tree_copy_entries, TreeEntry.init)
    }

    func toC(_ scope: Scope) throws -> OpaquePointer? {
        let tree = scope.keep(Handle(hfc_tree_new(), free: hfc_tree_free))
        for entry in self {
            try check {
                try hfc_tree_add(
                    tree, text(entry.name, "file name"), unsigned(entry.size, "size"), text(entry.blobID, "blob id"),
                    optionalText(entry.lfsSHA256, "SHA-256"), optionalText(entry.xetHash, "Xet hash"), $0)
            }
        }
        return tree
    }
}
