//! A pull ends, in bounded time, with the right bytes or the cause. A whole cached model always answers.

use std::fs;
use std::time::Instant;

use hfcache::{Job, Model, NoticeKind, Phase, Pulled};

use crate::ranges::{BIG, RATE, assert_arrives};
use crate::world::*;

pub const GGUF: &str = "acme/gguf";
pub const TAGGED: &str = "acme/gguf:Q4_0";

impl World {
    pub fn serve_gguf(&self, seed: u64) -> Commit {
        self.server.serve(GGUF, &[("m-Q4_0.gguf", &weights(seed)), ("README.md", &seed.to_le_bytes())])
    }

    fn gguf_main(&self) -> Option<Commit> {
        self.fixture.cache.read_ref(&repo(GGUF), &Default::default()).unwrap()
    }
}

fn start(hub: &Hub, name: &str) -> Job<Pulled<Model>> {
    hub.pull(&name.parse().unwrap(), &DownloadOptions::new()).unwrap()
}

#[track_caller]
fn pulled_weights(hub: &Hub, name: &str) -> Vec<u8> {
    fs::read(start(hub, name).finish().unwrap().value.path()).unwrap()
}

/// A pull that has its commit and its first bytes, and stays there until its rate limit is lifted.
fn crawling(world: &World, name: &str) -> (Hub, Job<Pulled<Model>>) {
    let hub = world.hub_with(|options| options.download_timeout(ENDLESS));
    hub.set_rate_limit(1);
    let job = start(&hub, name);
    while job.progress().network_bytes == 0 {
        assert!(!job.wait(BRIEF / 10));
    }
    (hub, job)
}

fn finish((hub, job): (Hub, Job<Pulled<Model>>)) {
    hub.set_rate_limit(0);
    job.finish().unwrap();
}

#[test]
fn main_ends_at_the_newer_commit_whichever_pull_ends_first() {
    for is_older_first in [false, true] {
        let world = world!();
        world.serve_gguf(1);
        let older = crawling(&world, TAGGED);
        let newest = world.serve_gguf(2);
        let mut pulls = [crawling(&world, TAGGED), older];
        pulls.rotate_left(is_older_first.into());
        pulls.into_iter().for_each(finish);
        assert_eq!(world.gguf_main(), Some(newest));
    }
}

#[test]
fn an_old_pin_does_not_take_main_back() {
    let world = world!();
    let old = world.hub().pin_main().unwrap().into();
    let newer = world.push();
    world.hub().file("config.json").unwrap();
    world.hub().file_at(MODEL, &old, "onnx/vocab.txt").unwrap();
    world.hub().snapshot_at(MODEL, &old, &DownloadOptions::new()).unwrap();
    assert_eq!(world.main(), Some(newer));
}

#[test]
fn a_blob_that_no_snapshot_links_is_hashed_first() {
    for (size, is_sound) in [(100_000, false), (3 * MIB, false), (3 * MIB, true)] {
        let world = world!();
        let bytes = random_bytes(1, size);
        world.server.serve(GGUF, &[("m-Q4_0.gguf", &bytes)]);
        write(&world.fixture.blob(GGUF, &bytes), if is_sound { bytes.clone() } else { vec![7; size] });
        assert!(pulled_weights(&world.hub(), TAGGED) == bytes);
        assert_eq!(world.ranges().is_empty(), is_sound);
    }
}

#[test]
fn the_cached_model_answers_whichever_request_fails_and_however() {
    let world = world!();
    world.serve_gguf(1);
    pulled_weights(&world.hub(), TAGGED);
    world.serve_gguf(2);
    let statuses = [400, 401, 403, 404, 410, 451, 500].map(|status| json!({"status": status}));
    let others = [
        json!({"status": 404, "headers": {"X-Error-Code": "RepoNotFound"}}),
        json!({"status": 403, "headers": {"X-Error-Code": "GatedRepo"}}),
        json!({"status": 302, "headers": {"Location": "?again={n}"}}),
        json!({"body": "<html>Log in</html>"}),
        json!({"body": "{"}),
        json!({"raw": "SSH-2.0\r\n\r\n"}),
        json!({"cut": -1}),
    ];
    for request in ["/revision/", "/tree/", "/resolve/", "/large/"] {
        for fault in statuses.iter().chain(&others) {
            world.server.fault(request, fault.clone());
            let job = start(&world.hub(), TAGGED);
            job.wait(ENDLESS);
            let kinds: Vec<_> = job.take_notices().iter().map(|notice| notice.kind).collect();
            let pulled = job.finish().unwrap_or_else(|error| panic!("{request} {fault}: {error}"));
            assert_eq!((kinds, pulled.is_fallback), (vec![NoticeKind::CachedRevision], true), "{request} {fault}");
            assert_eq!(fs::read(pulled.value.path()).unwrap(), weights(1));
            world.server.heal();
        }
    }
    assert_eq!(pulled_weights(&world.hub(), TAGGED), weights(2));
}

