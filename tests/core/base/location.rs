//! Where the cache is.

use crate::world::*;

fn open(variables: &[(&str, &Path)]) -> Result<Cache> {
    let mut options = CacheOptions::new();
    options.ignore_environment();
    variables.iter().for_each(|(name, value)| _ = options.variable(name, value));
    options.open()
}

fn at(name: &str) -> PathBuf {
    std::path::absolute(Path::new("/").join(name)).unwrap()
}

#[test]
fn the_first_variable_that_is_set_wins_and_is_named() {
    let order = [
        ("HF_HUB_CACHE", ""),
        ("HUGGINGFACE_HUB_CACHE", ""),
        ("HF_HOME", "hub"),
        ("XDG_CACHE_HOME", "huggingface/hub"),
        ("HOME", ".cache/huggingface/hub"),
    ];
    let values = order.map(|(name, _)| at(name));
    for (first, (name, below)) in order.into_iter().enumerate() {
        let variables: Vec<_> =
            order.iter().zip(&values).skip(first).map(|((name, _), value)| (*name, value.as_path())).collect();
        let cache = open(&variables).unwrap();
        assert_eq!(cache.root(), at(name).join(below));
        let source = if name == "HOME" { Source::Default } else { Source::Variable(name) };
        assert_eq!(cache.folder(Folder::Hub).unwrap().source, source);
    }
}

#[test]
fn assets_and_xet_follow_the_home_unless_they_are_named() {
    let cache = open(&[("HF_HOME", &at("home")), ("HF_XET_CACHE", &at("fast"))]).unwrap();
    assert_eq!(cache.folder(Folder::Assets).unwrap().value, at("home/assets"));
    assert_eq!(cache.folder(Folder::Xet).unwrap().value, at("fast"));
}

#[test]
fn an_empty_variable_is_unset_and_a_tilde_or_a_variable_expands() {
    let home = at("me");
    let root = |name, value: &str| {
        open(&[("HOME", &home), ("DISK", &at("disk")), (name, value.as_ref())]).unwrap().root().to_owned()
    };
    assert_eq!(root("HF_HOME", ""), home.join(".cache/huggingface/hub"));
    assert_eq!(root("HF_HUB_CACHE", "~/models"), home.join("models"));
    assert_eq!(root("HF_HUB_CACHE", "$DISK/models/"), at("disk/models"));
    assert_eq!(root("HF_HUB_CACHE", "models"), std::env::current_dir().unwrap().join("models"));

    let cache = CacheOptions::new()
        .variable("HOME", &home)
        .variable("HF_HUB_CACHE", at("other"))
        .folder(Folder::Hub, "~/given")
        .open()
        .unwrap();
    assert_eq!(
        (cache.root(), cache.folder(Folder::Hub).unwrap().source),
        (home.join("given").as_path(), Source::Option)
    );
}

#[test]
fn a_user_with_no_home_is_told_what_to_set() {
    assert_fails(open(&[]), ErrorKind::NotFound, &["HF_HOME"]);
}

#[test]
fn a_switch_is_on_for_the_ecosystems_words_and_an_option_overrides_it() {
    let is_on =
        |name, value: &str, switch| open(&[("HOME", &at("me")), (name, value.as_ref())]).unwrap().switch(switch).value;
    for (value, on) in
        [("1", true), ("on", true), ("Yes", true), ("TRUE", true), ("0", false), ("", false), ("2", false)]
    {
        assert_eq!(is_on("TRANSFORMERS_OFFLINE", value, Switch::Offline), on, "{value:?}");
    }
    assert!(is_on("HF_HUB_DISABLE_XET", "1", Switch::DisableSharedBlobs));
    assert!(!is_on("HF_HUB_DISABLE_XET", "1", Switch::DisableSymlinks));

    let world = Fixture::with(|options| _ = options.variable("HF_HUB_OFFLINE", "1").switch(Switch::Offline, false));
    assert!(!world.cache.switch(Switch::Offline).value);
}
