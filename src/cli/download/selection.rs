//! Which files the command line asks for, and whether the revision has them.

use std::collections::BTreeSet;

use hfcache::{Control, ErrorKind, Hub, Patterns, Pin, RepoPath, ScanOptions, Tree};

use super::args::Download;
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::output::text::some_of;

pub enum Selection {
    File(RepoPath),
    /// With what each name of the command line selects, since each must select something.
    Snapshot(Patterns, Vec<(String, Patterns)>),
}

impl Selection {
    pub fn selects(&self, path: &RepoPath) -> bool {
        match self {
            Self::File(file) => file == path,
            Self::Snapshot(patterns, _) => patterns.selects(path),
        }
    }

    fn names_not_among<'a>(&self, paths: impl Iterator<Item = &'a RepoPath> + Clone) -> Vec<String> {
        let names = match self {
            Self::File(file) => {
                return Vec::from_iter(paths.clone().all(|path| path != file).then(|| file.to_string()));
            }
            Self::Snapshot(_, names) => names,
        };
        let sorted: BTreeSet<&RepoPath> = paths.collect();
        // A file or a folder is found at its own place in the order. Only a pattern needs a search.
        let is_known = |name: &str, patterns: &Patterns| {
            let start = RepoPath::new(name).ok();
            let near = start.iter().flat_map(|start| sorted.range::<RepoPath, _>(start..));
            near.chain(&sorted).any(|path| patterns.selects(path))
        };
        names.iter().filter(|(name, patterns)| !is_known(name, patterns)).map(|(name, _)| name.clone()).collect()
    }

    pub fn require_names_in(&self, tree: &Tree, pin: &Pin) -> Result {
        let unknown = self.names_not_among(tree.keys());
        if unknown.is_empty() {
            return Ok(());
        }
        Err(Failure::failed(format_args!("{}@{} has no {}", pin.repo(), pin.requested(), some_of(unknown))))
    }

    /// Comes before the download, which moves the ref as long as any name selects a file.
    pub fn require_names(&self, cx: &Context, hub: &Hub, pin: &Pin, trusts_cached_tree: bool) -> Result {
        if trusts_cached_tree && let Some(tree) = cx.cache.read_tree(pin.repo(), pin.commit())? {
            return self.require_names_in(&tree, pin);
        }
        let uncached = self.names_not_among(cached_files(cx, pin)?.iter());
        if uncached.is_empty() {
            return Ok(());
        }
        match cx.ask_hub("Listing", |control| hub.tree(pin.repo(), &pin.clone().into(), control)) {
            Err(error) if matches!(error.kind(), ErrorKind::Offline | ErrorKind::Network) => {
                Err(Failure::failed(format_args!("the cache lacks {}; {error}", some_of(uncached))))
            }
            tree => self.require_names_in(&tree?, pin),
        }
    }
}

fn cached_files(cx: &Context, pin: &Pin) -> Result<Vec<RepoPath>> {
    let scan = cx.cache.scan(ScanOptions::new().repo(pin.repo().clone()), &Control::new())?;
    let revisions = scan.repos().iter().filter_map(|info| info.revision(pin.commit().as_str()));
    Ok(revisions.flat_map(|revision| revision.files()).flat_map(|file| RepoPath::new(file.name())).collect())
}

/// As in `hf download`, a name among several is a pattern. Here `a[1].txt` also selects the file of that very name.
fn include(patterns: &mut Patterns, name: &str) -> hfcache::Result<()> {
    let ending = if name.ends_with('/') { "/" } else { "" };
    let pattern = format!("{}{ending}", RepoPath::new(name)?);
    patterns.include(&pattern)?.include(&pattern.replace('[', "[[]")).map(drop)
}

impl Download {
    pub(super) fn selection(&self, cx: &Context, in_address: Option<String>) -> Result<Selection> {
        let names = match in_address {
            Some(file) if !self.files.is_empty() => {
                return Err(Failure::usage(format_args!("the address names {file}, and more files are given")));
            }
            Some(file) => vec![file],
            // A list saved on Windows leaves a mark before its first name and a return after each.
            None => self
                .files
                .iter()
                .map(|name| name.trim_start_matches('\u{feff}').trim_end_matches('\r').into())
                .collect(),
        };
        if names.is_empty() {
            return Ok(Selection::Snapshot(self.patterns.compile()?, Vec::new()));
        }
        let folder = names.iter().find(|name| name.ends_with('/'));
        for (flag, given) in [("--include", &self.patterns.include), ("--exclude", &self.patterns.exclude)] {
            match folder {
                _ if given.is_empty() => {}
                Some(folder) => {
                    return Err(Failure::usage(format_args!("{flag} cannot be combined with the folder {folder}"))
                        .with_hints([format!("give the folder as --include {folder:?}")]));
                }
                None => cx
                    .out
                    .warn(format_args!("{flag} is ignored, since files are named; each pattern needs its own {flag}")),
            }
        }
        if let ([name], None) = (names.as_slice(), folder) {
            return RepoPath::new(name).map(Selection::File).map_err(Failure::usage);
        }
        let (mut all, mut each) = (Patterns::new(), Vec::new());
        for name in names {
            let mut own = Patterns::new();
            include(&mut all, &name).and_then(|()| include(&mut own, &name)).map_err(Failure::usage)?;
            each.push((name, own));
        }
        Ok(Selection::Snapshot(all, each))
    }
}
