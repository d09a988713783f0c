//! Streaming one file into the writer, with one request at a time.

use url::Url;

use super::failure::{Attempt, Failure, origin};
use super::headers;
use super::retry::Backoff;
use super::session::{Ask, Session};
use crate::base::error::{ErrorKind, Result};
use crate::write::writer::Writer;

/// Is told how a transfer gets on.
pub struct Observer<'a> {
    /// Is told where each reply starts.
    pub restarted_at: &'a dyn Fn(u64),
    /// Is told how many bytes came, and how many of them were new.
    pub received: &'a dyn Fn(u64, u64),
    pub failed: &'a dyn Fn(&Failure),
}

/// Gives whether the last attempt began with the bytes of an earlier one.
pub fn fill(session: &Session, url: &Url, writer: &mut Writer, observer: &Observer) -> Result<bool> {
    let mut backoff = Backoff::for_bytes(session, 0);
    let (mut mark, mut may_lower_mark) = (writer.offset(), true);
    loop {
        let has_earlier_bytes = writer.offset() > 0;
        let Err(failure) = receive(session, url, writer, observer) else { return Ok(has_earlier_bytes) };
        (observer.failed)(&failure);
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
fn receive(session: &Session, url: &Url, writer: &mut Writer, observer: &Observer) -> Attempt<()> {
    let (offset, size) = (writer.offset(), writer.size());
    let mut reply = session.follow(Ask::BytesFrom(offset), url, |_| false)?;
    let length = reply.content_length();
    let start = match reply.status {
        200 => 0,
        206 => headers::start_of_part(reply.header("content-range"), length, offset, size)
            .ok_or_else(|| session.bad_reply("it holds another range than was asked for"))?,
        416 if offset > 0 => {
            drop(reply);
            writer.restart()?;
            return receive(session, url, writer, observer);
        }
        _ => return Err(session.refused(&reply)),
    };
    // A stored archive may be labelled with its own compression, and then has the length that is due.
    if length != Some(size - start) {
        session.require_uncompressed(&reply)?;
    }
    // A login page in place of the file must not cost the partial. Its length gives it away, if it has one.
    let mut to_skip = 0;
    match (reply.status, length) {
        (200, Some(length)) if length != size => {
            let cause = format!("{} sends {length} bytes, but the file has {size}", origin(&reply.url));
            return Err(session.fail(ErrorKind::Mismatch, cause));
        }
        (200, None) => to_skip = offset,
        _ if start != offset => writer.restart()?,
        _ => {}
    }
    (observer.restarted_at)(writer.offset());
    let (rate_limit, url) = (&session.settings.rate_limit, reply.url.clone());
    loop {
        // One more than is due, so that the writer sees a surplus.
        match session.read(&mut reply, &url, (size - start).saturating_add(1)) {
            Ok(bytes @ [_, ..]) => {
                let length = bytes.len() as u64;
                let skipped = to_skip.min(length);
                to_skip -= skipped;
                writer.append(&bytes[skipped as usize..])?;
                (observer.received)(length, length - skipped);
                rate_limit.pay(length, &session.cancel)?;
            }
            // The hash decides now, however the reply ended.
            _ if writer.offset() == size => return Ok(()),
            Ok(_) => return Err(Failure::stopped_short(&url)),
            Err(failure) => return Err(failure),
        }
    }
}
