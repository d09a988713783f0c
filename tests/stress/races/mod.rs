//! Threads, processes and the Python client on one cache, with kills.

mod client;
mod history;
mod python;
mod staged;
mod two_caches;
mod world;

use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Stdio;
use std::time::{Duration, Instant};

use client::Client;
use hfcache::{Control, RepairOptions, RepoInfo, Switch, Target, VerifyOptions, WarningKind};
use history::{Event, Log, Verdict, now};
use python::Python;
use world::{Key, REPOS, REVISIONS, Rules};

use crate::harness::{Shim, execute, given_home, home_of, open, scratch, seed, size, sweep, tally};
use crate::support::{DAY, Fixture, backdate, commit};

const PROCESSES: usize = 3;
const THREADS: u64 = 2;
/// A worker needs about a second.
const PATIENCE: Duration = Duration::from_secs(180);

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(home) = given_home() else { return };
    let setting = |name| std::env::var(name).unwrap();
    let (rules, log) = (&serde_json::from_str(&setting("RULES")).unwrap(), &Log::open(setting("LOG").as_ref()));
    let (cache, unshared) = (&open(&home, &[], 2), &open(&home, &[Switch::DisableSharedBlobs], 2));
    let seed: u64 = setting("SHIM_JITTER").parse().unwrap();
    std::thread::scope(|scope| {
        for thread in 0..THREADS {
            let dice = fastrand::Rng::with_seed(seed * THREADS + thread);
            scope.spawn(move || Client { cache, unshared, rules, log, dice }.run());
        }
    });
}

struct Race<'a> {
    shim: Shim,
    rules: Rules,
    settings: &'a [(&'a str, &'a str)],
    python: Option<&'a Python>,
    dice: fastrand::Rng,
    verdict: Verdict,
}

impl<'a> Race<'a> {
    fn new(shim: Shim, settings: &'a [(&'a str, &'a str)]) -> Self {
        let commits = (1..=REPOS * REVISIONS).map(|number| commit(number as u8).to_string()).collect();
        let rules = Rules { commits, has_deleters: true, has_python: false, operations_per_thread: 200 };
        Self {
            shim,
            rules,
            settings,
            python: None,
            dice: fastrand::Rng::with_seed(seed()),
            verdict: Verdict::default(),
        }
    }

    /// Keeps `PROCESSES` workers at a fresh cache, until they have logged this many operations.
    fn round(&mut self, operations: usize) {
        let (fixture, logs) = (scratch(), scratch());
        let logs = home_of(&logs.cache);
        let python = self.python.map(|python| python.start(&fixture, logs, self.dice.u64(..)));
        std::thread::scope(|scope| {
            for mut dice in [(); PROCESSES].map(|()| self.dice.fork()) {
                let (race, fixture) = (&*self, &fixture);
                scope.spawn(move || {
                    let mut done = 0;
                    while done < operations.div_ceil(PROCESSES) {
                        done += race.run_worker(fixture, logs, &mut dice);
                    }
                });
            }
        });
        assert!(python.is_none_or(|mut python| python.wait().unwrap().success()));

        // Tidying up must lose nothing either.
        let (cache, log) = (&fixture.cache, &Log::open(&logs.join("end")));
        let mut client = Client { cache, unshared: cache, rules: &self.rules, log, dice: self.dice.fork() };
        client.record("audit", |_, _| Ok(audit(&fixture, &self.rules)?));
        Key::all().for_each(|key| client.record("audit", |client, event| client.read(key, event)));
        self.verdict.judge(logs);
    }

    /// Gives the number of operations that it finished.
    fn run_worker(&self, fixture: &Fixture, logs: &Path, dice: &mut fastrand::Rng) -> usize {
        let seed = dice.u64(1..1 << 48);
        let log = logs.join(format!("worker-{seed}"));
        // An operation changes something about five times, so about half of the workers are killed.
        let kill_step = dice.usize(1..10 * THREADS as usize * self.rules.operations_per_thread);
        let mut command = self.shim.worker("races::worker", home_of(&fixture.cache));
        command.env("RULES", serde_json::to_string(&self.rules).unwrap()).env("LOG", &log);
        command.env("SHIM_JITTER", seed.to_string()).env("SHIM_FAULT", "kill").env("SHIM_STEP", kill_step.to_string());
        command.envs(self.settings.iter().copied()).stdout(Stdio::null()).stderr(Stdio::piped());
        let (mut worker, start) = (command.spawn().unwrap(), Instant::now());
        while worker.try_wait().unwrap().is_none() && start.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_millis(2));
            expire_soft_locks(fixture, self.settings);
        }
        let is_stuck = worker.try_wait().unwrap().is_none();
        worker.kill().unwrap();
        let output = worker.wait_with_output().unwrap();
        assert!(!is_stuck, "a worker is stuck");
        if output.status.signal() == Some(libc::SIGKILL) {
            Log::open(&log).write(&Event { what: "killed".into(), end: now(), ..Event::default() });
        } else {
            assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        }
        let is_finished = |line: &&str| line.ends_with('}') && !line.contains("\"end\":0") && !line.contains("killed");
        std::fs::read_to_string(log).unwrap().lines().filter(is_finished).count()
    }

    #[track_caller]
    fn must_be_clean(&self) {
        let Verdict { operations, owed_reads, problems } = &self.verdict;
        let shown = problems[..problems.len().min(20)].join("\n");
        assert!(problems.is_empty(), "seed {}: {} problems\n{shown}", seed(), problems.len());
        let total = self.verdict.count(|what| !what.starts_with("killed") && what != "audit");
        let kills = self.verdict.count(|what| what == "killed");
        assert!(kills > 0 && *owed_reads > total / 10, "the race proved little: {:?}", self.verdict);
        tally(format_args!("{total} operations, {kills} kills, {owed_reads} owed reads {operations:?}"));
    }
}

