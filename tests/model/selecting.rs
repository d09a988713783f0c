//! Which files of a list make a model.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::world::*;

fn offered(text: &str, files: &str) -> Vec<Model> {
    Fixture::new().cache.models_in_tree(&name(text), &commit(1), &tree_of(files.split_whitespace())).unwrap()
}

/// `tests/llama.sh` holds the real llama.cpp to the same table.
#[test]
fn a_tag_chooses_the_files_that_llama_cpp_does() {
    #[derive(Deserialize)]
    struct Listed {
        files: Vec<String>,
        #[serde(flatten)]
        groups: BTreeMap<String, BTreeMap<String, Vec<String>>>,
    }
    let (fixture, table): (_, BTreeMap<String, Listed>) =
        (Fixture::new(), serde_json::from_str(include_str!("file_lists.json")).unwrap());
    for (id, Listed { files, groups }) in table {
        for (tag, expected) in groups.into_values().flatten() {
            let found = fixture.cache.models_in_tree(&name(&format!("{id}:{tag}")), &commit(1), &tree_of(&files));
            assert_eq!(found.map(|models| file_names(&models[0])).unwrap_or_default(), expected, "{id}:{tag}");
        }
    }
}

#[test]
fn every_model_has_a_name_of_its_own_that_chooses_it() {
    let files =
        "7B/m-Q4_0.gguf 8B/m-Q4_0.gguf latest.gguf m-Q4_K_M.gguf m-UD-Q4_K_M.gguf m.f16.q6.gguf n-F16.gguf plain.gguf
        s-Q8_0-00001-of-00001.gguf s-Q8_0.gguf x@y.gguf";
    let models = offered("acme/tiny", files);
    let tags: Vec<_> = models.iter().map(|model| model.name.tag().unwrap()).collect();
    assert_eq!(
        tags,
        [
            "Q4_K_M",
            "7B/m-Q4_0",
            "8B/m-Q4_0",
            "latest.gguf",
            "UD-Q4_K_M",
            "Q6",
            "F16",
            "plain",
            "Q8_0",
            "s-Q8_0.gguf",
            "x_y"
        ]
    );
    for model in &models {
        assert_eq!(offered(&model.name.to_string(), files)[0].files, model.files);
    }
    assert_eq!(file_names(&offered("acme/tiny:8B/m-Q4_0.gguf", files)[0]), ["8B/m-Q4_0.gguf"]);
}

#[test]
fn a_bare_name_keeps_meaning_its_model_while_that_lacks_files() {
    assert_eq!(
        offered("acme/tiny", "model-00001-of-00002.safetensors tiny.gguf")[0].name,
        offered("acme/tiny", "model.safetensors")[0].name
    );
}

#[test]
fn a_wrong_tag_lists_those_that_exist() {
    let tree = tree_of(["m-Q4_K_M.gguf", "m-Q8_0.gguf", "mmproj-F16.gguf"]);
    let error = Fixture::new().cache.models_in_tree(&name("acme/tiny:Q5"), &commit(1), &tree).unwrap_err();
    assert_eq!(
        (error.kind(), &*error.to_string()),
        (ErrorKind::EntryNotFound, "there is no acme/tiny:Q5: the repo has Q4_K_M, Q8_0")
    );
}

const ENCODER: &str =
    ".gitattributes 1_Pooling/config.json README.md config.json data_config.json model.safetensors modules.json
    onnx/model.onnx onnx/model.onnx_data onnx/model_O3.onnx onnx/model_qint8_arm64.onnx openvino/openvino_model.bin
    pytorch_model.bin tf_model.h5 tokenizer.json train_script.py training_args.bin";

