//! A pull as a job: its result, its lease, its progress, and the room that it makes.

use std::sync::{Arc, RwLock};
use std::time::{Duration, Instant};

use hfcache::{
    Control, DeleteOptions, DownloadOptions, ErrorKind, Hub, Job, Model, ModelLookup, NoticeKind, Phase, PruneOptions,
    Pulled, Request, Response, Transport,
};

use super::Sending;
use crate::support::*;

const SIZE: u64 = 65_536;
const SMALL: &str = "acme/tiny:Q4_0";
const LARGE: &str = "acme/tiny:Q8_0";

/// A repo whose two models have these seeds.
fn upstream(number: u8, [small, large]: [u64; 2]) -> MemoryHub {
    let files = [("m-Q4_0.gguf", &*weights(small)), ("m-Q8_0.gguf", &weights(large)), ("README.md", &[number])];
    MemoryHub::new(commit(number), &files)
}

/// While the gate is locked for writing, each file stops after its first half.
fn gated(server: MemoryHub, seed: u64, gate: &Arc<RwLock<()>>) -> impl Transport {
    let gate = gate.clone();
    Sending(move |request: Request, response: Response| {
        if !request.url.contains("/resolve/") {
            return server.send(request, response);
        }
        response.status(200);
        response.body(&weights(seed)[..SIZE as usize / 2]);
        drop(gate.read());
        response.body(&weights(seed)[SIZE as usize / 2..]);
        response.finish();
    })
}

fn start(fixture: &Fixture, transport: impl Transport, name: &str, options: &DownloadOptions) -> Job<Pulled<Model>> {
    let hub = Hub::new(&fixture.cache, options_over(transport).download_timeout(Duration::MAX)).unwrap();
    hub.pull(&name.parse().unwrap(), options).unwrap()
}

fn pull(fixture: &Fixture, server: MemoryHub, name: &str) -> Pulled<Model> {
    start(fixture, server, name, &DownloadOptions::new()).finish().unwrap()
}

#[track_caller]
fn half_done(job: Job<Pulled<Model>>) -> Job<Pulled<Model>> {
    let start = Instant::now();
    while job.progress().network_bytes < SIZE / 2 {
        assert!(!job.wait(Duration::from_millis(5)) && start.elapsed().as_secs() < 60, "{:?}", job.finish());
    }
    job
}

fn loads(fixture: &Fixture, name: &str) -> Option<Vec<u8>> {
    let ModelLookup::Complete(model) = fixture.cache.find_model(&name.parse().unwrap()).unwrap() else { return None };
    Some(std::fs::read(model.path()).unwrap())
}

/// Gives whether all that was named is gone.
fn remove(fixture: &Fixture, target: &str) -> bool {
    let plan = fixture.cache.plan_delete(&[target.parse().unwrap()], &DeleteOptions::new(), &Control::new());
    plan.unwrap().execute(&Control::new()).unwrap().is_complete()
}

#[test]
fn it_gives_the_model_with_a_lease_and_tells_whether_anything_was_new() {
    let fixture = Fixture::new();
    let first = pull(&fixture, upstream(1, [1, 2]), SMALL);
    assert_eq!(
        (std::fs::read(first.value.path()).unwrap(), first.is_new, first.is_fallback),
        (weights(1), true, false)
    );
    assert!(!remove(&fixture, "model/acme/tiny:Q4_0") && first.lease.as_ref().unwrap().is_effective());
    drop(first);
    for (number, seeds, is_new) in [(1, [1, 2], false), (2, [1, 3], false), (3, [4, 3], true), (1, [1, 2], true)] {
        assert_eq!(pull(&fixture, upstream(number, seeds), SMALL).is_new, is_new, "{number}");
    }
    assert!(remove(&fixture, "model/acme/tiny:Q4_0"));
}

