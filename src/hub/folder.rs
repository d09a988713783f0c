//! Downloading into a plain folder: which files it should hold, also when the Hub cannot say.

use std::path::{Path, PathBuf};

use super::api;
use super::client::{Hub, is_outage, not_cached};
use super::failure::Subject;
use super::file::{Facts, Source, may_come_from_headers};
use super::options::DownloadOptions;
use super::snapshot::incomplete;
use crate::base::control::{Control, NoticeKind, Phase};
use crate::base::error::{Context, Error, Result};
use crate::base::names::hash::Commit;
use crate::base::names::revision::Revision;
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::local_dir;
use crate::disk::tree::Tree;
use crate::read::lookup::CachedFile;
use crate::read::snapshot::{Completeness, Snapshot};
use crate::write::content::Content;
use crate::write::staging::{self, Files, Staging};

/// One download into a folder. Its subject has a path when it is about one file.
struct FolderDownload<'a> {
    hub: &'a Hub,
    subject: Subject<'a>,
    folder: &'a Path,
    patterns: &'a Patterns,
    force: bool,
    reuse: &'a [PathBuf],
    control: &'a Control<'a>,
}

impl Hub {
    /// A shell leaves the `~` of `--local-dir=~/model` alone.
    fn locate(&self, folder: &Path) -> Result<PathBuf> {
        let expanded = if folder.starts_with("~") { self.cache().environment().expand(folder)? } else { folder.into() };
        std::path::absolute(expanded).at("download to", folder)
    }

