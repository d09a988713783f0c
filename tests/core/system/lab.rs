//! Several users on one cache. Nobody's access gets narrower, and a step that is refused leaves things as they were.

use std::os::unix::fs::{MetadataExt, chown};

use crate::world::*;

fn loads_for(user: u32, lab: &Fixture, name: &str, file: &str, bytes: &[u8]) {
    as_user(user, 0o022, || {
        assert!(fs::read(lab.look_up(name, "main", file).cached().unwrap().path()).unwrap() == bytes)
    });
}

#[test]
fn a_removal_that_would_be_refused_anywhere_takes_nothing() {
    let snapshot = format!("snapshots/{}", commit(1));
    for shut in ["", "refs", "blobs", "snapshots", "trees", &snapshot, &format!("{snapshot}/sub")] {
        let Some(lab) = Fixture::lab() else { return };
        as_user(ALICE, 0o002, || {
            lab.publish(A, 1, &[("config.json", b"{}"), ("sub/model.bin", &weights(1))]);
            lab.write_tree(A, 1, &[]);
        });
        set_mode(&lab.folder(A).join(shut), 0o2755);
        let before = listing(lab.root());
        for target in ["model/acme/a", "model/acme/a@main"] {
            as_user(BOB, 0o002, || {
                let report = lab.plan_delete(&[target]).unwrap().execute(&control()).unwrap();
                assert!(report.failure_count() > 0 && !report.items().iter().any(Item::is_change), "{shut} {target}");
            });
            assert_eq!(listing(lab.root()), before, "{shut} {target}");
        }
    }
}

#[test]
fn what_a_strict_umask_repairs_replaces_or_adds_stays_readable() {
    let Some(lab) = Fixture::lab() else { return };
    as_user(ALICE, 0o002, || {
        write(&lab.snapshot(A, 1).join("model.bin"), weights(1));
        write(&lab.folder(A).join("refs/main"), format!("{}\n", commit(1)));
    });
    as_user(BOB, 0o077, || assert_eq!(lab.repair().failure_count(), 0));
    assert!(lab.snapshot(A, 1).join("model.bin").is_symlink());
    loads_for(ALICE, &lab, A, "model.bin", &weights(1));

    as_user(BOB, 0o077, || {
        lab.write_tree(A, 2, &[("model.bin", &weights(1)), ("sub/README", b"2")]);
        lab.publish(A, 2, &[("sub/README", b"2")]);
        lab.publish(B, 1, &[("private", b"mine")]);
    });
    loads_for(ALICE, &lab, A, "model.bin", &weights(1));
    loads_for(ALICE, &lab, A, "sub/README", b"2");
    assert_eq!(lab.folder(B).metadata().unwrap().mode() & 0o777, 0o700, "a new model follows the umask");
    as_user(ALICE, 0o002, || {
        assert_eq!(lab.plan_delete(&["model/acme/a"]).unwrap().execute(&control()).unwrap().failure_count(), 0)
    });
}

#[test]
fn a_copy_is_not_traded_for_a_blob_that_fewer_can_read() {
    let Some(lab) = Fixture::lab() else { return };
    as_user(ALICE, 0o002, || {
        write(&lab.snapshot(A, 1).join("a"), "abc");
        write(&lab.folder(A).join("blobs/.DS_Store"), "");
        lab.plant_ref(A, "main", 1);
    });
    as_user(BOB, 0o077, || {
        write(&lab.blob(A, b"abc"), "abc");
        lab.cache.plan_repair(&RepairOptions::new(), &control()).unwrap().execute(&control()).unwrap();
    });
    loads_for(ALICE, &lab, A, "a", b"abc");
}

#[test]
fn the_first_users_umask_shuts_nobody_out_whichever_client_they_used() {
    for by_python in [false, true] {
        let Some(lab) = Fixture::lab() else { return };
        as_user(ALICE, 0o022, || match by_python {
            true => drop(write(&lab.root().join(".locks/models--acme--a/abc.lock"), "")),
            false => lab.publish(A, 1, &[("model.bin", &weights(1))]),
        });
        assert_eq!(
            lab.root().join(".locks").metadata().unwrap().mode() & 0o7777,
            if by_python { 0o2755 } else { 0o2775 }
        );
        as_user(BOB, 0o022, || lab.publish(B, 1, &[("model.bin", &weights(2))]));
        assert!(lab.snapshot(B, 1).join("model.bin").is_symlink());
        as_user(BOB, 0o022, || assert_eq!(lab.delete(&["model/acme/b"]).failure_count(), 0));
    }
}

#[test]
fn dedupe_frees_the_space_whoever_owns_the_first_copy() {
    for owners in [[ALICE, BOB], [BOB, ALICE]] {
        let Some(lab) = Fixture::lab() else { return };
        for (owner, name) in owners.into_iter().zip([A, B]) {
            as_user(owner, 0o002, || drop((lab.plant(name, 1, "a", &weights(1)), lab.plant_ref(name, "main", 1))));
        }
        as_user(BOB, 0o077, || assert_eq!(lab.dedupe().freed_bytes(), weights(1).len() as u64));
        [A, B].iter().for_each(|name| loads_for(ALICE, &lab, name, "a", &weights(1)));
    }
}

#[test]
fn what_root_makes_in_a_users_cache_belongs_to_that_user() {
    let Some(own) = Fixture::lab() else { return };
    chown(own.root(), Some(ALICE), Some(ALICE)).unwrap();
    set_mode(own.root(), 0o755);
    as_user(ALICE, 0o022, || [A, B].iter().for_each(|name| drop(own.plant(name, 1, "a", &weights(1)))));
    own.dedupe();
    own.publish(C, 1, &[("sub/a", &weights(2)), ("b", b"b")]);
    own.write_tree(C, 1, &[]);
    for entry in walkdir::WalkDir::new(own.root()).into_iter().map(Result::unwrap) {
        assert_eq!(entry.path().symlink_metadata().unwrap().uid(), ALICE, "{}", entry.path().display());
    }
    as_user(ALICE, 0o022, || drop(own.delete(&["model/acme/a", "model/acme/b", "model/acme/c"])));
    assert_eq!(own.scan().size_on_disk(), 0);
}

#[test]
fn a_link_does_not_make_root_give_away_a_folder_of_its_own() {
    let Some(own) = Fixture::lab() else { return };
    chown(own.root(), Some(ALICE), None).unwrap();
    fs::create_dir(own.outside("roots")).unwrap();
    link(own.outside("roots"), &own.root().join(".locks"));
    own.publish(A, 1, &[("a", &weights(1))]);
    assert!(
        walkdir::WalkDir::new(own.outside("roots")).into_iter().all(|entry| entry
            .unwrap()
            .path()
            .metadata()
            .unwrap()
            .uid()
            == 0)
    );
}

#[test]
fn linking_another_users_old_file_is_a_use() {
    let Some(lab) = Fixture::lab() else { return };
    as_user(ALICE, 0o002, || {
        [(A, 1), (B, 2)].iter().for_each(|(name, seed)| lab.publish(name, 1, &[("a", &weights(*seed))]))
    });
    as_user(BOB, 0o002, || lab.publish(C, 1, &[("a", &weights(1))]));
    set_last_read(&lab.shared_file(&weights(1)), 40 * DAY);
    set_last_read(&lab.shared_file(&weights(2)), 10 * DAY);
    lab.prune(PruneOptions::new().max_size(weights(1).len() as u64));
    assert!(lab.folder(C).exists() && !lab.folder(B).exists());
}
