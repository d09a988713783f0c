//! Pruning, and the size cap.

use crate::world::*;

#[test]
fn a_prune_takes_replaced_revisions_and_nothing_that_a_ref_leads_to() {
    let world = Fixture::new();
    world.publish(A, 1, &[("model.bin", &weights(1))]);
    world.publish(A, 2, &[("model.bin", &weights(2))]);
    write(&world.folder(B).join("snapshots/main/a"), "a client that names snapshots by ref");
    assert_eq!(world.scan().reclaimable().detached_bytes, weights(1).len() as u64);

    assert_eq!(world.prune(&PruneOptions::new()).freed_bytes(), weights(1).len() as u64);
    assert_eq!((world.read(A, 2, "model.bin"), world.scan().repos().len()), (Some(weights(2)), 2));
    assert_eq!(world.scan().reclaimable(), Reclaimable::default());
}

#[test]
fn the_plan_says_when_the_only_weights_are_detached_and_can_spare_them() {
    let world = Fixture::new();
    world.publish(A, 1, &[("README.md", b"oldest")]);
    world.publish(A, 2, &[("README.md", b"old"), ("model.bin", &weights(1))]);
    world.publish(A, 3, &[("README.md", b"new")]);
    let plan = world.cache.plan_prune(PruneOptions::new().detached(true), &control()).unwrap();
    let flagged: Vec<_> = plan.items().iter().filter(|item| item.is_last_copy).collect();
    assert!(flagged.len() == 1 && flagged[0].is_change() && flagged[0].detail.contains("last copy of acme/a"));

    let report = world.prune(PruneOptions::new().detached(true).keep_last_copy(true).max_size(u64::MAX));
    assert_eq!((report.freed_bytes(), spared(report.items(), ItemKind::Revision)), (6, vec![Reason::LastCopy]));
}

#[test]
fn leftovers_go_only_when_they_are_old_and_unlocked() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"a")]);
    let locked = write(&world.blob(A, b"locked").with_extension("0123abcd.incomplete"), "l");
    let old = [
        write(&world.blob(A, b"x").with_extension("downloadInProgress"), "xx"),
        write(&world.folder(A).join("refs/main.0123abcd.tmp"), ""),
        write(&world.root().join(".llama-partial/x"), "xx"),
    ];
    let unlinked = write(&world.blob(A, b"unlinked"), "unlinked");
    assert_eq!(world.prune(&PruneOptions::new()).freed_bytes(), 0);

    backdate(world.root(), 2 * HOUR);
    assert_eq!(world.prune(PruneOptions::new().min_age(DAY)).freed_bytes(), 0);
    let lock = lock_blob(&world, A, &etag_of(b"locked"));
    assert_eq!(spared(world.prune(&PruneOptions::new()).items(), ItemKind::Partial), [Reason::Busy]);
    assert!(locked.exists() && old.iter().all(|partial| !partial.exists()));
    drop(lock);
    world.prune(&PruneOptions::new());
    assert!(!locked.exists() && !unlinked.exists() && world.read(A, 1, "a").is_some());
}

#[test]
fn a_partial_that_grew_and_a_revision_that_gained_a_ref_after_the_plan_stay() {
    let world = Fixture::new();
    world.store(A, 1, "a", b"abc");
    let partial = write(&world.blob(B, b"x").with_extension("part"), "x");
    let plan = world.cache.plan_prune(PruneOptions::new().detached(true).min_age(Duration::ZERO), &control()).unwrap();
    write(&partial, "xx");
    world.plant_ref(A, "main", 1);
    let report = plan.execute(&control()).unwrap();
    assert_eq!(
        [ItemKind::Partial, ItemKind::Revision].map(|kind| spared(report.items(), kind)),
        [[Reason::Changed], [Reason::Changed]]
    );
    assert!(partial.exists() && world.look_up(A, "main", "a").cached().is_some());
}

#[test]
fn a_revision_that_a_damaged_ref_may_name_is_not_pruned() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"abc")]);
    write(&world.folder(A).join("refs/main"), "");
    assert_eq!(spared(world.prune(PruneOptions::new().detached(true)).items(), ItemKind::Revision), [Reason::Damaged]);
}

#[test]
#[cfg(unix)]
fn a_shared_file_whose_repo_was_removed_by_hand_is_pruned() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", &weights(1))]);
    fs::remove_dir_all(world.folder(A)).unwrap();
    assert_eq!(world.scan().leftovers()[0].kind, LeftoverKind::UnusedSharedFile);
    assert_eq!(world.prune(&PruneOptions::new()).freed_bytes(), weights(1).len() as u64);
}

const SIZE: u64 = 2 * LARGE as u64;

