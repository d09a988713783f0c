//! The manual's shell recipes, as they are written there.

use std::path::Path;

use crate::runner::*;
use crate::support::*;

fn run_script(fixture: &Fixture, server: &LoopbackHub, script: &str) -> Ran {
    let search = format!("{}:{}", Path::new(HFCACHE).parent().unwrap().display(), std::env::var("PATH").unwrap());
    let mut shell = fixture.command("sh");
    shell.current_dir(fixture.outside("")).env("PATH", search).env("HF_ENDPOINT", &server.url);
    Ran::of(shell.args(["-euc", script])).exits(0)
}

/// Runs the shell block under `heading`, and checks that Python finds the model in the cache at `root`.
fn follow(heading: &str, root: &str) {
    let (Some(server), Some(python)) = (LoopbackHub::start(), python_tool("python")) else { return };
    let page = std::fs::read_to_string(checkout().join("docs/folders.md")).unwrap();
    let block = page.split_once(&format!("### {heading}\n")).unwrap().1.split("```").nth(1).unwrap();
    let fixture = Fixture::new();
    let mut script = block.strip_prefix("sh\n").unwrap().to_owned();
    for top in ["/data/", "/media/"] {
        script = script.replace(top, fixture.outside("").join(&top[1..]).to_str().unwrap());
    }
    server.serve("openai-community/gpt2", &[("model.safetensors", &random_bytes(1, 2 << 20)), ("config.json", b"{}")]);
    run_script(&fixture, &server, &script);

    let load = "import huggingface_hub as h, os; print(os.path.getsize(h.snapshot_download('openai-community/gpt2') + '/model.safetensors'))";
    let mut command = fixture.command(python);
    command.env("HF_HUB_CACHE", fixture.outside(root)).env("HF_HUB_OFFLINE", "1");
    assert_eq!(run(command.args(["-c", load])).trim(), "2097152");
}

#[test]
fn a_lab_or_cluster() {
    follow("A lab or cluster", "hub");
}

#[test]
fn a_container_image() {
    follow("A container image", "unpacked");
}

#[test]
fn an_external_disk() {
    follow("An external disk", "hub");
}

#[test]
fn a_machine_with_no_network() {
    follow("A machine with no network", "data/hub");
}

#[test]
fn the_first_commands_of_each_guide_work() {
    let Some(server) = LoopbackHub::start() else { return };
    server.serve("ggml-org/gemma-3-1b-it-GGUF", &[("gemma-3-1b-it-Q4_K_M.gguf", &[7; 2000])]);
    server.serve("sentence-transformers/all-MiniLM-L6-v2", &[("model.safetensors", &[8; 3000])]);
    for (page, said) in [
        ("README.md", "1 model, 3.0K in all"),
        ("docs/models.md", "freed 2.0K"),
        ("docs/space.md", "freed 2.0K"),
        ("docs/cli.md", ""),
    ] {
        let text = std::fs::read_to_string(checkout().join(page)).unwrap();
        let block = text.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0;
        // tests/install-cli.sh installs the command.
        let lines: Vec<_> = block.lines().filter(|line| !line.starts_with("cargo ")).collect();
        run_script(&Fixture::new(), &server, &lines.join("\n")).prints(said);
    }
}
