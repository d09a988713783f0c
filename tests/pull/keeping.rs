//! Downloads that must not cost a model.

use std::cell::RefCell;
use std::fs;

use hfcache::{Notice, NoticeKind};

use crate::world::*;

fn with_notices<T>(call: impl FnOnce(&Control) -> T) -> (T, Vec<(NoticeKind, Option<String>)>) {
    let told = RefCell::new(Vec::new());
    let hear = |notice: Notice| told.borrow_mut().push((notice.kind, notice.file.map(|file| file.to_string())));
    (call(&Control::new().with_notices(hear)), told.take())
}

fn fetch(hub: &Hub, file: &str) -> (Result<CachedFile>, Vec<(NoticeKind, Option<String>)>) {
    with_notices(|control| {
        hub.download_file(&repo(MODEL), &Revision::default(), &path(file), &DownloadOptions::new(), control)
    })
}

#[test]
fn one_new_file_leaves_the_weights_under_main_even_from_a_mirror_without_file_lists() {
    for has_lists in [true, false] {
        let world = world!();
        world.hub().snapshot().unwrap();
        let newer = world.push();
        if !has_lists {
            world.server.fault("/tree/", json!({"status": 404}));
        }
        world.asked();
        assert_eq!(fetch(&world.hub(), "config.json").1, [(NoticeKind::LeftBehind, Some("onnx/vocab.txt".into()))]);
        assert!(!world.asked().contains(&"GET large".to_owned()));
        let weights = world.offline().file("model.bin").unwrap();
        assert_eq!((weights.commit(), fs::read(weights.path()).unwrap()), (&newer, model_weights()));
    }
}

#[test]
fn a_ref_stays_when_the_hub_cannot_say_what_has_changed() {
    let world = world!();
    world.hub().snapshot().unwrap();
    let newer = world.push();
    world.server.fault("/tree/", json!({"status": 503}));
    let (file, told) = fetch(&world.hub(), "config.json");
    assert_eq!((file.unwrap().commit(), told), (&newer, vec![(NoticeKind::RefNotMoved, None)]));
    assert_eq!(world.main(), Some(world.commit.clone()));
}

#[test]
fn offline_a_listed_file_whose_blob_is_there_is_linked_and_a_lookup_writes_nothing() {
    let world = world!();
    let folder = world.hub().snapshot().unwrap().path;
    world.asked();
    ["model.bin", "config.json"].iter().for_each(|name| fs::remove_file(folder.join(name)).unwrap());
    assert!(world.cached("model.bin").is_none() && !folder.join("model.bin").exists());
    assert_eq!(fs::read(world.offline().file("model.bin").unwrap().path()).unwrap(), model_weights());
    world.offline().snapshot().unwrap();
    assert_eq!((world.cached("config.json").unwrap(), world.asked()), (CONFIG.into(), vec![]));
}

#[test]
fn python_and_we_make_the_same_folder_of_a_sha256_repo() {
    let (world, theirs, Some(python)) = (
        world!(|cache| _ = cache.switch(hfcache::Switch::DisableSharedBlobs, true)),
        Fixture::new(),
        python_tool("python"),
    ) else {
        return;
    };
    let commit = world.server.serve_with(
        MODEL,
        &[("config.json", CONFIG), ("model.bin", &weights(1))],
        json!({"git": "sha256"}),
    );
    assert_eq!((commit.as_str().len(), world.hub().snapshot().unwrap().commit), (64, commit));
    let script = format!("import huggingface_hub as hf; hf.snapshot_download({MODEL:?})");
    run(theirs.command(python).env("HF_ENDPOINT", &world.server.url).args(["-c", &script]));
    assert_eq!(listing(&world.fixture.folder(MODEL)), listing(&theirs.folder(MODEL)));
}

#[test]
fn every_name_is_stored_that_can_be_and_one_that_cannot_fails_alone_when_it_is_selected() {
    let (world, long) = (world!(), "x".repeat(300));
    let stored = ["runs/2024-05-01T10:30:00.json", "a:b.txt", "Q:r.txt", "f"];
    let files: Vec<(&str, &[u8])> = stored.iter().chain(&["long"]).map(|name| (*name, name.as_bytes())).collect();
    world.server.serve_with(MODEL, &files, json!({"rename": {"long": long}}));
    let error = fails(world.hub().snapshot(), ErrorKind::LimitExceeded, "xxx\": its name is too long");
    assert_eq!(error.missing_files(), [path(&long)]);
    let options = DownloadOptions::new().patterns(Patterns::new().exclude("x*").unwrap().clone()).clone();
    let folder = world.offline().snapshot_with(&options).unwrap().path;
    stored.iter().for_each(|name| assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), *name));
    assert_eq!(world.hub().snapshot_with(&options).unwrap().path, folder);
    world.hub().file("a:b.txt").unwrap();
}

#[test]
fn a_download_that_fails_before_its_first_file_leaves_no_repo() {
    let world = world!();
    world.server.fault("/resolve/", json!({"status": 500}));
    fails(world.hub().snapshot(), ErrorKind::Network, "500");
    assert!(!world.fixture.folder(MODEL).exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_read_only_cache_gives_its_revision_when_upstream_has_moved_and_says_so() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.push();
    apart(|| {
        mount(&["--bind", "-o", "ro"], world.fixture.root(), world.fixture.root());
        let (file, told) = fetch(&world.hub(), "config.json");
        assert_eq!((file.unwrap().commit(), &told), (&world.commit, &vec![(NoticeKind::CachedRevision, None)]));
        let all = DownloadOptions::new();
        let (snapshot, again) =
            with_notices(|control| world.hub().download_snapshot(&repo(MODEL), &Revision::default(), &all, control));
        assert_eq!((snapshot.unwrap().commit, again), (world.commit.clone(), told));
        #[cfg(feature = "cli")]
        {
            let mut command = world.fixture.command(env!("CARGO_BIN_EXE_hfcache"));
            let output = command.env("HF_ENDPOINT", &world.server.url).args(["download", MODEL]).output().unwrap();
            assert!(String::from_utf8_lossy(&output.stdout).contains(world.commit.as_str()), "{output:?}");
            assert!(String::from_utf8_lossy(&output.stderr).contains("is used instead"), "{output:?}");
        }
    });
}
