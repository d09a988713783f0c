//! Cut connections, stalls, overload, wrong bytes and cancelling.

use hfcache::Cancel;

use crate::world::*;

fn retrying(world: &World, retries: u32) -> Hub {
    world.hub_with(|options| options.retries(retries))
}

#[test]
fn a_cut_transfer_resumes_for_as_long_as_it_gains() {
    let world = world!();
    world.server.fault("/large/", json!({"cut": 80_000}));
    retrying(&world, 1).file("model.bin").unwrap();
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
    assert_eq!(world.ranges(), ["", "bytes=80000-", "bytes=160000-", "bytes=240000-"]);
}

#[test]
fn a_later_call_resumes_what_a_failed_one_left() {
    let world = world!();
    world.server.fault("/large/", json!({"cut": 80_000, "times": 1}));
    fails(world.hub().file("model.bin"), ErrorKind::Network, "was cut");
    assert_eq!((world.cached("model.bin"), world.main()), (None, None));
    world.hub().file("model.bin").unwrap();
    assert_eq!(world.ranges(), ["", "bytes=80000-"]);
    assert_eq!((world.cached("model.bin").unwrap(), world.partials()), (model_weights(), vec![]));
}

#[test]
fn a_reply_without_a_length_that_ends_early_is_resumed() {
    let world = world!();
    world.server.fault("/large/", json!({"cut": 200_000, "headers": {"Content-Length": null}}));
    retrying(&world, 1).file("model.bin").unwrap();
    assert_eq!(world.ranges(), ["", "bytes=200000-"]);
}

#[test]
fn a_whole_partial_needs_no_transfer() {
    let world = world!();
    world.plant_partial(&model_weights());
    world.hub().file("model.bin").unwrap();
    assert_eq!(world.asked(), ["HEAD model.bin"]);
}

#[test]
fn a_server_that_ignores_or_refuses_a_range_restarts_the_file() {
    for (fault, ranges) in [
        (json!({"ignore_range": true}), &["bytes=1000-"][..]),
        (json!({"status": 416, "times": 1}), &["bytes=1000-", ""]),
    ] {
        let world = world!();
        world.plant_partial(&model_weights()[..1000]);
        world.server.fault("/large/", fault);
        world.hub().file("model.bin").unwrap();
        assert_eq!(world.ranges(), ranges);
        assert_eq!(world.cached("model.bin").unwrap(), model_weights());
    }
}

#[test]
fn a_server_that_restarts_and_cuts_every_time_is_given_up() {
    let world = world!();
    world.server.fault("/large/", json!({"ignore_range": true, "cut": 1000}));
    fails(retrying(&world, 2).file("model.bin"), ErrorKind::Network, "tried 3 times");
}

#[test]
fn another_range_or_a_login_page_does_not_spoil_the_partial() {
    let world = world!();
    world.plant_partial(&model_weights()[..1000]);
    world.server.fault("/large/", json!({"headers": {"Content-Range": "bytes 999-299999/300000"}, "times": 1}));
    fails(world.hub().file("model.bin"), ErrorKind::BadReply, "another range");
    world.server.fault("/large/", json!({"body": "<html>Log in</html>", "times": 1}));
    fails(world.hub().file("model.bin"), ErrorKind::Mismatch, "sends 19 bytes, but the file has 300000");
    world.hub().file("model.bin").unwrap();
    assert_eq!(world.ranges(), ["bytes=1000-"; 3]);
}

#[test]
fn a_damaged_partial_is_dropped_and_the_file_fetched_whole() {
    let world = world!();
    world.plant_partial(&[0; 1000]);
    world.hub().file("model.bin").unwrap();
    assert_eq!(world.ranges(), ["bytes=1000-", ""]);
    assert_eq!((world.cached("model.bin").unwrap(), world.partials()), (model_weights(), vec![]));
}

#[test]
fn wrong_bytes_are_never_published() {
    let world = world!();
    world.server.fault("GET .*(config.json|/large/)", json!({"corrupt": true}));
    for (name, etag) in [("config.json", git_sha1(CONFIG)), ("model.bin", sha256(&model_weights()))] {
        world.plant_partial(&model_weights()[..1000]);
        fails(retrying(&world, u32::MAX).file(name), ErrorKind::Mismatch, etag.as_str());
        assert!(
            world.cached(name).is_none() && !world.fixture.folder(MODEL).join("blobs").join(etag.as_str()).exists()
        );
    }
    assert_eq!(world.main(), None);
}

#[test]
fn surplus_bytes_are_refused() {
    let world = world!();
    world.server.fault("GET .*vocab.txt", json!({"body": "a b c d", "headers": {"Content-Length": null}}));
    fails(world.hub().file("onnx/vocab.txt"), ErrorKind::Mismatch, "size");
    assert!(!world.fixture.folder(MODEL).exists());
}

