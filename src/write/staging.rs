//! Bringing files into a plain folder by way of a small cache inside it, with the notes of `hf download --local-dir`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::export::copy_beside;
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::parallel::{self, Meter};
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::local_dir::{self, Origin};
use crate::disk::shared;
use crate::disk::tree::Tree;
use crate::fs::{self, Area, Lock, LockMode, Way, hashing};

type File = (RepoPath, Content);

/// What a folder should hold.
pub(crate) struct Files {
    pub commit: Commit,
    pub selected: Vec<File>,
    /// One file needs none.
    pub tree: Option<Tree>,
}

impl Files {
    pub fn one(commit: Commit, name: &RepoPath, content: Content) -> Self {
        Self { commit, selected: vec![(name.clone(), content)], tree: None }
    }

    pub fn differ_from(&self, other: &Self) -> bool {
        let name = |(_, content): &File| (content.etag.clone(), content.size);
        self.commit != other.commit || self.selected.iter().map(name).ne(other.selected.iter().map(name))
    }

    /// Whether there is nothing to write, so that a folder which is read-only will do.
    pub fn are_noted_in(&self, folder: &Path) -> bool {
        let is_noted = |(name, content): &File| noted_commit(folder, name, content).as_ref() == Some(&self.commit);
        let has_tree = self.tree.is_none() || local_dir::tree_path(folder, &self.commit).is_file();
        has_tree && self.selected.iter().all(is_noted)
    }
}

/// The commit under which a note vouches for the file as this content.
pub(crate) fn noted_commit(folder: &Path, name: &RepoPath, content: &Content) -> Option<Commit> {
    let (origin, size) = local_dir::current_origin(folder, name).ok()??;
    (origin.etag == content.etag && size == content.size).then_some(origin.commit)
}

/// The first file with each content, and every other with the name of that first one.
pub(crate) fn distinct<'f>(files: &[&'f File]) -> (Vec<&'f File>, Vec<(&'f File, &'f RepoPath)>) {
    let (mut seen, mut firsts, mut twins) = (HashMap::new(), Vec::new(), Vec::new());
    for &file in files {
        match *seen.entry((&file.1.etag, file.1.size)).or_insert(&file.0) {
            first if *first == file.0 => firsts.push(file),
            first => twins.push((file, first)),
        }
    }
    (firsts, twins)
}

/// The locked place where one download gathers its files. What it holds outlasts a failure, for the next try.
pub(crate) struct Staging<'a> {
    user_cache: &'a Cache,
    repo: &'a Repo,
    folder: &'a Path,
    files: &'a Files,
    control: &'a Control<'a>,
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

fn has_size(path: &Path, content: &Content) -> bool {
    fs::stat(path).is_ok_and(|stat| stat.is_file() && stat.size == content.size)
}

impl<'a> Staging<'a> {
    /// Downloads of single files each have their own, so that they do not wait for each other.
    pub fn open(
        user_cache: &'a Cache,
        repo: &'a Repo,
        only: Option<&RepoPath>,
        folder: &'a Path,
        files: &'a Files,
        control: &'a Control<'a>,
    ) -> Result<Self> {
        if fs::find(folder)?.is_some_and(|stat| stat.kind != fs::Kind::Folder) {
            return Err(Error::cannot(ErrorKind::InvalidArgument, "download to", folder, "it is not a folder"));
        }
        let root = local_dir::staging(folder, repo, only);
        require_inside(folder, &root)?;
        require_inside(folder, &local_dir::tree_path(folder, &files.commit))?;
        files.selected.iter().try_for_each(|(name, _)| require_room_for(folder, name))?;
        let _lock = lock(&root.with_extension("lock"), control)?;
        // We make no links there, so one came with the folder, and may lead out of it.
        let mut entries = walkdir::WalkDir::new(&root).follow_root_links(false).into_iter().flatten();
        if entries.any(|entry| entry.path_is_symlink()) {
            fs::remove_beneath(folder, &root)?;
        }
        let staging = Self { user_cache, repo, folder, files, control, cache: user_cache.of_copies_at(root), _lock };
        local_dir::write_folder_notes(folder, &files.commit, None).map(|()| staging)
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    fn staged(&self, name: &RepoPath) -> PathBuf {
        self.cache.layout().repo(self.repo).file(&self.files.commit, name)
    }

    /// Runs `work` on each item in parallel, and reports nothing if there is none.
    fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        size: impl Fn(&T) -> u64,
        work: impl Fn(&T, &Meter) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        if items.is_empty() {
            return Ok(Vec::new());
        }
        let total_bytes = items.iter().map(size).fold(0, u64::saturating_add);
        parallel::try_map(items, self.cache.threads(), total_bytes, self.control, work)
    }

