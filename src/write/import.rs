//! Turning a plain folder into a cached revision.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::content::{Content, Destination};
use super::set_ref::refuse_reserved_ref;
use super::whole_file::{Source, Transfer};
use crate::base::control::Control;
use crate::base::digest::{Digests, Wanted};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::{Commit, Etag};
use crate::base::names::repo::Repo;
use crate::base::names::revision::RefName;
use crate::base::parallel;
use crate::base::repo_path::RepoPath;
use crate::disk::local_dir::{self, Origin, PlainFile};
use crate::disk::onnx::OnnxFolders;
use crate::disk::repo_records::KeepRecord;
use crate::disk::tree::{self, Tree, TreeEntry};
use crate::disk::{layout, refs};
use crate::fs;
use crate::fs::hashing;
use crate::model::revision::is_lfs_pointer;
use crate::read::cache::Cache;

/// How to import.
#[derive(Clone, Debug)]
pub struct ImportOptions {
    commit: Option<Commit>,
    ref_name: Option<RefName>,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { commit: None, ref_name: Some(RefName::default()) }
    }
}

impl ImportOptions {
    /// The defaults: the commit comes from the folder, and `main` is pointed at it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the commit that the files belong to.
    pub fn commit(&mut self, commit: Commit) -> &mut Self {
        self.commit = Some(commit);
        self
    }

    /// Sets the ref to point at the commit, or none.
    pub fn ref_name(&mut self, name: Option<RefName>) -> &mut Self {
        self.ref_name = name;
        self
    }
}

/// Where an imported revision's commit came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CommitSource {
    /// The caller gave it.
    Caller,
    /// An export or `hf download --local-dir` recorded it, and the files are as it left them, with none added.
    Metadata,
    /// It is a hash of the files' names and contents. The Hub does not know it.
    Content,
}

/// What an import did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// The snapshot's folder.
    pub path: PathBuf,
    /// The revision's commit.
    pub commit: Commit,
    /// Where the commit came from.
    pub commit_source: CommitSource,
    /// The other commit that the ref named before, if it did.
    pub previous_commit: Option<Commit>,
    /// How many files the folder had.
    pub file_count: usize,
    /// Their size in bytes.
    pub size: u64,
    /// The files that are only pointers of git-lfs, as a clone without it has. A model that needs one is not complete.
    pub lfs_pointers: Vec<RepoPath>,
}

struct Incoming<'a> {
    file: &'a PlainFile,
    digests: Digests,
    /// What the folder's metadata says.
    origin: Option<Origin>,
}

impl Incoming<'_> {
    fn listed<'a>(&self, tree: Option<&'a Tree>) -> Option<&'a Etag> {
        tree.and_then(|tree| tree.get(&self.file.name)).map(TreeEntry::etag)
    }

    /// False for a file that was edited, and for one that was added.
    fn is_as_downloaded(&self, tree: Option<&Tree>) -> bool {
        let recorded = self.origin.iter().flat_map(|origin| origin.sha256.iter().chain([&origin.etag]));
        let mut etags = self.listed(tree).into_iter().chain(recorded).peekable();
        etags.peek().is_some() && etags.all(|etag| self.digests.contradicting(etag).is_none())
    }

    /// Under the name that the blob had before, where that is known, so that a later download finds it.
    fn content(&self, tree: Option<&Tree>) -> Result<Content> {
        let confirms = |etag: &&Etag| self.digests.confirms(etag);
        let recorded = self.origin.as_ref().filter(|origin| confirms(&origin.sha256.as_ref().unwrap_or(&origin.etag)));
        let known = recorded.map(|origin| &origin.etag).or(self.listed(tree).filter(confirms));
        let etag = known.cloned().map_or_else(|| self.digests.name(None), Ok)?;
        let is_usual = [&self.digests.git, &self.digests.sha256].into_iter().flatten().any(|hash| *hash == etag);
        let hash = self.digests.sha256.clone().filter(|_| !is_usual);
        Ok(Content { hash, ..Content::new(etag, self.file.stat.size) })
    }
}

fn choose_commit(folder: &Path, files: &[Incoming], options: &ImportOptions) -> Result<(Commit, CommitSource)> {
    if let Some(commit) = &options.commit {
        return Ok((commit.clone(), CommitSource::Caller));
    }
    let mut recorded = files.iter().filter_map(|file| file.origin.as_ref()).map(|origin| &origin.commit);
    if let Some(first) = recorded.next()
        && recorded.all(|commit| commit == first)
        && let tree = local_dir::tree_of(folder, first)?
        && files.iter().all(|file| file.is_as_downloaded(tree.as_ref()))
    {
        return Ok((first.clone(), CommitSource::Metadata));
    }
    let etags = files.iter().map(|incoming| incoming.digests.name(None)).collect::<Result<Vec<_>>>()?;
    let names = files.iter().map(|incoming| incoming.file.name.as_bytes());
    Ok((local_dir::derived_commit(names.zip(&etags))?, CommitSource::Content))
}

