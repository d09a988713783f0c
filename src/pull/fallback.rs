//! The one rule for answering from the cache when a pull fails.

use std::path::Path;

use super::call::Call;
use super::failure::{Subject, is_outage};
use super::listing::{Files, Listing};
use super::session::Session;
use super::wanted::{Found, Pull, Wanted};
use crate::base::control::NoticeKind;
use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::revision::{Pin, PinSource};
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::local_dir;
use crate::model::find::ModelLookup;
use crate::read::snapshot::{Completeness, Snapshot};
use crate::write::content::Content;
use crate::write::staging::noted_commit;

/// How far a pull had come when it failed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Listing,
    Storing,
}

/// Whether what is cached may answer after `error`, if it is whole.
///
/// A model always does, since any version of it loads. Files are asked for as the revision has them now, so they
/// answer only when that cannot be learned or stored, and not when the Hub says that they are not to be had.
pub fn may_answer(wanted: &Wanted, stage: Stage, error: &Error, is_dead_token: bool) -> bool {
    use ErrorKind::*;
    match (wanted, error.kind()) {
        (Wanted::Update(_) | Wanted::Resume(_), _) | (_, Cancelled | InvalidArgument | Internal) => false,
        (Wanted::Model(_), _) | (_, PermissionDenied | Offline) | (Wanted::File(_), Network) => true,
        (_, Unauthorized) => is_dead_token,
        (_, GatedRepo | EntryNotFound) => false,
        _ => stage == Stage::Listing,
    }
}

/// Adds to an outage that the cache could not stand in. Other errors pass.
pub fn not_cached(error: Error) -> Error {
    if is_outage(&error) { Error::new(error.kind(), format!("{error}; nor is it in the cache")) } else { error }
}

/// Offline, the cache is what was asked for, and there is nothing to tell.
pub fn tell(call: &Call, Subject { repo, revision, .. }: Subject, commit: &str, error: &Error) {
    if call.hub.is_offline() {
        return;
    }
    let is_away = error.kind() == ErrorKind::Network && !call.token.is_missed();
    let start = if is_away { format!("{} is out of reach; ", call.settings().shown()) } else { String::new() };
    let message =
        format_args!("{start}the cached {commit} of {repo}@{revision} is used instead, and may be old: {error}");
    call.notify(NoticeKind::CachedRevision, message);
}

/// The names of the selected files in a snapshot.
pub fn files_in<'a>(snapshot: &'a Path, patterns: &'a Patterns) -> impl Iterator<Item = RepoPath> + 'a {
    let files =
        walkdir::WalkDir::new(snapshot).min_depth(1).into_iter().flatten().filter(|entry| entry.path().is_file());
    let name = move |entry: walkdir::DirEntry| {
        RepoPath::listed(&encoding::with_slashes(entry.path().strip_prefix(snapshot).ok()?)).ok()
    };
    files.filter_map(name).filter(|name| patterns.selects(name))
}

