//! Leases, which keep removals away from files that are loaded, and the marks that say when a model was used.
//!
//! A lease is a record beside the repo's locks. It counts while its file is locked, so it ends with its process.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use crate::base::control::{Cancel, Control};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::records;
use crate::disk::repo_records::{LeaseRecord, RepoRecords, has_ended};
use crate::disk::store::Store;
use crate::fs::{self, Lock, LockMode};
use crate::read::cache::Cache;

/// A record is locked just after it is written, so an older one that is not locked has ended.
const GRACE: Duration = Duration::from_secs(3600);

/// While it lives, no plan of this library removes its files, in any process. Other clients do not know of it.
#[must_use = "a lease ends when it is dropped"]
pub struct Lease {
    record: Option<(PathBuf, Lock)>,
    /// A second lock on the record, which the programs that this process starts share.
    inherited: Option<File>,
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

    fn ineffective() -> Self {
        Self { record: None, inherited: None, process: 0 }
    }

    /// Lets the programs that this process starts from now on hold the lease too, so that it lasts until the last of them
    /// has ended. It does nothing on Windows.
    pub fn share_with_children(&mut self) -> Result<()> {
        #[cfg(unix)]
        if let Some((path, _)) = &self.record {
            let (file, _) = fs::open_regular(path).at("lock", path)?;
            fs2::FileExt::lock_shared(&file).at("lock", path)?;
            rustix::io::fcntl_setfd(&file, rustix::io::FdFlags::empty())
                .map_err(std::io::Error::from)
                .at("lock", path)?;
            self.inherited = Some(file);
        }
        Ok(())
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        // A fork must not end its parent's lease.
        if let Some((path, lock)) = self.record.take().filter(|_| self.process == std::process::id()) {
            drop(lock);
            if self.inherited.take().map(drop).is_none() || has_ended(&path) {
                let _ = std::fs::remove_file(path);
            }
        }
    }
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
        self.lease_in_snapshot(&self.own().repo_to_read(repo)?, pin.commit().as_str(), files, control)
    }

    pub(crate) fn lease_in_snapshot(
        &self,
        repo: &Repo,
        snapshot: &str,
        files: &[RepoPath],
        control: &Control,
    ) -> Result<Lease> {
        let (repo, lease) = (self.behind_alias(repo), self.lease_names(repo, snapshot, files, control)?);
        for file in files {
            let path_in = |folder: RepoFolder| layout::join(&folder.snapshots(), &[snapshot.as_ref(), file.as_path()]);
            let find = |store: &Store| Ok(fs::find(&path_in(store.folder_to_read(&repo)?))?.filter(fs::Stat::is_file));
            if self.first_found(find)?.is_none() {
                let path = path_in(self.layout().repo(&repo));
                return Err(Error::cannot(ErrorKind::NotFound, "lease", &path, "it is not cached"));
            }
        }
        Ok(lease)
    }

    /// Protects files of a snapshot, which need not be there yet.
    pub(crate) fn lease_names(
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
        match write() {
            Err(error) if matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::NoSpace) => {
                Ok(Lease::ineffective())
            }
            written => written,
        }
    }

    /// The repo whose files these are, when its folder is a link to another in the cache.
    pub(crate) fn behind_alias(&self, repo: &Repo) -> Repo {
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
        for record in RepoRecords::list(self.layout(), repo).lease_paths().filter(is_old) {
            if has_ended(&record) {
                let _ = std::fs::remove_file(record);
            }
        }
        let json = records::to_json(&LeaseRecord { process, files });
        // Windows lets nobody write to a file that has a shared lock, so the record comes first.
        let mut lease = Lease { record: Some((path.clone(), Lock::nothing())), inherited: None, process };
        fs::create_with_mode(&path, 0o664).and_then(|mut file| file.write_all(&json)).at("write", &path)?;
        let lock =
            Lock::acquire(self.layout().area(), &path, LockMode::Shared, Duration::from_secs(10), &Cancel::new())?;
        lease.record = Some((path.clone(), lock));
        Ok(if has_ended(&path) { Lease::ineffective() } else { lease })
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
}
