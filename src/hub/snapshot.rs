//! Downloading the selected files of a revision.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use super::api;
use super::client::{Hub, is_outage, not_cached, unless_read_only};
use super::failure::Subject;
use super::options::DownloadOptions;
use super::transfer::Gauge;
use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{PinSource, Revision};
use crate::base::parallel;
use crate::base::repo_path::RepoPath;
use crate::disk::tree::TreeEntry;
use crate::fs;
use crate::read::snapshot::{Completeness, Snapshot};
use crate::write::content::{Content, Destination};
use crate::write::onnx::OnnxFolders;
use crate::write::set_ref::cached_entries;

/// How many missing files an error's message names.
const NAMED_FILES: usize = 5;

type File<'a> = (&'a RepoPath, &'a TreeEntry);

/// Files with the same bytes. One worker takes them all, since a second would only wait for the first one's lock.
struct Job<'a> {
    content: Content,
    paths: Vec<&'a RepoPath>,
}

impl Hub {
    /// Gives a revision's folder, and first fetches the selected files that it lacks. The ref is moved last.
    ///
    /// A complete snapshot costs no request when the revision is a commit or a pin, and one otherwise. Offline, or
    /// when the Hub cannot be reached, the cached snapshot is used, and one that lacks selected files is
    /// [`ErrorKind::Incomplete`]. Patterns that select nothing are [`ErrorKind::EntryNotFound`].
    pub fn download_snapshot(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        self.call(control, |hub| hub.snapshot_in_cache(repo, revision, options, control))
    }

    fn snapshot_in_cache(
        &self,
        repo: &Repo,
        revision: &Revision,
        options: &DownloadOptions,
        control: &Control,
    ) -> Result<Snapshot> {
        let subject = Subject { verb: "download", repo, revision, path: None };
        let snapshot = match self.fetch_snapshot(subject, options, control) {
            Err(error) if self.bars_update(&error) && !options.force => {
                let cached = self.find_snapshot(repo, revision, options).ok().flatten();
                let Some(whole) = cached.filter(|cached| cached.missing_files.is_empty()) else { return Err(error) };
                self.tell_read_only(subject, &whole.commit, &error, control);
                whole
            }
            fetched => fetched?,
        };
        // A revision is as recently used as any of its files.
        let mut entries = walkdir::WalkDir::new(&snapshot.path).into_iter().flatten();
        if let Some(file) = entries.find(|entry| entry.path().is_file()) {
            self.cache().note_use(repo, &snapshot.commit, file.path());
        }
        Ok(snapshot)
    }

