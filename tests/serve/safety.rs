//! The key, tokens, and paths and links that lead out of the cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::world::*;

const SECRET: &str = "what only the owner may read";

#[test]
fn nothing_is_served_without_the_key_which_outlives_a_restart() {
    let world = world!();
    world.plant("config.json", CONFIG);
    let server = world.serve_offline("");
    let (key, file) = (&server.prefix[1..], world.home.outside("hfcache/serve-key"));
    assert_eq!((key.len(), fs::metadata(&file).unwrap().permissions().mode() & 0o777), (32, 0o600));
    for prefix in [String::new(), format!("/{}", &key[1..]), format!("/{key}0"), format!("/x/../{key}")] {
        for path in ["acme/tiny/resolve/main/config.json", "api/models/acme/tiny", ""] {
            assert_eq!(Reply::to(connect(&server.address), &format!("GET {prefix}/{path}"), &[]).status, 403);
        }
    }
    assert_eq!(server.get("/acme/tiny/resolve/main/config.json").ok(), CONFIG);
    assert_eq!(world.serve_offline("").prefix, server.prefix);
    fs::remove_file(file).unwrap();
    assert_ne!(world.serve_offline("").prefix, server.prefix);
}

#[test]
fn a_key_file_is_taken_as_people_save_it_unless_it_is_weak_or_open_to_others() {
    let world = world!();
    let save = |text: &str, mode| {
        let file = write(&world.home.outside("own-key"), text);
        fs::set_permissions(&file, fs::Permissions::from_mode(mode)).unwrap();
        let mut command = world.serving("");
        command.arg("--key-file").arg(file);
        command
    };
    assert_eq!(Server::start(&mut save("\u{feff}our-team_s-long-key\r\n", 0o600)).prefix, "/our-team_s-long-key");
    for (text, mode, cause) in [("hunter2", 0o600, "16 to 256"), ("our-team_s-long-key", 0o644, "chmod 600")] {
        let ended = save(text, mode).output().unwrap();
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(1) && said.contains(cause) && !said.contains(text), "{said}");
    }
}

#[test]
fn it_prints_a_line_to_paste_and_listens_on_loopback_by_default() {
    let world = world!();
    assert!(run(&mut world.hfcache("serve --help")).contains("[default: 127.0.0.1:"));
    let mut serve = world.hfcache("serve --listen 0 --format human");
    let mut process = serve.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::null()).spawn().unwrap();
    let line = std::io::BufRead::lines(std::io::BufReader::new(process.stdout.take().unwrap())).nth(1);
    process.kill().and_then(|()| process.wait()).unwrap();
    let line = line.unwrap().unwrap();
    assert!(line.trim().starts_with("export HF_ENDPOINT=http://127.0.0.1:") && line.contains(" MODEL_ENDPOINT=http"));
}

#[test]
fn upstream_gets_the_owners_token_only_with_a_key_and_never_a_clients() {
    let world = world!();
    world.upstream.serve_with(REPO, &[("config.json", CONFIG)], json!({ "access": "private" }));
    let tokens = || -> Vec<_> {
        world.upstream.requests().iter().filter_map(|seen| seen.header("authorization").map(str::to_owned)).collect()
    };
    let path = "acme/tiny/resolve/main/config.json";
    let open = Server::start(world.serving("--no-key").env("HF_TOKEN", "hf_member"));
    assert_eq!(open.ask("GET", path, &["Authorization: Bearer hf_member"]).error(), (404, "RepoNotFound"));
    assert_eq!((open.prefix.as_str(), tokens()), ("", Vec::new()));
    assert_eq!(open.get("").header("access-control-allow-origin"), "");

    let keyed = Server::start(world.serving("").env("HF_TOKEN", "hf_member"));
    assert_eq!(keyed.ask("GET", path, &["Authorization: Bearer hf_stranger"]).ok(), CONFIG);
    assert!(tokens().iter().all(|token| token == "Bearer hf_member"));
}

