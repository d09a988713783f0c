//! A download is estimated, listed, resumed and discarded.

use std::fs;
use std::time::Duration;

use hfcache::{Cancel, DeleteOptions, Download, NoticeKind, PruneOptions, Reason, Report, Target};

use crate::ranges::{BIG, RATE, content_of};
use crate::world::*;

/// What [`BIG`] holds.
pub struct Model {
    pub weights: Vec<u8>,
    pub commit: Commit,
}

impl Model {
    pub fn size(&self) -> u64 {
        (self.weights.len() + CONFIG.len()) as u64
    }
}

impl World {
    pub fn serve_model(&self, seed: u64, mib: usize) -> Model {
        let weights = random_bytes(seed, mib * MIB);
        Model { commit: self.server.serve(BIG, &[("config.json", CONFIG), ("model.bin", &weights)]), weights }
    }

    pub fn downloads(&self) -> Vec<Download> {
        self.fixture.cache.downloads(&Control::new()).unwrap()
    }

    #[track_caller]
    pub fn only_download(&self) -> Download {
        let [download] = self.downloads().try_into().unwrap();
        download
    }

    /// Cancels a download once `config.json` is stored and a part of the weights has arrived.
    pub fn pause(&self, revision: &Revision) {
        // No more than these two replies ever arrive, so the download cannot end.
        self.server.fault("/large/", json!({"skip": 2, "stall": -1}));
        let cancel = Cancel::new();
        let control = Control::new().with_cancel(&cancel).with_file_progress(|now, _| {
            if now.done_items > 0 && now.network_bytes > MIB as u64 {
                cancel.cancel();
            }
        });
        let paused = self.hub().download_snapshot(&repo(BIG), revision, &DownloadOptions::new(), &control);
        assert_eq!(paused.unwrap_err().kind(), ErrorKind::Cancelled);
        self.server.heal();
    }

    #[track_caller]
    pub fn assert_has(&self, model: &Model) {
        for (name, bytes) in [("config.json", CONFIG), ("model.bin", &model.weights)] {
            let found = self.fixture.cache.resolve(&repo(BIG), &Revision::default(), &path(name)).unwrap();
            assert!(fs::read(found.cached().unwrap().path()).unwrap() == bytes, "{name}");
        }
    }

    fn estimate(&self, options: &DownloadOptions) -> Download {
        self.hub().estimate(&repo(BIG), &Revision::default(), options, &Control::new()).unwrap()
    }

    fn discard(&self, id: &str) -> Result<Report> {
        let control = Control::new();
        self.fixture
            .cache
            .plan_delete(&[Target::Download(id.into())], &DeleteOptions::new(), &control)?
            .execute(&control)
    }

    fn prune(&self, options: &PruneOptions) -> Report {
        self.fixture.cache.plan_prune(options, &Control::new()).unwrap().execute(&Control::new()).unwrap()
    }

    fn paused_model(&self) -> Model {
        let model = self.serve_model(1, 8);
        self.pause(&Revision::default());
        model
    }
}

fn names(download: &Download) -> Vec<String> {
    download.files.iter().map(|file| file.path.to_string()).collect()
}

#[test]
fn an_estimate_writes_nothing_and_is_what_the_download_then_fetches() {
    let world = world!();
    let (twin, shared, partial) = (weights(1), weights(2), random_bytes(3, 6 * MIB));
    let files = [("a", &*twin), ("b", &twin), ("config.json", CONFIG), ("model.bin", &partial), ("shared", &shared)];
    let xet_hash = hfcache::hash_file(world.fixture.store("acme/other", 1, "file", &shared).path(), &Control::new());
    let commit = world.server.serve_with(BIG, &files, json!({"xet": {"shared": xet_hash.unwrap().xet_hash.as_str()}}));
    world.hub().file_at(BIG, &Revision::default(), "config.json").unwrap();
    world.begin_big(&partial, &commit).write_at(MIB as u64, &partial[MIB..3 * MIB]).unwrap();
    let before = (listing(world.fixture.root()), world.downloads().len());

    let estimate = world.estimate(&DownloadOptions::new());
    assert_eq!(before, (listing(world.fixture.root()), world.downloads().len()));
    let needs: Vec<_> = estimate.files.iter().map(|file| (file.needed_bytes as usize, file.is_stored)).collect();
    assert_eq!(needs, [(twin.len(), false), (0, false), (0, true), (4 * MIB, false), (0, false)]);
    let size: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    assert_eq!(estimate.held_bytes + estimate.needed_bytes, size as u64);
    assert!(estimate.free_bytes.unwrap() > estimate.needed_bytes && !estimate.is_recorded);
    assert_eq!(names(&world.estimate(&only("*.json"))), ["config.json"]);
    assert!(world.estimate(&forced()).needed_bytes as usize >= size - twin.len());

    world.server.stats();
    let folder = world.hub_with(|options| options.connections(1)).resume(&estimate, &Control::new()).unwrap();
    assert_eq!(world.server.stats().bytes, estimate.needed_bytes);
    assert!(files.iter().all(|(name, bytes)| fs::read(folder.join(name)).unwrap() == *bytes));
    assert_eq!((world.estimate(&DownloadOptions::new()).needed_bytes, world.downloads().len()), (0, 0));
}

