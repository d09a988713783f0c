//! Pinning a revision and downloading one file.

use std::fs;

use hfcache::{Lookup, Switch};

use crate::world::*;

#[test]
fn a_file_arrives_with_its_blob_link_and_ref() {
    let world = world!();
    let file = world.hub().file("onnx/vocab.txt").unwrap();
    assert_eq!(fs::read(file.path()).unwrap(), b"a b c");
    assert_eq!(file.path().read_link().unwrap().to_str().unwrap(), format!("../../../blobs/{}", git_sha1(b"a b c")));
    assert_eq!((file.commit(), world.main().as_ref()), (&world.commit, Some(&world.commit)));
    assert_eq!(world.asked(), ["HEAD vocab.txt", "GET vocab.txt"]);
}

#[test]
fn a_large_file_enters_the_store_under_the_hash_that_we_compute() {
    let world = world!();
    let lie = "ab".repeat(32);
    world.server.serve_with(MODEL, &[("model.bin", &model_weights())], json!({"xet": {"model.bin": lie}}));
    let file = world.hub().file("model.bin").unwrap();
    assert_eq!(file.etag(), Some(sha256(&model_weights())));
    let computed = hfcache::hash_file(file.path(), &Control::new()).unwrap().xet_hash;
    assert!(file.path().canonicalize().unwrap().ends_with(computed.as_str()));
    assert_eq!(world.asked(), ["HEAD model.bin", "GET model.bin", "GET large"]);
}

#[test]
fn a_cached_file_costs_one_request_by_name_and_none_when_pinned() {
    let world = world!();
    let hub = world.hub();
    let pinned = hub.pin_main().unwrap().into();
    hub.file("config.json").unwrap();
    world.asked();
    hub.file_at(MODEL, &pinned, "config.json").unwrap();
    hub.file_at(MODEL, &world.commit.clone().into(), "config.json").unwrap();
    assert_eq!(hub.pin(&repo(MODEL), &pinned, &Control::new()).unwrap().source(), PinSource::Hub);
    assert_eq!(world.asked(), [""; 0]);
    hub.file("config.json").unwrap();
    assert_eq!(world.asked(), ["HEAD config.json"]);
}

#[test]
fn a_pin_keeps_its_commit_when_the_branch_moves_and_writes_nothing() {
    let world = world!();
    let pin = world.hub().pin_main().unwrap();
    assert!(!world.fixture.root().exists());
    world.push();
    let file = world.hub().file_at(MODEL, &pin.into(), "config.json").unwrap();
    assert_eq!(fs::read(file.path()).unwrap(), CONFIG);
    assert_eq!(world.main(), Some(world.commit.clone()));
}

#[test]
fn a_download_by_commit_sets_no_ref() {
    let world = world!();
    world.hub().file_at(MODEL, &world.commit.clone().into(), "config.json").unwrap();
    assert_eq!(world.main(), None);
}

#[test]
fn the_cached_tree_saves_the_metadata_request() {
    let world = world!();
    world.hub().snapshot_with(&only("*.json")).unwrap();
    world.asked();
    world.hub().file_at(MODEL, &world.commit.clone().into(), "onnx/vocab.txt").unwrap();
    assert_eq!(world.asked(), ["GET vocab.txt"]);
}

#[test]
fn content_in_the_repo_or_the_store_is_linked_and_not_fetched() {
    let world = world!();
    world.hub().file("model.bin").unwrap();
    let newer = world.push();
    world.server.serve("acme/fork", &[("weights.bin", &model_weights())]);
    world.asked();
    assert_eq!(world.hub().file("model.bin").unwrap().commit(), &newer);
    let fork = world.hub().file_at("acme/fork", &Revision::default(), "weights.bin").unwrap();
    assert_eq!(fs::read(fork.path()).unwrap(), model_weights());
    assert_eq!(world.asked(), ["HEAD model.bin", "HEAD weights.bin"]);
}

#[test]
fn an_absent_file_is_recorded_and_not_asked_for_again() {
    let world = world!();
    fails(world.hub().file("adapter.json"), ErrorKind::EntryNotFound, "adapter.json");
    let lookup = world.fixture.cache.resolve(&repo(MODEL), &Revision::default(), &path("adapter.json")).unwrap();
    assert!(matches!(lookup, Lookup::Absent(commit) if commit == world.commit));
    world.asked();
    fails(world.hub().file_at(MODEL, &world.commit.clone().into(), "adapter.json"), ErrorKind::EntryNotFound, "");
    fails(world.offline().file("adapter.json"), ErrorKind::EntryNotFound, "");
    assert_eq!(world.asked(), [""; 0]);
}

