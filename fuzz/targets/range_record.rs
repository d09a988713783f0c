//! The record of the ranges that a partial download holds.
#![no_main]

use hfcache::{Begin, Content, Control, Destination, ErrorKind};
use hfcache_fuzz::{Scratch, commit, repo};

const BYTES: &[u8] = b"hello world\n";
const ETAG: &str = "3b18e512dba79e4c8300dd08aeb37f8e728b8dad";

libfuzzer_sys::fuzz_target!(|record: &[u8]| {
    let (scratch, control) = (Scratch::default(), Control::new());
    let (cache, content) = (&scratch.cache, Content::new(ETAG.parse().unwrap(), BYTES.len() as u64));
    scratch.write(&format!("blobs/{ETAG}.0123abcd.ranges.part"), b"he\0\0\0 wor");
    scratch.write(&format!("../.locks/{}/.hfcache.partial.{ETAG}", repo().folder_name()), record);
    cache.downloads(&control).unwrap();
    assert!(cache.bytes_needed(&repo(), &content).unwrap() <= content.size);

    let destination = Destination::new(&repo(), &commit(), &"file".parse().unwrap());
    let attempt = || {
        let Begin::Writer(writer) = cache.begin_write(&destination, &content, &control).unwrap() else { panic!() };
        for range in writer.missing_ranges() {
            writer.write_at(range.start, &BYTES[range.start as usize..range.end as usize]).unwrap();
        }
        writer.commit(&control)
    };
    // Whatever the record says, it costs at most one attempt.
    let file = attempt().or_else(|error| if error.kind() == ErrorKind::Mismatch { attempt() } else { Err(error) });
    assert_eq!(std::fs::read(file.unwrap().path()).unwrap(), BYTES);
});
