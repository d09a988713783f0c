//! Each client logs what it did and saw. Afterwards, every miss must be explained by a removal.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::world::{FILES, Key};

/// Nanoseconds on a clock that all processes share, and that Python reads with `time.monotonic_ns`.
#[allow(unsafe_code)]
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is valid for the call.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

/// One line of a log. Sets of files are masks.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Event {
    pub what: String,
    pub start: u64,
    /// 0 when a removal begins. It is logged again when it ends, unless its process is killed.
    pub end: u64,
    /// Files that it left in the cache, with their ref.
    pub stored: u64,
    /// Files that it looked for and did not get.
    pub missed: u64,
    /// Files that it read whole and right.
    pub found: u64,
    /// Files that it may remove.
    pub removes: u64,
    /// Files that it may remove if a client that takes no repo lock is storing them just then.
    pub disturbs: u64,
    pub is_unlocked: bool,
    /// Wrong bytes, or an error.
    pub problem: Option<String>,
}

/// One process's log. The line `killed` ends the removals that it left open.
pub struct Log(File);

impl Log {
    pub fn open(path: &Path) -> Self {
        Self(File::options().append(true).create(true).open(path).unwrap())
    }

    pub fn write(&self, event: &Event) {
        // A kill may have cut the line before.
        (&self.0).write_all(format!("\n{}", serde_json::to_string(event).unwrap()).as_bytes()).unwrap();
    }
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub operations: BTreeMap<String, usize>,
    /// Reads that had to succeed, since no removal would have explained a miss.
    pub owed_reads: usize,
    pub problems: Vec<String>,
}

impl Verdict {
    pub fn count(&self, is_counted: impl Fn(&str) -> bool) -> usize {
        self.operations.iter().filter(|(what, _)| is_counted(what)).map(|(_, count)| count).sum()
    }

    pub fn judge(&mut self, logs: &Path) {
        let events: Vec<Event> = fs::read_dir(logs).unwrap().flat_map(|log| read(&log.unwrap().path())).collect();
        for event in &events {
            *self.operations.entry(event.what.clone()).or_default() += 1;
            self.problems.extend(event.problem.iter().map(|problem| format!("{}: {problem}", event.what)));
        }
        for key in (0..FILES).map(Key) {
            self.judge_file(key, &events);
        }
    }

    fn judge_file(&mut self, key: Key, events: &[Event]) {
        let having = |mask: fn(&Event) -> u64| events.iter().filter(move |event| mask(event) & key.bit() != 0);
        let (removals, disturbances): (Vec<_>, Vec<_>) =
            (having(|e| e.removes).collect(), having(|e| e.disturbs).collect());
        // Each store vouches for the file from its end until the first removal that was not over before it began.
        let mut promises = Vec::new();
        for store in having(|event| event.stored) {
            if !(store.is_unlocked
                && disturbances.iter().any(|other| other.end >= store.start && other.start <= store.end))
            {
                let removal =
                    removals.iter().filter(|removal| removal.end >= store.start).map(|removal| removal.start).min();
                promises.push((store, removal.unwrap_or(u64::MAX)));
            }
        }
        for look in having(|event| event.missed | event.found) {
            let Some((store, _)) = promises.iter().find(|(store, until)| store.end < look.start && look.end < *until)
            else {
                continue;
            };
            self.owed_reads += 1;
            if look.missed & key.bit() != 0 {
                let (repo, name, revision) = (key.repo(), key.name(), key.commit_index());
                self.problems.push(format!(
                    "lost: {name} of revision {revision} in {repo} was stored by {} at {}, and missed by {} at {}",
                    store.what, store.end, look.what, look.start
                ));
            }
        }
    }
}

fn read(log: &Path) -> Vec<Event> {
    let text = fs::read_to_string(log).unwrap();
    let events = text.lines().filter_map(|line| serde_json::from_str::<Event>(line).ok());
    let (mut open, mut ended): (Vec<_>, Vec<_>) = events.partition(|event| event.end == 0);
    open.retain(|begun| !ended.iter().any(|event| event.start == begun.start && event.what == begun.what));
    let death = ended.iter().find(|event| event.what == "killed").map_or(u64::MAX, |killed| killed.end);
    ended.extend(open.into_iter().map(|begun| Event { end: death, what: "killed removal".into(), ..begun }));
    ended
}
