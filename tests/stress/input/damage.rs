//! Caches in which any entry may be any other kind of thing.

use std::fs;
use std::path::{Path, PathBuf};

use fastrand::Rng;
use hfcache::{
    Control, DedupeOptions, DeleteOptions, ErrorKind, ExportOptions, RepairOptions, ScanOptions, Tree, TreeEntry,
    VerifyOptions,
};

use super::{capped, fuzz};
use crate::harness::{execute, scratch, size, sweep};
use crate::support::*;

const VICTIM: &str = "org/victim";
const BYSTANDER: &str = "org/bystander";

type File = (&'static str, u8, &'static str, Vec<u8>);

fn files() -> Vec<File> {
    let large = |seed| random_bytes(seed, LARGE);
    vec![
        (BYSTANDER, 9, "config", b"theirs".into()),
        (BYSTANDER, 9, "weights", large(1)),
        (VICTIM, 1, "config", b"{}".into()),
        (VICTIM, 1, "weights", large(1)),
        (VICTIM, 1, "sub/own", large(2)),
        (VICTIM, 2, "config", b"{}".into()),
        (VICTIM, 2, "copy", large(3)),
        (VICTIM, 2, "twin", large(3)),
    ]
}

fn build(files: &[File]) -> Fixture {
    let (fixture, control) = (scratch(), Control::new());
    for (name, number, file, bytes) in files {
        match *file {
            "copy" => drop(write(&fixture.snapshot(name, *number).join(file), bytes)),
            "twin" => drop(fixture.plant(name, *number, file, bytes)),
            _ => drop(fixture.store(name, *number, file, bytes)),
        }
    }
    for (name, ref_name, number) in [(BYSTANDER, "main", 9), (VICTIM, "main", 1), (VICTIM, "refs/pr/1", 2)] {
        fixture.plant_ref(name, ref_name, number);
    }
    let tree = Tree::from([(path("config"), TreeEntry::new(2, git_sha1(b"{}")))]);
    fixture.cache.write_tree(&repo(VICTIM), &commit(1), &tree, &control).unwrap();
    fixture.cache.mark_absent(&destination(VICTIM, 1, "absent"), &control).unwrap();
    write(&fixture.folder(VICTIM).join(".hfcache-trash/old.0123abcd/file"), "half removed");
    write(&fixture.blob(VICTIM, b"new").with_extension("0123abcd.incomplete"), "n");
    write(&fixture.outside("outside/folder/file"), "not ours");
    fixture
}

fn entries(top: &Path) -> Vec<PathBuf> {
    let walk = walkdir::WalkDir::new(top).min_depth(1).sort_by_file_name();
    walk.into_iter().map(|entry| entry.unwrap().into_path()).collect()
}

/// Spoils one entry that is not the bystander's, and says how.
fn spoil(fixture: &Fixture, dice: &mut Rng) -> String {
    let all = entries(fixture.root());
    let is_open = |entry: &&PathBuf| !entry.starts_with(fixture.folder(BYSTANDER));
    let entry = dice.choice(all.iter().filter(is_open).collect::<Vec<_>>()).unwrap();
    let content = entry.is_file().then(|| fs::read(entry).unwrap());
    let away = fixture.outside(&format!("outside/moved-{}", dice.u64(..)));
    fs::rename(entry, &away).unwrap();
    let kind = dice.u32(..12);
    match kind {
        0 => {}
        10 | 11 => rustix::fs::mkfifoat(rustix::fs::CWD, entry, 0o644.into()).unwrap(),
        1 => fs::create_dir(entry).unwrap(),
        2 => drop(write(entry, "")),
        3 => drop(write(entry, content.unwrap_or_default())),
        4 => drop(write(entry, random_bytes(4, content.map_or(9, |bytes| bytes.len())))),
        5 => drop(link(&away, entry)),
        6 => drop(link(
            fixture.outside(dice.choice(["outside/folder", "outside/folder/file", "nothing"]).unwrap()),
            entry,
        )),
        7 => drop(link(dice.choice([".".as_ref(), "..".as_ref(), entry.as_path()]).unwrap(), entry)),
        _ => drop(link(dice.choice(&all).unwrap(), entry)),
    }
    format!("{kind} {} -> {:?}", entry.display(), entry.read_link().ok())
}

/// Damage may make a call fail, but is never a bug of ours.
fn tolerate<T>(result: hfcache::Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_ne!(error.kind(), ErrorKind::Internal, "{error}")).ok()
}

#[test]
fn damage_stays_local() {
    capped(256, size(60, 600), || {
        let files = files();
        fuzz(200, 4_000, |dice| {
            let (fixture, control) = (build(&files), &Control::new().with_lock_timeout(Default::default()));
            let cache = &fixture.cache;
            let story: Vec<_> = (0..dice.usize(1..4)).map(|_| spoil(&fixture, dice)).collect();

            let scan = cache.scan(&ScanOptions::new(), control).unwrap();
            assert!(scan.repo(&repo(BYSTANDER)).is_some_and(|info| info.refs().len() == 1), "{story:#?}");
            tolerate(cache.verify(&VerifyOptions::new(), control));
            let exported = fixture.outside("exported");
            tolerate(cache.export(&repo(VICTIM), &Default::default(), &exported, &ExportOptions::new(), control));
            // Writers do follow links, so they come before the outside is noted.
            if dice.bool() {
                tolerate(cache.store_bytes(&destination(VICTIM, 1, "sub/new"), None, b"new", control));
                tolerate(cache.set_ref(&repo(VICTIM), &"refs/pr/2".parse().unwrap(), &commit(1), control));
            }

            let is_right = |(name, number, file, bytes): &&File| {
                let lookup = tolerate(cache.resolve(&repo(name), &commit(*number).into(), &path(file)));
                lookup.and_then(|lookup| lookup.cached()).is_some_and(|file| fs::read(file.path()).unwrap() == *bytes)
            };
            let mut owed: Vec<&File> = files.iter().filter(is_right).collect();
            let outside = listing(&fixture.outside("outside"));
            for _ in 0..4 {
                let mut delete = |target: &str, is_named: fn(&File) -> bool| {
                    // A link can make one name stand for another.
                    let has_alias = story.iter().any(|told| told.contains("Some("));
                    owed.retain(|file| !(file.0 == VICTIM && (has_alias || is_named(file))));
                    execute(cache.plan_delete(&[target.parse().unwrap()], &DeleteOptions::new(), control))
                };
                let step = dice.u32(..8);
                let report = tolerate(match step {
                    0 => delete("model/org/victim", |_| true),
                    1 => delete("model/org/victim@0101", |file| file.1 == 1),
                    2 => delete("hf://org/victim/config", |file| file.2 == "config"),
                    3 | 4 => sweep(cache),
                    5 => execute(cache.plan_dedupe(&DedupeOptions::new(), control)),
                    _ => execute(cache.plan_repair(&RepairOptions::new(), control)),
                });
                let lost: Vec<_> =
                    owed.iter().filter(|file| !is_right(file)).map(|file| (file.0, file.1, file.2)).collect();
                assert!(lost.is_empty(), "step {step} lost {lost:?} after {story:#?}: {report:#?}");
                let mut now = listing(&fixture.outside("outside"));
                // Locks are taken wherever `.locks` leads, and need their folders there.
                now.retain(|path, what| outside.contains_key(path) || !what.is_empty());
                assert_eq!(now, outside, "step {step} after {story:#?}");
            }
            scan.warnings().len() == 1
        });
    });
}
