//! Storing the wanted files of a listing: in the cache, where the ref moves last, or in a plain folder.

use std::cell::Cell;
use std::collections::HashSet;
use std::path::Path;

use super::difference::old_files::OldFiles;
use super::failure::Subject;
use super::fallback::not_cached;
use super::item::{self, LARGEST_SINGLE_REQUEST};
use super::job::Pulled;
use super::listing::{Files, Listing};
use super::session::Session;
use super::wanted::{Found, Pull, Selection, Wanted};
use super::workers::{self, Order};
use super::{api, room};
use crate::base::control::{Notice, NoticeKind};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::tree::{Tree, cached_entries};
use crate::fs;
use crate::model::description::{Model, some_of};
use crate::read::cache::Cache;
use crate::write::candidates::Candidates;
use crate::write::content::Destination;
use crate::write::download::{Download, DownloadFile};
use crate::write::staging::{FolderContents, Staging};

/// One attempt to store what a listing describes.
pub struct Landing<'a> {
    pub pull: &'a Pull<'a>,
    pub session: &'a Session<'a>,
    pub listing: &'a Listing,
    /// Why nothing can be fetched, so that only what is on this machine is stored.
    pub outage: Option<&'a Error>,
    /// The revision that the cache gave before.
    pub previous: Option<&'a Commit>,
}

/// Files that this system cannot store under their names.
type Unstored = Vec<(RepoPath, Error)>;

/// A cache that this user may only read still serves what it has.
fn unless_read_only(result: Result<()>) -> Result<()> {
    result.or_else(|error| if error.kind() == ErrorKind::PermissionDenied { Ok(()) } else { Err(error) })
}

