//! The options of the client, and of one download.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::transport::Transport;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::patterns::Patterns;

/// Text that may hold a token or a password.
#[derive(Clone)]
pub(crate) struct Secret(pub String);

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("<hidden>")
    }
}

#[derive(Clone)]
pub(super) struct AppTransport(pub Arc<dyn Transport>);

impl std::fmt::Debug for AppTransport {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("<transport>")
    }
}

/// How to reach the Hub. What is not set here comes from the cache's environment.
///
/// [`Hub::new`](crate::Hub::new) checks the values.
#[derive(Clone, Debug, Default)]
pub struct HubOptions {
    pub(super) endpoint: Option<Secret>,
    pub(super) mirrors: Option<Vec<Secret>>,
    pub(super) mirror_timeout: Duration,
    pub(super) token: Option<Secret>,
    pub(super) offline: Option<bool>,
    pub(super) metadata_timeout: Duration,
    pub(super) download_timeout: Duration,
    pub(crate) proxy: Option<Secret>,
    pub(crate) certificates: Option<PathBuf>,
    pub(super) transport: Option<AppTransport>,
    pub(super) workers: usize,
    pub(super) connections: usize,
    pub(super) retries: Option<u32>,
    pub(super) user_agent: String,
    pub(super) has_quick_estimates: bool,
}

impl HubOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the Hub's address, in place of `HF_ENDPOINT`. The default is `https://huggingface.co`.
    pub fn endpoint(&mut self, url: &str) -> &mut Self {
        self.endpoint = Some(Secret(url.to_owned()));
        self
    }

    /// Adds a mirror, which is asked for bytes before the endpoint and any later mirror, and never gets the token.
    ///
    /// This overrides `HFCACHE_MIRRORS`. Pass an empty address to ignore that variable without adding a mirror.
    pub fn mirror(&mut self, url: &str) -> &mut Self {
        self.mirrors.get_or_insert_default().push(Secret(url.to_owned()));
        self
    }

    /// Sets how long a mirror may be silent or slow before it is skipped. The default, zero, is one second.
    pub fn mirror_timeout(&mut self, timeout: Duration) -> &mut Self {
        self.mirror_timeout = timeout;
        self
    }

    /// Sets the access token, in place of `HF_TOKEN` and the token file. An empty one is none.
    pub fn token(&mut self, token: &str) -> &mut Self {
        self.token = Some(Secret(token.to_owned()));
        self
    }

    /// Sets whether estimates and checks for updates go by sizes alone.
    ///
    /// By default they fetch the header and some samples of each file of weights that has an old version here, to tell
    /// how much of it would be copied. That is a few megabytes, which the pull then fetches again.
    pub fn quick_estimates(&mut self, is_quick: bool) -> &mut Self {
        self.has_quick_estimates = is_quick;
        self
    }

    /// Sends no token, even if the user has one.
    pub fn no_token(&mut self) -> &mut Self {
        self.token("")
    }

    /// Sets whether to answer from the cache alone, in place of [`Switch::Offline`](crate::Switch::Offline).
    pub fn offline(&mut self, offline: bool) -> &mut Self {
        self.offline = Some(offline);
        self
    }

    /// Sets how long the Hub may be silent when asked about a revision or file, in place of `HF_HUB_ETAG_TIMEOUT`.
    ///
    /// The default is 10 seconds. Zero leaves it unset.
    pub fn metadata_timeout(&mut self, timeout: Duration) -> &mut Self {
        self.metadata_timeout = timeout;
        self
    }

    /// Sets how long a transfer may stall, in place of `HF_HUB_DOWNLOAD_TIMEOUT`. One that moves is never cut short.
    ///
    /// The default is 10 seconds. Zero leaves it unset.
    pub fn download_timeout(&mut self, timeout: Duration) -> &mut Self {
        self.download_timeout = timeout;
        self
    }

    /// Sends every request through this HTTP or HTTPS proxy, whatever `HTTPS_PROXY` and `NO_PROXY` say. Empty is none.
    pub fn proxy(&mut self, url: &str) -> &mut Self {
        self.proxy = Some(Secret(url.to_owned()));
        self
    }

    /// Trusts only the certificates of this PEM file, in place of `SSL_CERT_FILE` and the system's roots.
    pub fn certificates(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.certificates = Some(path.into());
        self
    }

    /// Sends every request through the app's own HTTP stack. Proxies and certificates are then that one's business.
    pub fn transport(&mut self, transport: Arc<dyn Transport>) -> &mut Self {
        self.transport = Some(AppTransport(transport));
        self
    }

    /// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
    pub fn workers(&mut self, workers: usize) -> &mut Self {
        self.workers = workers;
        self
    }

    /// Sets the most connections that fetch bytes at once, for all pulls of the handle, up to 64. Fewer are used when
    /// more add no speed, the server objects, or the process may open few files.
    ///
    /// The default, 0, is 16, or the number of workers if that is higher.
    pub fn connections(&mut self, connections: usize) -> &mut Self {
        self.connections = connections;
        self
    }

    /// Sets how often a request that gets nowhere is repeated. The default is 5.
    pub fn retries(&mut self, retries: u32) -> &mut Self {
        self.retries = Some(retries);
        self
    }

    /// Names the app, such as `my-app/1.2`, ahead of this library in the `User-Agent` header.
    pub fn user_agent(&mut self, app: &str) -> &mut Self {
        self.user_agent = app.to_owned();
        self
    }
}

