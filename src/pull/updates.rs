//! Finding what has changed upstream, and pulling it.

use std::collections::BTreeSet;

use super::call::Call;
use super::difference::estimate;
use super::difference::old_files::OldFiles;
use super::failure::Subject;
use super::listing::{Lister, Listing};
use super::options::DownloadOptions;
use super::session::Session;
use super::wanted::{Pull, Wanted};
use super::{api, room};
use crate::base::control::Progress;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, RefName, Revision};
use crate::base::parallel;
use crate::change::update::compare::{Update, UpdateState};
use crate::model::find::ModelLookup;
use crate::read::scan::info::{RefInfo, RepoInfo};
use crate::read::scan::run::ScanOptions;
use crate::write::download::{Download, DownloadFile, files_where};

/// How many repos are asked about at once.
const REQUESTS: usize = 8;

/// What an update found or did. One repo's failure stops no other.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Updates {
    /// What differs from upstream. After a pull, those that failed are left out.
    pub rows: Vec<Update>,
    /// Why some repos or models could not be compared or fetched. Each names its repo.
    pub failures: Vec<Error>,
    /// The bytes that removing the old versions has freed.
    pub freed_bytes: u64,
    /// The bytes that a pull has received.
    pub network_bytes: u64,
    /// The bytes that a pull has copied from the old versions.
    pub copied_bytes: u64,
}

impl Updates {
    /// The rows, unless anything has failed. The error then tells of all the failures.
    pub fn into_rows(mut self) -> Result<Vec<Update>> {
        match &self.failures[..] {
            [] => Ok(self.rows),
            [_] => Err(self.failures.remove(0)),
            [first, ..] => {
                Err(Error::new(first.kind(), Vec::from_iter(self.failures.iter().map(Error::to_string)).join("; ")))
            }
        }
    }
}

/// What to update: these repos and these models or, with neither, all.
pub struct Scope {
    pub repos: Vec<Repo>,
    pub models: Vec<ModelName>,
}

/// One ref, and how it differs from upstream.
struct Comparison {
    rows: Vec<Update>,
    ref_was: Option<Commit>,
    /// `None` when there is nothing to fetch.
    listing: Option<Listing>,
}

pub fn check(call: &Call, scope: &Scope) -> Result<Updates> {
    let (mut comparisons, failures) = compare_all(call, scope, false)?;
    comparisons.iter_mut().try_for_each(|comparison| comparison.sample(call))?;
    let rows = comparisons.into_iter().flat_map(|comparison| comparison.rows);
    Ok(Updates {
        rows: rows.filter(|row| row.state != UpdateState::Incidental).collect(),
        failures,
        ..Updates::default()
    })
}

pub fn pull(call: &Call, scope: &Scope, options: &DownloadOptions) -> Result<Updates> {
    let (mut comparisons, failures) = compare_all(call, scope, true)?;
    let mut lacking = Vec::new();
    for comparison in &mut comparisons {
        let has = |state| comparison.rows.iter().any(|row| row.state == state);
        // A new README is not worth moving the ref away from a model that is gone upstream.
        if !has(UpdateState::Changed) && has(UpdateState::Gone) {
            comparison.rows.retain(|row| row.state != UpdateState::Incidental);
            comparison.listing = None;
        }
        lacking.extend(comparison.lacking_files(call)?);
    }
    call.tracker.expect(lacking.iter().map(|(repo, file)| (repo, file)));
    let mut updates = Updates { failures, ..Updates::default() };
    for comparison in &comparisons {
        for rows in comparison.rows.chunks(comparison.rows_at_once(call, options)) {
            match comparison.apply(call, rows, options) {
                Ok(()) if options.replaces_old => updates.freed_bytes += room::remove_replaced(call, rows),
                Ok(()) => {}
                Err(error) => {
                    call.cancel.check()?;
                    updates.failures.push(error);
                    continue;
                }
            }
            updates.rows.extend_from_slice(rows);
        }
    }
    if updates.failures.is_empty() {
        call.tracker.finish_all_files();
    }
    let Progress { network_bytes, copied_bytes, .. } = call.tracker.progress();
    Ok(Updates { network_bytes, copied_bytes, ..updates })
}

