//! Pulling over your own HTTP stack.
//!
//! A transport sends one request and passes the reply on. It needs to know nothing of the Hub. The library does the rest:
//! redirects, ranges, resuming, retries, timeouts, and keeping the token from other hosts. For each request:
//!
//!   1. Send its method, URL and headers as they are. Follow no redirect, unpack no body, and use no HTTP cache.
//!   2. Pass on the status, each header, and then the body in pieces of any size.
//!   3. Call hfc_request_finish or hfc_request_fail, and free the request.

use std::ffi::{CStr, CString, c_void};
use std::sync::{Arc, PoisonError, RwLock};

use super::control::UserData;
use super::guard::{free, or_neutral, owned};
use super::hub::hfc_hub_options;
use super::input::buffer;
use super::output::{c_text, lend};
use super::types::{Bytes, Index, Nullable, Owned, Text};
use crate::base::threads::with_silence;
use crate::pull::transport::{Request, Response, Transport, TransportFailure};

/// One HTTP request, which takes its reply. It has no body. Any thread may use it.
pub struct hfc_request {
    method: CString,
    url: CString,
    headers: Vec<CString>,
    /// `None` once the reply has ended.
    response: RwLock<Option<Response>>,
}

/// Sends a request, which it owns and must free.
///
/// Each call has a thread of its own, so several run at once. It may block until the reply has ended, or return at once
/// and go on elsewhere. No exception and no `longjmp` may leave it.
pub type hfc_send_callback = Option<unsafe extern "C" fn(user_data: *mut c_void, request: *mut hfc_request)>;

/// Called once, on any thread, when the library has no more use for `user_data`.
pub type hfc_release_callback = Option<unsafe extern "C" fn(user_data: *mut c_void)>;

/// Why a request got no whole reply. It decides whether the request is repeated.
pub type hfc_request_failure = u32;
/// The connection broke or timed out. The request is repeated. Give this one when in doubt.
pub const HFC_REQUEST_INTERRUPTED: hfc_request_failure = 0;
/// No connection was made. The request is repeated, unless the cache can answer.
pub const HFC_REQUEST_UNREACHABLE: hfc_request_failure = 1;
/// Repeating it would not help, as with a certificate or a proxy's rule.
pub const HFC_REQUEST_REFUSED: hfc_request_failure = 2;
/// What came back is not HTTP.
pub const HFC_REQUEST_MALFORMED: hfc_request_failure = 3;
/// The reply's headers are too long.
pub const HFC_REQUEST_HEAD_TOO_LONG: hfc_request_failure = 4;

codes!(Failures: TransportFailure as hfc_request_failure, "failure" {
    Interrupted = HFC_REQUEST_INTERRUPTED,
    Unreachable = HFC_REQUEST_UNREACHABLE,
    Refused = HFC_REQUEST_REFUSED,
    Malformed = HFC_REQUEST_MALFORMED,
    HeadTooLong = HFC_REQUEST_HEAD_TOO_LONG,
});

struct HostTransport {
    send: unsafe extern "C" fn(*mut c_void, *mut hfc_request),
    release: hfc_release_callback,
    user_data: UserData,
}

impl Transport for HostTransport {
    fn send(&self, request: Request, response: Response) {
        let request = owned(hfc_request {
            method: c_text(request.method),
            url: c_text(&request.url),
            headers: request.headers.iter().map(|(name, value)| c_text(format!("{name}: {value}"))).collect(),
            response: RwLock::new(Some(response)),
        });
        // SAFETY: the caller gave this function and its data together.
        with_silence(false, || unsafe { (self.send)(self.user_data.0, request) });
    }
}

impl Drop for HostTransport {
    fn drop(&mut self) {
        if let Some(release) = self.release {
            // SAFETY: as in `send`, of which no call is left.
            with_silence(false, || unsafe { release(self.user_data.0) });
        }
    }
}

/// Gives the neutral value once the reply has ended.
fn respond<T: Default>(request: Option<&hfc_request>, work: impl FnOnce(&Response) -> Option<T>) -> T {
    or_neutral(|| work(request?.response.read().unwrap_or_else(PoisonError::into_inner).as_ref()?))
}

fn end(request: Option<&hfc_request>, work: impl FnOnce(Response)) {
    or_neutral(|| request?.response.write().unwrap_or_else(PoisonError::into_inner).take().map(work));
}

/// Sends every request through your own HTTP stack. Proxies and certificates are then that one's business. The lean
/// build needs it.
///
/// The library keeps `user_data` for as long as the options, their clients, their jobs or a call of `send` last. Then it
/// calls `release`, which may be NULL. It gives up on a `send` that is stuck, so that can be after all are freed.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_hub_options_set_transport(
    options: Option<&mut hfc_hub_options>,
    send: hfc_send_callback,
    user_data: *mut c_void,
    release: hfc_release_callback,
) {
    let transport = send.map(|send| HostTransport { send, release, user_data: UserData(user_data) });
    if let (Some(options), Some(transport)) = (options, transport) {
        options.0.transport(Arc::new(transport));
    }
}

/// Returns "GET" or "HEAD".
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_method(request: Option<&hfc_request>) -> Text {
    lend(request.map(|request| &request.method))
}

/// Returns an absolute http or https URL, already encoded. Its query may be a signature, so keep it out of logs.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_url(request: Option<&hfc_request>) -> Text {
    lend(request.map(|request| &request.url))
}

/// Returns each header to send, as "name: value". One may hold the token. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_header(request: Option<&hfc_request>, index: Index) -> Text {
    lend(request.and_then(|request| request.headers.get(index)))
}

/// Passes on the reply's status code. A second call before the body starts the reply anew, as after a proxy's own answer.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_receive_status(request: Option<&hfc_request>, code: u32) {
    respond(request, |response| u16::try_from(code).ok().map(|code| response.status(code)));
}

/// Passes on one header of the reply, as "Name: value". A line's end is dropped, and a line with no colon is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_request_receive_header(request: Option<&hfc_request>, bytes: Bytes, size: usize) {
    respond(request, |response| {
        let line = String::from_utf8_lossy(buffer(bytes, size).ok()?);
        line.split_once(':').map(|(name, value)| response.header(name, value))
    });
}

/// Passes on bytes of the body. It waits while the disk or the rate limit is behind. False means: stop the request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_request_receive_body(request: Option<&hfc_request>, bytes: Bytes, size: usize) -> bool {
    respond(request, |response| Some(response.body(buffer(bytes, size).ok()?)))
}

/// Returns whether the library has given the request up. Look now and then while you wait for the server, and stop if so.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_is_cancelled(request: Option<&hfc_request>) -> bool {
    respond(request, |response| Some(response.is_cancelled()))
}

/// Ends a reply that has arrived, whatever its status. Only the first end counts.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_request_finish(request: Option<&hfc_request>) {
    end(request, Response::finish);
}

/// Ends a request that has failed. `cause` is for people, and may be NULL. Leave the URL out of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_request_fail(
    request: Option<&hfc_request>,
    failure: hfc_request_failure,
    cause: Nullable<Text>,
) {
    end(request, |response| {
        let cause = if cause.is_null() { c"" } else { CStr::from_ptr(cause) };
        response.fail(Failures::decode(failure).unwrap_or(TransportFailure::Interrupted), &cause.to_string_lossy());
    });
}

/// Frees the request. One that has not ended counts as a broken connection. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_request_free(request: Owned<hfc_request>) {
    free(request);
}
