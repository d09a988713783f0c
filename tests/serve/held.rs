//! What the server has: the protocol, and file lists without upstream.

use std::io::{BufReader, Write};

use crate::world::*;

#[test]
fn a_file_comes_with_its_commit_etag_size_and_ranges() {
    let (world, large) = (world!(), random_bytes(1, 5 * MIB + 7));
    let files: [(&str, &[u8]); 3] = [("config.json", CONFIG), ("a b/wé+.bin", &large), ("empty", b"")];
    let commit = world.upstream.serve(REPO, &files);
    run(&mut world.hfcache("download acme/tiny"));
    let server = world.serve_offline("");
    for ((_, bytes), name) in files.into_iter().zip(["config.json", "a%20b/w%C3%A9+.bin", "empty"]) {
        let (path, etag) = (format!("{REPO}/resolve/main/{name}"), format!("\"{}\"", etag_of(bytes)));
        let head = server.ask("HEAD", &path, &[]);
        assert_eq!(
            ["x-repo-commit", "etag", "content-length", "cache-control"].map(|name| head.header(name)),
            [commit.as_str(), &etag, &bytes.len().to_string(), "no-cache"]
        );
        assert!(server.get(&path).ok() == bytes, "{name}");
        assert_eq!(server.ask("GET", &path, &[&format!("If-None-Match: {etag}")]).status, 304);
        assert_eq!(server.ask("GET", &path, &[&format!("Range: bytes={}-", bytes.len())]).status, 416);
        assert!(server.ask("GET", &path, &["Range: bytes=1-", "If-Range: \"other\""]).ok() == bytes);
        let size = bytes.len();
        for (asked, range) in [("0-0", 0..1), ("3-", 3..size), ("-2", size.max(2) - 2..size)].into_iter().take(size) {
            let mut part = server.ask("GET", &path, &[&format!("Range: bytes={asked}")]);
            let described = format!("bytes {}-{}/{size}", range.start, range.end - 1);
            assert_eq!((part.status, part.header("content-range")), (206, &*described));
            assert!(part.rest() == bytes[range], "{name} {asked}");
        }
    }
    assert!(server.file(&commit, "config.json").header("cache-control").contains("immutable"));
    let absent = server.file("main", "other.json");
    assert_eq!((absent.error(), absent.header("x-repo-commit")), ((404, "EntryNotFound"), commit.as_str()));
}

#[test]
fn requests_that_are_sent_together_get_their_own_bytes() {
    let (world, large) = (world!(), random_bytes(1, 3 * MIB));
    world.plant("large", &large);
    world.plant("zeros", &[0; 2 * LARGE]);
    world.plant("small", CONFIG);
    let server = world.serve_offline("");
    let asked: [(_, _, &[u8]); 5] = [
        ("GET", "large", &large),
        ("GET", "small", CONFIG),
        ("HEAD", "large", b""),
        ("GET", "zeros", &[0; 2 * LARGE]),
        ("GET", "large", &large),
    ];
    let mut stream = BufReader::new(connect(&server.address));
    let line = |(method, name, _)| format!("{method} {}/{REPO}/resolve/main/{name} HTTP/1.1\r\n\r\n", server.prefix);
    stream.get_mut().write_all(asked.map(line).concat().as_bytes()).unwrap();
    for (method, name, bytes) in asked {
        let mut reply = Reply::read(stream, method == "HEAD");
        assert!(reply.status == 200 && reply.rest() == bytes, "{method} {name}");
        stream = reply.stream;
    }
}

#[test]
fn a_list_has_one_page_and_no_xet_hash_and_can_show_one_folder() {
    let (world, large) = (world!(), weights(1));
    let files: [(&str, &[u8]); 3] = [("a/b/weights", &large), ("a/c", b"c"), ("top", b"top")];
    let commit = world.upstream.serve_with(REPO, &files, json!({ "xet": { "a/b/weights": "ab".repeat(32) } }));
    world.upstream.order("set", json!({ "page_size": 1 }));
    let server = world.serve("");
    let list = |rest: &str| server.get(&format!("api/models/{REPO}/tree/{commit}{rest}"));
    let paths = |rest| list(rest).json().as_array().unwrap().iter().map(|it| it["path"].clone()).collect::<Vec<_>>();
    assert_eq!(paths("?recursive=True&expand=False"), ["a", "a/b", "a/b/weights", "a/c", "top"]);
    assert_eq!(paths(""), ["a", "top"]);
    assert_eq!(paths("/a"), ["a/b", "a/c"]);
    assert_eq!(list("/none").error(), (404, "EntryNotFound"));
    let entry = &list("/a%2Fb").json()[0];
    assert_eq!((&entry["lfs"]["oid"], entry.get("xetHash")), (&json!(sha256(&large).as_str()), None));
    assert_eq!(server.get(&format!("api/models/{REPO}/refs")).json()["branches"][0]["targetCommit"], commit.as_str());
    assert!(!world.home.folder(REPO).exists(), "looking must store nothing");
}

