//! Refusing a destination that is plainly not the root of a cache.

use std::path::{Component, Path};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::{Choices, Folder};
use crate::base::names::repo::Repo;
use crate::fs;
use crate::read::cache::Cache;

fn refusal(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::cannot(ErrorKind::InvalidArgument, "copy to", path, cause)
}

/// Fails for what `scp` or a browser would take for a place on another machine.
pub(super) fn require_local(typed: &Path) -> Result<()> {
    let Some(Component::Normal(first)) = typed.components().next() else { return Ok(()) };
    let first = first.to_string_lossy();
    let what = match first.split_once(':') {
        Some((scheme, _)) if scheme.len() > 1 && typed.to_string_lossy().starts_with(&format!("{scheme}://")) => {
            "a URL"
        }
        Some((drive, _)) if drive.len() == 1 => "a drive of Windows",
        Some(_) => "a folder on another machine",
        None if first.starts_with(r"\\") => "a share of Windows",
        None => return Ok(()),
    };
    let advice = "mount that and give its path, or write ./ in front for a local folder of this name";
    Err(refusal(typed, format_args!("it names {what}; {advice}")))
}

/// Fails for a folder in which no client would look for repos: a file, an `HF_HOME`, or a repo's own folder.
pub(super) fn require_cache_root(cache: &Cache) -> Result<()> {
    let root = cache.root();
    if fs::find(root)?.is_some_and(|stat| stat.kind != fs::Kind::Folder) {
        return Err(refusal(root, "it is not a folder"));
    }
    if let Some(above) = root.ancestors().find(|above| has_name_of_repo(above)).and_then(Path::parent) {
        return Err(refusal(root, format_args!("it is part of a repo; the root of that cache is {}", above.display())));
    }
    if is_home(cache) {
        return Err(refusal(root, format_args!("it is an HF_HOME, whose cache is {}", root.join("hub").display())));
    }
    Ok(())
}

fn has_name_of_repo(path: &Path) -> bool {
    path.file_name().and_then(|name| name.to_str()).is_some_and(|name| Repo::from_folder_name(name).is_ok())
}

fn is_home(cache: &Cache) -> bool {
    let (root, choices) = (cache.root(), Choices { environment: cache.environment().clone(), ..Choices::default() });
    let is_set_as = |folder| {
        let setting = choices.folder(folder).ok().flatten();
        setting.is_some_and(|setting| fs::future_real_path(&setting.value) == fs::future_real_path(root))
    };
    // Some people point both variables at one folder, or keep a cache there for an older client.
    let holds_repos = || root.read_dir().into_iter().flatten().flatten().any(|entry| has_name_of_repo(&entry.path()));
    let looks_like_home = is_set_as(Folder::Home)
        || root.ends_with(".cache/huggingface")
        || root.join("hub").is_dir()
        || ["token", "stored_tokens"].iter().any(|name| root.join(name).is_file());
    looks_like_home && !is_set_as(Folder::Hub) && !holds_repos()
}
