//! The Hub, for the commands that ask it.

use hfcache::{Repo, Revision, Tree};

use super::{Context, Result};

#[cfg(feature = "hub")]
pub fn open(cx: &Context, token: Option<&str>, workers: usize) -> Result<hfcache::Hub> {
    let mut options = hfcache::HubOptions::new();
    if let Some(token) = token {
        options.token(token);
    }
    Ok(hfcache::Hub::new(&cx.cache, options.workers(workers))?)
}

#[cfg(feature = "hub")]
pub fn tree(cx: &Context, token: Option<&str>, repo: &Repo, revision: &Revision) -> Result<Tree> {
    let hub = open(cx, token, 1)?;
    Ok(cx.work("Listing", |control| hub.tree(repo, revision, control))?)
}

#[cfg(not(feature = "hub"))]
pub fn tree(_: &Context, _: Option<&str>, _: &Repo, _: &Revision) -> Result<Tree> {
    Err(super::Failure::failed("--remote needs the Hub client, and this hfcache was built without the `hub` feature"))
}
