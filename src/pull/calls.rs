//! The public calls. Each blocking one is a job, waited for.

use std::ops::Range;
use std::path::PathBuf;

use super::call::Call;
use super::client::Hub;
use super::failure::Subject;
use super::fallback::{self, Stage};
use super::item::LARGEST_SINGLE_REQUEST;
use super::job::{Job, Pulled};
use super::listing::Lister;
use super::options::DownloadOptions;
use super::retry::Backoff;
use super::session::Session;
use super::updates::{self, Scope, Updates};
use super::wanted::{Found, Pull, Wanted};
use super::{api, range};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::change::update::compare::Update;
use crate::disk::tree::Tree;
use crate::model::description::Model;
use crate::read::lookup::CachedFile;
use crate::read::snapshot::Snapshot;
use crate::write::download::Download;

/// What a job runs.
trait Work<T>: FnOnce(&Call) -> Result<T> + Send + 'static {}

impl<T, F: FnOnce(&Call) -> Result<T> + Send + 'static> Work<T> for F {}

/// `pick` takes the kind of value that the pull was asked for.
fn typed<T>(Pulled { value, lease, is_new, is_fallback }: Pulled<Found>, pick: fn(Found) -> Option<T>) -> Pulled<T> {
    Pulled { value: pick(value).expect("a pull ends with what it was asked for"), lease, is_new, is_fallback }
}

fn model(name: &ModelName, options: &DownloadOptions) -> impl Work<Pulled<Model>> + use<> {
    let (name, revision, options) = (name.clone(), name.revision().cloned().unwrap_or_default(), options.clone());
    move |call: &Call| {
        let pulled = Pull::new(call, name.repo(), &revision, Wanted::Model(&name), &options)?.run()?;
        Ok(typed(pulled, |found| if let Found::Model(model) = found { Some(model) } else { None }))
    }
}

fn file(
    repo: &Repo,
    revision: &Revision,
    path: &RepoPath,
    options: &DownloadOptions,
) -> impl Work<Pulled<CachedFile>> + use<> {
    let (repo, revision, path, options) = (repo.clone(), revision.clone(), path.clone(), options.clone());
    move |call: &Call| {
        let pulled = Pull::new(call, &repo, &revision, Wanted::File(&path), &options)?.run()?;
        Ok(typed(pulled, |found| if let Found::File(file) = found { Some(file) } else { None }))
    }
}

fn snapshot(repo: &Repo, revision: &Revision, options: &DownloadOptions) -> impl Work<Pulled<Snapshot>> + use<> {
    let (repo, revision, options) = (repo.clone(), revision.clone(), options.clone());
    move |call: &Call| {
        let pulled = Pull::new(call, &repo, &revision, Wanted::Snapshot, &options)?.run()?;
        Ok(typed(pulled, |found| if let Found::Snapshot(snapshot) = found { Some(snapshot) } else { None }))
    }
}

fn resume(call: &Call, download: &Download) -> Result<PathBuf> {
    let (repo, commit) = (&download.repo, download.require_commit("resume")?);
    if !(download.is_update && updates::resume(call, download)?) {
        Pull::new(call, repo, &commit.clone().into(), Wanted::Resume(download), &DownloadOptions::new())?.run()?;
    }
    Ok(call.cache().layout().repo(repo).snapshot(commit))
}

fn update(repos: &[Repo], models: &[ModelName], options: &DownloadOptions) -> impl Work<Updates> + use<> {
    let (scope, options) = (Scope { repos: repos.to_vec(), models: models.to_vec() }, options.clone());
    move |call: &Call| options.refuse_local_dir().and_then(|()| updates::pull(call, &scope, &options))
}

/// The jobs. Each starts at once, and fails here only when no thread can be started.
impl Hub {
    /// Starts to fetch the files that a model lacks, and no others. The ref is moved last.
    ///
    /// A whole cached one answers whatever fails, with a notice. Otherwise a tag that the repo does not have is
    /// [`EntryNotFound`](crate::ErrorKind::EntryNotFound), with those that it has.
    pub fn pull(&self, name: &ModelName, options: &DownloadOptions) -> Result<Job<Pulled<Model>>> {
        self.start(None, model(name, options))
    }

    /// Starts [`download_file`](Self::download_file) as a job.
    pub fn pull_file(
        &self,
        repo: &Repo,
        revision: &Revision,
        path: &RepoPath,
        options: &DownloadOptions,
    ) -> Result<Job<Pulled<CachedFile>>> {
        self.start(None, file(repo, revision, path, options))
    }

