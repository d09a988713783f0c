//! The header, and the symbols behind it.

use std::process::Command;

use crate::compile::*;
use crate::support::*;

#[test]
fn the_committed_header_is_the_generated_one() {
    let committed = std::fs::read_to_string(checkout().join("include/hfcache.h")).unwrap();
    assert!(committed == include_str!(concat!(env!("OUT_DIR"), "/hfcache.h")), "it is stale: run `make header`");
}

#[test]
fn the_committed_constants_and_rows_of_the_bindings_are_the_generated_ones() {
    let (world, Some(python)) = (Fixture::new(), tool("python3")) else { return };
    let (committed, fresh) = (checkout().join("bindings"), world.outside("bindings"));
    let arguments = [committed.join("generate"), checkout().join("include/hfcache.h"), fresh.clone()];
    let names = run(Command::new(python).arg("-B").args(arguments));
    assert!(!names.is_empty());
    for name in names.lines() {
        let [old, new] = [&committed, &fresh].map(|folder| std::fs::read(folder.join(name)).unwrap());
        assert!(old == new, "bindings/{name} is stale: run `make header`");
    }
}

#[test]
fn the_header_compiles_without_a_warning_as_c99_and_cpp17() {
    for (compiler, language) in [("cc", ["-xc", "-std=c99"]), ("c++", ["-xc++", "-std=c++17"])] {
        let Some(compiler) = tool(compiler) else { return };
        run(Command::new(compiler)
            .args(language)
            .args(STRICT)
            .arg("-fsyntax-only")
            .arg(checkout().join("include/hfcache.h")));
    }
}

#[test]
fn the_program_at_the_top_of_the_header_stores_finds_and_removes_a_file() {
    let header = std::fs::read_to_string(checkout().join("include/hfcache.h")).unwrap();
    let lines = header.lines().skip_while(|line| !line.contains("const char *repo ="));
    let body = lines.map_while(|line| line.strip_prefix(" *     ")).collect::<Vec<_>>().join("\n");
    let world = Fixture::new();
    let source = format!("#include <hfcache.h>\n#include <stdio.h>\nint main(void) {{\n{body}\n}}\n");
    let source = write(&world.outside("first.c"), source);
    let Some(program) = compile(&world, &source, Linking::Shared, &["-fsanitize=address"]) else { return };
    let path = run(world.command(&program).current_dir(world.outside("")));
    assert!(path.ends_with("/snapshots/0123456789abcdef0123456789abcdef01234567/a.txt\n"), "{path}");
    let cache = world.outside("demo-cache");
    assert!(path.starts_with(cache.to_str().unwrap()), "{path}");
    assert!(!cache.join("models--acme--tiny").exists());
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
