//! One writable cache over read-only ones.

use std::fs;
use std::os::unix::process::CommandExt;

use hfcache::{Control, ModelLookup, Patterns, Revision, ScanOptions};

use super::world::*;
use crate::runner::*;
use crate::support::*;

#[test]
fn the_first_ref_wins_and_its_commit_is_sought_in_every_cache() {
    let (older, newer) = (stocked(Fixture::new()), Fixture::new());
    newer.store(NAME, 2, "config.json", b"new");
    newer.plant_ref(NAME, "main", 2);
    let own = over(&[&newer.outside("unplugged"), newer.root(), older.root()]);
    assert_eq!(
        (under_main(&own.cache, "config.json").unwrap(), under_main(&own.cache, "m-Q4_0.gguf")),
        (b"new".into(), None)
    );

    own.store(NAME, 1, "README.md", b"mine");
    own.plant_ref(NAME, "main", 1);
    let find = |id, file| own.cache.resolve(&repo(id), &Revision::default(), &path(file)).unwrap().cached().unwrap();
    assert_eq!(own.cache.layer_of(find(NAME, "config.json").path()), Some(older.root()));
    assert_eq!(own.cache.layer_of(find("ACME/tiny", "m-Q4_0.gguf").path()), Some(older.root()));
    assert_eq!(own.cache.layer_of(find(NAME, "README.md").path()), None);
    let snapshot = own.cache.snapshot(&repo(NAME), &Revision::default(), &Patterns::new()).unwrap().unwrap();
    assert_eq!(snapshot.path, older.snapshot(NAME, 1));

    let scan = own.cache.scan(ScanOptions::new().layers(true), &Control::new()).unwrap();
    assert_eq!((scan.repos().len(), scan.size_on_disk()), (3, 4));
    let rows = own.offline("ls --layers --json").exits(0).says("unplugged is skipped").json();
    assert_eq!((rows[0]["layer"].as_str(), rows[2]["layer"].as_str()), (None, older.root().to_str()));
    assert_eq!(own.offline("path acme/tiny config.json --json").json()["layer"].as_str(), older.root().to_str());
}

#[test]
fn an_empty_list_of_models_points_to_those_of_the_layers() {
    let layer = stocked(Fixture::new());
    let own = over(&[layer.root()]);
    let listed = own.offline("ls --models").exits(0).says("ls --models --layers");
    assert!(listed.out.starts_with("No model is cached in"), "{listed:#?}");
    let listed = own.offline("ls --models --layers").exits(0);
    assert!(listed.out.contains("acme/tiny:Q4_0") && !listed.err.contains("--layers"), "{listed:#?}");
}

#[test]
fn shards_never_mix_commits_or_folders() {
    let (layer, shards) = (Fixture::new(), ["m-Q8_0-00001-of-00002.gguf", "m-Q8_0-00002-of-00002.gguf"]);
    let own = over(&[layer.root()]);
    own.store(NAME, 2, shards[0], &weights(1));
    own.plant_ref(NAME, "main", 2);
    layer.store(NAME, 1, shards[1], &weights(2));
    layer.plant_ref(NAME, "main", 1);
    let name = "acme/tiny:Q8_0".parse().unwrap();
    assert!(matches!(own.cache.find_model(&name).unwrap(), ModelLookup::Incomplete(_)));

    layer.store(NAME, 1, shards[0], &weights(3));
    let before = fingerprint(layer.root());
    let (model, _lease) = own.cache.lease_model(&name, &Control::new()).unwrap();
    assert_eq!((model.shards(), model.is_fallback), (shards.map(|it| layer.snapshot(NAME, 1).join(it)).into(), true));
    assert_eq!(fingerprint(layer.root()), before);
}

