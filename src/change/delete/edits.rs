//! Setting people's edits aside before a removal that did not name them.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use once_cell::unsync::Lazy;

use crate::base::control::Control;
use crate::base::encoding;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, EtagKind};
use crate::change::plan::item::{Intent, Item, ItemKind};
use crate::disk::edits::{Edit, may_be_edit};
use crate::disk::tree;
use crate::fs::hashing;
use crate::model::select::kind::{Kind, kind_of};
use crate::read::cache::Cache;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::FileInfo;

/// Of a large dataset, only the most recently changed files are read. An edit is among the first of those.
const MOST_FILES: usize = 1000;
const MOST_BYTES: u64 = 200_000_000;

/// Copies the edited text that `items` are about to take from a repo. Gives the revisions for which that has failed.
pub(super) fn set_aside<'i>(
    cache: &Cache,
    info: &RepoInfo,
    items: impl Iterator<Item = &'i Item>,
    control: &Control,
) -> Vec<(&'i str, Error)> {
    let mut going: BTreeMap<&str, Vec<FileInfo>> = BTreeMap::new();
    for item in items.filter(|item| !matches!(item.intent, Intent::Named | Intent::Implied)) {
        let Some((commit, revision)) = item.commit.as_deref().and_then(|it| Some((it, info.revision(it)?))) else {
            continue;
        };
        let files = going.entry(commit).or_default();
        match (item.kind, item.path.strip_prefix(revision.path())) {
            (ItemKind::Revision, _) => files.extend(revision.files()),
            (ItemKind::File, Ok(name)) => files.extend(revision.entry(&encoding::with_slashes(name))),
            _ => {}
        }
    }
    let failure = |(commit, files)| Some((commit, set_aside_in(cache, info, files, control).err()?));
    going.into_iter().filter_map(failure).collect()
}

/// `files` are of one revision.
fn set_aside_in(cache: &Cache, info: &RepoInfo, mut files: Vec<FileInfo>, control: &Control) -> Result<()> {
    // OpenVINO's graph is text.
    let is_binary_weights =
        |name: &str| matches!(kind_of(name), Kind::Gguf | Kind::Weights(_)) && !name.ends_with(".xml");
    files.retain(|file| !is_binary_weights(&file.name().to_string_lossy()));
    files.sort_by_key(|file| Reverse(file.stat().modified));
    let Some(revision) = files.first().map(|file| file.revision) else { return Ok(()) };
    let listed = Lazy::new(|| tree::read_at(&info.folder.tree(&Commit::from_hex(revision.commit())?)).ok()?);
    let (has_links, mut bytes_read) = (revision.files().any(|file| !file.is_copy()), 0);
    let mut find = |file: FileInfo| {
        if bytes_read > MOST_BYTES || !may_be_edit(&file.path())? {
            return Ok(None);
        }
        bytes_read += file.size();
        let is_changed = match file.etag().or_else(|| Some(listed.as_ref()?.get(&file.repo_path()?)?.etag().clone())) {
            Some(etag) if etag.kind() == EtagKind::Opaque => false,
            Some(etag) => !hashing::has_etag(&file.path(), &etag, &mut |_| control.cancel.check())?,
            // The user has added it, or an editor that saves by renaming has put it in place of a link.
            None => file.is_copy() && (has_links || listed.is_some()),
        };
        if is_changed { Edit::find(cache.layout(), Some(info.repo()), &file.path(), file.name()) } else { Ok(None) }
    };
    for (file, name) in files.into_iter().take(MOST_FILES).filter_map(|file| Some((file, file.repo_path()?))) {
        match find(file) {
            Ok(Some(edit)) => edit.set_aside_with_notice(cache.layout(), info.repo(), &name, control)?,
            // A file that this user may not read is no edit of theirs.
            Err(error) if error.kind() != ErrorKind::PermissionDenied => return Err(error),
            _ => {}
        }
    }
    Ok(())
}
