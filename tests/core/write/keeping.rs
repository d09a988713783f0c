//! A model that loads keeps loading: moved refs, SHA-256 repos, round trips, size caps and empty repos.

use std::cell::RefCell;

use crate::world::*;

/// Moves `main`, and gives the files that were left behind.
fn move_main(world: &Fixture, number: u8) -> Vec<String> {
    let told = RefCell::new(Vec::new());
    let control = control().with_notices(|notice| told.borrow_mut().push(notice.file.unwrap().to_string()));
    world.cache.set_ref(&repo(A), &RefName::default(), &commit(number), &control).unwrap();
    told.take()
}

fn under_main(world: &Fixture, file: &str) -> Option<Vec<u8>> {
    world.look_up(A, "main", file).cached().map(|file| fs::read(file.path()).unwrap())
}

#[test]
fn a_moved_ref_takes_unchanged_files_along_and_names_the_others() {
    for world in [Fixture::new(), Fixture::copy_mode()] {
        let (q4, q8) = (weights(1), weights(2));
        world.publish(
            A,
            1,
            &[("q4.gguf", &q4), ("q8/a.gguf", &q8), ("changed", b"old"), ("gone", b"x"), ("README", b"1")],
        );
        world.write_tree(
            A,
            2,
            &[("q4.gguf", &q4), ("q8/a.gguf", &q8), ("changed", b"new"), ("README", b"2"), ("more", b"")],
        );
        world.store(A, 2, "README", b"2");
        assert_eq!(move_main(&world, 2), ["changed", "gone"]);
        world.cache.plan_prune(&PruneOptions::new(), &control()).unwrap().execute(&control()).unwrap();
        let found = ["q4.gguf", "q8/a.gguf", "changed", "more"].map(|file| under_main(&world, file));
        assert!(found == [Some(q4), Some(q8), None, None] && world.verify().is_intact());
    }
}

#[test]
fn without_a_tree_every_file_is_told_as_left_behind() {
    let world = Fixture::new();
    world.publish(A, 1, &[("model.bin", &weights(1)), ("README", b"1")]);
    world.store(A, 2, "README", b"2");
    assert_eq!((move_main(&world, 2), move_main(&world, 2)), (vec!["model.bin".to_owned()], vec![]));
}

#[test]
#[cfg(unix)]
fn files_that_other_clients_linked_in_their_own_way_come_along() {
    let world = Fixture::new();
    world.publish(B, 1, &[("a", &weights(1))]);
    link(world.shared_file(&weights(1)), &world.snapshot(A, 1).join("direct"));
    write(&world.folder(A).join("blobs/mirror-7"), "mirrored");
    link("../../blobs/mirror-7", &world.snapshot(A, 1).join("mirrored"));
    write(&world.snapshot(A, 1).join("edited"), "mine");
    world.plant_ref(A, "main", 1);
    world.write_tree(A, 2, &[("direct", &weights(1)), ("mirrored", b"mirrored"), ("edited", b"real")]);
    assert_eq!(move_main(&world, 2), ["edited"]);
    assert_eq!(
        [under_main(&world, "direct"), under_main(&world, "mirrored")],
        [Some(weights(1)), Some(b"mirrored".into())]
    );
}

#[test]
fn a_repo_whose_git_objects_use_sha256_is_like_any_other() {
    let (world, long): (_, Commit) = (Fixture::new(), "ab".repeat(32).parse().unwrap());
    let (tokenizer, large) = (weights(1), weights(2));
    for name in [A, B] {
        let store = |file, etag: Option<Etag>, bytes: &[u8]| {
            world.cache.store_bytes(
                &Destination::new(&repo(name), &long, &path(file)),
                etag.as_ref(),
                bytes,
                &control(),
            )
        };
        assert_fails(store("bad", Some(git_sha256(b"other")), b"bytes"), ErrorKind::Mismatch, &["hash"]);
        store("config.json", None, b"{}").unwrap();
        store("tokenizer.json", Some(git_sha256(&tokenizer)), &tokenizer).unwrap();
        store("model.bin", Some(sha256(&large)), &large).unwrap();
        world.cache.set_ref(&repo(name), &RefName::default(), &long, &control()).unwrap();
    }
    backdate(world.root(), DAY);
    let before = listing(world.root());
    // A copy has no blob whose name it could be checked against.
    let state = if world.cache.uses_copies().unwrap() { CheckState::Unverifiable } else { CheckState::Good };
    assert_eq!((world.verify().count(state), world.warnings()), (6, vec![]));
    assert_eq!((world.repair().items(), world.prune(&PruneOptions::new()).items()), (&[][..], &[][..]));
    if !world.cache.uses_copies().unwrap() {
        assert_eq!(world.look_up(A, long.as_str(), "config.json").cached().unwrap().etag(), Some(git_sha256(b"{}")));
        assert_eq!((world.dedupe().items(), world.scan().reclaimable()), (&[][..], Reclaimable::default()));
        assert!(!world.shared_file(&tokenizer).exists() && world.shared_file(&large).exists());
        flip_a_bit(world.look_up(B, "main", "tokenizer.json").cached().unwrap().blob_path());
        assert_eq!(world.verify().count(CheckState::Corrupt), 1);
        flip_a_bit(world.look_up(B, "main", "tokenizer.json").cached().unwrap().blob_path());
    }
    assert_eq!(listing(world.root()), before);
    world.delete(&[&format!("model/acme/a@{long}"), "model/acme/b@abab"]);
    assert!(world.scan().repos().is_empty());
}

