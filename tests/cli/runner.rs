//! Running the command, and the cache that most tests run it on.

use std::ffi::OsStr;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, SystemTime};

use filetime::FileTime;
use serde_json::Value;

use crate::support::*;

pub const HFCACHE: &str = env!("CARGO_BIN_EXE_hfcache");

/// How a run ended.
#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Self {
        assert!(self.out.contains(text), "{text:?} is not in the output:\n{}", self.out);
        self
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.err.contains(text), "{text:?} is not in the messages:\n{}", self.err);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }

    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }
}

impl Fixture {
    pub fn hfcache(&self) -> Command {
        let mut command = self.command(HFCACHE);
        for name in ["NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs arguments that hold no spaces.
    pub fn run(&self, line: &str) -> Ran {
        self.run_with(line, [""; 0])
    }

    /// Runs `line`, followed by arguments that may hold anything.
    pub fn run_with(&self, line: &str, more: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Ran {
        Ran::of(self.hfcache().args(line.split_whitespace()).args(more))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Ran {
        self.run(line).exits(0)
    }

    /// Runs something that must leave the cache as it is.
    #[track_caller]
    pub fn harmless(&self, run: impl FnOnce() -> Ran) -> Ran {
        let before = listing(self.root());
        let ran = run();
        assert_eq!(listing(self.root()), before, "{ran:#?}");
        ran
    }

    /// Stores a file that was last read and last written so many days ago.
    pub fn store_aged(&self, name: &str, number: u8, file: &str, bytes: &[u8], (read, written): (u32, u32)) {
        set_times(self.store(name, number, file, bytes).path(), DAY * read, DAY * written);
    }

    pub fn plant_partial(&self, name: &str, size: usize, age: Duration) -> std::path::PathBuf {
        let bytes = vec![0; size];
        let path = write(&self.blob(name, &bytes).with_extension("0123abcd.incomplete"), bytes);
        backdate(&path, age);
        path
    }
}

fn set_times(path: &Path, read: Duration, written: Duration) {
    let ago = |age| FileTime::from_system_time(SystemTime::now() - age);
    filetime::set_file_times(path, ago(read), ago(written)).unwrap();
}

/// Five repos of three types, whose order differs by name, size and each time. `acme/bert` has a detached revision.
pub fn sample() -> Fixture {
    let fixture = Fixture::new();
    fixture.store_aged("acme/bert", 0xa1, "config.json", b"{\"old\": 1}", (50, 100));
    fixture.store_aged("acme/bert", 0xa1, "model.bin", &weights(1), (50, 100));
    fixture.store_aged("acme/bert", 0xa2, "config.json", b"{}", (2, 3));
    fixture.store_aged("acme/bert", 0xa2, "onnx/model.bin", &weights(2), (2, 3));
    fixture.store_aged("Zed/Tiny-GGUF", 0xb1, "tiny-Q4_K_M.gguf", &random_bytes(3, 40_000), (400, 800));
    fixture.store_aged("Zed/Tiny-GGUF", 0xb1, "tiny-Q8_0.gguf", &random_bytes(4, 80_000), (400, 800));
    fixture.store_aged("gpt2", 0xc1, "config.json", &[b'g'; 500], (20, 21));
    fixture.store_aged("dataset:acme/words", 0xd1, "train.txt", &[b'w'; 500], (1, 200));
    fixture.store_aged("space:acme/demo", 0xe1, "app.py", &[b'a'; 1500], (90, 90));
    for (name, ref_name, number) in [
        ("acme/bert", "main", 0xa2),
        ("acme/bert", "refs/pr/1", 0xa2),
        ("Zed/Tiny-GGUF", "main", 0xb1),
        ("gpt2", "main", 0xc1),
        ("dataset:acme/words", "V1", 0xd1),
        ("space:acme/demo", "main", 0xe1),
    ] {
        fixture.plant_ref(name, ref_name, number);
    }
    fixture
}

/// Changes what a path leads to, which may be a read-only shared file.
pub fn corrupt(path: &Path) {
    let content = path.canonicalize().unwrap();
    let mut bytes = std::fs::read(&content).unwrap();
    bytes[0] ^= 1;
    std::fs::remove_file(&content).unwrap();
    write(&content, bytes);
}
