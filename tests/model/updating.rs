//! Updating on purpose.

use hfcache::{DownloadOptions, Switch, Update};
use serde_json::json;

use crate::world::remote::*;
use crate::world::*;

fn rows(updates: &[Update]) -> Vec<String> {
    let id = |update: &Update| update.model.as_ref().map_or(update.repo.to_string(), ModelName::to_string);
    updates.iter().map(|update| format!("{} {:?} {}", id(update), update.state, update.download_bytes / SIZE)).collect()
}

impl World {
    fn outdated(&self) -> Vec<String> {
        let before = listing(self.fixture.root());
        let updates = self.hub.outdated(&[], &Control::new()).unwrap();
        assert_eq!(listing(self.fixture.root()), before);
        rows(&updates)
    }

    fn update(&self) -> hfcache::Result<Vec<Update>> {
        self.server.requests();
        self.hub.update(&[], &DownloadOptions::new(), &Control::new())
    }

    fn remove_old(&self, updates: &[Update]) -> u64 {
        let plan = self.fixture.cache.plan_delete_superseded(updates, &Control::new()).unwrap();
        execute(&plan).freed_bytes() / SIZE
    }

    fn download_all(&self, name: &str) {
        self.hub.download_snapshot(&repo(name), &Default::default(), &DownloadOptions::new(), &Control::new()).unwrap();
    }

    fn bytes(&self, text: &str) -> Vec<u8> {
        std::fs::read(self.fixture.find(text).path()).unwrap()
    }
}

#[test]
fn a_new_readme_is_not_a_new_model() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "README.md m-Q4_0.gguf");
    world.download_all(REPO);
    let new = world.push(REPO, "README.md=2 m-Q4_0.gguf m-Q8_0.gguf");
    assert_eq!(world.outdated(), [""; 0]);
    assert_eq!((rows(&world.update().unwrap()), world.transfers()), (texts(["model/acme/tiny Incidental 1"]), 1));
    assert!(world.main() == Some(new) && !world.fixture.find(REPO).is_fallback);
}

#[test]
fn only_what_is_held_and_has_changed_is_fetched_in_either_layout() {
    for uses_copies in [false, true] {
        let fixture = Fixture::with(|options| _ = options.switch(Switch::DisableSymlinks, uses_copies));
        let Some(world) = World::new(fixture) else { return };
        let old = world.push(REPO, "m-F16.gguf m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
        ["acme/tiny:Q4_0", "acme/tiny:Q8_0"].iter().for_each(|text| drop(world.fetch(text).unwrap()));
        // As other clients leave it.
        std::fs::remove_file(world.fixture.folder(REPO).join(format!("trees/{old}.json"))).unwrap();
        let new = world.push(REPO, "m-F16.gguf=2 m-Q4_0.gguf=3 m-Q8_0.gguf mmproj-F16.gguf");
        assert_eq!(world.outdated(), ["acme/tiny:Q4_0 Changed 1"]);

        let updates = world.update().unwrap();
        assert_eq!((world.transfers(), world.main(), world.bytes("acme/tiny:Q4_0")), (1, Some(new), content("3")));
        assert!(!world.fixture.find("acme/tiny:Q8_0").is_fallback && world.outdated().is_empty());
        assert_eq!(world.bytes(&format!("acme/tiny:Q4_0@{old}")), content("m-Q4_0.gguf"));
        // Among copies the old projector goes too, while Q8_0 has moved along as a hard link.
        assert_eq!(world.remove_old(&updates), if uses_copies { 2 } else { 1 });
        assert_eq!(world.fixture.files(REPO), ["m-Q4_0.gguf", "m-Q8_0.gguf", "mmproj-F16.gguf"]);
    }
}

#[test]
fn the_old_version_loads_and_stays_until_the_new_one_is_whole() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let old = world.push(REPO, "m-00001-of-00002.gguf m-00002-of-00002.gguf");
    let model = world.fetch(REPO).unwrap();
    world.push(REPO, "m-00001-of-00002.gguf=1 m-00002-of-00002.gguf=2");
    world.server.fault("GET .*resolve.*00002-of", json!({"status": 500}));
    assert_eq!(world.update().unwrap_err().kind(), ErrorKind::Network);
    assert_eq!(world.remove_old(&world.hub.outdated(&[], &Control::new()).unwrap()), 0);
    assert_eq!((world.main(), world.fixture.find(REPO)), (Some(old), model));
    world.server.heal();
    assert_eq!((world.remove_old(&world.update().unwrap()), world.bytes(REPO)), (2, content("1")));
}

