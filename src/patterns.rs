//! Include and exclude patterns, with the meaning that `huggingface_hub` gives them.

use glob::Pattern;

use crate::limits::MAX_PATTERN_BYTES;
use crate::{Error, ErrorKind, RepoPath, Result};

/// Selects the files that match an include pattern (all, if there is none) and no exclude pattern.
///
/// Patterns are case-sensitive `fnmatch`: `*` also matches `/`, a trailing `/` means `/*`, and `\` is `/`.
#[derive(Clone, Debug, Default)]
pub struct Patterns {
    include: Vec<Pattern>,
    exclude: Vec<Pattern>,
}

impl Patterns {
    /// Selects every file.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an include pattern.
    pub fn include(&mut self, pattern: &str) -> Result<&mut Self> {
        self.include.push(compile(pattern)?);
        Ok(self)
    }

    /// Adds an exclude pattern.
    pub fn exclude(&mut self, pattern: &str) -> Result<&mut Self> {
        self.exclude.push(compile(pattern)?);
        Ok(self)
    }

    /// Whether the file is selected.
    pub fn selects(&self, path: &RepoPath) -> bool {
        let path = path.to_string_lossy().replace('\\', "/");
        let any = |patterns: &[Pattern]| patterns.iter().any(|pattern| pattern.matches(&path));
        (self.include.is_empty() || any(&self.include)) && !any(&self.exclude)
    }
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