#[test]
fn a_paused_download_is_listed_by_name_and_resumed_at_its_own_commit() {
    let world = world!();
    let model = world.paused_model();
    let download = world.only_download();
    assert_eq!((&download.repo, download.commit.as_ref()), (&repo(BIG), Some(&model.commit)));
    assert_eq!((download.ref_name.as_ref().unwrap().as_str(), download.is_recorded), ("main", true));
    assert_eq!(names(&download), ["config.json", "model.bin"]);
    assert!(download.held_bytes > MIB as u64 && download.needed_bytes > 0 && !download.is_active);
    assert_eq!(download.held_bytes + download.needed_bytes, model.size());

    world.serve_model(2, 5);
    world.server.stats();
    world.hub_with(|options| options.connections(1)).resume(&download, &Control::new()).unwrap();
    assert_eq!(world.server.stats().bytes, download.needed_bytes);
    world.assert_has(&model);
    assert!(world.downloads().is_empty() && world.fixture.scan().leftovers().is_empty());
}

#[test]
fn asking_again_continues_the_same_download() {
    let world = world!();
    let model = world.serve_model(1, 24);
    let [first, second] = [(); 2].map(|()| {
        world.server.fault("/large/", json!({"skip": 1, "status": 404}));
        world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap_err();
        world.server.heal();
        world.only_download()
    });
    assert_eq!((&first.id, names(&first)), (&second.id, names(&second)));
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    world.assert_has(&model);
    assert!(world.downloads().is_empty());
}

#[test]
fn resuming_an_old_download_does_not_move_the_ref_back() {
    let world = world!();
    world.paused_model();
    let (old, newer) = (world.only_download(), world.serve_model(2, 1));
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    let notices = std::cell::RefCell::new(Vec::new());
    world.hub().resume(&old, &Control::new().with_notices(|notice| notices.borrow_mut().push(notice.kind))).unwrap();
    assert_eq!(notices.into_inner(), [NoticeKind::RefNotMoved]);
    world.assert_has(&newer);
    assert!(world.downloads().is_empty());
}

#[test]
fn a_resume_that_fails_keeps_the_download() {
    let world = world!();
    world.paused_model();
    let download = world.only_download();
    assert_eq!(world.offline().resume(&download, &Control::new()).unwrap_err().kind(), ErrorKind::Offline);
    world.server.fault("/resolve/", json!({"status": 404, "headers": {"X-Error-Code": "RevisionNotFound"}}));
    assert_eq!(world.hub().resume(&download, &Control::new()).unwrap_err().kind(), ErrorKind::RevisionNotFound);
    assert_eq!(world.only_download().held_bytes, download.held_bytes);
}

#[test]
fn a_request_that_never_began_leaves_no_download() {
    let world = world!();
    world.server.serve_with(BIG, &[("config.json", CONFIG), ("model.bin", &weights(1))], json!({"access": "gated"}));
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap_err();
    world.hub().file("absent").unwrap_err();
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
}

#[test]
fn discarding_a_first_download_leaves_nothing_of_it() {
    let world = world!();
    world.hub().snapshot().unwrap();
    let before = listing(world.fixture.root());
    world.paused_model();
    let id = world.only_download().id;
    assert!(world.discard(&id[..6]).unwrap().freed_bytes() > MIB as u64);
    assert_eq!((listing(world.fixture.root()), world.downloads().len()), (before, 0));
    assert_eq!(world.discard(&id).unwrap().items()[0].reason, Reason::NotCached);
    for id in ["", "../x", "abc"] {
        assert_eq!(world.discard(id).unwrap_err().kind(), ErrorKind::InvalidArgument, "{id}");
    }
}

