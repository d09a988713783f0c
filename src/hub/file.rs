//! Downloading one file.

use super::api::{self, Described};
use super::client::{Hub, is_outage, not_cached, unless_read_only};
use super::failure::Subject;
use super::options::DownloadOptions;
use super::transfer::Gauge;
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::parallel;
use crate::base::repo_path::RepoPath;
use crate::read::lookup::{CachedFile, Lookup};
use crate::write::content::{Content, Destination};
use crate::write::set_ref::cached_entries;

impl Hub {
    /// Gives a file's place in the cache, and fetches it first if need be. The ref is moved last.
    ///
    /// A cached file costs no request when the revision is a commit or a pin, and one otherwise. Offline, or when the
    /// Hub cannot be reached, the cached ref is used: [`pin`](Self::pin) first to learn whether that happened. So it
    /// is when the ref has moved and the cache may not be written, which is told as a notice.
    pub fn download_file(
        &self,
        repo: &Repo,
        revision: &Revision,
        path: &RepoPath,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<CachedFile> {
        let subject = Subject { verb: "download", repo, revision, path: Some(path) };
        let file = match self.fetch_file(subject, path, options, control) {
            Err(error) if error.kind() == ErrorKind::PermissionDenied && !options.force => {
                let Ok(Lookup::Cached(file)) = self.cache().resolve(repo, revision, path) else { return Err(error) };
                self.tell_read_only(subject, file.commit(), &error, control);
                file
            }
            fetched => fetched?,
        };
        self.cache().note_use(repo, file.commit(), file.path());
        Ok(file)
    }

    /// Links a file that the cached tree names, if the cache has its content.
    fn link_listed(&self, stored_as: &Repo, commit: &Commit, path: &RepoPath, control: &Control) -> Option<CachedFile> {
        let folder = self.cache().layout().repo(stored_as);
        let listed = cached_entries(&folder, commit, std::slice::from_ref(path)).ok()??;
        self.cache().link_held(&Destination::new(stored_as, commit, path), &listed.get(path)?.into(), control).ok()?
    }

    fn fetch_file(
        &self,
        subject: Subject,
        path: &RepoPath,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<CachedFile> {
        let Subject { repo, revision, .. } = subject;
        path.require_storable()?;
        let (cache, known) = (self.cache(), Pin::known(repo, revision));
        // A second folder in another letter case would hide the first.
        let stored_as = cache.repo_to_read(repo)?;
        // What the cache alone can say, be it the file or its absence.
        let from_cache = || match cache.resolve(repo, revision, path) {
            _ if options.force => None,
            Ok(Lookup::Cached(file)) => Some(Ok(file)),
            Ok(Lookup::Absent(_)) => Some(Err(subject.no_such_file())),
            Ok(Lookup::Miss(_)) => None,
            Err(error) => Some(Err(error)),
        };
        if let Some(pin) = &known
            && let Some(answer) = from_cache()
        {
            return answer.and_then(|file| self.move_ref(&stored_as, pin, control).map(|()| file));
        }

        let (commit, content) = match self.describe(subject, path, &|| from_cache().is_some(), control) {
            Err(error) if is_outage(&error) && !options.force => {
                let link = || self.link_listed(&stored_as, cache.pin(repo, revision).ok()??.commit(), path, control);
                return from_cache().or_else(|| link().map(Ok)).unwrap_or(Err(not_cached(error)));
            }
            described => described?,
        };
        let pin = known.unwrap_or_else(|| Pin::new(repo, revision, commit, PinSource::Hub));
        let destination = Destination::new(&stored_as, pin.commit(), path);
        let _hold = unless_read_only(cache.hold(&stored_as, control))?;
        let Some(content) = content else {
            self.record_absence(&destination, &pin, control);
            return Err(subject.no_such_file());
        };
        let cached = cache.resolve(&stored_as, &pin.commit().clone().into(), path)?.cached();
        let file = match cached.filter(|file| file.size() == content.size && !options.force) {
            Some(file) => file,
            None => self.obtain_alone(subject, &destination, &content, options.force, control)?,
        };
        self.move_ref(&stored_as, &pin, control)?;
        Ok(file)
    }

    /// The file's commit and, unless the Hub says that there is no such file, its content.
    fn describe(
        &self,
        subject: Subject,
        path: &RepoPath,
        can_fall_back: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<(Commit, Option<Content>)> {
        if let Some(commit) = subject.revision.commit_in(subject.repo)
            && let folder = self.cache().folder_to_read(subject.repo)?
            && let Some(entry) =
                cached_entries(&folder, commit, std::slice::from_ref(path))?.and_then(|mut tree| tree.remove(path))
        {
            return Ok((commit.clone(), Some(Content::from(&entry))));
        }
        let session = self.session(subject, control)?;
        match api::describe(&session, path, can_fall_back)? {
            Described::File(commit, content) => Ok((commit, Some(content))),
            Described::Absent(commit) => Ok((commit, None)),
            Described::Unsized(commit) => match api::tree(&session, &commit, can_fall_back)?.get(path) {
                Some(entry) => Ok((commit, Some(entry.into()))),
                None => Err(subject.error(ErrorKind::BadReply, "neither the reply nor the file list gives its size")),
            },
        }
    }

    /// It only saves a later request, so a failure here must not hide the Hub's answer.
    fn record_absence(&self, file: &Destination, pin: &Pin, control: &Control) {
        // Moving a ref to a commit of which nothing is cached would take a working model from offline users.
        let is_unset = |name| self.cache().read_ref(&file.repo, name).is_ok_and(|current| current.is_none());
        if self.cache().mark_absent(file, control).is_ok() && pin.requested().ref_name().is_some_and(is_unset) {
            let _ = self.move_ref(&file.repo, pin, control);
        }
    }

    /// A worker does the waiting, so that the caller's thread can report and cancel even during a stall.
    fn obtain_alone(
        &self,
        subject: Subject,
        destination: &Destination,
        content: &Content,
        force: bool,
        control: &Control,
    ) -> Result<CachedFile> {
        let mut files = parallel::try_map(&[()], 1, content.size, control, |(), meter| {
            self.obtain(subject, destination, content, force, &mut Gauge::new(meter))
        })?;
        files.pop().ok_or_else(|| subject.error(ErrorKind::Internal, "the worker gave no result"))
    }
}
