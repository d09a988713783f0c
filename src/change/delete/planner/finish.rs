//! The last pass of a removal plan: entries that another link held back, and repos that end up empty.

use super::candidate::{Removal, removal};
use super::state::{Planner, RepoState};
use crate::base::names::repo::Repo;
use crate::change::delete::repo_folder;
use crate::change::plan::execution::Spared;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::roots::set::{Root, RootKind};
use crate::disk::refs;
use crate::read::scan::info::RepoInfo;

impl<'a> Planner<'a> {
    fn retry_waiting(&mut self) {
        loop {
            let listed = self.items.len();
            std::mem::take(&mut self.waiting).into_iter().for_each(|candidate| self.remove(candidate));
            if self.items.len() == listed {
                break;
            }
        }
    }

    /// A repo whose last file goes would stay in every list, with no bytes.
    fn remove_emptied_revisions(&mut self) {
        let has_no_file = |info: &&'a RepoInfo| {
            let mut revisions = info.revisions().iter().filter(|revision| !self.is_gone(revision.path()));
            revisions
                .all(|revision| !revision.is_behind_link && revision.entries().all(|file| self.is_gone(&file.path())))
        };
        let losers = self.entered.values().filter(|entered| {
            entered.has_lost_file && !entered.info.has_unreadable_part && !self.is_awaited(entered.info)
        });
        for info in losers.map(|entered| entered.info).filter(has_no_file).collect::<Vec<_>>() {
            self.state(info).goes_if_empty = true;
            for revision in info.revisions() {
                if !self.is_decided(revision.path()) {
                    self.list(Removal::revision(info, revision, Reason::Empty).item);
                    self.take_refs(info, revision);
                }
            }
        }
    }

    fn remove_folder(&mut self, repo: &Repo) {
        let Some(RepoState { info, is_named, first_kept, .. }) = self.entered.get(repo).cloned() else { return };
        let reason = if is_named { Reason::Named } else { Reason::Empty };
        let item = removal(ItemKind::Repo, reason, info.path()).within(Some(repo), None);
        let unknown_entries = match repo_folder::unknown_entries(info) {
            Ok(unknown_entries) => unknown_entries,
            Err(error) => return self.list(item.kept(Reason::Unreadable, error)),
        };
        let unreadable_ref = || info.damaged_refs.iter().find(|path| !refs::is_blank(path).unwrap_or(false));
        if let Some(unknown) = unknown_entries.first().or_else(unreadable_ref).filter(|_| !is_named) {
            return self.list(item.kept(Reason::Unknown, format_args!("it holds {}", unknown.display())));
        }
        match first_kept.filter(|kept| !(is_named && kept.reason == Reason::BehindLink)) {
            Some(kept) => self.list(kept.apply_to(item)),
            None => {
                for path in unknown_entries {
                    let freed = repo_folder::files_below(&path).map(|stat| self.ledger.free_uncounted(&stat)).sum();
                    let other = removal(ItemKind::Other, Reason::Named, &path).within(Some(repo), None);
                    if path.is_symlink() { self.remove_link(other) } else { self.list(other.freeing(freed)) }
                }
                let export = self.survey.roots(info).reaching(info.path()).find(|root| root.kind == RootKind::Export);
                self.list(item.with_detail(export.map(Root::broken).unwrap_or_default()));
            }
        }
    }

    pub fn finish(mut self) -> Vec<Item> {
        std::mem::take(&mut self.paused_partials).into_values().for_each(|item| self.spare(item));
        self.retry_waiting();
        self.remove_emptied_revisions();
        let is_emptied = |entered: &&RepoState<'a>| {
            let is_empty = || {
                entered.info.revisions().iter().all(|revision| self.is_gone(revision.path()))
                    && !self.is_awaited(entered.info)
            };
            !self.is_decided(entered.info.path())
                && (entered.is_named || (entered.goes_if_empty && entered.obstacle.is_none() && is_empty()))
        };
        let emptied: Vec<&RepoInfo> = self.entered.values().filter(is_emptied).map(|entered| entered.info).collect();
        emptied.iter().for_each(|info| self.remove_leftovers(info));
        self.retry_waiting();
        for candidate in std::mem::take(&mut self.waiting) {
            if let Some(link) = self.needed_by(&candidate).filter(|_| !self.is_decided(&candidate.item.path)) {
                self.list(Spared::used_by(link).apply_to(candidate.item));
            }
        }
        emptied.iter().for_each(|info| self.remove_folder(info.repo()));
        for (hash, item) in std::mem::take(&mut self.touched) {
            match self.staying_user(hash) {
                Some(link) => self.list(Spared::used_by(link).apply_to(item)),
                None => self.release_shared(hash, item.reason, item.repo.as_ref(), item.commit.as_deref()),
            }
        }
        let has_links = |entered: &RepoState| entered.info.blobs.list.iter().any(|blob| blob.link.is_some());
        if let Some(warning) = self.scan.unreadable_store().filter(|_| self.entered.values().any(has_links)) {
            let item = Item::new(ItemKind::Other, Action::Keep, Reason::Unreadable, &warning.path);
            self.items.push(item.with_detail(&warning.message));
        }
        self.items
    }
}
