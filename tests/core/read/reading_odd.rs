//! Reading caches with links and files that the layout does not have.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::world::*;

#[test]
fn a_dangling_link_is_a_miss_and_the_rest_stays_listed() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a.bin", b"a"), ("b.bin", b"bb")]);
    fs::remove_file(world.blob(A, b"a")).unwrap();
    assert_eq!(world.warnings(), [(WarningKind::DanglingLink, world.snapshot(A, 1).join("a.bin"))]);
    assert_eq!((world.read(A, 1, "a.bin"), world.scan().repos()[0].size()), (None, 2));
}

#[test]
fn a_root_or_a_repo_on_another_disk_is_read_through_its_link() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"abc");
    world.plant(B, 1, "b", b"de");
    for (from, to) in [(world.folder(A), world.outside("disk2")), (world.root().to_owned(), world.outside("disk1"))] {
        fs::rename(&from, &to).unwrap();
        link(to, &from);
    }
    assert_eq!((world.read(A, 1, "a").unwrap(), world.scan().size_on_disk()), (b"abc".to_vec(), 5));
    assert_eq!(world.warnings(), []);

    world.store(A, 1, "model.bin", &weights(1));
    world.store(B, 1, "model.bin", &weights(1));
    assert_eq!((world.read(A, 1, "model.bin"), world.read(B, 1, "model.bin")), (Some(weights(1)), Some(weights(1))));
}

#[test]
fn a_cache_copied_without_its_links_resolves_and_counts_both_copies() {
    let world = Fixture::new();
    world.plant(A, 1, "a", b"12345");
    world.dereference();
    let file = world.look_up(A, commit(1).as_str(), "a").cached().unwrap();
    assert_eq!((file.blob_path(), file.etag()), (file.path(), None));
    assert_eq!((world.scan().size_on_disk(), world.scan().repos()[0].size()), (10, 5));
}

#[test]
fn a_repo_counts_each_blob_once_and_the_cache_each_shared_file_once() {
    let (world, model) = (Fixture::new(), weights(1));
    world.publish(A, 1, &[("a", &model), ("twin", &model)]);
    world.publish(A, 2, &[("a", &model), ("b", b"xyz")]);
    world.publish(B, 1, &[("a", &model)]);
    let (scan, size) = (world.scan(), model.len() as u64);
    let revisions: Vec<_> = scan.repos()[0]
        .revisions()
        .iter()
        .map(|found| (found.size(), found.files().len(), found.is_detached()))
        .collect();
    assert_eq!(revisions, [(size, 2, true), (size + 3, 2, false)]);
    assert_eq!((scan.repos()[0].size(), scan.repos()[1].size(), scan.size_on_disk()), (size + 3, size, size + 3));
}

#[test]
#[cfg_attr(target_vendor = "apple", ignore = "APFS takes only UTF-8 names")]
fn a_name_that_is_not_utf8_is_stored_found_and_removed() {
    let world = Fixture::new();
    let name = RepoPath::new(OsStr::from_bytes(b"caf\xe9.bin")).unwrap();
    world.cache.store_bytes(&Destination::new(&repo(A), &commit(1), &name), None, b"abc", &control()).unwrap();
    assert!(world.cache.resolve(&repo(A), &commit(1).into(), &name).unwrap().cached().is_some());
    assert_eq!(world.scan().repos()[0].revisions()[0].files().next().unwrap().name(), name.as_path());
    let target = Target::File { repo: repo(A), revision: None, path: name };
    assert_eq!(
        world.carry_out(world.cache.plan_delete(&[target], &DeleteOptions::new(), &control()).unwrap()).freed_bytes(),
        3
    );
}

#[test]
fn pipes_and_loops_never_hang_a_reader() {
    let world = Fixture::new();
    world.publish(A, 1, &[("good", &weights(1))]);
    let tree = write(&world.folder(A).join(format!("trees/{}.json", commit(1))), "");
    let manifest = world.shared_file(&weights(1)).with_extension("refs");
    for pipe in
        [world.folder(A).join("refs/pipe"), world.snapshot(A, 1).join("pipe"), world.blob(A, b"x"), tree, manifest]
    {
        let _ = fs::remove_file(&pipe);
        run(std::process::Command::new("mkfifo").arg(pipe));
    }
    link("loop", &world.snapshot(A, 1).join("loop"));
    link("..", &world.snapshot(A, 1).join("up"));
    for (revision, file) in [("pipe", "good"), ("main", "pipe"), ("main", "loop")] {
        assert!(world.look_up(A, revision, file).cached().is_none());
    }
    assert_eq!(world.cache.read_tree(&repo(A), &commit(1)).unwrap(), None);
    assert_eq!(world.scan().repos()[0].revisions()[0].files().len(), 1);
    assert_eq!(world.verify().count(CheckState::Good), 1);
    world.delete(&["model/acme/a"]);
    assert!(!world.folder(A).exists());
}
