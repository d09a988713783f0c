//! The client inside a C program, `client.c`.
#![cfg(target_os = "linux")]

use std::process::Command;

use crate::world::*;

#[test]
fn a_c_host_downloads_forks_and_cancels_and_keeps_its_threads_and_signals() {
    let world = world!();
    let (Some(cc), Some(strace)) = (tool("cc"), tool("strace")) else { return };
    let (program, trace) = (world.fixture.outside("client"), world.fixture.outside("trace"));
    let libraries = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let mut compile = Command::new(cc);
    compile
        .current_dir(checkout())
        .args("-std=c11 -Wall -Wextra -Werror -pthread -Iinclude tests/pull/client.c".split(' '));
    run(compile.arg("-L").arg(&libraries).args(["-lhfcache", "-o"]).arg(&program));

    world.server.fault("/large/", json!({"stall": 1000, "times": 1}));
    world.server.fault("/large/", json!({"cut": 1000, "times": 1}));
    let mut traced = world.fixture.command(strace);
    traced.env("LD_LIBRARY_PATH", &libraries).args(["-f", "-e", "trace=write,writev,sendto,sendmsg", "-o"]).arg(&trace);
    run(traced.arg(program).args([&world.server.url, &world.server.other_url("proxy")]));
    assert_eq!(world.cached("model.bin").unwrap(), model_weights());

    let seen = world.server.requests();
    let count = |wanted: &dyn Fn(&Seen) -> bool| seen.iter().filter(|seen| wanted(seen)).count();
    assert_eq!(count(&|seen| seen.server == "proxy"), 2, "the revision and the tree");
    assert_eq!(count(&|seen| seen.line.ends_with("config.json")), 2, "the second is forced");
    assert_eq!(count(&|seen| !seen.header("user-agent").unwrap().starts_with("c-host/1; ")), 0);
    let of_fork = seen.iter().find(|seen| seen.line.ends_with("in-the-fork")).unwrap();
    assert_eq!(count(&|seen| seen.peer == of_fork.peer), 1, "a fork has its own connection");

    // Whether a closed socket raises SIGPIPE is a race, so look at how each request was sent.
    let trace = std::fs::read_to_string(trace).unwrap();
    let sends: Vec<_> = trace.lines().filter(|call| call.contains("\"GET /") || call.contains("\"HEAD /")).collect();
    assert!(sends.len() > 10 && sends.iter().all(|call| call.contains("MSG_NOSIGNAL")), "{trace}");
}
