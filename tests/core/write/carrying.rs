//! Import and export.

use crate::world::*;

fn model_folder(world: &Fixture) -> PathBuf {
    write(&world.outside("model/config.json"), "{}");
    write(&world.outside("model/sub/model.bin"), random_bytes(1, 1 << 20));
    world.outside("model")
}

fn import(world: &Fixture, options: &ImportOptions) -> Result<Imported> {
    world.cache.import(&world.outside("model"), &repo(A), options, &control())
}

fn export(world: &Fixture, options: &ExportOptions) -> Result<Exported> {
    world.cache.export(&repo(A), &Revision::default(), &world.outside("out"), options, &control())
}

#[test]
fn a_folder_goes_in_and_comes_out_the_same_and_is_not_touched() {
    let world = Fixture::new();
    let before = listing(&model_folder(&world));
    let imported = import(&world, &ImportOptions::new()).unwrap();
    assert_eq!((imported.commit_source, imported.file_count), (CommitSource::Content, 2));
    assert_eq!(
        (world.look_up(A, "main", "config.json").commit(), world.verify().count(CheckState::Good)),
        (Some(&imported.commit), 2)
    );

    assert_eq!(export(&world, &ExportOptions::new()).unwrap().size, imported.size);
    assert_eq!((listing(&world.outside("out")), listing(&world.outside("model"))), (before.clone(), before));
    assert!(!world.outside("out/sub/model.bin").metadata().unwrap().permissions().readonly());
}

#[test]
fn a_derived_commit_depends_on_the_content_alone() {
    let world = Fixture::new();
    let folder = model_folder(&world);
    let first = import(&world, &ImportOptions::new()).unwrap().commit;
    [".git/HEAD", ".DS_Store", ".hfcache.0123abcd.tmp", ".cache/huggingface/.gitignore"]
        .iter()
        .for_each(|name| drop(write(&folder.join(name), "x")));
    assert_eq!(import(&world, &ImportOptions::new()).unwrap().commit, first);
    write(&folder.join("config.json"), "[]");
    assert_eq!(import(&world, &ImportOptions::new()).unwrap().previous_commit, Some(first));
}

/// Writes a file as `hf download --local-dir` does, and as Windows ends its lines.
fn download_to(folder: &Path, name: &str, bytes: &[u8]) {
    write(&folder.join(name), bytes);
    let metadata = format!("{}\r\n{}\r\n1.5\r\n", commit(7), git_sha1(bytes));
    write(&folder.join(format!(".cache/huggingface/download/{name}.metadata")), metadata);
}

#[test]
fn the_recorded_commit_is_used_only_while_the_files_are_as_downloaded() {
    for changed in ["config.json", "added.json"] {
        let world = Fixture::new();
        download_to(&world.outside("model"), "config.json", b"{}");
        let imported = import(&world, &ImportOptions::new()).unwrap();
        assert_eq!((imported.commit, imported.commit_source), (commit(7), CommitSource::Metadata));
        write(&world.outside("model").join(changed), "mine");
        assert_eq!(import(&world, &ImportOptions::new()).unwrap().commit_source, CommitSource::Content);
    }
}

#[test]
fn litter_is_imported_only_where_the_repo_has_committed_it() {
    let world = Fixture::new();
    download_to(&world.outside("model"), ".DS_Store", b"committed");
    write(&world.outside("model/sub/.DS_Store"), "left here");
    assert_eq!(import(&world, &ImportOptions::new()).unwrap().file_count, 1);
    assert_eq!(world.read(A, 7, ".DS_Store").unwrap(), b"committed");
}

#[test]
fn equal_files_do_not_wait_for_each_other() {
    let world = Fixture::with(|options| _ = options.threads(4));
    (0..4).for_each(|number| drop(write(&world.outside(&format!("model/{number}")), random_bytes(1, 4 << 20))));
    let impatient = control().with_lock_timeout(Duration::ZERO);
    let imported = world.cache.import(&world.outside("model"), &repo(A), &ImportOptions::new(), &impatient).unwrap();
    assert_eq!((imported.file_count, world.verify().count(CheckState::Good)), (4, 4));
}

#[test]
fn an_export_clears_what_a_killed_one_left_and_not_what_another_is_writing() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"a")]);
    let [left, busy] =
        ["out/.hfcache.0123abcd.tmp", "out/.hfcache.4567abcd.tmp"].map(|name| write(&world.outside(name), "x"));
    let writing = fs::File::options().write(true).open(&busy).unwrap();
    fs2::FileExt::try_lock_exclusive(&writing).unwrap();
    export(&world, &ExportOptions::new()).unwrap();
    assert!(!left.exists() && busy.exists());
}

#[test]
fn an_import_never_changes_what_a_commit_holds() {
    let world = Fixture::new();
    model_folder(&world);
    world.store(A, 1, "config.json", b"the real one");
    world.write_tree(A, 2, &[("config.json", b"[]")]);
    let before = listing(world.root());
    assert_fails(import(&world, ImportOptions::new().commit(commit(1))), ErrorKind::AlreadyExists, &["config.json"]);
    assert_fails(import(&world, ImportOptions::new().commit(commit(2))), ErrorKind::Mismatch, &["config.json"]);
    let reserved = Some("v1.tmp".parse().unwrap());
    assert_fails(import(&world, ImportOptions::new().ref_name(reserved)), ErrorKind::InvalidArgument, &["v1.tmp"]);
    assert_eq!(listing(world.root()), before);

    import(&world, ImportOptions::new().commit(commit(3)).ref_name(None)).unwrap();
    assert!(world.read(A, 3, "config.json").is_some() && world.cache.list_refs(&repo(A)).unwrap().is_empty());
}

#[test]
fn a_folder_that_is_missing_or_empty_is_refused() {
    let world = Fixture::new();
    assert_fails(import(&world, &ImportOptions::new()), ErrorKind::NotFound, &["model"]);
    fs::create_dir(world.outside("model")).unwrap();
    assert_fails(import(&world, &ImportOptions::new()), ErrorKind::InvalidArgument, &["no files"]);
}

#[test]
fn an_export_overwrites_nothing_unless_asked() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"cached"), ("b", b"b")]);
    let mine = write(&world.outside("out/b"), "mine");
    assert_fails(export(&world, &ExportOptions::new()), ErrorKind::AlreadyExists, &["overwrite"]);
    assert!(!world.outside("out/a").exists() && fs::read(&mine).unwrap() == b"mine");
    export(&world, ExportOptions::new().overwrite(true)).unwrap();
    assert_eq!(
        (fs::read(&mine).unwrap(), export(&world, &ExportOptions::new()).unwrap().file_count),
        (b"b".to_vec(), 2)
    );

    write(&mine, "an edit of the export");
    assert_eq!(world.read(A, 1, "b").unwrap(), b"b");
}

#[test]
fn an_export_selects_files_names_what_is_missing_and_stays_out_of_the_cache() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a.json", b"a"), ("b.bin", b"b")]);
    world.write_tree(A, 1, &[("a.json", b"a"), ("b.bin", b"b"), ("c.json", b"c")]);
    let exported =
        export(&world, ExportOptions::new().patterns(Patterns::new().include("*.json").unwrap().clone())).unwrap();
    assert_eq!((exported.file_count, exported.missing_files), (1, vec![path("c.json")]));
    let inside =
        world.cache.export(&repo(A), &Revision::default(), &world.root().join("x"), &ExportOptions::new(), &control());
    assert_fails(inside, ErrorKind::InvalidArgument, &["inside the cache"]);
}
