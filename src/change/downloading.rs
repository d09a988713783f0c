//! The models that unfinished downloads are fetching.

use std::collections::HashMap;

use crate::base::control::Control;
use crate::base::error::Result;
use crate::model::revision::{Snapshot, as_name, offered};
use crate::model::select::tags::Listed;
use crate::read::cache::Cache;
use crate::read::scan::findings::LeftoverKind;
use crate::read::scan::result::Scan;
use crate::write::download::{Download, DownloadFile};

pub(crate) struct Downloading {
    pub download: Download,
    /// Those of which it still lacks a file.
    pub models: Vec<Listed<'static>>,
}

impl Downloading {
    pub fn files(&self) -> HashMap<&str, &DownloadFile> {
        let files = self.download.files.iter().chain(&self.download.found_files);
        files.filter_map(|file| Some((as_name(file.path.as_path())?, file))).collect()
    }

    fn new(cache: &Cache, download: Download) -> Option<Self> {
        let mut found = Self { download, models: Vec::new() };
        let (repo, files) = (&found.download.repo, found.files());
        let path = &cache.layout().repo(repo).snapshot(found.download.commit.as_ref()?);
        let list = Snapshot { store: cache.own(), repo, path }.upstream_files(&|_| true).unwrap_or_else(|| {
            let mut own: Vec<_> = files.iter().map(|(name, file)| ((*name).to_owned(), file.content.size)).collect();
            own.sort_unstable();
            own
        });
        let is_lacking = |name: &str| files.get(name).is_some_and(|file| !file.is_stored);
        let has_all = |model: &Listed| model.selection.weights().all(|part| files.contains_key(&*part.name));
        let mut models = offered(repo, &list, &[path]);
        models.retain(|model| match has_all(model) {
            true => model.selection.parts.iter().any(|part| is_lacking(&part.name)),
            false => model.selection.weights().any(|part| is_lacking(&part.name)),
        });
        // Another model may share an encoder with the one that is wanted.
        if models.iter().any(has_all) {
            models.retain(has_all);
        }
        let models = models.into_iter().map(Listed::into_owned).collect();
        found.models = models;
        Some(found).filter(|found| !found.models.is_empty())
    }
}

impl Cache {
    /// The most recently active first. `scan` tells whether there can be any.
    pub(crate) fn downloading(&self, scan: &Scan, control: &Control) -> Result<Vec<Downloading>> {
        let has_records = self.layout().download_records().read_dir().is_ok_and(|mut records| records.next().is_some());
        if !has_records && !scan.leftovers().iter().any(|leftover| leftover.kind == LeftoverKind::Partial) {
            return Ok(Vec::new());
        }
        let downloads = self.downloads(&Control::new().with_cancel(&control.cancel))?;
        Ok(downloads.into_iter().filter_map(|download| Downloading::new(self, download)).collect())
    }
}
