//! The record of what a download set out to fetch.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use hfcache::{Action, Control, DeleteOptions, Destination, PruneOptions, Target};
use hfcache_fuzz::{Scratch, commit, repo};

const ID: &str = "0123456789ab";

static STORED: LazyLock<(Scratch, [PathBuf; 2])> = LazyLock::new(|| {
    let (scratch, destination) =
        (Scratch::default(), Destination::new(&repo(), &commit(), &"config.json".parse().unwrap()));
    let file = scratch.cache.store_bytes(&destination, None, b"{}", &Control::new()).unwrap();
    scratch.write(&format!("snapshots/{}/config.json", "b".repeat(40)), b"{}");
    scratch.write(&format!("blobs/{}.0123abcd.incomplete", "c".repeat(64)), b"start");
    (scratch, [file.path().to_owned(), file.path().canonicalize().unwrap()])
});

libfuzzer_sys::fuzz_target!(|record: &[u8]| {
    let ((scratch, needed), control) = (&*STORED, Control::new());
    scratch.write(&format!("../.locks/.hfcache.downloads/{ID}.json"), record);
    let cache = &scratch.cache;
    for download in cache.downloads(&control).unwrap() {
        assert!(download.files.iter().all(|file| file.needed_bytes <= file.content.size));
    }
    // Whatever the record says, the model that loads is not removed, nor anything outside the cache.
    let discard = cache.plan_delete(&[Target::Download(ID.into())], &DeleteOptions::new(), &control).unwrap();
    let prune = cache.plan_prune(&PruneOptions::new(), &control).unwrap();
    for item in discard.items().iter().chain(prune.items()).filter(|item| item.action == Action::Remove) {
        assert!(item.path.starts_with(cache.root()) && !needed.iter().any(|path| path.starts_with(&item.path)));
    }
});
