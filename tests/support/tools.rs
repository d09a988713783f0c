//! The other programs that tests run.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

pub fn checkout() -> &'static Path {
    env!("CARGO_MANIFEST_DIR").as_ref()
}

/// Where `scripts/toolchain` installs.
pub fn tools_folder() -> PathBuf {
    let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let user_cache = || variable("XDG_CACHE_HOME").unwrap_or_else(|| std::env::home_dir().unwrap().join(".cache"));
    variable("HFCACHE_TOOLS").unwrap_or_else(|| user_cache().join("hfcache-tools"))
}

/// Says what a test lacks, past the harness's capture of output. In CI it fails instead.
pub fn skip(missing: &str) {
    assert!(std::env::var_os("CI").is_none(), "{missing} is missing, and CI must run every test");
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    std::io::stderr().write_all(format!("SKIPPED {test}: {missing} is missing\n").as_bytes()).unwrap();
}

fn found_or_skip(name: &str, found: Option<PathBuf>) -> Option<PathBuf> {
    if found.is_none() {
        skip(name);
    }
    found
}

/// A program of the installed toolchains or on `PATH`. Use as `let Some(cc) = tool("cc") else { return };`.
pub fn tool(name: &str) -> Option<PathBuf> {
    let search = std::env::var_os("PATH").unwrap_or_default();
    let folders = std::iter::once(tools_folder().join("bin")).chain(std::env::split_paths(&search));
    found_or_skip(name, folders.map(|folder| folder.join(name)).find(|path| path.is_file()))
}

/// `python` or `hf`, with the pinned `huggingface_hub`.
pub fn python_tool(name: &str) -> Option<PathBuf> {
    let path = tools_folder().join("python/bin").join(name);
    found_or_skip("huggingface_hub (scripts/toolchain python)", Some(path).filter(|path| path.is_file()))
}

/// Runs a command that must succeed, and gives its standard output.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let (out, err) = (String::from_utf8_lossy(&output.stdout), String::from_utf8_lossy(&output.stderr));
    assert!(output.status.success(), "{:?} ended with {}\n{out}\n{err}", command.get_program(), output.status);
    out.into_owned()
}
