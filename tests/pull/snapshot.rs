//! Downloading a snapshot, and listing one.

use std::cell::RefCell;
use std::fs;

use hfcache::{Completeness, Content, Progress};

use crate::world::*;

#[test]
fn a_snapshot_costs_one_request_a_file_and_one_in_all_the_second_time() {
    let world = world!();
    let hub = world.hub_with(|options| options.workers(1));
    let snapshot = hub.snapshot().unwrap();
    assert_eq!((&snapshot.commit, snapshot.completeness), (&world.commit, Completeness::Complete));
    assert_eq!(fs::read(snapshot.path.join("model.bin")).unwrap(), model_weights());
    assert_eq!(world.main(), Some(world.commit.clone()));
    let expected = ["GET revision", "GET tree", "GET model.bin", "GET large", "GET config.json", "GET vocab.txt"];
    assert_eq!(world.asked(), expected);

    let before = listing(world.fixture.root());
    assert_eq!(hub.snapshot().unwrap().path, snapshot.path);
    assert_eq!(world.asked(), ["GET revision"]);
    hub.snapshot_at(MODEL, &world.commit.clone().into(), &DownloadOptions::new()).unwrap();
    assert_eq!((world.asked(), listing(world.fixture.root())), (vec![], before));
}

#[test]
fn every_type_of_repo_has_its_own_routes() {
    let world = world!();
    for kind in ["dataset", "space", "kernel"] {
        world.server.serve(&format!("{kind}s/acme/tiny"), &[("kind.txt", kind.as_bytes()), ("other.txt", b"other")]);
        let name = format!("{kind}:acme/tiny");
        let file = world.hub().file_at(&name, &Revision::default(), "kind.txt").unwrap();
        let snapshot = world.hub().snapshot_at(&name, &Revision::default(), &DownloadOptions::new()).unwrap();
        assert_eq!(fs::read_to_string(file.path()).unwrap(), kind);
        assert!(snapshot.path.starts_with(world.fixture.folder(&name)) && snapshot.path.join("other.txt").is_file());
    }
}

#[test]
fn patterns_select_files_and_the_whole_tree_is_cached() {
    let world = world!();
    let mut patterns = Patterns::new();
    patterns.include("*.json").unwrap().include("onnx/").unwrap().exclude("config*").unwrap();
    world.hub().snapshot_with(DownloadOptions::new().patterns(patterns)).unwrap();
    assert_eq!(world.asked(), ["GET revision", "GET tree", "GET vocab.txt"]);
    assert_eq!(world.fixture.cache.read_tree(&repo(MODEL), &world.commit).unwrap().unwrap().len(), 3);
}

#[test]
fn patterns_that_select_nothing_are_an_error_that_changes_nothing() {
    let world = world!();
    fails(world.hub().snapshot_with(&only("*.gguf")), ErrorKind::EntryNotFound, "none of its 3 files");
    assert!(!world.fixture.folder(MODEL).exists());
}

#[test]
fn pages_are_joined_and_a_failed_one_is_asked_for_again() {
    let world = world!();
    let whole = world.hub().list().unwrap();
    world.asked();
    world.server.order("set", json!({"page_size": 1}));
    world.server.fault("cursor=2", json!({"cut": 20, "times": 1}));
    assert_eq!(world.hub_with(|options| options.retries(1)).list().unwrap(), whole);
    // Three files, one folder and one repeat.
    assert_eq!(world.asked().iter().filter(|request| *request == "GET tree").count(), 5);
    assert_eq!(whole[&path("model.bin")].lfs_sha256, Some(sha256(&model_weights())));
    assert!(whole.len() == 3 && !world.fixture.root().exists());
}

#[test]
fn half_a_file_list_is_never_cached() {
    let world = world!();
    world.server.order("set", json!({"page_size": 2}));
    world.server.fault("cursor=2", json!({"status": 500}));
    fails(world.hub().snapshot(), ErrorKind::Network, "500");
    assert!(!world.fixture.folder(MODEL).exists());
}

#[test]
fn a_listing_ignores_the_cached_tree() {
    let world = world!();
    world.fixture.cache.write_tree(&repo(MODEL), &world.commit, &hfcache::Tree::new(), &Control::new()).unwrap();
    assert_eq!(world.hub().list().unwrap().len(), 3);
}

#[test]
fn the_ref_moves_only_when_every_file_is_in() {
    let world = world!();
    world.hub().snapshot().unwrap();
    let newer = world.push();
    world.server.fault("GET .*config.json", json!({"status": 500, "times": 1}));
    fails(world.hub().snapshot(), ErrorKind::Network, "config.json");
    assert_eq!(world.offline().snapshot().unwrap().commit, world.commit);
    world.hub().snapshot().unwrap();
    assert_eq!(world.main(), Some(newer));
}

#[test]
fn without_the_hub_an_incomplete_snapshot_names_what_it_lacks() {
    let world = world!();
    let folder = world.hub().snapshot_with(&only("*.json")).unwrap().path;
    let before = listing(world.fixture.root());
    let unreachable = world.hub_with(|options| options.endpoint(&world.server.other_url("refusing")));
    for hub in [world.offline(), unreachable] {
        for revision in [Revision::default(), hub.pin_main().unwrap().into()] {
            let error =
                fails(hub.snapshot_at(MODEL, &revision, &DownloadOptions::new()), ErrorKind::Incomplete, "model.bin");
            assert_eq!(error.missing_files(), [path("model.bin"), path("onnx/vocab.txt")]);
            assert_eq!(error.path(), Some(&*folder));
            assert_eq!(hub.snapshot_at(MODEL, &revision, &only("*.json")).unwrap().path, folder);
        }
    }
    assert_eq!(world.unreachable().snapshot_with(&only("*.json")).unwrap().path, folder);
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn offline_a_snapshot_without_a_tree_is_given_as_unknown() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    for revision in [Revision::default(), world.commit.clone().into()] {
        let snapshot = world.offline().snapshot_at(MODEL, &revision, &DownloadOptions::new()).unwrap();
        assert_eq!(snapshot.completeness, Completeness::Unknown);
    }
}

