//! What no prune and no size cap takes, and the order in which the rest goes.
#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::process::Stdio;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::runner::Ran;
use crate::support::*;

/// Of each file that `hold` stores.
const SIZE: usize = 2 * LARGE;

impl Fixture {
    /// Plants files as another client would, so many days ago, and points `main` at them. `name=seed` is other content.
    fn hold(&self, repo: &str, number: u8, files: &str, days: u32) {
        for file in files.split_whitespace() {
            let seed = u64::from_str_radix(&sha256(format!("{repo}{file}").as_bytes()).as_str()[..8], 16).unwrap();
            let is_new = !self.blob(repo, &weights(seed)).exists();
            self.plant(repo, number, file.split('=').next().unwrap(), &weights(seed));
            if is_new {
                backdate(&self.blob(repo, &weights(seed)), DAY * days);
            }
        }
        self.plant_ref(repo, "main", number);
    }

    fn held(&self) -> Vec<String> {
        let mut names: Vec<String> =
            self.ok("ls --models -q").lines().iter().map(|line| line["model/".len()..].into()).collect();
        names.sort();
        names
    }

    fn cap(&self, files: usize) -> Ran {
        self.run(&format!("prune -y --json --max-size {}B", files * SIZE))
    }

    fn revisions(&self) -> usize {
        self.scan().repos().iter().map(|info| info.revisions().len()).sum()
    }
}

fn reasons(ran: &Ran) -> Vec<String> {
    ran.json()["spared"].as_array().unwrap().iter().map(|row| row["reason"].as_str().unwrap().into()).collect()
}

#[test]
fn a_plain_prune_spares_a_model_that_the_ref_has_left_behind() {
    for newer in ["README.md", "m-Q8_0.gguf", "config.json=2"] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, "README.md=1 config.json m-Q4_K_M.gguf", 100);
        fixture.hold("a/m", 2, newer, 90);
        let ran = fixture.harmless(|| fixture.ok("prune -y --json"));
        assert_eq!(
            (reasons(&ran), ran.json()["detached_bytes"].as_u64() >= Some(SIZE as u64)),
            (vec!["last_copy".into()], true)
        );
        fixture.ok("prune -y").prints("last copy of a/m:Q4_K_M").prints("prune --detached");
        fixture.ok("prune -y --detached").says("last copy of a/m:Q4_K_M");
        assert_eq!(fixture.revisions(), 1);
    }
}

#[test]
fn a_plain_prune_spares_an_old_version_that_a_newer_one_cannot_stand_in_for() {
    for (old, new) in [
        ("m-Q4_0.gguf mmproj-F16.gguf", "m-Q4_0.gguf=2"),
        ("m-00001-of-00002.gguf m-00002-of-00002.gguf", "m-00001-of-00002.gguf=2"),
        ("config.json model.safetensors tokenizer.json", "config.json=2 model.safetensors=2"),
        ("train.parquet test.parquet", "train.parquet=2"),
    ] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, old, 100);
        fixture.hold("a/m", 2, new, 90);
        fixture.harmless(|| fixture.ok("prune -y"));
    }
}

#[test]
fn a_replaced_revision_goes_unless_it_was_read_since_and_recently() {
    for (last_read, revisions) in [(None, 1), (Some(95), 1), (Some(60), 1), (Some(2), 2)] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, "config.json model.safetensors", 100);
        fixture.hold("a/m", 2, "config.json model.safetensors=2", 90);
        // Both revisions have this file, so its use tells nothing.
        set_last_read(&fixture.snapshot("a/m", 2).join("config.json"), HOUR);
        last_read.inspect(|days| set_last_read(&fixture.snapshot("a/m", 1).join("model.safetensors"), DAY * *days));
        let ran = fixture.ok("prune -y --json");
        assert_eq!((fixture.revisions(), reasons(&ran).len()), (revisions, revisions - 1), "{last_read:?}");
    }
}

#[test]
fn a_file_goes_with_its_revision_once_upstream_is_known_to_have_dropped_it() {
    let fixture = Fixture::new();
    fixture.hold("dataset:a/d", 1, "kept dropped", 100);
    fixture.hold("dataset:a/d", 2, "kept=2", 90);
    fixture.ok("prune -y");
    assert_eq!(fixture.revisions(), 2);
    let tree = [(path("kept"), hfcache::TreeEntry::new(1, git_sha1(b"")))].into();
    fixture.cache.write_tree(&repo("dataset:a/d"), &commit(2), &tree, &hfcache::Control::new()).unwrap();
    fixture.ok("prune -y");
    assert_eq!(fixture.revisions(), 1);
}

