//! An empty cache, and a loopback Hub with one small model.

use std::path::PathBuf;
use std::time::Duration;

pub use hfcache::{
    CacheOptions, CachedFile, Commit, Control, DownloadOptions, Error, ErrorKind, Hub, HubOptions, Patterns, PinSource,
    Result, Revision, Snapshot,
};
pub use serde_json::json;

pub use crate::support::*;

pub const MODEL: &str = "acme/tiny";
pub const CONFIG: &[u8] = br#"{"layers": 2}"#;
pub const WEIGHTS_BYTES: usize = 300_000;
/// A timeout that a test waits for.
pub const BRIEF: Duration = Duration::from_millis(300);
/// A timeout that a test waits for, and that a healthy reply beats even on a crowded machine.
pub const AMPLE: Duration = Duration::from_secs(2);
/// A timeout that never passes.
pub const ENDLESS: Duration = Duration::MAX;

pub fn model_weights() -> Vec<u8> {
    random_bytes(1, WEIGHTS_BYTES)
}

pub struct World {
    pub fixture: Fixture,
    pub server: LoopbackHub,
    /// `main` of [`MODEL`].
    pub commit: Commit,
}

impl World {
    pub fn new(configure: fn(&mut CacheOptions)) -> Option<Self> {
        Some(Self::around(LoopbackHub::start()?, Fixture::with(configure)))
    }

    pub fn around(server: LoopbackHub, fixture: Fixture) -> Self {
        let files = [("config.json", CONFIG), ("model.bin", &model_weights()), ("onnx/vocab.txt", b"a b c")];
        Self { commit: server.serve(MODEL, &files), server, fixture }
    }

    /// It does not retry, so that a test of one fault sees that fault.
    pub fn hub(&self) -> Hub {
        self.hub_with(|options| options)
    }

    pub fn hub_with(&self, configure: impl FnOnce(&mut HubOptions) -> &mut HubOptions) -> Hub {
        Hub::new(&self.fixture.cache, configure(HubOptions::new().endpoint(&self.server.url).retries(0))).unwrap()
    }

    pub fn offline(&self) -> Hub {
        self.hub_with(|options| options.offline(true))
    }

    /// It would retry for ever.
    pub fn unreachable(&self) -> Hub {
        self.hub_with(|options| options.endpoint(&self.server.other_url("refusing")).retries(u32::MAX))
    }

    /// Moves `main` to a commit with another `config.json` and the same weights.
    pub fn push(&self) -> Commit {
        self.server.serve(MODEL, &[("config.json", b"{}"), ("model.bin", &model_weights())])
    }

    pub fn main(&self) -> Option<Commit> {
        self.fixture.cache.read_ref(&repo(MODEL), &"main".parse().unwrap()).unwrap()
    }

    /// What a reader gets from the first commit.
    pub fn cached(&self, name: &str) -> Option<Vec<u8>> {
        let lookup = self.fixture.cache.resolve(&repo(MODEL), &self.commit.clone().into(), &path(name)).unwrap();
        lookup.cached().map(|file| std::fs::read(file.path()).unwrap())
    }

    pub fn partials(&self) -> Vec<PathBuf> {
        let blobs = std::fs::read_dir(self.fixture.folder(MODEL).join("blobs")).into_iter().flatten();
        blobs
            .map(|entry| entry.unwrap().path())
            .filter(|path| path.extension() == Some("incomplete".as_ref()))
            .collect()
    }

    /// Leaves the start of the weights as a killed download would.
    pub fn plant_partial(&self, bytes: &[u8]) {
        write(&self.fixture.blob(MODEL, &model_weights()).with_extension("0123abcd.incomplete"), bytes);
    }

    /// The requests since the last call, each as its method and what it asks for, such as `GET tree`.
    pub fn asked(&self) -> Vec<String> {
        let summarize = |seen: Seen| {
            let (method, target) = seen.line.split_once(' ').unwrap();
            let route = ["revision", "tree", "large"].into_iter().find(|route| target.contains(&format!("/{route}/")));
            format!("{method} {}", route.or(target.rsplit('/').next()).unwrap())
        };
        self.server.requests().into_iter().map(summarize).collect()
    }

    /// The `Range` of each request to the file server since the last call, or an empty string.
    pub fn ranges(&self) -> Vec<String> {
        let transfers = self.server.requests().into_iter().filter(|seen| seen.server == "files");
        transfers.map(|seen| seen.header("range").unwrap_or_default().to_owned()).collect()
    }
}

/// The calls of a [`Hub`], with the usual arguments.
pub trait Shorthand {
    fn file_at(&self, name: &str, revision: &Revision, file: &str) -> Result<CachedFile>;
    fn snapshot_at(&self, name: &str, revision: &Revision, options: &DownloadOptions) -> Result<Snapshot>;
    fn pin_main(&self) -> Result<hfcache::Pin>;
    fn list(&self) -> Result<hfcache::Tree>;

    fn file(&self, file: &str) -> Result<CachedFile> {
        self.file_at(MODEL, &Revision::default(), file)
    }

    fn snapshot(&self) -> Result<Snapshot> {
        self.snapshot_with(&DownloadOptions::new())
    }

    fn snapshot_with(&self, options: &DownloadOptions) -> Result<Snapshot> {
        self.snapshot_at(MODEL, &Revision::default(), options)
    }
}

impl Shorthand for Hub {
    fn file_at(&self, name: &str, revision: &Revision, file: &str) -> Result<CachedFile> {
        self.download_file(&repo(name), revision, &path(file), &DownloadOptions::new(), &Control::new())
    }

    fn snapshot_at(&self, name: &str, revision: &Revision, options: &DownloadOptions) -> Result<Snapshot> {
        self.download_snapshot(&repo(name), revision, options, &Control::new())
    }

    fn pin_main(&self) -> Result<hfcache::Pin> {
        self.pin(&repo(MODEL), &Revision::default(), &Control::new())
    }

    fn list(&self) -> Result<hfcache::Tree> {
        self.tree(&repo(MODEL), &Revision::default(), &Control::new())
    }
}

pub fn only(pattern: &str) -> DownloadOptions {
    DownloadOptions::new().patterns(Patterns::new().include(pattern).unwrap().clone()).clone()
}

pub fn forced() -> DownloadOptions {
    DownloadOptions::new().force(true).clone()
}

/// Asserts a failure's kind, and that its message holds `words`.
#[track_caller]
pub fn fails<T: std::fmt::Debug>(result: Result<T>, kind: ErrorKind, words: &str) -> Error {
    let error = result.unwrap_err();
    assert!(error.kind() == kind && error.to_string().contains(words), "expected {kind:?} with {words:?}: {error:?}");
    error
}

/// Runs a call that would never end, and cancels it from another thread.
pub fn cancelled_soon<T>(call: impl FnOnce(&Control) -> T) -> T {
    let cancel = hfcache::Cancel::new();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            std::thread::sleep(BRIEF);
            cancel.cancel();
        });
        call(&Control::new().with_cancel(&cancel))
    })
}
