//! What a request's path asks for. Every name goes through the library's parsers, which let none leave its folder.

use hfcache::{Commit, Repo, RepoPath, RepoType, Revision};
use hyper::StatusCode;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::refusal::{Refusal, Result};

const UNKNOWN: Refusal =
    Refusal::new(StatusCode::NOT_FOUND, "This server offers only files, file lists, revisions and refs.");
const BAD_NAME: Refusal = Refusal::new(StatusCode::BAD_REQUEST, "The repo, revision or file name is not valid.");

#[derive(Debug, PartialEq)]
pub enum Route {
    Home,
    File(Repo, Revision, RepoPath),
    Info(Repo, Revision),
    /// With the folder to list, unless that is the top.
    Tree(Repo, Revision, Option<RepoPath>),
    Refs(Repo),
}

/// `parts` are those of the path after the key, still encoded.
pub fn parse(parts: &[&str]) -> Result<Route> {
    match parts {
        [] => Ok(Route::Home),
        ["api", kind, rest @ ..] if let Some(kind) = repo_type(kind) => api(kind, rest),
        [kind, rest @ ..] if let Some(kind) = repo_type(kind).filter(|kind| *kind != RepoType::Model) => {
            file(kind, rest)
        }
        _ => file(RepoType::Model, parts),
    }
}

/// The path after the key at which a file of a commit is.
pub fn of_file(repo: &Repo, commit: &Commit, path: &RepoPath) -> String {
    const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');
    let kind = match repo.repo_type() {
        RepoType::Model => String::new(),
        other => format!("/{}s", other.as_str()),
    };
    format!("{kind}/{}/resolve/{commit}/{}", repo.id(), utf8_percent_encode(&path.to_string(), RESERVED))
}

fn repo_type(plural: &str) -> Option<RepoType> {
    plural.parse().ok().filter(|kind: &RepoType| plural.strip_suffix('s') == Some(kind.as_str()))
}

/// An id has two parts, or one in the oldest repos.
fn ids_and_rests<'a>(parts: &'a [&'a str]) -> impl Iterator<Item = (&'a [&'a str], &'a [&'a str])> {
    [2, 1].into_iter().filter_map(|length| parts.split_at_checked(length))
}

fn file(kind: RepoType, parts: &[&str]) -> Result<Route> {
    let (id, rest) = ids_and_rests(parts).find(|(_, rest)| matches!(rest, ["resolve", _, _, ..])).ok_or(UNKNOWN)?;
    let (revision, path) = revision_and_path(&rest[1..])?;
    Ok(Route::File(repo(kind, id)?, revision, path.ok_or(UNKNOWN)?))
}

fn api(kind: RepoType, parts: &[&str]) -> Result<Route> {
    let is_action = |rest: &[&str]| matches!(rest, ["refs"] | ["revision" | "tree", _, ..]);
    match ids_and_rests(parts).find(|(_, rest)| is_action(rest)) {
        Some((id, ["revision", rest @ ..])) => Ok(Route::Info(repo(kind, id)?, name(rest)?)),
        Some((id, ["tree", rest @ ..])) => {
            let (revision, folder) = revision_and_path(rest)?;
            Ok(Route::Tree(repo(kind, id)?, revision, folder))
        }
        Some((id, _)) => Ok(Route::Refs(repo(kind, id)?)),
        None if matches!(parts.len(), 1 | 2) => Ok(Route::Info(repo(kind, parts)?, Revision::default())),
        None => Err(UNKNOWN),
    }
}

/// A revision is one part, but the Hub also takes its own nested refs unencoded.
fn revision_and_path(parts: &[&str]) -> Result<(Revision, Option<RepoPath>)> {
    let (revision, path) = parts.split_at(if let ["refs", "pr" | "convert", _, ..] = parts { 3 } else { 1 });
    Ok((name(revision)?, (!path.is_empty()).then(|| name(path)).transpose()?))
}

fn repo(kind: RepoType, id: &[&str]) -> Result<Repo> {
    Repo::new(kind, &name::<String>(id)?).map_err(|_| BAD_NAME)
}

fn name<T: std::str::FromStr>(parts: &[&str]) -> Result<T> {
    let encoded = parts.join("/");
    percent_decode_str(&encoded).decode_utf8().ok().and_then(|text| text.parse().ok()).ok_or(BAD_NAME)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn described(path: &str) -> String {
        match parse(&path.split('/').collect::<Vec<_>>()) {
            Ok(Route::File(repo, revision, path)) => format!("file {repo} {revision} {path}"),
            Ok(Route::Info(repo, revision)) => format!("info {repo} {revision}"),
            Ok(Route::Tree(repo, revision, folder)) => format!("tree {repo} {revision} {folder:?}"),
            Ok(Route::Refs(repo)) => format!("refs {repo}"),
            Ok(Route::Home) => "home".to_owned(),
            Err(refusal) => refusal.status.as_str().to_owned(),
        }
    }

    #[test]
    fn paths_mean_what_they_mean_on_the_hub() {
        for (path, meaning) in [
            ("a/b/resolve/main/c/d%20e+f.bin", "file model/a/b main c/d e+f.bin"),
            ("gpt2/resolve/main/resolve/x", "file model/gpt2 main resolve/x"),
            ("a/resolve/resolve/v1/x", "file model/a/resolve v1 x"),
            ("datasets/a/b/resolve/refs%2Fpr%2F1/x", "file dataset/a/b refs/pr/1 x"),
            ("datasets/squad/resolve/refs/convert/parquet/x", "file dataset/squad refs/convert/parquet x"),
            ("api/models/a/b", "info model/a/b main"),
            ("api/spaces/a/b/revision/v1", "info space/a/b v1"),
            ("api/models/gpt2/refs", "refs model/gpt2"),
            ("api/models/a/tree/tree/main", "tree model/a/tree main None"),
            ("api/models/gpt2/tree/main/c%2Fd", "tree model/gpt2 main Some(\"c/d\")"),
            ("api/models", "404"),
            ("api/models/a/b/commits/main", "404"),
            ("a/b/resolve/refs/pr/1", "404"),
            ("a/b/resolve/main/%2e%2e/x", "400"),
            ("a/b/resolve/main/%ff", "400"),
        ] {
            assert_eq!(described(path), meaning, "{path}");
        }
    }
}
