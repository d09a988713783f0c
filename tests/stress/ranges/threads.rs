//! Random ranges from several threads, against a list of what was written.

use std::fs;
use std::ops::Range;
use std::os::unix::fs::FileExt;

use fastrand::Rng;
use hfcache::{Control, ErrorKind};

use super::*;
use crate::harness::{scratch, seed, size, tally};

const THREADS: usize = 4;

/// Weights have runs of zeros, which look like holes.
fn random_content(dice: &mut Rng) -> Vec<u8> {
    let length = [dice.usize(1..5000), dice.usize(1..3 * MIB), dice.usize(1..4) * MIB][dice.usize(..3)];
    let mut bytes = random_bytes(dice.u64(..), length);
    for _ in 0..dice.usize(..3) {
        let zeros = random_range(dice, length as u64);
        bytes[zeros.start as usize..zeros.end as usize].fill(0);
    }
    bytes
}

fn random_range(dice: &mut Rng, size: u64) -> Range<u64> {
    let start = if dice.u8(..8) == 0 { 0 } else { dice.u64(..=size) };
    let longest = [1, 5000, size / 8, size / 2][dice.usize(..4)];
    start..size.min(start + dice.u64(..=longest))
}

fn write_together(writer: &Writer, bytes: &[u8], pieces: &[Range<u64>]) {
    std::thread::scope(|scope| {
        for share in pieces.chunks(pieces.len().div_ceil(THREADS).max(1)) {
            scope.spawn(move || {
                for piece in share {
                    writer.write_at(piece.start, part(bytes, piece)).unwrap();
                }
            });
        }
    });
}

fn each_case(quick: u64, full: u64, check: impl Fn(&mut Rng, &str)) {
    for case in 0..size(quick, full) {
        check(&mut Rng::with_seed(seed() << 32 | case), &format!("seed {}, case {case}", seed()));
    }
    tally(format_args!("{full} cases"));
}

#[test]
fn exactly_what_was_not_written_is_missing_after_every_pause() {
    each_case(60, 3000, |dice, case| {
        let (fixture, bytes) = (scratch(), random_content(dice));
        let (content, size, mut written) = (content_of(&bytes), bytes.len() as u64, Vec::new());
        for _ in 0..dice.usize(1..5) {
            let writer = begin(&fixture.cache, &content).unwrap();
            assert_eq!(writer.missing_ranges(), gaps(&written, size), "{case}");
            // They overlap each other, and what is held.
            let pieces: Vec<_> = (0..dice.usize(..12)).map(|_| random_range(dice, size)).collect();
            write_together(&writer, &bytes, &pieces);
            written.extend(pieces);
            let missing = gaps(&written, size);
            assert_eq!(writer.missing_ranges(), missing, "{case}");
            if !missing.is_empty() && dice.bool() {
                assert!(writer.commit(&Control::new()).is_err(), "{case}");
            } else {
                drop(writer);
            }
            assert_eq!(fixture.cache.bytes_needed(&repo(REPO), &content).unwrap(), length_of(&missing), "{case}");
            assert_eq!(fixture.read(REPO, 1, FILE), None, "{case}");
            assert_resumable_names_are_prefixes(&fixture, &bytes);
        }
        let writer = begin(&fixture.cache, &content).unwrap();
        let mut rest = pieces_of(&writer.missing_ranges(), size / 20 + 1);
        dice.shuffle(&mut rest);
        write_together(&writer, &bytes, &rest);
        assert_eq!(writer.missing_ranges(), [], "{case}");
        finish(writer, &bytes).expect(case);
        assert!(partials(&fixture).is_empty(), "{case}");
    });
}

#[test]
fn a_whole_file_that_was_not_committed_needs_no_bytes_whatever_zeros_it_has() {
    let (fixture, bytes) = (scratch(), [weights(1), vec![0; 10_000]].concat());
    let content = content_of(&bytes);
    begin(&fixture.cache, &content).unwrap().write_at(0, &bytes).unwrap();
    assert_eq!(fixture.cache.bytes_needed(&repo(REPO), &content).unwrap(), 0);
    let writer = begin(&fixture.cache, &content).unwrap();
    assert_eq!(writer.missing_ranges(), []);
    finish(writer, &bytes).unwrap();
}

