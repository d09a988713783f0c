//! `hfcache downloads`, `resume` and `discard`, and the flags that shape a download.
#![cfg(feature = "cli")]

use crate::ranges::{BIG, RATE};
use crate::world::*;

#[test]
fn a_paused_download_is_listed_and_resumed() {
    for name in [None, Some(BIG), Some("id")] {
        let world = world!();
        let model = world.serve_model(1, 8);
        world.pause(&Revision::default());
        let listed = world.hfcache("downloads --json").with(0, "").json();
        let [row] = &listed.as_array().unwrap()[..] else { panic!("{listed}") };
        assert_eq!((&row["state"], &row["size_bytes"]), (&json!("paused"), &json!(model.size())));
        assert_eq!((&row["revision"], &row["ref"]), (&json!(model.commit.as_str()), &json!("main")));
        assert_eq!(row["files"], json!(["config.json", "model.bin"]));

        world.server.stats();
        let name =
            name.map_or(String::new(), |name| format!(" {}", name.replace("id", &row["id"].as_str().unwrap()[..4])));
        let ended = world.hfcache(&format!("resume --connections 1{name}")).with(0, "");
        assert!(ended.out.contains(model.commit.as_str()), "{}", ended.out);
        assert_eq!(world.server.stats().bytes, row["needed_bytes"]);
        world.assert_has(&model);
        assert_eq!(world.hfcache("downloads --json").json(), json!([]));
        world.hfcache("resume").with(0, "");
    }
}

#[test]
fn discarding_needs_consent_and_takes_what_the_named_downloads_share() {
    let world = world!();
    world.serve_model(1, 8);
    world.pause(&Revision::default());
    world.server.fault("/large/", json!({"status": 404}));
    world.hfcache("download acme/big model.bin").with(1, "");
    assert_eq!(world.downloads().len(), 2);
    let before = listing(world.fixture.root());
    world.hfcache("discard acme/big --dry-run").with(0, "");
    world.hfcache("discard acme/big");
    for unknown in ["discard ffffffff --yes", "resume acme/other"] {
        world.hfcache(unknown).with(1, "there is no unfinished download");
    }
    assert_eq!((listing(world.fixture.root()), world.downloads().len()), (before, 2));

    world.hfcache("discard acme/big --yes").with(0, "");
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
    assert!(!world.fixture.folder(BIG).exists());
}

#[test]
fn connections_and_the_rate_are_bounded_by_flags() {
    let world = world!();
    let model = world.serve_model(1, 8);
    for bad in ["--connections 0", "--connections many", "--limit-rate fast", "--limit-rate=-1"] {
        world.hfcache(&format!("download acme/big {bad}")).with(2, "invalid value");
    }
    world.set(json!({"rate": 2 * RATE}));
    world.hfcache("download acme/big --connections 2").with(0, "");
    assert_eq!(world.server.stats().peak, 2);

    // A crowded machine only makes it slower, so the bound holds on any.
    world.set(json!({"rate": null}));
    let start = std::time::Instant::now();
    world.hfcache("download acme/big --force-download --limit-rate 4MB").with(0, "");
    assert!(start.elapsed().as_secs_f64() > 1.5);
    world.assert_has(&model);
}
