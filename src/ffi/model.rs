//! Models.
//!
//! A model is a set of files in one revision that load together. A `model` argument is its name:
//!
//!   org/name:Q4_K_M     the one with that quantization, precision or folder, in any letter case
//!   org/name:onnx       the one in that format
//!   org/name            the one that is here, or else the repo's main model
//!   org/name:latest     the same, but a GGUF model where the repo has one
//!   org/name:TAG@REV    any of these at a ref or a commit, in place of "main"
//!
//! "hf.co/" may lead the name. The URL of one of its files is a name too, and so is a pasted "llama-cli -hf ..." or
//! "ollama run ...". To remove a model, see hfc_targets_add_model.

use std::sync::OnceLock;

use once_cell::sync::OnceCell;

use super::cache::{cache_of, hfc_cache};
use super::call::{OutError, call, call_for, call_for_effect};
use super::control::{control_of, hfc_control};
use super::download::hfc_download_options;
use super::error::hfc_status;
use super::guard::free;
use super::hub::{hfc_hub, hub_of};
use super::input::{or_default, parsed, required};
use super::model_rows::{facts_row, file_row, hfc_model_facts, hfc_model_file, hfc_model_info, model_of, model_row};
use super::output::Table;
use super::row::{copy_row, copy_rows};
use super::tree::hfc_tree;
use super::types::{Holding, Index, OneRow, Out, OutIfWanted, Owned, Rows, Shortcut, Text, kind};
use crate::base::error::Error;
use crate::model::description::Model;
use crate::model::find::ModelLookup;

/// Some models, with their files. A call that gives one model gives a list of one.
pub struct hfc_model_list {
    models: Vec<(ModelLookup, OnceCell<Table<hfc_model_facts>>)>,
    rows: OnceLock<Table<hfc_model_info>>,
    files: OnceLock<Table<hfc_model_file>>,
}

impl kind::List for hfc_model_list {}

impl hfc_model_list {
    fn new(lookups: Vec<ModelLookup>) -> Self {
        let models = lookups.into_iter().map(|lookup| (lookup, OnceCell::new())).collect();
        Self { models, rows: OnceLock::new(), files: OnceLock::new() }
    }

    fn rows(&self) -> &Table<hfc_model_info> {
        let mut next_file = 0;
        self.rows.get_or_init(|| {
            Table::new(&self.models, |(lookup, _), strings| {
                let row = model_row(lookup, next_file, strings);
                next_file += row.file_count;
                row
            })
        })
    }

    fn files(&self) -> &Table<hfc_model_file> {
        let models = self.models.iter().filter_map(|(lookup, _)| model_of(lookup));
        self.files.get_or_init(|| {
            Table::new(models.flat_map(|model| model.files.iter().map(move |file| (model, file))), file_row)
        })
    }
}

impl From<ModelLookup> for hfc_model_list {
    fn from(lookup: ModelLookup) -> Self {
        Self::new(vec![lookup])
    }
}

impl From<Vec<Model>> for hfc_model_list {
    fn from(models: Vec<Model>) -> Self {
        Self::new(models.into_iter().map(ModelLookup::from).collect())
    }
}

/// Finds a model, without the network and without writing.
///
/// The result is one model, also for a miss: either its `path` or its `problem` is set. When the ref's revision does
/// not hold the model whole, the newest that does is used, and `is_fallback` says so.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_find_model(
    cache: Option<&hfc_cache>,
    model: Text,
    out: Holding<Out<hfc_model_list>, hfc_model_info>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.find_model(&parsed("model", model)?))
}

/// Lists every cached model, whoever downloaded it. It reads no header.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_list_models(
    cache: Option<&hfc_cache>,
    control: Option<&hfc_control>,
    out: Out<hfc_model_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || cache_of(cache)?.list_models(&control_of(control)))
}

/// Lists what a repo offers, with sizes and what is here already.
///
/// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_list_models(
    hub: Option<&hfc_hub>,
    model: Text,
    control: Option<&hfc_control>,
    out: Out<hfc_model_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || hub_of(hub)?.list_models(&parsed("model", model)?, &control_of(control)))
}

/// Does the same as `hfc_hub_list_models`, from a commit's file list that you have fetched yourself.
///
/// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so ask
/// again once it is stored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_cache_models_in_tree(
    cache: Option<&hfc_cache>,
    model: Text,
    commit: Text,
    tree: Option<&hfc_tree>,
    out: Out<hfc_model_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        cache_of(cache)?.models_in_tree(
            &parsed("model", model)?,
            &parsed("commit", commit)?,
            &required("tree", tree)?.tree,
        )
    })
}

/// Downloads the files that a model lacks, and no others, and returns it.
///
/// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is used.
///
/// `HFC_ENTRY_NOT_FOUND`: the repo has no such tag. The message lists those that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_download_model(
    hub: Option<&hfc_hub>,
    model: Text,
    options: Option<&hfc_download_options>,
    control: Option<&hfc_control>,
    out: Holding<OutIfWanted<hfc_model_list>, hfc_model_info>,
    error: OutError,
) -> hfc_status {
    call_for_effect(error, out, || {
        let (hub, options) = (hub_of(hub)?, or_default(options.map(|options| &options.0)));
        hub.download_model(&parsed("model", model)?, &options, &control_of(control)).map(ModelLookup::Complete)
    })
}

/// Returns how many models it has.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_model_list_count(list: Option<&hfc_model_list>) -> Shortcut<usize> {
    list.map_or(0, |list| list.models.len())
}

/// Copies the models.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_model_list_copy(
    list: Option<&hfc_model_list>,
    first: usize,
    rows: Rows<hfc_model_info>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || list.map(|list| list.rows().starting_at(first)))
}

/// Copies the files of all the models. Each model's row says which are its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_model_list_copy_files(
    list: Option<&hfc_model_list>,
    first: usize,
    rows: Rows<hfc_model_file>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || list.map(|list| list.files().starting_at(first)))
}

/// Reads the headers and the config of one model of the list, and fills `*facts`. Pass sizeof(*facts) as `row_size`.
/// It reads no weights and no pickle.
///
/// `HFC_NOT_FOUND`: the row is that of a miss. `HFC_IO`: a header is not valid, and the message says why.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_model_list_read_facts(
    list: Option<&hfc_model_list>,
    index: Index,
    facts: OneRow<hfc_model_facts>,
    row_size: usize,
    error: OutError,
) -> hfc_status {
    call(error, || {
        required("facts", (!facts.is_null()).then_some(()))?;
        facts.cast::<u8>().write_bytes(0, row_size);
        let past_the_end = || Error::invalid("index", &index.to_string(), "it is past the end of the list");
        let (lookup, table) = required("list", list)?.models.get(index).ok_or_else(past_the_end)?;
        let read = || model_of(lookup).map_or_else(|| lookup.clone().complete()?.facts(), Model::facts);
        let table = table.get_or_try_init(|| read().map(|facts| Table::new([facts], facts_row)))?;
        copy_row(facts, row_size, || table.first());
        Ok(())
    })
}

/// Frees the list. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_model_list_free(list: Owned<hfc_model_list>) {
    free(list);
}
