//! Mirrors and proxies that drop and garble headers.

use std::fs;

use crate::world::*;

/// An empty cache again.
fn forget(world: &World) {
    fs::remove_dir_all(world.fixture.root()).unwrap();
    world.server.heal();
}

#[test]
fn the_tree_makes_up_for_any_header_that_is_missing_or_garbled() {
    let world = world!();
    for headers in [
        json!({"X-Repo-Commit": null}),
        json!({"X-Repo-Commit": "../../escaped"}),
        json!({"X-Repo-Commit": commit(9).as_str()}),
        json!({"ETag": null, "X-Linked-Etag": null}),
        json!({"X-Linked-Etag": "\"../../escaped\""}),
        json!({"X-Linked-Etag": "ab".repeat(20)}),
        json!({"X-Linked-Etag": "ab".repeat(32)}),
        json!({"X-Linked-Size": "-5"}),
        json!({"X-Linked-Size": "7"}),
        json!({"X-Linked-Size": "400000"}),
        json!({"X-Linked-Size": (1_u64 << 60).to_string()}),
        json!({"X-Xet-Hash": "../escaped"}),
        json!({"X-Repo-Commit": null, "X-Linked-Etag": null, "X-Linked-Size": null}),
    ] {
        for revision in [Revision::default(), world.commit.clone().into()] {
            world.server.fault("", json!({"headers": headers}));
            let weights = model_weights();
            // Each comes first in turn, since the first leaves the tree in the cache.
            let mut files = [("config.json", CONFIG, git_sha1(CONFIG)), ("model.bin", &weights, sha256(&weights))];
            files.rotate_left(usize::from(revision != Revision::default()));
            // Only a transfer can show that a well-formed commit is wrong.
            let rounds = if headers["X-Repo-Commit"] == commit(9).as_str() { 1 } else { 2 };
            for (name, bytes, etag) in files.iter().cycle().take(rounds * files.len()) {
                let file = world.hub().file_at(MODEL, &revision, name).unwrap_or_else(|e| panic!("{headers}: {e}"));
                assert_eq!((file.commit(), file.etag().as_ref()), (&world.commit, Some(etag)), "{headers}");
                assert_eq!(fs::read(file.path()).unwrap(), *bytes);
            }
            assert_eq!(world.main().is_some(), revision == Revision::default());
            assert_eq!(fs::read_dir(world.fixture.folder(MODEL).join("snapshots")).unwrap().count(), 1, "{headers}");
            forget(&world);
        }
    }
}

#[test]
fn without_a_commit_header_the_file_list_is_asked_for_once() {
    let world = world!();
    world.server.fault("", json!({"headers": {"X-Repo-Commit": null}}));
    world.hub().file("config.json").unwrap();
    assert_eq!(world.asked(), ["HEAD config.json", "GET revision", "GET tree", "GET config.json"]);
    world.hub().file("onnx/vocab.txt").unwrap();
    assert_eq!(world.asked(), ["HEAD vocab.txt", "GET revision", "GET vocab.txt"]);
    fails(world.hub().file("absent.json"), ErrorKind::EntryNotFound, "no such file");
}

#[test]
fn without_a_commit_header_or_a_file_list_the_other_headers_do() {
    let world = world!();
    world.server.fault("/tree/", json!({"status": 404}));
    world.server.fault("", json!({"headers": {"X-Repo-Commit": null}}));
    assert_eq!(world.hub().file("model.bin").unwrap().commit(), &world.commit);
}

#[test]
fn a_large_file_is_checked_though_the_mirror_names_it_in_its_own_way() {
    let world = world!();
    world.server.fault("/resolve/", json!({"headers": {"X-Linked-Etag": null}}));
    world.server.fault("GET /large/", json!({"corrupt": true, "times": 1}));
    fails(world.hub().file("model.bin"), ErrorKind::Mismatch, "model.bin");
    assert_eq!(world.hub().file("model.bin").unwrap().etag(), Some(sha256(&model_weights())));
}

#[test]
fn a_proxy_may_refuse_head_and_a_repo_may_hold_a_web_page() {
    let world = world!();
    world.server.serve(MODEL, &[("index.html", b"<html>"), ("config.json", CONFIG)]);
    world.server.fault("HEAD .*json", json!({"status": 405}));
    world.server.fault("index.html", json!({"headers": {"X-Repo-Commit": null, "Content-Type": "text/html"}}));
    assert_eq!(fs::read(world.hub().file("config.json").unwrap().path()).unwrap(), CONFIG);
    assert_eq!(fs::read(world.hub().file("index.html").unwrap().path()).unwrap(), b"<html>");
}

#[test]
fn the_next_page_is_asked_of_the_mirror() {
    let world = world!();
    world.server.order("set", json!({"page_size": 2, "prefix": "/repository/hf"}));
    let hub = world.hub_with(|options| options.endpoint(&format!("{}/repository/hf", world.server.url)));
    let route = format!("/api/models/acme/tiny/tree/{}?cursor=2", world.commit);
    let behind = world.server.other_url("refusing");
    for start in [&behind, &format!("{behind}/api/upstream"), &world.server.url, ""] {
        let link = format!("<{start}{route}>; rel=\"next\"");
        world.server.fault("/tree/", json!({"headers": {"Link": link}, "times": 1}));
        assert_eq!(hub.list().unwrap().len(), 3, "{link}");
        assert_eq!(world.server.requests().last().unwrap().line, format!("GET /repository/hf{route}"));
    }
    hub.snapshot().unwrap();
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
}

#[test]
fn a_mirror_beside_the_endpoint_gives_the_bytes_and_never_sees_the_token() {
    let (world, mirror) = (world!(), world!());
    let (bytes, _) = world.serve_big(9);
    mirror.serve_big(9);
    mirror.set(json!({"direct": true, "prefix": "/key"}));
    let (dead, alive) = (world.server.other_url("refusing"), format!("{}/key", mirror.server.url));
    let hub = world.hub_with(|options| options.token("hf_member").mirror(&dead).mirror(&alive).mirror_timeout(ENDLESS));
    crate::ranges::assert_arrives(&hub, &bytes);
    hub.snapshot().unwrap();
    assert_eq!((world.server.stats().bytes, world.cached("model.bin").unwrap()), (0, model_weights()));
    assert!(mirror.server.requests().iter().all(|seen| seen.header("authorization").is_none()));
}
