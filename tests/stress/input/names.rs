//! What callers and people type: names, targets, patterns and filters.

use std::ffi::OsStr;
use std::fmt::{Debug, Display};
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path};
use std::str::FromStr;

use hfcache::{Commit, Error, ErrorKind, Etag, Patterns, RefName, Repo, RepoPath, Revision, Target, XetHash};

use super::{fuzz, mutate, mutate_text};
use crate::support::{path, python_tool, run, write};

const COMMIT: &str = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41";
const SHA256: &str = "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db";

/// A refusal is short, and safe to print.
fn accepted<T>(parsed: Result<T, Error>) -> Option<T> {
    parsed
        .inspect_err(|error| {
            let message = error.to_string();
            assert!(matches!(error.kind(), ErrorKind::InvalidArgument | ErrorKind::LimitExceeded), "{error:?}");
            assert!(message.len() < 2500 && !message.contains(char::is_control), "{error:?}");
        })
        .ok()
}

/// What is printed can be typed again, and means the same.
fn round_trip<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) -> Option<T> {
    let parsed: T = accepted(text.parse())?;
    assert_eq!(parsed.to_string().parse::<T>().ok().as_ref(), Some(&parsed), "from {text:?}");
    Some(parsed)
}

/// Under the rules of Unix and of Windows.
fn assert_stays_inside(name: &Path) {
    let either = name.to_string_lossy().replace('\\', "/");
    let is_inside = |part| matches!(part, Component::Normal(_) | Component::CurDir);
    assert!(name.components().next().is_some() && name.components().all(|part| matches!(part, Component::Normal(_))));
    assert!(Path::new(&either).components().all(is_inside) && !either.contains('\0'), "{name:?}");
}

#[test]
fn repo_ids_and_their_folders_lead_back_to_each_other() {
    fuzz(20_000, 200_000, |dice| {
        let text = mutate_text(dice, &["org/name", "gpt2", "a_b/c.d-e", "models--org--name", "kernels--x"]);
        let repos: Vec<Repo> =
            [Repo::model(&text), Repo::from_folder_name(&text)].into_iter().filter_map(accepted).collect();
        for repo in &repos {
            let folder = repo.folder_name();
            assert!(
                folder.len() < 256 && folder.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_.-".contains(&byte))
            );
            assert_eq!(&Repo::from_folder_name(&folder).unwrap(), repo, "from {text:?}");
        }
        !repos.is_empty()
    });
}

#[test]
fn paths_and_revisions_stay_inside_their_folder() {
    fuzz(20_000, 200_000, |dice| {
        let bytes = mutate(dice, &["config.json", "onnx/model.onnx", "refs/pr/1", "main", "a b/模型.txt", COMMIT]);
        let text = String::from_utf8_lossy(&bytes);
        if let Some(name) = round_trip::<RefName>(&text) {
            assert_stays_inside(name.as_str().as_ref());
        }
        round_trip::<Revision>(&text);
        let Some(file) = accepted(RepoPath::new(OsStr::from_bytes(&bytes))) else { return false };
        assert_stays_inside(file.as_path());
        assert_eq!(RepoPath::new(file.as_path()).ok(), Some(file), "from {text:?}");
        true
    });
}

#[test]
fn hashes_and_etags_are_plain_file_names() {
    fuzz(20_000, 200_000, |dice| {
        let text = mutate_text(dice, &[COMMIT, SHA256, &format!("W/\"{COMMIT}\""), "\"0123abcd-7\""]);
        let names = [
            round_trip::<Commit>(&text).map(|name| name.to_string()),
            round_trip::<XetHash>(&text).map(|name| name.to_string()),
            round_trip::<Etag>(&text).map(|name| name.to_string()),
        ];
        for name in names.iter().flatten() {
            assert!(!name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)));
        }
        names.iter().any(Option::is_some)
    });
}

#[test]
fn a_target_is_printed_as_the_same_target() {
    let samples = [
        "model/org/name",
        "dataset/org/name@refs/pr/1",
        "model/gpt2@1110a24",
        "models--org--name",
        "hf://org/name/sub/file.bin",
        "hf://datasets/org/name@refs%2Fpr%2F1/a b.csv",
        "https://huggingface.co/org/name/blob/main/a%20b.json?download=true",
        "https://huggingface.co/gpt2/resolve/main/config.json",
        "hf.co/spaces/org/name/tree/v1",
        COMMIT,
    ];
    fuzz(40_000, 200_000, |dice| {
        let text = mutate_text(dice, &samples);
        match accepted(text.parse()) {
            // Typed text is trimmed, and is UTF-8, so not every file can be typed in this form.
            Some(Target::File { path, .. }) if path.as_path().to_str().is_none_or(|name| name.trim_end() != name) => {
                assert_stays_inside(path.as_path());
                true
            }
            _ => round_trip::<Target>(&text).is_some(),
        }
    });
}