#[test]
fn a_download_takes_from_a_layer_under_a_new_commit_and_outlives_its_absence() {
    let (Some(server), Some(python)) = (LoopbackHub::start(), python_tool("python")) else { return };
    let (layer, big) = (Fixture::new(), random_bytes(1, 2 << 20));
    server.serve(NAME, &[("model.bin", &big), ("config.json", b"{}"), ("README.md", b"1"), ("bad", b"good")]);
    layer.online(&server, "download acme/tiny").exits(0);
    corrupt(&layer.blob(NAME, b"good"));
    server.serve(NAME, &[("model.bin", &big), ("config.json", b"{}"), ("README.md", b"2"), ("bad", b"good")]);
    let (own, copier, before) = (over(&[layer.root()]), over(&[layer.root()]), fingerprint(layer.root()));
    server.requests();
    own.online(&server, "download acme/tiny").exits(0);
    let mut command = copier.layered();
    command.env("HFCACHE_COPY_FROM_LAYERS", "1").env("HF_ENDPOINT", &server.url).args(["download", NAME]);
    Ran::of(&mut command).exits(0);
    assert_eq!(fetched(&server), ["README.md", "bad"]);
    assert_eq!((own.scan().size_on_disk(), own.scan().repos()[0].size()), (5, 5));
    let script =
        "import huggingface_hub as h, os; print(os.path.getsize(h.snapshot_download('acme/tiny') + '/model.bin'))";
    assert_eq!(run(own.command(python).env("HF_HUB_OFFLINE", "1").args(["-c", script])).trim(), "2097152");
    assert_eq!(fingerprint(layer.root()), before);

    fs::rename(layer.root(), layer.outside("away")).unwrap();
    assert_eq!(
        (under_main(&own.cache, "model.bin"), under_main(&copier.cache, "model.bin")),
        (None, Some(big.clone()))
    );
    for line in ["repair --yes --min-age 0", "prune --yes --min-age 0"] {
        own.harmless(|| own.offline(line).exits(0).says("is skipped"));
    }
    fs::rename(layer.outside("away"), layer.root()).unwrap();
    assert_eq!(under_main(&own.cache, "model.bin"), Some(big));

    // A file that the layer has dropped for good is damage like any other.
    fs::remove_file(layer.blob(NAME, b"{}")).unwrap();
    own.offline("repair --yes").exits(0);
    own.online(&server, "download acme/tiny").exits(0);
    assert_eq!(fetched(&server), ["config.json"]);
}

#[test]
fn an_onnx_model_and_its_data_end_in_one_real_folder() {
    let layer = Fixture::new();
    layer.store(NAME, 1, "weights.dat", &weights(1));
    let own = over(&[layer.root()]);
    let content = hfcache::Content::new(sha256(&weights(1)), 65_536);
    let begun = own.cache.begin_write(&destination(NAME, 2, "weights.dat"), &content, &Control::new());
    let Ok(hfcache::Begin::Cached(data)) = begun else { panic!("{begun:?}") };
    assert!(data.path().canonicalize().unwrap().starts_with(layer.root()));
    let before = fingerprint(layer.root());
    let model = own.store(NAME, 2, "model.onnx", b"graph");
    assert_eq!(data.path().canonicalize().unwrap().parent(), model.path().canonicalize().unwrap().parent());
    assert_eq!(fingerprint(layer.root()), before);
}

#[test]
fn a_layer_without_symlinks_serves_a_download_too() {
    let Some(server) = LoopbackHub::start() else { return };
    let layer = Fixture::new();
    server.serve(NAME, &[("model.bin", &weights(1))]);
    let mut command = layer.hfcache();
    Ran::of(command.env("HF_HUB_DISABLE_SYMLINKS", "1").env("HF_ENDPOINT", &server.url).args(["download", NAME]))
        .exits(0);
    server.serve(NAME, &[("renamed.bin", &weights(1)), ("new", b"1")]);
    server.requests();
    over(&[layer.root()]).online(&server, "download acme/tiny").exits(0);
    assert_eq!(fetched(&server), ["new"]);
}

