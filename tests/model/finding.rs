//! Finding and listing cached models.

use crate::world::*;

const SHARDS: [&str; 3] =
    ["Q8_0/m-Q8_0-00001-of-00003.gguf", "Q8_0/m-Q8_0-00002-of-00003.gguf", "Q8_0/m-Q8_0-00003-of-00003.gguf"];

#[test]
fn one_call_gives_the_shards_in_order_and_the_projector_and_writes_nothing() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, &format!("m-Q4_K_M.gguf mmproj-F16.gguf {}", SHARDS.join(" ")));
    let (before, snapshot) = (listing(fixture.root()), fixture.snapshot("acme/tiny", 1));
    let model = fixture.find("hf.co/Acme/Tiny:q8_0");
    assert!(model.name.to_string().eq_ignore_ascii_case("acme/tiny:Q8_0") && !model.is_fallback);
    assert_eq!((&*model.commit, model.size()), (commit(1).as_str(), 4 * SIZE));
    let real = |path: std::path::PathBuf| path.canonicalize().unwrap();
    assert_eq!(
        model.shards().into_iter().map(real).collect::<Vec<_>>(),
        SHARDS.map(|shard| real(snapshot.join(shard)))
    );
    assert_eq!(
        (model.path(), model.projector()),
        (model.shards()[0].clone(), Some(model.snapshot.join("mmproj-F16.gguf")))
    );
    assert_eq!(fixture.find("acme/tiny").name, name("acme/tiny:Q4_K_M"));
    assert_eq!(listing(fixture.root()), before);
}

#[test]
fn a_model_says_which_shards_it_lacks_and_never_mixes_commits() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, &[SHARDS[0], SHARDS[2]].join(" "));
    fixture.hold("acme/tiny", 2, SHARDS[1]);
    assert_eq!(fixture.missing("acme/tiny:Q8_0"), [SHARDS[0], SHARDS[2]]);
    let error = fixture.lookup("acme/tiny").complete().unwrap_err();
    assert_eq!((error.kind(), texts(error.missing_files())), (ErrorKind::Incomplete, texts([SHARDS[0], SHARDS[2]])));
    // With no tag, one that loads is better than the usual one.
    fixture.hold("acme/tiny", 2, "m-F16.gguf");
    assert_eq!(fixture.find("acme/tiny").name, name("acme/tiny:F16"));
}

#[test]
#[cfg(unix)]
fn a_dangling_link_is_a_missing_shard() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, &SHARDS.join(" "));
    link("../../../blobs/gone", &fixture.snapshot("acme/tiny", 1).join(SHARDS[1]));
    assert_eq!(fixture.missing("acme/tiny:Q8_0"), [SHARDS[1]]);
}

#[test]
fn the_newest_revision_that_holds_it_stands_in_and_says_so() {
    let fixture = Fixture::new();
    for (number, age) in [(3, 9), (1, 5), (2, 7)] {
        let file = fixture.store("acme/tiny", number, "m-Q4_0.gguf", &weights(number.into()));
        backdate(&file.path().canonicalize().unwrap(), DAY * age);
    }
    let is_first = |model: Model| model.is_fallback && model.commit == commit(1).as_str();
    assert!(is_first(fixture.find("acme/tiny:Q4_0")));
    fixture.hold("acme/tiny", 4, "README.md");
    assert!(is_first(fixture.find("acme/tiny:Q4_0")) && is_first(fixture.models().remove(0)));
    assert!(!fixture.find(&format!("acme/tiny:Q4_0@{}", commit(3))).is_fallback);
    assert!(matches!(fixture.lookup(&format!("acme/tiny:Q4_0@{}", commit(4))), ModelLookup::Miss { .. }));
}

#[test]
fn a_wrong_tag_lists_the_cached_ones() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "m-BF16.gguf m-Q4_K_M.gguf eagle3-m-F16.gguf");
    let error = fixture.lookup("acme/tiny:F16").complete().unwrap_err();
    assert_eq!(error.to_string(), "acme/tiny:F16 is not cached; the cache has acme/tiny:BF16, acme/tiny:Q4_K_M");
    assert_eq!(fixture.lookup("acme/none"), ModelLookup::Miss { name: name("acme/none"), cached: Vec::new() });
}

