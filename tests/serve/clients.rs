//! The four real clients. Each fetches a model into an empty cache, and a real loader runs it.

use std::path::PathBuf;
use std::process::Command;

use crate::world::*;

const ONNX_FILE: &str = "onnx/model.onnx";

fn installed(path: &str, toolchain: &str) -> Option<PathBuf> {
    let found = Some(tools_folder().join(path)).filter(|path| path.exists());
    if found.is_none() {
        skip(&format!("{path} (scripts/toolchain {toolchain})"));
    }
    found
}

fn script(name: &str) -> PathBuf {
    checkout().join("tests").join(name)
}

fn client(home: &Fixture, program: impl AsRef<std::ffi::OsStr>, endpoint: &str) -> Command {
    let mut command = command(home, program);
    command.env("HF_ENDPOINT", endpoint).env("MODEL_ENDPOINT", endpoint).env("HOME", home.outside(""));
    command
}

/// Each of these gives the width of the model's output.
fn by_python(endpoint: &str, repo: &str) -> Option<String> {
    let (python, home) = (python_tool("python")?, Fixture::new());
    Some(run(client(&home, python, endpoint).arg(script("serve/load.py")).args([repo, ONNX_FILE])))
}

fn by_transformers_js(endpoint: &str, repo: &str) -> Option<String> {
    let (node, modules, home) =
        (tool("node")?, installed("transformers/node_modules", "transformers")?, Fixture::new());
    Some(run(client(&home, node, endpoint).env("NODE_PATH", modules).arg(script("serve/load.cjs")).arg(repo)))
}

fn by_hfcache(endpoint: &str, repo: &str) -> Option<String> {
    let (python, home) = (python_tool("python")?, Fixture::new());
    let folder = run(client(&home, HFCACHE, endpoint).args(["download", "-q", repo, "--include", ONNX_FILE]));
    let load = "import sys, onnxruntime; print(onnxruntime.InferenceSession(sys.argv[1]).get_outputs()[0].shape[-1])";
    Some(run(Command::new(python).args(["-c", load, &format!("{}/{ONNX_FILE}", folder.trim())])))
}

/// Runs `fetch` against a server that pulls the model through, that holds it, and whose upstream has stopped: first
/// with the file list, and then with none. `make` is a script and its arguments, and writes the repo's files.
fn in_every_state(make: &[&str], fetch: impl Fn(&str) -> Option<()>) -> Option<()> {
    let (world, python) = (World::new()?, python_tool("python")?);
    let folder = world.home.outside("source");
    std::fs::create_dir(&folder).unwrap();
    run(Command::new(python).current_dir(&folder).arg(script(make[0])).args(&make[1..]));
    world.upstream.order("serve", json!({ "repo": REPO, "folder": folder }));
    let server = world.serve("");
    fetch(&server.endpoint)?;
    assert!(world.upstream.stats().bytes >= MIB as u64);
    fetch(&server.endpoint)?;
    assert_eq!(world.upstream.stats().bytes, 0);
    fetch(&world.serve_cut_off().endpoint)?;
    std::fs::remove_dir_all(world.home.folder(REPO).join("trees")).unwrap();
    fetch(&world.serve_cut_off().endpoint)
}

fn loads_tiny_bert(load: fn(&str, &str) -> Option<String>) {
    in_every_state(&["serve/tiny_bert.py", "."], |endpoint| {
        load(endpoint, REPO).map(|width| assert_eq!(width, "64\n"))
    });
}

#[test]
fn python_loads_a_model() {
    loads_tiny_bert(by_python);
}

#[test]
fn transformers_js_loads_a_model() {
    loads_tiny_bert(by_transformers_js);
}

