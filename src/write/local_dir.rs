//! A model in a plain folder, and what `hf download --local-dir` leaves beside its files.

use std::path::{Path, PathBuf};

use crate::error::Context;
use crate::limits::MAX_REF_BYTES;
use crate::sort::Sort;
use crate::{Commit, Error, ErrorKind, Etag, RepoPath, Result, Tree, fs, layout, tree};

fn bookkeeping(folder: &Path) -> PathBuf {
    folder.join(".cache").join("huggingface")
}

fn metadata_of(folder: &Path, name: &Path) -> PathBuf {
    layout::join(&bookkeeping(folder), &["download".as_ref(), name]).with_added_extension("metadata")
}

/// The commit and the etag that a file was downloaded as.
pub(crate) fn origin_of(folder: &Path, name: &RepoPath) -> Result<Option<(Commit, Etag)>> {
    let bytes = match fs::read_bounded(&metadata_of(folder, name.as_path()), MAX_REF_BYTES as u64) {
        // Going on without it would silently give the revision another commit.
        Err(error) if error.os_error().is_some() => return Err(error),
        read => read.ok().flatten().unwrap_or_default(),
    };
    let text = fs::text(&bytes);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut parse = || Some((lines.next()?.parse().ok()?, lines.next()?.parse().ok()?));
    Ok(parse())
}

pub(super) fn tree_of(folder: &Path, commit: &Commit) -> Result<Option<Tree>> {
    tree::read_at(&bookkeeping(folder).join(layout::TREES).join(format!("{commit}.json")))
}

/// A file of a plain folder.
pub(crate) struct PlainFile {
    pub name: RepoPath,
    pub path: PathBuf,
    pub stat: fs::Stat,
}

/// The files of a model's folder, sorted, without what git, `hf` and file managers keep there. Links are followed.
pub(crate) fn list(folder: &Path) -> Result<Vec<PlainFile>> {
    if fs::stat(folder).at("read", folder)?.kind != fs::Kind::Folder {
        return Err(Error::cannot(ErrorKind::InvalidArgument, "read", folder, "it is not a folder"));
    }
    let bookkeeping = bookkeeping(folder);
    let is_content = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().as_encoded_bytes();
        // Some repos have committed such a file, and their snapshot is incomplete without it.
        let was_downloaded = || entry.path().strip_prefix(folder).is_ok_and(|name| metadata_of(folder, name).is_file());
        let is_litter = layout::is_litter(name) && !was_downloaded();
        !(name == b".git" || is_litter || layout::is_own_temporary(name) || entry.path() == bookkeeping)
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(is_content) {
        let path = entry.at("read", folder)?.into_path();
        let name = RepoPath::new(path.strip_prefix(folder).unwrap_or(&path))?;
        let stat = fs::stat(&path).at("read", &path)?;
        match stat.kind {
            fs::Kind::Folder => {}
            fs::Kind::File => files.push(PlainFile { name, path, stat }),
            _ => return Err(Error::cannot(ErrorKind::InvalidArgument, "read", &path, "it is not a file")),
        }
    }
    files.order_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