#[test]
fn an_absent_file_does_not_move_a_ref_off_a_working_snapshot() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.push();
    fails(world.hub().file("adapter.json"), ErrorKind::EntryNotFound, "");
    assert_eq!(world.offline().snapshot().unwrap().commit, world.commit);
}

#[test]
fn only_the_hubs_own_word_makes_a_file_absent() {
    let world = world!();
    let commit = world.commit.as_str();
    for (status, code, kind) in [
        (401, None, ErrorKind::RepoNotFound),
        (403, Some("GatedRepo"), ErrorKind::GatedRepo),
        (404, None, ErrorKind::EntryNotFound),
        (404, Some("RevisionNotFound"), ErrorKind::RevisionNotFound),
        (503, Some("EntryNotFound"), ErrorKind::Network),
    ] {
        world.server.heal();
        world.server.fault("", json!({"status": status, "headers": {"X-Error-Code": code, "X-Repo-Commit": commit}}));
        fails(world.hub().file("config.json"), kind, "");
        assert!(!world.fixture.folder(MODEL).exists(), "{status} {code:?}");
    }
}

#[test]
fn the_cached_ref_stands_in_when_the_hub_cannot_be_reached() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.push();
    world.server.fault("", json!({"status": 503, "headers": {"Retry-After": "500"}}));
    let overloaded = world.hub_with(|options| options.retries(u32::MAX));
    for hub in [world.unreachable(), world.offline(), overloaded] {
        let pin = hub.pin_main().unwrap();
        assert_eq!((pin.commit(), pin.source()), (&world.commit, PinSource::Fallback));
        assert_eq!(hub.file("config.json").unwrap().commit(), &world.commit);
    }
}

#[test]
fn one_hiccup_does_not_cause_a_fallback() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    let newer = world.push();
    world.server.fault("", json!({"status": 502, "times": 1}));
    // On a crowded machine the hiccup itself may take so long that falling back is right.
    let start = std::time::Instant::now();
    let pin = world.hub_with(|options| options.retries(1)).pin_main().unwrap();
    assert!(pin.commit() == &newer || start.elapsed().as_secs_f64() > 1.5);
}

#[test]
fn a_refusal_is_not_hidden_by_the_cached_ref() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.server.fault("", json!({"status": 403}));
    let hub = world.hub_with(|options| options.token("hf_stranger"));
    fails(hub.pin_main(), ErrorKind::Unauthorized, "permissions");
    fails(hub.file("config.json"), ErrorKind::Unauthorized, "permissions");
    fails(hub.snapshot(), ErrorKind::Unauthorized, "permissions");
}

#[test]
fn a_fallback_pin_never_moves_the_ref_back() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    let stale = world.offline().pin_main().unwrap().into();
    let newer = world.push();
    world.hub().file("config.json").unwrap();
    world.hub().file_at(MODEL, &stale, "model.bin").unwrap();
    assert_eq!(world.main(), Some(newer));
}

#[test]
fn with_nothing_cached_an_outage_is_a_clear_error() {
    let world = world!();
    let refusing = world.server.other_url("refusing");
    let unreachable = world.hub_with(|options| options.endpoint(&refusing));
    for (hub, kind, cause) in
        [(unreachable, ErrorKind::Network, &*refusing), (world.offline(), ErrorKind::Offline, "offline")]
    {
        for error in [hub.pin_main().map(drop), hub.file("config.json").map(drop), hub.snapshot().map(drop)] {
            assert!(fails(error, kind, cause).to_string().contains("nor is it in the cache"));
        }
        fails(hub.list(), kind, cause);
    }
    assert!(!world.fixture.root().exists() && world.asked().is_empty());
}