#[test]
fn a_forced_download_that_fails_keeps_the_old_file() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.server.fault("/large/", json!({"corrupt": true}));
    fails(world.hub().snapshot_with(&forced()), ErrorKind::Mismatch, "model.bin");
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
}

#[test]
fn every_kind_of_request_is_repeated_after_a_passing_fault() {
    let world = world!();
    for (pattern, fault) in [
        ("/revision/", json!({"status": 500})),
        ("/tree/", json!({"cut": -1})),
        ("HEAD .*config.json", json!({"status": 429})),
        ("GET .*config.json", json!({"raw": "HTTP/1.1 200 OK\r\nContent-Le"})),
        ("GET .*vocab.txt", json!({"status": 408})),
        ("/large/", json!({"status": 503})),
    ] {
        let mut once = fault;
        once["times"] = 1.into();
        world.server.fault(pattern, once);
    }
    retrying(&world, 1).file("config.json").unwrap();
    world.push();
    // With the ref gone, no fallback can stand in for a retry.
    std::fs::remove_dir_all(world.fixture.folder(MODEL).join("refs")).unwrap();
    retrying(&world, 1).snapshot().unwrap();
    retrying(&world, 1).file_at(MODEL, &world.commit.clone().into(), "onnx/vocab.txt").unwrap();
    let asked = world.asked();
    for request in ["GET revision", "GET tree", "HEAD config.json", "GET vocab.txt", "GET large"] {
        assert_eq!(asked.iter().filter(|seen| *seen == request).count(), 2, "{request} in {asked:?}");
    }
}

#[test]
fn retries_are_bounded_and_their_pauses_grow() {
    let world = world!();
    world.server.fault("", json!({"status": 503}));
    fails(retrying(&world, 3).pin_main(), ErrorKind::Network, "503 Service Unavailable (tried 4 times)");
    let seen = world.server.requests();
    assert!(seen.len() == 4 && seen[3].at - seen[2].at >= 0.75, "{seen:?}");
}

#[test]
fn the_servers_wait_is_honoured() {
    let world = world!();
    for headers in [
        json!({"Retry-After": "1"}),
        json!({"RateLimit": "\"api\";r=0;t=0"}),
        json!({"Date": "Thu, 01 Jan 2004 00:00:00 GMT", "Retry-After": "Thu, 01 Jan 2004 00:00:01 GMT"}),
    ] {
        world.server.fault("", json!({"status": 429, "headers": headers, "times": 1}));
        retrying(&world, 1).pin_main().unwrap();
        let seen = world.server.requests();
        assert!(seen[1].at - seen[0].at >= 1.0, "{headers}");
    }
}

#[test]
fn an_exhausted_egress_quota_is_not_retried() {
    let world = world!();
    let headers = json!({"X-Error-Code": "EgressLimitReached", "X-Error-Message": "Egress limit reached"});
    world.server.fault("", json!({"status": 429, "headers": headers}));
    fails(retrying(&world, u32::MAX).file("model.bin"), ErrorKind::Network, "Egress limit reached");
}

#[test]
fn a_stalled_transfer_times_out_and_resumes() {
    let world = world!();
    world.server.fault("/large/", json!({"stall": 1000, "times": 2}));
    let hub =
        |retries| world.hub_with(|options| options.download_timeout(AMPLE).metadata_timeout(ENDLESS).retries(retries));
    fails(hub(0).file("model.bin"), ErrorKind::Network, "timed out after 2s");
    hub(5).file("model.bin").unwrap();
    assert_eq!(world.ranges().last().unwrap(), "bytes=2000-");
}

#[test]
fn a_silent_or_deaf_hub_times_out() {
    let world = world!();
    world.server.fault("", json!({"stall": -1}));
    for endpoint in [world.server.url.clone(), world.server.other_url("deaf")] {
        let hub =
            world.hub_with(|options| options.endpoint(&endpoint).metadata_timeout(BRIEF).download_timeout(ENDLESS));
        fails(hub.pin_main(), ErrorKind::Network, "timed out");
        fails(hub.file("config.json"), ErrorKind::Network, "timed out");
    }
}

#[test]
fn a_slow_transfer_may_take_many_timeouts() {
    let world = world!();
    world.server.fault("/large/", json!({"trickle": [3000, 0.05]}));
    world.hub_with(|options| options.download_timeout(AMPLE)).file("model.bin").unwrap();
    assert_eq!(world.ranges(), [""]);
}

