//! Sending one request and following its redirects. The token is attached here and nowhere else.

use std::time::Duration;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use url::Url;

use super::call::Call;
use super::failure::{Attempt, Failure, Subject, origin};
use super::mirror::MirrorRequest;
use super::reply::{Interruption, Reply};
use super::settings::{Credential, Settings};
use super::transport::Request;
use crate::base::control::Cancel;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::limits::{MAX_REDIRECTS, MAX_REPLY_BYTES};
use crate::base::names::hash::Commit;
use crate::base::repo_path::RepoPath;

const IN_SEGMENT: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
const IN_PATH: &AsciiSet = &IN_SEGMENT.remove(b'/');
const COMPRESSIONS: [&str; 6] = ["gzip", "x-gzip", "deflate", "br", "zstd", "compress"];
/// A JSON reply that comes more slowly than this is given up, though it is never silent for long.
const SLOWEST_JSON_BYTES_A_SECOND: u64 = 1024;

/// Whether the cache can answer in place of the Hub. It is asked only when something goes wrong.
pub type CanFallBack<'a> = &'a (dyn Fn() -> bool + Sync);

#[derive(Clone, Copy)]
pub enum Ask {
    Json,
    Headers,
    BytesFrom(u64),
    /// From the first offset to just before the second.
    Range(u64, u64),
    /// The same, but `/resolve/` is asked with no range, since the link that it gives may be signed for that range alone.
    FirstRange(u64, u64),
}

/// The requests that one thread makes about one subject.
#[derive(Clone)]
pub struct Session<'a> {
    pub call: &'a Call,
    pub settings: &'a Settings,
    pub subject: Subject<'a>,
    pub cancel: Cancel,
    pub can_fall_back: CanFallBack<'a>,
    /// Set while a mirror is tried for bytes, which gets little patience.
    pub to_mirror: Option<MirrorRequest<'a>>,
}

impl<'a> Session<'a> {
    pub fn new(call: &'a Call, subject: Subject<'a>, can_fall_back: CanFallBack<'a>) -> Self {
        Self { call, settings: call.settings(), subject, cancel: call.cancel.clone(), can_fall_back, to_mirror: None }
    }

    pub fn about(&self, subject: Subject<'a>) -> Self {
        Self { subject, ..self.clone() }
    }

    pub fn api_url(&self, route: &str, revision: &str, query: &str) -> Result<Url> {
        let (base, repo) = (self.settings.base(), self.subject.repo);
        let revision = percent_encode(revision.as_bytes(), IN_SEGMENT);
        parse(&format!("{base}/api/{}/{}/{route}/{revision}{query}", repo.repo_type().plural(), repo.id()))
    }