#[test]
fn what_is_gone_is_reported_and_stays() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let old = world.push(REPO, "README.md m-F16.gguf m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
    world.download_all(REPO);
    world.push(REPO, "README.md=2 v2-Q4_1.gguf=m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
    assert_eq!(world.outdated(), ["acme/tiny:F16 Gone 0", "acme/tiny:Q4_0 Gone 0"]);
    assert_eq!(world.update().unwrap()[1].detail, "m-Q4_0.gguf is renamed to v2-Q4_1.gguf");
    assert_eq!(world.main(), Some(old));

    world.push(REPO, "README.md m-Q8_0.gguf=2 mmproj-F16.gguf=3");
    assert_eq!(world.remove_old(&world.update().unwrap()), 1);
    assert_eq!((world.bytes("acme/tiny:Q8_0"), world.bytes("acme/tiny:F16")), (content("2"), content("m-F16.gguf")));
    assert_eq!(
        std::fs::read(world.fixture.find("acme/tiny:Q4_0").projector().unwrap()).unwrap(),
        content("mmproj-F16.gguf")
    );
}

#[test]
fn a_model_that_is_split_anew_or_was_left_behind_by_the_ref_is_updated() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q8_0.gguf");
    world.fetch(REPO).unwrap();
    world.push(REPO, "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf m-Q8_0-00002-of-00002.gguf");
    world.fetch("acme/tiny:Q4_0").unwrap();
    assert_eq!(world.outdated(), ["acme/tiny:Q8_0 Changed 2"]);
    assert_eq!(world.remove_old(&world.update().unwrap()), 1);
    assert_eq!((world.fixture.find("acme/tiny:Q8_0").shards().len(), world.fixture.models().len()), (2, 2));
}

#[test]
fn a_projector_that_stays_behind_is_still_found_and_updated() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let old = world.push(REPO, "m-Q4_0.gguf mmproj-F16.gguf");
    world.fetch(REPO).unwrap();
    let new = world.push(REPO, "README.md m-Q4_0.gguf mmproj-F16.gguf=2");
    let (main, options) = (Default::default(), DownloadOptions::new());
    world.hub.download_file(&repo(REPO), &main, &path("README.md"), &options, &Control::new()).unwrap();
    assert_eq!(world.main().as_ref(), Some(&new));
    let projector = |model: &Model| std::fs::read(model.projector().unwrap()).unwrap();
    for model in [world.fixture.find(REPO), world.fixture.models().remove(0)] {
        assert_eq!((projector(&model), model.is_fallback), (content("mmproj-F16.gguf"), true));
    }
    assert_eq!(world.fixture.find(&format!("acme/tiny@{new}")).projector(), None);
    assert!(!world.fixture.prune(PruneOptions::new().make_room(1)).has_changes());

    assert_eq!(world.outdated(), ["acme/tiny:Q4_0 Changed 1"]);
    assert_eq!(world.remove_old(&world.update().unwrap()), 1);
    let model = world.fixture.find(REPO);
    assert_eq!((projector(&model), model.is_fallback), (content("2"), false));
    assert!(!world.fixture.folder(REPO).join(format!("snapshots/{old}")).exists());
}

