//! `path` and `env`.

use serde_json::json;

use crate::runner::*;
use crate::support::*;

#[test]
fn path_prints_only_the_path() {
    let fixture = sample();
    let line = |path: std::path::PathBuf| format!("{}\n", path.display());
    let (new, old) = (fixture.snapshot("acme/bert", 0xa2), fixture.snapshot("acme/bert", 0xa1));
    assert_eq!(fixture.ok("path acme/bert").out, line(new.clone()));
    assert_eq!(
        fixture.ok("path acme/bert onnx/model.bin --revision refs/pr/1").out,
        line(new.join("onnx").join("model.bin"))
    );
    assert_eq!(fixture.ok(&format!("path acme/bert --revision {}", commit(0xa1))).out, line(old));
    let found = fixture.ok("path acme/words train.txt --type dataset --revision V1 --json").json();
    assert_eq!((&found["state"], &found["size_bytes"]), (&json!("cached"), &json!(500)));
}

#[test]
fn a_miss_is_1_and_says_which_part_is_not_cached() {
    let fixture = sample();
    for (line, advice) in [
        ("path acme/bret config.json", "did you mean model/acme/bert?"),
        ("path acme/words", "did you mean dataset/acme/words?"),
        ("path dataset/acme/words train.txt", "is cached at d1d1"),
        ("path acme/bert confg.json", "did you mean config.json?"),
        ("path acme/bert model.bin", "another revision has it"),
    ] {
        assert_eq!(fixture.run(line).exits(1).says(advice).out, "");
    }
    assert_eq!(fixture.run("path gpt2 none --json").exits(1).json()["state"], "miss");
}

#[test]
fn a_file_that_is_known_to_be_absent_is_3() {
    let fixture = sample();
    write(&fixture.folder("gpt2").join(".no_exist").join(commit(0xc1).as_str()).join("vocab.txt"), "");
    assert_eq!(fixture.run("path gpt2 vocab.txt").exits(3).out, "");
    assert_eq!(fixture.run("path gpt2 vocab.txt --json").exits(3).json()["state"], "absent");
}

#[test]
fn env_names_what_set_each_value_and_shows_no_token() {
    let fixture = Fixture::new();
    let (other, mut command) = (fixture.outside("other"), fixture.hfcache());
    command.env("TRANSFORMERS_OFFLINE", "yes").env("HF_TOKEN", "hf_secret");
    let ran = Ran::of(command.args(["env", "--json", "--cache-dir"]).arg(&other)).exits(0);
    for row in [
        json!({"name": "hub", "value": other, "source": "--cache-dir"}),
        json!({"name": "assets", "value": fixture.outside("assets"), "source": "HF_HOME"}),
        json!({"name": "offline", "value": true, "source": "TRANSFORMERS_OFFLINE"}),
        json!({"name": "disable_symlinks", "value": false, "source": "default"}),
    ] {
        assert!(ran.json().as_array().unwrap().contains(&row), "{row} is not in {}", ran.out);
    }
    assert!(!ran.out.contains("hf_secret"));
}
