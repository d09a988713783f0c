//! Each operation is failed or killed at every step, and then run again.

mod moving;
mod scenarios;
mod state;
mod trace;

use std::collections::BTreeSet;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use scenarios::{SCENARIOS, Scenario, Told};
use state::Role::{Blob, Name, Outside, SharedFile, Sign, Temporary};
use state::{State, differences};

use crate::harness::{Shim, given_home, home_of, open, scratch, seed, size, sweep, tally};
use crate::support::Fixture;

/// The names are those of `shim.c`.
const FAULTS: [&str; 5] = ["kill", "full", "nospace", "denied", "io"];

type Settings<'a> = &'a [(&'a str, &'a str)];

fn scenario(name: &str) -> &'static Scenario {
    SCENARIOS.iter().find(|scenario| scenario.name == name).unwrap()
}

impl Scenario {
    fn start(&self) -> Fixture {
        let fixture = scratch();
        (self.prepare)(&fixture);
        fixture
    }

    fn run_in(&self, home: &std::path::Path) -> Told {
        (self.operate)(&open(home, self.switches, 1)).inspect_err(|error| eprintln!("{error}")).unwrap_or(Told::Failed)
    }

    fn worker(&self, shim: Shim, fixture: &Fixture, settings: Settings) -> Command {
        let mut command = shim.worker("faults::worker", home_of(&fixture.cache));
        command.env("SCENARIO", self.name).envs(settings.iter().copied());
        command
    }
}

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(home) = given_home() else { return };
    println!("told {:?}", scenario(&std::env::var("SCENARIO").unwrap()).run_in(&home));
}

/// A scenario, with the states that a run without faults goes through.
struct Trial {
    scenario: &'static Scenario,
    before: State,
    clean: State,
    swept: State,
}

fn require_none(what: &str, found: impl IntoIterator<Item: std::fmt::Debug>) -> Result<(), String> {
    let found: Vec<_> = found.into_iter().collect();
    if found.is_empty() { Ok(()) } else { Err(format!("{what}: {found:?}")) }
}

impl Trial {
    fn new(name: &str) -> Self {
        let scenario = scenario(name);
        let fixture = scenario.start();
        let home = home_of(&fixture.cache);
        let before = State::read(home);
        assert_eq!(scenario.run_in(home), Told::Done);
        let clean = State::read(home);
        sweep(&fixture.cache).unwrap();
        let trial = Self { scenario, before, clean, swept: State::read(home) };
        trial.check_clean_run();
        trial
    }

    /// Every other run is measured by this one.
    fn check_clean_run(&self) {
        let (before, clean) = (&self.before, &self.clean);
        let shorten = |difference: &String| {
            let path = difference.split(' ').next().unwrap().trim_start_matches("hub/models--o--");
            (1..10)
                .map(|number| format!("{number:02}"))
                .fold(path.to_owned(), |path, two| path.replace(&two.repeat(20), &two))
        };
        let changed = differences(&clean.contents(&[Name, Outside]), &[&before.contents(&[Name, Outside])]);
        assert_eq!(changed.iter().map(shorten).collect::<Vec<_>>(), self.scenario.changes);
        assert_eq!(clean.hazards(), BTreeSet::new());
        assert!(clean.misnamed_blobs().iter().all(|blob| before.misnamed_blobs().contains(blob)));
        if self.scenario.name == "dedupe" {
            assert_eq!(clean.forms(&[Blob]).values().filter(|(target, _)| target.is_some()).count(), 5);
        }
    }

    /// Gives whether the operation got as far as that step.
    fn interrupt(&self, shim: Shim, fault: &str, step: usize, settings: Settings) -> Result<bool, String> {
        let fixture = self.scenario.start();
        let mut worker = self.scenario.worker(shim, &fixture, settings);
        let output = worker.env("SHIM_FAULT", fault).env("SHIM_STEP", step.to_string()).output().unwrap();
        let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
        let told =
            [Told::Done, Told::Unsure, Told::Failed].into_iter().find(|told| out.contains(&format!("told {told:?}")));
        let checked = match told {
            None if fault != "kill" || output.status.signal() != Some(libc::SIGKILL) => {
                Err(format!("the worker ended with {}", output.status))
            }
            _ => self.check_at_once(&fixture, told).and_then(|()| self.check_second_run(&fixture, told)),
        };
        checked.map(|()| err.contains("shim: ")).map_err(|problem| format!("step {step}: {}\n  {problem}", err.trim()))
    }

    fn check_at_once(&self, fixture: &Fixture, told: Option<Told>) -> Result<(), String> {
        let now = State::read(home_of(&fixture.cache));
        let readable = [Name, Blob, SharedFile, Sign, Outside];
        let allowed = [&self.before.contents(&readable), &self.clean.contents(&readable)];
        require_none("neither as before nor as after", differences(&now.contents(&readable), &allowed))?;
        require_none("other clients would trip", now.hazards().difference(&self.before.hazards()))?;
        require_none("torn", now.torn_manifests())?;
        if told == Some(Told::Done) {
            let asked_for = [Name, Outside];
            require_none(
                "reported as done",
                differences(&now.contents(&asked_for), &[&self.clean.contents(&asked_for)]),
            )?;
        }
        // The app may download into its own file again.
        let is_back_door = |file: std::fs::Metadata| file.nlink() > 1 && file.permissions().mode() & 0o222 != 0;
        let has_blob = !now.contents(&[Blob]).is_empty();
        let source = fixture.outside("download");
        require_none(
            "a blob can be written through",
            source.metadata().is_ok_and(|file| has_blob && is_back_door(file)).then_some(&source),
        )
    }

