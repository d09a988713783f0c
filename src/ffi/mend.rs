//! Repairing and deduplicating.

use std::time::Duration;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{or_default, repo, required};
use super::plan::hfc_plan;
use super::repo_type::hfc_repo_type;
use super::types::{Milliseconds, Out, Owned, RepoId, kind};
use crate::change::mend::dedupe::DedupeOptions;
use crate::change::mend::repair::state::RepairOptions;

/// What to repair.
#[derive(Default)]
pub struct hfc_repair_options(RepairOptions);

impl kind::Options for hfc_repair_options {}

/// What to dedupe.
#[derive(Default)]
pub struct hfc_dedupe_options(DedupeOptions);

impl kind::Options for hfc_dedupe_options {}

/// Creates the default options, which hash the whole cache.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_repair_options_new() -> Owned<hfc_repair_options> {
    owned(hfc_repair_options::default())
}

/// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_repair_options_set_repo(
    options: Option<&mut hfc_repair_options>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.repo(repo(repo_type, repo_id)?);
        Ok(())
    })
}

/// Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then not found.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_repair_options_set_quick(options: Option<&mut hfc_repair_options>, on: bool) {
    if let Some(options) = options {
        options.0.quick(on);
    }
}

/// Keeps a ref without a snapshot if it is younger than this and a download seems to be running. The default is one
/// hour.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_repair_options_set_min_age(options: Option<&mut hfc_repair_options>, milliseconds: Milliseconds) {
    if let Some(options) = options {
        options.0.min_age(Duration::from_millis(milliseconds));
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_repair_options_free(options: Owned<hfc_repair_options>) {
    free(options);
}

/// Plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so that the
/// next download replaces it.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_repair(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_repair_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.plan_repair(&or_default(options.map(|options| &options.0)), &control_of(control))
    })
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_dedupe_options_new() -> Owned<hfc_dedupe_options> {
    owned(hfc_dedupe_options::default())
}

/// Skips files that are smaller than this. The default is 16 KiB.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_dedupe_options_set_min_size(options: Option<&mut hfc_dedupe_options>, bytes: u64) {
    if let Some(options) = options {
        options.0.min_size(bytes);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_dedupe_options_free(options: Owned<hfc_dedupe_options>) {
    free(options);
}

/// Plans to replace equal large files, written by any client, with links to one file in the shared store. Each is
/// hashed first.
///
/// `HFC_UNSUPPORTED`: sharing is switched off, there are no symlinks, or the shared store is of an unknown version.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_dedupe(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_dedupe_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.plan_dedupe(&or_default(options.map(|options| &options.0)), &control_of(control))
    })
}
