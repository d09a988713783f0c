//! Which files a held model needs from a newer commit.

use std::collections::HashSet;

use super::needs;
use super::revision::Sizes;
use super::select::gguf::is_companion;
use super::select::part::{FileRole, Part, Selection};

/// The files to add to those of `old` that upstream still has, now that the model is `new`.
#[derive(Default)]
pub struct Additions {
    /// The model does not load without them, or they are new upstream.
    pub wanted: Vec<String>,
    /// Nothing tells whether these are new, or were left out. They come along if anything else has changed.
    pub unsure: Vec<String>,
}

/// `old_list` is the old commit's file list. What it has, and `old` does not hold, the user has left out.
pub fn additions(
    old: &Selection,
    new: &Selection,
    old_list: Option<&Sizes>,
    is_upstream: &dyn Fn(&str) -> bool,
) -> Additions {
    let held: HashSet<&str> = old.listed().map(|part| &*part.name).collect();
    let is_new =
        |name: &str| old_list.map(|list| list.binary_search_by(|(other, _)| other.as_str().cmp(name)).is_err());
    let is_wanted = |part: &Part| match part.role {
        FileRole::Weights => true,
        FileRole::Support => held.contains(&*part.name) || is_new(&part.name) == Some(true),
        role => {
            let own: Vec<&Part> = old.listed().filter(|other| other.role == role).collect();
            let had_none = || old_list.is_some_and(|list| !list.iter().any(|(name, _)| is_companion(name)));
            if own.is_empty() { had_none() } else { !own.iter().all(|other| is_upstream(&other.name)) }
        }
    };
    let wanted: HashSet<&str> = new.listed().filter(|part| is_wanted(part)).map(|part| &*part.name).collect();
    let mut loadable = new.clone();
    needs::restrict(&mut loadable, &|name| wanted.contains(name));
    let needed: HashSet<&str> = loadable.parts.iter().map(|part| &*part.name).collect();
    let mut additions = Additions::default();
    for part in new.listed().filter(|part| !held.contains(&*part.name)) {
        if needed.contains(&*part.name) {
            additions.wanted.push(part.name.to_string());
        } else if part.role == FileRole::Support && old_list.is_none() {
            additions.unsure.push(part.name.to_string());
        }
    }
    additions
}
