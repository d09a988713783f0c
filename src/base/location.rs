//! Where the cache is, which switches are on, and what set each.

use std::collections::HashMap;
use std::env::consts::OS;
use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::error::{Context, Error, Result};

/// The folders of the ecosystem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Folder {
    /// The parent of the others by default, and of the token file.
    Home,
    /// The cache of repos: the root.
    Hub,
    /// Files that libraries derive or fetch themselves.
    Assets,
    /// What `hf_xet` keeps to speed up uploads.
    Xet,
}

/// The on/off settings of the ecosystem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Switch {
    /// Write copies into snapshots, and no links.
    DisableSymlinks,
    /// The app should not warn when the file system forces copies.
    DisableSymlinksWarning,
    /// Keep new files out of the shared store.
    DisableSharedBlobs,
    /// Make no request.
    Offline,
    /// Begin a write even if the disk reports too little room. APFS leaves out the space that it would purge.
    DisableSpaceCheck,
    /// Copy what a download takes from a layer, so that it outlasts the layer. By default it is linked.
    CopyFromLayers,
}

impl Switch {
    fn variables(self) -> &'static [&'static str] {
        match self {
            Self::DisableSymlinks => &["HF_HUB_DISABLE_SYMLINKS"],
            Self::DisableSymlinksWarning => &["HF_HUB_DISABLE_SYMLINKS_WARNING"],
            Self::DisableSharedBlobs => &["HF_HUB_DISABLE_SHARED_BLOBS", "HF_HUB_DISABLE_XET"],
            Self::Offline => &["HF_HUB_OFFLINE", "TRANSFORMERS_OFFLINE"],
            Self::DisableSpaceCheck => &["HFCACHE_DISABLE_SPACE_CHECK"],
            Self::CopyFromLayers => &["HFCACHE_COPY_FROM_LAYERS"],
        }
    }
}

/// What decided a setting. It prints as `default`, `option` or the variable's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// Nothing set it.
    Default,
    /// The caller.
    Option,
    /// This environment variable.
    Variable(&'static str),
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Default => "default",
            Self::Option => "option",
            Self::Variable(name) => name,
        })
    }
}

/// A value in force, and what set it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting<T> {
    /// The value.
    pub value: T,
    /// What set it.
    pub source: Source,
}

/// The process's variables, or those that the caller gave instead.
#[derive(Clone, Default)]
pub(crate) struct Environment(pub Option<HashMap<String, OsString>>);

/// Shows no values, since one may be a token.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.0.is_some() { "Environment(given)" } else { "Environment(process)" })
    }
}

impl Environment {
    /// An empty variable counts as unset.
    pub fn get(&self, name: &str) -> Option<OsString> {
        let value = match &self.0 {
            Some(given) => given.get(name).cloned(),
            // The standard library may panic on such a name, which `${...}` in a path can spell.
            None if name.is_empty() || name.contains(['=', '\0']) => None,
            None => std::env::var_os(name),
        };
        value.filter(|value| !value.is_empty())
    }

    pub fn first(&self, names: &[&'static str]) -> Option<Setting<OsString>> {
        names.iter().find_map(|name| Some(Setting { value: self.get(name)?, source: Source::Variable(name) }))
    }

    pub fn is_on(&self, name: &str) -> bool {
        let is_true = |value: &str| ["1", "ON", "YES", "TRUE"].iter().any(|word| value.eq_ignore_ascii_case(word));
        self.get(name).is_some_and(|value| is_true(value.to_string_lossy().trim()))
    }

    pub fn user_home(&self) -> Option<PathBuf> {
        match self.0 {
            Some(_) => self.first(&["HOME", "USERPROFILE"]).map(|home| home.value.into()),
            None => std::env::home_dir(),
        }
    }

    /// Whether the home is an app's own container, as on iOS and in the sandbox of macOS.
    fn is_in_app_container(&self, os: &str) -> bool {
        match os {
            "macos" => self.get("APP_SANDBOX_CONTAINER_ID").is_some(),
            _ => matches!(os, "ios" | "tvos" | "visionos" | "watchos"),
        }
    }

    /// Expands a leading `~` and each `$VAR`, and makes the result absolute.
    pub fn expand(&self, path: &Path) -> Result<PathBuf> {
        if path.as_os_str().is_empty() {
            return Err(Error::invalid("folder", "", "it is empty; give none to use the default"));
        }
        let expanded = shellexpand::path::full_with_context_no_errors(path, || self.user_home(), |name| self.get(name));
        Ok(std::path::absolute(&expanded).at("locate", &expanded)?.components().collect())
    }
}

/// The folder that holds `huggingface` when no variable names one: Python's, or in a container swift-huggingface's.
fn default_cache_folder(home: &Path, is_in_app_container: bool) -> PathBuf {
    let usual = home.join(".cache");
    // An app that already has models in the usual place keeps them.
    if is_in_app_container && !usual.join("huggingface/hub").is_dir() { home.join("Library/Caches") } else { usual }
}

/// What the caller set, over the environment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choices {
    pub environment: Environment,
    pub folders: HashMap<Folder, PathBuf>,
    pub switches: HashMap<Switch, bool>,
    pub layers: Option<Vec<PathBuf>>,
}

