//! Following a removal to its consequences: the blobs, shared files and repo that go with it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::repo_folder;
use crate::fs;
use crate::plan::{Ledger, Outcome, Spared, counted_bytes};
use crate::scan::Users;
use crate::shared::Manifest;
use crate::{
    Action, Cache, FileInfo, Item, ItemKind, Leftover, LeftoverKind, Reason, Repo, RepoInfo, RevisionInfo, Scan,
    XetHash, layout,
};

#[derive(Clone, Copy)]
enum Thing<'a> {
    Revision(&'a RevisionInfo),
    File(FileInfo<'a>),
    Blob(usize),
}

/// Something in a repo that is to go if it can.
#[derive(Clone)]
pub(super) struct Doomed<'a> {
    info: &'a RepoInfo,
    thing: Thing<'a>,
    pub item: Item,
}

impl<'a> Doomed<'a> {
    pub fn revision(info: &'a RepoInfo, revision: &'a RevisionInfo, reason: Reason) -> Self {
        let item = removal(ItemKind::Revision, reason, revision.path());
        Self { info, thing: Thing::Revision(revision), item: item.within(Some(info.repo()), Some(revision.commit())) }
    }

    pub fn file(info: &'a RepoInfo, file: FileInfo<'a>) -> Self {
        let item = removal(ItemKind::File, Reason::Named, file.path());
        Self { info, thing: Thing::File(file), item: item.within(Some(info.repo()), Some(file.revision.commit())) }
    }

