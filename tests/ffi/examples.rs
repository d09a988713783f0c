//! The C examples, linked both ways, and under Valgrind.

use std::path::PathBuf;

use crate::compile::*;
use crate::support::*;

struct Examples {
    world: Fixture,
    linking: Linking,
    valgrind: Option<PathBuf>,
}

impl Examples {
    #[track_caller]
    fn run(&self, name: &str, arguments: &[&str], status: i32) -> String {
        let mut program = self.world.outside(name);
        if !program.exists() {
            program =
                compile(&self.world, &checkout().join(format!("examples/c/{name}.c")), self.linking, &[]).unwrap();
        }
        let mut command = self.world.command(self.valgrind.as_ref().unwrap_or(&program));
        if self.valgrind.is_some() {
            command.args(["--quiet", "--leak-check=full", "--error-exitcode=99"]).arg(program);
        }
        let output = command.args(arguments).output().unwrap();
        let text = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap()).concat();
        assert_eq!(output.status.code(), Some(status), "{name}: {text}");
        text
    }

    fn tour(&self) {
        let (world, first) = (&self.world, commit(1).to_string());
        let source = write(&world.outside("source"), weights(1));
        let store = |name| self.run("store", &[name, &first, "sub/model.bin", source.to_str().unwrap()], 0);
        assert!(store("acme/a").starts_with("fetching 65.5K\n"));
        assert!(store("acme/b").starts_with("fetching 0.0\n"));
        let path = world.snapshot("acme/b", 1).join("sub/model.bin");
        assert_eq!(self.run("resolve", &["acme/b", "sub/model.bin"], 0), format!("{}\n", path.display()));
        assert_eq!(self.run("resolve", &["acme/b", "a", "dev"], 1), format!("not cached\ncached commit: {first}\n"));

        let config = world.plant("openai-community/gpt2", 2, "config.json", b"{}");
        world.plant("openai-community/gpt2", 1, "config.json", b"old");
        ["main", "a-tag"].iter().for_each(|name| drop(world.plant_ref("openai-community/gpt2", name, 2)));
        assert_eq!(
            self.run("resolve", &["openai-community/gpt2", "config.json"], 0),
            format!("{}\n", config.display())
        );
        let shared = |name| format!("model/{name} 65.5K\n  {first} main\n    sub/model.bin 65.5K (shared)\n");
        let gpt2 = format!(
            "model/openai-community/gpt2 5.0\n  {first} (detached)\n    config.json 3.0\n  {} a-tag main\n    config.json 2.0\n",
            commit(2)
        );
        let total = format!("3 repos in {}, 65.5K on disk\n", world.root().display());
        assert_eq!(self.run("scan", &[], 0), [shared("acme/a"), shared("acme/b"), gpt2, total].concat());

        write(&config, "[]");
        let damage = self.run("verify", &[], 1);
        assert!(
            damage.starts_with(&format!("{}: its hash is", config.display()))
                && damage.contains("3 of 4 files are good")
        );
        assert!(self.run("prune", &["1000000", "--yes"], 0).ends_with("freed 3.0\n"));
        assert!(self.run("delete", &["model/acme/a"], 0).ends_with("would free 0.0\n"));
        assert!(self.run("delete", &["--yes", "model/acme/a", "model/acme/b"], 0).ends_with("freed 65.5K\n"));
        assert_eq!(world.scan().size_on_disk(), 2);

        let model = ["ggml-org/gemma-3-1b-it-GGUF:Q4_K_M"];
        assert_eq!(self.run("find", &model, 1), "ggml-org/gemma-3-1b-it-GGUF:Q4_K_M is not cached\n");
        let gemma = world.plant("ggml-org/gemma-3-1b-it-GGUF", 1, "gemma-3-1b-it-Q4_K_M.gguf", b"GGUF");
        assert_eq!(self.run("find", &model, 0), format!("{}\n", gemma.display()));

        let demo = self.run("share", &[world.outside("demo-cache").to_str().unwrap()], 0);
        assert!(
            demo.ends_with("acme/tiny: 8.0M\nscanned  someone/tiny-fork: 8.0M\non disk  8.0M for both\n"),
            "{demo}"
        );
    }
}

#[test]
fn the_examples_work_when_linked_shared_and_are_clean_under_valgrind() {
    let (Some(_), Some(valgrind)) = (tool("cc"), tool("valgrind")) else { return };
    Examples { world: Fixture::new(), linking: Linking::Shared, valgrind: Some(valgrind) }.tour();
}

#[test]
#[cfg(feature = "hub")]
fn the_model_manager_does_all_its_jobs() {
    let (world, source) = (Fixture::new(), checkout().join("examples/c/manager.c"));
    let (Some(python), Some(program)) =
        (tool("python3"), compile(&world, &source, Linking::Shared, &["-fsanitize=address"]))
    else {
        return;
    };
    run(world.command(python).arg(checkout().join("tests/support/check_manager.py")).arg(source).arg(program));
}

#[test]
fn the_examples_work_when_linked_static() {
    let Some(_) = tool("cc") else { return };
    let examples = Examples { world: Fixture::new(), linking: Linking::Static, valgrind: None };
    examples.tour();
    assert!(examples.run("resolve", &["acme/a", "../x"], 1).contains("must not have a '..' part"));
}
