//! The operations that are interrupted, each with the cache that it starts from.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use hfcache::{
    Begin, Cache, Content, Control, DedupeOptions, DeleteOptions, Download, DownloadOptions, Hub, ImportOptions,
    Patterns, Plan, PruneOptions, Reason, RepairOptions, Switch, Target, Transfer, Tree, TreeEntry,
};

use crate::harness::{execute, home_of};
use crate::support::*;

/// What an operation told its caller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Told {
    Done,
    /// It kept something because it could not tell whether it is in use.
    Unsure,
    Failed,
}

type Outcome = Result<Told, Box<dyn std::error::Error>>;

pub struct Scenario {
    pub name: &'static str,
    pub switches: &'static [Switch],
    pub prepare: fn(&Fixture),
    pub operate: fn(&Cache) -> Outcome,
    /// The names that read differently afterwards, as `repo/area/path` with each commit cut to two digits.
    pub changes: &'static [&'static str],
    /// A writer that cannot share keeps an ordinary blob, and that is success.
    pub is_writer: bool,
}

const fn writer(
    name: &'static str,
    prepare: fn(&Fixture),
    operate: fn(&Cache) -> Outcome,
    changes: &'static [&'static str],
) -> Scenario {
    Scenario { name, switches: &[], prepare, operate, changes, is_writer: true }
}

const fn planned(
    name: &'static str,
    prepare: fn(&Fixture),
    operate: fn(&Cache) -> Outcome,
    changes: &'static [&'static str],
) -> Scenario {
    Scenario { is_writer: false, ..writer(name, prepare, operate, changes) }
}

const NEW_FILE: &[&str] = &["new/snapshots/01/sub/file"];
const OLD_REVISION: &[&str] = &[
    "main/.no_exist/01/absent",
    "main/refs/refs/pr/1",
    "main/refs/v1",
    "main/snapshots/01/config",
    "main/snapshots/01/copy",
    "main/snapshots/01/direct",
    "main/snapshots/01/odd",
    "main/snapshots/01/sub/own",
    "main/snapshots/01/weights",
    "main/trees/01.json",
];