    /// The files that the folder lacks, or has with other content. The notes of the others are brought up to date.
    pub fn stale_files(&self) -> Result<Vec<&'a File>> {
        let (folder, commit) = (self.folder, &self.files.commit);
        let (mut stale, mut to_hash) = (Vec::new(), Vec::new());
        for file @ (name, content) in &self.files.selected {
            // Python holds it while it fetches the file.
            let _lock = lock(&local_dir::lock_of(folder, name), self.control)?;
            let there = fs::find_entry(&local_dir::file_in(folder, name))?;
            match noted_commit(folder, name, content) {
                Some(noted) if noted == *commit => {}
                Some(_) => note(folder, commit, file)?,
                None if there.is_some_and(|stat| stat.is_file() && stat.size == content.size) => to_hash.push(file),
                None => stale.push(file),
            }
        }
        let wrong = self.each(
            &to_hash,
            |file| file.1.size,
            |&file, meter| {
                let _lock = lock(&local_dir::lock_of(folder, &file.0), &meter.control())?;
                match is_content(&local_dir::file_in(folder, &file.0), commit, &file.1, &mut |bytes| {
                    meter.advance(bytes)
                })? {
                    true => note(folder, commit, file).map(|()| None),
                    false => Ok(Some(file)),
                }
            },
        )?;
        stale.extend(wrong.into_iter().flatten());
        Ok(stale)
    }

    /// Where the user's cache seems to have a file's content.
    fn source(&self, (name, content): &File) -> Option<PathBuf> {
        let (layout, repo) = (self.user_cache.layout(), self.user_cache.folder_to_read(self.repo).ok()?);
        let in_repo = [repo.blob(&content.etag), repo.file(&self.files.commit, name)];
        let by_etag = || shared::find_by_etag(layout, &content.etag, content.search_budget());
        let in_shared_store = std::iter::once_with(|| {
            (content.etag.kind() == EtagKind::Sha256).then_some(())?;
            Some(layout.shared_file(&content.xet_hash.clone().or_else(by_etag)?))
        });
        let in_layers = self.user_cache.in_layers(self.repo, content);
        in_repo.into_iter().chain(in_shared_store.flatten()).chain(in_layers).find(|path| has_size(path, content))
    }

    /// Whether a file looks as if it needs no request.
    pub fn may_have(&self, file: &File) -> bool {
        has_size(&self.staged(&file.0), &file.1) || self.source(file).is_some()
    }

    /// Stages clones or copies of what the user's cache has. Gives the files that must be fetched.
    pub fn copy_cached(&self, files: &[&'a File]) -> Result<Vec<&'a File>> {
        let (mut lacking, mut copies) = (Vec::new(), Vec::new());
        for &file in files.iter().filter(|(name, content)| !has_size(&self.staged(name), content)) {
            match self.source(file) {
                Some(source) => copies.push((file, source, self.staged(&file.0))),
                None => lacking.push(file),
            }
        }
        let (cache, commit) = (&self.cache, &self.files.commit);
        let failed = self.each(
            &copies,
            |(file, ..)| file.1.size,
            |(file, source, staged), meter| {
                let copy = match copy_beside(cache, source, staged, meter) {
                    // The cache may be another user's, or be pruned meanwhile.
                    Err(error) if error.path() == Some(source) => return Ok(Some(*file)),
                    copied => copied?,
                };
                let is_opaque = file.1.etag.kind() == EtagKind::Opaque;
                match is_opaque || is_content(copy.path(), commit, &file.1, &mut |_| meter.advance(0))? {
                    true => Area::PLAIN.rename(copy.path(), staged).map(|()| None),
                    false => Ok(Some(*file)),
                }
            },
        )?;
        lacking.extend(failed.into_iter().flatten());
        Ok(lacking)
    }

    /// Stages what other apps hold under `folders`. Gives the files that must still be fetched.
    pub fn reuse(&self, folders: &[PathBuf], mut files: Vec<&'a File>) -> Result<Vec<&'a File>> {
        let destination = |name| Destination::new(self.repo, &self.files.commit, name);
        let wanted: Vec<_> = files.iter().map(|(name, content)| (destination(name), content.clone())).collect();
        self.cache.reuse(folders, &wanted, self.control)?;
        files.retain(|(name, content)| !has_size(&self.staged(name), content));
        Ok(files)
    }

    pub fn copy_twins(&self, twins: &[(&File, &RepoPath)]) -> Result<()> {
        let copies: Vec<_> =
            twins.iter().map(|(file, first)| (file.1.size, self.staged(first), self.staged(&file.0))).collect();
        let cache = &self.cache;
        let copy = |(_, first, twin): &(u64, PathBuf, PathBuf), meter: &Meter| {
            Area::PLAIN.rename(copy_beside(cache, first, twin, meter)?.path(), twin)
        };
        self.each(&copies, |(size, ..)| *size, copy).map(drop)
    }

    /// Moves the staged files into place.
    pub fn finish(self, staged: &[&File]) -> Result<()> {
        let Self { folder, files: Files { commit, tree, .. }, .. } = self;
        for file @ (name, _) in staged {
            // The download may have taken hours.
            require_room_for(folder, name)?;
            let (_lock, target) =
                (lock(&local_dir::lock_of(folder, name), self.control)?, local_dir::file_in(folder, name));
            local_dir::remove_origin(folder, name)?;
            match fs::find_entry(&target)?.is_some_and(|stat| stat.is_file()) {
                true => Area::PLAIN.put_file(&self.staged(name), &target)?,
                false => Area::PLAIN.rename(&self.staged(name), &target)?,
            }
            note(folder, commit, file)?;
        }
        local_dir::write_folder_notes(folder, commit, tree.as_ref())?;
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
        let selected: HashSet<&RepoPath> = self.files.selected.iter().map(|(name, _)| name).collect();
        let mut others = self.files.tree.iter().flatten().filter(|(name, _)| !selected.contains(name));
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

fn is_content(
    path: &Path,
    commit: &Commit,
    content: &Content,
    advance: &mut dyn FnMut(u64) -> Result<()>,
) -> Result<bool> {
    let wanted = Wanted::to_check_at(commit, &content.etag, content.size);
    Ok(hashing::digest(path, wanted, 1, advance)?.digests.confirms(&content.etag))
}

fn note(folder: &Path, commit: &Commit, (name, content): &File) -> Result<()> {
    let origin = Origin { commit: commit.clone(), etag: content.etag.clone(), sha256: None };
    local_dir::write_origin(folder, name.as_path(), &origin)
}
