//! A model's name or a target on the first line, and a repo's file list on the others.
#![no_main]

use std::sync::LazyLock;

use hfcache::{ModelName, Target, Tree, TreeEntry};
use hfcache_fuzz::{Scratch, commit, model};

static SCRATCH: LazyLock<Scratch> = LazyLock::new(Scratch::default);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines();
    let typed = lines.next().unwrap_or_default();
    let entry = TreeEntry::new(1, "etag".parse().unwrap());
    let tree: Tree = lines.filter_map(|line| Some((line.parse().ok()?, entry.clone()))).collect();
    let offered = |name: &ModelName| SCRATCH.cache.models_in_tree(name, &commit(), &tree);

    let _ = typed.parse::<Target>();
    if let Ok(name) = typed.parse::<ModelName>() {
        assert_eq!(name.to_string().parse::<ModelName>().unwrap(), name);
        assert_eq!(name.id().parse::<ModelName>().unwrap(), name);
        let _ = offered(&name);
    }
    // Every model can be asked for by the name that it is listed under.
    for listed in offered(&model()).unwrap().iter().take(8) {
        let again = offered(&listed.name.to_string().parse().unwrap()).unwrap();
        assert_eq!(again[0], *listed);
        assert!(listed.path().starts_with(&listed.snapshot));
    }
});
