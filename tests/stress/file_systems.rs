//! The errors that shares and the mounts of virtual machines give.

use std::time::Duration;

use hfcache::{Content, Control, Patterns, Revision, Tree, TreeEntry};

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

#[test]
#[ignore = "the next test starts it"]
fn reader() {
    let Some(home) = given_home() else { return };
    let snapshot = open(&home, &[], 1).snapshot(&repo("o/m"), &Revision::default(), &Patterns::new());
    println!("told {:?}", snapshot.map(|found| found.map(|it| it.completeness)));
}

#[test]
fn a_ref_or_a_tree_that_another_machine_has_just_replaced_is_read_again() {
    let (fixture, Some(shim)) = (scratch(), Shim::build()) else { return };
    fixture.store("o/m", 1, "a", b"abc");
    fixture.plant_ref("o/m", "main", 1);
    let tree = Tree::from([(path("a"), TreeEntry::new(3, git_sha1(b"abc")))]);
    fixture.cache.write_tree(&repo("o/m"), &commit(1), &tree, &Control::new()).unwrap();
    for (step, file) in [(1, "refs/main"), (2, "trees/")] {
        let mut worker = shim.worker("file_systems::reader", home_of(&fixture.cache));
        let output = worker.env("SHIM_FAULT", "replaced").env("SHIM_STEP", step.to_string()).output().unwrap();
        let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(told.contains(file) && told.contains("told Ok(Some(Complete))"), "{told}");
    }
}
