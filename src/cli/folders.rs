//! What `assets` and `xet` have in common: listing folders, and removing some after asking.

use std::path::Path;
use std::time::SystemTime;

use hfcache::{Control, Folder, FolderUsage, human_size};

use super::change::consent::Consent;
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::listing::Listing;
use super::output::record::Record;
use super::output::record::Value::Size;
use super::output::table::Layout::{Left, Right};
use super::output::table::Table;
use super::output::text::{ago, count, escape};
use super::suggest;

fn size_of(folders: &[FolderUsage]) -> u64 {
    folders.iter().map(|folder| folder.size).sum()
}

/// Locates a folder beside the cache, which only `variable` moves.
pub fn top<'a>(cx: &'a Context, folder: Folder, variable: &str) -> Result<&'a Path> {
    let top = &cx.cache.folder(folder)?.value;
    if cx.is_cache_named() {
        cx.out.warn(format_args!("--cache-dir does not move {}; set {variable} to work on another", top.display()));
    }
    Ok(top)
}

pub fn print_path(cx: &Context, path: &Path) -> Result {
    cx.out.path(path, &Record::new().with("path", path))
}

pub fn list(cx: &Context, top: &Path, folders: &[FolderUsage]) -> Result {
    let now = SystemTime::now();
    Listing::new(folders, |folder| folder.name.clone())
        .column("id", Left, |folder| folder.name.as_str())
        .column("size", Right, |folder| Size(folder.size))
        .column("files", Right, |folder| folder.file_count)
        .column("last_modified", Left, |folder| ago(folder.last_modified, now))
        .field("size_bytes", |folder| folder.size)
        .field("last_modified_seconds", |folder| folder.last_modified)
        .field("path", |folder| folder.path.as_path())
        .print(&cx.out)?;
    if folders.is_empty() {
        return cx.out.line(format_args!("Nothing is kept in {}.", top.display()));
    }
    cx.out.line("")?;
    cx.out.line(format_args!(
        "{}, {} in {}.",
        count(folders.len(), "folder"),
        human_size(size_of(folders)),
        top.display()
    ))
}

/// The folders that are `name` or lie below it. To name none is a failure.
pub fn select(name: &str, folders: Vec<FolderUsage>) -> Result<Vec<FolderUsage>> {
    let (chosen, others): (Vec<_>, _) =
        folders.into_iter().partition(|folder| !name.is_empty() && Path::new(&folder.name).starts_with(name));
    if !chosen.is_empty() {
        return Ok(chosen);
    }
    let depth = name.split('/').count();
    let mut names: Vec<_> =
        others.iter().map(|folder| folder.name.split('/').take(depth).collect::<Vec<_>>().join("/")).collect();
    names.dedup();
    let hint = suggest::did_you_mean(&suggest::nearest(name, names, String::clone));
    Err(Failure::failed(format_args!("nothing is kept under the name {name:?}")).with_hints(hint))
}

/// `delete` removes the folders, and gives the bytes that it freed.
pub fn remove(
    cx: &Context,
    consent: &Consent,
    top: &Path,
    folders: &[FolderUsage],
    delete: impl FnOnce(&Control) -> hfcache::Result<u64>,
) -> Result {
    let (summary, size) = (count(folders.len(), "folder"), size_of(folders));
    if !folders.is_empty() {
        let mut table = Table::new([Right, Left]).indented();
        folders.iter().for_each(|folder| table.push([human_size(folder.size), folder.name.clone()]));
        consent.show(cx, |out| {
            writeln!(out, "Plan: delete {summary} in {}; free {}.", escape(&top.to_string_lossy()), human_size(size))?;
            table.write(out)
        })?;
    }
    let (sentence, record) = if consent.dry_run {
        let record = Record::new().with("dry_run", true).with("folders", folders.len()).with_size("size", size);
        ("Dry run: nothing was changed.".into(), record)
    } else {
        let freed =
            if folders.is_empty() { 0 } else { consent.ask().and_then(|()| Ok(cx.work("Deleting", delete)?))? };
        let record = Record::new().with("folders_deleted", folders.len()).with_size("freed", freed);
        (format!("Deleted {summary}; freed {}.", human_size(freed)), record)
    };
    cx.out.result(if folders.is_empty() { "Nothing to delete." } else { &sentence }, &record)
}
