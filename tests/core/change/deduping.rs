//! Keeping one copy of each large file.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::world::*;

const SIZE: u64 = 2 * LARGE as u64;

fn planted(names: &[&str]) -> Fixture {
    let world = Fixture::new();
    names.iter().for_each(|name| drop(world.plant(name, 1, "model.bin", &weights(1))));
    world
}

#[test]
fn the_same_weights_from_any_client_become_one_shared_file() {
    let (world, bytes) = (planted(&[A, B]), weights(1));
    assert_eq!(world.scan().reclaimable().duplicate_bytes, 0, "a prune would take these");
    [A, B].iter().for_each(|name| drop(world.plant_ref(name, "main", 1)));
    assert_eq!(world.scan().reclaimable().duplicate_bytes, SIZE);
    let xet_name = world.shared_file(&bytes).file_name().unwrap().to_owned();
    write(&world.folder(C).join("blobs").join(&xet_name), &bytes);
    link(Path::new("../../blobs").join(xet_name), &world.snapshot(C, 1).join("model.bin"));
    write(&world.snapshot("acme/copied", 1).join("model.bin"), &bytes);
    world.plant(A, 1, "alone.bin", &weights(2));

    assert_eq!(world.dedupe().freed_bytes(), 3 * SIZE);
    for name in [A, B, C, "acme/copied"] {
        assert_eq!(
            world.snapshot(name, 1).join("model.bin").canonicalize().unwrap(),
            world.shared_file(&bytes).canonicalize().unwrap()
        );
    }
    assert!(!world.blob(A, &weights(2)).is_symlink() && world.verify().is_intact());
    assert_eq!((world.dedupe().items(), world.repair().items()), (&[][..], &[][..]));
}

#[test]
fn a_damaged_copy_is_left_and_the_good_ones_are_shared_whichever_it_is() {
    for damaged in [A, B, C] {
        let world = planted(&[A, B, C]);
        flip_a_bit(&world.blob(damaged, &weights(1)));
        let report = world.dedupe();
        assert_eq!((report.freed_bytes(), spared(report.items(), ItemKind::Blob)), (SIZE, vec![Reason::Corrupt]));
        [A, B, C]
            .iter()
            .for_each(|name| assert_eq!(world.read(name, 1, "model.bin") == Some(weights(1)), *name != damaged));
    }
}

#[test]
fn a_damaged_shared_file_is_replaced_by_a_good_blob() {
    let world = planted(&[B]);
    world.store(A, 1, "model.bin", &weights(1));
    flip_a_bit(&world.shared_file(&weights(1)));
    assert_eq!(world.dedupe().freed_bytes(), SIZE);
    assert_eq!(world.verify().count(CheckState::Good), 2);
}

#[test]
fn a_blob_that_changed_after_the_plan_is_not_trusted() {
    let world = planted(&[A, B]);
    let plan = world.cache.plan_dedupe(&DedupeOptions::new(), &control()).unwrap();
    write(&world.blob(A, &weights(1)), "changed");
    assert_eq!(spared(plan.execute(&control()).unwrap().items(), ItemKind::Blob), [Reason::Changed]);
    assert_eq!(world.read(B, 1, "model.bin").unwrap(), weights(1));
}

#[test]
fn files_that_only_have_the_same_size_are_not_hashed() {
    let (world, hashed) = (Fixture::new(), std::cell::Cell::new(0));
    [(A, 1), (B, 2)].iter().for_each(|(name, seed)| drop(world.plant(name, 1, "a", &weights(*seed))));
    let control = control().with_file_progress(|progress, _| hashed.set(progress.total_bytes.max(hashed.get())));
    assert!(!world.cache.plan_dedupe(&DedupeOptions::new(), &control).unwrap().has_changes());
    assert_eq!(hashed.get(), 0);
}

#[test]
fn a_reader_sees_a_whole_file_at_every_instant() {
    let names: Vec<String> = (0..40).map(|number| format!("acme/m{number}")).collect();
    let (world, is_done) = (planted(&names.iter().map(String::as_str).collect::<Vec<_>>()), AtomicBool::new(false));
    let (plan, bytes) = (world.cache.plan_dedupe(&DedupeOptions::new(), &control()).unwrap(), weights(1));
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_done.load(Ordering::Relaxed) {
                names
                    .iter()
                    .for_each(|name| assert!(fs::read(world.snapshot(name, 1).join("model.bin")).unwrap() == bytes));
            }
        });
        let report = plan.execute(&control());
        is_done.store(true, Ordering::Relaxed);
        assert_eq!(report.unwrap().freed_bytes(), 39 * SIZE);
    });
}

#[test]
fn the_shared_file_is_as_recently_used_as_any_of_its_copies() {
    let world = planted(&[A, B]);
    set_last_read(&world.blob(A, &weights(1)), 30 * DAY);
    set_last_read(&world.blob(B, &weights(1)), 2 * DAY);
    world.dedupe();
    assert!((2 * DAY..3 * DAY).contains(&world.scan().repos()[0].last_accessed().elapsed().unwrap()));
}

#[test]
fn it_says_why_it_cannot_share() {
    let off = Fixture::with(|options| _ = options.variable("HF_HUB_DISABLE_XET", "1"));
    assert_fails(
        off.cache.plan_dedupe(&DedupeOptions::new(), &control()),
        ErrorKind::Unsupported,
        &["HF_HUB_DISABLE_XET"],
    );
    let foreign = planted(&[A, B]);
    write(&foreign.root().join("blobs/theirs"), "x");
    assert_fails(foreign.cache.plan_dedupe(&DedupeOptions::new(), &control()), ErrorKind::Unsupported, &["blobs"]);
}

#[test]
fn a_good_copy_replaces_its_damaged_blob_as_the_plan_says() {
    let world = Fixture::new();
    [A, B].iter().for_each(|name| drop(world.plant(name, 1, "model.bin", &weights(1))));
    world.dereference();
    flip_a_bit(&world.blob(B, &weights(1)));
    let report = world.dedupe();
    assert!(report.items().iter().all(Item::is_change) && world.verify().is_intact());
    assert_eq!(world.scan().size_on_disk(), weights(1).len() as u64);
}

#[test]
fn a_file_with_a_name_outside_the_cache_never_becomes_the_shared_one() {
    let world = Fixture::new();
    for (name, outside) in [(A, "a"), (B, "b")] {
        world.plant(name, 1, "model.bin", &weights(1));
        fs::hard_link(world.blob(name, &weights(1)), world.outside(outside)).unwrap();
    }
    assert_eq!(spared(world.dedupe().items(), ItemKind::Blob), [Reason::InUse; 2]);
}

#[test]
fn a_shared_file_that_was_edited_is_not_replaced() {
    let (world, text) = (Fixture::new(), vec![b'x'; 2 * LARGE]);
    world.store(A, 1, "tokenizer.json", &text);
    overwrite(&world.shared_file(&text), b"mine");
    [B, C].iter().for_each(|name| drop(world.plant(name, 1, "tokenizer.json", &text)));
    assert_eq!(spared(world.dedupe().items(), ItemKind::Blob), [Reason::Corrupt; 2]);
    assert_eq!(world.read(A, 1, "tokenizer.json").unwrap(), b"mine");
}
