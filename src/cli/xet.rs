//! `hfcache xet`.

use clap::{Args, Subcommand};
use hfcache::Folder;

use super::change::consent::Consent;
use super::context::Context;
use super::failure::Result;
use super::folders;

/// List and remove what hf_xet keeps to speed up uploads
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache xet ls
  hfcache xet rm --yes")]
pub struct Xet {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// List each environment with its size (the default)
    #[command(visible_alias = "list", after_help = "Examples:\n  hfcache xet ls --format json")]
    Ls,

    /// Print the Xet folder
    #[command(after_help = "Examples:\n  hfcache xet path")]
    Path,

    /// Remove the shard cache and the staged uploads. Later uploads lose only a head start
    #[command(visible_alias = "remove", after_help = "Examples:\n  hfcache xet rm --dry-run")]
    Rm {
        /// An id as `xet ls` prints it [default: every environment]
        environment: Option<String>,
        #[command(flatten)]
        consent: Consent,
    },
}

impl Xet {
    pub fn run(self, cx: &Context) -> Result {
        let top = folders::top(cx, Folder::Xet, "HF_XET_CACHE")?;
        let list = || cx.work("Scanning", |control| cx.cache.list_xet(control));
        match self.command.unwrap_or(Command::Ls) {
            Command::Ls => folders::list(cx, top, &list()?),
            Command::Path => folders::print_path(cx, top),
            Command::Rm { environment, consent } => {
                let candidate = match &environment {
                    Some(name) => folders::select(name.trim(), list()?)?,
                    None => list()?,
                };
                // One by one, so that nothing goes that has appeared since the plan was shown.
                folders::remove(cx, &consent, top, &candidate, |control| {
                    candidate.iter().map(|folder| cx.cache.clear_xet(Some(&folder.name), control)).sum()
                })
            }
        }
    }
}
