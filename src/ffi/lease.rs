//! Protecting a loaded model.
//!
//! While a lease lives, no plan of this library removes its files, in any process: the plan lists them as kept, with
//! HFC_REASON_LEASED. A lease ends with its process, also after a crash. Other clients do not know of it.

use std::ptr::null_mut;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for, set};
use super::control::{control_of, hfc_control};
use super::error::hfc_status;
use super::guard::{free, owned};
use super::input::{parsed, repo, repo_path, revision_or_main};
use super::model::hfc_model_list;
use super::model_rows::hfc_model_info;
use super::repo_type::hfc_repo_type;
use super::types::{Holding, Out, OutIfWanted, Owned, RepoId, RevisionOrMain, Text, kind};
use crate::model::find::ModelLookup;
use crate::write::lease::Lease;

/// Keeps removals away from some files, until it is freed.
pub struct hfc_lease(Lease);

impl kind::Guard for hfc_lease {}

impl From<Lease> for hfc_lease {
    fn from(lease: Lease) -> Self {
        Self(lease)
    }
}

/// Finds a whole model, marks it as used, and leases its files. `*found` is the model to load. Keep the lease until the
/// model is unloaded.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_lease_model(
    cache: Option<&hfc_cache>,
    model: Text,
    control: Option<&hfc_control>,
    found: Holding<OutIfWanted<hfc_model_list>, hfc_model_info>,
    out: Out<hfc_lease>,
    error: OutError,
) -> hfc_status {
    set(found, null_mut());
    call_for(error, out, || {
        let (model, lease) = cache_of(cache)?.lease_model(&parsed("model", model)?, &control_of(control))?;
        if !found.is_null() {
            found.write(owned(ModelLookup::Complete(model).into()));
        }
        Ok(lease)
    })
}

/// Leases one cached file.
///
/// `revision` may be NULL for "main". Give the commit, so that the file that you open is the one that is protected.
///
/// `HFC_NOT_FOUND`: the file is not cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_lease_file(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    revision: RevisionOrMain,
    filename: Text,
    control: Option<&hfc_control>,
    out: Out<hfc_lease>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (repo, revision) = (repo(repo_type, repo_id)?, revision_or_main(revision)?);
        cache_of(cache)?.lease_files(&repo, &revision, &[repo_path(filename)?], &control_of(control))
    })
}

/// Returns false when the lease protects nothing: the cache is read-only or full, or its file system has no locks.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_lease_is_effective(lease: Option<&hfc_lease>) -> bool {
    lease.is_some_and(|lease| lease.0.is_effective())
}

/// Ends the lease. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_lease_free(lease: Owned<hfc_lease>) {
    free(lease);
}

/// Records that a model is in use now, so that a size cap takes it last. A lease and a download do this too.
///
/// `HFC_NOT_FOUND`: the model is not cached. `HFC_INCOMPLETE`: it lacks the files that the error lists.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_mark_used(cache: Option<&hfc_cache>, model: Text, error: OutError) -> hfc_status {
    call(error, || cache_of(cache)?.mark_used(&parsed("model", model)?))
}
