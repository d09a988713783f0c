//! The handle: a cache, its settings, a transport and one budget.

use std::sync::Arc;

use super::budget::Budget;
use super::mirror::Mirror;
use super::options::HubOptions;
use super::reply::Sender;
use super::settings::Settings;
use super::transport::Transport;
use crate::base::error::Result;
use crate::fs;
use crate::read::cache::Cache;

/// Pulls into a cache. It is cheap to clone and safe to share between threads. All the pulls of a handle and its clones
/// share one budget of connections, threads and open files.
///
/// ```no_run
/// use std::time::Duration;
///
/// use hfcache::{Cache, DownloadOptions, Hub, HubOptions};
///
/// # fn main() -> hfcache::Result<()> {
/// let hub = Hub::new(&Cache::from_env()?, &HubOptions::new())?;
/// let job = hub.pull(&"ggml-org/gemma-3-1b-it-GGUF:Q4_K_M".parse()?, &DownloadOptions::new())?;
/// while !job.wait(Duration::from_millis(100)) {
///     println!("{} of {} bytes", job.progress().done_bytes, job.progress().total_bytes);
/// }
/// let pulled = job.finish()?;
/// println!("{}", pulled.value.path().display());
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
pub struct Hub(pub(super) Arc<State>);

pub(super) struct State {
    cache: Cache,
    pub settings: Settings,
    pub mirrors: Vec<Mirror>,
    pub sender: Sender,
    pub budget: Budget,
}

#[cfg(not(feature = "hub"))]
pub(crate) fn no_transport() -> crate::base::error::Error {
    let message = "this build of hfcache has no Hub client; give it a transport, or build it with the `hub` feature";
    crate::base::error::Error::new(crate::base::error::ErrorKind::Unsupported, message)
}

/// Shows no token, password or key.
impl std::fmt::Debug for Hub {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Hub")
            .field("endpoint", &self.0.settings.shown())
            .field("is_offline", &self.is_offline())
            .field("has_token", &self.has_token())
            .finish_non_exhaustive()
    }
}

impl Hub {
    /// Checks the options, and reads the token. It makes no request.
    ///
    /// This build has no HTTP client, so it is [`Unsupported`](crate::ErrorKind::Unsupported) without
    /// [`HubOptions::transport`].
    #[cfg(not(feature = "hub"))]
    pub fn new(cache: &Cache, options: &HubOptions) -> Result<Self> {
        Self::open(cache, options, &|_| Err(no_transport()))
    }

    /// `built_in` is asked unless the options have a transport.
    pub(crate) fn open(
        cache: &Cache,
        options: &HubOptions,
        built_in: &dyn Fn(&Settings) -> Result<Arc<dyn Transport>>,
    ) -> Result<Self> {
        let settings = Settings::new(cache, options)?;
        let transport = options.transport.as_ref().map_or_else(|| built_in(&settings), |own| Ok(own.0.clone()))?;
        let mirrors = settings.of_mirrors(cache.environment(), options)?;
        let mirrors = mirrors.into_iter().map(|settings| Mirror::new(settings, options.mirror_timeout)).collect();
        let budget = Budget::new(settings.connections, fs::open_file_limit());
        Ok(Self(Arc::new(State { cache: cache.clone(), settings, mirrors, sender: Sender::new(transport), budget })))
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

    /// Limits the bytes a second of all downloads of this client and its clones, those that are running too. 0 is no
    /// limit. Any thread may call it.
    pub fn set_rate_limit(&self, bytes_a_second: u64) {
        self.0.settings.rate_limit.set(bytes_a_second);
    }
}