/// Goes on with an update that was interrupted. False when its ref has moved meanwhile, or it has nothing to compare.
pub fn resume(call: &Call, download: &Download) -> Result<bool> {
    let (repo, commit, Some(name)) = (&download.repo, download.require_commit("resume")?, &download.ref_name) else {
        return Ok(false);
    };
    if call.cache().own().read_ref(repo, name)? != download.ref_was {
        return Ok(false);
    }
    let revision = Revision::from(Pin::new(repo, &name.clone().into(), commit.clone(), PinSource::Hub));
    let session = Session::new(call, Subject { verb: "download", repo, revision: &revision, path: None }, &|| false);
    let listing = Lister { session: &session, stored_as: repo, folder: None }.whole()?;
    let mut comparison = Comparison::new(call, name, download.ref_was.clone(), listing, true)?;
    // It may have been the update of one model alone.
    let recorded: BTreeSet<_> = download.files.iter().chain(&download.found_files).map(|file| &file.path).collect();
    comparison.rows.retain(|row| row.files.iter().all(|file| recorded.contains(file)));
    if comparison.rows.iter().all(|row| row.files.is_empty()) {
        return Ok(false);
    }
    comparison.apply(call, &comparison.rows, &DownloadOptions::new())?;
    call.cache().forget_download(download).map(|()| true)
}

impl Comparison {
    fn new(call: &Call, name: &RefName, ref_was: Option<Commit>, listing: Listing, may_write: bool) -> Result<Self> {
        let (cache, repo) = (call.cache(), listing.pin.repo());
        let ask_old_tree = |commit: &Commit| {
            let subject = Subject { verb: "list", repo, revision: &commit.clone().into(), path: None };
            let tree = api::tree(&Session::new(call, subject, &|| true), commit).ok()?;
            // The removal of the old version goes by it too.
            let _ = may_write.then(|| cache.write_tree(repo, commit, &tree, &call.control()));
            Some(tree)
        };
        let compare = |tree| cache.updates_asking(repo, name, listing.commit(), tree, &ask_old_tree, &call.control());
        let rows = listing.tree().map(compare).transpose()?.unwrap_or_default();
        Ok(Self { listing: (!rows.is_empty()).then_some(listing), rows, ref_was })
    }

    fn without_listing(rows: Vec<Update>) -> Self {
        Self { rows, ref_was: None, listing: None }
    }

    /// Sets what each row is expected to copy. A file of several rows counts for the first, as its size does.
    fn sample(&mut self, call: &Call) -> Result<()> {
        let Some((listing, tree)) = self.listing.as_ref().and_then(|listing| Some((listing, listing.tree()?))) else {
            return Ok(());
        };
        let (cache, repo, commit) = (call.cache(), listing.pin.repo(), listing.commit());
        let (revision, old_files) = (&Revision::from(listing.pin.clone()), OldFiles::new(cache, repo, &call.cancel));
        let session = Session::new(call, Subject { verb: "ask about", repo, revision, path: None }, &|| true);
        let mut counted = BTreeSet::new();
        for row in self.rows.iter_mut().filter(|row| row.state == UpdateState::Changed && row.download_bytes > 0) {
            let own = BTreeSet::from_iter(row.replaced.iter().filter(|&name| counted.insert(name.clone())));
            let mut download = cache.download_of(repo, commit, None, files_where(tree, &|path| own.contains(path)))?;
            cache.forecast(&mut download)?;
            estimate::sample(&session, &old_files, commit, download.files.iter_mut())?;
            row.reusable_bytes = download.needed_bytes - download.expected_bytes();
        }
        Ok(())
    }

    /// For the totals of the whole job.
    fn lacking_files(&self, call: &Call) -> Result<Vec<(Repo, DownloadFile)>> {
        let Some((listing, tree)) = self.listing.as_ref().and_then(|listing| Some((listing, listing.tree()?))) else {
            return Ok(Vec::new());
        };
        let (repo, names) = (listing.pin.repo(), BTreeSet::from_iter(self.rows.iter().flat_map(|row| &row.files)));
        let files = call
            .cache()
            .download_of(repo, listing.commit(), None, files_where(tree, &|path| names.contains(path)))?
            .files;
        Ok(files.into_iter().filter(|file| !file.is_stored).map(|file| (repo.clone(), file)).collect())
    }

    /// The models of a ref go together, so that other clients find them all under it at every moment. Only when room is
    /// short and the old versions are to go does each take its turn.
    fn rows_at_once(&self, call: &Call, options: &DownloadOptions) -> usize {
        let needed = self.rows.iter().map(|row| row.download_bytes).fold(0, u64::saturating_add);
        let is_short =
            options.max_size.is_some() || call.cache().require_space(call.cache().root(), needed, &"update").is_err();
        if options.replaces_old && is_short { 1 } else { usize::MAX }
    }

