//! File lists, and whether a snapshot is whole.

use crate::world::*;

const FILES: [(&str, &[u8]); 3] = [("config.json", b"{}"), ("onnx/model.onnx", b"onnx"), ("模型.bin", &[7; LARGE])];

fn snapshot(world: &Fixture, patterns: &Patterns) -> (Completeness, Vec<String>) {
    let found = world.cache.snapshot(&repo(A), &Revision::default(), patterns).unwrap().unwrap();
    assert_eq!(found.path, world.snapshot(A, 1));
    (found.completeness, found.missing_files.iter().map(RepoPath::to_string).collect())
}

#[test]
fn a_snapshot_is_unknown_incomplete_or_complete_under_its_patterns() {
    let world = Fixture::new();
    world.publish(A, 1, &FILES[..1]);
    assert_eq!(snapshot(&world, &Patterns::new()), (Completeness::Unknown, vec![]));
    world.write_tree(A, 1, &FILES);
    assert_eq!(
        snapshot(&world, &Patterns::new()),
        (Completeness::Incomplete, vec!["onnx/model.onnx".into(), "模型.bin".into()])
    );
    assert_eq!(snapshot(&world, Patterns::new().exclude("onnx/").unwrap()).1, ["模型.bin"]);
    assert_eq!(snapshot(&world, Patterns::new().include("*.json").unwrap()).0, Completeness::Complete);
    assert!(world.cache.snapshot(&repo(A), &commit(2).into(), &Patterns::new()).unwrap().is_none());
}

#[test]
fn a_tree_reads_back_also_after_an_editor_saved_it() {
    let world = Fixture::new();
    world.write_tree(A, 1, &FILES);
    let file = world.folder(A).join(format!("trees/{}.json", commit(1)));
    let text = fs::read_to_string(&file).unwrap();
    for saved in [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"))] {
        write(&file, saved);
        assert_eq!(world.cache.read_tree(&repo(A), &commit(1)).unwrap(), Some(tree_of(&FILES)));
    }
    let other_version = text.replace("\"format_version\": 1", "\"format_version\": 2");
    for damaged in ["", "[]", &text[..text.len() / 2], &other_version, &text.replace("config.json", "../../x")] {
        write(&file, damaged);
        assert_eq!(world.cache.read_tree(&repo(A), &commit(1)).unwrap(), None);
    }
}
