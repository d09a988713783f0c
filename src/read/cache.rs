//! The cache handle and its options.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use once_cell::sync::OnceCell;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::{Choices, Environment, Folder, Setting, Source, Switch};
use crate::base::names::repo::Repo;
use crate::disk::layout::{self, Layout};
use crate::disk::store::Store;
use crate::fs;

pub(crate) const FOLDERS: [Folder; 4] = [Folder::Home, Folder::Hub, Folder::Assets, Folder::Xet];
pub(crate) const SWITCHES: [Switch; 6] = [
    Switch::DisableSymlinks,
    Switch::DisableSymlinksWarning,
    Switch::DisableSharedBlobs,
    Switch::Offline,
    Switch::DisableSpaceCheck,
    Switch::CopyFromLayers,
];
/// More threads than this only queue at the disk.
const MAX_DEFAULT_THREADS: usize = 8;
const MAX_THREADS: usize = 64;

/// How to open a cache. What is not set here comes from the environment.
#[derive(Clone, Debug, Default)]
pub struct CacheOptions {
    choices: Choices,
    threads: usize,
}

impl CacheOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets a folder. A leading `~` and `$VAR` are expanded.
    pub fn folder(&mut self, folder: Folder, path: impl Into<PathBuf>) -> &mut Self {
        self.choices.folders.insert(folder, path.into());
        self
    }

    /// Sets a switch.
    pub fn switch(&mut self, switch: Switch, on: bool) -> &mut Self {
        self.choices.switches.insert(switch, on);
        self
    }

    /// Adds a read-only cache to look in after the writable one and any earlier layers. This overrides
    /// `HFCACHE_LAYERS`. Pass an empty path to ignore that variable without adding a layer.
    pub fn layer(&mut self, root: impl Into<PathBuf>) -> &mut Self {
        self.choices.layers.get_or_insert_default().push(root.into());
        self
    }

    /// Reads no variable from the process: only those given to [`variable`](Self::variable).
    pub fn ignore_environment(&mut self) -> &mut Self {
        self.choices.environment.0.get_or_insert_default();
        self
    }

    /// Gives one variable of an environment that replaces the process's.
    pub fn variable(&mut self, name: &str, value: impl Into<OsString>) -> &mut Self {
        self.choices.environment.0.get_or_insert_default().insert(name.to_owned(), value.into());
        self
    }

    /// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
    pub fn threads(&mut self, threads: usize) -> &mut Self {
        self.threads = threads.min(MAX_THREADS);
        self
    }

    /// Opens the cache. This creates nothing, and the root need not exist.
    pub fn open(&self) -> Result<Cache> {
        let mut folders = HashMap::new();
        for folder in FOLDERS {
            folders.extend(self.choices.folder(folder)?.map(|setting| (folder, setting)));
        }
        let root = folders.get(&Folder::Hub).ok_or_else(no_home)?.value.clone();
        let mut layers = self.choices.layers()?;
        // Whoever fills a lab's cache has it as a layer too, from the profile that all users share.
        layers.value.retain(|layer| *layer != root && !fs::is_same_file(layer, &root));
        Ok(Cache(Arc::new(State {
            stores: std::iter::once(root).chain(layers.value.iter().cloned()).map(Store::at).collect(),
            folders,
            switches: SWITCHES.map(|switch| self.choices.switch(switch)),
            environment: self.choices.environment.clone(),
            threads: if self.threads == 0 { OnceCell::new() } else { OnceCell::with_value(self.threads) },
            has_symlinks: OnceCell::new(),
            discarded_in: Mutex::default(),
            layers,
        })))
    }
}

fn no_home() -> Error {
    Error::new(ErrorKind::NotFound, "cannot locate the cache: this user has no home folder; set HF_HOME")
}

#[derive(Debug)]
struct State {
    /// The writable one, and then the layers.
    stores: Vec<Store>,
    folders: HashMap<Folder, Setting<PathBuf>>,
    switches: [Setting<bool>; SWITCHES.len()],
    environment: Environment,
    threads: OnceCell<usize>,
    has_symlinks: OnceCell<bool>,
    discarded_in: Mutex<Vec<Repo>>,
    layers: Setting<Vec<PathBuf>>,
}

impl State {
    /// The same settings for another root, with no layers.
    fn at(&self, root: PathBuf) -> Self {
        Self {
            stores: vec![Store::at(root)],
            folders: HashMap::new(),
            switches: self.switches.clone(),
            environment: self.environment.clone(),
            threads: self.threads.clone(),
            has_symlinks: OnceCell::new(),
            discarded_in: Mutex::default(),
            layers: Setting { value: Vec::new(), source: Source::Default },
        }
    }

