//! Running `hfcache verify`.

use hfcache::{Control, Repo, Revision, ScanOptions, VerifyOptions};

use super::args::{Scope, Verify};
use super::report;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::{remote, suggest};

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
        let named = revision.map(|revision| cx.cache.expand_short_hash(&repo, revision)).transpose()?;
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
