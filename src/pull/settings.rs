//! The client's settings, from its options and the environment, validated.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use url::Url;

use super::choice::{choose, refuse};
use super::failure::origin;
use super::options::HubOptions;
use super::rate::RateLimit;
use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_CONNECTIONS, MAX_TOKEN_BYTES, MAX_WORKERS};
use crate::base::location::{Environment, Folder, Source, Switch};
use crate::fs;
use crate::read::cache::Cache;

const DEFAULT_ENDPOINT: &str = "https://huggingface.co";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(10);
const DEFAULT_WORKERS: usize = 8;
const DEFAULT_CONNECTIONS: usize = 16;
const DEFAULT_RETRIES: u32 = 5;

/// What a request may say about who sends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Credential<'a> {
    Token(&'a str),
    Login(&'a str),
}

impl Credential<'_> {
    pub fn header(self) -> String {
        match self {
            Self::Token(token) => format!("Bearer {token}"),
            Self::Login(login) => format!("Basic {login}"),
        }
    }
}

#[derive(Clone)]
pub struct Settings {
    /// Whether `endpoint` is that of a mirror.
    pub is_mirror: bool,
    /// Without its user and password.
    pub endpoint: Url,
    pub token: Option<String>,
    /// Why the token file gave none.
    pub unreadable_token: Option<String>,
    /// The user and password of the endpoint, in Base64.
    pub login: Option<String>,
    /// Where `hf auth login` notes when a token expires.
    pub stored_tokens: Option<PathBuf>,
    pub offline_by: Option<Source>,
    pub metadata_timeout: Duration,
    pub download_timeout: Duration,
    pub workers: usize,
    pub has_quick_estimates: bool,
    pub connections: usize,
    /// The one setting that may change during a call.
    pub(super) rate_limit: Arc<RateLimit>,
    pub retries: u32,
    pub user_agent: String,
}

impl Settings {
    pub fn new(cache: &Cache, options: &HubOptions) -> Result<Self> {
        let environment = cache.environment();
        let switch = cache.switch(Switch::Offline);
        let offline_by =
            options.offline.map_or(switch.value.then_some(switch.source), |on| on.then_some(Source::Option));
        let (endpoint, login) = endpoint(environment, options)?;
        // What only a request needs must not keep an offline app from its files, nor a closed home from a public repo.
        let (token, unreadable_token) = match token(cache, options) {
            Err(_) if offline_by.is_some() => (None, None),
            Err(error) if error.os_error().is_some() => (None, Some(error.to_string())),
            token => (token?, None),
        };
        Ok(Self {
            is_mirror: false,
            login,
            stored_tokens: token_file(cache).ok().flatten().map(|file| file.with_file_name("stored_tokens")),
            metadata_timeout: timeout(environment, options.metadata_timeout, "HF_HUB_ETAG_TIMEOUT")?,
            download_timeout: timeout(environment, options.download_timeout, "HF_HUB_DOWNLOAD_TIMEOUT")?,
            has_quick_estimates: options.has_quick_estimates,
            workers: if options.workers == 0 { DEFAULT_WORKERS } else { options.workers.min(MAX_WORKERS) },
            connections: match options.connections {
                0 => DEFAULT_CONNECTIONS.max(options.workers.min(MAX_WORKERS)),
                connections => connections.min(MAX_CONNECTIONS),
            },
            rate_limit: Arc::default(),
            retries: options.retries.unwrap_or(DEFAULT_RETRIES),
            user_agent: user_agent(options.user_agent.trim())?,
            endpoint,
            token,
            offline_by,
            unreadable_token,
        })
    }

    /// The same for each mirror, with no token.
    pub(super) fn of_mirrors(&self, environment: &Environment, options: &HubOptions) -> Result<Vec<Self>> {
        let (list, source) = match (&options.mirrors, choose(environment, None, &["HFCACHE_MIRRORS"])) {
            (Some(given), _) => (given.iter().map(|url| url.0.clone()).collect(), Source::Option),
            (None, Some((list, source))) => (Vec::from_iter(list.split(',').map(str::to_owned)), source),
            (None, None) => return Ok(Vec::new()),
        };
        let mirror = |text: &str| {
            let (endpoint, login) = address("mirror", text, source)?;
            Ok(Self { is_mirror: true, endpoint, login, token: None, stored_tokens: None, ..self.clone() })
        };
        list.iter()
            .map(|text| text.trim())
            .filter(|text| !text.is_empty() && self.offline_by.is_none())
            .map(mirror)
            .collect()
    }

    /// The endpoint as messages show it. Its path may be a server's key.
    pub fn shown(&self) -> String {
        origin(&self.endpoint)
    }

    /// The endpoint, ready for a path.
    pub fn base(&self) -> &str {
        self.endpoint.as_str().trim_end_matches('/')
    }

    pub fn has_credential(&self) -> bool {
        self.token.is_some() || self.login.is_some()
    }

    /// Whether `url` is on the endpoint or on the Hub itself, and not on a file server.
    pub fn is_hub(&self, url: &Url) -> bool {
        url.origin() == self.endpoint.origin() || origin(url) == DEFAULT_ENDPOINT
    }

    /// What goes with the last of a chain of redirects. Only the endpoint can pass the token on, and only to the Hub.
    pub fn credential(&self, chain: &[Url]) -> Option<Credential<'_>> {
        let token = self.token.as_deref().map(Credential::Token);
        let last_elsewhere = chain.iter().rposition(|url| origin(url) != DEFAULT_ENDPOINT);
        if chain.last()?.origin() == self.endpoint.origin() {
            self.login.as_deref().map(Credential::Login).or(token)
        } else {
            token.filter(|_| last_elsewhere.is_some_and(|index| chain[index].origin() == self.endpoint.origin()))
        }
    }
}

