//! Starts and steers `loopback_hub.py`, whose docstring lists the orders and faults.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::Mutex;

use hfcache::Commit;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{checkout, tool, write};

/// One request that the server saw.
#[derive(Debug, Deserialize)]
pub struct Seen {
    /// `hub`, `files` or `proxy`.
    pub server: String,
    /// `GET /target`.
    pub line: String,
    /// The names are in lower case.
    pub headers: HashMap<String, String>,
    /// The client's port, which tells connections apart.
    pub peer: u16,
    /// Seconds since 1970.
    pub at: f64,
}

impl Seen {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }
}

/// What the server has sent.
#[derive(Debug, Deserialize)]
pub struct Stats {
    /// Of files, large and small.
    pub bytes: u64,
    /// To the file server.
    pub requests: usize,
    /// The requests that were over `max_connections`.
    pub refused: usize,
    /// The most replies that the file server had under way at a time.
    pub peak: usize,
}

pub struct LoopbackHub {
    pub url: String,
    process: Mutex<(Child, BufReader<ChildStdout>)>,
    folders: TempDir,
}

impl LoopbackHub {
    /// Use as `let Some(server) = LoopbackHub::start() else { return };`.
    pub fn start() -> Option<Self> {
        Self::start_with(&[])
    }

    pub fn start_with(arguments: &[&OsStr]) -> Option<Self> {
        let mut command = Command::new(tool("python3")?);
        command.arg(checkout().join("tests/support/loopback_hub.py")).args(arguments);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut output, mut url) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        output.read_line(&mut url).unwrap();
        assert!(url.starts_with("http"), "the loopback Hub did not start");
        let folders = tempfile::tempdir().unwrap();
        Some(Self { url: url.trim().to_owned(), process: Mutex::new((child, output)), folders })
    }

    pub fn order(&self, action: &str, mut details: Value) -> Value {
        details["do"] = action.into();
        let ((child, output), mut answer) = (&mut *self.process.lock().unwrap(), String::new());
        child.stdin.as_ref().unwrap().write_all(format!("{details}\n").as_bytes()).unwrap();
        output.read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).unwrap()
    }

    /// `repo` is `[datasets/]org/name[@ref]`.
    pub fn serve(&self, repo: &str, files: &[(&str, &[u8])]) -> Commit {
        self.serve_with(repo, files, json!({}))
    }

    pub fn serve_with(&self, repo: &str, files: &[(&str, &[u8])], mut details: Value) -> Commit {
        let folder = tempfile::tempdir_in(&self.folders).unwrap().keep();
        for (name, bytes) in files {
            write(&folder.join(name), bytes);
        }
        (details["repo"], details["folder"]) = (repo.into(), json!(folder));
        self.order("serve", details)["commit"].as_str().unwrap().parse().unwrap()
    }

    /// Spoils the replies whose `METHOD /target` matches the regular expression.
    pub fn fault(&self, pattern: &str, mut fault: Value) {
        fault["match"] = pattern.into();
        self.order("fault", fault);
    }

    pub fn heal(&self) {
        self.order("heal", json!({}));
    }

    /// The requests since the last call.
    pub fn requests(&self) -> Vec<Seen> {
        serde_json::from_value(self.order("log", json!({}))).unwrap()
    }

    /// The counts since the last call.
    pub fn stats(&self) -> Stats {
        serde_json::from_value(self.order("stats", json!({}))).unwrap()
    }

    /// `files`, `proxy`, `refusing` or `deaf`.
    pub fn other_url(&self, name: &str) -> String {
        self.order("urls", json!({}))[name].as_str().unwrap().to_owned()
    }
}

impl Drop for LoopbackHub {
    fn drop(&mut self) {
        // Waiting closes its stdin.
        if let Ok((child, _)) = self.process.get_mut() {
            let _ = child.wait();
        }
    }
}