#[test]
fn a_version_that_was_used_by_its_commit_stays_until_detached_is_asked_for() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf", 100);
    fixture.ok(&format!("use a/m:Q4_0@{}", commit(1)));
    fixture.hold("a/m", 2, "m-Q4_0.gguf=2", 90);
    assert_eq!(reasons(&fixture.harmless(|| fixture.ok("prune -y --json"))), ["pinned"]);
    fixture.ok("prune -y --detached");
    assert_eq!(fixture.revisions(), 1);
}

#[test]
fn a_cap_sees_the_reads_of_other_programs_as_well_as_our_marks() {
    let fixture = Fixture::new();
    (0..6).for_each(|index| fixture.hold(&format!("a/m{index}"), 1, "m-Q4_0.gguf", 100 + index));
    fixture.ok("use a/m4:Q4_0");
    set_last_read(&fixture.snapshot("a/m5", 1).join("m-Q4_0.gguf"), DAY * 2);
    let plan = fixture.ok(&format!("prune --dry-run --max-size {}B", 3 * SIZE));
    let rows: Vec<&str> = plan.lines().into_iter().filter(|line| line.starts_with("  ")).collect();
    assert_eq!(
        rows.iter().map(|row| row.split_whitespace().next().unwrap()).collect::<Vec<_>>(),
        ["a/m3:Q4_0", "a/m2:Q4_0", "a/m1:Q4_0"]
    );
    assert!(rows.iter().all(|row| row.contains("65.5K") && row.contains("last used 3 months ago")), "{rows:?}");
    fixture.cap(3).exits(0);
    assert_eq!(fixture.held(), ["a/m0:Q4_0", "a/m4:Q4_0", "a/m5:Q4_0"]);
}

#[test]
fn our_own_reading_is_no_use() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "config.json m-Q4_0.gguf model.onnx model.safetensors", 100);
    for line in ["ls --models --json", "verify", "repair -y", "dedupe -y", "path a/m:Q4_0", "prune -y"] {
        fixture.run(line);
    }
    fixture.ok("prune -y --older-than 90d");
    assert_eq!(fixture.held(), [""; 0]);
}

#[test]
fn a_cap_takes_an_old_version_before_the_model_and_no_more_than_it_must() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf", 100);
    fixture.ok(&format!("use a/m:Q4_0@{}", commit(1)));
    fixture.hold("a/m", 2, "m-Q4_0.gguf=2 m-Q8_0.gguf", 90);
    let removed = fixture.cap(2).exits(0).json()["removed"].take();
    assert_eq!((&removed[0]["old_version"], removed.as_array().unwrap().len()), (&json!(true), 1));
    assert_eq!(fixture.held(), ["a/m:Q4_0", "a/m:Q8_0"]);
}

#[test]
fn free_and_older_than_evict_in_the_order_of_use() {
    for (options, left) in
        [("--free 30%", 2), ("--free 65536", 3), ("--older-than 25d", 2), ("--older-than 35d --free 1kB", 3)]
    {
        let fixture = Fixture::new();
        (1..=4).for_each(|index| fixture.hold(&format!("a/m{index}"), 1, "m-Q4_0.gguf", 10 * index));
        fixture.ok(&format!("prune -y {options}"));
        assert_eq!(fixture.held(), Vec::from_iter((1..=left).map(|index| format!("a/m{index}:Q4_0"))), "{options}");
    }
    let fixture = Fixture::new();
    for (options, cause) in [
        ("--free 120%", "more than the whole"),
        ("--free 20", "needs a unit"),
        ("--older-than 90", "90d"),
        ("--older-than 6m", "6mo"),
    ] {
        fixture.run(&format!("prune -y {options}")).exits(2).says(cause);
    }
}

#[test]
fn a_cap_counts_partial_downloads() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf", 10);
    fixture.plant_partial("a/other", SIZE, Duration::ZERO);
    fixture.run(&format!("prune -y --max-size {}B", SIZE * 3 / 2)).exits(0);
    assert_eq!(fixture.held(), [""; 0]);
    fixture.run(&format!("prune -y --max-size {}B", SIZE / 2)).exits(1).says("cannot be met");
}

