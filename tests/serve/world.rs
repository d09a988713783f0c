//! A cache, its upstream, and servers on them.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

pub use hfcache::{Commit, Control};
pub use serde_json::json;

pub use crate::http::*;
pub use crate::support::*;

pub const HFCACHE: &str = env!("CARGO_BIN_EXE_hfcache");
pub const REPO: &str = "acme/tiny";
pub const CONFIG: &[u8] = br#"{"model_type": "tiny"}"#;
pub const MIB: usize = 1 << 20;

/// A program that has no proxy, layer or mirror of the user's.
pub fn command(home: &Fixture, program: impl AsRef<std::ffi::OsStr>) -> Command {
    let mut command = home.command(program);
    command.env_remove("HFCACHE_LAYERS").env_remove("HFCACHE_MIRRORS").env_remove("LLAMA_CACHE");
    command.env("NO_PROXY", "127.0.0.1").env("no_proxy", "127.0.0.1").stdin(Stdio::null());
    command
}

#[track_caller]
pub fn eventually(what: &str, mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE, "never: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub struct Server {
    pub process: Child,
    pub endpoint: String,
    /// `HOST:PORT`.
    pub address: String,
    /// `/KEY`, or nothing.
    pub prefix: String,
    log: tempfile::NamedTempFile,
}

impl Server {
    /// `command` is `hfcache serve`, with its upstream set. A later `--listen` wins.
    pub fn start(command: &mut Command) -> Self {
        let log = tempfile::NamedTempFile::new().unwrap();
        let stderr = File::create(log.path()).unwrap();
        let (mut process, mut line) = (command.stdout(Stdio::piped()).stderr(stderr).spawn().unwrap(), String::new());
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        assert!(!line.is_empty(), "{}", std::fs::read_to_string(log.path()).unwrap());
        let endpoint =
            serde_json::from_str::<serde_json::Value>(&line).unwrap()["endpoint"].as_str().unwrap().to_owned();
        let rest = endpoint.strip_prefix("http://").unwrap();
        let (address, prefix) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        Self { address: address.to_owned(), prefix: prefix.to_owned(), process, endpoint, log }
    }

    pub fn ask(&self, method: &str, path: &str, headers: &[&str]) -> Reply {
        Reply::to(connect(&self.address), &format!("{method} {}/{path}", self.prefix), headers)
    }

    pub fn get(&self, path: &str) -> Reply {
        self.ask("GET", path, &[])
    }

    /// A file of `REPO`.
    pub fn file(&self, revision: impl std::fmt::Display, name: &str) -> Reply {
        self.get(&format!("{REPO}/resolve/{revision}/{name}"))
    }

    /// What it says that `main` of `REPO` is.
    pub fn main(&self) -> String {
        self.get(&format!("api/models/{REPO}/revision/main")).json()["sha"].as_str().unwrap().to_owned()
    }

    /// The files that it lists for a revision of `REPO`.
    pub fn names(&self, revision: impl std::fmt::Display) -> Vec<String> {
        let tree = self.get(&format!("api/models/{REPO}/tree/{revision}?recursive=true")).json();
        let files = tree.as_array().unwrap().iter().filter(|entry| entry["type"] == "file");
        files.map(|file| file["path"].as_str().unwrap().to_owned()).collect()
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.log.path()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
        if std::thread::panicking() {
            eprintln!("The server's log:\n{}", self.log());
        }
    }
}

pub struct World {
    pub upstream: LoopbackHub,
    pub home: Fixture,
}

impl World {
    pub fn new() -> Option<Self> {
        Some(Self { upstream: LoopbackHub::start()?, home: Fixture::new() })
    }

    /// A command on the server's cache.
    pub fn hfcache(&self, line: &str) -> Command {
        let mut command = command(&self.home, HFCACHE);
        command.env("HF_ENDPOINT", &self.upstream.url).args(line.split_whitespace());
        command
    }

    pub fn serving(&self, options: &str) -> Command {
        self.hfcache(&format!("serve --json --listen 127.0.0.1:0 {options}"))
    }

    pub fn serve(&self, options: &str) -> Server {
        Server::start(&mut self.serving(options))
    }

    pub fn serve_offline(&self, options: &str) -> Server {
        Server::start(self.serving(options).env("HF_HUB_OFFLINE", "1"))
    }

    /// A server whose upstream refuses every connection.
    pub fn serve_cut_off(&self) -> Server {
        Server::start(self.serving("").env("HF_ENDPOINT", self.upstream.other_url("refusing")))
    }

    /// Puts a file at `main` of `REPO` as llama.cpp would, with no file list. The commit is `commit(1)`.
    pub fn plant(&self, name: &str, bytes: &[u8]) -> PathBuf {
        self.home.plant_ref(REPO, "main", 1);
        self.home.plant(REPO, 1, name, bytes)
    }

    pub fn cached_ref(&self, name: &str) -> Option<Commit> {
        self.home.cache.read_ref(&repo(REPO), &name.parse().unwrap()).unwrap()
    }
}
