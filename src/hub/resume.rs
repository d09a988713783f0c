//! Resuming a download that was estimated or listed.

use std::path::PathBuf;

use super::client::{Hub, unless_read_only};
use super::failure::Subject;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::write::download::Download;

impl Hub {
    /// Fetches what a download lacks, and moves its ref. It takes an estimate, or one that
    /// [`Cache::downloads`](crate::Cache::downloads) lists, and gives the snapshot's folder.
    ///
    /// A ref that somebody has moved since the download began stays, which is told as a notice. The files that its
    /// commit has too are linked there.
    pub fn resume(&self, download: &Download, control: &Control) -> Result<PathBuf> {
        self.call(control, |hub| hub.resume_in_call(download, control))
    }

    fn resume_in_call(&self, download: &Download, control: &Control) -> Result<PathBuf> {
        let (cache, repo, commit) = (self.cache(), &download.repo, download.require_commit("resume")?);
        let (revision, mut now) = (Revision::from(commit.clone()), download.clone());
        let subject = Subject { verb: "download", repo, revision: &revision, path: None };
        let _hold = unless_read_only(cache.hold(repo, control))?;
        cache.mark_stored(&mut now)?;
        let path = cache.layout().repo(repo).snapshot(commit);
        if let Some(error) = subject.unstored(&path, self.fetch(subject, &now, download.is_forced, &[], control)?) {
            return Err(error);
        }
        let describe = |at: &Commit, names: &[RepoPath]| self.describe_files(repo, repo, at, names, control);
        if let Some(name) = cache.ref_to_move(download, &describe, control)? {
            if download.is_update {
                self.finish_update(repo, name, commit, control)?;
            }
            let pin = Pin::new(repo, &name.clone().into(), commit.clone(), PinSource::Hub);
            self.move_ref(repo, &pin, &control.without_progress())?;
        }
        cache.forget_download(download).map(|()| path)
    }
}
