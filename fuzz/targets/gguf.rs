//! A GGUF header.
#![no_main]

use std::sync::LazyLock;

use hfcache::Model;
use hfcache_fuzz::{Scratch, model};

static CACHED: LazyLock<(Scratch, Model)> = LazyLock::new(|| {
    let scratch = Scratch::default();
    scratch.write_in_snapshot("tiny.gguf", b"");
    let model = scratch.cache.find_model(&model()).unwrap().complete().unwrap();
    (scratch, model)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (scratch, model) = &*CACHED;
    scratch.write_in_snapshot("tiny.gguf", bytes);
    match model.facts() {
        Ok(facts) => assert!(facts.parameters.is_some()),
        Err(error) => assert_eq!(error.path(), Some(&*model.path())),
    }
});
