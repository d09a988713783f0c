//! The manual against the checkout. Each language's own tests compile and run the README's programs.

use std::path::{Path, PathBuf};

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(checkout().join(path)).unwrap()
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let start = format!("{language}\n");
    read(page).split("```").filter_map(|block| block.strip_prefix(&start).map(str::to_owned)).collect()
}

#[test]
fn the_readme_shows_the_very_programs_that_are_tested() {
    for (language, program) in [
        ("c", "examples/c/readme.c"),
        ("js", "examples/node/readme.js"),
        ("cpp", "examples/cpp/readme.cpp"),
        ("swift", "examples/swift/readme/main.swift"),
        ("go", "examples/go/readme/main.go"),
    ] {
        assert_eq!(blocks("README.md", language), [read(program)]);
    }
    assert_eq!(blocks("docs/other-languages.md", "python"), [read("examples/python/pull.py")]);
}

#[test]
fn the_tutorials_steps_add_up_to_the_managers_that_are_tested() {
    for (language, program) in
        [("c", "examples/c/manager.c"), ("go", "examples/go/manager/main.go"), ("js", "examples/node/manager.js")]
    {
        assert_eq!(blocks("docs/tutorial.md", language).join("\n"), read(program));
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
