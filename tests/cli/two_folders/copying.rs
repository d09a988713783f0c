//! Copying and moving into another cache.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::process::Command;

use hfcache::{Control, Tree, TreeEntry};

use super::world::*;
use crate::runner::*;
use crate::support::*;

const SIZE: u64 = 3 * 65_536 + 2;

fn inode(fixture: &Fixture) -> u64 {
    fixture.snapshot(NAME, 1).join("m-Q4_0.gguf").metadata().unwrap().ino()
}

#[test]
fn a_copy_is_the_same_cache_and_is_sent_once() {
    let (source, disk) = (stocked(Fixture::new()), on_other_disk());
    let tree = Tree::from([(path("config.json"), TreeEntry::new(2, git_sha1(b"{}")))]);
    source.cache.write_tree(&repo(NAME), &commit(1), &tree, &Control::new()).unwrap();
    source.cache.mark_absent(&destination(NAME, 1, "a/absent"), &Control::new()).unwrap();
    assert_eq!(source.send("copy model/acme/tiny --dry-run --json", &disk).exits(0).json()["needed_bytes"], SIZE);
    assert!(!disk.root().exists());
    source.harmless(|| source.send("copy model/acme/tiny", &disk).exits(0).prints("Copied 1 revision"));
    assert_eq!(listing(disk.root()), listing(source.root()));

    let before = inode(&disk);
    source.store("acme/fork", 1, "same.gguf", &weights(1));
    assert_eq!(source.send("copy model/acme/tiny model/acme/fork --json", &disk).exits(0).json()["needed_bytes"], 0);
    assert_eq!((inode(&disk), disk.scan().size_on_disk()), (before, SIZE));
    source.send("copy model/acme/none", &disk).exits(1).says("is not in the cache");
}

#[test]
fn a_move_within_one_disk_keeps_the_files_themselves() {
    let (source, other) = (stocked(Fixture::new()), Fixture::new());
    let (before, file) = (listing(source.root()), inode(&source));
    source.harmless(|| source.send("move model/acme/tiny", &other).exits(1).says("--yes"));
    let told = source.send("move model/acme/tiny --yes --json", &other).exits(0).json();
    assert_eq!((&told["needed_bytes"], &told["freed_bytes"]), (&0.into(), &0.into()));
    assert_eq!((listing(other.root()), inode(&other), source.scan().size_on_disk()), (before, file, 0));
    source.send("move model/acme/tiny --yes", &other).exits(0).prints("Nothing to move");
}

#[test]
fn a_moved_model_leaves_what_others_use() {
    let (source, disk) = (stocked(Fixture::new()), on_other_disk());
    let told = source.send("move model/acme/tiny:Q4_0 --yes --json", &disk).exits(0).json();
    assert_eq!((&told["needed_bytes"], &told["freed_bytes"]), (&131_072.into(), &65_536.into()));
    disk.ok("path acme/tiny:Q4_0");
    source.ok("path acme/tiny mmproj-F16.gguf");
    source.run("path acme/tiny:Q4_0").exits(1);

    let notes = write(&source.folder(NAME).join("notes.txt"), "mine");
    source.send("move model/acme/tiny --yes", &disk).exits(0);
    assert!(notes.exists() && source.scan().size_on_disk() == 0 && disk.scan().size_on_disk() == SIZE);
}

#[test]
fn a_move_trusts_neither_side_unread() {
    let (source, disk) = (stocked(Fixture::new()), stocked(on_other_disk()));
    for file in ["m-Q4_0.gguf", "config.json"] {
        corrupt(&disk.snapshot(NAME, 1).join(file));
    }
    // As a download leaves it, when the source is the destination's layer.
    link(source.blob(NAME, &weights(2)), &disk.blob(NAME, &weights(2)));
    source.send("move model/acme/tiny --yes", &disk).exits(0);
    disk.ok("verify");
    assert_eq!(under_main(&disk.cache, "sub/m-Q8_0.gguf"), Some(weights(2)));

    corrupt(&disk.snapshot(NAME, 1).join("m-Q4_0.gguf"));
    disk.harmless(|| disk.send("move model/acme/tiny --yes", &source).exits(1).says("it is corrupt"));
    assert_eq!(source.read(NAME, 1, "m-Q4_0.gguf"), None);
}