impl Landing<'_> {
    pub fn run(&self) -> Result<Pulled<Found>> {
        let Pull { call, folder, stored_as, .. } = self.pull;
        if let Some(folder) = folder {
            return self.fill_folder(folder);
        } else if let (Files::Absent, Some(path)) = (&self.listing.files, self.pull.subject.path) {
            self.record_absence(path);
        }
        let selection = self.pull.select(self.listing)?;
        self.fill_cache(selection).inspect_err(|_| {
            if self.outage.is_none() {
                let _ = call.cache().open_repo(stored_as).map(|repo| repo.remove_repo_if_empty());
            }
        })
    }

    fn fill_cache(&self, mut selection: Selection) -> Result<Pulled<Found>> {
        let (Pull { call, stored_as, subject, wanted, .. }, commit) = (self.pull, self.listing.commit());
        let (cache, control) = (call.cache(), call.control());
        let snapshot = cache.layout().repo(stored_as).snapshot(commit);
        let (mut tried, mut unstored, mut earlier) = (HashSet::new(), Vec::new(), None::<(Download, _)>);
        let (download, lease, model) = loop {
            let download = self.pull.download(self.listing, selection.files)?;
            let names: Vec<_> =
                download.files.iter().chain(&download.found_files).map(|file| file.path.clone()).collect();
            let lease = cache.lease_names(stored_as, commit.as_str(), &names, &control)?;
            match earlier.take() {
                None if self.listing.is_fresh => self.save_tree()?,
                Some((earlier, _lease)) if earlier.id != download.id => drop(cache.forget_download(&earlier)),
                _ => {}
            }
            let is_due = |file: &&DownloadFile| (download.is_forced || !file.is_stored) && !tried.contains(&file.path);
            let mut due: Vec<_> = download.files.iter().filter(is_due).collect();
            if due.is_empty() {
                break (download, lease, selection.model);
            }
            let may_change = matches!(wanted, Wanted::Model(_) | Wanted::Update(_));
            let is_index = |file: &&DownloadFile| Model::is_decided_by(selection.model.as_ref(), &file.path);
            if may_change && due.iter().any(is_index) {
                call.tracker.expect(due.iter().map(|file| (stored_as, *file)));
                due.retain(is_index);
            }
            unstored.append(&mut self.store_in_cache(&download, &due)?);
            if !may_change {
                break (download, lease, selection.model);
            }
            tried.extend(due.into_iter().map(|file| file.path.clone()));
            (selection, earlier) = (self.pull.select(self.listing)?, Some((download, lease)));
        };
        self.pull.check_stored(commit, model.as_ref()).inspect_err(|_| drop(cache.forget_download(&download)))?;
        if download.files.is_empty() && self.outage.is_none() {
            unless_read_only(
                cache
                    .hold(stored_as, &control)
                    .and_then(|_hold| cache.layout().repo(stored_as).area().create_folders(&snapshot)),
            )?;
        }
        if unstored.is_empty() || (subject.path.is_none() && fs::is_folder(&snapshot)?) {
            // While the repo had no content, a write that failed or a prune may have removed it.
            if !cache.layout().repo(stored_as).tree(commit).is_file() {
                self.save_tree()?;
            }
            self.finish(&download)?;
        }
        let _ = cache.forget_download(&download);
        if let Some(error) = subject.unstored(&snapshot, unstored) {
            return Err(error);
        }
        if let Some(model) = model.as_ref().filter(|model| !model.left_out.is_empty() && !tried.is_empty()) {
            let names = some_of(model.left_out.iter());
            call.notify(NoticeKind::LeftOut, format_args!("{} was fetched without {names}", model.name));
        }
        let is_new = match self.previous.filter(|previous| *previous != commit) {
            Some(previous) => self.differs_from(previous, &download.files),
            None => !tried.is_empty() || download.files.iter().any(|file| !file.is_stored),
        };
        let value = self.pull.found(snapshot, commit, &download.files, model);
        Ok(Pulled { value, lease: Some(lease), is_new, is_fallback: false })
    }

    /// Clients trust a saved list for good, so a mirror's is not kept.
    fn tree_to_save(&self) -> Option<&Tree> {
        self.listing.tree().filter(|_| !self.session.settings.is_mirror)
    }

    fn save_tree(&self) -> Result<()> {
        let (Pull { call, stored_as, .. }, Some(tree)) = (self.pull, self.tree_to_save()) else { return Ok(()) };
        unless_read_only(call.cache().write_tree(stored_as, self.listing.commit(), tree, &call.control()))
    }

    /// Whether a link or the saved list fails to show one of `files` as the same in the revision `previous`.
    fn differs_from(&self, previous: &Commit, files: &[DownloadFile]) -> bool {
        let folder = self.pull.call.cache().layout().repo(&self.pull.stored_as);
        let mut names: Vec<_> = files.iter().map(|file| file.path.clone()).collect();
        names.sort_unstable();
        let listed = cached_entries(&folder, previous, &names).ok().flatten().unwrap_or_default();
        files.iter().any(|DownloadFile { path, content, .. }| {
            let old = folder.file(previous, path);
            let etag = listed
                .get(path)
                .map(|entry| entry.etag().clone())
                .or_else(|| layout::etag_of_path(&old.read_link().ok()?));
            !old.is_file() || etag.as_ref() != Some(&content.etag)
        })
    }

    /// Stores `files`, with a record of the download for as long as it is unfinished.
    fn store_in_cache(&self, download: &Download, files: &[&DownloadFile]) -> Result<Unstored> {
        let (Pull { call, stored_as, subject, options, .. }, commit) = (self.pull, self.listing.commit());
        let (cache, folder) = (call.cache(), call.cache().layout().repo(stored_as));
        if files.iter().any(|file| !file.is_stored && folder.file(commit, &file.path).is_file()) {
            let _ = self.pull.damaged.set(commit.clone());
        }
        let max_size = options.max_size.filter(|_| self.outage.is_none());
        let _reservation = max_size.map(|max_size| room::make(self.session, download, max_size)).transpose()?;
        if self.outage.is_none() && (subject.path.is_none() || files[0].content.size > LARGEST_SINGLE_REQUEST) {
            // Without its record a download still resumes, when it is asked for again.
            let _ = cache.record_download(download);
        }
        self.store(cache, files, download.is_forced, &folder.snapshot(commit)).inspect_err(|error| {
            use ErrorKind::{Busy, Cancelled, Network};
            let is_untouched = |DownloadFile { is_stored, content, .. }: &DownloadFile| {
                !is_stored && cache.bytes_needed(stored_as, content).is_ok_and(|bytes| bytes == content.size)
            };
            if self.outage.is_none()
                && !matches!(error.kind(), Busy | Cancelled | Network)
                && download.files.iter().all(is_untouched)
            {
                let _ = cache.forget_download(download);
            }
        })
    }

    /// Stores `files` in `cache`, which is the user's or that of a plain folder. `shown` is where the user expects them.
    fn store(&self, cache: &Cache, files: &[&DownloadFile], overwrites: bool, shown: &Path) -> Result<Unstored> {
        let (Pull { call, stored_as, subject, options, .. }, commit) = (self.pull, self.listing.commit());
        let (mut candidates, control) = (Candidates::default(), call.control());
        if !options.force && !overwrites {
            if self.pull.folder.is_some() {
                candidates.add_cache(call.cache(), stored_as, files);
            }
            candidates.add_revisions(call.cache(), stored_as, files);
            candidates.add_folders(
                cache,
                &options.reuse,
                files.iter().map(|file| (stored_as, &file.content)),
                &control,
            )?;
        }
        let may_be_here = |file: &&DownloadFile| {
            candidates.may_have(&file.content)
                || cache.bytes_needed(stored_as, &file.content).is_ok_and(|bytes| bytes == 0)
        };
        let possible: Vec<_> =
            files.iter().copied().filter(|file| self.outage.is_none() || may_be_here(file)).collect();
        let (items, mut unstored) = (item::items(&possible, options.is_for_others), Vec::new());
        if !items.is_empty() {
            room::require(cache, *subject, stored_as, &items, overwrites)?;
            let (session, may_fetch) = (self.session, self.outage.is_none());
            let mut old_files = OldFiles::new(call.cache(), stored_as, &call.cancel);
            if let Some(folder) = &self.pull.folder {
                old_files.add_folder(folder, files.iter().map(|file| &file.path));
            }
            let stored = workers::store_all(Order {
                session,
                cache,
                stored_as,
                commit,
                items: &items,
                candidates: &candidates,
                old_files: (!options.force).then_some(&old_files),
                overwrites,
                may_fetch,
                is_passed_on: options.is_for_others,
            });
            candidates.report_reuse(&control);
            unstored = stored?;
        }
        let Some(outage) = self.outage else { return Ok(unstored) };
        let mut now = cache.download_of(stored_as, commit, None, files.iter().copied().cloned().collect())?;
        now.files.retain(|file| !file.is_stored);
        match subject.path {
            _ if now.files.is_empty() => Ok(unstored),
            Some(_) => Err(not_cached(Error::new(outage.kind(), outage.to_string()))),
            None => Err(subject.incomplete(shown, now.files.into_iter().map(|file| file.path).collect(), outage)),
        }
    }

    /// Gives the revision its root: the ref that was asked for, or else a record that it was asked for by commit.
    pub fn finish(&self, download: &Download) -> Result<()> {
        let (Pull { call, stored_as, subject, options, wanted, .. }, commit) = (self.pull, self.listing.commit());
        let (cache, lister) = (call.cache(), self.pull.lister(self.session));
        let Some(name) = &download.ref_name else {
            if self.listing.pin.requested().ref_name().is_none() && !options.is_for_others {
                // A cache that this user may only read still serves what it has.
                let _ = cache.record_pin(stored_as, commit);
            }
            return Ok(());
        };
        if cache.own().read_ref(stored_as, name)?.as_ref() == Some(commit) {
            return Ok(());
        }
        let is_newest = || {
            let revision = Revision::from(name.clone());
            let session = Session::new(call, Subject { revision: &revision, path: None, ..*subject }, &|| true);
            api::commit(&session).is_ok_and(|named| named.commit == *commit)
        };
        let is_undescribed = Cell::new(false);
        let describe =
            |at: &Commit, names: &[RepoPath]| lister.entries(at, names).inspect_err(|_| is_undescribed.set(true));
        // An update tells by its rows what stays behind.
        let is_told = |notice: &Notice| notice.kind == NoticeKind::LeftBehind && matches!(wanted, Wanted::Update(_));
        let control = call.control().with_notices(|notice| {
            if !is_told(&notice) {
                call.tracker.tell(notice)
            }
        });
        // Behind this ref, a layer's files are found only by the commit's tree. Describing no file caches that.
        let listed = if cache.may_be_in_layer(stored_as) { describe(commit, &[]).map(drop) } else { Ok(()) };
        match listed.and_then(|()| cache.move_ref(download, &is_newest, &describe, &control)) {
            Err(error)
                if error.kind() != ErrorKind::Cancelled
                    && (is_undescribed.get() || error.kind() == ErrorKind::PermissionDenied) =>
            {
                call.notify(
                    NoticeKind::RefNotMoved,
                    format_args!("{stored_as}@{name} stays where it was, with its files: {error}"),
                );
                Ok(())
            }
            moved => moved,
        }
    }

    /// It only saves a later request, so a failure here must not hide the Hub's answer.
    fn record_absence(&self, path: &RepoPath) {
        let Pull { call, stored_as, .. } = self.pull;
        let file = Destination::new(stored_as, self.listing.commit(), path);
        // Moving a ref to a commit of which nothing is cached would take a working model from offline users.
        let is_unset = |name| call.cache().own().read_ref(stored_as, name).is_ok_and(|current| current.is_none());
        if call.cache().mark_absent(&file, &call.control()).is_ok()
            && self.listing.pin.requested().ref_name().is_some_and(is_unset)
        {
            let _ = self.pull.download(self.listing, Vec::new()).and_then(|download| self.finish(&download));
        }
    }

    fn fill_folder(&self, folder: &Path) -> Result<Pulled<Found>> {
        let (Pull { call, stored_as, subject, options, .. }, commit) = (self.pull, self.listing.commit());
        let (mut files, control) = (self.pull.select(self.listing)?.files, call.control());
        loop {
            let contents = FolderContents { folder, commit, files: &files, tree: self.tree_to_save() };
            let staging = (options.force || !contents.are_noted())
                .then(|| Staging::open(call.cache(), stored_as, subject.path, contents, &control))
                .transpose()?;
            let staged = staging.as_ref().map_or(Ok(Vec::new()), |staging| self.stage(staging, &contents))?;
            // A new index or graph may name further files, and must not be put in place before those are here.
            let snapshot = staging.as_ref().map(Staging::snapshot);
            let folders: Vec<_> = snapshot.as_deref().into_iter().chain([folder]).collect();
            let Selection { files: wanted, model } = self.pull.select_in(&folders, self.listing)?;
            let known: HashSet<_> = files.iter().map(|file| &file.path).collect();
            let further: Vec<_> = wanted.iter().filter(|file| !known.contains(&file.path)).cloned().collect();
            if further.is_empty() {
                staging.map_or(Ok(()), |staging| staging.finish(&staged, &control))?;
                model.iter().try_for_each(|model| self.pull.require_real_files(model, folder))?;
                let value = self.pull.found(folder.to_owned(), commit, &wanted, model);
                return Ok(Pulled { value, lease: None, is_new: !staged.is_empty(), is_fallback: false });
            }
            drop(staging);
            files.extend(further);
        }
    }

    /// Fetches what the folder lacks, and gives those files.
    fn stage(&self, staging: &Staging, contents: &FolderContents) -> Result<Vec<DownloadFile>> {
        let Pull { call, stored_as, subject, options, .. } = self.pull;
        let stale = if options.force { contents.files.to_vec() } else { staging.stale_files(&call.control())? };
        let staged = staging.cache().download_of(stored_as, contents.commit, None, stale)?.files;
        let due: Vec<_> = staged.iter().filter(|file| !file.is_stored).collect();
        let unstored = self.store(staging.cache(), &due, false, contents.folder)?;
        subject.unstored(contents.folder, unstored).map_or(Ok(staged), Err)
    }
}
