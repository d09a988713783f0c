//! `hfcache pull` and `update` where disks, open files and repos give out, and `--progress json`.

use std::fs;

use serde_json::Value;

use crate::command::{Ended, HFCACHE};
use crate::pulling::{GGUF, TAGGED};
use crate::world::*;

fn loaded(world: &World, name: &str) -> Vec<u8> {
    fs::read(world.hfcache(&format!("path {name} -q")).with(0, "").out.trim()).unwrap()
}

fn on_small_disk(world: &World, bytes: usize, work: impl FnOnce() + Send) {
    apart(|| {
        mount(&["-t", "tmpfs", "-o", &format!("size={bytes}")], "tmpfs", world.fixture.root());
        work();
    });
}

#[test]
fn pull_prints_the_file_to_load_and_takes_the_default_model_without_a_tag() {
    let world = world!();
    world.server.serve(GGUF, &[("m-Q4_K_M.gguf", &weights(1)), ("m-F16.gguf", &weights(2)), ("README.md", b"")]);
    assert!(world.hfcache("pull acme/gguf --dry-run").with(0, "").out.starts_with("Would download 1 file"));
    assert!(!world.fixture.root().exists());
    let ended = world.hfcache("pull acme/gguf -q").with(0, "");
    assert_eq!((fs::read(ended.out.trim()).unwrap(), ended.err.as_str()), (weights(1), ""));
    assert_eq!(world.hfcache("pull acme/gguf:f16 --json").json()["id"], "model/acme/gguf:F16");
    world.hfcache("pull acme/gguf:Q5").with(1, "the repo has");
}

#[test]
fn pull_removes_only_when_told_to() {
    let world = world!();
    world.serve_gguf(1);
    world.hfcache("pull acme/gguf").with(0, "");
    world.serve_gguf(2);
    world.hfcache("pull acme/gguf --replace-old").with(1, "--yes");
    world.hfcache("pull acme/gguf --replace-old --yes").with(0, "");
    assert_eq!((loaded(&world, TAGGED), world.fixture.scan().size_on_disk()), (weights(2), 65_536));
    world.server.serve("acme/other", &[("m-Q4_0.gguf", &weights(3))]);
    world.hfcache("pull acme/other --max-size 100kB --yes").with(0, "");
    world.hfcache(&format!("path {TAGGED}")).with(1, "");
}

#[test]
fn progress_as_json_has_one_total_never_goes_back_and_leaves_no_other_text() {
    let world = world!();
    let index = br#"{"weight_map": {"a": "model-00001-of-00001.safetensors"}}"#;
    let files = [
        ("model.safetensors.index.json", &index[..]),
        ("model-00001-of-00001.safetensors", &model_weights()),
        ("config.json", CONFIG),
    ];
    world.server.serve(MODEL, &files);
    world.server.fault("/large/", json!({"trickle": [30_000, 0.1]}));
    let lines =
        |ended: Ended| Vec::from_iter(ended.err.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let told = lines(world.hfcache("pull acme/tiny --progress json -q --token hf_dead").with(0, ""));
    let counts: Vec<_> =
        told.iter().map(|line| ["done_bytes", "total_bytes"].map(|key| line[key].as_u64().unwrap())).collect();
    let total = files.iter().map(|(_, bytes)| bytes.len() as u64).sum();
    assert!(counts.is_sorted() && counts.iter().all(|[_, all]| [0, total].contains(all)), "{counts:?}");
    assert!(
        counts.iter().any(|[done, _]| (1..total).contains(done)) && counts.last() == Some(&[total; 2]),
        "{counts:?}"
    );
    assert!(told.iter().any(|line| line["warning"].is_string()));
    assert!(
        lines(world.hfcache("pull acme/none --progress json").with(1, "")).iter().any(|line| line["error"].is_string())
    );
}

#[test]
fn the_cached_model_answers_on_a_full_disk() {
    let world = world!();
    world.serve_gguf(1);
    on_small_disk(&world, MIB, || {
        world.hfcache("pull acme/gguf").with(0, "");
        world.serve_gguf(2);
        fs::write(world.fixture.root().join("filler"), vec![1; MIB]).unwrap_err();
        let ended = world.hfcache("pull acme/gguf -q").with(0, "is used instead");
        assert_eq!(fs::read(ended.out.trim()).unwrap(), weights(1));
    });
}

#[test]
fn a_cap_frees_a_full_disk_and_keeps_an_edit() {
    let world = world!();
    on_small_disk(&world, MIB, || {
        let snapshot = world.hub().snapshot().unwrap().path;
        fs::write(snapshot.join("config.json"), "mine").unwrap();
        fs::write(world.fixture.root().join("filler"), vec![1; MIB]).unwrap_err();
        let ended = world.hfcache("prune --max-size 0 --yes").with(0, "was edited");
        let place = ended.err.lines().find_map(|line| line.split_once("is now ")).unwrap().1;
        assert_eq!((fs::read(place).unwrap(), snapshot.exists()), (b"mine".into(), false));
    });
}

#[test]
fn progress_as_json_has_one_total_for_a_copy_and_for_a_wrong_option_only_json() {
    let world = world!();
    for (name, seed) in [("acme/a", 1), ("acme/b", 2)] {
        world.fixture.store(name, 1, "m-Q4_0.gguf", &weights(seed));
    }
    let last_line = |line: &str, status| {
        let lines = world.hfcache(&format!("{line} --progress json")).with(status, "").err;
        lines.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()).next_back().unwrap()
    };
    let (last, size) = (
        last_line(&format!("copy acme/a acme/b --to {}", world.fixture.outside("usb").display()), 0),
        2 * weights(1).len(),
    );
    assert_eq!([&last["done_bytes"], &last["total_bytes"]], [size, size]);
    last_line("pull acme/a --max-size 50", 2);
}

