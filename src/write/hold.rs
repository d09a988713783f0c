//! Keeping deleters out of a repo, and the small writes: absence markers, use marks and the tag.

use std::path::Path;

use super::content::Destination;
use crate::base::control::Control;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::tree::{self, Tree};
use crate::fs::{self, Lock, LockMode};
use crate::read::cache::Cache;

/// While it lives, this library's deleters and menders leave the repo alone, in every process.
///
/// A write locks the repo only for the moments in which it changes names. Take a hold around several writes and the
/// [`set_ref`](Cache::set_ref) that ends them, so that a prune does not take the revision for a detached one meanwhile.
pub struct Hold {
    // Released first, since an empty repo is removed only when nobody holds it.
    _lock: Lock,
    repo: OpenRepo,
}

impl std::fmt::Debug for Hold {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Hold").field(&self.folder.path()).finish()
    }
}

#[doc(hidden)]
impl std::ops::Deref for Hold {
    type Target = OpenRepo;

    fn deref(&self) -> &OpenRepo {
        &self.repo
    }
}

/// A repo that is being written to. It has no lock, and only clears up after a write that came to nothing.
pub struct OpenRepo {
    pub(super) cache: Cache,
    pub(super) folder: RepoFolder,
    repo: Repo,
    is_new_repo: bool,
}

impl OpenRepo {
    /// Keeps deleters out while names change.
    pub(super) fn lock(&self, control: &Control) -> Result<Lock> {
        self.cache.lock_repo(&self.repo, control)
    }

    /// Python hides a repo that has no `snapshots/`.
    pub(crate) fn create_repo(&self) -> Result<()> {
        if self.is_new_repo {
            // The tag is a courtesy to backup tools, and no reason to lose a download.
            let _ = self.cache.write_cachedir_tag();
        }
        let snapshots = self.folder.snapshots();
        if fs::is_folder(&snapshots)? { Ok(()) } else { self.folder.area().create_folders(&snapshots) }
    }

    pub(crate) fn write_file(&self, path: &Path, fill: fs::Fill) -> Result<()> {
        self.create_repo()?;
        let area = self.folder.area();
        let ready = area.create_temporary(self.folder.new_temporary(), fill)?;
        let _lock = self.cache.layout().lock_rename(path);
        area.put_file(ready.path(), path)
    }

    /// Has the repo removed, once nobody holds it, unless it holds any content by then.
    pub(crate) fn remove_repo_if_empty(&self) {
        if let Ok(mut repos) = self.cache.discarded_in().try_lock()
            && !repos.contains(&self.repo)
        {
            repos.push(self.repo.clone());
        }
    }

    fn remove_discarded_repo(&mut self) {
        let Ok(mut repos) = self.cache.discarded_in().try_lock() else { return };
        let Some(index) = repos.iter().position(|repo| *repo == self.repo) else { return };
        if let Ok(Some(_lock)) = Lock::attempt_existing(&self.cache.layout().repo_lock(&self.repo)) {
            repos.swap_remove(index);
            let _ = remove_if_no_content(self.cache.root(), &self.folder);
        }
    }
}

/// Removes a repo that holds only bookkeeping: empty snapshots, and the trees, markers and refs of those.
fn remove_if_no_content(root: &Path, folder: &RepoFolder) -> Result<()> {
    let mut content_folders = Vec::new();
    let walk = walkdir::WalkDir::new(folder.path()).follow_root_links(false).max_depth(MAX_PATH_DEPTH + 2);
    let is_bookkeeping = |entry: &walkdir::DirEntry| {
        entry.depth() == 1
            && entry.file_type().is_dir()
            && entry.file_name().to_str().is_some_and(layout::is_bookkeeping)
    };
    for entry in walk.into_iter().filter_entry(|entry| !is_bookkeeping(entry)) {
        let entry = entry.at("list", folder.path())?;
        if !entry.file_type().is_dir() {
            return Ok(());
        }
        content_folders.push(entry.into_path());
    }
    // Only empty folders go at first, so that what a client without locks has added meanwhile stays, with its ref.
    let is_below = |path: &&std::path::PathBuf| ![folder.path(), &folder.snapshots()].contains(&path.as_path());
    for path in content_folders.iter().rev().filter(is_below) {
        std::fs::remove_dir(path).at("remove", path)?;
    }
    for name in layout::BOOKKEEPING {
        fs::remove_beneath(root, &folder.path().join(name))?;
    }
    remove_bare_folder(folder);
    Ok(())
}

