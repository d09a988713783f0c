//! `trees/<commit>.json`.
#![no_main]

use std::sync::LazyLock;

use hfcache::Control;
use hfcache_fuzz::{Scratch, commit, repo};

static SCRATCH: LazyLock<Scratch> = LazyLock::new(Scratch::default);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (cache, repo, commit) = (&SCRATCH.cache, repo(), commit());
    SCRATCH.write(&format!("trees/{commit}.json"), bytes);
    if let Some(tree) = cache.read_tree(&repo, &commit).unwrap() {
        cache.write_tree(&repo, &commit, &tree, &Control::new()).unwrap();
        assert_eq!(cache.read_tree(&repo, &commit).unwrap(), Some(tree));
    }
});
