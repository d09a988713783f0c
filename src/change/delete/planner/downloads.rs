//! Unfinished downloads: discarding one, and sparing those that may still be resumed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::candidate::{Removal, removal};
use super::state::{Planner, unreadable};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::change::delete::target::Target;
use crate::change::plan::execution::Spared;
use crate::change::plan::item::{Item, ItemKind, Reason};
use crate::read::scan::findings::Leftover;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::RevisionInfo;
use crate::read::short_hash::is_hash;
use crate::write::download::Download;

/// Gives the files of the models that are whole in a revision.
pub(crate) type Loadable<'a> = &'a dyn Fn(&RepoInfo, &RevisionInfo) -> HashSet<PathBuf>;

fn commit_of(download: &Download) -> Option<&str> {
    download.commit.as_ref().map(Commit::as_str)
}

fn record_item(download: &Download, reason: Reason) -> Option<Item> {
    let item = removal(ItemKind::Other, reason, download.record.as_ref()?);
    Some(
        item.within(Some(&download.repo), None).with_detail(format_args!("the record of the download {}", download.id)),
    )
}

impl<'a> Planner<'a> {
    fn partials_of(&self, download: &Download) -> Vec<&'a Leftover> {
        let leftovers = self.scan.leftovers();
        let find = |path| leftovers.binary_search_by(|leftover| leftover.path.cmp(path)).ok();
        download.partials.iter().filter_map(find).map(|index| &leftovers[index]).collect()
    }

    /// Notes the unfinished downloads, so that no removal of something else takes what they count on.
    pub fn await_downloads(&mut self, downloads: &[Download]) {
        let cache = &self.scan.cache;
        self.awaited.extend(downloads.iter().filter(|download| cache.is_resumable(download)).filter_map(|download| {
            let snapshot = cache.layout().repo(&download.repo).snapshot(download.commit.as_ref()?);
            Some((snapshot, download.record.as_ref().or(download.partials.first())?.clone()))
        }));
    }

    /// Whether a download that stays is to fill this snapshot, or one in this repo.
    pub fn is_awaited(&self, folder: &Path) -> bool {
        self.awaited.iter().any(|(snapshot, end)| snapshot.starts_with(folder) && !self.is_gone(end))
    }

    /// The download's revision, while no ref leads to it.
    fn detached_revision(&self, download: &Download) -> Option<(&'a RepoInfo, &'a RevisionInfo)> {
        let info = self.scan.repo(&download.repo).filter(|info| !info.is_alias)?;
        Some((info, info.revision(commit_of(download)?).filter(|revision| revision.is_detached())?))
    }

    /// Whether there is a download whose id starts with `id`. What it shares only with other `targets` goes too.
    pub fn discard_download(
        &mut self,
        downloads: &[Download],
        id: &str,
        targets: &[&Target],
        loadable: Loadable,
    ) -> Result<bool> {
        if !is_hash(id) {
            return Err(Error::invalid("download id", id, "it must be 4 or more hex digits"));
        }
        let mut fits = downloads.iter().filter(|download| download.id.starts_with(&id.to_ascii_lowercase()));
        let Some(download) = fits.next() else { return Ok(false) };
        if let Some(other) = fits.next() {
            let message = format!("{id:?} fits several downloads; name one of them: {}, {}", download.id, other.id);
            return Err(Error::new(ErrorKind::Ambiguous, message));
        }
        let stays = |other: &&Download| {
            !targets
                .iter()
                .any(|target| matches!(target, Target::Download(id) if other.id.starts_with(&id.to_ascii_lowercase())))
        };
        let others = || downloads.iter().filter(|other| other.repo == download.repo).filter(stays);
        let (info, partials) = (self.scan.repo(&download.repo), self.partials_of(download));
        info.inspect(|info| self.enter(info));
        if let Some(info) = info.filter(|info| info.has_unreadable_part)
            && let Some(record) = record_item(download, Reason::Named)
        {
            self.list(unreadable(info).apply_to(record));
            return Ok(true);
        }
        for partial in partials.iter().filter(|partial| others().all(|other| !other.partials.contains(&partial.path))) {
            self.remove_partial_for(Reason::Named, partial);
        }
        let is_kept = |partial: &&Leftover| self.is_decided(&partial.path) && !self.is_gone(&partial.path);
        if partials.iter().any(is_kept) {
            return Ok(true);
        }
        // A download by name that had ended would have set its ref. One by commit may have given its files to an app.
        let is_only_its = download.ref_name.is_some() && others().all(|other| other.commit != download.commit);
        if let Some((info, revision)) = self.detached_revision(download).filter(|_| is_only_its) {
            // A lookup by name finds a whole model without a ref, so that may be in use too.
            let loadable = loadable(info, revision);
            let entries = || download.files.iter().filter_map(|file| revision.entry(file.path.as_bytes()));
            let brought = || entries().filter(|file| !loadable.contains(&file.path()));
            if brought().count() == revision.entries().count() {
                self.remove(Removal::revision(info, revision, Reason::Named));
            } else {
                brought().for_each(|file| self.remove(Removal::file(info, file)));
            }
            if self.state(info).obstacle.is_some() {
                return Ok(true);
            }
        }
        if let Some(info) = info.filter(|info| info.revisions().is_empty() && others().next().is_none()) {
            self.remove_if_empty(info);
        }
        self.remove_record(download, Reason::Named);
        Ok(true)
    }

    fn remove_record(&mut self, download: &Download, reason: Reason) {
        if let Some(item) = record_item(download, reason).filter(|item| !self.is_decided(&item.path)) {
            self.list(item);
        }
    }

    /// Removes the records of the downloads whose repo or revision goes. With a repo go their partials, however young.
    pub fn remove_dead_records(&mut self, downloads: &[Download]) {
        for download in downloads {
            let is_named = self.entered.get(&download.repo).is_some_and(|repo| repo.is_named);
            if is_named && download.record.is_some() {
                self.partials_of(download)
                    .into_iter()
                    .for_each(|partial| self.remove_partial_for(Reason::Named, partial));
            }
            let folder = self.scan.cache.layout().repo(&download.repo);
            if is_named || download.commit.as_ref().is_some_and(|commit| self.is_gone(&folder.snapshot(commit))) {
                self.remove_record(download, Reason::Unused);
            }
        }
    }

    /// Keeps a size cap from what a resume would fetch again.
    fn protect_finished_files(&mut self, download: &Download, spared: &Spared) {
        let (folder, Some(commit)) = (self.scan.cache.layout().repo(&download.repo), &download.commit) else { return };
        for file in download.files.iter().chain(&download.found_files).filter(|file| file.is_stored) {
            let paths = [folder.file(commit, &file.path), folder.snapshot(commit)];
            self.downloaded.extend(paths.map(|path| (path, spared.clone())));
        }
    }

    /// Keeps the files of the downloads that were active within `idle_time`. The records of the others go.
    pub fn spare_downloads(&mut self, downloads: &[Download], idle_time: Duration) {
        self.await_downloads(downloads);
        for download in downloads {
            if download.last_modified.elapsed().unwrap_or_default() >= idle_time
                || self.scan.cache.is_finished(download)
            {
                self.remove_record(download, Reason::Abandoned);
                continue;
            }
            let detail = format!("it belongs to the unfinished download {}; resume or discard that", download.id);
            self.protect_finished_files(download, &Spared::because(Reason::Recent, &detail));
            let revision = self
                .detached_revision(download)
                .map(|(info, revision)| Removal::revision(info, revision, Reason::Recent).item);
            let partial_item = |partial: &Leftover| {
                removal(ItemKind::Partial, Reason::Recent, &partial.path).within(Some(&download.repo), None)
            };
            self.scan.repo(&download.repo).inspect(|info| self.enter(info));
            for item in self.partials_of(download).into_iter().map(partial_item).chain(revision) {
                let is_busy = item.kind == ItemKind::Partial
                    && self.scan.cache.claim_partial(item.repo.as_ref(), &item.path).is_err();
                // The usual checks tell of a writer that is at work.
                if !self.is_decided(&item.path) && !is_busy {
                    self.list(item.kept(Reason::Recent, &detail));
                }
            }
        }
    }
}
