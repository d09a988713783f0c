//! What the cache needs beside a pulled file, to serve it later without upstream: the file list and the ref.

use hfcache::{Control, DownloadOptions, Hub, RefName, RepoPath, Update, UpdateState};

use super::catalog::{Catalog, View};
use super::locked;

/// `path` has just been stored at the view's commit.
pub fn record(catalog: &Catalog, hub: &Hub, view: &View, path: &RepoPath) -> hfcache::Result<()> {
    let (cache, control) = (hub.cache(), Control::new());
    if cache.read_tree(&view.repo, &view.commit)?.is_none() {
        cache.write_tree(&view.repo, &view.commit, &view.listing.tree, &control)?;
    }
    let mut pins = locked(&view.listing.asked_as).clone();
    let (main, cached) = (RefName::default(), |name: &RefName| cache.read_ref(&view.repo, name));
    // The client may have asked another server what `main` is.
    if !pins.contains_key(&main) && cached(&main)?.as_ref() != Some(&view.commit) {
        let now = catalog.view(&view.repo, &main.clone().into()).ok().and_then(|now| now.pin.clone());
        pins.extend(now.filter(|pin| *pin.commit() == view.commit).map(|pin| (main, pin)));
    }
    for (name, pin) in pins {
        let updates = || cache.updates_in_tree(&view.repo, &name, &view.commit, &view.listing.tree, &control);
        let may_move = match cached(&name)? {
            None => true,
            Some(current) => current != view.commit && !updates()?.iter().any(is_loss),
        };
        if may_move {
            // The file is here, so all that this does is to move the ref, with the files that have not changed.
            hub.download_file(&view.repo, &pin.into(), path, DownloadOptions::new().for_others(true), &control)?;
        }
    }
    Ok(())
}

/// Whether moving the ref would take something from those who use it offline. A client's request must not do that.
fn is_loss(update: &Update) -> bool {
    match update.state {
        UpdateState::Incidental => false,
        UpdateState::Changed => update.download_bytes > 0,
        _ => true,
    }
}
