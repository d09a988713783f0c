//! What a scan finds besides repos: damage, and bytes that no revision uses.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::route::UnknownLink;
use crate::base::limits::MAX_PATH_DEPTH;
use crate::base::names::repo::Repo;
use crate::disk::layout::RANGED_ENDING;
use crate::fs::{self, Kind, Stat};

/// What is wrong with an entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// The layout has no place for it. It is left alone, with all that it links to.
    UnknownEntry,
    /// It could not be read, so what lies in it is not listed.
    Unreadable,
    /// A link that leads nowhere.
    DanglingLink,
    /// A ref that does not hold a commit.
    DamagedRef,
    /// A ref whose commit has no snapshot.
    RefWithoutSnapshot,
    /// A repo with no `snapshots/`.
    NoSnapshots,
    /// The root's `blobs/` is not a shared store of a known version. It is left alone.
    ForeignStore,
    /// Folders nest deeper than [`MAX_PATH_DEPTH`].
    TooDeep,
    /// A removal was interrupted. Running it again, or a prune, finishes it.
    InterruptedRemoval,
}

/// One bad entry.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What is wrong.
    pub kind: WarningKind,
    /// The repo that it is in, if any.
    pub repo: Option<Repo>,
    /// The entry.
    pub path: PathBuf,
    /// A sentence that names the path and the cause.
    pub message: String,
}

impl WarningKind {
    /// Whether the entry could not be looked into, so that the scan may lack what lies in it.
    pub fn hides_content(self) -> bool {
        matches!(self, Self::Unreadable | Self::TooDeep)
    }
}

/// Why a file is of no use to any revision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LeftoverKind {
    /// An unfinished download or temporary file of any client. It may still be in progress.
    Partial,
    /// A blob that no snapshot links.
    UnlinkedBlob,
    /// A file in the shared store that nothing links.
    UnusedSharedFile,
}

/// A file that no revision uses.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Leftover {
    /// Why it is of no use.
    pub kind: LeftoverKind,
    /// The repo that it is in, if any.
    pub repo: Option<Repo>,
    /// The file.
    pub path: PathBuf,
    /// The size of its content in bytes.
    pub size: u64,
    /// When it was last written.
    pub last_modified: SystemTime,
    pub(crate) stat: Stat,
}

impl Leftover {
    /// Its size without the holes that a download in ranges has.
    pub(crate) fn bytes_on_disk(&self) -> u64 {
        let may_have_holes = self.path.as_os_str().as_encoded_bytes().ends_with(RANGED_ENDING.as_bytes());
        let file = may_have_holes.then(|| fs::open_unnoticed(&self.path).ok()).flatten();
        file.and_then(|(file, _)| fs2::FileExt::allocated_size(&file).ok())
            .map_or(self.size, |taken| taken.min(self.size))
    }
}

#[derive(Default)]
pub(super) struct Findings {
    pub warnings: Vec<Warning>,
    pub leftovers: Vec<Leftover>,
    pub litter: Vec<PathBuf>,
    pub unknown_links: Vec<UnknownLink>,
}

impl Findings {
    pub fn absorb(&mut self, other: Self) {
        self.warnings.extend(other.warnings);
        self.leftovers.extend(other.leftovers);
        self.litter.extend(other.litter);
        self.unknown_links.extend(other.unknown_links);
    }

    pub fn warn(&mut self, kind: WarningKind, repo: Option<&Repo>, path: PathBuf, problem: impl Display) {
        let message = format!("{} {problem}", path.display());
        self.warnings.push(Warning { kind, repo: repo.cloned(), path, message });
    }

    pub fn unreadable(&mut self, repo: Option<&Repo>, path: PathBuf, cause: &io::Error) {
        self.warn(WarningKind::Unreadable, repo, path, format_args!("cannot be read: {cause}"));
    }

    /// A link in place of a folder of the layout. What it holds is unknown, and not nothing.
    pub fn unplugged(&mut self, repo: Option<&Repo>, path: PathBuf) {
        self.warn(WarningKind::Unreadable, repo, path, "is a link that leads nowhere; its disk may be unplugged");
    }

    pub fn too_deep(&mut self, repo: Option<&Repo>, path: PathBuf) {
        self.warn(WarningKind::TooDeep, repo, path, format_args!("is past the limit of {MAX_PATH_DEPTH} folders"));
    }

    /// The value, or a warning. What has vanished since it was listed is no damage.
    pub fn read<T>(&mut self, result: io::Result<T>, repo: Option<&Repo>, path: impl FnOnce() -> PathBuf) -> Option<T> {
        fs::if_present(result).inspect_err(|cause| self.unreadable(repo, path(), cause)).ok()?
    }

    /// An open folder with its entries, or a warning.
    pub fn list(
        &mut self,
        opened: io::Result<fs::Dir>,
        repo: Option<&Repo>,
        path: impl FnOnce() -> PathBuf,
    ) -> Option<(fs::Dir, Vec<fs::Entry>)> {
        self.read(opened.and_then(|mut dir| dir.entries().map(|entries| (dir, entries))), repo, path)
    }

    pub fn leftover(&mut self, kind: LeftoverKind, repo: Option<&Repo>, path: PathBuf, stat: Stat) {
        let (size, last_modified) = (if stat.is_file() { stat.size } else { 0 }, fs::system_time(stat.modified));
        self.leftovers.push(Leftover { kind, repo: repo.cloned(), path, size, last_modified, stat });
    }

    pub fn partial(&mut self, repo: Option<&Repo>, path: PathBuf) {
        match self.read(fs::stat_entry(&path), repo, || path.clone()) {
            Some(stat) if stat.kind != Kind::Folder => self.leftover(LeftoverKind::Partial, repo, path, stat),
            _ => {}
        }
    }

    pub fn partials_below(&mut self, folder: &Path) {
        let walk = walkdir::WalkDir::new(folder).follow_root_links(false).min_depth(1).max_depth(MAX_PATH_DEPTH);
        for entry in walk.into_iter().flatten() {
            if !fs::is_litter(entry.file_name().as_encoded_bytes()) {
                self.partial(None, entry.into_path());
            }
        }
    }

    /// Python ignores the other kinds of litter itself.
    pub fn litter(&mut self, path: PathBuf, kind: Kind) {
        if kind == Kind::File && path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._")) {
            self.litter.push(path);
        }
    }

    /// The entries that the layout has no place for.
    pub fn unknown_entries(&self) -> Vec<PathBuf> {
        let unknown = self.warnings.iter().filter(|warning| warning.kind == WarningKind::UnknownEntry);
        unknown.map(|warning| warning.path.clone()).collect()
    }

    /// Whether something could not be looked into.
    pub fn has_unreadable_part(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind.hides_content())
    }
}
