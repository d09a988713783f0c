//! A model's name, as people type and paste it.

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;

use super::repo::Repo;
use super::revision::Revision;
use crate::base::error::{Error, Result};
use crate::base::limits::MAX_PATH_BYTES;

pub(crate) const HUB_HOSTS: [&str; 3] = ["huggingface.co", "www.huggingface.co", "hf.co"];
/// In a pasted command line of llama.cpp or Ollama, the name follows one of these.
const LEADING_WORDS: [&str; 5] = ["-hf", "-hfr", "--hf-repo", "run", "pull"];

/// A repo, with the tag that picks one of its models. It prints as `org/name:TAG`.
///
/// | Text | Model |
/// | --- | --- |
/// | `org/name:Q4_K_M` | the GGUF model with that tag, in any letter case |
/// | `org/name:FILE.gguf`, or the file's URL on the Hub | the GGUF model with that file |
/// | `org/name` | the model that is not GGUF or, without one, the GGUF that llama.cpp would choose |
/// | `org/name:latest` | the GGUF that llama.cpp would choose or, without one, the other model |
/// | `org/name:onnx`, or another format | the model in that format |
/// | `org/name:TAG@REVISION` | the same at a branch, a tag or a commit, in place of `main` |
///
/// `hf.co/`, `https://huggingface.co/`, `hf://` or `model/` may lead the name, and so may `llama-cli -hf` or
/// `ollama run`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelName {
    repo: Repo,
    tag: Option<String>,
    revision: Option<Revision>,
}

impl ModelName {
    pub(crate) fn new(repo: &Repo, tag: Option<String>) -> Self {
        Self { repo: repo.clone(), tag, revision: None }
    }

    /// The same model at another revision.
    #[must_use]
    pub fn at(&self, revision: Revision) -> Self {
        Self { revision: Some(revision), ..self.clone() }
    }

    /// The repo.
    pub fn repo(&self) -> &Repo {
        &self.repo
    }

    /// What follows the colon.
    pub fn tag(&self) -> Option<&str> {
        self.tag.as_deref()
    }

    /// What follows the `@`.
    pub fn revision(&self) -> Option<&Revision> {
        self.revision.as_ref()
    }

    /// The name with the repo's type before it, as `ls --models` prints it: `model/org/name:TAG`.
    pub fn id(&self) -> String {
        let mut id = self.repo.to_string();
        id.extend(self.tag.iter().flat_map(|tag| [":", tag]));
        id.extend(self.revision.iter().map(|revision| format!("@{revision}")));
        id
    }

    fn from_parts(id: &str, tag: Option<&str>, revision: Option<&str>) -> Result<Self> {
        let tag = tag.map(str::trim).filter(|tag| !tag.is_empty());
        if let Some(tag) = tag.filter(|tag| tag.contains(|c: char| c == '@' || c.is_control())) {
            return Err(Error::invalid("tag", tag, "it must not hold '@' or a control character"));
        }
        if let Some(tag) = tag.filter(|tag| tag.starts_with('/')) {
            return Err(Error::invalid("tag", tag, "it must not start with '/'"));
        }
        let revision = revision.map(str::parse).transpose()?;
        Ok(Self { repo: Repo::model(id)?, tag: tag.map(str::to_owned), revision })
    }

    /// Reads the address of a repo's page, or of a file's.
    fn from_page(typed: &str, address: &str) -> Result<Self> {
        let address = address.split_once('#').map_or(address, |(address, _)| address);
        let (path, query) = address.split_once('?').unwrap_or((address, ""));
        let decode = |text| percent_decode_str(text).decode_utf8_lossy();
        let shown = query.split('&').find_map(|pair| pair.strip_prefix("show_file_info="));
        let (id, revision, file) = match path.trim_end_matches('/').splitn(5, '/').collect::<Vec<_>>()[..] {
            [org, name, "blob" | "resolve", revision, file] => (format!("{org}/{name}"), Some(revision), Some(file)),
            [org, name, "tree", revision] => (format!("{org}/{name}"), Some(revision), shown),
            [_] | [_, _] => (path.to_owned(), None, shown),
            _ => return Err(Error::invalid("model name", typed, "the page is not that of a model's repo or file")),
        };
        let file = file.filter(|file| file.ends_with(".gguf")).map(decode);
        Self::from_parts(&id, file.as_deref(), revision.map(decode).as_deref())
    }
}

fn in_command_line(text: &str) -> Option<&str> {
    let mut words = text.split_whitespace().skip_while(|word| !LEADING_WORDS.contains(word));
    // A tag may be a file's name, with any words in it.
    words.nth(1).filter(|_| text.split_whitespace().next().is_some_and(|first| !first.contains(':')))
}

impl FromStr for ModelName {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        if typed.len() > 2 * MAX_PATH_BYTES {
            return Err(Error::invalid("model name", typed, "it is longer than any repo and file"));
        }
        let text = typed.trim_start_matches('\u{feff}').trim();
        let text = in_command_line(text).map_or(text, |word| word.trim_matches(['"', '\'']));
        let address = text.strip_prefix("https://").or(text.strip_prefix("http://")).unwrap_or(text);
        let on_hub =
            address.split_once('/').filter(|(host, _)| HUB_HOSTS.iter().any(|hub| host.eq_ignore_ascii_case(hub)));
        let name = match (on_hub, text.strip_prefix("hf://")) {
            (Some((_, page)), _) if page.split('/').take(2).all(|part| !part.contains([':', '@'])) => {
                return Self::from_page(typed, page);
            }
            (Some((_, name)), _) => name,
            (None, Some(uri)) => uri.strip_prefix("models/").unwrap_or(uri),
            (None, None) if address != text => return Err(Error::invalid("model name", typed, "it is not on the Hub")),
            (None, None) => text.strip_prefix("model/").unwrap_or(text),
        };
        let (name, revision) = name.split_once('@').map_or((name, None), |(name, revision)| (name, Some(revision)));
        let (id, tag) = name.split_once(':').map_or((name, None), |(id, tag)| (id, Some(tag)));
        Self::from_parts(id, tag, revision)
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Parsing would take such an organisation for the repo's type, or for the Hub's address.
        let is_prefix = |org: &str| org == "model" || HUB_HOSTS.iter().any(|hub| org.eq_ignore_ascii_case(hub));
        let (id, needs_type) = (self.id(), self.repo.id().split_once('/').is_some_and(|(org, _)| is_prefix(org)));
        f.pad(id.strip_prefix("model/").filter(|_| !needs_type).unwrap_or(&id))
    }
}
