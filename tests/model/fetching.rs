//! Fetching a model by name.

use hfcache::{DownloadOptions, Hub, HubOptions};
use serde_json::json;

use crate::world::remote::*;
use crate::world::*;

const FILES: &str = "README.md m-Q4_K_M.gguf m[1]-Q8_0-00001-of-00002.gguf m[1]-Q8_0-00002-of-00002.gguf mmproj-F16.gguf mtp-m-Q8_0.gguf";

#[test]
fn exactly_its_files_are_fetched_and_the_picker_shows_what_is_here() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let commit = world.push(REPO, FILES);
    let offers = || {
        let models = world.hub.list_models(&name(REPO), &Control::new()).unwrap();
        models
            .iter()
            .map(|model| (model.name.to_string(), model.size() / SIZE, model.download_bytes / SIZE))
            .collect::<Vec<_>>()
    };
    assert_eq!(offers(), [("acme/tiny:Q4_K_M".into(), 2, 2), ("acme/tiny:Q8_0".into(), 3, 3)]);
    assert!(!world.fixture.root().exists());

    let model = world.fetch("acme/tiny:q8_0").unwrap();
    assert_eq!((&model, world.main(), world.transfers()), (&world.fixture.find("acme/tiny:Q8_0"), Some(commit), 3));
    assert_eq!(world.fixture.files(REPO), file_names(&model));
    // The name with no tag now means the one that is here.
    assert_eq!(offers(), [("acme/tiny:Q8_0".into(), 3, 0), ("acme/tiny:Q4_K_M".into(), 2, 1)]);
    world.server.requests();
    assert_eq!((world.fetch("acme/tiny:Q8_0").unwrap(), world.server.requests().len()), (model, 1));
}

#[test]
fn a_wrong_tag_or_a_repo_that_lacks_a_shard_writes_no_file() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q4_K_M.gguf m-Q8_0-00001-of-00002.gguf");
    assert!(world.fetch("acme/tiny:Q5").unwrap_err().to_string().ends_with("the repo has Q4_K_M, Q8_0"));
    assert!(world.fetch("acme/tiny:Q8_0").unwrap_err().to_string().ends_with("lacks m-Q8_0-00002-of-00002.gguf"));
    assert!(world.fixture.scan().repos().is_empty());
}

#[test]
fn an_index_is_fetched_first_and_decides() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let index = br#"{"weight_map": {"a": "model-00001-of-00001.safetensors", "b": "mtp.safetensors"}}"#;
    let files =
        ["model-00001-of-00001.safetensors", "mtp.safetensors", "pytorch_model.bin", "README.md", "config.json"];
    let served: Vec<_> = files
        .iter()
        .map(|file| (*file, file.as_bytes()))
        .chain([("model.safetensors.index.json", &index[..])])
        .collect();
    world.server.serve(REPO, &served);
    world.fetch(REPO).unwrap();
    assert_eq!(world.fixture.files(REPO), ["config.json", files[0], "model.safetensors.index.json", files[1]]);
}

#[test]
fn a_plain_folder_gets_what_only_the_index_names() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let (shard, extra) = ("model-00001-of-00001.safetensors", "checkpoint-5/head.safetensors");
    let index = format!(r#"{{"weight_map": {{"a": "{shard}", "b": "{extra}"}}}}"#);
    let files = [shard, extra, "config.json"].map(|file| (file, file.as_bytes()));
    world.server.serve(REPO, &[&files[..], &[("model.safetensors.index.json", index.as_bytes())]].concat());
    let listed = world.hub.list_models(&name(REPO), &Control::new()).unwrap();
    assert!(!file_names(&listed[0]).contains(&extra.to_owned()));

    let (folder, mut options) = (world.fixture.outside("plain"), hfcache::DownloadOptions::new());
    options.local_dir(&folder);
    let offline = hfcache::Hub::new(&world.fixture.cache, hfcache::HubOptions::new().offline(true)).unwrap();
    for hub in [&world.hub, &world.hub, &offline] {
        let model = hub.download_model(&name(REPO), &options, &Control::new()).unwrap();
        assert!(file_names(&model).contains(&extra.to_owned()));
        assert_eq!(std::fs::read(folder.join(extra)).unwrap(), extra.as_bytes());
    }
}

