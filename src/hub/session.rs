//! Sending one request and following its redirects. The token is attached here and nowhere else.

use std::io::{self, Read};
use std::sync::Arc;
use std::time::{Duration, Instant};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use ureq::http::{Method, Request};
use url::Url;

use super::explain::Purpose;
use super::failure::{Attempt, Subject, origin};
use super::login::TokenState;
use super::pool::{Connections, Pool};
use super::reply::Reply;
use super::settings::{Credential, Settings};
use super::socket::Timeouts;
use crate::base::control::Cancel;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_HEADER_BYTES, MAX_REDIRECTS, MAX_REPLY_BYTES};
use crate::base::location::Source;
use crate::base::names::hash::Commit;
use crate::base::repo_path::RepoPath;

const IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_PATH: &AsciiSet = &IN_SEGMENT.remove(b'/');
const COMPRESSIONS: [&str; 6] = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
/// Connecting, the proxy, the TLS handshake and the reply may each take one timeout.
const TIMEOUTS_FOR_HEADERS: u32 = 4;

#[derive(Clone, Copy)]
pub enum Ask {
    Json,
    Headers,
    BytesFrom(u64),
    /// From the first offset to just before the second.
    Range(u64, u64),
}

/// The requests that one thread makes about one subject.
pub struct Session<'a> {
    purpose: Purpose<'a>,
    pool: &'a Pool,
    /// `None` only while it is dropped.
    connections: Option<Connections>,
}

impl<'a> Session<'a> {
    /// Fails offline, so that no request can be made then.
    pub fn new(
        settings: &'a Settings,
        pool: &'a Pool,
        subject: Subject<'a>,
        cancel: &Cancel,
        token: Arc<TokenState>,
    ) -> Result<Self> {
        match settings.offline_by {
            Some(Source::Variable(name)) => {
                Err(subject.error(ErrorKind::Offline, format_args!("offline mode is on ({name})")))
            }
            Some(_) => Err(subject.error(ErrorKind::Offline, "offline mode is on")),
            None => Ok(Self {
                purpose: Purpose { settings, subject, cancel: cancel.clone(), token },
                pool,
                connections: Some(pool.take()),
            }),
        }
    }

    pub fn api_url(&self, route: &str, revision: &str, query: &str) -> Result<Url> {
        let (base, repo) = (self.settings.base(), self.subject.repo);
        let revision = percent_encode(revision.as_bytes(), IN_SEGMENT);
        parse(&format!("{base}/api/{}/{}/{route}/{revision}{query}", repo.repo_type().plural(), repo.id()))
    }

    pub fn file_url(&self, revision: &str, path: &RepoPath) -> Result<Url> {
        let (revision, path) =
            (percent_encode(revision.as_bytes(), IN_SEGMENT), percent_encode(path.as_bytes(), IN_PATH));
        parse(&format!("{}/resolve/{revision}/{path}", self.repo_page()))
    }

    /// Where a redirect or a next-page link leads.
    pub fn link(&self, reply: &Reply, target: &str) -> Attempt<Url> {
        let mut url =
            reply.url.join(target).map_err(|cause| self.bad_reply(format_args!("its link is broken: {cause}")))?;
        if url.scheme() != "https" && url.scheme() != reply.url.scheme() {
            return Err(self.bad_reply(format_args!("it leads from {} to {}", reply.url.scheme(), url.scheme())));
        }
        url.set_fragment(None);
        Ok(url)
    }

    /// Where a next-page link of the file list leads. A mirror may pass on the link of the host behind it.
    pub fn next_page(&self, reply: &Reply, target: &str, commit: &Commit) -> Attempt<Url> {
        let base = self.settings.base();
        let start = format!("/api/{}/", self.subject.repo.repo_type().plural());
        let on_endpoint = || {
            let url = reply.url.join(target).ok().filter(|url| !url.as_str().starts_with(&format!("{base}{start}")))?;
            let route = &url.path()[url.path().find(&start)?..];
            let query = url.query().unwrap_or_default();
            route.ends_with(&format!("/tree/{commit}")).then(|| format!("{base}{route}?{query}"))
        };
        on_endpoint().map_or_else(|| self.link(reply, target), |url| Ok(parse(&url)?))
    }

    /// Follows redirects until `is_enough` says that one will do. The last reply may have any status.
    pub fn follow(&self, ask: Ask, url: &Url, mut is_enough: impl FnMut(&Reply) -> bool) -> Attempt<Reply> {
        let (mut url, mut chain) = (url.clone(), Vec::new());
        for _ in 0..=MAX_REDIRECTS {
            chain.push(url.clone());
            let mut reply = self.send_as(self.settings.credential(&chain), ask, url)?;
            if is_enough(&reply) || !reply.is_redirect() {
                return Ok(reply);
            }
            let target = reply.header("location").ok_or_else(|| self.bad_reply("its redirect has no Location"))?;
            url = self.link(&reply, target)?;
            // Reading the body to its end keeps the connection.
            let _ = io::copy(&mut reply.response.body_mut().as_reader().take(MAX_HEADER_BYTES as u64), &mut io::sink());
        }
        Err(self.past_limit("the way to it", MAX_REDIRECTS, "redirects"))
    }

