//! `hfcache assets`.

use clap::{Args, Subcommand};
use hfcache::{ErrorKind, Folder};

use super::change::consent::Consent;
use super::context::Context;
use super::failure::{Failure, Result};
use super::folders;

/// List and remove what libraries keep beside the cache
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache assets ls
  hfcache assets path datasets SQuAD downloaded
  hfcache assets rm datasets SQuAD")]
pub struct Assets {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List each library/namespace/subfolder with its size (the default)
    #[command(visible_alias = "list", after_help = "Examples:\n  hfcache assets ls --format json")]
    Ls,

    /// Print a library's folder and create it, or print the folder of all assets
    #[command(after_help = "Examples:\n  hfcache assets path datasets SQuAD downloaded")]
    Path {
        /// The library's name
        library: Option<String>,
        /// [default: default]
        namespace: Option<String>,
        /// [default: default]
        subfolder: Option<String>,
    },

    /// Remove a library's assets: all, one namespace or one subfolder
    #[command(
        visible_alias = "remove",
        after_help = "Examples:\n  hfcache assets rm datasets SQuAD\n  hfcache assets rm datasets/SQuAD/downloaded --yes"
    )]
    Rm {
        /// The library's name, or an id as `assets ls` prints it
        library: String,
        /// [default: every namespace]
        namespace: Option<String>,
        /// [default: every subfolder]
        subfolder: Option<String>,
        #[command(flatten)]
        consent: Consent,
    },
}

impl Assets {
    pub fn run(self, cx: &Context) -> Result {
        let top = folders::top(cx, Folder::Assets, "HF_ASSETS_CACHE")?;
        let list = || cx.work("Scanning", |control| cx.cache.list_assets(control));
        match self.command.unwrap_or(Command::Ls) {
            Command::Ls => folders::list(cx, top, &list()?),
            Command::Path { library: None, .. } => folders::print_path(cx, top),
            Command::Path { library: Some(library), namespace, subfolder } => {
                let path = cx.cache.asset_path(&library, namespace.as_deref(), subfolder.as_deref());
                let path = path.map_err(|error| {
                    if error.kind() == ErrorKind::InvalidArgument { Failure::usage(error) } else { error.into() }
                })?;
                folders::print_path(cx, &path)
            }
            Command::Rm { library, namespace, subfolder, consent } => {
                let parts: Vec<&str> = match &namespace {
                    None => library.trim_end_matches('/').splitn(3, '/').collect(),
                    Some(namespace) => {
                        [&library, namespace].into_iter().chain(&subfolder).map(String::as_str).collect()
                    }
                };
                if parts.iter().any(|part| matches!(*part, "" | "." | "..")) {
                    return Err(Failure::usage("each part of an asset's name must be usable as one folder's name"));
                }
                // As `assets ls` shows them.
                let listed: Vec<_> = parts.iter().map(|part| part.replace([' ', '/', '\\'], "--")).collect();
                let candidate = folders::select(&listed.join("/"), list()?)?;
                folders::remove(cx, &consent, top, &candidate, |control| {
                    cx.cache.remove_assets(parts[0], parts.get(1).copied(), parts.get(2).copied(), control)
                })
            }
        }
    }
}
