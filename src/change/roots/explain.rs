//! Telling why a model stays.

use super::survey::{RootOptions, Survey};
use crate::base::error::Result;
use crate::model::description::Model;
use crate::model::select::part::FileRole;
use crate::read::cache::Cache;

impl Cache {
    /// What keeps a plain prune away from a model, as one phrase for each root, the strongest first.
    pub fn roots_of(&self, model: &Model) -> Result<Vec<String>> {
        let scan = self.rescan(model.name.repo())?;
        let weights = model.files.iter().find(|file| file.role == FileRole::Weights && file.is_cached);
        let Some((info, path)) = scan.repos().first().zip(weights.map(|file| model.path_of(file))) else {
            return Ok(Vec::new());
        };
        Ok(Survey::new(&scan, &RootOptions::ALL)?.roots(info).reaching(&path).map(|root| root.why.clone()).collect())
    }
}
