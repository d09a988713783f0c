//! The Hub, for the commands that ask it.

use hfcache::{Commit, Repo, Revision, Tree};

use super::context::Context;
use super::failure::{Failure, Result};

/// How much of the network a download may take.
#[cfg(feature = "hub")]
#[derive(clap::Args, Default)]
pub struct NetworkArgs {
    /// The most connections to use for all files, up to 64 [default: 16]
    #[arg(long, value_name = "N")]
    connections: Option<std::num::NonZeroUsize>,

    /// The most bytes a second over all connections, such as 10MB
    #[arg(long, value_name = "RATE", value_parser = rate)]
    limit_rate: Option<u64>,
}

#[cfg(feature = "hub")]
fn rate(text: &str) -> std::result::Result<u64, String> {
    super::quantity::size(text.trim().strip_suffix("/s").unwrap_or(text))
}

#[cfg(feature = "hub")]
impl NetworkArgs {
    pub fn open(&self, cx: &Context, token: Option<&str>, workers: usize) -> Result<hfcache::Hub> {
        self.open_to_estimate(cx, token, workers, false)
    }

    /// Samples cost requests that the download would repeat, so they are taken only for somebody who reads the result.
    pub fn open_to_estimate(
        &self,
        cx: &Context,
        token: Option<&str>,
        workers: usize,
        takes_samples: bool,
    ) -> Result<hfcache::Hub> {
        let mut options = hfcache::HubOptions::new();
        options.quick_estimates(!takes_samples);
        if let Some(token) = token {
            options.token(token);
        }
        options.workers(workers).connections(self.connections.map_or(0, usize::from));
        let hub = hfcache::Hub::new(&cx.cache, &options)?;
        hub.set_rate_limit(self.limit_rate.unwrap_or(0));
        Ok(hub)
    }
}

#[cfg(feature = "hub")]
pub fn open(cx: &Context, token: Option<&str>, workers: usize) -> Result<hfcache::Hub> {
    NetworkArgs::default().open(cx, token, workers)
}

/// Such as `18.6G`, or `2.1M to fetch, of 18.6G`.
#[cfg(feature = "hub")]
pub fn cost(expected_bytes: u64, size: u64) -> String {
    let [expected, whole] = [expected_bytes, size].map(hfcache::human_size);
    if expected == whole { whole } else { format!("{expected} to fetch, of {whole}") }
}

/// Ends a command that went on after failures. The last is its error.
#[cfg(feature = "hub")]
pub fn conclude(cx: &Context, mut failures: Vec<hfcache::Error>) -> Result {
    let last = failures.pop();
    failures.iter().for_each(|error| cx.out.warn(error));
    last.map_or(Ok(()), |error| Err(error.into()))
}

/// A revision's file list, and its commit.
#[cfg(feature = "hub")]
pub fn tree(cx: &Context, token: Option<&str>, repo: &Repo, revision: &Revision) -> Result<(Commit, Tree)> {
    let hub = open(cx, token, 1)?;
    let pin = cx.ask_hub("Resolving", |control| hub.pin(repo, revision, control))?;
    if pin.source() == hfcache::PinSource::Fallback {
        let cause = match (hub.is_offline(), super::progress::is_token_refused()) {
            (true, _) => "offline mode is on",
            (_, true) => "it wants a valid token",
            _ => "it does not say what that is",
        };
        return Err(Failure::failed(format_args!("cannot ask the Hub for {repo}@{revision}: {cause}")));
    }
    let tree = cx.ask_hub("Listing", |control| hub.tree(repo, &pin.clone().into(), control))?;
    Ok((pin.commit().clone(), tree))
}

#[cfg(not(feature = "hub"))]
pub fn tree(_: &Context, _: Option<&str>, _: &Repo, _: &Revision) -> Result<(Commit, Tree)> {
    Err(Failure::failed("--remote needs the Hub client, and this hfcache was built without the `hub` feature"))
}
