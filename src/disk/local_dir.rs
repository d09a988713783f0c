//! A model in a plain folder, and what `hf download --local-dir` leaves beside its files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use sha1::{Digest, Sha1};

use super::layout;
use super::tree::{self, Tree};
use crate::base::encoding;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::MAX_REF_BYTES;
use crate::base::names::hash::{Commit, Etag, EtagKind};
use crate::base::names::repo::Repo;
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::fs::{self, Area};

fn bookkeeping(folder: &Path) -> PathBuf {
    folder.join(".cache").join("huggingface")
}

fn metadata_of(folder: &Path, name: &Path) -> PathBuf {
    const LONGEST_NAME: usize = 255 - ".metadata".len();
    let mut path = layout::join(&bookkeeping(folder), &["download".as_ref(), name]);
    // Python cannot note such a file at all, so it misses nothing.
    if let Some(long) = name.file_name().filter(|last| last.len() > LONGEST_NAME) {
        path.set_file_name(hex::encode(Sha1::digest(long.as_encoded_bytes())));
    }
    path.with_added_extension("metadata")
}

/// What a file was downloaded as.
pub(crate) struct Origin {
    pub commit: Commit,
    pub etag: Etag,
    /// Its SHA-256, which an export adds as a fourth line when the etag is no hash. Python reads three.
    pub sha256: Option<Etag>,
}

pub(crate) fn origin_of(folder: &Path, name: &RepoPath) -> Result<Option<Origin>> {
    Ok(read_note(folder, name)?.map(|(origin, _)| origin))
}

/// With the time of writing, in seconds since 1970.
pub(crate) fn read_note(folder: &Path, name: &RepoPath) -> Result<Option<(Origin, Option<f64>)>> {
    let bytes = match fs::read_bounded(&metadata_of(folder, name.as_path()), MAX_REF_BYTES as u64) {
        // Going on without it would silently give the revision another commit.
        Err(error) if error.os_error().is_some() => return Err(error),
        read => read.ok().flatten().unwrap_or_default(),
    };
    let text = encoding::text(&bytes);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let mut parse = || {
        let (commit, etag) = (lines.next()?.parse().ok()?, lines.next()?.parse().ok()?);
        let written = lines.next().and_then(|line| line.trim().parse().ok());
        let sha256 = lines.next().and_then(|line| line.parse::<Etag>().ok());
        Some((Origin { commit, etag, sha256: sha256.filter(|hash| hash.kind() == EtagKind::Sha256) }, written))
    };
    Ok(parse())
}

/// Replaces a note. It is not synced: one that is lost costs only a look at the file.
fn write_note(path: &Path, fill: fs::Fill) -> Result<()> {
    let temporary = fs::Temporary::at(layout::temporary_in(path.parent().unwrap_or(path)));
    let mut file = std::io::BufWriter::new(Area::PLAIN.create_file(temporary.path()).at("write", path)?);
    fill(&mut file).and_then(|()| file.flush()).at("write", path)?;
    drop(file);
    Area::PLAIN.rename(temporary.path(), path)
}

pub(crate) fn write_origin(folder: &Path, name: &Path, Origin { commit, etag, sha256 }: &Origin) -> Result<()> {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    write_note(&metadata_of(folder, name), &|out| {
        writeln!(out, "{commit}\n{etag}\n{}.{:06}", now.as_secs(), now.subsec_micros())?;
        sha256.iter().try_for_each(|hash| writeln!(out, "{hash}"))
    })
}

/// Writes the notes that concern the whole folder.
pub(crate) fn write_folder_notes(folder: &Path, commit: &Commit, tree: Option<&Tree>) -> Result<()> {
    for (name, text) in [(".gitignore", "*"), (layout::TAG, layout::TAG_TEXT)] {
        let path = bookkeeping(folder).join(name);
        if fs::find_entry(&path)?.is_none() {
            write_note(&path, &|out| out.write_all(text.as_bytes()))?;
        }
    }
    tree.map_or(Ok(()), |tree| write_note(&tree_path(folder, commit), &|out| tree::serialize(tree, out)))
}

pub(crate) fn tree_path(folder: &Path, commit: &Commit) -> PathBuf {
    bookkeeping(folder).join(layout::TREES).join(format!("{commit}.json"))
}

pub(crate) fn file_in(folder: &Path, name: &RepoPath) -> PathBuf {
    layout::join(folder, &[name.as_path()])
}

