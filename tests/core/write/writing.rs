//! The writer: nothing is visible until it is whole and checked.

use std::io::Write;

use crate::world::*;

fn try_begin(world: &Fixture, bytes: &[u8], control: &Control) -> Result<Begin> {
    world.cache.begin_write(&destination(A, 1, "model.bin"), &Content::new(etag_of(bytes), bytes.len() as u64), control)
}

fn begin(world: &Fixture, bytes: &[u8]) -> Writer {
    let Begin::Writer(writer) = try_begin(world, bytes, &control()).unwrap() else { panic!("it is cached") };
    *writer
}

#[test]
fn a_file_appears_only_when_it_is_committed() {
    let (world, bytes) = (Fixture::new(), random_bytes(1, 3_000_000));
    let mut writer = begin(&world, &bytes);
    std::io::copy(&mut bytes.as_slice(), &mut writer).unwrap();
    writer.flush().unwrap();
    assert_eq!(world.read(A, 1, "model.bin"), None);
    assert_eq!(fs::read(writer.commit(&control()).unwrap().path()).unwrap(), bytes);
    assert!(world.scan().leftovers().is_empty() && world.warnings().is_empty());
    assert!(matches!(try_begin(&world, &bytes, &control()).unwrap(), Begin::Cached(_)));
    assert!(
        fs::read_to_string(world.root().join("CACHEDIR.TAG"))
            .unwrap()
            .starts_with("Signature: 8a477f597d28d172789f06886806bc55\n")
    );
}

#[test]
fn wrong_bytes_give_both_values_and_leave_the_cache_as_it_was() {
    let world = Fixture::new();
    world.publish(B, 1, &[("a", b"a")]);
    let before = listing(world.root());
    for (right, wrong) in [(weights(1), weights(2)), (b"right".to_vec(), b"wrong".to_vec())] {
        let hashes = [etag_of(&right), etag_of(&wrong)];
        let both = hashes.each_ref().map(Etag::as_str);
        let mut writer = begin(&world, &right);
        writer.append(&wrong).unwrap();
        assert_fails(writer.commit(&control()), ErrorKind::Mismatch, &both);
        assert_fails(
            world.cache.store_bytes(&destination(A, 1, "x"), Some(&hashes[0]), &wrong, &control()),
            ErrorKind::Mismatch,
            &both,
        );
    }
    assert_fails(begin(&world, b"short").append(b"too long"), ErrorKind::Mismatch, &["8 bytes", "5"]);
    assert_eq!(listing(world.root()), before);
}

#[test]
fn wrong_bytes_are_refused_even_when_the_blob_is_there() {
    let world = Fixture::new();
    world.store(A, 1, "a", b"right");
    let stored = world.cache.store_bytes(&destination(A, 1, "b"), Some(&etag_of(b"right")), b"wrong", &control());
    assert_fails(stored, ErrorKind::Mismatch, &[]);
}

#[test]
fn a_write_that_stopped_is_resumed_and_a_discarded_one_is_not() {
    let (world, bytes) = (Fixture::new(), weights(1));
    begin(&world, &bytes).append(&bytes[..1000]).unwrap();
    let mut writer = begin(&world, &bytes);
    assert_eq!(writer.offset(), 1000);
    writer.append(&bytes[1000..2000]).unwrap();
    assert_fails(writer.commit(&control()), ErrorKind::Mismatch, &["2000 bytes"]);
    assert_eq!(
        world.cache.bytes_needed(&repo(A), &Content::new(etag_of(&bytes), bytes.len() as u64)).unwrap(),
        bytes.len() as u64 - 2000
    );

    begin(&world, &bytes).discard().unwrap();
    assert_eq!(begin(&world, &bytes).offset(), 0);
}

#[test]
fn another_clients_partial_is_resumed_and_a_bad_one_is_never_published() {
    let bytes = weights(1);
    for (ending, start) in
        [("0123abcd.incomplete", &bytes[..500]), ("incomplete", &bytes[..500]), ("incomplete", &[0; 500])]
    {
        let world = Fixture::new();
        write(&world.blob(A, &bytes).with_extension(ending), start);
        let mut writer = begin(&world, &bytes);
        assert_eq!(writer.offset(), 500);
        writer.append(&bytes[500..]).unwrap();
        assert_eq!(writer.commit(&control()).is_ok(), start == &bytes[..500]);
        assert_eq!(world.read(A, 1, "model.bin").is_some(), start == &bytes[..500]);
        assert!(world.scan().leftovers().is_empty());
    }
}

