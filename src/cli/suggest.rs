//! The cached names that are nearest to one that is not cached. They are only ever shown.

use hfcache::{Control, ErrorKind, Repo, RepoInfo, ScanOptions, Target};

use super::context::Context;
use super::failure::Failure;
use super::output::text::some_of;

const MOST_SUGGESTIONS: usize = 3;
const LEAST_LIKENESS: f64 = 0.7;
/// Comparing takes time by the product of two lengths.
const MOST_COMPARED_CHARACTERS: usize = 256;

fn last_part(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// From 0 to 1, for names in lower case. The last part counts alone too, since people forget whose a model is.
fn likeness(typed: &str, name: &str) -> f64 {
    let alike = strsim::normalized_damerau_levenshtein;
    let (typed_end, end) = (last_part(typed), last_part(name));
    let is_inside = typed_end.len() >= 3 && end.contains(typed_end);
    alike(typed, name).max(0.95 * alike(typed_end, end)).max(if is_inside { LEAST_LIKENESS } else { 0.0 })
}

/// The candidates whose names are nearest, the best first.
pub fn nearest<T>(typed: &str, candidates: impl IntoIterator<Item = T>, name: impl Fn(&T) -> String) -> Vec<T> {
    let fold = |name: &str| name.chars().take(MOST_COMPARED_CHARACTERS).collect::<String>().to_lowercase();
    let typed = fold(typed.trim_end_matches('/'));
    let scored = candidates.into_iter().map(|candidate| (likeness(&typed, &fold(&name(&candidate))), candidate));
    let mut near: Vec<_> = scored.filter(|(score, _)| *score >= LEAST_LIKENESS).collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(MOST_SUGGESTIONS).map(|(_, candidate)| candidate).collect()
}

pub fn nearest_repos<'a>(id: &str, repos: &'a [RepoInfo]) -> Vec<&'a Repo> {
    nearest(id, repos.iter().map(RepoInfo::repo), |repo| repo.id().into())
}

pub fn did_you_mean(names: &[impl ToString]) -> Option<String> {
    let names: Vec<_> = names.iter().map(ToString::to_string).collect();
    (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
}

/// `its revisions are …`, with their refs.
pub fn revisions_of(info: &RepoInfo) -> String {
    let named = info.revisions().iter().map(|revision| match revision.refs() {
        [] => revision.commit().to_owned(),
        refs => format!("{} ({})", revision.commit(), some_of(refs)),
    });
    match info.revisions() {
        [] => format!("{} has no cached revision", info.repo()),
        _ => format!("{} is cached at {}", info.repo(), some_of(named)),
    }
}

/// The cached files of a repo whose names are near `name`.
pub fn nearest_files(name: &str, info: &RepoInfo) -> Vec<String> {
    let files = info.revisions().iter().flat_map(|revision| revision.files());
    let names: std::collections::BTreeSet<_> = files.map(|file| file.name().to_string_lossy()).collect();
    nearest(name, names.into_iter().map(String::from), String::clone)
}

impl Context {
    /// The cached repos near `id`, or else how to see them all.
    pub fn repo_hint(&self, id: &str) -> String {
        let scan = self.cache.scan(ScanOptions::new().repos_only(true), &Control::new());
        let near = scan.ok().and_then(|scan| did_you_mean(&nearest_repos(id, scan.repos())));
        near.or_else(|| self.inner_cache_hint())
            .unwrap_or_else(|| format!("{} lists what is cached", self.command("ls")))
    }

    pub fn not_cached(&self, repo: &Repo) -> Failure {
        let message = format!("{repo} is not in the cache at {}", self.cache.root().display());
        Failure::failed(message).with_hints([self.layer_hint(repo).unwrap_or_else(|| self.repo_hint(repo.id()))])
    }

    pub fn layer_hint(&self, repo: &Repo) -> Option<String> {
        let layer = self.cache.layers().value.iter().find(|layer| layer.join(repo.folder_name()).is_dir())?;
        let layer = super::context::quote(&layer.to_string_lossy()).to_string();
        Some(format!("it is in a layer, which only --cache-dir {layer} works on"))
    }

    /// The failure of a call on a target, with the nearest names if its repo is not cached.
    pub fn explain_target(&self, target: &Target, error: hfcache::Error) -> Failure {
        let is_missing =
            |repo: &&Repo| error.kind() == ErrorKind::NotFound && !self.cache.root().join(repo.folder_name()).exists();
        match target.repo().filter(is_missing) {
            Some(repo) => self.not_cached(repo),
            None => error.into(),
        }
    }

    /// The failure of a call on `repo`, with the nearest names if the repo itself is what is missing.
    pub fn explain(&self, repo: Option<&Repo>, error: hfcache::Error) -> Failure {
        // From a listing, since some file systems find a folder in any letter case.
        let is_unlisted = |repo| {
            let scan = self.cache.scan(ScanOptions::new().repos_only(true), &Control::new());
            scan.is_ok_and(|scan| scan.repo(repo).is_none())
        };
        let is_about_folder = |repo: &Repo| error.path().is_some_and(|path| path.ends_with(repo.folder_name()));
        match repo.filter(|repo| error.kind() == ErrorKind::NotFound && is_about_folder(repo)) {
            Some(repo) if is_unlisted(repo) => self.not_cached(repo),
            _ => error.into(),
        }
    }
}
