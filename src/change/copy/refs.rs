//! Which of the destination's refs a copy may move, and what a revision is called when one has to stay.

use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

use super::selection::{CopiedRef, RepoToCopy};
use crate::base::error::{Error, Result};
use crate::base::names::hash::Commit;
use crate::base::names::revision::RefName;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::{refs, tree};
use crate::fs;
use crate::write::set_ref::held_files;

fn modified(path: &Path) -> Result<Option<SystemTime>> {
    Ok(fs::find(path)?.map(|stat| fs::system_time(stat.modified)))
}

/// The name that a ref gets in `there`. It is its own, unless that would take the destination's ref backwards, or take
/// a file from those who use it. The revision then gets a name beside it, which keeps a prune away.
///
/// A name that was made up so, beside one of the source's `staying` refs, is given up where the real one is free.
pub(super) fn name_ref(
    there: &RepoFolder,
    source_repo: &RepoToCopy,
    (name, commit): (&RefName, &Commit),
    staying: &[&RefName],
) -> Result<CopiedRef> {
    let current = |name: &RefName| Ok::<_, Error>(refs::read_at(&there.ref_file(name))?.map(|it| it.commit));
    let set_at = modified(&source_repo.folder.ref_file(name))?;
    let stem = name.as_str().strip_suffix(&RefName::copy_suffix(commit));
    let mut name = match staying.iter().find(|real| Some(real.as_str()) == stem) {
        Some(&real) if current(real)?.is_none_or(|there| there == *commit) => real.clone(),
        _ => name.clone(),
    };
    let obstacle = match current(&name)?.filter(|previous| previous != commit) {
        Some(previous) if would_lose_files(there, source_repo, &previous, commit)? => {
            Some("leads to files that this revision lacks")
        }
        Some(previous) if !is_newer(&name, (&source_repo.folder, commit), (there, &previous))? => {
            Some("was set more recently")
        }
        _ => None,
    };
    if obstacle.is_some() {
        name = format!("{name}{}", RefName::copy_suffix(commit)).parse()?;
    }
    Ok(CopiedRef { previous: current(&name)?, name, commit: commit.clone(), set_at, obstacle })
}

/// Whether the source's ref is ahead of the destination's.
///
/// A cache holds no history, but clients write a ref when they see it move. A side that had the other's commit before
/// its ref was set has moved on from it, which holds on any clock. Otherwise the ref that was set later is the newer.
fn is_newer(name: &RefName, source: (&RepoFolder, &Commit), destination: (&RepoFolder, &Commit)) -> Result<bool> {
    let ((here, ours), (there, theirs)) = (source, destination);
    let (set_here, set_there) = (modified(&here.ref_file(name))?, modified(&there.ref_file(name))?);
    if modified(&there.snapshot(ours))?.is_some_and(|held| Some(held) <= set_there) {
        return Ok(false);
    }
    Ok(set_here > set_there || modified(&here.snapshot(theirs))?.is_some_and(|held| Some(held) < set_here))
}

fn would_lose_files(there: &RepoFolder, source_repo: &RepoToCopy, from: &Commit, to: &Commit) -> Result<bool> {
    let names = source_repo.contents.iter().flat_map(|content| &content.names);
    let coming: HashSet<&Path> = names.filter(|(commit, _)| commit == to).map(|(_, name)| name.as_path()).collect();
    let tree = tree::read_at(&source_repo.folder.tree(to))?.unwrap_or_default();
    Ok(held_files(&there.snapshot(from))?.iter().any(|name| {
        let etag = there.file(from, name).read_link().ok().and_then(|target| layout::etag_of_path(&target));
        let is_carried = tree.get(name).is_some_and(|entry| Some(entry.etag()) == etag.as_ref());
        !(coming.contains(name.as_path()) || is_carried || there.file(to, name).is_file())
    }))
}
