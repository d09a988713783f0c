//! Both ways with the real `huggingface_hub`.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::base::xet;
use crate::world::*;

struct Python<'a> {
    program: PathBuf,
    world: &'a Fixture,
}

impl<'a> Python<'a> {
    fn on(world: &'a Fixture) -> Option<Self> {
        Some(Self { program: python_tool("python")?, world })
    }

    fn command(&self, function: &str, arguments: &Value) -> std::process::Command {
        let mut command = self.world.command(&self.program);
        command.arg(checkout().join("tests/core/reference.py")).args([function, &arguments.to_string()]);
        command.env("HF_HUB_DISABLE_PROGRESS_BARS", "1");
        command
    }

    /// Offline, and with nothing on standard error, where Python warns.
    #[track_caller]
    fn call(&self, function: &str, arguments: Value) -> Value {
        let output = self.command(function, &arguments).env("HF_HUB_OFFLINE", "1").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    #[track_caller]
    fn assert_scans_agree(&self) {
        let seconds = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap().as_secs();
        let file_row = |file: FileInfo| {
            json!([
                file.path(),
                file.blob_path(),
                file.size(),
                seconds(file.last_accessed()),
                seconds(file.last_modified())
            ])
        };
        let revision_row = |found: &RevisionInfo| {
            let (refs, files): (Vec<_>, Vec<_>) =
                (found.refs().iter().map(RefName::as_str).collect(), found.files().map(file_row).collect());
            json!([found.commit(), found.path(), found.size(), seconds(found.last_modified()), refs, files])
        };
        let repo_row = |info: &RepoInfo| {
            let (repo, revisions): (_, Vec<_>) = (info.repo(), info.revisions().iter().map(revision_row).collect());
            let times = [seconds(info.last_accessed()), seconds(info.last_modified())];
            (
                repo.to_string(),
                json!([
                    info.path(),
                    repo.repo_type().as_str(),
                    repo.id(),
                    info.size(),
                    info.file_count(),
                    times,
                    revisions
                ]),
            )
        };
        let scan = self.world.scan();
        let repos: serde_json::Map<_, _> = scan.repos().iter().map(repo_row).collect();
        assert_eq!(self.call("scan", json!([])), json!({"size": scan.size_on_disk(), "repos": repos, "warnings": []}));
        assert_eq!(scan.warnings(), []);
    }

    #[track_caller]
    fn assert_lookups_agree(&self, name: &str, revision: &str, files: &[&str]) {
        let ours = files.iter().map(|file| match self.world.look_up(name, revision, file) {
            Lookup::Cached(file) => json!(file.path()),
            Lookup::Absent(_) => json!("absent"),
            Lookup::Miss(_) => Value::Null,
        });
        assert_eq!(self.call("look_up", json!([name, revision, files])), Value::Array(ours.collect()));
    }
}

/// Shared and own files, in one revision and in several.
fn mixed() -> Fixture {
    let world = Fixture::new();
    world.publish(A, 1, &[("config.json", b"old"), ("sub/model.bin", &weights(1)), ("both", b"both")]);
    world.set_ref(A, "refs/pr/1", 1);
    world.publish(A, 2, &[("config.json", b"newer"), ("sub/model.bin", &weights(2)), ("both", b"both")]);
    world.publish(B, 3, &[("weights.bin", &weights(2))]);
    world.publish("dataset:acme/a", 4, &[("rows.csv", b"a,b")]);
    world
}

#[test]
fn real_hub_a_model_that_python_downloaded_reads_the_same_field_by_field() {
    const MODEL: &str = "sentence-transformers/all-MiniLM-L6-v2";
    let world = Fixture::new();
    let Some(python) = Python::on(&world) else { return };
    let options = json!({"ignore_patterns": ["onnx/*", "openvino/*", "*.bin", "*.h5", "*.ot"]});
    let timeouts = ["HF_HUB_ETAG_TIMEOUT", "HF_HUB_DOWNLOAD_TIMEOUT"].map(|name| Some((name, std::env::var_os(name)?)));
    let mut download = python.command("download", &json!([MODEL, options]));
    let output = download.envs(timeouts.into_iter().flatten()).env("HF_HUB_DISABLE_XET", "1").output().unwrap();
    if !output.status.success() {
        return skip(&format!("huggingface.co ({})", String::from_utf8_lossy(&output.stderr).lines().last().unwrap()));
    }
    python.assert_scans_agree();
    python.assert_lookups_agree(MODEL, "main", &["model.safetensors", "1_Pooling/config.json", "none"]);
    let found = world.verify();
    assert!(found.checks().len() > 8 && found.count(CheckState::Good) == found.checks().len());
    let selected = Patterns::new().include("*.json").unwrap().clone();
    assert_eq!(
        world.cache.snapshot(&repo(MODEL), &Revision::default(), &selected).unwrap().unwrap().completeness,
        Completeness::Complete
    );

    let weights = world.look_up(MODEL, "main", "model.safetensors").cached().unwrap().path().to_owned();
    let (bytes, mut rng) = (fs::read(&weights).unwrap(), fastrand::Rng::with_seed(1));
    let expected = xet::oracle(&python.program, &[weights]).remove(0);
    assert_eq!(
        [xet::stored_name(&bytes, || rng.usize(1..300_000)), xet::stored_name(&bytes, || usize::MAX)],
        [expected.clone(), expected]
    );
}

#[test]
fn python_reads_what_we_wrote_with_no_warning() {
    let world = mixed();
    let Some(python) = Python::on(&world) else { return };
    world.cache.mark_absent(&destination(A, 2, "none"), &control()).unwrap();
    world.write_tree(B, 3, &[("weights.bin", &weights(2))]);
    python.assert_scans_agree();
    python.assert_lookups_agree(A, "main", &["sub/model.bin", "none", "unknown"]);
    python.assert_lookups_agree(A, "refs/pr/1", &["config.json"]);
    assert_eq!(python.call("download", json!([B, {}])), json!(world.snapshot(B, 3)));
}

#[test]
fn each_links_what_the_other_shared() {
    let world = Fixture::new();
    let Some(python) = Python::on(&world) else { return };
    let share = |action, name, bytes: &[u8]| {
        let hash = world.shared_file(bytes).file_name().unwrap().to_str().unwrap().to_owned();
        python.call("share", json!([action, world.blob(name, bytes), hash, bytes.len()]))
    };
    world.plant(A, 1, "theirs", &weights(1));
    share("publish", A, &weights(1));
    world.store(B, 1, "theirs", &weights(1));
    world.store(B, 1, "ours", &weights(2));
    assert_eq!(share("link", A, &weights(2)), json!(true));
    assert_eq!(
        (fs::read(world.blob(A, &weights(2))).unwrap(), content_bytes(world.root())),
        (weights(2), 2 * weights(1).len() as u64)
    );
    assert_eq!(world.repair().items(), []);
}

#[test]
fn a_tree_has_the_bytes_that_python_writes() {
    let world = Fixture::new();
    let Some(python) = Python::on(&world) else { return };
    let mut tree = tree_of(&[("a \"b\"\u{7f}.json", b"{}"), ("模型/😀.bin", &weights(1)), ("a/b", b""), ("a.b", b"")]);
    tree.get_mut(&path("模型/😀.bin")).unwrap().xet_hash = Some("ab".repeat(32).parse().unwrap());
    world.cache.write_tree(&repo(A), &commit(1), &tree, &control()).unwrap();
    python.call("rewrite_tree", json!([world.folder(A), commit(1).as_str(), commit(2).as_str()]));
    let text = |number| fs::read_to_string(world.folder(A).join(format!("trees/{}.json", commit(number)))).unwrap();
    assert_eq!(text(1), text(2));
}

#[test]
fn patterns_select_what_pythons_do() {
    let (world, mut rng) = (Fixture::new(), fastrand::Rng::with_seed(1));
    let Some(python) = Python::on(&world) else { return };
    let mut word =
        |letters: &[u8]| (0..rng.usize(1..6)).map(|_| char::from(*rng.choice(letters).unwrap())).collect::<String>();
    let patterns: Vec<_> = (0..3000).map(|_| word(b"ab/**?[]!-.\\")).collect();
    let names: Vec<_> = (0..300)
        .map(|_| word(b"aab/[]!-."))
        .filter(|name| name.parse().is_ok_and(|parsed: RepoPath| parsed.to_string() == *name))
        .collect();
    let expected = python.call("select", json!([patterns, names]));
    for (pattern, expected) in patterns.iter().zip(expected.as_array().unwrap()) {
        let compiled = Patterns::new().include(pattern).unwrap().clone();
        assert_eq!(
            json!(names.iter().filter(|name| compiled.selects(&path(name))).collect::<Vec<_>>()),
            *expected,
            "{pattern}"
        );
    }
}

#[test]
fn our_plans_match_pythons_and_it_scans_what_we_leave() {
    let cases: [(&[u8], &str); 6] =
        [(&[1], ""), (&[2], ""), (&[2, 3], ""), (&[1, 2, 4], ""), (&[], "config.json"), (&[], "model.bin")];
    for (numbers, file) in cases {
        let world = mixed();
        let Some(python) = Python::on(&world) else { return };
        let mut targets: Vec<_> = numbers.iter().map(|number| commit(*number).to_string()).collect();
        let theirs = python.call("delete", json!([targets, file, false]));
        targets.extend(
            ["config.json", "sub/model.bin"]
                .iter()
                .filter(|name| !file.is_empty() && name.ends_with(file))
                .map(|name| format!("hf://{A}/{name}")),
        );
        let plan = world.plan_delete(&targets.iter().map(String::as_str).collect::<Vec<_>>()).unwrap();

        // Python lists neither shared files nor what lies in a repo that goes.
        let going: Vec<_> =
            plan.items().iter().filter(|item| item.is_change() && item.kind != ItemKind::SharedFile).collect();
        let is_in_repo_that_goes = |item: &Item| {
            going.iter().any(|whole| whole.kind == ItemKind::Repo && whole.repo == item.repo && *whole != item)
        };
        let mut paths: Vec<_> =
            going.iter().filter(|item| !is_in_repo_that_goes(item)).map(|item| item.path.to_str().unwrap()).collect();
        paths.sort_unstable();
        assert_eq!(json!({"freed": plan.freed_bytes(), "paths": paths}), theirs);
        world.carry_out(plan);
        python.assert_scans_agree();
    }
}

#[test]
fn python_deletes_correctly_from_a_store_that_we_deduped() {
    let world = Fixture::new();
    let Some(python) = Python::on(&world) else { return };
    [(A, 1), (B, 2), (C, 3)].iter().for_each(|(name, number)| drop(world.plant(name, *number, "a", &weights(1))));
    world.dedupe();
    python.assert_scans_agree();
    assert_eq!(python.call("delete", json!([[commit(1).as_str(), commit(3).as_str()], "", true]))["freed"], 0);
    assert_eq!(world.read(B, 2, "a").unwrap(), weights(1));
    assert_eq!(python.call("delete", json!([[commit(2).as_str()], "", true]))["freed"], weights(1).len());
    assert_eq!(content_bytes(world.root()), 0);
}

#[test]
fn python_lists_a_damaged_cache_again_after_a_repair() {
    let world = mixed();
    let Some(python) = Python::on(&world) else { return };
    fs::remove_file(world.blob(A, b"old")).unwrap();
    write(&world.folder(B).join("refs/main"), format!("{}\n", commit(3)));
    world.plant_ref("dataset:acme/a", "dev", 9);
    world.plant_ref(C, "main", 9);
    assert_eq!(python.call("scan", json!([]))["repos"], json!({}));
    world.repair();
    assert_eq!(python.call("scan", json!([]))["warnings"], json!([]));
    python.assert_lookups_agree(B, "main", &["weights.bin"]);
}

#[test]
fn a_folder_that_python_downloaded_is_imported_under_its_own_commit_and_loads_by_name() {
    let world = Fixture::new();
    let (Some(python), Some(hub)) = (Python::on(&world), LoopbackHub::start()) else { return };
    let served = hub.serve(A, &[("config.json", b"{}"), ("sub/model.bin", &weights(1))]);
    let folder = world.outside("carried");
    run(python.command("download", &json!([A, {"local_dir": folder}])).env("HF_ENDPOINT", &hub.url));
    assert_eq!(
        world.cache.verify(VerifyOptions::new().folder(&folder), &control()).unwrap().count(CheckState::Good),
        2
    );

    let imported = world.cache.import(&folder, &repo(A), &ImportOptions::new(), &control()).unwrap();
    assert_eq!((imported.commit, imported.commit_source), (served, CommitSource::Metadata));
    assert!(world.blob(A, &weights(1)).exists());
    assert_eq!(python.call("download", json!([A, {}])), json!(imported.path));

    fs::remove_dir_all(folder.join(".cache")).unwrap();
    let derived = world.cache.import(&folder, &repo(B), &ImportOptions::new(), &control()).unwrap();
    assert_eq!(python.call("download", json!([B, {}])), json!(derived.path));
    python.assert_scans_agree();
}

#[test]
fn an_asset_path_is_pythons() {
    let world = Fixture::new();
    let Some(python) = Python::on(&world) else { return };
    let ours = world.cache.asset_path("my lib", Some("org/name\\x"), None).unwrap();
    assert_eq!(python.call("asset_path", json!(["my lib", "org/name\\x"])), json!(ours));
}

#[test]
fn we_wait_for_the_lock_that_python_holds() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let world = Fixture::new();
    let Some(python) = python_tool("python") else { return };
    let lock = write(&world.root().join(format!(".locks/models--acme--a/{}.lock", etag_of(b"abc"))), "");
    let script = "import sys\nfrom huggingface_hub.utils import WeakFileLock\nwith WeakFileLock(sys.argv[1]):\n print(flush=True); sys.stdin.read()";
    let mut holder = world
        .command(python)
        .args(["-c", script])
        .arg(lock)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    BufReader::new(holder.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();

    let store = |control: Control| world.cache.store_bytes(&destination(A, 1, "a"), None, b"abc", &control);
    assert_fails(store(control().with_lock_timeout(Duration::from_millis(20))), ErrorKind::Busy, &[]);
    drop(holder.stdin.take());
    store(control()).unwrap();
    holder.wait().unwrap();
}
