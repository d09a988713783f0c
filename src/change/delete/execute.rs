//! Carrying out a removal. Names go before their content: refs, snapshots, blobs, shared files.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::Path;

use super::planner::state::unreadable;
use super::recheck::{self, Recheck};
use super::trash::{Moved, Trash};
use super::{edits, repo_folder, rights};
use crate::base::control::Control;
use crate::base::encoding;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::change::plan::checks::unchanged;
use crate::change::plan::execution::{Execution, Outcome, Spared};
use crate::change::plan::item::{Item, ItemKind, Reason};
use crate::change::plan::proposal::Work;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::disk::layout::{self, RepoFolder};
use crate::disk::shared_file::{Release, SharedEntry};
use crate::fs;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::scan::run::ScanOptions;
use crate::read::scan::users::Users;

struct Run<'a, 'j> {
    cache: &'a Cache,
    planned: &'a Scan,
    roots: &'a RootOptions,
    /// The records and partials that the plan removes.
    ending: HashSet<&'j Path>,
    /// From a scan made just now, since links may have been added after the plan.
    users: Users,
    /// The items of the shared files that are to go.
    shared: HashMap<XetHash, usize>,
    execution: &'a mut Execution<'j>,
}

#[derive(Debug)]
pub(crate) struct Deletion(pub RootOptions);

impl Work for Deletion {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()> {
        execute(planned, &self.0, execution)
    }
}

fn execute(planned: &Scan, roots: &RootOptions, execution: &mut Execution) -> Result<()> {
    let (cache, items) = (&planned.cache, execution.items);
    let users = Users::new(&cache.scan(&ScanOptions::new(), &Control::new().with_cancel(&execution.control.cancel))?);
    let mut by_repo: BTreeMap<Option<&Repo>, Vec<usize>> = BTreeMap::new();
    let (mut shared, mut records, record_folder) = (HashMap::new(), Vec::new(), cache.layout().download_records());
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.is_change()) {
        match item.kind {
            ItemKind::SharedFile => shared.extend(layout::shared_of_path(&item.path).map(|hash| (hash, index))),
            _ if item.path.starts_with(&record_folder) => records.push(index),
            _ => by_repo.entry(item.repo.as_ref()).or_default().push(index),
        }
    }
    let ends =
        |item: &&Item| item.is_change() && (item.kind == ItemKind::Partial || item.path.starts_with(&record_folder));
    let ending = items.iter().filter(ends).map(|item| &*item.path).collect();
    let mut run = Run { cache, planned, roots, ending, users, shared, execution };
    for index in by_repo.remove(&None).unwrap_or_default() {
        run.remove_partial(index);
    }
    // What a link in a later repo held back gets another turn, for as long as that helps.
    let mut pending: Vec<_> = by_repo.into_iter().filter_map(|(repo, indexes)| Some((repo?, indexes))).collect();
    loop {
        let count = |pending: &[(&Repo, Vec<usize>)]| pending.iter().map(|(_, indexes)| indexes.len()).sum::<usize>();
        let before = count(&pending);
        pending.retain_mut(|(repo, indexes)| {
            run.visit(repo, indexes);
            indexes.retain(|&index| !matches!(run.execution.outcome(index), Some(Ok(_))));
            indexes.iter().any(|&index| run.is_spared(index, &[Reason::InUse]))
        });
        if pending.is_empty() || count(&pending) == before {
            break;
        }
    }
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.kind == ItemKind::SharedFile) {
        let Some(hash) = layout::shared_of_path(&item.path) else { continue };
        if run.execution.outcome(index).is_none() || run.is_spared(index, &[Reason::InUse]) {
            run.release(&hash);
        }
        if !matches!(run.execution.outcome(index), Some(Ok(_))) {
            // A stale line is harmless, so a failure here does not fail the removal.
            let _ = SharedEntry::lock(cache.layout(), &hash, run.execution.control)
                .and_then(|entry| entry.forget_gone_users());
        }
    }
    records.into_iter().for_each(|index| run.remove_record(index));
    Ok(())
}

/// One repo's share of the work, under its lock.
struct Visit<'a> {
    folder: &'a RepoFolder,
    trash: Trash<'a>,
    is_named: bool,
    /// Items that are in the trash, and done once they are purged.
    moved: Vec<(usize, Moved)>,
    /// The refs of the revisions among them.
    moved_refs: Vec<Moved>,
    /// Shared files that have lost a link.
    released: BTreeSet<XetHash>,
}