#[test]
fn a_cached_snapshot_or_file_answers_when_its_repo_is_gone() {
    let world = world!();
    world.hub().snapshot().unwrap();
    for fault in [json!({"status": 451}), json!({"status": 404, "headers": {"X-Error-Code": "RepoNotFound"}})] {
        world.server.heal();
        world.server.fault("", fault);
        assert_eq!(world.hub().snapshot().unwrap().commit, world.commit);
        assert_eq!(world.hub().file("config.json").unwrap().commit(), &world.commit);
        world.hub().snapshot_with(&only("*.gguf")).unwrap_err();
    }
}

#[test]
fn a_reply_that_trickles_or_a_long_pause_ends_with_the_cached_model_or_the_cause() {
    // Each would go on for ten minutes or more.
    let endless = json!({"trickle": [150, 0.2], "body": " ".repeat(1_000_000)});
    let pause = json!({"status": 429, "headers": {"Retry-After": "599"}});
    for (request, fault) in [("/revision/", &endless), ("/tree/", &endless), ("/large/", &pause)] {
        let world = world!();
        world.serve_gguf(1);
        pulled_weights(&world.hub(), TAGGED);
        world.serve_gguf(2);
        world.server.fault(request, fault.clone());
        let job = start(&world.hub_with(|options| options.metadata_timeout(2 * BRIEF).retries(u32::MAX)), TAGGED);
        assert!(job.wait(30 * AMPLE) && job.finish().unwrap().is_fallback, "{request}");
    }
    let world = world!();
    world.server.fault("/revision/", json!({"trickle": [100, 0.2], "body": " ".repeat(1_000_000)}));
    fails(world.hub_with(|options| options.metadata_timeout(2 * BRIEF)).pin_main(), ErrorKind::Network, "timed out");
}

#[test]
fn a_list_that_was_wrong_once_is_asked_for_again() {
    let (bytes, readme) = (weights(1), git_sha1(&1_u64.to_le_bytes()));
    let listed = |hash: &str, size: usize| json!({"type": "file", "path": "m-Q4_0.gguf", "size": size, "oid": readme.as_str(), "lfs": {"oid": hash, "size": size}});
    let only_readme = json!({"type": "file", "path": "README.md", "size": 8, "oid": readme.as_str()});
    for wrong in [
        json!([only_readme, listed(&"ab".repeat(32), bytes.len())]),
        json!([only_readme, listed(sha256(&bytes).as_str(), 5)]),
        json!([only_readme, listed(sha256(&bytes).as_str(), 1 << 60)]),
        json!([only_readme]),
    ] {
        for next in ["model", "by commit", "snapshot"] {
            let world = world!();
            let commit = world.serve_gguf(1);
            world.server.fault("/tree/", json!({"body": wrong.to_string(), "times": 1}));
            world.hub().snapshot_at(GGUF, &Revision::default(), &only("README.md")).unwrap();
            let found = match next {
                "model" => pulled_weights(&world.hub(), TAGGED),
                "by commit" => pulled_weights(&world.hub(), &format!("{TAGGED}@{commit}")),
                _ => fs::read(
                    world
                        .hub()
                        .snapshot_at(GGUF, &Revision::default(), &DownloadOptions::new())
                        .unwrap()
                        .path
                        .join("m-Q4_0.gguf"),
                )
                .unwrap(),
            };
            assert!(found == bytes, "{next} after {wrong}");
            let saved = world.fixture.cache.read_tree(&repo(GGUF), &commit).unwrap().unwrap();
            assert_eq!(saved[&path("m-Q4_0.gguf")].etag(), &sha256(&bytes));
        }
    }
}

#[test]
fn a_part_with_no_content_range_is_judged_by_the_hash() {
    let world = world!();
    let (bytes, _) = world.serve_big(9);
    world.server.fault("/large/", json!({"headers": {"Content-Range": null}}));
    assert_arrives(&world.hub(), &bytes);
    assert!(world.ranges().len() > 1);
    world.plant_partial(&model_weights()[..1000]);
    world.hub().file("model.bin").unwrap();
    assert_eq!((world.cached("model.bin").unwrap(), world.ranges()), (model_weights(), vec!["bytes=1000-".into()]));
}

#[test]
fn a_large_file_costs_one_resolve_with_no_range() {
    let world = world!();
    let (bytes, _) = world.serve_big(24);
    world.set(json!({"signs_range": true}));
    assert_arrives(&world.hub(), &bytes);
    let seen = world.server.requests();
    let resolves: Vec<_> = seen.iter().filter(|seen| seen.line.starts_with("GET /acme/big/resolve/")).collect();
    assert_eq!(Vec::from_iter(resolves.iter().map(|seen| seen.header("range"))), [None]);
    assert!(seen.len() > 8);
}

