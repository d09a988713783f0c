//! Planning a copy or a move, and carrying it out.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::cargo::{Cargo, Chosen};
use super::deliver::deliver;
use super::dependents::free_from_source;
use super::destination::OtherCache;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::Commit;
use crate::base::names::revision::RefName;
use crate::change::delete::execute::Deletion;
use crate::change::plan::execution::{Execution, Spared};
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::proposal::Work;
use crate::disk::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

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
pub(crate) struct Shipment {
    to: OtherCache,
    cargoes: Vec<Cargo>,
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

impl Shipment {
    /// Refuses a destination that overlaps the source.
    pub fn new(source: &Cache, to: &Path, is_move: bool, options: &CopyOptions) -> Result<Self> {
        Ok(Self {
            to: OtherCache::open(source, to, is_move, options.self_contained)?,
            cargoes: Vec::new(),
            copy_items: 0,
        })
    }

    pub fn destination(&self) -> &Cache {
        &self.to.cache
    }

    /// The items that copy what is chosen. It refuses a destination that is too small.
    pub fn load(&mut self, scan: &Scan, chosen: &[Chosen]) -> Result<Vec<Item>> {
        let mut by_revision: HashMap<&Path, Vec<Option<FileInfo>>> = HashMap::new();
        chosen.iter().for_each(|it| by_revision.entry(it.revision.path()).or_default().push(it.file));
        let (mut items, mut counted) = (Vec::new(), HashSet::new());
        for info in scan.repos() {
            let mut cargo = Cargo::new(info);
            let staying = info.revisions().iter().filter(|revision| !by_revision.contains_key(revision.path()));
            let staying_refs: Vec<&RefName> = staying.flat_map(RevisionInfo::refs).collect();
            for revision in info.revisions() {
                if let Some(files) = by_revision.get(revision.path()) {
                    self.load_revision(scan, &mut cargo, (info, revision), files, &staying_refs, &mut items)?;
                }
            }
            if cargo.commits.is_empty() {
                continue;
            }
            self.to.require_apart(&scan.cache, &cargo)?;
            let uses_copies = self.to.cache.switch(Switch::DisableSymlinks).value;
            for (parcel, needed) in cargo.parcels.iter().zip(self.to.needs(&cargo, uses_copies, &mut counted)) {
                items[parcel.item].needed_bytes += needed;
            }
            self.cargoes.push(cargo);
        }
        self.copy_items = items.len();
        self.to.require_space(&self.cargoes, items.iter().map(|item| item.needed_bytes).sum())?;
        Ok(items)
    }

    fn load_revision(
        &self,
        scan: &Scan,
        cargo: &mut Cargo,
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
        cargo.add(info, &commit, &files, &|file| file.content_path(scan.cache.layout()))?;
        for name in revision.refs() {
            let carried = self.to.name_ref(cargo, name, &commit, staying_refs)?;
            let item = copying(ItemKind::Ref, &info.folder.ref_file(name), info, revision);
            items.push(match &carried.previous {
                _ if carried.name.as_str().len() < name.as_str().len() => {
                    item.with_detail(format_args!("as {}, the name that it had before an earlier copy", carried.name))
                }
                _ if carried.name != *name => item.with_detail(format_args!(
                    "as {}, since the destination's {name} leads to files that this revision lacks",
                    carried.name
                )),
                Some(previous) if *previous != commit => {
                    Item { action: Action::Rewrite, ..item }.with_detail(format_args!(
                        "in the destination, where it names {previous:.8}; a prune there may then take that revision"
                    ))
                }
                _ => item,
            });
            cargo.refs.push(carried);
        }
        cargo.items.extend(first..items.len());
        for file in revision.dangling().filter(|file| is_whole || names.contains(file.name())) {
            let item = copying(ItemKind::File, &file.path(), info, revision);
            items.push(Item { is_named: true, ..item.kept(Reason::Dangling, "it leads nowhere, so it is not copied") });
        }
        Ok(())
    }

