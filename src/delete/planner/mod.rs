//! Following a removal to its consequences: the blobs, shared files and repo that go with it.

mod doomed;
mod finish;
mod leftovers;
mod shared;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) use self::doomed::Doomed;
use self::doomed::Thing;
use crate::fs;
use crate::plan::{Freed, Ledger, Outcome, Spared};
use crate::scan::Users;
use crate::{
    Action, Cache, FileInfo, Item, ItemKind, Leftover, LeftoverKind, Reason, Repo, RepoInfo, RevisionInfo, Scan,
    Warning, XetHash, layout,
};

fn removal(kind: ItemKind, reason: Reason, path: impl Into<PathBuf>) -> Item {
    Item::new(kind, Action::Remove, reason, path)
}

fn lies_behind_link(cache: &Cache, path: &Path) -> bool {
    matches!(fs::way(cache.root(), path), Ok(fs::Way::ThroughLink))
}

/// A repo that the plan has entered.
#[derive(Clone)]
struct Entered<'a> {
    info: &'a RepoInfo,
    /// For each blob, how many entries that stay lead through it.
    uses: Vec<u32>,
    is_named: bool,
    /// Whether it goes once it has no revision.
    goes_if_empty: bool,
    has_lost_file: bool,
    /// Why none of its revisions, files or blobs can go.
    obstacle: Option<Spared>,
    /// Why something in it stays.
    first_kept: Option<Spared>,
}

#[derive(Clone)]
pub(super) struct Planner<'a> {
    scan: &'a Scan,
    users: &'a Users,
    min_age: Duration,
    partials: HashMap<&'a Repo, Vec<&'a Leftover>>,
    unreadable: Vec<&'a RepoInfo>,
    /// An entry of the root that is no repo and cannot be read, and so may link any shared file.
    unreadable_unknown: Option<&'a Warning>,
    entered: BTreeMap<&'a Repo, Entered<'a>>,
    /// Each path is decided once.
    decided: HashSet<PathBuf>,
    gone: HashSet<PathBuf>,
    /// What a link from elsewhere still needs. That link may yet go too.
    waiting: Vec<Doomed<'a>>,
    /// Shared files that have lost a user, with the item that they would be.
    touched: BTreeMap<&'a XetHash, Item>,
    /// For each shared file, how many of its links, from the first on, are known to go.
    gone_users: HashMap<&'a XetHash, usize>,
    intact_manifests: HashMap<&'a XetHash, bool>,
    /// The shared files that a blob is a hard link to, by inode.
    hard_linked: HashMap<u64, &'a XetHash>,
    ledger: Ledger<'a>,
    items: Vec<Item>,
    size_after: u64,
}

impl<'a> Planner<'a> {
    pub fn new(scan: &'a Scan, users: &'a Users, min_age: Duration) -> Self {
        let mut partials: HashMap<_, Vec<_>> = HashMap::new();
        for partial in scan.leftovers().iter().filter(|leftover| leftover.kind == LeftoverKind::Partial) {
            partial.repo.iter().for_each(|repo| partials.entry(repo).or_default().push(partial));
        }
        Self {
            scan,
            users,
            min_age,
            partials,
            unreadable: scan.repos().iter().filter(|info| info.has_blind_spot).collect(),
            unreadable_unknown: scan.warnings().iter().find(|warning| {
                warning.is_blind_spot()
                    && warning.repo.is_none()
                    && !warning.path.starts_with(scan.cache.layout().store())
            }),
            entered: BTreeMap::new(),
            decided: HashSet::new(),
            gone: HashSet::new(),
            waiting: Vec::new(),
            touched: BTreeMap::new(),
            gone_users: HashMap::new(),
            intact_manifests: HashMap::new(),
            hard_linked: scan
                .shared
                .iter()
                .filter(|file| file.stat.hard_links > 1)
                .map(|file| (file.stat.inode, &file.hash))
                .collect(),
            ledger: Ledger::new(scan),
            items: Vec::new(),
            size_after: scan.size_on_disk(),
        }
    }

    pub fn size_after(&self) -> u64 {
        self.size_after
    }

    pub fn is_decided(&self, path: &Path) -> bool {
        self.decided.contains(path)
    }