    fn into_cache(self) -> Cache {
        Cache(Arc::new(self))
    }
}

/// A Hub cache. It is cheap to clone, safe to share between threads, and remembers nothing about the contents.
#[derive(Clone, Debug)]
pub struct Cache(Arc<State>);

impl Cache {
    /// Opens the cache that the environment names.
    pub fn from_env() -> Result<Self> {
        CacheOptions::new().open()
    }

    /// Opens the cache at `root`, with the other settings from the environment.
    pub fn open(root: impl Into<PathBuf>) -> Result<Self> {
        CacheOptions::new().folder(Folder::Hub, root).open()
    }

    /// The absolute path of the folder that holds the repos.
    pub fn root(&self) -> &Path {
        self.layout().root()
    }

    /// The bytes that this user may still write to the cache's disk, if the disk tells.
    pub fn free_space(&self) -> Option<u64> {
        fs::free_space(self.root())
    }

    /// A folder's absolute path, and what set it. Fails when nothing names it and the user has no home.
    pub fn folder(&self, folder: Folder) -> Result<&Setting<PathBuf>> {
        self.0.folders.get(&folder).ok_or_else(no_home)
    }

    /// Whether a switch is on, and what set it.
    pub fn switch(&self, switch: Switch) -> &Setting<bool> {
        &self.0.switches[switch as usize]
    }

    /// The roots of the read-only caches that lookups try after this one, in order, and what set them.
    pub fn layers(&self) -> &Setting<Vec<PathBuf>> {
        &self.0.layers
    }

    /// The writable store. A lookup in it leaves the layers out.
    pub(crate) fn own(&self) -> &Store {
        &self.0.stores[0]
    }

    /// The writable store, and then the layers.
    pub(crate) fn stores(&self) -> &[Store] {
        &self.0.stores
    }

    /// Another cache with this one's settings, and no layers.
    pub(crate) fn at(&self, root: &Path, may_share: bool) -> Result<Self> {
        let mut state = self.0.at(self.environment().expand(root)?);
        state.switches[Switch::DisableSharedBlobs as usize].value |= !may_share;
        Ok(state.into_cache())
    }

    /// Whether new files are written as copies, because of the switch or because the file system has no symlinks.
    ///
    /// The first call may make a link in the cache to find out, which creates the root.
    pub fn uses_copies(&self) -> Result<bool> {
        if self.switch(Switch::DisableSymlinks).value {
            return Ok(true);
        }
        let probe_in = |folder: &Path| self.layout().area().has_symlinks(layout::temporary_in(folder));
        let probe = || match probe_in(&self.layout().locks()) {
            // Another user's Python may have made that folder.
            Err(error) if error.kind() == ErrorKind::PermissionDenied => probe_in(self.root()),
            found => found,
        };
        Ok(!*self.0.has_symlinks.get_or_try_init(probe)?)
    }

    /// Whether new files of this repo may enter the shared store. From behind a link, `../../blobs` is some other folder.
    pub(crate) fn may_share(&self, repo: &Repo) -> Result<bool> {
        if self.switch(Switch::DisableSharedBlobs).value || self.uses_copies()? {
            return Ok(false);
        }
        let folder = self.layout().repo(repo);
        let is_link =
            |path: &Path| Ok::<_, Error>(fs::find_entry(path)?.is_some_and(|stat| stat.kind == fs::Kind::Link));
        Ok(!is_link(folder.path())? && !is_link(&folder.blobs())?)
    }

    /// Another cache with the same settings, which holds real files and no links.
    pub(crate) fn of_copies_at(&self, root: PathBuf) -> Self {
        let mut switches = self.0.switches.clone();
        switches[Switch::DisableSymlinks as usize].value = true;
        State { switches, ..self.0.at(root) }.into_cache()
    }

    /// Fails when the disk that holds, or will hold, `folder` is known to lack `needed` bytes.
    pub(crate) fn require_space(&self, folder: &Path, needed: u64, doing: &dyn std::fmt::Display) -> Result<()> {
        if self.switch(Switch::DisableSpaceCheck).value { Ok(()) } else { fs::require_space(folder, needed, doing) }
    }

    /// The repos in which this handle has discarded a download while they were held.
    pub(crate) fn discarded_in(&self) -> &Mutex<Vec<Repo>> {
        &self.0.discarded_in
    }

    pub(crate) fn layout(&self) -> &Layout {
        self.own().layout()
    }

    pub(crate) fn environment(&self) -> &Environment {
        &self.0.environment
    }

    pub(crate) fn threads(&self) -> usize {
        let processors = || std::thread::available_parallelism().map_or(1, usize::from);
        *self.0.threads.get_or_init(|| processors().min(MAX_DEFAULT_THREADS))
    }
}
