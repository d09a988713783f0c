//! Leases, which keep removals away from files that are loaded, and the marks that say when a model was used.
//!
//! A lease is a record beside the repo's locks. It counts while its file is locked, so it ends with its process.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use crate::base::control::{Cancel, Control};
use crate::base::encoding;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_LEASE_BYTES;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::layout;
use crate::disk::layout::RepoFolder;
use crate::fs::{self, Dir, Lock, LockMode};

const FORMAT_VERSION: u32 = 1;
/// A record is locked just after it is written, so an older one that is not locked has ended.
const GRACE: Duration = Duration::from_secs(3600);

#[derive(Serialize, Deserialize)]
struct Record {
    format_version: u32,
    process: u32,
    /// From the repo's `snapshots/`.
    files: Vec<String>,
}

/// While it lives, no plan of this library removes its files, in any process. Other clients do not know of it.
#[must_use = "a lease ends when it is dropped"]
pub struct Lease {
    record: Option<(PathBuf, Lock)>,
    process: u32,
}

impl std::fmt::Debug for Lease {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Lease").field(&self.record.as_ref().map(|(path, _)| path)).finish()
    }
}

impl Lease {
    /// False when it protects nothing, because the cache is read-only or full, or its file system has no locks.
    pub fn is_effective(&self) -> bool {
        self.record.is_some()
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // A fork must not end its parent's lease.
        if let Some((path, lock)) = self.record.take().filter(|_| self.process == std::process::id()) {
            drop(lock);
            let _ = std::fs::remove_file(path);
        }
    }
}

/// What the leases of one repo protect.
#[derive(Clone, Default)]
pub(crate) struct Leased {
    /// Each file and the folders above it, with the process that holds the lease.
    paths: HashMap<PathBuf, usize>,
    /// Whether a live lease cannot be read, and so may be on any file.
    is_all: bool,
}

impl Leased {
    /// Why `path` must stay, if a lease is on it or on something in it.
    pub fn reason_to_keep(&self, path: &Path) -> Option<String> {
        let known = self.paths.get(path).map(|process| format!("process {process} has a lease on it"));
        known.or_else(|| self.is_all.then(|| "another program has a lease in its repo".into()))
    }
}

fn records_in(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let entries = fs::if_present(Dir::open(folder).and_then(|mut dir| dir.entries()))?.unwrap_or_default();
    let leases = entries.iter().filter(|entry| entry.kind == fs::Kind::File && layout::is_lease(entry.name.as_str()));
    Ok(leases.map(|entry| folder.join(entry.name.as_path())).collect())
}

fn has_ended(record: &Path) -> bool {
    Lock::attempt_existing(record).is_ok_and(|lock| lock.is_some())
}

impl Cache {
    /// Protects cached files until the lease is dropped or the process ends. One that is not cached is
    /// [`ErrorKind::NotFound`].
    ///
    /// Give a commit or a pin, so that the files that you open are those that are protected.
    pub fn lease_files(
        &self,
        repo: &Repo,
        revision: &Revision,
        files: &[RepoPath],
        control: &Control,
    ) -> Result<Lease> {
        let pin = self.pin(repo, revision)?.ok_or_else(|| self.not_cached(repo))?;
        self.lease_in_snapshot(&self.repo_to_read(repo)?, pin.commit().as_str(), files, control)
    }

