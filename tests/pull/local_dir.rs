//! Downloading into a plain folder.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::world::*;

impl World {
    fn plain(&self, name: &str) -> PathBuf {
        self.fixture.outside("plain").join(name)
    }

    fn to_plain(&self) -> DownloadOptions {
        DownloadOptions::new().local_dir(self.fixture.outside("plain")).clone()
    }

    fn fill(&self) -> Result<Snapshot> {
        self.hub().snapshot_with(&self.to_plain())
    }

    fn fill_one(&self, hub: &Hub, name: &str) -> Result<CachedFile> {
        hub.download_file(&repo(MODEL), &Revision::default(), &path(name), &self.to_plain(), &Control::new())
    }

    /// The files whose bytes were asked for since the last call, sorted.
    fn fetched(&self) -> Vec<String> {
        let mut names: Vec<_> =
            self.asked().iter().filter_map(|line| line.strip_prefix("GET ")).map(String::from).collect();
        names.retain(|name| name.contains('.'));
        names.sort();
        names.dedup();
        names
    }

    /// As an edit some time after the download would.
    fn edit(&self, name: &str, bytes: &[u8]) {
        fs::write(self.plain(name), bytes).unwrap();
        let file = fs::File::options().write(true).open(self.plain(name)).unwrap();
        file.set_modified(SystemTime::now() + Duration::from_secs(5)).unwrap();
    }

    #[track_caller]
    fn assert_filled(&self) {
        for (name, bytes) in [("config.json", CONFIG), ("model.bin", &model_weights()), ("onnx/vocab.txt", b"a b c")] {
            let there = self.plain(name).symlink_metadata().unwrap();
            assert!(there.is_file() && there.nlink() == 1 && there.mode() & 0o200 != 0, "{name}");
            assert_eq!(fs::read(self.plain(name)).unwrap(), bytes);
        }
        assert!(!self.plain(".cache/huggingface/hfcache").exists());
    }
}

const NOTHING: [&str; 0] = [];

#[test]
fn the_folder_gets_real_files_and_notes_and_the_cache_nothing() {
    let world = world!();
    let file = world.fill_one(&world.hub(), "onnx/vocab.txt").unwrap();
    assert_eq!((file.path(), file.commit(), file.size()), (&*world.plain("onnx/vocab.txt"), &world.commit, 5));
    assert_eq!(world.asked(), ["HEAD vocab.txt", "GET vocab.txt"]);
    let snapshot = world.fill().unwrap();
    assert_eq!((snapshot.path, &snapshot.commit), (world.plain(""), &world.commit));
    assert_eq!(world.fetched(), ["config.json", "model.bin"]);
    world.assert_filled();
    let note = fs::read_to_string(world.plain(".cache/huggingface/download/config.json.metadata")).unwrap();
    assert!(note.starts_with(&format!("{}\n{}\n", world.commit, git_sha1(CONFIG))), "{note}");
    let at_commit = world.commit.clone().into();
    world.hub().snapshot_at(MODEL, &at_commit, &world.to_plain()).unwrap();
    world
        .hub()
        .download_file(&repo(MODEL), &at_commit, &path("model.bin"), &world.to_plain(), &Control::new())
        .unwrap();
    assert_eq!(world.asked(), NOTHING);
    fails(world.fill_one(&world.hub(), "absent"), ErrorKind::EntryNotFound, "no such file");
    fails(world.hub().snapshot_with(only("absent").local_dir(world.plain(""))), ErrorKind::EntryNotFound, "patterns");
    assert!(!world.fixture.root().exists());
}

#[test]
fn only_what_has_changed_here_or_upstream_is_fetched() {
    let world = world!();
    write(&world.plain("config.json"), CONFIG);
    write(&world.plain("mine.txt"), "mine");
    world.fill().unwrap();
    assert_eq!(world.fetched(), ["model.bin", "vocab.txt"]);
    world.edit("onnx/vocab.txt", b"x y z");
    world.edit("model.bin", &model_weights());
    world.fill().unwrap();
    assert_eq!(world.fetched(), ["vocab.txt"]);
    world.assert_filled();
    let newer = world.push();
    assert_eq!(world.fill().unwrap().commit, newer);
    assert_eq!(world.fetched(), ["config.json"]);
    let note = fs::read_to_string(world.plain(".cache/huggingface/download/model.bin.metadata")).unwrap();
    assert!(note.starts_with(newer.as_str()) && world.plain("mine.txt").exists());
    world.hub().snapshot_with(world.to_plain().force(true)).unwrap();
    assert_eq!(world.fetched(), ["config.json", "model.bin"]);
}

