//! Removing one model.

use hfcache::{DeleteOptions, Switch, Target};

use crate::world::*;

#[test]
fn siblings_stay_and_the_projector_goes_with_the_last_that_needs_it() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf m-Q8_0-00002-of-00002.gguf mmproj-F16.gguf");
    fixture.hold("acme/tiny", 2, "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf mmproj-F16.gguf");
    let plan = fixture.plan_removal(&["acme/tiny:q8_0"]);
    assert_eq!((plan.freed_bytes(), texts(plan.lost_models())), (2 * SIZE, texts(["acme/tiny:Q8_0"])));
    assert!(execute(&plan).is_complete());
    assert_eq!(fixture.files("acme/tiny"), ["m-Q4_0.gguf", "mmproj-F16.gguf", "m-Q4_0.gguf", "mmproj-F16.gguf"]);
    assert_eq!(execute(&fixture.plan_removal(&["acme/tiny:Q4_0"])).freed_bytes(), 2 * SIZE);
    assert!(!fixture.folder("acme/tiny").exists());
}

#[test]
fn a_projector_stays_for_a_sibling_that_came_after_the_plan() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "imatrix.gguf m-Q4_0.gguf mmproj-F16.gguf");
    let plan = fixture.plan_removal(&["acme/tiny:Q4_0"]);
    fixture.hold("acme/tiny", 1, "m-Q8_0.gguf");
    plan.execute(&Control::new()).unwrap();
    assert_eq!(fixture.files("acme/tiny"), ["imatrix.gguf", "m-Q8_0.gguf", "mmproj-F16.gguf"]);
}

#[test]
fn a_removal_never_guesses() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "a-instruct-Q4_K_M.gguf a-instruct-Q8_0.gguf");
    for text in ["Acme/tiny:Q8_0", "acme/tiny:Q8", "acme/tiny:Q8_0@dev"] {
        assert_eq!(
            fixture.plan_removal(&[text]).items().iter().map(|item| item.reason).collect::<Vec<_>>(),
            [Reason::NotCached],
            "{text}"
        );
    }
    for text in ["acme/tiny", "acme/tiny:latest", "acme/tiny:instruct", "acme/tiny:gguf"] {
        let planned = fixture.cache.plan_delete(&[Target::Model(name(text))], &DeleteOptions::new(), &Control::new());
        assert_eq!(planned.unwrap_err().kind(), ErrorKind::Ambiguous);
    }
}

#[test]
fn another_file_with_the_same_tag_in_an_older_revision_is_another_model() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "base-Q4_0.gguf");
    fixture.hold("acme/tiny", 2, "chat-Q4_0.gguf");
    assert_eq!(fixture.model_names(), ["acme/tiny:Q4_0", "acme/tiny:base-Q4_0"]);
    execute(&fixture.plan_removal(&["acme/tiny:Q4_0"]));
    assert_eq!(fixture.files("acme/tiny"), ["base-Q4_0.gguf"]);
}

#[test]
fn a_format_goes_alone_and_the_last_model_takes_the_documentation_along() {
    let fixture = Fixture::new();
    fixture.hold(
        "acme/tiny",
        1,
        "README.md config.json m-Q4_0.gguf model.safetensors onnx/model.onnx pytorch_model.bin",
    );
    execute(&fixture.plan_removal(&["acme/tiny:onnx"]));
    execute(&fixture.plan_removal(&["acme/tiny"]));
    assert_eq!(fixture.files("acme/tiny"), ["README.md", "config.json", "m-Q4_0.gguf", "pytorch_model.bin"]);
    execute(&fixture.plan_removal(&["acme/tiny:pytorch"]));
    assert_eq!(fixture.files("acme/tiny"), ["README.md", "m-Q4_0.gguf"]);
    execute(&fixture.plan_removal(&["acme/tiny:latest"]));
    assert!(!fixture.folder("acme/tiny").exists());
}

