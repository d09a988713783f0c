//! A paused download, beside the other models of its repo.
#![cfg(feature = "cli")]

use hfcache::{Cancel, ModelLookup};

use crate::ranges::BIG;
use crate::world::*;

const SMALL: &str = "acme/big:Q2_K";
const LARGE: &str = "acme/big:Q8_0";

impl World {
    fn serve_quantizations(&self, small: u64, large: u64) -> Commit {
        let (large, projector) = (random_bytes(large, 8 * MIB), weights(99));
        let files = [("m-Q2_K.gguf", &*weights(small)), ("m-Q8_0.gguf", &large), ("mmproj-F16.gguf", &projector)];
        self.server.serve(BIG, &files)
    }

    /// Cancels `call` once `files` are stored and a part of the large one has arrived.
    fn interrupt<T: std::fmt::Debug>(&self, files: u64, call: impl FnOnce(&Control) -> Result<T>) {
        self.server.fault("/large/", json!({"range": "bytes=[1-9]", "stall": -1}));
        let cancel = Cancel::new();
        let control = Control::new().with_cancel(&cancel).with_file_progress(|now, _| {
            if now.done_items >= files && now.network_bytes >= MIB as u64 {
                cancel.cancel();
            }
        });
        assert_eq!(call(&control).unwrap_err().kind(), ErrorKind::Cancelled);
        self.server.heal();
    }

    /// The small model is cached, and the download of the large one has been paused for a day.
    fn pause_beside_a_sibling(&self) {
        self.serve_quantizations(1, 2);
        self.hfcache(&format!("download {SMALL}")).with(0, "");
        self.interrupt(0, |control| {
            self.hub().download_model(&LARGE.parse().unwrap(), &DownloadOptions::new(), control)
        });
        backdate(self.fixture.root(), DAY);
    }

    #[track_caller]
    fn whole(&self, name: &str) -> hfcache::Model {
        match self.fixture.cache.find_model(&name.parse().unwrap()).unwrap() {
            ModelLookup::Complete(model) if model.projector().is_some() => model,
            other => panic!("{other:#?}"),
        }
    }
}

#[test]
fn removing_a_sibling_leaves_what_a_paused_download_counts_on() {
    for line in ["rm model/acme/big:Q2_K --yes", "move model/acme/big:Q2_K --yes --to"] {
        let world = world!();
        world.pause_beside_a_sibling();
        let (paused, other) = (world.only_download(), world.fixture.outside("other"));
        world.hfcache(&line.replace("--to", &format!("--to {}", other.display()))).with(0, "");
        world.hfcache(&format!("path {SMALL}")).with(1, "");
        let now = world.only_download();
        assert_eq!((now.id, now.held_bytes), (paused.id, paused.held_bytes), "{line}");
        world.hfcache("resume").with(0, "");
        world.hfcache("prune --yes").with(0, "");
        assert!(!world.whole(LARGE).is_fallback, "{line}");
    }
}

#[test]
fn a_paused_download_is_a_model_that_a_cap_counts_and_a_name_removes() {
    for line in ["prune --yes --max-size 10kB", &format!("rm {LARGE} --yes")] {
        let world = world!();
        let (first, second) = ("m-Q8_0-00001-of-00002.gguf", "m-Q8_0-00002-of-00002.gguf");
        world.server.serve(BIG, &[(first, &*weights(2)), (second, &random_bytes(3, 8 * MIB))]);
        world.interrupt(1, |control| {
            world.hub().download_model(&LARGE.parse().unwrap(), &DownloadOptions::new(), control)
        });
        let (paused, shard) =
            (world.only_download(), format!("path {BIG} {first} --revision {}", world.only_download().commit.unwrap()));
        let listed = world.hfcache("ls --models");
        assert!(listed.out.contains(":Q8_0") && listed.out.contains("paused"), "{}", listed.out);

        backdate(world.fixture.root(), 6 * DAY);
        world.hfcache("prune --yes").with(0, "");
        world.hfcache(&shard).with(0, "");
        assert_eq!(world.only_download().needed_bytes, paused.needed_bytes);

        world.hfcache(line).with(0, "");
        world.hfcache(&shard).with(1, "");
        assert!(world.downloads().is_empty() && world.fixture.scan().leftovers().is_empty(), "{line}");
    }
}

