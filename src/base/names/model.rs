//! A model's name, as people type and paste it.

use std::fmt;
use std::str::FromStr;

use super::address::{Address, is_hub_host};
use super::repo::{Repo, RepoType};
use super::revision::Revision;
use crate::base::error::{Error, Result};

/// A repo, with the tag that picks one of its models. It prints as `org/name:TAG`.
///
/// | Text | Model |
/// | --- | --- |
/// | `org/name:Q4_K_M`, `org/name:fp16`, `org/name:4bit` | the one with that quantization, precision or folder |
/// | `org/name:onnx`, or another format | the one in that format |
/// | `org/name:FILE`, or the file's URL on the Hub | the one with that file |
/// | `org/name` | the one that is here, or else the repo's main model |
/// | `org/name:latest` | the same, but a GGUF model where the repo has one |
/// | `org/name:TAG@REVISION` | any of these at a branch, a tag or a commit, in place of `main` |
///
/// Letter case does not count in a tag. `hf.co/`, `https://huggingface.co/`, `hf://` or `model/` may lead the name, and a
/// pasted `llama-cli -hf … --hf-file …` or `ollama run …` is a name too.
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

    pub(crate) fn from_address(typed: &str, address: &Address) -> Result<Self> {
        if address.repo.repo_type() != RepoType::Model {
            return Err(Error::invalid("model name", typed, format_args!("it names a {}", address.repo.repo_type())));
        }
        let revision = address.revision.as_ref().map(|name| name.as_str().parse()).transpose()?;
        Ok(Self { repo: address.repo.clone(), tag: address.tag()?, revision })
    }
}

impl FromStr for ModelName {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::from_address(typed, &Address::parse("model name", typed)?)
    }
}

impl fmt::Display for ModelName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Parsing would take such an organisation for the repo's type, or for the Hub's address.
        let is_prefix = |org: &str| RepoType::named(org).is_some() || is_hub_host(org);
        let (id, needs_type) = (self.id(), self.repo.id().split_once('/').is_some_and(|(org, _)| is_prefix(org)));
        f.pad(id.strip_prefix("model/").filter(|_| !needs_type).unwrap_or(&id))
    }
}
