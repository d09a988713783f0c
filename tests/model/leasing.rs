//! Leases.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use hfcache::{Cache, DeleteOptions};

use crate::world::*;

const FILES: &str = "m-Q4_0.gguf m-Q8_0-00001-of-00002.gguf m-Q8_0-00002-of-00002.gguf mmproj-F16.gguf";

fn plan(fixture: &Fixture, target: &str) -> Plan {
    fixture.cache.plan_delete(&[target.parse().unwrap()], &DeleteOptions::new(), &Control::new()).unwrap()
}

fn is_leased(items: &[hfcache::Item]) -> bool {
    items.iter().any(|item| item.reason == Reason::Leased)
}

#[test]
fn every_plan_shows_and_spares_a_leased_model_and_only_that() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, FILES);
    fixture.hold("acme/tiny", 2, "README.md");
    let (model, lease) = fixture.cache.lease_model(&name("acme/tiny:Q8_0"), &Control::new()).unwrap();
    assert!(lease.is_effective());
    let revision = format!("model/acme/tiny@{}", commit(1));
    for target in ["acme/tiny:Q8_0", "model/acme/tiny", &revision, "hf://acme/tiny/mmproj-F16.gguf"] {
        let plan = plan(&fixture, target);
        assert!(is_leased(plan.items()) && !plan.has_changes() && plan.lost_models().is_empty(), "{target}");
        assert!(plan.items()[0].detail.contains(&std::process::id().to_string()));
        assert!(!execute(&plan).is_complete());
    }
    for options in [&PruneOptions::new(), PruneOptions::new().detached(true), PruneOptions::new().max_size(0)] {
        assert!(is_leased(execute(&fixture.prune(options)).items()));
    }
    assert_eq!(fixture.models().iter().map(|model| &model.files).collect::<Vec<_>>(), [&model.files]);
    drop(lease);
    assert!(execute(&plan(&fixture, "acme/tiny:Q8_0")).is_complete() && fixture.models().is_empty());
}

#[test]
fn a_lease_that_is_taken_after_the_plan_still_counts() {
    for target in ["acme/tiny:Q8_0", "model/acme/tiny", "model/acme/tiny@main"] {
        let fixture = Fixture::new();
        fixture.hold("acme/tiny", 1, FILES);
        let (plan, before) = (plan(&fixture, target), listing(fixture.root()));
        let _lease = fixture.cache.lease_model(&name("acme/tiny:Q8_0"), &Control::new()).unwrap();
        let report = plan.execute(&Control::new()).unwrap();
        assert!(is_leased(report.items()) && !report.is_complete() && report.failure_count() == 0);
        assert_eq!(listing(fixture.root()), before, "{target}");
    }
}

#[test]
fn a_lease_on_one_shard_keeps_its_model_and_one_on_a_missing_file_fails() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, FILES);
    let lease = |file| fixture.cache.lease_files(&repo("acme/tiny"), &commit(1).into(), &[path(file)], &Control::new());
    assert_eq!(lease("other.gguf").unwrap_err().kind(), ErrorKind::NotFound);
    assert!(plan(&fixture, "model/acme/tiny").has_changes());
    let _lease = lease("m-Q8_0-00002-of-00002.gguf").unwrap();
    execute(&fixture.plan_removal(&["acme/tiny:Q8_0", "acme/tiny:Q4_0"]));
    assert_eq!(fixture.find("acme/tiny").files.len(), 3);
}

#[test]
fn the_report_says_that_a_hold_kept_what_was_named() {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, FILES);
    let _hold = fixture.cache.hold(&repo("acme/tiny"), &Control::new()).unwrap();
    assert!(!plan(&fixture, "acme/tiny:Q4_0").execute(&Control::new()).unwrap().is_complete());
}

#[test]
fn a_lease_holds_in_other_processes_and_ends_with_its_own() {
    if let Some(root) = std::env::var_os("LEASE_IN") {
        let _lease = Cache::open(root).unwrap().lease_model(&name("acme/tiny"), &Control::new()).unwrap();
        println!("\nleased");
        return drop(std::io::stdin().read_line(&mut String::new()));
    }
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "m-Q4_0.gguf");
    let mut command = fixture.command(std::env::current_exe().unwrap());
    command.args(["--nocapture", "ends_with_its_own"]).env("LEASE_IN", fixture.root());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    assert!(BufReader::new(child.stdout.as_mut().unwrap()).lines().any(|line| line.unwrap() == "leased"));
    assert!(is_leased(plan(&fixture, "acme/tiny:Q4_0").items()));
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(execute(&plan(&fixture, "acme/tiny:Q4_0")).is_complete() && fixture.models().is_empty());
}
