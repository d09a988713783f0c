//! Recording downloads, and listing those that are not finished.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::abandoned::Abandoned;
use super::content::Content;
use super::download::{Download, DownloadFile, id_of};
use crate::base::control::{Control, NoticeKind};
use crate::base::error::{Context, Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;
use crate::disk::records::{self, DownloadRecord, PartialRecord, RecordedFile};
use crate::disk::tree::{self, Tree, cached_entries};
use crate::fs::{self, Lock};
use crate::read::cache::Cache;
use crate::read::scan::findings::{Leftover, LeftoverKind};
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

fn file_of(recorded: RecordedFile) -> Option<DownloadFile> {
    let RecordedFile { path, size, etag, xet_hash, stays_in_repo, .. } = recorded;
    let xet_hash = xet_hash.map(|hash| hash.parse()).transpose().ok()?;
    let content = Content { xet_hash, stays_in_repo, ..Content::new(etag.parse().ok()?, size) };
    Some(DownloadFile::new(RepoPath::listed(path.as_bytes()).ok()?, content))
}

fn record_of(DownloadFile { path, content, .. }: &DownloadFile, was_there: bool) -> Option<RecordedFile> {
    Some(RecordedFile {
        path: str::from_utf8(path.as_bytes()).ok()?.to_owned(),
        size: content.size,
        etag: content.etag.to_string(),
        xet_hash: content.xet_hash.as_ref().map(ToString::to_string),
        stays_in_repo: content.stays_in_repo,
        was_there,
    })
}

pub(super) fn read_record(path: PathBuf) -> Option<Download> {
    let id = path.file_name()?.to_str()?.strip_suffix(".json")?.to_owned();
    let record: DownloadRecord = records::read(&path)?;
    let (found, wanted): (Vec<_>, _) = record.files.into_iter().partition(|file| file.was_there);
    let [found_files, files] = [found, wanted].map(|files| files.into_iter().map(file_of).collect::<Option<_>>());
    Some(Download {
        found_files: found_files?,
        ref_name: record.ref_name.map(|name| name.parse()).transpose().ok()?,
        ref_was: record.ref_was.map(|commit| commit.parse()).transpose().ok()?,
        is_update: record.is_update,
        is_recorded: true,
        last_modified: fs::system_time(fs::stat_entry(&path).ok()?.modified),
        record: Some(path),
        ..Download::new(id, &Repo::from_folder_name(&record.repo).ok()?, Some(record.commit.parse().ok()?), files?)
    })
}

impl Download {
    pub(crate) fn require_commit(&self, verb: &str) -> Result<&Commit> {
        self.commit.as_ref().ok_or_else(|| {
            let (id, repo) = (&self.id, &self.repo);
            let cause = "nothing in the cache tells which file it is; download that file again, or discard it";
            Error::new(ErrorKind::NotFound, format!("cannot {verb} {id} of {repo}: {cause}"))
        })
    }

    fn add_partial(&mut self, partial: &Leftover) {
        self.last_modified = self.last_modified.max(partial.last_modified);
        self.partials.push(partial.path.clone());
    }
}

impl Cache {
    fn record_path(&self, download: &Download) -> Result<PathBuf> {
        let id = &download.id;
        if id.is_empty() || !id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return Err(Error::invalid("download id", id, "it must be hex digits"));
        }
        Ok(self.layout().download_records().join(format!("{id}.json")))
    }

    /// Notes that the files which `download` lacks are wanted. Until [`finish_download`](Self::finish_download), every
    /// process lists it, and a prune spares what has arrived.
    pub fn record_download(&self, download: &Download) -> Result<()> {
        self.write_record(self.record_path(download)?, download)
    }

    pub(super) fn write_record(&self, path: PathBuf, download: &Download) -> Result<()> {
        let commit = download.require_commit("record")?;
        // What an earlier run fetched stays part of the download.
        let earlier = read_record(path.clone()).map_or(Vec::new(), |earlier| earlier.files);
        let earlier: HashSet<&RepoPath> = earlier.iter().map(|file| &file.path).collect();
        let record_of = |file: &DownloadFile| record_of(file, file.is_stored && !earlier.contains(&file.path));
        let files = download.files.iter().chain(&download.found_files).map(record_of).collect::<Option<_>>();
        let record = DownloadRecord {
            repo: download.repo.folder_name(),
            commit: commit.to_string(),
            ref_name: download.ref_name.as_ref().map(RefName::to_string),
            ref_was: download.ref_was.as_ref().map(Commit::to_string),
            is_update: download.is_update,
            files: files
                .ok_or_else(|| Error::cannot(ErrorKind::InvalidArgument, "write", &path, "a name is not UTF-8"))?,
        };
        records::write(self.layout(), &path, &record)
    }

    /// Ends a download whose files are all stored: it moves the ref and drops the record.
    ///
    /// A ref that somebody has moved since the download began stays, which is told as a notice. The files that its
    /// commit has too, by the cached tree, are linked there.
    pub fn finish_download(&self, download: &Download, control: &Control) -> Result<()> {
        let (mut now, commit) = (download.clone(), download.require_commit("finish")?);
        self.mark_stored(&mut now)?;
        let missing: Vec<_> = now.files.into_iter().filter(|file| !file.is_stored).map(|file| file.path).collect();
        if let Some(first) = missing.first() {
            let message = format!("cannot finish the download of {}: {first:?} is not stored yet", download.repo);
            return Err(Error::new(ErrorKind::Incomplete, message).with_missing_files(missing));
        }
        let folder = self.layout().repo(&download.repo);
        let from_tree = |at: &Commit, names: &[RepoPath]| Ok(cached_entries(&folder, at, names)?.unwrap_or_default());
        self.move_ref(download, &|| false, &from_tree, control)?;
        if download.ref_name.is_none() {
            self.record_pin(&download.repo, commit)?;
        }
        self.forget_download(download)
    }

    /// The one rule for a download's ref: it moves unless somebody has moved it since the download began, since that
    /// may be to a newer commit. It moves even then if `is_newest` finds that the Hub names ours.
    ///
    /// When it stays, the files that are the same in its commit follow it.
    pub(crate) fn move_ref(
        &self,
        download: &Download,
        is_newest: &dyn Fn() -> bool,
        describe: &dyn Fn(&Commit, &[RepoPath]) -> Result<Tree>,
        control: &Control,
    ) -> Result<()> {
        let (Some(name), commit) = (&download.ref_name, download.require_commit("finish")?) else { return Ok(()) };
        let may_leave = |now: &Commit| Some(now) == download.ref_was.as_ref() || is_newest();
        let stays_at =
            self.set_ref_if(&download.repo, name, commit, &may_leave, &|names| describe(commit, names), control)?;
        let Some(moved_to) = stays_at else { return Ok(()) };
        let own: HashSet<_> = download.files.iter().chain(&download.found_files).map(|file| &file.path).collect();
        let describe_own = |names: &[RepoPath]| {
            let mut entries = describe(&moved_to, names)?;
            entries.retain(|name, _| own.contains(name));
            Ok(entries)
        };
        // The download is whole without this, and the notice tells where.
        let _ = self.hold(&download.repo, control)?.carry(commit, &moved_to, &describe_own, control);
        control.cancel.check()?;
        let message = format_args!("{}@{name} has moved since this download began, and stays there", download.repo);
        control.notify(NoticeKind::RefNotMoved, None, message);
        Ok(())
    }

    pub(crate) fn forget_download(&self, download: &Download) -> Result<()> {
        records::remove(&self.record_path(download)?)
    }

    /// The downloads that are not finished, most recently active first. It writes nothing.
    ///
    /// Other clients' partials are among them, each as a download of one file.
    pub fn downloads(&self, control: &Control) -> Result<Vec<Download>> {
        let mut downloads = self.downloads_in(&self.scan(&ScanOptions::new(), control)?)?;
        for download in &mut downloads {
            control.cancel.check()?;
            self.name_by_tree(download)?;
            if download.commit.is_some() {
                self.forecast(download)?;
            }
            let locks = download.partials.iter().filter_map(|partial| layout::etag_of_partial(partial));
            let mut locks = locks.map(|etag| self.layout().etag_lock(&download.repo, &etag));
            download.is_active = locks.any(|lock| matches!(Lock::attempt_existing(&lock), Ok(None)));
        }
        downloads.retain(|download| download.is_active || !self.is_finished(download));
        downloads.sort_unstable_by(|a, b| (b.last_modified, &a.id).cmp(&(a.last_modified, &b.id)));
        Ok(downloads)
    }

    /// Whether another call or client has done all that it asks for. A partial that it still has is only a leftover.
    pub(crate) fn is_finished(&self, download: &Download) -> bool {
        let is_due = |name| {
            self.own().read_ref(&download.repo, name).is_ok_and(|now| now != download.commit && now == download.ref_was)
        };
        download.commit.is_some()
            && download.files.iter().all(|file| file.is_stored)
            && !download.ref_name.as_ref().is_some_and(is_due)
    }

    /// Those of [`downloads_in`](Self::downloads_in) that are recorded and not finished.
    pub(crate) fn resumable_in(&self, scan: &Scan) -> Result<Vec<Download>> {
        let mut downloads = self.downloads_in(scan)?;
        downloads.retain(|download| self.is_resumable(download));
        Ok(downloads)
    }

    pub(crate) fn is_resumable(&self, download: &Download) -> bool {
        download.is_recorded && !self.is_finished(download)
    }

    /// Every record, and every partial that no record covers. Their costs are not worked out.
    pub(crate) fn downloads_in(&self, scan: &Scan) -> Result<Vec<Download>> {
        let folder = self.layout().download_records();
        let entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        let mut downloads: Vec<Download> = entries.filter_map(|entry| read_record(entry.path())).collect();
        let is_download = |partial: &&Leftover| {
            partial.kind == LeftoverKind::Partial && partial.path.parent().is_some_and(|up| up.ends_with(layout::BLOBS))
        };
        let partials = scan.leftovers().iter().filter(is_download);
        let partials: Vec<_> = partials.map(|partial| (partial, layout::etag_of_partial(&partial.path))).collect();
        let mut covered = HashSet::new();
        for download in &mut downloads {
            self.mark_stored(download)?;
            let lacking = download.files.iter().filter(|file| !file.is_stored);
            let lacking: HashSet<Etag> = lacking.map(|file| file.content.etag.clone()).collect();
            for (partial, etag) in &partials {
                if partial.repo.as_ref() == Some(&download.repo)
                    && etag.as_ref().is_some_and(|etag| lacking.contains(etag))
                {
                    download.add_partial(partial);
                    covered.insert(&partial.path);
                }
            }
            let commit = download.commit.as_ref().map(Commit::as_str);
            if let Some(revision) =
                scan.repo(&download.repo).zip(commit).and_then(|(info, commit)| info.revision(commit))
            {
                download.last_modified = download.last_modified.max(revision.last_modified());
            }
        }
        // The scan sorts by path, so the partials of one blob follow each other.
        for (partial, etag) in partials.iter().filter(|(partial, _)| !covered.contains(&partial.path)) {
            let Some(repo) = &partial.repo else { continue };
            let name = partial.path.file_name().unwrap_or_default().as_encoded_bytes();
            let id = id_of(repo, std::iter::once(etag.as_ref().map_or(name, |etag| etag.as_str().as_bytes())));
            if downloads.last().is_none_or(|last| last.id != id) {
                downloads.push(Download {
                    last_modified: partial.last_modified,
                    ..Download::new(id, repo, None, Vec::new())
                });
            }
            if let Some(download) = downloads.last_mut() {
                download.add_partial(partial);
                let known =
                    etag.as_ref().and_then(|etag| Abandoned::at(self.layout(), repo, etag, partial.path.clone()));
                download.held_bytes = download.held_bytes.max(known.map_or(partial.size, |known| known.rough_bytes()));
                etag.as_ref().and_then(|etag| self.name_by_record(download, etag, &partial.path));
            }
        }
        Ok(downloads)
    }

    fn name_by_record(&self, download: &mut Download, etag: &Etag, partial: &Path) -> Option<()> {
        let record: PartialRecord = records::read(&self.layout().partial_record(&download.repo, etag))?;
        let file =
            DownloadFile::new(RepoPath::listed(record.path.as_bytes()).ok()?, Content::new(etag.clone(), record.size));
        (download.commit, download.files) = (Some(record.commit.parse().ok()?), vec![file]);
        download.is_recorded |= partial.ends_with(&record.partial);
        self.mark_stored(download).ok()
    }

    /// Looks for another client's partial in the repo's trees. The newest tree that has it names it.
    fn name_by_tree(&self, download: &mut Download) -> Result<()> {
        let etag = download.partials.first().and_then(|partial| layout::etag_of_partial(partial));
        let Some(etag) = etag.filter(|_| download.commit.is_none()) else { return Ok(()) };
        let (trees, mut newest) = (self.layout().repo(&download.repo).path().join(layout::TREES), i64::MIN);
        for entry in
            fs::if_present(std::fs::read_dir(&trees)).at("list", &trees).ok().flatten().into_iter().flatten().flatten()
        {
            let (path, mut found) = (entry.path(), None);
            let commit = path.file_stem().and_then(|stem| Commit::from_hex(stem.to_str()?));
            let Some((commit, stat)) = commit.zip(fs::stat(&path).ok().filter(|stat| stat.modified > newest)) else {
                continue;
            };
            let visited = tree::visit(&path, &mut |name, entry| {
                if found.is_none() && *entry.etag() == etag {
                    found = Some(DownloadFile::new(name, Content::from(&entry)));
                }
            });
            if let (Ok(true), Some(file)) = (visited, found) {
                (download.commit, download.files, newest) = (Some(commit), vec![file], stat.modified);
            }
        }
        self.mark_stored(download)
    }
}