#[test]
fn tidying_or_printing_a_name_never_changes_its_meaning() {
    let file = Target::File { repo: Repo::model("gpt2").unwrap(), revision: None, path: path("vocab") };
    assert_eq!(file.to_string().parse::<Target>().unwrap(), file);
    assert_eq!(format!("{COMMIT}/").parse::<Revision>().unwrap(), Revision::Commit(COMMIT.parse().unwrap()));
    assert!("main /".parse::<RefName>().is_err());
    assert!(RepoPath::new(r"./\\host\share").is_err());
}

#[test]
fn patterns_select_what_pythons_select() {
    let Some(python) = python_tool("python") else { return };
    let (mut cases, mut ours) = (Vec::new(), Vec::new());
    fuzz(5_000, 100_000, |dice| {
        let mut pick = |alphabet: &[&str], most| -> String {
            (0..dice.usize(1..=most)).map(|_| *dice.choice(alphabet).unwrap()).collect()
        };
        let pattern = pick(&["*", "*", "*", "?", "[", "[", "]", "]", "!", "-", "^", "a", "c", "/", "\\", "é"], 7);
        let names = [(); 8].map(|()| pick(&["a", "b", "c", "A", "-", "]", "[", "!", "^", "é", "a/b", "\n"], 2));
        let mut patterns = Patterns::new();
        patterns.include(&pattern).unwrap_or_else(|error| panic!("{error}"));
        let selected: Vec<String> = names.iter().filter(|name| patterns.selects(&path(name))).cloned().collect();
        cases.push((pattern, names));
        ours.push(selected.clone());
        !selected.is_empty()
    });
    let script = "
import json, sys
from huggingface_hub.utils import filter_repo_objects
print(json.dumps([list(filter_repo_objects(names, allow_patterns=[one])) for one, names in json.load(open(sys.argv[1]))]))";
    let fixture = crate::harness::scratch();
    let file = write(&fixture.outside("cases.json"), serde_json::to_string(&cases).unwrap());
    let theirs: Vec<Vec<String>> =
        serde_json::from_str(&run(fixture.command(python).args(["-c", script]).arg(file))).unwrap();
    assert_eq!(theirs.len(), ours.len());
    let both = cases.iter().zip(ours.iter().zip(&theirs));
    let differing: Vec<_> = both
        .filter(|(_, (ours, theirs))| ours != theirs)
        .map(|((pattern, _), both)| (pattern, both))
        .take(20)
        .collect();
    assert!(differing.is_empty(), "{differing:?}");
}

#[cfg(feature = "cli")]
#[test]
fn a_filter_lists_or_is_a_usage_error() {
    super::capped(256, 120, || {
        let fixture = crate::harness::scratch();
        fixture.store("org/name", 1, "file", b"bytes");
        fixture.plant_ref("org/name", "main", 1);
        let filters = [
            "size>1.5GB",
            "size <= 2 KiB",
            "accessed>30d",
            "modified<1 y",
            "type=model",
            "refs!=main",
            "name=*/[a-n]*",
        ];
        fuzz(200, 2_000, |dice| {
            let argument = match dice.u32(..8) {
                0 => format!("--sort={}", mutate_text(dice, &["size:asc", "name", "accessed:desc"])),
                _ => format!("--filter={}", mutate_text(dice, &filters)),
            };
            let mut command = fixture.command(env!("CARGO_BIN_EXE_hfcache"));
            let output = command.args(["ls", "--format=json", &argument.replace('\0', "")]).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(!message.contains('\x1b'), "{argument:?}: {message:?}");
            match output.status.code() {
                Some(0) => {
                    assert!(serde_json::from_slice::<Vec<serde_json::Value>>(&output.stdout).unwrap().len() <= 1)
                }
                Some(2) => assert!(output.stdout.is_empty() && !message.is_empty(), "{argument:?}"),
                _ => panic!("{argument:?} ended with {}: {message}", output.status),
            }
            output.status.success()
        });
    });
}
