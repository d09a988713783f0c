//! The models of one revision: those that upstream offers, and those that the snapshot holds.

use std::collections::HashSet;
use std::path::Path;

use super::needs;
use super::select::fit::{self, Fit};
use super::select::gguf::{self, is_gguf};
use super::select::kind::{Kind, kind_of};
use super::select::tags::Listed;
use super::select::words::has_word;
use super::select::{self};
use super::stored::Stored;
pub use super::stored::is_lfs_pointer;
use crate::base::names::hash::Commit;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::store::Store;
use crate::disk::tree::{self, Tree};

/// A path that is text, and that a [`RepoPath`] spells the same way. Other files belong to no model.
pub fn as_name(path: &Path) -> Option<&str> {
    let is_odd = |name: &str| name.bytes().any(|byte| matches!(byte, b':' | b'\\')) || cfg!(windows);
    path.to_str().filter(|name| !is_odd(name) || RepoPath::new(name).is_ok())
}

/// Files with their sizes, sorted by name.
pub type Sizes = Vec<(String, u64)>;

fn size_in(sizes: &[(impl AsRef<str>, u64)], name: &str) -> Option<u64> {
    sizes.binary_search_by(|(other, _)| other.as_ref().cmp(name)).ok().map(|at| sizes[at].1)
}

pub fn sizes_in(tree: &Tree) -> Vec<(&str, u64)> {
    tree.iter().filter_map(|(path, entry)| Some((as_name(path.as_path())?, entry.size))).collect()
}

/// The models in a commit's whole file list. An index is read from the first of `snapshots` that has it.
pub fn offered<'a>(repo: &Repo, files: &'a [(impl AsRef<str>, u64)], snapshots: &[&Path]) -> Vec<Listed<'a>> {
    let names: Vec<&str> = files.iter().map(|(name, _)| name.as_ref()).collect();
    let size_of = &|name: &str| size_in(files, name).unwrap_or(0);
    select::models(repo, &names, &Stored { snapshots, held: None, size_of, is_whole_list: true })
}

/// One snapshot of a repo.
#[derive(Clone, Copy)]
pub struct Snapshot<'a> {
    pub store: &'a Store,
    pub repo: &'a Repo,
    pub path: &'a Path,
}

impl Snapshot<'_> {
    /// The files that `selects` picks from its cached file list.
    pub fn upstream_files(&self, selects: &dyn Fn(&str) -> bool) -> Option<Sizes> {
        let commit = Commit::from_hex(self.path.file_name()?.to_str()?)?;
        let is_selected = |name: &str| selects(name) && as_name(name.as_ref()).is_some();
        tree::read_sizes(&self.store.layout().repo(self.repo).tree(&commit), &is_selected)
    }

    /// Whether upstream has a model that `tag` fits better than it does `model`. `None` with no cached file list.
    pub fn has_better_fit(&self, tag: &str, model: &Listed, fit: Fit) -> Option<bool> {
        let may_be_rival = |name: &str| {
            !model.selection.is_gguf()
                || (is_gguf(name) && name.to_ascii_uppercase().contains(&tag.to_ascii_uppercase()))
        };
        let files = self.upstream_files(&may_be_rival)?;
        let upstream = offered(self.repo, &files, &[self.path]);
        let (best, positions) = fit::fitting(upstream.iter(), Some(tag));
        let is_it = |at: &usize| upstream[*at].selection.identity() == model.selection.identity();
        Some(best < fit && !positions.is_empty() && !positions.iter().any(is_it))
    }

    /// The models of which it holds weights. `held` is sorted.
    ///
    /// Where the file list is cached, it decides, so that a name means the same whichever files are here. Reading it
    /// costs more than the rest of a lookup, and most models are told without it.
    pub fn models<'p>(&self, held: &[&'p str], size_of: &dyn Fn(&str) -> u64) -> Vec<Listed<'p>> {
        let stored = Stored { snapshots: &[self.path], held: Some(held), size_of, is_whole_list: false };
        let mut models = select::models(self.repo, held, &stored);
        let is_plain = |Listed { selection, .. }: &Listed| match selection.is_gguf() {
            true => gguf::is_plainly_named(self.repo, selection.first_file()),
            false => needs::is_plainly_whole(selection) && !has_word(self.repo.id(), &["gguf"]),
        };
        match (!models.iter().all(is_plain)).then(|| self.rivals_and_needs(&models, held)).flatten() {
            Some(upstream) if !upstream.is_empty() || !models.iter().all(|it| it.selection.is_gguf()) => {
                models = self.models_by_list(&upstream, &stored, held);
            }
            Some(_) => {}
            None => models.iter_mut().for_each(|model| needs::add_missing_half(&mut model.selection, &stored)),
        }
        models.iter_mut().for_each(|model| needs::discount_placeholders(&mut model.selection, &stored));
        models
    }

    /// The files upstream that are not held, and that bear on the held models.
    fn rivals_and_needs(&self, models: &[Listed], held: &[&str]) -> Option<Sizes> {
        let (ggufs, others): (Vec<&Listed>, Vec<_>) = models.iter().partition(|model| model.selection.is_gguf());
        let quantizations: HashSet<Option<String>> =
            ggufs.iter().map(|model| select::tags::quantization_in(model.selection.first_file())).collect();
        // A projector that is held serves, whichever one upstream would choose.
        let is_rival = |name: &str| {
            let upper_case = name.to_ascii_uppercase();
            let may_share = |own: &Option<String>| own.as_ref().is_none_or(|own| upper_case.contains(own));
            (!others.is_empty() || quantizations.len() > 8 || quantizations.iter().any(may_share))
                && !gguf::is_companion(name)
        };
        let bears = |name: &str| {
            if is_gguf(name) { is_rival(name) } else { !others.is_empty() && kind_of(name) != Kind::Documentation }
        };
        self.upstream_files(&|name| bears(name) && held.binary_search(&name).is_err())
    }

    fn models_by_list(&self, upstream: &Sizes, stored: &Stored, held: &[&str]) -> Vec<Listed<'static>> {
        let mut names: Vec<&str> = upstream.iter().map(|(name, _)| name.as_str()).chain(held.iter().copied()).collect();
        names.sort_unstable();
        let size_of = &|name: &str| size_in(upstream, name).unwrap_or_else(|| (stored.size_of)(name));
        let mut models = select::models(self.repo, &names, &Stored { size_of, is_whole_list: true, ..*stored });
        let is_held = |name: &str| held.binary_search(&name).is_ok();
        models.retain(|model| model.selection.weights().any(|part| is_held(&part.name)));
        models.iter_mut().for_each(|model| needs::restrict(&mut model.selection, &is_held));
        // An encoder that two models share is no reason to list the one that was never fetched.
        let held_weights = |model: &Listed| -> Vec<String> {
            model.selection.weights().filter(|part| part.is_listed).map(|part| part.name.to_string()).collect()
        };
        let has_all_weights = |model: &Listed| model.selection.weights().all(|part| part.is_listed);
        let mut claimed: HashSet<String> =
            models.iter().filter(|it| has_all_weights(it)).flat_map(held_weights).collect();
        models.retain(|model| {
            has_all_weights(model)
                || held_weights(model).into_iter().filter(|it| claimed.insert(it.clone())).count() > 0
        });
        models.into_iter().map(Listed::into_owned).collect()
    }
}
