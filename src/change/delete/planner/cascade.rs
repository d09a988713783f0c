//! Following a removal to its consequences: the blobs and shared files that go with it.

use std::path::Path;

use super::candidate::{Removable, Removal, removal};
use super::state::{Planner, RepoState, unreadable};
use crate::change::plan::execution::Outcome;
use crate::change::plan::item::{Action, Intent, Item, ItemKind, Reason};
use crate::change::plan::ledger::Freed;
use crate::change::roots::set::RootKind;
use crate::fs;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

fn lies_behind_link(cache: &Cache, path: &Path) -> bool {
    matches!(fs::way(cache.root(), path), Ok(fs::Way::ThroughLink))
}

impl<'a> Planner<'a> {
    /// Finishes any removal that was interrupted in the repo.
    pub fn enter(&mut self, info: &'a RepoInfo) {
        if !info.has_trash || self.is_decided(&info.folder.trash()) {
            return;
        }
        let item = removal(ItemKind::Other, Reason::Interrupted, info.folder.trash()).within(Some(info.repo()), None);
        let writer = self.survey.roots(info).require_no_unknown_writer().err();
        if let Some(obstacle) = self.state(info).obstacle.clone().or(writer) {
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
        if let Err(spared) = self.check_roots(info, info.path(), Intent::Named) {
            return self.list(spared.apply_to(item));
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
            self.remove(Removal::revision(info, revision, Reason::Named));
        }
    }

    pub(super) fn remove_link(&mut self, link: Item) {
        let target = link.path.read_link().map(|target| fs::beside(&link.path, &target)).unwrap_or_default();
        let detail = format!("only the link goes; {} stays", target.display());
        let behind = Item::new(ItemKind::Other, Action::Keep, Reason::BehindLink, target);
        let behind = behind.within(link.repo.as_ref(), None).with_detail(&detail);
        self.list(link.with_detail(detail));
        self.items.push(behind);
    }

    pub fn remove_if_empty(&mut self, info: &'a RepoInfo) {
        self.state(info).goes_if_empty = true;
    }

    pub fn remove(&mut self, candidate: Removal<'a>) {
        let (info, path) = (candidate.info, &candidate.item.path);
        self.enter(info);
        if self.is_decided(path) || self.is_decided(info.path()) || self.is_gone(path) {
            return;
        }
        if let Err(spared) = self.check(&candidate) {
            return self.list(spared.apply_to(candidate.item));
        }
        if self.needed_by(&candidate).is_some() {
            return self.waiting.push(candidate);
        }
        let Removal { removable, mut item, .. } = candidate;
        // Only a removal by name gets past this root, and then the user should know.
        if let Some(export) = self.survey.roots(info).reaching(&item.path).find(|root| root.kind == RootKind::Export) {
            item.detail = export.broken();
        }
        match removable {
            Removable::Revision(revision) => self.take_revision(info, revision, item),
            Removable::File(file) => {
                let freed = if file.is_copy() { self.ledger.free(file.stat()) } else { Freed::default() };
                self.list(item.freeing(freed));
                self.state(info).has_lost_file = true;
                self.unlink(info, file);
            }
            Removable::Blob(index) => {
                let (blob, commit) = (&info.blobs.list[index], item.commit.clone());
                let freed = if blob.link.is_none() { self.ledger.free(&blob.stat) } else { Freed::default() };
                self.list(item.freeing(freed));
                if let Some(hash) = blob.shared().or_else(|| self.hard_linked.get(&blob.stat.inode).copied()) {
                    self.release_shared(hash, Reason::Unused, Some(info.repo()), commit.as_deref());
                }
            }
        }
    }

    fn check(&mut self, candidate: &Removal<'a>) -> Outcome<()> {
        let (info, cache) = (candidate.info, &self.scan.cache);
        match candidate.removable {
            Removable::Blob(_) if candidate.item.reason == Reason::Unlinked => {
                self.survey.roots(info).require_no_unknown_writer()?
            }
            Removable::Blob(_) => {}
            _ => self.check_roots(info, &candidate.item.path, candidate.item.intent)?,
        }
        let RepoState { obstacle, is_named, .. } = self.state(info);
        let is_behind_link = match candidate.removable {
            Removable::Revision(revision) => {
                let has_linked_refs = || lies_behind_link(cache, &info.folder.ref_file(&revision.refs()[0]));
                info.has_linked_snapshots || (!*is_named && !revision.refs().is_empty() && has_linked_refs())
            }
            Removable::File(file) => file.revision.is_behind_link,
            Removable::Blob(_) => info.has_linked_blobs,
        };
        match obstacle {
            Some(obstacle) => Err(obstacle.clone()),
            None if is_behind_link => Err(Reason::BehindLink.into()),
            None if matches!(candidate.removable, Removable::Blob(_)) && info.has_unreadable_part && !*is_named => {
                Err(unreadable(info))
            }
            None => Ok(()),
        }
    }

    pub(super) fn needed_by(&self, candidate: &Removal) -> Option<&'a Path> {
        let is_named = self.entered.get(candidate.info.repo()).is_some_and(|entered| entered.is_named);
        let stays = |link: &Path| !(self.is_gone(link) || (is_named && link.starts_with(candidate.info.path())));
        self.users.broken_by_removing(&candidate.item.path, stays)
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

    pub(super) fn take_refs(&mut self, info: &RepoInfo, revision: &RevisionInfo) {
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
                self.remove(Removal::blob(info, index, reason, commit))
            }
            (None, Some(hash)) => self.release_shared(hash, reason, Some(info.repo()), commit),
            _ => {}
        }
    }
}
