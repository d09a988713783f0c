//! Keeping an ONNX model and its external data in their repo.
//!
//! ONNX Runtime resolves links, and refuses data that does not lie in the same real folder as the model. Two blobs of
//! one repo do; a file in the shared store does not. The data can have any name, but always lies in the model's folder
//! or below it, so all such files stay out of the shared store.

use std::collections::HashSet;
use std::path::Path;

use crate::fs;

pub(crate) fn is_model(name: &Path) -> bool {
    name.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("onnx"))
}

/// The folders of a revision that hold an ONNX model.
pub(crate) struct OnnxFolders<'a>(HashSet<&'a Path>);

impl<'a> OnnxFolders<'a> {
    pub fn among(names: impl Iterator<Item = &'a Path>) -> Self {
        Self(names.filter(|name| is_model(name)).filter_map(Path::parent).collect())
    }

    /// Whether the file is a model, or may be the data of one.
    pub fn cover(&self, name: &Path) -> bool {
        !self.0.is_empty() && name.ancestors().skip(1).any(|folder| self.0.contains(folder))
    }
}

/// Whether the file `name` of `snapshot` must stay in its repo, going by what the snapshot holds now.
///
/// It reads at most `budget` folder entries, which keeps many writes to one folder linear. When unsure, it stays.
pub(crate) fn must_stay(snapshot: &Path, name: &Path, budget: usize) -> bool {
    let mut left = budget;
    for folder in name.ancestors().skip(1) {
        let entries = match snapshot.join(folder).read_dir() {
            Err(error) if fs::is_missing(&error) => continue,
            Err(_) => return true,
            Ok(entries) => entries,
        };
        for entry in entries {
            if left == 0 || !entry.is_ok_and(|entry| !is_model(entry.file_name().as_ref())) {
                return true;
            }
            left -= 1;
        }
    }
    // The usual names of external data, such as `model.onnx_data`, for when it comes first.
    name.file_name().is_some_and(|name| name.to_string_lossy().to_ascii_lowercase().contains(".onnx"))
}
