//! Pulls over a transport of the app's, which every build has. `tests/pull` has those over real connections.

mod arriving;
mod differences;
mod jobs;
mod mirrors;
mod transports;

use hfcache::{Request, Response, Transport};

/// A transport that is one function.
struct Sending<F>(F);

impl<F: Fn(Request, Response) + Send + Sync + 'static> Transport for Sending<F> {
    fn send(&self, request: Request, response: Response) {
        self.0(request, response);
    }
}
