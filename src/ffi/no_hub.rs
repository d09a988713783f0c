//! Stands in for the Hub client in the lean build, so that both builds export the same functions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::names::revision::{Pin, Revision};
use crate::base::patterns::Patterns;
use crate::base::repo_path::RepoPath;
use crate::disk::cache::Cache;
use crate::disk::tree::Tree;
use crate::model::description::Model;
use crate::model::update::Update;
use crate::read::lookup::CachedFile;
use crate::read::snapshot::Snapshot;
use crate::write::download::Download;

pub fn unsupported() -> Error {
    Error::new(ErrorKind::Unsupported, "this build of hfcache has no Hub client; build it with the `hub` feature")
}

#[derive(Clone, Default)]
pub struct HubOptions;

pub type DownloadOptions = HubOptions;

/// A client that cannot be created.
pub enum Hub {}

macro_rules! ignored {
    ($($setter:ident($value:ty)),+) => { impl HubOptions { $(pub fn $setter(&mut self, _: $value) {})+ } };
}

ignored! {
    endpoint(&str), token(&str), proxy(&str), certificates(&Path), user_agent(&str), offline(bool),
    metadata_timeout(Duration), download_timeout(Duration), workers(usize), retries(u32), patterns(Patterns), force(bool),
    local_dir(&Path), reuse(&Path), connections(usize)
}

macro_rules! never_called {
    ($($method:ident($($argument:ty),*) -> $result:ty;)+) => {
        impl Hub { $(pub fn $method(&self, $(_: $argument),*) -> $result { match *self {} })+ }
    };
}

never_called! {
    endpoint() -> &str;
    is_offline() -> bool;
    has_token() -> bool;
    set_rate_limit(u64) -> ();
    estimate(&Repo, &Revision, &DownloadOptions, &Control) -> Result<Download>;
    resume(&Download, &Control) -> Result<PathBuf>;
    pin(&Repo, &Revision, &Control) -> Result<Pin>;
    tree(&Repo, &Revision, &Control) -> Result<Tree>;
    download_file(&Repo, &Revision, &RepoPath, &DownloadOptions, &Control) -> Result<CachedFile>;
    download_snapshot(&Repo, &Revision, &DownloadOptions, &Control) -> Result<Snapshot>;
    list_models(&ModelName, &Control) -> Result<Vec<Model>>;
    download_model(&ModelName, &DownloadOptions, &Control) -> Result<Model>;
    outdated(&[Repo], &Control) -> Result<Vec<Update>>;
    update(&[Repo], &DownloadOptions, &Control) -> Result<Vec<Update>>;
}

impl Hub {
    pub fn new(_: &Cache, _: &HubOptions) -> Result<Self> {
        Err(unsupported())
    }
}
