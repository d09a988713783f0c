//! Deleting and pruning.

use std::time::Duration;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{optional_text, or_default, parsed, repo, repo_path, required, text};
use super::plan::hfc_plan;
use super::repo_type::hfc_repo_type;
use super::types::{Each, Milliseconds, Nullable, Out, Owned, RepoId, Text, ZeroIsDefault, kind};
use crate::change::delete::named::DeleteOptions;
use crate::change::delete::prune::PruneOptions;
use crate::change::target::Target;

/// A list of things to delete, copy or move. Repo ids are case-sensitive here, and hashes are not.
#[derive(Default)]
pub struct hfc_targets(pub(super) Vec<Target>);

/// How to delete.
#[derive(Default)]
pub struct hfc_delete_options(DeleteOptions);

impl kind::Options for hfc_delete_options {}

/// What to prune.
#[derive(Default)]
pub struct hfc_prune_options(PruneOptions);

impl kind::Options for hfc_prune_options {}

/// Creates an empty list of targets.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_targets_new() -> Owned<hfc_targets> {
    owned(hfc_targets::default())
}

/// Adds a target as a user would type it: "org/name", "dataset/org/name", "org/name:TAG", "org/name@HASH", a commit of
/// 40 or 64 hex digits or its first 4 or more, "hf://org/name/FILE", "download/ID", or a URL of the Hub.
/// `HFC_INVALID_ARGUMENT`: it is none of these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_add(
    targets: Option<&mut hfc_targets>,
    target: Text,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("targets", targets)?.0.push(parsed("target", target)?);
        Ok(())
    })
}

/// Adds one model, with the files that no other model needs. Its unfinished download goes too. No default is
/// ever taken: a name that fits several held models makes the plan fail with `HFC_AMBIGUOUS`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_add_model(
    targets: Option<&mut hfc_targets>,
    model: Text,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("targets", targets)?.0.push(Target::Model(parsed("model", model)?));
        Ok(())
    })
}

/// Adds a whole repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_add_repo(
    targets: Option<&mut hfc_targets>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("targets", targets)?.0.push(Target::Repo(repo(repo_type, repo_id)?));
        Ok(())
    })
}

/// Adds one revision: a full or short hash, or a ref. `repo_id` may be NULL, to search every repo for a hash.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_add_revision(
    targets: Option<&mut hfc_targets>,
    repo_type: hfc_repo_type,
    repo_id: Nullable<RepoId>,
    revision: Text,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let repo = (!repo_id.is_null()).then(|| repo(repo_type, repo_id)).transpose()?;
        required("targets", targets)?
            .0
            .push(Target::Revision { repo, revision: text("revision", revision)?.to_owned() });
        Ok(())
    })
}

/// Adds one file. `revision` is a hash or a ref, or NULL for every cached revision.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_add_file(
    targets: Option<&mut hfc_targets>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: Nullable<Text>,
    filename: Text,
    error: OutError,
) -> hfc_status {
    call(error, || {
        let (repo, revision) = (repo(repo_type, repo_id)?, optional_text("revision", revision)?.map(str::to_owned));
        required("targets", targets)?.0.push(Target::File { repo, revision, path: repo_path(filename)? });
        Ok(())
    })
}

/// Frees the targets. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_targets_free(targets: Owned<hfc_targets>) {
    free(targets);
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_delete_options_new() -> Owned<hfc_delete_options> {
    owned(hfc_delete_options::default())
}

/// When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no lock
/// may be writing them. The default is one hour.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_delete_options_set_min_age(options: Option<&mut hfc_delete_options>, milliseconds: Milliseconds) {
    if let Some(options) = options {
        options.0.min_age(Duration::from_millis(milliseconds));
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_delete_options_free(options: Owned<hfc_delete_options>) {
    free(options);
}

/// Plans the removal of repos, revisions and files, with the blobs and shared files that only they use. Nothing is
/// removed until `hfc_plan_execute`.
///
/// A target that is not cached is not an error: it becomes an item with `HFC_REASON_NOT_CACHED`, and
/// `hfc_report_is_complete` is false. Removing a repo's last model, last
/// revision or last file removes the repo, with its refs.
///
/// `HFC_AMBIGUOUS`: a short hash fits several revisions, or a name several models, which the message names.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_delete(
    cache: Option<&hfc_cache>,
    targets: Option<&hfc_targets>,
    options: Option<&hfc_delete_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.plan_delete(
            &required("targets", targets)?.0,
            &or_default(options.map(|options| &options.0)),
            &control_of(control),
        )
    })
}

/// Creates the default options.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_new() -> Owned<hfc_prune_options> {
    owned(hfc_prune_options::default())
}

/// Also evicts the least recently used models, and revisions that have none, until the cache with its partial downloads
/// is at most this large. See `hfc_plan_meets_cap`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_max_size(options: Option<&mut hfc_prune_options>, bytes: u64) {
    if let Some(options) = options {
        options.0.max_size(bytes);
    }
}

/// Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may be
/// writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days, unless this
/// is set below the default.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_min_age(options: Option<&mut hfc_prune_options>, milliseconds: Milliseconds) {
    if let Some(options) = options {
        options.0.min_age(Duration::from_millis(milliseconds));
    }
}

/// With `hfc_prune_options_set_detached`, still spares a revision that has the last copy of a model or a file.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_keep_last_copy(options: Option<&mut hfc_prune_options>, on: bool) {
    if let Some(options) = options {
        options.0.keep_last_copy(on);
    }
}

/// Also removes every other revision that no ref names, as `hf cache prune` does, unless it is in use or kept.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_detached(options: Option<&mut hfc_prune_options>, on: bool) {
    if let Some(options) = options {
        options.0.detached(on);
    }
}

/// Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_prune_options_protect(
    options: Option<&mut hfc_prune_options>,
    repo_type: hfc_repo_type,
    repo_id: Each<RepoId>,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("options", options)?.0.protect(repo(repo_type, repo_id)?);
        Ok(())
    })
}

/// Evicts until this many bytes of the cache have gone.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_free_bytes(options: Option<&mut hfc_prune_options>, bytes: ZeroIsDefault<u64>) {
    if let Some(options) = options {
        options.0.free(bytes);
    }
}

/// Removes the least recently used models until a download of this many bytes fits on the disk, and under the size cap
/// if there is one. When it cannot be made to fit, no model is removed, and `hfc_plan_meets_cap` is false.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_make_room(options: Option<&mut hfc_prune_options>, bytes: ZeroIsDefault<u64>) {
    if let Some(options) = options {
        options.0.make_room(bytes);
    }
}

/// Evicts all that has not been used for this long.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_prune_options_set_older_than(
    options: Option<&mut hfc_prune_options>,
    milliseconds: Milliseconds,
) {
    if let Some(options) = options {
        options.0.older_than(Duration::from_millis(milliseconds));
    }
}

/// Frees the options. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_prune_options_free(options: Owned<hfc_prune_options>) {
    free(options);
}

/// Plans the removal of leftovers, and of revisions that newer ones have replaced and that nobody has used since. With
/// no options, no model that loads now is lost. What is leased, kept or exported stays under every option.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_prune(
    cache: Option<&hfc_cache>,
    options: Option<&hfc_prune_options>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.plan_prune(&or_default(options.map(|options| &options.0)), &control_of(control))
    })
}
