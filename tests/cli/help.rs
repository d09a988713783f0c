//! Help, completions and the manual page, and what all commands have in common.

use crate::runner::*;
use crate::support::*;

/// Every command, from the help itself.
fn commands(fixture: &Fixture, parent: &str) -> Vec<String> {
    let help = fixture.ok(&format!("{parent} --help")).out;
    let after_usage = help.lines().skip_while(|line| !line.starts_with("Usage:")).skip_while(|line| !line.is_empty());
    let is_of_commands = |line: &&str| !line.starts_with("Options") && *line != "Arguments:";
    let section = after_usage.take_while(is_of_commands).filter(|line| line.starts_with("  "));
    let names = section.filter_map(|line| line[2..].split(' ').next()).filter(|name| !matches!(*name, "" | "help"));
    let below = |name| {
        let command = format!("{parent} {name}").trim().to_owned();
        commands(fixture, &command).into_iter().chain([command])
    };
    names.flat_map(below).collect()
}

#[test]
fn every_command_has_an_example_the_common_options_and_a_part_of_the_manual() {
    let fixture = Fixture::new();
    let (all, page) = (commands(&fixture, ""), fixture.ok("man").out);
    assert!(all.len() >= 20, "{all:?}");
    assert_eq!(page.matches(".SS \"hfcache ").count(), all.len(), "a command is in no group of the help");
    for command in all {
        fixture
            .ok(&format!("{command} --help"))
            .prints(&format!("\n  hfcache {command}"))
            .prints("--cache-dir")
            .prints("--format");
        assert!(page.contains(&format!(".SS \"hfcache {command}\"")), "{command}");
    }
}

#[test]
fn every_command_prints_one_json_value_and_works_on_the_named_cache() {
    let (named, other) = (sample(), Fixture::new());
    write(&other.outside("in/file"), "x");
    for line in [
        "env",
        "ls",
        "path gpt2",
        "verify gpt2",
        "export gpt2 out",
        "import in acme/own",
        "repair -y",
        #[cfg(unix)]
        "dedupe -y",
        "prune -y",
        "prune -y",
        "rm model/gpt2 -y",
        "assets",
        "assets path lib",
        "assets rm lib -y",
        "xet",
        "xet path",
        "xet rm -y",
        "completions bash",
        "man",
    ] {
        let mut command = other.hfcache();
        command.current_dir(other.outside("")).args(line.split(' ')).args(["--format", "json", "--cache-dir"]);
        Ran::of(command.arg(named.root())).exits(0).json();
    }
    assert!(named.folder("acme/own").exists() && !other.root().exists());
}

#[test]
fn the_help_starts_with_the_daily_commands_and_gives_each_one_line() {
    let help = Fixture::new().ok("--help").out;
    let commands = help.split_once("\nModels:\n").unwrap().1.split_once("\nOptions").unwrap().0;
    assert!(commands.lines().take(3).any(|line| line.starts_with("  show ")), "{help}");
    assert!(commands.lines().all(|line| line.len() <= 80), "{help}");
}

#[test]
fn env_says_when_llama_cpp_uses_another_folder() {
    let fixture = sample();
    let env = |folder: &std::path::Path| Ran::of(fixture.hfcache().arg("env").env("LLAMA_CACHE", folder)).exits(0);
    env(&fixture.outside("llama")).says("LLAMA_CACHE sends llama.cpp to");
    assert_eq!(env(&fixture.root().join(".")).err + &env("".as_ref()).err, "");
}

#[test]
fn no_command_is_wrong_usage() {
    assert_eq!(Fixture::new().run("").exits(2).says("Usage:").out, "");
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_and_options() {
    let Some(bash) = tool("bash") else { return };
    let script = r#"eval "$("$0" completions bash)"
        COMP_WORDS=(hfcache ded) COMP_CWORD=1; _hfcache hfcache ded hfcache; echo "${COMPREPLY[@]}"
        COMP_WORDS=(hfcache prune --max) COMP_CWORD=2; _hfcache hfcache --max prune; echo "${COMPREPLY[@]}""#;
    assert_eq!(run(Fixture::new().command(bash).args(["-c", script, HFCACHE])), "dedupe\n--max-size\n");
}
