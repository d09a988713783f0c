//! `hfcache show`.

use std::time::SystemTime;

use clap::Args;
use hfcache::{Model, ModelFacts, ModelLookup, human_size};

use super::context::Context;
use super::failure::Result;
use super::ls::models::{parameters, state};
use super::model;
use super::output::printer::Format;
use super::output::record::Record;
use super::output::table::Layout::{Left, Name, Right};
use super::output::table::Table;
use super::output::text::{ago, escape};

/// Show what a cached model is, its files, and what keeps it
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache show ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache show sentence-transformers/all-MiniLM-L6-v2 --json")]
pub struct Show {
    /// The model: org/name:TAG, or org/name
    model: String,
}

impl Show {
    pub fn run(self, cx: &Context) -> Result {
        let name = model::with_whole_hash(cx, model::parse(&self.model)?)?;
        // Only the list knows of its uses, keeps and downloads.
        let (lookup, listed) =
            (cx.cache.find_model(&name)?, cx.work("Scanning", |control| cx.cache.list_models(control))?);
        let is_arriving = |it: &&Model| {
            let has_tag = |tag: &str| it.tagged_name().tag().is_some_and(|own| own.eq_ignore_ascii_case(tag));
            it.download.is_some() && it.name.repo() == name.repo() && name.tag().is_none_or(has_tag)
        };
        let found = match lookup {
            ModelLookup::Complete(found) | ModelLookup::Incomplete(found) => found,
            _ if let Some(arriving) = listed.iter().find(is_arriving) => arriving.clone(),
            _ => return model::locate(cx, name),
        };
        let shown =
            listed.iter().find(|it| it.name.id() == found.name.id() && it.snapshot == found.snapshot).unwrap_or(&found);
        let facts = found.download.is_none().then(|| found.facts());
        let facts =
            facts.and_then(|facts| facts.inspect_err(|error| cx.out.warn(cx.relative(&error.to_string()))).ok());
        let roots = cx.cache.roots_of(&found)?;
        match cx.out.format() {
            Format::Human => print(cx, shown, facts.as_ref(), &roots),
            _ => cx.out.result("", &record(shown, facts.as_ref()).with("kept_by", roots)),
        }
    }
}

fn print(cx: &Context, model: &Model, facts: Option<&ModelFacts>, roots: &[String]) -> Result {
    let rows = [
        ("format", Some(facts.map_or(model.format, |facts| facts.format).as_str().to_owned())),
        ("architecture", facts.and_then(|facts| facts.architecture.clone())),
        ("parameters", facts.and_then(|facts| facts.parameters).map(parameters)),
        ("context length", facts.and_then(|facts| facts.context_length).map(|tokens| tokens.to_string())),
        ("quantization", facts.and_then(|facts| facts.quantization.clone())),
        ("size", Some(human_size(model.size()))),
        ("revision", Some(model.commit.clone())),
        ("last used", model.last_used.map(|time| ago(time, SystemTime::now()))),
        ("state", Some(state(model)).filter(|state| !state.is_empty())),
    ];
    let (mut about, mut files) = (Table::new([Left, Left]).indented(), Table::new([Right, Name, Left]).indented());
    rows.into_iter().filter_map(|(key, value)| Some([key.into(), value?])).for_each(|row| about.push(row));
    for (index, root) in roots.iter().enumerate() {
        about.push([if index == 0 { "stays because" } else { "" }.into(), root.clone()]);
    }
    for file in &model.files {
        let size = if file.is_cached { human_size(file.size) } else { "missing".into() };
        files.push([size, file.name.to_string(), file.role.as_str().into()]);
    }
    files.fit(cx.out.width());
    cx.out.write(|out| {
        writeln!(out, "{}", console::style(escape(&model.name.to_string())).bold())?;
        about.write(out)?;
        writeln!(out, "\nFiles, in {}", escape(&model.snapshot.to_string_lossy()))?;
        files.write(out)
    })
}

fn record(model: &Model, facts: Option<&ModelFacts>) -> Record {
    let files = model.files.iter().map(|file| {
        let record = Record::new().with("name", file.name.to_string()).with("role", file.role.as_str());
        record.with_size("size", file.size).with("cached", file.is_cached)
    });
    model::record(model)
        .with("architecture", facts.and_then(|facts| facts.architecture.clone()))
        .with("parameters", facts.and_then(|facts| facts.parameters))
        .with("context_length", facts.and_then(|facts| facts.context_length))
        .with("quantization", facts.and_then(|facts| facts.quantization.clone()))
        .with("last_used_seconds", model.last_used)
        .with("in_use", model.is_in_use)
        .with("kept", model.is_kept)
        .with("files", files.collect::<Vec<_>>())
}
