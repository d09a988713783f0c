//! The trash folder. Snapshots and refs are renamed into it, so they vanish atomically, and an interrupted removal can
//! be finished from what it holds.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::base::encoding;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::change::plan::execution::Outcome;
use crate::change::plan::item::Reason;
use crate::disk::layout::{RepoFolder, TRASHED_FILES_ENDING};
use crate::fs::{self, Kind};
use crate::read::cache::Cache;

pub(super) struct Trash<'a> {
    cache: &'a Cache,
    folder: &'a RepoFolder,
    suffix: String,
    /// Where each entry was, and where it is now.
    taken: RefCell<Vec<(PathBuf, PathBuf)>>,
}

/// Where an entry went.
pub(super) enum Moved {
    To(PathBuf),
    /// The disk had no room for the trash, so it was removed in place, and freed these bytes.
    Removed(u64),
}

impl<'a> Trash<'a> {
    pub fn new(cache: &'a Cache, folder: &'a RepoFolder) -> Self {
        Self { cache, folder, suffix: fs::unique_suffix(), taken: RefCell::default() }
    }

    pub fn take_revision(&self, path: &Path, name: &str) -> Outcome<Moved> {
        self.take(path, format!("{name}.{}", self.suffix))
    }

    pub fn take_file(&self, path: &Path, revision: &str, name: &Path) -> Outcome<Moved> {
        self.take(path, Path::new(&format!("{revision}.{}{TRASHED_FILES_ENDING}", self.suffix)).join(name))
    }

    pub fn take_ref(&self, path: &Path) -> Outcome<Moved> {
        let name = encoding::with_slashes(path.strip_prefix(self.folder.refs()).unwrap_or(path));
        self.take(path, crate::disk::layout::trashed_ref(&String::from_utf8_lossy(&name)))
    }

    pub fn take(&self, path: &Path, name: impl AsRef<Path>) -> Outcome<Moved> {
        let (entry, trash) = (self.cache.reach(path)?, self.folder.trash());
        if fs::find_entry(&trash)?.is_some_and(|stat| stat.kind != Kind::Folder) {
            fs::remove_beneath(self.cache.root(), &trash)?;
        }
        let destination = crate::disk::layout::join(&trash, &[name.as_ref()]);
        match self.folder.area().rename(path, &destination) {
            Ok(()) => {
                self.taken.borrow_mut().push((path.to_owned(), destination.clone()));
                Ok(Moved::To(destination))
            }
            Err(error) if matches!(error.kind(), ErrorKind::NoSpace | ErrorKind::LimitExceeded) => {
                Ok(Moved::Removed(entry.remove()?.ok_or(Reason::Vanished)?))
            }
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Reason::Vanished.into()),
            Err(error) => Err(error.into()),
        }
    }

    /// How many entries it has taken.
    pub fn count(&self) -> usize {
        self.taken.borrow().len()
    }

    /// Puts back all but the first `count` entries, the last one first. What has been written since stays.
    pub fn put_back(&self, count: usize) -> Result<()> {
        for (origin, trashed) in self.taken.borrow_mut().drain(count..).rev() {
            if fs::find_entry(&origin)?.is_none() {
                self.folder.area().rename(&trashed, &origin)?;
                fs::remove_empty_parents(self.folder.path(), &trashed);
            }
        }
        // A rename that was refused may have made it.
        let _ = std::fs::remove_dir(self.folder.trash());
        Ok(())
    }

    /// Removes an entry for good. Gives the bytes freed.
    pub fn purge(&self, moved: &Moved) -> Result<u64> {
        match moved {
            Moved::Removed(freed) => Ok(*freed),
            Moved::To(path) => {
                let freed = fs::remove_beneath(self.cache.root(), path)?;
                fs::remove_empty_parents(self.folder.path(), path);
                Ok(freed)
            }
        }
    }

    /// Removes the tree and the absence markers of a revision that is gone.
    pub fn forget_revision(&self, name: &str) -> Result<()> {
        let Some(commit) = Commit::from_hex(name) else { return Ok(()) };
        if fs::find_entry(&self.folder.snapshot(&commit))?.is_none() {
            fs::remove_beneath(self.cache.root(), &self.folder.tree(&commit))?;
            fs::remove_beneath(self.cache.root(), &self.folder.absences(&commit))?;
        }
        Ok(())
    }
}
