//! A commit's whole file list: `trees/<commit>.json`.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::limits::MAX_TREE_BYTES;
use crate::{Cache, Commit, Error, ErrorKind, Etag, Repo, RepoPath, Result, XetHash, fs};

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

#[derive(Serialize, Deserialize)]
struct StoredTree<'a> {
    format_version: u32,
    #[serde(borrow)]
    files: BTreeMap<Cow<'a, str>, StoredEntry<'a>>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry<'a> {
    size: u64,
    #[serde(borrow)]
    blob_id: Cow<'a, str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lfs_sha256: Option<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lfs_size: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    xet_hash: Option<Cow<'a, str>>,
}

fn parse(text: &str) -> Option<Tree> {
    let stored: StoredTree = serde_json::from_str(text).ok()?;
    let convert = |(path, entry): (Cow<str>, StoredEntry)| -> Result<_> {
        let entry = TreeEntry {
            size: entry.lfs_size.unwrap_or(entry.size),
            blob_id: entry.blob_id.parse()?,
            lfs_sha256: entry.lfs_sha256.map(|hash| hash.parse()).transpose()?,
            xet_hash: entry.xet_hash.map(|hash| hash.parse()).transpose()?,
        };
        Ok((path.parse()?, entry))
    };
    (stored.format_version == FORMAT_VERSION)
        .then(|| stored.files.into_iter().map(convert).collect::<Result<_>>().ok())?
}

/// The same bytes as Python writes.
fn serialize(tree: &Tree) -> Result<String> {
    let mut files = BTreeMap::new();
    for (path, entry) in tree {
        let name = str::from_utf8(path.as_bytes())
            .map_err(|_| Error::invalid("path in a tree", &path.to_string_lossy(), "it must be UTF-8"))?;
        let stored = StoredEntry {
            size: entry.size,
            blob_id: entry.blob_id.as_str().into(),
            lfs_sha256: entry.lfs_sha256.as_ref().map(|hash| hash.as_str().into()),
            lfs_size: entry.lfs_sha256.as_ref().map(|_| entry.size),
            xet_hash: entry.xet_hash.as_ref().map(|hash| hash.as_str().into()),
        };
        files.insert(name.into(), stored);
    }
    let mut json = Vec::new();
    let formatter = serde_json::ser::PrettyFormatter::with_indent(b" ");
    StoredTree { format_version: FORMAT_VERSION, files }
        .serialize(&mut serde_json::Serializer::with_formatter(&mut json, formatter))
        .map_err(|error| Error::new(ErrorKind::Internal, format!("cannot encode a tree: {error}")))?;
    let mut ascii = String::with_capacity(json.len());
    for unit in String::from_utf8_lossy(&json).encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte @ ..0x7f) => ascii.push(byte.into()),
            _ => drop(write!(ascii, "\\u{unit:04x}")),
        }
    }
    Ok(ascii)
}

pub(crate) fn read_at(path: &Path) -> Result<Option<Tree>> {
    if !fs::find(path)?.is_some_and(|stat| stat.is_file()) {
        return Ok(None);
    }
    Ok(fs::read_bounded(path, MAX_TREE_BYTES)?.and_then(|bytes| parse(&fs::text(&bytes))))
}

impl Cache {
    /// The commit's cached file list. One that does not parse, or has another format version, counts as none.
    pub fn read_tree(&self, repo: &Repo, commit: &Commit) -> Result<Option<Tree>> {
        read_at(&self.folder_to_read(repo)?.tree(commit))
    }

    /// Caches the commit's file list. It must be the whole list: clients trust it in place of the Hub.
    pub fn write_tree(&self, repo: &Repo, commit: &Commit, tree: &Tree, control: &crate::Control) -> Result<()> {
        let folder = self.layout().repo(repo);
        let (path, json) = (folder.tree(commit), serialize(tree)?);
        if json.len() as u64 > MAX_TREE_BYTES {
            let cause = format!("it would have {} bytes, and the limit is {MAX_TREE_BYTES}", json.len());
            return Err(Error::cannot(ErrorKind::LimitExceeded, "write", &path, cause));
        }
        self.hold(repo, control)?.write_file(&path, json.as_bytes())
    }
}