#[test]
fn a_destination_that_overlaps_or_is_too_small_is_refused() {
    let (source, other) = (stocked(Fixture::new()), Fixture::new());
    link(source.folder(NAME), &other.folder(NAME));
    let alias = link(source.root(), &other.outside("alias"));
    for to in [
        source.root(),
        &source.root().join("new/inner"),
        source.root().ancestors().nth(2).unwrap(),
        &alias,
        other.root(),
    ] {
        source.harmless(|| source.run_with("move model/acme/tiny --yes --to", [to]).exits(1).says("overlaps"));
    }
    apart(|| {
        let (small, bound) = (other.outside("small"), other.outside("bound"));
        mount(&["-t", "tmpfs", "-o", "size=128k"], "tmpfs", &small);
        source.harmless(|| source.run_with("move model/acme/tiny --yes --to", [&small]).exits(1).says("196.6K needed"));
        assert_eq!(fingerprint(&small).len(), 1);
        let mut unchecked = source.hfcache();
        unchecked
            .env("HFCACHE_DISABLE_SPACE_CHECK", "1")
            .args(["move", "model/acme/tiny", "--yes", "--to"])
            .arg(&small);
        source.harmless(|| Ran::of(&mut unchecked).exits(1).says("No space"));
        mount(&["--bind"], source.root(), &bound);
        source.run_with("move model/acme/tiny --yes --to", [&bound]).exits(1).says("overlaps");
        run(Command::new("mount").args(["-o", "remount,size=1m"]).arg(&small));
        Ran::of(&mut unchecked).exits(0);
    });
}

#[test]
fn the_destinations_ref_moves_only_when_that_loses_it_no_file() {
    let (source, lab) = (Fixture::new(), stocked(Fixture::new()));
    source.store(NAME, 2, "config.json", b"new");
    source.plant_ref(NAME, "main", 2);
    source.send("copy model/acme/tiny", &lab).exits(0).prints("as main-02020202");
    lab.ok("prune --yes");
    assert_eq!(
        (under_main(&lab.cache, "m-Q4_0.gguf"), lab.read(NAME, 2, "config.json")),
        (Some(weights(1)), Some(b"new".into()))
    );
}

#[test]
fn a_revision_that_is_moved_there_and_back_has_its_ref_again() {
    let (source, lab) = (Fixture::new(), stocked(Fixture::new()));
    source.store(NAME, 2, "config.json", b"new");
    source.plant_ref(NAME, "main", 2);
    source.send("move model/acme/tiny --yes", &lab).exits(0).prints("as main-02020202");
    lab.send("move model/acme/tiny@main-02020202 --yes", &source).exits(0).prints("as main, the name that it had");
    let found = [&source, &lab].map(|it| under_main(&it.cache, "config.json").unwrap());
    assert_eq!(found, [b"new".to_vec(), b"{}".to_vec()]);
}

#[test]
fn a_self_contained_repo_needs_nothing_outside_its_folder() {
    let (source, image, unpacked) = (stocked(Fixture::new()), Fixture::new(), Fixture::new());
    source.send("copy model/acme/tiny:Q4_0", &image).exits(0);
    source.send("copy model/acme/tiny --self-contained", &image).exits(0);
    fs::create_dir(unpacked.root()).unwrap();
    fs::rename(image.folder(NAME), unpacked.folder(NAME)).unwrap();
    assert_eq!((unpacked.scan().warnings().len(), unpacked.scan().size_on_disk()), (0, SIZE));
}

#[test]
fn many_small_files_and_an_onnx_model_arrive_loadable() {
    let (source, disk) = (Fixture::new(), on_other_disk());
    for number in 0..200 {
        source.plant(NAME, 1, &format!("texts/{}/{number}", number % 70), (number / 2).to_string().as_bytes());
    }
    source.store(NAME, 1, "onnx/weights.dat", &weights(1));
    source.plant(NAME, 1, "onnx/model.onnx", b"graph");
    source.send("copy model/acme/tiny", &disk).exits(0);
    let real = |file: &str| disk.snapshot(NAME, 1).join(file).canonicalize().unwrap();
    assert_eq!(real("onnx/weights.dat").parent(), real("onnx/model.onnx").parent());
    assert_eq!(listing(&disk.snapshot(NAME, 1)), listing(&source.snapshot(NAME, 1)));
    disk.ok("verify");
}