#[test]
fn offline_a_revision_with_only_an_absent_file_is_not_cached() {
    let world = world!();
    fails(world.hub().file("adapter.json"), ErrorKind::EntryNotFound, "");
    fails(world.offline().snapshot(), ErrorKind::Offline, "nor is it in the cache");
}

#[test]
fn a_truncated_file_and_a_dangling_link_are_fetched_again() {
    let world = world!();
    world.hub().snapshot().unwrap();
    write(&world.fixture.blob(MODEL, CONFIG), "{");
    fs::remove_file(world.fixture.blob(MODEL, b"a b c")).unwrap();
    world.hub().snapshot().unwrap();
    assert_eq!(
        (world.cached("config.json").unwrap(), world.cached("onnx/vocab.txt").unwrap()),
        (CONFIG.into(), "a b c".into())
    );
}

#[test]
fn equal_files_are_fetched_once_and_empty_ones_never() {
    let world = world!();
    world.server.serve(MODEL, &[("a.bin", &weights(2)), ("b/a.bin", &weights(2)), ("__init__.py", b"")]);
    let control = Control::new().with_lock_timeout(std::time::Duration::ZERO);
    for options in [DownloadOptions::new(), forced()] {
        let folder =
            world.hub().download_snapshot(&repo(MODEL), &Revision::default(), &options, &control).unwrap().path;
        assert_eq!(fs::read(folder.join("b/a.bin")).unwrap(), weights(2));
        assert_eq!(fs::read(folder.join("__init__.py")).unwrap(), b"");
        assert_eq!(world.asked(), ["GET revision", "GET tree", "GET a.bin", "GET large"]);
    }
}

#[test]
fn files_are_fetched_in_parallel_and_one_failure_stops_the_others() {
    let world = world!();
    // The weights come first, and never end.
    world.server.fault("/large/", json!({"stall": 1000}));
    world.server.fault("GET .*config.json", json!({"corrupt": true}));
    fails(world.hub_with(|options| options.download_timeout(ENDLESS)).snapshot(), ErrorKind::Mismatch, "config.json");
}

#[test]
fn a_snapshot_that_cannot_fit_is_refused_before_any_file_is_fetched() {
    let world = world!();
    let file = |name: &str, size: u64| json!({"type": "file", "path": name, "size": size, "oid": name.repeat(40)});
    let more_than_half = fs2::available_space(world.fixture.outside("")).unwrap() / 10 * 7;
    for size in [more_than_half, u64::MAX] {
        world.server.heal();
        world.server.fault("/tree/", json!({"body": json!([file("a", size), file("b", size)]).to_string()}));
        fails(world.hub().snapshot_with(&forced()), ErrorKind::NoSpace, "free on");
        fails(world.hub().snapshot(), ErrorKind::NoSpace, "free on");
        assert_eq!(world.asked(), ["GET revision", "GET tree", "GET revision", "GET tree"]);
    }
}

#[test]
fn what_is_there_already_needs_no_space() {
    let world = world!();
    let content = Content::new(sha256(&model_weights()), WEIGHTS_BYTES as u64);
    let needed = |name| world.fixture.cache.bytes_needed(&repo(name), &content).unwrap();
    assert_eq!(needed(MODEL), 300_000);
    world.plant_partial(&model_weights()[..1000]);
    assert_eq!(needed(MODEL), 299_000);
    world.hub().file("model.bin").unwrap();
    assert_eq!([needed(MODEL), needed("acme/fork")], [0, 0]);

    // A sparse blob, larger than the free space. Another revision links it, so it is not hashed.
    let size = fs2::available_space(world.fixture.root()).unwrap() * 2;
    fs::File::create(world.fixture.folder(MODEL).join("blobs").join("a".repeat(40))).unwrap().set_len(size).unwrap();
    link(format!("../../blobs/{}", "a".repeat(40)), &world.fixture.snapshot(MODEL, 1).join("older"));
    let tree = json!([{"type": "file", "path": "huge", "size": size, "oid": "a".repeat(40)}]);
    world.server.fault("/tree/", json!({"body": tree.to_string()}));
    assert_eq!(world.hub().snapshot().unwrap().path.join("huge").metadata().unwrap().len(), size);
}

#[test]
fn progress_only_grows_and_ends_at_the_total() {
    let world = world!();
    world.plant_partial(&model_weights()[..100_000]);
    world.server.fault("/large/", json!({"ignore_range": true, "trickle": [50_000, 0.04]}));
    let reports = RefCell::new(Vec::<Progress>::new());
    let control = Control::new().with_file_progress(|progress, _| reports.borrow_mut().push(progress));
    world.hub().download_snapshot(&repo(MODEL), &Revision::default(), &DownloadOptions::new(), &control).unwrap();
    let reports = reports.borrow();
    let (last, total) = (reports.last().unwrap(), (WEIGHTS_BYTES + CONFIG.len() + 5) as u64);
    assert_eq!((last.done_bytes, last.total_bytes, last.done_items, last.total_items), (total, total, 3, 3));
    assert!(reports.is_sorted_by_key(|report| report.done_bytes) && reports[0].done_bytes == 0);
}
