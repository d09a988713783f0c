//! Unfinished downloads: ending one, and sparing those that may still be resumed.

use std::collections::HashSet;

use super::candidate::{Removal, removal};
use super::state::{Planner, unreadable};
use crate::change::plan::item::{Intent, Item, ItemKind, Reason};
use crate::change::roots::set::RootKind;
use crate::read::scan::findings::Leftover;
use crate::read::scan::revision::FileInfo;
use crate::write::download::Download;

fn record_item(download: &Download, reason: Reason) -> Option<Item> {
    let item = removal(ItemKind::Other, reason, download.record.as_ref()?);
    Some(
        item.within(Some(&download.repo), None).with_detail(format_args!("the record of the download {}", download.id)),
    )
}

impl<'a> Planner<'a> {
    pub fn partials_of(&self, download: &Download) -> Vec<&'a Leftover> {
        let leftovers = self.scan.leftovers();
        let find = |path| leftovers.binary_search_by(|leftover| leftover.path.cmp(path)).ok();
        download.partials.iter().filter_map(find).map(|index| &leftovers[index]).collect()
    }

    /// The downloads into the same repo that go on.
    fn others(&self, download: &Download) -> Vec<&'a Download> {
        let all = self.scan.repo(&download.repo).map(|info| self.survey.downloads_into(info)).unwrap_or_default();
        all.into_iter().filter(|other| other.id != download.id && !self.ended.contains(&other.id)).collect()
    }

    /// Removes a download's record, and the partials that no other download has. False if it has to stay.
    pub fn end_download(&mut self, download: &Download, reason: Reason) -> bool {
        let (info, partials, others) =
            (self.scan.repo(&download.repo), self.partials_of(download), self.others(download));
        let may_end = info.map_or(Ok(()), |info| {
            self.enter(info);
            let is_readable = !info.has_unreadable_part || download.record.is_none();
            is_readable.then_some(()).ok_or_else(|| unreadable(info))?;
            // A pull that is between two files has no partial, but has its lease.
            let mut lacking = download.files.iter().filter(|file| !file.is_stored && partials.is_empty());
            let Some(commit) = &download.commit else { return Ok(()) };
            lacking.try_for_each(|file| self.check_roots(info, &info.folder.file(commit, &file.path), Intent::Named))
        });
        if let (Err(spared), Some(record)) = (may_end, record_item(download, reason)) {
            self.spare(spared.apply_to(record));
            self.ended.remove(&download.id);
            return false;
        }
        for partial in
            partials.iter().filter(|partial| others.iter().all(|other| !other.partials.contains(&partial.path)))
        {
            self.remove_partial_for(reason, partial);
        }
        if partials.iter().any(|partial| self.is_decided(&partial.path) && !self.is_gone(&partial.path)) {
            self.ended.remove(&download.id);
            return false;
        }
        self.ended.insert(download.id.clone());
        if let Some(info) = info.filter(|info| info.revisions().is_empty() && others.is_empty()) {
            self.remove_if_empty(info);
        }
        self.remove_record(download, reason);
        true
    }

    /// Ends a download, and removes the files that it has brought and that nothing else wants.
    pub fn discard_download(&mut self, download: &Download) {
        // Without its record, nothing would tell a later run which files it has brought.
        let roots = self.scan.repo(&download.repo).map(|info| (self.survey.roots(info), info.path()));
        let doubt = roots.and_then(|(roots, top)| roots.reaching(top).find(|root| root.kind == RootKind::Unreadable));
        if let Some((root, record)) = doubt.zip(record_item(download, Reason::Named)) {
            self.spare(root.spared().apply_to(record));
        } else if self.end_download(download, Reason::Named) {
            self.remove_files_of(download);
        }
    }

    pub fn remove_files_of(&mut self, download: &Download) {
        // A download by name that had ended would have set its ref. One by commit may have given its files to an app.
        let is_only_its =
            download.ref_name.is_some() && self.others(download).iter().all(|it| it.commit != download.commit);
        let Some(info) = self.scan.repo(&download.repo).filter(|info| is_only_its && !info.is_alias) else { return };
        let Some(revision) =
            download.commit.as_ref().and_then(|commit| info.revision(commit.as_str())).filter(|it| it.is_detached())
        else {
            return;
        };
        // A lookup by name finds a whole model without a ref, so that may be in use too.
        let versions = self.survey.models(info).iter().filter_map(|model| model.version_in(revision.commit()));
        let loadable: HashSet<_> =
            versions.filter(|it| it.is_whole()).flat_map(|it| it.files()).map(|it| it.0.name()).collect();
        let may_go = |file: &FileInfo| {
            !loadable.contains(file.name()) && self.check_roots(info, &file.path(), Intent::Discard).is_ok()
        };
        let brought: Vec<FileInfo> =
            download.files.iter().filter_map(|file| revision.entry(file.path.as_bytes())).filter(may_go).collect();
        let is_untouched = !self.has_touched(revision.path());
        if is_untouched
            && brought.len() == revision.entries().count()
            && self.check_roots(info, revision.path(), Intent::Discard).is_ok()
        {
            self.remove(Removal::revision(info, revision, Reason::Named).intending(Intent::Discard));
        } else {
            brought
                .into_iter()
                .for_each(|file| self.remove(Removal::file(info, file, Reason::Named).intending(Intent::Discard)));
        }
    }

    /// Removes one partial of a download that goes on.
    pub fn remove_named_partial(&mut self, partial: &Leftover) {
        self.remove_partial_for(Reason::Named, partial);
    }

    fn remove_record(&mut self, download: &Download, reason: Reason) {
        if let Some(item) = record_item(download, reason).filter(|item| !self.is_decided(&item.path)) {
            self.list(item);
        }
    }

    /// Removes the records of the downloads whose repo or revision goes. With a repo go their partials, however young.
    pub fn remove_dead_records(&mut self) {
        for download in &self.survey.downloads {
            let is_named = self.entered.get(&download.repo).is_some_and(|repo| repo.is_named);
            if is_named && download.record.is_some() {
                self.partials_of(download).into_iter().for_each(|partial| self.remove_named_partial(partial));
            }
            let folder = self.scan.cache.layout().repo(&download.repo);
            if is_named || download.commit.as_ref().is_some_and(|commit| self.is_gone(&folder.snapshot(commit))) {
                self.ended.insert(download.id.clone());
                self.remove_record(download, Reason::Unused);
            }
        }
    }

    /// Keeps a prune from the partials of the downloads that are recent. The records of the others go.
    pub fn spare_downloads(&mut self) {
        let (survey, cache) = (self.survey, &self.scan.cache);
        for download in survey.downloads.iter().filter(|it| it.is_recorded && !survey.is_protected(&it.repo)) {
            if !survey.is_recent(download) {
                self.remove_record(download, Reason::Abandoned);
                continue;
            }
            let detail = format!("it belongs to the unfinished download {}; resume or discard that", download.id);
            // The usual checks tell of a writer that is at work.
            for path in download.partials.iter().filter(|path| cache.claim_partial(Some(&download.repo), path).is_ok())
            {
                let item = removal(ItemKind::Partial, Reason::Recent, path).within(Some(&download.repo), None);
                self.paused_partials.insert(path.clone(), item.kept(Reason::Recent, &detail));
            }
        }
    }
}
