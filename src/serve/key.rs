//! The secret first part of every path.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use subtle::ConstantTimeEq;

const RANDOM_BYTES: usize = 16;
const LENGTHS: std::ops::RangeInclusive<usize> = 16..=256;

pub struct Key(String);

impl Key {
    /// Reads the key, and makes one if the file is missing or empty.
    pub fn from_file(path: &Path) -> io::Result<Self> {
        let text = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => String::new(),
            opened => read_private(&opened?)?,
        };
        let text = if text.is_empty() { create(path)? } else { text };
        let is_plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_'));
        if !is_plain || !LENGTHS.contains(&text.len()) {
            return Err(io::Error::other("a key is 16 to 256 letters, digits, - and _; delete the file to get one"));
        }
        Ok(Self(text))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Takes the same time wherever the two differ.
    pub fn matches(&self, text: &str) -> bool {
        self.0.as_bytes().ct_eq(text.as_bytes()).into()
    }
}

fn read_private(file: &File) -> io::Result<String> {
    #[cfg(unix)]
    if std::os::unix::fs::MetadataExt::mode(&file.metadata()?) & 0o077 != 0 {
        return Err(io::Error::other("other users may read it; run `chmod 600` on it, or delete it to get a new key"));
    }
    let mut bytes = Vec::new();
    file.take(4096).read_to_end(&mut bytes)?;
    // This heeds the byte order mark that an editor may have added.
    Ok(encoding_rs::UTF_8.decode(&bytes).0.trim().to_owned())
}

fn create(path: &Path) -> io::Result<String> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let mut file = options.read(true).append(true).create(true).open(path)?;
    // Servers that start together must agree on one key.
    let _ = file.lock();
    let mut text = read_private(&file)?;
    if text.is_empty() {
        let mut random = [0; RANDOM_BYTES];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        text = hex::encode(random);
        file.write_all(format!("{text}\n").as_bytes())?;
        file.sync_all()?;
    }
    Ok(text)
}
