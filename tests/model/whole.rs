//! What we fetch by name, and what we call complete, loads.

use hfcache::{DeleteOptions, FileRole, ImportOptions, Target, TreeEntry};

use crate::world::*;

const USUAL: &str = "config.json tokenizer.json";

/// `name:size` gives a file a size in MB.
fn offered(text: &str, files: &str) -> hfcache::Result<Vec<Model>> {
    let entry = |file: &str| {
        let (file, size) = file.split_once(':').map_or((file, 1), |(file, size)| (file, size.parse().unwrap()));
        (path(file), TreeEntry::new(size * 1_000_000, sha256(file.as_bytes())))
    };
    Fixture::new().cache.models_in_tree(&name(text), &commit(1), &files.split_whitespace().map(entry).collect())
}

#[track_caller]
fn fetches(text: &str, files: &str) -> String {
    let mut names = file_names(&offered(text, files).unwrap()[0]);
    names.sort();
    names.join(" ")
}

fn tags(files: &str) -> String {
    texts(offered("a/m", files).unwrap().iter().map(|model| model.tagged_name().tag().unwrap().to_owned())).join(" ")
}

fn remove(fixture: &Fixture, text: &str) -> hfcache::Result<Report> {
    Ok(execute(&fixture.cache.plan_delete(&[Target::Model(name(text))], &DeleteOptions::new(), &Control::new())?))
}

#[test]
fn a_model_takes_all_that_is_not_left_out() {
    for extra in [
        "additional_chat_templates/tool_use.jinja qformer_tokenizer/vocab.txt",
        "colbert_linear.pt sparse_linear.pt",
        "never_heard_of.xyz speech_tokenizer/config.json speech_tokenizer/model.safetensors",
    ] {
        let mut expected: Vec<&str> = extra.split(' ').chain(USUAL.split(' ')).chain(["model.safetensors"]).collect();
        expected.sort_unstable();
        let others = "README.md a.png checkpoint-5/model.safetensors flax_model.msgpack onnx/config.json onnx/model.onnx optimizer.pt
            openvino/openvino_model.bin openvino/openvino_model.xml original/consolidated.00.pth original/params.json
            pytorch_model.bin runs/a.json tf_model.h5";
        assert_eq!(
            fetches("a/m:safetensors", &format!("{USUAL} model.safetensors {extra} {others}")),
            expected.join(" ")
        );
    }
}

#[test]
fn a_large_file_of_no_known_kind_is_left_and_named() {
    let model = offered("a/m", "data.xyz:101 model.safetensors:500 small.xyz:99").unwrap().remove(0);
    assert_eq!(
        (file_names(&model), texts(&model.left_out)),
        (texts(["model.safetensors", "small.xyz"]), texts(["data.xyz"]))
    );
    let shards = (0..40).map(|index| format!("data/{index:02}.parquet:90 ")).collect::<String>();
    assert!(offered("a/m", &(shards + "model.safetensors")).unwrap()[0].size() < 1_100_000_000);
}

#[test]
fn an_onnx_graph_names_its_data() {
    assert_eq!(fetches("a/m", "model.onnx weights.pb:900"), "model.onnx weights.pb");
    let (Some(python), fixture) = (python_tool("python"), Fixture::new()) else { return };
    let snapshot = fixture.snapshot("a/m", 1);
    std::fs::create_dir_all(&snapshot).unwrap();
    run(fixture
        .command(python)
        .arg(checkout().join("tests/core/onnx_model.py"))
        .arg("make")
        .arg(&snapshot)
        .arg("tensors.raw"));
    assert_eq!(fixture.find("a/m").shards().len(), 2);
    std::fs::remove_file(snapshot.join("tensors.raw")).unwrap();
    assert_eq!(fixture.missing("a/m"), ["tensors.raw"]);
    let mut tree = tree_of(["model.onnx", "other.raw", "tensors.raw"]);
    tree.values_mut().for_each(|entry| entry.size = 1 << 30);
    assert_eq!(
        file_names(&fixture.cache.models_in_tree(&name("a/m"), &commit(1), &tree).unwrap()[0]),
        ["model.onnx", "tensors.raw"]
    );
}

