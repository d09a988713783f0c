//! `--dry-run`.

use std::path::Path;

use hfcache::{Download, DownloadFile, hash_file};

use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::listing::Listing;
use crate::cli::output::record::Value::Size;
use crate::cli::output::table::Layout;
use crate::cli::output::text::count;
use crate::cli::remote::cost;

fn expected_bytes(file: &DownloadFile) -> u64 {
    if file.reusable_bytes > 0 { file.expected_bytes() } else { file.content.size }
}

#[derive(Default)]
pub struct Forecast<'a> {
    pub is_forced: bool,
    pub local_dir: Option<&'a Path>,
}

impl Forecast<'_> {
    pub fn print(&self, cx: &Context, estimate: &Download) -> Result {
        let will_download = |file: &DownloadFile| -> Result<bool> {
            let lacks_bytes = || cx.cache.bytes_needed(&estimate.repo, &file.content).map(|needed| needed > 0);
            let is_lacking = !file.is_stored && (file.content.size == 0 || lacks_bytes()?);
            Ok(self.is_forced || (is_lacking && !self.is_in_folder(cx, file)?))
        };
        let rows = estimate.files.iter().map(|file| Ok((file, will_download(file)?)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let due: Vec<_> = rows.iter().filter(|(_, is_due)| *is_due).map(|(file, _)| *file).collect();
        let sum = |bytes: fn(&DownloadFile) -> u64| due.iter().copied().map(bytes).fold(0, u64::saturating_add);
        let total = cost(sum(expected_bytes), sum(|file| file.content.size));
        cx.out.line(format_args!("Would download {} ({total}) out of {}.", count(due.len(), "file"), rows.len()))?;
        Listing::new(&rows, |(file, _)| file.path.to_string())
            .column("file", Layout::Left, |(file, _)| file.path.to_string())
            .column("size", Layout::Right, |&(file, is_due)| if is_due { Size(file.content.size) } else { "-".into() })
            .field("size_bytes", |(file, _)| file.content.size)
            .field("will_download", |(_, is_due)| *is_due)
            .field("expected_bytes", |&(file, is_due)| if is_due { expected_bytes(file) } else { 0 })
            .print(&cx.out)
    }

    fn is_in_folder(&self, cx: &Context, DownloadFile { path, content, .. }: &DownloadFile) -> Result<bool> {
        let fits = |path: &std::path::PathBuf| {
            path.symlink_metadata().is_ok_and(|there| there.is_file() && there.len() == content.size)
        };
        let Some(path) = self.local_dir.map(|folder| folder.join(path.as_path())).filter(fits) else {
            return Ok(false);
        };
        let hashes = cx.work("Checking", |control| hash_file(path, control))?;
        Ok([hashes.git_sha1, hashes.sha256].contains(&content.etag))
    }
}
