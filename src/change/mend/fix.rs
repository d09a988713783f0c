//! Carrying out a repair. Each step first checks that what was planned from still holds.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::adopt;
use super::leased::LeasedContent;
use crate::base::control::Control;
use crate::base::error::{Context, Result};
use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::change::plan::checks::unchanged;
use crate::change::plan::execution::{Execution, Outcome, Spared};
use crate::change::plan::item::{Item, ItemKind, Reason};
use crate::change::plan::proposal::Work;
use crate::disk::edits::Edit;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::manifest::User;
use crate::disk::refs;
use crate::disk::shared_file::{LastManifest, SharedEntry};
use crate::fs::{self, Stat};
use crate::read::cache::Cache;
use crate::read::scan::result::Scan;
use crate::write::unshare;

#[derive(Debug)]
pub(super) enum Fix {
    RewriteManifest(XetHash, BTreeSet<User>),
    RemoveManifest(XetHash),
    CreateFolder,
    TidyRef(Commit),
    /// A ref to this commit, which has no snapshot, or a ref that is blank.
    RemoveRef(Option<Commit>),
    RemoveLitter,
    RemoveDangling,
    SetAside(Edit),
    /// An entry that leads to this corrupt content.
    RemoveCorrupt(Stat),
    RemoveCorruptShared(XetHash, Stat, Vec<PathBuf>),
    /// A shared file whose bytes now lie in the repos that had these links to it.
    ReleaseShared(XetHash, Stat, Vec<PathBuf>),
    /// A blob that links to this shared file, and that an ONNX model needs in the repo.
    Unshare(XetHash, Etag),
    /// A link that has this target now.
    Relink {
        from: PathBuf,
        to: PathBuf,
    },
    RelinkToShared {
        from: PathBuf,
        user: User,
        hash: XetHash,
    },
    /// An entry that leads to `content`, and should be the link to `etag`. If `is_good`, it may become that blob.
    LinkToBlob {
        content: Stat,
        etag: Etag,
        is_good: bool,
    },
}

impl Fix {
    /// Whether it removes or replaces the wrong bytes that its item leads to.
    pub fn drops_content(&self) -> bool {
        matches!(self, Self::RemoveCorrupt(_) | Self::RemoveCorruptShared(..) | Self::LinkToBlob { is_good: false, .. })
    }
}

/// The steps of a repair, by the index of their item.
#[derive(Debug, Default)]
pub(crate) struct Fixes {
    pub(super) steps: Vec<(usize, Fix)>,
    /// The blobs that were hashed and found good, as they were then.
    pub(super) good_blobs: HashMap<PathBuf, Stat>,
    /// For each item that drops an edit, the item that sets it aside.
    pub(super) dropped_edits: HashMap<usize, (usize, Edit)>,
}

impl Fixes {
    /// Fails while the item would drop an edit of which there is no copy. Gives the bytes that its copy takes.
    fn require_edit_set_aside(&self, index: usize, execution: &Execution) -> Outcome {
        let Some((edit_item, edit)) = self.dropped_edits.get(&index) else { return Ok(0) };
        execution.outcome(*edit_item).cloned().unwrap_or(Err(Reason::Cancelled.into()))?;
        require(fs::find(&edit.original)?.is_none_or(|now| now.is_unchanged_from(&edit.stat)))?;
        Ok(edit.stat.size)
    }
}

