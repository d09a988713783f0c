//! Python's client meets a partial that has holes.

use std::process::Command;

use hfcache::VerifyOptions;

use super::*;
use crate::harness::scratch;

/// Leaves each shape of partial, lets `client` download the repo, and requires the right bytes.
fn meets_our_partials(client: impl Fn(&Fixture) -> Command) {
    let Some(hub) = LoopbackHub::start() else { return };
    let bytes = random_bytes(1, 3 * MIB);
    let (content, mib) = (content_of(&bytes), MIB as u64);
    let commit = hub.serve(REPO, &[(FILE, &bytes)]);
    // In order; a hole at the start; a hole in the middle of a file that has its full length.
    for pieces in [&[0][..], &[1], &[0, 2]] {
        let fixture = scratch();
        let writer = begin(&fixture.cache, &content).unwrap();
        pieces.iter().for_each(|at| writer.write_at(at * mib, part(&bytes, &(at * mib..(at + 1) * mib))).unwrap());
        drop(writer);
        hub.stats();
        run(client(&fixture).env("HF_ENDPOINT", &hub.url).env("no_proxy", "127.0.0.1"));

        let downloaded = fixture.folder(REPO).join("snapshots").join(commit.as_str()).join(FILE);
        assert!(fs::read(downloaded).unwrap() == bytes, "{pieces:?}");
        assert_eq!(hub.stats().requests, 1, "{pieces:?} misled it into a second attempt");
        assert!(begin(&fixture.cache, &content).is_none());
        assert!(fixture.cache.verify(&VerifyOptions::new(), &Control::new()).unwrap().is_intact());
    }
}

#[test]
fn python_publishes_no_hole() {
    let Some(python) = python_tool("python") else { return };
    meets_our_partials(|fixture| {
        let mut command = fixture.command(&python);
        command.args(["-c", &format!("import huggingface_hub as hf; hf.snapshot_download('{REPO}')")]);
        command
    });
}
