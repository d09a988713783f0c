//! A token that the Hub refuses.

use std::cell::RefCell;

use hfcache::{Notice, NoticeKind};

use crate::world::*;

const DEAD: &str = "hf_dead";

/// Pins, fetches the weights or fetches the snapshot. Gives the commit, and what was said about the token.
fn attempt(world: &World, call: &str) -> (Result<Commit>, Vec<String>) {
    let told = RefCell::new(Vec::<Notice>::new());
    let control = Control::new().with_notices(|notice| told.borrow_mut().push(notice));
    let hub = world.hub_with(|options| options.token(DEAD));
    let (repo, main, options) = (repo(MODEL), Revision::default(), DownloadOptions::new());
    let commit = match call {
        "pin" => hub.pin(&repo, &main, &control).map(|pin| pin.commit().clone()),
        "file" => {
            hub.download_file(&repo, &main, &path("model.bin"), &options, &control).map(|file| file.commit().clone())
        }
        _ => hub.download_snapshot(&repo, &main, &options, &control).map(|snapshot| snapshot.commit),
    };
    assert!(!format!("{commit:?} {told:?}").contains(DEAD));
    let about_token = told.take().into_iter().filter(|notice| notice.kind == NoticeKind::TokenRefused);
    (commit, about_token.map(|notice| notice.message).collect())
}

fn restrict(world: &World, access: &str, seed: u64) -> Commit {
    world.server.serve_with(MODEL, &[("model.bin", &random_bytes(seed, WEIGHTS_BYTES))], json!({"access": access}))
}

#[test]
fn a_public_repo_is_fetched_without_it_and_each_call_says_so_once() {
    let world = world!();
    for call in ["pin", "file", "snapshot"] {
        let (commit, told) = attempt(&world, call);
        assert_eq!(commit.unwrap(), world.commit);
        assert!(matches!(&told[..], [one] if one.contains("refused") && one.contains("without it")), "{told:?}");
        let seen = world.server.requests();
        assert_eq!(seen.iter().rposition(|seen| seen.header("authorization").is_some()), Some(0), "{seen:?}");
    }
    assert_eq!(world.cached("config.json").unwrap(), CONFIG);
}

#[test]
fn a_token_that_dies_during_the_transfers_is_told_on_the_calling_thread() {
    let world = world!();
    world.server.fault("/revision/", json!({"body": json!({"sha": world.commit.as_str()}).to_string()}));
    world.hub().snapshot_with(&only("*.json")).unwrap();
    let (commit, told) = attempt(&world, "snapshot");
    assert_eq!((commit.unwrap(), told.len()), (world.commit.clone(), 1));
}

#[test]
fn a_closed_repo_comes_from_the_cache_or_the_error_names_the_token() {
    for access in ["private", "gated"] {
        let world = world!();
        let cached = restrict(&world, access, 2);
        for call in ["file", "snapshot"] {
            let (commit, told) = attempt(&world, call);
            fails(commit, ErrorKind::Unauthorized, "the token was refused");
            assert_eq!(told, [""; 0]);
        }
        world.hub_with(|options| options.token("hf_member")).snapshot().unwrap();
        for seed in [2, 3] {
            restrict(&world, access, seed);
            for call in ["file", "snapshot"] {
                let (commit, told) = attempt(&world, call);
                assert_eq!((commit.unwrap(), told.len()), (cached.clone(), 1), "{access} {call}");
                assert!(seed == 2 || told[0].contains("cached"), "{told:?}");
            }
        }
        assert_eq!(world.main(), Some(cached));
        let hub = world.hub_with(|options| options.token(DEAD));
        fails(hub.snapshot_with(&forced()), ErrorKind::Unauthorized, "the token was refused");
    }
}

#[test]
fn an_expired_login_is_named_and_its_files_are_left_alone() {
    let world = world!();
    let login = |token: &str, expiry: &str| format!("[{token}]\r\nhf_token = {token}\r\nexpires_at = {expiry}\r\n\r\n");
    for (logins, has_expired) in [
        (login("hf_other", "99999999999") + &login(DEAD, "86400"), true),
        (login("hf_other", "86400") + &login(DEAD, "99999999999"), false),
        (login(DEAD, "soon") + &login("hf_other", "86400"), false),
        (login(DEAD, &u64::MAX.to_string()), false),
    ] {
        let file = write(&world.fixture.outside("stored_tokens"), &logins);
        let told = attempt(&world, "pin").1;
        assert_eq!(told[0].contains("the login expired on Fri, 02 Jan 1970"), has_expired, "{told:?}");
        assert_eq!(std::fs::read_to_string(file).unwrap(), logins);
    }
}

#[test]
fn a_mirrors_login_is_not_dropped() {
    let world = world!();
    world.server.fault("", json!({"status": 401}));
    let hub = world.hub_with(|options| options.endpoint(&world.server.url.replace("//", "//me:pw@")));
    hub.pin_main().unwrap_err();
    assert_eq!(world.asked(), ["GET revision"]);
}
