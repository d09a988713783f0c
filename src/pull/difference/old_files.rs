//! The files of weights that this machine holds of a repo, and where their tensors are.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use walkdir::WalkDir;

use crate::base::control::Cancel;
use crate::base::limits::{MAX_OLD_FILES, MAX_OLD_TENSORS};
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::fs::{self, Stat};
use crate::model::facts::spans::SpanFormat;
use crate::read::cache::Cache;

/// How many entries of one folder of snapshots are looked at.
const MOST_ENTRIES: usize = 100_000;
/// How many old tensors one new tensor is compared with.
const MOST_CANDIDATES: usize = 8;

/// Finds and reads nothing until it is asked, and then does so once for all the files of a pull.
pub struct OldFiles<'a> {
    cache: &'a Cache,
    repo: &'a Repo,
    /// The folders of a plain folder that the new files go into.
    plain_folders: BTreeSet<PathBuf>,
    cancel: &'a Cancel,
    gguf: OnceLock<OldTensors>,
    safetensors: OnceLock<OldTensors>,
}

impl<'a> OldFiles<'a> {
    pub fn new(cache: &'a Cache, repo: &'a Repo, cancel: &'a Cancel) -> Self {
        Self {
            cache,
            repo,
            plain_folders: BTreeSet::new(),
            cancel,
            gguf: OnceLock::new(),
            safetensors: OnceLock::new(),
        }
    }

    /// Adds the files that lie where `names` go in a plain folder.
    pub fn add_folder<'n>(&mut self, folder: &Path, names: impl Iterator<Item = &'n RepoPath>) {
        let weights = names.filter(|name| SpanFormat::of(name.as_path()).is_some());
        let parent = |name: &RepoPath| layout::join(folder, &[name.as_path()]).parent().map(Path::to_owned);
        self.plain_folders.extend(weights.filter_map(parent));
    }

    /// `None` when nothing here has the format of `name`.
    pub(super) fn like(&self, name: &RepoPath) -> Option<&OldTensors> {
        let format = SpanFormat::of(name.as_path())?;
        let once = if format == SpanFormat::Gguf { &self.gguf } else { &self.safetensors };
        Some(once.get_or_init(|| OldTensors::read(format, self.find(format), self.cancel)))
            .filter(|old| !old.files.is_empty())
    }

    /// The newest first, and each content once.
    fn find(&self, format: SpanFormat) -> Vec<PathBuf> {
        let stores = self.cache.stores().iter();
        let snapshots =
            stores.filter_map(|store| Some(WalkDir::new(store.folder_to_read(self.repo).ok()?.snapshots())));
        let walks = snapshots.chain(self.plain_folders.iter().map(|folder| WalkDir::new(folder).max_depth(1)));
        let entries = walks.flat_map(|walk| walk.into_iter().flatten().take(MOST_ENTRIES));
        // A link's own time tells when its revision came, even where upstream went back to earlier content.
        let mut found: Vec<_> = entries
            .filter(|entry| SpanFormat::of(entry.path()) == Some(format))
            .filter_map(|entry| Some((Reverse(entry.metadata().ok()?.modified().ok()), entry.into_path())))
            .collect();
        found.sort_unstable();
        let (paths, mut seen) = (found.into_iter().map(|(_, path)| path), HashSet::new());
        paths.filter(|path| path.canonicalize().is_ok_and(|real| seen.insert(real))).take(MAX_OLD_FILES).collect()
    }
}

pub(super) struct OldFile {
    pub path: PathBuf,
    pub header_bytes: u64,
}

/// Where an old tensor is.
#[derive(Clone)]
pub(super) struct Place {
    /// An index into [`OldTensors::files`].
    pub file: usize,
    pub bytes: Range<u64>,
}

/// The tensors of all the old files of one format.
pub(super) struct OldTensors {
    pub format: SpanFormat,
    pub files: Vec<OldFile>,
    by_key: HashMap<u64, Vec<Place>>,
}

impl OldTensors {
    /// A file whose header cannot be read is left out.
    fn read(format: SpanFormat, paths: Vec<PathBuf>, cancel: &Cancel) -> Self {
        let (mut old, mut count) = (Self { format, files: Vec::new(), by_key: HashMap::new() }, 0);
        for path in paths {
            if count >= MAX_OLD_TENSORS || cancel.is_cancelled() {
                break;
            }
            let Some(table) = Unnoticed::open(&path).and_then(|open| format.read(&open.file, open.stat.size).ok())
            else {
                continue;
            };
            count += table.spans.len();
            for span in table.spans {
                let places = old.by_key.entry(span.key).or_insert_with(|| Vec::with_capacity(1));
                places.push(Place { file: old.files.len(), bytes: span.bytes });
            }
            old.files.push(OldFile { path, header_bytes: table.header_bytes });
        }
        old
    }

    /// For each file, whether it has the name of the new one.
    pub fn namesakes(&self, name: &RepoPath) -> Vec<bool> {
        self.files.iter().map(|file| file.path.ends_with(name.as_path())).collect()
    }

    /// The likeliest first: those in a namesake, and then the newest.
    pub fn candidates(&self, key: u64, namesakes: &[bool]) -> Vec<Place> {
        let all = self.by_key.get(&key).map_or(&[][..], Vec::as_slice);
        let among = |is_namesake| all.iter().filter(move |place| namesakes[place.file] == is_namesake);
        among(true).chain(among(false)).take(MOST_CANDIDATES).cloned().collect()
    }
}

/// An open file whose reading does not count as a use.
struct Unnoticed {
    file: File,
    stat: Stat,
}

impl Unnoticed {
    fn open(path: &Path) -> Option<Self> {
        fs::open_unnoticed(path).ok().map(|(file, stat)| Self { file, stat })
    }
}

impl Drop for Unnoticed {
    fn drop(&mut self) {
        fs::restore_access_time(&self.file, &self.stat);
    }
}

/// Reads old files, with one open at a time. It locks none: what is removed or changed meanwhile is fetched after all.
pub(super) struct OldReader<'a> {
    old: &'a OldTensors,
    open: Option<(usize, Option<Unnoticed>)>,
}

impl<'a> OldReader<'a> {
    pub fn new(old: &'a OldTensors) -> Self {
        Self { old, open: None }
    }

    /// Fills `bytes` from `offset` in an old file, and gives whether it could.
    pub fn read(&mut self, file: usize, offset: u64, bytes: &mut [u8]) -> bool {
        self.open.take_if(|(open, _)| *open != file);
        let (_, open) = self.open.get_or_insert_with(|| (file, Unnoticed::open(&self.old.files[file].path)));
        open.as_ref().is_some_and(|open| fs::read_exact_at(&open.file, bytes, offset).is_ok())
    }
}
