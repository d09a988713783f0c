//! Writing the records of the roots that last.

use std::path::Path;

use crate::base::encoding;
use crate::base::error::{Context, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::disk::repo_records::ExportRecord;
use crate::fs;
use crate::read::cache::Cache;

impl Cache {
    /// Notes that our own user asked for this revision by its commit, so that a plain prune spares it as it does a ref.
    pub(crate) fn record_pin(&self, repo: &Repo, commit: &Commit) -> Result<()> {
        let path = self.layout().pin_record(repo, commit.as_str());
        match fs::find_entry(&path)? {
            Some(_) => Ok(()),
            None => self.layout().area().create_file(&path).map(drop).or_else(|error| match error.kind() {
                std::io::ErrorKind::AlreadyExists => Ok(()),
                _ => Err(error).at("write", &path),
            }),
        }
    }

    /// Notes that `folder` gets links to a revision's files, so that no prune or size cap takes them while those last.
    pub(crate) fn record_export(&self, repo: &Repo, commit: &Commit, folder: &Path) -> Result<()> {
        let record = ExportRecord { folder: encoding::path_to_bytes(folder).into_owned(), commit: commit.to_string() };
        match record.write(self.layout(), &self.behind_alias(repo)) {
            // A cache that this user may only read is somebody else's to prune.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => Ok(()),
            written => written,
        }
    }
}
