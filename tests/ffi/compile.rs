//! Building C programs against the library that cargo built for this test.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::*;

pub const STRICT: [&str; 4] = ["-pedantic", "-Wall", "-Wextra", "-Werror"];

#[derive(Clone, Copy)]
pub enum Linking {
    Shared,
    Static,
    /// The program loads the library itself.
    None,
}

pub fn library(name: &str) -> PathBuf {
    std::env::current_exe().unwrap().with_file_name(name)
}

/// Compiles `source` into the fixture's home.
pub fn compile(world: &Fixture, source: &Path, linking: Linking, flags: &[&str]) -> Option<PathBuf> {
    let (mut cc, program) = (Command::new(tool("cc")?), world.outside(source.file_stem()?.to_str()?));
    cc.args(["-std=c99", "-g"])
        .args(STRICT)
        .arg("-I")
        .arg(checkout().join("include"))
        .arg(source)
        .arg("-o")
        .arg(&program);
    match linking {
        Linking::Shared => cc.arg(library("libhfcache.so")),
        Linking::Static => cc.arg(library("libhfcache.a")).args(["-Wl,--gc-sections,--strip-debug", "-lm"]),
        Linking::None => &mut cc,
    };
    if cfg!(feature = "hub") {
        cc.args(["-Wl,--as-needed", "-lssl", "-lcrypto"]);
    }
    run(cc.args(flags).args(["-pthread", "-ldl"]));
    Some(program)
}

/// What `build.rs` wrote.
pub fn generated(name: &str) -> PathBuf {
    Path::new(env!("OUT_DIR")).join(name)
}

/// The name and the text of each header under `include`.
pub fn headers_in(include: &Path) -> BTreeMap<PathBuf, String> {
    let topics = std::fs::read_dir(include.join("hfcache")).unwrap().map(|entry| entry.unwrap().path());
    let read =
        |path: PathBuf| (path.strip_prefix(include).unwrap().to_owned(), std::fs::read_to_string(&path).unwrap());
    topics.chain([include.join("hfcache.h")]).map(read).collect()
}

/// The text of all committed headers.
pub fn whole_header() -> String {
    headers_in(&checkout().join("include")).into_values().collect()
}

/// The functions that the headers declare.
pub fn declared_functions() -> Vec<String> {
    let header = whole_header();
    let code = header
        .lines()
        .filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()) && !line.starts_with("typedef"));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    let mut names: Vec<String> = names.map(str::to_owned).collect();
    names.sort_unstable();
    names
}