#[test]
fn discarding_an_update_keeps_the_model_that_loads() {
    let world = world!();
    let old = world.serve_model(2, 1);
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    let before = listing(world.fixture.root());
    world.paused_model();
    world.assert_has(&old);
    world.discard(&world.only_download().id).unwrap();
    world.assert_has(&old);
    assert_eq!((listing(world.fixture.root()), world.downloads().len()), (before, 0));
}

#[test]
fn discarding_keeps_a_file_that_was_given_to_somebody_by_commit() {
    let world = world!();
    let model = world.serve_model(1, 8);
    let given = world.hub().file_at(BIG, &model.commit.clone().into(), "config.json").unwrap();
    world.server.fault("/large/", json!({"skip": 1, "status": 404}));
    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap_err();
    world.discard(&world.only_download().id).unwrap();
    assert_eq!((fs::read(given.path()).unwrap(), world.downloads().len()), (CONFIG.to_vec(), 0));
}

#[test]
fn a_running_download_is_listed_as_active_and_is_not_discarded() {
    let world = world!();
    let model = world.serve_model(1, 8);
    world.set(json!({"rate": RATE}));
    let (hub, was_tried) = (world.hub(), std::cell::Cell::new(false));
    hub.set_rate_limit(100_000);
    let control = Control::new().with_file_progress(|now, _| {
        if now.network_bytes > 10_000 && !was_tried.replace(true) {
            let download = world.only_download();
            assert!(download.is_active);
            assert_eq!(world.discard(&download.id).map_or(0, |report| report.freed_bytes()), 0);
            assert_eq!(world.prune(PruneOptions::new().min_age(Duration::ZERO)).freed_bytes(), 0);
            assert_eq!(world.only_download().id, download.id);
            hub.set_rate_limit(0);
        }
    });
    hub.download_snapshot(&repo(BIG), &Revision::default(), &DownloadOptions::new(), &control).unwrap();
    assert!(was_tried.get());
    world.assert_has(&model);
}

#[test]
fn a_prune_spares_a_download_until_it_has_been_idle_for_a_week() {
    let world = world!();
    world.paused_model();
    let held = world.only_download().held_bytes;
    backdate(world.fixture.root(), 6 * DAY);
    assert_eq!(world.prune(&PruneOptions::new()).freed_bytes(), 0);
    assert_eq!(world.only_download().held_bytes, held);

    backdate(world.fixture.root(), 8 * DAY);
    assert!(world.prune(&PruneOptions::new()).freed_bytes() > MIB as u64);
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
}

#[test]
fn a_prune_does_not_plan_to_remove_a_repo_whose_only_content_is_a_paused_download() {
    let (fixture, bytes, control) = (Fixture::new(), random_bytes(1, 3 * MIB), Control::new());
    let file = hfcache::Destination::new(&repo(BIG), &commit(1), &path("model.bin"));
    let Ok(hfcache::Begin::Writer(writer)) = fixture.cache.begin_write(&file, &content_of(&bytes), &control) else {
        panic!("nothing is cached yet");
    };
    writer.write_at(MIB as u64, &bytes[MIB..]).unwrap();
    drop(writer);
    backdate(fixture.root(), DAY);
    let plan = fixture.cache.plan_prune(&PruneOptions::new(), &control).unwrap();
    assert!(!plan.has_changes(), "{:#?}", plan.items());
}

#[test]
fn deleting_the_repo_ends_its_download() {
    let world = world!();
    world.paused_model();
    let plan = world.fixture.cache.plan_delete(&[Target::Repo(repo(BIG))], &DeleteOptions::new(), &Control::new());
    plan.unwrap().execute(&Control::new()).unwrap();
    assert!(world.downloads().is_empty(), "{:#?}", world.downloads());
}

#[test]
fn another_clients_partial_is_listed_with_what_the_tree_tells() {
    for ending in ["incomplete", "0123abcd.incomplete", "downloadInProgress"] {
        let world = world!();
        let model = world.serve_model(1, 5);
        world.hub().snapshot_at(BIG, &Revision::default(), &only("*.json")).unwrap();
        write(&world.fixture.blob(BIG, &model.weights).with_extension(ending), &model.weights[..MIB]);
        let download = world.only_download();
        assert_eq!((names(&download), download.is_recorded), (vec!["model.bin".into()], false), "{ending}");
        assert_eq!((download.held_bytes, download.needed_bytes), (1 << 20, 4 << 20), "{ending}");
        world.hub().resume(&download, &Control::new()).unwrap();
        world.assert_has(&model);
        assert!(world.downloads().is_empty(), "{ending}");
    }
}

