//! Models on the command line: reading a name, printing one, and `hfcache use`.

use std::ffi::OsString;
use std::process::Command;

use clap::Args;
use hfcache::{Control, Model, ModelLookup, ModelName, Revision, Target};

use super::context::Context;
use super::failure::{Failure, Result};
use super::output::printer::Format;
use super::output::record::Record;
use super::repo_arg::{on_hub, trim};

/// The model that `typed` names, if it has a tag. Without one it is a repo.
pub fn tagged(typed: &str, revision: Option<&Revision>) -> Result<Option<ModelName>> {
    let Ok(Target::Model(name)) = on_hub(trim(typed)).parse() else { return Ok(None) };
    at_revision(name, typed, revision).map(Some)
}

/// The model at the revision that the options name, if they do.
pub fn at_revision(name: ModelName, typed: &str, revision: Option<&Revision>) -> Result<ModelName> {
    match (name.revision(), revision) {
        (Some(named), Some(given)) if named != given => {
            Err(Failure::usage(format_args!("{typed:?} names the revision {named}, and the options name {given}")))
        }
        (_, given) => Ok(given.map_or_else(|| name.clone(), |given| name.at(given.clone()))),
    }
}

pub fn parse(typed: &str) -> Result<ModelName> {
    on_hub(trim(typed)).parse().map_err(Failure::usage)
}

pub fn with_whole_hash(cx: &Context, name: ModelName) -> Result<ModelName> {
    let Some(revision) = name.revision() else { return Ok(name) };
    Ok(name.at(cx.cache.expand_short_hash(name.repo(), revision.clone())?))
}

fn lossy(paths: impl IntoIterator<Item = std::path::PathBuf>) -> Vec<String> {
    paths.into_iter().map(|path| path.to_string_lossy().into_owned()).collect()
}

pub fn record(model: &Model) -> Record {
    let is_whole = model.is_complete();
    Record::new()
        .with("path", is_whole.then(|| model.path()).as_deref())
        .with("state", if is_whole { "cached" } else { "incomplete" })
        .with("id", model.name.id())
        .with("revision", model.commit.as_str())
        .with("format", model.format.as_str())
        .with_size("size", model.size())
        .with("shards", lossy(model.shards()))
        .with("projector", model.projector().as_deref())
        .with("missing_files", model.missing_files().map(ToString::to_string).collect::<Vec<_>>())
        .with("fallback", model.is_fallback)
        .with("left_out", model.left_out.iter().map(ToString::to_string).collect::<Vec<_>>())
}

fn mention_fallback(cx: &Context, asked: &ModelName, model: &Model) {
    if model.is_fallback {
        let (name, wanted, commit) = (&model.name, asked.revision().cloned().unwrap_or_default(), &model.commit);
        cx.out.warn(format_args!("using {name} from the cached revision {commit:.8}, which may differ from {wanted}"));
    }
}

/// Prints the file to load.
pub fn print(cx: &Context, asked: &ModelName, model: &Model) -> Result {
    mention_fallback(cx, asked, model);
    cx.print_found(&model.path(), record(model))
}

/// `hfcache path org/name:TAG`.
pub fn locate(cx: &Context, name: ModelName) -> Result {
    let name = with_whole_hash(cx, name)?;
    let lookup = cx.cache.find_model(&name)?;
    let (record, hint) = match &lookup {
        ModelLookup::Complete(model) => return print(cx, &name, model),
        ModelLookup::Incomplete(model) => (
            record(model),
            Some(format!(
                "{} fetches the rest",
                cx.command(&format!("pull {}", super::context::quote(&name.to_string())))
            )),
        ),
        ModelLookup::Miss { cached, .. } => {
            let record = Record::new().with("path", None::<&str>).with("state", "miss").with("id", name.id());
            let hint = cached.is_empty().then(|| cx.repo_hint(name.repo().id()));
            (record.with("cached", cached.iter().map(ModelName::id).collect::<Vec<_>>()), hint)
        }
    };
    if matches!(cx.out.format(), Format::Json | Format::Csv) {
        cx.out.result("", &record)?;
    }
    lookup.complete().map(drop).map_err(|error| Failure::from(error).with_hints(hint))
}

/// Run a program with a model, and protect the model meanwhile
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache use ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache use ggml-org/gemma-3-1b-it-GGUF:Q4_K_M -- llama-server --model {}

With no program, it prints the file to load. With one, it ends with that program's exit status.")]
pub struct Use {
    /// The model: org/name:TAG, or org/name
    model: String,

    /// The program and its arguments. An argument `{}` becomes the file to load
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Use {
    pub fn run(self, cx: &Context) -> Result {
        let name = with_whole_hash(cx, parse(&self.model)?)?;
        let Some((program, arguments)) = self.program.split_first() else {
            cx.cache.mark_used(&name)?;
            return locate(cx, name);
        };
        let (model, mut lease) = cx.cache.lease_model(&name, &Control::new())?;
        mention_fallback(cx, &name, &model);
        if !lease.is_effective() {
            cx.out.warn("the model is not protected: the cache is read-only or full, or its disk has no locks");
        }
        // If this process is killed and the program goes on, so must the lease.
        lease.share_with_children()?;
        let arguments = arguments.iter().map(|word| if word == "{}" { model.path().into() } else { word.clone() });
        let status = super::run_with::run(Command::new(program).args(arguments));
        drop(lease);
        match status.map_err(|cause| Failure::failed(format_args!("cannot run {}: {cause}", program.display())))? {
            status if let Some(code) = status.code() => std::process::exit(code),
            status => Err(Failure::failed(format_args!("{} ended with {status}", program.display()))),
        }
    }
}
