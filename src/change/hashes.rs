//! Finding the revision that a hash, a ref or a folder's name means.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::disk::layout;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::result::Scan;
use crate::read::scan::revision::RevisionInfo;
use crate::read::short_hash::{is_hash, starting_with};

/// Names a snapshot by its folder, since a stray one may be called like a ref or like the start of a hash.
const BY_FOLDER: &str = "snapshots/";

/// A revision, or only its repo when its removal was interrupted.
type Found<'a> = (&'a RepoInfo, Option<&'a RevisionInfo>);

/// Every commit in the cache, sorted, so that many hashes cost no more than one scan.
pub(crate) struct Hashes<'a>(Vec<(&'a str, Found<'a>)>);

impl<'a> Hashes<'a> {
    pub fn new(scan: &'a Scan) -> Self {
        let mut all = Vec::new();
        for info in scan.repos() {
            all.extend(info.revisions().iter().map(|revision| (revision.commit(), (info, Some(revision)))));
            let trashed = info.trash.iter().filter_map(|trashed| layout::revision_of_trashed(trashed.commit()));
            all.extend(trashed.filter(|name| info.revision(name).is_none()).map(|name| (name, (info, None))));
        }
        all.sort_unstable_by_key(|(commit, _)| *commit);
        Self(all)
    }

    fn starting_with<'s>(&'s self, prefix: &'s str) -> impl Iterator<Item = (&'a str, Found<'a>)> + 's {
        starting_with(&self.0, |(commit, _)| commit, prefix).iter().copied()
    }

    pub fn find(&self, repo: Option<&'a RepoInfo>, name: &str) -> Result<Option<Found<'a>>> {
        let (name, prefix) = (name.trim(), name.trim().to_ascii_lowercase());
        let mut fits = Vec::new();
        if is_hash(name) {
            fits.extend(self.starting_with(&prefix));
            fits.retain(|(_, (info, _))| repo.map_or(!info.is_alias, |repo| repo.repo() == info.repo()));
        } else if repo.is_none() {
            return Err(Error::invalid("hash", name, "it must be 4 to 64 hex digits"));
        }
        if let Some(info) = repo {
            if let Some(folder) = name.strip_prefix(BY_FOLDER) {
                let is_it = |(commit, (holder, _)): &(&str, Found)| *commit == folder && holder.repo() == info.repo();
                fits.extend(self.starting_with(folder).filter(is_it));
            }
            let live = info.refs().iter().find(|found| found.name.as_str() == name).map(|found| &found.commit);
            // A removal that is interrupted after its first step has taken the ref, and left the revision.
            let trashed = info.trashed_refs.iter().find(|(other, _)| other == name).map(|(_, commit)| commit);
            let commits = live.or(trashed).map(Commit::as_str).into_iter().chain([name]);
            let named = commits.filter_map(|name| info.revision(name));
            fits.extend(named.map(|revision| (revision.commit(), (info, Some(revision)))));
            if let Some(commit) = trashed.filter(|_| live.is_none() && fits.is_empty()) {
                fits.push((commit.as_str(), (info, None)));
            }
        }
        fits.sort_unstable_by_key(|(commit, (info, _))| (info.repo(), *commit));
        fits.dedup_by_key(|(commit, (info, _))| (info.repo(), *commit));
        if fits.len() > 1 {
            let spell = |(commit, (info, _)): &(&str, Found)| {
                let is_commit = Commit::from_hex(commit).is_some_and(|parsed| parsed.as_str() == *commit);
                format!("{}@{}{commit}", info.repo(), if is_commit { "" } else { BY_FOLDER })
            };
            let shown: Vec<_> = fits.iter().take(8).map(spell).collect();
            let message = format!("{name:?} fits {} revisions; name one of them: {}", fits.len(), shown.join(", "));
            return Err(Error::new(ErrorKind::Ambiguous, message));
        }
        Ok(fits.pop().map(|(_, found)| found))
    }
}
