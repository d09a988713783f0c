//! `hfcache duplicates`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use hfcache::{Duplicate, human_size};

use super::context::Context;
use super::failure::Result;
use super::folder_arg;
use super::output::listing::Listing;
use super::output::record::Value::Size;
use super::output::table::Layout::{Left, Right};
use super::output::text::count;

/// List the files that both the cache and another app hold
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache duplicates
  hfcache duplicates ~/ComfyUI/models --json")]
pub struct Duplicates {
    /// The folders to compare with [default: those of Ollama and LM Studio]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    folders: Vec<PathBuf>,
}

impl Duplicates {
    pub fn run(self, cx: &Context) -> Result {
        folder_arg::require_all(&self.folders)?;
        let folders = if self.folders.is_empty() { cx.cache.other_app_folders() } else { self.folders };
        if folders.is_empty() {
            cx.out.hint("neither Ollama nor LM Studio has a folder here; name the folders to compare with");
        }
        let found = cx.work("Comparing", |control| cx.cache.find_duplicates(&folders, control))?;
        Listing::new(&found, |file: &Duplicate| file.path.display().to_string())
            .column("id", Left, |file| file.repo.to_string())
            .column("size", Right, |file| Size(file.size))
            .column("path", Left, |file| file.path.as_path())
            .field("cached_path", |file| file.cached_path.as_path())
            .field("size_bytes", |file| file.size)
            .print(&cx.out)?;
        cx.mention_wrong_root();
        let size = human_size(found.iter().map(|file| file.size).sum());
        match found.len() {
            _ if !cx.out.is_prose() => Ok(()),
            0 => cx.out.line("No file is held twice."),
            files => {
                cx.out.line("")?;
                cx.out.line(format_args!("{} held twice, {size} in all.", count(files, "file")))
            }
        }
    }
}
