//! How a command ends when it is not done.

use std::fmt::Display;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Also "not cached" and "a check found damage".
    Failed = 1,
    Usage = 2,
    Absent = 3,
}

#[derive(Debug)]
pub struct Failure {
    pub status: Status,
    pub message: String,
    pub hints: Vec<String>,
    /// False when the user chose not to go on.
    pub is_error: bool,
}

impl Failure {
    pub fn new(status: Status, message: impl Display) -> Self {
        Self { status, message: message.to_string(), hints: Vec::new(), is_error: true }
    }

    pub fn failed(message: impl Display) -> Self {
        Self::new(Status::Failed, message)
    }

    pub fn declined() -> Self {
        Self { is_error: false, ..Self::failed("Nothing was changed.") }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Status::Usage, message)
    }

    /// Adds what to try next.
    pub fn with_hints(mut self, hints: impl IntoIterator<Item = String>) -> Self {
        self.hints.extend(hints);
        self
    }
}

impl From<hfcache::Error> for Failure {
    fn from(error: hfcache::Error) -> Self {
        if error.kind() == hfcache::ErrorKind::Cancelled { Self::failed("interrupted") } else { Self::failed(error) }
    }
}
