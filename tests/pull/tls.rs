//! HTTPS, with a certificate that the test makes.

use std::path::PathBuf;
use std::process::Command;

use crate::settings::hub_from;
use crate::world::*;

/// The server speaks TLS, with this self-signed certificate for 127.0.0.1.
fn secure_world() -> Option<(World, PathBuf)> {
    let fixture = Fixture::new();
    let (certificate, key) = (fixture.outside("hub.pem"), fixture.outside("hub.key"));
    let request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=loopback -addext subjectAltName=IP:127.0.0.1";
    run(Command::new(tool("openssl")?).args(request.split(' ')).arg("-out").arg(&certificate).arg("-keyout").arg(&key));
    let server = LoopbackHub::start_with(&["--tls".as_ref(), certificate.as_ref(), key.as_ref()])?;
    Some((World::around(server, fixture), certificate))
}

#[test]
fn a_certificate_is_trusted_only_when_it_is_named_and_fits_the_host() {
    let Some((world, certificate)) = secure_world() else { return };
    fails(world.hub_with(|options| options.retries(u32::MAX)).pin_main(), ErrorKind::Network, "SSL_CERT_FILE");
    let by_name = world.server.url.replace("127.0.0.1", "localhost");
    fails(
        world.hub_with(|options| options.certificates(&certificate).endpoint(&by_name)).pin_main(),
        ErrorKind::Network,
        "certificate",
    );
    assert_eq!(world.asked(), [""; 0]);

    let pem = std::fs::read_to_string(&certificate).unwrap();
    let from_windows = write(&world.fixture.outside("saved.pem"), format!("\u{feff}{}", pem.replace('\n', "\r\n")));
    hub_from(&world, &[("SSL_CERT_FILE", from_windows.to_str().unwrap())]).unwrap().snapshot().unwrap();
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());
}

/// A server whose certificate for 127.0.0.1 lasts `days` and has these extensions, and the PEM file of who signed it.
fn signed_world(signer: Signer, days: i32, extensions: &str) -> Option<(World, PathBuf)> {
    let (fixture, program) = (Fixture::new(), tool("openssl")?);
    let [authority, certificate, key] = ["authority.pem", "hub.pem", "hub.key"].map(|name| fixture.outside(name));
    let file = write(&fixture.outside("extensions"), format!("subjectAltName=IP:127.0.0.1\n{extensions}"));
    let openssl = |words: &str| run(Command::new(&program).args(words.split(' ')).current_dir(file.parent().unwrap()));
    let new_key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes";
    openssl(&format!("req -x509 {new_key} -subj /CN=authority -out authority.pem -keyout authority.key"));
    openssl(&format!("req {new_key} -subj /CN=loopback -out request -keyout hub.key"));
    let (signing, root) = match signer {
        Signer::Authority => ("-CA authority.pem -CAkey authority.key -set_serial 1", authority),
        Signer::Itself => ("-signkey hub.key", certificate.clone()),
    };
    openssl(&format!("x509 -req -in request {signing} -days {days} -extfile extensions -out hub.pem"));
    let server = LoopbackHub::start_with(&["--tls".as_ref(), certificate.as_ref(), key.as_ref()])?;
    Some((World::around(server, fixture), root))
}

#[derive(Clone, Copy)]
enum Signer {
    Authority,
    Itself,
}

#[test]
fn a_certificate_needs_its_own_signer_to_be_trusted_and_must_not_have_expired() {
    let Some((_other, stranger)) = secure_world() else { return };
    for (signer, extensions) in
        [(Signer::Authority, ""), (Signer::Itself, ""), (Signer::Itself, "basicConstraints=critical,CA:TRUE")]
    {
        let pin = |world: &World, root: &PathBuf| world.hub_with(|options| options.certificates(root)).pin_main();
        let (world, root) = signed_world(signer, 2, extensions).unwrap();
        pin(&world, &root).unwrap();
        fails(pin(&world, &stranger), ErrorKind::Network, "is refused");
        let (world, root) = signed_world(signer, -1, extensions).unwrap();
        fails(pin(&world, &root), ErrorKind::Network, "expired");
    }
}

