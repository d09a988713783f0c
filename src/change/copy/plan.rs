//! Planning a copy or a move, and carrying it out.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::dependents::free_from_source;
use super::destination::DestinationCache;
use super::overall::Overall;
use super::refs::name_ref;
use super::selection::{Chosen, RepoToCopy};
use super::transfer::{CopiedRepo, copy_repo};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::change::delete::execute::Deletion;
use crate::change::plan::execution::{Execution, Outcome, Spared};
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::proposal::Work;
use crate::change::roots::survey::RootOptions;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// The repos that a move holds in the destination at once. Each takes an open file, and macOS allows 256.
const REPOS_AT_ONCE: usize = 64;

/// How to copy or move.
#[derive(Clone, Debug, Default)]
pub struct CopyOptions {
    self_contained: bool,
}

impl CopyOptions {
    /// The defaults: large files go into the destination's shared store.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
    pub fn self_contained(&mut self, on: bool) -> &mut Self {
        self.self_contained = on;
        self
    }
}

/// The work of a copy or a move. The plan's first items are the copy's, and the rest are those of a removal.
#[derive(Debug)]
pub(crate) struct CopyWork {
    to: DestinationCache,
    repos: Vec<RepoToCopy>,
    copy_items: usize,
}

fn copying(kind: ItemKind, path: &Path, info: &RepoInfo, revision: &RevisionInfo) -> Item {
    Item::new(kind, Action::Copy, Reason::Named, path).within(Some(info.repo()), Some(revision.commit()))
}

/// Why a revision cannot be copied whole, and so must not be removed either.
fn obstacle(scan: &Scan, info: &RepoInfo, revision: &RevisionInfo) -> Option<Spared> {
    // What cannot be read may be one of its refs or blobs.
    let hides = |path: &Path| path.starts_with(info.path());
    if Commit::from_hex(revision.commit()).is_none_or(|commit| commit.as_str() != revision.commit()) {
        Some(Spared::because(Reason::Unknown, "its folder is not named by a commit"))
    } else if let Some(warning) = scan.warnings().iter().find(|it| it.kind.hides_content() && hides(&it.path)) {
        Some(Spared::because(Reason::Unreadable, &warning.message))
    } else if revision.dangling().any(|file| scan.may_file_return(file)) {
        let cause =
            "some of its files are on a disk or in a layer that is missing; bring that back, or repair the cache";
        Some(Spared::because(Reason::Unreadable, cause))
    } else {
        None
    }
}

impl CopyWork {
    /// Refuses a destination that overlaps the source, or is plainly no cache.
    pub fn new(source: &Cache, to: &Path, is_move: bool, options: &CopyOptions) -> Result<Self> {
        Ok(Self {
            to: DestinationCache::open(source, to, is_move, options.self_contained)?,
            repos: Vec::new(),
            copy_items: 0,
        })
    }

    pub fn destination(&self) -> &Cache {
        &self.to.cache
    }

    /// The items that copy what is chosen. It refuses a destination that is too small.
    pub fn plan_copies(&mut self, scan: &Scan, chosen: &[Chosen]) -> Result<Vec<Item>> {
        let mut by_revision: HashMap<&Path, Vec<Option<FileInfo>>> = HashMap::new();
        chosen.iter().for_each(|it| by_revision.entry(it.revision.path()).or_default().push(it.file));
        let (mut items, mut counted) = (Vec::new(), HashSet::new());
        for info in scan.repos() {
            let mut source_repo = RepoToCopy::new(info);
            let staying = info.revisions().iter().filter(|revision| !by_revision.contains_key(revision.path()));
            let staying_refs: Vec<&RefName> = staying.flat_map(RevisionInfo::refs).collect();
            for revision in info.revisions() {
                if let Some(files) = by_revision.get(revision.path()) {
                    self.plan_revision(scan, &mut source_repo, (info, revision), files, &staying_refs, &mut items)?;
                }
            }
            if source_repo.commits.is_empty() {
                continue;
            }
            self.to.require_apart(&scan.cache, &source_repo)?;
            let uses_copies = self.to.cache.switch(Switch::DisableSymlinks).value;
            for (content, needed) in
                source_repo.contents.iter().zip(self.to.needs(&source_repo, uses_copies, &mut counted))
            {
                items[content.item].needed_bytes += needed;
            }
            self.repos.push(source_repo);
        }
        self.copy_items = items.len();
        self.to.require_space(&self.repos, items.iter().map(|item| item.needed_bytes).sum())?;
        Ok(items)
    }

