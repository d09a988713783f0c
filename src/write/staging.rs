//! Bringing files into a plain folder by way of a small cache inside it, with the notes of `hf download --local-dir`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::content::Content;
use super::download::DownloadFile;
use super::plain_folder::{PlainFolder, Replacing};
use crate::base::control::Control;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::parallel;
use crate::base::repo_path::RepoPath;
use crate::disk::local_dir::{self, Origin};
use crate::disk::tree::Tree;
use crate::fs::{self, Area, Lock, LockMode, Way};
use crate::read::cache::Cache;

/// What a folder should hold.
#[derive(Clone, Copy)]
pub(crate) struct FolderContents<'a> {
    pub folder: &'a Path,
    pub commit: &'a Commit,
    pub files: &'a [DownloadFile],
    /// One file needs none.
    pub tree: Option<&'a Tree>,
}

impl FolderContents<'_> {
    /// Whether there is nothing to write, so that a folder which is read-only will do.
    pub fn are_noted(&self) -> bool {
        let has_tree = self.tree.is_none() || local_dir::tree_path(self.folder, self.commit).is_file();
        has_tree && self.files.iter().all(|file| noted_commit(self.folder, file).as_ref() == Some(self.commit))
    }

    fn origin(&self, content: &Content) -> Origin {
        Origin { commit: self.commit.clone(), etag: content.etag.clone(), sha256: None }
    }

    fn note(&self, file: &DownloadFile) -> Result<()> {
        local_dir::write_origin(self.folder, file.path.as_path(), &self.origin(&file.content))
    }
}

/// The commit under which a note vouches for the file as this content.
pub(crate) fn noted_commit(folder: &Path, DownloadFile { path, content, .. }: &DownloadFile) -> Option<Commit> {
    let (origin, size) = local_dir::current_origin(folder, path).ok()??;
    (origin.etag == content.etag && size == content.size).then_some(origin.commit)
}

/// The locked place where one download gathers its files. What it holds outlasts a failure, for the next try.
pub(crate) struct Staging<'a> {
    repo: &'a Repo,
    contents: FolderContents<'a>,
    cache: Cache,
    _lock: Lock,
}

/// Before anything is written.
fn require_room_for(folder: &Path, name: &RepoPath) -> Result<()> {
    name.require_storable()?;
    let target = local_dir::file_in(folder, name);
    if local_dir::is_bookkeeping(name) {
        let cause = "the notes on downloads are kept there; exclude this file";
        return Err(Error::cannot(ErrorKind::AlreadyExists, "download to", &target, cause));
    }
    require_inside(folder, &target)?;
    require_inside(folder, &local_dir::lock_of(folder, name))?;
    let is_taken = match fs::stat_entry(&target) {
        Ok(stat) => stat.kind == fs::Kind::Folder,
        Err(error) => error.kind() == std::io::ErrorKind::NotADirectory,
    };
    if is_taken {
        let cause = "a folder has its name, or a file has the name of one of its folders; move that away";
        return Err(Error::cannot(ErrorKind::AlreadyExists, "download to", &target, cause));
    }
    Ok(())
}

fn require_inside(folder: &Path, path: &Path) -> Result<()> {
    if matches!(fs::way(folder, path)?, Way::ThroughLink) {
        let cause = "one of its folders is a link, which may lead elsewhere; make that a real folder";
        return Err(Error::cannot(ErrorKind::AlreadyExists, "download to", path, cause));
    }
    Ok(())
}

fn lock(path: &Path, control: &Control) -> Result<Lock> {
    Lock::acquire(Area::PLAIN, path, LockMode::Exclusive, control.lock_timeout, &control.cancel)
}