#[test]
fn a_second_user_runs_every_command_over_a_read_only_mount() {
    let Some(server) = LoopbackHub::start() else { return };
    let (lab, files) = (Fixture::new(), [("m-Q4_0.gguf", &*weights(1)), ("config.json", b"{}")]);
    server.serve(NAME, &files);
    lab.online(&server, "download acme/tiny").exits(0);
    server.serve("acme/fork", &files);
    apart(|| {
        let (mounted, program) = (lab.outside("mounted"), lab.outside("hfcache"));
        set_mode(&lab.outside(""), 0o755);
        mount(&["--bind", "-o", "ro"], lab.root(), &mounted);
        // The build folder may be closed to other users.
        write(&program, "");
        run(std::process::Command::new("mount").args(["--bind", HFCACHE]).arg(&program));
        let (bob, before) = (Fixture::new(), fingerprint(lab.root()));
        std::os::unix::fs::chown(bob.outside(""), Some(BOB), Some(BOB)).unwrap();
        server.requests();
        let lines = [
            "env",
            "ls --layers",
            "ls --layers --models",
            "ls --layers --files",
            "path acme/tiny",
            "path acme/tiny:Q4_0",
            "path acme/tiny config.json",
            "export acme/tiny plain",
            "export acme/tiny linked --link symbolic",
            "download acme/tiny:Q4_0",
            "download acme/tiny config.json",
            "download acme/fork --local-dir local",
            "download acme/fork",
            "import plain acme/mine",
            "outdated acme/tiny",
            "update acme/tiny --yes",
            "verify",
            "repair --yes",
            "dedupe --yes",
            "duplicates plain",
            "prune --yes --min-age 0",
            "copy model/acme/fork --to copied",
            "move model/acme/fork --to moved --yes",
            "rm model/acme/tiny --yes",
            "prune --max-size 0 --yes",
            "path acme/tiny:Q4_0",
            "downloads",
            "assets ls",
            "xet ls",
            "completions bash",
            "man",
        ];
        for line in lines {
            let mut command = bob.command(&program);
            command.uid(BOB).gid(BOB).current_dir(bob.outside("")).env("HOME", bob.outside(""));
            let ran =
                Ran::of(command.env("HFCACHE_LAYERS", &mounted).env("HF_ENDPOINT", &server.url).args(line.split(' ')));
            assert_eq!(ran.status, 0, "{line}: {ran:#?}");
        }
        assert_eq!((fetched(&server), fingerprint(lab.root())), (vec![], before));
        assert_eq!(
            hfcache::Cache::open(bob.outside("moved"))
                .unwrap()
                .scan(&ScanOptions::new(), &Control::new())
                .unwrap()
                .size_on_disk(),
            65_538
        );
    });
}

fn serve_quantizations(server: &LoopbackHub, seeds: [u64; 2]) {
    let [first, second] = seeds.map(weights);
    server.serve(NAME, &[("m-Q2_K.gguf", &first), ("m-Q4_0.gguf", &second), ("mmproj-F16.gguf", &weights(9))]);
}

/// A cache that holds Q4_0 itself, and links Q2_K and the projector from `layer`.
fn half_linked(server: &LoopbackHub, layer: &Fixture) -> Fixture {
    serve_quantizations(server, [1, 2]);
    layer.online(server, "download acme/tiny:Q2_K").exits(0);
    let own = over(&[layer.root()]);
    own.online(server, "download acme/tiny").exits(0);
    own
}

#[test]
fn links_into_a_layer_that_is_away_follow_the_ref() {
    let Some(server) = LoopbackHub::start() else { return };
    for line in ["update --yes", "download acme/tiny m-Q4_0.gguf"] {
        let layer = Fixture::new();
        let own = half_linked(&server, &layer);
        fs::rename(layer.root(), layer.outside("away")).unwrap();
        serve_quantizations(&server, [1, 3]);
        own.online(&server, line).exits(0);
        own.offline("prune --yes --min-age 0").exits(0);
        fs::rename(layer.outside("away"), layer.root()).unwrap();
        let alone = hfcache::Cache::open(own.root()).unwrap();
        let found = ["m-Q2_K.gguf", "m-Q4_0.gguf", "mmproj-F16.gguf"].map(|file| under_main(&alone, file));
        assert_eq!(found, [1, 3, 9].map(|seed| Some(weights(seed))), "{line}");
    }
}

