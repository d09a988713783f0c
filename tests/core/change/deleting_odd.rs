//! Removing beside links and shared files.

use crate::world::*;

#[test]
fn a_shared_file_goes_with_its_last_user() {
    let (world, bytes) = (Fixture::new(), weights(1));
    [A, B].iter().for_each(|name| world.publish(name, 1, &[("a", &bytes)]));
    let (shared, first) = (world.shared_file(&bytes), world.delete(&["model/acme/a"]));
    assert_eq!((first.freed_bytes(), spared(first.items(), ItemKind::SharedFile)), (0, vec![Reason::InUse]));
    assert_eq!(world.read(B, 1, "a").unwrap(), bytes);
    assert_eq!(world.delete(&["hf://acme/b/a"]).freed_bytes(), bytes.len() as u64);
    assert!(!shared.exists() && !shared.with_extension("refs").exists());
}

#[test]
fn a_shared_file_stays_when_its_users_are_not_known() {
    for manifest in [None, Some("\0\0not a line")] {
        let (world, bytes) = (Fixture::new(), weights(1));
        world.publish(A, 1, &[("a", &bytes)]);
        let shared = world.shared_file(&bytes);
        fs::remove_file(shared.with_extension("refs")).unwrap();
        manifest.inspect(|text| drop(write(&shared.with_extension("refs"), text)));
        for report in [world.delete(&["model/acme/a"]), world.prune(PruneOptions::new().detached(true))] {
            assert_eq!(spared(report.items(), ItemKind::SharedFile), [Reason::NoManifest]);
        }
        assert!(shared.exists());
    }
}

#[test]
fn a_shared_file_stays_for_a_link_that_its_manifest_does_not_list() {
    for is_after_the_plan in [false, true] {
        let (world, bytes) = (Fixture::new(), weights(1));
        world.publish(A, 1, &[("a", &bytes)]);
        let earlier = world.plan_delete(&["model/acme/a"]).unwrap();
        let shared = world.shared_file(&bytes);
        link(
            Path::new("../../..").join(shared.strip_prefix(world.root()).unwrap()),
            &world.snapshot(B, 1).join("direct"),
        );
        world.plant_ref(B, "main", 1);

        let plan = if is_after_the_plan { earlier } else { world.plan_delete(&["model/acme/a"]).unwrap() };
        assert_eq!(plan.execute(&control()).unwrap().freed_bytes(), 0);
        world.prune(&PruneOptions::new());
        assert_eq!(world.read(B, 1, "direct").unwrap(), bytes);
        assert_eq!(world.delete(&["model/acme/b"]).freed_bytes(), bytes.len() as u64);
    }
}

#[test]
fn a_link_out_of_the_cache_goes_and_its_target_stays() {
    for target in ["model/acme/a", "0101", "hf://acme/a/file", "hf://acme/a/folder", "hf://acme/a/through-blob", "0202"]
    {
        let world = Fixture::new();
        let file = write(&world.outside("mine/file"), "precious");
        world.publish(A, 3, &[("a", b"a")]);
        link(&file, &world.snapshot(A, 1).join("file"));
        link(world.outside("mine"), &world.snapshot(A, 1).join("folder"));
        link(world.outside("mine"), &world.snapshot(A, 2));
        link(&file, &world.folder(A).join("blobs/abc"));
        link("../../blobs/abc", &world.snapshot(A, 1).join("through-blob"));

        assert!(world.delete(&[target]).items().iter().any(Item::is_change), "{target}");
        assert_eq!(fs::read(&file).unwrap(), b"precious");
    }
}