#[test]
fn new_weights_without_a_projector_come_before_old_ones_with_it() {
    let fixture = Fixture::new();
    fixture.hold(REPO, 1, "m-Q4_0.gguf mmproj-F16.gguf");
    fixture.store(REPO, 2, "m-Q4_0.gguf", &content("2"));
    fixture.plant_ref(REPO, "main", 2);
    assert_eq!(std::fs::read(fixture.find(REPO).path()).unwrap(), content("2"));
}

#[test]
fn a_shared_projector_counts_once() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
    world.download_all(REPO);
    world.push(REPO, "m-Q4_0.gguf m-Q8_0.gguf=2 mmproj-F16.gguf=3");
    assert_eq!(world.outdated(), ["acme/tiny:Q4_0 Changed 1", "acme/tiny:Q8_0 Changed 1"]);
    world.update().unwrap();
    assert_eq!(world.transfers(), 2);
}

#[test]
fn an_old_version_stays_when_the_new_one_has_lost_what_it_loads_with() {
    for (before, after, removed) in [
        ("m-Q4_0.gguf mmproj-F16.gguf", "m-Q4_0.gguf=2", 0),
        ("m-Q4_0.gguf mmproj-F16.gguf", "m-Q4_0.gguf=2 mmproj-BF16.gguf", 1),
        ("config.json model.safetensors vocab.txt", "model.safetensors=2 vocab.txt", 0),
        ("config.json model.safetensors vocab.txt", "config.json model.safetensors=2", 0),
        ("config.json model.safetensors vocab.txt", "config.json model.safetensors=2 tokenizer.json", 1),
        ("merges.txt model.safetensors vocab.json", "model.safetensors=2 tokenizer.json", 1),
    ] {
        let Some(world) = World::new(Fixture::new()) else { return };
        world.push(REPO, before);
        world.fetch(REPO).unwrap();
        world.push(REPO, after);
        assert_eq!(world.remove_old(&world.update().unwrap()), removed, "{after}");
    }
}

#[test]
fn a_successor_that_would_not_load_or_is_another_model_takes_nothing_away() {
    let usual = "config.json model.safetensors tokenizer.json";
    for (before, after) in [
        (usual, "model.safetensors=2 tokenizer.json"),
        (usual, "adapter_config.json adapter_model.safetensors config.json tokenizer.json"),
        ("config.json merges.txt model.safetensors vocab.json", "config.json model.safetensors=2 vocab.json"),
        ("voice.onnx voice.onnx.json", "voice.onnx=2"),
        ("config.json draft.safetensors model.safetensors", "config.json draft.safetensors"),
    ] {
        let Some(world) = World::new(Fixture::new()) else { return };
        world.push(REPO, before);
        let old = world.fetch(REPO).unwrap();
        world.push(REPO, after);
        let updates = world.update().unwrap();
        assert!(rows(&updates)[0].ends_with("Gone 0") && world.remove_old(&updates) == 0, "{after}: {updates:?}");
        assert_eq!(world.fixture.find(REPO), old);

        world.fetch(REPO).unwrap();
        backdate(world.fixture.root(), 60 * DAY);
        execute(&world.fixture.prune(&PruneOptions::new()));
        assert!(old.files.iter().all(|file| old.path_of(file).is_file()), "{after}");
    }
}

#[test]
fn with_no_cached_list_a_renamed_model_is_followed_and_a_sibling_is_not() {
    for (before, held) in
        [("tiny-Q4_K_M.gguf", "big-Q4_K_M.gguf"), ("big-Q4_K_M.gguf tiny-Q4_K_M.gguf", "tiny-Q4_K_M.gguf")]
    {
        let Some(world) = World::new(Fixture::new()) else { return };
        world.push(REPO, before);
        world.fetch("acme/tiny:tiny-Q4_K_M.gguf").unwrap();
        let forget_lists = || std::fs::remove_dir_all(world.fixture.folder(REPO).join("trees")).unwrap();
        forget_lists();
        world.push(REPO, "big-Q4_K_M.gguf");
        assert_eq!(world.outdated().len(), 1);
        world.remove_old(&world.update().unwrap());
        assert_eq!(world.fixture.files(REPO), [held]);

        forget_lists();
        world.fetch("acme/tiny:big-Q4_K_M.gguf").unwrap();
        execute(&world.fixture.prune(&PruneOptions::new()));
        assert!(world.fixture.files(REPO).contains(&held.to_owned()));
    }
}