/// Whether the repo is there, and has nothing but empty `blobs/` and `snapshots/`.
fn is_bare(folder: &RepoFolder) -> bool {
    let content = [folder.blobs(), folder.snapshots()];
    let is_empty = |folder: &Path| std::fs::read_dir(folder).map_or(true, |mut entries| entries.next().is_none());
    let is_empty_content = |entry: std::fs::DirEntry| content.contains(&entry.path()) && is_empty(&entry.path());
    folder.path().read_dir().is_ok_and(|entries| entries.flatten().all(is_empty_content))
}

/// The caller has the repo's exclusive lock: a writer that has just made the folders is about to fill them.
fn remove_bare_folder(folder: &RepoFolder) {
    let (blobs, snapshots) = (folder.blobs(), folder.snapshots());
    let remove_if_empty = |folder: &Path| fs::if_present(std::fs::remove_dir(folder)).is_ok();
    // One that holds a tree or a marker keeps `snapshots/` at every instant.
    if is_bare(folder) && remove_if_empty(&blobs) && remove_if_empty(&snapshots) && !remove_if_empty(folder.path()) {
        // Another writer has come in.
        let _ = folder.area().create_folders(&snapshots);
    }
}

/// A write that came to nothing leaves no empty repo behind.
impl Drop for OpenRepo {
    fn drop(&mut self) {
        if self.is_new_repo
            && is_bare(&self.folder)
            && let Ok(Some(_lock)) = Lock::attempt_existing(&self.cache.layout().repo_lock(&self.repo))
        {
            remove_bare_folder(&self.folder);
        }
        self.remove_discarded_repo();
    }
}

impl Cache {
    /// Keeps this library's deleters out of a repo. It waits for one that is at work.
    pub fn hold(&self, repo: &Repo, control: &Control) -> Result<Hold> {
        Ok(Hold { _lock: self.lock_repo(repo, control)?, repo: self.open_repo(repo)? })
    }

    fn lock_repo(&self, repo: &Repo, control: &Control) -> Result<Lock> {
        let path = self.layout().repo_lock(repo);
        Lock::acquire(self.layout().area(), &path, LockMode::Shared, control.lock_timeout, &control.cancel)
    }

    pub(crate) fn open_repo(&self, repo: &Repo) -> Result<OpenRepo> {
        let folder = self.layout().repo(repo);
        let is_new_repo = fs::find_entry(folder.path())?.is_none();
        Ok(OpenRepo { cache: self.clone(), folder, repo: repo.clone(), is_new_repo })
    }

    /// Caches the commit's file list. It must be the whole list: clients trust it in place of the Hub.
    pub fn write_tree(&self, repo: &Repo, commit: &Commit, tree: &Tree, control: &Control) -> Result<()> {
        let path = self.layout().repo(repo).tree(commit);
        tree::require_writable(tree, &path)?;
        self.hold(repo, control)?.write_file(&path, &|out| tree::serialize(tree, out))
    }

    /// Makes a file count as just read, so that a size cap does not take it first. A failure costs only that.
    pub(crate) fn note_use(&self, repo: &Repo, commit: &Commit, file: &Path) {
        if self.leads_into_layer(file) || !fs::mark_read(file) {
            let (area, mark) = (self.layout().area(), self.layout().use_mark(repo, commit.as_str()));
            let _ = std::fs::remove_file(&mark);
            let _ = area.create_file(&mark);
        }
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
        match hold.folder.area().create_file(&marker) {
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
        let area = self.layout().area();
        let ready =
            area.create_temporary(layout::temporary_in(&locks), &|out| out.write_all(layout::TAG_TEXT.as_bytes()))?;
        let _lock = self.layout().lock_rename(&tag);
        area.rename(ready.path(), &tag)
    }
}
