//! The Hugging Face Hub's local cache: locate it, resolve files, scan, store and share blobs, and free space.
//!
//! ```
//! use hfcache::{Cache, Control, Destination, Repo, Revision};
//!
//! # fn main() -> hfcache::Result<()> {
//! # let folder = tempfile::tempdir().unwrap();
//! let cache = Cache::open(folder.path())?; // or Cache::from_env()
//! let (repo, commit) = (Repo::model("acme/tiny")?, "1110a243fdf4706b3f48f1d95db1a4f5529b4d41".parse()?);
//! let config = "config.json".parse()?;
//!
//! cache.store_bytes(&Destination::new(&repo, &commit, &config), None, b"{}", &Control::new())?;
//! cache.set_ref(&repo, &"main".parse()?, &commit, &Control::new())?;
//!
//! let file = cache.resolve(&repo, &Revision::default(), &config)?.cached().unwrap();
//! assert_eq!(file.size(), 2);
//! # Ok(())
//! # }
//! ```
//!
//! Every operation is a method of [`Cache`]:
//!
//! | To | Call |
//! | --- | --- |
//! | find a file or a snapshot | [`resolve`](Cache::resolve), [`snapshot`](Cache::snapshot), [`pin`](Cache::pin) |
//! | list what is there | [`scan`](Cache::scan) |
//! | add a file | [`begin_write`](Cache::begin_write), [`store_file`](Cache::store_file), then [`set_ref`](Cache::set_ref) |
//! | free space | [`plan_delete`](Cache::plan_delete), [`plan_prune`](Cache::plan_prune), [`plan_dedupe`](Cache::plan_dedupe) |
//! | check and mend | [`verify`](Cache::verify), [`plan_repair`](Cache::plan_repair) |
//! | carry a model in or out | [`import`](Cache::import), [`export`](Cache::export) |

mod assets;
mod cache;
mod control;
mod delete;
mod error;
mod ffi;
mod fs;
mod hashing;
#[cfg(feature = "hub")]
mod hub;
mod layout;
pub mod limits;
mod location;
mod lookup;
mod mend;
mod names;
mod parallel;
mod patterns;
mod plan;
mod refs;
mod scan;
mod shared;
mod size;
mod snapshot;
mod sort;
mod threads;
mod tree;
mod write;

pub use assets::FolderUsage;
pub use cache::{Cache, CacheOptions};
pub use control::{Cancel, Control, Notice, NoticeKind, Progress};
pub use delete::{DEFAULT_MIN_AGE, DeleteOptions, PruneOptions, Reclaimable, Target};
pub use error::{Error, ErrorKind, Result};
pub use hashing::{FileHashes, hash_file};
#[cfg(feature = "hub")]
pub use hub::{DownloadOptions, Hub, HubOptions};
pub use location::{Folder, Setting, Source, Switch};
pub use lookup::{CachedFile, Lookup, Miss};
pub use mend::{Check, CheckState, DEFAULT_MIN_SHARED_SIZE, DedupeOptions, RepairOptions, Verification, VerifyOptions};
pub use names::{Commit, Etag, EtagKind, Pin, PinSource, RefName, Repo, RepoPath, RepoType, Revision, XetHash};
pub use patterns::Patterns;
pub use plan::{Action, Item, ItemKind, Plan, Reason, Report};
pub use scan::{
    FileInfo, Leftover, LeftoverKind, RefInfo, RepoInfo, RevisionInfo, Scan, ScanOptions, Warning, WarningKind,
};
pub use size::format_size;
pub use snapshot::{Completeness, Snapshot};
pub use tree::{Tree, TreeEntry};
pub use write::{
    Begin, CommitSource, Content, Destination, ExportOptions, Exported, Hold, ImportOptions, Imported, Transfer, Writer,
};
