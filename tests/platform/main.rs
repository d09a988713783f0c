//! What differs between platforms: long paths, names in any script, and the names that Windows cannot store.

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::path::Path;

use hfcache::*;
use support::*;

/// Stores, finds, lists, verifies, exports, imports and deletes one file, in a cache at `root` below `top`.
fn live_a_whole_life(top: &Path, root: &str, name: &str) {
    let cache = CacheOptions::new().ignore_environment().folder(Folder::Hub, top.join(root)).open().unwrap();
    let (control, bytes, model) = (Control::new(), weights(1), repo("acme/a"));
    cache.store_bytes(&destination("acme/a", 1, name), Some(&sha256(&bytes)), &bytes, &control).unwrap();
    cache.set_ref(&model, &RefName::default(), &commit(1), &control).unwrap();

    let expected = top.join(root).join("models--acme--a/snapshots").join(commit(1).as_str()).join(name);
    let lookup = cache.resolve(&model, &Revision::default(), &path(name)).unwrap();
    assert_eq!(lookup.cached().unwrap().path(), expected);
    assert_eq!(fs::read(&expected).unwrap(), bytes);

    let scan = cache.scan(&ScanOptions::new(), &control).unwrap();
    let names: Vec<_> = scan.repos()[0].revisions()[0].files().map(|file| file.name().to_owned()).collect();
    assert_eq!(names, [Path::new(name)]);
    assert_eq!((scan.size_on_disk(), scan.warnings().len()), (bytes.len() as u64, 0));
    assert!(cache.verify(&VerifyOptions::new(), &control).unwrap().is_intact());

    let plain = top.join(format!("{root}-plain"));
    cache.export(&model, &Revision::default(), &plain, &ExportOptions::new(), &control).unwrap();
    cache.import(&plain, &repo("acme/b"), &ImportOptions::new(), &control).unwrap();
    let imported = cache.resolve(&repo("acme/b"), &Revision::default(), &path(name)).unwrap();
    assert_eq!(fs::read(imported.cached().unwrap().path()).unwrap(), bytes);

    let targets = ["model/acme/a".parse().unwrap(), "model/acme/b".parse().unwrap()];
    cache.plan_delete(&targets, &DeleteOptions::new(), &control).unwrap().execute(&control).unwrap();
    let scan = cache.scan(&ScanOptions::new(), &control).unwrap();
    assert_eq!((scan.repos().len(), scan.size_on_disk()), (0, 0));
}

#[test]
fn a_root_and_a_name_may_each_be_longer_than_260_characters() {
    let top = tempfile::tempdir().unwrap();
    let long = |part: &str| vec![part.repeat(90); 3].join("/");
    live_a_whole_life(top.path(), &long("r"), "model.bin");
    live_a_whole_life(top.path(), "hub", &long("n"));
}

#[test]
fn a_root_and_a_name_may_be_in_any_script() {
    live_a_whole_life(tempfile::tempdir().unwrap().path(), "Zoë 模型", "données/кеш 🤗.bin");
}

/// On Windows that gives the `\\?\` form, in which `/` is no separator.
#[test]
fn a_root_may_be_canonical() {
    live_a_whole_life(&tempfile::tempdir().unwrap().path().canonicalize().unwrap(), "hub", "onnx/model.onnx");
}

#[test]
fn names_that_windows_would_take_for_something_else_are_refused_there_only() {
    for name in ["a.", "a ", ".. /a", "a/.../b", "ab:stream", "a?", "a\tb", "NUL", "src/aux.py", "com1 .txt", "LPT²"] {
        let refusal = name.parse::<RepoPath>().err();
        assert_eq!(refusal.is_some_and(|error| error.to_string().contains("Windows")), cfg!(windows), "{name}");
    }
    for name in ["./a", ".gitattributes", "null", "auxiliary.py", "com10", "config.con", "a b"] {
        assert!(name.parse::<RepoPath>().is_ok(), "{name}");
    }
}

#[cfg(windows)]
#[test]
fn a_ref_that_another_program_holds_open_stays_whole_until_it_can_be_replaced() {
    use std::os::windows::fs::OpenOptionsExt;
    let world = Fixture::new();
    world.store("acme/a", 2, "config.json", b"{}");
    let main = world.plant_ref("acme/a", "main", 1);
    let set_ref = || world.cache.set_ref(&repo("acme/a"), &RefName::default(), &commit(2), &Control::new());

    const FILE_SHARE_READ: u32 = 1;
    let scanner = fs::File::options().read(true).share_mode(FILE_SHARE_READ).open(&main).unwrap();
    assert_eq!(set_ref().unwrap_err().path(), Some(main.as_path()));
    assert_eq!(fs::read_to_string(&main).unwrap(), commit(1).as_str());
    drop(scanner);
    set_ref().unwrap();
    assert_eq!(fs::read_to_string(&main).unwrap(), commit(2).as_str());
}
