//! Putting a cache right.

use crate::world::*;

fn healthy() -> Fixture {
    let world = Fixture::new();
    world.publish(A, 1, &[("config.json", b"{}"), ("sub/model.bin", &weights(1))]);
    world.publish(B, 1, &[("model.bin", &weights(1))]);
    world
}

#[test]
fn a_healthy_cache_needs_nothing_also_after_a_removal() {
    let world = healthy();
    assert_eq!(world.repair().items(), []);
    world.delete(&["model/acme/b"]);
    assert_eq!(world.repair().items(), []);
}

#[test]
fn links_left_absolute_by_a_move_become_relative() {
    let world = healthy();
    let before = listing(world.root());
    let moved = |path: PathBuf| Path::new("/old/place").join(path.strip_prefix(world.root()).unwrap());
    link(moved(world.blob(A, &weights(1))), &world.snapshot(A, 1).join("sub/model.bin"));
    link(world.blob(A, b"{}"), &world.snapshot(A, 1).join("config.json"));
    link(moved(world.shared_file(&weights(1))), &world.blob(B, &weights(1)));
    world.repair();
    assert_eq!(listing(world.root()), before);
}

/// Each kind of link leads to where the cache was before.
fn moved() -> Fixture {
    let world = Fixture::new();
    world.publish(A, 1, &[("own", b"{}"), ("through-blob", &weights(1)), ("direct", &weights(2))]);
    let old = |path: PathBuf| Path::new("/old/place").join(path.strip_prefix(world.root()).unwrap());
    link(old(world.blob(A, b"{}")), &world.snapshot(A, 1).join("own"));
    link(old(world.shared_file(&weights(1))), &world.blob(A, &weights(1)));
    link(old(world.shared_file(&weights(2))), &world.snapshot(A, 1).join("direct"));
    fs::remove_file(world.blob(A, &weights(2))).unwrap();
    world
}

#[test]
fn a_prune_leaves_what_a_repair_would_rescue_after_a_move() {
    let world = moved();
    assert_eq!((world.scan().reclaimable(), world.scan().leftovers().len()), (Reclaimable::default(), 0));
    assert_eq!(world.prune(PruneOptions::new().min_age(Duration::ZERO)).items(), []);
    world.repair();
    assert_eq!(world.verify().count(CheckState::Good), 3);

    let world = moved();
    assert_eq!(world.delete(&["model/acme/a"]).freed_bytes(), 2 + 2 * weights(1).len() as u64);
}

#[test]
fn a_mended_link_never_leads_to_corrupt_content() {
    let world = moved();
    [world.blob(A, b"{}"), world.shared_file(&weights(1)), world.shared_file(&weights(2))]
        .iter()
        .for_each(|file| flip_a_bit(file));
    world.repair();
    assert_eq!((listing(&world.snapshot(A, 1)).len(), world.scan().size_on_disk(), world.warnings()), (0, 0, vec![]));
}

#[test]
fn links_to_a_store_on_an_unplugged_disk_stay() {
    let (world, disk) = (healthy(), tempfile::tempdir().unwrap());
    let store = world.root().join("blobs");
    fs::rename(&store, disk.path().join("away")).unwrap();
    link(disk.path().join("blobs"), &store);
    world.repair();
    fs::rename(disk.path().join("away"), disk.path().join("blobs")).unwrap();
    assert_eq!(world.read(B, 1, "model.bin"), Some(weights(1)));
}

#[test]
fn dangling_links_go_and_a_link_to_a_persons_file_stays() {
    let world = healthy();
    link(write(&world.outside("mine"), "mine"), &world.snapshot(A, 1).join("mine"));
    let before = listing(world.root());
    link("../../blobs/abc", &world.snapshot(A, 1).join("no-blob"));
    link("/old/place/blobs/abc", &world.snapshot(A, 1).join("no-blob-here"));
    link("../../blobs/def", &world.snapshot(A, 1).join("no-shared-file"));
    link(format!("../../blobs/00/{}", "0".repeat(64)), &world.folder(A).join("blobs/def"));
    world.repair();
    assert_eq!(listing(world.root()), before);
}

#[test]
fn refs_become_what_python_can_read() {
    let world = healthy();
    let before = listing(world.root());
    write(&world.folder(A).join("refs/main"), format!("{}\r\n", commit(1)));
    write(&world.folder(A).join("refs/empty"), "");
    write(&world.folder(A).join("refs/._main"), [0, 5, 22, 255]);
    world.plant_ref(A, "refs/pr/1", 9);
    world.repair();
    assert_eq!(listing(world.root()), before);
}

#[test]
fn a_ref_that_waits_for_its_download_stays() {
    let world = healthy();
    world.plant_ref(A, "next", 9);
    write(&world.blob(A, b"x").with_extension("incomplete"), "");
    assert_eq!(spared(world.repair().items(), ItemKind::Ref), [Reason::Recent]);
}

