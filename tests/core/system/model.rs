//! Random stores, deletions, prunes and dedupes against a simple model.

use std::collections::BTreeMap;

use crate::world::*;

const REPOS: [&str; 3] = [A, B, C];
const FILES: [&str; 3] = ["a", "b", "sub/c"];

#[derive(Default)]
struct Model {
    /// The content's seed, by repo, commit and file.
    revisions: BTreeMap<(&'static str, u8), BTreeMap<&'static str, u64>>,
    refs: BTreeMap<(&'static str, &'static str), u8>,
}

fn content(seed: u64) -> Vec<u8> {
    random_bytes(seed, if seed.is_multiple_of(2) { LARGE } else { 10 } + seed as usize)
}

impl Model {
    fn keep_revisions(&mut self, keep: impl Fn(&str, u8) -> bool) {
        self.revisions.retain(|(name, number), _| keep(name, *number));
        self.refs.retain(|(name, _), number| keep(name, *number));
    }

    fn step(&mut self, world: &Fixture, rng: &mut fastrand::Rng) {
        let (name, number, file) = (REPOS[rng.usize(..3)], rng.u8(1..4), FILES[rng.usize(..3)]);
        let has_links = !world.cache.uses_copies().unwrap();
        match rng.u8(..20) {
            0..=10 => {
                let seed = *self.revisions.entry((name, number)).or_default().entry(file).or_insert(rng.u64(..6));
                #[cfg(unix)]
                if has_links && rng.bool() && !world.blob(name, &content(seed)).exists() {
                    return drop(world.plant(name, number, file, &content(seed)));
                }
                world.store(name, number, file, &content(seed));
            }
            11..=13 if self.revisions.contains_key(&(name, number)) => {
                let ref_name = ["main", "refs/pr/1"][rng.usize(..2)];
                world.set_ref(name, ref_name, number);
                self.refs.insert((name, ref_name), number);
            }
            14 => {
                world.delete(&[&format!("model/{name}")]);
                self.keep_revisions(|other, _| other != name);
            }
            15 => {
                world.delete(&[&format!("model/{name}@{}", commit(number))]);
                self.keep_revisions(|other, at| (other, at) != (name, number));
            }
            16 => {
                world.delete(&[&format!("hf://{name}/{file}")]);
                let own = self.revisions.iter_mut().filter(|((other, _), _)| *other == name);
                let left: Vec<_> = own.map(|(_, files)| (files.remove(file).is_some(), files.is_empty())).collect();
                if left.iter().any(|(has_lost, _)| *has_lost) && left.iter().all(|(_, is_empty)| *is_empty) {
                    self.keep_revisions(|other, _| other != name);
                }
            }
            17 => {
                world.prune(PruneOptions::new().detached(true).min_age(Duration::ZERO));
                let refs = self.refs.clone();
                self.keep_revisions(|name, number| refs.iter().any(|((other, _), at)| (*other, *at) == (name, number)));
            }
            18 | 19 if has_links => drop(world.dedupe()),
            _ => {}
        }
    }

    fn check(&self, world: &Fixture) {
        let scan = world.scan();
        assert!(
            scan.warnings().is_empty() && scan.leftovers().is_empty(),
            "{:?} {:?}",
            scan.warnings(),
            scan.leftovers()
        );
        assert_eq!(scan.size_on_disk(), content_bytes(world.root()));
        assert_eq!(scan.repos().iter().map(|info| info.revisions().len()).sum::<usize>(), self.revisions.len());
        assert_eq!(scan.repos().iter().map(|info| info.refs().len()).sum::<usize>(), self.refs.len());
        for ((name, number), files) in &self.revisions {
            FILES.iter().for_each(|file| {
                assert!(world.read(name, *number, file) == files.get(file).map(|seed| content(*seed)))
            });
        }
        for ((name, ref_name), number) in &self.refs {
            assert_eq!(world.cache.read_ref(&repo(name), &ref_name.parse().unwrap()).unwrap(), Some(commit(*number)));
        }
    }
}

/// Each removal also checks that its plan came true, and that its freed bytes are the change on disk.
#[test]
fn whatever_was_not_named_reads_back_and_freed_bytes_are_real() {
    for seed in 0..8 {
        let world = if seed == 0 { Fixture::copy_mode() } else { Fixture::new() };
        let (mut model, mut rng) = (Model::default(), fastrand::Rng::with_seed(seed));
        for step in 0..120 {
            println!("seed {seed}, step {step}");
            model.step(&world, &mut rng);
            model.check(&world);
        }
    }
}
