//! A blocking client for the Hub, built on the public writer.
//!
//! From the top down: `file` and `snapshot` decide what to fetch, `engine` shares the work out as `board` says, `api`,
//! `range` and `transfer` make the requests, `retry` repeats them, `session` sends one, and `socket` waits for its bytes.

pub(crate) mod api;
pub(crate) mod board;
pub(crate) mod budget;
pub(crate) mod choice;
pub(crate) mod client;
pub(crate) mod engine;
pub(crate) mod explain;
pub(crate) mod failure;
pub(crate) mod fetch;
pub(crate) mod file;
pub(crate) mod folder;
pub(crate) mod gauge;
pub(crate) mod headers;
pub(crate) mod job;
pub(crate) mod login;
pub(crate) mod models;
pub(crate) mod options;
pub(crate) mod pool;
pub(crate) mod proxy;
pub(crate) mod range;
pub(crate) mod rate;
pub(crate) mod reply;
pub(crate) mod resume;
pub(crate) mod retry;
pub(crate) mod session;
pub(crate) mod settings;
pub(crate) mod snapshot;
pub(crate) mod socket;
pub(crate) mod tls;
pub(crate) mod transfer;
pub(crate) mod updates;
