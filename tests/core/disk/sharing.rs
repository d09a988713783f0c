//! The shared store.

use crate::world::*;

#[test]
fn the_same_weights_in_a_second_repo_take_no_more_space() {
    let (world, bytes) = (Fixture::new(), weights(1));
    [A, B].iter().for_each(|name| drop(world.store(name, 1, "model.bin", &bytes)));
    let shared = world.shared_file(&bytes);
    assert_eq!(content_bytes(world.root()), bytes.len() as u64);
    assert_eq!(
        world.blob(B, &bytes).read_link().unwrap(),
        Path::new("../..").join(shared.strip_prefix(world.root()).unwrap())
    );
    assert!(shared.metadata().unwrap().permissions().readonly());
    assert_eq!(fs::read(world.root().join("blobs/.huggingface-shared-blobs")).unwrap(), b"1\n");
    let lines = format!("models--acme--a/blobs/{0}\nmodels--acme--b/blobs/{0}\n", sha256(&bytes));
    assert_eq!(fs::read_to_string(shared.with_extension("refs")).unwrap(), lines);
}

#[test]
fn what_the_store_has_needs_no_bytes_with_or_without_its_xet_hash() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let hashes = hash_file(world.store(A, 1, "a", &bytes).path(), &control()).unwrap();
    for (name, xet_hash) in [(B, Some(hashes.xet_hash)), (C, None)] {
        let mut content = Content::new(sha256(&bytes), hashes.size);
        content.xet_hash = xet_hash;
        assert!(matches!(
            world.cache.begin_write(&destination(name, 1, "a"), &content, &control()).unwrap(),
            Begin::Cached(_)
        ));
        assert_eq!(world.read(name, 1, "a").unwrap(), bytes);
    }
}

#[test]
fn a_wrong_xet_hash_neither_links_other_bytes_nor_poisons_the_store() {
    let (world, first, second) = (Fixture::new(), weights(1), weights(2));
    let mut content = Content::new(sha256(&second), second.len() as u64);
    content.xet_hash = Some(hash_file(world.store(A, 1, "a", &first).path(), &control()).unwrap().xet_hash);
    let Begin::Writer(mut writer) = world.cache.begin_write(&destination(B, 1, "a"), &content, &control()).unwrap()
    else {
        panic!("it linked other bytes")
    };
    writer.append(&second).unwrap();
    writer.commit(&control()).unwrap();
    assert_eq!((world.read(A, 1, "a").unwrap(), fs::read(world.shared_file(&second)).unwrap()), (first, second));
}

#[test]
fn other_bytes_that_a_client_stored_under_our_name_stay_its_own() {
    let (world, ours, theirs) = (Fixture::new(), weights(1), weights(2));
    world.store(A, 1, "a", &theirs);
    let (misnamed, right) = (world.shared_file(&ours), world.shared_file(&theirs));
    write(&misnamed, &theirs);
    fs::copy(right.with_extension("refs"), misnamed.with_extension("refs")).unwrap();
    link(Path::new("../..").join(misnamed.strip_prefix(world.root()).unwrap()), &world.blob(A, &theirs));

    world.store(B, 1, "a", &ours);
    assert_eq!((world.read(A, 1, "a").unwrap(), world.read(B, 1, "a").unwrap()), (theirs, ours));
}

#[test]
fn any_failure_to_share_leaves_an_ordinary_blob() {
    let bytes = weights(1);
    let obstacles: [fn(&Fixture, &Path); 4] = [
        |world, _| drop(write(&world.root().join("blobs/somebody-elses"), "x")),
        |world, _| drop(write(&world.root().join("blobs/.huggingface-shared-blobs"), "2\n")),
        |world, shared| {
            drop([
                write(&world.root().join("blobs/.huggingface-shared-blobs"), "1\n"),
                write(shared.parent().unwrap(), ""),
            ])
        },
        |world, shared| {
            write(&world.root().join("blobs/.huggingface-shared-blobs"), "1\n");
            link(write(&world.outside("precious"), ""), &shared.with_extension("refs"));
        },
    ];
    for obstacle in obstacles {
        let world = Fixture::new();
        obstacle(&world, &world.shared_file(&bytes));
        let before = listing(&world.root().join("blobs"));
        world.store(A, 1, "a", &bytes);
        assert!(world.blob(A, &bytes).symlink_metadata().unwrap().is_file());
        assert_eq!((world.read(A, 1, "a").unwrap(), listing(&world.root().join("blobs"))), (bytes.clone(), before));
        assert_eq!(fs::read(world.outside("precious")).unwrap_or_default(), b"");
    }
}

#[test]
fn small_files_and_the_switch_keep_a_file_out_of_the_store() {
    let off = Fixture::with(|options| _ = options.variable("HF_HUB_DISABLE_XET", "1"));
    for (world, bytes) in [(off, weights(1)), (Fixture::new(), b"small".to_vec())] {
        world.store(A, 1, "a", &bytes);
        assert!(!world.root().join("blobs").exists());
    }
}