/// Where `flock` is unsupported, a killed worker leaves a lock that takes ten minutes to expire.
fn expire_soft_locks(fixture: &Fixture, settings: &[(&str, &str)]) {
    if !settings.contains(&("SHIM_LOCKS", "unsupported")) {
        return;
    }
    let folders = [".locks", "blobs"].map(|name| walkdir::WalkDir::new(fixture.root().join(name)));
    for entry in
        folders.into_iter().flatten().flatten().filter(|entry| entry.path().extension() == Some("soft".as_ref()))
    {
        let Ok(lock) = std::fs::File::open(entry.path()) else { continue };
        let taken = lock.metadata().unwrap().modified().unwrap();
        if taken.elapsed().is_ok_and(|age| age > Duration::from_millis(200) && age < DAY) {
            lock.set_modified(taken - DAY).unwrap();
        }
    }
}

/// Checks the cache at rest: no damage but what a kill may leave, and none at all after a prune.
fn audit(fixture: &Fixture, rules: &Rules) -> Result<(), String> {
    let (cache, control) = (&fixture.cache, &Control::new());
    if rules.has_python {
        // Python links a blob that it saw before it took the lock, and writes a ref before its files.
        backdate(fixture.root(), DAY);
        execute(cache.plan_repair(&RepairOptions::new(), control)).unwrap();
    }
    let is_damage = |kind| !matches!(kind, WarningKind::InterruptedRemoval | WarningKind::NoSnapshots);
    let damage: Vec<_> = fixture.scan().warnings().iter().filter(|warning| is_damage(warning.kind)).cloned().collect();
    // No client has announced this prune, so it must not take a revision that a newer one has replaced.
    let scan = fixture.scan();
    let of_repo = |info: &RepoInfo| -> Vec<Target> {
        let (repo, revisions) = (Some(info.repo().clone()), info.revisions().iter());
        revisions.map(|it| Target::Revision { repo: repo.clone(), revision: it.commit().into() }).collect()
    };
    let kept: Vec<_> = scan.repos().iter().flat_map(of_repo).map(|it| cache.keep(&it, control).unwrap()).collect();
    sweep(cache).unwrap();
    // An empty revision may have gone all the same.
    kept.iter().for_each(|target| drop(cache.unkeep(target, control)));
    let (scan, verification) = (fixture.scan(), cache.verify(&VerifyOptions::new(), control).unwrap());
    let is_whole =
        damage.is_empty() && scan.warnings().is_empty() && scan.leftovers().is_empty() && verification.is_intact();
    if is_whole { Ok(()) } else { Err(format!("{damage:?} {:?} {:?}", scan.warnings(), scan.leftovers())) }
}

#[test]
fn our_threads_and_processes_lose_no_file() {
    let Some(shim) = Shim::build() else { return };
    let mut race = Race::new(shim, &[]);
    race.round(size(4000, 100_000));
    race.must_be_clean();
}

#[test]
fn no_file_is_lost_beside_python() {
    let (Some(shim), Some(python)) = (Shim::build(), Python::prepare()) else { return };
    let mut race = Race { python: Some(&python), ..Race::new(shim, &[]) };
    (race.rules.commits, race.rules.has_python) = (python.commits.clone(), true);
    let has_done = |race: &Race, what: &str| race.verdict.operations.contains_key(&format!("python {what}"));
    race.round(size(4000, 100_000));
    // On a busy machine, Python may have had too few turns.
    for _ in 0..10 {
        if ["download", "snapshot", "share", "scan", "delete"].iter().all(|what| has_done(&race, what)) {
            return race.must_be_clean();
        }
        race.round(4000);
    }
    panic!("Python did too little: {:?}", race.verdict);
}

/// Writers collide most while a cache is new, so these rounds are short.
fn writers_are_correct(locks: &str) {
    let Some(shim) = Shim::build() else { return };
    let settings = [("SHIM_LOCKS", locks)];
    let mut race = Race::new(shim, &settings);
    (race.rules.has_deleters, race.rules.operations_per_thread) = (false, 40);
    (0..size(6, 100)).for_each(|_| race.round(240));
    race.must_be_clean();
}

#[test]
fn writers_are_correct_where_locks_are_unsupported() {
    writers_are_correct("unsupported");
}

#[test]
fn writers_are_correct_where_locks_lie() {
    writers_are_correct("lying");
}

fn is_caught(sabotage: &str, problem: &str) -> bool {
    let Some(shim) = Shim::build() else { return true };
    let settings = [("SHIM_SABOTAGE", sabotage)];
    let mut race = Race::new(shim, &settings);
    (0..100).any(|_| {
        race.round(1200);
        race.verdict.problems.iter().any(|found| found.contains(problem))
    })
}

#[test]
fn the_harness_catches_a_file_that_is_lost_without_the_repo_lock() {
    assert!(is_caught("no-repo-lock", "lost: "));
}

#[test]
fn the_harness_catches_wrong_bytes() {
    assert!(is_caught("flip-bit", "read: wrong bytes"));
}
