//! Answering the questions of a selection from the files in a snapshot.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::facts::{gguf, onnx};
use super::json;
use super::select::contents::{Contents, GgufRole};

/// An LFS pointer has a version line, a hash and a size.
const POINTER_SIZES: std::ops::Range<u64> = 120..200;

pub struct Stored<'a> {
    /// Where to read a file: the first of these that has it.
    pub snapshots: &'a [&'a Path],
    /// Sorted. `None` where the list is of what upstream offers, whatever is here.
    pub held: Option<&'a [&'a str]>,
    pub size_of: &'a dyn Fn(&str) -> u64,
    pub is_whole_list: bool,
}

/// The first bytes of a file, or none if it cannot be read.
fn head_of(path: &Path, length: u64) -> Vec<u8> {
    let mut head = Vec::new();
    let _ = json::inspect(path, |file, _| file.take(length).read_to_end(&mut head));
    head
}

/// Whether the file only says where git-lfs would fetch the real one.
pub fn is_lfs_pointer(path: &Path, size: u64) -> bool {
    POINTER_SIZES.contains(&size) && head_of(path, size).starts_with(b"version https://git-lfs")
}

impl Stored<'_> {
    fn path(&self, name: &str) -> Option<PathBuf> {
        let mut paths = self.snapshots.iter().map(|snapshot| snapshot.join(name));
        match self.held {
            Some(_) => paths.next().filter(|_| self.is_preferred(name)),
            None => paths.find(|path| path.is_file()),
        }
    }

    pub fn is_pointer(&self, name: &str) -> bool {
        let size = self.size(name);
        POINTER_SIZES.contains(&size) && self.path(name).is_some_and(|path| is_lfs_pointer(&path, size))
    }

    /// Whether a `vocab.json` has the marks of byte pairs, and so is of no use without their merges.
    pub fn needs_merges(&self, vocabulary: &str) -> bool {
        let head = self.path(vocabulary).map(|path| head_of(&path, 64 << 10)).unwrap_or_default();
        ["Ġ", "\\u0120", "</w>"].iter().any(|mark| String::from_utf8_lossy(&head).contains(mark))
    }
}

impl Contents for Stored<'_> {
    fn size(&self, path: &str) -> u64 {
        (self.size_of)(path)
    }

    fn is_whole_list(&self) -> bool {
        self.is_whole_list
    }

    fn is_preferred(&self, path: &str) -> bool {
        self.held.is_some_and(|held| held.binary_search(&path).is_ok())
    }

    fn indexed_files(&self, index: &str) -> BTreeSet<String> {
        self.path(index).map(|path| json::indexed_files(&path)).unwrap_or_default()
    }

    fn components(&self, index: &str) -> Vec<(String, String)> {
        self.path(index).map(|path| json::components(&path)).unwrap_or_default()
    }

    fn external_data(&self, graph: &str) -> BTreeSet<String> {
        self.path(graph)
            .and_then(|path| json::inspect(&path, |file, size| onnx::external_data(file, size)).ok())
            .unwrap_or_default()
    }

    fn gguf_role(&self, path: &str) -> Option<GgufRole> {
        json::inspect(&self.path(path)?, |file, size| gguf::role(file, size)).ok()
    }
}