impl<'a> Staging<'a> {
    /// Downloads of single files each have their own, so that they do not wait for each other.
    pub fn open(
        user_cache: &Cache,
        repo: &'a Repo,
        only: Option<&RepoPath>,
        contents: FolderContents<'a>,
        control: &Control,
    ) -> Result<Self> {
        let FolderContents { folder, commit, files, .. } = contents;
        if fs::find(folder)?.is_some_and(|stat| stat.kind != fs::Kind::Folder) {
            return Err(Error::cannot(ErrorKind::InvalidArgument, "download to", folder, "it is not a folder"));
        }
        let root = local_dir::staging(folder, repo, only);
        require_inside(folder, &root)?;
        require_inside(folder, &local_dir::tree_path(folder, commit))?;
        files.iter().try_for_each(|file| require_room_for(folder, &file.path))?;
        let _lock = lock(&root.with_extension("lock"), control)?;
        // We make no links there, so one came with the folder, and may lead out of it.
        let mut entries = walkdir::WalkDir::new(&root).follow_root_links(false).into_iter().flatten();
        if entries.any(|entry| entry.path_is_symlink()) {
            fs::remove_beneath(folder, &root)?;
        }
        let staging = Self { repo, contents, cache: user_cache.of_copies_at(root), _lock };
        local_dir::write_folder_notes(folder, commit, None).map(|()| staging)
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Where the files are gathered.
    pub fn snapshot(&self) -> PathBuf {
        self.cache.layout().repo(self.repo).snapshot(self.contents.commit)
    }

    fn staged(&self, name: &RepoPath) -> PathBuf {
        self.cache.layout().repo(self.repo).file(self.contents.commit, name)
    }

    /// The files that the folder lacks, or has with other content. The notes of the others are brought up to date.
    pub fn stale_files(&self, control: &Control) -> Result<Vec<DownloadFile>> {
        let contents @ FolderContents { folder, commit, files, .. } = self.contents;
        let stale = parallel::try_map(files, self.cache.threads(), 0, control, |file, meter| {
            // Python holds it while it fetches the file.
            let _lock = lock(&local_dir::lock_of(folder, &file.path), &meter.control())?;
            let (origin, size) = (contents.origin(&file.content), file.content.size);
            match noted_commit(folder, file) {
                Some(noted) if noted == *commit => Ok(None),
                None if !PlainFolder(folder).has(file.path.as_path(), &origin, size, meter)? => Ok(Some(file.clone())),
                _ => contents.note(file).map(|()| None),
            }
        })?;
        Ok(stale.into_iter().flatten().collect())
    }

    /// Moves the staged files into place. The folder's own files change only now, when all their successors are here.
    pub fn finish(self, staged: &[DownloadFile], control: &Control) -> Result<()> {
        let FolderContents { folder, commit, tree, .. } = self.contents;
        for DownloadFile { path: name, content, .. } in staged {
            // The download may have taken hours.
            require_room_for(folder, name)?;
            let (_lock, origin) = (lock(&local_dir::lock_of(folder, name), control)?, self.contents.origin(content));
            PlainFolder(folder).put(
                &self.staged(name),
                name.as_path(),
                Some(&origin),
                Replacing::KeepEdits,
                control,
            )?;
        }
        local_dir::write_folder_notes(folder, commit, tree)?;
        if !self.serves_other_files()? {
            fs::remove_beneath(folder, self.cache.root())?;
        }
        Ok(())
    }

    /// Whether a paused download of other files of this commit has left something that it will want.
    fn serves_other_files(&self) -> Result<bool> {
        let blobs = self.cache.layout().repo(self.repo).blobs();
        let entries = fs::if_present(blobs.read_dir()).at("list", &blobs)?.into_iter().flatten().flatten();
        let etag = |entry: std::fs::DirEntry| Some(entry.file_name().to_str()?.split('.').next()?.to_owned());
        let begun: HashSet<String> = entries.filter_map(etag).collect();
        let selected: HashSet<&RepoPath> = self.contents.files.iter().map(|file| &file.path).collect();
        let mut others = self.contents.tree.into_iter().flatten().filter(|(name, _)| !selected.contains(name));
        Ok(others.any(|(name, entry)| begun.contains(entry.etag().as_str()) || self.staged(name).is_file()))
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        // Whoever waits for the lock notices that its file is gone, and makes another.
        let lock_file = self.cache.root().with_extension("lock");
        let _ = std::fs::remove_file(&lock_file);
        let _ = lock_file.parent().map(std::fs::remove_dir);
    }
}
