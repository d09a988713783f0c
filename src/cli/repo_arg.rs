//! A repo as people name it: by its id, as `ls` prints it, or by any address that `rm` takes.

use clap::Args;
use hfcache::{Repo, RepoPath, RepoType, Revision, Target};

use super::failure::{Failure, Result};

pub const REPO_HELP: &str = "The repo: org/name, dataset/org/name, an hf:// URI or its URL on the Hub";

/// `--type`, for commands that take a repo.
#[derive(Args, Default)]
pub struct TypeArg {
    /// The repo's type: model, dataset, space or kernel [default: model]
    #[arg(long = "type", visible_alias = "repo-type", value_name = "TYPE")]
    repo_type: Option<RepoType>,
}

/// A repo, and what else its address names.
pub struct Named {
    pub repo: Repo,
    pub revision: Option<Revision>,
    pub file: Option<RepoPath>,
}

/// Without the byte order mark that a list saved on Windows starts with.
pub fn trim(typed: &str) -> &str {
    typed.trim_start_matches('\u{feff}').trim()
}

/// Turns a URL on the mirror that `HF_ENDPOINT` names into the same page's on the Hub. Other text passes.
pub fn on_hub(typed: &str) -> String {
    fn host_and_path(url: &str) -> Option<(&str, &str)> {
        let (_, rest) = url.trim().split_once("://")?;
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Some((authority.rsplit('@').next()?, path))
    }
    let endpoint = std::env::var("HF_ENDPOINT").unwrap_or_default();
    let page = || {
        let ((mirror, top), (host, path)) = (host_and_path(&endpoint)?, host_and_path(typed)?);
        let is_on_mirror = typed.starts_with("http") && host.eq_ignore_ascii_case(mirror);
        path.strip_prefix(top.trim_end_matches('/'))?.strip_prefix('/').filter(|_| is_on_mirror)
    };
    page().map_or_else(|| typed.into(), |page| format!("https://huggingface.co/{page}"))
}

impl TypeArg {
    /// With no repo, `--type` would seem to narrow the command and would not.
    pub fn refuse_alone(&self) -> Result {
        self.repo_type.map_or(Ok(()), |_| Err(Failure::usage("--type needs a repo")))
    }

    pub fn optional_repo(&self, typed: Option<&str>) -> Result<Option<Repo>> {
        typed.map_or_else(|| self.refuse_alone().map(|()| None), |typed| self.repo(typed).map(Some))
    }

    /// Reads an address. `revision` is `--revision`, which must not contradict it.
    pub fn parse(&self, typed: &str, revision: Option<&Revision>) -> Result<Named> {
        let (repo, named_revision, file) = match self.target(&on_hub(trim(typed))).map_err(Failure::usage)? {
            Target::Repo(repo) => (repo, None, None),
            Target::Revision { repo: Some(repo), revision } => (repo, Some(revision), None),
            Target::File { repo, revision, path } => (repo, revision, Some(path)),
            Target::Model(name) => {
                return Err(Failure::usage(format_args!("{typed:?} names a model; give its repo, {}", name.repo())));
            }
            _ => return Err(Failure::usage(format_args!("{typed:?} does not name a repo"))),
        };
        if let Some(given) = self.repo_type.filter(|given| *given != repo.repo_type()) {
            return Err(Failure::usage(format_args!("{typed:?} is a {}, but --type says {given}", repo.repo_type())));
        }
        let named_revision: Option<Revision> =
            named_revision.map(|name| name.parse()).transpose().map_err(Failure::usage)?;
        match (named_revision, revision) {
            (Some(named), Some(given)) if named != *given => {
                Err(Failure::usage(format_args!("{typed:?} names the revision {named}, and the options name {given}")))
            }
            (named, given) => Ok(Named { repo, revision: named.or(given.cloned()), file }),
        }
    }

    /// Reads an address that names no file.
    pub fn revision(&self, typed: &str, revision: Option<&Revision>) -> Result<(Repo, Option<Revision>)> {
        match self.parse(typed, revision)? {
            Named { repo, revision, file: None } => Ok((repo, revision)),
            Named { repo, .. } => Err(Failure::usage(format_args!("{typed:?} names a file; give its repo, {repo}"))),
        }
    }

    /// Reads an address that names a whole repo.
    pub fn repo(&self, typed: &str) -> Result<Repo> {
        match self.revision(typed, None)? {
            (repo, None) => Ok(repo),
            (repo, _) => Err(Failure::usage(format_args!("{typed:?} names a revision; give its repo, {repo}"))),
        }
    }

    fn target(&self, text: &str) -> hfcache::Result<Target> {
        let as_id = || format!("{}/{text}", self.repo_type.unwrap_or_default()).parse();
        let first = text.split(['/', '@']).next().unwrap_or(text);
        // With `--type model`, `dataset/name` can only be a model of the organisation "dataset".
        let is_other_type =
            first.parse().is_ok_and(|named: RepoType| self.repo_type.is_some_and(|given| given != named));
        let has_no_type = first.parse::<RepoType>().is_err()
            && !first.contains("--")
            && !first.contains(':')
            && !first.ends_with(".co");
        match text.parse() {
            Ok(Target::Revision { repo: None, .. } | Target::Download(_)) => as_id(),
            Ok(target) if is_other_type || has_no_type => as_id().or(Ok(target)),
            Err(_) if !text.contains("://") => as_id(),
            parsed => parsed,
        }
    }
}
