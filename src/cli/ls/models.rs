//! `hfcache ls --models`.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::time::SystemTime;

use hfcache::{Model, ModelFacts, format_size, human_size};

use super::row::Row;
use crate::cli::context::Context;
use crate::cli::failure::Result;
use crate::cli::output::listing::Listing;
use crate::cli::output::printer::Format;
use crate::cli::output::record::Value::Size;
use crate::cli::output::table::Layout::{Left, Name, Right, Spare};
use crate::cli::output::text::{ago, bar, briefly_ago, count, some_of};

const BAR_CELLS: usize = 5;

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

    fn format(&self) -> &'static str {
        self.facts().map_or(self.model.format, |facts| facts.format).as_str()
    }
}

/// `985.1K` or `7.6B`, as model cards count.
pub fn parameters(number: u64) -> String {
    format_size(number).replace('G', "B").trim_end_matches(".0").to_owned()
}

/// Such as `in use, kept` or `paused at 40%`.
pub fn state(model: &Model) -> String {
    let download = model.download.as_ref().map(|it| {
        let doing = match (it.is_active, model.is_complete()) {
            (true, true) => "updating",
            (true, false) => "downloading",
            (false, true) => "update paused",
            (false, false) => "paused",
        };
        format!("{doing} {}%", u128::from(it.held_bytes) * 100 / u128::from(it.total_bytes.max(1)))
    });
    let is_broken = !model.is_complete() && download.is_none();
    let flags = [
        (is_broken, "incomplete"),
        (model.is_in_use && !model.download.as_ref().is_some_and(|it| it.is_active), "in use"),
        (model.is_kept, "kept"),
    ];
    download.into_iter().chain(flags.iter().filter(|it| it.0).map(|it| it.1.into())).collect::<Vec<_>>().join(", ")
}

fn held_bytes(model: &Model) -> u64 {
    let cached = || model.files.iter().filter(|file| file.is_cached).map(|file| file.size).sum();
    model.download.as_ref().filter(|_| !model.is_complete()).map_or_else(cached, |download| download.held_bytes)
}

fn missing(model: &Model) -> Vec<String> {
    model.missing_files().map(ToString::to_string).collect()
}

/// One line for each model, in any terminal.
fn for_people<'a>(listing: Listing<'a, Line<'a>>, lines: &[Line], now: SystemTime) -> Listing<'a, Line<'a>> {
    let largest = lines.iter().map(|line| line.model.size()).max().unwrap_or_default();
    let listing = listing
        .column("name", Name, |line| line.target.strip_prefix("model/").unwrap_or(&line.target).to_owned())
        .column("size", Right, |line| Size(line.model.size()))
        .column("", Left, move |line| bar(line.model.size(), largest, BAR_CELLS))
        .column("used", Left, move |line| line.model.last_used.map(|time| briefly_ago(time, now)));
    let has_state = lines.iter().any(|line| !state(line.model).is_empty());
    if has_state { listing.column("state", Left, |line| state(line.model)) } else { listing }
        .column("format", Spare, Line::format)
        .column("params", Spare, |line| line.facts()?.parameters.map(parameters))
        .column("architecture", Spare, |line| line.facts()?.architecture.clone())
        .column("context", Spare, |line| line.facts()?.context_length)
}

fn for_programs<'a>(listing: Listing<'a, Line<'a>>, now: SystemTime) -> Listing<'a, Line<'a>> {
    listing
        .column("id", Left, |line| line.model.name.id())
        .column("format", Left, Line::format)
        .column("size", Right, |line| Size(line.model.size()))
        .column("architecture", Left, |line| line.facts()?.architecture.clone())
        .column("parameters", Right, |line| line.facts()?.parameters)
        .column("context_length", Right, |line| line.facts()?.context_length)
        .column("complete", Left, |line| line.model.is_complete())
        .column("last_used", Left, move |line| line.model.last_used.map(|time| ago(time, now)))
        .column("state", Left, |line| state(line.model))
}

