//! `import` and `export`.

use serde_json::json;

use crate::runner::*;
use crate::support::*;

/// Runs a line in the folder beside the cache.
fn run_beside(fixture: &Fixture, line: &str) -> Ran {
    Ran::of(fixture.hfcache().current_dir(fixture.outside("")).args(line.split(' ')))
}

#[test]
fn a_folder_goes_in_and_comes_out_the_same() {
    let fixture = Fixture::new();
    write(&fixture.outside("in/config.json"), "{}");
    write(&fixture.outside("in/onnx/model.bin"), weights(1));
    let imported = run_beside(&fixture, "import in acme/own --json").exits(0).says("derived from the content").json();
    assert_eq!((&imported["files"], &imported["ref"]), (&json!(2), &json!("main")));
    assert_eq!(fixture.ok("path acme/own").out.trim(), imported["path"]);
    run_beside(&fixture, "export acme/own out").exits(0).prints("Exported 2 files (65.5K)");
    let exported = run_beside(&fixture, "export acme/own out --json").exits(0).json();
    assert!(std::path::Path::new(exported["path"].as_str().unwrap()).is_absolute(), "{exported}");
    assert_eq!(listing(&fixture.outside("out")), listing(&fixture.outside("in")));
}

#[test]
fn import_takes_a_commit_and_a_ref_and_says_when_a_ref_moves() {
    let fixture = sample();
    write(&fixture.outside("in/train.txt"), "new");
    let line = format!("import in acme/words --type dataset --ref V1 --commit {}", commit(0xd2));
    run_beside(&fixture, &line).exits(0).says(&format!("V1 has moved; it named {}", commit(0xd1)));
    assert_eq!(fixture.read("dataset:acme/words", 0xd2, "train.txt").unwrap(), b"new");
    run_beside(&fixture, "import in acme/own --no-ref").exits(0);
    fixture.run("path acme/own").exits(1);
    fixture.harmless(|| run_beside(&fixture, "import in acme/own --commit abc")).exits(2).says("40 hex digits");
    fixture.harmless(|| run_beside(&fixture, "import none acme/own")).exits(1).says("none");
}

#[test]
fn export_selects_files_and_overwrites_only_when_asked() {
    let fixture = sample();
    let mine = write(&fixture.outside("out/config.json"), "mine");
    run_beside(&fixture, "export acme/bert out").exits(1).says("--overwrite");
    assert_eq!(std::fs::read(&mine).unwrap(), b"mine");
    run_beside(&fixture, "export acme/bert out --overwrite --exclude onnx/").exits(0).prints("Exported 1 file ");
    assert_eq!(std::fs::read(&mine).unwrap(), b"{}");
    run_beside(&fixture, "export acme/bert out --include *.gguf").exits(1).says("no cached file");
    run_beside(&fixture, "export acme/bret out").exits(1).says("did you mean model/acme/bert?");
}
