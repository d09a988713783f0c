//! Checking without the network.

use hfcache::{Control, Tree, TreeEntry};

use crate::runner::*;
use crate::support::*;

/// Gives `gpt2` a file list.
fn list_files(fixture: &Fixture, files: &[(&str, &[u8])]) {
    let entry = |(name, bytes): &(&str, &[u8])| (path(name), TreeEntry::new(bytes.len() as u64, git_sha1(bytes)));
    let tree: Tree = files.iter().map(entry).collect();
    fixture.cache.write_tree(&repo("gpt2"), &commit(0xc1), &tree, &Control::new()).unwrap();
}

#[test]
#[cfg(unix)]
fn a_flipped_bit_is_named_and_fails_the_run() {
    let fixture = sample();
    fixture.harmless(|| fixture.ok("verify")).prints("Checked 9 files (253.6K) of the cache: 9 good.");
    corrupt(&fixture.snapshot("acme/bert", 0xa2).join("onnx/model.bin"));
    fixture.run("verify").exits(1).prints("corrupt  model/acme/bert@a2a2a2a2 onnx/model.bin").says("`hfcache repair`");
    let result = fixture.run("verify acme/bert --json").exits(1).json();
    assert_eq!(
        (&result["ok"], &result["findings"][0]["expected"]),
        (&false.into(), &sha256(&weights(2)).as_str().into())
    );
    fixture.ok("verify acme/words --type dataset");
}

#[test]
#[cfg(unix)]
fn a_repo_means_main_unless_more_is_asked_for_or_main_is_not_cached() {
    let fixture = sample();
    corrupt(&fixture.snapshot("acme/bert", 0xa1).join("config.json"));
    fixture.ok("verify acme/bert").says("2 cached revisions; --all-revisions");
    fixture.run("verify acme/bert --all-revisions").exits(1).prints("3 good, 1 corrupt");
    fixture.run(&format!("verify acme/bert --revision {}", commit(0xa1))).exits(1).prints("1 good, 1 corrupt");
    let result = fixture.ok("verify datasets/acme/words --json").json();
    assert_eq!(result["path"], fixture.snapshot("dataset:acme/words", 0xd1).to_str().unwrap());
}

#[test]
#[cfg(unix)]
fn a_link_that_leads_nowhere_is_damage() {
    let fixture = sample();
    std::fs::remove_file(fixture.blob("gpt2", &[b'g'; 500])).unwrap();
    fixture.run("verify gpt2").exits(1).prints("missing  model/gpt2@c1c1c1c1 config.json").says("1 missing file");
}

#[test]
fn missing_and_extra_files_fail_only_when_asked() {
    let fixture = sample();
    fixture.store("gpt2", 0xc1, "notes.txt", b"mine");
    list_files(&fixture, &[("config.json", &[b'g'; 500]), ("vocab.txt", b"words")]);
    fixture.ok("verify gpt2").says("never downloaded: vocab.txt").says("not in the commit: notes.txt");
    fixture.run("verify gpt2 --fail-on-missing-files").exits(1).prints("vocab.txt").says("found 1 missing file");
    fixture.run("verify gpt2 --fail-on-extra-files").exits(1).prints("notes.txt").says("found 1 extra file");
}

#[test]
fn a_local_folder_is_checked_against_what_its_download_recorded() {
    let fixture = Fixture::new();
    let folder = fixture.outside("local");
    let file = write(&folder.join("config.json"), "{}");
    let record = format!("{}\n{}\n1700000000.0\n", commit(1), git_sha1(b"{}"));
    write(&folder.join(".cache/huggingface/download/config.json.metadata"), record);
    fixture.run_with("verify gpt2 --token secret --local-dir", [&folder]).exits(0).prints("1 good");
    corrupt(&file);
    fixture.run_with("verify gpt2 --local-dir", [&folder]).exits(1).prints("corrupt  config.json");
    fixture.run_with("verify gpt2 --cache-dir . --local-dir", [&folder]).exits(2);
}

#[test]
fn what_is_not_cached_is_no_success() {
    let fixture = sample();
    fixture.run("verify acme/bret").exits(1).says("did you mean model/acme/bert?");
    fixture.run("verify acme/bert --revision dev").exits(1).says("no cached revision");
    fixture.run("verify --revision main").exits(2);
    fixture.run("verify --type dataset").exits(2);
}

#[test]
fn a_check_that_cannot_be_made_does_not_pass() {
    let fixture = sample();
    let in_home = |line: &str| Ran::of(fixture.hfcache().current_dir(fixture.outside("")).args(line.split(' ')));
    write(&fixture.outside("plain/config.json"), "{}");
    std::fs::create_dir_all(fixture.snapshot("acme/empty", 1)).unwrap();
    for line in [
        "gpt2 --fail-on-missing-files",
        "gpt2 --fail-on-extra-files",
        "acme/empty --fail-on-missing-files",
        "--fail-on-extra-files",
        "gpt2 --local-dir plain --fail-on-missing-files",
        "gpt2 --local-dir plain",
    ] {
        assert_eq!(in_home(&format!("verify {line} --json")).exits(1).says("--remote").json()["ok"], false, "{line}");
    }
    for line in ["gpt2 --revision v1", "gpt2@v1"] {
        in_home(&format!("verify {line} --local-dir plain")).exits(2).says("--remote");
    }
    let folder = in_home("verify --local-dir plain --json").json()["path"].as_str().unwrap().to_owned();
    assert!(std::path::Path::new(&folder).is_absolute(), "{folder}");
}

#[test]
fn json_names_the_repo_and_the_one_commit() {
    let fixture = sample();
    for (line, id, number) in [
        ("verify acme/bert", "model/acme/bert", Some(0xa2)),
        ("verify acme/bert --all-revisions", "model/acme/bert", None),
        ("verify dataset/acme/words", "dataset/acme/words", Some(0xd1)),
        ("path acme/bert", "model/acme/bert", Some(0xa2)),
        ("path gpt2 config.json", "model/gpt2", Some(0xc1)),
    ] {
        let result = fixture.ok(&format!("{line} --json")).json();
        let expected = number.map(|number| commit(number).to_string());
        assert_eq!((result["id"].as_str(), result["revision"].as_str()), (Some(id), expected.as_deref()), "{line}");
    }
}

#[test]
fn a_tree_past_a_limit_fails_the_check_and_says_which_limit() {
    let fixture = Fixture::new();
    fixture.store("acme/a", 1, "a", b"a");
    let tree = fixture.folder("acme/a").join(format!("trees/{}.json", commit(1)));
    let entries = r#""a":{"size":1,"blob_id":"a"},"#.repeat(hfcache::limits::MAX_TREE_ENTRIES);
    write(&tree, format!(r#"{{"format_version":1,"files":{{{entries}"b":{{"size":1,"blob_id":"a"}}}}}}"#));
    assert!(Ran::of(fixture.command(HFCACHE).arg("verify")).exits(1).err.contains("limit of 1048576 files"));
    let file = std::fs::File::options().write(true).open(&tree).unwrap();
    file.set_len(hfcache::limits::MAX_TREE_BYTES + 1).unwrap();
    assert!(Ran::of(fixture.command(HFCACHE).arg("verify")).exits(1).err.contains("the limit is 268435456"));
}