#[test]
fn a_repo_with_no_list_is_listed_under_a_made_up_commit() {
    let (world, large) = (world!(), weights(1));
    world.plant("tiny-Q4_0.gguf", &large);
    write(&world.home.snapshot(REPO, 1).join("copy.json"), CONFIG);
    let (real, server) = (commit(1), world.serve_cut_off());
    let made_up = server.main();
    assert!(made_up != real.as_str() && made_up.parse::<Commit>().is_ok());
    assert_eq!(server.names(&made_up), ["copy.json", "tiny-Q4_0.gguf"]);
    let copy = server.file("main", "copy.json");
    assert_eq!((copy.header("x-repo-commit"), copy.header("etag")), (&*made_up, &*format!("\"{}\"", git_sha1(CONFIG))));

    // Of the real commit, nothing may be said that a client would keep.
    assert!(server.file(&real, "tiny-Q4_0.gguf").ok() == large);
    assert_eq!(server.file(&real, "other").error(), (502, ""));
    assert_eq!(server.get(&format!("api/models/{REPO}/tree/{real}")).error(), (502, ""));

    // Another server knows that commit too, and still does when the snapshot has grown.
    assert_eq!(world.serve_offline("").names(&made_up).len(), 2);
    world.plant("tiny-Q8_0.gguf", &weights(2));
    let later = world.serve("");
    assert!(later.file(&made_up, "tiny-Q4_0.gguf").ok() == large);
    assert_eq!(later.get(&format!("api/models/{REPO}/tree/{made_up}")).error(), (404, "RevisionNotFound"));
    assert!(later.main() != made_up && later.names("main").len() == 3);
}

#[test]
fn the_real_list_is_given_once_upstream_is_back() {
    let world = world!();
    let real = world.upstream.serve(REPO, &[("config.json", CONFIG), ("more", b"more")]);
    run(&mut world.hfcache("download acme/tiny config.json"));
    let _ = std::fs::remove_dir_all(world.home.folder(REPO).join("trees"));
    world.upstream.fault(".", json!({ "status": 503 }));
    let server = world.serve("");
    assert_eq!(server.names("main"), ["config.json"]);
    world.upstream.heal();
    eventually("the real commit", || server.main() == real.as_str());
    assert_eq!(server.names(real), ["config.json", "more"]);
}

#[test]
fn what_is_not_held_is_never_called_absent_while_upstream_is_away() {
    let world = world!();
    world.upstream.serve(REPO, &[("config.json", CONFIG), ("more", b"more")]);
    run(&mut world.hfcache("download acme/tiny --include *.json"));
    for (server, status) in [(world.serve_offline(""), 404), (world.serve_cut_off(), 502)] {
        assert_eq!(server.file("main", "config.json").ok(), CONFIG);
        assert_eq!(server.ask("HEAD", "acme/tiny/resolve/main/more", &[]).error(), (status, ""));
        assert_eq!(server.get("api/models/acme/other").error(), (status, ""));
    }
    assert_eq!(world.serve_offline("").file("main", "more").error(), (404, ""));
}

#[test]
fn a_silent_upstream_does_not_keep_a_held_file_from_clients() {
    let world = world!();
    world.plant("config.json", CONFIG);
    world.upstream.fault(".", json!({ "stall": -1 }));
    let server = Server::start(world.serving("").env("HF_HUB_ETAG_TIMEOUT", "1000"));
    assert_eq!(server.file("main", "config.json").ok(), CONFIG);
}

#[test]
fn layers_are_served_and_not_written() {
    let (world, layer, large) = (world!(), Fixture::new(), weights(1));
    layer.store("dataset:acme/words", 1, "words.bin", &large);
    layer.plant_ref("dataset:acme/words", "refs/pr/1", 1);
    let before = listing(layer.root());
    let server = Server::start(world.serving("").env("HFCACHE_LAYERS", layer.root()).env("HF_HUB_OFFLINE", "1"));
    assert!(server.get("datasets/acme/words/resolve/refs%2Fpr%2F1/words.bin").ok() == large);
    assert_eq!(listing(layer.root()), before);
}

#[test]
fn a_file_of_the_wrong_size_is_not_sent() {
    let world = world!();
    world.upstream.serve(REPO, &[("config.json", CONFIG)]);
    run(&mut world.hfcache("download acme/tiny"));
    let blob = world.home.blob(REPO, CONFIG);
    std::fs::remove_file(&blob).unwrap();
    write(&blob, b"");
    let server = world.serve_offline("");
    assert_eq!(server.file("main", "config.json").status, 500);
    assert!(server.log().contains("hfcache repair"));
}
