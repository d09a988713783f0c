//! Listing the cached models.

use std::collections::{HashMap, HashSet};

use super::delete::models::{entry_of, is_documentation};
use super::downloading::Downloading;
use super::plan::ledger::Ledger;
use super::roots::set::Roots;
use super::roots::{in_use, lasting};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::names::hash::XetHash;
use crate::base::parallel;
use crate::disk::repo_records::RepoRecords;
use crate::disk::store::Store;
use crate::model::description::{Model, ModelDownload};
use crate::model::inventory::{self, CachedModel};
use crate::model::last_use;
use crate::model::select::part::FileRole;
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::FileInfo;
use crate::read::scan::run::ScanOptions;

impl Cache {
    /// Lists every model, whoever downloaded it, sorted by repo. Each comes from the revision that a lookup would use.
    /// One that is still being downloaded is among them, with its [`download`](Model::download).
    ///
    /// It costs about as much as a [`scan`](Self::scan), and reads no facts.
    ///
    /// The models of each [layer](Self::layers) follow, since lookups find them too. [`layer_of`](Self::layer_of) tells
    /// them apart by their paths, and removing them frees nothing.
    pub fn list_models(&self, control: &Control) -> Result<Vec<Model>> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        let mut models = self.models_in(self.own(), &scan);
        self.downloading(&scan, control)?.iter().for_each(|download| self.add_download(&mut models, download));
        self.check_layers(control);
        let list = |layer: &Store| Ok(self.models_in(layer, &self.scan_store(layer, &ScanOptions::new(), control)?));
        models.extend(self.in_each_layer(list).flatten().map(|model| Model { freed_bytes: 0, ..model }));
        control.cancel.check().map(|()| models)
    }

    fn models_in(&self, store: &Store, scan: &Scan) -> Vec<Model> {
        let mut links: HashMap<&XetHash, usize> = HashMap::new();
        for (hash, _) in scan.repos().iter().filter(|info| !info.is_alias).flat_map(RepoInfo::shared_files) {
            *links.entry(hash).or_default() += 1;
        }
        let described = parallel::map(scan.repos(), self.threads(), |info| {
            let cached = inventory::of(store, info);
            if cached.is_empty() {
                Vec::new()
            } else {
                Self::describe(store, info, &cached, freed_bytes(scan, info, &cached, &links))
            }
        });
        described.into_iter().flatten().collect()
    }

    fn describe(store: &Store, info: &RepoInfo, cached: &[CachedModel], freed: Vec<u64>) -> Vec<Model> {
        let (records, mut leases) = (RepoRecords::list(store.layout(), info.repo()), None);
        if records.lease_paths().next().is_some() {
            in_use::add_leases(leases.insert(Roots::new(info.path())), info, &records);
        }
        let keeps = lasting::keeps_of(info, &records).0;
        let kept: Vec<_> = keeps.iter().filter_map(|keep| lasting::reach(store, info, cached, keep)).collect();
        let describe = |(model, freed_bytes): (&CachedModel, u64)| {
            let mut weights = model.versions.iter().flat_map(|version| version.weights());
            Model {
                freed_bytes,
                is_fallback: !model.best().revision.refs().iter().any(|name| name.as_str() == "main"),
                last_used: Some(last_use::of_model(&records, model)),
                is_in_use: leases
                    .as_ref()
                    .is_some_and(|it| weights.any(|file| it.reaching(&file.path()).next().is_some())),
                is_kept: kept.iter().any(|reach| reach.includes(model.best())),
                ..model.describe(model.best())
            }
        };
        cached.iter().zip(freed).map(describe).collect()
    }

    /// Gives each model of a download its row, or adds the download to the row of the version that is here.
    fn add_download(&self, rows: &mut Vec<Model>, downloading: &Downloading) {
        let (Downloading { download, models }, files) = (downloading, downloading.files());
        let Some(commit) = &download.commit else { return };
        let (repo, snapshot) = (&download.repo, self.layout().repo(&download.repo).snapshot(commit));
        for listed in models {
            let own = || listed.selection.parts.iter().filter_map(|part| files.get(&*part.name));
            let total_bytes: u64 = own().map(|file| file.content.size).fold(0, u64::saturating_add);
            let download_bytes = own().map(|file| file.needed_bytes).fold(0, u64::saturating_add);
            let mut weights = listed.selection.weights().filter_map(|part| files.get(&*part.name));
            // A download of a whole repo has not begun with most of its models.
            if models.len() > 1 && weights.all(|file| file.needed_bytes == file.content.size) {
                continue;
            }
            let (id, is_active, held_bytes) = (download.id.clone(), download.is_active, total_bytes - download_bytes);
            let mut model = Model::new(repo, listed, &snapshot, &|name| {
                let file = name.as_path().to_str().and_then(|name| files.get(name));
                file.map_or((0, false), |file| (file.content.size, file.is_stored))
            });
            model.files.retain(|file| file.size > 0 || file.is_cached || file.role == FileRole::Weights);
            let progress = Some(ModelDownload { id, is_active, held_bytes, total_bytes });
            let range =
                rows.partition_point(|row| row.name.repo() < repo)..rows.partition_point(|row| row.name.repo() <= repo);
            let is_same = |row: &&mut Model| row.key.identity == model.key.identity || row.key.tag == model.key.tag;
            match rows[range.clone()].iter_mut().find(is_same) {
                Some(row) if row.download.is_some() => {}
                Some(row) if row.is_complete() && row.commit != commit.as_str() => {
                    (row.download, row.download_bytes) = (progress, download_bytes)
                }
                Some(row) => {
                    (row.files, row.commit, row.snapshot) = (model.files, model.commit, model.snapshot);
                    (row.download, row.download_bytes) = (progress, download_bytes);
                }
                None => {
                    let last_used = Some(download.last_modified);
                    rows.insert(
                        range.end,
                        Model { download: progress, download_bytes, last_used, freed_bytes: held_bytes, ..model },
                    );
                }
            }
        }
    }
}