    pub(crate) fn lease_in_snapshot(
        &self,
        repo: &Repo,
        snapshot: &str,
        files: &[RepoPath],
        control: &Control,
    ) -> Result<Lease> {
        let repo = self.behind_alias(repo);
        let write = || {
            // No removal runs during the hold, and any later one sees the record.
            let _hold = self.hold(&repo, control)?;
            self.write_lease(&repo, files.iter().map(|file| format!("{snapshot}/{file}")).collect())
        };
        let lease = match write() {
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NoSpace) => {
                Lease { record: None, process: 0 }
            }
            written => written?,
        };
        for file in files {
            let path_in = |folder: RepoFolder| layout::join(&folder.snapshots(), &[snapshot.as_ref(), file.as_path()]);
            let find = |cache: &Cache| Ok(fs::find(&path_in(cache.folder_to_read(&repo)?))?.filter(fs::Stat::is_file));
            if self.first_found(find)?.is_none() {
                let path = path_in(self.layout().repo(&repo));
                return Err(Error::cannot(ErrorKind::NotFound, "lease", &path, "it is not cached"));
            }
        }
        Ok(lease)
    }

    /// The repo whose files these are, when its folder is a link to another in the cache.
    fn behind_alias(&self, repo: &Repo) -> Repo {
        let folder = self.layout().repo(repo);
        let target = || {
            let real = folder.path().is_symlink().then(|| folder.path().canonicalize())?.ok()?;
            let name = real.strip_prefix(self.root().canonicalize().ok()?).ok()?;
            Repo::from_folder_name(name.to_str()?).ok()
        };
        target().unwrap_or_else(|| repo.clone())
    }

    fn write_lease(&self, repo: &Repo, files: Vec<String>) -> Result<Lease> {
        let (path, process) = (self.layout().new_lease(repo), std::process::id());
        let is_old = |record: &PathBuf| fs::stat_entry(record).is_ok_and(|stat| stat.age() > GRACE);
        for record in records_in(&self.layout().repo_locks(repo)).unwrap_or_default().into_iter().filter(is_old) {
            if has_ended(&record) {
                let _ = std::fs::remove_file(record);
            }
        }
        let json = serde_json::to_vec(&Record { format_version: FORMAT_VERSION, process, files }).unwrap_or_default();
        // Windows lets nobody write to a file that has a shared lock, so the record comes first.
        let mut lease = Lease { record: Some((path.clone(), Lock::nothing())), process };
        fs::create_with_mode(&path, 0o664).and_then(|mut file| file.write_all(&json)).at("write", &path)?;
        let lock =
            Lock::acquire(self.layout().area(), &path, LockMode::Shared, Duration::from_secs(10), &Cancel::new())?;
        lease.record = Some((path.clone(), lock));
        Ok(if has_ended(&path) { Lease { record: None, process } } else { lease })
    }

    /// What is leased in a repo now. A live lease that cannot be read protects all of it.
    pub(crate) fn leased(&self, repo: &Repo) -> Leased {
        let (folder, mut leased) = (self.layout().repo(repo), Leased::default());
        let records = records_in(&self.layout().repo_locks(repo)).unwrap_or_default();
        for path in records.into_iter().filter(|path| !has_ended(path)) {
            let bytes = fs::read_bounded(&path, MAX_LEASE_BYTES);
            let record = bytes
                .as_ref()
                .ok()
                .and_then(|bytes| serde_json::from_str::<Record>(&encoding::text(bytes.as_ref()?)).ok());
            match record.filter(|record| record.format_version == FORMAT_VERSION) {
                Some(Record { process, files, .. }) => {
                    for file in files.iter().map(|file| layout::join(&folder.snapshots(), &[file.as_ref()])) {
                        for path in file.ancestors().take_while(|path| path.starts_with(folder.path())) {
                            leased.paths.insert(path.to_owned(), process as usize);
                        }
                    }
                }
                None if matches!(bytes, Ok(None)) => {}
                None => leased.is_all = true,
            }
        }
        leased
    }

    pub(crate) fn write_mark(&self, repo: &Repo, key: &str) -> Result<()> {
        let path = self.layout().model_mark(repo, key);
        // Any user may write to it, while only its owner may set its time.
        let opened = match self.layout().area().with_parent(&path, &|| fs::create_with_mode(&path, 0o666)) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => {
                fs::open_no_follow(File::options().write(true), &path)
            }
            created => created,
        };
        opened.and_then(|mut file| file.write_all(b"\n")).at("write", &path)
    }

    pub(crate) fn read_mark(&self, repo: &Repo, key: &str) -> Option<SystemTime> {
        fs::stat_entry(&self.layout().model_mark(repo, key)).ok().map(|stat| fs::system_time(stat.modified))
    }
}