#[test]
fn a_prune_of_all_that_is_detached_names_each_model_whose_only_whole_copy_it_takes() {
    let fixture = Fixture::new();
    fixture.hold(
        "acme/tiny",
        1,
        "m-F16-00001-of-00002.gguf m-Q4_0.gguf m-Q5_0.gguf m-Q8_0-00001-of-00002.gguf m-Q8_0-00002-of-00002.gguf",
    );
    fixture.hold("acme/tiny", 2, "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf");
    assert_eq!(
        texts(fixture.prune(PruneOptions::new().detached(true)).lost_models()),
        ["acme/tiny:Q8_0", "acme/tiny:Q5_0"]
    );
}

#[test]
fn in_any_cache_a_removal_frees_what_the_list_said_and_every_other_model_still_loads() {
    let files = "README.md a-Q4_0.gguf b-Q4_0.gguf a-Q8_0-00001-of-00002.gguf a-Q8_0-00002-of-00002.gguf mmproj-F16.gguf mmproj-Q8_0.gguf
        config.json model.safetensors pytorch_model.bin";
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let fixture = Fixture::with(|options| _ = options.switch(Switch::DisableSymlinks, seed % 4 == 0));
        for (repo, number) in [("acme/a", 1), ("acme/a", 2), ("acme/b", 1)] {
            for file in files.split_whitespace() {
                if random.bool() {
                    fixture.store(repo, number, file, &weights(random.u64(..12)));
                    fixture.plant_ref(repo, "main", number);
                }
            }
        }
        let paths = |models: &[Model]| {
            models.iter().map(|model| (model.is_complete(), model.shards(), model.projector())).collect::<Vec<_>>()
        };
        while let mut before = fixture.models()
            && !before.is_empty()
        {
            let gone = before.swap_remove(random.usize(..before.len()));
            let report = execute(&fixture.plan_removal(&[&gone.name.to_string()]));
            assert!(
                report.is_complete() && report.freed_bytes() == gone.freed_bytes,
                "seed {seed}: {gone:#?} {report:#?}"
            );
            let (mut before, mut after) = (paths(&before), paths(&fixture.models()));
            before.sort();
            after.sort();
            assert_eq!(before, after, "seed {seed}");
        }
    }
}

#[test]
fn a_name_that_fits_an_import_and_a_download_of_other_weights_is_refused() {
    let fixture = Fixture::new();
    fixture.hold("acme/m", 1, "m-Q4_0.gguf");
    let folder = write(&fixture.outside("mine/m-Q4_0.gguf"), content("mine")).parent().unwrap().to_owned();
    write(&folder.join("m-Q8_0.gguf"), content("more"));
    let options = hfcache::ImportOptions::new().ref_name(Some("mine".parse().unwrap())).clone();
    fixture.cache.import(&folder, &repo("acme/m"), &options, &Control::new()).unwrap();
    execute(&fixture.plan_removal(&["acme/m:Q8_0"]));
    assert!(!fixture.models()[0].is_kept);

    let target = hfcache::Target::Model(name("acme/m:Q4_0"));
    let error = fixture.cache.plan_delete(&[target], &Default::default(), &Control::new()).unwrap_err();
    assert!(
        error.kind() == ErrorKind::Ambiguous && error.to_string().contains("acme/m:Q4_0@main, acme/m:Q4_0@mine"),
        "{error}"
    );
    execute(&fixture.plan_removal(&["acme/m:Q4_0@main"]));
    assert!(std::fs::read(fixture.find("acme/m:Q4_0@mine").path()).unwrap() == content("mine"));
}

#[test]
fn a_part_of_an_import_is_kept_in_the_next_cache_too() {
    let (first, second, control) = (Fixture::new(), Fixture::new(), Control::new());
    ["m-Q4_0.gguf", "m-Q8_0.gguf"].iter().for_each(|file| _ = write(&first.outside("mine").join(file), content(file)));
    first.cache.import(&first.outside("mine"), &repo("acme/m"), &Default::default(), &control).unwrap();
    let carried = first.outside("carried");
    first.cache.export(&repo("acme/m"), &Default::default(), &carried, &Default::default(), &control).unwrap();
    std::fs::remove_file(carried.join("m-Q8_0.gguf")).unwrap();
    second.cache.import(&carried, &repo("acme/m"), &Default::default(), &control).unwrap();
    execute(&second.prune(PruneOptions::new().max_size(0)));
    assert_eq!(second.model_names(), ["acme/m:Q4_0"]);
}
