//! Input past one of these is refused at once. Each is far above real use.

/// Bytes in a ref file. A real one has 40 or 64.
pub const MAX_REF_BYTES: usize = 1024;
/// Bytes in a `trees/<commit>.json`: about a million files.
pub const MAX_TREE_BYTES: u64 = 256 << 20;
/// Files in a tree. The Hub asks repos to stay under 100,000.
pub const MAX_TREE_ENTRIES: usize = 1 << 20;
/// Files of one revision that a verification lists as not downloaded. Any more are only counted.
pub const MAX_LISTED_NOT_DOWNLOADED: usize = 100_000;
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
/// Bytes in the status line and headers of a reply from the Hub.
pub const MAX_HEADER_BYTES: usize = 64 << 10;
/// Bytes in one JSON reply from the Hub. All pages of a file list together may have [`MAX_TREE_BYTES`].
pub const MAX_REPLY_BYTES: u64 = 32 << 20;
/// Pages in a file list. The Hub puts 1,000 entries on each.
pub const MAX_TREE_PAGES: usize = 4000;
/// Redirects of one request.
pub const MAX_REDIRECTS: usize = 20;
/// The longest wait that a server may ask for before a retry. The Hub's quotas are refilled every five minutes.
pub const MAX_RETRY_WAIT: std::time::Duration = std::time::Duration::from_secs(600);
/// Bytes in an access token.
pub const MAX_TOKEN_BYTES: usize = 16 << 10;
/// Bytes in a file of trusted certificates. A system's whole bundle has about 200 KiB.
pub const MAX_CERTIFICATES_BYTES: u64 = 16 << 20;
/// Files that one download fetches at once. A higher setting counts as this one.
pub const MAX_WORKERS: usize = 64;
/// Connections of one download. A higher setting counts as this one.
pub const MAX_CONNECTIONS: usize = 64;
/// Separate pieces that a writer holds of its file. A download has about one for each connection.
pub const MAX_RANGES: usize = 16_384;
/// Bytes in a GGUF file's header. One with a vocabulary of 250,000 tokens has about 10 MiB.
pub const MAX_GGUF_HEADER_BYTES: u64 = 256 << 20;
/// Keys in a GGUF file's header. A real one has about 50.
pub const MAX_GGUF_KEYS: u64 = 1 << 16;
/// Tensors in a GGUF file. The largest models have a few thousand.
pub const MAX_TENSORS: u64 = 1 << 20;
/// Tensors in a file that is compared with an old version. One with more is fetched whole.
pub const MAX_COMPARED_TENSORS: usize = 1 << 15;
/// Old files of one repo that a pull copies tensors from. The newest count.
pub const MAX_OLD_FILES: usize = 1024;
/// Tensors in those files.
pub const MAX_OLD_TENSORS: usize = 200_000;
/// Bytes that an estimate fetches of one file. Past it, the whole file is expected.
pub const MAX_ESTIMATE_BYTES: u64 = 32 << 20;
/// Bytes in a safetensors file's header. A shard of the largest models has less than 1 MiB.
pub const MAX_SAFETENSORS_HEADER_BYTES: u64 = 32 << 20;
/// Bytes in a model's `config.json` or `model_index.json`.
pub const MAX_CONFIG_BYTES: u64 = 4 << 20;
/// Bytes in an index of shards. That of a model with a trillion parameters has about 15 MiB.
pub const MAX_INDEX_BYTES: u64 = 64 << 20;
/// Files that count in an index of shards.
pub const MAX_INDEXED_FILES: usize = 10_000;
/// Missing shards that are named for one model. It is incomplete all the same when it lacks more.
pub const MAX_MISSING_FILES: usize = 256;
/// Dimensions of one tensor in a safetensors file. NumPy allows 64.
pub const MAX_TENSOR_DIMENSIONS: usize = 64;
/// Files of no known kind that a model takes from one folder and those below it. Any more are left out.
pub const MAX_SUPPORT_FILES: usize = 4096;
/// Text of fewer bytes that fails its hash counts as a person's edit, and is set aside before it is replaced.
pub const MAX_EDIT_BYTES: u64 = 50_000_000;