    fn check_second_run(&self, fixture: &Fixture, first: Option<Told>) -> Result<(), String> {
        let home = home_of(&fixture.cache);
        let second = self.scenario.run_in(home);
        require_none("the second run", (second != Told::Done).then_some(second))?;
        let now = State::read(home);
        // What was kept in doubt, and reported, is left to a prune.
        self.compare("after the second run", &now, &self.clean, first != Some(Told::Unsure))?;
        require_none("after the second run", now.has_trash().then_some("the trash is there"))?;

        require_none("the prune failed", sweep(&fixture.cache).err())?;
        let now = State::read(home);
        self.compare("after a prune", &now, &self.swept, true)?;
        require_none("after a prune", differences(&now.listed_folders(), &[&self.swept.listed_folders()]))?;
        require_none("after a prune", now.contents(&[Temporary]).keys())?;
        require_none("after a prune", fixture.scan().leftovers().iter().map(|leftover| &leftover.path))
    }

    fn compare(&self, when: &str, now: &State, clean: &State, with_content: bool) -> Result<(), String> {
        require_none(when, now.hazards())?;
        require_none(when, differences(&now.forms(&[Name, Outside]), &[&clean.forms(&[Name, Outside])]))?;
        match (with_content, self.scenario.is_writer) {
            (false, _) => Ok(()),
            (true, true) => require_none(when, differences(&now.contents(&[Blob]), &[&clean.contents(&[Blob])])),
            (true, false) => {
                require_none(when, differences(&now.forms(&[Blob, SharedFile]), &[&clean.forms(&[Blob, SharedFile])]))
            }
        }
    }

    /// Tries every `stride`th step. Gives the number of faults, and what went wrong.
    fn each_step(&self, shim: Shim, fault: &str, stride: usize, settings: Settings) -> (usize, Vec<String>) {
        const ENOUGH_PROBLEMS: usize = 40;
        let first = fastrand::Rng::with_seed(seed()).usize(1..=stride);
        let (mut count, mut problems) = (0, Vec::new());
        while problems.len() < ENOUGH_PROBLEMS {
            match self.interrupt(shim, fault, first + count * stride, settings) {
                Ok(false) => break,
                Ok(true) => {}
                Err(problem) => problems.push(problem),
            }
            count += 1;
        }
        (count, problems)
    }
}

fn survives_every_fault(name: &str) {
    let Some(shim) = Shim::build() else { return };
    let trial = Trial::new(name);
    let (mut counts, mut problems) = (Vec::new(), Vec::new());
    for fault in FAULTS {
        let stride = if fault == "kill" { 1 } else { size(if trial.scenario.is_writer { 7 } else { 23 }, 1) };
        let (count, found) = trial.each_step(shim, fault, stride, &[]);
        assert!(count > 0 || stride > 1, "the shim injected no {fault}");
        counts.push((fault, count));
        problems.extend(found);
    }
    assert!(problems.is_empty(), "seed {}\n{}", seed(), problems.join("\n"));
    tally(format_args!("{} faults {counts:?}", counts.iter().map(|(_, count)| count).sum::<usize>()));
}

macro_rules! survives_a_fault_at_every_step {
    ($($name:ident)*) => {
        mod survives_a_fault_at_every_step {
            $(#[test]
            fn $name() {
                super::survives_every_fault(stringify!($name));
            })*
        }
        const _: () = assert!([$(stringify!($name)),*].len() == SCENARIOS.len(), "a scenario has no test");
    };
}

survives_a_fault_at_every_step! {
    store_small store_first_shared store_linking_shared store_over_truncated store_streamed store_resumed
    store_resumed_by_copying store_resumed_from_llama store_ranges store_ranges_resumed store_ranges_unrecorded
    download_recorded pull_model pull_newer pull_difference
    store_overwriting store_moved store_as_copy set_refs carry store_onnx import
    delete_repo delete_revision delete_revision_by_ref delete_last_revision delete_file discard_download prune repair dedupe
}

#[test]
fn a_killed_writer_is_resumed_where_locks_are_unsupported_or_lie() {
    let Some(shim) = Shim::build() else { return };
    for locks in ["unsupported", "lying"] {
        let (count, problems) = Trial::new("store_resumed").each_step(shim, "kill", 1, &[("SHIM_LOCKS", locks)]);
        assert!(count > 0 && problems.is_empty(), "{locks}: {}", problems.join("\n"));
    }
}

#[test]
fn the_harness_catches_a_link_that_is_published_before_its_blob() {
    let Some(shim) = Shim::build() else { return };
    let (_, problems) = Trial::new("store_small").each_step(shim, "kill", 1, &[("SHIM_SABOTAGE", "link-first")]);
    assert!(matches!(&*problems, [only] if only.contains("sub/file leads nowhere")), "{problems:?}");
}

#[test]
fn the_harness_catches_wrong_bytes() {
    let Some(shim) = Shim::build() else { return };
    let problem = Trial::new("store_small").interrupt(shim, "", 0, &[("SHIM_SABOTAGE", "flip-bit")]).unwrap_err();
    assert!(problem.contains("sub/file differs"), "{problem}");
}
