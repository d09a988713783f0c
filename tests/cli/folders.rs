//! `assets` and `xet`.

use std::path::Path;

use crate::support::*;

#[test]
fn assets_are_located_listed_and_removed() {
    let fixture = Fixture::new();
    for line in ["assets path datasets org/set raw", "assets path datasets other", "assets path datasets2"] {
        write(&Path::new(fixture.ok(line).out.trim()).join("file"), [0; 100]);
    }
    let all = ["datasets/org--set/raw", "datasets/other/default", "datasets2/default/default"];
    assert_eq!(fixture.ok("assets ls -q").lines(), all);
    assert_eq!(fixture.ok("assets --json").json()[0]["size_bytes"], 100);

    fixture.run("assets rm datasets").exits(1).prints("2 folders").says("--yes");
    fixture.ok("assets rm datasets --dry-run");
    fixture.run("assets rm dataset -y").exits(1).says("did you mean datasets");
    for refused in ["..", "/", "datasets/../datasets2"] {
        fixture.run_with("assets rm -y", [refused]).exits(2);
    }
    assert_eq!(fixture.ok("assets ls -q").lines(), all);

    fixture.ok("assets rm datasets org/set -y").prints("Deleted 1 folder; freed 100B.");
    fixture.ok("assets rm datasets/other/default/ -y");
    assert_eq!(fixture.ok("assets ls -q").lines(), all[2..]);
}

#[test]
fn the_xet_folder_is_located_listed_and_cleared() {
    let fixture = Fixture::new();
    assert_eq!(Path::new(fixture.ok("xet path").out.trim()), fixture.outside("xet"));
    for name in ["one/shard-cache/a.mdb", "two/staging/b", "three/staging/c"] {
        write(&fixture.outside("xet").join(name), [0; 100]);
    }
    let log = write(&fixture.outside("xet/logs/today.log"), "kept");
    fixture.run("xet rm").exits(1).says("--yes");
    fixture.run_with("xet rm -y", [""]).exits(1);
    assert_eq!(fixture.ok("xet ls -q").lines(), ["one", "three", "two"]);
    assert_eq!(fixture.ok("xet rm one -y --json").json()["freed_bytes"], 100);
    assert_eq!(fixture.ok("xet rm -y --json").json()["freed_bytes"], 200);
    fixture.ok("xet rm").prints("Nothing to delete.");
    assert!(log.exists());
}

#[test]
fn cache_dir_is_said_not_to_move_them_and_the_plan_names_the_folder() {
    let fixture = Fixture::new();
    write(&fixture.outside("assets/lib/a/b/file"), "x");
    write(&fixture.outside("xet/one/staging/file"), "x");
    for (name, variable, doomed) in [("assets", "HF_ASSETS_CACHE", "lib"), ("xet", "HF_XET_CACHE", "one")] {
        let elsewhere = |line: &str| {
            fixture.run_with(&format!("{name} {line} --cache-dir"), [fixture.outside("other")]).exits(0).says(variable)
        };
        elsewhere("ls");
        elsewhere("path");
        elsewhere(&format!("rm {doomed} --dry-run"))
            .prints(&format!("1 folder in {};", fixture.outside(name).display()));
        assert_eq!(fixture.ok(&format!("{name} ls")).err, "");
    }
}