/// The files that go with each model, in all revisions, unless another needs them.
fn belongings<'a>(info: &'a RepoInfo, models: &[CachedModel<'a>]) -> Vec<Vec<FileInfo<'a>>> {
    let files_of =
        |model: &CachedModel<'a>| model.versions.iter().flat_map(|it| it.files()).map(|(file, _)| file).collect();
    let mut belongings: Vec<Vec<FileInfo>> = models.iter().map(files_of).collect();
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, model) in models.iter().enumerate().filter(|_| models.len() > 1) {
        model.versions.iter().for_each(|version| holders.entry(version.revision.commit()).or_default().push(index));
    }
    // Documentation goes with the last model of the repo, or of a revision that no ref names.
    for revision in info.revisions().iter().filter(|revision| revision.entries().any(is_documentation)) {
        let owner = match holders.get(revision.commit()).map(Vec::as_slice) {
            None if models.len() == 1 => 0,
            Some([only]) if revision.is_detached() => *only,
            _ => continue,
        };
        let version = models[owner].version_in(revision.commit());
        let own: HashSet<_> = version.iter().flat_map(|it| it.files()).map(|(file, _)| entry_of(file)).collect();
        let rest = || revision.entries().filter(|file| !own.contains(&entry_of(*file)));
        if rest().all(is_documentation) {
            belongings[owner].extend(rest());
        }
    }
    belongings
}

/// For each model, the bytes that only it uses. `links` counts the links to each shared file.
fn freed_bytes(scan: &Scan, info: &RepoInfo, models: &[CachedModel], links: &HashMap<&XetHash, usize>) -> Vec<u64> {
    if info.is_link || info.has_linked_blobs || info.has_linked_snapshots || info.has_unreadable_part {
        return vec![0; models.len()];
    }
    let (belongings, mut owners) = (belongings(info, models), Counts::default());
    for file in belongings.iter().flatten().filter(|_| models.len() > 1) {
        owners.add(file.entry);
    }
    let (uses, mut freed) = (info.blob_uses(), Vec::new());
    for files in &belongings {
        let (mut ledger, mut dropped, freed) = (Ledger::new(scan), Counts::default(), freed.push_mut(0));
        for file in files.iter().filter(|file| owners.get(file.entry) <= 1) {
            let leaves_repo =
                file.blob_index().is_none_or(|blob| uses[blob] == 1 || dropped.add(&uses[blob]) == uses[blob] as usize);
            let leaves_disk = match file.xet_hash().and_then(|hash| links.get(hash)) {
                Some(links) => leaves_repo && (*links == 1 || dropped.add(links) == *links),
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
