//! Copying and moving into another cache.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for};
use super::control::{control_of, hfc_control};
use super::delete::hfc_targets;
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{or_default, path, required};
use super::plan::hfc_plan;
use super::types::{FolderPath, Out, Owned, kind};
use crate::change::copy::plan::CopyOptions;

/// How to copy or move.
#[derive(Default)]
pub struct hfc_copy_options(CopyOptions);

impl kind::Options for hfc_copy_options {}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_copy_options_new() -> Owned<hfc_copy_options> {
    owned(hfc_copy_options::default())
}

/// Leaves each repo's folder needing nothing outside itself, for `tar` or a container image.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_copy_options_set_self_contained(options: Option<&mut hfc_copy_options>, on: bool) {
    if let Some(options) = options {
        options.0.self_contained(on);
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_copy_options_free(options: Owned<hfc_copy_options>) {
    free(options);
}

/// Plans a copy of repos, revisions, models and files into the cache whose root is `folder`, with their refs and trees.
/// The folder need not exist. Content that is there already is checked, and not sent again. Nothing is copied until
/// `hfc_plan_execute`.
///
/// `HFC_INVALID_ARGUMENT`: the folder overlaps this cache. `HFC_NO_SPACE`: it has too little room.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_copy(
    cache: Option<&hfc_cache>,
    targets: Option<&hfc_targets>,
    folder: FolderPath,
    options: Option<&hfc_copy_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (targets, options) = (&required("targets", targets)?.0, or_default(options.map(|options| &options.0)));
        cache_of(cache)?.plan_copy(targets, path("folder", folder)?, &options, &control_of(control))
    })
}

/// Plans what `hfc_cache_plan_copy` does, and then the removal of the targets from this cache.
///
/// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read. After
/// any interruption, the same plan made again finishes the job.
///
/// `HFC_INCOMPLETE`: it would take an unfinished download, which must be resumed or discarded first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_move(
    cache: Option<&hfc_cache>,
    targets: Option<&hfc_targets>,
    folder: FolderPath,
    options: Option<&hfc_copy_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (targets, options) = (&required("targets", targets)?.0, or_default(options.map(|options| &options.0)));
        cache_of(cache)?.plan_move(targets, path("folder", folder)?, &options, &control_of(control))
    })
}
