//! Shared files, which go with their last user.

use std::path::PathBuf;

use super::candidate::{Removal, removal};
use super::state::{Planner, unreadable};
use crate::base::names::hash::XetHash;
use crate::base::names::repo::Repo;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{ItemKind, Reason};
use crate::disk::manifest::Manifest;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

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
        let item = match self.check_shared(hash) {
            Ok(()) => item.freeing(self.ledger.free(&file.stat)),
            Err(spared) => spared.apply_to(item),
        };
        self.list(item);
    }

    /// Fails when a shared file may have users that cannot be seen.
    fn check_shared(&mut self, hash: &'a XetHash) -> Outcome<()> {
        let is_named = |info: &RepoInfo| self.entered.get(info.repo()).is_some_and(|entered| entered.is_named);
        if let Some(info) = self.unreadable.iter().find(|info| !is_named(info)) {
            return Err(unreadable(info));
        }
        if let Some(warning) = self.unreadable_unknown {
            return Err(Spared::because(Reason::Unreadable, format_args!("{}, and may use it", warning.message)));
        }
        let is_intact = || Manifest::is_intact(&self.scan.cache.layout().manifest(hash));
        if *self.intact_manifests.entry(hash).or_insert_with(is_intact) { Ok(()) } else { Err(Spared::no_manifest()) }
    }

    /// False when most of `files` is in shared files that would stay, whoever else goes. They are then listed as spared,
    /// or their `revision` is.
    pub fn is_worth_evicting(
        &mut self,
        info: &'a RepoInfo,
        files: &[FileInfo<'a>],
        revision: Option<&'a RevisionInfo>,
    ) -> bool {
        let (size, mut stuck_bytes) = (files.iter().map(FileInfo::size).sum::<u64>(), 0);
        for file in files {
            let Some(Err(spared)) = file.xet_hash().map(|hash| self.check_shared(hash)) else { continue };
            stuck_bytes += file.size();
            if stuck_bytes > size / 2 {
                let reason = Reason::LeastRecentlyUsed;
                let removal = revision
                    .map_or_else(|| Removal::file(info, *file, reason), |it| Removal::revision(info, it, reason));
                self.spare(
                    removal.item.kept(spared.reason, format_args!("its shared files would stay: {}", spared.detail)),
                );
                return false;
            }
        }
        true
    }

    pub(super) fn staying_user(&mut self, hash: &'a XetHash) -> Option<&'a PathBuf> {
        let (links, known) = (self.users.of_shared(hash), self.gone_users.get(hash).copied().unwrap_or(0));
        let gone = known + links[known..].iter().take_while(|link| self.is_gone(link)).count();
        self.gone_users.insert(hash, gone);
        links.get(gone)
    }
}
