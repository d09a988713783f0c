//! Building C programs against the library that cargo built for this test.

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
        .args(flags)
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
    run(cc.args(["-pthread", "-ldl"]));
    Some(program)
}

/// The functions that the header declares.
pub fn declared_functions() -> Vec<String> {
    let header = std::fs::read_to_string(checkout().join("include/hfcache.h")).unwrap();
    let code = header
        .lines()
        .filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()) && !line.starts_with("typedef"));
    let names = code.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    let mut names: Vec<String> = names.map(str::to_owned).collect();
    names.sort_unstable();
    names
}
