//! `hfcache env`.

use std::path::{Path, PathBuf};

use clap::Args;
use hfcache::{Folder, Source, Switch};

use super::context::Context;
use super::failure::Result;
use super::output::listing::Listing;
use super::output::record::Value;
use super::output::table::Layout::Left;

const FOLDERS: [(&str, Folder); 4] =
    [("hub", Folder::Hub), ("home", Folder::Home), ("assets", Folder::Assets), ("xet", Folder::Xet)];
const SWITCHES: [(&str, Switch); 6] = [
    ("disable_symlinks", Switch::DisableSymlinks),
    ("disable_symlinks_warning", Switch::DisableSymlinksWarning),
    ("disable_shared_blobs", Switch::DisableSharedBlobs),
    ("offline", Switch::Offline),
    ("disable_space_check", Switch::DisableSpaceCheck),
    ("copy_from_layers", Switch::CopyFromLayers),
];

/// Show the locations and switches in force, and what set each
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache env
  HF_HOME=/data/hf hfcache env --format json")]
pub struct Env;

enum Setting {
    Folder(String),
    Switch(bool),
}

impl Env {
    pub fn run(self, cx: &Context) -> Result {
        // With `--cache-dir`, a user who has no home has no other folder.
        let folders = FOLDERS.into_iter().filter_map(|(name, folder)| {
            let setting = cx.cache.folder(folder).ok()?;
            Some((name, setting.source, Setting::Folder(setting.value.display().to_string())))
        });
        let switches = SWITCHES.into_iter().map(|(name, switch)| {
            let setting = cx.cache.switch(switch);
            (name, setting.source, Setting::Switch(setting.value))
        });
        let hfcache::Setting { value: roots, source, .. } = cx.cache.layers();
        let layers = roots.iter().map(|root| ("layer", *source, Setting::Folder(root.display().to_string())));
        let rows: Vec<_> = folders.chain(switches).chain(layers).collect();
        let assignment = |(name, _, setting): &(&str, Source, Setting)| match setting {
            Setting::Folder(path) => format!("{name}={path}"),
            Setting::Switch(on) => format!("{name}={on}"),
        };
        Listing::new(&rows, assignment)
            .column("name", Left, |(name, ..)| *name)
            .column("source", Left, |(_, source, _)| match source {
                Source::Option => "--cache-dir".into(),
                source => source.to_string(),
            })
            .column("value", Left, |(.., setting)| match setting {
                Setting::Folder(path) => Value::from(path.as_str()),
                Setting::Switch(on) => Value::from(*on),
            })
            .print(&cx.out)?;
        let llama = std::env::var_os("LLAMA_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let real = |folder: &Path| folder.canonicalize().or_else(|_| std::path::absolute(folder)).ok();
        if let Some(folder) = llama.filter(|folder| real(folder) != real(cx.cache.root())) {
            cx.out.warn(format_args!(
                "LLAMA_CACHE sends llama.cpp to {}, so it does not share this cache; unset it, or pass --cache-dir",
                folder.display()
            ));
        }
        Ok(())
    }
}
