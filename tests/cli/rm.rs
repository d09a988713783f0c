//! Removing what is named, and nothing else.

use hfcache::Control;
use serde_json::json;

use crate::runner::*;
use crate::support::*;

#[test]
fn the_plan_has_one_line_for_each_thing_that_was_named() {
    let fixture = sample();
    let line = "rm model/Zed/Tiny-GGUF a1a1 hf://acme/bert/onnx/model.bin --dry-run";
    let expected = "\
Plan: delete 1 repo, 2 revisions and 1 file; free 251.1K.
  model/Zed/Tiny-GGUF  120.0K  remove the whole repo (1 revision)
  model/acme/bert       65.5K  remove revision a1a1a1a1
  model/acme/bert       65.5K  remove onnx/model.bin at a2a2a2a2
Dry run: nothing was changed.
";
    assert_eq!(fixture.harmless(|| fixture.ok(line)).out, expected);
}

#[test]
fn the_lines_of_a_plan_add_up_to_what_is_freed() {
    let fixture = sample();
    let before = fixture.scan().size_on_disk();
    let result =
        fixture.ok("rm model/gpt2 a1a1 hf://acme/bert/config.json hf://Zed/Tiny-GGUF/tiny-Q8_0.gguf -y --json").json();
    let lines: u64 =
        result["changes"].as_array().unwrap().iter().map(|line| line["size_bytes"].as_u64().unwrap()).sum();
    assert_eq!(result["freed_bytes"], lines);
    assert_eq!(before - fixture.scan().size_on_disk(), lines);
}

#[test]
fn without_a_terminal_or_yes_nothing_changes() {
    let fixture = sample();
    let answer = write(&fixture.outside("answer"), "y\n");
    for line in ["rm model/gpt2", "rm model/gpt2 --json", "prune --detached", "rm model/gpt2 --dry-run --no-dry-run"] {
        let piped = std::fs::File::open(&answer).unwrap();
        fixture.harmless(|| Ran::of(fixture.hfcache().args(line.split(' ')).stdin(piped))).exits(1).says("--yes");
    }
    fixture.harmless(|| fixture.ok("rm model/gpt2 --dry-run --yes"));
}

#[test]
fn what_ls_prints_can_be_removed_even_when_it_is_nothing() {
    let fixture = sample();
    for expected in ["Deleted 1 repo and 1 revision; freed 120.0K.", "Nothing to delete."] {
        let stale = fixture.ok("ls --filter accessed>1y -q");
        fixture.run_with("rm -y", stale.lines()).exits(0).prints(expected);
        assert_eq!(fixture.scan().repos().len(), 4);
    }
    fixture.run("rm").exits(2);
}

#[test]
fn a_near_miss_gets_the_nearest_names_and_deletes_nothing() {
    let fixture = sample();
    for (typed, status, advice) in [
        ("model/acme/bret", 1, "did you mean model/acme/bert?"),
        ("model/zed/tiny-gguf", 1, "did you mean model/Zed/Tiny-GGUF?"),
        ("model/acme/words", 1, "did you mean dataset/acme/words?"),
        ("model/tiny", 1, "did you mean model/Zed/Tiny-GGUF?"),
        ("acme/words", 1, "did you mean dataset/acme/words?"),
        ("modle/acme/bert", 2, "did you mean model/acme/bert?"),
        ("model/other/thing", 1, "`hfcache ls` lists"),
        ("hf://Zed/Tiny-GGUF/tiny-q8_0.gguf", 1, "did you mean tiny-Q8_0.gguf"),
        ("model/gpt2@dev", 1, "model/gpt2 is cached at c1c1"),
        ("0123abcd", 1, "`hfcache ls --revisions`"),
        ("model/gpt2\nmodel/acme/bert", 2, "no quotes around"),
    ] {
        fixture.harmless(|| fixture.run_with("rm -y", [typed])).exits(status).says(advice);
    }
}

#[test]
fn a_target_that_is_not_cached_fails_the_run_and_the_rest_goes() {
    let fixture = sample();
    let result = fixture.run("rm model/gpt2 model/acme/none -y --json").exits(1).json();
    assert_eq!((&result["repos_deleted"], &result["not_cached"]), (&json!(1), &json!(["model/acme/none"])));
    assert!(!fixture.folder("gpt2").exists());
}

#[test]
fn a_target_that_cannot_be_read_stops_all_of_them() {
    let fixture = sample();
    fixture.harmless(|| fixture.run("rm model/gpt2 model/../x -y")).exits(2);
}

#[test]
fn a_hash_that_two_repos_hold_is_refused_with_both() {
    let fixture = sample();
    fixture.store("acme/fork", 0xc1, "config.json", b"{}");
    let ran = fixture.harmless(|| fixture.run(&format!("rm {} -y", commit(0xc1))));
    ran.exits(1).says("model/acme/fork@c1c1").says("model/gpt2@c1c1");
}

#[test]
fn a_busy_repo_stays_and_fails_the_run() {
    let fixture = sample();
    let _hold = fixture.cache.hold(&repo("gpt2"), &Control::new()).unwrap();
    let result = fixture.run("rm model/gpt2 space/acme/demo -y --json").exits(1).says("model/gpt2: spared").json();
    assert_eq!((&result["repos_deleted"], &result["freed_bytes"]), (&json!(1), &json!(1500)));
    assert_eq!(result["spared"][0]["reason"], "busy");
    assert!(fixture.read("gpt2", 0xc1, "config.json").is_some());
}

#[test]
fn a_young_partial_keeps_its_repo_until_the_minimum_age_is_lowered() {
    let fixture = sample();
    let partial = fixture.plant_partial("gpt2", 700, HOUR / 60);
    fixture.run("rm model/gpt2 -y").exits(1).prints("Spared:").prints("recent").says("--min-age 0");
    assert!(partial.exists());
    fixture.ok("rm model/gpt2 -y --min-age 0");
    assert!(!fixture.folder("gpt2").exists());
}

#[test]
#[cfg(unix)]
fn the_plan_says_why_a_shared_file_frees_nothing() {
    let fixture = sample();
    fixture.store("acme/fork", 0xf1, "model.bin", &weights(2));
    fixture.ok("rm model/acme/fork -y").prints("1 shared file: in use (models--acme--bert/").prints("freed 0B.");
}

#[test]
#[cfg(unix)]
fn a_linked_repo_loses_only_its_link_and_the_plan_says_so() {
    let fixture = sample();
    let elsewhere = fixture.outside("disk");
    std::fs::rename(fixture.folder("gpt2"), &elsewhere).unwrap();
    link(&elsewhere, &fixture.folder("gpt2"));
    fixture.ok("rm model/gpt2 -y").prints("only the link goes").prints("freed 0B.");
    assert!(elsewhere.join("refs/main").exists());
}

#[test]
fn a_stray_snapshot_that_is_named_like_a_ref_has_a_spelling_of_its_own() {
    let fixture = sample();
    let stray = fixture.folder("gpt2").join("snapshots/main");
    for name in ["a", "b c", "d"] {
        write(&stray.join(name), "stray");
    }
    fixture.harmless(|| fixture.run("rm model/gpt2@main -y")).exits(1).says("model/gpt2@snapshots/main");
    let files = fixture.ok("ls gpt2 --files -q --filter name=[ab]*");
    fixture.run_with("rm -y", files.lines()).exits(0).prints("Deleted 2 files");
    fixture.ok("ls gpt2 --revisions -q").prints("model/gpt2@snapshots/main\n");
    fixture.ok("rm model/gpt2@snapshots/main -y");
    assert!(!stray.exists());
    fixture.ok("path gpt2 config.json");
}