    pub fn is_gone(&self, path: &Path) -> bool {
        path.ancestors().any(|above| self.gone.contains(above))
    }

    pub fn list(&mut self, item: Item) {
        if item.kind != ItemKind::Target {
            self.decided.insert(item.path.clone());
        }
        if item.is_change() {
            self.size_after = self.size_after.saturating_sub(item.shrinkage);
            self.gone.insert(item.path.clone());
        } else if matches!(item.kind, ItemKind::Revision | ItemKind::Blob | ItemKind::Partial)
            && let Some(entered) = item.repo.as_ref().and_then(|repo| self.entered.get_mut(repo))
        {
            entered
                .first_kept
                .get_or_insert(Spared::because(item.reason, format_args!("{} stays", item.path.display())));
        }
        self.items.push(item);
    }

    fn state(&mut self, info: &'a RepoInfo) -> &mut Entered<'a> {
        let Self { scan, partials, entered, .. } = self;
        entered.entry(info.repo()).or_insert_with(|| {
            let mut partials = partials.get(info.repo()).into_iter().flatten();
            let busy = |partial: &&Leftover| {
                scan.cache.claim_blob(Some(info.repo()), layout::etag_of_partial(&partial.path).as_ref()).err()
            };
            let obstacle = match info.is_link {
                true => Some(Reason::BehindLink.into()),
                false => partials.find_map(busy).or_else(|| scan.cache.require_no_swift_download(info.repo()).err()),
            };
            Entered {
                info,
                uses: info.blob_uses(),
                is_named: false,
                goes_if_empty: false,
                has_lost_file: false,
                obstacle,
                first_kept: None,
            }
        })
    }

    /// Finishes any removal that was interrupted in the repo.
    pub fn enter(&mut self, info: &'a RepoInfo) {
        if !info.has_trash || self.is_decided(&info.folder.trash()) {
            return;
        }
        let item = removal(ItemKind::Other, Reason::Interrupted, info.folder.trash()).within(Some(info.repo()), None);
        if let Some(obstacle) = self.state(info).obstacle.clone() {
            return self.list(obstacle.apply_to(item));
        }
        self.state(info).goes_if_empty = true;
        let freed = info.trash.iter().flat_map(RevisionInfo::copies).map(|copy| self.ledger.free(copy.stat())).sum();
        self.list(item.freeing(freed));
        for file in info.trash.iter().flat_map(RevisionInfo::entries) {
            self.follow_link(info, file, Reason::Interrupted, None);
        }
        for hash in &info.trashed_links {
            self.release_shared(hash, Reason::Interrupted, Some(info.repo()), None);
        }
    }

    pub fn remove_repo(&mut self, info: &'a RepoInfo) {
        let item = removal(ItemKind::Repo, Reason::Named, info.path()).within(Some(info.repo()), None);
        if self.is_decided(info.path()) || self.state(info).is_named {
            return;
        }
        if info.is_link {
            return self.remove_link(item);
        }
        let state = self.state(info);
        (state.is_named, state.goes_if_empty) = (true, true);
        if let Some(obstacle) = state.obstacle.clone() {
            return self.list(obstacle.apply_to(item));
        }
        self.enter(info);
        for revision in info.revisions().iter().filter(|_| !info.has_linked_snapshots) {
            self.remove(Doomed::revision(info, revision, Reason::Named));
        }
    }

    fn remove_link(&mut self, link: Item) {
        let target = link.path.read_link().map(|target| crate::lookup::beside(&link.path, &target)).unwrap_or_default();
        let detail = format!("only the link goes; {} stays", target.display());
        let behind = Item::new(ItemKind::Other, Action::Keep, Reason::BehindLink, target);
        let behind = behind.within(link.repo.as_ref(), None).with_detail(&detail);
        self.list(link.with_detail(detail));
        self.items.push(behind);
    }

    pub fn remove_if_empty(&mut self, info: &'a RepoInfo) {
        self.state(info).goes_if_empty = true;
    }

    pub fn remove(&mut self, doomed: Doomed<'a>) {
        let (info, path) = (doomed.info, &doomed.item.path);
        self.enter(info);
        if self.is_decided(path) || self.is_decided(info.path()) || self.is_gone(path) {
            return;
        }
        if let Err(spared) = self.check(&doomed) {
            return self.list(spared.apply_to(doomed.item));
        }
        if self.needed_by(&doomed).is_some() {
            return self.waiting.push(doomed);
        }
        let Doomed { thing, item, .. } = doomed;
        match thing {
            Thing::Revision(revision) => self.take_revision(info, revision, item),
            Thing::File(file) => {
                let freed = if file.is_copy() { self.ledger.free(file.stat()) } else { Freed::default() };
                self.list(item.freeing(freed));
                self.state(info).has_lost_file = true;
                self.unlink(info, file);
            }
            Thing::Blob(index) => {
                let (blob, commit) = (&info.blobs.list[index], item.commit.clone());
                let freed = if blob.link.is_none() { self.ledger.free(&blob.stat) } else { Freed::default() };
                self.list(item.freeing(freed));
                if let Some(hash) = blob.shared().or_else(|| self.hard_linked.get(&blob.stat.inode).copied()) {
                    self.release_shared(hash, Reason::Unused, Some(info.repo()), commit.as_deref());
                }
            }
        }
    }

    fn check(&mut self, doomed: &Doomed<'a>) -> Outcome<()> {
        let (info, cache) = (doomed.info, &self.scan.cache);
        let Entered { obstacle, is_named, .. } = self.state(info);
        let is_behind_link = match doomed.thing {
            Thing::Revision(revision) => {
                let has_linked_refs = || lies_behind_link(cache, &info.folder.ref_file(&revision.refs()[0]));
                info.has_linked_snapshots || (!*is_named && !revision.refs().is_empty() && has_linked_refs())
            }
            Thing::File(file) => file.revision.is_behind_link,
            Thing::Blob(_) => info.has_linked_blobs,
        };
        match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None if is_behind_link => Err(Reason::BehindLink.into()),
            None if matches!(doomed.thing, Thing::Blob(_)) && info.has_blind_spot && !*is_named => {
                Err(unreadable(info))
            }
            None => Ok(()),
        }
    }

