//! Each limit of the cache, just below and just above. The Hub client's own are in `tests/pull/limits.rs`.

use std::fs;
use std::path::Path;

use hfcache::limits::*;
use hfcache::{
    Begin, Content, Control, DeleteOptions, ErrorKind, Etag, Patterns, Reason, RefName, RepairOptions, RepoPath,
    Report, Target, Tree, TreeEntry, VerifyOptions, WarningKind,
};

use super::capped;
use crate::harness::{execute, scratch, size};
use crate::support::*;

const REPO: &str = "org/name";
/// It costs nothing to store, and could never be read in the time or the memory that a test has.
const ENDLESS: u64 = 1 << 40;

fn resize(file: &Path, length: u64) {
    fs::File::options().write(true).open(file).unwrap().set_len(length).unwrap();
}

fn kind<T>(result: hfcache::Result<T>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

fn warnings(fixture: &Fixture) -> Vec<WarningKind> {
    fixture.scan().warnings().iter().map(|warning| warning.kind).collect()
}

fn delete(fixture: &Fixture, name: &str) -> Report {
    execute(fixture.cache.plan_delete(&[Target::Repo(repo(name))], &DeleteOptions::new(), &Control::new())).unwrap()
}

#[test]
fn bytes_of_a_ref() {
    capped(64, 5, || {
        let fixture = scratch();
        fixture.store(REPO, 1, "file", b"bytes");
        let read = || fixture.cache.read_ref(&repo(REPO), &RefName::default()).unwrap();
        let padded = |length| write(&fixture.folder(REPO).join("refs/main"), format!("{:length$}", commit(1)));
        padded(MAX_REF_BYTES);
        assert_eq!((read(), warnings(&fixture)), (Some(commit(1)), vec![]));
        let file = padded(MAX_REF_BYTES + 1);
        assert_eq!((read(), warnings(&fixture)), (None, vec![WarningKind::DamagedRef]));
        resize(&file, ENDLESS);
        assert_eq!((read(), warnings(&fixture)), (None, vec![WarningKind::DamagedRef]));
    });
}

#[test]
fn a_tree_past_the_limit_is_refused_unread() {
    capped(64, 5, || {
        let fixture = scratch();
        fixture.store(REPO, 1, "file", b"bytes");
        let file = write(&fixture.folder(REPO).join(format!("trees/{}.json", commit(1))), "");
        for length in [MAX_TREE_BYTES + 1, ENDLESS] {
            resize(&file, length);
            assert_eq!(kind(fixture.cache.read_tree(&repo(REPO), &commit(1))), Some(ErrorKind::LimitExceeded));
            assert!(fixture.cache.verify(&VerifyOptions::new(), &Control::new()).unwrap().is_intact());
        }
        // Nesting has the JSON parser's limit.
        write(&file, format!("{{\"format_version\": 1, \"other\": {}", "[".repeat(1 << 20)));
        assert_eq!(fixture.cache.read_tree(&repo(REPO), &commit(1)).unwrap(), None);
        delete(&fixture, REPO);
        assert!(!fixture.folder(REPO).exists());
    });
}

#[test]
fn a_tree_at_the_limit_is_written_and_read() {
    // An unoptimized build needs a minute for the whole size.
    let length = size(MAX_TREE_BYTES / 64, MAX_TREE_BYTES);
    capped(64 + 7 * (length >> 20), size(20, 300), || {
        let (fixture, control) = (scratch(), Control::new());
        let mut entry = TreeEntry::new(1 << 30, git_sha1(b""));
        entry.lfs_sha256 = Some(sha256(b""));
        // Long names reach the limit of bytes before that of entries.
        let rows = |numbers: std::ops::Range<u64>| {
            numbers.map(|number| (path(&format!("data/{number:099}.parquet")), entry.clone()))
        };
        let file = fixture.folder(REPO).join(format!("trees/{}.json", commit(1)));
        let written = |tree: &Tree| {
            fixture.cache.write_tree(&repo(REPO), &commit(1), tree, &control).map(|()| file.metadata().unwrap().len())
        };
        let (one, two) = (written(&rows(0..1).collect()).unwrap(), written(&rows(0..2).collect()).unwrap());
        let count = 1 + (length - one) / (two - one);

        let tree: Tree = rows(0..count).collect();
        let bytes = written(&tree).unwrap();
        drop(tree);
        assert!(length - (two - one) < bytes && bytes <= length);
        let mut tree = fixture.cache.read_tree(&repo(REPO), &commit(1)).unwrap().unwrap();
        assert_eq!(tree.len() as u64, count);
        tree.extend(rows(count..count + 1));
        assert_eq!(kind(written(&tree)), (length == MAX_TREE_BYTES).then_some(ErrorKind::LimitExceeded));
    });
}

#[test]
fn bytes_of_a_manifest() {
    capped(192, 60, || {
        for length in [MAX_MANIFEST_BYTES, MAX_MANIFEST_BYTES + 1, ENDLESS] {
            let (fixture, bytes) = (scratch(), weights(1));
            fixture.store(REPO, 1, "weights", &bytes);
            let shared = fixture.blob(REPO, &bytes).canonicalize().unwrap();
            let (mut lines, etag) = (fs::read_to_string(shared.with_extension("refs")).unwrap(), etag_of(&bytes));
            while lines.len() as u64 + 200 < MAX_MANIFEST_BYTES {
                lines += &format!(
                    "models--an-organisation--a-fine-tune-that-was-removed-long-ago-{}/blobs/{etag}\n",
                    lines.len()
                );
            }
            lines += &"\n".repeat(MAX_MANIFEST_BYTES as usize + 1 - lines.len());
            resize(&write(&shared.with_extension("refs"), lines), length);

            let is_kept = delete(&fixture, REPO).items().iter().any(|item| item.reason == Reason::NoManifest);
            assert_eq!([is_kept, shared.exists()], [length > MAX_MANIFEST_BYTES; 2]);
            fixture.store("org/later", 1, "weights", &bytes);
            execute(fixture.cache.plan_repair(&RepairOptions::new(), &Control::new())).unwrap();
            assert!(shared.with_extension("refs").metadata().unwrap().len() < 200);
            assert_eq!(fixture.read("org/later", 1, "weights"), Some(bytes));
        }
    });
}

#[test]
fn parts_of_a_path_or_a_ref() {
    capped(64, 5, || {
        let (fixture, nested) = (scratch(), |parts| vec!["d"; parts].join("/"));
        fixture.store(REPO, 1, &nested(MAX_PATH_DEPTH), b"deep");
        fixture
            .cache
            .set_ref(&repo(REPO), &nested(MAX_PATH_DEPTH).parse().unwrap(), &commit(1), &Control::new())
            .unwrap();
        let scan = fixture.scan();
        let revision = &scan.repos()[0].revisions()[0];
        assert_eq!((revision.files().len(), revision.refs().len(), warnings(&fixture)), (1, 1, vec![]));
        assert_eq!(fixture.read(REPO, 1, &nested(MAX_PATH_DEPTH)).unwrap(), b"deep");

        let too_deep = format!("e/{}", nested(MAX_PATH_DEPTH));
        assert_eq!(kind(too_deep.parse::<RepoPath>()), Some(ErrorKind::LimitExceeded));
        assert_eq!(kind(too_deep.parse::<RefName>()), Some(ErrorKind::LimitExceeded));
        let planted = fixture.plant(REPO, 1, &too_deep, b"deeper");
        fixture.plant_ref(REPO, &too_deep, 1);
        assert_eq!(warnings(&fixture), [WarningKind::TooDeep; 2]);
        crate::harness::sweep(&fixture.cache).unwrap();
        assert_eq!(fs::read(planted).unwrap(), b"deeper");
        assert_eq!(delete(&fixture, REPO).failure_count(), 0);
        assert!(!fixture.folder(REPO).exists());
    });
}

#[test]
fn depth_of_a_removal() {
    capped(64, 5, || {
        for (depth, is_removed) in [(MAX_REMOVAL_DEPTH, true), (MAX_REMOVAL_DEPTH + 1, false)] {
            let fixture = scratch();
            // The snapshot is the first of the folders.
            write(&fixture.snapshot(REPO, 1).join("d/".repeat(depth - 1)).join("file"), "deep");
            let report = delete(&fixture, REPO);
            let is_refused = report.items().iter().any(|item| item.detail.contains("nest more than"));
            assert_eq!((is_refused, fixture.folder(REPO).exists()), (!is_removed, !is_removed), "{report:?}");
        }
    });
}

#[test]
fn bytes_of_a_path_or_a_ref() {
    capped(128, 5, || {
        let long = |length| format!("{}/", "n".repeat(199)).repeat(length / 200 + 1)[..length].to_owned();
        for length in [MAX_PATH_BYTES + 1, 32 << 20] {
            assert_eq!(kind(long(length).parse::<RepoPath>()), Some(ErrorKind::LimitExceeded));
            assert_eq!(kind(long(length).parse::<RefName>()), Some(ErrorKind::LimitExceeded));
        }
        // The system's limit counts the root too, so the longest names are valid, and can only miss.
        let fixture = scratch();
        for name in [long(MAX_PATH_BYTES), "n".repeat(256)] {
            let stored = fixture.cache.store_bytes(&destination(REPO, 1, &name), None, b"bytes", &Control::new());
            assert_eq!((kind(stored), fixture.read(REPO, 1, &name)), (Some(ErrorKind::LimitExceeded), None));
            assert_eq!(fixture.cache.read_ref(&repo(REPO), &name.parse().unwrap()).unwrap(), None);
        }
        let longest = long(MAX_PATH_BYTES - fixture.snapshot(REPO, 1).as_os_str().len() - 2);
        fixture.store(REPO, 1, &longest, b"bytes");
        assert_eq!((fixture.read(REPO, 1, &longest).unwrap(), warnings(&fixture)), (b"bytes".into(), vec![]));
        let target = Target::File { repo: repo(REPO), revision: None, path: path(&longest) };
        let report = execute(fixture.cache.plan_delete(&[target], &DeleteOptions::new(), &Control::new())).unwrap();
        assert_eq!((report.freed_bytes(), fixture.read(REPO, 1, &longest)), (5, None));
    });
}

#[test]
fn bytes_of_an_etag() {
    capped(64, 5, || {
        assert_eq!(kind("z".repeat(MAX_ETAG_BYTES + 1).parse::<Etag>()), Some(ErrorKind::InvalidArgument));
        let (fixture, content) = (scratch(), Content::new("z".repeat(MAX_ETAG_BYTES).parse().unwrap(), 5));
        let begun = fixture.cache.begin_write(&destination(REPO, 1, "file"), &content, &Control::new());
        let Begin::Writer(mut writer) = begun.unwrap() else { panic!("nothing is cached") };
        writer.append(b"bytes").unwrap();
        assert_eq!(writer.commit(&Control::new()).unwrap().etag(), Some(content.etag));
        assert_eq!(delete(&fixture, REPO).freed_bytes(), 5);
    });
}

#[test]
fn bytes_of_a_pattern() {
    capped(64, 10, || {
        assert_eq!(kind(Patterns::new().include(&"a".repeat(MAX_PATTERN_BYTES + 1))), Some(ErrorKind::LimitExceeded));
        // Each of these takes a careless matcher exponential time, or its whole stack.
        for unit in ["*a", "*?", "*[a]", "[", "*", "a*a"] {
            let mut patterns = Patterns::new();
            patterns.include(&format!("{}b", &unit.repeat(MAX_PATTERN_BYTES)[..MAX_PATTERN_BYTES - 1])).unwrap();
            assert!(!patterns.selects(&path(&"a".repeat(MAX_PATH_BYTES))), "{unit}");
        }
    });
}
