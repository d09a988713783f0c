//! What a release stored keeps opening. The caches in `tests/released` are never edited.

use crate::world::*;

const WEIGHTS: &[u8] = b"these bytes stand for weights\n";

/// A cache is kept as a list of its files and links, since not every checkout can hold links.
fn unpack(entries: &str) -> Fixture {
    let world = Fixture::new();
    for (name, entry) in serde_json::from_str::<serde_json::Map<_, _>>(entries).unwrap() {
        match entry["link"].as_str() {
            Some(target) => link(target, &world.root().join(name)),
            None => write(&world.root().join(name), entry["text"].as_str().unwrap()),
        };
    }
    world
}

/// Version 0.1 wrote it through its own API, and was stopped once in a download and once in a removal.
#[test]
fn a_cache_of_version_0_1_opens_whole() {
    let world = unpack(include_str!("../../released/0.1.json"));
    let read = |name, revision, file| fs::read(world.look_up(name, revision, file).cached().unwrap().path()).unwrap();
    assert_eq!([read(A, "main", "config.json"), read(A, "refs/pr/1", "config.json")], [b"new\n", b"old\n"]);
    assert_eq!([read(A, "main", "sub/model.bin"), read(B, "main", "model.bin")], [WEIGHTS, WEIGHTS]);
    assert_eq!(read("dataset:acme/rows", "main", "rows.csv"), b"a,b\n");
    assert!(matches!(world.look_up(A, "main", "none.txt"), Lookup::Absent(_)));
    let snapshot = world.cache.snapshot(&repo(A), &Revision::default(), &Patterns::new()).unwrap().unwrap();
    assert_eq!(snapshot.missing_files, [path("later.txt")]);
    assert_eq!((world.verify().count(CheckState::Good), world.verify().checks().len()), (6, 6));

    let begun =
        world.cache.begin_write(&destination(A, 2, "later.txt"), &Content::new(git_sha1(b"later\n"), 6), &control());
    let Ok(Begin::Writer(mut writer)) = begun else { panic!("{begun:?}") };
    assert_eq!(writer.offset(), 3);
    writer.append(b"er\n").unwrap();
    writer.commit(&control()).unwrap();

    assert_eq!(world.warnings(), [(WarningKind::InterruptedRemoval, world.folder(B).join(".hfcache-trash"))]);
    assert_eq!(world.prune(&PruneOptions::new()).freed_bytes(), 8);
    assert_eq!(world.delete(&["model/acme/a", "model/acme/b"]).freed_bytes(), 14 + WEIGHTS.len() as u64);
}