    /// Every request asks for plain bytes, and nothing here unpacks others.
    pub fn require_uncompressed(&self, reply: &Reply) -> Attempt<()> {
        let is_used = |name: &&str| {
            let mut codings = reply.headers("content-encoding").flat_map(|codings| codings.split(','));
            codings.any(|coding| coding.trim().eq_ignore_ascii_case(name))
        };
        let Some(coding) = COMPRESSIONS.into_iter().find(is_used) else { return Ok(()) };
        let cause = format!(
            "{} sends Content-Encoding: {coding}, though plain bytes were asked for; switch its compression off",
            origin(&reply.url)
        );
        Err(self.fail(ErrorKind::BadReply, cause))
    }

    /// A successful reply of the API, and its body.
    pub fn json(&self, url: &Url) -> Attempt<(Reply, Vec<u8>)> {
        let mut reply = self.follow(Ask::Json, url, |_| false)?;
        if reply.status() != 200 {
            return Err(self.refused(&reply));
        }
        self.require_uncompressed(&reply)?;
        let mut body = Vec::new();
        let read = reply.response.body_mut().as_reader().take(MAX_REPLY_BYTES + 1).read_to_end(&mut body);
        if read.map_err(|error| self.broken(&reply.url, error.into()))? as u64 > MAX_REPLY_BYTES {
            return Err(self.past_limit("the reply", MAX_REPLY_BYTES, "bytes"));
        }
        if body.trim_ascii_start().starts_with(b"<") {
            return Err(self.web_page(&reply));
        }
        Ok((reply, body))
    }

    /// The Hub refuses a dead token even for a public repo, so such a request is repeated without it.
    fn send_as(&self, credential: Option<Credential>, ask: Ask, url: Url) -> Attempt<Reply> {
        let is_token = matches!(credential, Some(Credential::Token(_)));
        if is_token && self.token.is_dropped() {
            return self.send(ask, url, None);
        }
        let reply = self.send(ask, url, credential)?;
        if !is_token || reply.status() != 401 {
            return Ok(reply);
        }
        let anonymous = self.send(ask, reply.url, None);
        self.token.note_refusal(anonymous.as_ref().is_ok_and(|reply| reply.status() < 400));
        anonymous
    }

    fn send(&self, ask: Ask, url: Url, credential: Option<Credential>) -> Attempt<Reply> {
        self.cancel.check()?;
        let Self { purpose: Purpose { settings, .. }, connections: Some(connections), .. } = self else {
            return Err(self.fail(ErrorKind::Internal, "the session has ended"));
        };
        let method = if matches!(ask, Ask::Headers) { Method::HEAD } else { Method::GET };
        let mut request = Request::builder().method(method).uri(url.as_str()).header("accept-encoding", "identity");
        if let Some(credential) = credential {
            request = request.header("authorization", credential.header());
        }
        match ask {
            Ask::BytesFrom(offset @ 1..) => request = request.header("range", format!("bytes={offset}-")),
            Ask::Range(start, end) => request = request.header("range", format!("bytes={start}-{}", end - 1)),
            _ => {}
        }
        let agent = connections.agent(settings, settings.proxies.route(&url)?);
        let silence: Duration = if matches!(ask, Ask::BytesFrom(_) | Ask::Range(..)) {
            settings.download_timeout
        } else {
            settings.metadata_timeout
        };
        let timeouts = Timeouts { cancel: self.cancel.clone(), silence, deadline: None };
        let deadline = Instant::now().checked_add(silence.saturating_mul(TIMEOUTS_FOR_HEADERS));
        connections.watch.set(Timeouts { deadline, ..timeouts.clone() });
        let sent = request.body(()).map_err(ureq::Error::from).and_then(|request| agent.run(request));
        connections.watch.set(timeouts);
        Ok(Reply { response: sent.map_err(|error| self.broken(&url, error))?, url })
    }
}

impl<'a> std::ops::Deref for Session<'a> {
    type Target = Purpose<'a>;

    fn deref(&self) -> &Purpose<'a> {
        &self.purpose
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let Some(connections) = self.connections.take() {
            self.pool.give_back(connections);
        }
    }
}

fn parse(url: &str) -> Result<Url> {
    Url::parse(url).map_err(|cause| Error::invalid("URL", url, cause))
}
