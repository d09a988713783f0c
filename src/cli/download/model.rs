//! `hfcache download org/name:TAG`.

use hfcache::{Hub, ModelName, Patterns};

use super::args::Download;
use super::selection::Selection;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::model;

impl Download {
    pub(super) fn fetch_model(&self, cx: &Context, hub: &Hub, name: &ModelName) -> Result {
        if !(self.files.is_empty() && self.patterns.include.is_empty() && self.patterns.exclude.is_empty()) {
            return Err(Failure::usage(format_args!(
                "{name} names its own files; give files or patterns with the repo alone"
            )));
        }
        if self.dry_run || self.local_dir.is_some() {
            let revision = name.revision().cloned().unwrap_or_default();
            let pin = cx.ask_hub("Resolving", |control| hub.pin(name.repo(), &revision, control))?;
            let offered = cx.ask_hub("Listing", |control| hub.list_models(&name.at(pin.clone().into()), control))?;
            let mut patterns = Patterns::new();
            for file in offered.iter().flat_map(|model| &model.files) {
                patterns.include_file(&file.name);
            }
            let selection = Selection::Snapshot(patterns, Default::default());
            return match &self.local_dir {
                Some(folder) if !self.dry_run => {
                    self.fill_folder(cx, hub, name.repo(), &pin.into(), &selection, folder)
                }
                _ => self.forecast(cx, hub, &pin, &selection),
            };
        }
        let options = self.options()?;
        model::print(cx, name, &cx.ask_hub("Downloading", |control| hub.download_model(name, &options, control))?)
    }
}