#[test]
#[cfg(all(target_os = "linux", feature = "cli"))]
fn without_a_file_of_certificates_the_systems_folders_are_trusted() {
    let Some((world, root)) = signed_world(Signer::Authority, 2, "") else { return };
    let folder = world.fixture.outside("roots");
    std::fs::create_dir(&folder).unwrap();
    let download = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hfcache"));
        command.env_clear().env("HF_HOME", world.fixture.outside("home")).env("HF_ENDPOINT", &world.server.url);
        command.env("SSL_CERT_DIR", &folder).args(["download", MODEL, "config.json"]).output().unwrap()
    };
    assert!(String::from_utf8(download().stderr).unwrap().contains("no trusted authority signed it"));
    std::fs::copy(root, folder.join("private.pem")).unwrap();
    assert!(download().status.success());
}

#[test]
fn a_file_of_certificates_must_exist_and_hold_one() {
    let world = world!();
    let file = world.fixture.outside("roots.pem");
    let open = || hub_from(&world, &[("SSL_CERT_FILE", file.to_str().unwrap())]);
    fails(open(), ErrorKind::NotFound, "(SSL_CERT_FILE)");
    write(&file, [0x30, 0x82, 0x01, 0x0a]);
    fails(open(), ErrorKind::InvalidArgument, "BEGIN CERTIFICATE");
}

#[test]
fn tls_runs_through_a_proxy_that_never_sees_the_token() {
    let Some((world, certificate)) = secure_world() else { return };
    let proxy = world.server.other_url("proxy").replace("//", "//me:pass@");
    let variables =
        [("SSL_CERT_FILE", certificate.to_str().unwrap()), ("HTTPS_PROXY", &proxy), ("HF_TOKEN", "hf_member")];
    hub_from(&world, &variables).unwrap().file("model.bin").unwrap();
    let tunnels: Vec<_> = world.server.requests().into_iter().filter(|seen| seen.server == "proxy").collect();
    assert_eq!(tunnels.len(), 2);
    for seen in tunnels {
        assert_eq!(
            [seen.header("proxy-authorization"), seen.header("authorization")],
            [Some("Basic bWU6cGFzcw=="), None]
        );
    }
}

#[test]
fn https_is_never_left_for_http() {
    let Some((world, certificate)) = secure_world() else { return };
    let (hub, plain) =
        (world.hub_with(|options| options.certificates(&certificate)), world.server.url.replace("https", "http"));
    world.server.fault("/tree/", json!({"headers": {"Link": format!("<{plain}>; rel=next")}}));
    world.server.fault("config.json", json!({"status": 302, "headers": {"Location": plain}}));
    fails(hub.list(), ErrorKind::BadReply, "from https to http");
    fails(hub.file("config.json"), ErrorKind::BadReply, "from https to http");
}

#[test]
fn under_tls_a_cut_resumes_a_stall_times_out_and_cancelling_works() {
    let Some((world, certificate)) = secure_world() else { return };
    world.server.fault("/large/", json!({"cut": 50_000, "times": 1}));
    world.server.fault("/large/", json!({"stall": 50_000, "times": 1}));
    world
        .hub_with(|options| options.certificates(&certificate).download_timeout(AMPLE).retries(5))
        .file("model.bin")
        .unwrap();
    assert_eq!(world.ranges().last().unwrap(), "bytes=100000-");
    world.server.fault("", json!({"stall": -1}));
    let hub = world.hub_with(|options| options.certificates(&certificate).metadata_timeout(ENDLESS));
    fails(cancelled_soon(|control| hub.pin(&repo(MODEL), &Revision::default(), control)), ErrorKind::Cancelled, "");
}
