//! A model as an app sees it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::select::fit::ModelKey;
use super::select::kind::{self, PIPELINE_INDEX};
use super::select::part::{FileRole, ModelFormat, Part, Selection};
use super::select::tags::Listed;
use super::select::words::{extension, split_folder};
use crate::base::names::model::ModelName;
use crate::base::names::repo::Repo;
use crate::base::repo_path::RepoPath;
use crate::disk::layout;

/// One file of a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelFile {
    /// Its path in the repo. For a diffusers component of which nothing is known, that of its folder.
    pub name: RepoPath,
    /// What it is to the model.
    pub role: FileRole,
    /// Its size in bytes. Zero for a missing file, unless the model comes from a tree.
    pub size: u64,
    /// Whether the snapshot has it.
    pub is_cached: bool,
}

/// The files of one revision that load together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Model {
    /// The name that it is listed under, whichever way it was asked for.
    pub name: ModelName,
    /// Its format, as far as names tell.
    pub format: ModelFormat,
    /// The snapshot's name: its commit, unless a client named it otherwise.
    pub commit: String,
    /// `snapshots/<commit>`.
    pub snapshot: PathBuf,
    /// The weights in order, then the other files.
    pub files: Vec<ModelFile>,
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    pub is_fallback: bool,
    /// When it was last used. Only [`Cache::list_models`](crate::Cache::list_models) sets it.
    pub last_used: Option<SystemTime>,
    /// The bytes that removing it would free. Only [`Cache::list_models`](crate::Cache::list_models) sets it.
    pub freed_bytes: u64,
    /// For a model that comes from a tree or is being downloaded: the bytes to fetch, without those that are on disk under any name.
    pub download_bytes: u64,
    /// The large files beside it that are of no known kind, and so are not taken.
    pub left_out: Vec<RepoPath>,
    /// Whether a program has a lease on it. Only [`Cache::list_models`](crate::Cache::list_models) sets this and the rest.
    pub is_in_use: bool,
    /// Whether it is [kept](crate::Cache::keep).
    pub is_kept: bool,
    /// The paused or running download of it, or of its next version.
    pub download: Option<ModelDownload>,
    pub(crate) key: ModelKey,
    /// What to give the loader, from the snapshot.
    pub(crate) to_load: String,
}

/// How far the download of a model has come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModelDownload {
    /// The [download's id](crate::Download::id).
    pub id: String,
    /// Whether some program is at it right now.
    pub is_active: bool,
    /// The bytes of the model that are here.
    pub held_bytes: u64,
    /// The bytes of the whole model.
    pub total_bytes: u64,
}

/// A file where the loader takes one, and otherwise the model's folder.
fn path_to_load<'s>(selection: &'s Selection) -> &'s str {
    let (first, Some(traits)) = (selection.first_file(), &selection.traits) else { return selection.first_file() };
    let has_config =
        || selection.parts.iter().any(|it| kind::is_main_config(&it.name) && split_folder(&it.name).0 == traits.folder);
    let is_file = match selection.format {
        _ if traits.is_pipeline => false,
        ModelFormat::Onnx | ModelFormat::Ggml | ModelFormat::CoreMl => true,
        ModelFormat::Other => !matches!(
            traits.format_word,
            "openvino" | "ctranslate2" | "tensorflow" | "flax" | "rust" | "paddle" | "mlc"
        ),
        _ => !traits.name.is_empty() && selection.weights().count() == 1 && !has_config(),
    };
    match is_file {
        true => kind::package_of(first).map_or(first, |(package, _)| package.trim_end_matches('/')),
        false => traits.folder.trim_end_matches('/'),
    }
}

impl Model {
    /// `state_of` gives a listed file's size, and whether it is cached.
    pub(crate) fn new(
        repo: &Repo,
        listed: &Listed,
        snapshot: &Path,
        state_of: &dyn Fn(&RepoPath) -> (u64, bool),
    ) -> Self {
        let describe = |(part, name): (&Part, RepoPath)| {
            let (size, is_cached) = if part.is_listed { state_of(&name) } else { (0, false) };
            ModelFile { name, role: part.role, size, is_cached }
        };
        let selection = &listed.selection;
        let files = selection.parts.iter().filter_map(|part| Some((part, part.name.parse().ok()?)));
        Self {
            name: Self::name_of(repo, listed),
            format: selection.format,
            commit: snapshot.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            snapshot: snapshot.to_owned(),
            files: files.map(describe).collect(),
            is_fallback: false,
            last_used: None,
            freed_bytes: 0,
            download_bytes: 0,
            left_out: selection.left_out.iter().filter_map(|name| name.parse().ok()).collect(),
            is_in_use: false,
            is_kept: false,
            download: None,
            key: ModelKey::of(listed),
            to_load: path_to_load(selection).into(),
        }
    }

    pub(crate) fn name_of(repo: &Repo, listed: &Listed) -> ModelName {
        ModelName::new(repo, (!listed.is_bare).then(|| listed.tag.clone()))
    }

    /// Its name with a tag, also where it is listed with none. Where a repo is allowed too, this means the model alone.
    pub fn tagged_name(&self) -> ModelName {
        ModelName::new(self.name.repo(), Some(self.key.tag.clone()))
    }

    /// What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by itself,
    /// or else the model's folder.
    pub fn path(&self) -> PathBuf {
        if self.to_load.is_empty() {
            self.snapshot.clone()
        } else {
            layout::join(&self.snapshot, &[self.to_load.as_ref()])
        }
    }

    /// Whether `path` may name further files of the model, and so is fetched before the model is selected again.
    pub(crate) fn is_decided_by(model: Option<&Self>, path: &RepoPath) -> bool {
        let name = path.to_string_lossy();
        let is_graph = extension(&name) == "onnx" && model.is_none_or(|model| !model.left_out.is_empty());
        kind::is_index(&name) || split_folder(&name).1 == PIPELINE_INDEX || is_graph
    }

    /// Where one of its files is, or will be.
    pub fn path_of(&self, file: &ModelFile) -> PathBuf {
        layout::join(&self.snapshot, &[file.name.as_path()])
    }

    /// The paths of its weights, in order.
    pub fn shards(&self) -> Vec<PathBuf> {
        self.weights().map(|file| self.path_of(file)).collect()
    }

    /// The path of its projector, if it has one.
    pub fn projector(&self) -> Option<PathBuf> {
        self.files.iter().find(|file| file.role == FileRole::Projector).map(|file| self.path_of(file))
    }

    /// The bytes of its files.
    pub fn size(&self) -> u64 {
        self.files.iter().map(|file| file.size).fold(0, u64::saturating_add)
    }

    /// Whether all its files are cached.
    pub fn is_complete(&self) -> bool {
        self.missing_files().next().is_none()
    }

    /// The files that it lacks.
    pub fn missing_files(&self) -> impl Iterator<Item = &RepoPath> {
        self.files.iter().filter(|file| !file.is_cached).map(|file| &file.name)
    }

    pub(crate) fn weights(&self) -> impl Iterator<Item = &ModelFile> {
        self.files.iter().filter(|file| file.role == FileRole::Weights)
    }
}

/// The first few of some names, for a message.
pub(crate) fn some_of(names: impl Iterator<Item = impl Display>) -> String {
    first_few(names.map(|name| name.to_string()).collect())
}

fn first_few(mut names: Vec<String>) -> String {
    const SHOWN: usize = 40;
    if names.len() > SHOWN {
        let more = format!("and {} more", names.len() - SHOWN);
        names.truncate(SHOWN);
        names.push(more);
    }
    names.join(", ")
}