#[test]
fn a_move_within_one_disk_never_replaces_a_sound_file_with_a_corrupt_one() {
    let copies = || Fixture::with(|options| _ = options.switch(hfcache::Switch::DisableSymlinks, true));
    let tree = Tree::from([(path("m-Q4_0.gguf"), TreeEntry::new(65_536, git_sha1(&weights(1))))]);
    for (source, other, has_tree) in
        [(copies(), Fixture::new(), true), (copies(), Fixture::new(), false), (Fixture::new(), copies(), false)]
    {
        let (source, other) = (stocked(source), stocked(other));
        if has_tree {
            source.cache.write_tree(&repo(NAME), &commit(1), &tree, &Control::new()).unwrap();
        }
        corrupt(&source.snapshot(NAME, 1).join("m-Q4_0.gguf"));
        source.send("move model/acme/tiny --yes", &other).exits(1);
        assert_eq!(under_main(&other.cache, "m-Q4_0.gguf"), Some(weights(1)));
    }
}

#[test]
fn a_move_out_of_a_layer_keeps_what_the_destination_links_from_it() {
    for layer in [stocked(Fixture::new()), stocked(on_other_disk())] {
        let (own, content) = (over(&[layer.root()]), hfcache::Content::new(sha256(&weights(1)), 65_536));
        own.cache.begin_write(&destination("acme/fork", 1, "same.gguf"), &content, &Control::new()).unwrap();
        assert!(own.blob("acme/fork", &weights(1)).read_link().unwrap().starts_with(layer.root()));
        layer.send("move model/acme/tiny --yes", &own).exits(0);
        assert_eq!((own.read("acme/fork", 1, "same.gguf"), layer.scan().size_on_disk()), (Some(weights(1)), 0));
    }
}

#[test]
fn a_move_out_of_a_layer_hashes_a_blob_that_only_the_destination_links() {
    let layer = stocked(on_other_disk());
    let (own, content) = (over(&[layer.root()]), hfcache::Content::new(sha256(&weights(1)), 65_536));
    own.cache.begin_write(&destination("acme/fork", 1, "same.gguf"), &content, &Control::new()).unwrap();
    fs::remove_file(layer.snapshot(NAME, 1).join("m-Q4_0.gguf")).unwrap();
    corrupt(&layer.blob(NAME, &weights(1)));
    layer.send("move model/acme/tiny --yes", &own).exits(1).says("it is corrupt");
    assert!(own.blob("acme/fork", &weights(1)).is_symlink() && under_main(&layer.cache, "config.json").is_some());
}

#[test]
fn a_move_keeps_a_repo_whose_link_will_work_again() {
    let unplugged = |source: &Fixture| {
        symlink(source.outside("usb/m-Q2_K.gguf"), source.snapshot(NAME, 1).join("m-Q2_K.gguf")).unwrap();
    };
    let spelled_from_an_old_root = |source: &Fixture| {
        let blob = source.blob(NAME, &weights(1));
        let in_root = blob.read_link().unwrap().strip_prefix("../..").unwrap().to_owned();
        fs::remove_file(&blob).unwrap();
        symlink(source.outside("old").join(in_root), blob).unwrap();
    };
    for break_link in [&unplugged as &dyn Fn(&Fixture), &spelled_from_an_old_root] {
        let (source, other) = (stocked(Fixture::new()), Fixture::new());
        break_link(&source);
        source.harmless(|| source.send("move model/acme/tiny --yes", &other).exits(1).prints("bring that back"));
    }
}

#[test]
fn a_move_of_a_leased_repo_says_that_it_stays() {
    let (source, other) = (stocked(Fixture::new()), Fixture::new());
    let _lease = source.cache.lease_model(&"acme/tiny:Q4_0".parse().unwrap(), &Control::new()).unwrap();
    assert_eq!(source.send("move model/acme/tiny --yes --json", &other).exits(1).json()["complete"], false);
    assert_eq!(under_main(&source.cache, "m-Q4_0.gguf"), Some(weights(1)));
}

#[test]
fn a_tilde_that_the_shell_has_left_is_the_home_folder() {
    let source = stocked(Fixture::new());
    let run = |line: &str| Ran::of(source.hfcache().env("HOME", source.outside("")).args(line.split(' '))).exits(0);
    assert_eq!(run("copy model/acme/tiny:Q4_0 --to=~/b --json").json()["to"].as_str(), source.outside("b").to_str());
    run("duplicates ~/b").prints("\n\n2 files held twice");
    run("export acme/tiny ~/plain");
    run("verify acme/tiny --local-dir=~/plain");
    run("import ~/plain acme/again");
    assert_eq!(fs::read(source.outside("plain/m-Q4_0.gguf")).unwrap(), weights(1));
}
