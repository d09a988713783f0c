//! Fetching one range of a file into its writer.

use std::io::Read;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use url::Url;

use super::failure::{Attempt, Failure, origin};
use super::headers;
use super::rate::RateLimit;
use super::reply::Reply;
use super::session::{Ask, Session};
use crate::base::control::Cancel;
use crate::base::error::ErrorKind;
use crate::write::writer::Writer;

/// The bytes that one connection is to fetch.
pub struct Claim {
    pub start: u64,
    pub end: u64,
    /// How many bytes have come.
    pub received: AtomicU64,
    pub began: Instant,
    /// Set when the download stops, or when other connections take over.
    pub stop: Cancel,
}

impl Claim {
    pub fn new(start: u64, end: u64) -> Self {
        Self { start, end, received: AtomicU64::new(0), began: Instant::now(), stop: Cancel::new() }
    }

    /// Bytes a second, with the wait for the reply counted in.
    pub fn speed(&self) -> f64 {
        self.received.load(Relaxed) as f64 / self.began.elapsed().as_secs_f64().max(1e-6)
    }
}

/// A reply that holds bytes of the file, from `start` on.
pub struct Answer {
    reply: Reply,
    start: u64,
}

impl Answer {
    /// Whether the server ignored the range.
    pub fn is_whole_file(&self) -> bool {
        self.reply.status() == 200
    }

    /// Where the redirects led.
    pub fn url(&self) -> &Url {
        &self.reply.url
    }
}

/// Asks at `signed`, where the Hub led before. When that link is refused, it has expired, and the Hub is asked again.
pub fn ask(session: &Session, url: &Url, signed: Option<&Url>, claim: &Claim, size: u64) -> Attempt<Answer> {
    let ask = |url| session.follow(Ask::Range(claim.start, claim.end), url, |_| false);
    let is_expired = |reply: &Reply| matches!(reply.status(), 400..=407 | 410);
    let reply = match signed.filter(|signed| *signed != url).map(ask).transpose()? {
        Some(reply) if !is_expired(&reply) => reply,
        _ => ask(url)?,
    };
    let wrong_size = |sent: &dyn std::fmt::Display| {
        session.fail(ErrorKind::Mismatch, format!("{} sends {sent} bytes, but the file has {size}", origin(&reply.url)))
    };
    let (length, range) = (reply.response.body().content_length(), reply.header("content-range"));
    let start = match reply.status() {
        200 => 0,
        206 => (range.and_then(headers::range_start))
            .filter(|start| [0, claim.start].contains(start))
            .ok_or_else(|| session.bad_reply("it holds another range than was asked for"))?,
        416 => return Err(wrong_size(&format_args!("at most {}", claim.start))),
        _ => return Err(session.refused(&reply)),
    };
    // A stored archive may be labelled with its own compression, and then has the length that is due.
    if length != Some(size - start) && length != Some(claim.end - start) {
        session.require_uncompressed(&reply)?;
    }
    // A login page in place of the file must not spoil the partial.
    let is_page =
        session.subject.path.is_some_and(|path| path.as_path().extension().is_some_and(|kind| kind == "html"));
    match (reply.status(), length) {
        (200, Some(length)) if length != size => Err(wrong_size(&length)),
        (200, None) if reply.is_html() && !is_page => Err(session.web_page(&reply)),
        _ => Ok(Answer { reply, start }),
    }
}

/// Writes the reply's bytes, up to the claim's end or, if the server ignored the range, the file's.
///
/// `count` is told how many bytes came, and how many of them were new.
pub fn receive(
    session: &Session,
    answer: Answer,
    claim: &Claim,
    writer: &Writer,
    rate: &RateLimit,
    count: &dyn Fn(u64, u64),
) -> Attempt<()> {
    let end = if answer.is_whole_file() { writer.size() } else { claim.end };
    let Answer { mut reply, start: mut offset } = answer;
    // Some servers send less than was asked for, and say so.
    let end = reply.response.body().content_length().map_or(end, |length| end.min(offset.saturating_add(length)));
    let (mut buffer, mut body) = (Vec::new(), reply.response.body_mut().as_reader());
    while offset < end {
        buffer.resize(rate.read_size(end - offset), 0);
        let length = match body.read(&mut buffer) {
            Ok(0) => return Err(Failure::transient(format!("{} stopped short of the end", origin(&reply.url)))),
            Ok(length) => length,
            Err(error) => return Err(session.broken(&reply.url, error.into())),
        };
        count(length as u64, writer.put(offset, &buffer[..length])?);
        claim.received.fetch_add(length as u64, Relaxed);
        offset += length as u64;
        rate.pay(length as u64, &claim.stop)?;
    }
    // Reading the body to its end keeps the connection.
    let _ = body.read(&mut [0]);
    if offset > claim.start { Ok(()) } else { Err(Failure::transient(format!("{} sent no bytes", origin(&reply.url)))) }
}
