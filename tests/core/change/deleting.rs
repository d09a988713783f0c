//! Removing what is named, and only what it alone used.

use crate::world::*;

#[test]
fn a_revision_takes_its_refs_tree_markers_and_own_blobs() {
    let world = Fixture::new();
    world.publish(A, 2, &[("both", b"both")]);
    let before = listing(&world.folder(A));
    world.store(A, 1, "both", b"both");
    world.store(A, 1, "sub/old", b"only old");
    world.set_ref(A, "refs/pr/1", 1);
    world.write_tree(A, 1, &[("both", b"both")]);
    world.cache.mark_absent(&destination(A, 1, "none"), &control()).unwrap();

    world.delete(&[&commit(1).as_str()[..7]]);
    let mut after = listing(&world.folder(A));
    after.retain(|name, _| name != "trees" && name != ".no_exist");
    assert_eq!(after, before);
}

#[test]
fn the_last_revision_takes_the_repo() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc"), ("model.bin", &weights(1))]);
    assert_eq!(world.delete(&["model/acme/a@main"]).freed_bytes(), 3 + weights(1).len() as u64);
    assert!(!world.folder(A).exists() && world.warnings().is_empty());
}

#[test]
fn a_file_goes_from_every_revision_and_refs_and_folders_stay() {
    let world = Fixture::new();
    world.publish(A, 1, &[("q4/model.gguf", b"old")]);
    world.publish(A, 2, &[("q4/model.gguf", b"newer"), ("twin", b"newer")]);
    world.delete(&["hf://acme/a/q4/model.gguf"]);
    assert_eq!((world.read(A, 1, "q4/model.gguf"), world.read(A, 2, "q4/model.gguf")), (None, None));
    assert_eq!(fs::read_dir(world.snapshot(A, 1)).unwrap().count(), 0);
    assert!(world.look_up(A, "main", "twin").cached().is_some() && world.warnings().is_empty());
}

#[test]
fn of_two_forks_only_the_named_one_goes_and_a_bare_hash_is_refused() {
    let world = Fixture::new();
    [A, B, "dataset:acme/a"].iter().for_each(|name| world.publish(name, 1, &[("a", &weights(1))]));
    assert_fails(
        world.plan_delete(&[commit(1).as_str()]),
        ErrorKind::Ambiguous,
        &["model/acme/a@0101", "model/acme/b@0101"],
    );
    world.delete(&[&format!("model/acme/b@{}", commit(1)), "dataset/acme/a"]);
    assert_eq!((world.scan().repos().len(), world.read(A, 1, "a")), (1, Some(weights(1))));
}

#[test]
fn letter_case_is_never_folded_to_delete() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"lower")]);
    assert_eq!(spared(world.delete(&["model/Acme/A"]).items(), ItemKind::Target), [Reason::NotCached]);
    if !world.folder("acme/A").exists() {
        world.publish("acme/A", 1, &[("a", b"upper")]);
        world.delete(&["model/acme/A"]);
    }
    assert_eq!((world.scan().repos().len(), world.read(A, 1, "a").unwrap()), (1, b"lower".to_vec()));
}

#[test]
fn targets_may_overlap_and_those_that_are_not_cached_are_reported() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc")]);
    let targets = [
        "hf://acme/a/a",
        "model/acme/b",
        "0101",
        "model/acme/a",
        "model/acme/a",
        "ffff",
        "hf://acme/a/none",
        "model/acme/a@dev",
    ];
    let report = world.delete(&targets);
    assert_eq!((report.freed_bytes(), spared(report.items(), ItemKind::Target).len()), (3, 4));
}

#[test]
fn what_has_vanished_is_reported_and_the_rest_goes_on() {
    let world = Fixture::new();
    [A, B].iter().for_each(|name| world.publish(name, 1, &[("a", b"abc")]));
    let plan = world.plan_delete(&["model/acme/a", "model/acme/b"]).unwrap();
    fs::remove_dir_all(world.folder(A)).unwrap();
    let report = plan.execute(&control()).unwrap();
    assert_eq!((report.freed_bytes(), spared(report.items(), ItemKind::Repo)), (3, vec![Reason::Vanished]));
    assert_eq!(plan.execute(&control()).unwrap().freed_bytes(), 0);
}

