//! Slow, idle and too many clients, and oversize requests.

use std::io::{BufReader, Read, Write};
use std::net::TcpStream;

use crate::world::*;

fn is_closed(mut stream: &TcpStream) -> bool {
    stream.read(&mut [0]).map_or_else(|error| error.kind() == std::io::ErrorKind::ConnectionReset, |length| length == 0)
}

/// The status of a request, or `None` if the connection is closed without one.
fn try_status(server: &Server) -> Option<u16> {
    let mut stream = connect(&server.address);
    stream.write_all(format!("GET {}/ HTTP/1.1\r\n\r\n", server.prefix).as_bytes()).ok()?;
    stream.peek(&mut [0]).ok().filter(|length| *length > 0)?;
    Some(Reply::read(BufReader::new(stream), false).status)
}

#[test]
fn an_oversize_request_is_refused() {
    let world = world!();
    let server = world.serve_offline("");
    assert_eq!(server.ask("GET", "", &[&format!("Cookie: {}", "x".repeat(15_000))]).status, 200);
    assert_eq!(server.ask("GET", "", &[&format!("Cookie: {}", "x".repeat(17_000))]).status, 431);
    assert_eq!(server.get(&"x".repeat(17_000)).status, 431);
}

#[test]
fn idle_and_slow_clients_are_disconnected() {
    let world = world!();
    world.plant("large", &vec![1; 32 * MIB]);
    let server = world.serve_offline("--client-timeout 2s");
    let (silent, mut trickling) = (connect(&server.address), connect(&server.address));
    let (mut stalled, mut used) = (server.file("main", "large"), server.get(""));
    used.rest();
    trickling.write_all(b"GET / HTTP/1.1\r\nCookie: ").unwrap();
    eventually("a trickle is cut off", || trickling.write_all(b"x").is_err());
    assert!(is_closed(&silent) && is_closed(used.stream.get_ref()));
    eventually("the stalled reply's lease ends", || {
        world.hfcache("rm model/acme/tiny --yes").output().unwrap().status.success()
    });
    assert!(stalled.rest().len() < 32 * MIB);
}

#[test]
fn waiting_for_upstream_is_not_held_against_a_client() {
    let world = world!();
    world.upstream.serve(REPO, &[("config.json", CONFIG)]);
    world.upstream.fault("GET .*config.json", json!({ "trickle": [100, 2] }));
    assert_eq!(world.serve("--client-timeout 2s").file("main", "config.json").ok(), CONFIG);
}

#[test]
fn idle_connections_give_way_to_a_client() {
    let world = world!();
    let server = world.serve_offline("--max-connections 4 --client-timeout 1h");
    let idle: Vec<_> = (0..4).map(|_| connect(&server.address)).collect();
    eventually("a place", || try_status(&server) == Some(200));
    assert!(is_closed(&idle[0]));
}

#[test]
fn a_server_that_is_full_of_busy_clients_says_so() {
    let world = world!();
    world.upstream.fault(".", json!({ "stall": -1 }));
    let server = Server::start(world.serving("--max-connections 2").env("HF_HUB_ETAG_TIMEOUT", "1000"));
    let _busy = ["a", "b"].map(|name| {
        let mut stream = connect(&server.address);
        write!(stream, "GET {}/api/models/acme/{name} HTTP/1.1\r\n\r\n", server.prefix).unwrap();
        eventually("the request reaches upstream", || !world.upstream.requests().is_empty());
        stream
    });
    eventually("a refusal", || try_status(&server) == Some(503));
    assert!(server.log().contains("all 2 connections are busy"));
}

#[test]
fn hundreds_of_clients_at_once_all_get_their_file() {
    let (world, large) = (world!(), weights(1));
    world.plant("large", &large);
    let server = world.serve_offline("");
    let ask = |_| {
        let mut stream = connect(&server.address);
        stream
            .write_all(format!("GET {}/{REPO}/resolve/main/large HTTP/1.1\r\n\r\n", server.prefix).as_bytes())
            .unwrap();
        stream
    };
    let waiting: Vec<_> = (0..200).map(ask).collect();
    assert!(waiting.into_iter().all(|stream| Reply::read(BufReader::new(stream), false).ok() == large));
}
