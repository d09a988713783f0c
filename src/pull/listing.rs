//! The first step of a pull: the commit, and what its files are.

use std::path::Path;

use super::api::{self, Described, Named, Unclear};
use super::failure::{Subject, is_outage};
use super::session::Session;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, PinSource, Revision};
use crate::base::repo_path::RepoPath;
use crate::disk::local_dir;
use crate::disk::tree::{Tree, TreeEntry, cached_entries};
use crate::write::content::Content;
use crate::write::download::DownloadFile;

pub enum Files {
    /// Every file of the commit.
    Tree(Tree),
    /// Only those that are wanted, as headers or a record describe them.
    Named(Vec<DownloadFile>),
    /// The Hub says that the one wanted file does not exist.
    Absent,
}

pub struct Listing {
    pub pin: Pin,
    pub files: Files,
    /// Whether the API has just given it. Headers, a record and a saved list may be a mirror's old mistake.
    pub is_fresh: bool,
}

impl Listing {
    pub fn saved(pin: Pin, files: Files) -> Self {
        Self { pin, files, is_fresh: false }
    }

    pub fn of_one(pin: Pin, path: &RepoPath, content: Content) -> Self {
        Self::saved(pin, Files::Named(vec![DownloadFile::new(path.clone(), content)]))
    }

    pub fn commit(&self) -> &Commit {
        self.pin.commit()
    }

    pub fn tree(&self) -> Option<&Tree> {
        if let Files::Tree(tree) = &self.files { Some(tree) } else { None }
    }

    /// Whether this list says something else than `earlier` did.
    pub fn corrects(&self, earlier: &Self) -> bool {
        let differs = |DownloadFile { path, content, .. }: &DownloadFile| {
            let entry = self.tree().and_then(|tree| tree.get(path));
            entry.is_some_and(|entry| (entry.etag(), entry.size) != (&content.etag, content.size))
        };
        self.commit() != earlier.commit()
            || match &earlier.files {
                Files::Tree(tree) => self.tree() != Some(tree),
                Files::Named(files) => files.iter().any(differs),
                Files::Absent => false,
            }
    }
}

/// Lists the session's revision, with as few requests as what is saved allows.
pub struct Lister<'a> {
    pub session: &'a Session<'a>,
    pub stored_as: &'a Repo,
    /// The plain folder that is being filled, which has saved lists of its own.
    pub folder: Option<&'a Path>,
}

