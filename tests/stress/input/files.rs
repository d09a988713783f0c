//! The files that other clients and people write: refs, manifests, trees and download metadata.

use hfcache::{CommitSource, Control, DeleteOptions, ImportOptions, RepairOptions, Target, WarningKind};

use super::{capped, fuzz, mutate};
use crate::harness::{execute, scratch, size, sweep};
use crate::support::*;

#[test]
fn a_ref_names_its_commit_or_is_a_warning() {
    capped(256, size(30, 300), || {
        let (fixture, control) = (scratch(), Control::new());
        fixture.store("org/name", 0xab, "file", b"bytes");
        let hash = commit(0xab).to_string();
        fuzz(2_000, 20_000, |dice| {
            let bytes = mutate(dice, &[&hash, &format!("\u{feff}{hash}\r\n"), "ref: refs/heads/main", "../../.."]);
            write(&fixture.folder("org/name").join("refs/main"), &bytes);
            let text = String::from_utf8_lossy(&bytes);
            let text = text.strip_prefix('\u{feff}').unwrap_or(&text).trim().to_ascii_lowercase();
            let is_commit = bytes.len() <= 1024
                && matches!(text.len(), 40 | 64)
                && text.bytes().all(|byte| byte.is_ascii_hexdigit());

            let lookup = fixture.cache.resolve(&repo("org/name"), &Default::default(), &path("file")).unwrap();
            assert_eq!(lookup.commit().map(ToString::to_string), is_commit.then(|| text.clone()), "{bytes:?}");
            let warnings: Vec<_> = fixture.scan().warnings().iter().map(|warning| warning.kind).collect();
            let expected = if is_commit { WarningKind::RefWithoutSnapshot } else { WarningKind::DamagedRef };
            assert_eq!(warnings, Vec::from_iter((text != hash || !is_commit).then_some(expected)), "{bytes:?}");
            if !is_commit {
                assert!(!fixture.cache.plan_prune(&Default::default(), &control).unwrap().has_changes(), "{bytes:?}");
            }
            is_commit
        });
    });
}

#[test]
fn no_manifest_makes_us_lose_a_file_and_repair_mends_each() {
    capped(256, size(30, 300), || {
        let (bytes, control) = (random_bytes(1, LARGE), Control::new());
        let line = |name| format!("{}/blobs/{}\n", repo(name).folder_name(), etag_of(&bytes));
        let samples = [line("org/goes") + &line("org/stays"), line("org/goes"), "../outside/blobs/file\n".into()];
        fuzz(100, 2_000, |dice| {
            let fixture = scratch();
            ["org/goes", "org/stays"].into_iter().for_each(|name| _ = fixture.store(name, 1, "weights", &bytes));
            let outside = write(&fixture.outside("outside/blobs/file"), "not ours");
            let shared = fixture.blob("org/stays", &bytes).canonicalize().unwrap();
            let manifest = mutate(dice, &samples.each_ref().map(String::as_str));
            write(&shared.with_extension("refs"), &manifest);
            let delete =
                |name| execute(fixture.cache.plan_delete(&[Target::Repo(repo(name))], &DeleteOptions::new(), &control));

            fixture.store("org/joins", 1, "weights", &bytes);
            for name in ["org/goes", "org/joins"] {
                assert_eq!(delete(name).unwrap().failure_count(), 0, "{manifest:?}");
            }
            sweep(&fixture.cache).unwrap();
            assert!(fixture.read("org/stays", 1, "weights").as_ref() == Some(&bytes), "{manifest:?}");
            execute(fixture.cache.plan_repair(&RepairOptions::new(), &control)).unwrap();
            assert_eq!(std::fs::read_to_string(shared.with_extension("refs")).unwrap(), line("org/stays"));
            assert_eq!(delete("org/stays").unwrap().freed_bytes(), LARGE as u64, "{manifest:?}");
            assert!(outside.exists());
            manifest == samples[0].as_bytes()
        });
    });
}

#[test]
fn a_tree_is_read_whole_or_counts_as_none() {
    capped(256, size(30, 300), || {
        let (fixture, repo, control) = (scratch(), repo("org/name"), Control::new());
        fixture.store("org/name", 1, "a.json", b"{}");
        let (git, sha256) = (git_sha1(b"{}"), sha256(b"{}"));
        let sample = format!(
            r#"{{"format_version": 1, "files": {{"a.json": {{"size": 2, "blob_id": "{git}"}}, "sub/\u00e9.bin":
            {{"size": 9, "blob_id": "{git}", "lfs_sha256": "{sha256}", "lfs_size": 9, "xet_hash": "{sha256}"}}}}}}"#
        );
        fuzz(3_000, 40_000, |dice| {
            let bytes = mutate(dice, &[&sample]);
            write(&fixture.folder("org/name").join(format!("trees/{}.json", commit(1))), &bytes);
            let Some(tree) = fixture.cache.read_tree(&repo, &commit(1)).unwrap() else { return false };
            let snapshot = fixture.cache.snapshot(&repo, &commit(1).into(), &Default::default()).unwrap().unwrap();
            assert!(snapshot.missing_files.iter().eq(tree.keys().filter(|name| **name != path("a.json"))), "{tree:?}");
            fixture.cache.write_tree(&repo, &commit(2), &tree, &control).unwrap();
            assert_eq!(fixture.cache.read_tree(&repo, &commit(2)).unwrap(), Some(tree));
            true
        });
    });
}

#[test]
fn an_import_has_the_right_bytes_whatever_its_metadata_says() {
    capped(256, size(30, 300), || {
        let sample = format!("{}\n{}\n1700000000.5\n", commit(1), git_sha1(b"{}"));
        fuzz(200, 3_000, |dice| {
            let fixture = scratch();
            write(&fixture.outside("plain/a.json"), "{}");
            write(&fixture.outside("plain/.cache/huggingface/download/a.json.metadata"), mutate(dice, &[&sample]));
            let imported = fixture.cache.import(
                &fixture.outside("plain"),
                &repo("org/name"),
                &ImportOptions::new(),
                &Control::new(),
            );
            let imported = imported.unwrap();
            assert_eq!(
                imported.path.join("a.json").canonicalize().unwrap(),
                fixture.blob("org/name", b"{}").canonicalize().unwrap()
            );
            imported.commit_source == CommitSource::Metadata
        });
    });
}
