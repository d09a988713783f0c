//! Facts from headers.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::world::*;

#[test]
fn facts_agree_with_the_readers_on_pypi() {
    let (Some(python), fixture) = (python_tool("python"), Fixture::new()) else { return };
    let written =
        run(fixture.command(python).arg(checkout().join("tests/model/write_models.py")).arg(fixture.outside("in")));
    let expected: BTreeMap<String, Value> = serde_json::from_str(written.lines().last().unwrap()).unwrap();
    assert_eq!(expected.len(), 6);
    for (id, expected) in expected {
        for file in std::fs::read_dir(fixture.outside("in").join(&id)).unwrap().flatten() {
            fixture.store(&id, 1, file.file_name().to_str().unwrap(), &std::fs::read(file.path()).unwrap());
        }
        let facts = fixture.find(&id).facts().unwrap();
        let found = json!([
            facts.format.as_str(),
            facts.architecture,
            facts.parameters,
            facts.context_length,
            facts.quantization
        ]);
        assert_eq!(found, expected, "{id}");
    }
}

/// A header with one key of this type and value, and one tensor of this shape.
fn gguf(counts: [u64; 2], kind: u32, value: &[u8], shape: &[u64]) -> Vec<u8> {
    let text = |text: &str| [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat();
    let numbers = |numbers: &[u64]| numbers.iter().flat_map(|number| number.to_le_bytes()).collect::<Vec<_>>();
    let key = [&text("key"), &kind.to_le_bytes()[..], value].concat();
    let tensor = [&text("w"), &(shape.len() as u32).to_le_bytes()[..], &numbers(shape), &[0; 12]].concat();
    [&b"GGUF\x03\0\0\0"[..], &numbers(&counts), &key, &tensor].concat()
}

fn array(kind: u32, count: u64) -> Vec<u8> {
    [&kind.to_le_bytes()[..], &count.to_le_bytes()].concat()
}

fn safetensors(json: &str) -> Vec<u8> {
    [&(json.len() as u64).to_le_bytes(), json.as_bytes()].concat()
}

#[test]
fn a_bad_header_costs_that_model_its_facts_and_nothing_else() {
    let good = gguf([1, 1], 0, &[0], &[2, 3]);
    let mut cases = vec![
        ("m.gguf", gguf([u64::MAX, 1], 0, &[0], &[2]), "tensors"),
        ("m.gguf", gguf([1, u64::MAX], 0, &[0], &[2]), "keys"),
        ("m.gguf", gguf([1, 1], 8, &u64::MAX.to_le_bytes(), &[2]), "cut short"),
        ("m.gguf", gguf([1, 1], 9, &array(8, u64::MAX), &[2]), "cut short"),
        ("m.gguf", gguf([1, 1], 9, &array(10, 1 << 61), &[2]), "cut short"),
        ("m.gguf", gguf([1, 1], 9, &array(9, 1).repeat(1000), &[2]), "nest"),
        ("m.gguf", gguf([1, 1], 13, &[], &[2]), "unknown type"),
        ("m.gguf", gguf([1, 1], 0, &[0], &[u64::MAX, 2]), "parameters"),
        ("m.gguf", gguf([1, 1], 0, &[0], &[1; 9]), "dimensions"),
        ("m.gguf", b"version https://git-lfs".to_vec(), "not a GGUF"),
        ("model.safetensors", [u64::MAX.to_le_bytes(), [b'{'; 8]].concat(), "claims a header"),
        ("model.safetensors", safetensors(r#"{"w": {"dtype": "F32", "shape": [-1]}}"#), "expected u64"),
        (
            "model.safetensors",
            safetensors(r#"{"w": {"dtype": "F32", "shape": [4294967296, 4294967296]}}"#),
            "parameters",
        ),
    ];
    cases.extend((1..good.len()).step_by(7).map(|length| ("m.gguf", good[..length].to_vec(), "cut short")));
    let fixture = Fixture::new();
    fixture.store("good", 1, "m.gguf", &good);
    for (number, (file, bytes, words)) in cases.iter().enumerate() {
        let path = write(&fixture.snapshot(&format!("bad{number}"), 1).join(file), bytes);
        let error = fixture.find(&format!("bad{number}")).facts().unwrap_err();
        assert!(error.to_string().contains(words) && error.path() == Some(&path), "{number}: {error}");
    }
    assert_eq!((fixture.models().len(), fixture.find("good").facts().unwrap().parameters), (cases.len() + 1, Some(6)));
}

#[test]
fn a_pickle_is_never_opened_and_reading_facts_is_no_use() {
    let fixture = Fixture::new();
    fixture.store(
        "acme/tiny",
        1,
        "config.json",
        br#"{"architectures": ["BertModel"], "max_position_embeddings": "many"}"#,
    );
    let pickle = fixture.store("acme/tiny", 1, "pytorch_model.bin", b"x");
    let model = fixture.find("acme/tiny");
    std::fs::remove_file(pickle.path()).unwrap();
    let facts = model.facts().unwrap();
    assert_eq!(
        (facts.architecture.as_deref(), facts.parameters, facts.context_length),
        (Some("BertModel"), None, None)
    );

    fixture.store("acme/read", 1, "m-00001-of-00002.gguf", &gguf([1, 1], 0, &[0], &[2]));
    backdate(fixture.root(), DAY * 3);
    let before = fixture.models();
    assert_eq!(before[0].facts().unwrap().parameters, None, "a shard is missing");
    assert_eq!(fixture.models(), before);
}