#[test]
fn an_index_names_what_is_missing_unless_upstream_never_had_it() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "config.json tokenizer.json model-00001-of-00001.safetensors");
    let index =
        r#"{"weight_map": {"a": "model-00001-of-00001.safetensors", "b": "extra.safetensors", "c": "../../x"}}"#;
    fixture.store("acme/tiny", 1, "model.safetensors.index.json", format!("\u{feff}{index}").as_bytes());
    assert_eq!(fixture.missing("acme/tiny"), ["extra.safetensors"]);
    fixture
        .cache
        .write_tree(&repo("acme/tiny"), &commit(1), &tree_of(fixture.files("acme/tiny")), &Control::new())
        .unwrap();
    assert_eq!(fixture.find("acme/tiny").shards().len(), 1);
    fixture.hold("acme/tiny", 1, "extra.safetensors");
    assert_eq!(fixture.find("acme/tiny").shards().len(), 2);
}

#[test]
fn the_tree_tells_of_a_missing_config_tokenizer_or_data_and_asks_for_no_other_format() {
    let upstream = "README.md config.json model.safetensors onnx/model.onnx onnx/model.onnx_data pytorch_model.bin tokenizer.json vocab.txt";
    for (held, missing) in [
        ("model.safetensors", "config.json tokenizer.json"),
        ("model.safetensors config.json vocab.txt", ""),
        ("onnx/model.onnx config.json tokenizer.json", "onnx/model.onnx_data"),
    ] {
        let fixture = Fixture::new();
        fixture.hold("acme/tiny", 1, held);
        assert!(fixture.models()[0].is_complete());
        fixture
            .cache
            .write_tree(&repo("acme/tiny"), &commit(1), &tree_of(upstream.split(' ')), &Control::new())
            .unwrap();
        assert_eq!(texts(fixture.models()[0].missing_files()).join(" "), missing);
    }
}

#[test]
fn a_pipeline_needs_the_components_that_its_index_names() {
    let fixture = Fixture::new();
    fixture.hold("acme/art", 1, "unet/config.json unet/diffusion_pytorch_model.safetensors spare/model.safetensors");
    let index = r#"{"_class_name": "ArtPipeline", "unet": ["diffusers", "UNet"], "vae": ["diffusers", "Autoencoder"], "checker": [null, null]}"#;
    fixture.store("acme/art", 1, "model_index.json", index.as_bytes());
    assert_eq!(fixture.missing("acme/art"), ["vae"]);
    fixture.hold("acme/art", 1, "vae/diffusion_pytorch_model.fp16.safetensors");
    let model = fixture.find("acme/art");
    assert_eq!(
        (model.format, model.shards().len(), model.path()),
        (ModelFormat::Diffusers, 2, fixture.snapshot("acme/art", 1))
    );
}

#[test]
fn the_list_has_each_model_once_and_nothing_else() {
    let fixture = Fixture::new();
    fixture.hold("acme/gguf", 1, "m-Q4_0.gguf m-Q8_0.gguf");
    fixture.hold("acme/gguf", 2, "m-Q8_0.gguf mmproj-F16.gguf imatrix.gguf");
    fixture.hold("acme/both", 1, "model.safetensors pytorch_model.bin onnx/model.onnx");
    fixture.hold("acme/apple", 1, "A.mlmodelc/weights/weight.bin");
    fixture.hold("acme/config", 1, "config.json");
    fixture.hold("dataset:acme/data", 1, "vectors.safetensors");
    write(&fixture.snapshot("acme/gguf", 2).join("._m-Q5_0.gguf"), "litter");
    let rows: Vec<_> = fixture
        .models()
        .iter()
        .map(|model| format!("{} {} {}", model.name.id(), model.format, model.is_complete()))
        .collect();
    assert_eq!(
        rows,
        [
            "model/acme/apple coreml false",
            "model/acme/both safetensors true",
            "model/acme/both:pytorch pytorch true",
            "model/acme/both:onnx onnx true",
            "model/acme/gguf:Q8_0 gguf true",
            "model/acme/gguf:Q4_0 gguf true"
        ]
    );
}
