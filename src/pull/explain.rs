//! Turning a reply or a broken connection into a failure that says what the user can do.

use std::fmt::Display;
use std::time::{Duration, SystemTime};

use url::Url;

use super::failure::{Failure, TransientFailure, origin};
use super::headers;
use super::login::{self, LOG_IN};
use super::reply::{Interruption, Reply};
use super::session::Session;
use super::transport::TransportFailure;
use crate::base::error::{Error, ErrorKind};
use crate::base::limits::MAX_HEADER_BYTES;
use crate::base::names::repo::RepoType;

impl Session<'_> {
    pub fn repo_page(&self, base: &str) -> String {
        let repo = self.subject.repo;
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
        let mut words = words.to_string().replace(self.settings.base(), &self.settings.shown());
        for secret in [&self.settings.token, &self.settings.login].into_iter().flatten() {
            words = words.replace(secret, "<hidden>");
        }
        words.chars().take(300).map(|next| if next.is_control() { ' ' } else { next }).collect()
    }

    pub fn bad_reply(&self, cause: impl Display) -> Failure {
        let (cause, endpoint) = (self.sanitize(cause), self.settings.shown());
        self.fail(ErrorKind::BadReply, format_args!("bad reply: {cause}; check that {endpoint} is a Hub or its mirror"))
    }

    pub fn web_page(&self, reply: &Reply) -> Failure {
        let (sender, endpoint) = (origin(&reply.url), self.settings.shown());
        let advice = format!("log in to the network, or check that {endpoint} is a Hub or its mirror");
        let cause = format!("{sender} answered with a web page; {advice}");
        Failure::Intercepted(self.subject.error(ErrorKind::BadReply, cause))
    }

    pub fn past_limit(&self, what: &str, limit: impl Display, unit: &str) -> Failure {
        self.fail(ErrorKind::LimitExceeded, format_args!("{what} has more than the limit of {limit} {unit}"))
    }

    /// A failure below HTTP.
    pub fn broken(&self, url: &Url, interruption: Interruption) -> Failure {
        let place = origin(url);
        let (failure, cause) = match interruption {
            Interruption::Cancelled => return Error::new(ErrorKind::Cancelled, "cancelled").into(),
            Interruption::Silent(time) => {
                return Failure::timed_out(format!("{place} timed out after {time:?} of silence"));
            }
            // An app's message may quote the URL, whose query may be a signature.
            Interruption::Failed(failure, cause) => match url.query().filter(|query| !query.is_empty()) {
                Some(query) => (failure, self.sanitize(cause.replace(query, "<hidden>"))),
                None => (failure, self.sanitize(cause)),
            },
        };
        match failure {
            TransportFailure::Interrupted if cause.is_empty() => {
                Failure::transient(format!("the connection to {place} was cut"))
            }
            TransportFailure::Interrupted => Failure::transient(format!("the connection to {place} was cut: {cause}")),
            TransportFailure::Unreachable => Failure::Transient(TransientFailure {
                cause: format!("{place} cannot be reached: {cause}"),
                wait: Duration::ZERO,
                is_outage: true,
                is_objection: true,
            }),
            TransportFailure::Refused => {
                self.fail(ErrorKind::Network, format_args!("{place} cannot be reached: {cause}"))
            }
            TransportFailure::Malformed => self.bad_reply(cause),
            TransportFailure::HeadTooLong => self.past_limit("the reply's head", MAX_HEADER_BYTES, "bytes"),
        }
    }

    /// A reply that is neither a success nor a redirect.
    pub fn refused(&self, reply: &Reply) -> Failure {
        let (status, message) = (reply.status, reply.header("x-error-message"));
        let quoted = message.map(|message| format!(" ({})", self.sanitize(message))).unwrap_or_default();
        let reason = ::http::StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
        let answer = format!("{} answered {status} {}{quoted}", origin(&reply.url), reason.unwrap_or("-"));
        let (repo, has_token) = (self.subject.repo, self.settings.has_credential());
        let no_repo = || {
            if self.call.token.is_refused() {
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
                is_outage: false,
                is_objection: matches!(status, 429 | 503),
            }),
            (Some("GatedRepo"), _) => self.gated(),
            (Some("RevisionNotFound"), _) => {
                self.fail(ErrorKind::RevisionNotFound, "the repo has no such branch, tag or commit")
            }
            (Some("EntryNotFound"), _) if self.subject.path.is_some() => self.subject.no_such_file().into(),
            (_, 401 | 403) if self.call.token.is_refused() && self.settings.is_hub(&reply.url) => self.dead_token(),
            (_, 401) if message == Some("Invalid credentials in Authorization header") => {
                self.fail(ErrorKind::Unauthorized, format_args!("the token is wrong or has expired; {LOG_IN}"))
            }
            (Some("RepoNotFound"), _) => no_repo(),
            // A file server's refusal says nothing about the repo or the user.
            _ if !self.settings.is_hub(&reply.url) => self.fail(ErrorKind::Network, answer),
            (_, 407) => self.fail(ErrorKind::Network, format_args!("{answer}; check the proxy's user and password")),
            (_, 410 | 451) => self.fail(ErrorKind::BadReply, format_args!("{answer}; it is not offered here")),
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
        self.call.token.note_missed();
        let cause = format!("{}, and the repo is not open without one; {LOG_IN}", login::refusal(self.settings));
        Failure::Intercepted(self.subject.error(ErrorKind::Unauthorized, cause))
    }

    pub fn gated(&self) -> Failure {
        if self.call.token.is_refused() {
            return self.dead_token();
        }
        let then = match self.settings.has_credential() {
            true => "with the token's account, and let the token read gated repos",
            false => "and then set HF_TOKEN, or run `hf auth login`",
        };
        self.fail(
            ErrorKind::GatedRepo,
            format_args!("the repo is gated; ask for access at {} {then}", self.repo_page(&self.settings.shown())),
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
