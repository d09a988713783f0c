//! A repo's blobs, as a scan found them.

use std::path::PathBuf;

use super::route::Route;
use crate::base::names::hash::{Etag, XetHash};
use crate::disk::layout;
use crate::fs::{Name, Stat};

#[derive(Debug)]
pub(crate) struct Blob {
    pub name: Name,
    /// Of the content. For a link that leads to no file, of the link.
    pub stat: Stat,
    pub link: Option<Box<BlobLink>>,
}

#[derive(Debug)]
pub(crate) enum BlobLink {
    /// The layout's own link into the shared store.
    Shared(XetHash),
    Odd(Route),
}

impl Blob {
    pub fn etag(&self) -> Option<Etag> {
        Etag::from_file_name(self.name.as_str())
    }

    pub fn has_etag(&self) -> bool {
        crate::base::names::hash::is_etag(self.name.as_bytes())
    }

    pub fn route(&self) -> Option<&Route> {
        if let BlobLink::Odd(route) = self.link.as_deref()? { Some(route) } else { None }
    }

    pub fn shared(&self) -> Option<&XetHash> {
        match self.link.as_deref()? {
            BlobLink::Shared(hash) => Some(hash),
            BlobLink::Odd(route) => route.shared.as_ref(),
        }
    }

    pub fn size(&self) -> u64 {
        if self.stat.is_file() { self.stat.size } else { 0 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Blobs {
    pub folder: Name,
    /// Sorted by name.
    pub list: Vec<Blob>,
    /// The start of each name, so that a search among many touches little memory.
    pub(super) prefixes: Vec<u64>,
}

/// The first eight bytes of a name, as a number that sorts as they do.
pub(super) fn prefix(name: &[u8]) -> u64 {
    let (mut bytes, length) = ([0; 8], name.len().min(8));
    bytes[..length].copy_from_slice(&name[..length]);
    u64::from_be_bytes(bytes)
}

impl Blobs {
    pub fn index_of(&self, name: &[u8]) -> Option<usize> {
        let prefix = prefix(name);
        let first = self.prefixes.partition_point(|&other| other < prefix);
        // Hashes differ within their prefix. A mirror's etags may not.
        let is_unique = self.prefixes.get(first + 1) != Some(&prefix);
        let candidates = self.list.get(first..if is_unique { first + 1 } else { self.list.len() })?;
        Some(first + candidates.binary_search_by(|blob| blob.name.as_bytes().cmp(name)).ok()?)
    }

    pub fn path(&self, blob: &Blob) -> PathBuf {
        layout::join(self.folder.as_path(), &[blob.name.as_path()])
    }
}