#[test]
fn it_shows_each_file_and_a_drop_cancels_it_and_keeps_what_has_come() {
    let (fixture, gate) = (Fixture::new(), Arc::new(RwLock::new(())));
    let _closed = gate.write();
    let job = half_done(start(&fixture, gated(upstream(1, [1, 2]), 1, &gate), SMALL, &DownloadOptions::new()));
    let (handle, [file]) = (job.handle(), job.files().try_into().unwrap());
    assert_eq!(
        (file.path.clone(), file.progress, job.current_file()),
        (path("m-Q4_0.gguf"), job.progress(), Some(file.clone()))
    );
    assert_eq!(
        (file.progress.phase, file.progress.done_bytes, file.progress.total_bytes),
        (Phase::Downloading, SIZE / 2, SIZE)
    );
    drop(job);
    assert!(handle.wait(Duration::ZERO));

    let next = start(&fixture, upstream(1, [1, 2]), SMALL, &DownloadOptions::new());
    assert!(next.wait(Duration::MAX));
    assert_eq!((next.progress().found_bytes, next.progress().network_bytes), (SIZE / 2, SIZE / 2));
    assert_eq!(std::fs::read(next.finish().unwrap().value.path()).unwrap(), weights(1));
}

#[test]
fn its_notices_need_no_callback() {
    let fixture = Fixture::new();
    pull(&fixture, upstream(1, [1, 2]), SMALL);
    let job = start(&fixture, Sending(|_, response: Response| drop(response)), SMALL, &DownloadOptions::new());
    job.wait(Duration::MAX);
    assert_eq!(Vec::from_iter(job.take_notices().iter().map(|notice| notice.kind)), [NoticeKind::CachedRevision]);
    assert!(job.take_notices().is_empty());
    let pulled = job.finish().unwrap();
    assert!(pulled.is_fallback && !pulled.is_new && !remove(&fixture, "model/acme/tiny:Q4_0"));
}

#[test]
fn a_running_pull_keeps_its_own_files_and_blocks_no_removal_of_a_sibling() {
    let (fixture, gate) = (Fixture::new(), Arc::new(RwLock::new(())));
    pull(&fixture, upstream(1, [1, 2]), SMALL);
    let closed = gate.write();
    let job = half_done(start(&fixture, gated(upstream(1, [1, 2]), 2, &gate), LARGE, &DownloadOptions::new()));
    assert!(!remove(&fixture, "model/acme/tiny") && loads(&fixture, SMALL).is_some());
    assert!(remove(&fixture, "model/acme/tiny:Q4_0") && loads(&fixture, SMALL).is_none());
    let prune = fixture.cache.plan_prune(PruneOptions::new().max_size(0).min_age(Duration::ZERO), &Control::new());
    prune.unwrap().execute(&Control::new()).unwrap();
    drop(closed);
    assert!(!job.finish().unwrap().value.is_fallback);
    assert_eq!(loads(&fixture, LARGE), Some(weights(2)));
}

#[test]
fn it_replaces_the_old_version_of_its_own_model_unless_that_is_leased() {
    let (fixture, options) = (Fixture::new(), DownloadOptions::new().replace_old(true).clone());
    [SMALL, LARGE].into_iter().for_each(|name| drop(pull(&fixture, upstream(1, [1, 2]), name)));
    let loaded = start(&fixture, upstream(2, [3, 4]), SMALL, &options).finish().unwrap();
    assert_eq!((loads(&fixture, SMALL), loads(&fixture, LARGE)), (Some(weights(3)), Some(weights(2))));
    assert_eq!(fixture.scan().size_on_disk(), 2 * SIZE);
    start(&fixture, upstream(3, [5, 4]), SMALL, &options).finish().unwrap();
    assert_eq!(std::fs::read(loaded.value.path()).unwrap(), weights(3));
}

