//! What a revision means now: upstream's answer, or else the cache's.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hfcache::{
    Cache, CachedFile, Commit, Control, Error, Hub, HubOptions, Lookup, Pin, PinSource, RefName, Repo, RepoPath,
    Revision, Scan, ScanOptions,
};

use super::limits::UPSTREAM_PATIENCE;
use super::listing::{self, Hashes, Listing};
use super::locked;
use super::log::Log;
use super::memo::Memo;
use super::refusal::{Refusal, Result};

/// A view is kept for four times as long as it took to get, within these bounds. So a silent upstream seldom delays a
/// client, and a quick one is followed closely.
const VIEW_LIFETIMES: (Duration, Duration) = (Duration::from_secs(1), Duration::from_secs(15));
/// A commit's list never changes, so this only bounds the memory.
const LISTING_LIFETIME: Duration = Duration::from_secs(60);

pub enum Coverage {
    /// Every file of the commit, held or not.
    Whole,
    /// The held files, under a commit that is made up for them.
    MadeUp,
    /// The held files, under a commit that may have others. The refusal is for those, and for the list.
    Partial(Refusal),
}

/// One revision, as clients are told of it.
pub struct View {
    pub repo: Repo,
    pub commit: Commit,
    /// The snapshot that has its files.
    pub stored_commit: Commit,
    pub listing: Arc<Listing>,
    pub coverage: Coverage,
    /// Upstream's word that the ref which was asked for names this commit.
    pub pin: Option<Pin>,
    /// The cached ref that stands in for that.
    pub cached_ref: Option<RefName>,
}

pub struct Catalog {
    pub cache: Cache,
    pub log: Log,
    /// For when the cache can stand in.
    hasty: Hub,
    patient: Hub,
    views: Memo<(Repo, String), Result<Arc<View>>>,
    listings: Memo<(Repo, Commit), Result<Arc<Listing>>>,
    hashes: Hashes,
}

impl Catalog {
    pub fn new(cache: &Cache, options: &HubOptions, log: Log) -> hfcache::Result<Self> {
        // Clients keep what they are told, so only the endpoint may say it.
        let options = options.clone().mirror("").clone();
        Ok(Self {
            hasty: Hub::new(cache, options.clone().metadata_timeout(UPSTREAM_PATIENCE).retries(0))?,
            patient: Hub::new(cache, options.clone().retries(2))?,
            cache: cache.clone(),
            log,
            views: Memo::new(),
            listings: Memo::new(),
            hashes: Memo::new(),
        })
    }

    /// It blocks unless the answer is known.
    pub fn view(&self, repo: &Repo, revision: &Revision) -> Result<Arc<View>> {
        self.views.get((repo.clone(), revision.to_string()), || {
            let start = Instant::now();
            let view = match revision.commit_in(repo) {
                Some(commit) => self.by_commit(repo, commit),
                None => self.by_ref(repo, revision),
            };
            let lifetime = (start.elapsed() * 4).clamp(VIEW_LIFETIMES.0, VIEW_LIFETIMES.1);
            let lifetime = if view.is_ok() { lifetime } else { Duration::ZERO };
            (view.map(Arc::new), lifetime)
        })
    }

    pub fn forget_expired(&self) {
        self.views.forget_expired();
        self.listings.forget_expired();
        self.hashes.forget_expired();
    }

    /// The view's file, if the cache or a layer has it.
    pub fn find(&self, view: &View, path: &RepoPath) -> Option<CachedFile> {
        let find = |revision: Revision| self.cache.resolve(&view.repo, &revision, path).ok()?.cached();
        find(view.stored_commit.clone().into()).or_else(|| {
            // Only a ref leads to the same file in a layer that is at an older commit.
            let name = view.cached_ref.clone()?;
            let found = find(name.clone().into())?;
            (self.cache.read_ref(&view.repo, &name).ok()?? == view.stored_commit).then_some(found)
        })
    }

    /// Where the cached ref stands in for upstream, the commits that have come here since that one did. A ref stays behind
    /// while any of its models would.
    pub fn later_commits(&self, view: &View) -> Vec<String> {
        let Some(scan) = view.cached_ref.as_ref().and_then(|_| self.scan(&view.repo).ok()) else { return Vec::new() };
        let revisions = || scan.repos().iter().flat_map(|info| info.revisions());
        let own =
            revisions().filter(|it| it.commit() == view.stored_commit.as_str()).map(|it| it.last_modified()).max();
        let later = revisions().filter(|it| it.is_detached() && Some(it.last_modified()) > own);
        later.map(|it| it.commit().to_owned()).collect()
    }

    /// Why a listed file that is not held cannot be had, if that is known without trying.
    pub fn obstacle(&self, view: &View) -> Option<Refusal> {
        let is_cut_off = view.cached_ref.is_some() || !matches!(view.coverage, Coverage::Whole);
        (is_cut_off || self.patient.is_offline()).then(|| self.outage())
    }

    /// The answer for a file that the view does not list.
    pub fn unlisted(&self, view: &View, path: &RepoPath) -> Refusal {
        let lookup = || self.cache.resolve(&view.repo, &view.stored_commit.clone().into(), path);
        match &view.coverage {
            Coverage::Partial(refusal) if !matches!(lookup(), Ok(Lookup::Absent(_))) => refusal.clone(),
            _ => Refusal::no_such_file(Some(view.commit.clone())),
        }
    }