fn endpoint(environment: &Environment, options: &HubOptions) -> Result<(Url, Option<String>)> {
    let option = options.endpoint.as_ref().map(|url| url.0.as_str());
    let (text, source) =
        choose(environment, option, &["HF_ENDPOINT"]).unwrap_or((DEFAULT_ENDPOINT.to_owned(), Source::Default));
    address("endpoint", &text, source)
}

/// The URL, and the user and password in it: some mirrors want those in place of a token.
fn address(what: &str, text: &str, source: Source) -> Result<(Url, Option<String>)> {
    let is_http = |scheme: &str| ["http", "https"].iter().any(|known| scheme.eq_ignore_ascii_case(known));
    if !text.split_once("://").is_some_and(|(scheme, _)| is_http(scheme)) {
        return Err(refuse(what, source, "it must start with https:// or http://"));
    }
    let mut url = Url::parse(text).map_err(|cause| refuse(what, source, cause))?;
    if url.query().is_some() || url.fragment().is_some() {
        return Err(refuse(what, source, "it must have no '?' or '#'"));
    }
    let login: Vec<u8> = percent_decode_str(&format!("{}:{}", url.username(), url.password().unwrap_or(""))).collect();
    let _ = url.set_username("").and(url.set_password(None));
    Ok((url, (login != b":").then(|| BASE64_STANDARD.encode(login))))
}

fn token(cache: &Cache, options: &HubOptions) -> Result<Option<String>> {
    let environment = cache.environment();
    let option = options.token.as_ref().map(|token| token.0.as_str());
    if option.is_none() && environment.is_on("HF_HUB_DISABLE_IMPLICIT_TOKEN") {
        return Ok(None);
    }
    let (token, source) = match choose(environment, option, &["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"]) {
        Some((token, source)) => (token, source.to_string()),
        None => {
            let Some(path) = token_file(cache)? else { return Ok(None) };
            // Room for UTF-16 and blank lines.
            let bytes = fs::read_bounded(&path, 4 * MAX_TOKEN_BYTES as u64)?.unwrap_or_default();
            (encoding::text(&bytes).trim().to_owned(), path.display().to_string())
        }
    };
    if token.len() > MAX_TOKEN_BYTES {
        let message = format!("the token ({source}) has {} bytes, and the limit is {MAX_TOKEN_BYTES}", token.len());
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    if !token.bytes().all(|byte| byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'')) {
        return Err(refuse("token", source, "it must be one word of ASCII, with no quotes"));
    }
    Ok(Some(token).filter(|token| !token.is_empty()))
}

fn token_file(cache: &Cache) -> Result<Option<PathBuf>> {
    match cache.environment().get("HF_TOKEN_PATH") {
        Some(path) => cache.environment().expand(path.as_ref()).map(Some),
        None => Ok(cache.folder(Folder::Home).ok().map(|home| home.value.join("token"))),
    }
}

fn timeout(environment: &Environment, option: Duration, variable: &'static str) -> Result<Duration> {
    let chosen = match choose(environment, None, &[variable]).filter(|_| option.is_zero()) {
        None => option,
        Some((text, source)) => match text.parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX),
            _ => return Err(refuse("timeout", source, "it must be a number of seconds")),
        },
    };
    Ok(if chosen.is_zero() { DEFAULT_TIMEOUT } else { chosen })
}

fn user_agent(app: &str) -> Result<String> {
    const OWN: &str = concat!("hfcache/", env!("CARGO_PKG_VERSION"));
    if !app.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ') {
        return Err(Error::invalid("user agent", app, "it must be one line of ASCII"));
    }
    Ok(if app.is_empty() { OWN.to_owned() } else { format!("{app}; {OWN}") })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::cache::CacheOptions;

    #[test]
    fn the_token_follows_a_redirect_only_from_the_mirror_to_the_hub_and_a_login_never() {
        let root = tempfile::tempdir().unwrap();
        let cache = CacheOptions::new().variable("HF_HOME", root.path()).open().unwrap();
        let sent = |endpoint: &str, chain: &[&str]| {
            let settings = Settings::new(&cache, HubOptions::new().endpoint(endpoint).token("hf_x")).unwrap();
            let chain: Vec<_> = chain.iter().map(|url| Url::parse(url).unwrap()).collect();
            settings.credential(&chain).map(Credential::header)
        };
        let (mirror, hub, other) = ("https://mirror.test/hf", "https://huggingface.co:443/a", "https://files.test/a");
        let token = Some("Bearer hf_x".to_owned());
        for chain in [&[mirror][..], &[mirror, hub], &[mirror, hub, hub], &[mirror, other, mirror]] {
            assert_eq!(sent(mirror, chain), token, "{chain:?}");
        }
        for chain in [&[hub][..], &[mirror, other], &[mirror, other, hub], &[mirror, hub, other]] {
            assert_eq!(sent(mirror, chain), None, "{chain:?}");
        }
        for alike in [
            "http://huggingface.co",
            "https://huggingface.co:8443",
            "https://cdn.huggingface.co",
            "https://huggingface.co.files.test",
            "https://huggingface.co@files.test",
        ] {
            assert_eq!(sent(mirror, &[mirror, alike]), None, "{alike}");
        }
        assert_eq!(sent(DEFAULT_ENDPOINT, &[hub, other]), None);
        let with_login = "https://me:pw@mirror.test/hf";
        assert_eq!(sent(with_login, &[mirror]).as_deref(), Some("Basic bWU6cHc="));
        assert_eq!(sent(with_login, &[mirror, hub]), token);
        assert_eq!(sent(with_login, &[mirror, other]), None);
    }
}
