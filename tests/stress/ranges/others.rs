//! Python's client and the released build meet a partial that has holes.

use std::path::Path;
use std::process::Command;

use hfcache::VerifyOptions;

use super::*;
use crate::harness::scratch;

const RELEASE: &str = "89622ab";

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

/// Builds the released command from the repository's history.
fn released_command() -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(RELEASE);
    fs::create_dir_all(&folder).unwrap();
    let archive = folder.join("source.tar");
    run(Command::new("git").current_dir(checkout()).args(["archive", RELEASE, "--output"]).arg(&archive));
    run(Command::new("tar").current_dir(&folder).arg("-xf").arg(archive));
    let build = ["build", "--locked", "--bin", "hfcache", "--target-dir", "target"];
    run(Command::new(env!("CARGO")).current_dir(&folder).args(build));
    folder.join("target/debug/hfcache")
}

#[test]
#[ignore = "it builds that version; scripts/stress runs it"]
fn the_released_build_publishes_no_hole_and_spares_a_live_writer() {
    let released = released_command();
    let hfcache = |fixture: &Fixture, arguments: &[&str]| {
        let mut command = fixture.command(&released);
        command.args(arguments);
        command
    };
    meets_our_partials(|fixture| hfcache(fixture, &["download", REPO]));

    let (fixture, bytes) = (scratch(), random_bytes(2, MIB));
    let writer = begin(&fixture.cache, &content_of(&bytes)).unwrap();
    writer.write_at(1000, &bytes[1000..]).unwrap();
    for arguments in [&["ls"][..], &["prune", "--yes"], &["repair", "--yes"], &["dedupe", "--yes"]] {
        run(&mut hfcache(&fixture, arguments));
    }
    assert_eq!(partials(&fixture).len(), 1);
    finish(writer, &bytes).unwrap();
}