impl Run<'_, '_> {
    fn is_spared(&self, index: usize, reasons: &[Reason]) -> bool {
        matches!(self.execution.outcome(index), Some(Err(spared)) if reasons.contains(&spared.reason))
    }

    /// A download's record goes last. It stays while anybody is at work on it, and after a failure there, since
    /// a second run finds the download's files by it.
    fn remove_record(&mut self, index: usize) {
        let (cache, items) = (self.cache, self.execution.items);
        let reasons = [Reason::Failed, Reason::Busy, Reason::Unreadable];
        let failed = (0..items.len()).find(|&at| items[at].repo == items[index].repo && self.is_spared(at, &reasons));
        let failure = failed.and_then(|at| self.execution.outcome(at).cloned());
        self.execution.attempt(index, |item| {
            failure.transpose()?;
            let _lock = item.repo.as_ref().map(|repo| cache.claim_repo(repo)).transpose()?;
            item.repo.as_ref().map_or(Ok(()), |repo| recheck::require_idle(cache, repo, &item.path))?;
            Ok(crate::disk::records::remove(&item.path).map(|()| 0)?)
        });
    }

    fn visit(&mut self, repo: &Repo, indexes: &[usize]) {
        if self.execution.is_cancelled() {
            return;
        }
        if let Err(spared) = self.remove_in(repo, indexes) {
            for &index in indexes {
                if self.execution.outcome(index).is_none() {
                    self.execution.record(index, Err(spared.clone()));
                }
            }
        }
    }

    fn rescan(&self, repo: &Repo) -> Outcome<Scan> {
        self.execution.control.cancel.check()?;
        Some(self.cache.rescan(repo)?).filter(|scan| !scan.repos.is_empty()).ok_or(Reason::Vanished.into())
    }

