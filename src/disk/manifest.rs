//! `<hash>.refs`: the repo links that use a shared file. It is a hint, so each line is checked before it counts.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::layout::{BLOBS, Layout};
use crate::base::encoding;
use crate::base::error::{Context, Result};
use crate::base::limits::MAX_MANIFEST_BYTES;
use crate::base::names::hash::Etag;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::fs;

const MODE: u32 = 0o666;

/// A repo's link to a shared file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct User {
    pub repo: Repo,
    pub etag: Etag,
}

impl User {
    pub fn link(&self, layout: &Layout) -> PathBuf {
        layout.repo(&self.repo).blob(&self.etag)
    }

    fn parse(line: &str) -> Option<Self> {
        let mut parts = line.split(['/', '\\']);
        let (folder, BLOBS, etag, None) = (parts.next()?, parts.next()?, parts.next()?, parts.next()) else {
            return None;
        };
        Some(Self { repo: Repo::from_folder_name(folder).ok()?, etag: Etag::from_file_name(etag)? })
    }

    fn line(&self) -> String {
        format!("{}/{BLOBS}/{}\n", self.repo.folder_name(), self.etag)
    }
}

fn is_unknown_repo(line: &str) -> bool {
    RepoPath::new(line).is_ok_and(|path| path.depth() == 2) && line.split('/').nth(1) == Some(BLOBS)
}

#[derive(Debug, Default)]
pub struct Manifest {
    pub users: BTreeSet<User>,
    /// Lines of the right form whose folder is no repo that this library knows, such as one of a newer type.
    pub unknown_entries: BTreeSet<String>,
    /// A line could not be read, so there may be more users.
    pub is_damaged: bool,
    ends_mid_line: bool,
}

impl Manifest {
    pub fn read(path: &Path) -> Result<Option<Self>> {
        let Some(bytes) = fs::read_bounded_as(path, fs::Reading::NoLink, MAX_MANIFEST_BYTES)? else { return Ok(None) };
        let mut manifest = Self { ends_mid_line: bytes.last().is_some_and(|&byte| byte != b'\n'), ..Self::default() };
        for line in encoding::text(&bytes).lines().map(str::trim).filter(|line| !line.is_empty()) {
            match User::parse(line) {
                Some(user) => drop(manifest.users.insert(user)),
                None if is_unknown_repo(line) => drop(manifest.unknown_entries.insert(line.to_owned())),
                None => manifest.is_damaged = true,
            }
        }
        Ok(Some(manifest))
    }

    /// Whether it is there, and every line can be read.
    pub fn is_intact(path: &Path) -> bool {
        matches!(Self::read(path), Ok(Some(manifest)) if !manifest.is_damaged)
    }

    /// Lists `user`, on disk, in the manifest that was read as `current`.
    pub fn append(path: &Path, current: Option<&Self>, user: &User) -> Result<()> {
        let mut file = match current {
            Some(manifest) if manifest.users.contains(user) => return Ok(()),
            Some(_) => fs::open_no_follow(File::options().append(true), path),
            None => fs::create_with_mode(path, MODE),
        }
        .at("write", path)?;
        let separator = if current.is_some_and(|manifest| manifest.ends_mid_line) { "\n" } else { "" };
        let line = format!("{separator}{}", user.line());
        let before = fs::stat_open(&file).at("write", path)?.size;
        if let Err(error) = file.write_all(line.as_bytes()) {
            // Half a line would count as damage, and keep the file for good. More than that is not ours alone.
            if fs::stat_open(&file).is_ok_and(|now| now.size < before + line.len() as u64) {
                let _ = file.set_len(before);
            }
            return Err(error).at("write", path);
        }
        fs::sync(&file).at("write", path)
    }

    /// Takes note of a line that [`append`](Self::append) has added.
    pub fn note(&mut self, user: &User) {
        self.users.insert(user.clone());
        self.ends_mid_line = false;
    }

    /// The links that it lists.
    pub fn links<'a>(&'a self, layout: &'a Layout) -> impl Iterator<Item = PathBuf> {
        let unknown_entries = self.unknown_entries.iter().map(|line| layout.root().join(line));
        self.users.iter().map(|user| user.link(layout)).chain(unknown_entries)
    }

    pub fn replace(&self, path: &Path) -> Result<()> {
        let temporary = path.with_added_extension(format!("{}.tmp", fs::unique_suffix()));
        let mut file = fs::create_with_mode(&temporary, MODE).at("write", path)?;
        let temporary = fs::Temporary::at(temporary);
        let unknown_entries = self.unknown_entries.iter().map(|line| format!("{line}\n"));
        let lines: String = self.users.iter().map(User::line).chain(unknown_entries).collect();
        file.write_all(lines.as_bytes()).and_then(|()| fs::sync(&file)).at("write", path)?;
        drop(file);
        fs::rename_over(temporary.path(), path).at("write", path)
    }
}
