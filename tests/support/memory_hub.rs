//! A Hub in memory, as an app's transport. It needs no socket, and so serves the lean build too.

use std::sync::Arc;

use hfcache::{Cache, Commit, Hub, HubOptions, Request, Response, Transport};
use serde_json::json;

use super::{git_sha1, sha256};

const ENDPOINT: &str = "https://hub.invalid";
/// From this size on, a file is named by its SHA-256.
const LARGE: usize = 1024;

/// Every repo has the same files, at one commit.
pub struct MemoryHub {
    commit: Commit,
    files: Vec<(String, Vec<u8>)>,
}

impl MemoryHub {
    pub fn new(commit: Commit, files: &[(&str, &[u8])]) -> Self {
        Self { commit, files: files.iter().map(|(name, bytes)| ((*name).to_owned(), bytes.to_vec())).collect() }
    }

    fn tree(&self) -> serde_json::Value {
        let entry = |(name, bytes): &(String, Vec<u8>)| {
            let lfs = (bytes.len() >= LARGE).then(|| json!({"oid": sha256(bytes).as_str(), "size": bytes.len()}));
            json!({"type": "file", "path": name, "size": bytes.len(), "oid": git_sha1(bytes).as_str(), "lfs": lfs})
        };
        self.files.iter().map(entry).collect()
    }

    fn send_file(&self, request: &Request, bytes: &[u8], response: &Response) {
        let range = request.headers.iter().find(|(name, _)| *name == "range").map(|(_, range)| range);
        let bounds = range.and_then(|range| range.strip_prefix("bytes=")?.split_once('-'));
        let part = bounds
            .map(|(first, last)| first.parse().unwrap()..last.parse().map_or(bytes.len(), |last: usize| last + 1));
        response.status(if part.is_some() { 206 } else { 200 });
        let part = part.unwrap_or(0..bytes.len());
        response.header("Content-Range", &format!("bytes {}-{}/{}", part.start, part.end.max(1) - 1, bytes.len()));
        response.header("Content-Length", &part.len().to_string());
        if request.method == "HEAD" {
            response.header("X-Repo-Commit", self.commit.as_str());
            response.header("ETag", if bytes.len() >= LARGE { sha256(bytes) } else { git_sha1(bytes) }.as_str());
        } else {
            response.body(&bytes[part]);
        }
    }
}

impl Transport for MemoryHub {
    fn send(&self, request: Request, response: Response) {
        let answer = |value: serde_json::Value| {
            response.status(200);
            response.body(value.to_string().as_bytes());
        };
        let name = request.url.split_once("/resolve/").and_then(|(_, rest)| Some(rest.split_once('/')?.1));
        match self.files.iter().find(|(held, _)| Some(held.as_str()) == name) {
            Some((_, bytes)) => self.send_file(&request, bytes, &response),
            None if request.url.contains("/revision/") => answer(json!({"sha": self.commit.as_str()})),
            None if request.url.contains("/tree/") => answer(self.tree()),
            None => response.status(404),
        }
        response.finish();
    }
}

/// The options of a client whose every request goes to `transport`. It does not retry.
pub fn options_over(transport: impl Transport) -> HubOptions {
    HubOptions::new().endpoint(ENDPOINT).retries(0).transport(Arc::new(transport)).clone()
}

pub fn hub_over(cache: &Cache, transport: impl Transport) -> Hub {
    Hub::new(cache, &options_over(transport)).unwrap()
}
