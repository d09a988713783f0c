//! What a power cut would show, read from the order of the calls; and that the shim sees every call.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;

use super::scenarios::{SCENARIOS, Scenario};
use super::state::Role;
use super::{Settings, scenario};
use crate::harness::{Shim, home_of, tally};
use crate::support::{run, tool};

/// Gives how many names the scenario published, and those that came too early.
fn early_names(shim: Shim, scenario: &Scenario, settings: Settings) -> (usize, Vec<String>) {
    let (fixture, trace) = (scenario.start(), tempfile::NamedTempFile::new().unwrap());
    assert!(run(scenario.worker(shim, &fixture, settings).env("SHIM_TRACE", trace.path())).contains("told Done"));
    let trace = fs::read_to_string(trace).unwrap();

    // A file counts as synced only when the trace shows it: whoever wrote it earlier may not have done so.
    let (mut synced, mut unsynced_manifests) = (HashSet::new(), HashSet::new());
    let (mut written, mut unsynced_names) = (HashSet::new(), HashMap::new());
    let (mut published, mut early) = (0, Vec::new());
    for line in trace.lines() {
        let [event, inode, path] = *line.splitn(3, ' ').collect::<Vec<_>>() else { panic!("{line}") };
        let is_public = !matches!(Role::of(path), Role::Temporary | Role::Lock);
        let mut require = |holds: bool, problem| early.extend((!holds).then(|| format!("{path} {problem}")));
        match event {
            "write" => {
                synced.remove(inode);
                written.insert(inode);
                if Role::of(path) == Role::Manifest {
                    unsynced_manifests.insert(inode);
                } else {
                    require(!is_public, "is written in place");
                }
            }
            "sync" => {
                synced.insert(inode);
                unsynced_manifests.remove(inode);
                unsynced_names.retain(|_, name: &mut &Path| name.parent() != Some(path.as_ref()));
            }
            _ if !is_public => {}
            "name" => {
                published += 1;
                require(synced.contains(inode), "is named before its data is synced");
                unsynced_names.insert(inode, Path::new(path));
            }
            _ => {
                published += 1;
                require(inode != "0", "is linked before its content is there");
                require(synced.contains(inode) || !written.contains(inode), "is linked before its data is synced");
                require(Role::of(path) != Role::Blob || unsynced_manifests.is_empty(), "is linked before it is listed");
                if event == "link-over-file" {
                    require(synced.contains(inode), "gives up its bytes before the other copy is synced");
                    require(!unsynced_names.contains_key(inode), "gives up its bytes before their new name is synced");
                }
            }
        }
    }
    (published, early)
}

#[test]
fn data_is_synced_before_its_name_is_published() {
    let Some(shim) = Shim::build() else { return };
    let mut total = 0;
    for scenario in SCENARIOS {
        let (published, early) = early_names(shim, scenario, &[]);
        assert!(published > 0 || !scenario.is_writer, "{} published nothing", scenario.name);
        assert!(early.is_empty(), "{}: {early:#?}", scenario.name);
        total += published;
    }
    tally(format_args!("{total} names"));
}

#[test]
fn the_harness_catches_a_skipped_sync_and_an_early_link() {
    let Some(shim) = Shim::build() else { return };
    for (name, sabotage, problem) in [
        ("store_small", "skip-sync", "is named before its data is synced"),
        ("store_linking_shared", "skip-sync", "is linked before it is listed"),
        ("dedupe", "skip-sync", "gives up its bytes before the other copy is synced"),
        ("store_small", "link-first", "is linked before its content is there"),
    ] {
        let (_, early) = early_names(shim, scenario(name), &[("SHIM_SABOTAGE", sabotage)]);
        assert!(early.iter().any(|found| found.ends_with(problem)), "{name}, {sabotage}: {early:#?}");
    }
}

#[test]
fn the_shim_sees_every_system_call_on_the_cache() {
    let (Some(shim), Some(strace)) = (Shim::build(), tool("strace")) else { return };
    let mut seen = 0;
    for scenario in SCENARIOS {
        let (fixture, logs) = (scenario.start(), tempfile::tempdir().unwrap());
        let worker = scenario.worker(shim, &fixture, &[("SHIM_MARKS", "1")]);
        let mut command = Command::new(&strace);
        command.args(["-ff", "-y", "-o"]).arg(logs.path().join("thread"));
        for (name, value) in worker.get_envs() {
            command.arg("-E").arg([name, value.unwrap()].join("=".as_ref()));
        }
        run(command.arg(worker.get_program()).args(worker.get_args()));

        for log in fs::read_dir(&logs).unwrap() {
            let mut is_inside = false;
            for line in fs::read_to_string(log.unwrap().path()).unwrap().lines() {
                is_inside = line.contains("shim enters") || (is_inside && !line.contains("shim leaves"));
                // These touch only a descriptor: a file is synced before it is closed.
                let is_harmless = line.starts_with("close(") || line.starts_with("fcntl(");
                if line.contains(home_of(&fixture.cache).to_str().unwrap()) && !is_harmless {
                    assert!(is_inside, "in {}, the shim missed {line}", scenario.name);
                    seen += 1;
                }
            }
        }
    }
    assert!(seen > 100 * SCENARIOS.len(), "strace showed only {seen} calls");
}
