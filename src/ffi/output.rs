//! Converts results for C: strings and tables of rows that live as long as their handle.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr::null;

use super::repo_type::{HFC_REPO_MODEL, RepoTypes, hfc_repo_type};
use super::row::Row;
use crate::base::encoding;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;

pub fn c_text(text: impl AsRef<str>) -> CString {
    CString::new(text.as_ref().replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub fn c_path(path: impl AsRef<Path>) -> CString {
    let bytes = encoding::path_to_bytes(path.as_ref());
    CString::new(&*bytes).unwrap_or_default()
}

pub fn c_names(names: &[RepoPath]) -> Vec<CString> {
    names.iter().map(|name| c_path(name.as_path())).collect()
}

/// The string, or NULL.
pub fn lend(string: Option<&CString>) -> *const c_char {
    string.map_or(null(), |string| string.as_ptr())
}

/// Owns the strings that rows point to.
#[derive(Default)]
pub struct Strings(Vec<Vec<u8>>);

impl Strings {
    fn keep(&mut self, string: CString) -> *const c_char {
        self.0.push_mut(string.into_bytes_with_nul()).as_ptr().cast()
    }

    pub fn text(&mut self, text: impl AsRef<str>) -> *const c_char {
        self.keep(c_text(text))
    }

    pub fn optional(&mut self, text: Option<impl AsRef<str>>) -> *const c_char {
        text.map_or(null(), |text| self.text(text))
    }

    pub fn path(&mut self, path: impl AsRef<Path>) -> *const c_char {
        self.keep(c_path(path))
    }

    pub fn repo(&mut self, repo: Option<&Repo>) -> (hfc_repo_type, *const c_char) {
        repo.map_or((HFC_REPO_MODEL, null()), |repo| (RepoTypes::encode(repo.repo_type()), self.text(repo.id())))
    }
}

/// Rows, with their strings.
pub struct Table<R> {
    pub rows: Vec<R>,
    _strings: Strings,
}

// SAFETY: a row's pointers lead to strings that never change, and that the table or its handle owns.
unsafe impl<R: Row> Send for Table<R> {}
unsafe impl<R: Row> Sync for Table<R> {}

impl<R: Row> Table<R> {
    pub fn new<T>(items: impl IntoIterator<Item = T>, mut convert: impl FnMut(T, &mut Strings) -> R) -> Self {
        let mut strings = Strings::default();
        Self { rows: items.into_iter().map(|item| convert(item, &mut strings)).collect(), _strings: strings }
    }

    pub fn first(&self) -> Option<R> {
        self.rows.first().copied()
    }

    pub fn starting_at(&self, first: usize) -> impl ExactSizeIterator<Item = R> {
        self.rows.get(first..).unwrap_or_default().iter().copied()
    }
}
