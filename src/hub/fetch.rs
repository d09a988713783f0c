//! Fetching the files of a [`Download`], with a record of it for as long as it is unfinished.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::client::Hub;
use super::engine::Order;
use super::failure::Subject;
use super::job::{self, Job, LARGEST_SINGLE_REQUEST};
use super::options::DownloadOptions;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, RefName, Revision};
use crate::base::repo_path::RepoPath;
use crate::write::content::{Content, Destination};
use crate::write::download::{Download, selected_files};

impl Hub {
    /// Limits the bytes a second of all downloads of this client and its clones, those that are running too. 0 is no
    /// limit. Any thread may call it.
    pub fn set_rate_limit(&self, bytes_a_second: u64) {
        self.rate_limit().set(bytes_a_second);
    }

    pub(super) fn rate_limit(&self) -> &super::rate::RateLimit {
        &self.0.settings.rate_limit
    }

    /// What [`download_snapshot`](Self::download_snapshot) would cost. It writes nothing.
    ///
    /// [`resume`](Self::resume) fetches just that, from the same commit, however long the user takes to agree.
    pub fn estimate(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Download> {
        options.refuse_local_dir()?;
        self.call(control, |hub| hub.estimate_in_call(repo, revision, options, control))
    }

    fn estimate_in_call(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Download> {
        let (cache, subject) = (self.cache(), Subject { verb: "estimate", repo, revision, path: None });
        let (stored_as, pin) = (cache.repo_to_read(repo)?, self.pin(repo, revision, control)?);
        let ask = || self.tree(repo, &pin.commit().clone().into(), control);
        let tree = cache.read_tree(&stored_as, pin.commit())?.map_or_else(ask, Ok)?;
        let files = selected_files(&tree, &options.patterns);
        subject.require_selection(files.len(), tree.len())?;
        let mut download = cache.download_of(&stored_as, pin.commit(), ref_of(&pin), files)?;
        if options.force {
            download.files.iter_mut().for_each(|file| file.is_stored = false);
            download.is_forced = true;
        }
        cache.forecast(&mut download).map(|()| download)
    }

    /// Gives the files that this system cannot store under their names. Any other failure stops all.
    ///
    /// The caller drops the record, once it has moved the ref.
    pub(super) fn fetch(
        &self,
        subject: Subject,
        download: &Download,
        force: bool,
        reuse: &[PathBuf],
        control: &Control,
    ) -> Result<Vec<(RepoPath, Error)>> {
        let (cache, mut rest) = (self.cache(), Cow::Borrowed(download));
        let (stored_as, commit) = (&download.repo, download.require_commit("download")?);
        if !force && !reuse.is_empty() {
            let lacking = download.files.iter().filter(|file| !file.is_stored);
            let wanted = lacking.map(|file| (Destination::new(stored_as, commit, &file.path), file.content.clone()));
            cache.reuse(reuse, &Vec::from_iter(wanted), control)?;
            cache.mark_stored(rest.to_mut())?;
        }
        let jobs = job::jobs(rest.files.iter().filter(|file| force || !file.is_stored));
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        if subject.path.is_none() {
            // Offline, this fails before anything is written.
            drop(self.session(subject, control)?);
            self.require_space(subject, stored_as, &jobs, force)?;
        }
        if !self.is_offline() && (subject.path.is_none() || jobs[0].content.size > LARGEST_SINGLE_REQUEST) {
            // Without its record a download still resumes, when it is asked for again.
            let _ = cache.record_download(download);
        }
        self.run(Order { subject, stored_as, commit, jobs: &jobs, force }, control).inspect_err(|error| {
            use ErrorKind::{Busy, Cancelled, Network};
            let is_untouched =
                |job: &Job| cache.bytes_needed(stored_as, job.content).is_ok_and(|bytes| bytes == job.content.size);
            let is_new = || rest.files.iter().all(|file| !file.is_stored) && jobs.iter().all(is_untouched);
            if !matches!(error.kind(), Busy | Cancelled | Network) && is_new() {
                let _ = cache.forget_download(download);
            }
        })
    }

    fn require_space(&self, subject: Subject, stored_as: &Repo, jobs: &[Job], force: bool) -> Result<()> {
        let (cache, uses_copies) = (self.cache(), self.cache().uses_copies()?);
        let blobs = cache.layout().repo(stored_as).blobs();
        let require = |for_first_path: &dyn Fn(&Content) -> Result<u64>| {
            let mut needed = 0_u64;
            for Job { content, paths, .. } in jobs {
                let further_copies = if uses_copies { paths.len() as u64 - 1 } else { 0 };
                needed = needed
                    .saturating_add(for_first_path(content)?)
                    .saturating_add(content.size.saturating_mul(further_copies));
            }
            cache.require_space(&blobs, needed, &subject)
        };
        // Looking for what is there already is worth it only when the whole does not fit.
        match require(&|content| Ok(content.size)) {
            Err(_) if !force => require(&|content| cache.bytes_needed(stored_as, content)),
            fits => fits,
        }
    }
}

/// The ref that a download of this pin moves.
pub(super) fn ref_of(pin: &Pin) -> Option<&RefName> {
    pin.requested().ref_name().filter(|_| pin.source() == PinSource::Hub)
}

impl Subject<'_> {
    pub(super) fn require_selection(&self, selected: usize, listed: usize) -> Result<()> {
        if selected == 0 && listed > 0 {
            let cause = format!("none of its {listed} files is selected; check the patterns");
            return Err(self.error(ErrorKind::EntryNotFound, cause));
        }
        Ok(())
    }

    /// The error for files that could not be stored under their names, if there are any.
    pub(super) fn unstored(&self, snapshot: &Path, mut unstored: Vec<(RepoPath, Error)>) -> Option<Error> {
        unstored.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (_, first) = unstored.first()?;
        let others = if unstored.len() > 1 { format!(", and {} more", unstored.len() - 1) } else { String::new() };
        let error = self.error(first.kind(), format_args!("{first}{others}; all other files are stored"));
        Some(error.with_path(snapshot).with_missing_files(unstored.into_iter().map(|(name, _)| name).collect()))
    }
}