/// Held while a file or its note is changed.
pub(crate) fn lock_of(folder: &Path, name: &RepoPath) -> PathBuf {
    metadata_of(folder, name.as_path()).with_extension("lock")
}

/// In any letter case, as some file systems would take it.
pub(crate) fn is_bookkeeping(name: &RepoPath) -> bool {
    let name = name.as_bytes().to_ascii_lowercase();
    name == b".cache" || [&name[..], b"/"].concat().starts_with(b".cache/huggingface/")
}

/// The root of the cache in which a repo's files, or `only` one of them, are gathered.
pub(crate) fn staging(folder: &Path, repo: &Repo, only: Option<&RepoPath>) -> PathBuf {
    let key = Sha1::new_with_prefix(format!("{repo}\0")).chain_update(only.map_or(&[][..], RepoPath::as_bytes));
    bookkeeping(folder).join("hfcache").join(hex::encode(&key.finalize()[..6]))
}

/// What a real file was downloaded as, and its size, unless it has changed since. Like Python, it allows a second
/// for coarse clocks.
pub(crate) fn current_origin(folder: &Path, name: &RepoPath) -> Result<Option<(Origin, u64)>> {
    let Some(stat) = fs::find_entry(&file_in(folder, name))?.filter(fs::Stat::is_file) else { return Ok(None) };
    let is_current = |written: f64| stat.modified as f64 / 1e9 - 1.0 <= written;
    let note = read_note(folder, name)?.filter(|(_, written)| written.is_some_and(is_current));
    Ok(note.map(|(origin, _)| (origin, stat.size)))
}

pub(crate) fn remove_origin(folder: &Path, name: &Path) -> Result<()> {
    fs::remove_beneath(folder, &metadata_of(folder, name)).map(drop)
}

/// Where an edited file is kept when a download replaces it. No loader and no import looks there.
pub(crate) fn new_place_for_edit(folder: &Path, name: &RepoPath) -> PathBuf {
    layout::join(&bookkeeping(folder), &["edited".as_ref(), fs::unique_suffix().as_ref(), name.as_path()])
}

/// The commit in the newest note on a selected file.
pub(crate) fn latest_commit(folder: &Path, patterns: &Patterns) -> Option<Commit> {
    let notes = bookkeeping(folder).join("download");
    let read = |entry: walkdir::DirEntry| {
        let note = encoding::with_slashes(entry.path().strip_prefix(&notes).ok()?);
        let name = RepoPath::listed(note.strip_suffix(b".metadata")?).ok().filter(|name| patterns.selects(name))?;
        let (origin, written) = read_note(folder, &name).ok()??;
        Some((written?, origin.commit))
    };
    let noted = walkdir::WalkDir::new(&notes).into_iter().flatten().filter_map(read);
    noted.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, commit)| commit)
}

/// The commit of a folder that no Hub knows: a hash of its files' names and etags, sorted by name.
pub(crate) fn derived_commit<'a>(files: impl Iterator<Item = (&'a [u8], &'a Etag)>) -> Result<Commit> {
    let mut listing = Sha1::new_with_prefix("hfcache import\0");
    files.for_each(|(name, etag)| listing.update([name, b"\0", etag.as_str().as_bytes(), b"\0"].concat()));
    hex::encode(listing.finalize()).parse()
}

/// Whether `commit` was derived from a folder with just the files of `tree`.
pub(crate) fn is_derived_from(commit: &Commit, tree: &Tree) -> bool {
    derived_commit(tree.iter().map(|(name, entry)| (name.as_bytes(), entry.etag()))).is_ok_and(|it| it == *commit)
}

pub(crate) fn tree_of(folder: &Path, commit: &Commit) -> Result<Option<Tree>> {
    tree::read_at(&tree_path(folder, commit))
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
        let is_litter = fs::is_litter(name) && !was_downloaded();
        !(name == b".git" || is_litter || layout::is_own_temporary(name) || entry.path() == bookkeeping)
    };
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).min_depth(1).follow_links(true).into_iter().filter_entry(is_content) {
        let path = entry.at("read", folder)?.into_path();
        let name = RepoPath::listed(&encoding::with_slashes(path.strip_prefix(folder).unwrap_or(&path)))?;
        let stat = fs::stat(&path).at("read", &path)?;
        match stat.kind {
            fs::Kind::Folder => {}
            fs::Kind::File => files.push(PlainFile { name, path, stat }),
            _ => return Err(Error::cannot(ErrorKind::InvalidArgument, "read", &path, "it is not a file")),
        }
    }
    files.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    Ok(files)
}
