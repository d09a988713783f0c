//! The assets folder and the Xet folder.

use crate::world::*;

fn sizes(found: Result<Vec<FolderUsage>>) -> Vec<(String, u64)> {
    found.unwrap().into_iter().map(|usage| (usage.name, usage.size)).collect()
}

#[test]
fn assets_are_made_listed_and_removed_at_each_level() {
    let world = Fixture::new();
    assert_eq!(sizes(world.cache.list_assets(&control())), []);
    for (namespace, subfolder, bytes) in
        [(None, None, "1"), (Some("org/data set"), Some("a"), "22"), (Some("org/data set"), Some("b"), "333")]
    {
        write(&world.cache.asset_path("lib", namespace, subfolder).unwrap().join("deep/file"), bytes);
    }
    let expected = [("lib/default/default", 1), ("lib/org--data--set/a", 2), ("lib/org--data--set/b", 3)];
    assert_eq!(sizes(world.cache.list_assets(&control())), expected.map(|(name, size)| (name.to_owned(), size)));

    let remove = |namespace, subfolder| world.cache.remove_assets("lib", namespace, subfolder, &control()).unwrap();
    assert_eq!(
        [
            remove(Some("org/data set"), Some("b")),
            remove(Some("org/data set"), None),
            remove(None, None),
            remove(None, None)
        ],
        [3, 2, 1, 0]
    );
}

#[test]
fn a_cancelled_removal_of_assets_stops() {
    let world = Fixture::new();
    let file = write(&world.cache.asset_path("lib", None, None).unwrap().join("file"), "1");
    assert_fails(world.cache.remove_assets("lib", None, None, &cancelled()), ErrorKind::Cancelled, &[]);
    assert!(file.exists());
}

#[test]
fn an_asset_name_cannot_lead_out_of_the_folder() {
    let world = Fixture::new();
    world.publish(A, 1, &[("a", b"a")]);
    for name in ["..", ".", ""] {
        assert_fails(world.cache.asset_path("lib", Some(name), None), ErrorKind::InvalidArgument, &["namespace"]);
        assert_fails(world.cache.remove_assets(name, None, None, &control()), ErrorKind::InvalidArgument, &["library"]);
    }
    #[cfg(unix)]
    link(world.root(), &world.outside("assets/lib"));
    assert_eq!(world.cache.remove_assets("lib", Some("models--acme--a"), None, &control()).unwrap(), 0);
    assert_eq!(world.cache.remove_assets("lib", None, None, &control()).unwrap(), 0);
    assert!(world.read(A, 1, "a").is_some());
}

#[test]
fn clearing_the_xet_folder_takes_only_what_hf_xet_can_make_again() {
    let world = Fixture::new();
    for (name, bytes) in [
        ("prod/shard-cache/a.mdb", "1"),
        ("prod/staging/x/y", "22"),
        ("test/shard-cache/b.mdb", "4444"),
        ("photos/cat.jpg", "mine"),
    ] {
        write(&world.outside("xet").join(name), bytes);
    }
    assert_eq!(sizes(world.cache.list_xet(&control())), [("prod".to_owned(), 3), ("test".to_owned(), 4)]);
    assert_eq!([Some("test"), None].map(|name| world.cache.clear_xet(name, &control()).unwrap()), [4, 3]);
    assert_eq!(listing(&world.outside("xet")).len(), 2);
}
