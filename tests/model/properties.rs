//! What holds for the models of any file list.

use std::collections::BTreeSet;

use hfcache::Target;

use crate::world::*;

const FOLDERS: &str = ", , , onnx/ 4bit/ 8bit/ unet/ vae/ en/a/ en/b/ 2_Dense/ checkpoint-5/ Q8_0/ lora/";
const STEMS: &str =
    "model model pytorch_model encoder decoder decoder_merged a-encoder b-encoder voice big tiny value_head mmproj
    mtp-big ggml-base out-00000 out-00001 m-00001-of-00002 m-00002-of-00002 latest onnx x@y";
const VARIANTS: &str = ", , , _fp16 .int8 -Q4_K_M -UD-Q4_K_M -Q8_0";
const ENDINGS: &str = ".gguf .gguf .safetensors .safetensors .onnx .onnx .onnx_data .onnx.json .bin .pt .tflite .json";
const OTHERS: &str = "README.md config.json tokenizer.json model_index.json modules.json onnx/config.json";

fn random_list(random: &mut fastrand::Rng) -> Vec<String> {
    let count = random.usize(1..14);
    let mut pick = |words: &str| random.choice(words.split_whitespace().collect::<Vec<_>>()).unwrap().replace(',', "");
    // Few of each, so that files are alike.
    let [folders, stems, endings] =
        [FOLDERS, STEMS, ENDINGS].map(|words| [(); 3].map(|()| format!(",{}", pick(words))).join(" "));
    let files =
        (0..count).flat_map(|_| [[&*folders, &stems, VARIANTS, &endings].map(&mut pick).concat(), pick(OTHERS)]);
    files.collect::<BTreeSet<_>>().into_iter().collect()
}

fn weights_of(model: &Model) -> Vec<String> {
    texts(model.files.iter().filter(|file| file.role == hfcache::FileRole::Weights).map(|file| &file.name))
}

#[test]
fn each_model_has_weights_of_its_own_and_a_name_that_leads_back_to_it() {
    let (fixture, mut seen) = (Fixture::new(), 0);
    for seed in 0..300 {
        let files = random_list(&mut fastrand::Rng::with_seed(seed));
        let offer = |text: &str| fixture.cache.models_in_tree(&name(text), &commit(1), &tree_of(&files)).unwrap();
        let models = offer("a/m");
        for (index, model) in models.iter().enumerate() {
            let others: Vec<String> =
                models.iter().enumerate().filter(|it| it.0 != index).flat_map(|it| file_names(it.1)).collect();
            let is_own = |name: &String| files.contains(name) && !others.contains(name);
            assert!(weights_of(model).iter().any(is_own), "seed {seed}: {} of {files:?}", model.tagged_name());
            let Ok(Target::Model(parsed)) = model.tagged_name().id().parse() else {
                panic!("seed {seed}: {}", model.name)
            };
            for text in [parsed.to_string(), model.name.to_string()] {
                assert_eq!(offer(&text)[0].files, model.files, "seed {seed}: {text} of {files:?}");
            }
            seen += 1;
        }
    }
    assert!(seen > 600, "{seen}");
}

#[test]
#[cfg(unix)]
fn removing_one_model_by_its_listed_name_leaves_the_others_complete() {
    let mut removed = 0;
    for seed in 0..40 {
        let (mut random, fixture) = (fastrand::Rng::with_seed(seed), Fixture::new());
        let files = random_list(&mut random);
        files.iter().filter(|_| random.u8(..5) > 0).for_each(|file| _ = fixture.plant("a/m", 1, file, file.as_bytes()));
        fixture.plant_ref("a/m", "main", 1);
        if seed % 2 == 0 {
            let entry =
                |file: &String| (path(file), hfcache::TreeEntry::new(file.len() as u64, git_sha1(file.as_bytes())));
            fixture
                .cache
                .write_tree(&repo("a/m"), &commit(1), &files.iter().map(entry).collect(), &Control::new())
                .unwrap();
        }
        let mut models = fixture.models();
        for model in models.iter().filter(|model| model.is_complete()) {
            assert_eq!(
                fixture.find(&model.name.to_string()).files,
                model.files,
                "seed {seed}: {} of {files:?}",
                model.name
            );
        }
        let Some(gone) = (!models.is_empty()).then(|| models.swap_remove(random.usize(..models.len()))) else {
            continue;
        };
        let report = execute(&fixture.plan_removal(&[&gone.tagged_name().id()]));
        assert!(report.is_complete() && report.freed_bytes() == gone.freed_bytes, "seed {seed}: {gone:#?} {report:#?}");
        let after = fixture.models();
        for other in models.iter().filter(|model| model.is_complete()) {
            let is_there = other.files.iter().all(|file| other.path_of(file).is_file());
            let is_listed = after
                .iter()
                .any(|model| model.is_complete() && weights_of(other).iter().all(|it| file_names(model).contains(it)));
            assert!(is_there && is_listed, "seed {seed}: {} without {} of {files:?}", other.name, gone.name);
        }
        removed += 1;
    }
    assert!(removed > 25, "{removed}");
}
