//! What a move or a copy must never lose: a model, a newer ref, or a person's edit.

use std::cell::Cell;
use std::fs;
use std::time::Duration;

use hfcache::{Control, CopyOptions, Report, Target};

use super::world::*;
use crate::runner::*;
use crate::support::*;

const SECOND: &str = "acme/under-way";

/// Moves two repos, and calls `meddle` once the first has arrived and before anything is removed.
fn move_two(source: &Fixture, other: &Fixture, meddle: &dyn Fn()) -> Report {
    source.store(SECOND, 1, "model.bin", &weights(9));
    let (targets, has_meddled) = ([NAME, SECOND].map(|name| Target::Repo(repo(name))), Cell::new(false));
    let plan = source.cache.plan_move(&targets, other.root(), &CopyOptions::new(), &Control::new()).unwrap();
    let control = Control::new().with_file_progress(|_, _| {
        if other.folder(NAME).join("refs/main").exists() && !has_meddled.replace(true) {
            meddle();
        }
    });
    let report = plan.execute(&control).unwrap();
    assert!(has_meddled.get());
    assert_eq!((source.read(SECOND, 1, "model.bin"), other.read(SECOND, 1, "model.bin")), (None, Some(weights(9))));
    report
}

#[test]
fn a_repo_that_has_arrived_cannot_be_taken_away_until_the_move_ends() {
    for line in ["move acme/tiny --yes --to", "rm model/acme/tiny --yes", "prune --max-size 1B --yes"] {
        for other in [Fixture::new(), on_other_disk()] {
            let source = stocked(Fixture::new());
            let to = line.ends_with("--to").then_some(source.root());
            let report = move_two(&source, &other, &|| drop(other.run_with(line, to).says("busy")));
            assert!(report.is_complete(), "{line}: {report:#?}");
            assert_eq!(under_main(&other.cache, "m-Q4_0.gguf"), Some(weights(1)), "{line}");
        }
    }
}

#[test]
fn the_source_stays_when_a_client_without_our_lock_spoils_what_has_arrived() {
    let spoilers: [&dyn Fn(&Fixture); 4] = [
        &|other| fs::remove_dir_all(other.folder(NAME)).unwrap(),
        &|other| fs::remove_file(other.blob(NAME, &weights(1)).canonicalize().unwrap()).unwrap(),
        &|other| fs::remove_file(other.folder(NAME).join("refs/main")).unwrap(),
        &|other| {
            let wrong = write(&other.outside("wrong"), weights(7));
            fs::rename(wrong, other.blob(NAME, &weights(1))).unwrap();
        },
    ];
    for spoil in spoilers {
        let (source, other) = (stocked(Fixture::new()), on_other_disk());
        let report = move_two(&source, &other, &|| spoil(&other));
        assert!(
            !report.is_complete() && report.items().iter().any(|item| item.detail.contains("after it had arrived"))
        );
        assert_eq!(under_main(&source.cache, "m-Q4_0.gguf"), Some(weights(1)));
    }
}

#[test]
fn more_repos_than_open_files_are_moved_with_the_file_that_they_share() {
    let (source, disk) = (Fixture::new(), on_other_disk());
    let names = Vec::from_iter((0..150).map(|number| format!("acme/fork{number}")));
    names.iter().for_each(|name| drop(source.store(name, 1, "model.bin", &weights(1))));
    let mut command = source.command("prlimit");
    command.args(["--nofile=128", HFCACHE, "move", "--yes", "--to"]).arg(disk.root()).args(&names);
    Ran::of(&mut command).exits(0).prints("150 repos are now in");
    assert_eq!((source.scan().size_on_disk(), disk.scan().size_on_disk(), disk.scan().repos().len()), (0, 65_536, 150));
}

/// A cache that fetched these commits of `main`, each so many days ago.
fn having_fetched(history: &[(u8, u32)]) -> Fixture {
    let fixture = Fixture::new();
    for &(number, days) in history {
        fixture.store(NAME, number, "config.json", &[b'0' + number]);
        backdate(&fixture.snapshot(NAME, number), DAY * days);
        backdate(&fixture.plant_ref(NAME, "main", number), DAY * days);
    }
    fixture
}

fn main_of(fixture: &Fixture) -> u8 {
    under_main(&fixture.cache, "config.json").unwrap()[0] - b'0'
}

#[test]
fn a_ref_goes_forwards_and_never_backwards() {
    for verb in ["copy", "move"] {
        let (old, new) = (having_fetched(&[(1, 9)]), having_fetched(&[(2, 3)]));
        old.send(&format!("{verb} acme/tiny --yes"), &new).exits(0).prints("main was set more recently");
        new.ok("prune --yes");
        assert_eq!((main_of(&new), new.read(NAME, 1, "config.json")), (2, Some(b"1".into())));

        let (old, new) = (having_fetched(&[(1, 9)]), having_fetched(&[(2, 3)]));
        old.harmless(|| new.send(&format!("{verb} acme/tiny"), &old).exits(1).says("--yes"));
        new.send(&format!("{verb} acme/tiny --yes"), &old).exits(0);
        assert_eq!(main_of(&old), 2);
    }
}