    fn remove_in(&mut self, repo: &Repo, indexes: &[usize]) -> Outcome<()> {
        let (cache, items) = (self.cache, self.execution.items);
        let of_kind = |kind| indexes.iter().copied().filter(move |&index| items[index].kind == kind);
        let (before, folder) = (self.planned.repo(repo).ok_or(Reason::Vanished)?, cache.layout().repo(repo));
        let whole = of_kind(ItemKind::Repo).next();
        let _lock = cache.claim_repo(repo)?;
        let is_named = whole.is_some_and(|index| items[index].reason == Reason::Named);
        let scan = self.rescan(repo)?;
        let survey = Survey::new(&scan, self.roots)?;
        let recheck = Recheck::new(&survey, &scan.repos[0], &self.ending, indexes.iter().map(|&index| &items[index]));
        if let Some(index) = whole.filter(|_| is_named) {
            recheck.check(&items[index])?;
        }
        if let Some(index) = whole.filter(|_| before.is_link) {
            let now = fs::find_entry(folder.path())?.ok_or(Reason::Vanished)?;
            let remove = |item: &Item| {
                if now.kind == fs::Kind::Link { cache.remove_entry(&item.path) } else { Err(Reason::Changed.into()) }
            };
            self.execution.attempt(index, remove);
            return Ok(());
        }
        of_kind(ItemKind::Partial).for_each(|index| self.remove_partial(index));
        let (trash, released) = (Trash::new(cache, &folder), BTreeSet::from_iter(before.trashed_links.iter().cloned()));
        let mut visit = Visit { folder: &folder, trash, is_named, moved: Vec::new(), moved_refs: Vec::new(), released };
        let mut refs: HashMap<Option<&str>, Vec<usize>> = HashMap::new();
        of_kind(ItemKind::Ref).for_each(|index| refs.entry(items[index].commit.as_deref()).or_default().push(index));
        // A revision goes whole or not at all, and so does a repo that is named.
        let mut refused: HashMap<Option<&str>, Spared> = HashMap::new();
        for item in indexes.iter().map(|&index| &items[index]) {
            match rights::check(&folder, item) {
                Err(spared) if is_named => return Err(spared),
                Err(spared) => drop(refused.insert(item.commit.as_deref(), spared)),
                Ok(()) => {}
            }
        }
        let going = indexes.iter().map(|&index| &items[index]).filter(|item| recheck.check(item).is_ok());
        for (commit, error) in edits::set_aside(cache, &scan.repos[0], going, self.execution.control) {
            refused.entry(Some(commit)).or_insert(error.into());
        }
        // Files come first, since they may leave their revision empty. A projector or a tokenizer follows its weights.
        let (companions, files): (Vec<_>, Vec<_>) =
            of_kind(ItemKind::File).partition(|&index| items[index].reason == Reason::Unused);
        for index in files.iter().chain(&companions).copied().chain(of_kind(ItemKind::Revision)) {
            self.execution.control.cancel.check()?;
            let (commit, taken_before) = (items[index].commit.as_deref(), visit.trash.count());
            let refs = refs.remove(&commit.filter(|_| items[index].kind == ItemKind::Revision)).unwrap_or_default();
            let taken = match refused.get(&commit) {
                Some(spared) => Err(spared.clone()),
                None => recheck
                    .check(&items[index])
                    .and_then(|()| self.check_users_went(&items[index], &files))
                    .and_then(|()| self.take_name(&mut visit, &items[index], &refs, before, &scan.repos[0])),
            };
            match taken {
                Ok(moved) => visit.moved.push((index, moved)),
                Err(spared) if spared.is_refusal && is_named => return Err(self.undo(&visit, indexes, spared)),
                Err(spared) => {
                    visit.trash.put_back(taken_before)?;
                    let is_spared = |index: &usize| matches!(self.execution.outcome(*index), Some(Err(_)));
                    let undone: Vec<_> = refs.into_iter().filter(|index| !is_spared(index)).chain([index]).collect();
                    undone.into_iter().for_each(|index| self.execution.record(index, Err(spared.clone())));
                }
            }
        }
        // They are in the trash now, whatever happens next.
        visit.moved.iter().for_each(|(index, _)| self.execution.record(*index, Ok(0)));

        let (old_trash, unknown_entries): (Vec<_>, _) =
            of_kind(ItemKind::Other).partition(|&index| items[index].path == folder.trash());
        let mut scan = self.rescan(repo)?;
        if !unknown_entries.is_empty() {
            let is_emptied = scan.repos[0].revisions.is_empty() || scan.repos[0].has_linked_snapshots;
            for index in unknown_entries {
                self.execution.attempt(index, |item| {
                    if is_emptied { cache.remove_entry(&item.path) } else { Err(Reason::Changed.into()) }
                });
            }
            scan = self.rescan(repo)?;
        }
        let (now, uses) = (&scan.repos[0], scan.repos[0].blob_uses());
        let mut can_undo = visit.moved.iter().all(|(_, moved)| matches!(moved, Moved::To(_)));
        for index in of_kind(ItemKind::Blob) {
            self.execution.control.cancel.check()?;
            match recheck.check(&items[index]).and_then(|()| self.remove_blob(&mut visit, index, before, now, &uses)) {
                Err(spared) if spared.is_refusal && can_undo => return Err(self.undo(&visit, indexes, spared)),
                outcome => {
                    can_undo &= outcome.is_err();
                    self.execution.record(index, outcome);
                }
            }
        }
        let mut steps: Vec<usize> = of_kind(ItemKind::Blob).collect();
        steps.extend(visit.released.iter().filter_map(|hash| self.release(hash)));
        self.execution.control.cancel.check()?;
        // The trash is what lets a second run finish these.
        if let Some(index) = steps.into_iter().find(|&index| self.is_spared(index, &[Reason::Failed, Reason::Busy])) {
            return self.execution.outcome(index).cloned().unwrap_or(Ok(0)).map(drop);
        }

        let cleared =
            whole.map(|index| (index, recheck.check(&items[index]).and_then(|()| repo_folder::clear(cache, &folder))));
        self.purge(&visit, old_trash.first().copied(), now);
        if let Some((index, cleared)) = cleared {
            self.execution.record(index, cleared.and_then(|()| repo_folder::remove_empty(&folder)));
        }
        cache.forget_gone(repo);
        Ok(())
    }

    /// Puts back all that a refused removal has taken from the repo. Gives why its items are spared.
    fn undo(&mut self, visit: &Visit, indexes: &[usize], refusal: Spared) -> Spared {
        if let Err(error) = visit.trash.put_back(0) {
            return error.into();
        }
        for &index in indexes {
            if matches!(self.execution.items[index].kind, ItemKind::Revision | ItemKind::File | ItemKind::Ref) {
                self.execution.record(index, Err(refusal.clone()));
            }
        }
        refusal
    }

