//! Every model that loaded still loads, unless it was named, or a cap had to take it and it was the least recently used
//! that no root protects. The other clients are Python, and one that caches no tree, as llama.cpp.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::time::Duration;

use hfcache::{Cache, CopyOptions, DeleteOptions, Model, ModelLookup, Plan, PruneOptions, RepairOptions, Target};

use super::{Python, seeds};
use crate::world::*;

/// Each model with its files, the weights first.
const MODELS: [(&str, &[&str]); 5] = [
    ("o/g:Q4_0", &["g-Q4_0.gguf", "mmproj-F16.gguf"]),
    ("o/g:Q8_0", &["g-Q8_0-00001-of-00002.gguf", "g-Q8_0-00002-of-00002.gguf", "mmproj-F16.gguf"]),
    ("o/s:safetensors", &["model.safetensors", "config.json", "tokenizer.json"]),
    ("o/s:onnx", &["onnx/model.onnx", "onnx/model.onnx_data", "config.json", "tokenizer.json"]),
    ("o/t:Q4_0", &["t-Q4_0.gguf"]),
];

fn repo_of(name: &'static str) -> &'static str {
    name.split_once(':').unwrap().0
}

struct History {
    world: World,
    python: Python,
    /// Where models are moved to, and back from.
    other: Fixture,
    dice: fastrand::Rng,
    /// The seed of each file at the head of each repo, and that head.
    upstream: BTreeMap<(&'static str, &'static str), u64>,
    heads: BTreeMap<&'static str, Commit>,
    /// Takes every detached revision in a plain prune, as the first release did.
    has_old_fault: bool,
}

/// The model, if all that its loader reads is there.
fn loaded(cache: &Cache, (name, files): (&str, &[&str])) -> Option<Model> {
    let ModelLookup::Complete(model) = cache.find_model(&name.parse().unwrap()).unwrap() else { return None };
    files
        .iter()
        .all(|file| fs::read(model.snapshot.join(file)).is_ok_and(|bytes| bytes.len() == LARGE))
        .then_some(model)
}

fn execute(plan: Result<Plan>) {
    assert_eq!(plan.unwrap().execute(&Control::new()).unwrap().failure_count(), 0);
}

impl History {
    fn start(seed: u64, has_old_fault: bool) -> Option<Self> {
        let world = World::around(LoopbackHub::start()?, Fixture::lab()?);
        let (python, mut dice) = (Python::start(&world)?, fastrand::Rng::with_seed(seed));
        let files = MODELS
            .iter()
            .flat_map(|(name, files)| files.iter().chain(&["README.md"]).map(|file| (repo_of(name), *file)));
        let upstream = files.map(|file| (file, dice.u64(..))).collect();
        let mut history =
            Self { world, python, other: Fixture::new(), dice, upstream, heads: BTreeMap::new(), has_old_fault };
        ["o/g", "o/s", "o/t"].into_iter().for_each(|repo| history.push(repo));
        Some(history)
    }

    fn push(&mut self, repo: &'static str) {
        let own = self.upstream.iter().filter(|((of, _), _)| *of == repo);
        let contents: Vec<_> = own.map(|((_, file), seed)| (*file, random_bytes(*seed, LARGE))).collect();
        let files: Vec<(&str, &[u8])> = contents.iter().map(|(file, bytes)| (*file, &bytes[..])).collect();
        self.heads.insert(repo, self.world.server.serve(repo, &files));
    }

    fn loading(&self) -> BTreeSet<&'static str> {
        let caches = [&self.world.fixture.cache, &self.other.cache];
        MODELS
            .into_iter()
            .filter(|model| caches.iter().any(|cache| loaded(cache, *model).is_some()))
            .map(|it| it.0)
            .collect()
    }

    /// What upstream and the other clients do. None of it is held to the rule.
    fn disturb(&mut self, (name, files): (&'static str, &[&'static str])) {
        let (repo, file) =
            (repo_of(name), if self.dice.bool() { "README.md" } else { files[self.dice.usize(..files.len())] });
        match self.dice.u8(..6) {
            0..=2 => {
                self.upstream.insert((repo, file), self.dice.u64(..));
                self.push(repo);
            }
            3 => _ = self.python.ask(json!([0, 0o022, "download", [repo, self.dice.bool().then_some(file)]])),
            _ => {
                let (folder, head) = (self.world.fixture.folder(repo), self.heads[repo].as_str());
                for file in files {
                    let bytes = random_bytes(self.upstream[&(repo, *file)], LARGE);
                    let blob = self.world.fixture.blob(repo, &bytes);
                    if !blob.exists() {
                        write(&blob, &bytes);
                    }
                    let target = format!("{}blobs/{}", "../".repeat(file.split('/').count() + 1), etag_of(&bytes));
                    link(target, &folder.join("snapshots").join(head).join(file));
                }
                write(&folder.join("refs/main"), head);
            }
        }
    }

    /// Gives each model a last use of its own, and caps the cache. Gives the models that the cap was right to take.
    fn cap(&mut self) -> Vec<&'static str> {
        let (fixture, control) = (&self.world.fixture, Control::new());
        let mut order: Vec<_> = MODELS.into_iter().filter_map(|it| Some((it, loaded(&fixture.cache, it)?))).collect();
        self.dice.shuffle(&mut order);
        if fixture.root().exists() {
            backdate(fixture.root(), DAY * 100);
        }
        for (age, (_, model)) in (1..50).rev().zip(&order) {
            model.shards().iter().for_each(|shard| set_last_read(shard, DAY * age));
        }
        let lease = order
            .last()
            .filter(|_| self.dice.bool())
            .map(|((name, _), _)| fixture.cache.lease_model(&name.parse().unwrap(), &control).unwrap());
        let kept = fixture.cache.keeps(&control).unwrap();
        let is_kept = |name: &str| kept.contains(&name.parse().unwrap());
        order.truncate(order.len() - usize::from(lease.is_some()));
        order.retain(|((name, _), _)| !is_kept(name));
        let cap = self.dice.u64(..=fixture.scan().size_on_disk());
        let plan = fixture.cache.plan_prune(PruneOptions::new().max_size(cap), &control).unwrap();
        // Our checks read the files, which is a use, so they wait until it has been executed.
        assert_eq!(plan.execute(&control).unwrap().failure_count(), 0);
        let taken = order.iter().take_while(|(model, _)| loaded(&fixture.cache, *model).is_none()).count();
        let scan = fixture.scan();
        let size = scan.size_on_disk() + scan.partial_bytes();
        assert!(size <= cap || taken == order.len(), "{size} is over {cap}");
        // Its README may have gone with it.
        let last =
            taken.checked_sub(1).map(|last| order[last].1.size() + LARGE as u64 * scan.repos().len().max(1) as u64 * 4);
        assert!(last.is_none_or(|last| size + last > cap), "more went than had to: {:#?}", plan.removed());
        order[..taken].iter().map(|((name, _), _)| *name).collect()
    }

    /// Runs one command of ours. Gives what it was, and the models that may be gone.
    fn command(&mut self, (name, files): (&'static str, &[&'static str])) -> (&'static str, Vec<&'static str>) {
        let (hub, control, options) = (self.world.hub(), Control::new(), DownloadOptions::new());
        let (cache, target) = (hub.cache(), || [name.parse::<Target>().unwrap()]);
        let what = match self.dice.u8(..14) {
            0..=2 => hub.download_model(&name.parse().unwrap(), &options, &control).map(|_| "pull").unwrap(),
            3 => hub.file_at(repo_of(name), &Revision::default(), "README.md").map(|_| "download README").unwrap(),
            4 => {
                self.world.server.fault(&format!("GET .*resolve.*{}$", files[files.len() - 1]), json!({"status": 500}));
                let _ =
                    self.world.hub_with(|it| it.retries(0)).download_model(&name.parse().unwrap(), &options, &control);
                self.world.server.heal();
                "failing pull"
            }
            5 => {
                let ids: Vec<_> =
                    cache.downloads(&control).unwrap().into_iter().map(|it| Target::Download(it.id)).collect();
                execute(cache.plan_delete(&ids, &DeleteOptions::new(), &control));
                "discard"
            }
            6 => {
                execute(cache.plan_delete_superseded(&hub.update(&[], &options, &control).unwrap(), &control));
                "update"
            }
            7 => {
                let (from, to) = if self.dice.bool() { (cache, &self.other.cache) } else { (&self.other.cache, cache) };
                match from.plan_move(&target(), to.root(), &CopyOptions::new(), &control) {
                    Err(error) if error.kind() == ErrorKind::Incomplete => {}
                    plan => execute(plan),
                }
                execute(self.other.cache.plan_prune(PruneOptions::new().min_age(Duration::ZERO), &control));
                "move"
            }
            8 => {
                let _ = if self.dice.bool() {
                    cache.keep(&target()[0], &control).map(drop)
                } else {
                    cache.unkeep(&target()[0], &control).map(drop)
                };
                "keep"
            }
            9 => {
                execute(cache.plan_delete(&target(), &DeleteOptions::new(), &control));
                return ("rm", vec![name]);
            }
            10 => return ("cap", self.cap()),
            11 => {
                execute(cache.plan_repair(RepairOptions::new().min_age(Duration::ZERO), &control));
                "repair"
            }
            _ => {
                execute(
                    cache
                        .plan_prune(PruneOptions::new().min_age(Duration::ZERO).detached(self.has_old_fault), &control),
                );
                "prune"
            }
        };
        (what, Vec::new())
    }

    /// Gives the first breach of the rule, and how many models were compared.
    fn run(mut self, steps: usize) -> (Option<String>, usize) {
        let mut compared = 0;
        for step in 0..steps {
            let model = MODELS[self.dice.usize(..MODELS.len())];
            if self.dice.u8(..5) < 2 {
                self.disturb(model);
                continue;
            }
            let before = self.loading();
            let (command, excused) = self.command(model);
            compared += before.len();
            if let Some(lost) = before.difference(&self.loading()).find(|name| !excused.contains(name)) {
                return (Some(format!("step {step}: {lost} was lost by {command} of {}", model.0)), compared);
            }
        }
        (None, compared)
    }
}

#[test]
fn a_model_that_loaded_still_does_after_any_command() {
    for seed in seeds() {
        let Some(history) = History::start(seed, false) else { return };
        let (breach, compared) = history.run(200);
        assert!(breach.is_none() && compared > 100, "seed {seed}, {compared} models: {breach:?}");
    }
}

#[test]
fn the_rule_catches_a_prune_that_takes_every_detached_revision() {
    let Some(history) = History::start(1, true) else { return };
    let (breach, _) = history.run(1500);
    assert!(breach.as_ref().is_some_and(|breach| breach.contains("by prune")), "{breach:?}");
}
