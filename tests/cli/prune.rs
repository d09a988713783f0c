//! Pruning, and the size cap.

use crate::runner::*;
use crate::support::*;

const ALL: [&str; 5] =
    ["dataset/acme/words", "model/Zed/Tiny-GGUF", "model/acme/bert", "model/gpt2", "space/acme/demo"];

#[test]
fn the_plan_counts_leftovers_and_says_what_is_spared() {
    let fixture = sample();
    let old = [100, 200, 300].map(|size| fixture.plant_partial("gpt2", size, DAY));
    let young = fixture.plant_partial("gpt2", 50, HOUR / 2);
    let expected = "\
Plan: delete 1 revision and 3 partial downloads; free 66.1K.
  model/acme/bert  65.5K  remove revision a1a1a1a1: detached (it holds the last copy of acme/bert:model.bin)
  model/gpt2        600B  remove 3 partial downloads: abandoned
Spared:
  model/gpt2  1 partial download: recent (a client may still be at work on it)
Deleted 1 revision and 3 partial downloads; freed 66.1K.
To fetch the same again:
  hfcache download acme/bert:model.bin --revision a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1a1
";
    assert_eq!(fixture.ok("prune -y --detached").out, expected);
    assert!(young.exists() && !old.iter().any(|path| path.exists()));
    assert_eq!(fixture.ok("prune -y --min-age 10m --json").json()["incomplete_deleted"], 1);
    fixture.ok("prune").prints("Nothing to delete.");
}

#[test]
fn the_last_copy_of_a_file_gets_a_warning_in_every_format_and_can_be_kept() {
    let fixture = sample();
    for format in ["human", "json", "quiet"] {
        fixture
            .ok(&format!("prune --detached --dry-run --format {format}"))
            .says("last copy of acme/bert:model.bin; --keep-last-copy");
    }
    fixture.harmless(|| fixture.ok("prune -y --detached --keep-last-copy")).prints("revision a1a1a1a1: last copy");
    fixture.harmless(|| fixture.ok("prune -y"));
}

#[test]
fn a_cap_takes_the_least_recently_used_first() {
    let fixture = sample();
    let result = fixture.ok("prune --max-size 0.1MB -y --json").json();
    assert_eq!(result["size_after_bytes"], fixture.scan().size_on_disk());
    assert_eq!(fixture.ok("ls -q").lines(), [ALL[0], ALL[2], ALL[3]]);
}

#[test]
fn a_cap_that_cannot_be_met_is_said_and_fails_the_run() {
    let fixture = sample();
    let line = "prune --max-size 100kb --protect zed/tiny-gguf --protect dataset/acme/words";
    let planned = fixture.harmless(|| fixture.run(&format!("{line} --dry-run --json"))).exits(1);
    assert_eq!(planned.json()["meets_cap"], false);
    fixture.run(&format!("{line} -y")).exits(1).says("the cap of 100.0K cannot be met: 120.5K");
    assert_eq!(fixture.ok("ls -q").lines(), ALL[..2]);
}

#[test]
fn a_cap_that_a_busy_repo_spoils_is_not_reported_as_met() {
    let fixture = sample();
    let _hold = fixture.cache.hold(&repo("Zed/Tiny-GGUF"), &hfcache::Control::new()).unwrap();
    fixture.run("prune --max-size 100kb -y").exits(1).says("busy").says("cannot be met");
}

#[test]
fn a_mistyped_protection_stops_the_prune() {
    let fixture = sample();
    let ran = fixture.harmless(|| fixture.run("prune --max-size 0 --protect Zed/Tiny-GUFF -y"));
    ran.exits(1).says("did you mean model/Zed/Tiny-GGUF?");
    fixture.ok("prune --protect not/downloaded-yet -y --detached").says("not cached").prints("Deleted 1 revision");
}

#[test]
fn protecting_an_organisation_stops_the_prune() {
    let fixture = sample();
    for name in ["acme", "ACME/", "acne", "datasets/acme", "https://huggingface.co/acme"] {
        let ran = fixture.harmless(|| fixture.run(&format!("prune --max-size 1B --protect {name} -y")));
        ran.exits(1).says("not an organisation").says("model/acme/bert");
    }
    fixture.ok("prune --protect Zed -y --detached").says("not cached").prints("Deleted 1 revision");
}

#[test]
fn a_small_cap_needs_a_unit() {
    let fixture = sample();
    for cap in ["50", "0.5", "999"] {
        let ran = fixture.harmless(|| fixture.run(&format!("prune -y --max-size {cap}")));
        ran.exits(2).says(&format!("write {cap}GB, or {cap}B"));
    }
    for cap in ["0", "50B", "1000"] {
        fixture.ok(&format!("prune --dry-run --max-size {cap}"));
    }
}
