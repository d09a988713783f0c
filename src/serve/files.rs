//! `HEAD` and `GET` of a file.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use hfcache::{CachedFile, Lookup, Repo, RepoPath, Revision, TreeEntry};
use hyper::header::{
    ACCEPT_RANGES, CACHE_CONTROL, CONTENT_LENGTH, CONTENT_RANGE, CONTENT_TYPE, ETAG, IF_NONE_MATCH, IF_RANGE, LOCATION,
    RANGE, USER_AGENT, X_CONTENT_TYPE_OPTIONS,
};
use hyper::http::request::Parts;
use hyper::{Method, Response, StatusCode};

use super::api::{self, COMMIT_HEADER, NOT_STORED, Reply};
use super::body::{Arriving, Content};
use super::catalog::{Catalog, Coverage, View};
use super::held::{self, Leases};
use super::pulls::Pulls;
use super::range::{self, Wanted};
use super::refusal::{Refusal, Result};
use super::route;
use super::socket::FilePart;

/// A file up to this size is read at once, and so needs no lease.
const SMALL_BYTES: u64 = 32 << 10;
/// How long a reply's head is held back for a pull that may yet fail. The client's patience then starts anew.
const FIRST_BYTES_WAIT: Duration = Duration::from_secs(5);

pub struct Files {
    pub catalog: Arc<Catalog>,
    pub pulls: Arc<Pulls>,
    pub leases: Leases,
}

impl Files {
    /// `prefix` is what every path starts with.
    pub async fn answer(
        &self,
        request: &Parts,
        prefix: &str,
        (repo, revision, path): (&Repo, &Revision, &RepoPath),
    ) -> Result<Reply> {
        let view = self.catalog.view(repo, revision)?;
        let entry = view.listing.tree.get(path).ok_or_else(|| self.catalog.unlisted(&view, path))?;
        let (size, etag) = (entry.size, format!("\"{}\"", entry.etag()));
        let header = |name| request.headers.get(name).and_then(|value| value.to_str().ok());
        let head = Response::builder().header(COMMIT_HEADER, view.commit.as_str()).header(ETAG, &etag);
        if header(IF_NONE_MATCH).is_some_and(|known| known.contains(&etag)) {
            return Ok((
                head.status(StatusCode::NOT_MODIFIED).header(CACHE_CONTROL, api::caching(revision)),
                Content::EMPTY,
            ));
        }
        let is_head = request.method == Method::HEAD;
        // Python names the file by this reply, and then fetches and resumes it from where it was led, with no check. The
        // ref may mean another commit by then.
        let is_python = header(USER_AGENT).is_some_and(|agent| agent.contains("hf_hub/"));
        if is_head && is_python && size > 0 && revision.ref_name().is_some() && self.is_found_by_commit(&view, path) {
            self.require_obtainable(&view, path)?;
            let location = format!("{prefix}{}", route::of_file(repo, &view.commit, path));
            let head = head.status(StatusCode::TEMPORARY_REDIRECT).header(LOCATION, location);
            return Ok((head.header(CACHE_CONTROL, api::caching(revision)).header(CONTENT_LENGTH, 0), Content::EMPTY));
        }
        let asked = header(RANGE).filter(|_| !is_head && header(IF_RANGE).is_none_or(|known| known == etag));
        let (head, range) = match range::wanted(asked, size) {
            // With the whole file, a client knows to drop what it has.
            Wanted::Part(range) if range.start > 0 && self.pulls.is_suspect(entry.etag()) => (head, 0..size),
            Wanted::Whole => (head, 0..size),
            Wanted::Part(range) => {
                let part = format!("bytes {}-{}/{size}", range.start, range.end - 1);
                (head.status(StatusCode::PARTIAL_CONTENT).header(CONTENT_RANGE, part), range)
            }
            Wanted::PastTheEnd => {
                let head = head.status(StatusCode::RANGE_NOT_SATISFIABLE).header(CACHE_CONTROL, NOT_STORED);
                return Ok((head.header(CONTENT_RANGE, format!("bytes */{size}")), Content::EMPTY));
            }
        };
        let head = head.header(CONTENT_LENGTH, range.end - range.start).header(ACCEPT_RANGES, "bytes");
        // A repo's web page must not run in a browser that has the key in its address.
        let head = head.header(CONTENT_TYPE, "application/octet-stream").header(X_CONTENT_TYPE_OPTIONS, "nosniff");
        let content = match is_head {
            // Clients never ask for it, so it may not be held.
            _ if size == 0 => Content::EMPTY,
            true => self.require_obtainable(&view, path).map(|()| Content::EMPTY)?,
            false => self.content(&view, path, entry, range).await?,
        };
        let is_unchecked = matches!(content, Content::Arriving(_));
        Ok((head.header(CACHE_CONTROL, if is_unchecked { NOT_STORED } else { api::caching(revision) }), content))
    }

    /// Only a ref leads to a file in a layer that is at an older commit.
    fn is_found_by_commit(&self, view: &View, path: &RepoPath) -> bool {
        let at_commit = || self.catalog.cache.resolve(&view.repo, &view.stored_commit.clone().into(), path);
        view.cached_ref.is_none() || matches!(at_commit(), Ok(Lookup::Cached(_)))
    }

    /// The list describes a file, so a `HEAD` fetches nothing, and looks at the disk only when upstream is away.
    fn require_obtainable(&self, view: &View, path: &RepoPath) -> Result<()> {
        self.catalog.obstacle(view).filter(|_| self.catalog.find(view, path).is_none()).map_or(Ok(()), Err)
    }

    async fn content(
        &self,
        view: &Arc<View>,
        path: &RepoPath,
        entry: &TreeEntry,
        range: Range<u64>,
    ) -> Result<Content> {
        if let Some(file) = self.catalog.find(view, path) {
            match self.held(view, path, &file, entry.size, range.clone()) {
                // It has just been removed.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(self.unsendable(&file, &error)),
                Ok(content) => return Ok(content),
            }
        }
        if !matches!(view.coverage, Coverage::Whole) {
            return Err(self.catalog.obstacle(view).unwrap_or(Refusal::upstream_away()));
        }
        // Even without upstream, a pull may find the content under another name.
        let pull = self.pulls.join(view, path, entry)?;
        let mut arriving = Arriving::new(self.catalog.cache.clone(), self.pulls.clone(), pull, range, entry.size);
        tokio::time::timeout(FIRST_BYTES_WAIT, arriving.begin()).await.unwrap_or(Ok(()))?;
        Ok(Content::Arriving(Box::new(arriving)))
    }

    fn held(
        &self,
        view: &View,
        path: &RepoPath,
        found: &CachedFile,
        size: u64,
        range: Range<u64>,
    ) -> io::Result<Content> {
        let cache = &self.catalog.cache;
        if size > SMALL_BYTES {
            let lease = self.leases.take(cache, &view.repo, path, found);
            return Ok(Content::file(FilePart { file: held::open(cache, found.path(), size)?, range, _lease: lease }));
        }
        let mut bytes = vec![0; size as usize];
        held::open(cache, found.path(), size)?.read_exact(&mut bytes)?;
        Ok(Content::Bytes(hyper::body::Bytes::from(bytes).slice(range.start as usize..range.end as usize)))
    }

    fn unsendable(&self, file: &CachedFile, error: &io::Error) -> Refusal {
        self.catalog.log.warn(format_args!("cannot send {}: {error}", file.path().display()));
        match error.kind() {
            io::ErrorKind::PermissionDenied => {
                Refusal::new(StatusCode::FORBIDDEN, "The server may not send this file.")
            }
            _ => Refusal::unreadable(),
        }
    }
}
