//! The manifest of a shared file.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use hfcache::{Action, Control, Destination, PruneOptions, RepairOptions};
use hfcache_fuzz::{Scratch, commit, repo};

static SHARED: LazyLock<(Scratch, PathBuf)> = LazyLock::new(|| {
    let (scratch, destination) =
        (Scratch::default(), Destination::new(&repo(), &commit(), &"model.bin".parse().unwrap()));
    let file = scratch.cache.store_bytes(&destination, None, &[7; 1 << 20], &Control::new()).unwrap();
    let shared = file.path().canonicalize().unwrap();
    assert!(shared.with_extension("refs").is_file());
    (scratch, shared)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let ((scratch, shared), control) = (&*SHARED, Control::new());
    std::fs::write(shared.with_extension("refs"), bytes).unwrap();
    // Whatever the manifest says, a file that a repo links is not removed.
    let repair = scratch.cache.plan_repair(&RepairOptions::new(), &control).unwrap();
    let prune = scratch.cache.plan_prune(&PruneOptions::new(), &control).unwrap();
    assert!(
        repair.items().iter().chain(prune.items()).all(|item| item.action != Action::Remove || item.path != *shared)
    );
});
