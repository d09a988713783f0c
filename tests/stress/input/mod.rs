//! Bad input: fuzzed text, fuzzed caches, and each limit from both sides.

mod damage;
mod files;
mod limits;
mod names;

use std::process::Command;

use fastrand::Rng;

use crate::harness::{seed, size, tally, test_name};
use crate::support::run;

/// Runs the calling test again in a process with capped memory, processor time and descriptors. A crash, a hang or a
/// runaway allocation then fails that test alone.
fn capped(mebibytes: u64, seconds: u64, body: impl FnOnce()) {
    if std::env::var_os("IS_CAPPED").is_some() {
        return body();
    }
    let (kibibytes, wall_seconds) = (mebibytes << 10, 10 * seconds);
    let script =
        format!("ulimit -d {kibibytes} && ulimit -t {seconds} && ulimit -n 1024 && exec timeout {wall_seconds} \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh"]).arg(std::env::current_exe().unwrap()).args(["--exact", &test_name()]);
    let output = run(command.env("IS_CAPPED", "1").stderr(std::process::Stdio::inherit()));
    assert!(output.contains("1 passed"), "{output}");
}

/// Runs `check` on many cases, each with dice of its own. It says whether the input was accepted.
fn fuzz(quick: u64, full: u64, mut check: impl FnMut(&mut Rng) -> bool) {
    struct Case(u64);
    impl Drop for Case {
        fn drop(&mut self) {
            if std::thread::panicking() {
                println!("seed {}, case {}", seed(), self.0);
            }
        }
    }
    let (mut dice, cases) = (Rng::with_seed(seed()), size(quick, full));
    let accepted = (0..cases).map(Case).filter(|_| check(&mut dice.fork())).count() as u64;
    assert!(0 < accepted && accepted < cases, "{accepted} of {cases} were accepted, so one side was never tried");
    tally(format_args!("{cases} cases, {accepted} accepted"));
}

/// What parsers trip over.
const SPLINTERS: &[&str] = &[
    "/",
    "//",
    "\\",
    ".",
    "..",
    "../",
    "./",
    "-",
    "--",
    "_",
    "@",
    ":",
    "C:",
    "%",
    "%2F",
    "%2e%2e",
    "%00",
    "%ff",
    "?",
    "#",
    "*",
    "[",
    "]",
    "!",
    "\"",
    "W/",
    "=",
    "<",
    ">",
    "~",
    ",",
    "{",
    "}",
    " ",
    "\t",
    "\n",
    "\r\n",
    "\0",
    "\x1b[2J",
    "\u{feff}",
    "\u{a0}",
    "é",
    "İ",
    "模",
    "🤗",
    ".git",
    ".tmp",
    "._",
    "0",
    "-1",
    "1e999",
    "18446744073709551616",
    "null",
    "A",
    "f",
];

/// One of `samples`, with a few edits.
fn mutate(dice: &mut Rng, samples: &[&str]) -> Vec<u8> {
    let mut bytes = dice.choice(samples).unwrap().as_bytes().to_vec();
    for _ in 0..dice.usize(..5) {
        let start = dice.usize(..=bytes.len());
        let end = bytes.len().min(start + dice.choice([0, 0, 0, 1, 1, 3, 10, 1000]).unwrap());
        let other = dice.choice(samples).unwrap().as_bytes();
        let new = match dice.u32(..16) {
            0..9 => dice.choice(SPLINTERS).unwrap().as_bytes().to_vec(),
            9..11 => Vec::new(),
            11..13 => other[dice.usize(..=other.len())..].to_vec(),
            13 => vec![dice.u8(..)],
            14 => bytes[start..end].to_ascii_uppercase(),
            _ => dice.choice(SPLINTERS).unwrap().as_bytes().repeat(dice.usize(..300)),
        };
        bytes.splice(start..end, new);
    }
    bytes
}

fn mutate_text(dice: &mut Rng, samples: &[&str]) -> String {
    String::from_utf8_lossy(&mutate(dice, samples)).into_owned()
}