    fn fetch_snapshot(&self, subject: Subject, options: &DownloadOptions, control: &Control) -> Result<Snapshot> {
        let (Subject { repo, revision, .. }, cache) = (subject, self.cache());
        // A second folder in another letter case would hide the first.
        let stored_as = cache.repo_to_read(repo)?;
        let can_fall_back = |revision: &Revision| {
            let cached = || self.find_snapshot(repo, revision, options).ok().flatten();
            !options.force && cached().is_some_and(|snapshot| snapshot.completeness != Completeness::Incomplete)
        };
        let pin = match self.ask_pin(repo, revision, &|| can_fall_back(revision), control) {
            Ok(pin) => pin,
            Err(error) => return self.cached_snapshot(subject, revision, options, error, control),
        };
        let (commit, pinned) = (pin.commit(), Revision::from(pin.commit().clone()));
        let hold = if self.is_offline() { None } else { unless_read_only(cache.hold(&stored_as, control))? };

        let cached_tree = if options.force { None } else { cache.read_tree(&stored_as, commit)? };
        let is_tree_new = cached_tree.is_none();
        let ask_tree = || api::tree(&self.session(subject, control)?, commit, &|| can_fall_back(&pinned));
        let tree = match cached_tree.map_or_else(ask_tree, Ok) {
            Ok(tree) => tree,
            Err(error) => return self.cached_snapshot(subject, &pinned, options, error, control),
        };
        let selected: Vec<File> = tree.iter().filter(|(path, _)| options.patterns.selects(path)).collect();
        if selected.is_empty() && !tree.is_empty() {
            let cause = format!("none of its {} files is selected; check the patterns", tree.len());
            return Err(subject.error(ErrorKind::EntryNotFound, cause));
        }
        if is_tree_new {
            unless_read_only(cache.write_tree(&stored_as, commit, &tree, control))?;
        }

        let path = cache.layout().repo(&stored_as).snapshot(commit);
        if tree.is_empty() && !self.is_offline() {
            unless_read_only(cache.layout().repo(&stored_as).area().create_folders(&path))?;
        }
        let wanted = if options.force { selected } else { lacking(&path, selected)? };
        let onnx = OnnxFolders::among(tree.keys().map(RepoPath::as_path));
        let jobs = jobs(&wanted, &onnx);
        let mut unstored = match self.obtain_all(subject, &stored_as, commit, &jobs, options.force, control) {
            Err(error) if is_outage(&error) && (self.is_offline() || pin.source() == PinSource::Fallback) => {
                return self.cached_snapshot(subject, &pinned, options, error, control).and_then(|snapshot| {
                    let missing: Vec<_> = lacking(&path, wanted)?.into_iter().map(|(path, _)| path.clone()).collect();
                    let cause = subject.error(ErrorKind::Offline, "their sizes are wrong");
                    if missing.is_empty() { Ok(snapshot) } else { Err(incomplete(subject, &path, missing, &cause)) }
                });
            }
            Err(error) => {
                // After a refusal for lack of space, the tree spares the next try its listing.
                hold.filter(|_| error.kind() != ErrorKind::NoSpace).inspect(|hold| hold.remove_repo_if_empty());
                return Err(error);
            }
            Ok(unstored) => unstored,
        };
        if unstored.is_empty() || fs::is_folder(&path)? {
            self.move_ref(&stored_as, &pin, control)?;
        }
        unstored.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some((_, first)) = unstored.first() {
            hold.inspect(|hold| hold.remove_repo_if_empty());
            let others = if unstored.len() > 1 { format!(", and {} more", unstored.len() - 1) } else { String::new() };
            let error = subject.error(first.kind(), format_args!("{first}{others}; all other files are stored"));
            return Err(error
                .with_path(&path)
                .with_missing_files(unstored.into_iter().map(|(name, _)| name).collect()));
        }
        Ok(Snapshot { path, commit: commit.clone(), completeness: Completeness::Complete, missing_files: Vec::new() })
    }

    /// An empty folder is no snapshot to hand out: asking for one absent file leaves such a folder, with a ref.
    fn find_snapshot(&self, repo: &Repo, revision: &Revision, options: &DownloadOptions) -> Result<Option<Snapshot>> {
        let is_empty = |folder: &Path| folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
        let found = self.cache().snapshot(repo, revision, &options.patterns)?;
        Ok(found.filter(|found| found.completeness != Completeness::Unknown || !is_empty(&found.path)))
    }

    /// What the cache has, if `error` is an outage.
    fn cached_snapshot(
        &self,
        subject: Subject,
        revision: &Revision,
        options: &DownloadOptions,
        error: Error,
        control: &Control,
    ) -> Result<Snapshot> {
        if options.force || !is_outage(&error) {
            return Err(error);
        }
        match self.find_snapshot(subject.repo, revision, options)? {
            Some(whole) if whole.missing_files.is_empty() => Ok(whole),
            Some(mut part) => {
                self.link_listed_files(subject.repo, &mut part, control)?;
                if part.missing_files.is_empty() {
                    return Ok(Snapshot { completeness: Completeness::Complete, ..part });
                }
                Err(incomplete(subject, &part.path, part.missing_files, &error))
            }
            None => Err(not_cached(error)),
        }
    }

    /// Links each missing file whose content the cache has, which needs no request.
    fn link_listed_files(&self, repo: &Repo, snapshot: &mut Snapshot, control: &Control) -> Result<()> {
        let (cache, stored_as) = (self.cache(), self.cache().repo_to_read(repo)?);
        let listed = cached_entries(&cache.layout().repo(&stored_as), &snapshot.commit, &snapshot.missing_files)?;
        let link = |name: &RepoPath| {
            let content = listed.as_ref()?.get(name)?.into();
            cache.link_held(&Destination::new(&stored_as, &snapshot.commit, name), &content, control).ok()?
        };
        snapshot.missing_files.retain(|name| link(name).is_none());
        control.cancel.check()
    }

