//! What to remove, copy or keep, as people write it.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::names::address::{self, Address, Within};
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::model::select::shards::ShardSet;
use crate::read::short_hash::is_hash;

/// Something to remove, copy or keep. Letter case always counts in a repo's name, and never in a hash.
///
/// | Text | Target |
/// | --- | --- |
/// | `org/name`, `model/org/name`, `hf://org/name`, `models--org--name`, the repo's URL on the Hub | the repo |
/// | `model/org/name@HASH`, `model/org/name@REF` | one revision |
/// | `model/org/name@snapshots/NAME` | the snapshot folder of just that name, which need not be a commit |
/// | `org/name:TAG`, any other [`ModelName`] with a tag, the URL of a shard or a folder | one model |
/// | `HASH`, of 4 to 64 digits | one revision, if only one in the cache fits |
/// | `hf://org/name/FILE`, `hf://datasets/org/name/FILE` | a file, in every revision |
/// | `hf://org/name@REVISION/FILE`, the file's URL on the Hub | a file, in one revision |
/// | `download/ID` | an unfinished download |
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// A whole repo.
    Repo(Repo),
    /// One revision.
    Revision {
        /// With none, every repo is searched for the hash.
        repo: Option<Repo>,
        /// A full or short hash or, with a repo, a ref.
        revision: String,
    },
    /// One file.
    File {
        /// The repo.
        repo: Repo,
        /// A full or short hash, or a ref. With none, the file goes from every revision.
        revision: Option<String>,
        /// The file's path in the repo.
        path: RepoPath,
    },
    /// An unfinished download, by its id or the first 4 or more digits of it.
    Download(String),
    /// One model, in every revision unless its name has one, with the files that no other model needs.
    ///
    /// No default is ever taken for a removal: a name that fits several held models is refused.
    Model(ModelName),
}

impl Target {
    /// The repo that it names, or is in.
    pub fn repo(&self) -> Option<&Repo> {
        match self {
            Self::Repo(repo) | Self::File { repo, .. } => Some(repo),
            Self::Revision { repo, .. } => repo.as_ref(),
            Self::Model(name) => Some(name.repo()),
            Self::Download(_) => None,
        }
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = address::trim(typed).trim_end_matches('/');
        if let Some(id) = text.strip_prefix("download/").filter(|id| is_hash(id)) {
            return Ok(Self::Download(id.to_ascii_lowercase()));
        } else if is_hash(text) {
            return Ok(Self::Revision { repo: None, revision: text.to_ascii_lowercase() });
        }
        let address = Address::parse("target", typed)?;
        let (repo, revision) = (address.repo.clone(), address.revision.as_ref().map(ToString::to_string));
        let model = || ModelName::from_address(typed, &address).map(Self::Model);
        match &address.within {
            // A script's variable that is not set must not widen a removal to the whole repo.
            Within::Tag(tag) if tag.is_empty() => Err(Error::invalid("target", typed, "no tag follows its colon")),
            Within::Tag(_) => model(),
            // One shard is of no use alone, and a page on the web is how people point at a model.
            Within::Page(path) if ShardSet::of(&path.to_string_lossy()).0.is_of_weights() && model().is_ok() => model(),
            Within::Folder(_) => model(),
            Within::Page(path) => {
                Ok(Self::File { repo, revision: revision.or(Some("main".into())), path: path.clone() })
            }
            Within::File(path) => Ok(Self::File { repo, revision, path: path.clone() }),
            Within::Nothing => {
                Ok(revision.map_or(Self::Repo(repo.clone()), |revision| Self::Revision { repo: Some(repo), revision }))
            }
        }
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Repo(repo) => repo.fmt(f),
            Self::Download(id) => write!(f, "download/{id}"),
            Self::Model(name) => f.write_str(&name.id()),
            Self::Revision { repo: Some(repo), revision } => write!(f, "{repo}@{revision}"),
            Self::Revision { repo: None, revision } => f.write_str(revision),
            Self::File { repo, revision, path } => {
                let revision =
                    revision.as_ref().map(|name| format!("@{}", name.replace('%', "%25").replace('/', "%2F")));
                // With no organisation and no revision, `name/file` would read as a whole repo.
                let after_id = revision.unwrap_or(if repo.id().contains('/') { "" } else { "/" }.into());
                write!(f, "hf://{}/{}{after_id}/{path}", repo.repo_type().plural(), repo.id())
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_may_name_a_repo_without_an_organisation() {
        for (url, target) in [
            ("https://huggingface.co/gpt2/blob/main/config.json", "hf://models/gpt2@main/config.json"),
            ("https://hf.co/datasets/squad/tree/v1", "dataset/squad@v1"),
            ("https://hf.co/acme/tree", "model/acme/tree"),
            ("https://hf.co/acme/blob/tree/main", "model/acme/blob@main"),
        ] {
            assert_eq!(url.parse::<Target>().unwrap().to_string(), target);
        }
    }

    #[test]
    #[cfg(unix)]
    fn a_url_spells_a_name_that_is_not_utf8() {
        let Ok(Target::File { path, .. }) = "https://hf.co/a/b/blob/main/caf%E9".parse() else { panic!("no file") };
        assert_eq!(path.as_bytes(), b"caf\xe9");
    }
}
