//! The files in which we note unfinished downloads. They are hints: losing one costs only time.

use std::io::Write;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::layout::{self, Layout};
use crate::base::encoding;
use crate::base::error::{Context, Result};
use crate::base::limits::MAX_TREE_BYTES;
use crate::fs::{self, Temporary};

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize)]
struct Versioned<T> {
    format_version: u32,
    #[serde(flatten)]
    record: T,
}

/// What one partial download is for, and what it holds.
#[derive(Deserialize, Serialize)]
pub(crate) struct PartialRecord {
    /// The partial's name in the repo's `blobs/`.
    pub partial: String,
    pub commit: String,
    pub path: String,
    pub size: u64,
    /// The start and end of each synced range. With none, the partial itself must tell.
    pub ranges: Option<Vec<(u64, u64)>>,
    /// The ranges that have bytes of an old version. They are not among `ranges`, so whoever ignores this fetches them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub copied: Vec<(u64, u64)>,
}

/// What one download set out to fetch.
#[derive(Deserialize, Serialize)]
pub(crate) struct DownloadRecord {
    pub repo: String,
    pub commit: String,
    /// The ref to move at the end.
    pub ref_name: Option<String>,
    /// Where that ref pointed at the start.
    pub ref_was: Option<String>,
    /// Whether it is part of an update, which checks the models before it moves the ref.
    #[serde(default)]
    pub is_update: bool,
    pub files: Vec<RecordedFile>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct RecordedFile {
    pub path: String,
    pub size: u64,
    pub etag: String,
    pub xet_hash: Option<String>,
    pub stays_in_repo: bool,
    /// Whether the snapshot had it before the download began.
    #[serde(default)]
    pub was_there: bool,
}

fn text_of(path: &Path) -> Option<String> {
    Some(encoding::text(&fs::read_bounded_as(path, fs::Reading::NoLink, MAX_TREE_BYTES).ok()??).into_owned())
}

fn version_of(text: &str) -> Option<u64> {
    #[derive(Deserialize)]
    struct Head {
        format_version: u64,
    }
    serde_json::from_str::<Head>(text).ok().map(|head| head.format_version)
}

/// `None` for a record that is missing, damaged or of another version.
pub(crate) fn read<T: DeserializeOwned>(path: &Path) -> Option<T> {
    let text = text_of(path).filter(|text| version_of(text) == Some(FORMAT_VERSION.into()))?;
    serde_json::from_str(&text).ok()
}

/// A later release wrote it, so it is neither replaced nor removed.
fn is_of_other_version(path: &Path) -> bool {
    text_of(path).and_then(|text| version_of(&text)).is_some_and(|version| version != u64::from(FORMAT_VERSION))
}

/// Replaces a record. It is not synced: after a power cut it is an earlier one, or reads as none.
pub(crate) fn write<T: Serialize>(layout: &Layout, path: &Path, record: &T) -> Result<()> {
    if is_of_other_version(path) {
        return Ok(());
    }
    let temporary = Temporary::at(layout::temporary_in(path.parent().unwrap_or(path)));
    let mut file = std::io::BufWriter::new(layout.area().create_file(temporary.path()).at("write", path)?);
    let written = serde_json::to_writer(&mut file, &Versioned { format_version: FORMAT_VERSION, record });
    written.map_err(std::io::Error::from).and_then(|()| file.flush()).at("write", path)?;
    drop(file);
    let _lock = layout.lock_rename(path);
    layout.area().rename(temporary.path(), path)
}

pub(crate) fn remove(path: &Path) -> Result<()> {
    if is_of_other_version(path) {
        Ok(())
    } else {
        fs::if_present(std::fs::remove_file(path)).map(drop).at("remove", path)
    }
}

pub(crate) fn to_json<T: Serialize>(record: &T) -> Vec<u8> {
    serde_json::to_vec(&Versioned { format_version: FORMAT_VERSION, record }).unwrap_or_default()
}
