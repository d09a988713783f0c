//! Bytes that did not come from upstream wait for the hash. Meanwhile a client gets enough not to time out.

use hfcache::{Begin, Content, Destination, Writer};

use crate::world::*;

const WEIGHTS: &str = "model.safetensors";
const WEIGHTS_PATH: &str = "acme/tiny/resolve/main/model.safetensors";

/// Puts `content` upstream, and begins to write it as another program would. A server waits until that one ends.
fn other_download(world: &World, content: &[u8], written: &[u8]) -> Box<Writer> {
    let commit = world.upstream.serve(REPO, &[(WEIGHTS, content)]);
    let file = Destination::new(&repo(REPO), &commit, &path(WEIGHTS));
    let begun =
        world.home.cache.begin_write(&file, &Content::new(sha256(content), content.len() as u64), &Control::new());
    let Ok(Begin::Writer(writer)) = begun else { panic!("no writer") };
    writer.write_at(0, written).unwrap();
    writer
}

#[test]
fn clients_get_bytes_while_another_program_downloads_the_file() {
    let (world, large) = (world!(), random_bytes(1, MIB));
    let other = other_download(&world, &large, &large);
    let server = world.serve("");
    let fetch_start = || {
        let mut reply = server.get(WEIGHTS_PATH);
        assert!(reply.take(2) == large[..2]);
        reply
    };
    let replies = std::thread::scope(|scope| [(); 3].map(|()| scope.spawn(fetch_start)).map(|it| it.join().unwrap()));
    other.commit(&Control::new()).unwrap();
    replies.into_iter().for_each(|mut reply| assert!(reply.rest() == large[2..]));
    assert_eq!(world.upstream.stats().bytes, 1024);
}

#[test]
fn a_client_gets_upstreams_bytes_and_not_those_of_a_damaged_partial() {
    let (world, large) = (world!(), random_bytes(1, MIB));
    let other = other_download(&world, &large, &large[..5000].iter().map(|byte| !byte).collect::<Vec<_>>());
    let server = world.serve("");
    let mut reply = server.ask("GET", WEIGHTS_PATH, &["Range: bytes=1023-"]);
    assert!(reply.take(2) == large[1023..1025]);
    drop(other);
    assert!(reply.rest() == large[1025..]);
}

#[test]
fn a_wrong_byte_that_kept_a_client_alive_never_makes_a_whole_file_even_by_resuming() {
    let (world, large) = (world!(), random_bytes(1, MIB));
    let other = other_download(&world, &large, &large);
    world.upstream.fault("GET /large/", json!({ "status": 206, "body": "x".repeat(1024) }));
    let server = world.serve("");
    let mut reply = server.get(WEIGHTS_PATH);
    assert!(reply.take(1) == b"x" && large[0] != b'x');
    other.commit(&Control::new()).unwrap();
    assert!(1 + reply.rest().len() < large.len());
    assert!(server.ask("GET", WEIGHTS_PATH, &["Range: bytes=1-"]).ok() == large);
}

#[test]
fn a_new_version_costs_upstream_only_what_changed() {
    let (world, old) = (world!(), Weights::new(WeightsFormat::Safetensors, 1, 16, MIB / 2));
    world.upstream.serve(REPO, &[(WEIGHTS, &old.file())]);
    let server = world.serve("");
    server.get(WEIGHTS_PATH).ok();

    let mut new = old.with_note("second");
    let commit = world.upstream.serve(REPO, &[(WEIGHTS, &new.file())]);
    world.upstream.stats();
    assert!(server.file(commit, WEIGHTS).ok() == new.file());
    assert!(world.upstream.stats().bytes < new.file().len() as u64 / 20);

    // No sample sees this byte, so it is first copied wrongly.
    new.tensors[6].1[123_457] ^= 1;
    let commit = world.upstream.serve(REPO, &[(WEIGHTS, &new.file())]);
    assert!(server.file(commit, WEIGHTS).ok() == new.file());
}