impl Pull<'_> {
    /// Whether a failing Hub is worth no long wait.
    pub fn can_fall_back(&self) -> bool {
        let may_fill_folder = || self.folder.is_some() && self.saved_listing().is_some();
        !self.options.force && (self.cached(true).is_some() || may_fill_folder())
    }

    /// What is wanted, if all of it is there. A snapshot that has no list to be checked by does only in an outage.
    pub fn cached(&self, is_outage: bool) -> Option<Found> {
        let (cache, Subject { repo, revision, .. }) = (self.call.cache(), self.subject);
        let found = match (&self.wanted, &self.folder) {
            (Wanted::Update(_) | Wanted::Resume(_), _) => None,
            (_, Some(folder)) => self.in_folder(folder),
            (Wanted::File(path), _) => cache.resolve(repo, revision, path).ok()?.cached().map(Found::File),
            (Wanted::Snapshot, _) => {
                let found = self.cached_snapshot().ok()??;
                let has_any = |patterns| files_in(&found.path, patterns).next().is_some();
                let is_usable = match found.completeness {
                    Completeness::Complete => self.call.hub.is_offline() || has_any(&self.options.patterns),
                    // Asking for one absent file leaves an empty folder, with a ref.
                    Completeness::Unknown => is_outage && has_any(&self.options.patterns),
                    Completeness::Incomplete => false,
                };
                is_usable.then_some(Found::Snapshot(found))
            }
            (Wanted::Model(name), _) => match cache.find_model(name).ok()? {
                ModelLookup::Complete(model) => Some(Found::Model(model)),
                _ => None,
            },
        };
        found.filter(|found| self.damaged.get().is_none_or(|damaged| damaged.as_str() != found.commit()))
    }

    /// A layer's folder serves only when it is whole, since nothing can be added to it.
    fn cached_snapshot(&self) -> Result<Option<Snapshot>> {
        let (cache, Subject { repo, revision, .. }) = (self.call.cache(), self.subject);
        match cache.snapshot(repo, revision, &self.options.patterns)? {
            Some(part) if !part.missing_files.is_empty() && cache.layer_of(&part.path).is_some() => {
                let commit = cache.own().commit_of(repo, revision)?;
                commit.map_or(Ok(None), |commit| cache.own().snapshot(repo, commit, &self.options.patterns))
            }
            found => Ok(found),
        }
    }

    fn saved_tree(&self, commit: &Commit) -> Option<Files> {
        self.lister(&Session::new(self.call, self.subject, &|| false)).saved_tree(commit).ok()?.map(Files::Tree)
    }

    fn fallback_pin(&self, commit: Commit) -> Pin {
        Pin::new(self.subject.repo, self.subject.revision, commit, PinSource::Fallback)
    }

    /// The files as they were last downloaded into the folder, if they are all still there.
    fn in_folder(&self, folder: &Path) -> Option<Found> {
        let listing = match self.wanted {
            Wanted::File(path) => {
                let (origin, size) = local_dir::current_origin(folder, path).ok()??;
                Listing::of_one(self.fallback_pin(origin.commit), path, Content::new(origin.etag, size))
            }
            _ => {
                let all = Patterns::new();
                let patterns = if let Wanted::Snapshot = self.wanted { &self.options.patterns } else { &all };
                let commit = local_dir::latest_commit(folder, patterns)?;
                Listing::saved(self.fallback_pin(commit.clone()), self.saved_tree(&commit)?)
            }
        };
        let selection = self.select_in(&[folder], &listing).ok()?;
        let is_asked = self.subject.revision.commit_in(self.subject.repo).is_none_or(|known| known == listing.commit());
        (is_asked && selection.files.iter().all(|file| noted_commit(folder, file).is_some()))
            .then(|| self.found(folder.to_owned(), listing.commit(), &selection.files, selection.model))
    }

    /// The revision as the cache knows it, from which files may still be linked or copied without the Hub.
    pub fn saved_listing(&self) -> Option<Listing> {
        let (cache, Subject { repo, revision, path, .. }) = (self.call.cache(), self.subject);
        let commit = cache.pin(repo, revision).ok()??.commit().clone();
        if let Some(files) = self.saved_tree(&commit) {
            return Some(Listing::saved(self.fallback_pin(commit), files));
        }
        let file = cache.resolve(repo, &commit.clone().into(), path?).ok()?.cached()?;
        Some(Listing::of_one(self.fallback_pin(commit), path?, Content::new(file.etag()?, file.size())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_answers_after_any_failure_and_files_only_when_the_revision_is_unknown() {
        use ErrorKind::*;
        let (name, path) = ("acme/tiny:Q4_0".parse().unwrap(), "config.json".parse().unwrap());
        let answers = |stage, kind| {
            [Wanted::Model(&name), Wanted::File(&path), Wanted::Snapshot, Wanted::Update(&[])]
                .map(|wanted| may_answer(&wanted, stage, &Error::new(kind, ""), false))
        };
        for kind in [Network, RepoNotFound, RevisionNotFound, BadReply, LimitExceeded] {
            assert_eq!(answers(Stage::Listing, kind), [true, true, true, false], "{kind:?}");
        }
        for kind in [NoSpace, Mismatch, Busy, Io, GatedRepo, Unauthorized, EntryNotFound] {
            assert_eq!(answers(Stage::Storing, kind), [true, false, false, false], "{kind:?}");
        }
        assert_eq!(answers(Stage::Listing, Unauthorized), [true, false, false, false]);
        assert_eq!(answers(Stage::Listing, Cancelled), [false; 4]);
    }
}
