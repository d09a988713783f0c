//! A new version of a file takes its unchanged tensors from the old one.

use std::ops::Range;
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use hfcache::{
    Begin, Cancel, Content, Control, DownloadOptions, ErrorKind, Hub, NoticeKind, Progress, Request, Response,
    Revision, Transport,
};

use super::Sending;
use crate::support::WeightsFormat::{Gguf, Safetensors};
use crate::support::*;

const MODEL: &str = "acme/tiny";
const MATRIX: usize = 200_000;

/// 4.8 MB, which is just enough to be fetched in ranges.
fn model(format: WeightsFormat) -> Weights {
    Weights::new(format, 1, 24, MATRIX)
}

fn holding(old: &Weights) -> Fixture {
    let fixture = Fixture::new();
    fixture.store(MODEL, 1, &old.name("model"), &old.file());
    fixture.plant_ref(MODEL, "main", 1);
    fixture
}

/// The ranges that were asked for.
#[derive(Clone, Default)]
struct Asked(Arc<Mutex<Vec<Range<u64>>>>);

impl Asked {
    fn count(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    fn bytes(&self) -> u64 {
        self.0.lock().unwrap().iter().map(|range| range.end - range.start).sum()
    }

    fn has_repeats(&self) -> bool {
        let mut ranges = self.0.lock().unwrap().clone();
        ranges.sort_by_key(|range| range.start);
        ranges.windows(2).any(|pair| pair[0].end > pair[1].start)
    }

    /// A Hub with `files` at commit 2. `before` may refuse a range, which then does not count.
    fn hub(
        &self,
        fixture: &Fixture,
        files: &[(&str, &[u8])],
        before: impl Fn(&Asked, &Range<u64>) -> bool + Send + Sync + 'static,
    ) -> Hub {
        let (server, asked) = (MemoryHub::new(commit(2), files), self.clone());
        let send = move |request: Request, response: Response| {
            let range = request.headers.iter().find_map(|(_, value)| value.strip_prefix("bytes=")?.split_once('-'));
            match range.map(|(first, last)| first.parse().unwrap()..last.parse::<u64>().unwrap() + 1) {
                Some(range) if !before(&asked, &range) => return,
                Some(range) => asked.0.lock().unwrap().push(range),
                // Only the link to the bytes is asked for without a range.
                None if request.method == "GET" && request.url.contains("/resolve/") => {
                    response.status(302);
                    response.header("Location", &request.url.replace("hub.invalid", "files.invalid"));
                    return response.finish();
                }
                None => {}
            }
            server.send(request, response);
        };
        hub_over(&fixture.cache, Sending(send))
    }
}

fn pull(hub: &Hub, options: &DownloadOptions) -> hfcache::Result<Progress> {
    let job = hub.pull_snapshot(&repo(MODEL), &Revision::default(), options)?;
    job.wait(Duration::MAX);
    let (progress, notices) = (job.progress(), job.take_notices());
    job.finish()?;
    let told: u64 = notices.iter().filter(|notice| notice.kind == NoticeKind::Reused).map(|notice| notice.bytes).sum();
    assert_eq!((told, progress.done_bytes), (progress.copied_bytes, progress.total_bytes));
    Ok(progress)
}

/// Pulls `files`, checks them and the counts, and gives what was asked for.
#[track_caller]
fn update(fixture: &Fixture, files: &[(&str, &[u8])]) -> Asked {
    let asked = Asked::default();
    let progress = pull(&asked.hub(fixture, files, |_, _| true), &DownloadOptions::new()).unwrap();
    for (name, bytes) in files {
        assert!(fixture.read(MODEL, 2, name).as_deref() == Some(bytes), "{name} is wrong");
    }
    assert_eq!((progress.network_bytes, progress.copied_bytes), (asked.bytes(), progress.total_bytes - asked.bytes()));
    assert!(files.len() > 1 || !asked.has_repeats());
    asked
}

/// The part of `new` that an update fetches.
#[track_caller]
fn share(fixture: &Fixture, name: &str, new: &[u8]) -> f64 {
    update(fixture, &[(name, new)]).bytes() as f64 / new.len() as f64
}

#[test]
fn a_new_header_costs_only_itself_and_the_samples_under_any_name() {
    for (old, stem) in [(model(Gguf), "model"), (model(Safetensors), "model"), (model(Gguf), "sub/renamed")] {
        let (fixture, name) = (holding(&old), old.name("model"));
        let held = fixture.snapshot(MODEL, 1).join(&name);
        set_last_read(&held, 30 * DAY);
        let share = share(&fixture, &old.name(stem), &old.with_note("a longer template").file());
        assert!(share < 0.02, "{share}");
        assert!(held.metadata().unwrap().accessed().unwrap() < SystemTime::now() - 29 * DAY);
        assert!(fixture.read(MODEL, 1, &name) == Some(old.file()));
    }
}

#[test]
fn a_header_that_has_grown_far_is_fetched_in_steps() {
    let old = model(Gguf);
    let share = share(&holding(&old), "model.gguf", &old.with_note(&"x".repeat(1_000_000)).file());
    assert!((0.17..0.23).contains(&share), "{share}");
}

#[test]
fn tensors_are_found_in_other_shards() {
    let old = Weights::new(Safetensors, 1, 48, MATRIX);
    let (fixture, shard) = (Fixture::new(), |tensors: Vec<_>| Weights { tensors, ..old.clone() }.file());
    for (index, tensors) in old.tensors.chunks(32).enumerate() {
        fixture.store(MODEL, 1, &format!("old-{index}.safetensors"), &shard(tensors.to_vec()));
    }
    let [first, second] = [0, 2].map(|start| shard(old.tensors.iter().skip(start).step_by(4).cloned().collect()));
    assert!(update(&fixture, &[("a.safetensors", &first), ("b.safetensors", &second)]).bytes() < 200_000);
}

#[test]
fn each_tensor_comes_from_a_revision_that_has_it_in_a_layer_too() {
    let (first, second) = (model(Gguf), Weights::new(Gguf, 2, 24, MATRIX));
    let layer = holding(&first);
    let fixture = Fixture::with(|options| _ = options.layer(layer.root()));
    fixture.store(MODEL, 3, "other.gguf", &second.file());
    let mixed = Weights { tensors: [&first.tensors[..20], &second.tensors[20..]].concat(), ..first };
    assert!(share(&fixture, "model.gguf", &mixed.file()) < 0.02);
}

#[test]
fn a_plain_folder_is_its_own_old_version() {
    let (fixture, old, asked) = (Fixture::new(), model(Gguf), Asked::default());
    let (file, new) = (write(&fixture.outside("plain/model.gguf"), old.file()), old.with_note("second").file());
    let hub = asked.hub(&fixture, &[("model.gguf", &new)], |_, _| true);
    pull(&hub, DownloadOptions::new().local_dir(fixture.outside("plain"))).unwrap();
    assert!(std::fs::read(file).unwrap() == new && asked.bytes() < 100_000);
}

#[test]
fn new_weights_are_given_up_after_a_few_samples_though_the_norms_have_stayed() {
    let (old, mut new) = (model(Gguf), Weights::new(Gguf, 2, 24, MATRIX));
    (1..48).step_by(2).for_each(|norm| new.tensors[norm] = old.tensors[norm].clone());
    let asked = update(&holding(&old), &[("model.gguf", &new.file())]);
    // The header, eight samples, and the nine gaps between them.
    assert_eq!((asked.bytes(), asked.count()), (new.file().len() as u64, 18));
}

#[test]
fn force_copies_nothing() {
    let (old, asked) = (model(Gguf), Asked::default());
    let (fixture, new) = (holding(&old), old.with_note("second").file());
    pull(&asked.hub(&fixture, &[("model.gguf", &new)], |_, _| true), DownloadOptions::new().force(true)).unwrap();
    assert_eq!(asked.bytes(), new.len() as u64);
}

#[test]
fn a_change_that_no_sample_sees_is_sought_in_the_embeddings_first() {
    let mut old = model(Gguf);
    old.tensors[46].0 = "token_embd.weight".into();
    for (tensor, most) in [(46, 0.25), (44, 1.0)] {
        let mut new = old.clone();
        new.tensors[tensor].1[5000] ^= 1;
        let share = share(&holding(&old), "model.gguf", &new.file());
        assert!(share <= most && share > most - 0.1, "{share}");
    }
}

#[test]
fn a_header_that_is_not_valid_means_an_ordinary_download() {
    let (gguf, safetensors) = (model(Gguf), model(Safetensors));
    // The magic, the count of tensors, a key's length; the header's length, and its JSON.
    for (old, at) in [(&gguf, 0), (&gguf, 8), (&gguf, 24), (&safetensors, 0), (&safetensors, 8)] {
        let mut new = old.file();
        new[at..at + 8].fill(0xfe);
        assert_eq!(share(&holding(old), &old.name("model"), &new), 1.0);
    }
}

#[test]
fn an_old_version_that_is_removed_meanwhile_is_fetched() {
    let (old, asked) = (model(Gguf), Asked::default());
    let (fixture, new) = (holding(&old), old.with_note("second").file());
    let held = fixture.snapshot(MODEL, 1).join("model.gguf");
    let remove =
        move |asked: &Asked, _: &_| asked.count() < 12 || std::fs::remove_file(&held).is_ok() || !held.exists();
    pull(&asked.hub(&fixture, &[("model.gguf", &new)], remove), &DownloadOptions::new()).unwrap();
    assert!(fixture.read(MODEL, 2, "model.gguf").as_ref() == Some(&new) && asked.bytes() == new.len() as u64);
}

/// An update that has copied what it could, and has then lost its connection. One tensor is new, and one has a new byte.
fn interrupted() -> (Fixture, Vec<u8>, Asked) {
    let (old, asked) = (model(Gguf), Asked::default());
    let (fixture, mut new) = (holding(&old), old.clone());
    new.tensors[40].1.reverse();
    new.tensors[0].1[100_000] ^= 1;
    let hub = asked.hub(&fixture, &[("model.gguf", &new.file())], |_, range| range.end - range.start < 90_000);
    assert_eq!(pull(&hub, &DownloadOptions::new()).unwrap_err().kind(), ErrorKind::Network);
    (fixture, new.file(), asked)
}

#[test]
fn a_pause_keeps_what_was_fetched_and_what_was_copied_even_without_the_old_version() {
    for is_removed in [false, true] {
        let (fixture, new, asked) = interrupted();
        assert!(fixture.cache.downloads(&Control::new()).unwrap()[0].needed_bytes <= MATRIX as u64);
        if is_removed {
            std::fs::remove_file(fixture.snapshot(MODEL, 1).join("model.gguf")).unwrap();
        }
        pull(&asked.hub(&fixture, &[("model.gguf", &new)], |_, _| true), &DownloadOptions::new()).unwrap();
        assert!(fixture.read(MODEL, 2, "model.gguf") == Some(new));
        assert!(!asked.has_repeats() && asked.bytes() < 1_400_000, "{}", asked.bytes());
    }
}

#[test]
fn nobody_else_takes_copied_ranges_for_fetched_ones() {
    let (fixture, new, asked) = interrupted();
    let blobs = std::fs::read_dir(fixture.folder(MODEL).join("blobs")).unwrap();
    assert!(blobs.flatten().all(|entry| entry.path().extension() != Some("incomplete".as_ref())));

    // The ranges are all that the first release reads of a record.
    let record = fixture.root().join(".locks").join(repo(MODEL).folder_name());
    let record = std::fs::read(record.join(format!(".hfcache.partial.{}", sha256(&new)))).unwrap();
    let ranges = serde_json::from_slice::<serde_json::Value>(&record).unwrap()["ranges"].take();
    let ranges: Vec<(u64, u64)> = serde_json::from_value(ranges).unwrap();
    assert_eq!(ranges.iter().map(|(start, end)| end - start).sum::<u64>(), asked.bytes());

    let (file, content) = (destination(MODEL, 2, "model.gguf"), Content::new(sha256(&new), new.len() as u64));
    let Begin::Writer(writer) = fixture.cache.begin_write(&file, &content, &Control::new()).unwrap() else { panic!() };
    writer.missing_ranges().iter().for_each(|range| writer.write_at(range.start, part(&new, range)).unwrap());
    assert!(std::fs::read(writer.commit(&Control::new()).unwrap().path()).unwrap() == new);
}

#[test]
fn an_estimate_and_a_check_expect_what_the_pull_then_fetches_and_write_nothing() {
    let (old, control) = (model(Safetensors), Control::new());
    let (fixture, mut new) = (holding(&old), old.with_note("second"));
    new.tensors[8].1.reverse();
    let (files, before) = ([("model.safetensors", &*new.file())], listing(fixture.root()));
    let hub = Asked::default().hub(&fixture, &files, |_, _| true);
    let estimate = hub.estimate(&repo(MODEL), &Revision::default(), &DownloadOptions::new(), &control).unwrap();
    let [row] = &hub.outdated(&[], &control).unwrap()[..] else { panic!() };
    assert_eq!(listing(fixture.root()), before);
    assert_eq!([estimate.needed_bytes, row.download_bytes], [files[0].1.len() as u64; 2]);

    let cancel = Cancel::new();
    let stop = cancel.clone();
    let stopping = Asked::default().hub(&fixture, &files, move |_, _| {
        stop.cancel();
        std::thread::sleep(Duration::from_secs(2));
        false
    });
    assert_eq!(stopping.outdated(&[], &Control::new().with_cancel(&cancel)).unwrap_err().kind(), ErrorKind::Cancelled);
    let refusing = Asked::default().hub(&fixture, &files, |_, _| false);
    assert_eq!(refusing.outdated(&[], &control).unwrap()[0].expected_bytes(), row.download_bytes);

    assert_eq!([estimate.expected_bytes(), row.expected_bytes()], [update(&fixture, &files).bytes(); 2]);
}

/// Gives how many bytes may have to be fetched for it, if samples can see it.
fn edit(weights: &mut Weights, random: &mut fastrand::Rng) -> Option<usize> {
    let (index, other) = (random.usize(..weights.tensors.len()), random.usize(..weights.tensors.len()));
    let length = weights.tensors[index].1.len();
    match random.u8(..11) {
        0 | 1 => weights.note = "n".repeat(random.usize(..20_000)),
        2 | 3 => {
            random.fill(&mut weights.tensors[index].1);
            return Some(length);
        }
        4 | 5 => {
            let bytes = random_bytes(random.u64(..), 4 * random.usize(..MATRIX / 4));
            weights.tensors.insert(index, (format!("added.{}", random.u64(..)), bytes));
            return Some(weights.tensors[index].1.len());
        }
        6 => drop(weights.tensors.remove(index)),
        7 | 8 => weights.tensors.swap(index, other),
        9 => random.shuffle(&mut weights.tensors),
        _ => {
            weights.tensors[index].1.get_mut(random.usize(..=length)).into_iter().for_each(|byte| *byte ^= 1);
            return None;
        }
    }
    Some(0)
}

#[test]
fn any_edits_give_the_right_file_within_the_bound_on_bytes() {
    for seed in 0..32 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let old = Weights::new(if random.bool() { Gguf } else { Safetensors }, seed, 26, MATRIX);
        let (fixture, mut new, mut held) = (Fixture::new(), old.with_note("second"), old.file());
        let costs: Vec<_> = (0..random.usize(1..=4)).map(|_| edit(&mut new, random)).collect();
        let mut changed: Option<usize> = costs.into_iter().sum();
        let at = random.usize(..held.len());
        match random.u8(..8) {
            0 => (held[at], changed) = (!held[at], None),
            1 => changed = held.drain(at..).count().checked_add(MATRIX).zip(changed).map(|(lost, new)| lost + new),
            _ => {}
        }
        // As a real file, which a snapshot may have with any content.
        write(&fixture.snapshot(MODEL, 1).join(old.name("model")), held);
        let asked = update(&fixture, &[(&new.name("model"), &new.file())]);
        assert!(changed.is_none_or(|changed| asked.bytes() < changed as u64 + 100_000), "{seed}: {}", asked.bytes());
    }
}
