//! Resolving and scanning.

use crate::world::*;

fn world() -> Fixture {
    let world = Fixture::new();
    world.publish(A, 1, &[("config.json", b"{}"), ("sub/model.bin", &weights(1))]);
    world
}

#[test]
fn a_file_is_cached_absent_or_a_miss() {
    let world = world();
    world.cache.mark_absent(&destination(A, 1, "none.txt"), &control()).unwrap();

    let file = world.look_up(A, "main", "sub/model.bin").cached().unwrap();
    assert_eq!((file.path(), file.commit()), (world.snapshot(A, 1).join("sub/model.bin").as_path(), &commit(1)));
    assert_eq!(file.size(), weights(1).len() as u64);
    if !world.cache.uses_copies().unwrap() {
        assert_eq!((file.blob_path(), file.etag()), (world.blob(A, &weights(1)).as_path(), Some(sha256(&weights(1)))));
    }
    assert!(matches!(world.look_up(A, "main", "none.txt"), Lookup::Absent(at) if at == commit(1)));
    for (name, revision, file) in [
        (A, "main", "other"),
        (A, "main", "sub"),
        (A, "main", "config.json/x"),
        (A, "dev", "config.json"),
        (B, "main", "config.json"),
    ] {
        assert!(matches!(world.look_up(name, revision, file), Lookup::Miss(_)), "{name} {revision} {file}");
    }
}

#[test]
fn a_root_that_does_not_exist_is_an_empty_cache_and_is_not_made() {
    let world = Fixture::new();
    assert!(world.scan().repos().is_empty() && world.look_up(A, "main", "a").cached().is_none());
    assert!(world.verify().checks().is_empty() && !world.prune(&PruneOptions::new()).is_cancelled());
    assert!(!world.root().exists());
}

#[test]
fn a_ref_resolves_as_any_editor_saves_it() {
    let world = world();
    let text = commit(1).to_string();
    let utf16: Vec<u8> = format!("\u{feff}{text}\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [format!("{text}\n").into_bytes(), format!("\u{feff}{text} \r\n").into_bytes(), utf16] {
        write(&world.folder(A).join("refs/main"), saved);
        assert_eq!(world.look_up(A, "main", "config.json").commit(), Some(&commit(1)));
        assert_eq!(world.scan().repos()[0].revisions()[0].refs(), [RefName::default()]);
        assert_eq!(world.warnings(), []);
    }
}

#[test]
fn a_ref_that_holds_no_commit_is_a_miss_and_a_warning() {
    let world = world();
    let file = world.folder(A).join("refs/main");
    for content in ["", "\0\0\0", "main", "../../models--acme--b", &format!("../snapshots/{}", commit(1))] {
        write(&file, content);
        assert!(matches!(world.look_up(A, "main", "config.json"), Lookup::Miss(_)));
        assert_eq!(world.cache.snapshot_path(&repo(A), &Revision::default()).unwrap(), None);
        assert_eq!(world.warnings(), [(WarningKind::DamagedRef, file.clone())]);
    }
}

#[test]
fn a_ref_without_a_snapshot_does_not_hide_the_repo() {
    let world = world();
    let dev = world.plant_ref(A, "dev", 2);
    assert_eq!(world.warnings(), [(WarningKind::RefWithoutSnapshot, dev)]);
    assert_eq!(world.scan().repos()[0].file_count(), 2);
}

#[test]
fn what_file_managers_leave_is_ignored() {
    let world = world();
    let size = world.scan().size_on_disk();
    write(&world.folder(A).join("refs/._main"), [0, 5, 22, 7, 255]);
    let folders = ["", "blobs", "refs", "snapshots"].map(|name| world.folder(A).join(name));
    for folder in folders.into_iter().chain([world.root().to_owned(), world.snapshot(A, 1)]) {
        write(&folder.join(".DS_Store"), "litter");
    }
    write(&world.root().join("version.txt"), "1");
    let scan = world.scan();
    assert_eq!((scan.warnings(), scan.leftovers().len(), scan.size_on_disk()), (&[][..], 0, size));
    assert_eq!((scan.repos()[0].refs().len(), scan.repos()[0].revisions()[0].files().len()), (1, 2));
}

#[test]
fn a_repo_with_no_snapshot_is_listed_with_its_blobs() {
    let world = Fixture::new();
    for name in [A, B] {
        write(&world.blob(name, b"12345"), "12345");
    }
    fs::create_dir(world.folder(B).join("snapshots")).unwrap();
    let scan = world.scan();
    assert_eq!((scan.repos().iter().map(RepoInfo::size).collect::<Vec<_>>(), scan.size_on_disk()), (vec![5, 5], 10));
    assert_eq!(world.warnings(), [(WarningKind::NoSnapshots, world.folder(A).join("snapshots"))]);
}

#[test]
fn unlinked_blobs_count_in_the_size_and_partials_of_every_client_stand_apart() {
    let world = world();
    let size = world.scan().size_on_disk();
    write(&world.blob(A, b"unlinked"), "unlinked");
    let partials =
        ["e.0123abcd.incomplete", "e.incomplete", "e.downloadInProgress", "tmp-1", "e.part", "e.part-03", ".u.tmp"];
    partials.iter().for_each(|name| drop(write(&world.folder(A).join("blobs").join(name), "xy")));
    write(&world.root().join(".llama-partial/acme/x"), "xy");

    let scan = world.scan();
    assert_eq!((scan.size_on_disk(), scan.repos()[0].size(), scan.warnings()), (size + 8, size, &[][..]));
    let count = |kind| scan.leftovers().iter().filter(|leftover| leftover.kind == kind).count();
    assert_eq!((count(LeftoverKind::UnlinkedBlob), count(LeftoverKind::Partial)), (1, 8));
    assert_eq!((scan.reclaimable().unlinked_bytes, scan.reclaimable().partial_bytes), (8, 16));
}