#[test]
fn a_paused_download_is_shown_by_its_name() {
    let world = world!();
    world.pause_beside_a_sibling();
    assert!(world.hfcache(&format!("show {LARGE}")).with(0, "").out.contains("paused"));
}

#[test]
fn updating_a_sibling_leaves_what_a_paused_download_counts_on() {
    let world = world!();
    world.pause_beside_a_sibling();
    world.serve_quantizations(3, 2);
    world.hfcache("update --yes").with(0, "");
    world.hfcache("resume").with(0, "");
    assert!(!world.whole(LARGE).is_fallback);
    assert_eq!(std::fs::read(world.whole(SMALL).path()).unwrap(), weights(3));
    world.hfcache("prune --yes --min-age 0").with(0, "");
    assert_eq!(std::fs::read(world.whole(LARGE).path()).unwrap(), random_bytes(2, 8 * MIB));
}

#[test]
fn resuming_fetches_a_file_that_was_there_at_the_start_and_is_gone() {
    let world = world!();
    world.pause_beside_a_sibling();
    world.hfcache("rm hf://acme/big/mmproj-F16.gguf --yes").with(0, "");
    assert_eq!(world.only_download().files.len(), 2);
    world.hfcache("resume").with(0, "");
    world.whole(LARGE);
}

#[test]
fn a_paused_download_goes_by_the_names_that_start_it() {
    let world = world!();
    world.pause_beside_a_sibling();
    let url = "https://huggingface.co/acme/big";
    let file = format!("{url}/blob/main/m-Q8_0.gguf");
    for name in [LARGE, "acme/big:q8_0", "hf.co/acme/big:Q8_0", "acme/big/", "hf://acme/big@main", url, &file] {
        let ended = world.hfcache(&format!("discard {name} --dry-run")).with(0, "");
        assert!(ended.out.contains("download"), "{name}: {}", ended.out);
    }
    for name in [SMALL, "hf://acme/big@other", "hf://datasets/acme/big", "hf://acme/big/m-Q2_K.gguf"] {
        world.hfcache(&format!("discard {name} --yes")).with(1, "there is no unfinished download");
    }
    world
        .hfcache(&format!("resume {SMALL}"))
        .with(1, &format!("{} of that repo is for m-Q8_0.gguf", world.only_download().id));
    world.hfcache(&format!("resume {LARGE}")).with(0, "");
    world.whole(LARGE);
}

#[test]
fn a_move_that_would_take_a_paused_download_is_refused() {
    let world = world!();
    world.pause_beside_a_sibling();
    let before = listing(world.fixture.root());
    let line = format!("move model/acme/big --yes --to {}", world.fixture.outside("other").display());
    world.hfcache(&line).with(1, "resume or discard that first");
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn discarding_leaves_a_model_that_is_whole_already() {
    let world = world!();
    world.serve_quantizations(1, 2);
    let (repo, options) = (repo(BIG), DownloadOptions::new());
    world.interrupt(2, |control| world.hub().download_snapshot(&repo, &Revision::default(), &options, control));
    world.whole(SMALL);
    world.hfcache("discard acme/big --yes").with(0, "");
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
    world.whole(SMALL);
}

#[test]
fn resuming_an_interrupted_update_moves_the_ref() {
    let world = world!();
    let old = world.serve_quantizations(1, 2);
    world.hfcache("download acme/big").with(0, "");
    let new = world.serve_quantizations(1, 3);
    world.interrupt(0, |control| world.hub().update(&[], &DownloadOptions::new(), control));
    assert_eq!(world.whole(LARGE).commit, old.as_str());
    world.hfcache("resume").with(0, "");
    world.hfcache("prune --yes").with(0, "");
    assert_eq!([SMALL, LARGE].map(|name| world.whole(name).commit), [new.as_str(); 2]);
    assert_eq!(std::fs::read(world.whole(LARGE).path()).unwrap(), random_bytes(3, 8 * MIB));
}