impl Cache {
    /// Copies a plain folder into the cache as one revision. The folder is not changed.
    ///
    /// A commit's content is fixed, so a file that contradicts what is known of the commit is an error, and nothing
    /// is stored. `.git`, `.cache/huggingface` and file managers' litter are left out.
    ///
    /// A revision with no commit of the Hub cannot be downloaded again, so it is [kept](Self::keep).
    pub fn import(&self, folder: &Path, repo: &Repo, options: &ImportOptions, control: &Control) -> Result<Imported> {
        options.ref_name.iter().try_for_each(refuse_reserved_ref)?;
        let plain = local_dir::list(folder)?;
        if plain.is_empty() {
            return Err(Error::cannot(ErrorKind::InvalidArgument, "import", folder, "it holds no files"));
        }
        let size = plain.iter().map(|file| file.stat.size).sum();
        let files = parallel::try_map(&plain, self.threads(), size, control, |file, meter| {
            let origin = local_dir::origin_of(folder, &file.name)?;
            let commit = options.commit.as_ref().or(origin.as_ref().map(|origin| &origin.commit));
            let wanted = Wanted { git: true, ..Wanted::SHA256 }.and(Wanted::git_blob(commit));
            let names = Vec::from_iter(origin.iter().map(|origin| origin.etag.clone()));
            let hashed = hashing::digest_named(&file.path, wanted, &names, 1, &mut |bytes| meter.advance(bytes))?;
            Ok(Incoming { file, digests: hashed.digests, origin })
        })?;
        let (commit, commit_source) = choose_commit(folder, &files, options)?;

        let hold = self.hold(repo, control)?;
        let cached_tree = tree::read_at(&hold.folder.tree(&commit))?;
        let carried_tree = if cached_tree.is_none() { local_dir::tree_of(folder, &commit)? } else { None };
        let tree = cached_tree.as_ref().or(carried_tree.as_ref());
        // Equal files have one lock, so they take turns on one thread.
        let mut by_etag: HashMap<Etag, (Content, Vec<&PlainFile>)> = HashMap::new();
        let onnx = OnnxFolders::among(plain.iter().map(|file| file.name.as_path()));
        for incoming in &files {
            refuse_conflict(incoming, &hold.folder.file(&commit, &incoming.file.name), tree, control)?;
            let content = incoming.content(tree)?;
            let (content, equals) = by_etag.entry(content.etag.clone()).or_insert((content, Vec::new()));
            content.stays_in_repo |= onnx.cover(incoming.file.name.as_path());
            equals.push(incoming.file);
        }
        let mut groups = Vec::from_iter(by_etag.into_values());
        groups.sort_unstable_by(|a, b| a.1[0].name.cmp(&b.1[0].name));
        parallel::try_map(&groups, self.threads(), size, control, |(content, equals), meter| {
            equals.iter().try_for_each(|PlainFile { name, path, stat }| {
                let (destination, source) =
                    (Destination::new(repo, &commit, name), Source::File(path, *stat, Transfer::Copy));
                let advance = &mut |bytes| meter.advance(bytes);
                self.store(&destination, content, true, source, &meter.control(), advance).map(drop)
            })
        })?;
        // A part of an earlier import has that one's commit, which the Hub does not know either.
        let is_derived = tree.is_some_and(|tree| local_dir::is_derived_from(&commit, tree));
        let commit_source = if is_derived { CommitSource::Content } else { commit_source };
        let own_tree =
            if commit_source == CommitSource::Content && tree.is_none() { list_as_tree(&files) } else { None };
        if let Some(tree) = own_tree.or(carried_tree) {
            self.write_tree(repo, &commit, &tree, control)?;
        }
        if commit_source == CommitSource::Content {
            KeepRecord::of_import(repo, commit.as_str()).write(self.layout(), repo)?;
        }
        let mut previous_commit = None;
        if let Some(name) = &options.ref_name {
            previous_commit = refs::read_at(&hold.folder.ref_file(name))?.map(|current| current.commit);
            self.set_ref(repo, name, &commit, control)?;
        }
        Ok(Imported {
            path: hold.folder.snapshot(&commit),
            previous_commit: previous_commit.filter(|previous| *previous != commit),
            commit,
            commit_source,
            file_count: files.len(),
            size,
            lfs_pointers: plain
                .iter()
                .filter(|it| is_lfs_pointer(&it.path, it.stat.size))
                .map(|it| it.name.clone())
                .collect(),
        })
    }
}

fn refuse_conflict(incoming: &Incoming, cached: &Path, tree: Option<&Tree>, control: &Control) -> Result<()> {
    let Incoming { file, digests, .. } = incoming;
    let refuse = |kind, cause: &str| {
        let advice = "give another commit, or none to derive one";
        Err(Error::cannot(kind, "import", &file.path, format_args!("{cause}; {advice}")))
    };
    if let Some(entry) = tree.and_then(|tree| tree.get(&file.name))
        && (entry.size != file.stat.size || digests.contradicting(entry.etag()).is_some())
    {
        return refuse(ErrorKind::Mismatch, "the commit's file list gives it other content");
    }
    let Some(stat) = fs::find(cached)? else { return Ok(()) };
    let linked = cached.read_link().ok().and_then(|target| layout::etag_of_path(&target));
    let is_same = linked.is_some_and(|etag| digests.confirms(&etag))
        || (stat.is_file() && stat.size == file.stat.size && {
            let wanted = Wanted { git: true, ..Wanted::default() };
            hashing::digest(cached, wanted, 1, &mut |_| control.cancel.check())?.digests.git == digests.git
        });
    if is_same { Ok(()) } else { refuse(ErrorKind::AlreadyExists, "the commit is cached with other content for it") }
}

/// The whole file list of a derived commit, which lets copies be verified. JSON cannot hold every name.
fn list_as_tree(files: &[Incoming]) -> Option<Tree> {
    let entry = |incoming: &Incoming| {
        let (name, git) = (&incoming.file.name, incoming.digests.git.clone()?);
        str::from_utf8(name.as_bytes()).ok()?;
        let lfs_sha256 = incoming
            .digests
            .sha256
            .clone()
            .filter(|hash| incoming.content(None).is_ok_and(|content| content.etag == *hash));
        Some((name.clone(), TreeEntry { lfs_sha256, ..TreeEntry::new(incoming.file.stat.size, git) }))
    };
    files.iter().map(entry).collect()
}