#[test]
fn a_file_outweighs_its_absence_marker() {
    let world = world();
    write(&world.folder(A).join(".no_exist").join(commit(1).as_str()).join("config.json"), "");
    assert!(world.look_up(A, "main", "config.json").cached().is_some());
}

#[test]
fn another_letter_case_is_found_when_only_one_folder_fits() {
    let world = world();
    assert!(world.look_up("ACME/A", "main", "config.json").cached().is_some());
    if !world.folder("Acme/a").exists() {
        world.publish("Acme/a", 2, &[("config.json", b"[]")]);
        assert!(world.look_up("ACME/A", "main", "config.json").cached().is_none());
        assert_eq!(world.look_up("Acme/a", "main", "config.json").commit(), Some(&commit(2)));
    }
}

#[test]
fn without_a_ref_the_cached_commits_are_offered_and_none_is_guessed() {
    let world = Fixture::new();
    [2, 1].iter().for_each(|&number| drop(world.store(A, number, "a", b"a")));
    let Lookup::Miss(miss) = world.look_up(A, "main", "a") else { panic!("it guessed") };
    assert_eq!((miss.commit, miss.cached_commits), (None, vec![commit(1), commit(2)]));
}

#[test]
fn a_pin_stays_on_its_commit_and_is_resolved_again_in_another_repo() {
    let world = world();
    let pin = world.cache.pin(&repo(A), &Revision::default()).unwrap().unwrap();
    assert_eq!((pin.commit(), pin.source(), pin.requested()), (&commit(1), PinSource::Cache, &Revision::default()));
    world.publish(A, 2, &[("config.json", b"new")]);
    world.publish(B, 3, &[("config.json", b"other")]);
    let at =
        |name| world.cache.resolve(&repo(name), &pin.clone().into(), &path("config.json")).unwrap().commit().cloned();
    assert_eq!((at(A), at(B)), (Some(commit(1)), Some(commit(3))));
    assert_eq!(world.cache.pin(&repo(C), &Revision::default()).unwrap(), None);
}

#[test]
fn refs_nest_and_are_listed_by_name() {
    let world = world();
    world.set_ref(A, "refs/pr/1", 1);
    world.set_ref(A, "dev", 1);
    let refs = world.cache.list_refs(&repo(A)).unwrap();
    assert_eq!(refs.iter().map(|found| found.name.as_str()).collect::<Vec<_>>(), ["dev", "main", "refs/pr/1"]);
    assert!(world.look_up(A, "refs/pr/1", "config.json").cached().is_some());
    assert!(world.look_up(A, "refs", "config.json").cached().is_none());
}

#[test]
fn a_scan_has_the_same_order_on_any_number_of_threads() {
    let world = Fixture::new();
    for name in ["space:z/z", "dataset:b/b", B, A] {
        for file in (0..if name == A { 1100 } else { 3 }).rev() {
            write(&world.snapshot(name, 2 - (file % 2) as u8).join(format!("d{}/{file}", file % 3)), "x");
        }
    }
    let rows = |threads| {
        let cache =
            CacheOptions::new().ignore_environment().folder(Folder::Hub, world.root()).threads(threads).open().unwrap();
        let scan = cache.scan(&ScanOptions::new(), &control()).unwrap();
        let mut rows = Vec::new();
        for info in scan.repos() {
            for revision in info.revisions() {
                rows.extend(revision.files().map(|file| {
                    (info.repo().clone(), revision.commit().to_owned(), file.name().as_os_str().to_owned())
                }));
            }
        }
        rows
    };
    assert_eq!(rows(1).len(), 1109);
    assert!(rows(1).is_sorted() && rows(1) == rows(8));
}

#[test]
fn a_scan_can_be_of_one_repo_or_of_names_alone() {
    let world = world();
    world.publish(B, 1, &[("a", b"abc")]);
    let scan = |options: &ScanOptions| world.cache.scan(options, &control()).unwrap();
    let one = scan(ScanOptions::new().repo(repo(B)));
    assert_eq!((one.repos().len(), one.size_on_disk()), (1, 3));
    let names = scan(ScanOptions::new().repos_only(true));
    assert_eq!((names.repos().len(), names.repos()[0].revisions().len()), (2, 0));
    assert_fails(world.cache.scan(&ScanOptions::new(), &cancelled()), ErrorKind::Cancelled, &[]);
}

#[test]
fn spaces_and_cjk_text_work_in_the_root_and_in_names() {
    let home = Fixture::new();
    let world = Fixture::with(|options| _ = options.folder(Folder::Hub, home.outside("my 模型 cache")));
    world.publish(A, 1, &[("权重 1/模型.bin", b"bytes")]);
    assert_eq!(world.read(A, 1, "权重 1/模型.bin").unwrap(), b"bytes");
    assert_eq!(world.scan().repos()[0].revisions()[0].files().next().unwrap().name(), Path::new("权重 1/模型.bin"));
}

#[test]
fn reading_and_planning_write_nothing() {
    let world = world();
    world.store(A, 2, "old", b"old");
    fs::remove_dir_all(world.root().join(".locks")).unwrap();
    let before = listing(world.root());
    world.look_up(A, "main", "nothing");
    world.verify();
    assert!(world.plan_delete(&["model/acme/a"]).unwrap().has_changes());
    assert!(world.cache.plan_prune(PruneOptions::new().detached(true), &control()).unwrap().has_changes());
    assert_eq!(listing(world.root()), before);
    assert!(!world.root().join(".locks").exists());
}
