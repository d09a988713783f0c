//! A writer is killed at each step, and the partial then loses every write that no sync had covered.

use std::collections::HashMap;
use std::ops::Range;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::Duration;

use super::*;
use crate::harness::{Shim, given_home, home_of, open, scratch, tally};

const PIECE: u64 = 256 * 1024;
/// Each group is saved by a pause, but for the last, which is saved because that is due.
const ORDER: [&[u64]; 4] = [&[5, 1], &[0], &[7, 2], &[3, 4]];
/// The longest time after which a write saves.
const SAVE_INTERVAL: Duration = Duration::from_millis(500);

fn file_bytes() -> Vec<u8> {
    random_bytes(1, 8 * PIECE as usize)
}

fn piece(number: u64) -> Range<u64> {
    number * PIECE..(number + 1) * PIECE
}

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(home) = given_home() else { return };
    let bytes = file_bytes();
    let (cache, [paused @ .., last]) = (open(&home, &[], 1), ORDER);
    let write = |writer: &Writer, number: &u64| writer.write_at(number * PIECE, part(&bytes, &piece(*number))).unwrap();
    for group in paused {
        let writer = begin(&cache, &content_of(&bytes)).unwrap();
        group.iter().for_each(|number| write(&writer, number));
        drop(writer);
        println!("saved");
    }
    let writer = begin(&cache, &content_of(&bytes)).unwrap();
    write(&writer, &last[0]);
    std::thread::sleep(SAVE_INTERVAL);
    write(&writer, &last[1]);
    println!("saved");
    write(&writer, &6);
    // The power fails before a drop could save.
    std::mem::forget(writer);
}

/// For each inode, the writes that were not over when its last finished sync began.
fn unsynced_writes(trace: &str) -> HashMap<u64, Vec<Range<u64>>> {
    let (mut unsynced, mut being_synced) = (HashMap::<_, Vec<_>>::new(), HashMap::new());
    for line in trace.lines() {
        let [event, inode, _] = *line.splitn(3, ' ').collect::<Vec<_>>() else { panic!("{line}") };
        let writes = unsynced.entry(inode.parse().unwrap()).or_default();
        match (event, event.split_once("..")) {
            ("syncing", _) => _ = being_synced.insert(inode, writes.len()),
            ("sync", _) => _ = writes.drain(..being_synced.remove(inode).unwrap_or(0)),
            (_, Some((start, end))) => writes.push(start.parse().unwrap()..end.parse().unwrap()),
            _ => {}
        }
    }
    unsynced
}

/// Gives the number of power cuts, and what went wrong.
fn cut_at_each_step(shim: Shim, sabotage: &str) -> (usize, Vec<String>) {
    let (bytes, mut problems) = (file_bytes(), Vec::new());
    let content = content_of(&bytes);
    for step in 1.. {
        let (fixture, trace) = (scratch(), tempfile::NamedTempFile::new().unwrap());
        let mut worker = shim.worker("ranges::power_cut::worker", home_of(&fixture.cache));
        worker.envs([("SHIM_FAULT", "kill"), ("SHIM_EXTENTS", "1"), ("SHIM_SABOTAGE", sabotage)]);
        let output = worker.env("SHIM_STEP", step.to_string()).env("SHIM_TRACE", trace.path()).output().unwrap();
        assert!(matches!(output.status.code(), None | Some(0)), "{output:?}");
        assert_resumable_names_are_prefixes(&fixture, &bytes);
        let unsynced = unsynced_writes(&fs::read_to_string(trace).unwrap());
        for partial in partials(&fixture) {
            let file = fs::File::options().write(true).open(partial).unwrap();
            for lost in unsynced.get(&file.metadata().unwrap().ino()).into_iter().flatten() {
                file.write_all_at(&vec![0; (lost.end - lost.start) as usize], lost.start).unwrap();
            }
        }

        let writer = begin(&fixture.cache, &content).unwrap();
        let saves = String::from_utf8_lossy(&output.stdout).matches("saved").count();
        let mut saved = ORDER[..saves].iter().copied().flatten().map(|number| piece(*number));
        let held = gaps(&writer.missing_ranges(), content.size);
        if !saved.all(|piece| held.iter().any(|held| held.start <= piece.start && piece.end <= held.end)) {
            problems.push(format!("step {step}: after {saves} saves it holds only {held:?}"));
        }
        if let Err(error) = finish(writer, &bytes) {
            problems.push(format!("step {step}: it took {held:?} as held: {error}"));
        }
        if output.status.success() {
            return (step, problems);
        }
    }
    unreachable!()
}

#[test]
fn a_range_is_held_after_a_power_cut_if_it_was_saved_and_only_if_it_was_synced() {
    let Some(shim) = Shim::build() else { return };
    let (cuts, problems) = cut_at_each_step(shim, "");
    assert!(cuts > 20 && problems.is_empty(), "{cuts} cuts: {problems:#?}");
    tally(format_args!("{cuts} power cuts"));
}

#[test]
fn the_harness_catches_a_range_that_is_recorded_without_a_sync() {
    let Some(shim) = Shim::build() else { return };
    let (_, problems) = cut_at_each_step(shim, "skip-sync");
    assert!(problems.iter().any(|problem| problem.contains("as held")), "{problems:#?}");
}