#[test]
fn each_model_of_a_repo_has_a_name_that_removes_it_alone() {
    for (files, expected) in [
        ("4bit/config.json 4bit/model.safetensors 8bit/config.json 8bit/model.safetensors", "4bit 8bit"),
        (
            "en/a/low/en-a-low.onnx en/a/low/en-a-low.onnx.json en/b/low/en-b-low.onnx en/b/low/en-b-low.onnx.json",
            "en-a-low en-b-low",
        ),
        ("ggml-base-q5_1.bin ggml-base.bin ggml-base.en.bin", "base base.en base-q5_1"),
        ("config.json onnx/model.onnx onnx/model_fp16.onnx onnx/model_q4.onnx", "onnx fp16 q4"),
        ("decoder.onnx encoder.int8.onnx encoder.onnx joiner.int8.onnx joiner.onnx tokens.txt", "onnx int8"),
        (
            "config.json onnx/model.onnx openvino/openvino_model.bin openvino/openvino_model.xml tokenizer.json",
            "onnx openvino",
        ),
    ] {
        assert_eq!(tags(files), expected);
        for tag in expected.split(' ') {
            let fixture = Fixture::new();
            fixture.hold("a/m", 1, files);
            let others = || {
                fixture
                    .models()
                    .iter()
                    .filter(|it| it.tagged_name().tag() != Some(tag))
                    .map(file_names)
                    .collect::<Vec<_>>()
            };
            let before = others();
            assert!(remove(&fixture, &format!("a/m:{tag}")).unwrap().is_complete());
            assert_eq!(fixture.models().iter().map(file_names).collect::<Vec<_>>(), before, "{tag} of {files}");
        }
    }
}

#[test]
fn a_model_in_parts_is_one_with_every_part() {
    let shards = "out-00000.safetensors out-00001.safetensors out-00002.safetensors";
    assert_eq!(fetches("a/m", shards), shards);
    let sherpa = "decoder.onnx encoder.int8.onnx encoder.onnx joiner.int8.onnx joiner.onnx";
    assert_eq!(fetches("a/m:int8", sherpa), "decoder.onnx encoder.int8.onnx joiner.int8.onnx");
    let whisper = "decoder_model.onnx decoder_model_merged.onnx decoder_with_past_model.onnx encoder_model.onnx";
    assert_eq!(fetches("a/m", whisper), "decoder_model_merged.onnx encoder_model.onnx");
}

#[test]
fn a_ggufs_role_comes_from_whole_words() {
    assert_eq!(fetches("a/m:Q8_0", "MTP/m-Q8_0-MTP.gguf m-Q8_0.gguf"), "m-Q8_0.gguf");
    assert_eq!(fetches("a/m", "m-mtp-kl-Q8_0.gguf mtp-m-mtp-kl-Q8_0.gguf"), "m-mtp-kl-Q8_0.gguf");
    assert_eq!(
        tags(
            "m-Q4_0-mtp.gguf:90 m-Q4_0.gguf:4000 m-Q8_0-mtp.gguf:8100 m-imatrix-Q5_0.gguf m-imatrix.gguf imatrix-m-Q6_K.gguf"
        ),
        "Q8_0 Q4_0 Q5_0"
    );
    let both = "big-Q4_K_M.gguf big.mmproj-F16.gguf tiny-Q4_K_M.gguf tiny.mmproj-F16.gguf";
    assert_eq!(
        (tags(both), fetches("a/m:tiny-Q4_K_M", both)),
        ("big-Q4_K_M tiny-Q4_K_M".into(), "tiny-Q4_K_M.gguf tiny.mmproj-F16.gguf".into())
    );
    assert_eq!(fetches("a/m:tiny", "big-Q4_0.gguf big.mmproj-F16.gguf tiny-Q4_0.gguf"), "tiny-Q4_0.gguf");
    let refusal =
        offered("a/m:Q8_0", "m.Q4_K_M.gguf m.Q8_0.gguf.part1of2 m.Q8_0.gguf.part2of2").unwrap_err().to_string();
    assert!(refusal.contains("m.Q8_0.gguf.part1of2, m.Q8_0.gguf.part2of2"), "{refusal}");
}

#[test]
fn a_header_tells_a_role_that_the_name_does_not() {
    let text = |text: &str| [&(text.len() as u64).to_le_bytes()[..], text.as_bytes()].concat();
    let header = |architecture| {
        let counts = [&b"GGUF"[..], &3_u32.to_le_bytes(), &0_u64.to_le_bytes(), &1_u64.to_le_bytes()].concat();
        [counts, text("general.architecture"), 8_u32.to_le_bytes().into(), text(architecture)].concat()
    };
    let fixture = Fixture::new();
    for (file, architecture) in [("m-Q4_0.gguf", "llama"), ("eyes-F16.gguf", "clip"), ("fast-Q8_0.gguf", "eagle3")] {
        fixture.store("a/m", 1, file, &header(architecture));
    }
    let roles = |model: &Model| model.files.iter().map(|file| file.role).collect::<Vec<_>>();
    assert_eq!(fixture.models().iter().map(roles).collect::<Vec<_>>(), [[FileRole::Weights, FileRole::Projector]]);
}

