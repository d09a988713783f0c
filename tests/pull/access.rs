//! Who may read what, and where the token goes.

use crate::world::*;

fn as_user(world: &World, token: &str) -> Hub {
    world.hub_with(|options| options.token(token))
}

/// Which servers saw an `Authorization` header, and which saw none, since the last call.
fn authorized(world: &World) -> Vec<(String, bool)> {
    let mut seen: Vec<_> = world
        .server
        .requests()
        .into_iter()
        .map(|seen| (seen.server, seen.headers.contains_key("authorization")))
        .collect();
    seen.sort();
    seen.dedup();
    seen
}

#[test]
fn a_private_or_unknown_repo_is_not_found_with_advice() {
    let world = world!();
    world.server.serve_with("acme/secret", &[("config.json", CONFIG)], json!({"access": "private"}));
    let (main, everything) = (Revision::default(), DownloadOptions::new());
    for name in ["acme/secret", "acme/unknown"] {
        for (token, advice) in [("", "set HF_TOKEN"), ("hf_stranger", "check that the token may read it")] {
            fails(as_user(&world, token).file_at(name, &main, "config.json"), ErrorKind::RepoNotFound, advice);
            fails(as_user(&world, token).snapshot_at(name, &main, &everything), ErrorKind::RepoNotFound, advice);
        }
        assert!(!world.fixture.folder(name).exists());
    }
    as_user(&world, "hf_member").snapshot_at("acme/secret", &main, &everything).unwrap();
}

#[test]
fn a_gated_repo_says_where_to_ask_and_its_masked_list_is_not_cached() {
    let world = world!();
    world.server.serve_with(MODEL, &[("config.json", CONFIG), ("model.bin", &weights(2))], json!({"access": "gated"}));
    let page = format!("ask for access at {}/acme/tiny", world.server.url);
    for token in ["", "hf_stranger"] {
        fails(as_user(&world, token).file("config.json"), ErrorKind::GatedRepo, &page);
        fails(as_user(&world, token).snapshot(), ErrorKind::GatedRepo, &page);
    }
    assert!(!world.fixture.folder(MODEL).exists());
    as_user(&world, "hf_member").snapshot().unwrap();
}

#[test]
fn an_unknown_revision_has_its_own_kind() {
    let world = world!();
    for revision in ["v9".parse().unwrap(), commit(9).into()] {
        fails(world.hub().file_at(MODEL, &revision, "config.json"), ErrorKind::RevisionNotFound, "no such branch");
        fails(
            world.hub().snapshot_at(MODEL, &revision, &DownloadOptions::new()),
            ErrorKind::RevisionNotFound,
            "no such branch",
        );
    }
    assert!(!world.fixture.folder(MODEL).exists());
}

#[test]
fn a_mirrors_bare_statuses_are_read_by_what_was_asked() {
    let world = world!();
    world.server.fault("", json!({"status": 404}));
    fails(world.hub().pin_main(), ErrorKind::RepoNotFound, "no such model");
    fails(
        world.hub().pin(&repo(MODEL), &"v9".parse().unwrap(), &Control::new()),
        ErrorKind::RevisionNotFound,
        "and the repo",
    );
    world.server.heal();
    world.server.fault("", json!({"status": 403}));
    fails(world.hub().pin_main(), ErrorKind::Unauthorized, "403");
}

#[test]
fn a_file_servers_refusal_blames_neither_repo_nor_token_and_shows_no_signature() {
    let world = world!();
    for status in [401, 403, 404] {
        world.server.fault("/large/", json!({"status": status, "times": 1}));
        let error = fails(world.hub().file("model.bin"), ErrorKind::Network, &status.to_string());
        assert!(!error.to_string().contains("Signature"));
    }
}

#[test]
fn the_token_does_not_follow_a_redirect_to_another_port() {
    let world = world!();
    world.server.order("set", json!({"resolve_cache": true}));
    as_user(&world, "hf_member").snapshot().unwrap();
    assert_eq!(authorized(&world), [("files".into(), false), ("hub".into(), true)]);
}

#[test]
fn the_token_does_not_follow_a_redirect_to_another_host() {
    let world = world!();
    let same_port = world.server.url.replace("127.0.0.1", "localhost") + "/api/models/acme/tiny/revision/main";
    world.server.fault("", json!({"status": 307, "headers": {"Location": same_port}, "times": 1}));
    as_user(&world, "hf_member").pin_main().unwrap();
    let seen = world.server.requests();
    assert_eq!([seen[0].header("authorization"), seen[1].header("authorization")], [Some("Bearer hf_member"), None]);
}

#[test]
fn the_token_does_not_follow_a_next_page_link_to_another_origin() {
    let world = world!();
    let elsewhere =
        format!("<{}/api/models/acme/tiny/tree/main?cursor=2>; rel=\"next\"", world.server.other_url("files"));
    world.server.order("set", json!({"page_size": 2}));
    world.server.fault("/tree/", json!({"headers": {"Link": elsewhere}, "times": 1}));
    assert_eq!(as_user(&world, "hf_member").list().unwrap().len(), 3);
    assert_eq!(authorized(&world), [("files".into(), false), ("hub".into(), true)]);
}

#[test]
fn a_login_in_the_endpoint_is_sent_like_a_token_and_never_shown() {
    let world = world!();
    let hub = world.hub_with(|options| options.endpoint(&world.server.url.replace("//", "//me:p%40ss@")));
    hub.file("config.json").unwrap();
    assert_eq!(world.server.requests()[0].header("authorization"), Some("Basic bWU6cEBzcw=="));
    hub.file("model.bin").unwrap();
    assert_eq!(authorized(&world), [("files".into(), false), ("hub".into(), true)]);
    assert_eq!(hub.endpoint(), world.server.url);
}

#[test]
fn no_secret_or_escape_sequence_reaches_a_message() {
    let world = world!();
    let mut options = HubOptions::new();
    options.endpoint(&world.server.url).token("hf_member").retries(0);
    let hub = Hub::new(&world.fixture.cache, &options).unwrap();
    world.server.fault("HEAD", json!({"status": 403, "headers": {"X-Error-Message": "hf_member is \u{9b}31mbad"}}));
    world.server.fault("GET", json!({"body": json!({"sha": "\u{1b}[2J hf_member"}).to_string()}));
    let (refusal, nonsense) = (hub.file("config.json").unwrap_err(), hub.pin_main().unwrap_err());
    options.endpoint("https://me:hf_member@127.0.0.1").proxy("http://me:hf_member@127.0.0.1");
    for shown in [format!("{hub:?}"), format!("{options:?}"), refusal.to_string(), nonsense.to_string()] {
        assert!(!shown.contains("hf_member") && !shown.contains(char::is_control), "{shown}");
    }
}
