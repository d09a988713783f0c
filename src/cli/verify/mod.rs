//! `hfcache verify`.

mod coverage;
mod report;

use std::path::PathBuf;

use clap::Args;
use hfcache::{Commit, Control, Repo, Revision, ScanOptions, VerifyOptions};

use super::repo_arg::{REPO_HELP, TypeArg};
use super::{Context, Failure, Result, remote, short_hash, suggest};

/// Check files against their hashes, without the network unless --remote is given
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache verify
  hfcache verify openai-community/gpt2 --revision refs/pr/1
  hfcache verify openai-community/gpt2 --remote --fail-on-missing-files
  hfcache verify openai-community/gpt2 --local-dir ./gpt2")]
pub struct Verify {
    #[arg(help = format!("{REPO_HELP} [default: the whole cache]"))]
    repo: Option<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// A branch, a tag or a commit [default: main, or every revision if main is not cached]
    #[arg(long, requires = "repo")]
    revision: Option<Revision>,

    /// Check every cached revision of the repo, and its unlinked blobs
    #[arg(long, conflicts_with_all = ["revision", "local_dir"])]
    all_revisions: bool,

    /// Check a folder that `hf download --local-dir` filled, in place of the cache
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    local_dir: Option<PathBuf>,

    /// Fail if the commit has files that were never downloaded
    #[arg(long)]
    fail_on_missing_files: bool,

    /// Fail if there are files that the commit does not have
    #[arg(long)]
    fail_on_extra_files: bool,

    /// Compare one revision with the Hub's file list, in place of the cached list
    #[arg(long, requires = "repo", conflicts_with = "all_revisions")]
    remote: bool,

    /// The access token, for --remote
    #[arg(long)]
    token: Option<String>,
}

/// What is checked.
#[derive(Default)]
struct Scope {
    repo: Option<Repo>,
    revision: Option<Revision>,
    /// What the revision resolved to.
    commit: Option<Commit>,
    /// The snapshot or the local folder.
    folder: Option<PathBuf>,
}

impl Verify {
    pub fn run(self, cx: &Context) -> Result {
        let mut scope = self.scope(cx)?;
        let mut options = VerifyOptions::new();
        if let Some(repo) = scope.repo.as_ref().filter(|_| self.remote) {
            let revision = scope.revision.insert(self.revision_to_compare(cx, repo, scope.revision.clone())?);
            let (commit, tree) = remote::tree(cx, self.token.as_deref(), repo, revision)?;
            scope.commit = Some(commit);
            options.tree(tree);
        }
        options.list_not_downloaded(scope.repo.is_some() || self.fail_on_missing_files);
        if let Some(repo) = &scope.repo {
            options.repo(repo.clone());
        }
        if let Some(folder) = scope.folder.as_ref().filter(|_| self.local_dir.is_some()) {
            options.folder(folder);
        } else if let Some(revision) = &scope.revision {
            options.revision(revision.clone());
        }
        let found = cx.work("Verifying", |control| cx.cache.verify(&options, control));
        let found = found.map_err(|error| cx.explain(scope.repo.as_ref(), error))?;
        let verdict = self.judge(cx, &found).and_then(|()| self.require_coverage(cx, &scope, &found));
        self.print(cx, &scope, &found, verdict.is_ok())?;
        self.warn(cx, &found);
        if let Scope { repo: Some(repo), revision: Some(_), .. } = &scope
            && self.revision.is_none()
            && self.local_dir.is_none()
        {
            report::mention_other_revisions(cx, repo)?;
        }
        verdict
    }

    fn scope(&self, cx: &Context) -> Result<Scope> {
        if self.local_dir.is_some() && cx.is_cache_named() {
            return Err(Failure::usage("give --local-dir or --cache-dir, and not both"));
        }
        let local_dir = self.local_dir.as_ref().map(std::path::absolute).transpose().map_err(Failure::failed)?;
        let Some(typed) = &self.repo else {
            self.repo_type.refuse_alone()?;
            return Ok(Scope { folder: local_dir, ..Scope::default() });
        };
        let (repo, revision) = self.repo_type.revision(typed, self.revision.as_ref())?;
        match &revision {
            Some(revision) if self.all_revisions => {
                return Err(Failure::usage(format_args!(
                    "--all-revisions cannot be used with the revision {revision}"
                )));
            }
            Some(revision) if local_dir.is_some() && !self.remote => {
                return Err(Failure::usage(format_args!(
                    "only --remote can compare a folder with the revision {revision}"
                )));
            }
            _ if local_dir.is_some() || self.all_revisions => {
                return Ok(Scope { repo: Some(repo), revision, commit: None, folder: local_dir });
            }
            _ => {}
        }
        let named = revision.map(|revision| short_hash::expand(cx, &repo, revision)).transpose()?;
        let folder = cx.cache.snapshot_path(&repo, &named.clone().unwrap_or_default())?;
        let revision = named.or_else(|| folder.is_some().then(Revision::default));
        let pin = revision.as_ref().map_or(Ok(None), |revision| cx.cache.pin(&repo, revision))?;
        Ok(Scope { repo: Some(repo), revision, commit: pin.map(|pin| pin.commit().clone()), folder })
    }

    /// A snapshot is compared with its own commit, wherever its branch has moved since.
    fn revision_to_compare(&self, cx: &Context, repo: &Repo, named: Option<Revision>) -> Result<Revision> {
        if self.local_dir.is_some() {
            return Ok(named.unwrap_or_default());
        }
        if let Some(revision) = &named
            && cx.cache.snapshot_path(repo, revision)?.is_some()
            && let Some(pin) = cx.cache.pin(repo, revision)?
        {
            return Ok(pin.into());
        }
        let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()), &Control::new())?;
        let Some(info) = scan.repos().first() else { return Err(cx.not_cached(repo)) };
        match (info.revisions(), named) {
            ([only], None) => Ok(only.commit().parse()?),
            (_, named) => {
                let message =
                    format!("{repo} has no cached revision {}; choose one with --revision", named.unwrap_or_default());
                Err(Failure::failed(message).with_hints([suggest::revisions_of(info)]))
            }
        }
    }
}