#[test]
fn a_cached_model_stands_in_when_the_hub_is_away_or_has_lost_it() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, FILES);
    let model = world.fetch(REPO).unwrap();
    let fetch = |options: &HubOptions, text| {
        Hub::new(&world.fixture.cache, options).unwrap().download_model(
            &name(text),
            &DownloadOptions::new(),
            &Control::new(),
        )
    };
    assert_eq!(fetch(HubOptions::new().endpoint(&world.server.url).offline(true), REPO).unwrap(), model);
    assert!(fetch(HubOptions::new().endpoint(&world.server.url).offline(true), "acme/tiny:Q8_0").is_err());
    assert!(fetch(HubOptions::new().endpoint(&world.server.other_url("refusing")), REPO).unwrap().is_fallback);
    world.push(REPO, "m-F16.gguf");
    assert!(world.fetch("acme/tiny:Q4_K_M").is_ok_and(|old| old.is_fallback && old.path() == model.path()));
}

#[test]
fn a_tag_means_the_same_model_whichever_of_its_rivals_are_held() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let (plain, variant, fixture) = ("acme/tiny:Q4_K_M", "acme/tiny:UD-Q4_K_M", &world.fixture);
    world.push(REPO, "tiny-Q4_K_M.gguf tiny-UD-Q4_K_M.gguf tiny-UD-Q6_K_XL.gguf");
    world.fetch(variant).unwrap();
    assert_eq!(fixture.model_names(), [variant]);
    assert_eq!(fixture.lookup(plain), ModelLookup::Miss { name: name(plain), cached: vec![name(variant)] });
    assert!(!fixture.plan_removal(&[plain]).has_changes());

    // With no rival, the quantization alone means the variant.
    world.fetch("acme/tiny:UD-Q6_K_XL").unwrap();
    assert_eq!(fixture.find("acme/tiny:Q6_K_XL").name, name("acme/tiny:UD-Q6_K_XL"));
    execute(&fixture.plan_removal(&["acme/tiny:Q6_K_XL"]));

    // The plain one changes upstream, and so stays behind when the ref moves.
    let held = world.fetch(plain).unwrap();
    world.push(REPO, "tiny-Q4_K_M.gguf=2 tiny-UD-Q4_K_M.gguf");
    world.fetch(variant).unwrap();
    assert_eq!((fixture.find(plain).path(), fixture.find(plain).is_fallback), (held.path(), true));
    execute(&fixture.plan_removal(&[plain]));
    assert!(!fixture.plan_removal(&[plain]).has_changes());
    assert_eq!(file_names(&fixture.find(variant)), ["tiny-UD-Q4_K_M.gguf"]);
}

#[test]
fn a_pull_tells_what_it_has_evicted_and_evicts_nothing_for_files_that_are_refused() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let old = world.push("acme/old", "m-Q4_0.gguf");
    world.fetch("acme/old").unwrap();
    world.push(REPO, "m-Q4_0.gguf=2");
    let notices = std::cell::RefCell::new(Vec::new());
    let control = Control::new().with_notices(|notice| notices.borrow_mut().push(notice.message));
    let pull = || world.hub.download_model(&name(REPO), DownloadOptions::new().make_room(3 * SIZE / 2), &control);
    world.server.fault("/resolve/", json!({"status": 403, "headers": {"X-Error-Code": "GatedRepo"}}));
    assert_eq!(
        (pull().unwrap_err().kind(), world.fixture.model_names()),
        (ErrorKind::GatedRepo, texts(["acme/old:Q4_0"]))
    );
    world.server.heal();
    pull().unwrap();
    let told = format!(
        "evicted acme/old:Q4_0 to make room; to fetch the same again: hfcache download acme/old:m-Q4_0.gguf --revision {old}"
    );
    assert!(notices.borrow()[0].starts_with(&told), "{notices:?}");
}