#[test]
fn of_a_repo_on_another_disk_only_the_link_goes() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"abc");
    let disk = world.outside("disk");
    fs::rename(world.folder(A), &disk).unwrap();
    link(&disk, &world.folder(A));
    backdate(&disk, DAY);
    let before = listing(&disk);

    for report in [world.delete(&["0101", "hf://acme/a/a"]), world.prune(PruneOptions::new().detached(true))] {
        assert_eq!(spared(report.items(), ItemKind::Revision), [Reason::BehindLink]);
    }
    let plan = world.plan_delete(&["model/acme/a"]).unwrap();
    let report = plan.execute(&control()).unwrap();
    assert_eq!((plan.freed_bytes(), report.freed_bytes(), world.folder(A).is_symlink()), (0, 0, false));
    assert!(report.items().iter().any(|item| item.reason == Reason::BehindLink && item.path == disk));
    assert_eq!(listing(&disk), before);
}

#[test]
fn a_folder_of_the_layout_that_is_a_link_is_never_entered_to_remove() {
    for folder in ["blobs", "snapshots", "refs"] {
        let world = Fixture::new();
        world.plant(A, 1, "a", b"abc");
        world.plant(A, 2, "a", b"detached");
        world.plant_ref(A, "main", 1);
        let disk = world.outside("disk");
        fs::rename(world.folder(A).join(folder), &disk).unwrap();
        link(&disk, &world.folder(A).join(folder));
        backdate(&world.outside(""), DAY);
        let before = listing(&disk);

        let plans: [&dyn Fn() -> Result<Plan>; 4] = [
            &|| world.cache.plan_prune(&PruneOptions::new(), &control()),
            &|| world.cache.plan_repair(&RepairOptions::new(), &control()),
            &|| world.plan_delete(&["0101"]),
            &|| world.plan_delete(&["model/acme/a"]),
        ];
        for plan in plans {
            assert_eq!(plan().unwrap().execute(&control()).unwrap().failure_count(), 0);
            assert_eq!(listing(&disk), before, "{folder}");
        }
        assert!(!world.folder(A).exists(), "{folder}");
    }
}

#[test]
fn a_folder_that_is_swapped_for_a_link_after_the_plan_is_not_entered() {
    let world = Fixture::new();
    world.publish(A, 1, &[("sub/a", b"abc")]);
    let plan = world.plan_delete(&["hf://acme/a/sub/a"]).unwrap();
    let precious = write(&world.outside("mine/a"), "precious");
    fs::remove_dir_all(world.snapshot(A, 1).join("sub")).unwrap();
    link(world.outside("mine"), &world.snapshot(A, 1).join("sub"));
    assert_eq!(spared(plan.execute(&control()).unwrap().items(), ItemKind::File), [Reason::BehindLink]);
    assert!(precious.exists());
}

#[test]
fn a_blob_stays_while_another_repo_links_it_and_goes_with_both() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"abc");
    link(world.blob(A, b"abc"), &world.snapshot(B, 2).join("borrowed"));
    assert_eq!(spared(world.plan_delete(&["model/acme/a"]).unwrap().items(), ItemKind::Blob), [Reason::InUse]);
    assert_eq!(world.delete(&["model/acme/a", "model/acme/b"]).freed_bytes(), 3);
    assert!(world.scan().repos().is_empty());
}

#[test]
fn a_blob_with_a_hard_link_elsewhere_frees_nothing() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"abc");
    fs::hard_link(world.blob(A, b"abc"), world.outside("backup")).unwrap();
    let plan = world.plan_delete(&["model/acme/a"]).unwrap();
    assert_eq!((plan.freed_bytes(), plan.execute(&control()).unwrap().freed_bytes()), (0, 0));
}

#[test]
fn everything_works_through_a_root_that_is_a_link() {
    let world = Fixture::new();
    fs::create_dir(world.outside("disk")).unwrap();
    link(world.outside("disk"), world.root());
    [A, B].iter().for_each(|name| drop(world.plant(name, 1, "a", &weights(1))));
    let size = weights(1).len() as u64;
    assert_eq!(
        (world.dedupe().freed_bytes(), world.prune(PruneOptions::new().detached(true)).freed_bytes()),
        (size, size)
    );
    assert!(world.root().is_symlink());
}
