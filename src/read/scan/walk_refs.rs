//! Listing `refs/`.

use std::io;
use std::path::{Path, PathBuf};

use super::findings::{Findings, WarningKind};
use super::info::RefInfo;
use crate::base::error::{Context, Result};
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::disk::layout::{self, RepoFolder};
use crate::disk::refs;
use crate::fs::{self, Dir, Kind};

pub(super) struct RefListing<'a> {
    repo: Option<&'a Repo>,
    top: PathBuf,
    pub refs: Vec<RefInfo>,
    pub damaged: Vec<PathBuf>,
}

impl<'a> RefListing<'a> {
    pub fn read(opened: io::Result<Dir>, top: PathBuf, repo: Option<&'a Repo>, findings: &mut Findings) -> Self {
        let mut listing = Self { repo, top, refs: Vec::new(), damaged: Vec::new() };
        listing.read_folder(opened, Path::new(""), findings);
        listing.refs.sort_unstable_by(|a, b| a.name.cmp(&b.name));
        listing
    }

    fn read_folder(&mut self, opened: io::Result<Dir>, prefix: &Path, findings: &mut Findings) {
        let Some((dir, entries)) = findings.list(opened, self.repo, || self.top.join(prefix)) else { return };
        for fs::Entry { name, kind } in entries {
            let full_name = prefix.join(name.as_path());
            let path = || self.top.join(&full_name);
            let holds_commit = || matches!(refs::read(fs::Place::In(&dir, &name)), Ok(Some(_)));
            match kind {
                Kind::Folder if full_name.components().count() == MAX_PATH_DEPTH => {
                    findings.too_deep(self.repo, path())
                }
                Kind::Folder => self.read_folder(dir.open_real(&name), &full_name, findings),
                _ if fs::is_litter(name.as_bytes()) && !holds_commit() => findings.litter(path(), kind),
                _ if layout::is_temporary(name.as_bytes())
                    && !(layout::may_be_ref(name.as_bytes()) && holds_commit()) =>
                {
                    findings.partial(self.repo, path())
                }
                _ => {
                    let read = match refs::read(fs::Place::In(&dir, &name)) {
                        _ if kind == Kind::Other => Ok(None),
                        Err(error) if kind == Kind::Link && fs::is_missing(&error) => Ok(None),
                        read => read,
                    };
                    let Some(content) = findings.read(read, self.repo, path) else { continue };
                    // A name that parsing would change cannot be asked for, or found again.
                    let parsed = full_name.to_str().and_then(|text| text.parse::<RefName>().ok());
                    match (parsed.filter(|name| Path::new(name.as_str()) == full_name), content) {
                        (Some(name), Some(refs::RefContent { commit, is_tidy })) => {
                            self.refs.push(RefInfo { name, commit, is_tidy });
                        }
                        (_, content) => {
                            let problem =
                                if content.is_some() { "is not a valid ref name" } else { "does not hold a commit" };
                            findings.warn(WarningKind::DamagedRef, self.repo, path(), problem);
                            self.damaged.push(path());
                        }
                    }
                }
            }
        }
    }
}

pub(crate) fn list_refs(folder: &RepoFolder) -> Result<Vec<RefInfo>> {
    let path = folder.refs();
    let Some(dir) = fs::if_present(Dir::open(&path)).at("list", &path)? else { return Ok(Vec::new()) };
    Ok(RefListing::read(Ok(dir), path, None, &mut Findings::default()).refs)
}
