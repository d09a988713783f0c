//! Repo types and folder names.

use std::ptr::null;

use super::call::{OutError, call_for, set};
use super::error::hfc_status;
use super::input::{repo, text};
use super::repo_type::{HFC_REPO_MODEL, RepoTypes, hfc_repo_type};
use super::string::hfc_string;
use super::types::{Holding, Nullable, Out, OutValue, RepoId, Text};
use crate::base::names::repo::Repo;

/// Returns the static string "model", "dataset", "space" or "kernel", or NULL for any other value.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_repo_type_name(repo_type: hfc_repo_type) -> Nullable<Text> {
    [c"model", c"dataset", c"space", c"kernel"].get(repo_type as usize).map_or(null(), |name| name.as_ptr())
}

/// Makes the name of a repo's folder, such as "models--org--name".
///
/// `HFC_INVALID_ARGUMENT`: the id is not "name" or "org/name" as the Hub allows them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_repo_to_folder_name(
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    out: Holding<Out<hfc_string>, Text>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || Ok(repo(repo_type, repo_id)?.folder_name()))
}

/// Parses the name of a repo's folder. The id goes in `*out`, and the type in `*out_type`.
///
/// `HFC_INVALID_ARGUMENT`: it is not the name of a repo's folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_repo_from_folder_name(
    folder_name: Text,
    out_type: OutValue<hfc_repo_type>,
    out: Out<hfc_string>,
    error: OutError,
) -> hfc_status {
    set(out_type, HFC_REPO_MODEL);
    call_for(error, out, || {
        let found = Repo::from_folder_name(text("folder_name", folder_name)?)?;
        set(out_type, RepoTypes::encode(found.repo_type()));
        Ok(found.id().to_owned())
    })
}
