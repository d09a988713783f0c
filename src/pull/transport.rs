//! What an app's HTTP stack supplies, and the channel through which it hands a reply over.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::base::control::Cancel;
use crate::base::limits::MAX_HEADER_BYTES;
use crate::base::threads::locked;

/// How much of a body may wait for the library, before the transport has to.
const BUFFER_BYTES: usize = 128 << 10;

/// Sends HTTP requests. It needs to know nothing of the Hub.
///
/// The library does the rest: redirects, ranges, resuming, retries, timeouts, and where the token may go.
///
/// ```
/// use hfcache::{Request, Response, Transport};
///
/// struct Teapot;
///
/// impl Transport for Teapot {
///     fn send(&self, _: Request, response: Response) {
///         response.status(418);
///         response.header("Content-Type", "text/plain");
///         response.body(b"short and stout");
///         response.finish();
///     }
/// }
/// ```
pub trait Transport: Send + Sync + 'static {
    /// Sends `request` as it is, and passes what comes back to `response`. It must not follow a redirect, unpack the
    /// body or answer from a cache.
    ///
    /// Each call has a thread of its own. It may block there until the reply has ended, or return at once and use
    /// `response` from any thread. When the library gives a request up, it does not wait for a call that is stuck.
    fn send(&self, request: Request, response: Response);

    /// Is told that the handle's last pull has ended, so that all but `keep` idle connections should close.
    fn close_idle(&self, keep: usize) {
        let _ = keep;
    }
}

/// One HTTP request. It has no body.
#[derive(Clone)]
#[non_exhaustive]
pub struct Request {
    /// `GET` or `HEAD`.
    pub method: &'static str,
    /// An absolute `http` or `https` URL, already encoded. Its query may be a signature, so keep it out of logs.
    pub url: String,
    /// Names in lower case, and values. One may hold the token.
    pub headers: Vec<(&'static str, String)>,
}

/// Shows no token or signature.
impl std::fmt::Debug for Request {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.method, self.url.split('?').next().unwrap_or_default())
    }
}

/// Why a request got no whole reply. It decides whether the request is repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TransportFailure {
    /// The connection broke or timed out. The request is repeated. Give this one when in doubt.
    Interrupted,
    /// No connection was made. The request is repeated, unless the cache can answer.
    Unreachable,
    /// Repeating it would not help, as with a certificate or a proxy's rule.
    Refused,
    /// What came back is not HTTP.
    Malformed,
    /// The status line and the headers have more than [`MAX_HEADER_BYTES`].
    HeadTooLong,
}

/// Takes one reply: the status, each header, the body in pieces of any size, and then the end.
///
/// Dropping it without [`finish`](Self::finish) or [`fail`](Self::fail) counts as a broken connection.
pub struct Response(pub(super) Arc<Channel>);

#[derive(Default)]
pub(super) struct Channel {
    state: Mutex<Received>,
    changed: Condvar,
    /// Set when the library wants no more.
    given_up: Cancel,
}

#[derive(Default)]
pub(super) struct Received {
    pub status: Option<u16>,
    pub headers: Vec<(String, String)>,
    head_bytes: usize,
    pub has_body: bool,
    pub body: Vec<u8>,
    pub end: Option<Result<(), (TransportFailure, String)>>,
    on_cancel: Option<Box<dyn FnOnce() + Send>>,
}

impl Channel {
    pub fn state(&self) -> MutexGuard<'_, Received> {
        locked(&self.state)
    }

    pub fn change<T>(&self, change: impl FnOnce(&mut Received) -> T) -> T {
        let result = change(&mut self.state());
        self.changed.notify_all();
        result
    }

    /// Gives the state once `is_ready`, or after `timeout`.
    pub fn wait(&self, timeout: Duration, is_ready: impl Fn(&Received) -> bool) -> MutexGuard<'_, Received> {
        let waited = self.changed.wait_timeout_while(self.state(), timeout, |state| !is_ready(state));
        waited.unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn give_up(&self) {
        let on_cancel = self.change(|state| {
            self.given_up.cancel();
            state.on_cancel.take()
        });
        on_cancel.into_iter().for_each(|cancel| cancel());
    }

    /// Only the first end counts.
    fn end(&self, end: Result<(), (TransportFailure, String)>) {
        let unused = self.change(|state| {
            state.end.get_or_insert(end);
            state.on_cancel.take()
        });
        drop(unused);
    }
}

impl Response {
    /// Gives the status code. A second call before the body starts the reply anew, as after a proxy's own answer.
    pub fn status(&self, code: u16) {
        let mut state = self.0.state();
        if !state.has_body {
            (state.status, state.headers, state.head_bytes) = (Some(code), Vec::new(), 0);
        }
    }

    /// Adds a header. The name may have any letter case, and space around either part is dropped.
    pub fn header(&self, name: &str, value: &str) {
        let mut state = self.0.state();
        state.head_bytes = state.head_bytes.saturating_add(name.len() + value.len() + 1);
        if state.head_bytes <= MAX_HEADER_BYTES && !state.has_body {
            state.headers.push((name.trim().to_ascii_lowercase(), value.trim().to_owned()));
        } else if !state.has_body {
            drop(state);
            self.0.end(Err((TransportFailure::HeadTooLong, String::new())));
        }
    }

    /// Adds bytes of the body, and waits while the disk or the rate limit is behind. False means: stop the request.
    pub fn body(&self, mut bytes: &[u8]) -> bool {
        while !bytes.is_empty() {
            let is_over = |state: &Received| self.is_cancelled() || state.end.is_some();
            let mut state =
                self.0.wait(Duration::from_secs(60), |state| state.body.len() < BUFFER_BYTES || is_over(state));
            if is_over(&state) {
                return false;
            }
            let (fitting, rest) = bytes.split_at(bytes.len().min(BUFFER_BYTES - state.body.len()));
            state.body.reserve_exact(fitting.len());
            state.body.extend_from_slice(fitting);
            (state.has_body, bytes) = (true, rest);
            drop(state);
            self.0.changed.notify_all();
        }
        true
    }

    /// Ends a reply that has arrived, whatever its status.
    pub fn finish(self) {
        self.0.end(Ok(()));
    }

    /// Ends a request that has failed. The `cause` is for people.
    pub fn fail(self, failure: TransportFailure, cause: &str) {
        self.0.end(Err((failure, cause.to_owned())));
    }

    /// Whether the library has given the request up, because it was cancelled, timed out or has what it needs.
    pub fn is_cancelled(&self) -> bool {
        self.0.given_up.is_cancelled()
    }

    /// Has `cancel` called when the library gives the request up, or now if it has. It must not block. If the reply
    /// ends first, it is dropped uncalled.
    pub fn on_cancel(&self, cancel: impl FnOnce() + Send + 'static) {
        let mut state = self.0.state();
        if self.is_cancelled() {
            drop(state);
            return cancel();
        }
        let replaced = state.on_cancel.replace(Box::new(cancel));
        drop((state, replaced));
    }

    #[cfg(feature = "hub")]
    pub(crate) fn cancel_token(&self) -> &Cancel {
        &self.0.given_up
    }
}

impl Drop for Response {
    fn drop(&mut self) {
        self.0.end(Err((TransportFailure::Interrupted, String::new())));
    }
}

impl std::fmt::Debug for Response {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Response").field("is_cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