#[test]
fn force_replaces_damaged_bytes_and_needs_the_hub() {
    let world = world!();
    let download =
        |hub: Hub, name| hub.download_file(&repo(MODEL), &Revision::default(), &path(name), &forced(), &Control::new());
    for (name, bytes) in [("config.json", CONFIG.to_vec()), ("model.bin", model_weights())] {
        let real = world.hub().file(name).unwrap().path().canonicalize().unwrap();
        fs::remove_file(&real).unwrap();
        write(&real, vec![0; bytes.len()]);
        fails(download(world.offline(), name), ErrorKind::Offline, "");
        download(world.hub(), name).unwrap();
        assert_eq!((world.cached(name).unwrap(), fs::read(real).unwrap()), (bytes.clone(), bytes));
    }
}

#[test]
fn odd_names_and_nested_refs_are_encoded() {
    let world = world!();
    let name = "a b/模型 100%+#?.txt";
    let commit = world.server.serve("acme/tiny@refs/pr/1", &[(name, b"odd")]);
    let revision = "refs/pr/1".parse().unwrap();
    assert_eq!(fs::read(world.hub().file_at(MODEL, &revision, name).unwrap().path()).unwrap(), b"odd");
    let expected = "HEAD /acme/tiny/resolve/refs%2Fpr%2F1/a%20b/%E6%A8%A1%E5%9E%8B%20100%25%2B%23%3F.txt";
    assert_eq!(world.server.requests()[0].line, expected);
    assert_eq!(fs::read_to_string(world.fixture.folder(MODEL).join("refs/refs/pr/1")).unwrap(), commit.as_str());
    assert_eq!(world.hub().snapshot_at(MODEL, &revision, &DownloadOptions::new()).unwrap().commit, commit);
}

#[test]
fn a_redirects_own_length_and_etag_are_not_the_files() {
    let world = world!();
    world.server.order("set", json!({"resolve_cache": true}));
    world.server.fault("/resolve/", json!({"headers": {"ETag": "W/\"5-redirect\""}}));
    let file = world.hub().file("config.json").unwrap();
    assert_eq!((file.size(), file.etag()), (CONFIG.len() as u64, Some(git_sha1(CONFIG))));
}

#[test]
fn a_renamed_repo_is_followed() {
    let world = world!();
    let moved = format!("/acme/tiny/resolve/{}/model.bin", world.commit);
    world.server.fault("/old-name/", json!({"status": 307, "headers": {"Location": moved}}));
    let file = world.hub().file_at("old-name", &Revision::default(), "model.bin").unwrap();
    assert_eq!(fs::read(file.path()).unwrap(), model_weights());
}

#[test]
fn a_mirror_may_give_its_own_etags_or_no_length() {
    let world = world!();
    world.server.fault("config.json", json!({"headers": {"ETag": "W/\"mirror-7\""}}));
    world.server.fault("vocab.txt", json!({"headers": {"Content-Length": null}}));
    assert_eq!(world.hub().file("config.json").unwrap().etag().unwrap().as_str(), "mirror-7");
    assert_eq!(fs::read(world.hub().file("onnx/vocab.txt").unwrap().path()).unwrap(), b"a b c");
}

#[test]
fn another_letter_case_adds_to_the_cached_repo() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.hub().file_at("Acme/Tiny", &Revision::default(), "model.bin").unwrap();
    world.hub().snapshot_at("ACME/tiny", &Revision::default(), &DownloadOptions::new()).unwrap();
    assert!(world.cached("model.bin").is_some() && world.cached("onnx/vocab.txt").is_some());
}

#[test]
fn copy_mode_downloads_real_files() {
    let world = world!(|cache| _ = cache.switch(Switch::DisableSymlinks, true));
    let file = world.hub().file("model.bin").unwrap();
    assert!(file.path().symlink_metadata().unwrap().is_file());
    world.hub().snapshot_with(&forced()).unwrap();
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
}

#[test]
fn threads_that_want_one_file_fetch_it_once() {
    let world = world!();
    let hub = world.hub();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(fs::read(hub.file("model.bin").unwrap().path()).unwrap(), model_weights()));
        }
    });
    assert_eq!(world.ranges(), [""]);
}

#[test]
fn calls_share_a_connection() {
    let world = world!();
    let hub = world.hub();
    hub.pin_main().unwrap();
    hub.file("config.json").unwrap();
    hub.file("model.bin").unwrap();
    hub.file("onnx/vocab.txt").unwrap();
    let mut peers: Vec<_> =
        world.server.requests().iter().filter(|seen| seen.server == "hub").map(|seen| seen.peer).collect();
    peers.dedup();
    assert_eq!(peers.len(), 1);
}
