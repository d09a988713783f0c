//! Reading refs.

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call_for, call_for_option};
use super::error::hfc_status;
use super::guard::free;
use super::input::{optional, repo};
use super::output::{Strings, Table};
use super::repo_type::hfc_repo_type;
use super::row::copy_rows;
use super::string::hfc_string;
use super::types::{Holding, Out, OutIfFound, Owned, RepoId, RevisionOrMain, Rows, Text, kind};
use crate::read::scan::info::RefInfo;

/// A branch or a tag, and the commit that it points at.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_ref_info {
    /// The ref's name, such as "main" or "refs/pr/1".
    pub name: Text,
    /// The commit. Its snapshot may be missing.
    pub commit: Text,
}

impl hfc_ref_info {
    pub(super) fn new(found: &RefInfo, strings: &mut Strings) -> Self {
        Self { name: strings.text(found.name.as_str()), commit: strings.text(found.commit.as_str()) }
    }
}

/// A list of refs.
pub struct hfc_ref_list(Table<hfc_ref_info>);

impl kind::List for hfc_ref_list {}

impl From<Vec<RefInfo>> for hfc_ref_list {
    fn from(refs: Vec<RefInfo>) -> Self {
        Self(Table::new(&refs, hfc_ref_info::new))
    }
}

/// Reads the commit that a ref points at.
///
/// `name` may be NULL for "main". If the ref is not cached or is damaged, the call succeeds and `*out` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_read_ref(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    name: RevisionOrMain,
    out: Holding<OutIfFound<hfc_string>, Text>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || {
        cache_of(cache)?.read_ref(&repo(repo_type, repo_id)?, &optional("name", name)?.unwrap_or_default())
    })
}

/// Lists a repo's readable refs, sorted by name. A repo that is not cached has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_refs(
    cache: Option<&hfc_cache>,
    repo_type: hfc_repo_type,
    repo_id: RepoId,
    out: Out<hfc_ref_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.list_refs(&repo(repo_type, repo_id)?))
}

/// Copies the refs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_ref_list_copy(
    refs: Option<&hfc_ref_list>,
    first: usize,
    rows: Rows<hfc_ref_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || Some(refs?.0.starting_at(first)))
}

/// Frees the refs. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_ref_list_free(refs: Owned<hfc_ref_list>) {
    free(refs);
}
