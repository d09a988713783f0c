//! Converts arguments from C. Each error names the argument.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::path::Path;
use std::str::FromStr;

use super::repo_type::{RepoTypes, hfc_repo_type};
use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::base::repo_path::RepoPath;
use crate::write::content::Destination;

pub fn missing(name: &str) -> Error {
    Error::new(ErrorKind::InvalidArgument, format!("the argument `{name}` must not be NULL"))
}

pub fn required<T>(name: &str, argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| missing(name))
}

/// The options inside a handle, or the defaults.
pub fn or_default<T: Clone + Default>(options: Option<&T>) -> Cow<'_, T> {
    options.map_or_else(Cow::default, Cow::Borrowed)
}

unsafe fn bytes<'a>(pointer: *const c_char) -> Option<&'a [u8]> {
    (!pointer.is_null()).then(|| CStr::from_ptr(pointer).to_bytes())
}

pub unsafe fn optional_text<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a str>> {
    // The bytes are not shown: they may be a token.
    let not_text = |_| Error::new(ErrorKind::InvalidArgument, format!("the argument `{name}` must be UTF-8"));
    bytes(pointer).map(|bytes| str::from_utf8(bytes).map_err(not_text)).transpose()
}

pub unsafe fn text<'a>(name: &str, pointer: *const c_char) -> Result<&'a str> {
    required(name, optional_text(name, pointer)?)
}

pub unsafe fn optional_path<'a>(name: &str, pointer: *const c_char) -> Result<Option<&'a Path>> {
    if cfg!(windows) {
        optional_text(name, pointer)?;
    }
    Ok(bytes(pointer).map(encoding::path_from_bytes))
}

pub unsafe fn path<'a>(name: &str, pointer: *const c_char) -> Result<&'a Path> {
    required(name, optional_path(name, pointer)?)
}

pub unsafe fn optional<T: FromStr<Err = Error>>(name: &str, pointer: *const c_char) -> Result<Option<T>> {
    optional_text(name, pointer)?.map(str::parse).transpose()
}

pub unsafe fn parsed<T: FromStr<Err = Error>>(name: &str, pointer: *const c_char) -> Result<T> {
    text(name, pointer)?.parse()
}

pub unsafe fn repo(repo_type: hfc_repo_type, repo_id: *const c_char) -> Result<Repo> {
    Repo::new(RepoTypes::decode(repo_type)?, text("repo_id", repo_id)?)
}

pub unsafe fn revision_or_main(revision: *const c_char) -> Result<Revision> {
    Ok(optional("revision", revision)?.unwrap_or_default())
}

pub unsafe fn repo_path(filename: *const c_char) -> Result<RepoPath> {
    RepoPath::new(path("filename", filename)?)
}

pub unsafe fn destination(
    repo_type: hfc_repo_type,
    repo_id: *const c_char,
    commit: *const c_char,
    filename: *const c_char,
) -> Result<Destination> {
    Ok(Destination { repo: repo(repo_type, repo_id)?, commit: parsed("commit", commit)?, path: repo_path(filename)? })
}

/// NULL is fine for no bytes, as an empty vector gives it in most languages.
pub unsafe fn buffer<'a>(bytes: *const std::ffi::c_void, size: usize) -> Result<&'a [u8]> {
    match size {
        0 => Ok(&[]),
        _ if bytes.is_null() => Err(missing("bytes")),
        _ if isize::try_from(size).is_err() => Err(Error::invalid("size", &size.to_string(), "no buffer is so large")),
        _ => Ok(std::slice::from_raw_parts(bytes.cast(), size)),
    }
}