#[test]
fn an_edited_file_is_set_aside_and_an_old_version_is_not() {
    let world = world!();
    let kept_by = |options: &DownloadOptions| {
        let kept = std::cell::RefCell::new(Vec::new());
        let read = |notice: hfcache::Notice| fs::read_to_string(notice.message.rsplit(' ').next().unwrap()).unwrap();
        let control = Control::new().with_notices(|notice| kept.borrow_mut().push(read(notice)));
        world.hub().download_snapshot(&repo(MODEL), &Revision::default(), options, &control).unwrap();
        kept.take()
    };
    write(&world.plain("config.json"), "there first");
    assert_eq!(kept_by(&world.to_plain()), ["there first"]);
    world.edit("onnx/vocab.txt", b"x y z");
    assert_eq!(kept_by(&world.to_plain()), ["x y z"]);
    // So soon after the download, the file's time shows nothing.
    fs::write(world.plain("onnx/vocab.txt"), "1 2 3").unwrap();
    assert_eq!(kept_by(world.to_plain().force(true)), ["1 2 3"]);
    world.assert_filled();
    world.edit("config.json", CONFIG);
    world.push();
    assert_eq!(kept_by(&world.to_plain()), NOTHING);
}

#[test]
fn a_name_of_255_bytes_is_downloaded_exported_and_imported() {
    let (world, name, control) = (world!(), "x".repeat(255), Control::new());
    let commit = world.server.serve(MODEL, &[(&name, b"long")]);
    world.fill().unwrap();
    world.fill().unwrap();
    assert_eq!(fs::read(world.plain(&name)).unwrap(), b"long");
    world.hub().snapshot().unwrap();
    let (folder, other) = (world.fixture.outside("exported"), Fixture::new());
    world.fixture.cache.export(&repo(MODEL), &Revision::default(), &folder, &Default::default(), &control).unwrap();
    assert_eq!(other.cache.import(&folder, &repo(MODEL), &Default::default(), &control).unwrap().commit, commit);
}