#[test]
fn a_restart_forgets_what_was_written() {
    let world = Fixture::new();
    let mut writer = begin(&world, b"whole");
    writer.append(b"xx").and_then(|()| writer.restart()).and_then(|()| writer.append(b"whole")).unwrap();
    assert_eq!(fs::read(writer.commit(&control()).unwrap().path()).unwrap(), b"whole");
}

#[test]
fn a_partial_that_the_app_fills_is_checked_too() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let fill = |content: &[u8]| {
        let writer = begin(&world, &bytes);
        fs::write(writer.partial_path(), content).unwrap();
        writer.commit_filled(&control())
    };
    assert_fails(fill(&weights(2)), ErrorKind::Mismatch, &["hash"]);
    assert_eq!(fs::read(fill(&bytes).unwrap().path()).unwrap(), bytes);
}

#[test]
fn a_finished_file_is_copied_or_moved_and_stays_on_failure() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let source = write(&world.outside("download"), &bytes);
    let store = |name, etag: Option<&Etag>, transfer| {
        world.cache.store_file(&destination(name, 1, "a"), etag, &source, transfer, &control())
    };
    assert_fails(store(A, Some(&sha256(b"other")), Transfer::Move), ErrorKind::Mismatch, &[]);
    store(A, None, Transfer::Copy).unwrap();
    assert_eq!(fs::read(&source).unwrap(), bytes);
    store(B, Some(&sha256(&bytes)), Transfer::Move).unwrap();
    assert!(!source.exists() && world.read(A, 1, "a") == Some(bytes.clone()) && world.read(B, 1, "a") == Some(bytes));
    assert_fails(store(C, None, Transfer::Copy), ErrorKind::NotFound, &["download"]);

    let own = world.cache.store_file(
        &destination(C, 1, "a"),
        None,
        &world.snapshot(A, 1).join("a"),
        Transfer::Move,
        &control(),
    );
    assert_fails(own, ErrorKind::InvalidArgument, &["belongs to the cache"]);
}

#[test]
fn a_writer_waits_for_the_lock_and_then_uses_the_other_clients_bytes() {
    let (world, bytes) = (Fixture::new(), weights(1));
    let mut first = begin(&world, &bytes);
    assert_fails(
        try_begin(&world, &bytes, &control().with_lock_timeout(Duration::from_millis(20))),
        ErrorKind::Busy,
        &[".lock"],
    );
    let cancel = Cancel::new();
    std::thread::scope(|scope| {
        let impatient = scope.spawn(|| try_begin(&world, &bytes, &control().with_cancel(&cancel)));
        let patient = scope.spawn(|| try_begin(&world, &bytes, &control()));
        cancel.cancel();
        assert_fails(impatient.join().unwrap(), ErrorKind::Cancelled, &[]);
        first.append(&bytes).unwrap();
        first.commit(&control()).unwrap();
        assert!(matches!(patient.join().unwrap().unwrap(), Begin::Cached(_)));
    });
}

#[test]
fn a_blob_of_the_wrong_size_is_replaced() {
    let (world, bytes) = (Fixture::new(), weights(1));
    overwrite(world.store(A, 1, "model.bin", &bytes).path(), &bytes[..100]);
    let mut writer = begin(&world, &bytes);
    writer.append(&bytes).unwrap();
    assert_eq!(fs::read(writer.commit(&control()).unwrap().path()).unwrap(), bytes);
}

#[test]
fn a_size_that_no_disk_has_is_refused_at_the_start() {
    let world = Fixture::new();
    let begun =
        world.cache.begin_write(&destination(A, 1, "model.gguf"), &Content::new(sha256(b""), u64::MAX), &control());
    assert_fails(begun, ErrorKind::NoSpace, &["model.gguf", "needed", "free on"]);
    assert!(!world.folder(A).exists());
}

#[test]
fn an_empty_file_and_a_mirrors_etag_are_stored() {
    let world = Fixture::new();
    assert_eq!(world.store(A, 1, "empty", b"").size(), 0);
    world.cache.store_bytes(&destination(A, 1, "a"), Some(&"5f3-abc".parse().unwrap()), b"abc", &control()).unwrap();
    assert_eq!(world.read(A, 1, "a").unwrap(), b"abc");
}