pub const SCENARIOS: &[Scenario] = &[
    writer("store_small", |_| (), |cache| store(cache, b"small"), NEW_FILE),
    writer("store_first_shared", |_| (), |cache| store(cache, &large(1)), NEW_FILE),
    writer("store_linking_shared", neighbour, |cache| store(cache, &large(1)), NEW_FILE),
    writer(
        "store_over_truncated",
        truncated,
        |cache| store(cache, &large(2)),
        &["new/.no_exist/01/sub/file", "new/snapshots/01/sub/file", "new/snapshots/02/same"],
    ),
    writer("store_streamed", neighbour, stream, NEW_FILE),
    writer("store_resumed", |fixture| half_done(fixture, ".0123abcd.incomplete"), stream, NEW_FILE),
    writer("store_resumed_by_copying", |fixture| half_done(fixture, ".incomplete"), stream, NEW_FILE),
    writer("store_resumed_from_llama", |fixture| half_done(fixture, ".downloadInProgress"), stream, NEW_FILE),
    writer("store_ranges", neighbour, store_ranges, NEW_FILE),
    writer("store_ranges_resumed", paused_ranges, store_ranges, NEW_FILE),
    writer("store_ranges_unrecorded", unrecorded_ranges, store_ranges, NEW_FILE),
    writer(
        "download_recorded",
        neighbour,
        download,
        &["new/refs/main", "new/snapshots/01/config", "new/snapshots/01/sub/file"],
    ),
    writer(
        "pull_model",
        neighbour,
        |cache| pull(cache, 1, &DownloadOptions::new()),
        &["new/refs/main", "new/snapshots/01/m-Q4_0.gguf", "new/snapshots/01/mmproj-F16.gguf", "new/trees/01.json"],
    ),
    writer(
        "pull_newer",
        |fixture| _ = pull(&fixture.cache, 1, &DownloadOptions::new()).unwrap(),
        |cache| pull(cache, 2, DownloadOptions::new().make_room(u64::MAX)),
        &["new/refs/main", "new/snapshots/02/m-Q4_0.gguf", "new/snapshots/02/mmproj-F16.gguf", "new/trees/02.json"],
    ),
    writer(
        "pull_difference",
        old_version,
        pull_difference,
        &["new/refs/main", "new/snapshots/02/m-Q4_0.gguf", "new/trees/02.json"],
    ),
    writer("store_overwriting", |fixture| _ = fixture.store("o/new", 1, "sub/file", &large(2)), overwrite, &[]),
    writer(
        "store_moved",
        |fixture| _ = write(&fixture.outside("download"), large(2)),
        store_moved,
        &["download", "new/snapshots/01/sub/file"],
    ),
    Scenario { switches: &[Switch::DisableSymlinks], ..writer("store_as_copy", neighbour, stream, NEW_FILE) },
    writer("set_refs", lived_in, set_refs, &["main/.no_exist/03/absent", "main/refs/main", "main/refs/refs/pr/3"]),
    writer("carry", newer_commit, carry, &["other/refs/main", "other/snapshots/08/weights"]),
    writer("store_onnx", neighbour, store_onnx, &["other/snapshots/09/model.onnx"]),
    writer("import", plain_folder, import, &["new/refs/main", "new/snapshots/01/config", "new/snapshots/01/sub/big"]),
    planned(
        "delete_repo",
        lived_in,
        |cache| delete(cache, "model/o/main"),
        &[
            "main/.no_exist/01/absent",
            "main/refs/main",
            "main/refs/refs/pr/1",
            "main/refs/v1",
            "main/snapshots/01/config",
            "main/snapshots/01/copy",
            "main/snapshots/01/direct",
            "main/snapshots/01/odd",
            "main/snapshots/01/sub/own",
            "main/snapshots/01/weights",
            "main/snapshots/02/absolute",
            "main/snapshots/02/config",
            "main/trees/01.json",
        ],
    ),
    planned("delete_revision", lived_in, |cache| delete(cache, "model/o/main@0101"), OLD_REVISION),
    planned("delete_revision_by_ref", lived_in, |cache| delete(cache, "model/o/main@v1"), OLD_REVISION),
    planned(
        "delete_last_revision",
        neighbour,
        |cache| delete(cache, "0909"),
        &["other/refs/main", "other/snapshots/09/weights"],
    ),
    planned("delete_file", lived_in, |cache| delete(cache, "hf://o/main/sub/own"), &["main/snapshots/01/sub/own"]),
    planned("discard_download", paused_download, discard, &["new/snapshots/01/config"]),
    planned(
        "prune",
        littered,
        prune,
        &[
            "main/.no_exist/01/absent",
            "main/snapshots/01/config",
            "main/snapshots/01/copy",
            "main/snapshots/01/direct",
            "main/snapshots/01/odd",
            "main/snapshots/01/sub/own",
            "main/snapshots/01/weights",
            "main/trees/01.json",
        ],
    ),
    planned(
        "repair",
        damaged,
        |cache| told(cache.plan_repair(&RepairOptions::new(), &Control::new())),
        &[
            "hurt/refs/empty",
            "hurt/refs/main",
            "hurt/refs/stale",
            "hurt/snapshots/01/corrupt",
            "hurt/snapshots/01/corrupt-shared",
            "hurt/snapshots/01/dangling",
            "hurt/snapshots/01/moved",
        ],
    ),
    planned("dedupe", duplicated, |cache| told(cache.plan_dedupe(&DedupeOptions::new(), &Control::new())), &[]),
];

fn large(seed: u64) -> Vec<u8> {
    random_bytes(seed, LARGE)
}

fn told(plan: hfcache::Result<Plan>) -> Outcome {
    let report = execute(plan)?;
    let has =
        |reasons: &[Reason]| report.items().iter().any(|item| !item.is_change() && reasons.contains(&item.reason));
    Ok(match () {
        () if has(&[Reason::Unreadable, Reason::NoManifest]) => Told::Unsure,
        () if has(&[Reason::Failed, Reason::Changed, Reason::Busy]) => Told::Failed,
        () => Told::Done,
    })
}

fn store(cache: &Cache, bytes: &[u8]) -> Outcome {
    cache.store_bytes(&destination("o/new", 1, "sub/file"), Some(&etag_of(bytes)), bytes, &Control::new())?;
    Ok(Told::Done)
}

fn fill(mut writer: hfcache::Writer, bytes: &[u8]) -> Outcome {
    for piece in bytes[writer.offset() as usize..].chunks(LARGE / 4) {
        writer.append(piece)?;
        writer.flush()?;
    }
    writer.commit(&Control::new())?;
    Ok(Told::Done)
}

fn streamed() -> Content {
    Content::new(etag_of(&large(2)), LARGE as u64)
}

