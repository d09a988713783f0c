//! Turning a reply or a broken connection into a failure that says what the user can do.

use std::fmt::Display;
use std::io;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use url::Url;

use super::failure::{Failure, Subject, TransientFailure, origin};
use super::login::{self, LOG_IN, TokenState};
use super::reply::Reply;
use super::settings::Settings;
use super::{headers, tls};
use crate::base::control::Cancel;
use crate::base::error::ErrorKind;
use crate::base::limits::MAX_HEADER_BYTES;
use crate::base::names::repo::RepoType;

/// What a request is for, and under which settings.
pub struct Purpose<'a> {
    pub settings: &'a Settings,
    pub subject: Subject<'a>,
    pub cancel: Cancel,
    pub token: Arc<TokenState>,
}

impl Purpose<'_> {
    pub fn repo_page(&self) -> String {
        let (base, repo) = (self.settings.base(), self.subject.repo);
        match repo.repo_type() {
            RepoType::Model => format!("{base}/{}", repo.id()),
            other => format!("{base}/{}/{}", other.plural(), repo.id()),
        }
    }

    pub fn fail(&self, kind: ErrorKind, cause: impl Display) -> Failure {
        self.subject.error(kind, cause).into()
    }

    /// A server's message without the token and control characters, cut to a safe length.
    fn sanitize(&self, words: impl Display) -> String {
        let mut words = words.to_string();
        for secret in [&self.settings.token, &self.settings.login].into_iter().flatten() {
            words = words.replace(secret, "<hidden>");
        }
        words.chars().take(300).map(|next| if next.is_control() { ' ' } else { next }).collect()
    }

    pub fn bad_reply(&self, cause: impl Display) -> Failure {
        let (cause, endpoint) = (self.sanitize(cause), self.settings.base());
        self.fail(ErrorKind::BadReply, format_args!("bad reply: {cause}; check that {endpoint} is a Hub or its mirror"))
    }

    pub fn web_page(&self, reply: &Reply) -> Failure {
        let (sender, endpoint) = (origin(&reply.url), self.settings.base());
        let advice = format!("log in to the network, or check that {endpoint} is a Hub or its mirror");
        let cause = format!("{sender} answered with a web page; {advice}");
        Failure::Intercepted(self.subject.error(ErrorKind::BadReply, cause))
    }

    pub fn past_limit(&self, what: &str, limit: impl Display, unit: &str) -> Failure {
        self.fail(ErrorKind::LimitExceeded, format_args!("{what} has more than the limit of {limit} {unit}"))
    }

    /// A failure below HTTP.
    pub fn broken(&self, url: &Url, error: ureq::Error) -> Failure {
        use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset, UnexpectedEof};
        if let Err(cancelled) = self.cancel.check() {
            return cancelled.into();
        }
        let proxy = self.settings.proxies.route(url).ok().flatten();
        let by_proxy = proxy.map(|proxy| format!(" through the proxy {}:{}", proxy.host(), proxy.port()));
        let place = origin(url) + &by_proxy.unwrap_or_default();
        if let Some(cause) = tls::certificate_refusal(&error) {
            let advice = "if a private authority signed it, name that one's PEM file in SSL_CERT_FILE";
            let cause = format!("the certificate of {place} is refused: {}; {advice}", self.sanitize(cause));
            return self.fail(ErrorKind::Network, cause);
        }
        let unreachable = |cause: &dyn Display| {
            let cause = format!("{place} cannot be reached: {cause}");
            Failure::Transient(TransientFailure {
                cause,
                wait: Duration::ZERO,
                is_unreachable: true,
                is_objection: true,
            })
        };
        match error {
            ureq::Error::Io(cause) if cause.kind() == io::ErrorKind::TimedOut => {
                Failure::transient(format!("{place} {cause}"))
            }
            ureq::Error::Io(cause)
                if !matches!(cause.kind(), BrokenPipe | ConnectionAborted | ConnectionReset | UnexpectedEof) =>
            {
                unreachable(&cause)
            }
            ureq::Error::Io(_) | ureq::Error::BodyStalled => {
                Failure::transient(format!("the connection to {place} was cut"))
            }
            ureq::Error::ConnectProxyFailed(cause) if cause.contains("responded 4") => {
                let advice = "check the proxy's user, password and rules";
                self.fail(ErrorKind::Network, format_args!("{place} cannot be reached: {cause}; {advice}"))
            }
            ureq::Error::LargeResponseHeader(..) => self.past_limit("the reply's head", MAX_HEADER_BYTES, "bytes"),
            ureq::Error::Protocol(_) | ureq::Error::Http(_) => self.bad_reply(error),
            // Its text would show the whole URL.
            ureq::Error::BadUri(_) => self.bad_reply("it leads to an address that is not valid"),
            other => unreachable(&other),
        }
    }

    /// A reply that is neither a success nor a redirect.
    pub fn refused(&self, reply: &Reply) -> Failure {
        let (status, message) = (reply.status(), reply.header("x-error-message"));
        let quoted = message.map(|message| format!(" ({})", self.sanitize(message))).unwrap_or_default();
        let answer = format!("{} answered {}{quoted}", origin(&reply.url), reply.response.status());
        let (repo, has_token) = (self.subject.repo, self.settings.has_credential());
        let no_repo = || {
            if self.token.is_refused() {
                return self.dead_token();
            }
            let advice = if has_token { "check that the token may read it" } else { LOG_IN };
            let cause =
                format!("there is no such {}, or it is private; check its id and type, or {advice}", repo.repo_type());
            self.fail(ErrorKind::RepoNotFound, cause)
        };
        match (reply.header("x-error-code"), status) {
            (Some("EgressLimitReached"), _) => self.fail(ErrorKind::Network, answer),
            (_, 408 | 429 | 500..) => Failure::Transient(TransientFailure {
                cause: answer,
                wait: wait(reply),
                is_unreachable: false,
                is_objection: matches!(status, 429 | 503),
            }),
            (Some("GatedRepo"), _) => self.gated(),
            (Some("RevisionNotFound"), _) => {
                self.fail(ErrorKind::RevisionNotFound, "the repo has no such branch, tag or commit")
            }
            (Some("EntryNotFound"), _) if self.subject.path.is_some() => self.subject.no_such_file().into(),
            (_, 401 | 403) if self.token.is_refused() && self.settings.is_hub(&reply.url) => self.dead_token(),
            (_, 401) if message == Some("Invalid credentials in Authorization header") => {
                self.fail(ErrorKind::Unauthorized, format_args!("the token is wrong or has expired; {LOG_IN}"))
            }
            (Some("RepoNotFound"), _) => no_repo(),
            // A file server's refusal says nothing about the repo or the user.
            _ if !self.settings.is_hub(&reply.url) => self.fail(ErrorKind::Network, answer),
            (_, 401) => no_repo(),
            (_, 403) => self.fail(ErrorKind::Unauthorized, format_args!("{answer}; check the token's permissions")),
            // Mirrors do not say what is missing.
            (_, 404) if self.subject.path.is_some() => {
                self.fail(ErrorKind::EntryNotFound, format_args!("{answer}; check the file, the revision and the repo"))
            }
            (_, 404) if self.subject.revision.to_string() == "main" => no_repo(),
            (_, 404) => {
                self.fail(ErrorKind::RevisionNotFound, format_args!("{answer}; check the revision and the repo"))
            }
            _ => self.bad_reply(answer),
        }
    }

    /// The token was refused, and the request fails without it too.
    fn dead_token(&self) -> Failure {
        self.token.note_missed();
        let cause = format!("{}, and the repo is not open without one; {LOG_IN}", login::refusal(self.settings));
        Failure::Intercepted(self.subject.error(ErrorKind::Unauthorized, cause))
    }

    pub fn gated(&self) -> Failure {
        if self.token.is_refused() {
            return self.dead_token();
        }
        let then = match self.settings.has_credential() {
            true => "with the token's account, and let the token read gated repos",
            false => "and then set HF_TOKEN, or run `hf auth login`",
        };
        self.fail(
            ErrorKind::GatedRepo,
            format_args!("the repo is gated; ask for access at {} {then}", self.repo_page()),
        )
    }
}

fn wait(reply: &Reply) -> Duration {
    // The Hub counts whole seconds, and may round down.
    let refill = reply.headers("ratelimit").filter_map(headers::rate_limit_wait).max();
    let refill = refill.map(|refill| refill.saturating_add(Duration::from_secs(1)));
    // The server's own clock, since ours may be wrong.
    let now = reply.header("date").and_then(|date| httpdate::parse_http_date(date).ok());
    let asked =
        reply.header("retry-after").and_then(|text| headers::retry_after(text, now.unwrap_or_else(SystemTime::now)));
    refill.max(asked).unwrap_or_default()
}
