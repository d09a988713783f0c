//! The rules of `docs/safety.md`, over random histories.

mod files;
mod models;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::world::*;

/// The real `huggingface_hub`, in a process that stays for all steps of a history.
struct Python(Child);

impl Python {
    fn start(world: &World) -> Option<Self> {
        let mut command = world.fixture.command(python_tool("python")?);
        command.arg(checkout().join("tests/pull/python_user.py")).arg(MODEL).arg(world.fixture.outside("warm-up"));
        command
            .env("HF_ENDPOINT", &world.server.url)
            .env("HF_HUB_VERBOSITY", "error")
            .env("PYTHONWARNINGS", "ignore")
            .env("HF_HUB_DISABLE_PROGRESS_BARS", "1");
        Some(Self(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap()))
    }

    fn ask(&mut self, order: Value) -> Value {
        writeln!(self.0.stdin.as_ref().unwrap(), "{order}").unwrap();
        let mut answer = String::new();
        BufReader::new(self.0.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
        serde_json::from_str(&answer).expect("Python has failed")
    }
}

impl Drop for Python {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

fn seeds() -> std::ops::Range<u64> {
    let first = std::env::var("HFCACHE_SEED").map_or(1, |seed| seed.parse().unwrap());
    first..first + if std::env::var("HFCACHE_STRESS").is_ok() { 40 } else { 3 }
}
