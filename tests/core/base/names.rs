//! Names, refs, patterns and targets, by example and by seeded property.

use std::path::Component;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::world::*;

#[test]
fn repo_ids_follow_the_hubs_rules() {
    for id in ["gpt2", "Org/Model_1.5-b", &"x".repeat(96)] {
        assert_eq!(Repo::model(id).unwrap().id(), id);
    }
    for id in ["", "a/b/c", "/a", "a--b", "a..b", "-a", "a.", "a/b.git", "../a", "a b", "模型", &"x".repeat(97)] {
        assert_fails(Repo::model(id), ErrorKind::InvalidArgument, &["repo id"]);
    }
    assert_eq!(Repo::model(" acme/a/\n").unwrap(), repo(A));
    assert_eq!(repo("kernel:acme/a").folder_name(), "kernels--acme--a");
}

#[test]
fn a_name_that_could_leave_the_cache_is_refused() {
    for name in [
        "../a",
        "a/../../b",
        "a\\..\\b",
        "/etc/passwd",
        "\\\\server\\share",
        "C:\\a",
        "a/C:b",
        "",
        ".",
        // On Windows that is plain `a`.
        #[cfg(unix)]
        "./\\a",
        "a\0b",
    ] {
        assert_fails(name.parse::<RepoPath>(), ErrorKind::InvalidArgument, &["file path"]);
        assert_fails(name.parse::<Revision>(), ErrorKind::InvalidArgument, &["revision"]);
    }
    assert_fails("../../x".parse::<Etag>(), ErrorKind::InvalidArgument, &["etag"]);
}

#[test]
fn an_etag_is_read_as_it_stands_in_a_header() {
    let bare = git_sha1(b"x");
    assert_eq!(format!("W/\"{}\"\r\n", bare.as_str().to_uppercase()).parse::<Etag>().unwrap(), bare);
    assert_eq!("\"5f3-Abc_9\"".parse::<Etag>().unwrap().kind(), EtagKind::Opaque);
}

#[test]
fn targets_are_read_as_people_write_them() {
    let url = "https://huggingface.co";
    for (typed, meant) in [
        (" model/acme/a/ ", "model/acme/a"),
        ("acme/a", "model/acme/a"),
        ("models--acme--a", "model/acme/a"),
        ("hf://datasets/acme/a", "dataset/acme/a"),
        (&format!("{url}/spaces/acme/a?x=1#top"), "space/acme/a"),
        ("model/acme/a@refs/pr/1", "model/acme/a@refs/pr/1"),
        (&format!("{url}/acme/a/tree/refs%2Fpr%2F1"), "model/acme/a@refs/pr/1"),
        (&format!("{url}/acme/a/tree/main/sub"), "model/acme/a:sub@main"),
        ("ABCD12", "abcd12"),
        ("hf://acme/a/sub/x@y.gguf", "hf://models/acme/a/sub/x@y.gguf"),
        ("hf://acme/a@refs/pr/1/x.gguf", "hf://models/acme/a@refs%2Fpr%2F1/x.gguf"),
        (&format!("{url}/acme/a/resolve/main/my%20file?download=true"), "hf://models/acme/a@main/my file"),
    ] {
        assert_eq!(typed.parse::<Target>().unwrap().to_string(), meant);
    }
    for typed in ["", "model/acme/a@", "model/a/b/c", "https://example.com/acme/a"] {
        assert!(typed.parse::<Target>().is_err(), "{typed:?}");
    }
}

#[test]
fn sizes_print_in_decimal_units() {
    assert_eq!([0, 612, 999, 1000, 91_578_415].map(format_size), ["0.0", "612.0", "999.0", "1.0K", "91.6M"]);
    assert_eq!([0, 999, 1000].map(hfcache::human_size), ["0B", "999B", "1.0K"]);
}

fn selects(pattern: &str, name: &str) -> bool {
    Patterns::new().include(pattern).unwrap().selects(&path(name))
}

#[test]
fn patterns_are_fnmatch() {
    assert!(selects("*.json", "sub/deep/a.json") && selects("onnx/", "onnx/a/b") && selects("onnx\\*", "onnx/a"));
    assert!(selects("a[!x]?", "abc") && selects("a[", "a["));
    assert!(!selects("*.JSON", "a.json") && !selects("a", "sub/a"));
    assert!(!Patterns::new().include("*").unwrap().exclude("*.bin").unwrap().selects(&path("a.bin")));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_valid_repo_comes_back_from_its_folder_name(id in "[ab_.-]{1,4}(/[Aa0_.-]{1,4})?") {
        if let Ok(repo) = Repo::new(RepoType::Dataset, &id) {
            prop_assert_eq!(Repo::from_folder_name(&repo.folder_name()).unwrap(), repo);
        }
    }

    #[test]
    fn an_accepted_path_stays_inside_and_is_tidy(name in "[ab./\\\\: ]{0,10}") {
        if let Ok(parsed) = name.parse::<RepoPath>() {
            prop_assert!(parsed.as_path().components().all(|part| matches!(part, Component::Normal(_))));
            prop_assert!(!parsed.to_string().split(['/', '\\']).any(|part| part == ".."));
            prop_assert_eq!(parsed.to_string().parse::<RepoPath>().ok(), Some(parsed));
        }
    }

    #[test]
    fn a_ref_resolves_only_when_it_holds_one_commit(before in "[ \r\n\tx]{0,2}", digits in "[0-9a-fA-F]{39,41}", after in "[ \r\n\tx]{0,2}") {
        let world = Fixture::new();
        write(&world.folder(A).join("refs/main"), format!("{before}{digits}{after}"));
        let is_commit = digits.len() == 40 && !before.contains('x') && !after.contains('x');
        let found = world.cache.read_ref(&repo(A), &RefName::default()).unwrap();
        prop_assert_eq!(found.map(|commit| commit.to_string()), is_commit.then(|| digits.to_lowercase()));
    }

    #[test]
    fn a_star_in_place_of_any_part_of_a_name_selects_it(name in "[a-c]{1,4}(/[a-c]{1,4}){0,3}", start in 0..20usize, length in 0..20usize) {
        let start = start.min(name.len());
        let pattern = format!("{}*{}", &name[..start], &name[(start + length).min(name.len())..]);
        prop_assert!(selects(&pattern, &name));
        prop_assert!(!selects(&(pattern + "x"), &name));
    }
}