#[test]
fn it_evicts_the_least_recently_used_and_nothing_for_what_cannot_fit() {
    let fixture = Fixture::new();
    pull(&fixture, upstream(1, [1, 2]), "acme/old:Q4_0");
    pull(&fixture, upstream(1, [3, 4]), "acme/recent:Q4_0");
    let capped = |cap| start(&fixture, upstream(1, [5, 6]), SMALL, DownloadOptions::new().make_room(cap)).finish();
    let held = || ["acme/old:Q4_0", "acme/recent:Q4_0", SMALL].map(|name| loads(&fixture, name).is_some());
    assert_eq!((capped(SIZE / 2).unwrap_err().kind(), held()), (ErrorKind::NoSpace, [true, true, false]));
    backdate(fixture.root(), Duration::from_secs(86_400));
    loads(&fixture, "acme/recent:Q4_0").unwrap();
    capped(5 * SIZE / 2).unwrap();
    assert_eq!(held(), [false, true, true]);
}

#[test]
fn two_pulls_that_fit_the_cap_only_singly_do_not_break_it() {
    for (cap, has_idle_model) in [(3 * SIZE / 2, false), (5 * SIZE / 2, true)] {
        let (fixture, gate) = (Fixture::new(), Arc::new(RwLock::new(())));
        if has_idle_model {
            pull(&fixture, upstream(1, [7, 8]), "acme/idle:Q4_0");
        }
        let (closed, options) = (gate.write(), DownloadOptions::new().make_room(cap).clone());
        let first = half_done(start(&fixture, gated(upstream(1, [1, 2]), 1, &gate), SMALL, &options));
        let second = start(&fixture, upstream(1, [3, 4]), "acme/other:Q4_0", &options).finish();
        assert_eq!(second.err().map(|error| error.kind()), (!has_idle_model).then_some(ErrorKind::NoSpace));
        drop(closed);
        first.finish().unwrap();
        assert_eq!(fixture.scan().size_on_disk(), cap - SIZE / 2);
    }
}

#[test]
fn files_snapshots_and_updates_are_jobs_too() {
    let (fixture, main, options) = (Fixture::new(), Default::default(), DownloadOptions::new());
    let hub = hub_over(&fixture.cache, upstream(1, [1, 2]));
    let file = hub.pull_file(&repo("acme/tiny"), &main, &path("m-Q4_0.gguf"), &options).unwrap().finish().unwrap();
    assert!(file.is_new && !remove(&fixture, "model/acme/tiny:Q4_0"));
    let snapshot = hub.pull_snapshot(&repo("acme/tiny"), &main, &options).unwrap().finish().unwrap();
    assert!(snapshot.is_new && snapshot.value.path.join("README.md").is_file());

    let hub = hub_over(&fixture.cache, upstream(2, [3, 4]));
    let one = hub.pull_updates(&[], &[LARGE.parse().unwrap()], &options).unwrap().finish().unwrap();
    assert_eq!(
        (one.rows.len(), loads(&fixture, SMALL), loads(&fixture, LARGE)),
        (1, Some(weights(1)), Some(weights(4)))
    );
    assert_eq!(hub.check_updates(&[], &[]).unwrap().finish().unwrap().rows[0].model, SMALL.parse().ok());
}

#[test]
fn patterns_add_to_a_model_and_drop_all_but_its_weights() {
    let files = [("m-Q4_0.gguf", &*weights(1)), ("mmproj-F16.gguf", &weights(2)), ("LICENSE", b"MIT")];
    let fetched = |include: &str, exclude: &str| {
        let (fixture, mut patterns) = (Fixture::new(), hfcache::Patterns::new());
        patterns.include(include)?.exclude(exclude)?;
        let job = start(&fixture, MemoryHub::new(commit(1), &files), SMALL, DownloadOptions::new().patterns(patterns));
        job.finish().map(|pulled| files.map(|(name, _)| pulled.value.snapshot.join(name).is_file()))
    };
    assert_eq!(fetched("LIC*", "mmproj*").unwrap(), [true, false, true]);
    assert_eq!(fetched("LIC*", "*.gguf").unwrap_err().kind(), ErrorKind::InvalidArgument);
}
