//! Weights that the `safetensors` package has saved again, with other metadata and in other shards.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::world::*;

pub fn is_copied_when_saved_again(python: &Path, original: &Path) {
    let bytes = fs::read(original).unwrap();
    for shards in ["1", "2"] {
        let world = world!();
        world.fixture.store(MODEL, 1, "model.safetensors", &bytes);
        let folder = world.fixture.outside("saved");
        run(Command::new(python)
            .arg(checkout().join("tests/pull/save_again.py"))
            .args([original, &folder])
            .arg(shards));
        world.server.order("serve", json!({"repo": MODEL, "folder": folder}));
        let snapshot = world.hub().snapshot().unwrap();
        for saved in fs::read_dir(folder).unwrap().flatten() {
            assert!(fs::read(snapshot.path.join(saved.file_name())).unwrap() == fs::read(saved.path()).unwrap());
        }
        let sent = world.server.stats().bytes;
        // Samples and tiny tensors weigh more in a small model, so it is allowed 3%.
        assert!(sent < 3 * bytes.len() as u64 / 100, "{sent} bytes for {shards} shards");
    }
}

#[test]
fn random_weights_are_copied() {
    let (Some(python), fixture) = (python_tool("python"), Fixture::new()) else { return };
    let mut weights = Weights::new(WeightsFormat::Safetensors, 1, 12, 1_500_000);
    weights.tensors.retain(|(name, _)| !name.contains("norm"));
    is_copied_when_saved_again(&python, &write(&fixture.outside("model.safetensors"), weights.file()));
}
