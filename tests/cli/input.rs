//! Arguments as people type them.

use crate::runner::*;
use crate::support::*;

#[test]
fn a_size_may_be_spelled_in_many_ways() {
    let fixture = sample();
    let sizes = [
        "1500",
        "1_500",
        "1500B",
        "1.5kb",
        "1.5 KB",
        "1.5K",
        " 1.50\u{a0}kB ",
        ".0015MB",
        "1500 bytes",
        "1.46484375KiB",
    ];
    for size in sizes {
        assert_eq!(
            fixture.run_with("ls -q -f", [format!("Size == {size}")]).exits(0).lines(),
            ["space/acme/demo"],
            "{size}"
        );
    }
}

#[test]
fn a_duration_may_be_spelled_in_many_ways() {
    let fixture = sample();
    for duration in ["1y", "1 year", "365D", "12 months", "52.5w", "8760h", "525600m", "31536000"] {
        let ran = fixture.run_with("ls -q -f", [format!("accessed > {duration}")]);
        assert_eq!(ran.exits(0).lines(), ["model/Zed/Tiny-GGUF"], "{duration}");
    }
}

#[test]
fn a_filter_may_exclude() {
    let fixture = sample();
    assert_eq!(fixture.ok("ls -q -f type!=models").lines(), ["dataset/acme/words", "space/acme/demo"]);
    assert_eq!(fixture.ok("ls -q -f refs!=main").lines(), ["dataset/acme/words"]);
}

#[test]
fn a_bad_argument_is_wrong_usage_and_the_wrong_part_is_named() {
    let fixture = sample();
    for (line, cause) in [
        ("ls -f szie>1GB", "\"szie\" is not a key; did you mean size?"),
        ("ls -f colour=red", "use size, accessed"),
        ("ls -f size", "no operator"),
        ("ls -f size=>1GB", "\"=>\" is not an operator"),
        ("ls -f size>", "a value must follow"),
        ("ls -f size>1XB", "\"XB\" is not a unit"),
        ("ls -f size>1,5GB", "the comma"),
        ("ls -f size>1.2.3GB", "not a number"),
        ("ls -f size>99999999PB", "too large"),
        ("ls -f accessed>2024-01-01", "not a number"),
        ("ls -f accessed>1GB", "\"GB\" is not a unit"),
        ("ls -f type>model", "type takes = or !="),
        ("ls -f type=modle", "model, dataset, space or kernel"),
        ("ls --sort size:up", "\"up\" is not an order"),
        ("ls --limit -1", "--limit"),
        ("ls --json -q", "cannot be used with"),
        ("--json ls -q", "cannot be used with"),
        ("--format csv ls --json", "cannot be used with"),
        ("ls --type dataset", "--filter type="),
        ("verify acme/bert@main --all-revisions", "cannot be used with"),
        ("ls --format yaml", "possible values"),
        ("prune -y --max-size=-1GB", "negative"),
        ("prune -y --max-size GB", "not a number"),
        ("prune -y --min-age soon", "not a number"),
        ("prune -y --protect acme/bert@main", "names a revision"),
        ("path gpt2 ../secret", "'..'"),
        ("path dataset/acme/words --type model", "is a dataset, but --type says model"),
        ("path acme/bert@dev --revision main", "names the revision dev"),
    ] {
        assert_eq!(fixture.harmless(|| fixture.run(line)).exits(2).says(cause).out, "");
    }
}

