//! Shared files, which go with their last user.

use std::path::PathBuf;

use super::{Planner, removal, unreadable};
use crate::plan::Spared;
use crate::shared::Manifest;
use crate::{ItemKind, Reason, Repo, RepoInfo, XetHash};

impl<'a> Planner<'a> {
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

    pub(super) fn staying_user(&self, hash: &XetHash) -> Option<&'a PathBuf> {
        // Users mostly go in order, so the last is the likeliest to stay.
        self.users.of_shared(hash).iter().rev().find(|link| !self.is_gone(link))
    }
}