    fn check_not_needed(&self, visit: &Visit, path: &Path) -> Outcome<()> {
        let stays = |link: &Path| {
            let goes_anyway = visit.is_named && link.starts_with(visit.folder.path());
            !goes_anyway && !matches!(fs::find_entry(link), Ok(None))
        };
        self.users.broken_by_removing(path, stays).map_or(Ok(()), |link| Err(Spared::used_by(link)))
    }

    /// A file that only goes for the sake of a model's weights stays when any of `files` stays in its revision.
    fn check_users_went(&self, item: &Item, files: &[usize]) -> Outcome<()> {
        let (items, is_companion) =
            (self.execution.items, item.kind == ItemKind::File && item.reason == Reason::Unused);
        let stays = |index: usize| matches!(self.execution.outcome(index), Some(Err(spared)) if spared.reason != Reason::Vanished);
        let user = || files.iter().find(|&&index| items[index].commit == item.commit && stays(index));
        match is_companion.then(user).flatten() {
            Some(&index) => Err(Spared::because(Reason::InUse, format_args!("{} stays", items[index].path.display()))),
            None => Ok(()),
        }
    }

    /// Moves a revision or a file to the trash.
    fn take_name(
        &mut self,
        visit: &mut Visit,
        item: &Item,
        refs: &[usize],
        before: &RepoInfo,
        now: &RepoInfo,
    ) -> Outcome<Moved> {
        let name = item.commit.as_deref().unwrap_or_default();
        let (planned, revision) = before.revision(name).zip(now.revision(name)).ok_or_else(|| unseen(now))?;
        self.check_not_needed(visit, &item.path)?;
        self.cache.reach(&item.path)?;
        if item.kind == ItemKind::File {
            // A model that has come since the plan may need this projector or tokenizer.
            if item.reason == Reason::Unused {
                check_no_file_gained(planned, revision)?;
            }
            let inside = item.path.strip_prefix(revision.path()).unwrap_or(&item.path);
            let file = revision.entry(&encoding::with_slashes(inside)).ok_or_else(|| unseen(now))?;
            visit.released.extend(file.xet_hash().cloned());
            let moved = visit.trash.take_file(&item.path, name, inside)?;
            fs::remove_empty_parents(revision.path(), &item.path);
            return Ok(moved);
        }
        check_as_planned(item.reason, planned, revision, now)?;
        if let Some(file) =
            revision.entries().find(|file| item.reason == Reason::Empty && file.path().symlink_metadata().is_ok())
        {
            return Err(Spared::because(Reason::InUse, format_args!("it still holds {}", file.name().display())));
        }
        let mut taken_refs = Vec::new();
        for &index in refs {
            let path = &self.execution.items[index].path;
            if crate::disk::refs::read_at(path)?.is_none_or(|content| content.commit.as_str() != name) {
                self.execution.record(index, Err(Reason::Changed.into()));
                continue;
            }
            // A ref that cannot be removed must not lose its snapshot.
            taken_refs.push(visit.trash.take_ref(path)?);
            fs::remove_empty_parents(&visit.folder.refs(), path);
            self.execution.record(index, Ok(0));
        }
        visit.released.extend(revision.entries().filter_map(|file| file.route()?.shared.clone()));
        visit.trash.take_revision(&item.path, name).inspect(|_| visit.moved_refs.extend(taken_refs))
    }

    fn remove_blob(&self, visit: &mut Visit, index: usize, before: &RepoInfo, now: &RepoInfo, uses: &[u32]) -> Outcome {
        let path = &self.execution.items[index].path;
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let (planned, current) =
            before.blobs.index_of(name).zip(now.blobs.index_of(name)).ok_or_else(|| unseen(now))?;
        let blob = &now.blobs.list[current];
        if uses[current] > 0 {
            return Err(Spared::because(Reason::InUse, "a snapshot links it"));
        } else if now.has_unreadable_part && !(visit.is_named && now.revisions.is_empty()) {
            return Err(unreadable(now));
        }
        self.check_not_needed(visit, path)?;
        let _lock = self.cache.claim_blob(Some(now.repo()), blob.etag().as_ref())?;
        if blob.link.is_none() {
            unchanged(fs::find_entry(path)?, &before.blobs.list[planned].stat)?;
        }
        let Some(hash) = blob.shared().filter(|hash| self.shared.contains_key(hash)) else {
            return self.cache.remove_entry(path);
        };
        visit.released.insert(hash.clone());
        visit.moved.push((index, visit.trash.take(path, hash.as_str())?));
        Ok(0)
    }

