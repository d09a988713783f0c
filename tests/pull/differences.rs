//! Updates that copy from the old version, over real connections and with the real tools.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use crate::command::Ended;
use crate::world::*;

const GGUF: &str = "acme/gguf";
const FILE: &str = "m-Q4_0.gguf";

impl World {
    /// Pulls a model of 8 MB, and then serves it with another template. Gives the new file.
    fn with_new_template(&self) -> Vec<u8> {
        let old = Weights::new(WeightsFormat::Gguf, 1, 16, 500_000);
        self.server.serve(GGUF, &[(FILE, &old.file())]);
        self.hfcache("pull acme/gguf").with(0, "");
        let new = old.with_note("another template").file();
        self.server.serve(GGUF, &[(FILE, &new)]);
        self.server.stats();
        self.server.requests();
        new
    }

    fn loads(&self) -> Vec<u8> {
        fs::read(self.hfcache("path acme/gguf:Q4_0 -q").with(0, "").out.trim()).unwrap()
    }
}

#[test]
fn every_command_fetches_little_with_one_request_to_resolve() {
    for command in ["update --yes", "pull acme/gguf", "download acme/gguf", "download acme/gguf m-Q4_0.gguf *.gguf"] {
        let world = world!();
        let new = world.with_new_template();
        world.hfcache(command).with(0, "M from the old version, and fetched ");
        assert!(world.server.stats().bytes < 80_000 && world.loads() == new, "{command}");
        assert_eq!(world.server.requests().iter().filter(|seen| seen.line.contains("/resolve/")).count(), 1);
    }
}

#[test]
fn the_expected_bytes_are_shown_beside_the_size_and_are_what_is_then_fetched() {
    let world = world!();
    let size = world.with_new_template().len();
    for command in ["outdated", "update --dry-run", "pull acme/gguf --dry-run", "download acme/gguf --dry-run"] {
        let out = world.hfcache(&format!("{command} --format human")).with(0, "").out;
        assert!(out.contains("K to fetch, of 8.0M"), "{command}: {out}");
    }
    let row = world.hfcache("outdated --json").json()[0].take();
    assert_eq!((&row["download"], &row["download_bytes"]), (&json!("8.0M"), &json!(size)));
    let forecasts = [
        world.hfcache("update --dry-run --json").json()["expected_bytes"].take(),
        world.hfcache("pull acme/gguf --dry-run --json").json()[0]["expected_bytes"].take(),
    ];
    world.server.stats();
    let ended = world.hfcache("update --yes --json --progress json");
    let (report, sent) = (ended.json(), world.server.stats().bytes);
    assert_eq!([&row["expected_bytes"], &forecasts[0], &forecasts[1], &report["fetched_bytes"]], [&json!(sent); 4]);
    assert_eq!((&report["copied_bytes"], &report["download_bytes"]), (&json!(size as u64 - sent), &json!(size)));
    assert!(ended.err.lines().any(|line| line.contains(&format!("\"copied_bytes\":{}", size as u64 - sent))));
}

#[test]
fn a_server_without_ranges_sends_the_file_once() {
    let world = world!();
    let new = world.with_new_template();
    world.server.fault("/large/", json!({"ignore_range": true}));
    world.hfcache("update --yes").with(0, "");
    assert!(world.server.stats().bytes == new.len() as u64 && world.loads() == new);
}

#[test]
fn samples_outlast_cut_connections_refusals_and_links_that_expire() {
    let world = world!();
    let new = world.with_new_template();
    world.server.order("set", json!({"url_uses": 10}));
    world.server.fault("/large/", json!({"cut": 100, "skip": 2, "times": 2}));
    world.server.fault("/large/", json!({"status": 503, "skip": 12, "times": 1}));
    world.hfcache("update --yes").with(0, "copied");
    assert!(world.server.stats().bytes < 80_000 && world.loads() == new);
}

#[test]
fn a_bad_header_means_an_ordinary_download_and_the_old_version_is_named() {
    for command in ["update --yes", "pull acme/gguf --replace-old --yes"] {
        // The magic, the count of tensors, the count of keys, and the length of the first key.
        for place in [0..4, 8..16, 16..24, 24..32] {
            let world = world!();
            let (mut new, old) = (world.with_new_template(), world.loads());
            new[place].fill(0x7f);
            world.server.serve(GGUF, &[(FILE, &new)]);
            let told = world.hfcache(command).with(0, "has no valid header").err;
            assert!(world.loads() == new, "{command}");
            let name = told.split_once("stays as ").unwrap().1.split_whitespace().next().unwrap();
            assert!(fs::read(world.hfcache(&format!("path {name} -q")).with(0, "").out.trim()).unwrap() == old);
        }
    }
}

#[test]
fn wrong_bytes_from_the_server_leave_the_old_version() {
    let world = world!();
    let new = world.with_new_template();
    let old = world.loads();
    world.server.fault("/large/", json!({"corrupt": true, "skip": 12, "times": 1}));
    world.hfcache("update --yes").with(1, "its hash is");
    assert!(world.loads() == old);
    world.hfcache("update --yes").with(0, "copied");
    assert!(world.loads() == new);
}

#[test]
fn llama_cpp_loads_a_model_whose_template_was_changed_by_the_gguf_package() {
    let world = world!();
    let (Some(python), Some(editor)) = (python_tool("python"), python_tool("gguf-new-metadata")) else { return };
    let llama = tools_folder().join("llama/bin/llama-cli");
    if !llama.is_file() {
        return skip("llama.cpp (scripts/toolchain llama)");
    }
    let [old, new] = ["old.gguf", "new.gguf"].map(|name| world.fixture.outside(name));
    run(Command::new(python).arg(checkout().join("tests/support/tiny_gguf.py")).arg(&old).args(["tiny", "1", "8"]));
    let template = "{% for message in messages %}{{ message.content }}{% endfor %}";
    run(Command::new(editor).args([&old, &new]).args(["--force", "--chat-template", template]));
    let new = fs::read(new).unwrap();

    world.server.serve(GGUF, &[(FILE, &fs::read(old).unwrap())]);
    world.hfcache("pull acme/gguf").with(0, "");
    world.server.serve(GGUF, &[(FILE, &new)]);
    world.server.stats();
    world.hfcache("update --yes").with(0, "copied");
    assert!(world.server.stats().bytes < new.len() as u64 / 100 && world.loads() == new);

    let arguments = "-hf acme/gguf:Q4_0 --offline --no-mmproj --single-turn --prompt hi --n-predict 4 --threads 1";
    let mut command = world.command(llama, arguments);
    command.env_remove("LLAMA_CACHE").env("HOME", world.fixture.outside("")).env("MODEL_ENDPOINT", &world.server.url);
    let ended = Ended::of(command.args(["--grammar", "root ::= \"fine\""])).with(0, "");
    assert!(ended.out.contains("fine"), "{}", ended.out);
}
