//! Revisions that are named by the start of their commit.

use super::scan::run::ScanOptions;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::Revision;
use crate::read::cache::Cache;

const FEWEST_DIGITS: usize = 4;

/// Whether the text can be a commit, or the start of one.
pub(crate) fn is_hash(text: &str) -> bool {
    (FEWEST_DIGITS..=64).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The entries of `sorted` whose commit starts with `prefix`, which is in lower case.
pub(crate) fn starting_with<'a, T>(sorted: &'a [T], commit: fn(&T) -> &str, prefix: &str) -> &'a [T] {
    let from_here = &sorted[sorted.partition_point(|entry| commit(entry) < prefix)..];
    &from_here[..from_here.partition_point(|entry| commit(entry).starts_with(prefix))]
}

impl Cache {
    /// The one cached commit that `revision` is the start of. A cached ref of that name, and anything else, stays as it
    /// is. Several commits that fit are [`ErrorKind::Ambiguous`].
    pub fn expand_short_hash(&self, repo: &Repo, revision: Revision) -> Result<Revision> {
        let Revision::Ref(name) = &revision else { return Ok(revision) };
        if !is_hash(name.as_str()) || self.read_ref(repo, name)?.is_some() {
            return Ok(revision);
        }
        let scan = self.scan(ScanOptions::new().repo(repo.clone()).layers(true), &Control::new())?;
        let prefix = name.as_str().to_ascii_lowercase();
        let fitting = scan.repos().iter().flat_map(|info| starting_with(info.revisions(), |it| it.commit(), &prefix));
        let mut fits: Vec<_> = fitting.filter_map(|found| Commit::from_hex(found.commit())).collect();
        fits.sort_unstable();
        fits.dedup();
        match &fits[..] {
            [] => Ok(revision),
            [only] => Ok(only.clone().into()),
            all => {
                let shown: Vec<_> = all.iter().take(8).map(Commit::as_str).collect();
                let message =
                    format!("{name} fits {} revisions of {repo}; name one of them: {}", all.len(), shown.join(", "));
                Err(Error::new(ErrorKind::Ambiguous, message))
            }
        }
    }
}
