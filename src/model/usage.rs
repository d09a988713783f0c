//! Marking a model as used, and protecting it while it is loaded.

use std::time::SystemTime;

use super::description::Model;
use super::inventory::CachedModel;
use super::select::part::{FileRole, ModelFormat};
use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::model::ModelName;
use crate::disk::cache::Cache;
use crate::fs;
use crate::write::lease::Lease;

/// How often a lease looks again for a model that was removed between the lookup and the lease.
const LEASE_ATTEMPTS: usize = 3;

/// What a model's mark is named after. A tag would not do: it can pass to another file.
fn mark_key(format: ModelFormat, first_file: &str) -> &str {
    if format == ModelFormat::Gguf { first_file } else { "" }
}

/// The times that tell when a model was last used.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    marked: Option<SystemTime>,
    downloaded: SystemTime,
    accessed: SystemTime,
}

impl Usage {
    pub fn of(cache: &Cache, model: &CachedModel) -> Self {
        let best = &model.best().selection;
        let marked = cache.read_mark(model.name.repo(), mark_key(best.format, best.first_file()));
        let (mut downloaded, mut accessed) = (SystemTime::UNIX_EPOCH, SystemTime::UNIX_EPOCH);
        // A projector is read for its siblings too.
        let weights =
            model.versions.iter().flat_map(|version| version.files()).filter(|(_, role)| *role == FileRole::Weights);
        for (file, _) in weights {
            (downloaded, accessed) = (downloaded.max(file.last_modified()), accessed.max(file.last_accessed()));
        }
        // A shared file may be much older than the download that linked it.
        if let Some((file, _)) =
            model.best().files().next().filter(|(file, _)| marked.is_none() && file.xet_hash().is_some())
            && let Ok(link) = fs::stat_entry(&file.blob_path())
        {
            downloaded = downloaded.max(fs::system_time(link.modified));
        }
        Self { marked, downloaded, accessed }
    }

    pub fn is_marked(&self) -> bool {
        self.marked.is_some()
    }

    /// Once any model is marked, access times do not count: after a backup, they would all be newer than the marks.
    pub fn last_used(&self, has_marks: bool) -> SystemTime {
        let read = if has_marks { self.marked } else { Some(self.accessed) };
        read.map_or(self.downloaded, |read| read.max(self.downloaded))
    }
}

impl Cache {
    /// Records that a model is in use now, for [`PruneOptions::by_model`](crate::PruneOptions::by_model).
    pub fn mark_used(&self, name: &ModelName) -> Result<()> {
        self.mark(&self.find_model(name)?.complete()?)
    }

    pub(crate) fn mark(&self, model: &Model) -> Result<()> {
        let first_file = model.files.first().map(|file| file.name.to_string_lossy()).unwrap_or_default();
        self.write_mark(model.name.repo(), mark_key(model.format, &first_file))
    }

    /// Finds a whole model, marks it as used, and protects its files until the lease is dropped or the process ends.
    ///
    /// A model that is not cached is [`ErrorKind::NotFound`], and one that lacks files [`ErrorKind::Incomplete`].
    pub fn lease_model(&self, name: &ModelName, control: &Control) -> Result<(Model, Lease)> {
        let attempt = || {
            let model = self.find_model(name)?.complete()?;
            let files: Vec<_> = model.files.iter().map(|file| file.name.clone()).collect();
            let lease = self.lease_in_snapshot(model.name.repo(), &model.commit, &files, control)?;
            // A cache that this user may only read still serves the model.
            let _ = self.mark(&model);
            Ok((model, lease))
        };
        let mut result: Result<_> = attempt();
        for _ in 1..LEASE_ATTEMPTS {
            if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound && error.path().is_some()) {
                result = attempt();
            }
        }
        result
    }
}
