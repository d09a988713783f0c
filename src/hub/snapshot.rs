//! Downloading the selected files of a revision.

use std::path::Path;

use super::api;
use super::client::{Hub, is_outage, not_cached, unless_read_only};
use super::failure::Subject;
use super::fetch::ref_of;
use super::options::DownloadOptions;
use crate::base::control::{Control, Phase};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::base::names::revision::{PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::disk::tree::cached_entries;
use crate::fs;
use crate::read::snapshot::{Completeness, Snapshot};
use crate::write::content::Destination;
use crate::write::download::selected_files;

/// How many missing files an error's message names.
const NAMED_FILES: usize = 5;

impl Hub {
    /// Gives a revision's folder, and first fetches the selected files that it lacks. The ref is moved last.
    ///
    /// A complete snapshot costs no request when the revision is a commit or a pin, and one otherwise. Offline, or
    /// when the Hub cannot be reached, the cached snapshot is used, and one that lacks selected files is
    /// [`ErrorKind::Incomplete`]. Patterns that select nothing are [`ErrorKind::EntryNotFound`].
    pub fn download_snapshot(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        if let Some(folder) = &options.local_dir {
            let subject = Subject { verb: "download", repo, revision, path: None };
            return self.snapshot_in_folder(subject, folder, options, control);
        }
        self.call(control, |hub| hub.snapshot_in_cache(repo, revision, options, control))
    }

    fn snapshot_in_cache(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        let subject = Subject { verb: "download", repo, revision, path: None };
        self.cache().check_layers(control);
        let snapshot = match self.fetch_snapshot(subject, options, control) {
            Err(error) if self.bars_update(&error) && !options.force => {
                let cached = self.find_snapshot(repo, revision, options).ok().flatten();
                let Some(whole) = cached.filter(|cached| cached.missing_files.is_empty()) else { return Err(error) };
                self.tell_read_only(subject, &whole.commit, &error, control);
                whole
            }
            fetched => fetched?,
        };
        // A revision is as recently used as any of its files.
        let mut entries = walkdir::WalkDir::new(&snapshot.path).into_iter().flatten();
        if let Some(file) = entries.find(|entry| entry.path().is_file()) {
            self.cache().note_use(repo, &snapshot.commit, file.path());
        }
        Ok(snapshot)
    }

    fn fetch_snapshot(&self, subject: Subject, options: &DownloadOptions, control: &Control) -> Result<Snapshot> {
        let (Subject { repo, revision, .. }, cache) = (subject, self.cache());
        // A second folder in another letter case would hide the first.
        let stored_as = cache.repo_to_read(repo)?;
        let can_fall_back = |revision: &Revision| {
            let cached = || self.find_snapshot(repo, revision, options).ok().flatten();
            !options.force && cached().is_some_and(|snapshot| snapshot.completeness != Completeness::Incomplete)
        };
        if !self.is_offline() {
            control.report_phase(Phase::Listing);
        }
        let pin = match self.ask_pin(repo, revision, &|| can_fall_back(revision), control) {
            Ok(pin) => pin,
            Err(error) => return self.cached_snapshot(subject, revision, options, error, control),
        };
        let (commit, pinned) = (pin.commit(), Revision::from(pin.commit().clone()));
        let hold = if self.is_offline() { None } else { unless_read_only(cache.hold(&stored_as, control))? };

        let cached_tree = if options.force { None } else { cache.read_tree(&stored_as, commit)? };
        let is_tree_new = cached_tree.is_none();
        let ask_tree = || api::tree(&self.session(subject, control)?, commit, &|| can_fall_back(&pinned));
        let tree = match cached_tree.map_or_else(ask_tree, Ok) {
            Ok(tree) => tree,
            Err(error) => return self.cached_snapshot(subject, &pinned, options, error, control),
        };
        let selected = selected_files(&tree, &options.patterns);
        subject.require_selection(selected.len(), tree.len())?;
        if is_tree_new {
            unless_read_only(cache.write_tree(&stored_as, commit, &tree, control))?;
        }

        let path = cache.layout().repo(&stored_as).snapshot(commit);
        if tree.is_empty() && !self.is_offline() {
            unless_read_only(cache.layout().repo(&stored_as).area().create_folders(&path))?;
        }
        drop(tree);
        let ref_name = ref_of(&pin).or(options.updated_ref.as_ref());
        let mut download = cache.download_of(&stored_as, commit, ref_name, selected)?;
        download.is_update = options.updated_ref.is_some();
        let unstored = match self.fetch(subject, &download, options.force, &options.reuse, control) {
            Err(error) if is_outage(&error) && (self.is_offline() || pin.source() == PinSource::Fallback) => {
                return self.cached_snapshot(subject, &pinned, options, error, control).and_then(|snapshot| {
                    cache.mark_stored(&mut download)?;
                    let missing: Vec<_> =
                        download.files.into_iter().filter(|file| !file.is_stored).map(|file| file.path).collect();
                    let cause = subject.error(ErrorKind::Offline, "their sizes are wrong");
                    if missing.is_empty() { Ok(snapshot) } else { Err(incomplete(subject, &path, missing, &cause)) }
                });
            }
            Err(error) => {
                // After a refusal for lack of space, the tree spares the next try its listing.
                hold.filter(|_| error.kind() != ErrorKind::NoSpace).inspect(|hold| hold.remove_repo_if_empty());
                return Err(error);
            }
            Ok(unstored) => unstored,
        };
        if unstored.is_empty() || fs::is_folder(&path)? {
            self.move_ref(&stored_as, &pin, &control.without_progress())?;
        }
        let _ = cache.forget_download(&download);
        if let Some(error) = subject.unstored(&path, unstored) {
            hold.inspect(|hold| hold.remove_repo_if_empty());
            return Err(error);
        }
        Ok(Snapshot { path, commit: commit.clone(), completeness: Completeness::Complete, missing_files: Vec::new() })
    }

    /// An empty folder is no snapshot to hand out: asking for one absent file leaves such a folder, with a ref.
    fn find_snapshot(&self, repo: &Repo, revision: &Revision, options: &DownloadOptions) -> Result<Option<Snapshot>> {
        let is_empty = |folder: &Path| folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        // A layer's folder serves only when it is whole, since nothing can be added to it.
        let find = |cache: &crate::disk::cache::Cache| cache.snapshot(repo, revision, &options.patterns);
        let found = match find(&self.cache().through_layers())? {
            Some(part) if !part.missing_files.is_empty() && self.cache().layer_of(&part.path).is_some() => {
                find(self.cache())?
            }
            found => found,
        };
        Ok(found.filter(|found| found.completeness != Completeness::Unknown || !is_empty(&found.path)))
    }

    /// What the cache has, if `error` is an outage.
    fn cached_snapshot(
        &self,
        subject: Subject,
        revision: &Revision,
        options: &DownloadOptions,
        error: Error,
        control: &Control,
    ) -> Result<Snapshot> {
        if options.force || !is_outage(&error) {
            return Err(error);
        }
        match self.find_snapshot(subject.repo, revision, options)? {
            Some(whole) if whole.missing_files.is_empty() => Ok(whole),
            Some(mut part) => {
                self.link_listed_files(subject.repo, &mut part, control)?;
                if part.missing_files.is_empty() {
                    return Ok(Snapshot { completeness: Completeness::Complete, ..part });
                }
                Err(incomplete(subject, &part.path, part.missing_files, &error))
            }
            None => Err(not_cached(error)),
        }
    }

    /// Links each missing file whose content the cache has, which needs no request.
    fn link_listed_files(&self, repo: &Repo, snapshot: &mut Snapshot, control: &Control) -> Result<()> {
        let (cache, stored_as) = (self.cache(), self.cache().repo_to_read(repo)?);
        let listed = cached_entries(&cache.layout().repo(&stored_as), &snapshot.commit, &snapshot.missing_files)?;
        let link = |name: &RepoPath| {
            let content = listed.as_ref()?.get(name)?.into();
            cache.link_held(&Destination::new(&stored_as, &snapshot.commit, name), &content, control).ok()?
        };
        snapshot.missing_files.retain(|name| link(name).is_none());
        control.cancel.check()
    }
}

pub(super) fn incomplete(subject: Subject, snapshot: &Path, missing: Vec<RepoPath>, outage: &Error) -> Error {
    let mut names: Vec<_> = missing.iter().take(NAMED_FILES).map(|path| format!("{path:?}")).collect();
    if missing.len() > NAMED_FILES {
        names.push(format!("and {} more", missing.len() - NAMED_FILES));
    }
    let (outage, preamble) = (outage.to_string(), subject.error(ErrorKind::Incomplete, "").to_string());
    let outage = outage.strip_prefix(&preamble).unwrap_or(&outage);
    let cause = format!("the cached snapshot {} lacks {}; {outage}", snapshot.display(), names.join(", "));
    subject.error(ErrorKind::Incomplete, cause).with_path(snapshot).with_missing_files(missing)
}