#[test]
fn manifests_list_exactly_their_users() {
    let world = healthy();
    let (before, manifest) = (listing(world.root()), world.shared_file(&weights(1)).with_extension("refs"));
    let good = fs::read_to_string(&manifest).unwrap();
    for text in [None, Some("garbage"), good.lines().next(), Some(&format!("{good}models--gone/blobs/abc\n"))] {
        fs::remove_file(&manifest).unwrap();
        text.inspect(|text| drop(write(&manifest, text)));
        write(
            &manifest.with_file_name(format!(
                "{}{}.refs",
                &manifest.file_name().unwrap().to_str().unwrap()[..2],
                "0".repeat(62)
            )),
            "",
        );
        world.repair();
        assert_eq!(listing(world.root()), before);
    }
}

fn planted() -> Fixture {
    let world = Fixture::new();
    for (number, file, bytes) in [(1, "a", &b"abc"[..]), (1, "sub/model.bin", &weights(1)), (2, "a", b"abc")] {
        world.plant(A, number, file, bytes);
    }
    world
}

#[test]
fn copies_become_links_again() {
    let world = planted();
    let before = listing(world.root());
    world.dereference();
    assert_eq!(world.repair().freed_bytes(), 6 + weights(1).len() as u64);
    assert_eq!(listing(world.root()), before);
}

#[test]
fn copies_become_blobs_where_there_are_none_or_the_blob_is_corrupt() {
    for has_blobs in [false, true] {
        let world = planted();
        world.write_tree(A, 1, &[("a", b"abc"), ("sub/model.bin", &weights(1))]);
        let before = listing(world.root());
        world.dereference();
        if has_blobs {
            flip_a_bit(&world.blob(A, &weights(1)));
        } else {
            fs::remove_dir_all(world.folder(A).join("blobs")).unwrap();
        }
        world.repair();
        assert_eq!(listing(world.root()), before);
    }
}

#[test]
fn a_damaged_copy_never_replaces_a_good_blob() {
    let world = planted();
    world.dereference();
    let copy = world.snapshot(A, 1).join("sub/model.bin");
    flip_a_bit(&copy);
    assert_eq!(spared(world.repair().items(), ItemKind::File), [Reason::Unknown]);
    assert!(!copy.is_symlink() && fs::read(world.blob(A, &weights(1))).unwrap() == weights(1));

    world.write_tree(A, 1, &[("sub/model.bin", &weights(1))]);
    world.repair();
    assert!(copy.is_symlink() && fs::read(copy).unwrap() == weights(1));
}

#[test]
fn a_truncated_copy_does_not_come_to_verify_as_good() {
    let world = planted();
    world.dereference();
    write(&world.snapshot(A, 2).join("a"), "ab");
    assert_eq!(spared(world.repair().items(), ItemKind::File), [Reason::Unknown]);
    assert_eq!(world.verify().count(CheckState::Unverifiable), 1);
}

#[test]
fn in_copy_mode_copies_stay_copies() {
    let world = Fixture::copy_mode();
    world.publish(A, 1, &[("a", b"abc")]);
    assert_eq!(world.repair().items(), []);
}

#[test]
fn corrupt_content_is_dropped_from_every_repo_and_the_next_store_replaces_it() {
    for chosen in [None, Some(repo(A))] {
        let world = healthy();
        let before = listing(world.root());
        flip_a_bit(&world.shared_file(&weights(1)));
        flip_a_bit(&world.blob(A, b"{}"));
        assert!(!world.cache.plan_repair(RepairOptions::new().quick(true), &control()).unwrap().has_changes());

        let mut options = RepairOptions::new();
        chosen.map(|repo| options.repo(repo));
        assert_eq!(
            world.carry_out(world.cache.plan_repair(&options, &control()).unwrap()).freed_bytes(),
            weights(1).len() as u64
        );
        assert_eq!((world.read(B, 1, "model.bin"), world.warnings()), (None, vec![]));
        world.publish(A, 1, &[("config.json", b"{}"), ("sub/model.bin", &weights(1))]);
        world.publish(B, 1, &[("model.bin", &weights(1))]);
        assert_eq!(listing(world.root()), before);
    }
}

#[test]
fn a_blob_that_was_fetched_again_after_the_plan_stays() {
    let world = planted();
    flip_a_bit(&world.blob(A, b"abc"));
    let plan = world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap();
    fs::rename(write(&world.outside("fresh"), "abc"), world.blob(A, b"abc")).unwrap();
    assert!(plan.has_changes() && !plan.execute(&control()).unwrap().items().iter().any(Item::is_change));
    assert_eq!(world.read(A, 2, "a").unwrap(), b"abc");
}

#[test]
fn a_misnamed_blob_that_the_tree_vouches_for_stays() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"named");
    write(&world.blob(A, b"named"), "right");
    world.write_tree(A, 1, &[("a", b"right")]);
    assert_eq!(spared(world.repair().items(), ItemKind::Blob), [Reason::LastCopy]);
    assert_eq!(world.read(A, 1, "a").unwrap(), b"right");
}

#[test]
fn a_file_outside_the_cache_is_never_changed_or_unlinked_for_its_bytes() {
    let world = planted();
    let mine = write(&world.outside("mine"), "my own edit");
    link(&mine, &world.snapshot(A, 1).join("a"));
    world.write_tree(A, 1, &[("a", b"abc")]);
    assert_eq!(spared(world.repair().items(), ItemKind::File), [Reason::BehindLink]);
    assert_eq!(world.read(A, 1, "a").unwrap(), b"my own edit");
}

