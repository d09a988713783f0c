//! Programs that were built against a released header keep working.
//!
//! After a release that adds to the header, `HFCACHE_UPDATE_BASELINE=1 cargo test --test abi baseline` records it.
#![cfg(target_arch = "x86_64")]

use std::process::Command;

use crate::support::*;

fn header() -> String {
    std::fs::read_to_string(checkout().join("include/hfcache.h")).unwrap()
}

/// abidiff's complaints, if `header` breaks the baseline.
fn breaks(header: &str, is_current: bool) -> Option<Option<String>> {
    let (python, cc, abidw, abidiff) = (tool("python3")?, tool("cc")?, tool("abidw")?, tool("abidiff")?);
    let (world, here) = (Fixture::new(), checkout().join("tests/abi"));
    let stubs = run(Command::new(python).arg(here.join("stubs.py")).arg(write(&world.outside("hfcache.h"), header)));
    write(&world.outside("stubs.c"), stubs);
    run(Command::new(cc).args(["-g", "-shared", "-fPIC", "stubs.c", "-o", "stubs.so"]).current_dir(world.outside("")));
    let bare = ["--no-show-locs", "--no-corpus-path", "--no-comp-dir-path", "--no-elf-needed", "--no-parameter-names"];
    let dump = write(&world.outside("now.xml"), run(Command::new(abidw).args(bare).arg(world.outside("stubs.so"))));
    if is_current && std::env::var_os("HFCACHE_UPDATE_BASELINE").is_some() {
        std::fs::copy(&dump, here.join("baseline.xml")).unwrap();
    }
    let output = Command::new(abidiff).arg("--no-added-syms").args([here.join("baseline.xml"), dump]).output().unwrap();
    Some(
        (!output.status.success())
            .then(|| String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned()),
    )
}

#[test]
fn the_header_is_compatible_with_the_baseline() {
    let Some(complaints) = breaks(&header(), true) else { return };
    assert!(complaints.is_none(), "{}", complaints.unwrap());
}

#[test]
fn the_check_tells_a_break_from_an_addition() {
    for (old, new, is_break) in [
        ("size_t hfc_scan_repo_count(", "size_t hfc_scan_repos(", true),
        ("size_t hfc_scan_repo_count(", "int hfc_scan_repo_count(", true),
        ("hfc_scan_repo_count(const hfc_scan *scan", "hfc_scan_repo_count(const hfc_scan *scan, int more", true),
        ("#define HFC_LOOKUP_ABSENT 2", "#define HFC_LOOKUP_ABSENT 3", true),
        ("    uint64_t partial_bytes;", "    uint64_t added;\n    uint64_t partial_bytes;", true),
        ("    uint64_t partial_bytes;", "    uint32_t partial_bytes;", true),
        ("} hfc_reclaimable;", "    uint64_t added;\n} hfc_reclaimable;", false),
        ("size_t hfc_scan_repo_count(", "void hfc_added(void);\nsize_t hfc_scan_repo_count(", false),
    ] {
        assert!(header().contains(old), "{old}");
        let Some(complaints) = breaks(&header().replace(old, new), false) else { return };
        assert_eq!(complaints.is_some(), is_break, "{new}: {complaints:?}");
    }
}
