//! Repos, and their folder names.

use std::fmt;
use std::str::FromStr;

use crate::base::error::{Error, Result};

/// The kinds of repo on the Hub.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum RepoType {
    /// A model.
    #[default]
    Model,
    /// A dataset.
    Dataset,
    /// A Space.
    Space,
    /// A kernel.
    Kernel,
}

impl RepoType {
    const ALL: [Self; 4] = [Self::Model, Self::Dataset, Self::Space, Self::Kernel];

    /// `model`, `dataset`, `space` or `kernel`.
    pub fn as_str(self) -> &'static str {
        self.plural().trim_end_matches('s')
    }

    pub(crate) fn plural(self) -> &'static str {
        match self {
            Self::Model => "models",
            Self::Dataset => "datasets",
            Self::Space => "spaces",
            Self::Kernel => "kernels",
        }
    }

    pub(crate) fn named(text: &str) -> Option<Self> {
        let is_it = |name: &str| name.eq_ignore_ascii_case(text);
        Self::ALL.into_iter().find(|kind| is_it(kind.as_str()) || is_it(kind.plural()))
    }

    pub(crate) fn from_plural(text: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.plural() == text)
    }
}

/// Accepts the singular or the plural, in any letter case.
impl FromStr for RepoType {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::named(text.trim())
            .ok_or_else(|| Error::invalid("repo type", text, "it must be model, dataset, space or kernel"))
    }
}

impl fmt::Display for RepoType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A repo's type and id. It prints as `model/org/name`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Repo {
    repo_type: RepoType,
    id: String,
}

impl Repo {
    /// Checks an id: `name` or `org/name`. Letter case is kept.
    pub fn new(repo_type: RepoType, id: &str) -> Result<Self> {
        let bare = id.trim().trim_end_matches('/');
        match broken_rule(bare) {
            None => Ok(Self { repo_type, id: bare.to_owned() }),
            Some(rule) => Err(Error::invalid("repo id", id, rule)),
        }
    }

    /// A model's repo.
    pub fn model(id: &str) -> Result<Self> {
        Self::new(RepoType::Model, id)
    }

    /// The repo that a cache folder such as `models--org--name` holds.
    pub fn from_folder_name(name: &str) -> Result<Self> {
        let parse = || {
            let (plural, id) = name.split_once("--")?;
            let repo = Self::new(RepoType::from_plural(plural)?, &id.replace("--", "/")).ok()?;
            (repo.folder_name() == name).then_some(repo)
        };
        parse().ok_or_else(|| Error::invalid("repo folder", name, "it must look like models--org--name"))
    }

    /// The repo's type.
    pub fn repo_type(&self) -> RepoType {
        self.repo_type
    }

    /// `name` or `org/name`.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The name of the repo's folder in the cache.
    pub fn folder_name(&self) -> String {
        let mut name = String::with_capacity(self.id.len() + 12);
        name.push_str(self.repo_type.plural());
        for part in self.id.split('/') {
            name.push_str("--");
            name.push_str(part);
        }
        name
    }
}

fn broken_rule(id: &str) -> Option<&'static str> {
    for (index, part) in id.as_bytes().split(|&byte| byte == b'/').enumerate() {
        if index == 2 {
            return Some("it must be 'name' or 'org/name'");
        } else if !(1..=96).contains(&part.len()) {
            return Some("each part must have 1 to 96 characters");
        } else if !part.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.' | b'-')) {
            return Some("it may hold only ASCII letters, digits, '_', '.' and '-'");
        } else if matches!(part, [b'-' | b'.', ..] | [.., b'-' | b'.']) {
            return Some("no part may start or end with '-' or '.'");
        } else if part.windows(2).any(|pair| matches!(pair, b"--" | b"..")) {
            return Some("it must not hold '--' or '..'");
        }
    }
    id.ends_with(".git").then_some("it must not end with '.git'")
}

impl fmt::Display for Repo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.repo_type, self.id)
    }
}
