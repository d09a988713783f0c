//! Large files come in bounded ranges, over several connections.

use std::ops::Range;

use hfcache::{Begin, Content, Destination, hash_file};

use crate::world::*;

pub const BIG: &str = "acme/big";
/// Slow enough for requests to overlap on a crowded machine.
pub const RATE: usize = 4 * MIB;

impl World {
    /// Serves [`BIG`] with one file, `model.bin`, whose size is no round number.
    pub fn serve_big(&self, mib: usize) -> (Vec<u8>, Commit) {
        let bytes = random_bytes(7, mib * MIB + 123);
        let commit = self.server.serve(BIG, &[("model.bin", &bytes)]);
        (bytes, commit)
    }

    pub fn set(&self, settings: serde_json::Value) {
        self.server.order("set", settings);
    }

    pub fn retrying(&self) -> Hub {
        self.hub_with(|options| options.retries(5))
    }

    /// It fails if a request was unbounded.
    fn bounded_ranges(&self) -> Vec<Range<u64>> {
        let parse = |text: &String| {
            let (first, last) = text.strip_prefix("bytes=")?.split_once('-')?;
            Some(first.parse().ok()?..last.parse::<u64>().ok()? + 1)
        };
        self.ranges().iter().map(|text| parse(text).unwrap_or_else(|| panic!("{text:?} is unbounded"))).collect()
    }

    pub fn begin_big(&self, bytes: &[u8], commit: &Commit) -> hfcache::Writer {
        let destination = Destination::new(&repo(BIG), commit, &path("model.bin"));
        match self.fixture.cache.begin_write(&destination, &content_of(bytes), &Control::new()).unwrap() {
            Begin::Writer(writer) => *writer,
            cached => panic!("{cached:?}"),
        }
    }
}

pub fn content_of(bytes: &[u8]) -> Content {
    Content::new(sha256(bytes), bytes.len() as u64)
}

pub fn fetch_big(hub: &Hub, control: &Control) -> Result<CachedFile> {
    hub.download_file(&repo(BIG), &Revision::default(), &path("model.bin"), &DownloadOptions::new(), control)
}

#[track_caller]
pub fn assert_arrives(hub: &Hub, bytes: &[u8]) {
    assert!(std::fs::read(fetch_big(hub, &Control::new()).unwrap().path()).unwrap() == bytes);
}

#[test]
fn a_large_file_comes_in_bounded_ranges_over_several_connections() {
    let world = world!();
    let (bytes, _) = world.serve_big(24);
    let size = bytes.len() as u64;
    world.set(json!({"rate": RATE, "max_request": size - 1}));
    assert_arrives(&world.hub(), &bytes);
    assert_eq!(gaps(&world.bounded_ranges(), size), []);
    let stats = world.server.stats();
    assert!((4..=16).contains(&stats.peak) && stats.bytes < size * 3 / 2, "{stats:?}");
    assert!(world.fixture.scan().leftovers().is_empty());
}

#[test]
fn one_budget_of_connections_serves_all_files() {
    for connections in [1, 3] {
        let world = world!();
        let files = [1, 2, 3, 4].map(|seed| (seed.to_string(), random_bytes(seed, [5 * MIB, MIB][seed as usize % 2])));
        world.server.serve(BIG, &files.each_ref().map(|(name, bytes)| (&**name, &**bytes)));
        world.set(json!({"rate": 24 * MIB / connections}));
        let hub = world.hub_with(|options| options.connections(connections));
        let snapshot = hub.snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
        assert!(files.iter().all(|(name, bytes)| std::fs::read(snapshot.path.join(name)).unwrap() == *bytes));
        assert_eq!(world.server.stats().peak, connections);
    }
}

#[test]
fn a_small_file_costs_one_request() {
    let world = world!();
    world.server.serve(BIG, &[("a", &random_bytes(1, 4 * MIB)), ("b", &weights(2)), ("c", b"c")]);
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    let mut asked = world.asked();
    asked.sort();
    assert_eq!(asked, ["GET a", "GET b", "GET c", "GET large", "GET large", "GET revision", "GET tree"]);
}

