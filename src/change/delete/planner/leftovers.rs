//! Partial downloads and unlinked blobs, which go only once they are old.

use std::path::Path;

use super::candidate::{Removal, removal};
use super::state::Planner;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Intent, ItemKind, Reason};
use crate::change::plan::ledger::Freed;
use crate::disk::layout;
use crate::fs;
use crate::read::scan::findings::Leftover;
use crate::read::scan::info::RepoInfo;

impl<'a> Planner<'a> {
    fn check_age(&self, path: &Path) -> Outcome<()> {
        // A link is as young as it is itself, however old the file behind it.
        if fs::find_entry(path)?.is_some_and(|stat| stat.age() < self.min_age) {
            return Err(Spared::because(Reason::Recent, "a client may still be at work on it"));
        }
        Ok(())
    }

    pub fn remove_partial(&mut self, partial: &Leftover) {
        // That of a paused download is listed last, since the evictor may still take it.
        if !self.paused_partials.contains_key(&partial.path) {
            self.remove_partial_for(Reason::Abandoned, partial);
        }
    }

    pub(super) fn remove_partial_for(&mut self, reason: Reason, partial: &Leftover) {
        let (cache, Leftover { repo, path, stat, .. }) = (&self.scan.cache, partial);
        if self.is_decided(path) {
            return;
        }
        let item = removal(ItemKind::Partial, reason, path).within(repo.as_ref(), None);
        // The roots have spared the files of a download that they found running, so its partials stay too.
        let info = repo.as_ref().and_then(|repo| self.scan.repo(repo)).filter(|_| reason != Reason::Abandoned);
        let is_free = info.map_or(Ok(()), |info| self.check_roots(info, path, Intent::Named));
        let is_free = is_free.and_then(|()| cache.reach(path)).and_then(|_| cache.claim_partial(repo.as_ref(), path));
        // A mirror's etag can look like the name of a partial.
        let user = self.users.broken_by_removing(path, |link| !self.is_gone(link));
        let is_free = is_free.and_then(|_| user.map_or(Ok(()), |link| Err(Spared::used_by(link))));
        // The free lock proves that the writer of a locking client's partial is gone.
        let needs_no_age = reason != Reason::Abandoned && layout::is_written_under_lock(path);
        let item = match is_free.and_then(|()| if needs_no_age { Ok(()) } else { self.check_age(path) }) {
            Ok(()) => item.freeing(Freed { in_cache: partial.bytes_on_disk(), ..self.ledger.free_uncounted(stat) }),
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
            let candidate = Removal::blob(info, index, Reason::Unlinked, None);
            let check = match blob.etag() {
                _ if self.is_decided(&candidate.item.path) => continue,
                _ if is_named && (info.has_linked_snapshots || self.state(info).uses[index] == 0) => Ok(()),
                _ if is_named => continue,
                Some(_) if info.has_unknown_layout() => Err(Reason::Unknown.into()),
                Some(_) => self.check_age(&candidate.item.path),
                None => Err(Reason::Unknown.into()),
            };
            match check {
                Ok(()) => self.remove(candidate),
                Err(spared) => self.list(spared.apply_to(candidate.item)),
            }
        }
        for partial in self.survey.partials(info) {
            self.remove_partial(partial);
        }
    }
}