    fn blob(info: &'a RepoInfo, index: usize, reason: Reason, commit: Option<&str>) -> Self {
        let item = removal(ItemKind::Blob, reason, info.blobs.path(&info.blobs.list[index]));
        Self { info, thing: Thing::Blob(index), item: item.within(Some(info.repo()), commit) }
    }
}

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
    entered: BTreeMap<&'a Repo, Entered<'a>>,
    /// Each path is decided once.
    decided: HashSet<PathBuf>,
    gone: HashSet<PathBuf>,
    /// What a link from elsewhere still needs. That link may yet go too.
    waiting: Vec<Doomed<'a>>,
    /// Shared files that have lost a user, with the item that they would be.
    touched: BTreeMap<&'a XetHash, Item>,
    ledger: Ledger,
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
            entered: BTreeMap::new(),
            decided: HashSet::new(),
            gone: HashSet::new(),
            waiting: Vec::new(),
            touched: BTreeMap::new(),
            ledger: Ledger::default(),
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
            self.size_after = self.size_after.saturating_sub(counted_bytes(&item));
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
            let obstacle = if info.is_link { Some(Reason::BehindLink.into()) } else { partials.find_map(busy) };
            Entered { info, uses: info.blob_uses(), is_named: false, goes_if_empty: false, obstacle, first_kept: None }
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
                let freed = if file.is_copy() { self.ledger.free(file.stat()) } else { 0 };
                self.list(item.freeing(freed));
                self.unlink(info, file);
            }
            Thing::Blob(index) => {
                let (blob, commit) = (&info.blobs.list[index], item.commit.clone());
                let freed = if blob.link.is_none() { self.ledger.free(&blob.stat) } else { 0 };
                self.list(item.freeing(freed));
                if let Some(hash) = blob.shared() {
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
        for path in revision.refs().iter().map(|name| info.folder.ref_file(name)) {
            if !lies_behind_link(&self.scan.cache, &path) {
                self.list(
                    removal(ItemKind::Ref, Reason::Unused, path).within(Some(info.repo()), Some(revision.commit())),
                );
            }
        }
        revision.entries().for_each(|file| self.unlink(info, file));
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

    /// The shared file goes if no link to it stays.
    pub fn release_shared(&mut self, hash: &'a XetHash, reason: Reason, repo: Option<&Repo>, commit: Option<&str>) {
        let Some(file) = self.scan.shared_file(hash) else { return };
        let layout = self.scan.cache.layout();
        let item = removal(ItemKind::SharedFile, reason, layout.shared_file(hash)).within(repo, commit);
        if self.is_decided(&item.path) {
            return;
        }
        if self.staying_user(hash).is_some() {
            self.touched.insert(hash, item);
            return;
        }
        self.touched.remove(hash);
        let is_named = |info: &RepoInfo| self.entered.get(info.repo()).is_some_and(|entered| entered.is_named);
        let item = match self.unreadable.iter().find(|info| !is_named(info)) {
            Some(info) => unreadable(info).apply_to(item),
            None if Manifest::is_intact(&layout.manifest(hash)) => item.freeing(self.ledger.free(&file.stat)),
            None => Spared::no_manifest().apply_to(item),
        };
        self.list(item);
    }

    fn staying_user(&self, hash: &XetHash) -> Option<&'a PathBuf> {
        // Users mostly go in order, so the last is the likeliest to stay.
        self.users.of_shared(hash).iter().rev().find(|link| !self.is_gone(link))
    }

    fn check_age(&self, path: &Path) -> Outcome<()> {
        // A link is as young as it is itself, however old the file behind it.
        if fs::find_entry(path)?.is_some_and(|stat| stat.age() < self.min_age) {
            return Err(Spared::because(Reason::Recent, "a client may still be at work on it"));
        }
        Ok(())
    }

    pub fn remove_partial(&mut self, partial: &Leftover) {
        let (cache, Leftover { repo, path, stat, .. }) = (&self.scan.cache, partial);
        if self.is_decided(path) {
            return;
        }
        let item = removal(ItemKind::Partial, Reason::Abandoned, path).within(repo.as_ref(), None);
        let is_free = cache.reach(path).and_then(|_| cache.claim_partial(repo.as_ref(), path));
        let item = match is_free.and_then(|_| self.check_age(path)) {
            Ok(()) => item.freeing(self.ledger.free(stat)),
            Err(spared) => spared.apply_to(item),
        };
        self.list(item);
    }

    /// Removes the blobs that no entry led to in the first place, and the partial downloads.
    pub fn remove_leftovers(&mut self, info: &'a RepoInfo) {
        self.enter(info);
        let is_named = self.state(info).is_named;
        for (index, blob) in info.blobs.list.iter().enumerate() {
            if !is_named && self.state(info).uses[index] > 0 {
                continue;
            }
            let doomed = Doomed::blob(info, index, Reason::Unlinked, None);
            let check = match blob.etag() {
                _ if self.is_decided(&doomed.item.path) => continue,
                _ if is_named && (info.has_linked_snapshots || self.state(info).uses[index] == 0) => Ok(()),
                _ if is_named => continue,
                Some(_) => self.check_age(&doomed.item.path),
                None => Err(Reason::Unknown.into()),
            };
            match check {
                Ok(()) => self.remove(doomed),
                Err(spared) => self.list(spared.apply_to(doomed.item)),
            }
        }
        for partial in self.partials.remove(info.repo()).unwrap_or_default() {
            self.remove_partial(partial);
        }
    }

    fn retry_waiting(&mut self) {
        loop {
            let listed = self.items.len();
            std::mem::take(&mut self.waiting).into_iter().for_each(|doomed| self.remove(doomed));
            if self.items.len() == listed {
                break;
            }
        }
    }

    fn remove_folder(&mut self, repo: &Repo) {
        let Some(Entered { info, is_named, first_kept, .. }) = self.entered.get(repo).cloned() else { return };
        let reason = if is_named { Reason::Named } else { Reason::Empty };
        let item = removal(ItemKind::Repo, reason, info.path()).within(Some(repo), None);
        let strangers = match repo_folder::strangers(info) {
            Ok(strangers) => strangers,
            Err(error) => return self.list(item.kept(Reason::Unreadable, error)),
        };
        if let Some(stranger) = strangers.first().filter(|_| !is_named) {
            return self.list(item.kept(Reason::Unknown, format_args!("it holds {}", stranger.display())));
        }
        match first_kept.filter(|kept| !(is_named && kept.reason == Reason::BehindLink)) {
            Some(kept) => self.list(kept.apply_to(item)),
            None => {
                for path in strangers {
                    let freed = repo_folder::files_below(&path).map(|stat| self.ledger.free(&stat)).sum();
                    let other = removal(ItemKind::Other, Reason::Named, &path).within(Some(repo), None);
                    if path.is_symlink() { self.remove_link(other) } else { self.list(other.freeing(freed)) }
                }
                self.list(item);
            }
        }
    }

    pub fn finish(mut self) -> Vec<Item> {
        self.retry_waiting();
        let is_emptied = |entered: &&Entered| {
            let is_empty = || entered.info.revisions().iter().all(|revision| self.is_gone(revision.path()));
            !self.is_decided(entered.info.path())
                && (entered.is_named || (entered.goes_if_empty && entered.obstacle.is_none() && is_empty()))
        };
        let emptied: Vec<&RepoInfo> = self.entered.values().filter(is_emptied).map(|entered| entered.info).collect();
        emptied.iter().for_each(|info| self.remove_leftovers(info));
        self.retry_waiting();
        for doomed in std::mem::take(&mut self.waiting) {
            if let Some(link) = self.needed_by(&doomed).filter(|_| !self.is_decided(&doomed.item.path)) {
                self.list(Spared::used_by(link).apply_to(doomed.item));
            }
        }
        emptied.iter().for_each(|info| self.remove_folder(info.repo()));
        for (hash, item) in std::mem::take(&mut self.touched) {
            match self.staying_user(hash) {
                Some(link) => self.list(Spared::used_by(link).apply_to(item)),
                None => self.release_shared(hash, item.reason, item.repo.as_ref(), item.commit.as_deref()),
            }
        }
        let has_links = |entered: &Entered| entered.info.blobs.list.iter().any(|blob| blob.link.is_some());
        if let Some(warning) = self.scan.unreadable_store().filter(|_| self.entered.values().any(has_links)) {
            let item = Item::new(ItemKind::Other, Action::Keep, Reason::Unreadable, &warning.path);
            self.items.push(item.with_detail(&warning.message));
        }
        self.items
    }
}

pub(super) fn unreadable(info: &RepoInfo) -> Spared {
    Spared::because(Reason::Unreadable, format_args!("part of {} cannot be read, and may use it", info.repo()))
}
