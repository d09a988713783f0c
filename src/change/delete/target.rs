//! What to delete, as people write it.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use crate::base::encoding;
use crate::base::error::{Error, Result};
use crate::base::names::model::{HUB_HOSTS, ModelName};
use crate::base::names::repo::{Repo, RepoType};
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::read::short_hash::is_hash;

const VIEWS: [&str; 5] = ["tree", "commit", "blob", "resolve", "raw"];
/// The Hub opens a file's details over the page of its repo or folder, and names the file only in the query.
const FILE_PARAMETERS: [&str; 2] = ["show_file_info", "show_tensors"];
const FORMS: &str =
    "write model/org/name, model/org/name:TAG, model/org/name@HASH, a commit's hash, or hf://org/name/FILE";

/// Something to delete. Letter case always counts in a repo's name, and never in a hash.
///
/// | Text | Target |
/// | --- | --- |
/// | `model/org/name`, `hf://org/name`, `models--org--name`, the repo's URL on the Hub | the repo |
/// | `model/org/name@HASH`, `model/org/name@REF` | one revision |
/// | `model/org/name@snapshots/NAME` | the snapshot folder of just that name, which need not be a commit |
/// | `model/org/name:TAG`, `org/name:TAG`, `hf.co/org/name:TAG` | one model |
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
    /// With no tag, it is the repo's model that is not GGUF. No default is ever taken for a removal.
    Model(ModelName),
}

impl Target {
    fn of(repo: Repo, revision: Option<&str>, path: Option<&str>) -> Result<Self> {
        let revision = revision.map(RefName::from_str).transpose()?.map(|name| name.to_string());
        Ok(match (revision, path.filter(|path| !path.is_empty())) {
            (revision, Some(path)) => Self::File { repo, revision, path: path.parse()? },
            (Some(revision), None) => Self::Revision { repo: Some(repo), revision },
            (None, None) => Self::Repo(repo),
        })
    }
}

impl FromStr for Target {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        // A colon is in no repo's name, but may be in a file's.
        let has_tag = |name: &ModelName| name.tag().is_some_and(|tag| typed.contains(&format!(":{tag}")));
        Self::without_tag(typed).or_else(|error| typed.parse().ok().filter(has_tag).map(Self::Model).ok_or(error))
    }
}

impl Target {
    fn without_tag(typed: &str) -> Result<Self> {
        let text = typed.trim().trim_end_matches('/');
        if let Some(uri) = text.strip_prefix("hf://") {
            return from_uri(uri);
        }
        if let Some(id) = text.strip_prefix("download/").filter(|id| is_hash(id)) {
            return Ok(Self::Download(id.to_ascii_lowercase()));
        }
        let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
        let (name, revision) = text.split_once('@').map_or((text, None), |(name, revision)| (name, Some(revision)));
        if let Some((host, path)) = address.split_once('/')
            && HUB_HOSTS.iter().any(|known| host.eq_ignore_ascii_case(known))
        {
            from_url(typed, path)
        } else if is_hash(text) {
            Ok(Self::Revision { repo: None, revision: text.to_ascii_lowercase() })
        } else if let Ok(repo) = Repo::from_folder_name(name) {
            Self::of(repo, revision, None)
        } else if let Some((Ok(repo_type), id)) = name.split_once('/').map(|(first, id)| (first.parse(), id)) {
            Self::of(Repo::new(repo_type, id)?, revision, None)
        } else if let Ok(repo) = Repo::model(name) {
            Err(Error::invalid("target", typed, format_args!("it lacks the repo's type; for a model, write {repo}")))
        } else {
            Err(Error::invalid("target", typed, FORMS))
        }
    }
}

fn split_type(text: &str) -> (RepoType, &str) {
    let typed = text.split_once('/').and_then(|(first, rest)| Some((RepoType::from_plural(first)?, rest)));
    typed.unwrap_or((RepoType::Model, text))
}

/// Splits after `count` parts.
fn split_parts(text: &str, count: usize) -> (&str, &str) {
    text.match_indices('/').nth(count - 1).map_or((text, ""), |(index, _)| (&text[..index], &text[index + 1..]))
}

/// The Hub's own nested refs are the only revisions that it writes with a bare `/`.
fn split_revision(text: &str) -> (String, &str) {
    let is_nested = text.starts_with("refs/pr/") || text.starts_with("refs/convert/");
    let (revision, rest) = split_parts(text, if is_nested { 3 } else { 1 });
    (percent_decode_str(revision).decode_utf8_lossy().into_owned(), rest)
}

fn from_uri(uri: &str) -> Result<Target> {
    let (repo_type, rest) = split_type(uri);
    let (id, path) = split_parts(rest, 2);
    let Some((id, _)) = id.split_once('@') else { return Target::of(Repo::new(repo_type, id)?, None, Some(path)) };
    let (revision, path) = split_revision(&rest[id.len() + 1..]);
    Target::of(Repo::new(repo_type, id)?, Some(&revision), Some(path))
}

fn file_in_query(query: &str) -> Option<&str> {
    let mut pairs = query.split('&').map(|pair| pair.split_once('=').unwrap_or((pair, "")));
    pairs.find(|(key, _)| FILE_PARAMETERS.contains(key)).map(|(_, file)| file)
}

fn from_url(typed: &str, address: &str) -> Result<Target> {
    let address = address.split_once('#').map_or(address, |(address, _)| address);
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let (repo_type, rest) = split_type(path.trim_end_matches('/'));
    // The oldest repos have no organisation, as in gpt2/blob/main/config.json.
    let is_view = |index| rest.split('/').nth(index).is_some_and(|part| VIEWS.contains(&part));
    let lacks_org = is_view(1) && !is_view(2) && rest.split('/').nth(2).is_some();
    let (id, page) = split_parts(rest, if lacks_org { 1 } else { 2 });
    let (repo, (view, rest)) = (Repo::new(repo_type, id)?, split_parts(page, 1));
    let (revision, file) = split_revision(rest);
    let file_at = |revision: RefName, file: &str| {
        let path = RepoPath::new(encoding::path_from_bytes(&percent_decode_str(file).collect::<Vec<_>>()))?;
        Ok(Target::File { repo: repo.clone(), revision: Some(revision.to_string()), path })
    };
    match (view, file, file_in_query(query)) {
        ("", _, Some(shown)) => file_at(RefName::default(), shown),
        ("tree" | "commit", _, Some(shown)) => file_at(revision.parse()?, shown),
        ("", _, None) => Ok(Target::Repo(repo)),
        ("tree" | "commit", "", None) => Target::of(repo, Some(&revision), None),
        ("blob" | "resolve" | "raw", file, _) if !file.is_empty() => file_at(revision.parse()?, file),
        _ => Err(Error::invalid("target", typed, "the page is not that of a repo, a revision or a file")),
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
