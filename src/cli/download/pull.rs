//! `hfcache pull`.

use std::path::PathBuf;

use clap::Args;
use hfcache::{DownloadOptions, Revision, human_size};

use super::forecast::Forecast;
use crate::cli::carry::PatternArgs;
use crate::cli::change::consent::Consent;
use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::remote::NetworkArgs;
use crate::cli::{folder_arg, model, quantity};

/// Fetch one model, and print the file to load
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache pull ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache pull sentence-transformers/all-MiniLM-L6-v2 --progress json
  hfcache pull ggml-org/gemma-3-4b-it-GGUF:Q4_K_M --exclude \"mmproj*\" --max-size 50GB --yes

With no tag it fetches the repo's default model. A whole cached model is given whatever fails.")]
pub struct Pull {
    /// The model: org/name:TAG, or org/name
    model: String,

    /// A branch, a tag or a commit [default: main]
    #[arg(long)]
    revision: Option<Revision>,

    #[command(flatten)]
    patterns: PatternArgs,

    /// Remove the old version once the new one is whole
    #[arg(long)]
    replace_old: bool,

    /// First evict the least recently used models, until the cache with this one has at most this size
    #[arg(long, value_name = "SIZE", value_parser = quantity::cap)]
    max_size: Option<u64>,

    /// Take content from files under this folder before asking the network. Repeat it for several
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = folder_arg::parser())]
    reuse: Vec<PathBuf>,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    token: Option<String>,

    #[command(flatten)]
    network: NetworkArgs,

    #[command(flatten)]
    consent: Consent,
}

impl Pull {
    pub fn run(self, cx: &Context) -> Result {
        let name = model::at_revision(model::parse(&self.model)?, &self.model, self.revision.as_ref())?;
        folder_arg::require_all(&self.reuse)?;
        let mut options = DownloadOptions::new();
        options.patterns(self.patterns.compile()?).replace_old(self.replace_old);
        self.reuse.iter().fold(&mut options, |options, folder| options.reuse(folder));
        let hub = self.network.open_to_estimate(cx, self.token.as_deref(), 0, self.consent.dry_run)?;
        if self.consent.dry_run {
            let estimate = cx.ask_hub("Listing", |control| hub.estimate_model(&name, &options, control))?;
            return Forecast::default().print(cx, &estimate);
        }
        if let Some(max_size) = self.max_size {
            options.make_room(max_size);
        }
        if self.max_size.is_some() || self.replace_old {
            self.consent.show(cx, |out| {
                let evict = self.max_size.map(|cap| format!(", evict what does not fit under {}", human_size(cap)));
                let replace = if self.replace_old { ", and remove its old version" } else { "" };
                writeln!(out, "Plan: fetch {name}{}{replace}.", evict.unwrap_or_default())
            })?;
            self.consent.ask()?;
        }
        let pulled = cx.ask_hub("Downloading", |control| hub.pull(&name, &options)?.finish_with(control))?;
        model::print(cx, &name, &pulled.value)
    }
}
