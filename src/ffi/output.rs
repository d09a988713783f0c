//! Results, from Rust to C: strings that live as long as their handle, and rows that are copied out in batches.

use std::ffi::{CString, c_char};
use std::path::Path;
use std::ptr::null;

use super::call::or_neutral;
use super::repo::{HFC_REPO_MODEL, RepoTypes, hfc_repo_type};
use crate::{Repo, RepoPath, fs};

pub fn c_text(text: impl AsRef<str>) -> CString {
    CString::new(text.as_ref().replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub fn c_path(path: impl AsRef<Path>) -> CString {
    let bytes = fs::path_to_bytes(path.as_ref());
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
pub struct Table<Row> {
    pub rows: Vec<Row>,
    _strings: Strings,
}

impl<Row: Copy> Table<Row> {
    pub fn new<T>(items: impl IntoIterator<Item = T>, mut convert: impl FnMut(T, &mut Strings) -> Row) -> Self {
        let mut strings = Strings::default();
        Self { rows: items.into_iter().map(|item| convert(item, &mut strings)).collect(), _strings: strings }
    }

    pub fn starting_at(&self, first: usize) -> impl Iterator<Item = Row> {
        self.rows.get(first..).unwrap_or_default().iter().copied()
    }
}

/// Fills the caller's array. `row_size` lets rows grow at their end without breaking programs that are built already.
pub unsafe fn copy_rows<Row, Rows: Iterator<Item = Row>>(
    rows: *mut Row,
    count: usize,
    row_size: usize,
    source: impl FnOnce() -> Option<Rows>,
) -> usize {
    if rows.is_null() || row_size == 0 {
        return 0;
    }
    let known = row_size.min(size_of::<Row>());
    let write = |(index, row): (usize, Row)| {
        let place = rows.cast::<u8>().add(index * row_size);
        place.copy_from_nonoverlapping((&raw const row).cast(), known);
        place.add(known).write_bytes(0, row_size - known);
    };
    or_neutral(|| Some(source()?.take(count).enumerate().map(write).count()))
}
