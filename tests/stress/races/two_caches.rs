//! Moves in both directions between two caches, with prunes and kills. Every model stays in one of them.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;

use hfcache::{Control, CopyOptions, PruneOptions, Target, VerifyOptions};

use crate::harness::{Shim, execute, given_home, home_of, open, scratch, seed, size, tally};
use crate::support::*;

const SIDES: [&str; 2] = ["left", "right"];
const REPOS: [&str; 3] = ["race/a", "race/b", "race/c"];
/// It has no ref, as when another client has fetched it by its commit.
const DETACHED: usize = 2;
const PROCESSES: usize = 4;
const OPERATIONS: usize = 12;

/// The repos have one shared file in common, and one each of their own.
fn files(index: usize) -> [(&'static str, Vec<u8>); 3] {
    [("config.json", vec![b'a' + index as u8]), ("sub/own.bin", weights(index as u64)), ("base.bin", weights(9))]
}

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(home) = given_home() else { return };
    let caches = SIDES.map(|side| open(&home.join(side), &[], 1));
    let (mut dice, control) =
        (fastrand::Rng::with_seed(std::env::var("SHIM_JITTER").unwrap().parse().unwrap()), &Control::new());
    for _ in 0..OPERATIONS {
        let side = dice.usize(..2);
        let (from, to) = (&caches[side], &caches[1 - side]);
        if dice.usize(..4) == 0 {
            let mut options = PruneOptions::new();
            if dice.bool() {
                options.min_age(Default::default());
            }
            execute(from.plan_prune(&options, control)).unwrap();
            continue;
        }
        let targets = Vec::from_iter(REPOS.iter().filter(|_| dice.bool()).map(|name| Target::Repo(repo(name))));
        // A move may fail when another takes its files away. It must only lose nothing.
        if let Ok(report) = execute(from.plan_move(&targets, to.root(), &CopyOptions::new(), control))
            && report.items().iter().any(|item| item.action == hfcache::Action::Remove)
        {
            println!("moved");
        }
    }
}

/// Read as any client would, without the library.
fn loads(root: &Path, index: usize) -> bool {
    let folder = root.join(repo(REPOS[index]).folder_name());
    let main = || fs::read_to_string(folder.join("refs/main")).unwrap_or_default();
    let snapshot = folder.join("snapshots").join(if index == DETACHED { commit(1).to_string() } else { main() });
    files(index).iter().all(|(name, bytes)| fs::read(snapshot.join(name)).is_ok_and(|found| found == *bytes))
}

#[derive(Debug, Default)]
struct Counts {
    moves: usize,
    kills: usize,
}

/// Gives the repos that are in neither cache afterwards.
fn round(shim: Shim, sabotage: &str, dice: &mut fastrand::Rng, counts: &mut Counts) -> Vec<&'static str> {
    let (scratch, control) = (scratch(), &Control::new());
    let home = home_of(&scratch.cache);
    // A hard link stands for a copy within one disk, so half of the rounds have a second one.
    let far = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    if dice.bool() {
        link(far.path(), &home.join(SIDES[1]));
    }
    let caches = SIDES.map(|side| open(&home.join(side), &[], 1));
    for (index, name) in REPOS.iter().enumerate() {
        let cache = &caches[index % 2];
        for (file, bytes) in files(index) {
            cache.store_bytes(&destination(name, 1, file), Some(&etag_of(&bytes)), &bytes, control).unwrap();
        }
        if index != DETACHED {
            cache.set_ref(&repo(name), &"main".parse().unwrap(), &commit(1), control).unwrap();
        }
    }
    let workers = [(); PROCESSES].map(|()| {
        let mut command = shim.worker("races::two_caches::worker", home);
        command.env("SHIM_JITTER", dice.u64(1..1 << 48).to_string()).env("SHIM_SABOTAGE", sabotage);
        command.env("SHIM_FAULT", "kill").env("SHIM_STEP", dice.usize(1..40 * OPERATIONS).to_string());
        std::thread::spawn(move || command.output().unwrap())
    });
    for output in workers.map(|worker| worker.join().unwrap()) {
        let is_killed = output.status.signal() == Some(libc::SIGKILL);
        assert!(is_killed || output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        counts.kills += usize::from(is_killed);
        counts.moves += String::from_utf8_lossy(&output.stdout).matches("moved").count();
    }
    for cache in &caches {
        execute(cache.plan_prune(PruneOptions::new().min_age(Default::default()), control)).unwrap();
        let verification = cache.verify(&VerifyOptions::new(), control).unwrap();
        assert!(verification.is_intact() || !sabotage.is_empty(), "seed {}: {verification:#?}", seed());
    }
    let is_lost = |index: &usize| !caches.iter().any(|cache| loads(cache.root(), *index));
    (0..REPOS.len()).filter(is_lost).map(|index| REPOS[index]).collect()
}

#[test]
fn moves_in_both_directions_lose_no_model() {
    let Some(shim) = Shim::build() else { return };
    let (mut dice, mut counts) = (fastrand::Rng::with_seed(seed()), Counts::default());
    for number in 0..size(12, 500) {
        assert_eq!(round(shim, "", &mut dice, &mut counts), [""; 0], "seed {}, round {number}", seed());
    }
    assert!(counts.moves > 0 && counts.kills > 0, "the race proved little: {counts:?}");
    tally(format_args!("{} moves, {} kills", counts.moves, counts.kills));
}

#[test]
fn the_harness_catches_a_model_that_is_lost_without_the_repo_lock() {
    let Some(shim) = Shim::build() else { return };
    let (mut dice, mut counts) = (fastrand::Rng::with_seed(seed()), Counts::default());
    assert!((0..1000).any(|_| !round(shim, "no-repo-lock", &mut dice, &mut counts).is_empty()));
}
