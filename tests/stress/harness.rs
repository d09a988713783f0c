//! Sizes, seeds, and workers: this program again, with `shim.c` preloaded.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use hfcache::{Cache, CacheOptions, Control, Plan, PruneOptions, Report, Switch};

use crate::support::{Fixture, checkout, run, tool};

/// The size for `cargo test`, or the one for `HFCACHE_STRESS=full`.
pub fn size<T>(quick: T, full: T) -> T {
    if std::env::var("HFCACHE_STRESS").is_ok_and(|size| size == "full") { full } else { quick }
}

pub fn seed() -> u64 {
    std::env::var("HFCACHE_SEED").map_or(1, |seed| seed.parse().expect("HFCACHE_SEED must be a number"))
}

/// Prints what a test reached, past the capture of its output.
pub fn tally(counts: std::fmt::Arguments) {
    if size(false, true) {
        std::io::stderr().write_all(format!("{}: {counts}\n", test_name()).as_bytes()).unwrap();
    }
}

pub fn test_name() -> String {
    std::thread::current().name().unwrap().to_owned()
}

/// A cache in memory where there is room for one: thousands are made, and their syncs would take hours.
pub fn scratch() -> Fixture {
    let home = tempfile::tempdir_in("/dev/shm").or_else(|_| tempfile::tempdir()).unwrap();
    Fixture::in_home(home, |options| _ = options.threads(1))
}

pub fn home_of(cache: &Cache) -> &Path {
    cache.root().parent().unwrap()
}

pub fn open(home: &Path, switches: &[Switch], threads: usize) -> Cache {
    let mut options = CacheOptions::new();
    switches.iter().for_each(|switch| _ = options.switch(*switch, true));
    options.variable("HF_HOME", home).threads(threads).open().unwrap()
}

pub fn execute(plan: hfcache::Result<Plan>) -> hfcache::Result<Report> {
    plan?.execute(&Control::new())
}

/// Removes what crashes leave.
pub fn sweep(cache: &Cache) -> hfcache::Result<Report> {
    execute(cache.plan_prune(PruneOptions::new().min_age(Default::default()), &Control::new()))
}

/// The compiled shim. Use as `let Some(shim) = Shim::build() else { return };`.
#[derive(Clone, Copy)]
pub struct Shim(&'static Path);

impl Shim {
    pub fn build() -> Option<Self> {
        static BUILT: OnceLock<PathBuf> = OnceLock::new();
        let cc = tool("cc")?;
        Some(Self(BUILT.get_or_init(|| {
            let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
            let fresh = tempfile::NamedTempFile::new_in(folder).unwrap().into_temp_path();
            let flags = ["-shared", "-fPIC", "-O1", "-Wall", "-Wextra", "-Werror", "-ldl", "-o"];
            run(Command::new(cc).arg(checkout().join("tests/stress/shim.c")).args(flags).arg(&fresh));
            // Another run may have the old one loaded.
            let library = folder.join("stress-shim.so");
            fresh.persist(&library).unwrap();
            library
        })))
    }

    /// Runs the ignored test `name` on the cache in `home`.
    pub fn worker(self, name: &str, home: &Path) -> Command {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["--exact", name, "--ignored", "--nocapture", "--test-threads=1"]);
        command.env("LD_PRELOAD", self.0).env("SHIM_SCOPE", home.join(""));
        command
    }
}

/// In a worker, the home that it was given.
pub fn given_home() -> Option<PathBuf> {
    std::env::var_os("SHIM_SCOPE").map(PathBuf::from)
}
