//! A copy or a move is failed or killed at every step. The steps on each of the two disks are counted apart.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use hfcache::{Control, CopyOptions, Target};

use super::FAULTS;
use super::state::{Role, State, differences};
use crate::harness::{Shim, execute, given_home, home_of, open, scratch, seed, size, sweep, tally};
use crate::support::*;

const FILES: [&str; 3] = ["config", "sub/own", "weights"];

fn content(file: &str) -> Vec<u8> {
    if file == "weights" { weights(1) } else { file.into() }
}

/// Whether all was done.
fn send(verb: &str, from: &Path, to: &Path) -> bool {
    let (cache, targets, options) = (open(from, &[], 1), [Target::Repo(repo("o/m"))], CopyOptions::new());
    let plan = if verb == "move" { hfcache::Cache::plan_move } else { hfcache::Cache::plan_copy };
    let report = execute(plan(&cache, &targets, &to.join("hub"), &options, &Control::new()));
    report.inspect_err(|error| eprintln!("{error}")).is_ok_and(|report| {
        report.is_complete() && report.items().iter().all(|item| item.reason != hfcache::Reason::NotCached)
    })
}

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(_) = given_home() else { return };
    let given = |name| std::env::var(name).unwrap();
    println!("done: {}", send(&given("VERB"), given("FROM").as_ref(), given("TO").as_ref()));
}

struct Pair {
    source: Fixture,
    destination: Fixture,
}

impl Pair {
    fn new(is_one_disk: bool) -> Self {
        let far = || Fixture::in_home(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), |_| ());
        let (source, destination) = (scratch(), if is_one_disk { scratch() } else { far() });
        let disk = |fixture: &Fixture| home_of(&fixture.cache).metadata().unwrap().dev();
        assert_eq!(disk(&source) == disk(&destination), is_one_disk);
        FILES.iter().for_each(|file| _ = source.store("o/m", 1, file, &content(file)));
        source.plant_ref("o/m", "main", 1);
        Self { source, destination }
    }

    fn homes(&self) -> [&Path; 2] {
        [home_of(&self.source.cache), home_of(&self.destination.cache)]
    }

    fn worker(&self, shim: Shim, verb: &str, side: usize) -> std::process::Command {
        let mut command = shim.worker("faults::moving::worker", self.homes()[side]);
        command.env("VERB", verb).env("FROM", self.homes()[0]).env("TO", self.homes()[1]);
        command
    }
}

/// Read as any client would, without the library.
fn loads(fixture: &Fixture) -> bool {
    let commit = fs::read_to_string(fixture.folder("o/m").join("refs/main")).unwrap_or_default();
    let snapshot: PathBuf = fixture.folder("o/m").join("snapshots").join(commit);
    FILES.iter().all(|file| fs::read(snapshot.join(file)).is_ok_and(|bytes| bytes == content(file)))
}

fn survives_every_fault(verb: &str, is_one_disk: bool) {
    let Some(shim) = Shim::build() else { return };
    let (clean, mut count) = (State::read(Pair::new(true).homes()[0]), 0);
    for (side, fault) in [0, 1].into_iter().flat_map(|side| FAULTS.map(|fault| (side, fault))) {
        let stride = if fault == "kill" { 1 } else { size(if fault == "full" { 5 } else { 29 }, 1) };
        for step in (fastrand::Rng::with_seed(seed()).usize(1..=stride)..).step_by(stride) {
            let pair = Pair::new(is_one_disk);
            let mut worker = pair.worker(shim, verb, side);
            let output = worker.env("SHIM_FAULT", fault).env("SHIM_STEP", step.to_string()).output().unwrap();
            let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
            if !err.contains("shim: ") {
                break;
            }
            let (at, [from, to]) = (format!("{fault} at step {step} of side {side}: {err}"), pair.homes());
            assert!(fault == "kill" || output.status.success(), "{at}");
            assert!(loads(&pair.source) || (verb == "move" && loads(&pair.destination)), "lost: {at}");
            assert!(!out.contains("done: true") || loads(&pair.destination), "reported as done: {at}");
            for state in [from, to].map(State::read) {
                assert_eq!((state.hazards().first(), state.misnamed_blobs().first()), (None, None), "{at}");
            }

            assert!(send(verb, from, to), "the second run: {at}");
            let arrived = State::read(to);
            assert_eq!(differences(&arrived.forms(&[Role::Name]), &[&clean.forms(&[Role::Name])]), [""; 0], "{at}");
            assert_eq!(pair.source.folder("o/m").exists(), verb == "copy", "{at}");
            sweep(&pair.destination.cache).unwrap();
            assert!(loads(&pair.destination) && pair.destination.scan().leftovers().is_empty(), "after a prune: {at}");
            count += 1;
        }
    }
    assert!(count > 30, "only {count} faults");
    tally(format_args!("{count} faults"));
}

#[test]
fn a_copy_to_another_disk_survives_a_fault_at_every_step() {
    survives_every_fault("copy", false);
}

#[test]
fn a_move_to_another_disk_survives_a_fault_at_every_step() {
    survives_every_fault("move", false);
}

#[test]
fn a_move_within_one_disk_survives_a_fault_at_every_step() {
    survives_every_fault("move", true);
}

#[test]
fn every_name_of_the_destination_is_synced_before_the_source_goes() {
    let (pair, Some(shim)) = (Pair::new(false), Shim::build()) else { return };
    let trace = tempfile::NamedTempFile::new().unwrap();
    // The source is held, so nothing is removed, and the trace ends where the removal would begin.
    let _hold = pair.source.cache.hold(&repo("o/m"), &Control::new()).unwrap();
    run(pair.worker(shim, "move", 1).env("SHIM_TRACE", trace.path()));
    let (trace, mut unsynced, mut synced, mut names) = (fs::read_to_string(trace).unwrap(), Vec::new(), Vec::new(), 0);
    for line in trace.lines() {
        let [event, inode, path] = *line.splitn(3, ' ').collect::<Vec<_>>() else { panic!("{line}") };
        match event {
            "sync" => {
                synced.push(inode);
                unsynced.retain(|name: &&Path| name.parent() != Some(path.as_ref()));
            }
            "write" => synced.retain(|other| *other != inode),
            _ if matches!(Role::of(path), Role::Temporary | Role::Lock) => {}
            _ => {
                assert!(synced.contains(&inode), "{path} is named before its data is synced");
                unsynced.push(Path::new(path));
                names += 1;
            }
        }
    }
    assert!(names > 7 && unsynced.is_empty() && loads(&pair.source), "{unsynced:?}");
}

#[test]
fn a_move_works_onto_a_disk_without_symlinks_and_back() {
    let (pair, Some(shim)) = (Pair::new(false), Shim::build()) else { return };
    pair.source.store("o/m", 2, "renamed", &weights(1));
    let told = run(pair.worker(shim, "move", 1).env("SHIM_SYMLINK_ERROR", libc::EPERM.to_string()));
    assert!(told.contains("done: true") && loads(&pair.destination) && !pair.source.folder("o/m").exists(), "{told}");
    assert!(!listing(pair.destination.root()).values().any(|entry| entry.starts_with("->")));
    assert!(send("move", pair.homes()[1], pair.homes()[0]) && loads(&pair.source));
    assert!(pair.source.snapshot("o/m", 2).join("renamed").is_symlink());
    assert_eq!(pair.source.scan().size_on_disk(), 65_536 + 13);
}
