//! What a download's workers share out.

use std::collections::HashMap;

use crate::base::names::hash::EtagKind;
use crate::write::content::Content;
use crate::write::download::DownloadFile;

/// A file up to this size costs one request.
pub const LARGEST_SINGLE_REQUEST: u64 = 4 << 20;

/// Only ranges can be read as they arrive, so a file that is passed on comes in ranges above this size.
const LARGEST_HELD_BACK: u64 = 64 << 10;

/// Files with the same bytes. They are one item, since a second would only wait for the first one's lock.
pub struct Item<'a> {
    /// It stays out of the shared store if any of the files needs that.
    pub content: Content,
    pub files: Vec<&'a DownloadFile>,
    is_passed_on: bool,
}

/// Without a hash, nothing would show that ranges from different replies belong together.
pub fn is_ranged(content: &Content, is_passed_on: bool) -> bool {
    let largest_single = if is_passed_on { LARGEST_HELD_BACK } else { LARGEST_SINGLE_REQUEST };
    content.size > largest_single && content.etag.kind() != EtagKind::Opaque
}

impl Item<'_> {
    pub fn is_ranged(&self) -> bool {
        is_ranged(&self.content, self.is_passed_on)
    }
}

/// The largest come first, so that the download does not end with one worker on a large file.
pub fn items<'a>(files: &[&'a DownloadFile], is_passed_on: bool) -> Vec<Item<'a>> {
    let (mut items, mut indexes) = (Vec::new(), HashMap::new());
    for &file @ DownloadFile { content, .. } in files {
        let index = *indexes.entry((content.size, &content.etag)).or_insert(items.len());
        if index == items.len() {
            items.push(Item { content: content.clone(), files: Vec::new(), is_passed_on });
        }
        items[index].content.stays_in_repo |= content.stays_in_repo;
        items[index].files.push(file);
    }
    items.sort_unstable_by(|a, b| (b.content.size, &a.content.etag).cmp(&(a.content.size, &b.content.etag)));
    items
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_files_are_one_item_and_the_largest_is_first() {
        let file = |(name, etag, size, stays_in_repo): (&str, &str, u64, bool)| {
            DownloadFile::new(
                name.parse().unwrap(),
                Content { stays_in_repo, ..Content::new(etag.parse().unwrap(), size) },
            )
        };
        let files = [("a", "x", 1, false), ("b", "y", 9, false), ("c", "x", 1, true)].map(file);
        let summary = |item: &Item| (item.content.size, item.files.len(), item.content.stays_in_repo);
        assert_eq!(
            items(&files.each_ref(), false).iter().map(summary).collect::<Vec<_>>(),
            [(9, 1, false), (1, 2, true)]
        );
    }
}
