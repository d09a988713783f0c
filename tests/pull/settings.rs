//! Variables, files and options.

use hfcache::Cache;

use crate::world::*;

/// The world's cache, with these variables and the server as `HF_ENDPOINT`.
pub fn cache_with(world: &World, variables: &[(&str, &str)]) -> Cache {
    let mut options = CacheOptions::new();
    options.variable("HF_HOME", world.fixture.outside("")).variable("HF_ENDPOINT", &world.server.url);
    for (name, value) in variables {
        options.variable(name, value);
    }
    options.open().unwrap()
}

pub fn hub_from(world: &World, variables: &[(&str, &str)]) -> Result<Hub> {
    Hub::new(&cache_with(world, variables), HubOptions::new().retries(0))
}

fn header_sent(world: &World, hub: Result<Hub>, name: &str) -> Option<String> {
    let _ = hub.unwrap().pin_main();
    world.server.requests().remove(0).headers.remove(name)
}

#[test]
fn the_defaults_are_the_public_hub_and_no_token() {
    let hub = Hub::new(&Fixture::new().cache, &HubOptions::new()).unwrap();
    assert_eq!((hub.endpoint(), hub.has_token(), hub.is_offline()), ("https://huggingface.co", false, false));
}

#[test]
fn an_endpoint_may_be_typed_loosely_and_have_a_path() {
    let world = world!();
    let loose = format!(" {}/\r\n", world.server.url.to_uppercase());
    assert_eq!(hub_from(&world, &[("HF_ENDPOINT", &loose)]).unwrap().endpoint(), world.server.url);
    let _ = world.hub_with(|options| options.endpoint(&format!("{}/mirror/hf/", world.server.url))).pin_main();
    assert_eq!(world.server.requests()[0].line, "GET /mirror/hf/api/models/acme/tiny/revision/main");
}

#[test]
fn a_bad_setting_is_refused_by_name_and_not_quoted() {
    let world = world!();
    for (name, value, words) in [
        ("HF_ENDPOINT", "secret.example", "must start with https://"),
        ("HF_ENDPOINT", "https://me:secret@", "empty host"),
        ("HF_ENDPOINT", "https://127.0.0.1/?secret", "no '?'"),
        ("HF_TOKEN", "hf_secret\r\nX-Injected: 1", "one word"),
        ("HF_TOKEN", "\"hf_secret\"", "no quotes"),
        ("HF_HUB_ETAG_TIMEOUT", "10s", "number of seconds"),
        ("HF_HUB_DOWNLOAD_TIMEOUT", "-1", "number of seconds"),
        ("HF_HUB_DOWNLOAD_TIMEOUT", "NaN", "number of seconds"),
        ("http_proxy", "http://me:secret@ not a host", "http://host:port"),
    ] {
        let message = fails(hub_from(&world, &[(name, value)]), ErrorKind::InvalidArgument, words).to_string();
        assert!(message.contains(name) && !message.contains("secret"), "{message}");
    }
    fails(hub_from(&world, &[("ALL_PROXY", "socks5://127.0.0.1")]), ErrorKind::Unsupported, "(ALL_PROXY) speaks SOCKS");
    fails(
        Hub::new(&world.fixture.cache, HubOptions::new().user_agent("a\r\nb: c")),
        ErrorKind::InvalidArgument,
        "user agent",
    );
}

#[test]
fn the_token_comes_from_the_first_place_that_has_one() {
    let world = world!();
    let sent = |variables: &[_]| header_sent(&world, hub_from(&world, variables), "authorization");
    assert_eq!(sent(&[]), None);
    write(&world.fixture.outside("token"), "home");
    write(&world.fixture.outside("other"), "path");
    let all = [("HF_TOKEN", " new\n"), ("HUGGING_FACE_HUB_TOKEN", "old"), ("HF_TOKEN_PATH", "$HF_HOME/other")];
    for (first, token) in ["new", "old", "path", "home"].into_iter().enumerate() {
        assert_eq!(sent(&all[first..]), Some(format!("Bearer {token}")));
    }
    assert_eq!(sent(&[("HF_TOKEN", " ")]).unwrap(), "Bearer home");

    let implicit_off = [all[0], ("HF_HUB_DISABLE_IMPLICIT_TOKEN", "1")];
    assert_eq!(sent(&implicit_off), None);
    let chosen = |variables, options: &HubOptions| {
        header_sent(&world, Hub::new(&cache_with(&world, variables), options), "authorization")
    };
    assert_eq!(chosen(&implicit_off, HubOptions::new().token("own")).unwrap(), "Bearer own");
    assert_eq!(chosen(&all, HubOptions::new().no_token()), None);
}