#[test]
fn a_mirror_that_has_the_bytes_itself_is_asked_for_ranges_too() {
    for most in [None, Some(5 * MIB)] {
        let world = world!();
        let (bytes, _) = world.serve_big(12);
        world.set(json!({"direct": true, "max_request": most}));
        assert_arrives(&world.hub(), &bytes);
        let gets = world.server.requests().into_iter().filter(|seen| seen.line.starts_with("GET /acme/big/resolve/"));
        let (ranged, whole): (Vec<_>, Vec<_>) = gets.partition(|seen| seen.header("range").is_some());
        assert!(ranged.len() > 4 && whole.len() == 1, "{most:?}");
    }
}

#[test]
fn plain_http_goes_through_a_proxy_that_refuses_connect() {
    let world = world!();
    let proxy = world.server.other_url("proxy").replace("//", "//me:p%40ss@");
    world.server.fault("CONNECT", json!({"status": 403}));
    world.hub_with(|options| options.proxy(&proxy)).snapshot().unwrap();
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
    let seen = world.server.requests();
    assert_eq!(seen[0].line, format!("GET {}/api/models/acme/tiny/revision/main", world.server.url));
    assert_eq!(seen[0].header("host"), world.server.url.strip_prefix("http://"));
    assert!(
        seen.iter()
            .all(|seen| seen.server == "proxy" && seen.header("proxy-authorization") == Some("Basic bWU6cEBzcw=="))
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_home_that_cannot_be_read_keeps_nobody_from_a_public_repo() {
    let (world, Some(lab)) = (world!(), Fixture::lab()) else { return };
    world.serve_gguf(1);
    set_mode(write(&lab.outside("closed/token"), "hf_member").parent().unwrap(), 0o700);
    as_user(ALICE, 0o022, || {
        let cache =
            CacheOptions::new().variable("HF_HOME", lab.outside("closed")).variable("HF_HUB_CACHE", lab.root()).open();
        let job = start(&Hub::new(&cache.unwrap(), HubOptions::new().endpoint(&world.server.url)).unwrap(), TAGGED);
        job.wait(ENDLESS);
        assert!(matches!(&job.take_notices()[..], [one] if one.message.contains("without a token")));
        assert_eq!(fs::read(job.finish().unwrap().value.path()).unwrap(), weights(1));
    });
}

#[test]
fn a_suspended_download_for_another_repo_is_waited_for_only_as_long_as_a_server() {
    let (world, bytes) = (world!(), random_bytes(3, 6 * MIB));
    let xet_hash =
        hfcache::hash_file(write(&world.fixture.outside("source"), &bytes), &Control::new()).unwrap().xet_hash;
    for name in [GGUF, BIG] {
        world.server.serve_with(name, &[("m-Q4_0.gguf", &bytes)], json!({"xet": {"m-Q4_0.gguf": xet_hash.as_str()}}));
    }
    world.server.fault("/large/", json!({"stall": 1000, "times": 1}));
    let suspended = start(&world.hub_with(|options| options.download_timeout(ENDLESS).connections(1)), TAGGED);
    while suspended.progress().network_bytes == 0 {
        assert!(!suspended.wait(BRIEF / 10));
    }
    let (job, began, mut has_waited) =
        (start(&world.hub_with(|options| options.download_timeout(AMPLE)), BIG), Instant::now(), false);
    while !job.wait(BRIEF / 10) {
        has_waited |= job.progress().phase == Phase::Waiting;
        assert!(began.elapsed() < 30 * AMPLE);
    }
    assert!(has_waited && fs::read(job.finish().unwrap().value.path()).unwrap() == bytes);
}

#[test]
fn the_pulls_of_one_handle_share_its_connections() {
    let world = world!();
    let names: Vec<_> = (0..6).map(|number| format!("acme/m{number}")).collect();
    for (seed, name) in (0..).zip(&names) {
        world.server.serve(name, &[("m-Q4_0.gguf", &random_bytes(seed, 5 * MIB))]);
    }
    world.set(json!({"rate": 4 * RATE}));
    let hub = world.hub_with(|options| options.connections(3));
    let jobs: Vec<_> = names.iter().map(|name| start(&hub, name)).collect();
    jobs.into_iter().for_each(|job| assert!(job.finish().unwrap().is_new));
    assert!((2..=3).contains(&world.server.stats().peak));
}

#[test]
fn a_job_leaves_no_connection_open() {
    let world = world!();
    world.serve_gguf(1);
    let hub = world.hub();
    let [first, second] = [(); 2].map(|()| {
        pulled_weights(&hub, TAGGED);
        world.server.requests()[0].peer
    });
    assert_ne!(first, second);
}
