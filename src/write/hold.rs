//! Keeping deleters out of a repo, and the small writes: refs, absence markers and the tag.

use std::path::Path;

use crate::error::Context;
use crate::fs::{self, Lock, LockMode, Temporary};
use crate::layout::{self, RepoFolder};
use crate::{Cache, Commit, Control, Destination, Error, ErrorKind, RefName, Repo, Result, refs};

const TAG: &str = "Signature: 8a477f597d28d172789f06886806bc55\n\
    # Backup tools may skip this folder: it is a cache of the Hugging Face Hub.\n";

/// While it lives, this library's deleters and menders leave the repo alone, in every process.
///
/// Each write takes one itself. Take one around several writes and the [`set_ref`](Cache::set_ref) that ends them,
/// so that a prune does not take the revision for a detached one meanwhile.
pub struct Hold {
    pub(super) cache: Cache,
    pub(super) folder: RepoFolder,
    is_new_repo: bool,
    _lock: Lock,
}

impl std::fmt::Debug for Hold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Hold").field(&self.folder.path()).finish()
    }
}

impl Hold {
    /// Python hides a repo that has no `snapshots/`.
    pub(super) fn create_repo(&self) -> Result<()> {
        if self.is_new_repo {
            // The tag is a courtesy to backup tools, and no reason to lose a download.
            let _ = self.cache.write_cachedir_tag();
        }
        let snapshots = self.folder.snapshots();
        if fs::is_folder(&snapshots)? { Ok(()) } else { fs::create_folders(&snapshots) }
    }

    pub(crate) fn write_file(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.create_repo()?;
        Temporary::holding(self.folder.new_temporary(), bytes)?.replace(path)
    }
}

/// A write that came to nothing leaves no empty repo behind.
impl Drop for Hold {
    fn drop(&mut self) {
        if !self.is_new_repo {
            return;
        }
        let (blobs, snapshots) = (self.folder.blobs(), self.folder.snapshots());
        let is_empty = |folder: &Path| std::fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
        let remove_if_empty = |folder: &Path| fs::if_present(std::fs::remove_dir(folder)).is_ok();
        if is_empty(&snapshots)
            && remove_if_empty(&blobs)
            && remove_if_empty(&snapshots)
            && !remove_if_empty(self.folder.path())
        {
            // It holds a tree or a marker, or another writer has come in.
            let _ = std::fs::create_dir(snapshots);
        }
    }
}

pub(super) fn refuse_reserved_ref(name: &RefName) -> Result<()> {
    let is_reserved = |part: &str| layout::is_temporary(part.as_bytes()) || layout::is_litter(part.as_bytes());
    if name.as_str().split('/').any(is_reserved) {
        return Err(Error::invalid("ref", name.as_str(), "clients would take it for a temporary file"));
    }
    Ok(())
}

impl Cache {
    /// Keeps this library's deleters out of a repo. It waits for one that is at work.
    pub fn hold(&self, repo: &Repo, control: &Control) -> Result<Hold> {
        let path = self.layout().repo_lock(repo);
        let lock = Lock::acquire(&path, LockMode::Shared, control.lock_timeout, &control.cancel)?;
        let folder = self.layout().repo(repo);
        let is_new_repo = fs::find_entry(folder.path())?.is_none();
        Ok(Hold { cache: self.clone(), folder, is_new_repo, _lock: lock })
    }

    /// Points a ref at a commit. Do this last: it fails unless a file of the commit is stored or marked absent.
    pub fn set_ref(&self, repo: &Repo, name: &RefName, commit: &Commit, control: &Control) -> Result<()> {
        refuse_reserved_ref(name)?;
        let hold = self.hold(repo, control)?;
        let (path, snapshot) = (hold.folder.ref_file(name), hold.folder.snapshot(commit));
        if !fs::is_folder(&snapshot)? {
            if !fs::is_folder(&hold.folder.absences(commit))? {
                let cause = format!("commit {commit} is not cached; store its files first");
                return Err(Error::cannot(ErrorKind::NotFound, "set", &path, cause));
            }
            // Python hides a repo whose ref names no snapshot.
            fs::create_folders(&snapshot)?;
        }
        if refs::read_at(&path)?.is_some_and(|current| current.is_tidy && current.commit == *commit) {
            return Ok(());
        }
        hold.write_file(&path, commit.as_str().as_bytes())
    }

    /// Records that the Hub has no such file at this commit. Clients will not ask again, so be sure.
    pub fn mark_absent(&self, file: &Destination, control: &Control) -> Result<()> {
        let hold = self.hold(&file.repo, control)?;
        let (cached, marker) =
            (hold.folder.file(&file.commit, &file.path), hold.folder.absence(&file.commit, &file.path));
        if fs::find(&cached)?.is_some_and(|stat| stat.is_file()) {
            return Err(Error::cannot(ErrorKind::AlreadyExists, "mark as absent", &cached, "it is cached"));
        }
        hold.create_repo()?;
        match fs::with_parent(&marker, || std::fs::File::create_new(&marker)) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists && marker.is_file() => Ok(()),
            created => created.map(drop).at("write", &marker),
        }
    }

    /// Writes `CACHEDIR.TAG`, which tells backup tools to skip the cache. Storing into a new repo does this too.
    pub fn write_cachedir_tag(&self) -> Result<()> {
        let (tag, locks) = (self.layout().tag(), self.layout().locks());
        if fs::find_entry(&tag)?.is_some() {
            return Ok(());
        }
        // Python warns of any file in the root that it does not know.
        Temporary::holding(layout::temporary_in(&locks), TAG.as_bytes())?.replace(&tag)
    }
}
