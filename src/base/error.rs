//! The one error type.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use super::repo_path::RepoPath;

/// The result of every call that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, in terms that a caller can act on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A name, path or option is not valid.
    InvalidArgument,
    /// The call needs a repo, revision or file that is not there.
    NotFound,
    /// A name fits several things, and none was chosen.
    Ambiguous,
    /// The call would replace something, and was not told to.
    AlreadyExists,
    /// The user may not do this, or the file system is read-only.
    PermissionDenied,
    /// The disk or the quota is full.
    NoSpace,
    /// Any other failure of the file system.
    Io,
    /// Another writer held a lock for longer than the timeout.
    Busy,
    /// The caller cancelled.
    Cancelled,
    /// The bytes do not have the declared size or hash.
    Mismatch,
    /// The input is past one of the [`limits`](crate::limits).
    LimitExceeded,
    /// This build, file system or configuration cannot do it.
    Unsupported,
    /// A snapshot lacks files that cannot be fetched: see [`Error::missing_files`].
    Incomplete,
    /// The call needs the Hub, and offline mode is on.
    Offline,
    /// The Hub could not be reached, or kept failing.
    Network,
    /// The Hub's reply is not valid.
    BadReply,
    /// The Hub refused the token.
    Unauthorized,
    /// The repo is gated, and the user has not been let in.
    GatedRepo,
    /// The Hub has no such repo, or it is private.
    RepoNotFound,
    /// The repo has no such revision.
    RevisionNotFound,
    /// The revision has no such file.
    EntryNotFound,
    /// A bug in this library.
    Internal,
}

/// A failure, with a message that names the operation, the path and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", .0.message)]
pub struct Error(Box<Details>);

/// Boxed, so that passing a failure on moves one word. That is much of the library's code.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: String,
    path: Option<PathBuf>,
    os_error: Option<i32>,
    missing_files: Vec<RepoPath>,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self(Box::new(Details { kind, message: message.into(), path: None, os_error: None, missing_files: Vec::new() }))
    }

    /// Quotes the input with escapes, and only its start, since it may be anything.
    pub(crate) fn invalid(what: &str, input: &str, rule: impl Display) -> Self {
        let start: String = input.chars().take(200).collect();
        Self::new(ErrorKind::InvalidArgument, format!("{start:?} is not a valid {what}: {rule}"))
    }

    pub(crate) fn cannot(kind: ErrorKind, verb: &str, path: &Path, cause: impl Display) -> Self {
        Self::new(kind, format!("cannot {verb} {}: {cause}", path.display())).with_path(path)
    }

    pub(crate) fn io(verb: &str, path: &Path, cause: &io::Error) -> Self {
        use io::ErrorKind as Io;
        let (kind, advice) = match cause.kind() {
            Io::NotFound => (ErrorKind::NotFound, ""),
            Io::PermissionDenied => (ErrorKind::PermissionDenied, "; check its owner and mode"),
            Io::ReadOnlyFilesystem => (ErrorKind::PermissionDenied, ""),
            Io::StorageFull | Io::QuotaExceeded => (ErrorKind::NoSpace, "; free some space and try again"),
            Io::FileTooLarge | Io::InvalidFilename => (ErrorKind::LimitExceeded, ""),
            _ => (ErrorKind::Io, ""),
        };
        let mut error = Self::cannot(kind, verb, path, format_args!("{cause}{advice}"));
        error.0.os_error = cause.raw_os_error();
        error
    }

    pub(crate) fn with_path(mut self, path: &Path) -> Self {
        self.0.path = Some(path.to_owned());
        self
    }

    pub(crate) fn with_missing_files(mut self, missing_files: Vec<RepoPath>) -> Self {
        self.0.missing_files = missing_files;
        self
    }

    /// The class of the failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The file or folder concerned. For [`ErrorKind::Incomplete`], the snapshot.
    pub fn path(&self) -> Option<&Path> {
        self.0.path.as_deref()
    }

    /// The system's error number (`errno`, or `GetLastError` on Windows).
    pub fn os_error(&self) -> Option<i32> {
        self.0.os_error
    }

    /// The files that a snapshot lacks: for [`ErrorKind::Incomplete`], and when their names could not be stored.
    pub fn missing_files(&self) -> &[RepoPath] {
        &self.0.missing_files
    }
}

/// Gives an I/O error its operation and path.
pub(crate) trait Context<T> {
    fn at(self, verb: &str, path: &Path) -> Result<T>;
}

impl<T> Context<T> for io::Result<T> {
    fn at(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::io(verb, path, &cause))
    }
}

impl<T> Context<T> for Result<T, walkdir::Error> {
    fn at(self, verb: &str, path: &Path) -> Result<T> {
        self.map_err(|error| {
            let path = error.path().unwrap_or(path);
            match error.io_error() {
                Some(cause) => Error::io(verb, path, cause),
                None => Error::cannot(ErrorKind::Io, verb, path, "it is a link to a folder that contains it"),
            }
        })
    }
}
