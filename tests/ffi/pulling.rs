//! The programs that pull a model through the C ABI.

use std::process::Command;

use crate::compile::*;
use crate::support::*;

#[test]
fn the_libcurl_example_pulls_through_mirrors_and_outages() {
    let (world, Some(python), Some(pkg_config)) = (Fixture::new(), tool("python3"), tool("pkg-config")) else { return };
    if !Command::new(pkg_config).arg("libcurl").status().unwrap().success() {
        return skip("libcurl (scripts/toolchain system)");
    }
    let Some(program) = compile(&world, &checkout().join("examples/curl/pull.c"), Linking::Shared, &["-lcurl"]) else {
        return;
    };
    run(world.command(python).arg(checkout().join("tests/support/check_transport.py")).arg(program));
}

#[test]
fn a_static_program_that_only_finds_a_model_links_none_of_the_pull() {
    let (world, Some(nm)) = (Fixture::new(), tool("nm")) else { return };
    let symbols_of_the_pull = |example: &str| {
        let program = compile(&world, &checkout().join("examples/c").join(example), Linking::Static, &[])?;
        let symbols = run(Command::new(&nm).arg("--demangle").arg(program));
        let is_of_the_pull = |line: &&str| line.contains("hfcache::pull::") || line.contains("hfcache::http::");
        Some(symbols.lines().filter(is_of_the_pull).map(str::to_owned).collect::<Vec<_>>())
    };
    let (Some(finding), Some(pulling)) = (symbols_of_the_pull("find.c"), symbols_of_the_pull("readme.c")) else {
        return;
    };
    assert!(finding.is_empty() && !pulling.is_empty(), "{finding:#?}");
}

#[cfg(feature = "hub")]
mod with_the_built_in_client {
    use std::collections::BTreeSet;
    use std::io::{BufRead, BufReader, Read};
    use std::path::Path;
    use std::process::Stdio;

    use rustix::process::{Pid, Signal, kill_process};
    use serde_json::json;

    use super::*;

    fn command(world: &Fixture, program: &Path, endpoint: &str) -> Command {
        let mut command = world.command(program);
        command.env("HF_ENDPOINT", endpoint).env("no_proxy", "127.0.0.1");
        command
    }

    #[test]
    fn the_readmes_program_pulls_a_model_with_few_functions_and_fails_with_a_status() {
        let (world, source) = (Fixture::new(), checkout().join("examples/c/readme.c"));
        let text = std::fs::read_to_string(&source).unwrap();
        let used: BTreeSet<_> = declared_functions().into_iter().filter(|f| text.contains(&format!("{f}("))).collect();
        assert!((1..=8).contains(&used.len()), "{used:?}");
        let Some(program) = compile(&world, &source, Linking::Shared, &["-fsanitize=address"]) else { return };
        let Some(hub) = LoopbackHub::start() else { return };
        let pull = || command(&world, &program, &hub.url).output().unwrap();

        let failed = pull();
        assert_eq!((failed.status.code(), &failed.stdout[..]), (Some(1), &b""[..]));
        assert!(String::from_utf8_lossy(&failed.stderr).contains("ggml-org/gemma-3-1b-it-GGUF"));

        hub.serve("ggml-org/gemma-3-1b-it-GGUF", &[("gemma-3-1b-it-Q4_K_M.gguf", &[7; 2_000_000])]);
        let pulled = pull();
        assert!(pulled.status.success() && pulled.stderr.ends_with(b"\r2 of 2 MB\n"), "{pulled:?}");
        assert_eq!(std::fs::read(String::from_utf8(pulled.stdout).unwrap().trim()).unwrap(), [7; 2_000_000]);
    }

    #[test]
    fn ctrl_c_stops_a_pull_from_python_and_the_next_one_resumes() {
        let (world, Some(python), Some(hub)) = (Fixture::new(), tool("python3"), LoopbackHub::start()) else { return };
        let bytes = vec![7; 3_000_000];
        hub.serve("acme/tiny", &[("m-Q4_K_M.gguf", &bytes)]);
        hub.fault("GET /large", json!({"stall": 2_000_000}));
        // A shell starts a background job with Ctrl-C ignored, and Python would inherit that.
        let start = "import runpy, signal, sys; signal.signal(signal.SIGINT, signal.default_int_handler); \
            sys.argv.pop(0); runpy.run_path(sys.argv[0], run_name='__main__')";
        let mut pull = command(&world, &python, &hub.url);
        pull.args(["-c", start]).arg(checkout().join("examples/python/pull.py")).arg(library("libhfcache.so"));
        pull.arg("acme/tiny:Q4_K_M").env("HF_HUB_DOWNLOAD_TIMEOUT", "3600").stderr(Stdio::piped());

        let mut child = pull.spawn().unwrap();
        let mut shown = BufReader::new(child.stderr.take().unwrap());
        assert!(shown.by_ref().split(b'\r').any(|line| line.unwrap().starts_with(b"2000000 of 3000000")));
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
        assert!(std::io::read_to_string(shown).unwrap().ends_with("paused\n") && !child.wait().unwrap().success());

        hub.heal();
        hub.stats();
        assert_eq!(std::fs::read(run(&mut pull).trim()).unwrap(), bytes);
        assert_eq!(hub.stats().bytes, 1_000_000);
    }

    #[test]
    fn the_demo_pulls_finds_and_lists_or_says_that_the_hub_is_out_of_reach() {
        let (world, Some(hub)) = (Fixture::new(), LoopbackHub::start()) else { return };
        let source = checkout().join("examples/c/demo.c");
        let Some(program) = compile(&world, &source, Linking::Shared, &["-fsanitize=address"]) else { return };
        let demo = |endpoint: &str| {
            let mut demo = command(&world, &program, endpoint);
            demo.arg(world.outside("demo-cache"));
            demo
        };
        let unreachable = demo(&hub.other_url("refusing")).output().unwrap();
        assert_eq!(unreachable.status.code(), Some(3), "{unreachable:?}");
        assert!(String::from_utf8_lossy(&unreachable.stdout).contains("The Hub cannot be reached"));

        let model = "sentence-transformers/all-MiniLM-L6-v2";
        let commit = hub.serve(model, &[("config.json", b"{}"), ("model.safetensors", &[0; 50_000])]);
        let shown = run(&mut demo(&hub.url));
        assert!(shown.contains(&format!("{commit}\n")) && shown.contains(&format!("{model}  50.0K in 2")), "{shown}");
    }
}
