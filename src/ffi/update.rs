//! Updating.
//!
//! Cached files are compared with the Hub's by hash. An update fetches only new versions of cached files, and moves
//! each ref once all its new files are whole. The old versions stay until you remove them.

use std::collections::HashSet;
use std::ffi::{CString, c_char};

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for, call_for_effect};
use super::control::{control_of, hfc_control};
use super::download::hfc_download_options;
use super::error::hfc_status;
use super::guard::free;
use super::hub::{hfc_hub, hub_of};
use super::input::{optional, or_default, parsed, repo, required};
use super::output::{Table, c_path, lend};
use super::plan::hfc_plan;
use super::repo_type::hfc_repo_type;
use super::row::copy_rows;
use super::tree::hfc_tree;
use super::types::{Index, Nullable, Out, OutIfWanted, Owned, RepoId, RevisionOrMain, Rows, Text, kind};
use crate::base::error::Result;
use crate::base::names::hash::Commit;
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::change::update::compare::{Update, UpdateState};

/// How something that is held differs from upstream.
pub type hfc_update_state = u32;
/// Its content has changed, and an update fetches it.
pub const HFC_UPDATE_CHANGED: hfc_update_state = 0;
/// Only files beside a repo's models have changed, such as the README.
pub const HFC_UPDATE_INCIDENTAL: hfc_update_state = 1;
/// It is gone or renamed upstream. The old copy stays.
pub const HFC_UPDATE_GONE: hfc_update_state = 2;
/// The Hub has no such repo or ref, or does not show it to this user.
pub const HFC_UPDATE_UNAVAILABLE: hfc_update_state = 3;

codes!(UpdateStates: UpdateState as hfc_update_state, "state" {
    Changed = HFC_UPDATE_CHANGED,
    Incidental = HFC_UPDATE_INCIDENTAL,
    Gone = HFC_UPDATE_GONE,
    Unavailable = HFC_UPDATE_UNAVAILABLE,
});

/// A model, or the other files of a repo, that upstream no longer has as they are held.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_update_info {
    /// The model's name, or NULL for the files that belong to no model, as in a dataset.
    pub model: Nullable<Text>,
    /// The repo.
    pub repo_id: RepoId,
    /// The ref that was compared.
    pub ref_name: Text,
    /// The revision that holds it now.
    pub old_commit: Text,
    /// The commit that the ref names upstream, or NULL when that is unavailable.
    pub new_commit: Nullable<Text>,
    /// What has changed or is gone, for people.
    pub detail: Text,
    /// The bytes to fetch. A projector that several models use counts for the first of them.
    pub download_bytes: u64,
    /// The type of the repo.
    pub repo_type: hfc_repo_type,
    /// How it differs.
    pub state: hfc_update_state,
    /// The part of `download_bytes` that a check expects to come over the network. The old version has the rest.
    pub expected_bytes: u64,
}

/// What differs from upstream.
pub struct hfc_update_list {
    updates: Vec<Update>,
    rows: Table<hfc_update_info>,
    files: Vec<CString>,
}

impl kind::Object for hfc_update_list {}

impl From<Vec<Update>> for hfc_update_list {
    fn from(updates: Vec<Update>) -> Self {
        let rows = Table::new(&updates, |update, strings| {
            let (repo_type, repo_id) = strings.repo(Some(&update.repo));
            hfc_update_info {
                model: strings.optional(update.model.as_ref().map(ModelName::to_string)),
                repo_id,
                ref_name: strings.text(update.ref_name.as_str()),
                old_commit: strings.text(&update.old_commit),
                new_commit: strings.optional(update.new_commit.as_ref().map(Commit::as_str)),
                detail: strings.text(&update.detail),
                download_bytes: update.download_bytes,
                repo_type,
                state: UpdateStates::encode(update.state),
                expected_bytes: update.expected_bytes(),
            }
        });
        let mut seen = HashSet::new();
        let files = updates.iter().flat_map(|update| &update.files).filter(|name| seen.insert(name.as_path()));
        Self { files: files.map(|name| c_path(name.as_path())).collect(), rows, updates }
    }
}

unsafe fn one_or_all(repo_type: hfc_repo_type, repo_id: *const c_char) -> Result<Option<Repo>> {
    (!repo_id.is_null()).then(|| repo(repo_type, repo_id)).transpose()
}

/// Lists what has changed upstream, for each ref of a repo or, when `repo_id` is NULL, of every repo. It writes
/// nothing, and a new README is no reason for a row.
///
/// `HFC_NOT_FOUND`: the repo is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_outdated(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: Nullable<RepoId>,
    control: Option<&hfc_control>,
    out: Out<hfc_update_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || hub_of(hub)?.outdated(one_or_all(repo_type, repo_id)?.as_slice(), &control_of(control)))
}

/// Fetches the new versions of what a repo holds or, when `repo_id` is NULL, every repo, and lists what differed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_update(
    hub: Option<&hfc_hub>,
    repo_type: hfc_repo_type,
    repo_id: Nullable<RepoId>,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: OutIfWanted<hfc_update_list>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.update(one_or_all(repo_type, repo_id)?.as_slice(), &options, &control_of(control))
    })
}

/// Compares what a ref holds with a newer commit's file list that you have fetched yourself. `name` is the ref, or NULL
/// for "main".
///
/// To update, store each `hfc_update_list_file` under that commit, write the tree, and then set the ref.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_updates_in_tree(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    name: RevisionOrMain,
    commit: Text,
    tree: Option<&hfc_tree>,
    control: Option<&hfc_control>,
    out: Out<hfc_update_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (repo, name) = (repo(repo_type, repo_id)?, optional("name", name)?.unwrap_or_default());
        let (commit, tree) = (parsed("commit", commit)?, &required("tree", tree)?.tree);
        cache_of(cache)?.updates_in_tree(&repo, &name, &commit, tree, &control_of(control))
    })
}

/// Plans the removal of the old versions of what was updated.
///
/// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_plan_delete_superseded(
    cache: Option<&hfc_cache>,
    list: Option<&hfc_update_list>,
    control: Option<&hfc_control>,
    out: Out<hfc_plan>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.plan_delete_superseded(&required("list", list)?.updates, &control_of(control))
    })
}

/// Copies the differences: one for each model, or repo without one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_update_list_copy(
    list: Option<&hfc_update_list>,
    first: usize,
    rows: Rows<hfc_update_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || list.map(|list| list.rows.starting_at(first)))
}

/// Returns each file that the new revision needs, changed or not, after `hfc_cache_updates_in_tree`. NULL past the end.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_update_list_file(list: Option<&hfc_update_list>, index: Index) -> Text {
    lend(list.and_then(|list| list.files.get(index)))
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_update_list_free(list: Owned<hfc_update_list>) {
    free(list);
}