#[test]
fn what_is_kept_stays_under_any_cap_until_it_is_let_go_or_named() {
    for (target, kept) in
        [("a/m:q8_0", &["a/m:Q8_0"][..]), ("hf://a/m/m-Q8_0.gguf", &["a/m:Q8_0"]), ("a/m", &["a/m:Q4_0", "a/m:Q8_0"])]
    {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf", 100);
        fixture.hold("a/new", 1, "m-Q4_0.gguf", 1);
        fixture.ok(&format!("keep {target}"));
        assert!(reasons(&fixture.cap(0).exits(1)).contains(&"kept".into()));
        fixture.ok("prune -y --detached --older-than 1d");
        assert_eq!(fixture.held(), kept);
        assert_ne!(fixture.ok("path a/m:Q8_0 --json").json()["projector"], Value::Null);
        assert_eq!(fixture.ok("ls --models --json").json()[0]["kept"], true);
        assert_eq!(fixture.ok("keep -q").lines().len(), 1);
        fixture.ok(&format!("unkeep {target} --dry-run"));
        fixture.ok(&format!("unkeep {target}"));
        fixture.run(&format!("unkeep {target}")).exits(1).says("not kept");
        fixture.cap(0).exits(0);
    }
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0.gguf", 100);
    fixture.run("keep a/m:Q5_0").exits(1).says("the cache has a/m:Q4_0, a/m:Q8_0");
    fixture.ok("keep a/m:Q4_0");
    fixture.ok("rm -y a/m:Q4_0");
    fixture.hold("a/m", 1, "m-Q4_0.gguf", 100);
    fixture.ok("keep").prints("Nothing is kept");
}

#[test]
fn a_keep_follows_its_name_to_a_new_version_and_to_another_cache() {
    let (fixture, other) = (Fixture::new(), Fixture::new());
    fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0.gguf", 100);
    fixture.ok("keep a/m:Q4_0");
    fixture.hold("a/m", 2, "m-Q4_0.gguf=2 m-Q8_0.gguf=2", 90);
    fixture.ok("prune -y");
    assert_eq!(fixture.revisions(), 1);
    fixture.run_with("copy a/m:Q8_0 --to", [other.root()]).exits(0);
    other.ok("keep").prints("Nothing is kept");
    fixture.run_with("move -y a/m:Q4_0 --to", [other.root()]).exits(0);
    other.cap(0).exits(1);
    assert_eq!((other.held(), fixture.ok("keep -q").out), (vec!["a/m:Q4_0".into()], String::new()));
}

#[test]
fn an_import_is_kept_from_the_start_even_if_its_record_is_lost() {
    let fixture = Fixture::new();
    let folder = write(&fixture.outside("tuned/model.safetensors"), weights(1)).with_file_name("");
    write(&folder.join("config.json"), "{}");
    fixture.run_with("import", [folder.as_os_str(), "me/tuned".as_ref()]).exits(0);
    backdate(fixture.root(), DAY * 400);
    for _ in 0..2 {
        assert_eq!(reasons(&fixture.harmless(|| fixture.cap(0).exits(1))), ["kept"]);
        std::fs::remove_dir_all(fixture.root().join(".locks")).unwrap_or_default();
    }
    fixture.ok("unkeep me/tuned");
    assert_eq!(fixture.cap(0).exits(0).json()["undo"], json!([]));
}

#[test]
fn exported_links_keep_their_files_while_they_exist() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0.gguf", 100);
    let folder = fixture.outside("studio");
    fixture.run_with("export a/m --link symbolic --include *Q4_0*", [&folder]).exits(0);
    assert_eq!(reasons(&fixture.cap(0).exits(1)), ["exported"]);
    assert!(folder.join("m-Q4_0.gguf").is_file() && fixture.held() == ["a/m:Q4_0"]);
    for target in ["a/m", "a/m:Q4_0"] {
        fixture.ok(&format!("rm --dry-run --no-truncate {target}")).prints(folder.to_str().unwrap());
    }
    std::fs::remove_file(folder.join("m-Q4_0.gguf")).unwrap();
    fixture.cap(0).exits(0);
}

#[test]
fn a_record_of_an_unknown_version_protects_its_repo() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf", 100);
    write(&fixture.root().join(".locks/models--a--m/.hfcache.0123456789abcdef.keep"), r#"{"format_version": 9}"#);
    fixture.harmless(|| fixture.cap(0).exits(1));
}

#[test]
fn a_root_that_comes_after_the_plan_still_counts() {
    for late in ["keep a/m:Q4_0", "use a/m:Q4_0"] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, "m-Q4_0-00001-of-00002.gguf m-Q4_0-00002-of-00002.gguf mmproj-F16.gguf", 100);
        let control = hfcache::Control::new();
        let plan = fixture.cache.plan_prune(hfcache::PruneOptions::new().max_size(0), &control).unwrap();
        fixture.ok(late);
        let (before, report) = (listing(fixture.root()), plan.execute(&control).unwrap());
        assert!(!report.meets_cap() && report.removed().is_empty() && listing(fixture.root()) == before, "{report:#?}");
    }
}

