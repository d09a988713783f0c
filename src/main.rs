//! The `hfcache` command.

mod cli;

fn main() -> std::process::ExitCode {
    cli::commands::main()
}
