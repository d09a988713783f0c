//! Which files the command line asks for, and whether the revision has them.

use std::collections::BTreeSet;

use hfcache::{Control, DownloadOptions, ErrorKind, Hub, Patterns, Repo, RepoPath, Revision, ScanOptions};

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

    /// What the download would cost. Each name of the command line must select something.
    pub fn estimate(
        &self,
        cx: &Context,
        hub: &Hub,
        repo: &Repo,
        revision: &Revision,
        is_forced: bool,
    ) -> Result<hfcache::Download> {
        self.check(self.ask(cx, hub, repo, revision, is_forced), repo, revision)
    }

    fn ask(
        &self,
        cx: &Context,
        hub: &Hub,
        repo: &Repo,
        revision: &Revision,
        is_forced: bool,
    ) -> hfcache::Result<hfcache::Download> {
        let patterns = match self {
            Self::File(file) => Patterns::new().include_file(file).clone(),
            Self::Snapshot(patterns, _) => patterns.clone(),
        };
        cx.ask_hub("Listing", |control| {
            hub.estimate(repo, revision, DownloadOptions::new().patterns(patterns).force(is_forced), control)
        })
    }

    fn check(
        &self,
        estimate: hfcache::Result<hfcache::Download>,
        repo: &Repo,
        revision: &Revision,
    ) -> Result<hfcache::Download> {
        let unknown = match &estimate {
            Ok(estimate) => self.names_not_among(estimate.files.iter().map(|file| &file.path)),
            Err(error) if error.kind() == ErrorKind::EntryNotFound => self.names_not_among(std::iter::empty()),
            Err(_) => Vec::new(),
        };
        if unknown.is_empty() {
            Ok(estimate?)
        } else {
            Err(Failure::failed(format_args!("{repo}@{revision} has no {}", some_of(unknown))))
        }
    }

    /// Comes before the download, which moves the ref as long as any name selects a file.
    pub fn require_names(&self, cx: &Context, hub: &Hub, repo: &Repo, revision: &Revision, args: &Download) -> Result {
        if matches!(self, Self::Snapshot(_, names) if names.is_empty()) {
            return Ok(());
        }
        match self.ask(cx, hub, repo, revision, args.force_download) {
            Err(error)
                if matches!(error.kind(), ErrorKind::Offline | ErrorKind::Network) && args.local_dir.is_none() =>
            {
                let uncached = self.names_not_among(cached_files(cx, repo, revision)?.iter());
                if uncached.is_empty() {
                    Ok(())
                } else {
                    Err(Failure::failed(format_args!("the cache lacks {}; {error}", some_of(uncached))))
                }
            }
            // Without the Hub, a plain folder may know a revision that the cache does not.
            Err(error) if args.local_dir.is_some() && error.kind() != ErrorKind::EntryNotFound => Ok(()),
            estimate => self.check(estimate, repo, revision).map(drop),
        }
    }
}

fn cached_files(cx: &Context, repo: &Repo, revision: &Revision) -> Result<Vec<RepoPath>> {
    let Some(pin) = cx.cache.pin(repo, revision)? else { return Ok(Vec::new()) };
    let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()), &Control::new())?;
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
