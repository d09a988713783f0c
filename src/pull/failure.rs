//! Why a request failed, whether to repeat it, and what the user can do.

use std::fmt::{self, Display};
use std::path::Path;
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

    /// For files that the cache lacks, and that an `outage` keeps from being fetched.
    pub fn incomplete(&self, folder: &Path, missing: Vec<RepoPath>, outage: &Error) -> Error {
        const NAMED_FILES: usize = 5;
        let mut names: Vec<_> = missing.iter().take(NAMED_FILES).map(|path| format!("{path:?}")).collect();
        if missing.len() > NAMED_FILES {
            names.push(format!("and {} more", missing.len() - NAMED_FILES));
        }
        let (outage, preamble) = (outage.to_string(), self.error(ErrorKind::Incomplete, "").to_string());
        let outage = outage.strip_prefix(&preamble).unwrap_or(&outage);
        let cause = format!("the cached snapshot {} lacks {}; {outage}", folder.display(), names.join(", "));
        self.error(ErrorKind::Incomplete, cause).with_path(folder).with_missing_files(missing)
    }

    /// The error for files that could not be stored under their names, if there are any.
    pub fn unstored(&self, snapshot: &Path, mut unstored: Vec<(RepoPath, Error)>) -> Option<Error> {
        if self.path.is_some() {
            return unstored.pop().map(|(_, error)| error);
        }
        unstored.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let (_, first) = unstored.first()?;
        let others = if unstored.len() > 1 { format!(", and {} more", unstored.len() - 1) } else { String::new() };
        let error = self.error(first.kind(), format_args!("{first}{others}; all other files are stored"));
        Some(error.with_path(snapshot).with_missing_files(unstored.into_iter().map(|(name, _)| name).collect()))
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
    /// No connection was made, or a whole timeout has passed. The cache answers at once, if it can.
    pub is_outage: bool,
    /// The server turned the request away, as one does that has too many connections.
    pub is_objection: bool,
}

impl Failure {
    pub fn transient(cause: String) -> Self {
        Self::Transient(TransientFailure { cause, wait: Duration::ZERO, is_outage: false, is_objection: false })
    }

    pub fn timed_out(cause: String) -> Self {
        Self::Transient(TransientFailure { cause, wait: Duration::ZERO, is_outage: true, is_objection: false })
    }

    pub fn stopped_short(url: &Url) -> Self {
        Self::transient(format!("{} stopped short of the end", origin(url)))
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Final(error)
    }
}

pub fn is_outage(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::Network | ErrorKind::Offline)
}

/// All that is ever shown of a URL: the rest may be a signature.
pub fn origin(url: &Url) -> String {
    url.origin().ascii_serialization()
}