#[test]
fn weights_that_upstream_has_spoilt_never_cost_the_good_ones() {
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{:064}\nsize 100000\n", 1);
    for format in [WeightsFormat::Gguf, WeightsFormat::Safetensors] {
        let good = Weights::new(format, 1, 4, 30_000);
        let (name, bytes) = (good.name("model"), good.file());
        for (spoilt, is_placeholder) in
            [(&b""[..], true), (pointer.as_bytes(), true), (b"<html>403</html>", false), (&bytes[..50_000], false)]
        {
            let Some(world) = World::new(Fixture::new()) else { return };
            let commit = world.server.serve(REPO, &[(&name, &bytes)]);
            let old = world.fetch(REPO).unwrap();
            world.server.serve(REPO, &[(&name, spoilt)]);
            if is_placeholder {
                assert_eq!(world.update().unwrap_err().kind(), ErrorKind::Incomplete);
                assert_eq!((world.fetch(REPO).unwrap().path(), world.main()), (old.path(), Some(commit)));
                world.server.serve("acme/new", &[(&name, spoilt)]);
                assert_eq!(world.fetch("acme/new").unwrap_err().kind(), ErrorKind::Incomplete);
            } else {
                assert_eq!(world.remove_old(&world.update().unwrap()), 0);
            }
            // A download of the repo's files moves the ref, whatever they hold.
            world.download_all(REPO);
            backdate(world.fixture.root(), 60 * DAY);
            execute(&world.fixture.prune(&PruneOptions::new()));
            assert!(std::fs::read(old.path_of(&old.files[0])).unwrap() == bytes);
        }
    }
}

#[test]
fn a_file_that_the_user_has_added_to_a_snapshot_outlasts_an_update_and_a_prune() {
    for uses_copies in [false, true] {
        let fixture = Fixture::with(|options| _ = options.switch(Switch::DisableSymlinks, uses_copies));
        let Some(world) = World::new(fixture) else { return };
        world.push(REPO, "m-Q4_0.gguf");
        let own = write(&world.fetch(REPO).unwrap().snapshot.join("mine.npy"), [0, 1]);
        backdate(world.fixture.root(), 60 * DAY);
        world.push(REPO, "m-Q4_0.gguf=2");
        assert_eq!(world.remove_old(&world.update().unwrap()), 1);
        execute(&world.fixture.prune(&PruneOptions::new()));
        assert!(own.is_file());
    }
}

