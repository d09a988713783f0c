//! The pull: the Hub's protocol, over any transport.
//!
//! ```text
//! name → commit and file list → the files wanted → for each, sources in order → the writer → the ref
//! ```
//!
//! From the top down: `calls` starts a `job`, which runs the `pipeline`. That takes a `listing`, picks what is `wanted`,
//! and has `landing` store it, or else asks the `fallback`. `workers` fetch as the `schedule` says, `api`, `range` and
//! `stream` make the requests, `retry` repeats them, `session` sends one, and `reply` waits for the `transport`.

mod api;
pub(crate) mod arriving;
mod budget;
mod call;
mod calls;
pub(crate) mod choice;
pub(crate) mod client;
mod connection_limit;
mod difference;
mod explain;
mod failure;
mod fallback;
mod headers;
mod item;
pub(crate) mod job;
mod landing;
mod listing;
mod login;
mod mirror;
pub(crate) mod options;
mod pipeline;
mod range;
mod rate;
mod reply;
mod retry;
mod room;
mod schedule;
mod session;
pub(crate) mod settings;
mod stream;
pub(crate) mod tracker;
pub(crate) mod transport;
pub(crate) mod updates;
mod wanted;
mod workers;