#[test]
fn a_token_file_is_read_as_editors_save_it() {
    let world = world!();
    let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}hf_member\r\n".encode_utf16().flat_map(order).collect();
    for bytes in
        ["hf_member\n".into(), "\u{feff}hf_member\r\n\r\n".into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        write(&world.fixture.outside("token"), Vec::<u8>::as_slice(&bytes));
        assert_eq!(header_sent(&world, hub_from(&world, &[]), "authorization").unwrap(), "Bearer hf_member");
    }
    write(&world.fixture.outside("token"), "\n");
    assert!(!hub_from(&world, &[]).unwrap().has_token());
}

#[test]
fn offline_mode_names_its_variable_and_needs_no_network_settings() {
    let world = world!();
    let variables = [("HF_HUB_OFFLINE", "yes"), ("SSL_CERT_FILE", "missing.pem"), ("ALL_PROXY", "socks5://127.0.0.1")];
    fails(hub_from(&world, &variables).unwrap().pin_main(), ErrorKind::Offline, "(HF_HUB_OFFLINE)");
    assert_eq!(world.asked(), [""; 0]);
    Hub::new(&cache_with(&world, &variables[..1]), HubOptions::new().offline(false)).unwrap().pin_main().unwrap();
}

#[test]
fn each_timeout_has_its_variable_and_may_be_huge() {
    let world = world!();
    for huge in ["0", "86400000", "18446744073709551615", "1e400"] {
        let hub = hub_from(&world, &[("HF_HUB_ETAG_TIMEOUT", huge), ("HF_HUB_DOWNLOAD_TIMEOUT", huge)]).unwrap();
        hub.snapshot_with(only("*.json").force(true)).unwrap();
    }
    world.server.fault("/large/|/revision/v2", json!({"stall": -1}));
    fails(
        hub_from(&world, &[("HF_HUB_DOWNLOAD_TIMEOUT", "0.25")]).unwrap().file("model.bin"),
        ErrorKind::Network,
        "250ms",
    );
    let hub = hub_from(&world, &[("HF_HUB_ETAG_TIMEOUT", " 1 ")]).unwrap();
    fails(hub.pin(&repo(MODEL), &"v2".parse().unwrap(), &Control::new()), ErrorKind::Network, "after 1s");
}

#[test]
fn the_user_agent_names_the_app_and_the_library() {
    let world = world!();
    let hub = world.hub_with(|options| options.user_agent("my-app/1.2"));
    assert_eq!(
        header_sent(&world, Ok(hub), "user-agent").unwrap(),
        concat!("my-app/1.2; hfcache/", env!("CARGO_PKG_VERSION"))
    );
}

#[test]
fn a_proxy_is_chosen_by_scheme_unless_the_host_is_excepted() {
    let world = world!();
    let proxy = world.server.other_url("proxy");
    let first_server = |hub: Result<Hub>| {
        hub.unwrap().pin_main().unwrap();
        world.server.requests().remove(0).server
    };
    for (variables, expected) in [
        (&[("http_proxy", proxy.as_str())][..], "proxy"),
        (&[("ALL_PROXY", proxy.trim_start_matches("http://"))], "proxy"),
        (&[("HTTPS_PROXY", &proxy)], "hub"),
        (&[("HTTP_PROXY", &proxy), ("NO_PROXY", "localhost, 127.0.0.1")], "hub"),
        (&[("ALL_PROXY", "socks5://127.0.0.1"), ("no_proxy", "127.0.0.0/8")], "hub"),
    ] {
        assert_eq!(first_server(hub_from(&world, variables)), expected, "{variables:?}");
    }
    assert_eq!(
        first_server(Hub::new(&cache_with(&world, &[("NO_PROXY", "*")]), HubOptions::new().proxy(&proxy))),
        "proxy"
    );
    assert_eq!(
        first_server(Hub::new(&cache_with(&world, &[("http_proxy", &proxy)]), HubOptions::new().proxy(""))),
        "hub"
    );
}

#[test]
fn a_proxy_that_refuses_is_named_without_its_password() {
    let world = world!();
    let proxy = world.server.other_url("proxy");
    world.server.fault("GET http://", json!({"status": 407}));
    let hub = world.hub_with(|options| options.proxy(&proxy.replace("//", "//me:secret@")).retries(u32::MAX));
    let message = fails(hub.pin_main(), ErrorKind::Network, "407").to_string();
    assert!(message.contains(proxy.trim_start_matches("http://")) && !message.contains("secret"), "{message}");
}
