//! Statuses and errors.

use std::ffi::CString;

use super::guard::free;
use super::output::{c_names, c_path, c_text, lend};
use super::row::copy_row;
use super::types::{FilePath, Index, Info, Nullable, Owned, Text};
use crate::base::error::{Error, ErrorKind};

/// The result of a call, which says what kind of failure occurred.
pub type hfc_status = i32;
/// Success.
pub const HFC_OK: hfc_status = 0;
/// A name, path or option is not valid, or a required argument is missing.
pub const HFC_INVALID_ARGUMENT: hfc_status = 1;
/// The call needs a repo, revision or file that is not there.
pub const HFC_NOT_FOUND: hfc_status = 2;
/// A name, such as a short hash, matches more than one thing.
pub const HFC_AMBIGUOUS: hfc_status = 3;
/// The call would overwrite something, and overwriting was not requested.
pub const HFC_ALREADY_EXISTS: hfc_status = 4;
/// The user may not do this, or the file system is read-only.
pub const HFC_PERMISSION_DENIED: hfc_status = 5;
/// The disk or the quota is full.
pub const HFC_NO_SPACE: hfc_status = 6;
/// Any other failure of the file system.
pub const HFC_IO: hfc_status = 7;
/// Another writer held a lock for longer than the timeout.
pub const HFC_BUSY: hfc_status = 8;
/// The caller cancelled the call.
pub const HFC_CANCELLED: hfc_status = 9;
/// The bytes do not have the declared size or hash.
pub const HFC_MISMATCH: hfc_status = 10;
/// The input exceeds a limit on size or nesting.
pub const HFC_LIMIT_EXCEEDED: hfc_status = 11;
/// This build, file system or configuration does not support the operation.
pub const HFC_UNSUPPORTED: hfc_status = 12;
/// A snapshot lacks files that cannot be downloaded. The error lists them.
pub const HFC_INCOMPLETE: hfc_status = 13;
/// The call needs the Hub, and offline mode is on.
pub const HFC_OFFLINE: hfc_status = 14;
/// The Hub could not be reached, or kept failing.
pub const HFC_NETWORK: hfc_status = 15;
/// The Hub's reply is not valid.
pub const HFC_BAD_REPLY: hfc_status = 16;
/// The Hub refused the token.
pub const HFC_UNAUTHORIZED: hfc_status = 17;
/// The repo is gated, and the user has not been granted access.
pub const HFC_GATED_REPO: hfc_status = 18;
/// The Hub has no such repo, or it is private.
pub const HFC_REPO_NOT_FOUND: hfc_status = 19;
/// The repo has no such revision.
pub const HFC_REVISION_NOT_FOUND: hfc_status = 20;
/// The revision has no such file.
pub const HFC_ENTRY_NOT_FOUND: hfc_status = 21;
/// A bug in this library.
pub const HFC_INTERNAL: hfc_status = 22;

codes!(Status: ErrorKind as hfc_status, "status" {
    InvalidArgument = HFC_INVALID_ARGUMENT,
    NotFound = HFC_NOT_FOUND,
    Ambiguous = HFC_AMBIGUOUS,
    AlreadyExists = HFC_ALREADY_EXISTS,
    PermissionDenied = HFC_PERMISSION_DENIED,
    NoSpace = HFC_NO_SPACE,
    Io = HFC_IO,
    Busy = HFC_BUSY,
    Cancelled = HFC_CANCELLED,
    Mismatch = HFC_MISMATCH,
    LimitExceeded = HFC_LIMIT_EXCEEDED,
    Unsupported = HFC_UNSUPPORTED,
    Incomplete = HFC_INCOMPLETE,
    Offline = HFC_OFFLINE,
    Network = HFC_NETWORK,
    BadReply = HFC_BAD_REPLY,
    Unauthorized = HFC_UNAUTHORIZED,
    GatedRepo = HFC_GATED_REPO,
    RepoNotFound = HFC_REPO_NOT_FOUND,
    RevisionNotFound = HFC_REVISION_NOT_FOUND,
    EntryNotFound = HFC_ENTRY_NOT_FOUND,
    Internal = HFC_INTERNAL,
});

/// A failure, with a message that names the operation, the path and the cause.
pub struct hfc_error {
    status: hfc_status,
    message: CString,
    path: Option<CString>,
    os_error: i32,
    missing_files: Vec<CString>,
}

impl hfc_error {
    pub(super) fn new(error: &Error) -> Self {
        Self {
            status: Status::encode(error.kind()),
            message: c_text(error.to_string()),
            path: error.path().map(c_path),
            os_error: error.os_error().unwrap_or(0),
            missing_files: c_names(error.missing_files()),
        }
    }
}

/// The details of a failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_error_info {
    /// The file or folder that the error is about, or NULL. For `HFC_INCOMPLETE` it is the snapshot.
    pub path: Nullable<FilePath>,
    /// The status of the failed call.
    pub status: hfc_status,
    /// The system's error number (`errno`, or `GetLastError` on Windows), or 0.
    pub os_error: i32,
}

/// Copies the details of the failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_error_copy_info(
    error: Option<&hfc_error>,
    row: Info<hfc_error_info>,
    row_size: usize,
) -> usize {
    copy_row(row, row_size, || {
        let &hfc_error { ref path, status, os_error, .. } = error?;
        Some(hfc_error_info { path: lend(path.as_ref()), status, os_error })
    })
}

/// Returns a message to show to the user, in UTF-8. It may quote names as they were given. Never NULL: it is empty for
/// a NULL error.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_error_message(error: Option<&hfc_error>) -> Text {
    error.map_or(c"", |error| &error.message).as_ptr()
}

/// Returns each file that the snapshot lacks, for `HFC_INCOMPLETE`. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_error_missing_file(error: Option<&hfc_error>, index: Index) -> Text {
    lend(error.and_then(|error| error.missing_files.get(index)))
}

/// Frees the error. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_error_free(error: Owned<hfc_error>) {
    free(error);
}
