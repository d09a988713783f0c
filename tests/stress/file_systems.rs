//! The errors that shares and the mounts of virtual machines give.

use std::time::Duration;

use hfcache::{Content, Control};

use crate::harness::{Shim, given_home, home_of, open, scratch};
use crate::support::*;

#[test]
#[ignore = "the other tests start it"]
fn worker() {
    let Some(home) = given_home() else { return };
    let control = Control::new().with_lock_timeout(Duration::from_millis(20));
    let stored = open(&home, &[], 1).store_bytes(&destination("o/m", 1, "a"), None, b"abc", &control);
    println!("told {:?}", stored.map(drop).map_err(|error| error.kind()));
}

#[test]
fn links_that_fail_where_files_can_be_written_mean_copy_mode() {
    let Some(shim) = Shim::build() else { return };
    for code in [libc::EPROTO, libc::EIO, libc::EACCES, libc::EPERM] {
        let fixture = scratch();
        let told = run(shim
            .worker("file_systems::worker", home_of(&fixture.cache))
            .env("SHIM_SYMLINK_ERROR", code.to_string()));
        assert!(told.contains("told Ok") && !fixture.snapshot("o/m", 1).join("a").is_symlink(), "{code}: {told}");
        assert_eq!((fixture.read("o/m", 1, "a").unwrap(), fixture.scan().warnings().len()), (b"abc".into(), 0));
    }
}

#[test]
fn a_lock_that_gives_eacces_is_held_by_somebody() {
    let (fixture, Some(shim)) = (scratch(), Shim::build()) else { return };
    let _other =
        fixture.cache.begin_write(&destination("o/m", 1, "a"), &Content::new(git_sha1(b"abc"), 3), &Control::new());
    let told = run(shim.worker("file_systems::worker", home_of(&fixture.cache)).env("SHIM_LOCKS", "eacces"));
    assert!(told.contains("told Err(Busy)"), "{told}");
}