#[test]
fn nothing_is_moved_while_part_of_it_is_in_a_layer_that_is_away() {
    let Some(server) = LoopbackHub::start() else { return };
    let (layer, other) = (Fixture::new(), Fixture::new());
    let own = half_linked(&server, &layer);
    fs::rename(layer.root(), layer.outside("away")).unwrap();
    for target in ["model/acme/tiny", "model/acme/tiny:Q4_0"] {
        for mut command in [own.layered(), own.hfcache()] {
            command.args(["move", target, "--yes", "--to"]).arg(other.root());
            own.harmless(|| Ran::of(&mut command).exits(1).prints("a layer that is missing"));
        }
    }
}

#[test]
fn an_update_follows_a_layer_whose_keeper_has_updated_it() {
    let Some(server) = LoopbackHub::start() else { return };
    let layer = Fixture::new();
    let own = half_linked(&server, &layer);
    serve_quantizations(&server, [3, 2]);
    layer.online(&server, "update --yes").exits(0);
    server.requests();
    assert_eq!(own.online(&server, "outdated --json").exits(0).json()[0]["state"], "changed");
    own.online(&server, "update --yes").exits(0);
    let alone = hfcache::Cache::open(own.root()).unwrap();
    assert_eq!((under_main(&alone, "m-Q2_K.gguf"), fetched(&server)), (Some(weights(3)), vec![]));
}

#[test]
fn a_plain_folder_is_filled_from_a_layer_offline() {
    let Some(server) = LoopbackHub::start() else { return };
    let layer = Fixture::new();
    serve_quantizations(&server, [1, 2]);
    layer.online(&server, "download acme/tiny").exits(0);
    let own = over(&[layer.root()]);
    own.offline(&format!("download acme/tiny --local-dir {}", own.outside("plain").display())).exits(0);
    assert_eq!(fs::read(own.outside("plain/m-Q4_0.gguf")).unwrap(), weights(2));
}

#[test]
fn a_new_ref_hides_none_of_a_layers_unchanged_files() {
    let Some(server) = LoopbackHub::start() else { return };
    for without_symlinks in ["0", "1"] {
        let layer = Fixture::new();
        serve_quantizations(&server, [1, 2]);
        let mut command = layer.hfcache();
        command.env("HF_HUB_DISABLE_SYMLINKS", without_symlinks).env("HF_ENDPOINT", &server.url);
        Ran::of(command.args(["download", NAME])).exits(0);
        serve_quantizations(&server, [1, 3]);
        let own = over(&[layer.root()]);
        own.online(&server, "download acme/tiny mmproj-F16.gguf").exits(0);
        let found = ["m-Q2_K.gguf", "m-Q4_0.gguf", "mmproj-F16.gguf"].map(|file| under_main(&own.cache, file));
        assert_eq!(found, [Some(weights(1)), None, Some(weights(9))], "{without_symlinks}");
        own.offline("path acme/tiny:Q4_0").exits(0);
    }
}

#[test]
fn an_onnx_model_is_found_where_its_data_is() {
    let layer = Fixture::new();
    let own = over(&[layer.root()]);
    own.store(NAME, 1, "model.onnx", b"graph");
    own.plant_ref(NAME, "main", 1);
    let folder = || {
        let found = own.cache.resolve(&repo(NAME), &Revision::default(), &path("model.onnx")).unwrap();
        found.cached().unwrap().path().parent().unwrap().to_owned()
    };
    layer.store(NAME, 1, "model.onnx", b"graph");
    assert_eq!(folder(), own.snapshot(NAME, 1));
    layer.store(NAME, 1, "weights.dat", &weights(1));
    assert_eq!(folder(), layer.snapshot(NAME, 1));
    own.store(NAME, 1, "weights.dat", &weights(1));
    assert_eq!(folder(), own.snapshot(NAME, 1));
}

#[test]
fn hints_allow_for_the_layers() {
    let Some(server) = LoopbackHub::start() else { return };
    let layer = Fixture::new();
    let own = half_linked(&server, &layer);
    over(&[layer.root()]).offline("path acme/tiny absent.json").exits(1).says("absent.json");
    fs::rename(layer.root(), layer.outside("away")).unwrap();
    own.offline("verify").exits(1).says("first plug it in");
}
