//! ONNX models with external data, loaded by the real ONNX Runtime.

use crate::world::*;

#[test]
fn a_model_loads_however_it_was_stored_and_after_dedupe_and_repair() {
    let (world, Some(python)) = (Fixture::new(), python_tool("python")) else { return };
    let script = || {
        let mut command = world.command(&python);
        command.arg(checkout().join("tests/core/onnx_model.py"));
        command
    };
    run(script().arg("make").arg(world.outside("")).arg("weights"));
    let [model, data] = ["model.onnx", "weights"].map(|name| fs::read(world.outside(name)).unwrap());
    let (model, data) = (("sub/model.onnx", &model[..]), ("sub/weights", &data[..]));
    let load = |names: &[&str]| {
        let models = names.iter().map(|name| world.look_up(name, "main", model.0).cached().unwrap().path().to_owned());
        run(script().arg("load").args(models))
    };

    world.publish("o/model-first", 1, &[model, data]);
    world.publish("o/data-first", 1, &[data, model, ("beside.bin", &weights(1))]);
    world.publish("o/plain", 1, &[("a.bin", model.1), ("b.bin", data.1)]);
    world.publish("o/linked", 1, &[data, model]);
    world.publish("o/carried", 1, &[model]);
    world.write_tree("o/carried", 2, &[model, data]);
    world.publish("o/carried", 2, &[data]);
    for (file, bytes) in [model, data] {
        ["o/planted", "o/twin"]
            .iter()
            .for_each(|name| drop((world.plant(name, 1, file, bytes), world.plant_ref(name, "main", 1))));
        // As Python leaves it, and as llama.cpp does.
        world.plant("o/shared", 1, file, bytes);
        link(
            Path::new("../..").join(world.shared_file(bytes).strip_prefix(world.root()).unwrap()),
            &world.blob("o/shared", bytes),
        );
        link(world.shared_file(bytes), &world.snapshot("o/direct", 1).join(file));
    }
    ["o/shared", "o/direct"].iter().for_each(|name| drop(world.plant_ref(name, "main", 1)));
    assert!(world.blob("o/data-first", &weights(1)).is_symlink(), "a file outside the model's folder is still shared");

    let all = ["o/model-first", "o/data-first", "o/linked", "o/carried", "o/planted", "o/twin", "o/shared", "o/direct"];
    assert_eq!(load(&all), "400.0\n".repeat(6) + "refused\nrefused\n");
    let execute = |plan: Result<Plan>| assert_eq!(plan.unwrap().execute(&control()).unwrap().failure_count(), 0);
    execute(world.cache.plan_repair(&RepairOptions::new(), &control()));
    execute(world.cache.plan_dedupe(&DedupeOptions::new(), &control()));
    execute(world.cache.plan_prune(&PruneOptions::new(), &control()));
    assert_eq!(load(&all), "400.0\n".repeat(8));
    assert_eq!(world.scan().size_on_disk(), (model.1.len() + data.1.len() + weights(1).len()) as u64);
    assert!(world.verify().is_intact() && world.repair().items().is_empty() && world.dedupe().items().is_empty());
}

#[test]
fn a_shared_file_that_was_brought_back_goes_with_its_repo() {
    let world = Fixture::new();
    world.publish(A, 1, &[("data", &weights(1)), ("model.onnx", b"model")]);
    assert_eq!(world.scan().reclaimable(), Reclaimable::default());
    let report = world.plan_delete(&["model/acme/a"]).unwrap().execute(&control()).unwrap();
    assert_eq!((report.freed_bytes(), world.scan().size_on_disk()), (weights(1).len() as u64 + 5, 0));
}