    /// Starts [`download_snapshot`](Self::download_snapshot) as a job.
    pub fn pull_snapshot(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
    ) -> Result<Job<Pulled<Snapshot>>> {
        self.start(None, snapshot(repo, revision, options))
    }

    /// Starts to [`resume`](Self::resume) these downloads in turn, under one total. It gives the result of each.
    pub fn pull_downloads(&self, downloads: &[Download]) -> Result<Job<Vec<Result<PathBuf>>>> {
        let downloads = downloads.to_vec();
        self.start(None, move |call| {
            let files = downloads.iter().flat_map(|download| download.files.iter().map(|file| (&download.repo, file)));
            call.tracker.expect(files.filter(|(_, file)| !file.is_stored));
            let results = downloads.iter().map(|download| resume(call, download)).collect();
            call.cancel.check().map(|()| results)
        })
    }

    /// Starts [`update`](Self::update) as a job, for these repos and these models or, with neither, for all.
    ///
    /// A model that is updated alone moves its ref. Its changed siblings still load through this library, but other
    /// clients no longer find them under that ref.
    pub fn pull_updates(
        &self,
        repos: &[Repo],
        models: &[ModelName],
        options: &DownloadOptions,
    ) -> Result<Job<Updates>> {
        self.start(None, update(repos, models, options))
    }

    /// Starts [`outdated`](Self::outdated) as a job, for these repos and these models or, with neither, for all.
    pub fn check_updates(&self, repos: &[Repo], models: &[ModelName]) -> Result<Job<Updates>> {
        let scope = Scope { repos: repos.to_vec(), models: models.to_vec() };
        self.start(None, move |call| updates::check(call, &scope))
    }
}

/// The blocking calls.
impl Hub {
    /// Waits for [`pull`](Self::pull), and gives the model without its lease.
    pub fn download_model(&self, name: &ModelName, options: &DownloadOptions, control: &Control) -> Result<Model> {
        Ok(self.run(control, model(name, options))?.value)
    }

