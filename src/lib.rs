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
//! [`Hub::pull`] fetches a model by name. Every other operation is a method of [`Cache`]:
//!
//! | To | Call |
//! | --- | --- |
//! | work with models | [`find_model`](Cache::find_model), [`list_models`](Cache::list_models), [`lease_model`](Cache::lease_model) |
//! | find a file or a snapshot | [`resolve`](Cache::resolve), [`snapshot`](Cache::snapshot), [`pin`](Cache::pin) |
//! | list what is there | [`scan`](Cache::scan) |
//! | add a file | [`begin_write`](Cache::begin_write), [`store_file`](Cache::store_file), then [`set_ref`](Cache::set_ref) |
//! | free space | [`plan_delete`](Cache::plan_delete), [`plan_prune`](Cache::plan_prune), [`plan_dedupe`](Cache::plan_dedupe) |
//! | check and mend | [`verify`](Cache::verify), [`plan_repair`](Cache::plan_repair) |
//! | use another disk | [`layers`](Cache::layers), [`plan_copy`](Cache::plan_copy), [`plan_move`](Cache::plan_move) |
//! | carry a model in or out | [`import`](Cache::import), [`export`](Cache::export) |

mod base;
mod change;
mod disk;
mod ffi;
mod fs;
#[cfg(feature = "hub")]
mod http;
mod model;
mod pull;
mod read;
mod write;

pub use base::control::{Cancel, Control, Notice, NoticeKind, Phase, Progress};
pub use base::error::{Error, ErrorKind, Result};
pub use base::limits;
pub use base::location::{Folder, Setting, Source, Switch};
pub use base::names::hash::{Commit, Etag, EtagKind, XetHash};
pub use base::names::model::ModelName;
pub use base::names::repo::{Repo, RepoType};
pub use base::names::revision::{Pin, PinSource, RefName, Revision};
pub use base::patterns::Patterns;
pub use base::repo_path::RepoPath;
pub use base::size::{format_size, human_size};
pub use change::assets::FolderUsage;
pub use change::copy::plan::CopyOptions;
pub use change::defaults::{DEFAULT_MIN_AGE, DEFAULT_MIN_SHARED_SIZE, DOWNLOAD_IDLE_TIME, RECENT_USE};
pub use change::delete::named::DeleteOptions;
pub use change::delete::prune::PruneOptions;
pub use change::delete::reclaimable::Reclaimable;
pub use change::mend::dedupe::DedupeOptions;
pub use change::mend::repair::state::RepairOptions;
pub use change::mend::verify::{Check, CheckState, Verification, VerifyOptions};
pub use change::plan::item::{Action, Item, ItemKind, Reason};
pub use change::plan::proposal::{Plan, Report};
pub use change::plan::removed::Removed;
pub use change::target::Target;
pub use change::update::compare::{Update, UpdateState};
pub use disk::tree::{Tree, TreeEntry};
pub use fs::hashing::{FileHashes, hash_file};
pub use model::description::{Model, ModelDownload, ModelFile};
pub use model::facts::ModelFacts;
pub use model::find::ModelLookup;
pub use model::select::part::{FileRole, ModelFormat};
pub use pull::arriving::{Arrival, ArrivingFile};
pub use pull::client::Hub;
pub use pull::job::{Job, JobHandle, Pulled};
pub use pull::options::{DownloadOptions, HubOptions};
pub use pull::tracker::FileProgress;
pub use pull::transport::{Request, Response, Transport, TransportFailure};
pub use pull::updates::Updates;
pub use read::cache::{Cache, CacheOptions};
pub use read::duplicates::Duplicate;
pub use read::lookup::{CachedFile, Lookup, Miss};
pub use read::scan::findings::{Leftover, LeftoverKind, Warning, WarningKind};
pub use read::scan::info::{RefInfo, RepoInfo};
pub use read::scan::result::Scan;
pub use read::scan::revision::{FileInfo, RevisionInfo};
pub use read::scan::run::ScanOptions;
pub use read::snapshot::{Completeness, Snapshot};
pub use write::begin::Begin;
pub use write::content::{Content, Destination};
pub use write::download::{Download, DownloadFile};
pub use write::export::{ExportMode, ExportOptions, Exported};
pub use write::hold::Hold;
pub use write::import::{CommitSource, ImportOptions, Imported};
pub use write::lease::Lease;
pub use write::whole_file::Transfer;
pub use write::writer::Writer;
