//! What the server lacks: one download, bytes meanwhile, refs, the cap, and being killed.

use crate::world::*;

const WEIGHTS: &str = "model.safetensors";
const WEIGHTS_PATH: &str = "acme/tiny/resolve/main/model.safetensors";

/// No download of a large file gets past its first part.
fn with_stalling_upstream(world: &World) -> Server {
    world.upstream.fault("GET /large/", json!({ "stall": 300_000 }));
    Server::start(world.serving("").env("HF_HUB_DOWNLOAD_TIMEOUT", "1000"))
}

#[test]
fn many_clients_cost_one_download() {
    let (world, large) = (world!(), random_bytes(1, 4 * MIB));
    world.upstream.serve(REPO, &[(WEIGHTS, &large)]);
    world.upstream.order("set", json!({ "total_rate": 8 * MIB }));
    let server = world.serve("");
    assert_eq!(server.ask("HEAD", WEIGHTS_PATH, &[]).status, 200);
    assert_eq!(world.upstream.stats().bytes, 0);
    std::thread::scope(|scope| {
        (0..8).for_each(|_| _ = scope.spawn(|| assert!(server.get(WEIGHTS_PATH).ok() == large)))
    });
    // Upstream may have sent a little past the end of a range that was split.
    assert_eq!(world.upstream.stats().bytes / large.len() as u64, 1);
    assert_eq!(server.log().matches("Fetched model.safetensors").count(), 1);
}

#[test]
fn clients_get_bytes_while_the_download_runs() {
    let (world, large) = (world!(), random_bytes(1, 4 * MIB));
    world.upstream.serve(REPO, &[(WEIGHTS, &large)]);
    let server = with_stalling_upstream(&world);
    let mut reply = server.get(WEIGHTS_PATH);
    assert!(reply.take(10_000) == large[..10_000]);
    assert_eq!(reply.header("cache-control"), "no-store");
    let mut first = server.ask("GET", WEIGHTS_PATH, &["Range: bytes=0-0"]);
    assert_eq!((first.rest(), first.header("content-range")), (vec![large[0]], "bytes 0-0/4194304"));
    assert!(!world.home.blob(REPO, &large).exists());
}

#[test]
fn wrong_bytes_from_upstream_never_make_a_whole_file_even_by_resuming() {
    let (world, large) = (world!(), random_bytes(1, MIB));
    world.upstream.serve(REPO, &[(WEIGHTS, &large), ("config.json", CONFIG)]);
    world.upstream.order("set", json!({ "total_rate": 2 * MIB }));
    world.upstream.fault("GET .*(/large/|config.json)", json!({ "corrupt": true }));
    let server = world.serve("");
    assert_eq!(server.file("main", "config.json").status, 502);
    let mut reply = server.get(WEIGHTS_PATH);
    let got = reply.rest().len();
    assert!(reply.status == 502 || got < large.len());
    world.upstream.heal();
    eventually("a good download", || server.get(WEIGHTS_PATH).rest() == large);
    assert!(server.ask("GET", WEIGHTS_PATH, &["Range: bytes=1000-"]).ok() == large);
}

#[test]
fn a_killed_server_leaves_a_short_reply_that_can_be_resumed() {
    let (world, large) = (world!(), random_bytes(1, 4 * MIB));
    world.upstream.serve(REPO, &[(WEIGHTS, &large)]);
    let server = with_stalling_upstream(&world);
    let mut reply = server.get(WEIGHTS_PATH);
    let mut got = reply.take(10_000);
    drop(server);
    got.extend(reply.rest());
    assert!(got.len() < large.len());

    world.upstream.heal();
    let server = world.serve("");
    let mut rest = server.ask("GET", WEIGHTS_PATH, &[&format!("Range: bytes={}-", got.len())]);
    got.extend(rest.rest());
    assert!(rest.status == 206 && got == large);
    run(&mut world.hfcache("verify acme/tiny"));
}

#[test]
fn a_signal_ends_it_cleanly_in_the_midst_of_a_download() {
    let world = world!();
    world.upstream.serve(REPO, &[(WEIGHTS, &random_bytes(1, 4 * MIB))]);
    let mut server = with_stalling_upstream(&world);
    let mut reply = server.get(WEIGHTS_PATH);
    reply.take(1);
    rustix::process::kill_process(rustix::process::Pid::from_child(&server.process), rustix::process::Signal::TERM)
        .unwrap();
    assert!(server.process.wait().unwrap().success());
    assert!(reply.rest().len() < 4 * MIB - 1);
}