/// Each repo with the weights of this seed, last read this many days ago.
fn aged(repos: &[(&str, u64, u32)]) -> Fixture {
    let world = Fixture::new();
    repos.iter().for_each(|(name, seed, _)| world.publish(name, 1, &[("model.bin", &weights(*seed))]));
    backdate(world.root(), 10 * DAY);
    repos.iter().for_each(|(name, _, days)| set_last_read(&world.snapshot(name, 1).join("model.bin"), DAY * *days));
    world
}

fn names(world: &Fixture) -> Vec<String> {
    world.scan().repos().iter().map(|info| info.repo().id().to_owned()).collect()
}

#[test]
fn a_cap_takes_the_least_recently_used_and_no_more_than_it_must() {
    let world = aged(&[(A, 1, 5), (B, 2, 9), (C, 3, 2)]);
    assert_eq!(world.prune(PruneOptions::new().max_size(3 * SIZE)).freed_bytes(), 0);
    world.prune(PruneOptions::new().max_size(3 * SIZE - 1));
    assert_eq!(names(&world), [A, C]);
}

#[test]
fn a_cap_never_takes_a_protected_repo_and_says_when_it_cannot_be_met() {
    let world = aged(&[(A, 1, 5), (B, 2, 9)]);
    world.store(B, 2, "detached", b"x");
    let plan = world.cache.plan_prune(PruneOptions::new().max_size(10).protect(repo("ACME/B")), &control()).unwrap();
    assert_eq!((plan.meets_cap(), plan.size_after()), (false, SIZE + 1));
    world.carry_out(plan);
    assert_eq!(names(&world), [B]);
}

#[test]
#[cfg(unix)]
fn shared_bytes_count_only_with_their_last_user() {
    let repos = [(A, 1, 9), (B, 1, 9), (C, 2, 5)];
    let world = aged(&repos);
    world.prune(PruneOptions::new().max_size(SIZE));
    assert_eq!(names(&world), [C]);

    let world = aged(&repos);
    world.prune(PruneOptions::new().max_size(SIZE).protect(repo(B)));
    assert_eq!(names(&world), [A, B], "removing A would have freed nothing");
}

#[test]
#[cfg(unix)]
fn a_backup_made_of_hard_links_does_not_make_a_cap_take_more() {
    let world = aged(&[(A, 1, 5), (B, 2, 9), (C, 3, 2)]);
    run(std::process::Command::new("cp").arg("-al").arg(world.root()).arg(world.outside("backup")));
    let plan = world.cache.plan_prune(PruneOptions::new().max_size(2 * SIZE), &control()).unwrap();
    assert_eq!((plan.meets_cap(), plan.size_after(), plan.freed_bytes()), (true, 2 * SIZE, 0));
    plan.execute(&control()).unwrap();
    assert_eq!((names(&world), world.scan().size_on_disk()), (vec![A.to_owned(), C.to_owned()], 2 * SIZE));
}

#[test]
#[cfg(unix)]
fn a_cap_does_not_take_a_model_whose_weights_would_stay() {
    let world = aged(&[(A, 1, 9), (B, 2, 5)]);
    set_last_read(world.store(A, 1, "config.json", b"{}").path(), 9 * DAY);
    fs::remove_file(world.shared_file(&weights(1)).with_extension("refs")).unwrap();
    let report = world.prune(PruneOptions::new().max_size(SIZE + 2));
    assert_eq!((names(&world), spared(report.items(), ItemKind::File)), (vec![A.to_owned()], vec![Reason::NoManifest]));
}

#[test]
#[cfg(unix)]
fn refs_on_an_unplugged_disk_leave_no_revision_detached() {
    let world = aged(&[(A, 1, 5)]);
    fs::remove_dir_all(world.folder(A).join("refs")).unwrap();
    link(world.outside("unplugged"), &world.folder(A).join("refs"));
    assert_eq!(
        spared(world.prune(PruneOptions::new().detached(true)).items(), ItemKind::Revision),
        [Reason::Unreadable]
    );
}

#[test]
fn a_model_that_is_read_after_the_plan_stays() {
    let world = aged(&[(A, 1, 5)]);
    let plan = world.cache.plan_prune(PruneOptions::new().max_size(0), &control()).unwrap();
    set_last_read(&world.snapshot(A, 1).join("model.bin"), Duration::ZERO);
    assert_eq!(spared(plan.execute(&control()).unwrap().items(), ItemKind::Revision), [Reason::Changed]);
}

#[test]
fn scanning_and_verifying_do_not_make_a_model_look_used() {
    let world = aged(&[(A, 1, 5)]);
    let before = world.scan().repos()[0].last_accessed();
    assert_eq!(world.verify().checks().len(), 1);
    world.cache.plan_repair(&RepairOptions::new(), &control()).unwrap();
    assert_eq!(world.scan().repos()[0].last_accessed(), before);
    assert!(before.elapsed().unwrap() > 4 * DAY);
}