#[test]
fn headers_that_never_end_time_out() {
    let world = world!();
    world.server.fault("", json!({"trickle": [1, 0.01], "headers": {"X-Padding": "x".repeat(60_000)}}));
    fails(world.hub_with(|options| options.metadata_timeout(BRIEF)).pin_main(), ErrorKind::Network, "timed out");
}

#[test]
fn cancelling_ends_a_stall_and_keeps_the_partial() {
    let world = world!();
    world.server.fault("/large/", json!({"stall": 70_000, "times": 1}));
    let (hub, cancel) = (world.hub_with(|options| options.download_timeout(ENDLESS)), Cancel::new());
    let control = Control::new().with_cancel(&cancel).with_file_progress(|progress, _| {
        if progress.done_bytes == 70_000 {
            cancel.cancel();
        }
    });
    fails(
        hub.download_snapshot(&repo(MODEL), &Revision::default(), &only("*.bin"), &control),
        ErrorKind::Cancelled,
        "",
    );
    assert_eq!(world.main(), None);
    hub.snapshot().unwrap();
    assert_eq!(world.ranges(), ["", "bytes=70000-"]);
}

#[test]
fn cancelling_ends_a_connect_a_silence_and_a_pause_and_is_no_outage() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.server.fault("/revision/main", json!({"stall": -1}));
    world.server.fault("/revision/busy", json!({"status": 429, "headers": {"Retry-After": "599"}}));
    let deaf = world.server.other_url("deaf");
    for (endpoint, revision) in [(&deaf, "main"), (&world.server.url, "main"), (&world.server.url, "busy")] {
        let hub = world.hub_with(|options| options.endpoint(endpoint).metadata_timeout(ENDLESS).retries(u32::MAX));
        let pin = cancelled_soon(|control| hub.pin(&repo(MODEL), &revision.parse().unwrap(), control));
        fails(pin, ErrorKind::Cancelled, "");
    }
}

#[test]
fn another_clients_lock_is_waited_for_up_to_the_timeout() {
    let world = world!();
    let destination = hfcache::Destination::new(&repo(MODEL), &world.commit, &path("config.json"));
    let content = hfcache::Content::new(git_sha1(CONFIG), CONFIG.len() as u64);
    let _other = world.fixture.cache.begin_write(&destination, &content, &Control::new()).unwrap();
    let download =
        |control: &Control| world.hub().download_snapshot(&repo(MODEL), &Revision::default(), &only("*.json"), control);
    fails(download(&Control::new().with_lock_timeout(BRIEF)), ErrorKind::Busy, "another client");
    fails(cancelled_soon(download), ErrorKind::Cancelled, "");
}

#[test]
fn a_login_page_of_unknown_length_does_not_cost_the_partial() {
    let world = world!();
    world.plant_partial(&model_weights()[..200_000]);
    world.server.fault("/large/", json!({"body": "<html>Log in</html>", "headers": {"Content-Length": null}}));
    fails(retrying(&world, 1).file("model.bin"), ErrorKind::Network, "stopped short");
    assert_eq!(std::fs::read(&world.partials()[0]).unwrap(), model_weights()[..200_000]);
}

#[test]
fn a_whole_file_of_unknown_length_completes_a_good_partial_and_replaces_a_bad_one() {
    for (partial, ranges) in [(&model_weights()[..200_000], &["bytes=200000-"][..]), (&[0; 1000], &["bytes=1000-", ""])]
    {
        let world = world!();
        world.plant_partial(partial);
        world.server.fault("/large/", json!({"ignore_range": true, "headers": {"Content-Length": null}}));
        world.hub().file("model.bin").unwrap();
        assert_eq!(world.ranges(), ranges);
        assert_eq!(world.cached("model.bin").unwrap(), model_weights());
    }
}

#[test]
fn a_login_page_that_was_taken_for_the_files_start_is_dropped() {
    let world = world!();
    let page = json!({"body": "<html>Log in</html>", "headers": {"Content-Length": null}, "times": 1});
    world.server.fault("/large/", page);
    retrying(&world, 1).file("model.bin").unwrap();
    assert_eq!(world.ranges(), ["", "bytes=19-", ""]);
}

#[test]
fn attempts_that_gain_after_a_restart_are_no_retries() {
    for (partial, first_reply) in [
        (vec![0; 290_000], json!({"times": 1})),
        (model_weights()[..290_000].to_vec(), json!({"status": 416, "times": 1})),
    ] {
        let world = world!();
        world.plant_partial(&partial);
        world.server.fault("/large/", first_reply);
        world.server.fault("/large/", json!({"cut": 80_000}));
        retrying(&world, 1).file("model.bin").unwrap();
        assert_eq!(world.cached("model.bin").unwrap(), model_weights());
    }
}
