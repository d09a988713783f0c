//! Errors as the Hub's clients expect them. They are fixed sentences, since the library's name paths of this machine.

use hfcache::{Commit, Error, ErrorKind};
use hyper::StatusCode;

pub type Result<T> = std::result::Result<T, Refusal>;

#[derive(Clone, Debug)]
pub struct Refusal {
    pub status: StatusCode,
    /// For `X-Error-Code`.
    pub code: Option<&'static str>,
    pub message: &'static str,
    /// With `EntryNotFound`, clients record for good that this commit lacks the file.
    pub commit: Option<Commit>,
}

impl Refusal {
    pub const fn new(status: StatusCode, message: &'static str) -> Self {
        Self { status, code: None, message, commit: None }
    }

    fn not_found(code: &'static str, message: &'static str) -> Self {
        Self { code: Some(code), ..Self::new(StatusCode::NOT_FOUND, message) }
    }

    pub fn no_such_file(commit: Option<Commit>) -> Self {
        Self { commit, ..Self::not_found("EntryNotFound", "The revision has no such file.") }
    }

    pub fn no_such_revision() -> Self {
        Self::not_found("RevisionNotFound", "The repo has no such revision.")
    }

    /// It has no code, since the thing may well exist.
    pub const fn offline() -> Self {
        Self::new(StatusCode::NOT_FOUND, "The server does not have this, and it is offline.")
    }

    pub const fn upstream_away() -> Self {
        Self::new(StatusCode::BAD_GATEWAY, "The server does not have this, and cannot get it from its upstream.")
    }

    pub const fn unreadable() -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "The server cannot use its cache; its log says why.")
    }

    /// Whether the owner should hear of it. Clients ask for files that do not exist all the time.
    pub fn is_fault(&self) -> bool {
        self.status.is_server_error()
    }
}

impl From<&Error> for Refusal {
    fn from(error: &Error) -> Self {
        use ErrorKind::*;
        match error.kind() {
            EntryNotFound => Self::no_such_file(None),
            RevisionNotFound => Self::no_such_revision(),
            RepoNotFound => Self::not_found("RepoNotFound", "There is no such repo, or the server may not read it."),
            GatedRepo => Self {
                code: Some("GatedRepo"),
                ..Self::new(StatusCode::FORBIDDEN, "The repo is gated, and the server has no access to it.")
            },
            Offline => Self::offline(),
            Network | BadReply | Mismatch | Unauthorized | Cancelled => Self::upstream_away(),
            NoSpace => Self::new(StatusCode::INSUFFICIENT_STORAGE, "The server has no room for this file."),
            Busy => Self::new(StatusCode::SERVICE_UNAVAILABLE, "Another program is writing this file; try again."),
            InvalidArgument => Self::new(StatusCode::BAD_REQUEST, "The server cannot store a file of this name."),
            _ => Self::unreadable(),
        }
    }
}