#[test]
fn a_server_without_ranges_gets_one_stream() {
    for has_partial in [false, true] {
        let world = world!();
        let (bytes, commit) = world.serve_big(12);
        if has_partial {
            world.begin_big(&bytes, &commit).write_at(5, &bytes[5..3 * MIB]).unwrap();
        }
        world.server.fault("/large/", json!({"ignore_range": true}));
        world.set(json!({"rate": 8 * RATE}));
        assert_arrives(&world.hub(), &bytes);
        let stats = world.server.stats();
        assert!(stats.bytes < 2 * bytes.len() as u64, "{stats:?}");
    }
}

#[test]
fn a_server_that_stops_serving_ranges_still_gives_the_file() {
    let world = world!();
    let (bytes, _) = world.serve_big(24);
    world.server.fault("/large/", json!({"ignore_range": true, "skip": 3}));
    assert_arrives(&world.retrying(), &bytes);
}

#[test]
fn a_signed_url_is_reused_and_asked_for_again_when_it_expires() {
    let resolves = |world: &World| world.asked().iter().filter(|asked| *asked == "GET model.bin").count();
    let world = world!();
    let (bytes, _) = world.serve_big(40);
    assert_arrives(&world.hub_with(|options| options.connections(2)), &bytes);
    assert!(resolves(&world) <= 2 && world.server.stats().requests > 2);

    let world = world!();
    world.serve_big(40);
    world.set(json!({"url_uses": 2}));
    assert_arrives(&world.retrying(), &bytes);
    assert!(resolves(&world) > 1);
}

#[test]
fn a_file_server_that_always_refuses_is_an_error_without_the_signature() {
    for status in [403, 404, 416, 429, 500] {
        let world = world!();
        world.serve_big(5);
        world.server.fault("/large/", json!({"status": status, "skip": 1}));
        let error = fetch_big(&world.hub_with(|options| options.retries(1)), &Control::new()).unwrap_err();
        assert!(!error.to_string().contains("Signature"), "{error}");
        assert!(world.server.stats().requests < 100, "{status}");
    }
}

#[test]
fn it_backs_off_when_the_server_refuses_more_connections() {
    for limit in [1, 3] {
        let world = world!();
        let (bytes, _) = world.serve_big(32);
        world.set(json!({"rate": 8 * RATE / limit, "max_connections": limit}));
        assert_arrives(&world.retrying(), &bytes);
        let stats = world.server.stats();
        assert!((1..=32).contains(&stats.refused), "{stats:?}");
    }
}

#[test]
fn a_slow_or_silent_connection_does_not_hold_up_the_end() {
    // On its own, neither would ever finish its range.
    for mut fault in [json!({"rate": 100}), json!({"stall": 1000}), json!({"stall": -1})] {
        let world = world!();
        let (bytes, _) = world.serve_big(16);
        (fault["skip"], fault["times"]) = (2.into(), 1.into());
        world.server.fault("/large/", fault.clone());
        let (hub, (finished, has_finished)) =
            (world.hub_with(|options| options.download_timeout(ENDLESS)), std::sync::mpsc::channel::<()>());
        let cancel = hfcache::Cancel::new();
        let control = Control::new().with_cancel(&cancel);
        std::thread::spawn(move || has_finished.recv_timeout(30 * AMPLE).map_err(|_| cancel.cancel()));
        let file = fetch_big(&hub, &control).unwrap_or_else(|error| panic!("{fault}: {error}"));
        drop(finished);
        assert!(std::fs::read(file.path()).unwrap() == bytes);
    }
}

#[test]
fn a_failed_request_costs_only_its_own_range() {
    for mut fault in [json!({"cut": 1000}), json!({"cut": -1}), json!({"status": 503})] {
        let world = world!();
        let (bytes, _) = world.serve_big(24);
        (fault["skip"], fault["times"]) = (1.into(), 1.into());
        world.server.fault("/large/", fault.clone());
        // With one connection, no range is taken over, so the count is exact.
        assert_arrives(&world.hub_with(|options| options.retries(1).connections(1)), &bytes);
        assert_eq!(world.server.stats().bytes, bytes.len() as u64, "{fault}");
    }
}

