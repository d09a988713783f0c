//! Downloading one file.

use super::api::{self, Described, Unclear};
use super::client::{Hub, is_outage, not_cached, unless_read_only};
use super::failure::Subject;
use super::fetch::ref_of;
use super::options::DownloadOptions;
use crate::base::control::{Control, Phase};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::disk::tree::{Tree, cached_entries};
use crate::read::lookup::{CachedFile, Lookup};
use crate::write::content::{Content, Destination};
use crate::write::download::DownloadFile;

/// What is known of a file before its bytes.
pub(super) struct Facts {
    pub commit: Commit,
    /// `None` when the Hub says that there is no such file.
    pub content: Option<Content>,
    pub source: Source,
}

pub(super) enum Source {
    Headers,
    CachedTree,
    NewTree(Tree),
}

impl Facts {
    fn differ_from(&self, other: &Self) -> bool {
        let name = |facts: &Self| facts.content.as_ref().map(|content| (content.etag.clone(), content.size));
        self.commit != other.commit || name(self) != name(other)
    }
}

/// How a download ends when its etag, size or commit is well-formed but wrong.
pub(super) fn may_come_from_headers(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Mismatch | ErrorKind::BadReply | ErrorKind::NoSpace | ErrorKind::RevisionNotFound)
}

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
        if let Some(folder) = &options.local_dir {
            return self.file_in_folder(subject, folder, options, control);
        }
        self.cache().check_layers(control);
        let file = self.call(control, |hub| match hub.fetch_file(subject, path, options, control) {
            Err(error) if hub.bars_update(&error) && !options.force => {
                let Ok(Lookup::Cached(file)) = hub.cache().through_layers().resolve(repo, revision, path) else {
                    return Err(error);
                };
                hub.tell_read_only(subject, file.commit(), &error, control);
                Ok(file)
            }
            Err(error) if is_outage(&error) && !options.force => {
                hub.cache().through_layers().resolve(repo, revision, path).ok().and_then(Lookup::cached).ok_or(error)
            }
            fetched => fetched,
        })?;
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

        let facts = match self.describe(subject, path, &|| from_cache().is_some(), control) {
            Err(error) if is_outage(&error) && !options.force => {
                let link = || self.link_listed(&stored_as, cache.pin(repo, revision).ok()??.commit(), path, control);
                return from_cache().or_else(|| link().map(Ok)).unwrap_or(Err(not_cached(error)));
            }
            described => described?,
        };
        match self.store_described(subject, &stored_as, path, &facts, options, control) {
            // The headers may be at fault, and not the bytes.
            Err(error) if matches!(facts.source, Source::Headers) && may_come_from_headers(&error) => {
                let listed = self.ask_pin(repo, revision, &|| false, control);
                match listed.and_then(|pin| self.look_up(subject, pin.commit(), path, &|| false, control)) {
                    Ok(Some(listed)) if listed.differ_from(&facts) => {
                        self.store_described(subject, &stored_as, path, &listed, options, control)
                    }
                    _ => control.cancel.check().and(Err(error)),
                }
            }
            stored => stored,
        }
    }

    pub(super) fn store_described(
        &self,
        subject: Subject,
        stored_as: &Repo,
        path: &RepoPath,
        facts: &Facts,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<CachedFile> {
        let (Subject { repo, revision, .. }, cache) = (subject, self.cache());
        let pin = Pin::known(repo, revision)
            .unwrap_or_else(|| Pin::new(repo, revision, facts.commit.clone(), PinSource::Hub));
        let destination = Destination::new(stored_as, pin.commit(), path);
        let _hold = unless_read_only(cache.hold(stored_as, control))?;
        let Some(content) = &facts.content else {
            self.record_absence(&destination, &pin, control);
            return Err(subject.no_such_file());
        };
        let cached = cache.resolve(stored_as, &pin.commit().clone().into(), path)?.cached();
        let download = cache.download_of(
            stored_as,
            pin.commit(),
            ref_of(&pin),
            vec![DownloadFile::new(path.clone(), content.clone())],
        )?;
        let file = match cached.filter(|file| file.size() == content.size && !options.force) {
            Some(file) => file,
            None => match self.fetch(subject, &download, options.force, &options.reuse, control)?.pop() {
                Some((_, unstorable)) => return Err(unstorable),
                None => CachedFile::new(
                    cache.layout().repo(stored_as).file(pin.commit(), path),
                    pin.commit().clone(),
                    content.size,
                ),
            },
        };
        if let Source::NewTree(tree) = &facts.source {
            unless_read_only(cache.write_tree(stored_as, pin.commit(), tree, control))?;
        }
        self.move_ref(stored_as, &pin, &control.without_progress())?;
        let _ = cache.forget_download(&download);
        Ok(file)
    }

    pub(super) fn describe(
        &self,
        subject: Subject,
        path: &RepoPath,
        can_fall_back: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<Facts> {
        let known = subject.revision.commit_in(subject.repo);
        if let Some(commit) = known
            && let Some(facts) = self.look_up_cached(subject.repo, commit, path)?
        {
            return Ok(facts);
        }
        if !self.is_offline() {
            control.report_phase(Phase::Listing);
        }
        let from_headers = |commit, content| Facts { commit, content, source: Source::Headers };
        let described = api::describe(&self.session(subject, control)?, path, can_fall_back)?;
        let Unclear { mut commit, content, is_absent, fault } = match described {
            Described::File(commit, content) => return Ok(from_headers(commit, Some(content))),
            Described::Absent(commit) => return Ok(from_headers(commit, None)),
            Described::Unclear(unclear) => unclear,
        };
        let mut ask_api = || {
            let ask = || {
                Ok::<_, Error>(self.ask_pin(subject.repo, subject.revision, can_fall_back, control)?.commit().clone())
            };
            let found = commit.take().map_or_else(ask, Ok)?;
            self.look_up(subject, commit.insert(found), path, can_fall_back, control)
        };
        match (ask_api(), commit.zip(content)) {
            (Ok(Some(facts)), _) => Ok(facts),
            (Ok(None), _) if is_absent => Err(subject.no_such_file()),
            (Ok(None), _) => Err(fault.unwrap_or_else(|| {
                subject.error(ErrorKind::BadReply, "the reply does not describe it, and the file list lacks it")
            })),
            (Err(error), _) if error.kind() == ErrorKind::Cancelled || (is_outage(&error) && can_fall_back()) => {
                Err(error)
            }
            (Err(_), Some((commit, content))) => Ok(from_headers(commit, Some(content))),
            (Err(error), None) => Err(fault.unwrap_or(error)),
        }
    }

    fn look_up_cached(&self, repo: &Repo, commit: &Commit, path: &RepoPath) -> Result<Option<Facts>> {
        let listed = cached_entries(&self.cache().folder_to_read(repo)?, commit, std::slice::from_ref(path))?;
        let content = listed.as_ref().and_then(|tree| tree.get(path)).map(Content::from);
        Ok(content.is_some().then(|| Facts { commit: commit.clone(), content, source: Source::CachedTree }))
    }

    /// What the commit's tree says about a file, if it has one of that name.
    fn look_up(
        &self,
        subject: Subject,
        commit: &Commit,
        path: &RepoPath,
        can_fall_back: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<Option<Facts>> {
        if let Some(facts) = self.look_up_cached(subject.repo, commit, path)? {
            return Ok(Some(facts));
        }
        let tree = api::tree(&self.session(subject, control)?, commit, can_fall_back)?;
        let content = tree.get(path).map(Content::from);
        Ok(content.is_some().then(|| Facts { commit: commit.clone(), content, source: Source::NewTree(tree) }))
    }

    /// It only saves a later request, so a failure here must not hide the Hub's answer.
    fn record_absence(&self, file: &Destination, pin: &Pin, control: &Control) {
        // Moving a ref to a commit of which nothing is cached would take a working model from offline users.
        let is_unset = |name| self.cache().read_ref(&file.repo, name).is_ok_and(|current| current.is_none());
        if self.cache().mark_absent(file, control).is_ok() && pin.requested().ref_name().is_some_and(is_unset) {
            let _ = self.move_ref(&file.repo, pin, control);
        }
    }
}
