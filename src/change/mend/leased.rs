//! Asking the roots before corrupt content is dropped. A program that has it loaded may open it again.

use std::collections::HashMap;
use std::path::PathBuf;

use crate::base::error::Result;
use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Intent, Item, ItemKind};
use crate::change::roots::set::Ended;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::fs;
use crate::read::scan::result::Scan;

/// Content that stays under all of its names, by its real path.
#[derive(Default)]
pub(super) struct LeasedContent(HashMap<PathBuf, Spared>);

impl LeasedContent {
    /// What the roots keep of the content that the `dropped` items lead to.
    pub fn among<'i>(scan: &Scan, dropped: impl Iterator<Item = &'i Item>) -> Result<Self> {
        let (survey, mut leased) = (Survey::new(scan, &RootOptions::BY_NAME)?, HashMap::new());
        for item in dropped.filter(|item| item.kind == ItemKind::File) {
            let Some(info) = item.repo.as_ref().and_then(|repo| scan.repo(repo)) else { continue };
            if let Err(spared) = survey.roots(info).check(&item.path, Intent::Named, &Ended::new()) {
                leased.insert(fs::future_real_path(&item.path), spared);
            }
        }
        Ok(Self(leased))
    }

    pub fn require_free(&self, item: &Item) -> Outcome<()> {
        let spared = (!self.0.is_empty()).then(|| self.0.get(&fs::future_real_path(&item.path))).flatten();
        spared.cloned().map_or(Ok(()), Err)
    }
}
