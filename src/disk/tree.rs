//! A commit's whole file list: `trees/<commit>.json`.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor};

use super::layout::RepoFolder;
use crate::base::encoding;
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::limits::{MAX_TREE_BYTES, MAX_TREE_ENTRIES};
use crate::base::names::hash::{Commit, Etag, XetHash};
use crate::base::repo_path::RepoPath;
use crate::fs;

/// A larger tree is parsed as it is read. Only programs write one, and they write UTF-8.
const LARGEST_READ_WHOLE: u64 = 16 << 20;
const FORMAT_VERSION: u32 = 1;

/// One file of a commit, as the Hub lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TreeEntry {
    /// The size of the content in bytes.
    pub size: u64,
    /// The git blob's hash. For a large file, that blob is the LFS pointer.
    pub blob_id: Etag,
    /// The SHA-256 of a large file.
    pub lfs_sha256: Option<Etag>,
    /// The Xet hash that the Hub gives.
    pub xet_hash: Option<XetHash>,
}

impl TreeEntry {
    /// A file that git holds itself. Set the other fields for a large one.
    pub fn new(size: u64, blob_id: Etag) -> Self {
        Self { size, blob_id, lfs_sha256: None, xet_hash: None }
    }

    /// The name of the file's blob.
    pub fn etag(&self) -> &Etag {
        self.lfs_sha256.as_ref().unwrap_or(&self.blob_id)
    }
}

/// Every file of a commit, sorted by path.
pub type Tree = BTreeMap<RepoPath, TreeEntry>;

#[derive(Deserialize)]
struct StoredEntry {
    size: u64,
    blob_id: String,
    lfs_sha256: Option<String>,
    lfs_size: Option<u64>,
    xet_hash: Option<String>,
}

impl StoredEntry {
    fn parse(self, path: &str) -> Result<(RepoPath, TreeEntry)> {
        let entry = TreeEntry {
            size: self.lfs_size.unwrap_or(self.size),
            blob_id: self.blob_id.parse()?,
            lfs_sha256: self.lfs_sha256.map(|hash| hash.parse()).transpose()?,
            xet_hash: self.xet_hash.map(|hash| hash.parse()).transpose()?,
        };
        Ok((RepoPath::listed(path.as_bytes())?, entry))
    }
}

/// Hands on each entry as it is parsed, so that no caller has to hold them all.
struct Parser<'a> {
    visit: &'a mut dyn FnMut(RepoPath, TreeEntry),
    is_in_files: bool,
    has_files: bool,
    version: Option<u32>,
    count: usize,
}

impl<'de> DeserializeSeed<'de> for &mut Parser<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, json: D) -> Result<(), D::Error> {
        json.deserialize_map(self)
    }
}

impl<'de> Visitor<'de> for &mut Parser<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut map: M) -> Result<(), M::Error> {
        while let Some(key) = map.next_key::<String>()? {
            match key.as_str() {
                _ if self.is_in_files => {
                    self.count += 1;
                    let entry = map.next_value::<StoredEntry>()?.parse(&key).ok();
                    let entry = entry.filter(|_| self.count <= MAX_TREE_ENTRIES);
                    let (path, entry) = entry.ok_or_else(|| de::Error::custom("bad entry"))?;
                    (self.visit)(path, entry);
                }
                "format_version" => self.version = Some(map.next_value()?),
                "files" => {
                    self.is_in_files = true;
                    map.next_value_seed(&mut *self)?;
                    (self.is_in_files, self.has_files) = (false, true);
                }
                _ => drop(map.next_value::<IgnoredAny>()?),
            }
        }
        Ok(())
    }
}

fn too_many_files(verb: &str, path: &Path) -> Error {
    let cause = format!("it lists more than the limit of {MAX_TREE_ENTRIES} files");
    Error::cannot(ErrorKind::LimitExceeded, verb, path, cause)
}

/// Gives each entry to `visit`, and whether there is a valid tree. If not, ignore what was visited.
pub(crate) fn visit(path: &Path, visit: &mut dyn FnMut(RepoPath, TreeEntry)) -> Result<bool> {
    let Some(stat) = fs::find(path)?.filter(fs::Stat::is_file) else { return Ok(false) };
    let (mut file, bytes, text);
    let source: &mut dyn Read = if stat.size > LARGEST_READ_WHOLE {
        let Some(opened) = fs::open_bounded(path, MAX_TREE_BYTES)? else { return Ok(false) };
        file = opened;
        &mut file
    } else {
        let Some(read) = fs::read_bounded(path, MAX_TREE_BYTES)? else { return Ok(false) };
        bytes = read;
        text = encoding::text(&bytes);
        &mut text.as_bytes()
    };
    let source = BufReader::with_capacity(64 << 10, source);
    let mut parser = Parser { visit, is_in_files: false, has_files: false, version: None, count: 0 };
    let mut json = serde_json::Deserializer::from_reader(source);
    match (&mut parser).deserialize(&mut json).and_then(|()| json.end()) {
        Err(error) if error.is_io() => Err(Error::io("read", path, &error.into())),
        _ if parser.count > MAX_TREE_ENTRIES => Err(too_many_files("read", path)),
        parsed => Ok(parsed.is_ok() && parser.has_files && parser.version == Some(FORMAT_VERSION)),
    }
}

