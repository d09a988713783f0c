//! Where a link leads that does not have the layout's own form.

use std::io;
use std::path::PathBuf;

use crate::base::names::hash::XetHash;
use crate::fs::Name;

#[derive(Debug, Default)]
pub(crate) struct Route {
    /// What the link spells.
    pub spelling: PathBuf,
    /// The same, made absolute.
    pub target: Name,
    /// The entries of the cache that it passes through, spelled from the root. Removing one would break it.
    pub stops: Vec<PathBuf>,
    /// Whether the last stop is where it ends.
    pub ends_inside: bool,
    /// The shared file where it ends or, if it leads nowhere, the one that a repair would point it at.
    pub shared: Option<XetHash>,
    /// Whether it points into a layer.
    pub is_into_layer: bool,
    /// Whether that layer is missing or unplugged, so that leading nowhere is no damage.
    pub awaits_layer: bool,
    /// Why it could not be followed to its end. It may then pass through anything.
    pub obstacle: Option<io::Error>,
}

impl Route {
    /// What the link spells, with the separators of any platform understood.
    pub fn portable_spelling(&self) -> PathBuf {
        self.spelling.to_string_lossy().replace('\\', "/").into()
    }
}

/// A link that belongs to no snapshot and is no blob.
#[derive(Debug)]
pub(crate) struct UnknownLink {
    pub path: PathBuf,
    pub route: Route,
}