#[test]
fn one_repo_that_fails_keeps_no_other_from_its_update() {
    for (request, status) in [("/b/revision/", 451), ("/b/revision/", 500), ("/b/resolve/", 451)] {
        let world = world!();
        let serve = |seed| {
            (0_u64..).zip(["a", "b", "c"]).for_each(|(more, name)| {
                _ = world.server.serve(&format!("acme/{name}"), &[("m-Q4_0.gguf", &weights(seed + more))])
            })
        };
        serve(10);
        ["a", "b", "c"].iter().for_each(|name| _ = world.hfcache(&format!("pull acme/{name}")).with(0, ""));
        serve(20);
        world.server.fault(request, json!({"status": status}));
        world.hfcache("update --yes").with(1, "acme/b");
        let now = ["a", "b", "c"].map(|name| loaded(&world, &format!("acme/{name}:Q4_0")));
        assert!(now == [20, 11, 22].map(weights), "{request} {status}");
    }
}

#[test]
fn models_that_do_not_fit_together_are_updated_one_at_a_time() {
    for repos in [["acme/a", "acme/b", "acme/c"], ["acme/a"; 3]] {
        let (world, tags) = (world!(), ["Q2_K", "Q4_0", "Q8_0"]);
        let bytes = |version: u64, index: usize| random_bytes(10 * version + index as u64, 2_100_000);
        let serve = |version| {
            let files = [0, 1, 2].map(|index| (format!("m-{}.gguf", tags[index]), bytes(version, index)));
            repos.iter().for_each(|name| {
                _ = world.server.serve(name, &files.each_ref().map(|(name, bytes)| (&**name, &**bytes)))
            });
        };
        let names = [0, 1, 2].map(|index| format!("{}:{}", repos[index], tags[index]));
        on_small_disk(&world, 9_400_000, || {
            serve(1);
            names.iter().for_each(|name| _ = world.hfcache(&format!("pull {name}")).with(0, ""));
            serve(2);
            world.hfcache("update --yes").with(0, "");
            assert!((0..3).all(|index| loaded(&world, &names[index]) == bytes(2, index)));
            assert_eq!(world.fixture.scan().size_on_disk(), 6_300_000);
        });
    }
}

#[test]
#[ignore = "the test of open files starts it"]
fn eight_pulls() {
    let Ok(endpoint) = std::env::var("HF_ENDPOINT") else { return };
    let hub =
        Hub::new(&hfcache::Cache::from_env().unwrap(), HubOptions::new().endpoint(&endpoint).workers(64).retries(0))
            .unwrap();
    let start =
        |number| hub.pull_snapshot(&repo(&format!("acme/m{number}")), &Revision::default(), &DownloadOptions::new());
    Vec::from_iter((0..8).map(start)).into_iter().for_each(|job| _ = job.unwrap().finish().unwrap());
}

#[test]
fn with_256_open_files_there_are_fewer_at_once() {
    let world = world!();
    for number in 0..9 {
        let files: Vec<_> = (0..if number == 8 { 100 } else { 16 })
            .map(|file| (file.to_string(), weights(100 * number + file)))
            .collect();
        world
            .server
            .serve(&format!("acme/m{number}"), &Vec::from_iter(files.iter().map(|(name, bytes)| (&**name, &**bytes))));
    }
    world.set(json!({"latency": 0.05}));
    let limited = |program: &std::path::Path, arguments: &str| {
        let mut command = world.command("sh", "-c");
        Ended::of(command.arg(format!("ulimit -n 256 && exec \"$0\" {arguments}")).arg(program)).with(0, "")
    };
    limited(HFCACHE.as_ref(), "download acme/m8 --max-workers 64");
    limited(&std::env::current_exe().unwrap(), "--exact pulling_command::eight_pulls --ignored");
    assert_eq!(world.fixture.scan().size_on_disk(), (100 + 8 * 16) * 65_536);
}