    fn apply(&self, call: &Call, rows: &[Update], options: &DownloadOptions) -> Result<()> {
        let Some(listing) = self.listing.as_ref().filter(|_| rows.iter().any(|row| !row.files.is_empty())) else {
            return Ok(());
        };
        let revision = Revision::from(listing.pin.clone());
        let pull = Pull {
            ref_was: self.ref_was.clone(),
            ..Pull::new(call, listing.pin.repo(), &revision, Wanted::Update(rows), options)?
        };
        pull.land_or_correct(&Session::new(call, pull.subject, &|| false), listing, None).map(drop)
    }
}

fn compare_all(call: &Call, scope: &Scope, may_write: bool) -> Result<(Vec<Comparison>, Vec<Error>)> {
    let (cache, control) = (call.cache(), call.control());
    let scan = cache.scan(&ScanOptions::new(), &control)?;
    let whole_repos = scope.repos.iter().map(|repo| cache.own().repo_to_read(repo)).collect::<Result<BTreeSet<_>>>()?;
    let mut models = Vec::new();
    for name in &scope.models {
        let found = match cache.find_own_model(name)? {
            ModelLookup::Incomplete(model) => model,
            lookup => lookup.complete()?,
        };
        models.push((found.name, name.revision().and_then(Revision::ref_name).cloned().unwrap_or_default()));
    }
    let named: BTreeSet<&Repo> = whole_repos.iter().chain(models.iter().map(|(name, _)| name.repo())).collect();
    let mut infos: Vec<&RepoInfo> = scan.repos().iter().filter(|info| named.is_empty() && !info.is_alias).collect();
    for repo in &named {
        infos.push(scan.repo(repo).ok_or_else(|| cache.not_cached(repo))?);
    }
    let is_whole = |repo: &Repo| named.is_empty() || whole_repos.contains(repo);
    let mut refs: Vec<_> =
        infos.into_iter().flat_map(|info| info.refs().iter().map(move |found| (info, found))).collect();
    refs.retain(|(info, found)| {
        is_whole(info.repo()) || models.iter().any(|(name, at)| name.repo() == info.repo() && *at == found.name)
    });
    let is_named = |row: &Update| {
        is_whole(&row.repo)
            || row.state == UpdateState::Unavailable
            || models.iter().any(|(name, at)| row.model.as_ref() == Some(name) && *at == row.ref_name)
    };
    let (mut comparisons, mut failures) = (Vec::new(), Vec::new());
    for compared in parallel::map(&refs, REQUESTS, |(info, found)| compare_ref(call, info, found, may_write)) {
        match compared {
            Ok(comparison) => comparisons.push_mut(comparison).rows.retain(is_named),
            Err(error) if matches!(error.kind(), ErrorKind::Cancelled | ErrorKind::Offline) => return Err(error),
            Err(error) => failures.push(error),
        }
    }
    Ok((comparisons, failures))
}

fn compare_ref(call: &Call, info: &RepoInfo, found: &RefInfo, may_write: bool) -> Result<Comparison> {
    use ErrorKind::{GatedRepo, RepoNotFound, RevisionNotFound, Unauthorized};
    let (repo, revision) = (info.repo(), Revision::from(found.name.clone()));
    // What is cached stays in use meanwhile, so a Hub that is away is worth no long wait for each of many repos.
    let is_impatient = || !call.token.is_missed();
    let session =
        Session::new(call, Subject { verb: "ask about", repo, revision: &revision, path: None }, &is_impatient);
    let lister = Lister { session: &session, stored_as: repo, folder: None };
    let compared = lister.pin().and_then(|pin| {
        if *pin.commit() == found.commit && !info.revisions().iter().any(|revision| revision.is_detached()) {
            return Ok(Comparison::without_listing(Vec::new()));
        }
        Comparison::new(call, &found.name, Some(found.commit.clone()), lister.whole_at(pin, &[])?, may_write)
    });
    compared.or_else(|error| match error.kind() {
        // A copy makes up such names, to keep a revision from a prune.
        RepoNotFound | RevisionNotFound | GatedRepo | Unauthorized
            if found.name.as_str().ends_with(&RefName::copy_suffix(&found.commit)) =>
        {
            Ok(Comparison::without_listing(Vec::new()))
        }
        RepoNotFound | RevisionNotFound | GatedRepo | Unauthorized => {
            let row =
                Update::new(repo, UpdateState::Unavailable, &found.name, found.commit.as_str(), error.to_string());
            Ok(Comparison::without_listing(vec![row]))
        }
        _ => Err(error),
    })
}