/// The hash is computed while ranges arrive, so it must not miss bytes that change behind it.
#[test]
fn wrong_bytes_are_never_published_whenever_they_arrive() {
    each_case(60, 3000, |dice, case| {
        let (fixture, bytes) = (scratch(), random_content(dice));
        let (content, at) = (content_of(&bytes), dice.usize(..bytes.len()));
        let writer = begin(&fixture.cache, &content).unwrap();
        let mut pieces = pieces_of(&writer.missing_ranges(), content.size / 10 + 1);
        if dice.bool() {
            dice.shuffle(&mut pieces);
        }
        let (before, after) = pieces.split_at(dice.usize(..=pieces.len()));
        write_together(&writer, &bytes, before);
        writer.write_at(at as u64, &[!bytes[at]]).unwrap();
        write_together(&writer, &bytes, after);
        // Either write may win.
        match finish(writer, &bytes) {
            Ok(()) => {}
            Err(error) => {
                assert_eq!((error.kind(), fixture.read(REPO, 1, FILE)), (ErrorKind::Mismatch, None), "{case}");
                finish(begin(&fixture.cache, &content).unwrap(), &bytes).expect(case);
            }
        }
    });
}

#[test]
fn ranges_that_an_app_wrote_into_the_partials_path_survive_a_pause() {
    each_case(30, 1500, |dice, case| {
        let (fixture, bytes) = (scratch(), random_bytes(dice.u64(..), 6 * MIB + dice.usize(..5000)));
        let content = content_of(&bytes);
        let writer = begin(&fixture.cache, &content).unwrap();
        let file = fs::File::options().write(true).open(writer.partial_path()).unwrap();
        if dice.bool() {
            file.set_len(content.size).unwrap();
        }
        // Each of three connections has come some way into its third of the file.
        let thirds = pieces_of(&writer.missing_ranges(), content.size.div_ceil(3));
        let written: Vec<_> = thirds.iter().map(|third| third.start..dice.u64(third.start..=third.end)).collect();
        written.iter().for_each(|range| file.write_all_at(part(&bytes, range), range.start).unwrap());
        drop((file, writer));
        assert_resumable_names_are_prefixes(&fixture, &bytes);

        let unwritten = gaps(&written, content.size);
        let holes = length_of(&unwritten);
        assert!(fixture.cache.bytes_needed(&repo(REPO), &content).unwrap() + SLACK >= holes, "{case}");
        let writer = begin(&fixture.cache, &content).unwrap();
        assert!(length_of(&writer.missing_ranges()) <= holes + SLACK, "{case}: {:?}", writer.missing_ranges());
        if let Err(error) = finish(writer, &bytes) {
            // So short a hole passes for zeros of the file's own, until the hash finds it.
            assert!(unwritten.iter().any(|hole| hole.end - hole.start < 4096), "{case}: {error}");
            assert_eq!((error.kind(), fixture.read(REPO, 1, FILE)), (ErrorKind::Mismatch, None), "{case}");
            finish(begin(&fixture.cache, &content).unwrap(), &bytes).expect(case);
        }
    });
}

/// What may be fetched again around the holes of a file that has no record.
const SLACK: u64 = MIB as u64 / 2;

#[test]
fn a_damaged_record_costs_only_time() {
    each_case(60, 3000, |dice, case| {
        let (fixture, bytes) = (scratch(), random_content(dice));
        let content = content_of(&bytes);
        let pieces: Vec<_> = (0..6).map(|_| random_range(dice, content.size)).collect();
        write_together(&begin(&fixture.cache, &content).unwrap(), &bytes, &pieces);
        for entry in walkdir::WalkDir::new(fixture.root().join(".locks")).into_iter().map(Result::unwrap) {
            let mut record = fs::read(entry.path()).unwrap_or_default();
            if !record.is_empty() {
                let at = dice.usize(..record.len());
                match dice.u8(..3) {
                    0 => record.truncate(at),
                    1 => record[at] = dice.digit(10) as u8,
                    _ => record.insert(at, dice.digit(10) as u8),
                }
                fs::write(entry.path(), record).unwrap();
            }
        }
        // A record that claims too much is found out by the hash, and then forgotten.
        if let Err(error) = finish(begin(&fixture.cache, &content).unwrap(), &bytes) {
            assert_eq!((error.kind(), fixture.read(REPO, 1, FILE)), (ErrorKind::Mismatch, None), "{case}");
            finish(begin(&fixture.cache, &content).unwrap(), &bytes).expect(case);
        }
    });
}

#[test]
fn a_write_past_the_end_is_refused() {
    let bytes = weights(1);
    for offset in [bytes.len() as u64 - 1, bytes.len() as u64, i64::MAX as u64, u64::MAX] {
        let fixture = scratch();
        let error = begin(&fixture.cache, &content_of(&bytes)).unwrap().write_at(offset, b"ab").unwrap_err();
        assert!(matches!(error.kind(), ErrorKind::Mismatch | ErrorKind::InvalidArgument), "{offset}: {error}");
        finish(begin(&fixture.cache, &content_of(&bytes)).unwrap(), &bytes).unwrap();
    }
}
