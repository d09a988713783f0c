//! A blocking client for the Hub, built on the public writer.
//!
//! From the top down: `file` and `snapshot` decide what to fetch, `api` and `transfer` make the requests, `retry`
//! repeats them, `session` sends one, and `socket` waits for its bytes.

mod api;
mod failure;
mod file;
mod headers;
mod options;
mod pool;
mod proxy;
mod retry;
mod session;
mod settings;
mod snapshot;
mod socket;
mod tls;
mod transfer;

use std::sync::Arc;

pub use options::{DownloadOptions, HubOptions};

use self::failure::Subject;
use self::pool::Pool;
use self::session::Session;
use self::settings::Settings;
use crate::{Cache, Control, Error, ErrorKind, Pin, PinSource, Repo, Result, Revision, Tree};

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
pub struct Hub(Arc<State>);

struct State {
    cache: Cache,
    settings: Settings,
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
        Ok(Self(Arc::new(State { cache: cache.clone(), settings, pool: Pool::default() })))
    }

    /// The cache that it downloads into.
    pub fn cache(&self) -> &Cache {
        &self.0.cache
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
        let is_cached = || self.cache().pin(repo, revision).is_ok_and(|pin| pin.is_some());
        self.ask_pin(repo, revision, &is_cached, control)
            .or_else(|error| self.fall_back(repo, revision, &error)?.ok_or_else(|| not_cached(error)))
    }

    /// The Hub's list of a revision's files. It is always asked for afresh, and nothing is written.
    pub fn tree(&self, repo: &Repo, revision: &Revision, control: &Control) -> Result<Tree> {
        let pin = self.ask_pin(repo, revision, &|| false, control)?;
        let subject = Subject { verb: "list", repo, revision, path: None };
        api::tree(&self.session(subject, control)?, pin.commit(), &|| false)
    }

    fn session<'a>(&'a self, subject: Subject<'a>, control: &Control) -> Result<Session<'a>> {
        Session::new(&self.0.settings, &self.0.pool, subject, &control.cancel)
    }

    fn ask_pin(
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
        let cached = if is_outage(error) { self.cache().pin(repo, revision)? } else { None };
        Ok(cached.map(|cached| Pin::new(repo, revision, cached.commit().clone(), PinSource::Fallback)))
    }

    /// Points the ref that was asked for at the commit that the Hub gave for it.
    fn move_ref(&self, stored_as: &Repo, pin: &Pin, control: &Control) -> Result<()> {
        let Some(name) = pin.requested().ref_name().filter(|_| pin.source() == PinSource::Hub) else { return Ok(()) };
        if self.cache().read_ref(stored_as, name)?.as_ref() == Some(pin.commit()) {
            return Ok(());
        }
        unless_read_only(self.cache().set_ref(stored_as, name, pin.commit(), control)).map(drop)
    }
}

fn is_outage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Network | ErrorKind::Offline)
}

/// Adds to an outage that the cache could not stand in. Other errors pass.
fn not_cached(error: Error) -> Error {
    if is_outage(&error) { Error::new(error.kind(), format!("{error}; nor is it in the cache")) } else { error }
}

/// A cache that this user may only read still serves what it has.
fn unless_read_only<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(None),
        other => other.map(Some),
    }
}