#[test]
#[cfg(unix)]
fn a_round_trip_through_a_folder_keeps_the_commit_and_every_etag() {
    for id in [commit(1), "ab".repeat(32).parse().unwrap()] {
        let (here, there) = (Fixture::new(), Fixture::new());
        let (large, git) = (random_bytes(1, 2 << 20), if id == commit(1) { git_sha1 } else { git_sha256 });
        let files: [(&str, Etag, &[u8]); 4] = [
            ("small.lfs", sha256(b"small"), b"small"),
            ("sub/large.txt", git(&large), &large),
            ("mirrored", "mirror-7".parse().unwrap(), b"mirrored"),
            ("config.json", git(b"{}"), b"{}"),
        ];
        for (name, etag, bytes) in &files {
            here.cache
                .store_bytes(&Destination::new(&repo(A), &id, &path(name)), Some(etag), bytes, &control())
                .unwrap();
        }
        let folder = here.outside("usb");
        here.cache.export(&repo(A), &id.clone().into(), &folder, &ExportOptions::new(), &control()).unwrap();
        let import = || there.cache.import(&folder, &repo(A), &ImportOptions::new(), &control()).unwrap();
        assert_eq!(import().commit, id);
        for (name, etag, _) in &files {
            assert_eq!(there.look_up(A, "main", name).cached().unwrap().etag().as_ref(), Some(etag));
        }
        write(&folder.join("mirrored"), "edited!!");
        assert_eq!(import().commit_source, CommitSource::Content);
        assert_eq!(there.look_up(A, "main", "mirrored").cached().unwrap().etag(), Some(git_sha1(b"edited!!")));
    }
}

#[test]
#[cfg(unix)]
fn linking_an_old_shared_file_is_a_use() {
    let world = Fixture::new();
    [(A, 1), (B, 2)].iter().for_each(|(name, seed)| world.publish(name, 1, &[("model.bin", &weights(*seed))]));
    set_last_read(&world.shared_file(&weights(1)), 40 * DAY);
    set_last_read(&world.shared_file(&weights(2)), 10 * DAY);
    let content = Content::new(sha256(&weights(1)), weights(1).len() as u64);
    assert!(matches!(world.cache.begin_write(&destination(C, 1, "a"), &content, &control()), Ok(Begin::Cached(_))));
    world.set_ref(C, "main", 1);
    world.prune(PruneOptions::new().max_size(content.size));
    assert!(world.folder(C).exists() && !world.folder(B).exists());
}

#[test]
fn a_discarded_download_leaves_no_repo() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let begin =
        || match world.cache.begin_write(&destination(A, 1, "a"), &Content::new(sha256(&bytes), 65_536), &control()) {
            Ok(Begin::Writer(writer)) => writer,
            other => panic!("{other:?}"),
        };
    for is_held in [false, true] {
        let hold = is_held.then(|| world.cache.hold(&repo(A), &control()).unwrap());
        world.write_tree(A, 1, &[("a", &bytes)]);
        begin().append(&bytes[..100]).unwrap();
        begin().discard().unwrap();
        drop(hold);
        assert!(world.scan().repos().is_empty());
    }
    world.publish(A, 2, &[("b", b"b")]);
    begin().discard().unwrap();
    assert_eq!(under_main(&world, "b").unwrap(), b"b");
}

#[test]
fn the_empty_folders_of_a_new_repo_stay_while_another_writer_holds_it() {
    let world = Fixture::new();
    let [first, second] = [(); 2].map(|()| world.cache.hold(&repo(A), &control()).unwrap());
    let snapshots = world.folder(A).join("snapshots");
    std::fs::create_dir_all(&snapshots).unwrap();
    drop(first);
    assert!(snapshots.is_dir());
    drop(second);
    assert!(!world.folder(A).exists());
}

#[test]
fn the_last_file_takes_its_repo_along() {
    let world = Fixture::new();
    (1..3).for_each(|number| world.publish(A, number, &[("sub/a", &weights(number.into()))]));
    world.write_tree(A, 2, &[("sub/a", &weights(2))]);
    let plan = world.plan_delete(&["hf://acme/a/sub/a"]).unwrap();
    world.store(A, 2, "late", b"late");
    plan.execute(&control()).unwrap();
    assert_eq!(under_main(&world, "late").unwrap(), b"late");
    world.delete(&["hf://acme/a/late"]);
    assert!(!world.folder(A).exists());
}

#[test]
fn the_check_for_space_can_be_switched_off() {
    let content = Content::new(sha256(b""), u64::MAX / 2);
    let begin = |world: Fixture| world.cache.begin_write(&destination(A, 1, "a"), &content, &control()).map(drop);
    assert_fails(begin(Fixture::new()), ErrorKind::NoSpace, &["free on"]);
    begin(Fixture::with(|options| _ = options.variable("HFCACHE_DISABLE_SPACE_CHECK", "1"))).unwrap();
}
