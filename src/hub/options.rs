//! The options of the client, and of one download.

use std::path::PathBuf;
use std::time::Duration;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::revision::RefName;
use crate::base::patterns::Patterns;

/// Text that may hold a token or a password.
#[derive(Clone)]
pub(super) struct Secret(pub String);

impl std::fmt::Debug for Secret {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("<hidden>")
    }
}

/// How to reach the Hub. What is not set here comes from the cache's environment.
///
/// [`Hub::new`](crate::Hub::new) checks the values.
#[derive(Clone, Debug, Default)]
pub struct HubOptions {
    pub(super) endpoint: Option<Secret>,
    pub(super) token: Option<Secret>,
    pub(super) offline: Option<bool>,
    pub(super) metadata_timeout: Duration,
    pub(super) download_timeout: Duration,
    pub(super) proxy: Option<Secret>,
    pub(super) certificates: Option<PathBuf>,
    pub(super) workers: usize,
    pub(super) connections: usize,
    pub(super) retries: Option<u32>,
    pub(super) user_agent: String,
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

    /// Sets the access token, in place of `HF_TOKEN` and the token file. An empty one is none.
    pub fn token(&mut self, token: &str) -> &mut Self {
        self.token = Some(Secret(token.to_owned()));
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

    /// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
    pub fn workers(&mut self, workers: usize) -> &mut Self {
        self.workers = workers;
        self
    }

    /// Sets the most connections that one download uses for all its files, up to 64. It uses fewer when more add no
    /// speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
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
    /// For a download by commit that is part of an update, the ref that the update will move.
    pub(super) updated_ref: Option<RefName>,
}

impl DownloadOptions {
    /// Every file that is not cached.
    pub fn new() -> Self {
        Self::default()
    }

    /// Selects the files of a snapshot. The download of one file ignores it.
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
    /// What the cache has is cloned or copied. A selected file that is there with other content is replaced. The
    /// result's path is in `folder`, and is absolute. Only the download of a file or a snapshot takes it.
    pub fn local_dir(&mut self, folder: impl Into<PathBuf>) -> &mut Self {
        self.local_dir = Some(folder.into());
        self
    }

    /// For the calls whose results are in the cache.
    pub(super) fn refuse_local_dir(&self) -> Result<()> {
        let Some(folder) = &self.local_dir else { return Ok(()) };
        let cause = "only a file or a snapshot can go into a plain folder; select the model's files with patterns";
        Err(Error::cannot(ErrorKind::InvalidArgument, "download to", folder, cause))
    }
}
