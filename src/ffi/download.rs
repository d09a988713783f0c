//! Downloading from the Hub.

use super::call::{OutError, call, call_for_effect};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::hub::{hfc_hub, hub_of};
use super::input::{or_default, path, repo, repo_path, required, revision_or_main};
use super::lookup::{hfc_cached_file, hfc_lookup};
use super::patterns::hfc_patterns;
use super::pin::{hfc_pin, revision_of};
use super::repo_type::hfc_repo_type;
use super::snapshot::hfc_snapshot;
use super::types::{Each, FolderPath, Holding, OutIfWanted, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::pull::options::DownloadOptions;

/// What to download.
#[derive(Default)]
pub struct hfc_download_options(pub(super) DownloadOptions);

impl kind::Options for hfc_download_options {}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_options_new() -> Owned<hfc_download_options> {
    owned(hfc_download_options::default())
}

/// Selects which files of a snapshot to download, or all for NULL. The patterns are copied. For a model, they add files of
/// the repo, or drop any but its weights. Downloading a single file ignores them.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_options_set_patterns(
    options: Option<&mut hfc_download_options>,
    patterns: Option<&hfc_patterns>,
) {
    if let Some(options) = options {
        options.0.patterns(patterns.map(|patterns| patterns.0.clone()).unwrap_or_default());
    }
}

/// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_options_set_force(options: Option<&mut hfc_download_options>, on: bool) {
    if let Some(options) = options {
        options.0.force(on);
    }
}

/// Puts real files into `folder`, as `hf download --local-dir` does, and adds nothing to the cache. What the cache has
/// is cloned or copied. A selected file that is there with other content is replaced, and set aside if it was edited.
/// The result's path is in `folder`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_options_set_local_dir(
    options: Option<&mut hfc_download_options>,
    folder: FolderPath,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.local_dir(path("folder", folder)?);
        Ok(())
    })
}

/// Adds a folder whose files are tried before the network, as `hfc_cache_reuse` does. A notice gives the bytes reused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_options_add_reuse_folder(
    options: Option<&mut hfc_download_options>,
    folder: Each<FolderPath>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.reuse(path("folder", folder)?);
        Ok(())
    })
}

/// Removes the old version of a model once the new one is whole. What is leased stays.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_options_set_replace_old(options: Option<&mut hfc_download_options>, on: bool) {
    if let Some(options) = options {
        options.0.replace_old(on);
    }
}

/// Makes room first: evicts the least recently used models until the download fits on the disk, and leaves the cache at
/// no more than this many bytes. Give the highest number for the disk alone.
///
/// The room is reserved against other downloads that make room, in any process. When it cannot be made, nothing is
/// evicted, and the download fails with `HFC_NO_SPACE`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_download_options_set_max_size(options: Option<&mut hfc_download_options>, bytes: u64) {
    if let Some(options) = options {
        options.0.make_room(bytes);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_download_options_free(options: Owned<hfc_download_options>) {
    free(options);
}

/// Downloads a file unless it is cached, resuming any partial download. `revision` may be NULL for "main". Cancelling
/// keeps the partial download.
///
/// `HFC_ENTRY_NOT_FOUND`: the revision has no such file. `HFC_MISMATCH`: the server sent wrong bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_download_file(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    filename: Text,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.download_file(
            &repo(repo_type, repo_id)?,
            &revision_or_main(revision)?,
            &repo_path(filename)?,
            &options,
            &control_of(control),
        )
    })
}

/// Works like `hfc_hub_download_file`, at the pinned commit. A file that is cached costs no request.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_download_file_pinned(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    pin: Option<&hfc_pin>,
    filename: Text,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_lookup>, hfc_cached_file>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.download_file(
            &repo(repo_type, repo_id)?,
            &revision_of(pin)?,
            &repo_path(filename)?,
            &options,
            &control_of(control),
        )
    })
}

/// Fetches the selected files of a revision in parallel, and moves its ref last. `revision` may be NULL for "main".
///
/// `HFC_INCOMPLETE`: the Hub cannot be reached, and the cached snapshot lacks the files that the error lists.
/// `HFC_ENTRY_NOT_FOUND`: the patterns select no file. `HFC_NO_SPACE`: the files would not fit, and none was fetched.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_download_snapshot(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_snapshot>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.download_snapshot(&repo(repo_type, repo_id)?, &revision_or_main(revision)?, &options, &control_of(control))
    })
}

/// Works like `hfc_hub_download_snapshot`, at the pinned commit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_download_snapshot_pinned(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    pin: Option<&hfc_pin>,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_snapshot>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.download_snapshot(&repo(repo_type, repo_id)?, &revision_of(pin)?, &options, &control_of(control))
    })
}
