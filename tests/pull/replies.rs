//! A reply is input like any other.

use crate::world::*;

#[test]
fn a_file_list_with_a_bad_entry_is_refused_whole() {
    let world = world!();
    let good = json!({"type": "file", "path": "a.txt", "size": 1, "oid": "a".repeat(40)});
    for (key, value) in [
        ("path", json!("../../../escaped")),
        ("path", json!(world.fixture.outside("escaped"))),
        ("path", json!("a\\..\\..\\escaped")),
        ("path", json!("C:/escaped")),
        ("path", json!("./b.txt")),
        ("path", json!("nul\u{0}")),
        ("path", json!("")),
        ("path", json!("d/".repeat(64) + "deep")),
        ("oid", json!("../escaped")),
        ("oid", json!("b".repeat(40))),
        ("oid", json!(null)),
        ("size", json!(-1)),
        ("size", json!(null)),
        ("lfs", json!({"oid": "../escaped", "size": 1})),
        ("xetHash", json!("../escaped")),
    ] {
        let mut bad = good.clone();
        bad[key] = value;
        world.server.fault("/tree/", json!({"body": json!([good, bad]).to_string(), "times": 1}));
        fails(world.hub().snapshot(), ErrorKind::BadReply, "");
        assert!(listing(&world.fixture.outside("")).is_empty(), "{bad}");
    }
}

#[test]
fn bad_or_missing_headers_of_a_file_are_refused() {
    let world = world!();
    world.server.fault("/api/", json!({"status": 404}));
    for (name, value, words) in [
        ("X-Repo-Commit", json!("../../escaped"), "not a valid commit"),
        ("X-Repo-Commit", json!(null), "no X-Repo-Commit"),
        ("ETag", json!("\"../../escaped\""), "not a valid etag"),
        ("ETag", json!(null), "no ETag"),
        ("X-Linked-Size", json!("-5"), "not a size"),
        ("X-Xet-Hash", json!("../escaped"), "not a valid Xet hash"),
    ] {
        world.server.fault("HEAD", json!({"headers": {name: value}, "times": 1}));
        fails(world.hub().file("config.json"), ErrorKind::BadReply, words);
    }
    world.server.fault("HEAD", json!({"headers": {"X-Repo-Commit": "../../escaped"}, "times": 1}));
    fails(world.hub().file("absent.json"), ErrorKind::BadReply, "not a valid commit");
    world.server.fault("HEAD", json!({"headers": {"X-Repo-Commit": commit(9).as_str()}}));
    fails(
        world.hub().file_at(MODEL, &world.commit.clone().into(), "config.json"),
        ErrorKind::BadReply,
        "another commit",
    );
    assert!(!world.fixture.root().exists());
}

#[test]
fn what_is_not_a_hub_is_named_as_such_and_not_retried() {
    let world = world!();
    let hub = world.hub_with(|options| options.retries(u32::MAX));
    for mut fault in [
        json!({"body": "<html>Welcome</html>"}),
        json!({"body": ""}),
        json!({"body": r#"{"sha": null}"#}),
        json!({"body": r#"{"sha": "../../escaped"}"#}),
        json!({"body": format!(r#"{{"deep": {}"#, "[".repeat(1_000_000))}),
        json!({"raw": "SSH-2.0-OpenSSH\r\n\r\n"}),
        json!({"status": 204}),
        json!({"status": 418}),
        json!({"status": 302}),
        json!({"status": 302, "headers": {"Location": format!("file://{}", world.fixture.outside("secret").display())}}),
        json!({"status": 302, "headers": {"Location": "http://["}}),
    ] {
        fault["times"] = 1.into();
        world.server.fault("", fault);
        fails(hub.pin_main(), ErrorKind::BadReply, "is a Hub or its mirror");
    }
}

#[test]
fn pages_that_go_round_in_a_circle_are_refused() {
    let world = world!();
    world.server.fault("/tree/", json!({"headers": {"Link": "<?cursor=0>; rel=\"next\""}}));
    fails(world.hub().list(), ErrorKind::BadReply, "circle");
}

#[test]
fn a_chunked_reply_is_read_like_any_other() {
    let world = world!();
    let raw = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\na \r\n3\r\nb c\r\n0\r\n\r\n";
    world.server.fault("GET .*vocab.txt", json!({"raw": raw}));
    assert_eq!(std::fs::read(world.hub().file("onnx/vocab.txt").unwrap().path()).unwrap(), b"a b c");
}

#[test]
fn a_compressed_reply_is_refused_by_its_encoding() {
    let world = world!();
    let gzip = json!({"Content-Encoding": "gzip"});
    world.server.fault("GET .*(/revision/|config.json)", json!({"body": "packed", "headers": gzip}));
    fails(world.hub().pin_main(), ErrorKind::BadReply, "Content-Encoding: gzip");
    fails(world.hub().file("config.json"), ErrorKind::BadReply, "Content-Encoding: gzip");
    world.server.fault("/large/", json!({"headers": gzip}));
    world.hub().file("model.bin").unwrap();
}

#[test]
fn behind_a_captive_portal_the_cache_stands_in() {
    let world = world!();
    world.hub().snapshot_with(&only("*.json")).unwrap();
    let page = json!({"body": "\n<!DOCTYPE html>Log in", "headers": {"Content-Type": "text/html; charset=utf-8"}});
    let redirect = json!({"status": 302, "headers": {"Location": world.server.other_url("files") + "/portal"}});
    for fault in [&page, &redirect] {
        world.server.heal();
        world.server.fault("/portal", page.clone());
        world.server.fault("", fault.clone());
        assert_eq!(world.hub().pin_main().unwrap().source(), PinSource::Fallback);
        world.hub().file("config.json").unwrap();
        world.hub().snapshot_with(&only("*.json")).unwrap();
        fails(world.hub().file("model.bin"), ErrorKind::BadReply, "a web page");
        fails(world.hub().snapshot_with(&forced()), ErrorKind::BadReply, "a web page");
    }
}
