//! A row of `ls`: a repo, a revision, a file or a model.

use std::collections::BTreeSet;
use std::collections::HashSet;
use std::time::SystemTime;

use hfcache::{Commit, FileInfo, Model, RefName, RepoInfo, RepoType, RevisionInfo};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};

const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub info: &'a RepoInfo,
    pub layer: Option<&'a std::path::Path>,
    pub revision: Option<&'a RevisionInfo>,
    pub file: Option<FileInfo<'a>>,
    pub model: Option<&'a Model>,
}

impl<'a> Row<'a> {
    pub fn id(&self) -> String {
        self.info.repo().to_string()
    }

    /// The file's path, the model's name, or else the repo's id.
    pub fn name(&self) -> std::borrow::Cow<'a, str> {
        if let Some(model) = self.model {
            return model.name.to_string().into();
        }
        self.file.map_or_else(|| self.info.repo().id().into(), |file| file.name().to_string_lossy())
    }

    pub fn size(&self) -> u64 {
        self.model
            .map(Model::size)
            .or(self.file.map(|file| file.size()))
            .or(self.revision.map(RevisionInfo::size))
            .unwrap_or(self.info.size())
    }

    /// A revision has its repo's time, as in `hf cache ls`.
    pub fn accessed(&self) -> SystemTime {
        let of_file = || self.file.map_or_else(|| self.info.last_accessed(), |file| file.last_accessed());
        self.model.and_then(|model| model.last_used).unwrap_or_else(of_file)
    }

    pub fn modified(&self) -> SystemTime {
        match (self.file, self.revision) {
            (Some(file), _) => file.last_modified(),
            (None, Some(revision)) => revision.last_modified(),
            (None, None) => self.info.last_modified(),
        }
    }

    pub fn revisions(&self) -> &'a [RevisionInfo] {
        self.revision.map_or(self.info.revisions(), std::slice::from_ref)
    }

    pub fn refs(&self) -> impl Iterator<Item = &'a str> {
        self.revisions().iter().flat_map(RevisionInfo::refs).map(RefName::as_str)
    }

    pub fn sorted_refs(&self) -> Vec<String> {
        self.refs().collect::<BTreeSet<_>>().into_iter().map(String::from).collect()
    }

    pub fn files(&self) -> impl Iterator<Item = FileInfo<'a>> {
        let whole = if self.file.is_some() { &[] } else { self.revisions() };
        let of_model: Option<HashSet<_>> =
            self.model.map(|model| model.files.iter().map(|file| file.name.as_path()).collect());
        let is_listed = move |file: &FileInfo| of_model.as_ref().is_none_or(|names| names.contains(file.name()));
        whole.iter().flat_map(RevisionInfo::files).filter(is_listed).chain(self.file)
    }

    /// One word that makes `rm` remove this and nothing else. Only the URL form can spell every name.
    pub fn target(&self) -> String {
        let (repo, Some(revision)) = (self.info.repo(), self.revision) else { return self.id() };
        let (kind, id, commit) = (repo.repo_type(), repo.id(), revision.commit());
        // A stray folder's bare name could also be that of a ref.
        let (prefix, encoded_prefix) = if is_commit(commit) { ("", "") } else { ("snapshots/", "snapshots%2F") };
        let page = |view| {
            let section = if kind == RepoType::Model { String::new() } else { format!("{kind}s/") };
            format!("https://hf.co/{section}{id}/{view}/{encoded_prefix}{}", percent_encode(commit.as_bytes(), ENCODED))
        };
        match self.file.map(|file| file.name()) {
            None if is_plain(commit) => format!("{repo}@{prefix}{commit}"),
            None => page("tree"),
            Some(name) => match name.to_str().filter(|name| is_plain(commit) && is_plain(name)) {
                Some(name) => format!("hf://{kind}s/{id}@{encoded_prefix}{commit}/{name}"),
                None => format!("{}/{}", page("blob"), percent_encode(name.as_os_str().as_encoded_bytes(), ENCODED)),
            },
        }
    }
}

/// Whether a snapshot's folder is named as clients name it.
pub fn is_commit(name: &str) -> bool {
    name.parse::<Commit>().is_ok_and(|commit| commit.as_str() == name)
}

/// Whether no shell would split or expand it in `$(hfcache ls -q)`, and no terminal obey it.
fn is_plain(name: &str) -> bool {
    name.chars().all(|character| character.is_alphanumeric() || matches!(character, '/' | '.' | '-' | '_' | '+' | '='))
}