impl Work for Fixes {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()> {
        let cache = &planned.cache;
        let (items, control) = (execution.items, execution.control);
        let mut mender = FixRunner { cache, control, good_blobs: self.good_blobs.clone() };
        // Each step looks again, and must not be answered from the memory of the plan's look.
        fs::outwait_stale_looks(cache.root(), &control.cancel)?;
        for run in self.steps.chunk_by(|a, b| items[a.0].repo == items[b.0].repo) {
            let dropped = || run.iter().filter(|(_, fix)| fix.drops_content()).map(|(index, _)| &items[*index]);
            let claim = |repo| -> Outcome<_> {
                let lock = cache.claim_repo(repo)?;
                let leased = dropped().next().map(|_| LeasedContent::among(&cache.rescan(repo)?, dropped()));
                Ok((lock, leased.transpose()?))
            };
            let lock = items[run[0].0].repo.as_ref().map(claim).transpose();
            let mut failed_file: Option<Spared> = None;
            for (index, fix) in run {
                let kind = items[*index].kind;
                // The link that stayed would be left dangling.
                let orphans_link = kind == ItemKind::Blob && matches!(fix, Fix::RemoveCorrupt(_));
                let obstacle = lock.as_ref().err().or(failed_file.as_ref().filter(|_| orphans_link)).cloned();
                let obstacle = obstacle.or_else(|| match &lock {
                    Ok(Some((_, Some(leased)))) if fix.drops_content() => leased.require_free(&items[*index]).err(),
                    _ => None,
                });
                let set_aside = obstacle.map_or_else(|| self.require_edit_set_aside(*index, execution), Err);
                execution.attempt(*index, |item| {
                    set_aside.and_then(|taken| Ok(mender.apply(item, fix)?.saturating_sub(taken)))
                });
                if let Some(Err(spared)) = execution.outcome(*index).filter(|_| kind == ItemKind::File)
                    && matches!(spared.reason, Reason::Failed | Reason::Busy)
                {
                    failed_file = Some(spared.clone());
                }
            }
        }
        Ok(())
    }
}

struct FixRunner<'a> {
    cache: &'a Cache,
    control: &'a Control<'a>,
    good_blobs: HashMap<PathBuf, Stat>,
}

fn require(holds: bool) -> Outcome<()> {
    if holds { Ok(()) } else { Err(Reason::Changed.into()) }
}

fn require_target(link: &Path, target: &Path) -> Outcome<()> {
    require(link.read_link().is_ok_and(|now| now == target))
}

