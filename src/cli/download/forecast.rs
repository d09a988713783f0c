//! `--dry-run`.

use hfcache::{Content, Hub, Pin, RepoPath, Revision, TreeEntry, format_size};

use super::args::Download;
use super::folder::is_listed_file;
use super::selection::Selection;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::output::listing::Listing;
use crate::cli::output::table::Layout;
use crate::cli::output::text::count;

impl Download {
    pub(super) fn forecast(&self, cx: &Context, hub: &Hub, pin: &Pin, selection: &Selection) -> Result {
        let (repo, revision) = (pin.repo(), Revision::from(pin.clone()));
        let tree = match cx.cache.read_tree(repo, pin.commit())? {
            Some(tree) => tree,
            None => cx.ask_hub("Listing", |control| hub.tree(repo, &revision, control))?,
        };
        selection.require_names_in(&tree, pin)?;
        let will_download = |path: &RepoPath, entry: &TreeEntry| -> Result<bool> {
            let is_there =
                cx.cache.resolve(repo, &revision, path)?.cached().is_some_and(|file| file.size() == entry.size);
            let lacks_bytes = || cx.cache.bytes_needed(repo, &Content::from(entry)).map(|needed| needed > 0);
            let in_folder = || match &self.local_dir {
                Some(folder) => is_listed_file(cx, &folder.join(path.as_path()), entry),
                None => Ok(false),
            };
            Ok(self.force_download || (!is_there && (entry.size == 0 || lacks_bytes()?) && !in_folder()?))
        };
        let selected = tree.iter().filter(|(path, _)| selection.selects(path));
        let rows = selected.map(|(path, entry)| Ok((path, entry.size, will_download(path, entry)?)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        if rows.is_empty() && !tree.is_empty() {
            let (name, files) = (pin.requested(), count(tree.len(), "file"));
            return Err(Failure::failed(format_args!(
                "{repo}@{name} has {files}, and none is selected; check the patterns"
            )));
        }
        let sizes: Vec<_> = rows.iter().filter(|(.., is_due)| *is_due).map(|(_, size, _)| *size).collect();
        let total = format_size(sizes.iter().copied().fold(0, u64::saturating_add));
        cx.out.line(format_args!("Would download {} ({total}) out of {}.", count(sizes.len(), "file"), rows.len()))?;
        Listing::new(&rows, |(path, ..)| path.to_string())
            .column("file", Layout::Left, |(path, ..)| path.to_string())
            .column("size", Layout::Right, |&(_, size, is_due)| if is_due { format_size(size) } else { "-".into() })
            .field("size_bytes", |(_, size, _)| *size)
            .field("will_download", |(.., is_due)| *is_due)
            .print(&cx.out)
    }
}