#[test]
fn the_cache_gives_what_it_has_if_that_is_sound_and_no_edit_reaches_it() {
    let world = world!();
    world.server.serve("acme/fork", &[("weights.bin", &model_weights())]);
    world.hub().file_at("acme/fork", &Revision::default(), "weights.bin").unwrap();
    world.hub().file("config.json").unwrap();
    fs::write(world.hub().file("onnx/vocab.txt").unwrap().blob_path(), "x y z").unwrap();
    let before = listing(world.fixture.root());
    world.asked();
    world.fill().unwrap();
    assert_eq!(world.fetched(), ["vocab.txt"]);
    world.assert_filled();
    world.edit("config.json", b"edited");
    world.edit("model.bin", b"edited");
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn files_with_one_content_are_fetched_once() {
    let world = world!();
    world.server.serve(MODEL, &[("a.txt", b"same"), ("b/b.txt", b"same"), ("empty", b"")]);
    world.fill().unwrap();
    assert_eq!(world.fetched(), ["a.txt"]);
    assert_eq!(fs::read(world.plain("b/b.txt")).unwrap(), b"same");
    assert_eq!(fs::read(world.plain("empty")).unwrap(), b"");
}

#[test]
fn a_failure_leaves_the_old_files_and_is_resumed_even_after_another_download() {
    let world = world!();
    write(&world.plain("model.bin"), "old");
    world.server.fault("/large/", json!({"cut": 200_000}));
    let weights_only = only("*.bin").local_dir(world.plain("")).clone();
    fails(world.hub().snapshot_with(&weights_only), ErrorKind::Network, "");
    assert_eq!(fs::read(world.plain("model.bin")).unwrap(), b"old");
    world.server.heal();
    world.hub().snapshot_with(only("*.json").local_dir(world.plain(""))).unwrap();
    world.asked();
    world.fill().unwrap();
    let ranges = world.ranges();
    assert!(matches!(&ranges[..], [one] if one.starts_with("bytes=200000-")), "{ranges:?}");
    world.assert_filled();
}

#[test]
fn wrong_bytes_never_arrive_and_wrong_headers_do_no_harm() {
    let world = world!();
    world.server.fault("/large/", json!({"corrupt": true}));
    fails(world.fill(), ErrorKind::Mismatch, "model.bin");
    fails(world.fill_one(&world.hub(), "model.bin"), ErrorKind::Mismatch, "model.bin");
    assert!(!world.plain("model.bin").exists());
    world.server.heal();
    world.server.fault("HEAD", json!({"headers": {"X-Linked-Etag": "ab".repeat(32)}}));
    assert_eq!(fs::read(world.fill_one(&world.hub(), "model.bin").unwrap().path()).unwrap(), model_weights());
}

#[test]
fn without_the_hub_the_folder_comes_first_and_then_the_cache() {
    let world = world!();
    fails(world.offline().snapshot_with(&world.to_plain()), ErrorKind::Offline, "nor is it in the cache");
    world.hub().snapshot_with(&only("*.json")).unwrap();
    let error = fails(world.offline().snapshot_with(&world.to_plain()), ErrorKind::Incomplete, "plain");
    assert_eq!(error.missing_files(), [path("model.bin"), path("onnx/vocab.txt")]);
    world.hub().snapshot().unwrap();
    world.unreachable().snapshot_with(&world.to_plain()).unwrap();
    world.assert_filled();
    fails(world.offline().snapshot_with(world.to_plain().force(true)), ErrorKind::Offline, "");

    let newer = world.push();
    world.fill().unwrap();
    world.server.serve_with(MODEL, &[("config.json", b"[]")], json!({"access": "gated"}));
    for hub in [world.offline(), world.unreachable(), world.hub_with(|options| options.token("hf_dead"))] {
        assert_eq!(hub.snapshot_with(&world.to_plain()).unwrap().commit, newer);
        assert_eq!(fs::read(world.fill_one(&hub, "config.json").unwrap().path()).unwrap(), b"{}");
    }
}

#[test]
fn nothing_is_written_through_a_link() {
    let world = world!();
    let elsewhere = world.fixture.outside("elsewhere");
    let precious = write(&elsewhere.join("precious"), "precious");
    let link = |name: &str, target: &PathBuf| {
        let _ = fs::remove_dir_all(world.plain(""));
        fs::create_dir_all(world.plain(name).parent().unwrap()).unwrap();
        symlink(target, world.plain(name)).unwrap();
    };
    let before = listing(&elsewhere);
    let notes = ["download", "download/onnx", "trees", "hfcache"].map(|name| format!(".cache/huggingface/{name}"));
    for name in notes.iter().map(String::as_str).chain(["onnx", ".cache", ".cache/huggingface"]) {
        link(name, &elsewhere);
        fails(world.fill(), ErrorKind::AlreadyExists, "is a link");
        assert_eq!((&listing(&elsewhere), world.fetched()), (&before, vec![]), "{name}");
    }
    for name in ["config.json", ".cache/huggingface/download/config.json.metadata"] {
        link(name, &precious);
        world.fill().unwrap();
        world.assert_filled();
    }
    link(".cache/huggingface/download/config.json.lock", &elsewhere.join("new"));
    world.fill().unwrap_err();
    assert_eq!(listing(&elsewhere), before);
}

#[test]
fn a_place_that_cannot_take_the_files_is_refused_before_any_is_fetched() {
    let world = world!();
    write(&world.plain("onnx"), "a file");
    fails(world.fill(), ErrorKind::AlreadyExists, "move that away");
    fails(
        world.hub().snapshot_with(DownloadOptions::new().local_dir(world.plain("onnx"))),
        ErrorKind::InvalidArgument,
        "not a folder",
    );
    fs::create_dir_all(world.fixture.root()).unwrap();
    let inside = world.fixture.root().join("plain");
    fails(
        world.hub().snapshot_with(DownloadOptions::new().local_dir(inside)),
        ErrorKind::InvalidArgument,
        "inside the cache",
    );
    world.server.serve(MODEL, &[(".cache/huggingface/download/a.metadata", b"forged"), ("a", b"a")]);
    fails(world.fill(), ErrorKind::AlreadyExists, "exclude this file");
    assert_eq!(world.fetched(), NOTHING);
}

#[test]
fn a_file_that_another_client_has_locked_is_waited_for() {
    let world = world!();
    let lock = fs::File::open(write(&world.plain(".cache/huggingface/download/model.bin.lock"), "")).unwrap();
    lock.lock().unwrap();
    let hasty = Control::new().with_lock_timeout(Duration::ZERO);
    let download = || world.hub().download_snapshot(&repo(MODEL), &Revision::default(), &world.to_plain(), &hasty);
    fails(download(), ErrorKind::Busy, "model.bin.lock");
    lock.unlock().unwrap();
    download().unwrap();
}

#[test]
fn threads_that_fill_one_folder_fetch_each_file_once() {
    let world = world!();
    std::thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| world.fill().unwrap());
        }
    });
    assert_eq!(world.ranges().len(), 1);
    world.assert_filled();
}