#[test]
fn a_branch_that_is_not_cached_is_never_answered_by_another() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q4_0.gguf");
    world.fetch(REPO).unwrap();
    assert_eq!(world.fetch("acme/tiny:Q4_0@typo").unwrap_err().kind(), ErrorKind::RevisionNotFound);
    let kept = world.fixture.cache.keep(&"acme/tiny:Q4_0@typo".parse().unwrap(), &Control::new());
    assert_eq!(kept.unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn an_edit_is_set_aside_by_every_removal_that_does_not_name_it() {
    type Removal = fn(&World, &[Update]) -> Plan;
    let removals: [Removal; 3] = [
        |world, updates| world.fixture.cache.plan_delete_superseded(updates, &Control::new()).unwrap(),
        |world, _| world.fixture.prune(PruneOptions::new().detached(true)),
        |world, _| world.fixture.prune(PruneOptions::new().max_size(0)),
    ];
    for (index, plan) in removals.into_iter().enumerate() {
        for (is_renamed_over, uses_copies, has_list) in
            [(false, false, true), (true, false, true), (true, false, false), (false, true, true)]
        {
            let fixture = Fixture::with(|options| _ = options.switch(Switch::DisableSymlinks, uses_copies));
            let Some(world) = World::new(fixture) else { return };
            let push = |config: &[u8], seed| {
                world
                    .server
                    .serve(REPO, &[("config.json", config), ("vocab.txt", b"a"), ("model.safetensors", &weights(seed))])
            };
            push(b"{}", 1);
            let config = world.fetch(REPO).unwrap().snapshot.join("config.json");
            is_renamed_over.then(|| std::fs::remove_file(&config).unwrap());
            std::fs::write(&config, "[]").unwrap();
            (!has_list).then(|| std::fs::remove_dir_all(world.fixture.folder(REPO).join("trees")).unwrap());
            push(b"{ }", 2);
            let (plan, notices) = (plan(&world, &world.update().unwrap()), std::cell::RefCell::new(Vec::new()));
            plan.execute(&Control::new().with_notices(|notice| notices.borrow_mut().push(notice.message))).unwrap();
            let [notice] = &notices.into_inner()[..] else {
                panic!("{index} {is_renamed_over} {uses_copies} {has_list}")
            };
            assert_eq!(std::fs::read(notice.split_once("is now ").unwrap().1).unwrap(), b"[]");
            assert!(!config.exists());
        }
    }
}

#[test]
fn a_lease_keeps_only_its_own_model_of_an_old_revision() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
    world.download_all(REPO);
    let lease = world.fixture.cache.lease_model(&name("acme/tiny:Q4_0"), &Control::new()).unwrap();
    let loaded = world.fixture.find("acme/tiny:Q4_0");
    world.push(REPO, "m-Q4_0.gguf=2 m-Q8_0.gguf=3 mmproj-F16.gguf=4");
    let updates = world.update().unwrap();
    assert_eq!(world.remove_old(&updates), 1);
    assert_eq!(std::fs::read(loaded.path()).unwrap(), content("m-Q4_0.gguf"));
    assert_eq!(std::fs::read(loaded.projector().unwrap()).unwrap(), content("mmproj-F16.gguf"));
    drop(lease);
    assert_eq!(world.remove_old(&updates), 2);
}

#[test]
fn a_renamed_model_keeps_its_tag_although_upstream_has_given_that_to_the_new_file() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push(REPO, "m-Q4_0.gguf");
    world.fetch("acme/tiny:Q4_0").unwrap();
    world.push(REPO, "v2-Q4_0.gguf v2-Q8_0.gguf");
    world.fetch("acme/tiny:Q8_0").unwrap();
    assert_eq!(file_names(&world.fixture.find("acme/tiny:Q4_0")), ["m-Q4_0.gguf"]);
}

#[test]
fn a_dataset_is_updated_by_file_and_a_repo_that_the_hub_lacks_stops_nothing() {
    let Some(world) = World::new(Fixture::new()) else { return };
    world.push("datasets/acme/data", "a b c");
    world.download_all("dataset:acme/data");
    world.fixture.hold("acme/own", 1, "m.gguf");
    world.push("datasets/acme/data", "a=2 b d");
    assert_eq!(world.outdated(), ["model/acme/own Unavailable 0", "dataset/acme/data Changed 1"]);
    assert_eq!(world.remove_old(&world.update().unwrap()), 1);
    let mut files = world.fixture.files("dataset:acme/data");
    files.sort();
    assert_eq!(files, ["a", "b", "c"]);
}

#[test]
fn a_ref_that_a_copy_made_up_is_no_news_but_a_real_one_of_that_form_is_followed() {
    let Some(world) = World::new(Fixture::new()) else { return };
    let old = world.push(REPO, "m-Q4_0.gguf");
    world.fetch(REPO).unwrap();
    let branch = format!("main-{:.8}", old.as_str());
    world.fixture.cache.set_ref(&repo(REPO), &branch.parse().unwrap(), &old, &Control::new()).unwrap();
    assert_eq!(world.outdated(), [""; 0]);
    world.push(&format!("{REPO}@{branch}"), "m-Q4_0.gguf=2");
    let updates = world.hub.outdated(&[], &Control::new()).unwrap();
    assert_eq!(
        texts(updates.iter().map(|update| format!("{} {:?}", update.ref_name, update.state))),
        [branch + " Changed"]
    );
}