#[test]
fn every_range_may_be_cut() {
    let world = world!();
    let (bytes, _) = world.serve_big(6);
    world.server.fault("/large/", json!({"cut": 700_000}));
    assert_arrives(&world.retrying(), &bytes);
}

#[test]
fn a_wrong_range_is_never_published() {
    for mut fault in [
        json!({"corrupt": true}),
        json!({"headers": {"Content-Range": "bytes 1-1000/8388731"}}),
        json!({"headers": {"Content-Range": null}}),
        json!({"status": 200, "body": "<html>Please log in</html>", "headers": {"Content-Type": "text/html"}}),
        json!({"status": 206, "body": ""}),
        json!({"ignore_range": true, "headers": {"Content-Length": null}, "cut": 5000}),
    ] {
        let world = world!();
        let (bytes, _) = world.serve_big(8);
        fault["skip"] = 1.into();
        world.server.fault("/large/", fault.clone());
        if let Ok(file) = fetch_big(&world.hub(), &Control::new()) {
            assert!(std::fs::read(file.path()).unwrap() == bytes, "{fault}");
        }
        world.server.heal();
        assert_arrives(&world.hub(), &bytes);
    }
}

#[test]
fn only_what_an_apps_writer_left_missing_is_fetched() {
    let world = world!();
    let (bytes, commit) = world.serve_big(12);
    let (writer, size) = (world.begin_big(&bytes, &commit), bytes.len() as u64);
    let held = [17..2_000_000, 2_000_001..7_000_000, 11_000_000..size];
    held.iter().for_each(|range| writer.write_at(range.start, part(&bytes, range)).unwrap());
    drop(writer);
    assert_arrives(&world.hub(), &bytes);
    assert_eq!(gaps(&world.bounded_ranges(), size), held);
}

#[test]
fn wrong_bytes_that_were_resumed_are_fetched_again_in_the_same_call() {
    let world = world!();
    let (bytes, commit) = world.serve_big(6);
    world.begin_big(&bytes, &commit).write_at(MIB as u64, &[1; 1000]).unwrap();
    assert_arrives(&world.hub(), &bytes);
}

#[test]
fn the_partials_of_python_and_llama_cpp_are_resumed() {
    for ending in ["incomplete", "0123abcd.incomplete", "downloadInProgress"] {
        let world = world!();
        let (bytes, _) = world.serve_big(9);
        let partial = write(&world.fixture.blob(BIG, &bytes).with_extension(ending), &bytes[..3_000_000]);
        assert_arrives(&world.hub(), &bytes);
        let skipped = gaps(&world.bounded_ranges(), bytes.len() as u64);
        assert_eq!((skipped.first(), skipped.len(), partial.exists()), (Some(&(0..3_000_000)), 1, false), "{ending}");
    }
}

#[test]
fn content_that_several_repos_need_at_once_is_fetched_once() {
    let world = world!();
    let (bytes, names) = (random_bytes(3, 6 * MIB), ["acme/a", "acme/b", "acme/c"]);
    let xet_hash = hash_file(write(&world.fixture.outside("source"), &bytes), &Control::new()).unwrap().xet_hash;
    for name in names {
        world.server.serve_with(name, &[("model.bin", &bytes)], json!({"xet": {"model.bin": xet_hash.as_str()}}));
    }
    world.set(json!({"rate": 2 * RATE}));
    std::thread::scope(|scope| {
        for name in names {
            let (hub, bytes) = (world.hub_with(|options| options.connections(1)), &bytes);
            scope.spawn(move || {
                let snapshot = hub.snapshot_at(name, &Revision::default(), &DownloadOptions::new()).unwrap();
                assert!(std::fs::read(snapshot.path.join("model.bin")).unwrap() == *bytes);
            });
        }
    });
    assert_eq!(world.server.stats().bytes, bytes.len() as u64);
}