pub fn print(cx: &Context, rows: &[Row], all: &[Model], shows_layers: bool, now: SystemTime) -> Result {
    let mut per_repo = HashMap::new();
    all.iter().for_each(|model| *per_repo.entry(model.name.repo()).or_insert(0) += 1);
    let line = |model: &'_ Model| match model.name.tag() {
        // To `rm`, the bare id is the whole repo, with its GGUF models.
        None if per_repo[model.name.repo()] > 1 => model.tagged_name().id(),
        _ => model.name.id(),
    };
    let lines: Vec<_> = rows
        .iter()
        .filter_map(|row| row.model)
        .map(|model| Line { model, target: line(model), facts: OnceCell::new() })
        .collect();
    let listing = Listing::new(&lines, |line| line.target.clone());
    let listing =
        if cx.out.format() == Format::Human { for_people(listing, &lines, now) } else { for_programs(listing, now) };
    let layer = |line: &Line| cx.cache.layer_of(&line.model.snapshot).map(|layer| layer.display().to_string());
    if shows_layers { listing.column("layer", Left, layer) } else { listing }
        .field("in_use", |line| line.model.is_in_use)
        .field("kept", |line| line.model.is_kept)
        .field("download_id", |line| line.model.download.as_ref().map(|it| it.id.as_str()))
        .field("held_bytes", |line| held_bytes(line.model))
        .field("quantization", |line| line.facts()?.quantization.clone())
        .field("revision", |line| line.model.commit.as_str())
        .field("size_bytes", |line| line.model.size())
        .field("freed_bytes", |line| line.model.freed_bytes)
        .field("last_used_seconds", |line| line.model.last_used)
        .field("path", |line| line.model.path().to_string_lossy().into_owned())
        .field("missing_files", |line| missing(line.model))
        .field("target", |line| line.target.clone())
        .print(&cx.out)?;

    let is_hidden = |model: &Model| !shows_layers && cx.cache.layer_of(&model.snapshot).is_some();
    match (lines.is_empty(), all.iter().all(is_hidden)) {
        (true, true) => cx.out.line(format_args!("No model is cached in {}.", cx.cache.root().display()))?,
        (true, false) => cx.out.line("Nothing matches.")?,
        _ => {
            let free = cx.cache.free_space().map(|free| format!("; {} free on the disk", human_size(free)));
            let (models, size) = (count(lines.len(), "model"), human_size(super::size_of(rows)));
            cx.out.line("")?;
            cx.out.line(format_args!("{models}, {size} in all{}.", free.unwrap_or_default()))?;
        }
    }
    if lines.is_empty() && all.iter().any(is_hidden) {
        cx.out.hint(format_args!("{} lists the models of the layers too", cx.command("ls --models --layers")));
    }
    for Line { model, facts, .. } in &lines {
        if !model.is_complete() && model.download.is_none() && cx.out.format() == Format::Human {
            cx.out.warn(format_args!("{} is incomplete: it lacks {}", model.name, some_of(missing(model))));
        }
        match facts.get() {
            Some(Err(error)) => cx.out.warn(cx.relative(&error.to_string())),
            Some(Ok(facts)) => facts.warning.iter().for_each(|warning| cx.out.warn(cx.relative(warning))),
            None => {}
        }
    }
    Ok(())
}

/// What a repo offers.
#[cfg(feature = "hub")]
pub fn print_offers(cx: &Context, models: &[Model]) -> Result {
    // To `download`, the bare id is the whole repo.
    let id = |model: &Model| model.tagged_name().id();
    Listing::new(models, id)
        .column("id", Left, id)
        .column("format", Left, |model| model.format.as_str())
        .column("size", Right, |model| Size(model.size()))
        .column("download", Right, |model| if model.is_complete() { "-".into() } else { Size(model.download_bytes) })
        .field("complete", Model::is_complete)
        .field("revision", |model| model.commit.as_str())
        .field("size_bytes", Model::size)
        .field("download_bytes", |model| model.download_bytes)
        .field("files", |model| model.files.iter().map(|file| file.name.to_string()).collect::<Vec<_>>())
        .print(&cx.out)?;
    if models.is_empty() { cx.out.line("The repo has no weights in a known format.") } else { Ok(()) }
}
