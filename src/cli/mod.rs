//! Parsing and printing, on the library's public API. Each command has a file, with its arguments and a `run`.

mod assets;
mod carry;
mod change;
pub mod commands;
mod context;
mod copy;
#[cfg(feature = "hub")]
mod download;
mod duplicates;
mod env;
mod failure;
mod folder_arg;
mod folders;
mod help;
mod keep;
mod ls;
mod manual;
mod mend;
mod model;
mod output;
mod path;
mod progress;
mod prune;
mod quantity;
mod remote;
mod repo_arg;
mod rm;
mod run_with;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod suggest;
mod unfinished;
#[cfg(feature = "hub")]
mod update;
mod verify;
mod xet;