    fn fill_folder(
        &self,
        subject: Subject,
        folder: &Path,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Files> {
        self.cache().refuse_folder_in_cache("download to", folder)?;
        let mut one_file = Patterns::new();
        let patterns = subject.path.map_or(&options.patterns, |path| one_file.include_file(path));
        let (force, reuse) = (options.force, &options.reuse);
        self.call(control, |hub| FolderDownload { hub, subject, folder, patterns, force, reuse, control }.run())
    }

    pub(super) fn snapshot_in_folder(
        &self,
        subject: Subject,
        folder: &Path,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        let path = self.locate(folder)?;
        let Files { commit, .. } = self.fill_folder(subject, &path, options, control)?;
        Ok(Snapshot { path, commit, completeness: Completeness::Complete, missing_files: Vec::new() })
    }

    pub(super) fn file_in_folder(
        &self,
        subject: Subject,
        folder: &Path,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<CachedFile> {
        let folder = self.locate(folder)?;
        let Files { commit, selected, .. } = self.fill_folder(subject, &folder, options, control)?;
        let (name, content) = selected.first().ok_or_else(|| subject.no_such_file())?;
        Ok(CachedFile::new(local_dir::file_in(&folder, name), commit, content.size))
    }
}

impl FolderDownload<'_> {
    fn run(&self) -> Result<Files> {
        let can_fall_back = || !self.force && (self.in_folder().is_some() || self.in_cache().is_some());
        if !self.hub.is_offline() {
            self.control.report_phase(Phase::Listing);
        }
        let asked = match self.subject.path {
            Some(path) => self.describe(path, &can_fall_back),
            None => self.list(&can_fall_back),
        };
        let filled = match asked {
            Err(error) if is_outage(&error) && !self.force => return self.make_do(error),
            asked => asked.and_then(|files| self.fill_or_correct(files)),
        };
        match filled {
            Err(error) if self.hub.is_dead_token(&error) && !self.force => self.make_do(error),
            filled => filled,
        }
    }

    /// Without a tree, a failure may come from a mirror's headers, and not from the bytes.
    fn fill_or_correct(&self, files: Files) -> Result<Files> {
        match self.fill(&files, None) {
            Err(error) if files.tree.is_none() && may_come_from_headers(&error) => match self.list(&|| false) {
                Ok(listed) if listed.differ_from(&files) => self.fill(&listed, None).map(|()| listed),
                _ => self.control.cancel.check().and(Err(error)),
            },
            filled => filled.map(|()| files),
        }
    }

    fn known_commit(&self) -> Option<&Commit> {
        self.subject.revision.commit_in(self.subject.repo)
    }

    fn describe(&self, path: &RepoPath, can_fall_back: &dyn Fn() -> bool) -> Result<Files> {
        if let Some(files) = self.known_commit().filter(|_| !self.force).and_then(|_| self.in_folder()) {
            return Ok(files);
        }
        let Facts { commit, content, .. } = self.hub.describe(self.subject, path, can_fall_back, self.control)?;
        Ok(Files::one(commit, path, content.ok_or_else(|| self.subject.no_such_file())?))
    }

    fn list(&self, can_fall_back: &dyn Fn() -> bool) -> Result<Files> {
        let Self { hub, subject, control, .. } = *self;
        let commit = hub.ask_pin(subject.repo, subject.revision, can_fall_back, control)?.commit().clone();
        let tree = match if self.force { None } else { self.saved_tree(&commit)? } {
            Some(tree) => tree,
            None => api::tree(&hub.session(subject, control)?, &commit, can_fall_back)?,
        };
        self.select(commit, tree)
    }

    fn saved_tree(&self, commit: &Commit) -> Result<Option<Tree>> {
        match local_dir::tree_of(self.folder, commit)? {
            None => self.hub.cache().through_layers().read_tree(self.subject.repo, commit),
            tree => Ok(tree),
        }
    }

    fn select(&self, commit: Commit, tree: Tree) -> Result<Files> {
        let selected = tree.iter().filter(|(path, _)| self.patterns.selects(path));
        let selected: Vec<_> = selected.map(|(path, entry)| (path.clone(), Content::from(entry))).collect();
        self.subject.require_selection(selected.len(), tree.len())?;
        Ok(Files { commit, selected, tree: Some(tree) })
    }

    /// The files as they were last downloaded into the folder, if they are all still there.
    fn in_folder(&self) -> Option<Files> {
        let files = match self.subject.path {
            Some(path) => {
                let (origin, size) = local_dir::current_origin(self.folder, path).ok()??;
                Files::one(origin.commit, path, Content::new(origin.etag, size))
            }
            None => {
                let commit = local_dir::latest_commit(self.folder, self.patterns)?;
                self.select(commit.clone(), self.saved_tree(&commit).ok()??).ok()?
            }
        };
        let is_asked = self.known_commit().is_none_or(|known| *known == files.commit);
        let is_there =
            |(name, content): &(RepoPath, Content)| staging::noted_commit(self.folder, name, content).is_some();
        (is_asked && files.selected.iter().all(is_there)).then_some(files)
    }

    /// The files as the cache knows the revision.
    fn in_cache(&self) -> Option<Files> {
        let (cache, Subject { repo, revision, path, .. }) = (self.hub.cache().through_layers(), self.subject);
        let commit = cache.pin(repo, revision).ok()??.commit().clone();
        if let Some(tree) = self.saved_tree(&commit).ok()? {
            return self.select(commit, tree).ok();
        }
        let file = cache.resolve(repo, &commit.clone().into(), path?).ok()?.cached()?;
        Some(Files::one(commit, path?, Content::new(file.etag()?, file.size())))
    }

    /// Without the Hub. The folder comes first, since the cache may hold an older revision.
    fn make_do(&self, cause: Error) -> Result<Files> {
        let files = match (self.in_folder(), self.in_cache()) {
            (Some(files), _) => files,
            (None, Some(files)) => self.fill(&files, Some(&cause)).map(|()| files)?,
            (None, None) => return Err(not_cached(cause)),
        };
        if !self.hub.is_offline() {
            let message = format_args!("{} is used, which may be old: {cause}", files.commit);
            self.control.notify(NoticeKind::CachedRevision, None, message);
        }
        Ok(files)
    }

    /// Nothing is fetched after an `outage`. The folder's own files change only once all their successors are staged.
    fn fill(&self, files: &Files, outage: Option<&Error>) -> Result<()> {
        let Self { hub, subject, folder, force, reuse, control, .. } = *self;
        if !force && files.are_noted_in(folder) {
            return Ok(());
        }
        let staging = Staging::open(hub.cache(), subject.repo, subject.path, folder, files, control)?;
        let stale = if force { files.selected.iter().collect() } else { staging.stale_files()? };
        let offline = hub.session(subject, control).err();
        let outage = outage.or(offline.as_ref());
        let refuse = |outage: &Error, lacking: Vec<&(RepoPath, Content)>| {
            let names = lacking.into_iter().map(|(name, _)| name.clone()).collect();
            if is_outage(outage) && !force && subject.path.is_none() {
                incomplete(subject, folder, names, outage)
            } else {
                not_cached(Error::new(outage.kind(), outage.to_string()))
            }
        };
        if let Some(outage) = outage.filter(|_| reuse.is_empty()) {
            let lacking: Vec<_> = stale.iter().copied().filter(|file| force || !staging.may_have(file)).collect();
            if !lacking.is_empty() {
                return Err(refuse(outage, lacking));
            }
        }
        let (distinct, twins) = staging::distinct(&stale);
        let lacking = if force { distinct } else { staging.reuse(reuse, staging.copy_cached(&distinct)?)? };
        match outage {
            _ if lacking.is_empty() => {}
            Some(outage) => return Err(refuse(outage, lacking)),
            None => self.fetch(&hub.with_cache(staging.cache()), files, &lacking)?,
        }
        staging.copy_twins(&twins)?;
        staging.finish(&stale)
    }

    fn fetch(&self, staging: &Hub, files: &Files, lacking: &[&(RepoPath, Content)]) -> Result<()> {
        let (repo, revision, control) = (self.subject.repo, Revision::from(files.commit.clone()), self.control);
        let mut options = DownloadOptions::new();
        let Some(tree) = &files.tree else {
            return lacking.iter().try_for_each(|(name, content)| {
                let facts =
                    Facts { commit: files.commit.clone(), content: Some(content.clone()), source: Source::Headers };
                let subject = Subject { revision: &revision, ..self.subject };
                staging.store_described(subject, repo, name, &facts, &options, control).map(drop)
            });
        };
        for (name, _) in lacking {
            options.patterns.include_file(name);
        }
        staging.cache().write_tree(repo, &files.commit, tree, control)?;
        staging.download_snapshot(repo, &revision, &options, control).map(drop)
    }
}