    fn needed_by(&self, doomed: &Doomed) -> Option<&'a Path> {
        let is_named = self.entered.get(doomed.info.repo()).is_some_and(|entered| entered.is_named);
        let stays = |link: &Path| !(self.is_gone(link) || (is_named && link.starts_with(doomed.info.path())));
        self.users.broken_by_removing(&doomed.item.path, stays)
    }

    fn take_revision(&mut self, info: &'a RepoInfo, revision: &'a RevisionInfo, item: Item) {
        self.state(info).goes_if_empty = true;
        let freed = revision.copies().map(|copy| self.ledger.free(copy.stat())).sum();
        if revision.is_behind_link {
            self.remove_link(item)
        } else {
            self.list(item.freeing(freed))
        }
        self.take_refs(info, revision);
        revision.entries().for_each(|file| self.unlink(info, file));
    }

    fn take_refs(&mut self, info: &RepoInfo, revision: &RevisionInfo) {
        for path in revision.refs().iter().map(|name| info.folder.ref_file(name)) {
            if !lies_behind_link(&self.scan.cache, &path) {
                let item = removal(ItemKind::Ref, Reason::Unused, path);
                self.list(item.within(Some(info.repo()), Some(revision.commit())));
            }
        }
    }

    fn unlink(&mut self, info: &'a RepoInfo, file: FileInfo<'a>) {
        if let Some(index) = file.blob_index() {
            let uses = &mut self.state(info).uses[index];
            *uses = uses.saturating_sub(1);
        }
        self.follow_link(info, file, Reason::Unused, Some(file.revision.commit()));
    }

    fn follow_link(&mut self, info: &'a RepoInfo, file: FileInfo<'a>, reason: Reason, commit: Option<&str>) {
        match (file.blob_index(), file.xet_hash()) {
            (Some(index), _) if self.state(info).uses[index] == 0 => {
                self.remove(Doomed::blob(info, index, reason, commit))
            }
            (None, Some(hash)) => self.release_shared(hash, reason, Some(info.repo()), commit),
            _ => {}
        }
    }
}

pub(super) fn unreadable(info: &RepoInfo) -> Spared {
    Spared::because(Reason::Unreadable, format_args!("part of {} cannot be read, and may use it", info.repo()))
}