    fn purge(&mut self, visit: &Visit, old_trash: Option<usize>, now: &RepoInfo) {
        let items = self.execution.items;
        // Revisions and refs go last, since a second run finds its target by them.
        for (index, moved) in visit.moved.iter().rev() {
            let revision = items[*index].commit.as_deref().filter(|_| items[*index].kind == ItemKind::Revision);
            let forgotten = revision.map_or(Ok(()), |name| visit.trash.forget_revision(name));
            self.execution.record(*index, forgotten.and_then(|()| visit.trash.purge(moved)).map_err(Spared::from));
        }
        if visit.moved.iter().all(|(index, _)| !self.is_spared(*index, &[Reason::Failed])) {
            // The next removal in this repo, or a prune, takes one that stays.
            visit.moved_refs.iter().for_each(|moved| drop(visit.trash.purge(moved)));
        }
        if let Some(index) = old_trash {
            let mut revisions = now.trash.iter().filter_map(|trashed| layout::revision_of_trashed(trashed.commit()));
            let forgotten = revisions.try_for_each(|name| visit.trash.forget_revision(name));
            let purged = forgotten.and_then(|()| visit.trash.purge(&Moved::To(visit.folder.trash())));
            self.execution.record(index, purged.map_err(Spared::from));
        }
        if cfg!(windows) {
            // There it may have seemed to hold what was just removed.
            let _ = fs::remove_empty_folder(&visit.folder.trash());
        }
    }

    fn remove_partial(&mut self, index: usize) {
        let (cache, leftovers, users) = (self.cache, self.planned.leftovers(), &self.users);
        self.execution.attempt(index, |item| {
            let position = leftovers.binary_search_by(|leftover| leftover.path.cmp(&item.path));
            let _lock = cache.claim_partial(item.repo.as_ref(), &item.path)?;
            if let Some(link) = users.broken_by_removing(&item.path, |link| !matches!(fs::find_entry(link), Ok(None))) {
                return Err(Spared::used_by(link));
            }
            unchanged(fs::find_entry(&item.path)?, &leftovers[position.or(Err(Reason::Changed))?].stat)?;
            cache.remove_entry(&item.path)
        });
    }

    /// Removes a shared file that the plan lists, unless it is still used. Gives its item.
    fn release(&mut self, hash: &XetHash) -> Option<usize> {
        let index = *self.shared.get(hash).filter(|&&index| !matches!(self.execution.outcome(index), Some(Ok(_))))?;
        let (layout, control, links) = (self.cache.layout(), self.execution.control, self.users.of_shared(hash));
        self.execution.attempt(index, |_| match SharedEntry::lock(layout, hash, control) {
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Reason::Vanished.into()),
            entry => entry?.release(links)?.into(),
        });
        Some(index)
    }
}

impl From<Release> for Outcome {
    fn from(release: Release) -> Self {
        match release {
            Release::Removed { freed } => Ok(freed),
            Release::Missing => Err(Reason::Vanished.into()),
            Release::UsedBy(link) => Err(Spared::used_by(&link)),
            Release::NoManifest => Err(Spared::no_manifest()),
        }
    }
}

/// Why something that was planned is not in a new scan.
fn unseen(now: &RepoInfo) -> Spared {
    if now.has_unreadable_part { unreadable(now) } else { Reason::Vanished.into() }
}

fn check_no_file_gained(planned: &RevisionInfo, revision: &RevisionInfo) -> Outcome<()> {
    let gained = revision.files().find(|file| planned.entry(file.entry.name.as_bytes()).is_none());
    gained.map_or(Ok(()), |file| {
        Err(Spared::because(Reason::Changed, format_args!("it has gained {}", file.name().display())))
    })
}

/// The caller agreed to lose the revision as it was, and for the reason that was given.
fn check_as_planned(reason: Reason, planned: &RevisionInfo, revision: &RevisionInfo, now: &RepoInfo) -> Outcome<()> {
    let changed = |what: &dyn std::fmt::Display| Err(Spared::because(Reason::Changed, what));
    if let Some(name) = revision.refs().iter().find(|name| planned.refs().binary_search(name).is_err()) {
        changed(&format_args!("the ref {name} names it now"))
    } else if let Err(spared) = check_no_file_gained(planned, revision) {
        Err(spared)
    } else if reason == Reason::Detached && (now.has_unreadable_part || !now.damaged_refs.is_empty()) {
        changed(&"a ref that cannot be read may name it")
    } else {
        Ok(())
    }
}
