//! Listing the cached models.

use std::collections::HashMap;

use super::description::Model;
use super::inventory::{self, CachedModel};
use super::removal::files_of;
use super::usage::Usage;
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::XetHash;
use crate::base::parallel;
use crate::change::plan::ledger::Ledger;
use crate::disk::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

impl Cache {
    /// Lists every model, whoever downloaded it, sorted by repo. Each comes from the revision that a lookup would use.
    ///
    /// It costs about as much as a [`scan`](Self::scan), and reads no header.
    ///
    /// The models of each [layer](Self::layers) follow, since lookups find them too. [`layer_of`](Self::layer_of) tells
    /// them apart by their paths, and removing them frees nothing.
    pub fn list_models(&self, control: &Control) -> Result<Vec<Model>> {
        let mut models = self.list_own_models(control)?;
        self.check_layers(control);
        for layer in self.layers_to_read() {
            let found = layer.list_own_models(control).unwrap_or_default();
            models.extend(found.into_iter().map(|model| Model { freed_bytes: 0, ..model }));
        }
        control.cancel.check().map(|()| models)
    }

    fn list_own_models(&self, control: &Control) -> Result<Vec<Model>> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let mut links: HashMap<&XetHash, usize> = HashMap::new();
        for (hash, _) in scan.repos().iter().filter(|info| !info.is_alias).flat_map(RepoInfo::shared_files) {
            *links.entry(hash).or_default() += 1;
        }
        let described = parallel::map(scan.repos(), self.threads(), |info| {
            let cached = inventory::of(self, info);
            let freed = freed_bytes(&scan, info, &cached, &links);
            let describe = |(model, freed_bytes): (&CachedModel, u64)| {
                let is_fallback = !model.best().revision.refs().iter().any(|name| name.as_str() == "main");
                (Model { freed_bytes, is_fallback, ..model.best().describe(&model.name) }, Usage::of(self, model))
            };
            cached.iter().filter(|model| model.is_listed).zip(freed).map(describe).collect::<Vec<_>>()
        });
        control.cancel.check()?;
        let has_marks = described.iter().flatten().any(|(_, usage)| usage.is_marked());
        let dated = |(model, usage): (Model, Usage)| Model { last_used: Some(usage.last_used(has_marks)), ..model };
        Ok(described.into_iter().flatten().map(dated).collect())
    }
}

/// For each listed model, the bytes that only it uses. `links` counts the links to each shared file.
fn freed_bytes(scan: &Scan, info: &RepoInfo, models: &[CachedModel], links: &HashMap<&XetHash, usize>) -> Vec<u64> {
    let listed = || models.iter().filter(|model| model.is_listed);
    if models.is_empty()
        || info.is_link
        || info.has_linked_blobs
        || info.has_linked_snapshots
        || info.has_unreadable_part
    {
        return listed().map(|_| 0).collect();
    }
    let belongings: Vec<_> = listed().map(|model| files_of(model, models)).collect();
    let mut owners = Counts::default();
    for (file, _) in belongings.iter().flatten() {
        owners.add(file.entry);
    }
    let (uses, mut freed) = (info.blob_uses(), Vec::new());
    for files in &belongings {
        let (mut ledger, mut dropped, freed) = (Ledger::new(scan), Counts::default(), freed.push_mut(0));
        for (file, _) in files.iter().filter(|(file, _)| owners.get(file.entry) == 1) {
            let leaves_repo = file.blob_index().is_none_or(|blob| dropped.add(&uses[blob]) == uses[blob] as usize);
            let leaves_disk = match file.xet_hash().and_then(|hash| links.get(hash)) {
                Some(links) => leaves_repo && dropped.add(links) == *links,
                None => leaves_repo && (file.is_copy() || file.blob().is_some_and(|blob| blob.link.is_none())),
            };
            *freed += if leaves_disk { ledger.free(file.stat()).on_disk } else { 0 };
        }
    }
    freed
}

/// How often each value was met, by its address.
#[derive(Default)]
struct Counts(HashMap<usize, usize>);

impl Counts {
    fn add<T>(&mut self, value: &T) -> usize {
        *self.0.entry(std::ptr::from_ref(value).addr()).and_modify(|count| *count += 1).or_insert(1)
    }

    fn get<T>(&self, value: &T) -> usize {
        self.0.get(&std::ptr::from_ref(value).addr()).copied().unwrap_or(0)
    }
}
