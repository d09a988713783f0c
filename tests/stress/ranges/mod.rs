//! A writer that takes ranges: from several threads, across pauses and power cuts, and beside other clients.

mod others;
mod power_cut;
mod threads;

use std::fs;
use std::path::PathBuf;

use hfcache::{Begin, Cache, Content, Control, Writer};

use crate::support::*;

const REPO: &str = "org/name";
const FILE: &str = "model.bin";

fn content_of(bytes: &[u8]) -> Content {
    Content::new(sha256(bytes), bytes.len() as u64)
}

/// `None` when the cache has the file.
fn begin(cache: &Cache, content: &Content) -> Option<Writer> {
    match cache.begin_write(&destination(REPO, 1, FILE), content, &Control::new()).unwrap() {
        Begin::Writer(writer) => Some(*writer),
        _ => None,
    }
}

/// Writes only what the writer asks for, so the commit succeeds only if all that it holds is right.
fn finish(writer: Writer, bytes: &[u8]) -> hfcache::Result<()> {
    for range in writer.missing_ranges() {
        writer.write_at(range.start, part(bytes, &range))?;
    }
    assert!(fs::read(writer.commit(&Control::new())?.path()).unwrap() == bytes);
    Ok(())
}

fn partials(fixture: &Fixture) -> Vec<PathBuf> {
    let blobs = fs::read_dir(fixture.folder(REPO).join("blobs")).into_iter().flatten();
    blobs.map(|entry| entry.unwrap().path()).filter(|path| path.extension().is_some()).collect()
}

/// Other clients take the length of an `.incomplete` file for their progress.
#[track_caller]
fn assert_resumable_names_are_prefixes(fixture: &Fixture, bytes: &[u8]) {
    for partial in partials(fixture).iter().filter(|path| path.extension().unwrap() == "incomplete") {
        assert!(bytes.starts_with(&fs::read(partial).unwrap()), "{} is no prefix", partial.display());
    }
}
