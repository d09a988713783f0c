//! The tests that leave this machine. `cargo test -- --skip real_hub` leaves them out.

use hfcache::{Folder, Switch};

use crate::saved_again::is_copied_when_saved_again;
use crate::world::*;

const ENDPOINT: &str = "https://huggingface.co";
const REAL_MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
/// The repo holds the same weights in four more formats.
const EXCLUDED: [&str; 5] = ["onnx/*", "openvino/*", "*.bin", "*.h5", "*.ot"];

#[test]
fn python_and_we_make_the_same_folder_of_a_real_model() {
    let (ours, theirs) = (Fixture::new(), Fixture::new());
    let Some(python) = python_tool("python") else { return };

    // The machine's own proxy, certificates and timeouts apply. Python shares only what comes by the Xet protocol.
    let cache = CacheOptions::new()
        .folder(Folder::Hub, ours.root())
        .switch(Switch::DisableSharedBlobs, true)
        .switch(Switch::DisableSymlinks, false)
        .open();
    let hub = Hub::new(&cache.unwrap(), HubOptions::new().endpoint(ENDPOINT).no_token().offline(false)).unwrap();
    let mut patterns = Patterns::new();
    for pattern in EXCLUDED {
        patterns.exclude(pattern).unwrap();
    }
    let snapshot = match hub.snapshot_at(REAL_MODEL, &Revision::default(), DownloadOptions::new().patterns(patterns)) {
        Err(error) if error.to_string().contains("cannot be reached") => {
            return skip(&format!("the network ({error})"));
        }
        downloaded => downloaded.unwrap(),
    };
    assert_eq!(snapshot.path.join("model.safetensors").metadata().unwrap().len(), 90_868_376);
    // The file list is cached by now, so this costs one request. The count is that of PyPI's safetensors.
    let model = hub.download_model(&REAL_MODEL.parse().unwrap(), &DownloadOptions::new(), &Control::new()).unwrap();
    let facts = model.facts().unwrap();
    assert_eq!((model.path(), model.files.len()), (snapshot.path, 10));
    assert_eq!((facts.architecture.as_deref(), facts.context_length), (Some("bert"), Some(512)));
    assert_eq!((facts.quantization.as_deref(), facts.parameters), (Some("F32"), Some(22_713_728)));

    let script =
        format!("import huggingface_hub as hf; hf.snapshot_download({REAL_MODEL:?}, ignore_patterns={EXCLUDED:?})");
    let timeouts = ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"].map(|name| Some((name, std::env::var_os(name)?)));
    run(theirs
        .command(python)
        .envs(timeouts.into_iter().flatten())
        .env("HF_HUB_DISABLE_XET", "1")
        .args(["-c", &script]));
    assert_eq!(listing(&ours.folder(REAL_MODEL)), listing(&theirs.folder(REAL_MODEL)));
}

#[test]
fn real_weights_that_are_saved_again_are_copied() {
    let (Some(python), real) = (python_tool("python"), Fixture::new()) else { return };
    // The machine's own proxy, certificates and timeouts apply.
    let cache = CacheOptions::new().folder(Folder::Hub, real.root()).open().unwrap();
    let hub = Hub::new(&cache, HubOptions::new().endpoint(ENDPOINT).no_token().offline(false)).unwrap();
    match hub.file_at(REAL_MODEL, &Revision::default(), "model.safetensors") {
        Err(error) if error.to_string().contains("cannot be reached") => skip(&format!("the network ({error})")),
        downloaded => is_copied_when_saved_again(&python, downloaded.unwrap().path()),
    }
}