fn stream(cache: &Cache) -> Outcome {
    match cache.begin_write(&destination("o/new", 1, "sub/file"), &streamed(), &Control::new())? {
        Begin::Writer(writer) => fill(*writer, &large(2)),
        _ => Ok(Told::Done),
    }
}

/// The first piece is in order, so that the partial changes its name on the way.
fn store_ranges(cache: &Cache) -> Outcome {
    let Begin::Writer(writer) =
        cache.begin_write(&destination("o/new", 1, "sub/file"), &streamed(), &Control::new())?
    else {
        return Ok(Told::Done);
    };
    let mut pieces = pieces_of(&writer.missing_ranges(), LARGE as u64 / 4);
    pieces.get_mut(1..).unwrap_or_default().reverse();
    for piece in pieces {
        writer.write_at(piece.start, part(&large(2), &piece))?;
    }
    writer.commit(&Control::new())?;
    Ok(Told::Done)
}

fn estimate(cache: &Cache) -> hfcache::Result<Download> {
    let config = (path("config"), TreeEntry::new(2, git_sha1(b"{}")));
    let mut weights = TreeEntry::new(LARGE as u64, git_sha1(b"pointer"));
    weights.lfs_sha256 = Some(streamed().etag);
    let tree = Tree::from([config, (path("sub/file"), weights)]);
    cache.estimate(&repo("o/new"), &commit(1), Some(&"main".parse()?), &tree, &Patterns::new())
}

/// As an app with its own HTTP client does it.
fn download(cache: &Cache) -> Outcome {
    let (download, control) = (estimate(cache)?, Control::new());
    cache.record_download(&download)?;
    cache.store_bytes(&destination("o/new", 1, "config"), None, b"{}", &control)?;
    store_ranges(cache)?;
    cache.finish_download(&download, &control)?;
    Ok(if cache.downloads(&control)?.iter().any(|left| left.id == download.id) { Told::Failed } else { Told::Done })
}

/// Only the weights differ between the versions. One worker keeps the steps in one order.
fn pull(cache: &Cache, version: u8, options: &DownloadOptions) -> Outcome {
    let files = [("m-Q4_0.gguf", &*large(1 + u64::from(version))), ("mmproj-F16.gguf", b"projector")];
    let hub = Hub::new(cache, options_over(MemoryHub::new(commit(version), &files)).connections(1))?;
    let job = hub.pull(&"o/new:Q4_0".parse()?, options)?;
    job.wait(Duration::MAX);
    let (notices, pulled) = (job.take_notices(), job.finish()?);
    Ok(if pulled.is_fallback || !notices.is_empty() { Told::Failed } else { Told::Done })
}

/// Just large enough to be fetched in ranges.
fn old_weights() -> Weights {
    Weights::new(WeightsFormat::Gguf, 1, 3, 1_400_000)
}

fn old_version(fixture: &Fixture) {
    fixture.plant("o/new", 1, "m-Q4_0.gguf", &old_weights().file());
    fixture.plant_ref("o/new", "main", 1);
}

/// The header and a norm are new, and so is a byte that no sample sees. So it copies, and then fetches some of that.
fn pull_difference(cache: &Cache) -> Outcome {
    let mut new = old_weights().with_note("second");
    new.tensors[1].1.reverse();
    new.tensors[0].1[100_000] ^= 1;
    let server = MemoryHub::new(commit(2), &[("m-Q4_0.gguf", &new.file())]);
    let hub = Hub::new(cache, options_over(server).connections(1))?;
    let job = hub.pull(&"o/new:Q4_0".parse()?, &DownloadOptions::new())?;
    job.wait(Duration::MAX);
    let is_warned = job.take_notices().iter().any(|notice| notice.kind != hfcache::NoticeKind::Reused);
    Ok(if job.finish()?.is_fallback || is_warned { Told::Failed } else { Told::Done })
}

fn discard(cache: &Cache) -> Outcome {
    let id = estimate(cache)?.id;
    let plan = cache.plan_delete(&[Target::Download(id.clone())], &DeleteOptions::new(), &Control::new())?;
    // A record that cannot be read counts as none, and the plan says that there is no such download.
    let was_not_found = plan.items().iter().any(|item| item.reason == Reason::NotCached);
    if was_not_found && cache.downloads(&Control::new())?.iter().any(|left| left.id == id) {
        return Ok(Told::Failed);
    }
    told(Ok(plan))
}

