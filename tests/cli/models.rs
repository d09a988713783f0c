//! The commands, on models.

use serde_json::{Value, json};

#[cfg(unix)]
use crate::runner::*;
use crate::support::*;

const SHARD: &str = "m-Q8_0-00001-of-00002.gguf";

fn stocked() -> Fixture {
    let fixture = Fixture::new();
    for (seed, file) in (0..).zip(["m-Q4_K_M.gguf", SHARD, "mmproj-F16.gguf"]) {
        fixture.store_aged("acme/tiny", 1, file, &weights(seed), (9 - seed as u32, 30));
    }
    let header = br#"{"w": {"dtype": "BF16", "shape": [1000, 1500]}}"#;
    fixture.store("acme/tiny", 1, "model.safetensors", &[&(header.len() as u64).to_le_bytes()[..], header].concat());
    fixture.store("acme/tiny", 1, "config.json", br#"{"model_type": "be\u001brt", "max_position_embeddings": 512}"#);
    fixture.plant_ref("acme/tiny", "main", 1);
    fixture
}

fn pick(row: &Value, keys: &str) -> Value {
    keys.split(' ').map(|key| row.get(key).unwrap_or_else(|| panic!("no {key} in {row}")).clone()).collect()
}

#[test]
fn ls_gives_each_model_with_its_facts_and_warns_of_a_bad_header() {
    let fixture = stocked();
    let ran = fixture.harmless(|| fixture.ok("ls --models --json")).says("m-Q4_K_M.gguf: it is not a GGUF file");
    let keys = "id format complete architecture parameters context_length quantization size_bytes";
    let rows: Vec<_> = ran.json().as_array().unwrap().iter().map(|row| pick(row, keys)).collect();
    assert_eq!(rows[0], json!(["model/acme/tiny:Q4_K_M", "gguf", true, null, null, null, null, 131_072]));
    assert_eq!((&rows[1][0], &rows[1][2]), (&json!("model/acme/tiny:Q8_0"), &json!(false)));
    assert_eq!(rows[2], json!(["model/acme/tiny", "safetensors", true, "be\u{1b}rt", 1_500_000, 512, "BF16", 115]));
    fixture
        .ok("ls --models")
        .prints("1.5M")
        .prints("be\\u{1b}rt")
        .prints("3 models, 196.7K in all; ")
        .says("Q8_0 is incomplete");
    assert_eq!(fixture.ok("ls --models -q --filter size<1k").lines(), ["model/acme/tiny:safetensors"]);
    // In a new cache, since `harmless` has read every file.
    assert_eq!(stocked().ok("ls --models -q --sort accessed:asc --limit 1").lines(), ["model/acme/tiny:Q4_K_M"]);
    assert_eq!(Fixture::new().ok("ls --models --json").json(), json!([]));
}

#[test]
fn show_gives_a_models_facts_and_files_and_what_keeps_it() {
    let fixture = stocked();
    fixture.ok("keep acme/tiny:safetensors");
    let shown = fixture.ok("show acme/tiny:safetensors").prints("parameters      1.5M").prints("be\\u{1b}rt");
    shown.prints("55B  model.safetensors  weights").prints("the ref main names it");
    let record = fixture.ok("show acme/tiny:safetensors --json").json();
    assert_eq!(pick(&record, "parameters kept in_use size_bytes"), json!([1_500_000, true, false, 115]));
    assert_eq!([&record["kept_by"], &record["files"]].map(|list| list.as_array().unwrap().len()), [2, 2]);
    fixture.ok("show acme/tiny:Q8_0").prints("missing  m-Q8_0-00002-of-00002.gguf");
    fixture.run("show acme/tiny:Q5").exits(1).says("the cache has acme/tiny:Q4_K_M");
}

#[test]
fn path_prints_the_file_to_load_or_says_what_is_missing() {
    let fixture = stocked();
    let path = fixture.folder("acme/tiny").join("snapshots").join(commit(1).as_str()).join("m-Q4_K_M.gguf");
    for name in ["acme/tiny:q4_k_m", "hf.co/acme/tiny:Q4_K_M", "model/acme/tiny:latest", "acme/tiny:Q4_K_M@0101"] {
        assert_eq!(fixture.ok(&format!("path {name}")).lines(), [path.to_str().unwrap()]);
    }
    assert_eq!(fixture.run("path acme/tiny:Q8_0").exits(1).says("lacks m-Q8_0-00002-of-00002.gguf").out, "");
    assert_eq!(
        fixture.run("path acme/tiny:Q5 --json").exits(1).says("the cache has acme/tiny:Q4_K_M").json()["state"],
        "miss"
    );
    fixture.run("path acme/tiny:Q8_0 config.json").exits(2);
    fixture.store("acme/tiny", 2, "README.md", b"new");
    fixture.plant_ref("acme/tiny", "main", 2);
    assert_eq!(fixture.ok("path acme/tiny:Q4_K_M --json").says("revision 01010101").json()["fallback"], true);
}

#[test]
fn rm_takes_one_model_and_prune_names_those_that_it_takes() {
    let fixture = stocked();
    // This comes first, since `harmless` reads every file, which counts as a use.
    let planned = fixture.ok("prune --max-size 150kB --dry-run --json");
    assert_eq!(planned.json()["files"], 1);
    assert_eq!(planned.json()["lost_models"], json!(["model/acme/tiny:Q4_K_M"]));
    let told = fixture.ok("prune --max-size 150kB --dry-run").out;
    assert!(told.starts_with("Plan: delete 1 file;"), "{told}");
    fixture.harmless(|| fixture.run("rm model/acme/tiny:Q5 -y")).exits(1).says("the cache has model/acme/tiny:Q4_K_M");
    fixture.harmless(|| fixture.run("prune --max-size 1MB --make-room 2MB -y")).exits(1).says("no room for 2.0M");
    assert_eq!(
        pick(&fixture.ok("rm model/acme/tiny:Q8_0 -y --json").json(), "freed_bytes complete"),
        json!([65_536, true])
    );
    assert!(fixture.ok("path acme/tiny:Q4_K_M --json").json()["projector"].is_string());
}

#[test]
#[cfg(unix)]
fn use_protects_the_model_while_its_program_runs() {
    let fixture = stocked();
    backdate(fixture.root(), DAY);
    let ran = fixture.run_with("use acme/tiny:Q4_K_M --", [HFCACHE, "rm", "model/acme/tiny", "-y", "--json"]);
    assert_eq!(ran.exits(1).says("leased").json()["complete"], false);
    fixture.run_with("use acme/tiny:Q4_K_M --", ["sh", "-c", "test -f \"$0\" && exit 7", "{}"]).exits(7);
    assert_eq!(fixture.ok("ls --models -q --filter accessed<1h --filter name=*Q*").lines(), ["model/acme/tiny:Q4_K_M"]);
    fixture.ok("rm model/acme/tiny -y");
}

#[test]
#[cfg(all(unix, feature = "hub"))]
fn a_model_is_picked_downloaded_and_updated() {
    let (Some(server), fixture) = (LoopbackHub::start(), Fixture::new()) else { return };
    let run = |line: &str| Ran::of(fixture.hfcache().env("HF_ENDPOINT", &server.url).args(line.split(' ')));
    let push = |readme: &[u8], seed| {
        server.serve("acme/tiny", &[("README.md", readme), ("m-Q4_0.gguf", &weights(seed)), ("m-Q8_0.gguf", b"8")])
    };
    push(b"1", 1);
    assert_eq!(
        run("ls --models --remote acme/tiny -q").exits(0).lines(),
        ["model/acme/tiny:Q8_0", "model/acme/tiny:Q4_0"]
    );
    run("download acme/tiny:Q4_0 --dry-run").exits(0).prints("Would download 1 file (65.5K)");
    run("download acme/tiny:Q5").exits(1).says("the repo has Q4_0, Q8_0");
    assert!(!fixture.root().exists());
    assert_eq!(run("download hf.co/acme/tiny:q4_0 -q").exits(0).out, fixture.ok("path acme/tiny:Q4_0").out);

    push(b"2", 1);
    assert_eq!(run("outdated --json").exits(0).json(), json!([]));
    push(b"2", 2);
    let rows = fixture.harmless(|| run("outdated acme/tiny --json")).exits(0).json();
    assert_eq!(pick(&rows[0], "id state download_bytes"), json!(["model/acme/tiny:Q4_0", "changed", 65_536]));
    fixture.harmless(|| run("update --dry-run")).exits(0).prints("Plan: fetch 65.5K");
    fixture.harmless(|| run("update")).exits(1).says("--yes");
    assert_eq!(
        pick(&run("update -y --json").exits(0).json(), "updated freed_bytes"),
        json!([["model/acme/tiny:Q4_0"], 65_536])
    );
    push(b"2", 3);
    run("update -y --keep-old --connections 1 --limit-rate 10MB").exits(0).prints("Updated model/acme/tiny:Q4_0");
    assert_eq!(fixture.scan().size_on_disk(), 2 * 65_536);
    assert_eq!(std::fs::read(fixture.ok("path acme/tiny:Q4_0").out.trim()).unwrap(), weights(3));
    run("outdated acme/none").exits(1);
}
