//! The replies in JSON, and the errors.

use std::collections::BTreeSet;

use hfcache::{RefName, Repo, RepoPath, Revision, Tree, TreeEntry};
use hyper::body::Bytes;
use hyper::header::{CACHE_CONTROL, CONTENT_LENGTH, CONTENT_TYPE, RETRY_AFTER};
use hyper::http::response::Builder;
use hyper::{Response, StatusCode};
use serde_json::{Value, json};

use super::body::Content;
use super::catalog::Catalog;
use super::listing;
use super::refusal::{Refusal, Result};

pub const COMMIT_HEADER: &str = "x-repo-commit";
pub const NOT_STORED: &str = "no-store";

/// A reply's head and its body.
pub type Reply = (Builder, Content);

/// The `Cache-Control` of a reply about this revision.
pub fn caching(revision: &Revision) -> &'static str {
    if revision.ref_name().is_none() { "public, max-age=31536000, immutable" } else { "no-cache" }
}

fn json_reply(json: impl Into<Bytes>, caching: &'static str) -> Reply {
    let json = json.into();
    let head = Response::builder().header(CONTENT_TYPE, "application/json").header(CONTENT_LENGTH, json.len());
    (head.header(CACHE_CONTROL, caching), Content::Bytes(json))
}

pub fn refuse(Refusal { status, code, message, commit }: Refusal) -> Reply {
    let (head, content) = json_reply(json!({ "error": message }).to_string(), NOT_STORED);
    let mut head = head.status(status).header("x-error-message", message);
    if let Some(code) = code {
        head = head.header("x-error-code", code);
    }
    if let Some(commit) = commit {
        head = head.header(COMMIT_HEADER, commit.as_str());
    }
    if matches!(status, StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE) {
        head = head.header(RETRY_AFTER, "2");
    }
    (head, content)
}

pub fn home() -> Reply {
    json_reply(json!({ "server": "hfcache", "version": env!("CARGO_PKG_VERSION") }).to_string(), NOT_STORED)
}

pub fn info(catalog: &Catalog, repo: &Repo, revision: &Revision, with_sizes: bool) -> Result<Reply> {
    let view = catalog.view(repo, revision)?;
    let sibling = |(path, entry): (&RepoPath, &TreeEntry)| {
        let mut sibling = json!({ "rfilename": path.to_string() });
        if with_sizes {
            (sibling["size"], sibling["blobId"]) = (entry.size.into(), entry.blob_id.as_str().into());
            add_lfs(&mut sibling, "sha256", entry);
        }
        sibling
    };
    let siblings = array(view.complete_listing()?.tree.iter().map(sibling));
    let (id, commit) = (json!(repo.id()), &view.commit);
    let later = tokio::task::block_in_place(|| catalog.later_commits(&view));
    let later = if later.is_empty() { String::new() } else { format!(r#","laterCommits":{}"#, json!(later)) };
    Ok(json_reply(format!(r#"{{"id":{id},"sha":"{commit}"{later},"siblings":{siblings}}}"#), caching(revision)))
}

/// llama.cpp looks here for `main`, or else takes any branch. So the cached ones are listed only when that is missing.
pub fn refs(catalog: &Catalog, repo: &Repo) -> Result<Reply> {
    let branch = |name: RefName| {
        let commit = catalog.view(repo, &name.clone().into())?.commit.to_string();
        Ok(json!({ "name": name.as_str(), "ref": format!("refs/heads/{name}"), "targetCommit": commit }))
    };
    let branches = branch(RefName::default()).map(|main| vec![main]).or_else(|refusal: Refusal| {
        let cached = catalog.cache.list_refs(repo).unwrap_or_default().into_iter();
        let others: Vec<_> = cached.filter_map(|found| branch(found.name).ok()).collect();
        if others.is_empty() { Err(refusal) } else { Ok(others) }
    })?;
    let refs = json!({ "branches": branches, "tags": [], "converts": [], "pullRequests": [] });
    Ok(json_reply(refs.to_string(), "no-cache"))
}

/// All on one page, since llama.cpp reads no second. No Xet hash is given, since Python would leave for that service.
pub fn tree(
    catalog: &Catalog,
    repo: &Repo,
    revision: &Revision,
    folder: Option<&RepoPath>,
    is_recursive: bool,
) -> Result<Reply> {
    let view = catalog.view(repo, revision)?;
    let listing = view.complete_listing()?;
    let list = |prefix: &str| tokio::task::block_in_place(|| Bytes::from(entries(&listing.tree, prefix, is_recursive)));
    let json = match folder {
        None if is_recursive => listing.json.get_or_init(|| list("")).clone(),
        None => list(""),
        Some(folder) => {
            Some(list(&format!("{folder}/"))).filter(|json| json != "[]").ok_or(Refusal::no_such_file(None))?
        }
    };
    Ok(json_reply(json, caching(revision)))
}

fn entries(tree: &Tree, prefix: &str, is_recursive: bool) -> String {
    let files =
        || tree.iter().map(|(path, entry)| (path.to_string(), entry)).filter(|(path, _)| path.starts_with(prefix));
    let is_listed = |path: &str| is_recursive || !path[prefix.len()..].contains('/');
    let mut folders = BTreeSet::new();
    for (path, _) in files() {
        let above = path.match_indices('/').filter(|(end, _)| *end >= prefix.len()).map(|(end, _)| &path[..end]);
        folders.extend(above.filter(|folder| is_listed(folder)).map(str::to_owned));
    }
    // The cache does not keep the hashes of folders.
    let folder = |path| json!({ "type": "directory", "oid": "0".repeat(40), "size": 0, "path": path });
    let file = |(path, entry): (String, &TreeEntry)| {
        let mut file = json!({ "type": "file", "oid": entry.blob_id.as_str(), "size": entry.size, "path": path });
        add_lfs(&mut file, "oid", entry);
        file
    };
    array(folders.into_iter().map(folder).chain(files().filter(|(path, _)| is_listed(path)).map(file)))
}

fn add_lfs(file: &mut Value, hash_key: &str, entry: &TreeEntry) {
    if let Some(hash) = &entry.lfs_sha256 {
        let pointer_size = listing::pointer(hash, entry.size).len();
        file["lfs"] = json!({ hash_key: hash.as_str(), "size": entry.size, "pointerSize": pointer_size });
    }
}

/// A long list takes many times less memory as text than as values.
fn array(items: impl Iterator<Item = Value>) -> String {
    let mut text = String::from("[");
    for item in items {
        text += if text.len() > 1 { "," } else { "" };
        text += &item.to_string();
    }
    text + "]"
}