#[test]
fn a_repo_may_be_pasted_from_anywhere() {
    let fixture = sample();
    let (path, plan) = (fixture.ok("path acme/bert").out, fixture.ok("rm model/acme/bert --dry-run").out);
    for typed in [
        "model/acme/bert/",
        " models/acme/bert\r",
        "\u{feff}model/acme/bert",
        "models--acme--bert",
        "hf://acme/bert",
        "https://huggingface.co/acme/bert",
        "hf.co/acme/bert/?library=transformers",
    ] {
        assert_eq!(fixture.run_with("path", [typed]).exits(0).out, path, "{typed}");
        assert_eq!(fixture.run_with("rm --dry-run", [typed]).exits(0).out, plan, "{typed}");
    }
    let file = fixture.ok("path acme/bert onnx/model.bin").out;
    assert_eq!(fixture.ok("path https://huggingface.co/acme/bert/resolve/main/onnx/model.bin?download=true").out, file);
    assert_eq!(fixture.ok("path ACME/Bert/ ./onnx/model.bin").out.to_lowercase(), file.to_lowercase());
    fixture.ok("rm A1A1A1A1 --dry-run").prints("revision a1a1a1a1");
}

#[test]
fn a_repo_that_looks_like_a_hash_or_a_type_is_still_found() {
    let fixture = Fixture::new();
    for name in ["face", "dataset/maker"] {
        fixture.store(name, 1, "file", b"x");
        fixture.plant_ref(name, "main", 1);
    }
    fixture.ok("path face").prints("models--face");
    fixture.ok("path dataset/maker --type model").prints("models--dataset--maker");
}

#[test]
fn a_url_that_shows_one_file_names_only_that_file() {
    let fixture = sample();
    let plan = fixture.ok("rm hf://acme/bert@main/onnx/model.bin --dry-run").prints("1 file").out;
    for page in [
        "?show_file_info=onnx%2Fmodel.bin",
        "/?library=onnx&show_file_info=onnx/model.bin#top",
        "?show_tensors=onnx%2Fmodel.bin",
        "/tree/main?show_file_info=onnx%2Fmodel.bin",
        "/tree/main/onnx?show_file_info=onnx%2Fmodel.bin",
    ] {
        assert_eq!(fixture.ok(&format!("rm https://huggingface.co/acme/bert{page} --dry-run")).out, plan, "{page}");
    }
    for page in ["?show_file_info=", "?show_file_info", "?show_file_info=..%2Fx"] {
        fixture.harmless(|| fixture.run(&format!("rm https://huggingface.co/acme/bert{page} -y"))).exits(2);
    }
    // A folder stands for the model in it, and this one holds none.
    fixture.harmless(|| fixture.run("rm https://huggingface.co/acme/bert/tree/main/other -y")).exits(1);
}

#[test]
fn an_upper_case_m_is_minutes_with_a_warning() {
    let fixture = sample();
    assert_eq!(fixture.ok("ls -q -f accessed>6M").says("6 minutes; for months, write 6mo").lines().len(), 5);
    fixture.ok("prune --dry-run --min-age 6M").says("write 6mo");
    assert_eq!(fixture.ok("ls -q -f accessed>6m -f modified>1MO -f size<6M").err, "");
}

#[test]
fn ls_takes_a_repos_type() {
    assert_eq!(sample().ok("ls acme/words --type dataset -q").lines(), ["dataset/acme/words"]);
}

#[test]
fn a_short_hash_names_a_cached_revision_unless_a_ref_has_that_name() {
    let fixture = sample();
    let out = fixture.outside("out");
    let resolved = |line: &str| fixture.ok(&format!("{line} --json")).json()["revision"].clone();
    for line in ["path acme/bert@a1a1a1a1", "path acme/bert model.bin --revision A1A1", "verify acme/bert@a1a1a"] {
        assert_eq!(resolved(line), commit(0xa1).as_str(), "{line}");
    }
    let exported = fixture.run_with("export acme/bert@a1a1 --json", [&out]).exits(0).json();
    assert_eq!(exported["revision"], commit(0xa1).as_str());

    let twin = format!("a1a1{}", "0".repeat(36));
    write(&fixture.folder("acme/bert").join("snapshots").join(&twin).join("file"), "x");
    fixture.run("path acme/bert@a1a1").exits(1).says(&twin).says(commit(0xa1).as_str());
    fixture.plant_ref("acme/bert", "a1a1", 0xa2);
    assert_eq!(resolved("path acme/bert@a1a1"), commit(0xa2).as_str());
}
