//! What a release stored keeps opening. The caches in `tests/released` are never edited.

use std::time::SystemTime;

use filetime::FileTime;
use serde_json::Value;

use crate::world::*;

const WEIGHTS: &[u8] = b"these bytes stand for weights\n";

/// A file's text or, for a large one, its runs of equal bytes.
fn content_of(entry: &Value) -> Vec<u8> {
    if let Some(text) = entry["text"].as_str() {
        return text.into();
    }
    let runs: Vec<(u8, usize)> = serde_json::from_value(entry["runs"].clone()).unwrap();
    runs.into_iter().flat_map(|(byte, count)| vec![byte; count]).collect()
}

/// A cache is kept as a list of its files and links, since not every checkout can hold links. A file's `age` is the
/// seconds from its last change until the list was made.
fn unpack(entries: &str) -> Fixture {
    let (world, now) = (Fixture::new(), SystemTime::now());
    for (name, entry) in serde_json::from_str::<serde_json::Map<_, _>>(entries).unwrap() {
        let path = match entry["link"].as_str() {
            Some(target) => link(target, &world.root().join(name)),
            None => write(&world.root().join(name), content_of(&entry)),
        };
        if let Some(age) = entry["age"].as_u64() {
            let time = FileTime::from_system_time(now - Duration::from_secs(age));
            filetime::set_file_times(path, time, time).unwrap();
        }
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

/// The command of commit 7f65580 wrote it. It fetched two models and used the first again, fetched `acme/rows` by
/// commit, and was stopped by Ctrl-C when two ranges of `acme/big` were missing.
fn cache_with_a_paused_download() -> Fixture {
    unpack(include_str!("../../released/7f65580.json"))
}

#[test]
fn a_cache_of_7f65580_lists_its_models_by_their_marks_and_its_paused_download() {
    let world = cache_with_a_paused_download();
    let models = world.cache.list_models(&control()).unwrap();
    let last_used = |name: &str| models.iter().find(|model| model.name.to_string() == name).unwrap().last_used.unwrap();
    // Only the mark says so: the files of the first are the older ones.
    assert!(last_used("acme/small:Q4_0") > last_used("acme/small:Q8_0") + Duration::from_secs(1));

    let [download] = &world.cache.downloads(&control()).unwrap()[..] else { panic!("it has one download") };
    assert_eq!((download.id.as_str(), &download.repo), ("8fa171f8c025", &repo("acme/big")));
    assert_eq!((download.is_recorded, download.is_active), (true, false));
    assert_eq!((download.held_bytes, download.needed_bytes), ((4 << 20) + 3, 2 << 20));
    assert_eq!((world.warnings(), world.verify().is_intact()), (vec![], true));
}

#[test]
#[cfg(feature = "hub")]
fn the_paused_download_of_7f65580_outlasts_a_prune_and_resumes_with_only_its_missing_ranges() {
    let (world, Some(server)) = (cache_with_a_paused_download(), LoopbackHub::start()) else { return };
    let weights: Vec<u8> = (b'a'..=b'f').flat_map(|byte| vec![byte; 1 << 20]).collect();
    server.serve("acme/big", &[("config.json", b"{}\n"), ("model.safetensors", &weights)]);
    world.prune(&PruneOptions::new());

    let hub = Hub::new(&world.cache, HubOptions::new().endpoint(&server.url).proxy("")).unwrap();
    hub.resume(&world.cache.downloads(&control()).unwrap()[0], &control()).unwrap();
    assert_eq!(server.stats().bytes, 2 << 20);

    let read = |name, file| fs::read(world.look_up(name, "main", file).cached().unwrap().path()).unwrap();
    assert!(read("acme/big", "model.safetensors") == weights);
    assert_eq!(
        [read("acme/big", "config.json"), read("acme/small", "m-Q4_0.gguf")],
        [b"{}\n".to_vec(), vec![b'4'; 100]]
    );
    assert!(world.cache.downloads(&control()).unwrap().is_empty() && world.verify().is_intact());
}
