//! Listing, where it goes beyond `hf cache ls`.

use std::time::{SystemTime, UNIX_EPOCH};

use crate::runner::*;
use crate::support::*;

#[test]
fn the_table_lines_up_and_ends_with_a_summary() {
    let expected = "\
ID                     SIZE  LAST_ACCESSED  LAST_MODIFIED  REFS
model/Zed/Tiny-GGUF  120.0K  1 year ago     2 years ago    main
model/acme/bert      131.1K  2 days ago     3 days ago     main, refs/pr/1
model/gpt2             500B  3 weeks ago    3 weeks ago    main

3 repos, 4 revisions, 251.6K on disk.
";
    let ran = sample().ok("ls -f type=model");
    assert!(ran.out.starts_with(expected), "{}", ran.out);
    assert_eq!(ran.err, "");
}

#[test]
fn json_adds_exact_bytes_and_times() {
    let row = &sample().ok("ls gpt2 --json").json()[0];
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap();
    assert_eq!(row["size_bytes"], 500);
    for (key, days) in [("last_accessed_seconds", 20), ("last_modified_seconds", 21)] {
        assert!(row[key].as_u64().unwrap().abs_diff((now - DAY * days).as_secs()) < 600, "{row}");
    }
}

#[test]
fn csv_has_the_values_of_json() {
    let fixture = sample();
    for line in ["ls", "ls --revisions", "ls --files"] {
        let (json, csv) = (fixture.ok(&format!("{line} --json")).json(), fixture.ok(&format!("{line} --format csv")));
        let rows = csv::Reader::from_reader(csv.out.as_bytes()).into_deserialize();
        let rows: Vec<std::collections::HashMap<String, String>> = rows.map(Result::unwrap).collect();
        assert_eq!(rows.len(), json.as_array().unwrap().len());
        for (row, object) in rows.iter().zip(json.as_array().unwrap()) {
            assert_eq!(row.len(), object.as_object().unwrap().len());
            assert_eq!(
                (&*row["id"], &row["size_bytes"]),
                (object["id"].as_str().unwrap(), &object["size_bytes"].to_string())
            );
        }
    }
}

#[test]
fn a_cache_that_does_not_exist_is_empty_and_is_not_created() {
    let fixture = Fixture::new();
    assert_eq!(fixture.ok("ls --json").says("does not exist").out, "[]\n");
    assert_eq!(fixture.ok("ls -q").out, "");
    assert_eq!(fixture.ok("ls --format csv").lines().len(), 1);
    fixture.ok("ls").prints("No repo is cached");
    assert!(!fixture.root().exists());
}

#[test]
fn one_quantisation_is_found_and_removed() {
    let fixture = sample();
    let found = fixture.ok("ls --files --filter name=*q8_0* -q");
    assert_eq!(found.lines(), [format!("hf://models/Zed/Tiny-GGUF@{}/tiny-Q8_0.gguf", commit(0xb1))]);
    fixture.run_with("rm -y", found.lines()).exits(0).prints("Deleted 1 file; freed 80.0K.");
    let left = fixture.ok("ls --files Zed/Tiny-GGUF --json").json();
    assert_eq!((&left[0]["file"], left.as_array().unwrap().len()), (&"tiny-Q4_K_M.gguf".into(), 1));
}

#[test]
fn a_hash_in_two_repos_is_printed_with_its_repo_even_if_only_one_is_listed() {
    let fixture = sample();
    fixture.store("acme/fork", 0xc1, "config.json", b"{}");
    let listed = fixture.ok("ls --revisions -q --filter name=acme/fork");
    assert_eq!(listed.lines(), [format!("model/acme/fork@{}", commit(0xc1))]);
    fixture.run_with("rm -y", listed.lines()).exits(0);
    assert_eq!(fixture.ok("ls gpt2 --revisions -q").lines(), [commit(0xc1).as_str()]);
}

#[test]
#[cfg(unix)]
fn a_filtered_total_counts_a_shared_file_once() {
    let fixture = Fixture::new();
    for name in ["acme/a", "acme/b"] {
        fixture.store(name, 1, "model.bin", &weights(1));
    }
    fixture.ok("ls -f type=model").prints("2 repos, 2 revisions, 65.5K on disk.");
}

