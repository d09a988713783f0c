//! Folders as people type them.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::failure::{Failure, Result};

/// Expands a leading `~`, which the shell leaves alone in `--to=~/hub`.
pub fn parser() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| shellexpand::path::tilde_with_context(&path, std::env::home_dir).into_owned())
}

/// The library skips a folder that is missing. Here that would hide a mistyped path.
pub fn require_all(folders: &[PathBuf]) -> Result {
    let unreadable = folders.iter().find_map(|folder| Some((folder.display(), folder.metadata().err()?)));
    unreadable.map_or(Ok(()), |(folder, cause)| Err(Failure::failed(format_args!("cannot look in {folder}: {cause}"))))
}
