//! What the Hub says about revisions and files. Every name in a reply is parsed like any other input.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::str::FromStr;

use serde::Deserialize;
use url::Url;

use super::failure::{Attempt, Failure, Subject};
use super::headers;
use super::reply::Reply;
use super::retry::Backoff;
use super::session::{Ask, Session};
use crate::base::error::{Error, Result};
use crate::base::limits::{MAX_TREE_BYTES, MAX_TREE_ENTRIES, MAX_TREE_PAGES};
use crate::base::names::hash::{Commit, EtagKind};
use crate::base::repo_path::RepoPath;
use crate::disk::tree::{Tree, TreeEntry};
use crate::write::content::Content;

/// From this size on, a file whose etag is no hash is worth a look at the file list, so that it can be checked.
const WORTH_A_HASH_BYTES: u64 = 32 << 10;

impl Session<'_> {
    fn parse<T: FromStr<Err = Error>>(&self, text: &str) -> Attempt<T> {
        text.parse().map_err(|error| self.bad_reply(error))
    }

    fn decode<'a, T: Deserialize<'a>>(&self, json: &'a [u8]) -> Attempt<T> {
        serde_json::from_slice(json)
            .map_err(|error| self.bad_reply(format_args!("it is not the expected JSON: {error}")))
    }
}

/// What a revision names now.
pub struct Named {
    pub commit: Commit,
    /// The commit's files, if the server gives them.
    pub names: Vec<RepoPath>,
    /// Whether the server says that our cached ref names a later commit.
    pub is_behind: bool,
}

pub fn commit(session: &Session) -> Result<Named> {
    #[derive(Deserialize)]
    struct Info {
        sha: String,
        /// Only our own server gives these, when it answers from a ref that it could not move.
        #[serde(default, rename = "laterCommits")]
        later_commits: Vec<String>,
    }
    #[derive(Deserialize)]
    struct Names {
        siblings: Vec<Sibling>,
    }
    #[derive(Deserialize)]
    struct Sibling {
        rfilename: String,
    }
    let url = session.api_url("revision", &session.subject.revision.to_string(), "")?;
    Backoff::new(session).run(|| {
        let json = session.json(&url)?.1;
        let Info { sha, later_commits } = session.decode(&json)?;
        let (commit, Subject { repo, revision, .. }) = (session.parse(&sha)?, session.subject);
        let cached = || session.call.cache().read_ref(repo, revision.ref_name()?).ok()?;
        let is_behind = !later_commits.is_empty() && cached().is_some_and(|it| later_commits.contains(&it.to_string()));
        let siblings = serde_json::from_slice::<Names>(&json).map_or(Vec::new(), |names| names.siblings);
        let names = siblings.iter().flat_map(|name| RepoPath::listed(name.rfilename.as_bytes())).collect();
        Ok(Named { commit, names, is_behind })
    })
}

#[derive(Deserialize)]
struct Listed {
    #[serde(rename = "type")]
    kind: String,
    path: String,
    size: Option<u64>,
    oid: Option<String>,
    lfs: Option<Large>,
    #[serde(rename = "xetHash")]
    xet_hash: Option<String>,
}

#[derive(Deserialize)]
struct Large {
    oid: String,
    size: u64,
}

fn entry(session: &Session, listed: &Listed) -> Attempt<(RepoPath, TreeEntry)> {
    let Listed { path: name, size, oid, lfs, xet_hash, .. } = listed;
    let path = RepoPath::listed(name.as_bytes()).map_err(|error| session.bad_reply(error))?;
    // Two spellings of one path would be two files with one name.
    if path.as_bytes() != name.as_bytes() {
        return Err(session.bad_reply(format_args!("the path {name:?} is not in its plain form")));
    }
    // The Hub lists a gated repo to anybody, but with asterisks for the hashes of its large files.
    if lfs.as_ref().is_some_and(|large| large.oid.starts_with('*')) {
        return Err(session.gated());
    }
    let (Some(size), Some(oid)) = (lfs.as_ref().map(|large| large.size).or(*size), oid) else {
        return Err(session.bad_reply(format_args!("{name:?} is listed without its size or hash")));
    };
    let entry = TreeEntry {
        lfs_sha256: lfs.as_ref().map(|large| session.parse(&large.oid)).transpose()?,
        xet_hash: xet_hash.as_ref().map(|hash| session.parse(hash)).transpose()?,
        ..TreeEntry::new(size, session.parse(oid)?)
    };
    Ok((path, entry))
}

#[derive(Default)]
struct Pages {
    tree: Tree,
    bytes: u64,
    /// The hashes of their URLs, which may be long.
    seen: HashSet<u64>,
}

impl Pages {
    /// Adds a page, and gives the next. Nothing is added by an attempt that may be repeated.
    fn add_page(&mut self, session: &Session, url: &Url, commit: &Commit) -> Attempt<Option<Url>> {
        let (reply, json) = session.json(url)?;
        self.bytes += json.len() as u64;
        if self.bytes > MAX_TREE_BYTES {
            return Err(session.past_limit("the file list", MAX_TREE_BYTES, "bytes"));
        }
        for listed in session.decode::<Vec<Listed>>(&json)?.iter().filter(|listed| listed.kind == "file") {
            let (path, entry) = entry(session, listed)?;
            if self.tree.insert(path, entry.clone()).is_some_and(|earlier| earlier != entry) {
                return Err(
                    session.bad_reply(format_args!("{:?} is listed twice, with different content", listed.path))
                );
            }
        }
        if self.tree.len() > MAX_TREE_ENTRIES {
            return Err(session.past_limit("the file list", MAX_TREE_ENTRIES, "files"));
        }
        self.seen.insert(self.seen.hasher().hash_one(url));
        let Some(next) = reply.headers("link").find_map(headers::next_page) else { return Ok(None) };
        match session.next_page(&reply, next, commit)? {
            next if self.seen.contains(&self.seen.hasher().hash_one(&next)) => {
                Err(session.bad_reply("its pages go round in a circle"))
            }
            _ if self.seen.len() == MAX_TREE_PAGES => Err(session.past_limit("the file list", MAX_TREE_PAGES, "pages")),
            next => Ok(Some(next)),
        }
    }
}

