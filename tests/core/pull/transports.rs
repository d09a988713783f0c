//! What a transport may do, and what it is told.

use std::sync::mpsc::channel;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hfcache::{Control, DownloadOptions, ErrorKind, Hub, Request, Response, Result, Transport, TransportFailure};

use super::Sending;
use crate::support::*;

const MINUTE: Duration = Duration::from_secs(60);

fn weights_of(hub: &Hub) -> Result<Vec<u8>> {
    let model = hub.download_model(&"acme/tiny:Q4_0".parse()?, &DownloadOptions::new(), &Control::new())?;
    Ok(std::fs::read(model.path()).unwrap())
}

fn serving(weights: &[u8]) -> MemoryHub {
    MemoryHub::new(commit(1), &[("m-Q4_0.gguf", weights), ("README.md", b"hello")])
}

#[test]
#[cfg(not(feature = "hub"))]
fn the_lean_build_needs_one() {
    let error = Hub::new(&Fixture::new().cache, &hfcache::HubOptions::new()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn it_may_block_or_answer_later_from_another_thread() {
    let bytes = random_bytes(1, 5 << 20);
    assert!(weights_of(&hub_over(&Fixture::new().cache, serving(&bytes))).unwrap() == bytes);

    // One queue for all replies, as `URLSession` has.
    let ((queue, queued), server) = (channel::<(Request, Response)>(), serving(&bytes));
    std::thread::spawn(move || queued.iter().for_each(|(request, response)| server.send(request, response)));
    let later = Sending(move |request, response| queue.send((request, response)).unwrap());
    assert!(weights_of(&hub_over(&Fixture::new().cache, later)).unwrap() == bytes);
}

#[test]
fn one_that_is_stuck_holds_up_neither_a_timeout_nor_a_cancel_and_is_told() {
    for is_cancelled in [false, true] {
        let (fixture, (events, seen), (release, released)) = (Fixture::new(), channel(), channel::<()>());
        let released = Mutex::new(released);
        let stuck = Sending(move |_, response: Response| {
            let on_cancel = events.clone();
            response.on_cancel(move || on_cancel.send("given up").unwrap());
            events.send("sent").unwrap();
            let _ = released.lock().unwrap().recv();
            events.send(if response.is_cancelled() && !response.body(b"late") { "refused" } else { "taken" }).unwrap();
        });
        let timeout = if is_cancelled { Duration::MAX } else { Duration::from_millis(100) };
        let hub = Hub::new(&fixture.cache, options_over(stuck).metadata_timeout(timeout)).unwrap();
        let job = hub.pull(&"acme/tiny".parse().unwrap(), &DownloadOptions::new()).unwrap();
        let first = seen.recv_timeout(MINUTE).unwrap();
        if is_cancelled {
            job.cancel();
        }
        assert_eq!(
            job.finish().unwrap_err().kind(),
            if is_cancelled { ErrorKind::Cancelled } else { ErrorKind::Network }
        );
        let mut before = [first, seen.recv_timeout(MINUTE).unwrap()];
        before.sort_unstable();
        drop(release);
        assert_eq!((before, seen.recv_timeout(MINUTE).unwrap()), (["given up", "sent"], "refused"));
    }
}

#[test]
fn its_failure_decides_the_error_and_whether_to_try_again() {
    let ends: [(fn(Response), _, _); 7] = [
        (|response| response.fail(TransportFailure::Interrupted, "reset"), ErrorKind::Network, 2),
        (|response| response.fail(TransportFailure::Unreachable, "no route"), ErrorKind::Network, 2),
        (|response| response.fail(TransportFailure::Refused, "pinned key"), ErrorKind::Network, 1),
        (|response| response.fail(TransportFailure::Malformed, "no HTTP"), ErrorKind::BadReply, 1),
        (drop, ErrorKind::Network, 2),
        (Response::finish, ErrorKind::BadReply, 1),
        (|response| (0..100).for_each(|_| response.header("x", &"y".repeat(1000))), ErrorKind::LimitExceeded, 1),
    ];
    for (end, kind, tries) in ends {
        let (sent, count) = channel();
        let failing = Sending(move |_, response| sent.send(()).map(|()| end(response)).unwrap());
        let hub = Hub::new(&Fixture::new().cache, options_over(failing).retries(1)).unwrap();
        assert_eq!((weights_of(&hub).unwrap_err().kind(), count.try_iter().count()), (kind, tries));
    }
}

#[test]
fn the_library_follows_redirects_and_keeps_the_token_and_the_signature_to_itself() {
    let (fixture, server, seen) = (Fixture::new(), serving(&weights(1)), Arc::new(Mutex::new(Vec::new())));
    let log = seen.clone();
    let redirecting = Sending(move |request: Request, response: Response| {
        let has_token = request.headers.iter().any(|(_, value)| value.contains("hf_secret"));
        log.lock().unwrap().push((request.url.contains("files.invalid"), has_token));
        assert!(!format!("{request:?}").contains("secret"));
        if request.url.contains("/resolve/") {
            // What came before the last status was a proxy's.
            response.status(200);
            response.header("Location", "https://proxy.invalid");
            response.status(302);
            response.header("LOCATION", " https://files.invalid/1?Signature=secret\r\n");
            response.finish();
        } else if request.url.contains("files.invalid") {
            response.fail(TransportFailure::Interrupted, &format!("Get {}: EOF", request.url));
        } else {
            server.send(request, response);
        }
    });
    let hub = Hub::new(&fixture.cache, options_over(redirecting).token("hf_secret")).unwrap();
    let message = weights_of(&hub).unwrap_err().to_string();
    assert!(message.contains("EOF") && !message.contains("secret"), "{message}");
    assert_eq!(*seen.lock().unwrap(), [(false, true), (false, true), (false, true), (true, false)]);
}
