//! Finding people's edits among the content that a repair drops.

use std::collections::HashMap;
use std::path::PathBuf;

use super::state::Repairs;
use crate::change::mend::fix::Fix;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::disk::edits::Edit;
use crate::fs;

impl Repairs<'_> {
    /// Makes each step that would drop an edit wait for a step that sets it aside.
    pub(super) fn set_edits_aside(&mut self) {
        let (mut found, mut unreadable) = (Vec::new(), HashMap::new());
        for (index, fix) in &self.fixes.steps {
            let item = &self.items[*index];
            let Some(content) = self.dropped_by(item, fix).map(|path| fs::future_real_path(&path)) else { continue };
            match Edit::find(self.scan.cache.layout(), item.repo.as_ref(), &content, &item.path) {
                Ok(edit) => found.extend(edit.map(|edit| (*index, edit))),
                Err(error) => drop(unreadable.insert(item.repo.clone(), error.to_string())),
            }
        }
        // A file and its blob go together or not at all, so one that cannot be read keeps the others of its repo.
        let mut steps = std::mem::take(&mut self.fixes.steps);
        steps.retain(|(index, fix)| {
            let item = &self.items[*index];
            let Some(cause) = self.dropped_by(item, fix).and(unreadable.get(&item.repo)) else { return true };
            self.items[*index] = item.clone().kept(Reason::Unreadable, cause);
            false
        });
        let mut by_content = HashMap::new();
        for (index, edit) in found {
            let item = &mut self.items[index];
            if item.is_change() {
                item.freed_bytes = item.freed_bytes.saturating_sub(edit.stat.size);
                let set_aside = by_content.entry(edit.original.clone()).or_insert_with(|| self.set_aside(index, edit));
                self.fixes.dropped_edits.insert(index, set_aside.clone());
            }
        }
        self.fixes.steps.extend(steps);
    }

    /// The path to wrong bytes that the step removes or replaces.
    fn dropped_by(&self, item: &Item, fix: &Fix) -> Option<PathBuf> {
        match fix {
            _ if fix.drops_content() => Some(item.path.clone()),
            Fix::LinkToBlob { etag, .. } => {
                let blob = self.scan.cache.layout().repo(item.repo.as_ref()?).blob(etag);
                (!self.fixes.good_blobs.contains_key(&blob)).then_some(blob)
            }
            _ => None,
        }
    }

    fn set_aside(&mut self, dropping_item: usize, edit: Edit) -> (usize, Edit) {
        let (index, Item { repo, commit, .. }) = (self.items.len(), &self.items[dropping_item]);
        let item = Item::new(ItemKind::Other, Action::Create, Reason::Corrupt, &edit.copy);
        self.items.push(item.within(repo.as_ref(), commit.as_deref()).with_detail("the edited text is set aside here"));
        self.fixes.steps.push((index, Fix::SetAside(edit.clone())));
        (index, edit)
    }
}