#[test]
#[cfg(unix)]
fn ls_ends_with_what_can_be_reclaimed_and_the_commands_for_this_cache() {
    let fixture = sample();
    fixture.plant_partial("gpt2", 700, DAY);
    backdate(&write(&fixture.blob("gpt2", &[1; 300]), [1; 300]), DAY);
    for name in ["acme/a", "acme/b"] {
        fixture.plant(name, 1, "model.bin", &weights(7));
        fixture.plant_ref(name, "main", 1);
    }
    let expected = "
About 132.1K can be reclaimed:
  65.5K  detached revisions  `hfcache prune --detached`
   700B  partial downloads   `hfcache prune`
   300B  unlinked blobs      `hfcache prune`
  65.5K  duplicates          `hfcache dedupe`
";
    let ran = fixture.ok("ls");
    assert!(ran.out.ends_with(expected), "{}", ran.out);
    assert_eq!(fixture.ok("ls -q").err, "");

    let alias = link(fixture.root(), &fixture.outside("my cache"));
    let remedy = format!("`hfcache dedupe --cache-dir '{}'` can reclaim 65.5K", alias.display());
    fixture.run_with("ls --json --cache-dir", [&alias]).exits(0).says(&remedy);
}

#[test]
fn damage_hides_no_repo_and_each_warning_names_its_remedy() {
    let fixture = sample();
    fixture.plant_ref("gpt2", "dev", 0x99);
    write(&fixture.root().join("notes.txt"), "mine");
    assert_eq!(fixture.ok("ls -q").says("2 problems; `hfcache ls --show-warnings`").lines().len(), 5);
    fixture
        .ok("ls --show-warnings")
        .says("run `hfcache repair --quick`")
        .says("notes.txt is not a repo's folder; move it");
    fixture.ok("repair --quick -y");
    assert!(!fixture.ok("ls --show-warnings").err.contains("repair"));
}

#[test]
#[cfg(unix)]
fn a_closed_pipe_is_silent_and_does_not_stop_a_change() {
    let fixture = sample();
    let closed = |line: &str| {
        let (_, mut writer) = std::io::pipe().unwrap();
        // A process that another test is starting may hold the other end for a moment.
        while std::io::Write::write(&mut writer, b"x").is_ok() {}
        Ran::of(fixture.hfcache().args(line.split(' ')).stdout(writer)).exits(0).err
    };
    for line in
        ["ls", "ls --json", "ls --files --format csv", "ls -q", "--help", "man", "completions zsh", "rm model/gpt2 -y"]
    {
        assert_eq!(closed(line), "", "{line}");
    }
    assert!(!fixture.folder("gpt2").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_a_failure() {
    let (fixture, full) = (sample(), || std::fs::File::options().write(true).open("/dev/full").unwrap());
    for format in ["human", "json", "csv", "quiet"] {
        Ran::of(fixture.hfcache().args(["ls", "--format", format]).stdout(full())).exits(1).says("cannot write");
    }
}

#[test]
fn what_a_prune_would_spare_as_recent_is_said_to_need_an_hour() {
    let fixture = sample();
    fixture.plant_partial("gpt2", 700, HOUR / 2);
    write(&fixture.blob("gpt2", &[1; 300]), [1; 300]);
    fixture.ok("ls").prints("partial downloads, once an hour old").prints("unlinked blobs, once an hour old");
}

#[test]
#[cfg(target_os = "linux")]
fn the_advice_costs_no_second_scan() {
    let (Some(strace), fixture) = (tool("strace"), sample()) else { return };
    fixture.plant_partial("gpt2", 700, DAY);
    fixture.plant("gpt2", 9, "only-here.txt", b"detached");
    let trace = fixture.outside("trace");
    let mut command = fixture.command(strace);
    command.args(["-f", "-e", "trace=readlink,readlinkat", "-o"]).arg(&trace).args([HFCACHE, "ls"]);
    Ran::of(&mut command).exits(0).prints("detached revisions").says("until it is idle for 7 days");
    assert_eq!(std::fs::read_to_string(trace).unwrap().matches("only-here.txt").count(), 1);
}

#[test]
fn the_folder_above_the_cache_leads_to_the_cache() {
    let fixture = sample();
    for line in ["ls", "verify", "prune --dry-run", "path gpt2"] {
        let ran = fixture.run_with(&format!("{line} --cache-dir"), [fixture.outside("")]).says("try --cache-dir ");
        assert!(ran.err.contains("hub") && !ran.err.contains("move it away"), "{}", ran.err);
    }
}