#[test]
fn a_ref_comes_last_and_holds_the_bare_commit() {
    let world = Fixture::new();
    assert_fails(
        world.cache.set_ref(&repo(A), &RefName::default(), &commit(1), &control()),
        ErrorKind::NotFound,
        &["store its files first"],
    );
    assert!(!world.folder(A).exists());
    world.publish(A, 1, &[("a", b"a")]);
    assert_eq!(fs::read_to_string(world.folder(A).join("refs/main")).unwrap(), commit(1).as_str());
}

#[test]
fn storing_a_file_removes_its_absence_marker() {
    let (world, file) = (Fixture::new(), destination(A, 1, "sub/a"));
    world.cache.mark_absent(&file, &control()).unwrap();
    world.store(A, 1, "sub/a", b"a");
    assert!(!world.folder(A).join(".no_exist").join(commit(1).as_str()).join("sub/a").exists());
    assert_fails(world.cache.mark_absent(&file, &control()), ErrorKind::AlreadyExists, &[]);
}

#[test]
fn copy_mode_writes_real_files_and_uses_no_blob() {
    let world = Fixture::copy_mode();
    let file = world.store(A, 1, "model.bin", &weights(1));
    assert!(world.cache.uses_copies().unwrap() && file.path().symlink_metadata().unwrap().is_file());
    assert!(!world.blob(A, &weights(1)).exists() && !world.root().join("blobs").exists());
    assert_eq!(world.scan().size_on_disk(), file.size());
}

#[test]
fn progress_comes_on_the_calling_thread_and_a_cancel_publishes_nothing() {
    let (world, bytes, cancel) = (Fixture::new(), random_bytes(1, 3_000_000), Cancel::new());
    let (source, caller) = (write(&world.outside("source"), &bytes), std::thread::current().id());
    let control = control().with_cancel(&cancel).with_file_progress(|progress, _| {
        assert_eq!((std::thread::current().id(), progress.total_bytes), (caller, 3_000_000));
        cancel.cancel();
    });
    let stored =
        world.cache.store_file(&destination(A, 1, "a"), Some(&sha256(&bytes)), &source, Transfer::Copy, &control);
    assert_fails(stored, ErrorKind::Cancelled, &[]);
    assert!(!world.folder(A).exists());
}

#[test]
fn a_whole_file_replaces_damaged_content_of_its_name() {
    for (bytes, name) in [(b"abc".to_vec(), A), (weights(1), A), (weights(1), B)] {
        let world = Fixture::new();
        flip_a_bit(world.store(A, 1, "a", &bytes).path());
        let (source, etag) = (write(&world.outside("download"), &bytes), etag_of(&bytes));
        world.cache.store_file(&destination(name, 2, "a"), Some(&etag), &source, Transfer::Move, &control()).unwrap();
        assert_eq!(world.read(name, 2, "a"), Some(bytes));
    }
}

#[test]
#[cfg(unix)]
fn a_name_that_a_file_or_a_folder_is_in_the_way_of_is_refused_before_any_change() {
    let world = Fixture::new();
    world.store(A, 1, "folder/file", b"abc");
    let (before, source) = (listing(world.root()), write(&world.outside("download"), weights(1)));
    for name in ["folder", "folder/file/below"] {
        let stored = world.cache.store_file(&destination(A, 1, name), None, &source, Transfer::Move, &control());
        assert_fails(stored, ErrorKind::AlreadyExists, &[name]);
    }
    assert_eq!((listing(world.root()), source.metadata().unwrap().permissions().readonly()), (before, false));
}

#[test]
fn storing_over_edited_text_sets_the_edit_aside() {
    let large_text = vec![b'x'; 2 * LARGE];
    for (world, text) in [(Fixture::new(), &b"{}"[..]), (Fixture::new(), &large_text), (Fixture::copy_mode(), b"{}")] {
        let (file, told) = (world.store(A, 1, "config.json", text), std::cell::RefCell::new(Vec::new()));
        let store_after = |edit: &[u8]| {
            overwrite(file.path(), edit);
            let control = control().with_notices(|notice| told.borrow_mut().push(notice));
            world.cache.store_bytes(&destination(A, 1, "config.json"), Some(&etag_of(text)), text, &control).unwrap();
            assert_eq!(fs::read(file.path()).unwrap(), text);
            told.take()
        };
        assert_eq!(store_after(&text[..1]), []);
        let notice = &store_after(b"mine")[0];
        assert_eq!(notice.kind, NoticeKind::SetAside);
        assert_eq!(fs::read(notice.message.rsplit_once(" is now ").unwrap().1).unwrap(), b"mine");
    }
}
