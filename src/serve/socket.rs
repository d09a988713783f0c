//! A client's socket. It knows how long the client has kept the server waiting, and it sends files with `sendfile`.
//!
//! hyper writes only from memory. So a body announces a part of a file here, waits until hyper has flushed all that
//! comes before, and then gives hyper as many zeros. The socket sends the file's bytes in their place.

use std::fs::File;
use std::io::{self, IoSlice, Read, Seek, SeekFrom};
use std::ops::Range;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use hfcache::Lease;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

const COPY_BYTES: usize = 256 << 10;

pub struct FilePart {
    pub file: File,
    pub range: Range<u64>,
    pub _lease: Option<Arc<Lease>>,
}

struct State {
    /// When the last request came, or the client last took bytes. A part of a request does not count.
    active: Instant,
    is_answering: bool,
    is_write_blocked: bool,
    announced: Option<FilePart>,
}

/// What a connection's socket, its replies and the list of connections share.
pub struct Client(Mutex<State>);

/// How long the server has waited for a client, and for what.
pub struct Wait {
    pub time: Duration,
    /// If not, the server waits for a request.
    pub is_in_reply: bool,
}

impl Client {
    pub fn new() -> Self {
        Self(Mutex::new(State {
            active: Instant::now(),
            is_answering: false,
            is_write_blocked: false,
            announced: None,
        }))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.0)
    }

    /// While a reply is being made, only a socket that takes no bytes is the client's fault.
    pub fn set_answering(&self, is_answering: bool) {
        let mut state = self.state();
        (state.is_answering, state.active) = (is_answering, Instant::now());
    }

    pub fn wait(&self) -> Option<Wait> {
        let state = self.state();
        (state.is_write_blocked || !state.is_answering)
            .then(|| Wait { time: state.active.elapsed(), is_in_reply: state.is_write_blocked })
    }

    pub fn announce(&self, part: FilePart) {
        self.state().announced = Some(part);
    }

    /// Whether what hyper writes next is replaced by the part that was announced. The task is woken when it is.
    pub fn is_part_begun(&self) -> bool {
        self.state().announced.is_none()
    }

    fn note_write(&self, is_blocked: bool) {
        let mut state = self.state();
        if !(is_blocked && state.is_write_blocked) {
            state.active = Instant::now();
        }
        state.is_write_blocked = is_blocked;
    }
}

pub struct Socket {
    stream: TcpStream,
    client: Arc<Client>,
    part: Option<FilePart>,
}

impl Socket {
    pub fn new(stream: TcpStream, client: Arc<Client>) -> Self {
        Self { stream, client, part: None }
    }

    fn poll_send(&mut self, cx: &mut Context, buffers: &[IoSlice]) -> Poll<io::Result<usize>> {
        let Some(part) = &mut self.part else { return Pin::new(&mut self.stream).poll_write_vectored(cx, buffers) };
        let zeros = buffers.iter().find(|buffer| !buffer.is_empty()).filter(|buffer| buffer[0] == 0);
        let zeros = zeros.ok_or_else(|| io::Error::other("something else was written in the midst of a file"))?;
        let length = (part.range.end - part.range.start).min(zeros.len() as u64) as usize;
        let sent = loop {
            ready!(self.stream.poll_write_ready(cx))?;
            match send(&self.stream, &part.file, part.range.start, length) {
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
                // With 0, for a file that has shrunk, hyper closes the connection.
                sent => break sent?,
            }
        };
        part.range.start += sent as u64;
        if part.range.is_empty() {
            self.part = None;
        }
        Poll::Ready(Ok(sent))
    }
}

#[cfg(target_os = "linux")]
fn send(stream: &TcpStream, file: &File, offset: u64, length: usize) -> io::Result<usize> {
    let sendfile = || Ok(rustix::fs::sendfile(stream, file, Some(&mut { offset }), length)?);
    match stream.try_io(tokio::io::Interest::WRITABLE, sendfile) {
        // Not every file system has it.
        Err(error) if error.kind() == io::ErrorKind::InvalidInput => copy(stream, file, offset, length),
        sent => sent,
    }
}

#[cfg(not(target_os = "linux"))]
use copy as send;

use super::locked;

fn copy(stream: &TcpStream, mut file: &File, offset: u64, length: usize) -> io::Result<usize> {
    let mut buffer = vec![0; length.min(COPY_BYTES)];
    file.seek(SeekFrom::Start(offset))?;
    let length = file.read(&mut buffer)?;
    stream.try_write(&buffer[..length])
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(cx, buffer)
    }
}

impl AsyncWrite for Socket {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(mut self: Pin<&mut Self>, cx: &mut Context, buffers: &[IoSlice]) -> Poll<io::Result<usize>> {
        let sent = self.poll_send(cx, buffers);
        self.client.note_write(sent.is_pending());
        sent
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// hyper calls this when its buffer is empty. TCP itself has nothing to flush.
    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        let announced = self.client.state().announced.take();
        if announced.is_some() {
            self.part = announced;
            cx.waker().wake_by_ref();
        }
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(cx)
    }
}
