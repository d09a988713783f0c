//! `hfcache path`.

use std::ffi::OsString;

use clap::Args;
use hfcache::{Commit, Completeness, Control, Lookup, Patterns, Repo, RepoPath, Revision, ScanOptions, Snapshot};

use super::context::Context;
use super::failure::{Failure, Result, Status};
use super::output::printer::Format;
use super::output::record::Record;
use super::output::text::count;
use super::repo_arg::{Named, REPO_HELP, TypeArg};
use super::{model, suggest};

/// Print the path of a cached model, file or revision
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache path ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache path openai-community/gpt2 config.json
  hfcache path stanfordnlp/imdb --type dataset --revision refs/convert/parquet

The exit status is 1 when it is not cached, and 3 when the Hub is known to have no such file.")]
pub struct Locate {
    #[arg(help = REPO_HELP)]
    repo: String,

    /// The file's path in the repo
    file: Option<OsString>,

    /// A branch, a tag or a commit [default: main]
    #[arg(long)]
    revision: Option<Revision>,

    #[command(flatten)]
    repo_type: TypeArg,
}

impl Locate {
    pub fn run(self, cx: &Context) -> Result {
        if let Some(name) = model::tagged(&self.repo, self.revision.as_ref())? {
            let refusal =
                || Failure::usage(format_args!("{name} names its own files; give a file with the repo alone"));
            return if self.file.is_some() { Err(refusal()) } else { model::locate(cx, name) };
        }
        let Named { repo, revision, file } = self.repo_type.parse(&self.repo, self.revision.as_ref())?;
        let given = self.file.map(RepoPath::new).transpose().map_err(Failure::usage)?;
        let revision = cx.cache.expand_short_hash(&repo, revision.unwrap_or_default())?;
        match (file, given) {
            (Some(named), Some(given)) if named != given => {
                Err(Failure::usage(format_args!("the address names the file {named}, and {given} is given too")))
            }
            (Some(file), _) | (_, Some(file)) => locate_file(cx, &repo, &revision, &file),
            (None, None) => locate_snapshot(cx, &repo, &revision),
        }
    }
}

fn record(repo: &Repo, state: &str, path: Option<&std::path::Path>, commit: Option<&Commit>) -> Record {
    Record::new()
        .with("path", path)
        .with("state", state)
        .with("id", repo.to_string())
        .with("revision", commit.map(Commit::as_str))
}

/// `$(hfcache path …)` must be empty on a miss, and a program that asked for a record must get one.
fn print_no_path(cx: &Context, repo: &Repo, state: &str, commit: Option<&Commit>) -> Result {
    match cx.out.format() {
        Format::Json | Format::Csv => cx.out.result("", &record(repo, state, None, commit)),
        _ => Ok(()),
    }
}

fn locate_file(cx: &Context, repo: &Repo, revision: &Revision, file: &RepoPath) -> Result {
    match cx.cache.resolve(repo, revision, file)? {
        Lookup::Cached(found) => {
            let record =
                record(repo, "cached", Some(found.path()), Some(found.commit())).with_size("size", found.size());
            cx.print_found(found.path(), record)
        }
        Lookup::Absent(commit) => {
            print_no_path(cx, repo, "absent", Some(&commit))?;
            Err(Failure::new(Status::Absent, format_args!("{repo} has no {file} at {commit}")))
        }
        Lookup::Miss(miss) => {
            print_no_path(cx, repo, "miss", miss.commit.as_ref())?;
            Err(explain_miss(cx, repo, revision, Some(file))?)
        }
    }
}

/// `None` when no file list is cached to tell by.
pub fn is_complete(snapshot: &Snapshot) -> Option<bool> {
    (snapshot.completeness != Completeness::Unknown).then_some(snapshot.missing_files.is_empty())
}

fn locate_snapshot(cx: &Context, repo: &Repo, revision: &Revision) -> Result {
    let Some(snapshot) = cx.cache.snapshot(repo, revision, &Patterns::new())?.filter(|found| found.path.is_dir())
    else {
        print_no_path(cx, repo, "miss", None)?;
        return Err(explain_miss(cx, repo, revision, None)?);
    };
    let record =
        record(repo, "cached", Some(&snapshot.path), Some(&snapshot.commit)).with("complete", is_complete(&snapshot));
    cx.print_found(&snapshot.path, record)?;
    if !snapshot.missing_files.is_empty() {
        cx.out.hint(format_args!("the folder lacks {} of the commit", count(snapshot.missing_files.len(), "file")));
    }
    Ok(())
}

/// Says which is not cached: the repo, the revision or the file.
fn explain_miss(cx: &Context, repo: &Repo, revision: &Revision, file: Option<&RepoPath>) -> Result<Failure> {
    let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()).layers(true), &Control::new())?;
    let Some(info) = scan.repos().first() else { return Ok(cx.not_cached(repo)) };
    let Some(file) = file.filter(|_| cx.cache.snapshot_path(repo, revision).is_ok_and(|path| path.is_some())) else {
        let message = format!("{repo} has no cached revision {revision}");
        return Ok(Failure::failed(message).with_hints([suggest::revisions_of(info)]));
    };
    let near = suggest::nearest_files(&file.to_string(), info);
    let hint = match near.contains(&file.to_string()) {
        true => Some(format!("another revision has it; see {}", cx.command(&format!("ls --files {}", info.repo())))),
        false => suggest::did_you_mean(&near),
    };
    Ok(Failure::failed(format_args!("{file} of {repo} is not cached at {revision}")).with_hints(hint))
}
