//! Streaming one file into the writer, with one request at a time.

use std::io::Read;

use url::Url;

use super::failure::{Attempt, Failure, origin};
use super::headers;
use super::rate::RateLimit;
use super::retry::Backoff;
use super::session::{Ask, Session};
use crate::base::error::{ErrorKind, Result};
use crate::write::writer::Writer;

/// Whom a transfer answers to.
pub struct Watcher<'a> {
    pub rate: &'a RateLimit,
    /// Is told where each reply starts.
    pub restarted_at: &'a dyn Fn(u64),
    /// Is told how many bytes came, and how many of them were new.
    pub received: &'a dyn Fn(u64, u64),
    pub failed: &'a dyn Fn(&Failure),
}

/// Gives whether the last attempt began with the bytes of an earlier one.
pub fn fill(session: &Session, url: &Url, writer: &mut Writer, watcher: &Watcher) -> Result<bool> {
    let mut backoff = Backoff::new(session, &|| false);
    let (mut mark, mut may_lower_mark) = (writer.offset(), true);
    loop {
        let is_pieced = writer.offset() > 0;
        let Err(failure) = receive(session, url, writer, watcher) else { return Ok(is_pieced) };
        (watcher.failed)(&failure);
        // Only once, or a server that restarts the file every time would never be given up.
        if writer.offset() < mark && may_lower_mark {
            (mark, may_lower_mark) = (0, false);
        }
        if writer.offset() > mark {
            mark = writer.offset();
            backoff.note_progress();
        }
        backoff.wait_after(failure)?;
    }
}

/// Each attempt starts at the Hub, since the signed link that it redirects to expires.
fn receive(session: &Session, url: &Url, writer: &mut Writer, watcher: &Watcher) -> Attempt<()> {
    let (offset, size) = (writer.offset(), writer.size());
    let mut reply = session.follow(Ask::BytesFrom(offset), url, |_| false)?;
    let start = match reply.status() {
        200 => 0,
        206 => (reply.header("content-range").and_then(headers::range_start))
            .filter(|start| [0, offset].contains(start))
            .ok_or_else(|| session.bad_reply("it holds another range than was asked for"))?,
        416 if offset > 0 => {
            writer.restart()?;
            return receive(session, url, writer, watcher);
        }
        _ => return Err(session.refused(&reply)),
    };
    let length = reply.response.body().content_length();
    // A stored archive may be labelled with its own compression, and then has the length that is due.
    if length != Some(size - start) {
        session.require_uncompressed(&reply)?;
    }
    // A login page in place of the file must not cost the partial. Its length gives it away, if it has one.
    let mut to_skip = 0;
    match (reply.status(), length) {
        (200, Some(length)) if length != size => {
            let cause = format!("{} sends {length} bytes, but the file has {size}", origin(&reply.url));
            return Err(session.fail(ErrorKind::Mismatch, cause));
        }
        (200, None) => to_skip = offset,
        _ if start != offset => writer.restart()?,
        _ => {}
    }
    (watcher.restarted_at)(writer.offset());
    let (mut buffer, mut body) = (Vec::new(), reply.response.body_mut().as_reader());
    loop {
        // One more than is due, so that the writer sees a surplus.
        buffer.resize(watcher.rate.read_size((size - start).saturating_add(1)), 0);
        match body.read(&mut buffer) {
            Ok(length @ 1..) => {
                let skipped = to_skip.min(length as u64);
                to_skip -= skipped;
                writer.append(&buffer[skipped as usize..length])?;
                (watcher.received)(length as u64, length as u64 - skipped);
                watcher.rate.pay(length as u64, &session.cancel)?;
            }
            // The hash decides now, however the reply ended.
            _ if writer.offset() == size => return Ok(()),
            Ok(_) => return Err(Failure::transient(format!("{} stopped short of the end", origin(&reply.url)))),
            Err(error) => return Err(session.broken(&reply.url, error.into())),
        }
    }
}