#[test]
fn a_program_keeps_all_that_its_model_loads_or_ends_whatever_signal_comes() {
    for (signal, survives) in [(Signal::KILL, true), (Signal::TERM, false), (Signal::HUP, false)] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0.gguf vocoder-F16.gguf", 100);
        let mut command = fixture.hfcache();
        command.args(["use", "a/m:Q4_0", "--", "sh", "-c", "echo running; exec cat"]).stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (input, mut output) = (child.stdin.take(), BufReader::new(child.stdout.take().unwrap()).lines());
        assert_eq!(output.next().unwrap().unwrap(), "running");
        assert_eq!(fixture.ok("ls --models --json").json()[0]["in_use"], true);
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        if survives {
            fixture.cap(0).exits(1);
            assert!(fixture.held() == ["a/m:Q4_0"] && fixture.snapshot("a/m", 1).join("vocoder-F16.gguf").is_file());
            drop(input);
        }
        // The program has ended when its output does, and the system frees its locks just after.
        assert!(output.next().is_none());
        assert!((0..100).any(|_| fixture.cap(0).status == 0));
    }
}

#[test]
fn another_client_that_downloads_one_quantization_does_not_block_the_removal_of_another() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf mmproj-F16.gguf", 1);
    let partial = fixture.plant_partial("a/m", 100, DAY);
    let lock = fixture.root().join(".locks/models--a--m").join(format!("{}.lock", etag_of(&[0; 100])));
    let lock = std::fs::File::open(write(&lock, "")).unwrap();
    lock.lock().unwrap();
    fixture.harmless(|| fixture.run("rm -y a/m:Q8_0").exits(1));
    fixture.ok("rm -y a/m:Q4_0");
    assert!(
        fixture.held() == ["a/m:Q8_0"]
            && partial.exists()
            && fixture.snapshot("a/m", 1).join("mmproj-F16.gguf").exists()
    );
}

#[test]
fn our_records_of_a_repo_go_with_it() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "README.md m-Q4_0.gguf", 1);
    for line in ["keep a/m", &format!("use a/m:Q4_0@{}", commit(1)), "use a/m:Q4_0 -- true"] {
        fixture.ok(line);
    }
    fixture.run_with("export a/m --link symbolic", [fixture.outside("links")]).exits(0);
    fixture.ok("rm -y a/m:Q4_0");
    let left = std::fs::read_dir(fixture.root().join(".locks/models--a--m")).unwrap().map(|it| it.unwrap().path());
    assert_eq!(
        left.filter(|path| path.extension().unwrap() != "lock").collect::<Vec<_>>(),
        [""; 0].map(std::path::PathBuf::from)
    );
    assert!(!fixture.folder("a/m").exists());
}

#[test]
#[cfg(feature = "hub")]
fn a_removal_tells_the_command_that_fetches_the_same_again() {
    let (Some(server), fixture) = (LoopbackHub::start(), Fixture::new()) else { return };
    let files = ["README.md", "big-Q4_0.gguf", "it's a note.txt", "tiny-Q4_0.gguf"];
    let run = |words: &[String]| Ran::of(fixture.hfcache().env("HF_ENDPOINT", &server.url).args(words)).exits(0);
    for (download, target) in [("a/m:tiny-Q4_0", "a/m:tiny-Q4_0"), ("a/m", "a/m"), ("a/m --exclude big*", "a/m@main")] {
        let commit = server.serve("a/m", &files.map(|name| (name, name.as_bytes())));
        run(&shlex::split(&format!("download {download}")).unwrap());
        let snapshot = fixture.folder("a/m").join("snapshots").join(commit.as_str());
        let before = listing(&snapshot);
        server.serve("a/m", &files.map(|name| (name, &b"newer"[..])));
        fixture.ok(&format!("rm --dry-run {target}"));
        let told = fixture.ok(&format!("rm -y {target}")).out;
        run(&shlex::split(told.lines().last().unwrap()).unwrap()[1..]);
        assert_eq!(listing(&snapshot), before, "{told}");
        // It was asked for by its commit now.
        fixture.harmless(|| fixture.ok("prune -y"));
        fixture.ok("rm -y a/m");
    }
}

#[test]
#[cfg(unix)]
fn a_dedupe_makes_no_model_look_used() {
    let fixture = Fixture::new();
    for name in ["a/m", "b/m"] {
        fixture.plant(name, 1, "m-Q4_0.gguf", &weights(1));
        fixture.plant_ref(name, "main", 1);
    }
    backdate(fixture.root(), 40 * DAY);
    assert_eq!(fixture.ok("dedupe -y --json").json()["freed_bytes"], weights(1).len());
    assert_eq!(fixture.ok("ls --models -q --filter accessed>30d").lines().len(), 2);
}