impl FixRunner<'_> {
    fn apply(&mut self, item: &Item, fix: &Fix) -> Outcome {
        let (cache, path) = (self.cache, item.path.as_path());
        let folder = || item.repo.as_ref().map(|repo| cache.layout().repo(repo)).ok_or(Reason::Vanished);
        let shared = |hash| SharedEntry::lock(cache.layout(), hash, self.control);
        if !matches!(fix, Fix::CreateFolder | Fix::SetAside(_)) {
            cache.reach(path)?;
        }
        match fix {
            Fix::RewriteManifest(hash, users) => {
                let entry = shared(hash)?;
                entry.stat()?.ok_or(Reason::Vanished)?;
                // A user that came after the plan is in no list, since nobody can join a file that has no manifest.
                entry.rewrite_manifest(users)?;
            }
            Fix::RemoveManifest(hash) => {
                let entry = shared(hash)?;
                require(entry.stat()?.is_none())?;
                cache.remove_entry(path)?;
            }
            Fix::CreateFolder => {
                fs::find_entry(folder()?.path())?.ok_or(Reason::Vanished)?;
                require(!matches!(fs::way(cache.root(), path)?, fs::Way::ThroughLink))?;
                folder()?.area().create_folders(path)?;
            }
            Fix::TidyRef(commit) => {
                let folder = folder()?;
                let fill: fs::Fill = &|out| out.write_all(commit.as_str().as_bytes());
                let tidy = folder.area().create_temporary(folder.new_temporary(), fill)?;
                require(refs::read_at(path)?.is_some_and(|now| now.commit == *commit))?;
                refs::set_time(tidy.path(), fs::system_time(fs::stat(path).at("read", path)?.modified));
                folder.area().put_file(tidy.path(), path)?;
            }
            Fix::RemoveRef(commit) => {
                require(refs::read_at(path)?.map(|now| now.commit) == *commit && !fs::is_folder(path)?)?;
                match commit {
                    Some(commit) => require(fs::find_entry(&folder()?.snapshot(commit))?.is_none())?,
                    None => require(refs::is_blank(path)?)?,
                }
                cache.remove_entry(path)?;
                fs::remove_empty_parents(&folder()?.refs(), path);
            }
            Fix::SetAside(edit) => edit.set_aside(cache.layout())?,
            Fix::RemoveLitter => drop(cache.remove_entry(path)?),
            Fix::RemoveDangling => {
                let _lock = self.claim_if_blob(item)?;
                require(fs::find(path)?.is_none())?;
                cache.remove_entry(path)?;
            }
            Fix::RemoveCorrupt(content) => {
                let _lock = self.claim_if_blob(item)?;
                unchanged(fs::find(path)?, content)?;
                return cache.remove_entry(path);
            }
            Fix::RemoveCorruptShared(hash, content, links) => {
                let entry = shared(hash)?;
                unchanged(entry.stat()?, content)?;
                return entry.release(links)?.into();
            }
            Fix::ReleaseShared(hash, content, links) => {
                let entry = shared(hash)?;
                unchanged(entry.stat()?, content)?;
                // Where the repos got copies, these took as much as this frees.
                Outcome::from(entry.release(links)?)?;
            }
            Fix::Unshare(hash, etag) => {
                let (folder, file) = (folder()?, cache.layout().shared_file(hash));
                let (_lock, entry) = (cache.claim_blob(item.repo.as_ref(), Some(etag))?, shared(hash)?);
                require(path.canonicalize().is_ok_and(|end| file.canonicalize().is_ok_and(|file| file == end)))?;
                // llama.cpp links a snapshot straight to the shared file, and may have no blob for it.
                if item.kind == ItemKind::Blob || fs::find_entry(&folder.blob(etag))?.is_none_or(|blob| !blob.is_file())
                {
                    folder.area().create_folders(&folder.blobs())?;
                    unshare::from_file(&folder, &file, etag)?;
                    entry.forget_gone_users()?;
                }
                if item.kind == ItemKind::File {
                    adopt::link_to_blob(&folder, path, etag)?;
                }
            }
            Fix::Relink { from, to } => {
                require_target(path, from)?;
                require(fs::find(&fs::beside(path, to))?.is_some_and(|stat| stat.is_file()))?;
                let folder = folder()?;
                folder.area().set_link(to, path, folder.new_temporary())?;
            }
            Fix::RelinkToShared { from, user, hash } => {
                let (_lock, entry) = (self.claim_if_blob(item)?, shared(hash)?);
                require_target(path, from)?;
                entry.stat()?.ok_or(Reason::Changed)?;
                entry.link(user, &mut LastManifest::default())?;
            }
            Fix::LinkToBlob { content, etag, is_good } => {
                let _lock = cache.claim_blob(item.repo.as_ref(), Some(etag))?;
                return self.link_to_blob(&folder()?, path, unchanged(fs::find(path)?, content)?, etag, *is_good);
            }
        }
        Ok(0)
    }

    fn claim_if_blob(&self, item: &Item) -> Outcome<fs::Lock> {
        let etag = layout::etag_of_path(&item.path).filter(|_| item.kind == ItemKind::Blob);
        self.cache.claim_blob(item.repo.as_ref(), etag.as_ref())
    }

    fn link_to_blob(&mut self, folder: &RepoFolder, path: &Path, content: Stat, etag: &Etag, is_good: bool) -> Outcome {
        let (blob, mut freed) = (folder.blob(etag), 0);
        let now = fs::find(&blob)?;
        if self.good_blobs.get(&blob).is_none_or(|seen| unchanged(now, seen).is_err()) {
            require(is_good)?;
            freed += adopt::make_blob(self.cache, folder, path, etag)?;
            self.good_blobs.insert(blob, content);
        }
        Ok(freed + adopt::link_to_blob(folder, path, etag)?)
    }
}
