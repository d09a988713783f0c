//! Size caps, and making room.

use std::time::Duration;

use crate::world::*;

/// Three quantizations with one projector, and a dataset, all a month old.
fn stocked() -> Fixture {
    let fixture = Fixture::new();
    fixture.hold("acme/tiny", 1, "README.md m-F16.gguf m-Q4_0.gguf m-Q8_0.gguf mmproj-F16.gguf");
    fixture.hold("dataset:acme/data", 1, "train.parquet");
    backdate(fixture.root(), DAY * 30);
    fixture
}

/// Marks the models as used, each a day later than the one before.
fn use_in_order(fixture: &Fixture, names: &[&str]) {
    for text in names {
        for entry in walkdir::WalkDir::new(fixture.root().join(".locks")).into_iter().flatten() {
            let age = entry.metadata().unwrap().modified().unwrap().elapsed().unwrap_or_default();
            if entry.file_type().is_file() {
                backdate(entry.path(), age + DAY);
            }
        }
        fixture.cache.mark_used(&name(text)).unwrap();
    }
}

fn cap(files: u64) -> PruneOptions {
    PruneOptions::new().max_size(files * SIZE).clone()
}

#[test]
fn a_cap_takes_one_quantization_at_a_time_in_the_order_of_use() {
    let fixture = stocked();
    use_in_order(&fixture, &["acme/tiny:F16", "acme/tiny:Q8_0", "acme/tiny:Q4_0", "acme/tiny:F16"]);
    let mut lost = Vec::new();
    for files in [5, 4, 3, 0] {
        let plan = fixture.prune(&cap(files));
        assert!(execute(&plan).is_complete() && plan.meets_cap());
        assert_eq!(fixture.scan().size_on_disk(), files * SIZE);
        assert!(fixture.models().iter().all(|model| model.projector().is_some()));
        lost.push(texts(plan.lost_models()).join(" "));
    }
    assert_eq!(lost, ["", "acme/tiny:Q8_0", "acme/tiny:Q4_0", "acme/tiny:F16"]);
    assert!(fixture.scan().repos().is_empty());
}

#[test]
fn the_last_use_is_the_latest_of_a_mark_and_a_read() {
    let fixture = stocked();
    let newest = || fixture.models().into_iter().max_by_key(|model| model.last_used).unwrap().name.to_string();
    set_last_read(&fixture.find("acme/tiny:Q4_0").path(), HOUR);
    assert_eq!(newest(), "acme/tiny:Q4_0");
    use_in_order(&fixture, &["acme/tiny:F16"]);
    assert_eq!(newest(), "acme/tiny:F16");
    set_last_read(&fixture.find("acme/tiny:Q4_0").path(), Duration::ZERO);
    assert_eq!(newest(), "acme/tiny:Q4_0");
}

#[test]
fn a_model_in_a_detached_revision_waits_its_turn() {
    let fixture = stocked();
    fixture.hold("acme/tiny", 2, "m-Q8_0.gguf");
    backdate(fixture.root(), DAY * 30);
    use_in_order(&fixture, &["acme/tiny:Q8_0", "acme/tiny:F16", "acme/tiny:Q4_0"]);
    execute(&fixture.prune(&cap(4)));
    assert_eq!(fixture.model_names(), ["acme/tiny:F16", "acme/tiny:Q4_0"]);
}

#[test]
#[cfg(unix)]
fn a_model_whose_bytes_stay_for_another_is_not_lost_for_nothing() {
    let fixture = Fixture::new();
    for (repo, seed) in [("acme/old", 1), ("acme/middle", 2), ("acme/fork", 1)] {
        fixture.store(repo, 1, "m-Q4_0.gguf", &weights(seed));
    }
    backdate(fixture.root(), DAY * 30);
    use_in_order(&fixture, &["acme/old", "acme/middle", "acme/fork"]);
    assert_eq!(texts(fixture.prune(&cap(1)).lost_models()), ["acme/middle:Q4_0"]);
}

#[test]
fn room_is_made_under_the_cap_and_nothing_goes_when_it_cannot_be() {
    let fixture = stocked();
    use_in_order(&fixture, &["acme/tiny:Q8_0", "acme/tiny:Q4_0", "acme/tiny:F16"]);
    let room = |bytes| {
        fixture.prune(PruneOptions::new().max_size(7 * SIZE).make_room(bytes).protect(repo("dataset:acme/data")))
    };
    assert!(room(SIZE).meets_cap() && !room(SIZE).has_changes());
    assert_eq!(texts(room(2 * SIZE).lost_models()), ["acme/tiny:Q8_0"]);
    for hopeless in [room(7 * SIZE), room(8 * SIZE), fixture.prune(PruneOptions::new().make_room(u64::MAX))] {
        assert!(!hopeless.meets_cap() && !hopeless.has_changes());
    }
}