#[test]
fn other_formats_take_one_set_of_weights_with_the_config_and_tokenizer() {
    use ModelFormat::{CoreMl, Diffusers, Gguf, Mlx, Onnx, Pytorch, Safetensors};
    let support = "config.json data_config.json modules.json tokenizer.json train_script.py 1_Pooling/config.json";
    for (text, files, format, load, expected) in [
        ("a/b", ENCODER, Safetensors, "", &*format!("model.safetensors {support}")),
        ("a/b:pytorch", ENCODER, Pytorch, "", &format!("pytorch_model.bin {support}")),
        ("a/b:ONNX", ENCODER, Onnx, "onnx/model.onnx", &format!("onnx/model.onnx onnx/model.onnx_data {support}")),
        (
            "a/b",
            "consolidated.safetensors model-00001-of-00002.safetensors model-00002-of-00002.safetensors
                model.safetensors.index.json modeling_x.py original/consolidated.00.pth tokenizer.model utils.py",
            Safetensors,
            "",
            "model-00001-of-00002.safetensors model-00002-of-00002.safetensors model.safetensors.index.json
                modeling_x.py tokenizer.model utils.py",
        ),
        (
            "a/b",
            "model-00000-of-00001.safetensors model-00001-of-00001.safetensors",
            Safetensors,
            "",
            "model-00000-of-00001.safetensors model-00001-of-00001.safetensors",
        ),
        ("a/b", "consolidated.00.pth consolidated.01.pth optimizer.pt params.json", Pytorch, "", "consolidated.00.pth consolidated.01.pth params.json"),
        ("mlx-community/b", "config.json model.safetensors", Mlx, "", "model.safetensors config.json"),
        ("a/b", "config.json weights.npz", Mlx, "", "weights.npz config.json"),
        ("a/b", "decoder.onnx decoder_q4.onnx encoder.onnx", Onnx, "decoder.onnx", "decoder.onnx encoder.onnx"),
        (
            "a/b",
            "M.mlpackage/Data/com.apple.CoreML/model.mlmodel M.mlpackage/Data/com.apple.CoreML/weights/weight.bin M.mlpackage/Manifest.json",
            CoreMl,
            "M.mlpackage",
            "M.mlpackage/Data/com.apple.CoreML/model.mlmodel M.mlpackage/Data/com.apple.CoreML/weights/weight.bin M.mlpackage/Manifest.json",
        ),
        (
            "a/b",
            "all.safetensors model_index.json scheduler/scheduler_config.json unet/config.json unet/diffusion_pytorch_model.bin
                unet/diffusion_pytorch_model.fp16.safetensors unet/diffusion_pytorch_model.safetensors vae_decoder/config.json vae_decoder/model.onnx",
            Diffusers,
            "",
            "unet/diffusion_pytorch_model.safetensors scheduler/scheduler_config.json unet/config.json model_index.json",
        ),
        ("a/b", "b.gguf model.safetensors", Safetensors, "", "model.safetensors"),
        ("a/b:latest", "b.gguf model.safetensors", Gguf, "b.gguf", "b.gguf"),
        ("a/b:latest", "model.safetensors", Safetensors, "", "model.safetensors"),
        ("a/b-GGUF", "b.gguf voice.pt", Gguf, "b.gguf", "b.gguf"),
    ] {
        let model = &offered(text, files)[0];
        let [found, expected] = [file_names(model), texts(expected.split_whitespace())].map(BTreeSet::from_iter);
        assert_eq!((model.format, found), (format, expected), "{text} of {files}");
        assert_eq!(model.path(), model.snapshot.join(load));
    }
    let names = texts(offered("a/b", ENCODER).iter().map(|model| &model.name)).join(" ");
    assert_eq!(names, "a/b a/b:pytorch a/b:tensorflow a/b:onnx a/b:O3 a/b:qint8_arm64 a/b:openvino");
    assert_eq!(offered("a/b", "README.md config.json training_args.bin mmproj-F16.gguf"), []);
}

#[test]
fn a_name_that_claims_many_shards_costs_little() {
    let model = &offered("a/b", "m-00001-of-99999.gguf")[0];
    assert_eq!(model.files.len(), 1 + hfcache::limits::MAX_MISSING_FILES);
}
