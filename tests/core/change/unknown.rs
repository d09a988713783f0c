//! What the library cannot read stays, with all that it links to.

use crate::world::*;

fn healthy() -> Fixture {
    let world = Fixture::new();
    world.publish(A, 1, &[("config.json", b"{}"), ("model.bin", &weights(1))]);
    world
}

/// Runs all that removes things unasked, on a cache in which nothing is young.
#[track_caller]
fn assert_all_stays(world: &Fixture) {
    backdate(world.root(), 30 * DAY);
    let before = listing(world.root());
    for _ in 0..2 {
        world.prune(&PruneOptions::new());
        world.repair();
    }
    let mut after = listing(world.root());
    // A manifest may lose the line of a link that is gone, and a repo may gain its `snapshots/`.
    after.retain(|name, _| before.contains_key(name));
    let changed = before.iter().filter(|(name, what)| after.get(*name) != Some(what)).map(|(name, _)| name);
    assert_eq!(changed.filter(|name| name.extension() != Some("refs".as_ref())).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_renamed_repo_keeps_its_shared_files_also_when_their_other_user_goes() {
    for name in ["old-m", "buckets--acme--a", "backup/models--acme--a"] {
        let (world, renamed) = (healthy(), name);
        let folder = world.root().join(renamed);
        fs::create_dir_all(folder.parent().unwrap()).unwrap();
        fs::rename(world.folder(A), &folder).unwrap();
        if renamed.contains('/') {
            link(world.shared_file(&weights(1)), &folder.join("blobs").join(sha256(&weights(1)).as_str()));
        }
        assert_eq!((world.warnings().len(), world.scan().reclaimable()), (1, Reclaimable::default()));
        assert_all_stays(&world);
        world.publish(B, 1, &[("model.bin", &weights(1))]);
        assert_eq!(world.delete(&["model/acme/b"]).freed_bytes(), 0);
        assert_eq!(fs::read(folder.join(format!("snapshots/{}/model.bin", commit(1)))).unwrap(), weights(1));
    }
}

#[test]
fn a_manifest_keeps_the_line_of_a_repo_of_an_unknown_type() {
    let world = healthy();
    let (shared, etag) = (world.shared_file(&weights(1)), sha256(&weights(1)));
    let (manifest, line) = (shared.with_extension("refs"), format!("buckets--acme--x/blobs/{etag}"));
    link(&shared, &world.root().join(&line));
    write(&manifest, format!("{line}\nmodels--gone/blobs/abc\n"));
    world.repair();
    assert_eq!(fs::read_to_string(manifest).unwrap(), format!("models--acme--a/blobs/{etag}\n{line}\n"));
}

#[test]
fn snapshots_under_another_name_keep_their_blobs_and_refs() {
    let world = healthy();
    fs::rename(world.folder(A).join("snapshots"), world.folder(A).join("snapshots-v2")).unwrap();
    write(&world.blob(A, b"named in an index"), "named in an index");
    assert!(world.warnings().contains(&(WarningKind::UnknownEntry, world.folder(A).join("snapshots-v2"))));
    assert_all_stays(&world);
}

#[test]
fn a_link_of_somebodys_own_keeps_what_it_leads_to() {
    let world = healthy();
    link(world.store(A, 2, "detached.bin", &weights(2)).path(), &world.root().join("favourite.gguf"));
    link(write(&world.blob(A, b"kept"), "kept"), &world.folder(A).join("pinned/kept"));
    assert_all_stays(&world);
}

#[test]
fn a_ref_that_holds_something_unknown_stays_with_every_revision() {
    for content in ["ab".repeat(48), format!("{{\"commit\": \"{}\"}}", commit(1)), "0101010".into()] {
        let world = healthy();
        write(&world.folder(A).join("refs/main"), &content);
        write(&world.folder(B).join("refs/main"), &content);
        write(&world.folder(A).join("snapshots").join("ab".repeat(48)).join("file"), "newer");
        assert_all_stays(&world);
        assert_eq!(spared(world.repair().items(), ItemKind::Ref), [Reason::Unknown; 2]);
    }
}

#[test]
fn names_that_only_look_like_leftovers_stay() {
    let world = healthy();
    for (number, name) in [(2, "v1.tmp"), (3, "._v2")] {
        world.store(A, number, "a", name.as_bytes());
        world.plant_ref(A, name, number);
    }
    write(&world.folder(A).join("blobs/tmp-7"), "a mirror's etag");
    link("../../blobs/tmp-7", &world.snapshot(A, 1).join("mirrored"));
    write(&world.folder(A).join("notes.tmp"), "mine");
    write(&world.root().join("._notes"), "mine");
    assert_all_stays(&world);
}

#[test]
fn links_to_a_disk_that_is_unplugged_stay() {
    let (world, disk) = (healthy(), tempfile::tempdir().unwrap());
    link(disk.path().join("model.gguf"), &world.snapshot(A, 1).join("direct.gguf"));
    link(disk.path().join("models--acme--a/blobs/abc"), &world.folder(A).join("blobs/abc"));
    link("../../blobs/abc", &world.snapshot(A, 1).join("through-blob"));
    link(disk.path().join("snapshot"), &world.snapshot(A, 2));
    world.plant_ref(A, "v2", 2);
    assert_all_stays(&world);
}

#[test]
fn a_blob_that_a_mirror_named_by_another_hash_is_good() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 65536\n", sha256(&bytes));
    let plain_sha1 = hex::encode(<sha1::Sha1 as sha1::Digest>::digest(&bytes));
    for name in [plain_sha1, git_sha1(pointer.as_bytes()).to_string()] {
        write(&world.folder(A).join("blobs").join(&name), &bytes);
        link(format!("../../blobs/{name}"), &world.snapshot(A, 1).join(name));
    }
    world.plant_ref(A, "main", 1);
    assert_eq!(world.verify().count(CheckState::Good), 2);
    assert_all_stays(&world);
}

#[test]
fn the_lock_of_swift_huggingface_shows_a_live_download() {
    let world = healthy();
    let partial = write(&world.blob(A, b"new").with_extension("incomplete"), "n");
    backdate(&partial, DAY);
    let lock = world.root().join(format!(".locks/models--acme--a/blobs/{}.lock", etag_of(b"new")));
    let held = fs::File::open(write(&lock, "")).unwrap();
    fs2::FileExt::try_lock_exclusive(&held).unwrap();
    assert_eq!(spared(world.prune(&PruneOptions::new()).items(), ItemKind::Partial), [Reason::Busy]);
    fs::remove_file(partial).unwrap();
    assert_eq!(spared(world.delete(&["model/acme/a"]).items(), ItemKind::Repo), [Reason::Busy]);
}
