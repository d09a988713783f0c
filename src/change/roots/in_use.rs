//! The roots of what is going on: leases, writers and paused downloads.

use std::path::PathBuf;
use std::time::Duration;

use super::set::{RootKind, Roots};
use crate::disk::layout;
use crate::disk::repo_records::RepoRecords;
use crate::model::inventory::{CachedModel, Version};
use crate::read::cache::Cache;
use crate::read::scan::findings::Leftover;
use crate::read::scan::info::RepoInfo;
use crate::write::download::Download;

pub(crate) fn add_leases(roots: &mut Roots, info: &RepoInfo, records: &RepoRecords) {
    for (_, lease) in records.live_leases() {
        match lease {
            Some(lease) => {
                let files = lease.files.iter().map(|file| layout::join(&info.folder.snapshots(), &[file.as_ref()]));
                roots.add(RootKind::Lease, format_args!("process {} has a lease on it", lease.process), files);
            }
            None => roots.add_folder(RootKind::Lease, "another program has a lease in its repo", info.path()),
        }
    }
}

/// Whether a download is worth sparing.
pub(super) fn is_recent(cache: &Cache, download: &Download, idle_time: Duration) -> bool {
    download.last_modified.elapsed().unwrap_or_default() < idle_time && cache.is_resumable(download)
}

pub(super) fn add_downloads<'m, 'a: 'm>(
    roots: &mut Roots,
    cache: &Cache,
    info: &RepoInfo,
    (partials, downloads): (&[&Leftover], &[&Download]),
    idle_time: Duration,
    models: &dyn Fn() -> &'m [CachedModel<'a>],
) {
    let is_locked =
        |path: &&PathBuf| cache.claim_blob(Some(info.repo()), layout::etag_of_partial(path).as_ref()).is_err();
    let mut running: Vec<&PathBuf> = partials.iter().map(|partial| &partial.path).filter(is_locked).collect();
    let all_running = running.clone();
    for download in downloads {
        let Some(commit) = &download.commit else { continue };
        let files = download.files.iter().chain(&download.found_files).map(|file| info.folder.file(commit, &file.path));
        let (id, paths) = (&download.id, files.chain(download.partials.iter().cloned()));
        if download.record.is_some() && download.partials.iter().any(|partial| all_running.contains(&partial)) {
            running.retain(|partial| !download.partials.contains(partial));
            roots.add(RootKind::Writer, "a download is in progress", paths);
        } else if is_recent(cache, download, idle_time) {
            let why = format_args!("it belongs to the unfinished download {id}; resume or discard that");
            roots.add(RootKind::Download(id.clone()), why, paths);
        }
    }
    if !running.is_empty() || cache.require_no_swift_download(info.repo()).is_err() {
        // Nothing tells what it is fetching, but it has no more use for the weights of a model that is whole.
        let whole = models().iter().flat_map(|model| &model.versions).filter(|version| version.is_whole());
        roots.add_repo(
            RootKind::Writer,
            "a download is in progress",
            whole.flat_map(Version::weights).map(|it| it.path()).collect(),
        );
    }
}
