//! Several processes on one large file, and a download that outlives its process.
#![cfg(feature = "cli")]

use std::process::{Child, Command, Stdio};

use crate::command::HFCACHE;
use crate::downloads::Model;
use crate::ranges::RATE;
use crate::world::*;

/// A process that a failing test does not leave behind.
struct Running(Child);

impl Running {
    fn start(command: &mut Command) -> Self {
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }

    #[track_caller]
    fn succeeds(mut self) {
        assert!(self.0.wait().unwrap().success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let deadline = std::time::Instant::now() + 30 * AMPLE;
    while !is_so() {
        assert!(std::time::Instant::now() < deadline, "it never happened");
        std::thread::sleep(BRIEF / 10);
    }
}

impl World {
    /// Starts a download that would take minutes, and waits until it has saved ranges with holes between them.
    fn crawling_download(&self) -> (Model, Running) {
        let model = self.serve_model(1, 16);
        self.set(json!({"rate": 20_000}));
        let running = Running::start(&mut self.command(HFCACHE, "download acme/big"));
        wait_until(|| self.saved_bytes() > 100_000);
        (model, running)
    }

    /// What the records of partials vouch for. Before the first record, a listing counts bytes that are not synced too.
    fn saved_bytes(&self) -> u64 {
        let entries = std::fs::read_dir(self.fixture.root().join(".locks/models--acme--big")).into_iter().flatten();
        let records =
            entries.flatten().filter(|entry| entry.file_name().to_string_lossy().starts_with(".hfcache.partial."));
        let ranges_of = |record: std::fs::DirEntry| {
            let record: serde_json::Value = serde_json::from_slice(&std::fs::read(record.path()).ok()?).unwrap();
            serde_json::from_value::<Vec<(u64, u64)>>(record["ranges"].clone()).ok()
        };
        records.filter_map(ranges_of).flatten().map(|(start, end)| end - start).sum()
    }
}

#[test]
fn what_was_saved_before_a_kill_is_not_fetched_again() {
    let world = world!();
    let (model, running) = world.crawling_download();
    let saved = world.saved_bytes();
    assert!(world.only_download().is_active);
    drop(running);
    let left = world.only_download();
    assert!(left.is_recorded && !left.is_active && left.held_bytes >= saved, "{saved} were saved: {left:#?}");

    // Another server, so that the count has nothing of the killed requests.
    let mut world = world;
    world.server = LoopbackHub::start().unwrap();
    world.serve_model(1, 16);
    world.hub_with(|options| options.connections(1)).resume(&left, &Control::new()).unwrap();
    assert_eq!(world.server.stats().bytes, left.needed_bytes);
    world.assert_has(&model);
}

#[test]
fn a_waiting_process_goes_on_where_a_killed_one_stopped() {
    let world = world!();
    let (model, first) = world.crawling_download();
    world.asked();
    let second = Running::start(&mut world.command(HFCACHE, "download acme/big"));
    wait_until(|| world.asked().contains(&"GET revision".into()));
    world.set(json!({"rate": null}));
    drop(first);
    second.succeeds();
    world.assert_has(&model);
    assert!(world.downloads().is_empty() && world.fixture.scan().leftovers().is_empty());
}

#[test]
fn processes_that_want_one_file_fetch_it_once() {
    let world = world!();
    let model = world.serve_model(1, 16);
    world.set(json!({"rate": RATE}));
    let all = ["download acme/big", "download acme/big", "download acme/big model.bin"];
    all.map(|line| Running::start(&mut world.command(HFCACHE, line))).into_iter().for_each(Running::succeeds);
    let stats = world.server.stats();
    assert!(stats.bytes < model.size() * 3 / 2, "{stats:?}");
    world.assert_has(&model);
    assert!(world.downloads().is_empty() && world.fixture.scan().leftovers().is_empty());
}

#[test]
fn python_waits_for_our_ranges_and_takes_over_after_a_kill() {
    let (world, Some(hf)) = (world!(), python_tool("hf")) else { return };
    let (model, ours) = world.crawling_download();
    world.asked();
    let python = Running::start(&mut world.command(hf, "download acme/big"));
    wait_until(|| world.asked().contains(&"GET revision".into()));
    world.set(json!({"rate": null}));
    drop(ours);
    python.succeeds();
    world.assert_has(&model);

    // Our partial is of no use any more.
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
    backdate(world.fixture.root(), DAY);
    world.hfcache("prune --yes").with(0, "");
    assert!(world.downloads().is_empty() && world.fixture.scan().leftovers().is_empty());
    world.assert_has(&model);
}