#[test]
fn files_that_are_asked_for_by_commit_get_their_ref_and_list_and_are_not_pinned() {
    let world = world!();
    let main = world.upstream.serve(REPO, &[("config.json", CONFIG), ("more", b"more")]);
    let tag = world.upstream.serve("acme/tiny@v1", &[("config.json", b"{}")]);
    let server = world.serve("");
    server.get("api/models/acme/tiny/revision/v1").ok();
    for commit in [&main, &tag] {
        server.file(commit, "config.json").ok();
    }
    assert_eq!((world.cached_ref("main"), world.cached_ref("v1")), (Some(main.clone()), Some(tag)));
    let offline = world.serve_offline("");
    assert_eq!((offline.main(), offline.names("main").len()), (main.to_string(), 2));
    let records = listing(world.home.root());
    assert!(!records.keys().any(|path| path.to_string_lossy().contains("pin")), "{records:?}");
}

#[test]
fn a_ref_moves_only_once_its_model_is_whole_at_the_new_commit() {
    let (world, old, new) = (world!(), weights(1), weights(2));
    let first = world.upstream.serve(REPO, &[("config.json", CONFIG), (WEIGHTS, &old), ("README.md", b"old")]);
    run(&mut world.hfcache("download acme/tiny"));
    let second = world.upstream.serve(REPO, &[("config.json", b"{}"), (WEIGHTS, &new), ("README.md", b"new")]);
    let server = world.serve("");
    eventually("the new commit", || server.main() == second.as_str());
    assert_eq!(server.file(&second, "config.json").ok(), b"{}");
    assert_eq!(world.cached_ref("main"), Some(first));
    assert!(server.file(&second, WEIGHTS).ok() == new);
    assert_eq!(world.cached_ref("main"), Some(second));
}

#[test]
fn upstreams_refusals_keep_their_codes() {
    let world = world!();
    world.upstream.serve_with("acme/gated", &[("config.json", CONFIG)], json!({ "access": "gated" }));
    world.upstream.serve(REPO, &[("config.json", CONFIG)]);
    let server = world.serve("");
    assert_eq!(server.get("acme/gated/resolve/main/config.json").error(), (403, "GatedRepo"));
    assert_eq!(server.get("api/models/acme/none/refs").error(), (404, "RepoNotFound"));
    assert_eq!(server.file("v9", "config.json").error(), (404, "RevisionNotFound"));
    assert_eq!(server.file("main", "none").error(), (404, "EntryNotFound"));
}

#[test]
fn the_cap_evicts_what_is_unused_and_spares_what_is_being_sent() {
    const SIZE: usize = 24 * MIB;
    let world = world!();
    let content = |name: &str| vec![name.as_bytes()[0]; SIZE];
    for name in ["sent", "idle", "new"] {
        world.upstream.serve(&format!("acme/{name}"), &[("tiny-Q4_0.gguf", &content(name))]);
    }
    world.upstream.serve("acme/huge", &[("tiny-Q4_0.gguf", &vec![1; 2 * SIZE])]);
    let server = world.serve("--max-size 60MiB");
    let get = |name: &str| server.get(&format!("acme/{name}/resolve/main/tiny-Q4_0.gguf"));
    let is_held = |name: &str| world.home.blob(&format!("acme/{name}"), &content(name)).exists();
    get("sent").ok();
    // It is larger than the sockets' buffers, so the server cannot finish it.
    let mut unfinished = get("sent");
    unfinished.take(1);
    get("idle").ok();
    eventually("room for a third", || get("new").rest().len() == SIZE);
    assert_eq!(["sent", "idle", "new"].map(is_held), [true, false, true]);
    assert_eq!(get("huge").status, 507);
    assert!(unfinished.rest() == content("sent")[1..]);
    eventually("the end of the lease", || get("huge").rest().len() == 2 * SIZE);
}

#[test]
fn a_small_file_does_not_wait_behind_large_ones() {
    let (world, names) = (world!(), Vec::from_iter((0..20).map(|number| format!("large{number}"))));
    let contents = Vec::from_iter((0..20).map(|seed| random_bytes(seed, MIB / 2)));
    let large = names.iter().zip(&contents).map(|(name, bytes)| (name.as_str(), &bytes[..]));
    world.upstream.serve(REPO, &Vec::from_iter(large.chain([("config.json", CONFIG)])));
    let server = with_stalling_upstream(&world);
    std::thread::scope(|scope| names.iter().for_each(|name| _ = scope.spawn(|| server.file("main", name))));
    assert_eq!(server.file("main", "config.json").ok(), CONFIG);
    assert!(world.home.blob(REPO, CONFIG).exists());
}