    /// Logs the error if it is one for the owner.
    pub fn refusal(&self, error: &Error) -> Refusal {
        let refusal = Refusal::from(error);
        if refusal.is_fault() {
            self.log.warn(error);
        }
        refusal
    }

    fn outage(&self) -> Refusal {
        if self.patient.is_offline() { Refusal::offline() } else { Refusal::upstream_away() }
    }

    fn hub(&self, can_stand_in: bool) -> &Hub {
        if can_stand_in { &self.hasty } else { &self.patient }
    }

    fn control(&self) -> Control<'_> {
        Control::new().with_notices(|notice| self.log.warn(notice.message))
    }

    fn by_ref(&self, repo: &Repo, revision: &Revision) -> Result<View> {
        let cached = self.cache.pin(repo, revision).ok().flatten();
        let hub = self.hub(cached.is_some());
        let ask = || {
            let pin = hub.pin(repo, revision, &self.control()).map_err(|error| self.refusal(&error))?;
            if pin.source() != PinSource::Hub {
                return Err(self.outage());
            }
            let listing = self.listing(repo, pin.commit(), || self.ask_listing(hub, repo, pin.commit()))?;
            let asked_as = revision.ref_name().map(|name| (name.clone(), pin.clone()));
            locked(&listing.asked_as).extend(asked_as);
            Ok(View { pin: Some(pin.clone()), ..View::whole(repo, pin.commit(), listing) })
        };
        ask().or_else(|refusal| {
            let commit = cached.as_ref().ok_or(refusal.clone())?.commit();
            let view = match self.saved_listing(repo, commit) {
                Some(listing) => View::whole(repo, commit, listing),
                None => self.made_up(repo, &self.scan(repo)?, commit).ok_or(refusal)?,
            };
            Ok(View { cached_ref: revision.ref_name().cloned(), ..view })
        })
    }

    fn by_commit(&self, repo: &Repo, commit: &Commit) -> Result<View> {
        if let Some(listing) = self.saved_listing(repo, commit) {
            return Ok(View::whole(repo, commit, listing));
        }
        let scan = self.scan(repo)?;
        let snapshots = scan.repos().iter().flat_map(|info| info.revisions());
        let snapshots: Vec<Commit> = snapshots.filter_map(|snapshot| snapshot.commit().parse().ok()).collect();
        let partial =
            |view: View, refusal| View { commit: commit.clone(), coverage: Coverage::Partial(refusal), ..view };
        if let Some(real) = snapshots.iter().find(|real| listing::is_made_up_for(commit, real)) {
            let view = self.made_up(repo, &scan, real).ok_or_else(Refusal::no_such_revision)?;
            return Ok(if view.commit == *commit { view } else { partial(view, Refusal::no_such_revision()) });
        }
        match self.listing(repo, commit, || self.ask_listing(self.hub(snapshots.contains(commit)), repo, commit)) {
            Ok(listing) => Ok(View::whole(repo, commit, listing)),
            Err(refusal) => Ok(partial(self.made_up(repo, &scan, commit).ok_or(refusal.clone())?, refusal)),
        }
    }

    /// The commit's real list: from memory, from the cache, or else by `ask`.
    fn listing(&self, repo: &Repo, commit: &Commit, ask: impl FnOnce() -> Result<Listing>) -> Result<Arc<Listing>> {
        self.listings.get((repo.clone(), commit.clone()), || {
            let saved = self.cache.read_tree(repo, commit).ok().flatten();
            let listing = saved.map(Listing::new).map_or_else(ask, Ok).map(Arc::new);
            let lifetime = if listing.is_ok() { LISTING_LIFETIME } else { Duration::ZERO };
            (listing, lifetime)
        })
    }

    /// What upstream said a moment ago is not used here: with it away, only what is held can be sent.
    fn saved_listing(&self, repo: &Repo, commit: &Commit) -> Option<Arc<Listing>> {
        let tree = self.cache.read_tree(repo, commit).ok()??;
        self.listing(repo, commit, || Ok(Listing::new(tree))).ok()
    }

    fn ask_listing(&self, hub: &Hub, repo: &Repo, commit: &Commit) -> Result<Listing> {
        hub.tree(repo, &commit.clone().into(), &self.control()).map(Listing::new).map_err(|error| self.refusal(&error))
    }

    fn scan(&self, repo: &Repo) -> Result<Scan> {
        let scan = self.cache.scan(ScanOptions::new().repo(repo.clone()).layers(true), &Control::new());
        scan.map_err(|error| self.refusal(&error))
    }

    /// `None` when no file of the commit is held.
    fn made_up(&self, repo: &Repo, scan: &Scan, real: &Commit) -> Option<View> {
        let tree = Some(listing::of_snapshot(&self.cache, scan, real, &self.hashes)).filter(|tree| !tree.is_empty())?;
        let commit = listing::made_up_commit(real, &tree);
        Some(View { commit, coverage: Coverage::MadeUp, ..View::whole(repo, real, Arc::new(Listing::new(tree))) })
    }
}

impl View {
    fn whole(repo: &Repo, commit: &Commit, listing: Arc<Listing>) -> Self {
        let (repo, commit, stored_commit) = (repo.clone(), commit.clone(), commit.clone());
        Self { repo, commit, stored_commit, listing, coverage: Coverage::Whole, pin: None, cached_ref: None }
    }

    /// The list, if clients may keep it as that of the commit.
    pub fn complete_listing(&self) -> Result<&Listing> {
        if let Coverage::Partial(refusal) = &self.coverage { Err(refusal.clone()) } else { Ok(&self.listing) }
    }
}
