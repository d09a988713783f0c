//! Fetching one range of a file.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use url::Url;

use super::failure::{Attempt, Failure, origin};
use super::headers;
use super::reply::Reply;
use super::session::{Ask, Session};
use crate::base::control::Cancel;
use crate::base::error::{ErrorKind, Result};
use crate::base::threads::locked;

/// The bytes that one connection is to fetch.
pub struct RangeClaim {
    pub start: u64,
    pub end: u64,
    /// How many bytes have come.
    pub received: AtomicU64,
    pub began: Instant,
    /// Set when the download stops, or when other connections take over.
    pub stop: Cancel,
}

impl RangeClaim {
    pub fn new(start: u64, end: u64, stop: &Cancel) -> Self {
        Self { start, end, received: AtomicU64::new(0), began: Instant::now(), stop: stop.child() }
    }

    /// Bytes a second, with the wait for the reply counted in.
    pub fn speed(&self) -> f64 {
        self.received.load(Relaxed) as f64 / self.began.elapsed().as_secs_f64().max(1e-6)
    }
}

/// A reply that holds bytes of the file, from `start` on.
pub struct Answer<'a> {
    reply: Reply<'a>,
    start: u64,
}

impl Answer<'_> {
    /// Whether the server ignored the range.
    pub fn is_whole_file(&self) -> bool {
        self.reply.status == 200
    }

    /// Where the redirects led.
    pub fn url(&self) -> &Url {
        &self.reply.url
    }

    /// Where to ask for further ranges of the file at `url`, if ranges are served.
    pub fn link(&self, session: &Session, url: &Url) -> Option<Url> {
        // The token reaches the Hub behind a mirror only by way of the mirror's redirect.
        let is_behind_mirror = session.settings.is_hub(self.url()) && self.url().origin() != url.origin();
        let place = if is_behind_mirror || session.is_resolve(self.url()) { url } else { self.url() };
        (!self.is_whole_file()).then(|| place.clone())
    }
}

/// Asks at `signed`, where the Hub led before. When that link is refused, it has expired, and the Hub is asked again.
fn request<'a>(session: &Session<'a>, url: &Url, signed: Option<&Url>, claim: &RangeClaim) -> Attempt<Reply<'a>> {
    let ranged = |url| session.follow(Ask::Range(claim.start, claim.end), url, |_| false);
    if let Some(signed) = signed {
        let reply = ranged(signed)?;
        if signed == url || !matches!(reply.status, 400..=407 | 410) {
            return Ok(reply);
        }
    }
    let reply = session.follow(Ask::FirstRange(claim.start, claim.end), url, |_| false)?;
    // A mirror that serves the bytes itself has begun to send all of them, or has refused that many.
    let wants_range = matches!(reply.status, 200 | 400 | 403 | 413 | 416) && reply.header("x-error-code").is_none();
    if !wants_range || session.settings.is_mirror || !session.is_resolve(&reply.url) {
        return Ok(reply);
    }
    drop(reply);
    ranged(url)
}

pub fn ask<'a>(
    session: &Session<'a>,
    url: &Url,
    signed: Option<&Url>,
    claim: &RangeClaim,
    size: u64,
) -> Attempt<Answer<'a>> {
    let reply = request(session, url, signed, claim)?;
    let wrong_size = |sent: &dyn std::fmt::Display| {
        session.fail(ErrorKind::Mismatch, format!("{} sends {sent} bytes, but the file has {size}", origin(&reply.url)))
    };
    let (length, range) = (reply.content_length(), reply.header("content-range"));
    let start = match reply.status {
        200 => 0,
        206 => headers::start_of_part(range, length, claim.start, size)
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
    match (reply.status, length) {
        (200, Some(length)) if length != size => Err(wrong_size(&length)),
        (200, None) if reply.is_html() && !is_page => Err(session.web_page(&reply)),
        _ => Ok(Answer { reply, start }),
    }
}

/// Hands `put` the reply's bytes with their offsets, up to the claim's end or, if the server ignored the range, the
/// file's.
pub fn receive(
    session: &Session,
    answer: Answer,
    claim: &RangeClaim,
    size: u64,
    put: &mut dyn FnMut(u64, &[u8]) -> Result<()>,
) -> Attempt<()> {
    let end = if answer.is_whole_file() { size } else { claim.end };
    let Answer { mut reply, start: mut offset } = answer;
    // Some servers send less than was asked for, and say so.
    let end = reply.content_length().map_or(end, |length| end.min(offset.saturating_add(length)));
    let is_read_whole = reply.content_length().is_none_or(|length| length == end - offset);
    let (rate_limit, url) = (&session.settings.rate_limit, reply.url.clone());
    while offset < end {
        let bytes = session.read(&mut reply, &url, end - offset)?;
        let length = bytes.len() as u64;
        if length == 0 {
            return Err(Failure::stopped_short(&url));
        }
        put(offset, bytes)?;
        claim.received.fetch_add(length, Relaxed);
        offset += length;
        rate_limit.pay(length, &claim.stop)?;
    }
    if is_read_whole {
        reply.let_end();
    }
    if offset > claim.start { Ok(()) } else { Err(Failure::transient(format!("{} sent no bytes", origin(&url)))) }
}

/// Fetches a small range into memory, and gives at least its first byte. `signed` keeps where the Hub led.
pub fn read(
    session: &Session,
    url: &Url,
    signed: &Mutex<Option<Url>>,
    range: &Range<u64>,
    size: u64,
) -> Attempt<Vec<u8>> {
    let (claim, known) = (RangeClaim::new(range.start, range.end, &session.cancel), locked(signed).clone());
    let answer = ask(session, url, known.as_ref(), &claim, size)?;
    *locked(signed) = answer.link(session, url);
    if answer.is_whole_file() {
        return Err(session.fail(ErrorKind::Unsupported, "the server has no ranges"));
    }
    let mut piece = Vec::new();
    receive(session, answer, &claim, size, &mut |offset, bytes| {
        piece.extend_from_slice(bytes.get(range.start.saturating_sub(offset) as usize..).unwrap_or_default());
        Ok(())
    })?;
    if piece.is_empty() { Err(Failure::stopped_short(url)) } else { Ok(piece) }
}
