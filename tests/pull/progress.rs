//! What a download reports, and its rate limit.

use std::cell::RefCell;
use std::time::Instant;

use hfcache::{Phase, Progress, RepoPath};

use crate::ranges::{BIG, RATE, assert_arrives, fetch_big};
use crate::world::*;

type Report = (Progress, Option<RepoPath>);

/// Gives the reports of a call, which must never go backwards. `react` sees each as it comes.
fn reports_of<T>(call: impl FnOnce(Control) -> Result<T>, react: impl Fn(Progress)) -> Vec<Report> {
    let reports = RefCell::new(Vec::new());
    let control = Control::new().with_file_progress(|progress, file: Option<&RepoPath>| {
        reports.borrow_mut().push((progress, file.cloned()));
        react(progress);
    });
    call(control).unwrap();
    let reports = reports.into_inner();
    let counts = |(now, _): &Report| {
        [now.done_bytes, now.total_bytes, now.done_items, now.total_items, now.network_bytes, now.found_bytes]
    };
    for pair in reports.windows(2) {
        assert!(counts(&pair[0]).iter().zip(counts(&pair[1])).all(|(before, now)| *before <= now), "{pair:#?}");
    }
    assert!(reports.iter().all(|(now, _)| now.done_bytes <= now.total_bytes), "{reports:#?}");
    let (last, _) = reports.last().unwrap();
    assert_eq!((last.done_bytes, last.done_items), (last.total_bytes, last.total_items));
    reports
}

fn snapshot_of_big(hub: &Hub, control: &Control) -> Result<Snapshot> {
    hub.download_snapshot(&repo(BIG), &Revision::default(), &DownloadOptions::new(), control)
}

#[test]
fn it_tells_the_phase_the_file_and_where_the_bytes_came_from() {
    let world = world!();
    let (bytes, other) = (random_bytes(1, 9 * MIB), weights(2));
    let commit = world.server.serve(BIG, &[("model.bin", &bytes), ("other.bin", &other)]);
    world.begin_big(&bytes, &commit).write_at(0, &bytes[..2 * MIB]).unwrap();
    world.set(json!({"rate": 2 * RATE}));
    let hub = world.hub_with(|options| options.connections(1));
    let reports = reports_of(|control| snapshot_of_big(&hub, &control), |_| ());

    assert_eq!(reports[0].0.phase, Phase::Listing);
    assert!(reports.iter().any(|(now, file)| now.phase == Phase::Downloading && *file == Some(path("model.bin"))));
    let (last, size) = (reports.last().unwrap().0, (bytes.len() + other.len()) as u64);
    assert_eq!((last.total_bytes, last.found_bytes, last.network_bytes), (size, 2 << 20, size - (2 << 20)));
    assert_eq!(last.network_bytes, world.server.stats().bytes);
}

#[test]
fn totals_never_go_backwards_when_bytes_are_thrown_away() {
    for (planted, fault) in [(0, json!({"ignore_range": true})), (1, json!({"cut": 5000, "times": 2}))] {
        let world = world!();
        let (bytes, commit) = world.serve_big(8);
        let start: Vec<_> = bytes[..4 * MIB].iter().map(|byte| byte ^ planted).collect();
        world.begin_big(&bytes, &commit).write_at(0, &start).unwrap();
        world.server.fault("/large/", fault);
        world.set(json!({"total_rate": 4 * RATE}));
        let reports = reports_of(|control| fetch_big(&world.retrying(), &control), |_| ());
        assert!(reports.last().unwrap().0.network_bytes >= bytes.len() as u64);
    }
}

#[test]
fn a_waiter_shows_the_other_writers_progress_and_outlasts_the_lock_timeout() {
    let world = world!();
    let (bytes, commit) = world.serve_big(5);
    let (writer, hub) = (world.begin_big(&bytes, &commit), world.hub());
    let (is_waiting, may_start) = std::sync::mpsc::channel();
    let reports = std::thread::scope(|scope| {
        let bytes = &bytes;
        scope.spawn(move || {
            may_start.recv().unwrap();
            // In all, this takes one and a half times the timeout.
            for piece in pieces_of(&writer.missing_ranges(), bytes.len() as u64 / 12 + 1).iter().rev() {
                writer.write_at(piece.start, part(bytes, piece)).unwrap();
                std::thread::sleep(AMPLE / 8);
            }
            writer.commit(&Control::new()).unwrap();
        });
        reports_of(
            |control| fetch_big(&hub, &control.with_lock_timeout(AMPLE)),
            move |now| _ = (now.phase == Phase::Waiting).then(|| is_waiting.send(())),
        )
    });
    let is_midway = |now: &Progress| now.phase == Phase::Waiting && (1..now.total_bytes).contains(&now.done_bytes);
    assert!(reports.iter().any(|(now, _)| is_midway(now)), "{reports:#?}");
    assert_eq!((reports.last().unwrap().0.network_bytes, world.server.stats().bytes), (0, 0));
}

#[test]
fn a_wait_times_out_when_the_other_writer_stalls() {
    let world = world!();
    let (bytes, commit) = world.serve_big(5);
    let writer = world.begin_big(&bytes, &commit);
    writer.write_at(1000, &bytes[1000..MIB]).unwrap();
    let error = fetch_big(&world.hub(), &Control::new().with_lock_timeout(BRIEF)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Busy);
    drop(writer);
    assert_arrives(&world.hub(), &bytes);
}

/// A crowded machine only makes a download slower, so the bound holds on any.
#[test]
fn a_rate_limit_holds_over_all_connections_and_can_be_lifted_during_the_call() {
    const LIMIT: u64 = 1_000_000;
    let world = world!();
    world.serve_big(40);
    let (hub, start, is_lifted) = (world.hub(), Instant::now(), std::cell::Cell::new(false));
    hub.set_rate_limit(LIMIT);
    let reports = reports_of(
        |control| fetch_big(&hub, &control),
        |now| {
            if !is_lifted.get() {
                let allowed = LIMIT as f64 * (start.elapsed().as_secs_f64() + 1.0);
                assert!(now.network_bytes as f64 <= allowed, "{now:?} after {:?}", start.elapsed());
                if now.network_bytes > 3 * LIMIT / 2 {
                    hub.set_rate_limit(0);
                    is_lifted.set(true);
                }
            }
        },
    );
    assert!(is_lifted.get() && reports.len() > 2);
}

#[test]
fn a_download_that_is_limited_to_a_crawl_neither_times_out_nor_ignores_a_change_or_a_cancel() {
    let world = world!();
    let (bytes, _) = world.serve_big(5);
    let hub = world.hub_with(|options| options.download_timeout(AMPLE));
    hub.set_rate_limit(1);
    let error = cancelled_soon(|control| fetch_big(&hub, control)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cancelled);

    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(AMPLE + BRIEF);
            hub.set_rate_limit(0);
        });
        assert_arrives(&hub, &bytes);
    });
}
