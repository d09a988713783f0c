//! `hfcache download` and `hfcache verify --remote`.
#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::world::*;

pub const HFCACHE: &str = env!("CARGO_BIN_EXE_hfcache");

pub struct Ended {
    status: i32,
    pub out: String,
    pub err: String,
}

impl Ended {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Asserts the exit status, and that standard error holds `words`.
    #[track_caller]
    pub fn with(self, status: i32, words: &str) -> Self {
        assert!(self.status == status && self.err.contains(words), "{}\n{}\n{}", self.status, self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

impl World {
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Command {
        let mut command = self.fixture.command(program);
        command.env("HF_ENDPOINT", &self.server.url).env("no_proxy", "*").args(arguments.split(' '));
        command.current_dir(self.fixture.outside(""));
        command
    }

    pub fn hfcache(&self, arguments: &str) -> Ended {
        Ended::of(&mut self.command(HFCACHE, arguments))
    }

    fn hfcache_offline(&self, arguments: &str) -> Ended {
        Ended::of(self.command(HFCACHE, arguments).env("HF_HUB_OFFLINE", "1"))
    }

    fn folder(&self) -> std::path::PathBuf {
        self.fixture.folder(MODEL).join("snapshots").join(self.commit.as_str())
    }

    fn cached_names(&self) -> Vec<&str> {
        ["config.json", "model.bin", "onnx/vocab.txt"].into_iter().filter(|name| self.cached(name).is_some()).collect()
    }
}

#[test]
fn download_prints_only_the_path_and_repeats_with_one_request() {
    let world = world!();
    let ended = world.hfcache("download acme/tiny config.json").with(0, "");
    assert_eq!((ended.out, ended.err), (format!("{}/config.json\n", world.folder().display()), String::new()));
    assert_eq!(world.main().as_ref(), Some(&world.commit));
    assert_eq!(world.hfcache("download acme/tiny").with(0, "").out, format!("{}\n", world.folder().display()));
    world.asked();
    let expected = json!({
        "path": world.folder(), "id": "model/acme/tiny", "revision": world.commit.as_str(),
        "fallback": false, "complete": true,
    });
    assert_eq!(world.hfcache("download acme/tiny --format json").json(), expected);
    assert_eq!(world.asked(), ["GET revision"]);
}

#[test]
fn names_folders_patterns_and_addresses_select_files() {
    let world = world!();
    for (arguments, expected) in [
        ("acme/tiny config.json model.bin", &["config.json", "model.bin"][..]),
        ("acme/tiny \u{feff}./config.json\r onnx/\r", &["config.json", "onnx/vocab.txt"]),
        ("acme/tiny *.bin *.txt", &["model.bin", "onnx/vocab.txt"]),
        ("acme/tiny --include *.json --include *.bin --exclude model*", &["config.json"]),
        ("hf://acme/tiny/onnx/", &["onnx/vocab.txt"]),
        ("https://huggingface.co/acme/tiny/tree/main/onnx", &["onnx/vocab.txt"]),
        ("https://huggingface.co/acme/tiny?show_file_info=model.bin", &["model.bin"]),
        (&format!("{}/acme/tiny/tree/main/onnx", world.server.url), &["onnx/vocab.txt"]),
        (&format!("{}/acme/tiny/resolve/main/model.bin", world.server.url), &["model.bin"]),
        ("hf://models/acme/tiny@main/model.bin --max-workers 1 --no-dry-run", &["model.bin"]),
    ] {
        world.hfcache(&format!("download {arguments}")).with(0, "");
        assert_eq!(world.cached_names(), expected, "{arguments}");
        fs::remove_dir_all(world.fixture.root()).unwrap();
    }
    world.hfcache("download acme/tiny --include *.bin config.json").with(0, "--include is ignored");
    assert_eq!(world.cached_names(), ["config.json"]);
}

#[test]
fn the_type_revision_token_and_cache_are_honoured() {
    let world = world!();
    let files = [("a[1].csv", &b"a"[..]), ("b.csv", b"b")];
    let commit = world.server.serve_with("datasets/acme/words@v1", &files, json!({"access": "private"}));
    let arguments = "download acme/words a[1].csv b.csv --repo-type dataset --revision v1 --cache-dir other";
    world.hfcache(arguments).with(1, "HF_TOKEN");
    world.hfcache(&format!("{arguments} --token hf_member")).with(0, "");
    assert!(world.fixture.outside(&format!("other/datasets--acme--words/snapshots/{commit}/a[1].csv")).is_file());
}

#[test]
fn a_name_that_the_repo_lacks_is_a_failure() {
    let world = world!();
    for (arguments, words) in [
        ("onnx", "a folder ends in `/`"),
        ("config.json confg.json", "has no confg.json"),
        ("confg.json --dry-run", "has no confg.json"),
        ("--include *.gguf", "check the patterns"),
        ("--include *.gguf --dry-run", "check the patterns"),
    ] {
        assert_eq!(world.hfcache(&format!("download acme/tiny {arguments}")).with(1, words).out, "");
    }
}

#[test]
fn a_mistyped_name_among_several_changes_nothing() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.push();
    let before = listing(world.fixture.root());
    world.hfcache("download acme/tiny config.json model.bni").with(1, "has no model.bni");
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn without_the_hub_or_a_file_list_each_name_must_be_cached() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.hfcache_offline("download acme/tiny config.json model.bin onnx/").with(1, "lacks model.bin, onnx/");
    world.hub().file("model.bin").unwrap();
    let found = world.hfcache_offline("download acme/tiny config.json model.bin --json").with(0, "").json();
    assert_eq!(found.get("complete"), Some(&Value::Null));
    assert_eq!(world.hfcache("download acme/tiny config.json model.bin --json").json()["complete"], false);
}

#[test]
fn a_repo_with_no_files_gives_an_empty_snapshot() {
    let world = world!();
    world.server.serve("acme/empty", &[]);
    for mode in ["--dry-run", "--no-dry-run"] {
        world.hfcache(&format!("download acme/empty {mode}")).with(0, "");
    }
    world.hfcache("path acme/empty").with(0, "");
}

#[test]
fn a_dead_token_is_mentioned_once_and_blocks_nothing_public_or_cached() {
    let world = world!();
    let download = || world.hfcache("download acme/tiny --token hf_dead").with(0, "the token was refused");
    assert_eq!(download().err.lines().count(), 1);
    for access in ["gated", "private"] {
        world.server.serve_with(MODEL, &[("model.bin", &weights(2))], json!({"access": access}));
        let ended = download();
        assert!(ended.out.contains(world.commit.as_str()) && !ended.err.contains("out of reach"), "{}", ended.err);
        world.hfcache("download acme/tiny --token hf_dead --force-download").with(1, "the token was refused");
    }
}

#[test]
fn a_local_dir_is_filled_forecast_and_used_offline() {
    let world = world!();
    let folder = world.fixture.outside("").canonicalize().unwrap().join("here");
    let due = || {
        let rows = world.hfcache("download acme/tiny --local-dir here --dry-run --json").with(0, "").json();
        rows.as_array().unwrap().iter().filter(|row| row["will_download"] == true).count()
    };
    assert!(due() == 3 && !folder.exists());
    world.hfcache("download acme/tiny config.json absent --local-dir here").with(1, "absent");
    let one = world.hfcache("download acme/tiny config.json --local-dir here -q").with(0, "");
    assert_eq!((one.out.trim(), due()), (folder.join("config.json").to_str().unwrap(), 2));
    let all = world.hfcache("download acme/tiny --local-dir here --json").with(0, "").json();
    assert_eq!((&all["path"], &all["revision"], due()), (&json!(folder), &json!(world.commit.as_str()), 0));
    world.hfcache_offline("download acme/tiny --local-dir here").with(0, "");
    world.hfcache_offline("download acme/tiny config.json model.bin --local-dir here").with(0, "");
    let mut at_home = world.command(HFCACHE, "download acme/tiny config.json --local-dir=~/model");
    Ended::of(at_home.env("HOME", world.fixture.outside("me"))).with(0, "");
    assert!(world.fixture.outside("me/model/config.json").is_file());
    world.hfcache("verify acme/tiny --remote --local-dir here --fail-on-extra-files").with(0, "");
    assert!(!world.fixture.root().exists());
}

#[test]
fn a_local_dir_gets_only_the_files_of_a_tagged_model() {
    let world = world!();
    world.server.serve("acme/gguf", &[("m-Q4_K_M.gguf", &weights(2)), ("m-Q8_0.gguf", &weights(3))]);
    world.hfcache("download acme/gguf:Q8_0 --local-dir here").with(0, "");
    assert_eq!(fs::read(world.fixture.outside("here/m-Q8_0.gguf")).unwrap(), weights(3));
    assert!(!world.fixture.outside("here/m-Q4_K_M.gguf").exists() && !world.fixture.folder("acme/gguf").exists());
    let updated = world.hub().update(&[], DownloadOptions::new().local_dir("here"), &Control::new());
    fails(updated, ErrorKind::InvalidArgument, "plain folder");
}

#[test]
fn a_mirror_that_serves_only_files_gives_one_file() {
    let world = world!();
    world.server.fault("/api/", json!({"status": 404}));
    world.hfcache("download acme/tiny config.json").with(0, "");
    assert_eq!((world.cached_names(), world.main()), (vec!["config.json"], Some(world.commit.clone())));
    world.hfcache("download acme/tiny").with(1, "no such model");
}

#[test]
fn a_long_wait_is_told() {
    let world = world!();
    world.server.fault("", json!({"status": 429, "headers": {"Retry-After": "12"}, "times": 1}));
    let ended = world.hfcache("download acme/tiny config.json").with(0, "");
    assert_eq!(ended.err.matches("still waiting for the Hub").count(), 1, "{}", ended.err);
}

#[test]
fn wrong_usage_is_refused_by_name_before_any_request() {
    let world = world!();
    for (arguments, words) in [
        ("https://other.example/acme/tiny", "not a valid"),
        ("acme/tiny onnx/ --exclude *.txt", "--exclude cannot be combined"),
        ("acme/tiny --max-workers 0", "--max-workers"),
        ("acme/tiny ../escaped", "'..'"),
        ("acme/tiny config.json ../escaped", "'..'"),
        ("hf://acme/tiny/config.json model.bin", "more files"),
    ] {
        world.hfcache(&format!("download {arguments}")).with(2, words);
    }
    assert!(world.asked().is_empty() && !world.fixture.root().exists());
}

#[test]
fn a_dry_run_writes_nothing_and_knows_what_is_cached() {
    let world = world!();
    world.hfcache("download acme/tiny --dry-run").with(0, "");
    assert!(!world.fixture.root().exists());
    world.fixture.store("acme/fork", 1, "weights.bin", &model_weights());
    world.hub().file("config.json").unwrap();
    let before = listing(world.fixture.root());
    assert!(world.hfcache("download acme/tiny --dry-run").out.starts_with("Would download 1 file (5B) out of 3."));
    let forced = world.hfcache("download acme/tiny model.bin --dry-run --force-download --json").json();
    assert_eq!(
        forced,
        json!([{"file": "model.bin", "size": "300.0K", "size_bytes": 300_000, "will_download": true, "expected_bytes": 300_000}])
    );
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn json_has_the_keys_and_values_of_hf_download() {
    let world = world!();
    let Some(hf) = python_tool("hf") else { return };
    world.hub().file("config.json").unwrap();
    for arguments in ["--dry-run", "model.bin --dry-run", "config.json", "config.json onnx/"] {
        let arguments = format!("download acme/tiny {arguments} --format json");
        let theirs = Ended::of(world.command(&hf, &arguments).env("HF_HUB_DISABLE_XET", "1")).with(0, "").json();
        let rows = |value: Value| value.as_array().cloned().unwrap_or(vec![value]);
        let (theirs, ours) = (rows(theirs), rows(world.hfcache(&arguments).json()));
        assert_eq!(ours.len(), theirs.len());
        for (theirs, ours) in theirs.iter().zip(ours) {
            assert!(theirs.as_object().unwrap().iter().all(|(key, value)| ours[key] == *value), "{theirs} and {ours}");
        }
    }
}

#[test]
fn force_download_fetches_again() {
    let world = world!();
    world.hub().snapshot().unwrap();
    write(&world.fixture.blob(MODEL, b"a b c"), "x y z");
    world.hfcache("download acme/tiny --force-download --no-force-download").with(0, "");
    assert_eq!(world.cached("onnx/vocab.txt").unwrap(), b"x y z");
    world.hfcache("download acme/tiny --force-download").with(0, "");
    assert_eq!(world.cached("onnx/vocab.txt").unwrap(), b"a b c");
}

#[test]
fn a_fallback_and_an_incomplete_snapshot_are_told() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.hfcache_offline("download acme/tiny").with(0, "may lack files");
    world.hub().snapshot_with(&only("*.json")).unwrap();
    world
        .hfcache_offline("download acme/tiny")
        .with(1, r#"lacks "model.bin", "onnx/vocab.txt""#)
        .with(1, world.folder().to_str().unwrap());
    let mut unreachable = world.command(HFCACHE, "download acme/tiny config.json --json");
    let ended = Ended::of(unreachable.env("HF_ENDPOINT", world.server.other_url("refusing"))).with(0, "out of reach");
    assert_eq!(ended.json()["fallback"], true);
}

#[test]
fn a_cache_that_the_user_may_only_read_serves_what_it_has() {
    let world = world!();
    world.hub().snapshot_with(&only("*.json")).unwrap();
    for rewritten in [world.fixture.root().join(".locks"), world.fixture.folder(MODEL).join("trees")] {
        fs::remove_dir_all(rewritten).unwrap();
    }
    let chmod = |mode| run(Command::new("chmod").args(["-R", mode]).arg(world.fixture.root()));
    // Root ignores permission bits until it gives up that capability.
    let is_root = run(Command::new("id").arg("-u")).trim() == "0";
    let Some(launcher) = tool(if is_root { "setpriv" } else { "env" }) else { return };
    let download = |arguments: &str| {
        let mut command = world.command(&launcher, if is_root { "--bounding-set=-dac_override --" } else { "--" });
        Ended::of(command.args([HFCACHE, "download", MODEL]).args(arguments.split(' ')))
    };
    chmod("a-w");
    let [file, snapshot, uncached] = ["config.json", "--include *.json", "model.bin"].map(download);
    chmod("u+w");
    file.with(0, "");
    snapshot.with(0, "");
    uncached.with(1, "Permission denied");
}

#[test]
fn an_interrupt_keeps_the_partial_for_the_next_run() {
    let world = world!();
    world.server.fault("/large/", json!({"stall": 1000, "times": 1}));
    // The first attempt times out, so that the second one's request proves that the bytes were read.
    world.server.fault("/large/", json!({"stall": 0}));
    let mut command = world.command(HFCACHE, "download acme/tiny model.bin");
    let child = command.env("HF_HUB_DOWNLOAD_TIMEOUT", "1").stderr(Stdio::piped()).spawn().unwrap();
    let deadline = std::time::Instant::now() + 200 * BRIEF;
    while !world.ranges().contains(&"bytes=1000-".to_owned()) && std::time::Instant::now() < deadline {
        std::thread::sleep(BRIEF / 10);
    }
    run(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(1), &b"error: interrupted\n"[..]));
    assert_eq!(fs::read(&world.partials()[0]).unwrap(), model_weights()[..1000]);
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let world = world!();
    world.server.fault("/large/", json!({"trickle": [15_000, 0.05]}));
    let Some(python) = tool("python3") else { return };
    let mut in_terminal = world.command(python, "-c");
    in_terminal.env("TERM", "xterm").stdin(Stdio::null()).arg("import pty, sys; pty.spawn(sys.argv[1:])");
    let shown = run(in_terminal.args([HFCACHE, "download", MODEL, "model.bin"]));
    assert!(shown.contains("Downloading") && shown.contains("/300.0K"), "{shown}");
}

#[test]
fn verify_remote_finds_missing_extra_and_changed_files() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    world.hub().file("model.bin").unwrap();
    // The snapshot is compared with its own commit.
    world.push();
    world.hfcache("verify acme/tiny --remote").with(0, "never downloaded: onnx/vocab.txt");
    world.hfcache("verify acme/tiny --remote --fail-on-missing-files").with(1, "1 missing file");

    let store = |name, bytes| {
        let destination = hfcache::Destination::new(&repo(MODEL), &world.commit, &path(name));
        world.fixture.cache.store_bytes(&destination, None, bytes, &Control::new()).unwrap();
    };
    store("notes.txt", b"mine");
    world.hfcache("verify acme/tiny --remote --fail-on-extra-files").with(1, "1 extra file");
    store("config.json", br#"{"layers": 3}"#);
    let before = listing(world.fixture.root());
    world.hfcache("verify acme/tiny").with(0, "");
    let found = world.hfcache("verify acme/tiny --remote --json").with(1, "--force-download").json();
    assert_eq!([&found["good"], &found["corrupt"], &found["extra"], &found["not_downloaded"]], [2, 1, 1, 1]);
    assert_eq!(found["findings"][0]["expected"], git_sha1(CONFIG).as_str());
    assert_eq!(listing(world.fixture.root()), before);
}

#[test]
fn verify_remote_checks_a_plain_folder() {
    let world = world!();
    write(&world.fixture.outside("plain/config.json"), CONFIG);
    let found = world.hfcache("verify acme/tiny --remote --local-dir plain --json").with(0, "2 files never downloaded");
    assert_eq!(found.json()["revision"], world.commit.as_str());
    write(&world.fixture.outside("plain/model.bin"), vec![0; WEIGHTS_BYTES]);
    world.hfcache("verify acme/tiny --remote --local-dir plain").with(1, "1 corrupt file");
}

#[test]
fn verify_remote_needs_one_cached_revision_and_the_hub() {
    let world = world!();
    world.hfcache("verify --remote").with(2, "REPO");
    world.hfcache("verify acme/tiny --remote").with(1, "not in the cache");
    assert_eq!(world.asked(), [""; 0]);
    world.hub().file_at(MODEL, &world.commit.clone().into(), "config.json").unwrap();
    world.hfcache("verify acme/tiny --remote").with(0, "");
    world.hfcache("verify acme/tiny --remote --token hf_expired").with(0, "expired");
    world.hfcache_offline("verify acme/tiny --remote").with(1, "HF_HUB_OFFLINE");
    world.hub().file_at(MODEL, &world.push().into(), "config.json").unwrap();
    world.hfcache("verify acme/tiny --remote").with(1, "choose one with --revision");
}