fn llama(home: &Fixture, endpoint: &str, model: [&str; 2]) -> Option<Command> {
    let mut command = client(home, installed("llama/bin/llama-cli", "conda")?, endpoint);
    command.args(model).args(["--single-turn", "--prompt", "hi", "--n-predict", "4", "--threads", "1"]);
    command.args(["--grammar", r#"root ::= "fine""#]);
    Some(command)
}

const TWO_SHARDS: [&str; 4] = ["support/tiny_gguf.py", "tiny-Q8_0.gguf", "tiny", "2"];

#[test]
fn llama_cpp_loads_a_model() {
    in_every_state(&TWO_SHARDS, |endpoint| {
        let said = run(&mut llama(&Fixture::new(), endpoint, ["-hf", "acme/tiny:Q8_0"])?);
        assert!(said.contains("fine"), "{said}");
        Some(())
    });
}

#[test]
fn our_own_client_pulls_a_model_that_loads() {
    in_every_state(&TWO_SHARDS, |endpoint| {
        let home = Fixture::new();
        let file = run(client(&home, HFCACHE, endpoint).args(["pull", "-q", "acme/tiny:Q8_0"]));
        assert!(run(&mut llama(&home, endpoint, ["--model", file.trim()])?).contains("fine"));
        Some(())
    });
}

#[test]
fn python_gets_the_right_file_across_a_killed_server() {
    let (world, home, large) = (world!(), Fixture::new(), random_bytes(1, 24 * MIB));
    let Some(hf) = python_tool("hf") else { return };
    world.upstream.serve(REPO, &[("large", &large)]);
    world.upstream.order("set", json!({ "total_rate": 8 * MIB }));
    let server = world.serve("");
    let mut download = client(&home, hf, &server.endpoint);
    download.args(["download", "-q", REPO, "large"]).stdout(std::process::Stdio::null());
    let (mut running, mut sent) = (download.spawn().unwrap(), 0);
    eventually("half of the file", || {
        sent += world.upstream.stats().bytes;
        sent > 12 * MIB as u64
    });
    let address = server.address.clone();
    drop(server);
    let _again = world.serve(&format!("--listen {address}"));
    let blob = home.blob(REPO, &large);
    if !running.wait().unwrap().success() {
        assert!(!blob.exists());
        run(&mut download);
    }
    assert!(std::fs::read(blob).unwrap() == large);
}

#[test]
fn python_fetches_the_commit_that_it_was_told_of_although_the_ref_moves() {
    const ASK: &str = "import huggingface_hub as hub; \
        print(hub.get_hf_file_metadata(hub.hf_hub_url('acme/words', 'a b/é#.bin', repo_type='dataset')).location)";
    let (world, home, Some(python)) = (world!(), Fixture::new(), python_tool("python")) else { return };
    let push = |seed| world.upstream.serve("datasets/acme/words", &[("a b/é#.bin", &weights(seed))]);
    push(1);
    let server = world.serve("");
    let location = run(client(&home, python, &server.endpoint).args(["-c", ASK]));
    let (newer, main) = (push(2), || server.get("api/datasets/acme/words").json()["sha"].clone());
    eventually("the new commit", || main() == newer.as_str());
    assert!(server.get(&location.trim()[server.endpoint.len() + 1..]).ok() == weights(1));
}

#[test]
fn our_client_keeps_its_newer_commit_when_the_servers_ref_is_behind_and_names_no_key() {
    let (world, home) = (world!(), Fixture::new());
    let push =
        |seed| world.upstream.serve(REPO, &[("m-Q4_0.gguf", &weights(seed)), ("m-Q8_0.gguf", &weights(seed + 1))]);
    let old = push(1);
    run(&mut world.hfcache("download acme/tiny"));
    backdate(world.home.root(), HOUR);
    let new = push(3);
    let ask =
        |server: &Server, line: &str| client(&home, HFCACHE, &server.endpoint).args(line.split(' ')).output().unwrap();
    assert!(ask(&world.serve(""), "pull acme/tiny:Q4_0").status.success());
    assert_eq!(world.cached_ref("main"), Some(old));

    let cut_off = world.serve_cut_off();
    for (line, is_success) in [("update --yes", false), ("pull acme/tiny:Q4_0", true), ("pull acme/tiny:Q8_0", true)] {
        let ended = ask(&cut_off, line);
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(
            ended.status.success() == is_success && said.contains("names an older commit") != line.ends_with("Q8_0"),
            "{said}"
        );
        assert!(!said.contains(&cut_off.prefix), "{said}");
        assert_eq!(home.cache.read_ref(&repo(REPO), &Default::default()).unwrap().as_ref(), Some(&new));
    }
}

/// `cargo test -- --skip real_hub` leaves it out.
#[test]
fn real_hub_model_loads_in_each_client_pulled_through_held_and_with_upstream_stopped() {
    const MODEL: &str = "Xenova/all-MiniLM-L6-v2";
    let world = world!();
    let timeouts = ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"].map(|name| Some((name, std::env::var_os(name)?)));
    let mut serving = world.serving("");
    let online =
        Server::start(serving.env("HF_ENDPOINT", "https://huggingface.co").envs(timeouts.into_iter().flatten()));
    if online.get(&format!("api/models/{MODEL}")).status == 502 && online.log().contains("cannot be reached") {
        return skip(&format!("the network ({})", online.log().trim()));
    }
    for server in [online, world.serve_cut_off()] {
        for load in [by_transformers_js, by_python, by_hfcache] {
            load(&server.endpoint, MODEL).inspect(|width| assert_eq!(width, "384\n"));
        }
    }
    run(&mut world.hfcache(&format!("verify {MODEL}")));
}
