//! Each limit, just below and just above.

use hfcache::limits::*;

use crate::world::*;

/// JSON of exactly `length` bytes, in a file for the server to send.
fn padded(world: &World, start: &str, end: &str, length: u64) -> std::path::PathBuf {
    let padding = "x".repeat(length as usize - start.len() - end.len());
    write(&world.fixture.outside(&format!("{length}.json")), [start, &padding, end].concat())
}

#[test]
fn redirects() {
    let world = world!();
    let redirect = |times| json!({"status": 307, "headers": {"Location": "?hop={n}"}, "times": times});
    world.server.fault("", redirect(MAX_REDIRECTS));
    world.hub().pin_main().unwrap();
    world.server.fault("", redirect(MAX_REDIRECTS + 1));
    fails(world.hub().pin_main(), ErrorKind::LimitExceeded, "20 redirects");
}

#[test]
fn bytes_of_headers() {
    let world = world!();
    let reply = |length: usize| {
        let start = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\nConnection: close\r\nX-Padding: ";
        json!({"raw": format!("{start}{}\r\n\r\n[]", "x".repeat(length - start.len() - 4)), "times": 1})
    };
    world.server.fault("/tree/", reply(MAX_HEADER_BYTES));
    world.hub().list().unwrap();
    world.server.fault("/tree/", reply(MAX_HEADER_BYTES + 1));
    fails(world.hub().list(), ErrorKind::LimitExceeded, "65536 bytes");
}

#[test]
fn bytes_of_one_reply() {
    let world = world!();
    let start = format!(r#"{{"sha": "{}", "card": ""#, world.commit);
    world.server.fault("", json!({"body_file": padded(&world, &start, "\"}", MAX_REPLY_BYTES), "times": 1}));
    assert_eq!(world.hub().pin_main().unwrap().commit(), &world.commit);
    world.server.fault("", json!({"body_file": padded(&world, &start, "\"}", MAX_REPLY_BYTES + 1)}));
    fails(world.hub().pin_main(), ErrorKind::LimitExceeded, "33554432 bytes");
}

/// Makes the file list `pages` long. All but the last are `page`.
fn paginate(world: &World, pages: usize, mut page: serde_json::Value, mut last: serde_json::Value) {
    (page["headers"], page["times"]) = (json!({"Link": "<?page={n}>; rel=next"}), json!(pages - 1));
    last["times"] = 1.into();
    world.server.heal();
    world.server.fault("/tree/", page);
    world.server.fault("/tree/", last);
}

#[test]
fn bytes_of_a_file_list() {
    let world = world!();
    let page = |length| json!({"body_file": padded(&world, r#"[{"type": "directory", "path": "a", "note": ""#, "\"}]", length)});
    let full_pages = (MAX_TREE_BYTES / MAX_REPLY_BYTES) as usize;
    paginate(&world, full_pages, page(MAX_REPLY_BYTES), page(MAX_REPLY_BYTES));
    world.hub().list().unwrap();
    paginate(&world, full_pages + 1, page(MAX_REPLY_BYTES), json!({"body": "["}));
    fails(world.hub().list(), ErrorKind::LimitExceeded, "268435456 bytes");
}

#[test]
fn pages_of_a_file_list() {
    let world = world!();
    paginate(&world, MAX_TREE_PAGES, json!({"body": "[]"}), json!({"body": "[]"}));
    world.hub().list().unwrap();
    paginate(&world, MAX_TREE_PAGES + 1, json!({"body": "[]"}), json!({"body": "[]"}));
    fails(world.hub().list(), ErrorKind::LimitExceeded, "4000 pages");
}

#[test]
fn the_servers_wait() {
    let world = world!();
    let hub = world.hub_with(|options| options.retries(1));
    let ask_for = |seconds: u64| {
        world.server.heal();
        world.server.fault("", json!({"status": 429, "headers": {"Retry-After": seconds.to_string()}}));
    };
    ask_for(MAX_RETRY_WAIT.as_secs());
    fails(cancelled_soon(|control| hub.pin(&repo(MODEL), &Revision::default(), control)), ErrorKind::Cancelled, "");
    for seconds in [MAX_RETRY_WAIT.as_secs() + 1, u64::MAX] {
        ask_for(seconds);
        fails(hub.pin_main(), ErrorKind::Network, &format!("try again in {seconds} seconds"));
    }
}

#[test]
fn bytes_of_a_token() {
    let world = world!();
    world.server.serve_with(MODEL, &[], json!({"access": "private"}));
    // The server has read it, and does not know it.
    fails(
        world.hub_with(|options| options.token(&"t".repeat(MAX_TOKEN_BYTES))).pin_main(),
        ErrorKind::Unauthorized,
        "",
    );
    write(&world.fixture.outside("token"), "t".repeat(MAX_TOKEN_BYTES + 1));
    fails(Hub::new(&world.fixture.cache, &HubOptions::new()), ErrorKind::LimitExceeded, "16384");
}

#[test]
fn bytes_of_certificates() {
    let fixture = Fixture::new();
    let open = |length: u64| {
        let block = "\n-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n";
        let file = write(&fixture.outside("roots.pem"), "#".repeat(length as usize - block.len()) + block);
        Hub::new(&fixture.cache, HubOptions::new().certificates(file))
    };
    open(MAX_CERTIFICATES_BYTES).unwrap();
    fails(open(MAX_CERTIFICATES_BYTES + 1), ErrorKind::LimitExceeded, "16777216");
}

#[test]
fn workers() {
    let world = world!();
    let names: Vec<_> = (0..MAX_WORKERS + 2).map(|number| format!("{number}.txt")).collect();
    world.server.serve(MODEL, &names.iter().map(|name| (name.as_str(), name.as_bytes())).collect::<Vec<_>>());
    world.server.fault(".txt", json!({"stall": 1}));
    for (asked_for, expected) in [(0, 8), (MAX_WORKERS, MAX_WORKERS), (MAX_WORKERS + 1, MAX_WORKERS)] {
        let (cancel, at_work) = (hfcache::Cancel::new(), std::cell::Cell::new(0));
        // Each worker gets one byte and no more. A few further reports give any surplus worker time to show.
        let (start, reports_at_full) = (std::time::Instant::now(), std::cell::Cell::new(0));
        let control = Control::new().with_cancel(&cancel).with_file_progress(|progress, _| {
            at_work.set(progress.done_bytes as usize);
            reports_at_full.set(reports_at_full.get() + u32::from(at_work.get() >= expected));
            if reports_at_full.get() == 4 || start.elapsed() > 30 * AMPLE {
                cancel.cancel();
            }
        });
        let hub = world.hub_with(|options| options.workers(asked_for).download_timeout(ENDLESS));
        fails(hub.download_snapshot(&repo(MODEL), &Revision::default(), &forced(), &control), ErrorKind::Cancelled, "");
        assert_eq!(at_work.get(), expected);
    }
}
