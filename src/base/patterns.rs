//! Include and exclude patterns, with the meaning that `huggingface_hub` gives them.

use std::collections::BTreeSet;

use glob::Pattern;

use super::error::{Error, ErrorKind, Result};
use super::limits::MAX_PATTERN_BYTES;
use super::repo_path::RepoPath;

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: `*` also matches `/`, a trailing `/` means `/*`, and `\` is `/`.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    include: PatternSet,
    exclude: PatternSet,
}

/// Plain names and folders are looked up, so that thousands of them cost no more for each file than one.
#[derive(Clone, Debug, Default)]
struct PatternSet {
    files: BTreeSet<String>,
    /// Each ends with `/`.
    folders: BTreeSet<String>,
    globs: Vec<Pattern>,
}

impl PatternSet {
    fn add(&mut self, pattern: &str) -> Result<()> {
        let glob = compile(pattern)?;
        match pattern.replace('\\', "/") {
            plain if plain.contains(['*', '?', '[']) => self.globs.push(glob),
            plain if plain.ends_with('/') => drop(self.folders.insert(plain)),
            plain => drop(self.files.insert(plain)),
        }
        Ok(())
    }

    fn is_empty(&self) -> bool {
        self.files.is_empty() && self.folders.is_empty() && self.globs.is_empty()
    }

    fn matches(&self, path: &str) -> bool {
        self.files.contains(path)
            || path.match_indices('/').any(|(end, _)| self.folders.contains(&path[..=end]))
            || self.globs.iter().any(|glob| glob.matches(path))
    }
}

impl Patterns {
    /// Selects every file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an include pattern.
    pub fn include(&mut self, pattern: &str) -> Result<&mut Self> {
        self.include.add(pattern).map(|()| self)
    }

    /// Includes the file of exactly this name, even one that has `*`, `?` or `[` in it.
    pub fn include_file(&mut self, path: &RepoPath) -> &mut Self {
        self.include.files.insert(spelling(path));
        self
    }

    /// Adds an exclude pattern.
    pub fn exclude(&mut self, pattern: &str) -> Result<&mut Self> {
        self.exclude.add(pattern).map(|()| self)
    }

    pub(crate) fn includes(&self, path: &RepoPath) -> bool {
        self.include.matches(&spelling(path))
    }

    pub(crate) fn excludes(&self, path: &RepoPath) -> bool {
        self.exclude.matches(&spelling(path))
    }

    /// Whether the file is selected.
    pub fn selects(&self, path: &RepoPath) -> bool {
        let path = spelling(path);
        (self.include.is_empty() || self.include.matches(&path)) && !self.exclude.matches(&path)
    }
}

fn spelling(path: &RepoPath) -> String {
    path.to_string_lossy().replace('\\', "/")
}

fn compile(pattern: &str) -> Result<Pattern> {
    if pattern.len() > MAX_PATTERN_BYTES {
        let message = format!("a pattern may have at most {MAX_PATTERN_BYTES} bytes");
        return Err(Error::new(ErrorKind::LimitExceeded, message));
    }
    let mut chars: Vec<char> = pattern.replace('\\', "/").chars().collect();
    if chars.last() == Some(&'/') {
        chars.push('*');
    }
    // `glob` differs from fnmatch in two ways: it gives `**` a meaning, and refuses a `[` that is never closed.
    let mut glob = String::new();
    let mut rest = chars.as_slice();
    while let Some(&first) = rest.first() {
        let class = if first == '[' { class_length(rest) } else { None };
        match (first, class) {
            (_, Some(length)) => glob.extend(&rest[..length]),
            ('[', None) => glob.push_str("[[]"),
            ('*', _) if glob.ends_with('*') => {}
            _ => glob.push(first),
        }
        rest = &rest[class.unwrap_or(1)..];
    }
    Pattern::new(&glob).map_err(|error| Error::invalid("pattern", pattern, error.msg))
}

/// The length of the `[...]` that starts here. Its first member may be `]`.
fn class_length(chars: &[char]) -> Option<usize> {
    let after_first_member = if chars.get(1) == Some(&'!') { 3 } else { 2 };
    Some(after_first_member + chars.get(after_first_member..)?.iter().position(|&c| c == ']')? + 1)
}
