//! Failing a verification that had nothing to compare with.

use hfcache::{CheckState, Control, ScanOptions, Verification};

use super::args::{Scope, Verify};
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::output::text::some_of;

impl Verify {
    pub(super) fn require_coverage(&self, cx: &Context, scope: &Scope, found: &Verification) -> Result {
        let hint = || (!self.remote).then(|| "`verify REPO --remote` compares with the Hub's file list".into());
        if !self.remote && (self.fail_on_missing_files || self.fail_on_extra_files) {
            let unlisted = if self.local_dir.is_some() { vec!["the folder".into()] } else { without_list(cx, scope)? };
            if !unlisted.is_empty() {
                let message =
                    format!("cannot tell missing or extra files: no file list is cached for {}", some_of(unlisted));
                return Err(Failure::failed(message).with_hints(hint()));
            }
        }
        if self.local_dir.is_some() && found.count(CheckState::Good) == 0 && found.count(CheckState::Unverifiable) > 0 {
            return Err(
                Failure::failed("nothing was checked: no hash is known for any file of the folder").with_hints(hint())
            );
        }
        Ok(())
    }
}

/// The revisions in scope that have no cached file list. From a scan, since an empty snapshot yields no check.
fn without_list(cx: &Context, scope: &Scope) -> Result<Vec<String>> {
    let mut options = ScanOptions::new();
    if let Some(repo) = &scope.repo {
        options.repo(repo.clone());
    }
    let mut unlisted = Vec::new();
    for info in cx.cache.scan(&options, &Control::new())?.repos() {
        let has_list = |name: &str| {
            name.parse().and_then(|commit| cx.cache.read_tree(info.repo(), &commit)).is_ok_and(|tree| tree.is_some())
        };
        let names = info.revisions().iter().map(|revision| revision.commit());
        let in_scope = names.filter(|name| scope.commit.as_ref().is_none_or(|commit| commit.as_str() == *name));
        unlisted.extend(in_scope.filter(|name| !has_list(name)).map(|name| format!("{}@{name:.8}", info.repo())));
    }
    Ok(unlisted)
}
