//! Other users, and real disks that are full or read-only.

use std::os::unix::fs::{MetadataExt, chown};

use crate::world::*;

#[test]
fn an_unreadable_repo_is_a_warning_and_its_lookup_no_miss() {
    let world = Fixture::new();
    set_mode(&world.outside(""), 0o755);
    [A, B].iter().for_each(|name| world.publish(name, 1, &[("a", b"abc")]));
    set_mode(&world.folder(A), 0o700);
    as_user(61_001, 0o022, || {
        assert_eq!(world.warnings(), [(WarningKind::Unreadable, world.folder(A))]);
        assert_eq!(world.read(B, 1, "a").unwrap(), b"abc");
        let error = world.cache.resolve(&repo(A), &Revision::default(), &path("a")).unwrap_err();
        assert_eq!((error.kind(), error.os_error()), (ErrorKind::PermissionDenied, Some(libc::EACCES)));

        let report = world.plan_delete(&["model/acme/b"]).unwrap().execute(&control()).unwrap();
        assert!(report.failure_count() > 0 && report.freed_bytes() == 0);
    });
}

#[test]
fn an_export_that_cannot_see_the_whole_revision_fails() {
    let world = Fixture::new();
    set_mode(&world.outside(""), 0o777);
    world.publish(A, 1, &[("a", b"a"), ("private/b", b"b")]);
    set_mode(&world.snapshot(A, 1).join("private"), 0o700);
    as_user(61_001, 0o022, || {
        let (folder, options) = (world.outside("out"), ExportOptions::new());
        let exported = world.cache.export(&repo(A), &Revision::default(), &folder, &options, &control());
        assert_fails(exported, ErrorKind::Io, &["private", "cannot be read"]);
    });
}

#[test]
fn two_users_share_a_group_writable_cache() {
    let world = Fixture::new();
    apart(|| {
        set_mode(&world.outside(""), 0o755);
        fs::create_dir(world.root()).unwrap();
        chown(world.root(), None, Some(GROUP)).unwrap();
        set_mode(world.root(), 0o2770);
        as_user(61_001, 0o007, || world.publish(A, 1, &[("small", b"abc"), ("sub/model.bin", &weights(1))]));
        let blob = world.blob(A, b"abc").metadata().unwrap();
        assert_eq!((blob.uid(), blob.gid(), blob.mode() & 0o777), (61_001, GROUP, 0o660));

        as_user(61_002, 0o007, || {
            world.publish(A, 1, &[("small", b"abc"), ("sub/more.bin", &weights(2))]);
            world.publish(A, 2, &[("small", b"abc")]);
            world.publish(B, 1, &[("model.bin", &weights(1))]);
            assert_eq!(world.scan().size_on_disk(), 3 + 2 * weights(1).len() as u64);
            assert_eq!(world.delete(&["model/acme/a"]).freed_bytes(), 3 + weights(2).len() as u64);
        });
        as_user(61_001, 0o007, || assert_eq!(world.read(B, 1, "model.bin").unwrap(), weights(1)));
    });
}

#[test]
fn every_read_works_on_a_read_only_mount() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", &weights(1))]);
    apart(|| {
        mount(&["--bind", "-o", "ro"], world.root(), world.root());
        assert!(world.look_up(A, "main", "a").cached().is_some() && world.warnings().is_empty());
        assert_eq!(world.verify().count(CheckState::Good), 1);
        assert!(world.plan_delete(&["model/acme/a"]).unwrap().has_changes());
        assert!(!world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap().has_changes());
        world
            .cache
            .export(&repo(A), &Revision::default(), &world.outside("out"), &ExportOptions::new(), &control())
            .unwrap();
        let stored = world.cache.store_bytes(&destination(A, 1, "b"), None, b"b", &control());
        assert_fails(stored, ErrorKind::PermissionDenied, &["Read-only"]);
    });
}

#[test]
fn a_full_disk_is_a_clear_error_and_can_still_be_freed() {
    let (world, bytes) = (Fixture::new(), random_bytes(1, 3_000_000));
    apart(|| {
        mount(&["-t", "tmpfs", "-o", "size=4m,nr_inodes=100"], "tmpfs", world.root());
        world.publish(B, 1, &[("a", &weights(1))]);
        let too_large = world.cache.store_bytes(&destination(A, 1, "big"), None, &vec![0; 5_000_000], &control());
        assert_fails(too_large, ErrorKind::NoSpace, &["big", "5.0M needed"]);

        let content = Content::new(sha256(&bytes), 3_000_000);
        let Ok(Begin::Writer(mut writer)) = world.cache.begin_write(&destination(A, 1, "a"), &content, &control())
        else {
            panic!()
        };
        write(&world.root().join("version.txt"), vec![0; 2_000_000]);
        assert_fails(writer.append(&bytes), ErrorKind::NoSpace, &["free some space"]);
        assert!(writer.commit(&control()).is_err() && world.read(A, 1, "a").is_none());

        fs::remove_dir_all(world.root().join(".locks")).unwrap();
        (0..).take_while(|number| fs::File::create(world.root().join(format!("._{number}"))).is_ok()).count();
        assert_eq!(world.delete(&["model/acme/b"]).freed_bytes(), weights(1).len() as u64);
        assert!(!world.folder(B).exists());
    });
}

#[test]
fn a_file_on_another_disk_is_moved_in_by_copying() {
    let world = Fixture::new();
    apart(|| {
        mount(&["-t", "tmpfs"], "tmpfs", &world.outside("disk"));
        let source = write(&world.outside("disk/download"), weights(1));
        world.cache.store_file(&destination(A, 1, "a"), None, &source, Transfer::Move, &control()).unwrap();
        assert!(!source.exists() && world.read(A, 1, "a") == Some(weights(1)));
    });
}