/// Every file of a commit.
pub fn tree(session: &Session, commit: &Commit) -> Result<Tree> {
    let mut pages = Pages::default();
    let mut next = Some(session.api_url("tree", commit.as_str(), "?recursive=true&expand=false")?);
    while let Some(url) = next {
        next = Backoff::new(session).run(|| pages.add_page(session, &url, commit))?;
    }
    Ok(pages.tree)
}

/// What the Hub says about one path.
pub enum Described {
    File(Commit, Content),
    Absent(Commit),
    /// A mirror has dropped or garbled a header.
    Unclear(Unclear),
}

/// What can still be used of a reply, should the API have no answer either.
pub struct Unclear {
    pub commit: Option<Commit>,
    pub content: Option<Content>,
    /// Whether the reply says that there is no such file.
    pub is_absent: bool,
    /// What is wrong with it. A mirror that compresses or streams its replies gives no size, which is no fault.
    pub fault: Option<Error>,
}

/// The file's headers, collected along a chain of redirects.
/// A redirect's own length and etag are not those of the file.
#[derive(Default)]
struct FileHeaders {
    commit: Option<String>,
    etag: Option<String>,
    size: Option<String>,
    xet_hash: Option<String>,
}

impl FileHeaders {
    fn gather(&mut self, reply: &Reply) -> bool {
        let is_file = reply.status == 200;
        let has_own_length = is_file && reply.header("content-encoding").is_none_or(|coding| coding == "identity");
        let note =
            |value: &mut Option<String>, name: &str| *value = value.take().or(reply.header(name).map(str::to_owned));
        note(&mut self.commit, "x-repo-commit");
        note(&mut self.etag, "x-linked-etag");
        note(&mut self.size, "x-linked-size");
        note(&mut self.xet_hash, "x-xet-hash");
        if is_file {
            note(&mut self.etag, "etag");
        }
        if has_own_length {
            note(&mut self.size, "content-length");
        }
        self.commit.is_some() && self.etag.is_some() && self.size.is_some()
    }

    fn commit(&self, session: &Session) -> Attempt<Commit> {
        session.parse(self.commit.as_ref().ok_or_else(|| session.bad_reply("it has no X-Repo-Commit header"))?)
    }

    /// `None` without a size.
    fn content(&self, session: &Session) -> Attempt<Option<Content>> {
        let etag = session.parse(self.etag.as_ref().ok_or_else(|| session.bad_reply("it has no ETag header"))?)?;
        let Some(size) = &self.size else { return Ok(None) };
        let size = size.parse().map_err(|_| session.bad_reply(format_args!("{size:?} is not a size")))?;
        let xet_hash = self.xet_hash.as_ref().map(|hash| session.parse(hash)).transpose()?;
        Ok(Some(Content { xet_hash, ..Content::new(etag, size) }))
    }
}

pub fn describe(session: &Session, path: &RepoPath) -> Result<Described> {
    let known = session.subject.revision.commit_in(session.subject.repo);
    let url = session.file_url(&known.map_or_else(|| session.subject.revision.to_string(), Commit::to_string), path)?;
    Backoff::new(session).run(|| {
        let mut headers = FileHeaders::default();
        let reply = session.follow(Ask::Headers, &url, |reply| headers.gather(reply))?;
        let is_absent = reply.status == 404 && reply.header("x-error-code") == Some("EntryNotFound");
        let unclear = |commit, content, failure| {
            let fault = match failure {
                Some(Failure::Final(error)) => Some(error),
                Some(other) => return Err(other),
                None => None,
            };
            Ok(Described::Unclear(Unclear { commit, content, is_absent, fault }))
        };
        // Some proxies do not let HEAD through.
        if reply.status == 405 {
            return unclear(None, None, Some(session.refused(&reply)));
        }
        if !(reply.status == 200 || reply.is_redirect() || (is_absent && reply.header("x-repo-commit").is_some())) {
            return Err(session.refused(&reply));
        }
        if headers.commit.is_none() && reply.is_html() && !is_web_page(path) {
            return Err(session.web_page(&reply));
        }
        let content = if is_absent { Ok(None) } else { headers.content(session) };
        let can_be_checked =
            |content: &Content| content.etag.kind() != EtagKind::Opaque || content.size < WORTH_A_HASH_BYTES;
        match (headers.commit(session), content) {
            (Ok(commit), _) if known.is_some_and(|known| *known != commit) => {
                unclear(None, None, Some(session.bad_reply(format_args!("it is about another commit, {commit}"))))
            }
            (Ok(commit), _) if is_absent => Ok(Described::Absent(commit)),
            (Ok(commit), Ok(Some(content))) if can_be_checked(&content) => Ok(Described::File(commit, content)),
            (Ok(commit), Ok(content)) => unclear(Some(commit), content, None),
            (Ok(commit), Err(failure)) => unclear(Some(commit), None, Some(failure)),
            // A login page has an etag and a length too.
            (Err(failure), content) => {
                unclear(None, content.ok().flatten().filter(|_| !reply.is_html()), Some(failure))
            }
        }
    })
}

fn is_web_page(path: &RepoPath) -> bool {
    path.as_path().extension().is_some_and(|extension| extension == "html" || extension == "htm")
}
