//! From a request to its reply: the key, the method and the route.

use std::sync::Arc;

use hyper::body::{Body as _, Incoming};
use hyper::header::{ACCESS_CONTROL_ALLOW_ORIGIN, ACCESS_CONTROL_EXPOSE_HEADERS, ALLOW, CONNECTION};
use hyper::http::request::Parts;
use hyper::{Method, Request, Response, StatusCode};

use super::api::{self, Reply};
use super::body::Body;
use super::files::Files;
use super::key::Key;
use super::refusal::{Refusal, Result};
use super::route::{self, Route};
use super::socket::Client;

const WRONG_KEY: Refusal =
    Refusal::new(StatusCode::FORBIDDEN, "The address lacks the server's key; use the one that `hfcache serve` prints.");
const READ_ONLY: Refusal = Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "This server is read-only.");
const HAS_BODY: Refusal = Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, "A request may have no body.");

pub struct Service {
    pub key: Option<Key>,
    pub files: Files,
}

/// A refusal after which the connection is closed.
pub fn dismiss(refusal: Refusal) -> Reply {
    let (head, content) = api::refuse(refusal);
    (head.header(CONNECTION, "close"), content)
}

pub fn respond((head, content): Reply, client: Arc<Client>) -> hyper::http::Result<Response<Body>> {
    head.body(Body::new(content, client))
}

impl Service {
    /// Of a request's headers only those about ranges and etags are read, so a client's token goes nowhere.
    pub async fn answer(&self, request: Request<Incoming>) -> Reply {
        let (request, body) = request.into_parts();
        let parts: Vec<_> = request.uri.path().split('/').filter(|part| !part.is_empty()).collect();
        let parts = match (&self.key, parts.split_first()) {
            (None, _) => &parts[..],
            (Some(key), Some((first, rest))) if key.matches(first) => rest,
            (Some(_), _) => return dismiss(WRONG_KEY),
        };
        if !matches!(request.method, Method::GET | Method::HEAD) {
            let (head, content) = dismiss(READ_ONLY);
            return (head.header(ALLOW, "GET, HEAD"), content);
        } else if !body.is_end_stream() {
            return dismiss(HAS_BODY);
        }
        let (head, content) = self.route(&request, parts).await.unwrap_or_else(api::refuse);
        // For transformers.js in a browser. Without a key, that would let any web page read the cache.
        if self.key.is_some() {
            return (head.header(ACCESS_CONTROL_ALLOW_ORIGIN, "*").header(ACCESS_CONTROL_EXPOSE_HEADERS, "*"), content);
        }
        (head, content)
    }

    async fn route(&self, request: &Parts, parts: &[&str]) -> Result<Reply> {
        let is_on = |flag: &str| {
            let mut pairs = request.uri.query().unwrap_or_default().split('&').filter_map(|pair| pair.split_once('='));
            pairs.any(|(name, value)| name == flag && (value == "1" || value.eq_ignore_ascii_case("true")))
        };
        let catalog = &self.files.catalog;
        match route::parse(parts)? {
            Route::Home => Ok(api::home()),
            Route::File(repo, revision, path) => {
                let prefix = self.key.as_ref().map_or(String::new(), |key| format!("/{}", key.as_str()));
                self.files.answer(request, &prefix, (&repo, &revision, &path)).await
            }
            Route::Info(repo, revision) => api::info(catalog, &repo, &revision, is_on("blobs")),
            Route::Tree(repo, revision, folder) => {
                api::tree(catalog, &repo, &revision, folder.as_ref(), is_on("recursive"))
            }
            Route::Refs(repo) => api::refs(catalog, &repo),
        }
    }
}
