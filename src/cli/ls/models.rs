//! `hfcache ls --models`.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use hfcache::{Model, ModelFacts, format_size};

use super::row::Row;
use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::listing::Listing;
use crate::cli::output::printer::Format;
use crate::cli::output::table::Layout::{Left, Right};
use crate::cli::output::text::{ago, count, some_of};

struct Line<'a> {
    model: &'a Model,
    /// What `rm` takes for this model alone.
    target: String,
    /// Read only for a format that prints them.
    facts: OnceCell<hfcache::Result<ModelFacts>>,
}

impl Line<'_> {
    fn facts(&self) -> Option<&ModelFacts> {
        self.facts.get_or_init(|| self.model.facts()).as_ref().ok()
    }
}

/// `985.1K` or `7.6B`, as model cards count.
fn parameters(number: u64) -> String {
    format_size(number).replace('G', "B").trim_end_matches(".0").to_owned()
}

fn missing(model: &Model) -> Vec<String> {
    model.missing_files().map(ToString::to_string).collect()
}

pub fn print(cx: &Context, rows: &[Row], all: &[Model], shows_layers: bool, now: SystemTime) -> Result {
    let mut per_repo = HashMap::new();
    all.iter().for_each(|model| *per_repo.entry(model.name.repo()).or_insert(0) += 1);
    let line = |model: &'_ Model| match model.name.tag() {
        // To `rm`, the bare id is the whole repo, with its GGUF models.
        None if per_repo[model.name.repo()] > 1 => format!("{}:{}", model.name.id(), model.format),
        _ => model.name.id(),
    };
    let lines: Vec<_> = rows
        .iter()
        .filter_map(|row| row.model)
        .map(|model| Line { model, target: line(model), facts: OnceCell::new() })
        .collect();
    let listing = Listing::new(&lines, |line| line.target.clone())
        .column("id", Left, |line| line.model.name.id())
        .column("format", Left, |line| line.facts().map_or(line.model.format, |facts| facts.format).as_str())
        .column("size", Right, |line| format_size(line.model.size()))
        .column("architecture", Left, |line| line.facts()?.architecture.clone());
    let listing = match cx.out.format() {
        Format::Human => listing.column("params", Right, |line| line.facts()?.parameters.map(parameters)).column(
            "context",
            Right,
            |line| line.facts()?.context_length,
        ),
        _ => listing
            .column("parameters", Right, |line| line.facts()?.parameters)
            .column("context_length", Right, |line| line.facts()?.context_length)
            .column("complete", Left, |line| line.model.is_complete()),
    };
    let layer = |line: &Line| cx.cache.layer_of(&line.model.snapshot).map(|layer| layer.display().to_string());
    let listing = if shows_layers { listing.column("layer", Left, layer) } else { listing };
    listing
        .column("last_used", Left, move |line| line.model.last_used.map(|time| ago(time, now)))
        .field("quantization", |line| line.facts()?.quantization.clone())
        .field("revision", |line| line.model.commit.as_str())
        .field("size_bytes", |line| line.model.size())
        .field("freed_bytes", |line| line.model.freed_bytes)
        .field("last_used_seconds", |line| line.model.last_used)
        .field("path", |line| line.model.path().to_string_lossy().into_owned())
        .field("missing_files", |line| missing(line.model))
        .field("target", |line| line.target.clone())
        .print(&cx.out)?;

    let repos: HashSet<_> = lines.iter().map(|line| line.model.name.repo()).collect();
    let is_hidden = |model: &Model| !shows_layers && cx.cache.layer_of(&model.snapshot).is_some();
    match (lines.is_empty(), all.iter().all(is_hidden)) {
        (true, true) => cx.out.line(format_args!("No model is cached in {}.", cx.cache.root().display()))?,
        (true, false) => cx.out.line("Nothing matches.")?,
        _ => cx.out.line("").and_then(|()| {
            cx.out.line(format_args!("{} in {}.", count(lines.len(), "model"), count(repos.len(), "repo")))
        })?,
    }
    if lines.is_empty() && all.iter().any(is_hidden) {
        cx.out.hint(format_args!("{} lists the models of the layers too", cx.command("ls --models --layers")));
    }
    for Line { model, facts, .. } in &lines {
        if !model.is_complete() && cx.out.format() == Format::Human {
            cx.out.warn(format_args!("{} is incomplete: it lacks {}", model.name, some_of(missing(model))));
        }
        if let Some(Err(error)) = facts.get() {
            cx.out.warn(cx.relative(&error.to_string()));
        }
    }
    Ok(())
}

/// What a repo offers.
#[cfg(feature = "hub")]
pub fn print_offers(cx: &Context, models: &[Model]) -> Result {
    let id = |model: &Model| match model.name.tag() {
        // To `download`, the bare id is the whole repo.
        None => format!("{}:{}", model.name.id(), model.format),
        _ => model.name.id(),
    };
    Listing::new(models, id)
        .column("id", Left, id)
        .column("format", Left, |model| model.format.as_str())
        .column("size", Right, |model| format_size(model.size()))
        .column(
            "download",
            Right,
            |model| if model.is_complete() { "-".into() } else { format_size(model.download_bytes) },
        )
        .field("complete", Model::is_complete)
        .field("revision", |model| model.commit.as_str())
        .field("size_bytes", Model::size)
        .field("download_bytes", |model| model.download_bytes)
        .field("files", |model| model.files.iter().map(|file| file.name.to_string()).collect::<Vec<_>>())
        .print(&cx.out)?;
    if models.is_empty() { cx.out.line("The repo has no weights in a known format.") } else { Ok(()) }
}
