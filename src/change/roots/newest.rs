//! The roots that keep a plain prune to what has been replaced: refs, pins, newest copies, and old ones still in use.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::time::Duration;

use once_cell::unsync::{Lazy, OnceCell};

use super::set::{RootKind, Roots};
use crate::change::defaults::RECENT_USE;
use crate::disk::repo_records::RepoRecords;
use crate::fs;
use crate::model::inventory::{self, CachedModel};
use crate::model::revision::{Sizes, Snapshot};
use crate::model::select::part::FileRole;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// Linking a file into a new revision sets its access time, within about this long of the revision's last file.
const ARRIVAL: Duration = Duration::from_secs(60);

pub(super) fn add_refs_and_pins(roots: &mut Roots, info: &RepoInfo, records: &RepoRecords) {
    for revision in info.revisions() {
        match revision.refs().first() {
            Some(name) => roots.add_folder(RootKind::Ref, format_args!("the ref {name} names it"), revision.path()),
            None if !revision.is_detached() => {
                roots.add_folder(RootKind::Ref, "it is named as no commit", revision.path())
            }
            None if records.is_pinned(revision.commit()) => {
                roots.add_folder(RootKind::Pin, "it was asked for by its commit", revision.path());
            }
            None => {}
        }
    }
}

fn is_same_content(a: FileInfo, b: FileInfo) -> bool {
    let is_same_file = a.stat().inode != 0 && a.stat().is_unchanged_from(b.stat());
    is_same_file || a.blob_index().is_some_and(|index| b.blob_index() == Some(index))
}

fn was_read_after(file: FileInfo, time: i64) -> bool {
    file.stat().accessed > time && file.last_accessed().elapsed().unwrap_or_default() < RECENT_USE
}

/// Whether somebody has wanted `old` since `new` arrived. Content that both have tells little, as either may be read.
fn is_still_used(old: FileInfo, new: FileInfo, is_largest: bool) -> bool {
    if is_same_content(old, new) {
        is_largest && was_read_after(old, fs::nanoseconds(new.revision.last_modified() + ARRIVAL))
    } else {
        old.stat().modified > new.stat().modified || was_read_after(old, new.stat().modified)
    }
}

/// Adds the models that nothing replaces. Gives, for each file of weights that is replaced, one of the new weights.
fn add_models<'a>(roots: &mut Roots, models: &[CachedModel<'a>]) -> HashMap<(&'a str, &'a Path), FileInfo<'a>> {
    let mut replaced = HashMap::new();
    for model in models {
        let needed: HashSet<&str> = model.needed_versions().map(|version| version.revision.commit()).collect();
        for version in model.versions.iter().filter(|version| version.revision.is_detached()) {
            let commit = version.revision.commit();
            if !needed.contains(commit) {
                let own = version.selection().parts.iter().filter(|it| it.is_required || it.role != FileRole::Support);
                replaced.extend(own.filter_map(|part| {
                    Some((
                        (commit, version.revision.entry(part.name.as_bytes())?.name()),
                        model.best().weights().next()?,
                    ))
                }));
            } else if version.is_whole() {
                let why = format_args!("it holds the last copy of {}", model.name);
                roots.add(RootKind::Newest, why, version.files().map(|(file, _)| file.path()));
            }
        }
    }
    replaced
}

pub(super) fn add_newest<'a>(roots: &mut Roots, scan: &Scan, info: &'a RepoInfo, models: &[CachedModel<'a>]) {
    let (replaced, order) =
        (add_models(roots, models), inventory::newest_first(info.revisions(), inventory::main_of(info)));
    let named = || order.iter().filter(|revision| !revision.refs().is_empty());
    let (cache, repo, lists) = (&scan.cache, info.repo(), OnceCell::new());
    let list_of = |revision: &&RevisionInfo| {
        Snapshot { store: cache.own(), repo, path: revision.path() }.upstream_files(&|_| true)
    };
    let has = |list: &Sizes, name: &str| list.binary_search_by(|(other, _)| other.as_str().cmp(name)).is_ok();
    // Upstream has dropped a file when the list of every ref lacks it, and one of those came after the file did.
    let dropped_at = |file: FileInfo| {
        let lists: &Option<Vec<_>> = lists.get_or_init(|| named().map(list_of).collect());
        let name = file.name().to_str()?;
        let lacks = lists.as_ref()?.iter().all(|list| !has(list, name));
        named().map(|revision| revision.totals.modified).max().filter(|time| lacks && *time >= file.stat().modified)
    };
    let mut newest: HashMap<&Path, FileInfo> = HashMap::new();
    for revision in &order {
        let (mut last_copies, mut used) = (Vec::new(), None);
        let largest = revision.files().map(|file| file.size()).max();
        let (own_list, has_links) = (Lazy::new(|| list_of(revision)), revision.files().any(|file| !file.is_copy()));
        // A file that upstream never had is the user's own.
        let is_added = |file: FileInfo| {
            let is_listed = || own_list.as_ref().zip(file.name().to_str()).map(|(list, name)| has(list, name));
            file.is_copy() && is_listed().map_or(has_links, |is_listed| !is_listed)
        };
        for file in revision.files().filter(|_| revision.is_detached()) {
            let is_used = match newest.get(file.name()).or_else(|| replaced.get(&(revision.commit(), file.name()))) {
                Some(new) => is_still_used(file, *new, Some(file.size()) == largest),
                None if let Some(time) = dropped_at(file).filter(|_| !is_added(file)) => was_read_after(file, time),
                None => {
                    last_copies.push(file);
                    false
                }
            };
            used = used.or(is_used.then_some(file));
        }
        // A link into a layer that is away will work again.
        let away = revision.dangling().filter(|file| scan.may_file_return(*file) && !newest.contains_key(file.name()));
        last_copies.extend(away.filter(|_| revision.is_detached()));
        if let Some(largest) = last_copies.iter().max_by_key(|file| file.size()) {
            let others =
                if last_copies.len() > 1 { format!(" and {} more", last_copies.len() - 1) } else { String::new() };
            let why = format_args!("it holds the last copy of {}{others}", largest.name().display());
            roots.add(RootKind::Newest, why, last_copies.iter().map(FileInfo::path));
        }
        if let Some(file) = used {
            let why = format_args!("{} was used after the newer revision arrived", file.name().display());
            roots.add_folder(RootKind::StillUsed, why, revision.path());
        }
        revision.files().for_each(|file| _ = newest.entry(file.name()).or_insert(file));
    }
}
