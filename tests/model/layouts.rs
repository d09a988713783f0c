//! File lists of public repos, with what each model's loader reads.
//!
//! The expectations in `layouts.json` are model-labelled, by what each loader reads. Each list's `source` says where
//! its names come from. Its sizes are estimates.

use std::collections::BTreeMap;

use hfcache::{Patterns, Tree, TreeEntry};
use serde::Deserialize;

use crate::world::*;

#[derive(Deserialize)]
struct Layout {
    repo: String,
    files: BTreeMap<String, u64>,
    #[serde(default)]
    contents: BTreeMap<String, String>,
    count: Option<usize>,
    models: Vec<Expected>,
}

#[derive(Deserialize)]
struct Expected {
    tag: Option<String>,
    format: String,
    path: String,
    needs: Vec<String>,
    never: Vec<String>,
}

fn layouts() -> Vec<Layout> {
    serde_json::from_str(include_str!("layouts.json")).unwrap()
}

impl Layout {
    fn tree(&self) -> Tree {
        let size = |name: &String, size: u64| self.contents.get(name).map_or(size, |text| text.len() as u64);
        self.files
            .iter()
            .map(|(name, it)| (path(name), TreeEntry::new(size(name, *it), sha256(name.as_bytes()))))
            .collect()
    }

    /// A cache that has the indexes, as a pull has before it chooses.
    fn with_indexes(&self) -> Fixture {
        let fixture = Fixture::new();
        self.contents.iter().for_each(|(name, text)| _ = write(&fixture.snapshot(&self.repo, 1).join(name), text));
        fixture
    }

    fn offer(&self, fixture: &Fixture, tag: Option<&str>) -> hfcache::Result<Vec<Model>> {
        let text = tag.map_or(self.repo.clone(), |tag| format!("{}:{tag}", self.repo));
        fixture.cache.models_in_tree(&name(&text), &commit(1), &self.tree())
    }

    fn problems_of(&self, fixture: &Fixture, expected: &Expected) -> Vec<String> {
        let model = match self.offer(fixture, expected.tag.as_deref()).map(|models| models.into_iter().next()) {
            Ok(Some(model)) => model,
            other => return vec![format!("{other:?}")],
        };
        let (files, mut never) = (file_names(&model), Patterns::new());
        expected.never.iter().for_each(|pattern| _ = never.exclude(&pattern.replace('[', "[[]")).unwrap());
        let lacking = expected.needs.iter().filter(|name| !files.contains(name)).map(|name| format!("lacks {name}"));
        let is_unwanted = |name: &&String| !never.selects(&path(name)) && !expected.needs.contains(name);
        let mut problems: Vec<_> =
            lacking.chain(files.iter().filter(is_unwanted).map(|name| format!("takes {name}"))).collect();
        if model.format.as_str() != expected.format {
            problems.push(format!("is {}", model.format));
        }
        // Where a loader takes a folder of graphs or packages, the path is the first of them.
        let (path, is_graph) = (model.path(), matches!(model.format, ModelFormat::Onnx | ModelFormat::CoreMl));
        if !path.ancestors().take(if is_graph { 2 } else { 1 }).any(|it| it == model.snapshot.join(&expected.path)) {
            problems.push(format!(
                "loads {:?}, and not {:?}",
                model.path().strip_prefix(&model.snapshot).unwrap(),
                expected.path
            ));
        }
        problems
    }
}

#[test]
fn each_name_takes_what_its_loader_reads_and_no_other_weights() {
    let (all, mut failures) = (layouts(), Vec::new());
    for layout in &all {
        let fixture = layout.with_indexes();
        for expected in &layout.models {
            let problems = layout.problems_of(&fixture, expected);
            failures.extend(
                (!problems.is_empty()).then(|| format!("{} {:?}: {}", layout.repo, expected.tag, problems.join("; "))),
            );
        }
        let tags = texts(
            layout.offer(&fixture, None).unwrap().iter().map(|model| model.tagged_name().tag().unwrap().to_owned()),
        );
        failures.extend(
            layout
                .count
                .filter(|count| *count != tags.len())
                .map(|it| format!("{} has {tags:?}, not {it}", layout.repo)),
        );
    }
    assert!(failures.is_empty() && all.len() >= 50, "{} failures:\n{}", failures.len(), failures.join("\n"));
}

/// The files have their sizes and no content, which takes no room.
#[test]
#[cfg(unix)]
fn what_a_name_fetches_is_then_complete_and_listed_alone_under_the_same_name() {
    let mut failures = Vec::new();
    for layout in layouts() {
        for offered in layout.offer(&layout.with_indexes(), None).unwrap() {
            let (fixture, tree) = (Fixture::new(), layout.tree());
            for file in offered.files.iter().filter(|file| tree.contains_key(&file.name)) {
                let text = layout.contents.get(&file.name.to_string()).map_or("", String::as_str);
                let path = write(&fixture.snapshot(&layout.repo, 1).join(file.name.as_path()), text);
                std::fs::File::options().write(true).open(path).unwrap().set_len(file.size).unwrap();
            }
            fixture.plant_ref(&layout.repo, "main", 1);
            let is_whole_upstream = offered.files.iter().all(|file| tree.contains_key(&file.name));
            let without_tree = fixture.models().iter().any(Model::is_complete);
            fixture.cache.write_tree(&repo(&layout.repo), &commit(1), &tree, &Control::new()).unwrap();
            let row = |model: &Model| (model.tagged_name().to_string(), file_names(model), true);
            let listed: Vec<_> =
                fixture.models().iter().map(|model| (row(model).0, row(model).1, model.is_complete())).collect();
            let found = fixture.lookup(&offered.tagged_name().to_string()).complete().ok().map(|model| row(&model));
            if is_whole_upstream && (listed != [row(&offered)] || found != Some(row(&offered)) || !without_tree) {
                failures.push(format!(
                    "{:?}\n  is listed as {listed:?}; complete with no tree: {without_tree}",
                    row(&offered)
                ));
            }
        }
    }
    assert!(failures.is_empty(), "{} failures:\n{}", failures.len(), failures.join("\n"));
}
