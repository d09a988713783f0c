//! The body of a reply: bytes in memory, a file, or a file that is still arriving.

use std::io;
use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use hfcache::{Arrival, ArrivingFile, Cache};
use hyper::body::{Bytes, Frame};
use tokio::time::{Instant, Sleep};

use super::held;
use super::pulls::{Pull, Pulls};
use super::refusal::{Refusal, Result};
use super::socket::{Client, FilePart};
use super::trickle;

/// What hyper is given in place of a file's bytes: see `socket`. Its length is the most that one system call sends.
static ZEROS: LazyLock<Bytes> = LazyLock::new(|| vec![0; 2 << 20].into());
/// Each client of a running pull has about one such buffer.
const ARRIVING_BYTES: usize = 64 << 10;
const ARRIVAL_POLL_INTERVAL: Duration = Duration::from_millis(10);

pub enum Content {
    Bytes(Bytes),
    File(FilePart),
    Arriving(Box<Arriving>),
    /// What is left of a file that the socket is sending.
    Zeros(u64),
}

impl Content {
    pub const EMPTY: Self = Self::Bytes(Bytes::new());

    /// An empty part would never be taken back from the socket.
    pub fn file(part: FilePart) -> Self {
        if part.range.is_empty() { Self::EMPTY } else { Self::File(part) }
    }
}

/// A range of a file that is being pulled.
pub struct Arriving {
    cache: Cache,
    pulls: Arc<Pulls>,
    pull: Arc<Pull>,
    reader: ArrivingFile,
    range: Range<u64>,
    size: u64,
    pause: Pin<Box<Sleep>>,
    /// A step that was taken before the reply's head was sent.
    first: Option<Step>,
    last_step: Instant,
}

enum Step {
    Bytes(Bytes),
    /// The pull has ended well, and this is what remains to send.
    Rest(Content),
}

impl Arriving {
    pub fn new(cache: Cache, pulls: Arc<Pulls>, pull: Arc<Pull>, range: Range<u64>, size: u64) -> Self {
        let (reader, pause) = (pull.reader(), Box::pin(tokio::time::sleep(Duration::ZERO)));
        Self { cache, pulls, pull, reader, range, size, pause, first: None, last_step: Instant::now() }
    }

    /// Waits for the first bytes, so that a pull which fails at once can still be told by the status.
    pub async fn begin(&mut self) -> Result<()> {
        self.first = Some(std::future::poll_fn(|cx| self.poll_step(cx, false)).await?);
        Ok(())
    }

    fn poll_step(&mut self, cx: &mut Context, may_trickle: bool) -> Poll<Result<Step>> {
        loop {
            let is_trickle_due = may_trickle && self.last_step.elapsed() >= trickle::INTERVAL;
            if let Some(step) = self.first.take().map(Ok).or_else(|| self.try_step(is_trickle_due).transpose()) {
                self.last_step = Instant::now();
                return Poll::Ready(step);
            }
            self.pause.as_mut().reset(Instant::now() + ARRIVAL_POLL_INTERVAL);
            ready!(self.pause.as_mut().poll(cx));
        }
    }

    fn try_step(&mut self, is_trickle_due: bool) -> Result<Option<Step>> {
        // The last byte waits for the ref too, so that a client who has the file can count on the server to have it.
        let end = self.range.end.min(self.size.saturating_sub(1));
        // An empty read first, so that a client who waits costs no buffer.
        match (self.read(&mut [])?, self.pull.outcome()) {
            (Arrival::Ended, Some(outcome)) => {
                let file = held::open(&self.cache, outcome?.path(), self.size).map_err(|_| Refusal::unreadable())?;
                Ok(Some(Step::Rest(Content::file(FilePart { file, range: self.range.clone(), _lease: None }))))
            }
            (Arrival::Bytes(_), _) if self.range.start < end => {
                let mut buffer = vec![0; (end - self.range.start).min(ARRIVING_BYTES as u64) as usize];
                let Arrival::Bytes(length) = self.read(&mut buffer)? else { return Ok(None) };
                buffer.truncate(length);
                self.range.start += length as u64;
                Ok(Some(Step::Bytes(buffer.into())))
            }
            _ if is_trickle_due
                && self.range.start < end
                && let Some(byte) = self.pull.trickle.byte_at(self.range.start) =>
            {
                self.range.start += 1;
                Ok(Some(Step::Bytes(vec![byte].into())))
            }
            _ => Ok(None),
        }
    }