    fn plan_revision(
        &self,
        scan: &Scan,
        source_repo: &mut RepoToCopy,
        (info, revision): (&RepoInfo, &RevisionInfo),
        chosen: &[Option<FileInfo>],
        staying_refs: &[&RefName],
        items: &mut Vec<Item>,
    ) -> Result<()> {
        let names: HashSet<&Path> = chosen.iter().flatten().map(FileInfo::name).collect();
        let is_whole = chosen.iter().any(Option::is_none) || revision.entries().all(|file| names.contains(file.name()));
        let whole = copying(ItemKind::Revision, revision.path(), info, revision);
        if let Some(spared) = obstacle(scan, info, revision) {
            items.push(Item { is_named: true, ..spared.apply_to(whole) });
            return Ok(());
        }
        let (first, commit, mut files) = (items.len(), revision.commit().parse()?, Vec::new());
        items.extend(is_whole.then_some(whole));
        for file in revision.files().filter(|file| is_whole || names.contains(file.name())) {
            items.extend((!is_whole).then(|| copying(ItemKind::File, &file.path(), info, revision)));
            files.push((file, items.len() - 1));
        }
        source_repo.add(info, &commit, &files, &|file| file.content_path(scan.cache.layout()))?;
        for name in revision.refs() {
            let copied = name_ref(&self.to.folder(&source_repo.repo), source_repo, (name, &commit), staying_refs)?;
            let item = copying(ItemKind::Ref, &info.folder.ref_file(name), info, revision);
            items.push(match &copied.previous {
                _ if copied.name.as_str().len() < name.as_str().len() => {
                    item.with_detail(format_args!("as {}, the name that it had before an earlier copy", copied.name))
                }
                _ if let Some(obstacle) = copied.obstacle => {
                    item.with_detail(format_args!("as {}, since the destination's {name} {obstacle}", copied.name))
                }
                Some(previous) if *previous != commit => Item { action: Action::Rewrite, ..item }
                    .with_detail(format_args!("in the destination, where it names the older {previous:.8}")),
                _ => item,
            });
            source_repo.refs.push(copied);
        }
        source_repo.items.extend(first..items.len());
        for file in revision.dangling().filter(|file| is_whole || names.contains(file.name())) {
            let item = copying(ItemKind::File, &file.path(), info, revision);
            items.push(Item { is_named: true, ..item.kept(Reason::Dangling, "it leads nowhere, so it is not copied") });
        }
        Ok(())
    }

    /// Adds the removal that ends a move. A repo of which anything cannot be copied stays whole.
    pub fn then_remove(&self, items: &mut Vec<Item>, removal: Vec<Item>) {
        let is_uncopied = |item: &&Item| !item.is_change() && item.reason != Reason::Dangling;
        let uncopied: Vec<_> = items.iter().filter(is_uncopied).map(|item| item.repo.clone()).collect();
        let contents = self
            .repos
            .iter()
            .flat_map(|source_repo| &source_repo.contents)
            .filter(|it| self.to.may_hard_link && it.is_own);
        let hard_linked: HashSet<&Path> = contents.map(|content| content.content_path.as_path()).collect();
        for item in removal {
            let is_hard_linked = hard_linked.contains(item.path.as_path())
                || (self.to.may_hard_link && matches!(item.kind, ItemKind::Revision | ItemKind::File));
            items.push(match item.is_change() {
                true if uncopied.contains(&item.repo) => {
                    item.kept(Reason::Unknown, "part of its repo cannot be copied")
                }
                // The bytes stay on this disk.
                true if is_hard_linked => Item { freed_bytes: 0, ..item },
                _ => item,
            });
        }
    }

