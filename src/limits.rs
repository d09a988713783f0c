//! Input past one of these is refused at once. Each is far above real use.

/// Bytes in a ref file. A real one has 40.
pub const MAX_REF_BYTES: usize = 1024;
/// Bytes in a `trees/<commit>.json`: about a million files.
pub const MAX_TREE_BYTES: u64 = 256 << 20;
/// Bytes in a shared file's manifest: about 100,000 users.
pub const MAX_MANIFEST_BYTES: u64 = 16 << 20;
/// Parts in a file path or ref name, and so the depth of the folders that are read.
pub const MAX_PATH_DEPTH: usize = 64;
/// Depth of the folders that are removed. Higher than what is read, so that a cache can always be cleaned.
pub const MAX_REMOVAL_DEPTH: usize = 256;
/// Bytes in a file path or ref name.
pub const MAX_PATH_BYTES: usize = 4096;
/// Bytes in an etag, which must leave room in a file name for the ending of a partial download.
pub const MAX_ETAG_BYTES: usize = 200;
/// Bytes in an include or exclude pattern.
pub const MAX_PATTERN_BYTES: usize = 1024;
