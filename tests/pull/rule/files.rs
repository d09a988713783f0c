//! A file that resolved under a ref before a command of ours resolves to the same bytes after it, for each user and for
//! Python, unless a removal that succeeded named it or it has changed upstream.

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use hfcache::{DedupeOptions, DeleteOptions, PruneOptions, RepairOptions};

use super::{Python, seeds};
use crate::world::*;

const REPOS: [&str; 3] = ["o/a", "o/b", "o/sha256"];
const REFS: [&str; 2] = ["main", "v1"];
const FILES: [&str; 5] = ["README.md", "q4.gguf", "q8/model.gguf", "onnx/model.onnx", "onnx/data"];

/// A user, whether it is Python that reads, a repo, a ref and a file.
type Reading = (u32, bool, &'static str, &'static str, &'static str);

struct History {
    world: World,
    python: Python,
    dice: fastrand::Rng,
    /// The seed of each file's content at the head of each repo.
    upstream: BTreeMap<(&'static str, &'static str), u64>,
    /// Moves refs as the first release did, without their files.
    has_old_fault: bool,
}

fn content(file: &str, seed: u64) -> Vec<u8> {
    random_bytes(seed, if file == FILES[0] { 100 } else { LARGE })
}

impl History {
    fn start(seed: u64, has_old_fault: bool) -> Option<Self> {
        let world = World::around(LoopbackHub::start()?, Fixture::lab()?);
        let python = Python::start(&world)?;
        let mut dice = fastrand::Rng::with_seed(seed);
        // Few seeds, so that repos have content in common.
        let upstream = REPOS.iter().flat_map(|name| FILES.map(|file| ((*name, file), dice.u64(..4)))).collect();
        let history = Self { world, python, dice, upstream, has_old_fault };
        REPOS.iter().for_each(|name| history.push(name));
        Some(history)
    }

    fn push(&self, name: &'static str) {
        let contents = FILES.map(|file| content(file, self.upstream[&(name, file)]));
        let files: Vec<(&str, &[u8])> = FILES.into_iter().zip(contents.iter().map(Vec::as_slice)).collect();
        self.world.server.serve_with(name, &files, json!({"git": if name == REPOS[2] { "sha256" } else { "sha1" }}));
    }

    /// The first bytes of all that resolves. Contents of different seeds differ there.
    fn readings(&mut self) -> BTreeMap<Reading, String> {
        let wanted: Vec<_> =
            REPOS.iter().flat_map(|name| REFS.map(|at| FILES.map(|file| (*name, at, file)))).flatten().collect();
        let mut readings = BTreeMap::new();
        for user in [ALICE, BOB] {
            let by_python = self.python.ask(json!([user, 0o022, "read", [wanted]]));
            let cache = &self.world.fixture.cache;
            as_user(user, 0o022, || {
                for (index, &(name, at, file)) in wanted.iter().enumerate() {
                    let found = cache
                        .resolve(&repo(name), &at.parse().unwrap(), &path(file))
                        .ok()
                        .and_then(|found| found.cached());
                    let by_us =
                        found.and_then(|found| fs::read(found.path()).ok()).map(|bytes| hex::encode(&bytes[..16]));
                    readings.extend(by_us.map(|start| ((user, false, name, at, file), start)));
                    readings.extend(
                        by_python[index].as_str().map(|start| ((user, true, name, at, file), start.to_owned())),
                    );
                }
            });
        }
        readings
    }

    /// What upstream, Python and people do. None of it is held to the rule.
    fn disturb(&mut self, (user, umask): (u32, u32), name: &'static str, file: &'static str) {
        let folder = self.world.fixture.folder(name);
        match self.dice.u8(..8) {
            0..=2 => {
                self.upstream.insert((name, if self.dice.bool() { FILES[0] } else { file }), self.dice.u64(..4));
                self.push(name);
            }
            3..=5 => {
                let only = self.dice.bool().then_some(file);
                self.python.ask(json!([user, umask, "download", [name, only]]));
            }
            6 => as_user(user, umask, || drop(fs::copy(folder.join("refs/main"), folder.join("refs/v1")))),
            _ => {
                let shape = self.dice.usize(..4);
                as_user(user, umask, || match shape {
                    0 => drop(fs::write(folder.join("refs/future"), "{\"commit\": 7}")),
                    1 => drop(fs::create_dir(folder.join("index-v2"))),
                    2 => drop(fs::create_dir(folder.join("snapshots").join("ab".repeat(48)))),
                    _ => drop(std::os::unix::fs::symlink("../../unplugged/model.gguf", folder.join("../shortcut"))),
                });
            }
        }
    }

    /// Runs one command of ours. Gives what it was, and what it removed by name: a repo, or one file of it.
    fn command(
        &mut self,
        (user, umask): (u32, u32),
        name: &'static str,
        file: &'static str,
    ) -> (String, Option<Option<&'static str>>) {
        let (kind, hub, control) = (self.dice.u8(..12), self.world.hub(), Control::new);
        let (cache, main, mut removed) = (hub.cache(), Revision::default(), None);
        let mut remove = |target: String, what| {
            let plan = cache.plan_delete(&[target.parse().unwrap()], &DeleteOptions::new(), &control())?;
            let is_named =
                |item: &hfcache::Item| matches!(item.kind, hfcache::ItemKind::Revision | hfcache::ItemKind::File);
            let report = plan.execute(&control())?;
            removed = report.items().iter().any(|item| is_named(item) && item.is_change()).then_some(what);
            Ok(())
        };
        let execute = |plan: Result<hfcache::Plan>| plan?.execute(&control()).map(drop);
        let mut outcome = Ok(());
        as_user(user, umask, || {
            outcome = match kind {
                0..=3 if self.has_old_fault => hub.pin(&repo(name), &main, &control()).and_then(|pin| {
                    hub.file_at(name, &pin.commit().clone().into(), file)?;
                    let _ = fs::write(self.world.fixture.folder(name).join("refs/main"), pin.commit().as_str());
                    Ok(())
                }),
                0..=3 => hub.file_at(name, &main, file).map(drop),
                4 | 5 => hub.snapshot_at(name, &main, &DownloadOptions::new()).map(drop),
                6 => remove(format!("model/{name}"), None),
                7 => remove(format!("hf://{name}/{file}"), Some(file)),
                8 => execute(cache.plan_repair(RepairOptions::new().min_age(Duration::ZERO), &control())),
                9 => execute(cache.plan_dedupe(&DedupeOptions::new(), &control())),
                _ => execute(cache.plan_prune(PruneOptions::new().min_age(Duration::ZERO), &control())),
            }
        });
        let is_excusable = |error: &Error| error.kind() == ErrorKind::PermissionDenied;
        assert!(outcome.as_ref().err().is_none_or(is_excusable), "{outcome:?}");
        (format!("command {kind} on {name} {file}, by {user} with umask {umask:03o}: {outcome:?}"), removed)
    }

    /// Gives the first breach of the rule, and how many readings were compared.
    fn run(mut self, steps: usize) -> (Option<String>, usize) {
        let (mut breach, mut compared) = (None, 0);
        for step in 0..steps {
            let actor = ([ALICE, BOB][self.dice.usize(..2)], [0o002, 0o002, 0o007, 0o022, 0o077][self.dice.usize(..5)]);
            let (name, file) = (REPOS[self.dice.usize(..3)], FILES[self.dice.usize(..5)]);
            if self.dice.u8(..5) < 2 {
                self.disturb(actor, name, file);
                continue;
            }
            let before = self.readings();
            let (command, removed) = self.command(actor, name, file);
            let after = self.readings();
            let is_excused = |&(.., of, at, which): &Reading, start: &str| {
                let has_changed =
                    at == "main" && start != hex::encode(&content(which, self.upstream[&(of, which)])[..16]);
                of == name && (has_changed || removed.is_some_and(|only| only.is_none_or(|only| only == which)))
            };
            let mut kept =
                before.iter().filter(|(reading, start)| !is_excused(reading, start)).inspect(|_| compared += 1);
            if let Some((lost, _)) = kept.find(|(reading, start)| after.get(*reading) != Some(start)) {
                breach = Some(format!("step {step}: {lost:?} was lost by {command}"));
                break;
            }
        }
        (breach, compared)
    }
}

#[test]
fn what_resolved_under_a_ref_still_does_after_any_command() {
    for seed in seeds() {
        let Some(history) = History::start(seed, false) else { return };
        let (breach, compared) = history.run(120);
        assert!(breach.is_none() && compared > 100, "seed {seed}, {compared} readings: {breach:?}");
    }
}

#[test]
fn the_rule_catches_a_ref_that_moves_without_its_files() {
    let Some(history) = History::start(1, true) else { return };
    let (breach, _) = history.run(400);
    assert!(
        breach.as_ref().is_some_and(|breach| (0..4).any(|kind| breach.contains(&format!("command {kind} ")))),
        "{breach:?}"
    );
}
