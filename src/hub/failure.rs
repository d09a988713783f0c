//! Why a request failed, whether to repeat it, and what the user can do.

use std::fmt::{self, Display};
use std::time::Duration;

use url::Url;

use crate::base::error::{Error, ErrorKind};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;

/// What a call is doing, for its errors.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub verb: &'static str,
    pub repo: &'a Repo,
    pub revision: &'a Revision,
    pub path: Option<&'a RepoPath>,
}

impl Subject<'_> {
    pub fn error(&self, kind: ErrorKind, cause: impl Display) -> Error {
        Error::new(kind, format!("cannot {self}: {cause}"))
    }

    pub fn no_such_file(&self) -> Error {
        self.error(ErrorKind::EntryNotFound, "the revision has no such file; check the name and its letter case")
    }
}

impl Display for Subject<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verb, repo, revision, path } = self;
        match path {
            Some(path) => write!(f, "{verb} {path:?} from {repo}@{revision}"),
            None => write!(f, "{verb} {repo}@{revision}"),
        }
    }
}

pub type Attempt<T> = Result<T, Failure>;

pub enum Failure {
    /// Asking again would not help.
    Final(Error),
    Transient(TransientFailure),
    /// A captive portal or a dead token keeps the Hub's answer from us. It is an outage if the cache can stand in.
    Intercepted(Error),
}

pub struct TransientFailure {
    pub cause: String,
    /// What the server asked for.
    pub wait: Duration,
    /// No connection was made, as when the machine has no network.
    pub is_unreachable: bool,
    /// The server turned the request away, as one does that has too many connections.
    pub is_objection: bool,
}

impl Failure {
    pub fn transient(cause: String) -> Self {
        Self::Transient(TransientFailure { cause, wait: Duration::ZERO, is_unreachable: false, is_objection: false })
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Final(error)
    }
}

/// All that is ever shown of a URL: the rest may be a signature.
pub fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}