    /// Adds the removal that ends a move. A repo of which anything cannot be copied stays whole.
    pub fn then_remove(&self, items: &mut Vec<Item>, removal: Vec<Item>) {
        let is_stuck = |item: &&Item| !item.is_change() && item.reason != Reason::Dangling;
        let stuck: Vec<_> = items.iter().filter(is_stuck).map(|item| item.repo.clone()).collect();
        let parcels = self.cargoes.iter().flat_map(|cargo| &cargo.parcels).filter(|it| self.to.may_rename && it.is_own);
        let renamed: HashSet<&Path> = parcels.map(|parcel| parcel.content_path.as_path()).collect();
        for item in removal {
            let is_renamed = renamed.contains(item.path.as_path())
                || (self.to.may_rename && matches!(item.kind, ItemKind::Revision | ItemKind::File));
            items.push(match item.is_change() {
                true if stuck.contains(&item.repo) => item.kept(Reason::Unknown, "part of its repo cannot be copied"),
                // The bytes stay on this disk.
                true if is_renamed => Item { freed_bytes: 0, ..item },
                _ => item,
            });
        }
    }

    /// Only now may the destination be asked whether it has symlinks, since that writes. Without them it needs more.
    fn require_room(&self) -> Result<()> {
        let (uses_copies, mut counted) = (self.to.cache.uses_copies()?, HashSet::new());
        let needs = self.cargoes.iter().flat_map(|cargo| self.to.needs(cargo, uses_copies, &mut counted));
        self.to.require_space(&self.cargoes, needs.sum())?;
        self.cargoes.iter().try_for_each(|cargo| self.require_distinct_names(cargo))
    }

    /// On a disk that folds letter case, two such files would become one.
    fn require_distinct_names(&self, cargo: &Cargo) -> Result<()> {
        let (locks, mut seen) = (self.to.cache.layout().locks(), HashSet::new());
        let folds_case = || locks.with_file_name(".LOCKS").exists();
        for (commit, name) in cargo.parcels.iter().flat_map(|parcel| &parcel.names) {
            let path = cargo.folder.file(commit, name);
            if !seen.insert(path.to_string_lossy().to_lowercase()) && folds_case() {
                let cause = "the destination cannot tell it from a file whose name differs only in letter case";
                return Err(Error::cannot(ErrorKind::Unsupported, "copy", &path, cause));
            }
        }
        Ok(())
    }
}

impl Work for Shipment {
    fn execute(&self, planned: &Scan, execution: &mut Execution) -> Result<()> {
        if !self.cargoes.is_empty() {
            self.require_room()?;
        }
        let (control, items) = (execution.control, execution.items);
        let outcomes: Vec<_> =
            self.cargoes.iter().map(|cargo| deliver(&self.to, cargo, control).map_err(Spared::from)).collect();
        let mut undelivered = Vec::new();
        for (cargo, outcome) in self.cargoes.iter().zip(outcomes) {
            cargo.items.iter().for_each(|&index| execution.record(index, outcome.clone().map(|()| 0)));
            undelivered.extend(outcome.err().map(|spared| (&cargo.repo, spared.reason)));
        }

        let unless_undelivered =
            |item: &Item| match undelivered.iter().find(|(repo, _)| item.repo.as_ref() == Some(repo)) {
                Some((_, Reason::Cancelled)) => item.clone().kept(Reason::Cancelled, ""),
                Some(_) => item.clone().kept(Reason::LastCopy, "its repo was not copied"),
                None => item.clone(),
            };
        let removal: Vec<Item> = items[self.copy_items..].iter().map(unless_undelivered).collect();
        let mut removing = Execution::new(&removal, control);
        if removal.iter().any(Item::is_change) && !execution.is_cancelled() {
            let freed = free_from_source(&self.to, &planned.cache, &self.cargoes, &removal, control);
            match freed.and_then(|()| Deletion.execute(planned, &mut removing)) {
                Err(error) if error.kind() != ErrorKind::Cancelled => return Err(error),
                _ => {}
            }
        }
        for (index, item) in
            (self.copy_items..).zip(removing.into_items()).filter(|(index, _)| items[*index].is_change())
        {
            let spared = || Spared::because(item.reason, &item.detail);
            execution.record(index, item.is_change().then_some(item.freed_bytes).ok_or_else(spared));
        }
        Ok(())
    }
}