impl Lister<'_> {
    fn pin_at(&self, commit: Commit) -> Pin {
        let Subject { repo, revision, .. } = self.session.subject;
        Pin::known(repo, revision).unwrap_or_else(|| Pin::new(repo, revision, commit, PinSource::Hub))
    }

    /// With any names of files that the Hub mentions on the way.
    fn ask_pin(&self) -> Result<(Pin, Vec<RepoPath>)> {
        let Subject { repo, revision, .. } = self.session.subject;
        if let Some(known) = Pin::known(repo, revision) {
            return Ok((known, Vec::new()));
        }
        match api::commit(self.session)? {
            Named { commit, names, is_behind: false } => Ok((self.pin_at(commit), names)),
            _ if (self.session.can_fall_back)() && !self.session.settings.is_mirror => Err(self
                .session
                .subject
                .error(ErrorKind::Network, "the server has no upstream now, and names an older commit")),
            // It serves for what is not cached, and moves no ref.
            Named { commit, names, .. } => Ok((Pin::new(repo, revision, commit, PinSource::Fallback), names)),
        }
    }

    pub fn pin(&self) -> Result<Pin> {
        Ok(self.ask_pin()?.0)
    }

    pub fn saved_tree(&self, commit: &Commit) -> Result<Option<Tree>> {
        let cache = self.session.call.cache();
        match self.folder.map(|folder| local_dir::tree_of(folder, commit)).transpose()? {
            None => cache.own().read_tree(self.stored_as, commit),
            Some(None) => cache.read_tree(self.stored_as, commit),
            Some(tree) => Ok(tree),
        }
    }

    /// Every file. A saved list does, unless the Hub names a file that it lacks.
    pub fn whole(&self) -> Result<Listing> {
        let (pin, names) = self.ask_pin()?;
        self.whole_at(pin, &names)
    }

    pub fn whole_at(&self, pin: Pin, known_names: &[RepoPath]) -> Result<Listing> {
        match self.saved_tree(pin.commit())?.filter(|tree| known_names.iter().all(|name| tree.contains_key(name))) {
            Some(tree) => Ok(Listing::saved(pin, Files::Tree(tree))),
            None => self.fresh_at(pin),
        }
    }

    pub fn fresh_at(&self, pin: Pin) -> Result<Listing> {
        Ok(Listing { files: Files::Tree(api::tree(self.session, pin.commit())?), pin, is_fresh: true })
    }

    /// One file, by its headers. The API makes up for what a mirror drops or garbles.
    pub fn one(&self, path: &RepoPath) -> Result<Listing> {
        let subject = self.session.subject;
        if let Some(commit) = subject.revision.commit_in(subject.repo)
            && let Some(listing) = self.one_in_saved_tree(commit, path)?
        {
            return Ok(listing);
        }
        let Unclear { mut commit, content, is_absent, fault } = match api::describe(self.session, path)? {
            Described::File(commit, content) => return Ok(Listing::of_one(self.pin_at(commit), path, content)),
            Described::Absent(commit) => return Ok(Listing::saved(self.pin_at(commit), Files::Absent)),
            Described::Unclear(unclear) => unclear,
        };
        let mut ask_api = || {
            let found = commit.take().map_or_else(|| Ok::<_, Error>(self.pin()?.commit().clone()), Ok)?;
            let commit = commit.insert(found);
            self.one_in_saved_tree(commit, path)?.map_or_else(|| self.fresh_at(self.pin_at(commit.clone())), Ok)
        };
        match (ask_api(), commit.zip(content)) {
            (Ok(listing), _) if listing.tree().is_none_or(|tree| tree.contains_key(path)) => Ok(listing),
            (Ok(_), _) if is_absent => Err(subject.no_such_file()),
            (Ok(_), _) => Err(fault.unwrap_or_else(|| {
                subject.error(ErrorKind::BadReply, "the reply does not describe it, and the file list lacks it")
            })),
            (Err(error), _)
                if error.kind() == ErrorKind::Cancelled || (is_outage(&error) && (self.session.can_fall_back)()) =>
            {
                Err(error)
            }
            (Err(_), Some((commit, content))) => Ok(Listing::of_one(self.pin_at(commit), path, content)),
            (Err(error), None) => Err(fault.unwrap_or(error)),
        }
    }

    fn one_in_saved_tree(&self, commit: &Commit, path: &RepoPath) -> Result<Option<Listing>> {
        let folder = self.session.call.cache().layout().repo(self.stored_as);
        let listed = cached_entries(&folder, commit, std::slice::from_ref(path))?.unwrap_or_default();
        Ok(listed.get(path).map(|entry| Listing::of_one(self.pin_at(commit.clone()), path, entry.into())))
    }

    /// What a commit has under these names, which are sorted. A list that is fetched for this is cached.
    pub fn entries(&self, commit: &Commit, names: &[RepoPath]) -> Result<Tree> {
        let (call, revision) = (self.session.call, Revision::from(commit.clone()));
        if let Some(tree) = cached_entries(&call.cache().layout().repo(self.stored_as), commit, names)? {
            return Ok(tree);
        }
        let subject = Subject { verb: "list", repo: self.session.subject.repo, revision: &revision, path: None };
        // The caller can do without an answer, and so should not wait long for one.
        let session = Session::new(call, subject, &|| true);
        match api::tree(&session, commit) {
            Ok(tree) => return call.cache().write_tree(self.stored_as, commit, &tree, &call.control()).map(|()| tree),
            Err(error) if is_outage(&error) || error.kind() == ErrorKind::Cancelled => return Err(error),
            // Some mirrors serve only files.
            Err(_) => {}
        }
        let mut entries = Tree::new();
        for name in names {
            match api::describe(&session.about(Subject { path: Some(name), ..subject }), name) {
                Ok(Described::File(_, content) | Described::Unclear(Unclear { content: Some(content), .. })) => {
                    drop(entries.insert(name.clone(), TreeEntry::new(content.size, content.etag)))
                }
                Ok(Described::Unclear(Unclear { fault, is_absent: false, .. })) => {
                    return Err(fault.unwrap_or_else(|| subject.error(ErrorKind::BadReply, "no size is given")));
                }
                Err(error) if error.kind() != ErrorKind::EntryNotFound => return Err(error),
                _ => {}
            }
        }
        Ok(entries)
    }
}