#[test]
fn what_came_into_use_after_the_plan_stays() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc"), ("model.bin", &weights(1)), ("gone", b"xy")]);
    let plan = world.plan_delete(&["model/acme/a"]).unwrap();
    world.publish(A, 2, &[("a", b"abc")]);
    world.publish(B, 1, &[("model.bin", &weights(1))]);

    let report = plan.execute(&control()).unwrap();
    assert_eq!(
        (world.look_up(A, "main", "a").commit(), world.read(A, 2, "a").unwrap()),
        (Some(&commit(2)), b"abc".to_vec())
    );
    assert_eq!((world.read(B, 1, "model.bin"), world.read(A, 1, "gone")), (Some(weights(1)), None));
    assert_eq!(spared(report.items(), ItemKind::Repo), [Reason::Changed]);
    if !world.cache.uses_copies().unwrap() {
        assert_eq!(
            [ItemKind::Blob, ItemKind::SharedFile].map(|kind| spared(report.items(), kind)),
            [[Reason::InUse], [Reason::InUse]]
        );
        assert_eq!(report.freed_bytes(), 2);
    }
    assert_eq!(world.warnings(), []);
}

#[test]
fn a_repo_that_is_held_or_being_downloaded_into_is_left_alone() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc")]);
    let hold = world.cache.hold(&repo(A), &control()).unwrap();
    let report = world.plan_delete(&["model/acme/a"]).unwrap().execute(&control()).unwrap();
    assert_eq!(spared(report.items(), ItemKind::Repo), [Reason::Busy]);
    drop(hold);

    let earlier_plan = world.plan_delete(&["model/acme/a"]).unwrap();
    let partial = write(&world.blob(A, b"new").with_extension("0123abcd.incomplete"), "n");
    backdate(&partial, DAY);
    let (before, _lock) = (listing(world.root()), lock_blob(&world, A, &etag_of(b"new")));
    for report in [earlier_plan.execute(&control()).unwrap(), world.delete(&["model/acme/a"])] {
        assert_eq!(spared(report.items(), ItemKind::Repo), [Reason::Busy]);
    }
    assert_eq!(listing(world.root()), before);
}

#[test]
fn a_young_partial_of_a_client_without_locks_outlives_its_repos_content() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc")]);
    let partial = write(&world.blob(A, b"new").with_extension("downloadInProgress"), "n");
    assert_eq!(spared(world.delete(&["model/acme/a"]).items(), ItemKind::Repo), [Reason::Recent]);
    assert!(partial.exists() && world.read(A, 1, "a").is_none() && world.warnings().is_empty());
    backdate(&partial, 2 * HOUR);
    world.delete(&["model/acme/a"]);
    assert!(!world.folder(A).exists());
}

#[test]
fn a_damaged_repo_can_be_removed_with_all_in_it() {
    let world = Fixture::new();
    write(&world.blob(A, b"blob"), "blob");
    write(&world.folder(A).join("refs/main"), "");
    world.publish(B, 1, &[("a", b"a")]);
    for stray in ["model.gguf", "snapshots/file", "blobs/folder/x", "blobs/not named so", "snapshots/main/a"] {
        write(&world.folder(B).join(stray), "12");
    }
    assert_eq!(world.delete(&["model/acme/a", "model/acme/b"]).freed_bytes(), 15);
    assert!(world.scan().repos().is_empty());
}

#[test]
fn a_persons_own_file_in_the_folder_keeps_a_repo_that_was_not_named() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc")]);
    let notes = write(&world.folder(A).join("my-notes.txt"), "mine");
    assert_eq!(spared(world.delete(&["0101"]).items(), ItemKind::Repo), [Reason::Unknown]);
    backdate(world.root(), DAY);
    world.prune(&PruneOptions::new());
    assert!(notes.exists() && world.warnings().is_empty());
}

#[test]
fn a_removal_that_is_cancelled_at_any_step_is_finished_by_the_next() {
    for steps in 1.. {
        let (world, cancel) = (Fixture::new(), Cancel::new());
        world.publish(A, 1, &[("a", b"abc"), ("b", &weights(1)), ("c", &weights(2))]);
        world.publish(A, 2, &[("a", b"abc")]);
        let control = control().with_cancel(&cancel).with_file_progress(|progress, _| {
            if progress.done_items >= steps {
                cancel.cancel();
            }
        });
        let first = world.plan_delete(&["0101"]).unwrap().execute(&control).unwrap();
        assert!(world.verify().is_intact());
        world.delete(&["0101"]);
        assert_eq!((content_bytes(world.root()), world.warnings()), (3, vec![]));
        if !cancel.is_cancelled() {
            assert!(!first.is_cancelled() && steps > 1);
            break;
        }
    }
}