    /// Gives a file's place in the cache, and fetches it first if need be. The ref is moved last.
    ///
    /// A cached file costs no request when the revision is a commit or a pin, and one otherwise. When the Hub cannot say
    /// what the revision is, or the cache may not be written, the cached ref is used, which is told as a notice.
    pub fn download_file(
        &self,
        repo: &Repo,
        revision: &Revision,
        path: &RepoPath,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<CachedFile> {
        Ok(self.run(control, file(repo, revision, path, options))?.value)
    }

    /// Gives a revision's folder, and first fetches the selected files that it lacks. The ref is moved last.
    ///
    /// A complete snapshot costs no request when the revision is a commit or a pin, and one otherwise. Offline, or
    /// when the Hub cannot be reached, the cached snapshot is used, and one that lacks selected files is
    /// [`Incomplete`](crate::ErrorKind::Incomplete). Patterns that select nothing are
    /// [`EntryNotFound`](crate::ErrorKind::EntryNotFound).
    pub fn download_snapshot(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        Ok(self.run(control, snapshot(repo, revision, options))?.value)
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
        let (repo, revision, options) = (repo.clone(), revision.clone(), options.clone());
        self.run(control, move |call| Pull::new(call, &repo, &revision, Wanted::Snapshot, &options)?.estimate())
    }

    /// What [`pull`](Self::pull) would cost, as far as can be told before any index of the model is here.
    pub fn estimate_model(&self, name: &ModelName, options: &DownloadOptions, control: &Control) -> Result<Download> {
        options.refuse_local_dir()?;
        let (name, revision, options) = (name.clone(), name.revision().cloned().unwrap_or_default(), options.clone());
        self.run(control, move |call| {
            Pull::new(call, name.repo(), &revision, Wanted::Model(&name), &options)?.estimate()
        })
    }

    /// Fetches what a download lacks, and moves its ref. It takes an estimate, or one that
    /// [`Cache::downloads`](crate::Cache::downloads) lists, and gives the snapshot's folder.
    ///
    /// A ref that somebody has moved since the download began stays, which is told as a notice. The files that its
    /// commit has too are linked there.
    pub fn resume(&self, download: &Download, control: &Control) -> Result<PathBuf> {
        let download = download.clone();
        self.run(control, move |call| resume(call, &download))
    }

    /// The models that a repo offers, with their sizes and what is here already. It writes nothing.
    ///
    /// See [`Cache::models_in_tree`](crate::Cache::models_in_tree) for what a tag does.
    pub fn list_models(&self, name: &ModelName, control: &Control) -> Result<Vec<Model>> {
        let (name, revision) = (name.clone(), name.revision().cloned().unwrap_or_default());
        self.run(control, move |call| {
            let listing = Pull::new(call, name.repo(), &revision, Wanted::Model(&name), &DownloadOptions::new())?
                .list_or_saved()?;
            listing.tree().map_or(Ok(Vec::new()), |tree| call.cache().models_in_tree(&name, listing.commit(), tree))
        })
    }

    /// Compares what is held with upstream, by content, for each ref of these repos or, with none, of all.
    ///
    /// It writes nothing. A new README is no reason for a row. A repo that was downloaded by commit has no ref, and so
    /// is never outdated.
    pub fn outdated(&self, repos: &[Repo], control: &Control) -> Result<Vec<Update>> {
        let scope = Scope { repos: repos.to_vec(), models: Vec::new() };
        self.run(control, move |call| updates::check(call, &scope))?.into_rows()
    }

    /// Fetches the new versions of what is held, and nothing else, and gives what differed.
    ///
    /// Each ref moves once its new files are whole. A repo that fails stops no other, and is the error at the end. The
    /// old versions stay, unless the options [replace](DownloadOptions::replace_old) them.
    pub fn update(&self, repos: &[Repo], options: &DownloadOptions, control: &Control) -> Result<Vec<Update>> {
        self.run(control, update(repos, &[], options))?.into_rows()
    }

    /// Resolves a revision once, so that several downloads come from one commit. It writes nothing.
    ///
    /// A commit or an earlier pin costs no request. When the Hub cannot say, the cached ref is used, and the pin's
    /// source is [`PinSource::Fallback`].
    pub fn pin(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<Pin> {
        let (repo, revision) = (repo.clone(), revision.clone());
        self.run(control, move |call| {
            let cached = || call.cache().pin(&repo, &revision);
            let is_cached = || cached().is_ok_and(|pin| pin.is_some());
            let session = Session::new(
                call,
                Subject { verb: "resolve", repo: &repo, revision: &revision, path: None },
                &is_cached,
            );
            Lister { session: &session, stored_as: &repo, folder: None }.pin().or_else(|error| {
                let may_answer =
                    fallback::may_answer(&Wanted::Snapshot, Stage::Listing, &error, call.is_dead_token(&error));
                let Some(pin) = may_answer.then(cached).transpose()?.flatten() else {
                    return Err(fallback::not_cached(error));
                };
                fallback::tell(call, session.subject, pin.commit().as_str(), &error);
                Ok(Pin::new(&repo, &revision, pin.commit().clone(), PinSource::Fallback))
            })
        })
    }

    /// The Hub's list of a revision's files. It is always asked for afresh, and nothing is written.
    pub fn tree(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<Tree> {
        let (repo, revision) = (repo.clone(), revision.clone());
        self.run(control, move |call| {
            let session =
                Session::new(call, Subject { verb: "list", repo: &repo, revision: &revision, path: None }, &|| false);
            api::tree(&session, Lister { session: &session, stored_as: &repo, folder: None }.pin()?.commit())
        })
    }

    /// Fetches a small range of a file of `size` bytes from the endpoint. No hash checks it, and nothing is written.
    ///
    /// It gives at most 4 MiB, less where the file ends or the server sends less, and nothing only for an empty range.
    pub fn read_range(
        &self,
        repo: &Repo,
        commit: &Commit,
        path: &RepoPath,
        size: u64,
        range: Range<u64>,
        control: &Control,
    ) -> Result<Vec<u8>> {
        let range = range.start..range.end.min(size).min(range.start.saturating_add(LARGEST_SINGLE_REQUEST));
        if range.is_empty() {
            return Ok(Vec::new());
        }
        let (repo, commit, path) = (repo.clone(), commit.clone(), path.clone());
        self.run(control, move |call| {
            let subject = Subject { verb: "read", repo: &repo, revision: &commit.clone().into(), path: Some(&path) };
            let session = Session::new(call, subject, &|| false);
            let (url, signed) = (session.file_url(commit.as_str(), &path)?, Default::default());
            let _permit = call.hub.0.budget.workers.take(&call.cancel)?;
            Backoff::for_bytes(&session, 0).run(|| range::read(&session, &url, &signed, &range, size))
        })
    }
}