    /// Removes the `due` items of each repo that is held in the destination, and is still whole there.
    ///
    /// The removal waits for no repo's lock, so two moves in opposite directions spare their sources and never deadlock.
    fn remove_from_source(
        &self,
        planned: &Scan,
        due: &[usize],
        arrivals: &HashMap<&Repo, Outcome<CopiedRepo>>,
        execution: &mut Execution,
    ) -> Result<()> {
        let (control, items) = (&execution.control.for_part(|_, _| {}), execution.items);
        let mut obstacles = HashMap::new();
        let removal = |obstacles: &HashMap<&Repo, Spared>| {
            let unless_spared = |item: Item| match item.repo.as_ref().and_then(|repo| obstacles.get(repo)) {
                Some(spared) => spared.clone().apply_to(item),
                None => item,
            };
            Vec::from_iter(due.iter().map(|&index| unless_spared(items[index].clone())))
        };
        for (repo, _) in arrivals.iter().filter(|(_, arrival)| arrival.is_err()) {
            obstacles.insert(*repo, Spared::because(Reason::LastCopy, "its repo was not copied"));
        }
        let freed = free_from_source(&self.to, &planned.cache, &self.repos, &removal(&obstacles), control);
        // The hold keeps out our own removals, and not Python's or a person's.
        for (repo, arrival) in arrivals {
            if let Ok(Err(error)) = arrival.as_ref().map(|arrival| arrival.require_whole(control)) {
                obstacles.insert(*repo, Spared::because(Reason::LastCopy, error));
            }
        }
        let removal = removal(&obstacles);
        let mut removing = Execution::new(&removal, control);
        match freed.and_then(|()| Deletion(RootOptions::BY_NAME).execute(planned, &mut removing)) {
            Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
            _ => {}
        }
        for (&index, item) in due.iter().zip(removing.into_items()) {
            let spared = || Spared::because(item.reason, &item.detail);
            execution.record(index, item.is_change().then_some(item.freed_bytes).ok_or_else(spared));
        }
        Ok(())
    }

    /// Only now may the destination be asked whether it has symlinks, since that writes. Without them it needs more.
    fn require_room(&self) -> Result<()> {
        let (uses_copies, mut counted) = (self.to.cache.uses_copies()?, HashSet::new());
        let needs = self.repos.iter().flat_map(|source_repo| self.to.needs(source_repo, uses_copies, &mut counted));
        self.to.require_space(&self.repos, needs.sum())?;
        self.repos.iter().try_for_each(|source_repo| self.require_distinct_names(source_repo))
    }

    /// On a disk that folds letter case, two such files would become one.
    fn require_distinct_names(&self, source_repo: &RepoToCopy) -> Result<()> {
        let (locks, mut seen) = (self.to.cache.layout().locks(), HashSet::new());
        let folds_case = || locks.with_file_name(".LOCKS").exists();
        for (commit, name) in source_repo.contents.iter().flat_map(|content| &content.names) {
            let path = source_repo.folder.file(commit, name);
            if !seen.insert(path.to_string_lossy().to_lowercase()) && folds_case() {
                let cause = "the destination cannot tell it from a file whose name differs only in letter case";
                return Err(Error::cannot(ErrorKind::Unsupported, "copy", &path, cause));
            }
        }
        Ok(())
    }
}

impl Work for CopyWork {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()> {
        if !self.repos.is_empty() {
            self.require_room()?;
        }
        let (control, items) = (execution.control, execution.items);
        let copied: HashSet<&Repo> = self.repos.iter().map(|source_repo| &source_repo.repo).collect();
        let mut removal: Vec<usize> = (self.copy_items..items.len()).filter(|&at| items[at].is_change()).collect();
        let (mut remaining, overall) = (self.repos.as_slice(), Overall::new(&self.repos, control));
        execution.is_reporting = self.repos.is_empty();
        loop {
            let batch;
            (batch, remaining) = remaining.split_at(remaining.len().min(REPOS_AT_ONCE));
            let mut arrivals = HashMap::new();
            for source_repo in batch {
                let outcome = copy_repo(&self.to, source_repo, &overall.next(source_repo))
                    .and_then(|copied| self.to.cache.adopt_roots(&planned.cache, &source_repo.repo).map(|()| copied))
                    .map_err(Spared::from);
                let recorded = outcome.as_ref().map(|_| 0).map_err(Spared::clone);
                source_repo.items.iter().for_each(|&index| execution.record(index, recorded.clone()));
                arrivals.insert(&source_repo.repo, outcome);
            }
            // What has nothing to copy comes last, and a shared file gets another turn after each batch.
            let is_due = |index: &mut usize| match &items[*index].repo {
                _ if execution.outcome(*index).is_some() => true,
                Some(repo) if copied.contains(repo) => arrivals.contains_key(repo),
                _ => remaining.is_empty(),
            };
            let due: Vec<usize> = removal.extract_if(.., is_due).collect();
            if !due.is_empty() && !execution.is_cancelled() {
                self.remove_from_source(planned, &due, &arrivals, execution)?;
            }
            let is_still_used = |index: &&usize| {
                items[**index].kind == ItemKind::SharedFile
                    && matches!(execution.outcome(**index), Some(Err(spared)) if spared.reason == Reason::InUse)
            };
            removal.extend(due.iter().filter(is_still_used));
            if remaining.is_empty() {
                return Ok(());
            }
        }
    }
}
