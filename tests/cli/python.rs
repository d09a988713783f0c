//! Both programs on the same caches.

use serde_json::Value;

use crate::runner::*;
use crate::support::*;

/// The sample, with a shared file in two repos, a shared file that none uses, and a partial download.
fn cache() -> Fixture {
    let fixture = sample();
    fixture.store_aged("acme/bert-fork", 0xf1, "model.bin", &weights(2), (2, 3));
    fixture.store_aged("kernel:acme/flash", 0xf2, "build.toml", b"[general]", (10, 10));
    fixture.plant_ref("acme/bert-fork", "main", 0xf1);
    fixture.plant_ref("kernel:acme/flash", "main", 0xf2);
    fixture.store("acme/gone", 0xf3, "model.bin", &weights(9));
    std::fs::remove_dir_all(fixture.folder("acme/gone")).unwrap();
    fixture.plant_partial("gpt2", 700, DAY);
    fixture
}

fn hf(fixture: &Fixture, line: &str) -> Option<Ran> {
    let mut command = fixture.command(python_tool("hf")?);
    Some(Ran::of(command.env("HF_HUB_OFFLINE", "1").arg("cache").args(line.split_whitespace())).exits(0))
}

/// Python's prune takes every revision that no ref names, which ours does only when asked.
fn ours_for(line: &str) -> String {
    line.replacen("prune", "prune --detached", 1)
}

#[track_caller]
fn assert_holds(ours: &Value, theirs: &Value, line: &str) {
    match theirs {
        Value::Object(theirs) => {
            theirs.iter().for_each(|(key, value)| assert_eq!(&ours[key], value, "{key} of {line}"))
        }
        Value::Array(rows) => {
            assert_eq!(ours.as_array().unwrap().len(), rows.len(), "{line}: {ours} against {theirs}");
            rows.iter().enumerate().for_each(|(index, row)| assert_holds(&ours[index], row, line));
        }
        _ => panic!("{line} gave {theirs}"),
    }
}

fn compare_json(fixture: &Fixture, lines: &[&str]) {
    for line in lines.iter().map(|line| format!("{line} --format json")) {
        let Some(theirs) = hf(fixture, &line) else { return };
        assert_holds(&fixture.ok(&ours_for(&line)).json(), &theirs.json(), &line);
    }
}

fn compare_text(fixture: &Fixture, lines: &[&str]) {
    for line in lines {
        let Some(theirs) = hf(fixture, line) else { return };
        assert_eq!(fixture.ok(&ours_for(line)).out, theirs.out, "{line}");
    }
}

#[test]
fn ls_has_pythons_keys_values_and_order_under_every_sort() {
    let lines = [
        "ls",
        "list --revisions",
        "ls --sort name",
        "ls --sort size",
        "ls --sort size:asc --limit 3",
        "ls --sort accessed",
        "ls --sort modified:asc",
        "ls --revisions --sort name:desc",
        "ls --revisions --sort size",
        "ls --revisions --sort accessed:asc",
        "ls --revisions --sort modified",
    ];
    compare_json(&cache(), &lines);
}

#[test]
fn ls_filters_as_python_does() {
    let lines = [
        "ls -f size>100kb",
        "ls -f size=500",
        "ls -f size!=500 -f size<=1500",
        "ls --filter accessed>30d",
        "ls --filter modified<2mo --filter type=MODEL",
        "ls --filter refs=v1",
        "ls --filter size>1T",
        "ls --revisions --filter accessed<1w",
        "ls --revisions --filter modified>=13w",
        "ls --revisions --filter refs=refs/pr/1",
        "ls --revisions --no-revisions --no-show-warnings --no-truncate --limit 0",
    ];
    compare_json(&cache(), &lines);
}

#[test]
fn quiet_output_is_pythons() {
    let lines = [
        "ls -q",
        "ls --quiet --revisions",
        "ls -q --sort size --filter type=model",
        "ls --format quiet --revisions --sort modified:asc --limit 2",
        "ls -q --filter accessed>9y",
        "rm model/gpt2 --dry-run -q",
        "prune --dry-run -q",
    ];
    compare_text(&cache(), &lines);
}

#[test]
fn the_agent_table_has_pythons_rows() {
    let fixture = cache();
    for line in ["ls --format agent", "ls --revisions --format agent"] {
        let Some(theirs) = hf(&fixture, line) else { return };
        let table = |ran: &Ran| ran.out.split("\n\n").next().unwrap().to_owned();
        assert_eq!(table(&fixture.ok(line)), table(&theirs));
    }
}

#[test]
fn dry_runs_count_what_python_counts() {
    let fixture = cache();
    let by_hash = format!("rm {} {} --dry-run", commit(0xa1), commit(0xc1).as_str().to_uppercase());
    let lines = [
        "prune --dry-run",
        "rm model/acme/bert --dry-run",
        "rm model/acme/bert model/acme/bert-fork dataset/acme/words --dry-run",
        "rm hf://spaces/acme/demo --dry-run",
        "rm hf://models/acme/bert/config.json hf://Zed/Tiny-GGUF/tiny-Q8_0.gguf --dry-run",
    ];
    fixture.harmless(|| {
        compare_json(&fixture, &lines);
        compare_json(&sample(), &[&by_hash]);
        fixture.ok("ls")
    });
}

#[test]
fn deleting_reports_and_leaves_what_python_does() {
    let (ours, theirs) = (cache(), cache());
    for line in ["prune -y --json", "rm model/acme/bert -y --json", "rm hf://Zed/Tiny-GGUF/tiny-Q8_0.gguf -y --json"] {
        let Some(expected) = hf(&theirs, line) else { return };
        assert_holds(&ours.ok(&ours_for(line)).json(), &expected.json(), line);
    }
    let (Some(left), Some(expected)) = (hf(&ours, "ls --json"), hf(&theirs, "ls --json")) else { return };
    assert_eq!((left.json(), left.err), (expected.json(), String::new()));
}

#[test]
fn ages_are_worded_as_python_words_them() {
    let fixture = Fixture::new();
    // Each is far enough from the next wording to outlast a slow run.
    for (index, minutes) in
        [62, 100, 1380, 1420, 9000, 9500, 60_000, 70_000, 480_000, 500_000, 900_000].into_iter().enumerate()
    {
        let name = format!("acme/aged{index}");
        fixture.plant(&name, 1, "file", b"x");
        backdate(&fixture.folder(&name), HOUR / 60 * minutes);
    }
    compare_json(&fixture, &["ls"]);
}

#[test]
fn verify_has_pythons_keys_and_values() {
    let (Some(server), Some(program)) = (LoopbackHub::start(), python_tool("hf")) else { return };
    let fixture = Fixture::new();
    server.serve("acme/bert", &[("config.json", b"{}"), ("model.bin", &weights(1))]);
    let hf =
        |line: &str| Ran::of(fixture.command(&program).env("HF_ENDPOINT", &server.url).args(line.split(' '))).exits(0);
    hf("download acme/bert");
    fixture.store("acme/bert", 0xa1, "config.json", b"detached");
    let line = "verify acme/bert --repo-type model --fail-on-missing-files --fail-on-extra-files --json";
    assert_holds(&fixture.ok(line).json(), &hf(&format!("cache {line}")).json(), line);
}