fn overwrite(cache: &Cache) -> Outcome {
    fill(cache.begin_overwrite(&destination("o/new", 1, "sub/file"), &streamed(), &Control::new())?, &large(2))
}

fn store_moved(cache: &Cache) -> Outcome {
    let (source, file) = (home_of(cache).join("download"), destination("o/new", 1, "sub/file"));
    // Once the file is gone, the move is over.
    if source.try_exists()? {
        cache.store_file(&file, Some(&streamed().etag), &source, Transfer::Move, &Control::new())?;
    }
    Ok(Told::Done)
}

fn set_refs(cache: &Cache) -> Outcome {
    let control = Control::new();
    cache.set_ref(&repo("o/main"), &"main".parse()?, &commit(1), &control)?;
    cache.mark_absent(&destination("o/main", 3, "absent"), &control)?;
    cache.set_ref(&repo("o/main"), &"refs/pr/3".parse()?, &commit(3), &control)?;
    Ok(Told::Done)
}

fn newer_commit(fixture: &Fixture) {
    neighbour(fixture);
    fixture.store("o/other", 8, "README", b"new");
    let tree = Tree::from([(path("weights"), TreeEntry::new(LARGE as u64, etag_of(&large(1))))]);
    fixture.cache.write_tree(&repo("o/other"), &commit(8), &tree, &Control::new()).unwrap();
}

fn carry(cache: &Cache) -> Outcome {
    cache.set_ref(&repo("o/other"), &"main".parse()?, &commit(8), &Control::new())?;
    Ok(Told::Done)
}

fn store_onnx(cache: &Cache) -> Outcome {
    cache.store_bytes(&destination("o/other", 9, "model.onnx"), None, b"model", &Control::new())?;
    Ok(Told::Done)
}

fn import(cache: &Cache) -> Outcome {
    let folder = home_of(cache).join("plain");
    cache.import(&folder, &repo("o/new"), ImportOptions::new().commit(commit(1)), &Control::new())?;
    Ok(Told::Done)
}

fn delete(cache: &Cache, target: &str) -> Outcome {
    told(cache.plan_delete(&[target.parse()?], &DeleteOptions::new(), &Control::new()))
}

fn prune(cache: &Cache) -> Outcome {
    told(cache.plan_prune(PruneOptions::new().detached(true).min_age(Duration::ZERO), &Control::new()))
}

fn neighbour(fixture: &Fixture) {
    fixture.store("o/other", 9, "weights", &large(1));
    fixture.plant_ref("o/other", "main", 9);
}

fn truncated(fixture: &Fixture) {
    fixture.plant("o/new", 2, "same", &large(2));
    write(&fixture.blob("o/new", &large(2)), &large(2)[..100]);
    fixture.cache.mark_absent(&destination("o/new", 1, "sub/file"), &Control::new()).unwrap();
}

fn half_done(fixture: &Fixture, ending: &str) {
    fixture.plant("o/new", 1, "config", b"{}");
    write(format!("{}{ending}", fixture.blob("o/new", &large(2)).display()).as_ref(), &large(2)[..LARGE / 2]);
}

fn paused_ranges(fixture: &Fixture) {
    fixture.plant("o/new", 1, "config", b"{}");
    let writer = fixture.cache.begin_overwrite(&destination("o/new", 1, "sub/file"), &streamed(), &Control::new());
    writer.unwrap().write_at(LARGE as u64 / 4, &large(2)[LARGE / 4..LARGE / 2]).unwrap();
}

/// An update, beside the revision that loads.
fn paused_download(fixture: &Fixture) {
    fixture.plant("o/new", 2, "config", b"old");
    fixture.plant_ref("o/new", "main", 2);
    fixture.cache.record_download(&estimate(&fixture.cache).unwrap()).unwrap();
    paused_ranges(fixture);
}

fn unrecorded_ranges(fixture: &Fixture) {
    paused_ranges(fixture);
    fs::remove_dir_all(fixture.root().join(".locks")).unwrap();
}

/// As `hf download --local-dir` leaves it.
fn plain_folder(fixture: &Fixture) {
    neighbour(fixture);
    for (name, bytes) in [("config", b"{}".to_vec()), ("sub/big", large(2))] {
        let metadata = format!("{}\n{}\n0.0\n", commit(1), etag_of(&bytes));
        write(&fixture.outside(&format!("plain/.cache/huggingface/download/{name}.metadata")), metadata);
        write(&fixture.outside(&format!("plain/{name}")), bytes);
    }
}