    fn read(&mut self, buffer: &mut [u8]) -> Result<Arrival> {
        self.reader.read_at(self.range.start, buffer, Duration::ZERO).map_err(|_| {
            self.pulls.suspect(&self.pull);
            Refusal::upstream_away()
        })
    }
}

/// The reply's head has the length, so an error here cuts the connection short, which every client notices.
pub struct Body {
    content: Content,
    client: Arc<Client>,
    /// It has the lease of a file that was pulled for this reply.
    _pull: Option<Arc<Pull>>,
}

impl Body {
    pub fn new(content: Content, client: Arc<Client>) -> Self {
        let pull = if let Content::Arriving(arriving) = &content { Some(arriving.pull.clone()) } else { None };
        Self { content, client, _pull: pull }
    }

    fn poll_bytes(&mut self, cx: &mut Context) -> Poll<Result<Bytes>> {
        loop {
            match &mut self.content {
                Content::Bytes(bytes) => return Poll::Ready(Ok(std::mem::take(bytes))),
                Content::Arriving(arriving) => match ready!(arriving.poll_step(cx, true))? {
                    Step::Bytes(bytes) => return Poll::Ready(Ok(bytes)),
                    Step::Rest(rest) => self.content = rest,
                },
                Content::File(FilePart { range, .. }) => {
                    let zeros = Content::Zeros(range.end - range.start);
                    if let Content::File(part) = std::mem::replace(&mut self.content, zeros) {
                        self.client.announce(part);
                        // The part begins at the next flush, and hyper may not flush again unless it is woken.
                        cx.waker().wake_by_ref();
                    }
                }
                Content::Zeros(_) if !self.client.is_part_begun() => return Poll::Pending,
                Content::Zeros(left) => {
                    let length = (*left).min(ZEROS.len() as u64);
                    *left -= length;
                    return Poll::Ready(Ok(ZEROS.slice(..length as usize)));
                }
            }
        }
    }
}

impl hyper::body::Body for Body {
    type Data = Bytes;
    type Error = io::Error;

    fn poll_frame(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        let bytes = ready!(self.poll_bytes(cx)).map_err(|refusal| io::Error::other(refusal.message))?;
        Poll::Ready((!bytes.is_empty()).then(|| Ok(Frame::data(bytes))))
    }

    fn is_end_stream(&self) -> bool {
        match &self.content {
            Content::Bytes(bytes) => bytes.is_empty(),
            Content::File(_) => false,
            Content::Arriving(arriving) => arriving.range.is_empty() && arriving.first.is_none(),
            Content::Zeros(left) => *left == 0,
        }
    }
}

impl Drop for Body {
    fn drop(&mut self) {
        self.client.set_answering(false);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
    use std::task::{Wake, Waker};

    use super::*;

    struct Woken(AtomicBool);

    impl Wake for Woken {
        fn wake(self: Arc<Self>) {
            self.0.store(true, Relaxed);
        }
    }

    #[test]
    fn a_body_that_waits_for_its_file_to_begin_has_itself_polled_again() {
        let part = FilePart { file: tempfile::tempfile().unwrap(), range: 0..1, _lease: None };
        let (mut body, woken) =
            (Body::new(Content::file(part), Arc::new(Client::new())), Arc::new(Woken(false.into())));
        assert!(body.poll_bytes(&mut Context::from_waker(&Waker::from(woken.clone()))).is_pending());
        assert!(woken.0.load(Relaxed));
    }
}