    pub fn file_url(&self, revision: &str, path: &RepoPath) -> Result<Url> {
        let (revision, path) =
            (percent_encode(revision.as_bytes(), IN_SEGMENT), percent_encode(path.as_bytes(), IN_PATH));
        parse(&format!("{}/resolve/{revision}/{path}", self.repo_page(self.settings.base())))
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

    /// Whether `url` is the Hub's own address of a file, and not a link to its bytes.
    pub fn is_resolve(&self, url: &Url) -> bool {
        self.settings.is_hub(url) && ["/resolve/", "/resolve-cache/"].iter().any(|route| url.path().contains(route))
    }

    /// Follows redirects until `is_enough` says that one will do. The last reply may have any status.
    pub fn follow(&self, ask: Ask, url: &Url, mut is_enough: impl FnMut(&Reply) -> bool) -> Attempt<Reply<'a>> {
        let (mut url, mut chain) = (url.clone(), Vec::new());
        for _ in 0..=MAX_REDIRECTS {
            chain.push(url.clone());
            let reply = self.send_as(self.settings.credential(&chain), ask, &url)?;
            if matches!(ask, Ask::Headers) || reply.is_redirect() {
                reply.let_end();
            }
            if is_enough(&reply) || !reply.is_redirect() {
                return Ok(reply);
            }
            let target = reply.header("location").ok_or_else(|| self.bad_reply("its redirect has no Location"))?;
            url = self.link(&reply, target)?;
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
    pub fn json(&self, url: &Url) -> Attempt<(Reply<'a>, Vec<u8>)> {
        let mut reply = self.follow(Ask::Json, url, |_| false)?;
        if reply.status != 200 {
            return Err(self.refused(&reply));
        }
        self.require_uncompressed(&reply)?;
        let body = self.read_json(&mut reply)?;
        if body.trim_ascii_start().starts_with(b"<") {
            return Err(self.web_page(&reply));
        }
        Ok((reply, body))
    }

    /// The whole request gets one timeout. When the cache cannot answer, the bytes that come earn more time.
    fn read_json(&self, reply: &mut Reply) -> Attempt<Vec<u8>> {
        let (timeout, url, mut body) = (self.settings.metadata_timeout, reply.url.clone(), Vec::new());
        let mut allowed = timeout;
        loop {
            if reply.sent_at.elapsed() >= allowed {
                allowed = timeout.saturating_add(Duration::from_secs(body.len() as u64 / SLOWEST_JSON_BYTES_A_SECOND));
                if reply.sent_at.elapsed() >= allowed || (self.can_fall_back)() {
                    return Err(Failure::timed_out(format!("{} timed out, with its reply unfinished", origin(&url))));
                }
            }
            let patience = allowed.saturating_sub(reply.sent_at.elapsed()).min(timeout);
            match reply.read(usize::MAX, patience) {
                Ok([]) => break,
                Ok(bytes) => body.extend_from_slice(bytes),
                Err(Interruption::Silent(_)) if patience < timeout => {}
                Err(interruption) => return Err(self.broken(&url, interruption)),
            }
            if body.len() as u64 > MAX_REPLY_BYTES {
                return Err(self.past_limit("the reply", MAX_REPLY_BYTES, "bytes"));
            }
        }
        if reply.content_length().is_some_and(|length| length > body.len() as u64) {
            return Err(Failure::stopped_short(&url));
        }
        Ok(body)
    }

    fn download_timeout(&self) -> Duration {
        self.to_mirror.map_or(self.settings.download_timeout, |request| request.mirror.timeout)
    }

    /// Up to `most` further bytes of a file, and none at the reply's end.
    pub fn read<'r>(&self, reply: &'r mut Reply, url: &Url, most: u64) -> Attempt<&'r [u8]> {
        let rate_limit = &self.settings.rate_limit;
        if self.to_mirror.is_some_and(|request| request.is_slow() && rate_limit.get().is_none()) {
            return Err(self.fail(ErrorKind::Network, format_args!("{} is too slow", origin(url))));
        }
        let bytes =
            reply.read(rate_limit.read_size(most), self.download_timeout()).map_err(|cause| self.broken(url, cause))?;
        self.to_mirror.inspect(|request| request.count(bytes.len() as u64));
        Ok(bytes)
    }

    /// The Hub refuses a dead token even for a public repo, so such a request is repeated without it.
    fn send_as(&self, credential: Option<Credential>, ask: Ask, url: &Url) -> Attempt<Reply<'a>> {
        let is_token = matches!(credential, Some(Credential::Token(_)));
        if is_token && self.call.token.is_dropped() {
            return self.send(ask, url, None);
        }
        let reply = self.send(ask, url, credential)?;
        if !is_token || reply.status != 401 {
            return Ok(reply);
        }
        drop(reply);
        let anonymous = self.send(ask, url, None);
        self.call.token.note_refusal(anonymous.as_ref().is_ok_and(|reply| reply.status < 400));
        anonymous
    }

    /// Every request goes through here, so that none is made offline.
    fn send(&self, ask: Ask, url: &Url, credential: Option<Credential>) -> Attempt<Reply<'a>> {
        self.call.require_online(self.subject)?;
        self.cancel.check()?;
        let mut headers =
            vec![("user-agent", self.settings.user_agent.clone()), ("accept-encoding", "identity".into())];
        headers.extend(credential.map(|credential| ("authorization", credential.header())));
        match ask {
            Ask::FirstRange(..) if self.is_resolve(url) && !self.settings.is_mirror => {}
            Ask::BytesFrom(offset @ 1..) => headers.push(("range", format!("bytes={offset}-"))),
            Ask::Range(start, end) | Ask::FirstRange(start, end) => {
                headers.push(("range", format!("bytes={start}-{}", end - 1)))
            }
            _ => {}
        }
        let (state, method) = (&self.call.hub.0, if matches!(ask, Ask::Headers) { "HEAD" } else { "GET" });
        // Whoever asks for bytes is a worker, and has a permit as such.
        let (permit, timeout) = match ask {
            Ask::Json | Ask::Headers => {
                (Some(state.budget.lookups.take(&self.cancel)?), self.settings.metadata_timeout)
            }
            _ => (None, self.download_timeout()),
        };
        let request = Request { method, url: url.to_string(), headers };
        state.sender.send(url, request, permit, &self.cancel, timeout).map_err(|cause| self.broken(url, cause))
    }
}

fn parse(url: &str) -> Result<Url> {
    Url::parse(url).map_err(|cause| Error::invalid("URL", url, cause))
}