/// The entries that `selects` picks.
pub(crate) fn read_selected(
    path: &Path,
    selects: &mut dyn FnMut(&RepoPath, &TreeEntry) -> bool,
) -> Result<Option<Tree>> {
    // A map that is built from a sorted list takes half the memory of one that grows.
    let mut entries = Vec::new();
    let is_valid = visit(path, &mut |name, entry| entries.extend(selects(&name, &entry).then_some((name, entry))))?;
    Ok(is_valid.then(|| Tree::from_iter(entries)))
}

pub(crate) fn read_at(path: &Path) -> Result<Option<Tree>> {
    read_selected(path, &mut |_, _| true)
}

/// What a commit's cached tree says of `names`, which are sorted.
pub(crate) fn cached_entries(folder: &RepoFolder, commit: &Commit, names: &[RepoPath]) -> Result<Option<Tree>> {
    read_selected(&folder.tree(commit), &mut |name, _| names.binary_search(name).is_ok())
}

/// Writes the same bytes as Python does.
pub(crate) fn serialize(tree: &Tree, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\n \"format_version\": {FORMAT_VERSION},\n \"files\": {{")?;
    for (index, (path, TreeEntry { size, blob_id, lfs_sha256, xet_hash })) in tree.iter().enumerate() {
        let mut name = String::new();
        for unit in serde_json::to_string(&path.to_string_lossy())?.encode_utf16() {
            match u8::try_from(unit) {
                Ok(byte @ ..0x7f) => name.push(byte.into()),
                _ => name += &format!("\\u{unit:04x}"),
            }
        }
        let comma = if index == 0 { "" } else { "," };
        write!(out, "{comma}\n  {name}: {{\n   \"size\": {size},\n   \"blob_id\": \"{blob_id}\"")?;
        if let Some(hash) = lfs_sha256 {
            write!(out, ",\n   \"lfs_sha256\": \"{hash}\",\n   \"lfs_size\": {size}")?;
        }
        if let Some(hash) = xet_hash {
            write!(out, ",\n   \"xet_hash\": \"{hash}\"")?;
        }
        out.write_all(b"\n  }")?;
    }
    out.write_all(if tree.is_empty() { b"}\n}" } else { b"\n }\n}" })
}

/// Fails for a tree that could not be read back from `path`.
pub(crate) fn require_writable(tree: &Tree, path: &Path) -> Result<()> {
    struct Counter(u64);
    impl Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len() as u64;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    if let Some(name) = tree.keys().find(|name| str::from_utf8(name.as_bytes()).is_err()) {
        return Err(Error::invalid("path in a tree", &name.to_string_lossy(), "it must be UTF-8"));
    }
    let mut size = Counter(0);
    serialize(tree, &mut size).at("write", path)?;
    if size.0 > MAX_TREE_BYTES {
        let cause = format!("it would have {} bytes, and the limit is {MAX_TREE_BYTES}", size.0);
        return Err(Error::cannot(ErrorKind::LimitExceeded, "write", path, cause));
    }
    if tree.len() > MAX_TREE_ENTRIES { Err(too_many_files("write", path)) } else { Ok(()) }
}

/// The name and size of each file that `selects` picks, sorted. It checks no hash, and so is quick enough for a lookup.
pub(crate) fn read_sizes(path: &Path, selects: &dyn Fn(&str) -> bool) -> Option<Vec<(String, u64)>> {
    #[derive(Deserialize)]
    struct Sized {
        size: u64,
        lfs_size: Option<u64>,
    }
    #[derive(Deserialize, PartialEq, Eq, PartialOrd, Ord)]
    struct Name<'a>(#[serde(borrow)] std::borrow::Cow<'a, str>);
    #[derive(Deserialize)]
    struct Stored<'a> {
        format_version: u32,
        #[serde(borrow)]
        files: BTreeMap<Name<'a>, Sized>,
    }
    let bytes = fs::read_bounded(path, MAX_TREE_BYTES).ok()??;
    let text = encoding::text(&bytes);
    let stored = serde_json::from_str::<Stored>(&text).ok().filter(|it| it.format_version == FORMAT_VERSION)?;
    let selected =
        stored.files.into_iter().filter(|(name, _)| selects(&name.0) && RepoPath::listed(name.0.as_bytes()).is_ok());
    Some(selected.map(|(name, entry)| (name.0.into_owned(), entry.lfs_size.unwrap_or(entry.size))).collect())
}
