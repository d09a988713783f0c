//! A safetensors header, a config, an index of shards and a pipeline's index. The first byte says which.
#![no_main]

use std::sync::LazyLock;

use hfcache::ModelLookup;
use hfcache_fuzz::{Scratch, model};

const SHARD: &str = "model-00001-of-00001.safetensors";
const HEADER: &[u8] = b"\x02\0\0\0\0\0\0\0{}";
/// Each file to fuzz, with the weights that make it part of a model.
const FILES: [(&str, &str); 4] = [
    (SHARD, SHARD),
    ("config.json", SHARD),
    ("model.safetensors.index.json", SHARD),
    ("model_index.json", "unet/diffusion_pytorch_model.safetensors"),
];

static CACHES: LazyLock<[Scratch; 4]> = LazyLock::new(|| {
    FILES.map(|(_, weights)| {
        let scratch = Scratch::default();
        scratch.write_in_snapshot(weights, HEADER);
        scratch
    })
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let choice = usize::from(choice) % FILES.len();
    let (scratch, (name, _)) = (&CACHES[choice], FILES[choice]);
    // With the right length before it, every input reaches the JSON.
    let has_length = name == SHARD && bytes.starts_with(b"{");
    let length = if has_length { &(bytes.len() as u64).to_le_bytes()[..] } else { &[] };
    scratch.write_in_snapshot(name, &[length, bytes].concat());

    let (ModelLookup::Complete(found) | ModelLookup::Incomplete(found)) = scratch.cache.find_model(&model()).unwrap()
    else {
        panic!("the weights are there");
    };
    assert!(found.facts().is_ok() || name == SHARD);
    for file in &found.files {
        assert!(found.path_of(file).starts_with(&found.snapshot) && file.is_cached == found.path_of(file).is_file());
    }
});