    /// Gives the files that this system cannot store under their names. Any other failure stops all.
    fn obtain_all(
        &self,
        subject: Subject,
        stored_as: &Repo,
        commit: &Commit,
        jobs: &[Job],
        force: bool,
        control: &Control,
    ) -> Result<Vec<(RepoPath, Error)>> {
        if jobs.is_empty() {
            return Ok(Vec::new());
        }
        // Offline, this fails before anything is written.
        drop(self.session(subject, control)?);
        self.require_space(subject, stored_as, jobs, force)?;
        let total_bytes = jobs.iter().map(|job| job.content.size).fold(0, u64::saturating_add);
        let unstored = parallel::try_map(jobs, self.0.settings.workers, total_bytes, control, |job, meter| {
            let (mut gauge, mut unstored) = (Gauge::new(meter), Vec::new());
            for (index, &path) in job.paths.iter().enumerate() {
                let (destination, force) =
                    (Destination::new(stored_as, commit, path), force && index == unstored.len());
                match self.obtain(subject, &destination, &job.content, force, &mut gauge) {
                    Err(error) if is_about_name(&error, path) => unstored.push((path.clone(), error)),
                    obtained => drop(obtained?),
                }
            }
            Ok(unstored)
        })?;
        Ok(unstored.into_iter().flatten().collect())
    }

    fn require_space(&self, subject: Subject, stored_as: &Repo, jobs: &[Job], force: bool) -> Result<()> {
        let (cache, uses_copies) = (self.cache(), self.cache().uses_copies()?);
        let blobs = cache.layout().repo(stored_as).blobs();
        let require = |for_first_path: &dyn Fn(&Content) -> Result<u64>| {
            let mut needed = 0_u64;
            for Job { content, paths } in jobs {
                let further_copies = if uses_copies { paths.len() as u64 - 1 } else { 0 };
                needed = needed
                    .saturating_add(for_first_path(content)?)
                    .saturating_add(content.size.saturating_mul(further_copies));
            }
            cache.require_space(&blobs, needed, &subject)
        };
        // Looking for what is there already is worth it only when the whole does not fit.
        match require(&|content| Ok(content.size)) {
            Err(_) if !force => require(&|content| cache.bytes_needed(stored_as, content)),
            fits => fits,
        }
    }
}

fn is_about_name(error: &Error, path: &RepoPath) -> bool {
    path.require_storable().is_err()
        || error.kind() == ErrorKind::AlreadyExists
        || error.os_error().is_some_and(fs::refuses_name)
}

/// The files that are not in the snapshot's folder with their listed size.
fn lacking<'a>(folder: &Path, files: Vec<File<'a>>) -> Result<Vec<File<'a>>> {
    let mut lacking = Vec::new();
    for (path, entry) in files {
        if !fs::find(&folder.join(path.as_path()))?.is_some_and(|stat| stat.is_file() && stat.size == entry.size) {
            lacking.push((path, entry));
        }
    }
    Ok(lacking)
}

/// The largest come first, so that the download does not end with one worker on a large file.
fn jobs<'a>(files: &[File<'a>], onnx: &OnnxFolders) -> Vec<Job<'a>> {
    let mut jobs = BTreeMap::new();
    for &(path, entry) in files {
        let new_job = || Job { content: entry.into(), paths: Vec::new() };
        let job = jobs.entry((Reverse(entry.size), entry.etag())).or_insert_with(new_job);
        job.content.stays_in_repo |= onnx.cover(path.as_path());
        job.paths.push(path);
    }
    jobs.into_values().collect()
}

fn incomplete(subject: Subject, snapshot: &Path, missing: Vec<RepoPath>, outage: &Error) -> Error {
    let mut names: Vec<_> = missing.iter().take(NAMED_FILES).map(|path| format!("{path:?}")).collect();
    if missing.len() > NAMED_FILES {
        names.push(format!("and {} more", missing.len() - NAMED_FILES));
    }
    let (outage, preamble) = (outage.to_string(), subject.error(ErrorKind::Incomplete, "").to_string());
    let outage = outage.strip_prefix(&preamble).unwrap_or(&outage);
    let cause = format!("the cached snapshot {} lacks {}; {outage}", snapshot.display(), names.join(", "));
    subject.error(ErrorKind::Incomplete, cause).with_path(snapshot).with_missing_files(missing)
}
