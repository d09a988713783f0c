//! Planning the removal of what the caller names.

use std::time::Duration;

use super::models::{ModelFiles, remove_named};
use super::planner::candidate::Removal;
use super::planner::downloads::Loadable;
use super::planner::state::Planner;
use super::target::Target;
use super::trash;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::change::defaults::DEFAULT_MIN_AGE;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::disk::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::users::Users;
use crate::read::short_hash::{is_hash, starting_with};

/// How to delete.
#[derive(Clone, Debug)]
pub struct DeleteOptions {
    min_age: Duration,
}

impl Default for DeleteOptions {
    fn default() -> Self {
        Self { min_age: DEFAULT_MIN_AGE }
    }
}

impl DeleteOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Spares younger partial downloads in a repo that goes, since a client that takes no lock may be writing them.
    pub fn min_age(&mut self, min_age: Duration) -> &mut Self {
        self.min_age = min_age;
        self
    }
}

/// The items that remove `targets`, and those of `models` that are named.
pub(crate) fn plan_named<'a>(
    scan: &'a Scan,
    targets: &[&Target],
    models: &[ModelFiles<'a>],
    loadable: Loadable,
    options: &DeleteOptions,
    control: &Control,
) -> Result<Vec<Item>> {
    let users = Users::new(scan);
    let mut planner = Planner::new(scan, &users, options.min_age);
    // Wider targets come first, so that the narrower ones inside them add nothing.
    let mut targets = targets.to_vec();
    targets.sort_by_key(|target| (!matches!(target, Target::Repo(_)), matches!(target, Target::File { .. })));
    let (hashes, downloads) = (Hashes::new(scan), scan.cache.downloads_in(scan)?);
    planner.await_downloads(&downloads);
    let is_unsettled = |info: &&RepoInfo| !info.is_alias && (info.has_trash || info.has_unreadable_part);
    let unsettled: Vec<&RepoInfo> = scan.repos().iter().filter(is_unsettled).collect();
    let mut models = Some(models);
    for &target in &targets {
        control.cancel.check()?;
        if let Some(models) = models.take_if(|_| matches!(target, Target::File { .. })) {
            remove_named(&mut planner, models);
        }
        let is_cached = match target {
            Target::Download(id) => planner.discard_download(&downloads, id, &targets, loadable)?,
            _ => add(&mut planner, scan, &hashes, target)?,
        };
        let is_in_every_revision = matches!(target, Target::File { revision: None, .. });
        if is_cached && !is_in_every_revision {
            continue;
        }
        let item = not_cached(&scan.cache, target);
        let named = item.repo.as_ref().map(|repo| scan.repo(repo));
        let holders = named.as_ref().map_or(&*unsettled, Option::as_slice);
        // An earlier run may have left too little to recognise the target by.
        holders.iter().for_each(|info| planner.enter(info));
        match holders.iter().find(|info| info.has_unreadable_part) {
            Some(info) => {
                let detail = format!("part of {} cannot be read, and may hold {target}", info.repo());
                planner.list(item.kept(Reason::Unreadable, detail));
            }
            None if is_cached => {}
            None => planner.list(item),
        }
    }
    remove_named(&mut planner, models.unwrap_or_default());
    planner.remove_dead_records(&downloads);
    Ok(planner.finish())
}

/// Whether the cache has the target.
fn add<'a>(planner: &mut Planner<'a>, scan: &'a Scan, hashes: &Hashes<'a>, target: &Target) -> Result<bool> {
    match target {
        Target::Repo(repo) => Ok(scan.repo(repo).inspect(|info| planner.remove_repo(info)).is_some()),
        // Cached models come as files, and downloads are the caller's.
        Target::Model(_) | Target::Download(_) => Ok(false),
        Target::Revision { repo, revision } => {
            let found = match repo.as_ref().map(|repo| scan.repo(repo)) {
                Some(None) => None,
                info => hashes.find(info.flatten(), revision)?,
            };
            match found {
                Some((info, Some(revision))) => planner.remove(Removal::revision(info, revision, Reason::Named)),
                Some((info, None)) => planner.enter(info),
                None => {}
            }
            Ok(found.is_some())
        }
        Target::File { repo, revision, path } => {
            let Some(info) = scan.repo(repo) else { return Ok(false) };
            let revisions: Vec<&RevisionInfo> = match revision {
                Some(name) => hashes.find(Some(info), name)?.and_then(|(_, revision)| revision).into_iter().collect(),
                None => info.revisions().iter().collect(),
            };
            let files: Vec<_> = revisions.iter().filter_map(|revision| revision.entry(path.as_bytes())).collect();
            files.iter().for_each(|file| planner.remove(Removal::file(info, *file)));
            let is_half_removed = info.trash.iter().any(|trashed| trashed.entry(path.as_bytes()).is_some());
            if is_half_removed {
                planner.enter(info);
            }
            Ok(is_half_removed || !files.is_empty())
        }
    }
}

