//! Checking files without the network.

use crate::world::*;

fn states(verification: &Verification) -> Vec<(String, CheckState)> {
    verification.checks().iter().map(|check| (check.name.display().to_string(), check.state)).collect()
}

fn named<const N: usize>(states: [(&str, CheckState); N]) -> Vec<(String, CheckState)> {
    states.map(|(name, state)| (name.to_owned(), state)).into()
}

#[test]
#[cfg(unix)]
fn each_file_is_good_corrupt_missing_or_unverifiable() {
    let world = Fixture::new();
    world.publish(A, 1, &[("flipped", &weights(1)), ("gone", b"gone"), ("good", &weights(2)), ("short", b"truncated")]);
    world
        .cache
        .store_bytes(&destination(A, 1, "mirrored"), Some(&"5f3-abc".parse().unwrap()), b"abc", &control())
        .unwrap();
    flip_a_bit(&world.blob(A, &weights(1)));
    overwrite(&world.blob(A, b"truncated"), b"trunc");
    fs::remove_file(world.blob(A, b"gone")).unwrap();

    let found = world.verify();
    use CheckState::*;
    assert_eq!(
        states(&found),
        named([
            ("flipped", Corrupt),
            ("gone", Missing),
            ("good", Good),
            ("mirrored", Unverifiable),
            ("short", Corrupt)
        ])
    );
    let short = &found.checks()[4];
    assert_eq!(
        (short.expected.clone(), short.actual.clone()),
        (Some(git_sha1(b"truncated").to_string()), Some(git_sha1(b"trunc").to_string()))
    );
    assert!(!found.is_intact());
}

#[test]
#[cfg(unix)]
fn a_blob_is_read_once_however_many_files_link_it() {
    let world = Fixture::new();
    [(A, 1), (A, 2), (B, 1)]
        .iter()
        .for_each(|(name, number)| world.publish(name, *number, &[("a", &weights(1)), ("b", &weights(1))]));
    assert_eq!((world.verify().count(CheckState::Good), world.verify().bytes_read()), (6, weights(1).len() as u64));
}

#[test]
#[cfg(unix)]
fn the_xet_name_is_checked_and_may_also_name_a_blob() {
    let (world, bytes) = (Fixture::new(), weights(1));
    world.store(A, 1, "misnamed", &bytes);
    let (right, wrong) = (world.shared_file(&bytes), world.shared_file(b"other"));
    write(&wrong, &bytes);
    fs::remove_file(&right).unwrap();
    link(Path::new("../..").join(wrong.strip_prefix(world.root()).unwrap()), &world.blob(A, &bytes));
    let name = right.file_name().unwrap();
    write(&world.folder(B).join("blobs").join(name), &bytes);
    link(Path::new("../../blobs").join(name), &world.snapshot(B, 1).join("by-xet"));

    assert_eq!(states(&world.verify()), named([("misnamed", CheckState::Corrupt), ("by-xet", CheckState::Good)]));
    assert_eq!(spared(world.repair().items(), ItemKind::SharedFile), [Reason::LastCopy]);
    assert_eq!(world.read(A, 1, "misnamed").unwrap(), bytes);
}

#[test]
fn copies_are_checked_against_the_tree() {
    let world = Fixture::copy_mode();
    world.publish(A, 1, &[("bad", &weights(1)), ("extra", b"x"), ("good", b"good")]);
    assert_eq!(world.verify().count(CheckState::Unverifiable), 3);
    world.write_tree(A, 1, &[("bad", &weights(2)), ("good", b"good"), ("later", b"later")]);

    let found = world.cache.verify(VerifyOptions::new().list_not_downloaded(true), &control()).unwrap();
    use CheckState::*;
    assert_eq!(
        states(&found),
        named([("bad", Corrupt), ("extra", Unverifiable), ("good", Good), ("later", NotDownloaded)])
    );
    assert_eq!(found.checks().iter().map(|check| check.is_unlisted).collect::<Vec<_>>(), [false, true, false, false]);
}

#[test]
fn the_tree_gives_the_size_of_a_blob_whose_etag_says_nothing() {
    let (world, etag) = (Fixture::new(), "5f3-abc".parse::<Etag>().unwrap());
    world.cache.store_bytes(&destination(A, 1, "a"), Some(&etag), b"abc", &control()).unwrap();
    world.cache.write_tree(&repo(A), &commit(1), &[(path("a"), TreeEntry::new(4, etag))].into(), &control()).unwrap();
    assert_eq!(world.verify().checks()[0].expected.as_deref(), Some("4"));
}

#[test]
fn one_repo_or_revision_can_be_verified_and_must_be_cached() {
    let world = Fixture::new();
    [(A, 1), (A, 2), (B, 1)].iter().for_each(|(name, number)| world.publish(name, *number, &[("a", b"a")]));
    let count = |options: &VerifyOptions| world.cache.verify(options, &control()).map(|found| found.checks().len());
    assert_eq!(count(VerifyOptions::new().repo(repo(A))).unwrap(), 2);
    assert_eq!(count(VerifyOptions::new().repo(repo(A)).revision(Revision::default())).unwrap(), 1);
    assert_fails(count(VerifyOptions::new().repo(repo(C))), ErrorKind::NotFound, &[C]);
    assert_fails(
        count(VerifyOptions::new().repo(repo(A)).revision(commit(3).into())),
        ErrorKind::NotFound,
        &[commit(2).as_str()],
    );
    assert_fails(world.cache.verify(&VerifyOptions::new(), &cancelled()), ErrorKind::Cancelled, &[]);
}

#[test]
fn progress_ends_at_the_bytes_that_were_read() {
    let (world, last) = (Fixture::new(), std::cell::Cell::new(Progress::default()));
    let files: [(&str, &[u8]); 2] = [("a", &weights(1)), ("b", b"bb")];
    world.publish(A, 1, &files);
    world.write_tree(A, 1, &files);
    let found = world
        .cache
        .verify(&VerifyOptions::new(), &control().with_file_progress(|progress, _| last.set(progress)))
        .unwrap();
    assert_eq!(
        (last.get().done_bytes, last.get().total_bytes, last.get().done_items),
        (found.bytes_read(), found.bytes_read(), 2)
    );
}

#[test]
#[cfg(unix)]
fn a_shared_name_is_hashed_unless_the_tree_or_the_manifest_pairs_it_with_the_etag() {
    let (world, bytes) = (Fixture::new(), weights(1));
    world.store(A, 1, "file", &bytes);
    let (right, wrong) = (world.shared_file(&bytes), world.shared_file(b"other"));
    write(&wrong, &bytes);
    fs::remove_file(&right).unwrap();
    link(Path::new("../..").join(wrong.strip_prefix(world.root()).unwrap()), &world.blob(A, &bytes));
    let line = fs::read_to_string(right.with_extension("refs")).unwrap();
    let state = || world.verify().checks()[0].state;

    // Only a name that is not hashed can pass here.
    write(&wrong.with_extension("refs"), &line);
    assert_eq!(state(), CheckState::Good);
    write(&wrong.with_extension("refs"), format!("{line}models--acme--b/blobs/{}\n", sha256(b"other")));
    assert_eq!(state(), CheckState::Corrupt);
    write(&wrong.with_extension("refs"), &line);
    let mut tree = tree_of(&[("file", &bytes)]);
    tree.values_mut().for_each(|entry| entry.xet_hash = right.file_name().unwrap().to_str().unwrap().parse().ok());
    world.cache.write_tree(&repo(A), &commit(1), &tree, &control()).unwrap();
    assert_eq!(state(), CheckState::Corrupt);
}
