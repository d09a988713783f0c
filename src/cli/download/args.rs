//! The arguments of `hfcache download`.

use std::path::PathBuf;

use clap::Args;
use hfcache::{DownloadOptions, Revision};

use crate::cli::carry::PatternArgs;
use crate::cli::folder_arg;
use crate::cli::repo_arg::{REPO_HELP, TypeArg};

/// Download files or a whole repo, as `hf download` does
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache download ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache download openai-community/gpt2 config.json
  hfcache download openai-community/gpt2 --include \"*.json\" --include \"*.safetensors\"
  hfcache download hf://datasets/stanfordnlp/imdb/plain_text/ --dry-run

A model prints the file to load, and one file its path. Anything else prints the revision's folder.")]
pub struct Download {
    #[arg(help = REPO_HELP)]
    pub(super) repo: String,

    /// Files of the repo, and folders that end in `/` [default: all]
    pub(super) files: Vec<String>,

    #[command(flatten)]
    pub(super) repo_type: TypeArg,

    /// A branch, a tag or a commit [default: main]
    #[arg(long)]
    pub(super) revision: Option<Revision>,

    #[command(flatten)]
    pub(super) patterns: PatternArgs,

    /// Fetch and replace files even if they are cached
    #[arg(long, overrides_with = "no_force_download")]
    pub(super) force_download: bool,

    /// Take content from files under this folder before asking the network. Repeat it for several
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = folder_arg::parser())]
    pub(super) reuse: Vec<PathBuf>,

    /// List what would be fetched, and write nothing
    #[arg(long, overrides_with = "no_dry_run")]
    pub(super) dry_run: bool,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    pub(super) token: Option<String>,

    /// How many files to fetch at once, up to 64
    #[arg(long, value_name = "N", default_value = "8")]
    pub(super) max_workers: std::num::NonZeroUsize,

    #[command(flatten)]
    pub(super) network: crate::cli::remote::NetworkArgs,

    #[arg(long, hide = true)]
    pub(super) no_force_download: bool,

    #[arg(long, hide = true)]
    pub(super) no_dry_run: bool,

    /// Put real files into this folder, and add nothing to the cache
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = folder_arg::parser())]
    pub(super) local_dir: Option<PathBuf>,
}

impl Download {
    pub(super) fn options(&self) -> crate::cli::failure::Result<DownloadOptions> {
        folder_arg::require_all(&self.reuse)?;
        let mut options = DownloadOptions::new();
        self.reuse.iter().fold(options.force(self.force_download), |options, folder| options.reuse(folder));
        if let Some(folder) = self.local_dir.as_ref().filter(|_| !self.dry_run) {
            options.local_dir(folder);
        }
        Ok(options)
    }
}
