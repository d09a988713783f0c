//! Interleavings that are too rare to wait for, set up step by step.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use hfcache::{Content, Control, Reason};

use crate::harness::{scratch, sweep};
use crate::support::*;

#[test]
fn a_writer_finishes_after_another_client_removes_its_partial() {
    let (fixture, bytes, control) = (scratch(), weights(1), Control::new());
    let content = Content::new(etag_of(&bytes), bytes.len() as u64);
    let mut writer = fixture.cache.begin_overwrite(&destination("org/name", 1, "file"), &content, &control).unwrap();
    writer.append(&bytes).unwrap();
    fs::remove_file(writer.partial_path()).unwrap();
    writer.commit(&control).unwrap();
    assert_eq!(fixture.read("org/name", 1, "file"), Some(bytes));
    assert!(fixture.scan().leftovers().is_empty());
}

#[test]
fn prune_keeps_a_temporary_in_the_store_while_its_file_is_locked() {
    let (fixture, bytes) = (scratch(), weights(1));
    fixture.store("org/name", 1, "file", &bytes);
    let shared = fixture.blob("org/name", &bytes).canonicalize().unwrap();
    let temporary = write(&shared.with_extension("refs.0123abcd.tmp"), "");
    let lock = fs::File::open(shared.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    assert_eq!(sweep(&fixture.cache).unwrap().items()[0].reason, Reason::Busy);
    assert!(temporary.exists());
    lock.unlock().unwrap();
    sweep(&fixture.cache).unwrap();
    assert!(!temporary.exists());
}

#[test]
fn the_stores_folders_get_the_roots_mode_after_a_kill_left_them_without() {
    let (fixture, bytes) = (scratch(), weights(1));
    fixture.store("org/name", 1, "file", &bytes);
    fs::set_permissions(fixture.root(), fs::Permissions::from_mode(0o2775)).unwrap();
    let shared = fixture.blob("org/name", &bytes).canonicalize().unwrap();
    fs::remove_dir_all(fixture.root().join("blobs")).unwrap();
    fs::create_dir(fixture.root().join("blobs")).unwrap();
    let mode = |depth| shared.ancestors().nth(depth).unwrap().metadata().unwrap().permissions().mode() & 0o7777;
    fixture.store("org/name", 1, "file", &bytes);
    assert_eq!(mode(2), 0o2775);

    fs::remove_dir_all(shared.parent().unwrap()).unwrap();
    fs::create_dir(shared.parent().unwrap()).unwrap();
    fixture.store("org/name", 1, "file", &bytes);
    assert_eq!(mode(1), 0o2775);
}
