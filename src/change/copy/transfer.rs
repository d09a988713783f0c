//! Copying one repo into the other cache: files, then records, then refs, and all of it synced.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::destination::DestinationCache;
use super::prepare::{HeldRepo, has_bytes_of};
use super::selection::RepoToCopy;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::MAX_TREE_BYTES;
use crate::base::names::hash::Commit;
use crate::base::parallel;
use crate::disk::refs;
use crate::fs::{self, Stat};
use crate::write::batch::Published;
use crate::write::content::Destination;
use crate::write::set_ref::held_files;
use crate::write::unshare;

/// A repo that has arrived, and is still held in the destination.
pub(super) struct CopiedRepo<'a> {
    there: HeldRepo<'a>,
    source_repo: &'a RepoToCopy,
    /// Each name, and what it led to when it was published.
    files: HashMap<PathBuf, Stat>,
}

/// Once this succeeds, the copy outlasts a power cut.
pub(super) fn copy_repo<'a>(
    to: &'a DestinationCache,
    source_repo: &'a RepoToCopy,
    control: &Control,
) -> Result<CopiedRepo<'a>> {
    let (cache, repo) = (&to.cache, &source_repo.repo);
    if let Ok(_alone) = cache.claim_repo(repo) {
        to.abandoned(repo).iter().for_each(|path| drop(std::fs::remove_file(path)));
    }
    let there = HeldRepo { to, repo, folder: to.folder(repo), hold: cache.hold(repo, control)? };
    there.hold.create_repo()?;
    if to.is_self_contained {
        unshare::below(cache.layout(), &there.folder, &there.folder.snapshots())?;
    }
    let Published { files, mut written } = copy_files(&there, source_repo, control)?;
    for commit in &source_repo.commits {
        copy_records(&there, source_repo, commit, &mut written)?;
    }
    // A ref must not reach the disk before the snapshot that it names.
    sync_folders_above(cache.root(), &written)?;
    sync_folders_above(cache.root(), &copy_refs(&there, source_repo, control)?)?;
    Ok(CopiedRepo { there, source_repo, files })
}

fn copy_files(there: &HeldRepo, source_repo: &RepoToCopy, control: &Control) -> Result<Published> {
    let total = source_repo.contents.iter().map(|content| content.size).sum();
    let (sender, notices) = std::sync::mpsc::channel();
    let prepared =
        parallel::try_map(&source_repo.contents, there.to.cache.threads(), total, control, |content, meter| {
            let control = &meter.control().with_notices(|notice| drop(sender.send(notice)));
            let entry = there.prepare(content, meter, control)?;
            // A large file is published at once, so that it need not be sent again after an interruption.
            match content.is_small() || entry.staged.is_none() {
                true => Ok((Some(entry), Published::default())),
                false => Ok((None, there.hold.publish_batch(&[entry], control)?)),
            }
        });
    // Callbacks run only on the calling thread.
    notices.try_iter().for_each(|notice| control.tell(notice));
    let (entries, large): (Vec<_>, Vec<_>) = prepared?.into_iter().unzip();
    let mut all = there.hold.publish_batch(&Vec::from_iter(entries.into_iter().flatten()), control)?;
    for Published { files, written } in large {
        all.files.extend(files);
        all.written.extend(written);
    }
    Ok(all)
}

/// The tree and the absence markers, which let clients work offline.
fn copy_records(there: &HeldRepo, source_repo: &RepoToCopy, commit: &Commit, written: &mut Vec<PathBuf>) -> Result<()> {
    let (source, folder) = (&source_repo.folder, &there.folder);
    folder.area().create_folders(&folder.snapshot(commit))?;
    written.push(folder.snapshot(commit));
    if let Some(tree) = fs::read_bounded(&source.tree(commit), MAX_TREE_BYTES)?
        && fs::read_bounded(&folder.tree(commit), MAX_TREE_BYTES)?.as_ref() != Some(&tree)
    {
        there.hold.write_file(&folder.tree(commit), &|out| out.write_all(&tree))?;
        written.push(folder.tree(commit));
    }
    for name in held_files(&source.absences(commit))?.iter().filter(|name| !folder.file(commit, name).exists()) {
        there.to.cache.mark_absent(&Destination::new(there.repo, commit, name), &Control::new())?;
        written.push(folder.absence(commit, name));
    }
    Ok(())
}

/// Gives the paths that it wrote.
fn copy_refs(there: &HeldRepo, source_repo: &RepoToCopy, control: &Control) -> Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for copied in &source_repo.refs {
        let path = there.folder.ref_file(&copied.name);
        let is_set = refs::read_at(&path)?.is_some_and(|current| current.commit == copied.commit);
        let is_as_planned = |current: &Commit| copied.previous.as_ref() == Some(current);
        if !there.to.cache.set_ref_from(there.repo, &copied.name, &copied.commit, &is_as_planned, control)? {
            return Err(Error::cannot(ErrorKind::Busy, "set", &path, "it has moved since the plan was made"));
        }
        copied.set_at.filter(|_| !is_set).inspect(|time| refs::set_time(&path, *time));
        written.push(path);
    }
    Ok(written)
}

/// Syncs every folder from those of `paths` up to the one that holds `root`.
fn sync_folders_above(root: &Path, paths: &[PathBuf]) -> Result<()> {
    let (mut seen, mut folders) = (HashSet::new(), Vec::new());
    for path in paths {
        let above = path.ancestors().skip(1).take_while(|folder| folder.starts_with(root) && seen.insert(*folder));
        folders.extend(above.map(Path::to_owned));
    }
    fs::sync_all(&folders)?;
    // The root may be new. Its own folder may be closed to this user, and then it is not.
    root.parent().iter().for_each(|above| drop(fs::sync_folder(above)));
    Ok(())
}

impl CopiedRepo<'_> {
    /// Fails unless every file still has its bytes, and every ref is there. Only a file that was touched is read.
    pub fn require_whole(&self, control: &Control) -> Result<()> {
        let HeldRepo { to, folder, .. } = &self.there;
        let gone = |path: &Path| {
            let message = format!("{} was removed or changed after it had arrived", path.display());
            Err(Error::new(ErrorKind::NotFound, message))
        };
        for content in &self.source_repo.contents {
            for path in content.names.iter().map(|(commit, name)| folder.file(commit, name)) {
                let states = fs::find(&path)?.zip(self.files.get(&path));
                let is_whole = states.is_some_and(|(now, seen)| now.is_unchanged_from(seen))
                    || (to.own_file(folder, &path, content.size).is_some()
                        && has_bytes_of(content, &path, &mut |_| control.cancel.check())?);
                if !is_whole {
                    return gone(&path);
                }
            }
        }
        for path in self.source_repo.refs.iter().map(|copied| folder.ref_file(&copied.name)) {
            if refs::read_at(&path)?.is_none() {
                return gone(&path);
            }
        }
        Ok(())
    }
}
