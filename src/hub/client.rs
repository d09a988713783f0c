//! The client: resolving a revision, listing its files, and moving its ref.

use std::cell::Cell;
use std::sync::Arc;

use super::api::{self, Described, Unclear};
use super::failure::Subject;
use super::login::{self, LOG_IN, TokenState};
use super::options::HubOptions;
use super::pool::Pool;
use super::session::Session;
use super::settings::Settings;
use crate::base::control::{Control, NoticeKind};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::tree::{Tree, TreeEntry, cached_entries};

/// Downloads into a cache. It is cheap to clone and safe to share between threads.
///
/// ```no_run
/// use hfcache::{Cache, Control, DownloadOptions, Hub, HubOptions, Repo, Revision};
///
/// # fn main() -> hfcache::Result<()> {
/// let hub = Hub::new(&Cache::from_env()?, &HubOptions::new())?;
/// let repo = Repo::model("sentence-transformers/all-MiniLM-L6-v2")?;
/// let snapshot = hub.download_snapshot(&repo, &Revision::default(), &DownloadOptions::new(), &Control::new())?;
/// println!("{}", snapshot.path.display());
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Hub(pub(super) Arc<State>, Call);

/// What is particular to one call. The app's own `Hub` has none of it.
#[derive(Clone, Default)]
struct Call {
    token: Option<Arc<TokenState>>,
    /// In place of the user's.
    cache: Option<Cache>,
}

pub(super) struct State {
    cache: Cache,
    pub(super) settings: Settings,
    pool: Pool,
}

/// Shows no token or password.
impl std::fmt::Debug for Hub {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hub")
            .field("endpoint", &self.endpoint())
            .field("is_offline", &self.is_offline())
            .field("has_token", &self.has_token())
            .finish_non_exhaustive()
    }
}

impl Hub {
    /// Checks the options, and reads the token and the certificates. It makes no request.
    pub fn new(cache: &Cache, options: &HubOptions) -> Result<Self> {
        let settings = Settings::new(cache, options)?;
        Ok(Self(Arc::new(State { cache: cache.writable_only(), settings, pool: Pool::default() }), Call::default()))
    }

    /// The cache that it downloads into. Lookups through this handle leave the layers out, as a download's own do, so
    /// that the folder which it fills is whole.
    pub fn cache(&self) -> &Cache {
        self.1.cache.as_ref().unwrap_or(&self.0.cache)
    }

    /// The same client, with its connections and limits, for another cache.
    pub(super) fn with_cache(&self, cache: &Cache) -> Self {
        Self(self.0.clone(), Call { cache: Some(cache.clone()), ..self.1.clone() })
    }

    /// The Hub's address, with no trailing `/` and no password.
    pub fn endpoint(&self) -> &str {
        self.0.settings.base()
    }

    /// Whether it answers from the cache alone.
    pub fn is_offline(&self) -> bool {
        self.0.settings.offline_by.is_some()
    }

    /// Whether it has a token to send.
    pub fn has_token(&self) -> bool {
        self.0.settings.token.is_some()
    }

