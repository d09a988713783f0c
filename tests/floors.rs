//! The check of the floors finds each kind of fault.
#![cfg(unix)]

mod support;

use std::process::Command;

use support::{checkout, tool, write};

#[test]
fn the_check_passes_the_source_and_names_each_planted_fault() {
    let Some(python) = tool("python3") else { return };
    let check = |source: &std::path::Path| {
        let output = Command::new(&python).arg(checkout().join("scripts/floors.py")).arg(source).output().unwrap();
        (output.status.success(), String::from_utf8(output.stderr).unwrap())
    };
    assert_eq!(check(&checkout().join("src")), (true, String::new()));
    for (code, fault) in [
        ("use crate::write::hold::Hold;", "calls up into write/"),
        ("fn f() { cache.hold(); }", "calls up into write/"),
        ("use crate::Hold;", "through lib.rs"),
        ("use super::{b::{self, B}};", "a circle"),
        ("fn f() { File::open(path); }", "opens a file"),
    ] {
        let source = tempfile::tempdir().unwrap();
        write(&source.path().join("write/hold.rs"), "impl Cache {\n    fn hold() {}\n}");
        write(&source.path().join("read/b.rs"), "use super::a::A;");
        write(&source.path().join("read/a.rs"), code);
        assert!(matches!(check(source.path()), (false, told) if told.contains(fault)), "{code}");
    }
}
