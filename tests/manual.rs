//! The manual against the checkout. Each language's own tests compile and run the README's programs.

use std::path::{Path, PathBuf};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(checkout().join(path)).unwrap()
}

#[test]
fn the_readme_shows_the_very_programs_that_are_tested() {
    let readme = read("README.md");
    for (language, program) in [
        ("c", "examples/c/readme.c"),
        ("cpp", "examples/cpp/readme.cpp"),
        ("swift", "examples/swift/readme/main.swift"),
        ("go", "examples/go/readme/main.go"),
    ] {
        let blocks: Vec<&str> =
            readme.split("```").filter_map(|block| block.strip_prefix(&format!("{language}\n"))).collect();
        assert_eq!(blocks, [read(program)]);
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let docs = checkout().join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = docs.chain([checkout().join("README.md")]).collect();
    for page in &pages {
        let text = read(page);
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            let is_heading = |line: &str| {
                line.starts_with('#') && line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-") == anchor
            };
            assert!(anchor.is_empty() || read(&target).lines().any(is_heading), "{}: {link}", page.display());
        }
    }
}
