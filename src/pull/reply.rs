//! Waiting for one reply. The transport has a thread of its own, so a timeout or a cancel ends the wait whatever it does.

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use url::Url;

use super::budget::Permit;
use super::transport::{Channel, Received, Request, Response, Transport, TransportFailure};
use crate::base::control::{CANCEL_POLL_INTERVAL, Cancel};
use crate::base::limits::MAX_CONNECTIONS;
use crate::base::threads;

/// How long a transport gets to notice that its request was given up, before its thread is left behind.
const TIME_TO_RETURN: Duration = Duration::from_millis(50);
/// How much longer it gets when the handle is dropped.
const LAST_TIME_TO_RETURN: Duration = Duration::from_millis(500);
const MOST_STUCK: usize = 2 * MAX_CONNECTIONS;

/// Why a wait for a reply, or for more of it, has ended without.
pub enum Interruption {
    Cancelled,
    Silent(Duration),
    Failed(TransportFailure, String),
}

/// A transport, and the threads of its past requests until they are joined.
pub struct Sender {
    transport: Arc<dyn Transport>,
    /// Its lock is never waited for, since a fork may have copied it in the locked state.
    threads: Mutex<Vec<JoinHandle<()>>>,
    process: u32,
}

impl Sender {
    pub fn new(transport: Arc<dyn Transport>) -> Self {
        Self { transport, threads: Mutex::default(), process: std::process::id() }
    }

    /// Joins the threads that have returned, and gives how many have not.
    fn stuck_threads(&self) -> usize {
        let Some(mut threads) = self.threads.try_lock().ok().filter(|_| self.process == std::process::id()) else {
            return 0;
        };
        threads.extract_if(.., |thread| thread.is_finished()).for_each(|thread| drop(thread.join()));
        threads.len()
    }

    fn join_threads(&self, timeout: Duration) {
        let start = Instant::now();
        while self.stuck_threads() > 0 && start.elapsed() < timeout {
            std::thread::sleep(Duration::from_micros(100).max(start.elapsed() / 4));
        }
    }

    /// For when no pull is running any more.
    pub fn rest(&self, idle_connections: usize) {
        self.join_threads(TIME_TO_RETURN);
        self.transport.close_idle(idle_connections);
    }

    /// Gives the reply once its head is there. It keeps `permit` for as long as it lasts.
    pub fn send(
        &self,
        url: &Url,
        request: Request,
        permit: Option<Permit>,
        cancel: &Cancel,
        timeout: Duration,
    ) -> Result<Reply<'_>, Interruption> {
        let unreachable = |cause: String| Interruption::Failed(TransportFailure::Unreachable, cause);
        if self.stuck_threads() >= MOST_STUCK {
            return Err(unreachable(format!("the transport is stuck in {MOST_STUCK} earlier requests")));
        }
        let (channel, transport) = (Arc::<Channel>::default(), self.transport.clone());
        let (response, sent_at) = (Response(channel.clone()), Instant::now());
        let thread = threads::spawn(move || transport.send(request, response));
        let thread = Some(thread.map_err(|error| unreachable(format!("no thread can be started: {error}")))?);
        let exchange = Exchange { sender: self, channel, thread, cancel: cancel.clone(), _permit: permit };
        exchange.wait(timeout, |state| state.has_body || state.end.is_some())?;
        let mut state = exchange.channel.state();
        let status = match (state.status, &state.end) {
            (Some(status), _) if state.has_body => status,
            (Some(status), Some(Ok(()))) => status,
            (_, Some(Err((failure, cause)))) => return Err(Interruption::Failed(*failure, cause.clone())),
            _ => return Err(Interruption::Failed(TransportFailure::Malformed, "the transport gave no status".into())),
        };
        let headers = std::mem::take(&mut state.headers);
        drop(state);
        Ok(Reply { url: url.clone(), status, sent_at, headers, chunk: Vec::new(), position: 0, exchange })
    }
}

impl Drop for Sender {
    fn drop(&mut self) {
        self.join_threads(LAST_TIME_TO_RETURN);
        // A fork has none of its parent's threads.
        if self.process != std::process::id() {
            std::mem::forget(std::mem::take(&mut self.threads));
        }
    }
}

/// A request under way. Dropping it gives the request up.
struct Exchange<'a> {
    sender: &'a Sender,
    channel: Arc<Channel>,
    thread: Option<JoinHandle<()>>,
    cancel: Cancel,
    _permit: Option<Permit>,
}

impl Exchange<'_> {
    fn wait(&self, timeout: Duration, is_ready: impl Fn(&Received) -> bool) -> Result<(), Interruption> {
        let start = Instant::now();
        while !self.cancel.is_cancelled() {
            if is_ready(
                &self.channel.wait(timeout.saturating_sub(start.elapsed()).min(CANCEL_POLL_INTERVAL), &is_ready),
            ) {
                return Ok(());
            } else if start.elapsed() >= timeout {
                return Err(Interruption::Silent(timeout));
            }
        }
        Err(Interruption::Cancelled)
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.channel.give_up();
        // A request that is cut short keeps its place in the budget until its connection has closed.
        drop(self.channel.wait(TIME_TO_RETURN, |state| state.end.is_some()));
        let _ = self.sender.threads.try_lock().map(|mut threads| threads.extend(self.thread.take()));
    }
}

pub struct Reply<'a> {
    pub url: Url,
    pub status: u16,
    pub sent_at: Instant,
    headers: Vec<(String, String)>,
    /// What was last taken from the channel, and how much of it has been read.
    chunk: Vec<u8>,
    position: usize,
    exchange: Exchange<'a>,
}

impl Reply<'_> {
    pub fn is_redirect(&self) -> bool {
        matches!(self.status, 301..=303 | 307 | 308)
    }

    pub fn is_html(&self) -> bool {
        self.header("content-type").is_some_and(|kind| kind.to_ascii_lowercase().starts_with("text/html"))
    }

    /// `name` is in lower case.
    pub fn headers(&self, name: &str) -> impl Iterator<Item = &str> {
        self.headers.iter().filter(move |(found, _)| found == name).map(|(_, value)| value.as_str())
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers(name).next()
    }

    pub fn content_length(&self) -> Option<u64> {
        let is_chunked = self.header("transfer-encoding").is_some_and(|coding| coding != "identity");
        self.header("content-length").filter(|_| !is_chunked)?.parse().ok()
    }

    /// Up to `most` further bytes of the body, and none at its end.
    pub fn read(&mut self, most: usize, timeout: Duration) -> Result<&[u8], Interruption> {
        if self.position == self.chunk.len() {
            self.exchange.wait(timeout, |state| !state.body.is_empty() || state.end.is_some())?;
            self.chunk.clear();
            self.position = 0;
            self.exchange.channel.change(|state| {
                std::mem::swap(&mut state.body, &mut self.chunk);
                match &state.end {
                    Some(Err((failure, cause))) if self.chunk.is_empty() => {
                        Err(Interruption::Failed(*failure, cause.clone()))
                    }
                    _ => Ok(()),
                }
            })?;
        }
        let start = self.position;
        self.position = self.chunk.len().min(start.saturating_add(most));
        Ok(&self.chunk[start..self.position])
    }

    /// Lets a reply end that has little or nothing left, which keeps its connection.
    pub fn let_end(&self) {
        const LONGEST_WAIT: Duration = Duration::from_millis(250);
        let _ = self.exchange.wait(LONGEST_WAIT, |state| state.end.is_some());
    }
}
