//! The arguments of `hfcache verify`.

use std::path::PathBuf;

use clap::Args;
use hfcache::{Commit, Repo, Revision};

use crate::cli::folder_arg;
use crate::cli::repo_arg::{REPO_HELP, TypeArg};

/// Check files against their hashes
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache verify
  hfcache verify openai-community/gpt2 --revision refs/pr/1
  hfcache verify openai-community/gpt2 --remote --fail-on-missing-files
  hfcache verify openai-community/gpt2 --local-dir ./gpt2")]
pub struct Verify {
    #[arg(help = format!("{REPO_HELP} [default: the whole cache]"))]
    pub(super) repo: Option<String>,

    #[command(flatten)]
    pub(super) repo_type: TypeArg,

    /// A branch, a tag or a commit [default: main, or every revision if main is not cached]
    #[arg(long, requires = "repo")]
    pub(super) revision: Option<Revision>,

    /// Check every cached revision of the repo, and its unlinked blobs
    #[arg(long, conflicts_with_all = ["revision", "local_dir"])]
    pub(super) all_revisions: bool,

    /// Check a folder that `hf download --local-dir` filled, in place of the cache
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = folder_arg::parser())]
    pub(super) local_dir: Option<PathBuf>,

    /// Fail if the commit has files that were never downloaded
    #[arg(long)]
    pub(super) fail_on_missing_files: bool,

    /// Fail if there are files that the commit does not have
    #[arg(long)]
    pub(super) fail_on_extra_files: bool,

    /// Compare one revision with the Hub's file list, in place of the cached list
    #[arg(long, requires = "repo", conflicts_with = "all_revisions")]
    pub(super) remote: bool,

    /// The access token, for --remote
    #[arg(long)]
    pub(super) token: Option<String>,
}

/// What is checked.
#[derive(Default)]
pub(super) struct Scope {
    pub(super) repo: Option<Repo>,
    pub(super) revision: Option<Revision>,
    /// What the revision resolved to.
    pub(super) commit: Option<Commit>,
    /// The snapshot or the local folder.
    pub(super) folder: Option<PathBuf>,
}
