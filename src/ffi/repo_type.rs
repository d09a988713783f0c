//! The repo type constants.

use crate::base::names::repo::RepoType;

/// The kind of a repo on the Hub.
pub type hfc_repo_type = u32;
/// A model.
pub const HFC_REPO_MODEL: hfc_repo_type = 0;
/// A dataset.
pub const HFC_REPO_DATASET: hfc_repo_type = 1;
/// A Space.
pub const HFC_REPO_SPACE: hfc_repo_type = 2;
/// A kernel.
pub const HFC_REPO_KERNEL: hfc_repo_type = 3;

codes!(RepoTypes: RepoType as hfc_repo_type, "repo type" {
    Model = HFC_REPO_MODEL,
    Dataset = HFC_REPO_DATASET,
    Space = HFC_REPO_SPACE,
    Kernel = HFC_REPO_KERNEL,
});
