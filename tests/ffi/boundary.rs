//! Misuse of every function, and life inside somebody else's process.

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;

use crate::compile::*;
use crate::support::*;

const SANITIZED: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Runs a program that prints only its last line, so that anything from the library shows.
fn run_quietly(world: &Fixture, program: &Path, arguments: &[&str]) -> String {
    // Without its caches, the allocator counts only what is really in use.
    let tunables = ("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0:glibc.malloc.arena_max=1");
    let offline = ("HF_HUB_OFFLINE", "1");
    let output = world
        .command(program)
        .envs([tunables, offline])
        .args(arguments)
        .current_dir(world.outside(""))
        .output()
        .unwrap();
    assert_eq!((String::from_utf8_lossy(&output.stderr).as_ref(), output.status.code()), ("", Some(0)));
    String::from_utf8(output.stdout).unwrap()
}

fn run_host(scenario: &str, flags: &[&str]) {
    let world = Fixture::new();
    let Some(program) = compile(&world, &checkout().join("tests/ffi/host.c"), Linking::Shared, flags) else { return };
    assert_eq!(run_quietly(&world, &program, &[scenario]), "ok\n");
}

#[test]
fn every_function_keeps_its_contract_with_nulls_bad_enums_and_bad_indexes() {
    let (world, Some(python)) = (Fixture::new(), tool("python3")) else { return };
    let arguments = [checkout().join("tests/ffi/misuse.py"), checkout().join("include"), generated("abi.json")];
    let calls = run(Command::new(python).arg("-B").args(arguments));
    declared_functions().iter().for_each(|name| assert!(calls.contains(&format!("{name}(")), "{name} is not called"));
    let include = format!("-I{}", checkout().join("tests/ffi").display());
    let flags = [SANITIZED[0], SANITIZED[1], &include];
    let Some(program) = compile(&world, &write(&world.outside("misuse.c"), calls), Linking::Shared, &flags) else {
        return;
    };
    assert_eq!(run_quietly(&world, &program, &[]), "ok\n");
}

#[test]
fn handles_outlive_each_other_in_any_order_and_on_any_thread() {
    run_host("order", &SANITIZED);
}

#[test]
fn rows_fit_the_arrays_of_older_and_newer_programs() {
    run_host("rows", &SANITIZED);
}

#[test]
fn every_byte_of_every_kind_of_row_is_initialised() {
    let (world, Some(valgrind)) = (Fixture::new(), tool("valgrind")) else { return };
    let Some(program) = compile(&world, &checkout().join("tests/ffi/rows.c"), Linking::Shared, &[]) else { return };
    let sent = run_quietly(&world, &valgrind, &["--quiet", "--error-exitcode=99", program.to_str().unwrap()]);
    let header = whole_header();
    let declared = header.lines().filter_map(|line| line.strip_prefix("} ")?.strip_suffix(';'));
    assert_eq!(sent.lines().collect::<BTreeSet<_>>(), declared.collect(), "rows.c must send every kind of row");
}

#[test]
fn a_fork_can_use_the_library_and_leaves_its_parents_locks_alone() {
    run_host("fork", &[]);
}

#[test]
fn a_long_loop_grows_nothing_and_changes_nothing_in_the_process() {
    run_host("loop", &[]);
}

#[test]
fn the_library_can_be_unloaded_while_a_thread_that_used_it_lives_on() {
    let world = Fixture::new();
    (0..4).for_each(|number| drop(world.store(&format!("acme/m{number}"), 1, "a", b"a")));
    let Some(program) = compile(&world, &checkout().join("tests/ffi/unload.c"), Linking::None, &[]) else { return };
    assert_eq!(run_quietly(&world, &program, &[library("libhfcache.so").to_str().unwrap()]), "ok\n");
}