#[test]
fn an_old_ref_does_not_become_the_newer_one_by_being_copied_or_repaired() {
    let (old, usb, new) = (having_fetched(&[(1, 9)]), Fixture::new(), having_fetched(&[(2, 3)]));
    backdate(&write(&old.folder(NAME).join("refs/main"), format!("{}\n", commit(1))), DAY * 9);
    old.ok("repair --yes");
    old.send("copy acme/tiny", &usb).exits(0);
    usb.send("copy acme/tiny --yes", &new).exits(0);
    assert_eq!(main_of(&new), 2);
}

#[test]
fn a_cache_that_has_moved_on_from_a_commit_knows_better_than_the_clock() {
    let (updated, copied_by_cp) = (having_fetched(&[(1, 9), (2, 3)]), having_fetched(&[(1, 0)]));
    backdate(&copied_by_cp.folder(NAME), Duration::ZERO);
    copied_by_cp.send("copy acme/tiny --yes", &updated).exits(0);
    updated.send("copy acme/tiny --yes", &copied_by_cp).exits(0);
    assert_eq!([&updated, &copied_by_cp].map(main_of), [2, 2]);
}

#[test]
fn a_destination_that_is_plainly_no_cache_is_refused_with_the_cause() {
    let (source, used, logged_in) = (stocked(Fixture::new()), stocked(Fixture::new()), Fixture::new());
    write(&logged_in.outside("token"), "hf_x");
    let here = logged_in.outside("here");
    fs::create_dir(&here).unwrap();
    let send = |to: &str| Ran::of(source.hfcache().current_dir(&here).args(["move", "acme/tiny", "-y", "--to", to]));
    let text = |path: std::path::PathBuf| path.to_str().unwrap().to_owned();
    for (to, cause) in [
        ("me@laptop:hub".into(), "another machine"),
        ("laptop:/data/hub".into(), "another machine"),
        ("laptop:".into(), "another machine"),
        ("s3://bucket/hub".into(), "a URL"),
        ("file:///data/hub".into(), "a URL"),
        (r"D:\models".into(), "a drive of Windows"),
        (r"\\nas\models".into(), "a share of Windows"),
        (text(source.outside("")), "an HF_HOME"),
        (text(used.outside("")), "an HF_HOME"),
        (text(logged_in.outside("")), "an HF_HOME"),
        ("mounted/.cache/huggingface/".into(), "an HF_HOME"),
        (text(used.folder(NAME).join("snapshots")), "part of a repo"),
    ] {
        source.harmless(|| send(&to).exits(1).says(cause));
        assert_eq!(here.read_dir().unwrap().count(), 0, "{to}");
    }
    send("./12:30").exits(0);
    assert!(here.join("12:30/models--acme--tiny").is_dir());
}

#[test]
fn an_edit_in_the_destination_is_set_aside_before_it_is_replaced() {
    for is_in_place in [true, false] {
        let (source, other) = (stocked(Fixture::new()), stocked(Fixture::new()));
        let config = other.snapshot(NAME, 1).join("config.json");
        if !is_in_place {
            fs::remove_file(&config).unwrap();
        }
        write(&config, "{\"mine\": 1}");
        let told = source.send("copy acme/tiny", &other).exits(0).says("config.json of model/acme/tiny was edited").err;
        let copy = told.trim().rsplit_once(" is now ").unwrap().1;
        assert_eq!(
            [copy.as_ref(), config.as_path()].map(|it| fs::read_to_string(it).unwrap()),
            ["{\"mine\": 1}", "{}"]
        );
    }
}

#[test]
fn a_plain_name_is_fetched_from_another_cache_and_its_new_place_is_named() {
    let (own, usb, third) = (Fixture::new(), stocked(Fixture::new()), Fixture::new());
    let place = |fixture: &Fixture| format!("model/acme/tiny is now in {}\n", fixture.folder(NAME).display());
    own.run_with("copy acme/tiny:Q4_0 --from", [usb.root()]).exits(0).prints(&place(&own));
    own.run_with("copy acme/none --from", [usb.root()]).exits(1).says("model/acme/none is not in the cache");
    own.run_with("copy acme/tiny --from", [usb.outside("")]).exits(1).says("an HF_HOME");
    own.run_with("copy acme/tiny --from", [usb.outside("typo")]).exits(1).says("cannot look in");
    own.run("copy acme/tiny").exits(2).says("--to");
    let ends = [usb.root(), "--to".as_ref(), third.root()];
    own.harmless(|| own.run_with("move acme/tiny@main --yes --from", ends).exits(0).prints(&place(&third)));
    assert_eq!((usb.scan().repos().len(), under_main(&third.cache, "config.json")), (0, Some(b"{}".into())));
}
