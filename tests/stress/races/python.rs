//! Starts `python_client.py`, and the loopback Hub that it downloads from.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Stdio};

use hfcache::{Control, hash_file};
use serde_json::json;
use tempfile::TempDir;

use super::world::{Key, NAMES, PYTHONS_REPO};
use crate::support::{Fixture, LoopbackHub, checkout, python_tool, write};

pub struct Python {
    program: PathBuf,
    hub: LoopbackHub,
    folder: TempDir,
    /// The Hub derives them from the files.
    pub commits: Vec<String>,
}

impl Python {
    pub fn prepare() -> Option<Self> {
        let (program, hub, folder) = (python_tool("python")?, LoopbackHub::start()?, tempfile::tempdir().unwrap());
        let (mut commits, mut files) = (Vec::new(), Vec::new());
        for keys in Key::all().collect::<Vec<_>>().chunks(NAMES.len()) {
            let (repo, ref_name) = (keys[0].repo(), keys[0].ref_name().map(|name| name.to_string()));
            let contents: Vec<_> = keys.iter().map(|key| (key.name(), key.bytes())).collect();
            let served = format!("{}@{}", repo.id(), ref_name.as_deref().unwrap_or("unused"));
            let commit = hub.serve(&served, &contents).to_string();
            for key in keys {
                let source = write(&folder.path().join(key.etag().as_str()), key.bytes());
                files.push(json!({
                    "bit": key.bit(), "repo": repo.id(), "name": key.name(), "etag": key.etag().as_str(),
                    "commit": commit, "revision": ref_name.as_ref().unwrap_or(&commit), "source": source,
                    "xet": hash_file(&source, &Control::new()).unwrap().xet_hash.as_str(),
                    "is_pythons": key.repo_index() == PYTHONS_REPO,
                }));
            }
            commits.push(commit);
        }
        write(&folder.path().join("files.json"), json!(files).to_string());
        Some(Self { program, hub, folder, commits })
    }

    /// It works until it is waited for.
    pub fn start(&self, fixture: &Fixture, logs: &Path, seed: u64) -> Child {
        let mut command = fixture.command(&self.program);
        command.arg(checkout().join("tests/stress/races/python_client.py"));
        command.arg(self.folder.path().join("files.json")).arg(logs).arg(seed.to_string());
        command.env("HF_ENDPOINT", &self.hub.url).env("no_proxy", "127.0.0.1");
        command.env("HF_HUB_DISABLE_PROGRESS_BARS", "1").env("HF_HUB_VERBOSITY", "critical");
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert_eq!(line, "ready\n");
        child
    }
}