#[test]
fn an_update_selects_again_by_the_models_name() {
    let usual = "config.json model.safetensors tokenizer.json";
    for (before, left_out, after, expected) in [
        (usual, "", &*format!("chat_template.jinja {usual}"), &*format!("chat_template.jinja {usual}")),
        ("m-Q4_K_M.gguf m-Q8_0.gguf", "", "m-Q8_0.gguf v2-Q4_K_M.gguf", "v2-Q4_K_M.gguf"),
        ("config.json pytorch_model.bin tokenizer.json", "", usual, usual),
        ("m-Q4_K_M.gguf", "", "m-Q4_K_M.gguf mmproj-F16.gguf", "m-Q4_K_M.gguf mmproj-F16.gguf"),
        ("m-Q4_K_M.gguf mmproj-F16.gguf", "mmproj-F16.gguf", "m-Q4_K_M.gguf=2 mmproj-BF16.gguf", "m-Q4_K_M.gguf"),
        (
            &format!("extra.json {usual}"),
            "extra.json",
            "config.json=2 extra.json=2 model.safetensors tokenizer.json",
            usual,
        ),
    ] {
        let Some(world) = World::new(Fixture::new()) else { return };
        world.push(REPO, before);
        let old = world.fetch(REPO).unwrap();
        if !left_out.is_empty() {
            std::fs::remove_file(old.snapshot.join(left_out)).unwrap();
        }
        world.fixture.cache.keep(&old.tagged_name().id().parse().unwrap(), &Control::new()).unwrap();
        world.push(REPO, after);
        assert_eq!(world.outdated().len(), 1, "{after}");
        world.remove_old(&world.update().unwrap());
        assert_eq!((world.fixture.files(REPO).join(" "), world.outdated()), (expected.into(), Vec::new()));
        assert!(
            world.fixture.models().iter().map(|model| (model.is_kept, model.is_fallback)).eq([(true, false)]),
            "{after}"
        );
    }
}

#[test]
fn whatever_pulls_a_model_also_finds_keeps_and_removes_it() {
    let shard = "https://huggingface.co/acme/tiny/blob/refs/pr/1/Q8_0/m-Q8_0-00002-of-00002.gguf";
    for typed in [
        "acme/tiny",
        "acme/tiny:latest",
        "acme/tiny:gguf",
        "acme/tiny:q6_k",
        "llama-cli -hf acme/tiny",
        "llama-server -hf acme/tiny \\\n  --hf-file 'm-UD-Q6_K.gguf' -c 4096",
        "ollama run hf.co/acme/tiny:Q8_0",
        "https://hf.co/acme/tiny/tree/main/Q8_0",
        shard,
    ] {
        let Some(world) = World::new(Fixture::new()) else { return };
        let files = "Q8_0/m-Q8_0-00001-of-00002.gguf Q8_0/m-Q8_0-00002-of-00002.gguf m-Q4_K_M.gguf m-UD-Q6_K.gguf mmproj-F16.gguf";
        [REPO, "acme/tiny@refs/pr/1"].iter().for_each(|at| _ = world.push(at, files));
        let (model, cache, target) = (world.fetch(typed).unwrap(), &world.fixture.cache, typed.parse().unwrap());
        assert_eq!(world.fixture.find(typed).files, model.files, "{typed}");
        cache.keep(&target, &Control::new()).unwrap();
        assert!(!world.fixture.prune(PruneOptions::new().max_size(0)).has_changes(), "{typed}");
        let plan = cache.plan_delete(&[target], &hfcache::DeleteOptions::new(), &Control::new()).unwrap();
        assert!(execute(&plan).is_complete() && world.fixture.scan().repos().is_empty(), "{typed}");
    }
}
