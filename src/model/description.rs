//! A model as an app sees it.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::select::part::{FileRole, ModelFormat, Selection};
use crate::base::names::model::ModelName;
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
    /// The weights in order, then the projector or the supporting files.
    pub files: Vec<ModelFile>,
    /// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
    pub is_fallback: bool,
    /// When it was last used. Only [`Cache::list_models`](crate::Cache::list_models) sets it.
    pub last_used: Option<SystemTime>,
    /// The bytes that removing it would free. Only [`Cache::list_models`](crate::Cache::list_models) sets it.
    pub freed_bytes: u64,
    /// For a model that comes from a tree: the bytes to fetch, without those that are on disk under any name.
    pub download_bytes: u64,
}

impl Model {
    /// `state_of` gives a listed file's size, and whether it is cached.
    pub(super) fn new(
        name: ModelName,
        selection: &Selection,
        snapshot: &Path,
        state_of: &dyn Fn(&RepoPath) -> (u64, bool),
    ) -> Self {
        let describe = |(part, name): (&super::select::part::Part, RepoPath)| {
            let (size, is_cached) = if part.is_listed { state_of(&name) } else { (0, false) };
            ModelFile { name, role: part.role, size, is_cached }
        };
        let files = selection.parts.iter().filter_map(|part| Some((part, part.name.parse().ok()?)));
        Self {
            name,
            format: selection.format,
            commit: snapshot.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            snapshot: snapshot.to_owned(),
            files: files.map(describe).collect(),
            is_fallback: false,
            last_used: None,
            freed_bytes: 0,
            download_bytes: 0,
        }
    }

    /// What to give the loader: the first GGUF shard, the ONNX file or Core ML package, or else the weights' folder.
    pub fn path(&self) -> PathBuf {
        let Some(first) = self.files.first().map(|file| self.path_of(file)) else { return self.snapshot.clone() };
        let is_package =
            |path: &&Path| path.extension().is_some_and(|ending| ending == "mlpackage" || ending == "mlmodelc");
        match self.format {
            ModelFormat::Gguf | ModelFormat::Onnx => first,
            ModelFormat::Diffusers => self.snapshot.clone(),
            ModelFormat::CoreMl => {
                let inside = first.ancestors().take_while(|path| *path != self.snapshot);
                inside.filter(is_package).last().unwrap_or(&first).to_owned()
            }
            _ => first.parent().unwrap_or(&self.snapshot).to_owned(),
        }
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