impl Choices {
    /// `None` when nothing names the folder and the user has no home.
    pub fn folder(&self, folder: Folder) -> Result<Option<Setting<PathBuf>>> {
        let environment = &self.environment;
        if let Some(path) = self.folders.get(&folder) {
            return Ok(Some(Setting { value: environment.expand(path)?, source: Source::Option }));
        }
        let (variables, name): (&[_], _) = match folder {
            Folder::Home => (&["HF_HOME"], "huggingface"),
            Folder::Hub => (&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"], "hub"),
            Folder::Assets => (&["HF_ASSETS_CACHE", "HUGGINGFACE_ASSETS_CACHE"], "assets"),
            Folder::Xet => (&["HF_XET_CACHE"], "xet"),
        };
        if let Some(named) = self.named_by(variables)? {
            return Ok(Some(named));
        }
        let parent = if folder == Folder::Home { self.user_cache()? } else { self.folder(Folder::Home)? };
        Ok(parent.map(|parent| Setting { value: parent.value.join(name), ..parent }))
    }

    fn named_by(&self, variables: &[&'static str]) -> Result<Option<Setting<PathBuf>>> {
        let Some(Setting { value, source }) = self.environment.first(variables) else { return Ok(None) };
        Ok(Some(Setting { value: self.environment.expand(value.as_ref())?, source }))
    }

    fn user_cache(&self) -> Result<Option<Setting<PathBuf>>> {
        if let Some(named) = self.named_by(&["XDG_CACHE_HOME"])? {
            return Ok(Some(named));
        }
        let Some(home) = self.environment.user_home() else { return Ok(None) };
        let value = default_cache_folder(&self.environment.expand(&home)?, self.environment.is_in_app_container(OS));
        Ok(Some(Setting { value, source: Source::Default }))
    }

    pub fn layers(&self) -> Result<Setting<Vec<PathBuf>>> {
        let (mut paths, source) = match (&self.layers, self.environment.first(&["HFCACHE_LAYERS"])) {
            (Some(given), _) => (given.clone(), Source::Option),
            (None, Some(Setting { value, source })) => (std::env::split_paths(&value).collect(), source),
            (None, None) => (Vec::new(), Source::Default),
        };
        // `HFCACHE_LAYERS=$HFCACHE_LAYERS:/data/hub` leaves an empty entry.
        paths.retain(|path| !path.as_os_str().is_empty());
        for path in &mut paths {
            *path = self.environment.expand(path)?;
        }
        Ok(Setting { value: paths, source })
    }

    pub fn switch(&self, switch: Switch) -> Setting<bool> {
        if let Some(&value) = self.switches.get(&switch) {
            return Setting { value, source: Source::Option };
        }
        match switch.variables().iter().find(|name| self.environment.is_on(name)) {
            Some(name) => Setting { value: true, source: Source::Variable(name) },
            None => Setting { value: false, source: Source::Default },
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_app_container_has_its_cache_in_library_caches_unless_it_has_models_in_the_usual_place() {
        let home = tempfile::tempdir().unwrap();
        let folder = |os, variable: &str| {
            let environment = Environment(Some([(variable.to_owned(), "org.example.app".into())].into()));
            default_cache_folder(home.path(), environment.is_in_app_container(os))
        };
        let (usual, apple) = (home.path().join(".cache"), home.path().join("Library/Caches"));
        assert_eq!(folder("ios", "OTHER"), apple);
        assert_eq!(folder("macos", "APP_SANDBOX_CONTAINER_ID"), apple);
        assert_eq!(folder("macos", "OTHER"), usual);
        assert_eq!(folder("linux", "APP_SANDBOX_CONTAINER_ID"), usual);

        std::fs::create_dir_all(usual.join("huggingface/hub")).unwrap();
        assert_eq!(folder("macos", "APP_SANDBOX_CONTAINER_ID"), usual);
    }
}