/// The name and the bytes of each file that a repair has set aside.
fn set_aside(report: &Report) -> Vec<(String, Vec<u8>)> {
    let items = report.items().iter().filter(|item| (item.action, item.reason) == (Action::Create, Reason::Corrupt));
    items.map(|item| (item.path.file_name().unwrap().display().to_string(), fs::read(&item.path).unwrap())).collect()
}

#[test]
fn an_edit_is_set_aside_however_it_was_saved_and_outlasts_its_repo() {
    let large_text = vec![b'x'; 2 * LARGE];
    let files: [(&str, &[u8]); 2] = [("config.json", b"{}"), ("tokenizer.json", &large_text)];
    let in_place = |_: &Fixture, file: &Path, edit: &[u8]| overwrite(file, edit);
    let as_new_file =
        |world: &Fixture, file: &Path, edit: &[u8]| fs::rename(write(&world.outside("saved"), edit), file).unwrap();
    let beside_a_good_copy = |world: &Fixture, file: &Path, edit: &[u8]| {
        write(&world.snapshot(A, 2).join(file.file_name().unwrap()), fs::read(file).unwrap());
        overwrite(file, edit);
    };
    for save in [&in_place as &dyn Fn(&Fixture, &Path, &[u8]), &as_new_file, &beside_a_good_copy] {
        for edit in [&b"{\"mine\": 1}"[..], b"caf\xe9", b"\xff\xfe{\0}\0"] {
            for (name, _) in files {
                let world = Fixture::new();
                world.publish(A, 1, &files);
                (1..=2).for_each(|number| world.write_tree(A, number, &files));
                save(&world, &world.snapshot(A, 1).join(name), edit);
                let report = world.repair();
                assert!(world.verify().is_intact() && world.warnings().is_empty());
                world.prune(PruneOptions::new().min_age(Duration::ZERO).max_size(1));
                assert_eq!(set_aside(&report), [(name.to_owned(), edit.to_vec())]);
            }
        }
    }
}

#[test]
fn one_edit_never_replaces_another() {
    let world = Fixture::new();
    let repair_after = |edit: &str| {
        world.publish(A, 1, &[("config.json", b"{}")]);
        overwrite(&world.blob(A, b"{}"), edit.as_bytes());
        world.repair().items().iter().find(|item| item.action == Action::Create).unwrap().path.clone()
    };
    let (first, second) = (repair_after("first"), repair_after("second"));
    write(&first, "worked on");
    let copies = [first, second, repair_after("first")];
    assert_eq!(copies.map(|copy| fs::read_to_string(copy).unwrap()), ["worked on", "second", "first"]);
}

#[test]
fn an_edit_stays_when_it_cannot_be_set_aside_or_has_changed_since_the_plan() {
    for is_blocked in [true, false] {
        let world = healthy();
        overwrite(&world.blob(A, b"{}"), b"mine");
        let plan = world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap();
        match is_blocked {
            true => drop(write(&world.root().join(".locks/.hfcache.edits"), "")),
            false => overwrite(&world.blob(A, b"{}"), b"mine, and more"),
        }
        assert!(!plan.execute(&control()).unwrap().items().iter().any(Item::is_change));
        assert!(world.read(A, 1, "config.json").unwrap().starts_with(b"mine"));
    }
}

#[test]
fn weights_and_text_past_the_limit_are_no_edits() {
    let world = healthy();
    flip_a_bit(&world.shared_file(&weights(1)));
    overwrite(&world.blob(A, b"{}"), &[b'x'; 10_000]);
    let config = fs::File::options().write(true).open(world.blob(A, b"{}")).unwrap();
    config.set_len(hfcache::limits::MAX_EDIT_BYTES).unwrap();
    let report = world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap().execute(&control()).unwrap();
    assert_eq!((set_aside(&report), world.scan().size_on_disk()), (vec![], 0));
}

#[test]
fn a_corrupt_file_stays_for_as_long_as_a_program_has_a_lease_on_it() {
    for is_leased_after_plan in [false, true] {
        let (world, files) = (Fixture::new(), [("m-Q4_0.gguf", &weights(1)[..]), ("m-Q8_0.gguf", &weights(2))]);
        world.publish(A, 1, &files);
        files.iter().for_each(|(_, bytes)| flip_a_bit(&world.shared_file(bytes)));
        let plan = || world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap();
        let early = is_leased_after_plan.then(plan);
        let lease = world.cache.lease_model(&"acme/a:Q4_0".parse().unwrap(), &control()).unwrap();
        let report = early.unwrap_or_else(plan).execute(&control()).unwrap();
        assert_eq!(spared(report.items(), ItemKind::File), [Reason::Leased]);
        assert_eq!(files.map(|(name, _)| world.read(A, 1, name).is_some()), [true, false]);
        drop(lease);
        world.repair();
        assert_eq!(world.scan().size_on_disk(), 0);
    }
}