fn shared_file(fixture: &Fixture, name: &str, bytes: &[u8]) -> PathBuf {
    fixture.blob(name, bytes).canonicalize().unwrap()
}

fn write_tree(fixture: &Fixture, name: &str, tree: impl IntoIterator<Item = (&'static str, TreeEntry)>) {
    let tree: Tree = tree.into_iter().map(|(file, entry)| (path(file), entry)).collect();
    fixture.cache.write_tree(&repo(name), &commit(1), &tree, &Control::new()).unwrap();
}

/// Revision 1 has a file of every kind: some its own, and some that stay for the sake of another link.
fn lived_in(fixture: &Fixture) {
    neighbour(fixture);
    for (file, bytes) in [("weights", large(1)), ("sub/own", large(2)), ("direct", large(3)), ("odd", b"odd".into())] {
        fixture.store("o/main", 1, file, &bytes);
    }
    [1, 2].into_iter().for_each(|number| _ = fixture.store("o/main", number, "config", b"{}"));
    write(&fixture.snapshot("o/main", 1).join("copy"), "copy");
    link(fixture.blob("o/main", b"odd"), &fixture.snapshot("o/main", 2).join("absolute"));
    link(shared_file(fixture, "o/main", &large(3)), &fixture.snapshot("o/other", 9).join("unlisted"));
    for (name, number) in [("v1", 1), ("refs/pr/1", 1), ("main", 2)] {
        fixture.plant_ref("o/main", name, number);
    }
    write_tree(fixture, "o/main", [("config", TreeEntry::new(2, git_sha1(b"{}")))]);
    fixture.cache.mark_absent(&destination("o/main", 1, "absent"), &Control::new()).unwrap();
}

fn littered(fixture: &Fixture) {
    lived_in(fixture);
    fs::remove_file(fixture.folder("o/main").join("refs/v1")).unwrap();
    fs::remove_dir_all(fixture.folder("o/main").join("refs/refs")).unwrap();
    write(&fixture.blob("o/other", b"unlinked"), "unlinked");
    write(&fixture.blob("o/other", b"partial").with_extension("0123abcd.incomplete"), "part");
    fixture.store("o/gone", 1, "unused", &large(4));
    fs::remove_dir_all(fixture.folder("o/gone")).unwrap();
}

fn damaged(fixture: &Fixture) {
    let (snapshot, refs) = (fixture.snapshot("o/hurt", 1), fixture.folder("o/hurt").join("refs"));
    fixture.store("o/hurt", 1, "no-manifest", &large(1));
    fs::remove_file(shared_file(fixture, "o/hurt", &large(1)).with_extension("refs")).unwrap();
    fixture.store("o/hurt", 1, "corrupt-shared", &large(2));
    let shared = shared_file(fixture, "o/hurt", &large(2));
    fs::remove_file(&shared).unwrap();
    write(&shared, large(9));
    fixture.plant("o/hurt", 1, "corrupt", b"corrupt");
    write(&fixture.blob("o/hurt", b"corrupt"), "CORRUPT");
    write(&fixture.blob("o/hurt", b"moved"), "moved");
    link(fixture.outside("old/blobs").join(etag_of(b"moved").as_str()), &snapshot.join("moved"));
    link("../../blobs/0000", &snapshot.join("dangling"));
    write(&snapshot.join("copy"), large(3));
    // Only the tree shows that this blob's name, a mirror's, is not meant to be its hash.
    let pointer = git_sha1(b"pointer");
    write(&fixture.folder("o/hurt").join("blobs").join(pointer.as_str()), large(4));
    link(format!("../../blobs/{pointer}"), &snapshot.join("mirrored"));
    let listed = |seed| {
        let mut entry = TreeEntry::new(LARGE as u64, pointer.clone());
        entry.lfs_sha256 = Some(sha256(&large(seed)));
        entry
    };
    write_tree(fixture, "o/hurt", [("copy", listed(3)), ("mirrored", listed(4))]);
    write(&refs.join("main"), format!("{}\n", commit(1)));
    write(&refs.join("empty"), "");
    fixture.plant_ref("o/hurt", "stale", 7);
}

fn duplicated(fixture: &Fixture) {
    neighbour(fixture);
    fixture.plant("o/first", 1, "in-store", &large(1));
    fixture.plant("o/first", 1, "twin", &large(2));
    fixture.plant("o/second", 1, "twin", &large(2));
    write(&fixture.snapshot("o/third", 1).join("copy"), large(2));
}
