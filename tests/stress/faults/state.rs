//! What a home holds, read without the library, and the rules that hold at every instant.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use crate::support::{git_sha1, sha256};

/// What an entry's path makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A file of a snapshot, a ref, a tree or an absence marker: what readers ask for.
    Name,
    Blob,
    SharedFile,
    Manifest,
    /// The tag and the store's marker.
    Sign,
    Temporary,
    Lock,
    Outside,
}

impl Role {
    /// `path` is relative to the home.
    pub fn of(path: &str) -> Self {
        let is_temporary = |name: &str| {
            [".tmp", ".incomplete", ".ranges.part", ".downloadInProgress", ".shared"]
                .iter()
                .any(|end| name.ends_with(end))
        };
        match *path.split('/').collect::<Vec<_>>() {
            ["hub", ".locks", ..] => Self::Lock,
            ["hub", "CACHEDIR.TAG"] | ["hub", "blobs", ".huggingface-shared-blobs"] => Self::Sign,
            ["hub", "blobs", _, name] if name.contains(".lock") => Self::Lock,
            ["hub", "blobs", _, name] if name.ends_with(".refs") => Self::Manifest,
            ["hub", "blobs", _, name] | ["hub", _, "blobs", name] | ["hub", _, name] if is_temporary(name) => {
                Self::Temporary
            }
            ["hub", "blobs", _, _] => Self::SharedFile,
            ["hub", _, ".hfcache-trash", ..] => Self::Temporary,
            ["hub", _, "blobs", _] => Self::Blob,
            ["hub", ..] => Self::Name,
            _ => Self::Outside,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Entry {
    target: Option<String>,
    /// What a reader gets. `None` for a link that leads nowhere.
    bytes: Option<Vec<u8>>,
}

/// One way to look at a state: something to compare for each path that matters.
pub type View<'a> = BTreeMap<&'a str, (Option<&'a str>, Option<&'a [u8]>)>;

pub struct State {
    entries: BTreeMap<String, Entry>,
    folders: BTreeSet<String>,
}

/// A plain read would count as a use, and a prune spares an old version that was used after the new one arrived.
fn read_unnoticed(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    fs::File::options().read(true).custom_flags(libc::O_NOATIME).open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

impl State {
    pub fn read(home: &Path) -> Self {
        let mut state = Self { entries: BTreeMap::new(), folders: BTreeSet::new() };
        for entry in walkdir::WalkDir::new(home).min_depth(1).into_iter().map(Result::unwrap) {
            let path = entry.path().to_str().unwrap()[home.as_os_str().len() + 1..].to_owned();
            if entry.file_type().is_dir() {
                state.folders.insert(path);
            } else if Role::of(&path) != Role::Lock {
                let spell = |text: &str| text.replace(home.to_str().unwrap(), "<home>");
                let target = entry.path().read_link().ok().map(|target| spell(target.to_str().unwrap()));
                state.entries.insert(path, Entry { target, bytes: read_unnoticed(entry.path()).ok() });
            }
        }
        state
    }

    fn with_roles(&self, roles: &[Role]) -> impl Iterator<Item = (&str, &Entry)> {
        self.entries.iter().map(|(path, entry)| (&**path, entry)).filter(|(path, _)| roles.contains(&Role::of(path)))
    }

    /// What reading each entry gives.
    pub fn contents(&self, roles: &[Role]) -> View<'_> {
        self.with_roles(roles).map(|(path, entry)| (path, (None, entry.bytes.as_deref()))).collect()
    }

    /// The same, and whether and how it is a link.
    pub fn forms(&self, roles: &[Role]) -> View<'_> {
        self.with_roles(roles).map(|(path, entry)| (path, (entry.target.as_deref(), entry.bytes.as_deref()))).collect()
    }

    /// The repos and the snapshots, which a scan lists even when they hold no file.
    pub fn listed_folders(&self) -> View<'_> {
        let is_listed = |path: &&String| match *path.split('/').collect::<Vec<_>>() {
            ["hub", repo] | ["hub", repo, "snapshots", _] => repo.contains("--"),
            _ => false,
        };
        self.folders.iter().filter(is_listed).map(|path| (&**path, (None, Some(&[][..])))).collect()
    }

    pub fn has_trash(&self) -> bool {
        self.entries.keys().any(|path| path.contains("/.hfcache-trash/"))
    }

    /// What would make some client hide a repo, or delete a file that is in use.
    pub fn hazards(&self) -> BTreeSet<String> {
        let mut hazards = BTreeSet::new();
        for (path, entry) in self.with_roles(&[Role::Name, Role::Blob]) {
            let ["hub", repo, area, ..] = *path.split('/').collect::<Vec<_>>() else { continue };
            let Some(bytes) = &entry.bytes else {
                hazards.insert(format!("{path} leads nowhere"));
                continue;
            };
            let snapshots = format!("hub/{repo}/snapshots");
            if !self.folders.contains(&snapshots) {
                hazards.insert(format!("{snapshots} is missing"));
            }
            if area == "refs" && !self.folders.contains(&format!("{snapshots}/{}", String::from_utf8_lossy(bytes))) {
                hazards.insert(format!("{path} names no snapshot"));
            }
            if let Some(shared) = entry.target.as_ref().filter(|_| area == "blobs")
                && let Some(shared) = shared.strip_prefix("../../")
                && !self.lines(&format!("hub/{shared}.refs")).any(|line| Some(line) == path.strip_prefix("hub/"))
            {
                hazards.insert(format!("{path} is not in its manifest"));
            }
        }
        hazards
    }

    /// Manifests with a line that no client can read, whose files nothing but a repair can free.
    pub fn torn_manifests(&self) -> Vec<&str> {
        let is_whole = |line: &str| line.split_once("/blobs/").is_some_and(|(_, etag)| etag.len() == 64);
        self.with_roles(&[Role::Manifest])
            .map(|(path, _)| path)
            .filter(|path| !self.lines(path).all(is_whole))
            .collect()
    }

    fn lines(&self, path: &str) -> impl Iterator<Item = &str> {
        let bytes = self.entries.get(path).and_then(|entry| entry.bytes.as_deref()).unwrap_or_default();
        str::from_utf8(bytes).unwrap().lines()
    }

    pub fn misnamed_blobs(&self) -> Vec<&str> {
        let is_right =
            |path: &str, bytes: &[u8]| [git_sha1, sha256].iter().any(|hash| path.ends_with(hash(bytes).as_str()));
        let blobs = self.with_roles(&[Role::Blob]);
        blobs
            .filter(|(path, blob)| !blob.bytes.as_ref().is_some_and(|bytes| is_right(path, bytes)))
            .map(|blob| blob.0)
            .collect()
    }
}

/// The paths at which `found` is like none of `allowed`.
pub fn differences<'a>(found: &View<'a>, allowed: &[&View<'a>]) -> Vec<String> {
    let paths: BTreeSet<&str> = allowed.iter().chain([&found]).flat_map(|view| view.keys().copied()).collect();
    let describe = |path: &str| match found.get(path) {
        None => format!("{path} is gone"),
        Some((_, None)) => format!("{path} leads nowhere"),
        Some(_) if allowed.iter().all(|view| !view.contains_key(path)) => format!("{path} is there"),
        Some(_) => format!("{path} differs"),
    };
    paths
        .into_iter()
        .filter(|path| allowed.iter().all(|view| view.get(path) != found.get(path)))
        .map(describe)
        .collect()
}
