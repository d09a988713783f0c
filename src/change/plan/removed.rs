//! What a removal takes, model by model.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::item::Item;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;

/// A model that goes from one revision, or a revision that has none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Removed {
    /// The repo.
    pub repo: Repo,
    /// The model, if it is one.
    pub model: Option<ModelName>,
    /// The revision.
    pub commit: String,
    /// The bytes of its files. Those that something else uses are not freed.
    pub size: u64,
    /// When it was last used.
    pub last_used: SystemTime,
    /// Whether another version of the model stays.
    pub is_old_version: bool,
    /// One of its files that go.
    pub(crate) path: PathBuf,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Summary {
    pub removed: Vec<Removed>,
    pub lost_models: Vec<ModelName>,
    /// Each command, with one of the files that it brings back.
    pub undo: Vec<(PathBuf, String)>,
}

impl Summary {
    /// Without what a report's items show to have stayed.
    pub fn of_done(mut self, items: &[Item]) -> Self {
        let gone: HashSet<&Path> = items.iter().filter(|item| item.is_change()).map(|item| &*item.path).collect();
        let is_gone = |path: &Path| path.ancestors().any(|above| gone.contains(above));
        self.removed.retain(|removed| is_gone(&removed.path));
        self.undo.retain(|(path, _)| is_gone(path));
        self
    }

    pub fn undo_commands(&self) -> Vec<&str> {
        self.undo.iter().map(|(_, command)| command.as_str()).collect()
    }
}
