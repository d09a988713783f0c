//! Repairing and deduplicating.

use crate::runner::*;
use crate::support::*;

#[test]
fn repair_asks_first_and_mends_only_the_named_repo() {
    let fixture = sample();
    let untidy = |name, number| write(&fixture.folder(name).join("refs/main"), format!("{}\r\n", commit(number)));
    let (named, other) = (untidy("gpt2", 0xc1), untidy("acme/bert", 0xa2));
    fixture.harmless(|| fixture.run("repair gpt2")).exits(1).says("--yes");
    fixture
        .harmless(|| fixture.ok("repair gpt2 --dry-run"))
        .prints("main: damaged (Python reads only the bare commit)");
    fixture.harmless(|| fixture.run("repair GPT2 -y")).exits(1).says("did you mean model/gpt2?");
    assert_eq!(fixture.ok("repair gpt2 -y --json").json()["problems_repaired"], 1);
    assert_eq!([named, other].map(|path| path.metadata().unwrap().len()), [40, 42]);
}

#[test]
#[cfg(unix)]
fn repair_names_the_corrupt_file_that_it_drops_and_a_quick_one_does_not_look() {
    let fixture = sample();
    corrupt(&fixture.snapshot("acme/bert", 0xa2).join("onnx/model.bin"));
    fixture.harmless(|| fixture.ok("repair --quick -y")).prints("Nothing to repair.");
    fixture.ok("repair -y").prints("remove onnx/model.bin at a2a2a2a2: corrupt").says("next download");
    fixture.ok("verify").prints("8 good");
}

#[test]
#[cfg(unix)]
fn many_faults_of_one_kind_are_one_line() {
    let fixture = Fixture::new();
    for index in 0..20_u8 {
        let file = fixture.plant("acme/moved", 1, &format!("shard{index}"), &[index]);
        link(fixture.blob("acme/moved", &[index]), &file);
    }
    let ran = fixture.ok("repair -y").prints("model/acme/moved  0B  relink 20 files: odd link");
    assert_eq!(ran.lines().len(), 3);
}

#[test]
fn damage_that_stays_fails_the_repair() {
    let fixture = sample();
    write(&fixture.folder("gpt2").join("refs/main"), format!("{}\n", commit(0xc1)));
    let _hold = fixture.cache.hold(&repo("gpt2"), &hfcache::Control::new()).unwrap();
    fixture.run("repair -y").exits(1).says("busy").says("1 problem cannot be repaired now");
}

#[test]
#[cfg(unix)]
fn what_cannot_be_looked_into_is_neither_verified_nor_repaired_and_fails_both() {
    let fixture = sample();
    write(&fixture.snapshot("gpt2", 0xc1).join("d/".repeat(hfcache::limits::MAX_PATH_DEPTH + 1)).join("file"), "x");
    fixture.run("verify").exits(1).says("past the limit");
    fixture.run("repair -y").exits(1).prints("past the limit").says("1 problem cannot");
    fixture.ok("repair acme/bert -y");
}

#[test]
#[cfg(unix)]
fn dedupe_asks_first_and_reports_what_it_freed() {
    let fixture = Fixture::new();
    for name in ["acme/a", "acme/b", "acme/c"] {
        fixture.plant(name, 1, "model.bin", &weights(1));
    }
    fixture.harmless(|| fixture.run("dedupe")).exits(1).says("--yes");
    fixture.harmless(|| fixture.ok("dedupe -y --min-size 1MB")).prints("Nothing to share.");
    assert_eq!(fixture.harmless(|| fixture.ok("dedupe --dry-run --json")).json()["size_bytes"], 4 * LARGE);
    fixture.ok("dedupe -y").prints("Shared 3 files; freed 131.1K.");
    assert_eq!(fixture.scan().size_on_disk(), 2 * LARGE as u64);
    Ran::of(fixture.hfcache().arg("dedupe").env("HF_HUB_DISABLE_XET", "1")).exits(1).says("HF_HUB_DISABLE_XET");
}

#[test]
fn repair_says_where_it_has_set_each_edit_aside() {
    let fixture = sample();
    let edit = |text: &str| write(&fixture.snapshot("gpt2", 0xc1).join("config.json"), text);
    fixture.store("gpt2", 0xc1, "config.json", b"{}");
    let tree = hfcache::Tree::from([(path("config.json"), hfcache::TreeEntry::new(2, git_sha1(b"{}")))]);
    fixture.cache.write_tree(&repo("gpt2"), &commit(0xc1), &tree, &hfcache::Control::new()).unwrap();
    edit("mine");
    let planned = fixture.harmless(|| fixture.ok("repair --dry-run --json")).json()["set_aside"][0].clone();
    let copy = planned.as_str().unwrap();
    fixture.ok("repair -y").prints(&format!("An edited file is set aside as {copy}\n"));
    assert_eq!(std::fs::read_to_string(copy).unwrap(), "mine");
}
