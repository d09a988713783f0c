//! The header, and the symbols behind it.

use std::process::Command;

use serde_json::json;

use crate::compile::*;
use crate::support::*;

#[test]
fn the_committed_headers_are_the_generated_ones() {
    assert!(headers_in(&checkout().join("include")) == headers_in(&generated("include")), "run `make header`");
}

#[test]
fn the_bindings_have_the_generated_files_and_wrap_all_the_rest() {
    let (world, Some(python)) = (Fixture::new(), tool("python3")) else { return };
    let (committed, fresh) = (checkout().join("bindings"), world.outside("bindings"));
    let arguments = [committed.join("generate"), generated("abi.json"), fresh.clone()];
    let names = run(Command::new(python).arg("-B").args(arguments));
    assert!(!names.is_empty());
    for name in names.lines() {
        let [old, new] = [&committed, &fresh].map(|folder| std::fs::read(folder.join(name)).unwrap());
        assert!(old == new, "bindings/{name} is stale: run `make header`");
    }
}

/// Generates the bindings of an ABI that has grown by `items`.
fn generate_with(world: &Fixture, items: serde_json::Value) -> Option<std::process::Output> {
    let mut all: Vec<serde_json::Value> =
        serde_json::from_slice(&std::fs::read(generated("abi.json")).unwrap()).unwrap();
    all.extend(items.as_array().unwrap().iter().cloned());
    let description = write(&world.outside("abi.json"), serde_json::to_string(&all).unwrap());
    let arguments = [checkout().join("bindings/generate"), description, world.outside("bindings")];
    Some(Command::new(tool("python3")?).arg("-B").args(arguments).output().unwrap())
}

fn function(name: &str, subject: [&str; 2], value: serde_json::Value) -> serde_json::Value {
    let parameters = json!([
        {"name": "subject", "type": ["Option", [subject[0], [subject[1]]]]},
        {"name": "value", "type": value},
        {"name": "error", "type": ["OutError"]},
    ]);
    json!({"is": "function", "name": name, "comment": [" Polishes."], "parameters": parameters, "result": ["hfc_status"]})
}

#[test]
fn a_new_call_and_a_new_option_reach_every_binding_with_their_types() {
    let call = function("hfc_cache_polish", ["&", "hfc_cache"], json!(["Nullable", ["FolderPath"]]));
    let option = function("hfc_prune_options_set_patience", ["&mut", "hfc_prune_options"], json!(["Milliseconds"]));
    let world = Fixture::new();
    let Some(output) = generate_with(&world, json!([call, option])) else { return };
    assert!(output.status.success(), "{output:?}");
    for (file, text) in [
        ("cpp/hfcache/generated/objects.hpp", "void polish(const std::optional<Path> &value = {}) const;"),
        ("cpp/hfcache/generated/options.hpp", "std::optional<Duration> patience{};"),
        ("go/generated_calls.go", "func (v *Cache) Polish(value string) (err error)"),
        ("go/generated_options.go", "Patience *time.Duration"),
        ("swift/Sources/HFCache/Generated/Calls.swift", "public func polish(_ value: URL? = nil) async throws"),
        ("swift/Sources/HFCache/Generated/Calls.swift", "patience: Duration? = nil"),
    ] {
        assert!(std::fs::read_to_string(world.outside("bindings").join(file)).unwrap().contains(text), "{text}");
    }
}

#[test]
fn the_generator_names_an_untyped_string_and_a_call_that_it_cannot_wrap() {
    for (value, complaint) in [
        (json!(["*", ["c_char"]]), "hfc_cache_polish has the type"),
        (json!(["hfc_progress_callback"]), "bindings/swift must wrap these by hand: hfc_cache_polish"),
    ] {
        let items = json!([function("hfc_cache_polish", ["&", "hfc_cache"], value)]);
        let Some(output) = generate_with(&Fixture::new(), items) else { return };
        assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains(complaint), "{output:?}");
    }
}

#[test]
fn each_header_compiles_alone_without_a_warning_as_c99_and_cpp17() {
    for (compiler, language) in [("cc", ["-xc", "-std=c99"]), ("c++", ["-xc++", "-std=c++17"])] {
        let Some(compiler) = tool(compiler) else { return };
        run(Command::new(compiler)
            .args(language)
            .args(STRICT)
            .arg("-fsyntax-only")
            .current_dir(checkout().join("include"))
            .args(headers_in(&checkout().join("include")).keys()));
    }
}

#[test]
#[cfg(feature = "hub")]
fn the_program_at_the_top_of_the_header_pulls_lists_and_removes_a_model() {
    let header = std::fs::read_to_string(checkout().join("include/hfcache.h")).unwrap();
    let lines = header.lines().skip_while(|line| !line.contains("const char *name ="));
    let body = lines.map_while(|line| line.strip_prefix(" *     ").or((line == " *").then_some("")));
    let (world, body) = (Fixture::new(), body.collect::<Vec<_>>().join("\n"));
    let source = format!("#include <hfcache.h>\n#include <stdio.h>\nint main(void) {{\n{body}\n}}\n");
    let source = write(&world.outside("first.c"), source);
    let Some(program) = compile(&world, &source, Linking::Shared, &["-fsanitize=address"]) else { return };
    let Some(hub) = LoopbackHub::start() else { return };
    let commit = hub.serve("ggml-org/gemma-3-1b-it-GGUF", &[("gemma-3-1b-it-Q4_K_M.gguf", b"GGUF")]);
    let mut command = world.command(&program);
    let listed = run(command.env("HF_ENDPOINT", &hub.url).env("no_proxy", "127.0.0.1").current_dir(world.outside("")));
    let repo = world.outside("demo-cache/models--ggml-org--gemma-3-1b-it-GGUF");
    let path = format!("{}/snapshots/{commit}/gemma-3-1b-it-Q4_K_M.gguf", repo.display());
    assert_eq!(listed, format!("ggml-org/gemma-3-1b-it-GGUF:Q4_K_M {path}\n"));
    assert!(!repo.exists());
}

#[test]
fn the_library_exports_the_headers_functions_and_nothing_else() {
    let Some(nm) = tool("nm") else { return };
    let symbols = run(Command::new(nm)
        .args(["--dynamic", "--defined-only", "--format=just-symbols"])
        .arg(library("libhfcache.so")));
    let mut exported: Vec<&str> = symbols.lines().collect();
    exported.sort_unstable();
    assert_eq!(exported, declared_functions());
    assert!(exported.len() > 100 && exported.iter().all(|name| name.starts_with("hfc_")));
}