#[test]
fn no_key_or_token_is_logged_or_told_to_clients() {
    let world = world!();
    world.plant("config.json", CONFIG);
    let upstream = format!("{}/the-key-of-upstream", world.upstream.other_url("refusing"));
    let server = Server::start(world.serving("").env("HF_ENDPOINT", upstream).env("HF_TOKEN", "hf_member"));
    let key = &server.prefix[1..];
    let mut told = server.ask("GET", &format!("{key}/x/resolve/main/y"), &["Authorization: Bearer hf_stranger"]).rest();
    told.extend(server.file("main", "config.json").ok());
    let all = server.log() + &String::from_utf8(told).unwrap();
    assert!(all.contains("out of reach"), "{all}");
    for secret in [key, "the-key-of-upstream", "hf_member", "hf_stranger"] {
        assert!(!all.contains(secret), "{all}");
    }
}

#[test]
fn no_path_leads_out_of_the_cache() {
    let world = world!();
    world.plant("config.json", CONFIG);
    let secret = write(&world.home.outside("secret"), SECRET);
    let server = world.serve("");
    let mut paths = vec![secret.display().to_string(), secret.display().to_string().replace('/', "%2F")];
    for up in ["../", "%2e%2e/", "..%2f", "%2E%2E%2F", "%252e%252e%252f", "..\\", "..%5c", "%c0%ae%c0%ae/", ".%00./"] {
        paths.extend((1..6).map(|times| up.repeat(times) + "secret"));
    }
    for path in paths {
        let encoded = path.replace('/', "%2F");
        for target in [
            path.clone(),
            format!("{REPO}/resolve/main/{path}"),
            format!("{REPO}/resolve/{encoded}/secret"),
            format!("{encoded}/x/resolve/main/secret"),
            format!("api/models/{REPO}/tree/main/{path}"),
        ] {
            assert!(matches!(server.get(&target).status, 400 | 404), "{target}");
        }
    }
}

#[test]
fn no_link_leads_out_of_the_cache() {
    let (world, home) = (world!(), Fixture::new());
    let (secret, snapshot) = (write(&home.outside("private/secret"), SECRET), world.home.snapshot(REPO, 1));
    world.plant("config.json", CONFIG);
    link(&secret, &snapshot.join("file"));
    link(secret.parent().unwrap(), &snapshot.join("folder"));
    link(write(&world.home.root().join("token"), SECRET), &snapshot.join("beside"));
    let blob = world.plant("blob", SECRET.as_bytes()).canonicalize().unwrap();
    fs::remove_file(&blob).unwrap();
    link(&secret, &blob);
    home.plant("acme/away", 1, "secret", SECRET.as_bytes());
    home.plant_ref("acme/away", "main", 1);
    link(home.folder("acme/away"), &world.home.folder("acme/away"));
    let names = ["file", "folder/secret", "beside", "blob"];

    let server = world.serve_offline("");
    assert_eq!(server.names("main"), ["config.json"]);
    assert_eq!(names.map(|name| server.file("main", name).status), [404; 4]);
    assert_eq!(server.get("acme/away/resolve/main/secret").status, 404);

    // Nor when a file list vouches for the names.
    let entry = hfcache::TreeEntry::new(SECRET.len() as u64, git_sha1(SECRET.as_bytes()));
    let tree = names.iter().map(|name| (path(name), entry.clone())).collect();
    world.home.cache.write_tree(&repo(REPO), &commit(1), &tree, &Control::new()).unwrap();
    let server = world.serve_offline("");
    assert_eq!(names.map(|name| server.file("main", name).status), [403; 4]);
}

#[test]
fn it_takes_no_upload() {
    let world = world!();
    world.plant("config.json", CONFIG);
    let (server, before) = (world.serve(""), listing(world.home.root()));
    for method in ["POST", "PUT", "DELETE", "PATCH"] {
        let reply = server.ask(method, "acme/tiny/resolve/main/config.json", &["Content-Length: 1000000000"]);
        assert_eq!((reply.status, reply.header("connection")), (405, "close"));
    }
    assert_eq!(server.ask("GET", "", &["Transfer-Encoding: chunked"]).status, 413);
    assert!(listing(world.home.root()) == before && world.upstream.requests().is_empty());
}