    /// Resolves a revision once, so that several downloads come from one commit. It writes nothing.
    ///
    /// A commit or an earlier pin costs no request. Offline, or when the Hub cannot be reached, the cached ref is
    /// used, and the pin's source is [`PinSource::Fallback`].
    pub fn pin(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<Pin> {
        let is_cached = || self.cache().through_layers().pin(repo, revision).is_ok_and(|pin| pin.is_some());
        self.call(control, |hub| hub.ask_pin(repo, revision, &is_cached, control))
            .or_else(|error| self.fall_back(repo, revision, &error)?.ok_or_else(|| not_cached(error)))
    }

    /// The Hub's list of a revision's files. It is always asked for afresh, and nothing is written.
    pub fn tree(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<Tree> {
        self.call(control, |hub| {
            let pin = hub.ask_pin(repo, revision, &|| false, control)?;
            let subject = Subject { verb: "list", repo, revision, path: None };
            api::tree(&hub.session(subject, control)?, pin.commit(), &|| false)
        })
    }

    /// Runs a public call, whose requests share what they learn about the token. One inside another is part of it.
    pub(super) fn call<T>(&self, control: &Control, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        if self.1.token.is_some() {
            return work(self);
        }
        let (mut hub, token) = (self.clone(), Arc::<TokenState>::default());
        hub.1.token = Some(token.clone());
        let result = work(&hub);
        if token.is_refused() && !result.as_ref().is_err_and(|error| hub.is_dead_token(error)) {
            let instead = if token.is_missed() { "what is cached is used" } else { "going on without it" };
            let message = format!("{}; {instead}; {LOG_IN}", login::refusal(&self.0.settings));
            control.notify(NoticeKind::TokenRefused, None, message);
        }
        result
    }

    pub(super) fn is_dead_token(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::Unauthorized && self.1.token.as_ref().is_some_and(|token| token.is_missed())
    }

    /// Whether `error` keeps a newer revision from this user, so that a cached one had better be given.
    pub(super) fn bars_update(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::PermissionDenied || self.is_dead_token(error)
    }

    pub(super) fn session<'a>(&'a self, subject: Subject<'a>, control: &Control) -> Result<Session<'a>> {
        let token = self.1.token.clone().unwrap_or_default();
        Session::new(&self.0.settings, &self.0.pool, subject, &control.cancel, token)
    }

    pub(super) fn ask_pin(
        &self,
        repo: &Repo,
        revision: &Revision,
        can_fall_back: &dyn Fn() -> bool,
        control: &Control,
    ) -> Result<Pin> {
        if let Some(known) = Pin::known(repo, revision) {
            return Ok(known);
        }
        let subject = Subject { verb: "resolve", repo, revision, path: None };
        let commit = api::commit(&self.session(subject, control)?, can_fall_back)?;
        Ok(Pin::new(repo, revision, commit, PinSource::Hub))
    }

    /// The cached ref, if there is one and `error` is an outage. A refusal is an answer, and is not hidden.
    fn fall_back(&self, repo: &Repo, revision: &Revision, error: &Error) -> Result<Option<Pin>> {
        let cached = if is_outage(error) { self.cache().through_layers().pin(repo, revision)? } else { None };
        Ok(cached.map(|cached| Pin::new(repo, revision, cached.commit().clone(), PinSource::Fallback)))
    }

    /// Points the ref that was asked for at the commit that the Hub gave for it, and carries its files along.
    pub(super) fn move_ref(&self, stored_as: &Repo, pin: &Pin, control: &Control) -> Result<()> {
        let Some(name) = pin.requested().ref_name().filter(|_| pin.source() == PinSource::Hub) else { return Ok(()) };
        if self.cache().read_ref(stored_as, name)?.as_ref() == Some(pin.commit()) {
            return Ok(());
        }
        let is_undescribed = Cell::new(false);
        let describe = |names: &[RepoPath]| {
            self.describe_files(pin.repo(), stored_as, pin.commit(), names, control)
                .inspect_err(|_| is_undescribed.set(true))
        };
        // Behind this ref, a layer's files are found only by the commit's tree. Describing no file caches that.
        let may_hide_layer = self.cache().may_be_in_layer(stored_as);
        let listed = if may_hide_layer { describe(&[]).map(drop) } else { Ok(()) };
        match listed.and_then(|()| self.cache().set_ref_with(stored_as, name, pin.commit(), &describe, control)) {
            Err(error) if error.kind() == ErrorKind::Cancelled => Err(error),
            Err(error) if is_undescribed.get() || error.kind() == ErrorKind::PermissionDenied => {
                let message = format_args!("{stored_as}@{name} stays where it was, with its files: {error}");
                control.notify(NoticeKind::RefNotMoved, None, message);
                Ok(())
            }
            moved => moved,
        }
    }

    /// What a commit has under these names, which are sorted.
    pub(super) fn describe_files(
        &self,
        repo: &Repo,
        stored_as: &Repo,
        commit: &Commit,
        names: &[RepoPath],
        control: &Control,
    ) -> Result<Tree> {
        let (cache, revision) = (self.cache(), Revision::from(commit.clone()));
        if let Some(tree) = cached_entries(&cache.layout().repo(stored_as), commit, names)? {
            return Ok(tree);
        }
        let subject = Subject { verb: "list", repo, revision: &revision, path: None };
        match api::tree(&self.session(subject, control)?, commit, &|| true) {
            Ok(tree) => return cache.write_tree(stored_as, commit, &tree, control).map(|()| tree),
            Err(error) if is_outage(&error) || error.kind() == ErrorKind::Cancelled => return Err(error),
            // Some mirrors serve only files.
            Err(_) => {}
        }
        let mut entries = Tree::new();
        for name in names {
            match api::describe(&self.session(Subject { path: Some(name), ..subject }, control)?, name, &|| true) {
                Ok(Described::File(_, content) | Described::Unclear(Unclear { content: Some(content), .. })) => {
                    drop(entries.insert(name.clone(), TreeEntry::new(content.size, content.etag)))
                }
                Ok(Described::Unclear(Unclear { fault, is_absent: false, .. })) => {
                    return Err(fault.unwrap_or_else(|| subject.error(ErrorKind::BadReply, "no size is given")));
                }
                Err(error) if error.kind() != ErrorKind::EntryNotFound => return Err(error),
                _ => {}
            }
        }
        Ok(entries)
    }

    /// Says that the commit which the cache has must do in place of a newer one.
    pub(super) fn tell_read_only(&self, subject: Subject, commit: &Commit, error: &Error, control: &Control) {
        let Subject { repo, revision, .. } = subject;
        let message = format_args!("{repo}@{revision} has moved, and the cached {commit} is used instead: {error}");
        control.notify(NoticeKind::CachedRevision, None, message);
    }
}

pub(super) fn is_outage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Network | ErrorKind::Offline)
}

/// Adds to an outage that the cache could not stand in. Other errors pass.
pub(super) fn not_cached(error: Error) -> Error {
    if is_outage(&error) { Error::new(error.kind(), format!("{error}; nor is it in the cache")) } else { error }
}

/// A cache that this user may only read still serves what it has.
pub(super) fn unless_read_only<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(None),
        other => other.map(Some),
    }
}