#[test]
fn a_partial_that_no_tree_names_can_only_be_discarded() {
    let world = world!();
    world.hub().file("config.json").unwrap();
    let partial = write(&world.fixture.blob(MODEL, &weights(9)).with_extension("incomplete"), "start");
    let download = world.only_download();
    assert_eq!((download.commit.as_ref(), download.held_bytes), (None, 5));
    fails(world.hub().resume(&download, &Control::new()), ErrorKind::NotFound, "discard");
    // Its writer takes no lock, and may still be at work.
    assert_eq!(world.discard(&download.id).unwrap().items()[0].reason, Reason::Recent);
    backdate(&partial, DAY);
    world.discard(&download.id).unwrap();
    assert!(!partial.exists() && world.cached("config.json").is_some());
}

#[test]
fn an_app_with_its_own_client_records_pauses_and_finishes_a_download() {
    let world = world!();
    let (model, cache, control) = (world.serve_model(1, 2), &world.fixture.cache, Control::new());
    let tree = world.hub().tree(&repo(BIG), &Revision::default(), &control).unwrap();
    let main = "main".parse().unwrap();
    let estimate = cache.estimate(&repo(BIG), &model.commit, Some(&main), &tree, &Patterns::new()).unwrap();
    assert_eq!(
        (estimate.needed_bytes, &estimate.files[1].content.etag),
        (model.size(), &content_of(&model.weights).etag)
    );
    cache.record_download(&estimate).unwrap();
    assert_eq!(world.only_download().needed_bytes, model.size());
    world.begin_big(&model.weights, &model.commit).write_at(5, &model.weights[5..]).unwrap();

    let listed = world.only_download();
    assert_eq!((&listed.id, listed.needed_bytes), (&estimate.id, CONFIG.len() as u64 + 5));
    let error = fails(cache.finish_download(&listed, &control), ErrorKind::Incomplete, "config.json");
    assert_eq!(error.missing_files().len(), 2);
    let mut writer = world.begin_big(&model.weights, &model.commit);
    writer.append(&model.weights[..5]).unwrap();
    writer.commit(&control).unwrap();
    let config = hfcache::Destination::new(&repo(BIG), &model.commit, &path("config.json"));
    cache.store_bytes(&config, None, CONFIG, &control).unwrap();
    // Until the ref is set, it is not over.
    assert_eq!(world.only_download().needed_bytes, 0);
    cache.finish_download(&listed, &control).unwrap();
    world.assert_has(&model);
    assert!(world.downloads().is_empty());
}

#[test]
fn records_of_a_later_version_are_left_alone() {
    let world = world!();
    let model = world.paused_model();
    let entries = walkdir::WalkDir::new(world.fixture.root().join(".locks")).into_iter().map(Result::unwrap);
    let is_record =
        |path: &std::path::PathBuf| fs::read_to_string(path).is_ok_and(|text| text.contains("format_version"));
    let records: Vec<_> = entries.map(walkdir::DirEntry::into_path).filter(is_record).collect();
    let later = r#"{"format_version": 2, "ranges": "all"}"#;
    records.iter().for_each(|record| _ = write(record, later));
    assert!(records.len() >= 2 && !world.only_download().is_recorded);

    world.hub().snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    world.prune(PruneOptions::new().min_age(Duration::ZERO));
    world.assert_has(&model);
    assert!(records.iter().all(|record| fs::read_to_string(record).unwrap() == later));
}

#[test]
fn losing_the_records_costs_no_bytes() {
    let world = world!();
    let model = world.paused_model();
    let needed = world.only_download().needed_bytes;
    fs::remove_dir_all(world.fixture.root().join(".locks")).unwrap();
    assert!(world.only_download().needed_bytes < needed + 100);
    world.server.stats();
    let hub = world.hub_with(|options| options.connections(1));
    hub.snapshot_at(BIG, &Revision::default(), &DownloadOptions::new()).unwrap();
    assert!(world.server.stats().bytes < needed + 100);
    world.assert_has(&model);
}