pub(crate) fn not_cached(cache: &Cache, target: &Target) -> Item {
    let (repo, revision) = match target {
        Target::Repo(repo) => (Some(repo), None),
        Target::Download(_) => (None, None),
        Target::Model(name) => (Some(name.repo()), None),
        Target::Revision { repo, revision } => (repo.as_ref(), Some(revision)),
        Target::File { repo, revision, .. } => (Some(repo), revision.as_ref()),
    };
    let path = repo.map_or_else(|| cache.root().to_owned(), |repo| cache.layout().repo(repo).path().to_owned());
    let item = Item::new(ItemKind::Target, Action::Keep, Reason::NotCached, path);
    item.within(repo, revision.map(String::as_str)).with_detail(target)
}

/// Names a snapshot by its folder, since a stray one may be called like a ref or like the start of a hash.
const BY_FOLDER: &str = "snapshots/";

/// A revision, or only its repo when its removal was interrupted.
type Found<'a> = (&'a RepoInfo, Option<&'a RevisionInfo>);

/// Every commit in the cache, sorted, so that many hashes cost no more than one scan.
pub(crate) struct Hashes<'a>(Vec<(&'a str, Found<'a>)>);

impl<'a> Hashes<'a> {
    pub fn new(scan: &'a Scan) -> Self {
        let mut all = Vec::new();
        for info in scan.repos() {
            all.extend(info.revisions().iter().map(|revision| (revision.commit(), (info, Some(revision)))));
            let trashed = info.trash.iter().filter_map(|trashed| trash::revision_of(trashed.commit()));
            all.extend(trashed.filter(|name| info.revision(name).is_none()).map(|name| (name, (info, None))));
        }
        all.sort_unstable_by_key(|(commit, _)| *commit);
        Self(all)
    }

    fn starting_with<'s>(&'s self, prefix: &'s str) -> impl Iterator<Item = (&'a str, Found<'a>)> + 's {
        starting_with(&self.0, |(commit, _)| commit, prefix).iter().copied()
    }

    pub fn find(&self, repo: Option<&'a RepoInfo>, name: &str) -> Result<Option<Found<'a>>> {
        let (name, prefix) = (name.trim(), name.trim().to_ascii_lowercase());
        let mut fits = Vec::new();
        if is_hash(name) {
            fits.extend(self.starting_with(&prefix));
            fits.retain(|(_, (info, _))| repo.map_or(!info.is_alias, |repo| repo.repo() == info.repo()));
        } else if repo.is_none() {
            return Err(Error::invalid("hash", name, "it must be 4 to 64 hex digits"));
        }
        if let Some(info) = repo {
            if let Some(folder) = name.strip_prefix(BY_FOLDER) {
                let is_it = |(commit, (holder, _)): &(&str, Found)| *commit == folder && holder.repo() == info.repo();
                fits.extend(self.starting_with(folder).filter(is_it));
            }
            let live = info.refs().iter().find(|found| found.name.as_str() == name).map(|found| &found.commit);
            // A removal that is interrupted after its first step has taken the ref, and left the revision.
            let trashed = info.trashed_refs.iter().find(|(other, _)| other == name).map(|(_, commit)| commit);
            let commits = live.or(trashed).map(Commit::as_str).into_iter().chain([name]);
            let named = commits.filter_map(|name| info.revision(name));
            fits.extend(named.map(|revision| (revision.commit(), (info, Some(revision)))));
            if let Some(commit) = trashed.filter(|_| live.is_none() && fits.is_empty()) {
                fits.push((commit.as_str(), (info, None)));
            }
        }
        fits.sort_unstable_by_key(|(commit, (info, _))| (info.repo(), *commit));
        fits.dedup_by_key(|(commit, (info, _))| (info.repo(), *commit));
        if fits.len() > 1 {
            let spell = |(commit, (info, _)): &(&str, Found)| {
                let is_commit = Commit::from_hex(commit).is_some_and(|parsed| parsed.as_str() == *commit);
                format!("{}@{}{commit}", info.repo(), if is_commit { "" } else { BY_FOLDER })
            };
            let shown: Vec<_> = fits.iter().take(8).map(spell).collect();
            let message = format!("{name:?} fits {} revisions; name one of them: {}", fits.len(), shown.join(", "));
            return Err(Error::new(ErrorKind::Ambiguous, message));
        }
        Ok(fits.pop().map(|(_, found)| found))
    }
}
