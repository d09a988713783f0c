//! Caches of models, in few words.

pub use hfcache::{Control, ErrorKind, Model, ModelFormat, ModelLookup, ModelName, Plan, PruneOptions, Reason, Report};
use hfcache::{DeleteOptions, Target};

pub use crate::support::*;

pub const SIZE: u64 = 2 * LARGE as u64;

pub fn name(text: &str) -> ModelName {
    text.parse().unwrap()
}

/// Large and different for each `seed`.
pub fn content(seed: &str) -> Vec<u8> {
    weights(u64::from_str_radix(&sha256(seed.as_bytes()).as_str()[..8], 16).unwrap())
}

pub fn file_names(model: &Model) -> Vec<String> {
    model.files.iter().map(|file| file.name.to_string()).collect()
}

pub fn texts<T: ToString>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// Executes a plan, which must free what it said.
#[track_caller]
pub fn execute(plan: &Plan) -> Report {
    let report = plan.execute(&Control::new()).unwrap();
    assert_eq!((report.freed_bytes(), report.failure_count()), (plan.freed_bytes(), 0), "{report:#?}");
    report
}

impl Fixture {
    /// Stores files of [`SIZE`] bytes, the same in every revision, and points `main` at them.
    pub fn hold(&self, repo: &str, number: u8, files: &str) {
        for file in files.split_whitespace() {
            self.store(repo, number, file, &content(&format!("{repo}{file}")));
        }
        self.plant_ref(repo, "main", number);
    }

    pub fn lookup(&self, text: &str) -> ModelLookup {
        self.cache.find_model(&name(text)).unwrap()
    }

    #[track_caller]
    pub fn find(&self, text: &str) -> Model {
        self.lookup(text).complete().unwrap()
    }

    #[track_caller]
    pub fn missing(&self, text: &str) -> Vec<String> {
        let ModelLookup::Incomplete(model) = self.lookup(text) else { panic!("{:?}", self.lookup(text)) };
        texts(model.missing_files())
    }

    pub fn models(&self) -> Vec<Model> {
        self.cache.list_models(&Control::new()).unwrap()
    }

    pub fn model_names(&self) -> Vec<String> {
        texts(self.models().iter().map(|model| &model.name))
    }

    pub fn plan_removal(&self, names: &[&str]) -> Plan {
        let targets: Vec<_> = names.iter().map(|text| Target::Model(name(text))).collect();
        self.cache.plan_delete(&targets, &DeleteOptions::new(), &Control::new()).unwrap()
    }

    pub fn prune(&self, options: &PruneOptions) -> Plan {
        self.cache.plan_prune(options, &Control::new()).unwrap()
    }

    /// The files of every revision of a repo.
    pub fn files(&self, name: &str) -> Vec<String> {
        let scan = self.scan();
        let revisions = scan.repo(&repo(name)).into_iter().flat_map(|info| info.revisions());
        texts(revisions.flat_map(|revision| revision.files()).map(|file| file.name().display()))
    }
}

/// A file list with no content behind it.
pub fn tree_of(files: impl IntoIterator<Item = impl AsRef<str>>) -> hfcache::Tree {
    let entry = |file: &str| (path(file), hfcache::TreeEntry::new(SIZE, sha256(file.as_bytes())));
    files.into_iter().map(|file| entry(file.as_ref())).collect()
}

#[cfg(all(unix, feature = "hub"))]
pub mod remote {
    use hfcache::{Commit, DownloadOptions, Hub, HubOptions};

    use super::*;

    pub const REPO: &str = "acme/tiny";

    pub struct World {
        pub fixture: Fixture,
        pub server: LoopbackHub,
        pub hub: Hub,
    }

    impl World {
        pub fn new(fixture: Fixture) -> Option<Self> {
            let server = LoopbackHub::start()?;
            let hub = Hub::new(&fixture.cache, HubOptions::new().endpoint(&server.url).retries(0)).unwrap();
            Some(Self { fixture, server, hub })
        }

        /// `name=seed` gives a file other content than its name alone does.
        pub fn push(&self, repo: &str, files: &str) -> Commit {
            let split = |file| str::split_once(file, '=').unwrap_or((file, file));
            let files: Vec<_> = files.split_whitespace().map(split).map(|(file, seed)| (file, content(seed))).collect();
            self.server.serve(repo, &files.iter().map(|(file, bytes)| (*file, &bytes[..])).collect::<Vec<_>>())
        }

        pub fn fetch(&self, text: &str) -> hfcache::Result<Model> {
            self.hub.download_model(&name(text), &DownloadOptions::new(), &Control::new())
        }

        /// How many large files were sent since the last call.
        pub fn transfers(&self) -> usize {
            let sent = self.server.requests().into_iter().filter(|seen| seen.server == "files");
            sent.map(|seen| seen.line).collect::<std::collections::BTreeSet<_>>().len()
        }

        pub fn main(&self) -> Option<Commit> {
            self.fixture.cache.read_ref(&repo(REPO), &Default::default()).unwrap()
        }
    }
}
