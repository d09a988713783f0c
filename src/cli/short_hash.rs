//! Hashes as tables print them.

use hfcache::{Commit, Control, Repo, Revision, ScanOptions};

use super::output::text::some_of;
use super::{Context, Failure, Result};

const FEWEST_DIGITS: usize = 4;

/// The one cached commit that `revision` is the start of. Anything else, and a ref of that name, stays as it is.
pub fn expand(cx: &Context, repo: &Repo, revision: Revision) -> Result<Revision> {
    let Revision::Ref(name) = &revision else { return Ok(revision) };
    let start = name.as_str().to_ascii_lowercase();
    let is_hash = start.len() >= FEWEST_DIGITS && start.bytes().all(|byte| byte.is_ascii_hexdigit());
    if !is_hash || cx.cache.read_ref(repo, name)?.is_some() {
        return Ok(revision);
    }
    let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()), &Control::new())?;
    let cached = scan.repos().iter().flat_map(|info| info.revisions()).map(|found| found.commit());
    let fits: Vec<Commit> = cached.filter(|commit| commit.starts_with(&start)).flat_map(str::parse).collect();
    match fits.as_slice() {
        [] => Ok(revision),
        [only] => Ok(only.clone().into()),
        _ => Err(Failure::failed(format_args!(
            "{name} fits {} revisions of {repo}; name one of them: {}",
            fits.len(),
            some_of(&fits)
        ))),
    }
}
