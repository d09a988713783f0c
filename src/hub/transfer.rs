//! Streaming one file into the writer.

use std::io::Read;

use url::Url;

use super::client::Hub;
use super::failure::{Attempt, Failure, Subject, origin};
use super::headers;
use super::retry::Backoff;
use super::session::{Ask, Session};
use crate::base::error::{ErrorKind, Result};
use crate::base::parallel::Meter;
use crate::read::lookup::CachedFile;
use crate::write::content::{Content, Destination};
use crate::write::writer::{Begin, Writer};

const READ_BYTES: u64 = 128 << 10;

/// Reports each byte of a file once, however often the file is restarted.
pub struct Gauge<'a> {
    meter: &'a Meter,
    furthest: u64,
}

impl<'a> Gauge<'a> {
    pub fn new(meter: &'a Meter) -> Self {
        Self { meter, furthest: 0 }
    }

    fn reach(&mut self, offset: u64) -> Result<()> {
        let gained = offset.saturating_sub(self.furthest);
        self.furthest += gained;
        self.meter.advance(gained)
    }
}

impl Hub {
    /// Links the content if the cache has it, and fetches it if not.
    pub(super) fn obtain(
        &self,
        subject: Subject,
        destination: &Destination,
        content: &Content,
        force: bool,
        gauge: &mut Gauge,
    ) -> Result<CachedFile> {
        let (cache, control) = (self.cache(), gauge.meter.control());
        let mut may_resume = true;
        loop {
            let begun = match force || !may_resume {
                true => Begin::Writer(Box::new(cache.begin_overwrite(destination, content, &control)?)),
                false => cache.begin_write(destination, content, &control)?,
            };
            let mut writer = match begun {
                Begin::Cached(file) => return gauge.reach(content.size).map(|()| file),
                Begin::Writer(writer) => writer,
            };
            let mut is_pieced = writer.offset() > 0;
            gauge.reach(writer.offset())?;
            if writer.offset() < writer.size() {
                let session = self.session(Subject { path: Some(&destination.path), ..subject }, &control)?;
                let url = session.file_url(destination.commit.as_str(), &destination.path)?;
                is_pieced |= fill(&session, &url, &mut writer, gauge)?;
            }
            match writer.commit(&control) {
                // The fault may lie in the part that an earlier download or reply left.
                Err(error) if error.kind() == ErrorKind::Mismatch && is_pieced && may_resume => may_resume = false,
                done => return done,
            }
        }
    }
}

/// Gives whether the last attempt began with the bytes of an earlier one.
fn fill(session: &Session, url: &Url, writer: &mut Writer, gauge: &mut Gauge) -> Result<bool> {
    let mut backoff = Backoff::new(session, &|| false);
    let (mut mark, mut may_lower_mark) = (writer.offset(), true);
    loop {
        let is_pieced = writer.offset() > 0;
        let Err(failure) = receive(session, url, writer, gauge) else { return Ok(is_pieced) };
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
fn receive(session: &Session, url: &Url, writer: &mut Writer, gauge: &mut Gauge) -> Attempt<()> {
    let (offset, size) = (writer.offset(), writer.size());
    let mut reply = session.follow(Ask::BytesFrom(offset), url, |_| false)?;
    let start = match reply.status() {
        200 => 0,
        206 => (reply.header("content-range").and_then(headers::range_start))
            .filter(|start| [0, offset].contains(start))
            .ok_or_else(|| session.bad_reply("it holds another range than was asked for"))?,
        416 if offset > 0 => {
            writer.restart()?;
            return receive(session, url, writer, gauge);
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
    // One more than is due, so that the writer sees a surplus.
    let mut buffer = vec![0; READ_BYTES.min((size - start).saturating_add(1)) as usize];
    let mut body = reply.response.body_mut().as_reader();
    loop {
        match body.read(&mut buffer) {
            Ok(length @ 1..) => {
                let skipped = to_skip.min(length as u64);
                to_skip -= skipped;
                writer.append(&buffer[skipped as usize..length])?;
            }
            // The hash decides now, however the reply ended.
            _ if writer.offset() == size => return Ok(()),
            Ok(_) => return Err(Failure::transient(format!("{} stopped short of the end", origin(&reply.url)))),
            Err(error) => return Err(session.broken(&reply.url, error.into())),
        }
        gauge.reach(writer.offset())?;
    }
}
