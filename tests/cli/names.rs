//! Names stay text.

use crate::runner::*;
use crate::support::*;

const NAMES: [&str; 9] = [
    "red\u{1b}[31m\u{1b}]0;title\u{7}",
    "c1\u{9b}2J\u{7f}",
    "two\nlines\r\tmore",
    "say \"hi\", twice",
    "=HYPERLINK(1)",
    "@SUM(1)",
    "gpj.\u{202e}exe",
    "a model/gpt2 *",
    "模型 100%41",
];

/// Each name is a file and a ref of `acme/odd`.
fn odd_cache() -> Fixture {
    let fixture = sample();
    for name in NAMES {
        fixture.plant("acme/odd", 1, name, name.as_bytes());
        fixture.plant_ref("acme/odd", name, 1);
    }
    fixture
}

#[track_caller]
fn assert_inert(ran: &Ran) {
    let is_active =
        |character: char| (character.is_control() && !matches!(character, '\n' | '\t')) || character == '\u{202e}';
    assert!(!ran.out.contains(is_active) && !ran.err.contains(is_active), "{ran:?}");
    assert!(!ran.out.contains("\nlines") && !ran.err.contains("\nlines"), "{ran:?}");
}

#[test]
fn no_name_drives_the_terminal_or_breaks_a_row_in_any_format() {
    let fixture = odd_cache();
    for name in NAMES {
        corrupt(&fixture.snapshot("acme/odd", 1).join(name));
        fixture.plant("acme/odd", 2, &format!("{name}.old"), b"only here");
        fixture.plant_ref("gpt2", name, 0x99);
        write(&fixture.root().join(name), "stray");
        write(&fixture.outside("assets").join(name).join("b/c/file"), "asset");
    }
    for format in ["human", "agent", "json", "csv", "quiet"] {
        for line in [
            "ls --show-warnings",
            "ls --revisions",
            "ls --files",
            "verify",
            "repair --dry-run",
            "prune --dry-run",
            "rm 0101 --dry-run",
            "assets",
        ] {
            let ran = fixture.run(&format!("{line} --format {format}"));
            assert!(ran.status <= 1 && !(ran.out.is_empty() && ran.err.is_empty()), "{ran:?}");
            assert_inert(&ran);
        }
    }
}

#[test]
fn arguments_that_come_back_in_errors_stay_text() {
    let fixture = sample();
    for line in [
        "rm -y",
        "path gpt2",
        "path gpt2 --revision",
        "ls --cache-dir",
        "ls -f",
        "ls --format",
        "import",
        "verify --local-dir",
        "assets rm",
        "",
    ] {
        for name in [NAMES[0], NAMES[1], NAMES[6]] {
            assert_inert(&fixture.run_with(line, [name]));
        }
    }
}

#[test]
fn json_gives_each_name_back_exactly() {
    let rows = odd_cache().ok("ls --files acme/odd --json").json();
    let (mut expected, listed) = (NAMES, rows.as_array().unwrap().iter().map(|row| row["file"].as_str().unwrap()));
    expected.sort_unstable();
    assert_eq!(listed.collect::<Vec<_>>(), expected);
    assert_eq!(rows[0]["refs"], serde_json::json!(expected));
}

#[test]
fn csv_has_one_line_a_row_and_no_formula() {
    let ran = odd_cache().ok("ls --files acme/odd --format csv").prints("'=HYPERLINK(1)");
    assert_eq!(ran.lines().len(), NAMES.len() + 1);
    let rows: Vec<_> = csv::Reader::from_reader(ran.out.as_bytes()).into_records().map(Result::unwrap).collect();
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
    assert!(rows.iter().flatten().any(|cell| cell == NAMES[3]));
}

#[test]
fn every_file_that_ls_prints_is_one_word_that_removes_just_that_file() {
    let fixture = odd_cache();
    let script = "\"$0\" rm $(\"$0\" ls --files acme/odd -q) -y --json";
    let result = Ran::of(fixture.command("sh").args(["-c", script, HFCACHE])).exits(0).json();
    assert_eq!((&result["files_deleted"], &result["repos_deleted"]), (&NAMES.len().into(), &1.into()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_that_is_not_utf8_is_listed_located_and_removed() {
    use std::os::unix::ffi::OsStrExt;

    let (fixture, name) = (sample(), std::ffi::OsStr::from_bytes(b"caf\xe9.txt"));
    let file = write(&fixture.snapshot("gpt2", 0xc1).join(name), "latin");
    assert_eq!(fixture.ok("ls --files gpt2 --json").json()[0]["file"], "caf\u{fffd}.txt");
    fixture.ok("ls --files gpt2 --format csv").prints("caf\u{fffd}.txt");
    let printed = fixture.hfcache().args(["path", "gpt2"]).arg(name).output().unwrap().stdout;
    assert_eq!(printed, [file.as_os_str().as_bytes(), b"\n"].concat());
    fixture.run_with("rm -y", fixture.ok("ls --files -f name=caf* -q").lines()).exits(0);
    assert!(!file.exists());
}

#[test]
fn columns_line_up_with_wide_characters() {
    let fixture = Fixture::new();
    for library in ["日本語のデータ", "plain", "cafe\u{301}"] {
        write(&fixture.outside("assets").join(library).join("a/b/file"), "x");
    }
    let ran = fixture.ok("assets ls");
    let starts: Vec<_> = ran.lines()[1..4].iter().map(|line| line.split("1B").next().unwrap().to_owned()).collect();
    assert_eq!(starts, ["cafe\u{301}/a/b              ", "plain/a/b             ", "日本語のデータ/a/b    "]);
}