#[test]
fn a_head_a_shard_or_half_a_tokenizer_is_not_a_model() {
    for (held, upstream, missing) in [
        ("colbert_linear.pt sparse_linear.pt 2_Dense/model.safetensors config.json", "", None),
        ("out-00001.safetensors", "", Some("out-00002.safetensors")),
        ("out-00000.safetensors", "out-00001.safetensors", Some("out-00001.safetensors")),
        ("model.safetensors config.json merges.txt", "", Some("vocab.json")),
        ("model.safetensors config.json vocab.json", "merges.txt tokenizer.json", Some("merges.txt")),
        ("model.safetensors config.json vocab.json merges.txt", "tokenizer.json generation_config.json", Some("")),
        ("en/v.onnx", "en/v.onnx.json de/w.onnx de/w.onnx.json", Some("en/v.onnx.json")),
        ("encoder.onnx", "decoder.onnx joiner.onnx", Some("decoder.onnx joiner.onnx")),
    ] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, held);
        if !upstream.is_empty() {
            let tree = tree_of(held.split(' ').chain(upstream.split(' ')));
            fixture.cache.write_tree(&repo("a/m"), &commit(1), &tree, &Control::new()).unwrap();
        }
        let found: Vec<String> = fixture.models().iter().map(|model| texts(model.missing_files()).join(" ")).collect();
        assert_eq!(found, Vec::from_iter(missing), "{held}");
    }
}

#[test]
fn a_stale_index_does_not_spoil_whole_weights() {
    for weights in ["model-00001-of-00002.safetensors model-00002-of-00002.safetensors", "model.safetensors"] {
        let fixture = Fixture::new();
        fixture.hold("a/m", 1, &format!("{USUAL} {weights}"));
        let index =
            br#"{"weight_map": {"a": "model-00001-of-00004.safetensors", "b": "model-00004-of-00004.safetensors"}}"#;
        fixture.store("a/m", 1, "model.safetensors.index.json", index);
        assert_eq!(fixture.find("a/m").shards().len(), weights.split(' ').count());
    }
}

#[test]
fn an_import_of_lfs_pointers_says_so_and_is_not_complete() {
    let fixture = Fixture::new();
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{}\nsize 90868376\n", sha256(b""));
    let folder = write(&fixture.outside("clone/model.safetensors"), pointer).with_file_name("");
    USUAL.split(' ').for_each(|file| _ = write(&folder.join(file), "{}"));
    let imported = fixture.cache.import(&folder, &repo("a/m"), &ImportOptions::new(), &Control::new()).unwrap();
    assert_eq!(
        (texts(&imported.lfs_pointers), fixture.missing("a/m")),
        (texts(["model.safetensors"]), texts(["model.safetensors"]))
    );
}

#[test]
fn a_config_that_cannot_be_read_is_a_warning_and_a_header_past_a_limit_an_error() {
    let safetensors = |shape: &str| {
        let header = format!(r#"{{"w": {{"dtype": "F32", "shape": [{shape}], "data_offsets": [0, 4]}}}}"#);
        [&(header.len() as u64).to_le_bytes()[..], header.as_bytes(), &[0; 4]].concat()
    };
    let fixture = Fixture::new();
    fixture.store("a/m", 1, "config.json", br#"{"model_type": "bert",}"#);
    fixture.store("a/m", 1, "model.safetensors", &safetensors("1"));
    assert!(fixture.find("a/m").facts().unwrap().warning.is_some_and(|warning| warning.contains("config.json")));
    fixture.store("a/wide", 1, "model.safetensors", &safetensors(&["1"; 100_000].join(",")));
    assert!(fixture.find("a/wide").facts().unwrap_err().to_string().contains("at most 64 dimensions"));
}

#[test]
fn a_removal_does_not_guess_that_a_tag_means_a_variant() {
    let fixture = Fixture::new();
    fixture.hold("a/m", 1, "m-UD-Q4_K_M.gguf");
    let error = remove(&fixture, "a/m:Q4_K_M").unwrap_err();
    assert!(error.kind() == ErrorKind::Ambiguous && error.to_string().ends_with("write a/m:UD-Q4_K_M"), "{error}");
    // The file list shows that it can mean no other.
    fixture.cache.write_tree(&repo("a/m"), &commit(1), &tree_of(["m-UD-Q4_K_M.gguf"]), &Control::new()).unwrap();
    assert!(remove(&fixture, "a/m:Q4_K_M").unwrap().is_complete());
    assert!(!remove(&fixture, "a/m:Q4_K_M").unwrap().is_complete());
}