/// What one download fetches.
#[derive(Clone, Debug, Default)]
pub struct DownloadOptions {
    pub(super) patterns: Patterns,
    pub(super) force: bool,
    pub(super) local_dir: Option<PathBuf>,
    pub(super) reuse: Vec<PathBuf>,
    pub(super) replaces_old: bool,
    pub(super) max_size: Option<u64>,
    pub(super) is_for_others: bool,
}

impl DownloadOptions {
    /// Every file that is not cached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Selects the files of a snapshot. The download of one file ignores it.
    ///
    /// For a model, an include pattern adds files of the repo, and an exclude pattern drops any but its weights.
    pub fn patterns(&mut self, patterns: Patterns) -> &mut Self {
        self.patterns = patterns;
        self
    }

    /// Adds a folder whose files are tried before the network: see [`Cache::reuse`](crate::Cache::reuse).
    pub fn reuse(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.reuse.push(folder.into());
        self
    }

    /// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
    pub fn force(&mut self, force: bool) -> &mut Self {
        self.force = force;
        self
    }

    /// Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache.
    ///
    /// What the cache has is cloned or copied. A selected file that is there with other content is replaced, and
    /// set aside first if it was edited. The result's path is in `folder`, and is absolute. An estimate and an update refuse it.
    pub fn local_dir(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.local_dir = Some(folder.into());
        self
    }

    /// Removes the old version once the new one is whole and its ref has moved. What is leased stays.
    ///
    /// An update whose models do not fit together then takes them one at a time.
    pub fn replace_old(&mut self, on: bool) -> &mut Self {
        self.replaces_old = on;
        self
    }

    /// First evicts the least recently used models, until the download fits on the disk and leaves the cache at no more
    /// than `max_size` bytes. Give `u64::MAX` for the disk alone.
    ///
    /// The room is reserved against every other pull that makes room, in any process. When it cannot be made, nothing
    /// is evicted, and the pull fails with [`ErrorKind::NoSpace`].
    pub fn make_room(&mut self, max_size: u64) -> &mut Self {
        self.max_size = Some(max_size);
        self
    }

    /// Says that somebody else asks, such as a server's client. A revision that is asked for by its commit is then not
    /// recorded as one that a prune must spare, and files can be [read as they arrive](crate::JobHandle::arriving).
    pub fn for_others(&mut self, on: bool) -> &mut Self {
        self.is_for_others = on;
        self
    }

    /// For the calls whose results are in the cache.
    pub(super) fn refuse_local_dir(&self) -> Result<()> {
        let Some(folder) = &self.local_dir else { return Ok(()) };
        let cause = "only a file, a snapshot or a model can go into a plain folder";
        Err(Error::cannot(ErrorKind::InvalidArgument, "download to", folder, cause))
    }
}
