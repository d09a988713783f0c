//! Python's client against the loopback Hub, which shows that the server is faithful and that our caches are its.

use std::process::Command;

use crate::world::*;

/// Runs `script` with `huggingface_hub` as `hf`.
fn python(fixture: &Fixture, endpoint: &str, script: &str) -> Option<Command> {
    let mut command = fixture.command(python_tool("python")?);
    command.env("HF_ENDPOINT", endpoint).env("no_proxy", "127.0.0.1").env("HF_HUB_DISABLE_XET", "1");
    command.args(["-c", &format!("import huggingface_hub as hf\n{script}")]);
    Some(command)
}

#[test]
fn python_and_we_make_the_same_repo_folders() {
    // Python shares only what comes by the Xet protocol.
    let world = world!(|cache| _ = cache.variable("HF_HUB_DISABLE_XET", "1"));
    let files =
        [("data/模型 1.csv", &b"a,b"[..]), ("data/train.bin", &weights(3)), ("empty", b""), ("twin.csv", b"a,b")];
    world.server.serve_with(
        "datasets/acme/words@refs/pr/1",
        &files,
        json!({"xet": {"data/train.bin": "ab".repeat(32)}}),
    );
    world.server.serve("acme/single", &[("model.bin", &weights(4))]);
    world.server.order("set", json!({"page_size": 2, "resolve_cache": true}));
    let script = "
hf.snapshot_download('acme/tiny')
hf.snapshot_download('acme/words', repo_type='dataset', revision='refs/pr/1', ignore_patterns='twin*')
hf.hf_hub_download('acme/single', 'model.bin')
try: hf.hf_hub_download('acme/single', 'sub/absent.json')
except hf.errors.EntryNotFoundError: pass";
    let theirs = Fixture::new();
    let Some(mut command) = python(&theirs, &world.server.url, script) else { return };
    run(&mut command);

    let (hub, mut patterns) = (world.hub(), Patterns::new());
    patterns.exclude("twin*").unwrap();
    hub.snapshot().unwrap();
    hub.snapshot_at("dataset:acme/words", &"refs/pr/1".parse().unwrap(), DownloadOptions::new().patterns(patterns))
        .unwrap();
    hub.file_at("acme/single", &Revision::default(), "model.bin").unwrap();
    hub.file_at("acme/single", &Revision::default(), "sub/absent.json").unwrap_err();
    for name in [MODEL, "dataset:acme/words", "acme/single"] {
        assert!(listing(&theirs.folder(name)).len() > 5);
        assert_eq!(listing(&world.fixture.folder(name)), listing(&theirs.folder(name)), "{name}");
    }
}

#[test]
fn each_client_finds_the_others_snapshot_complete() {
    let world = world!();
    world.hub().snapshot().unwrap();
    world.server.serve("acme/other", &[("model.bin", &weights(5))]);
    let script = "print(hf.snapshot_download('acme/tiny', local_files_only=True)); hf.snapshot_download('acme/other')";
    let Some(mut command) = python(&world.fixture, &world.server.url, script) else { return };
    assert!(run(&mut command).trim().ends_with(world.commit.as_str()));
    world.asked();
    world.hub().snapshot_at("acme/other", &Revision::default(), &DownloadOptions::new()).unwrap();
    assert_eq!(world.asked(), ["GET revision"]);
}

#[test]
fn neither_client_fetches_into_a_local_dir_that_the_other_filled() {
    let world = world!();
    let (ours, theirs) = (world.fixture.outside("ours"), world.fixture.outside("theirs"));
    let download = |folder| world.hub().snapshot_with(DownloadOptions::new().local_dir(folder)).unwrap();
    download(&ours);
    world.asked();
    let script = format!(
        "hf.snapshot_download('acme/tiny', local_dir={ours:?})
hf.hf_hub_download('acme/tiny', 'config.json', local_dir={ours:?})
hf.snapshot_download('acme/tiny', local_dir={theirs:?})"
    );
    let Some(mut command) = python(&world.fixture, &world.server.url, &script) else { return };
    let names = |folder| listing(folder).into_keys().collect::<Vec<_>>();
    let written = names(&ours);
    run(&mut command);
    // All that it fetched was for its own folder.
    let mut fetched: Vec<_> = world.asked().into_iter().filter(|line| line.starts_with("GET")).collect();
    fetched.retain(|line| line != "GET revision");
    fetched.sort();
    assert_eq!(fetched, ["GET config.json", "GET large", "GET tree", "GET vocab.txt"]);
    assert_eq!(written, names(&theirs));

    let before = listing(&theirs);
    download(&theirs);
    assert_eq!((world.asked(), listing(&theirs)), (vec!["GET revision".to_owned()], before));
}

#[test]
fn python_reads_the_servers_refusals_as_we_do() {
    let world = world!();
    world.server.serve_with("acme/gated", &[("config.json", CONFIG)], json!({"access": "gated"}));
    world.server.serve_with("acme/secret", &[("config.json", CONFIG)], json!({"access": "private"}));
    let script = "
for repo, revision, name in [('gated', 'main', 'config.json'), ('secret', 'main', 'config.json'), ('tiny', 'v9', 'config.json'), ('tiny', 'main', 'x')]:
    try: hf.hf_hub_download('acme/' + repo, name, revision=revision)
    except Exception as error: print(type(error).__name__)";
    let Some(mut command) = python(&world.fixture, &world.server.url, script) else { return };
    let expected = ["GatedRepoError", "RepositoryNotFoundError", "RevisionNotFoundError", "RemoteEntryNotFoundError"];
    assert_eq!(run(&mut command).lines().collect::<Vec<_>>(), expected);
}
