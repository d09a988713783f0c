//! `hfcache ls`.

pub mod advice;
mod filter;
pub mod models;
mod row;

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use clap::Args;
use hfcache::{Model, RepoInfo, RevisionInfo, Scan, ScanOptions, human_size};

use self::filter::{Filter, Sort};
use self::row::{Row, is_commit};
use super::context::Context;
use super::failure::Result;
use super::output::listing::Listing;
use super::output::record::Value::Size;
use super::output::table::Layout::{Elastic, Hash, Left, Right};
use super::output::text::{ago, count};
use super::repo_arg::TypeArg;

/// List cached repos, or with --models the models
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache ls --models
  hfcache ls --models --remote ggml-org/gemma-3-1b-it-GGUF
  hfcache ls --sort size --limit 10
  hfcache ls --revisions --filter \"modified>6mo\" --format json
  hfcache ls --files --filter \"name=*Q8_0*.gguf\"")]
pub struct Ls {
    /// List only these repos
    #[arg(value_name = "REPO")]
    repos: Vec<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// One row for each revision
    #[arg(long, overrides_with = "no_revisions")]
    revisions: bool,

    #[arg(long, hide = true)]
    no_revisions: bool,

    /// One row for each file of each revision
    #[arg(long)]
    files: bool,

    /// One row for each model, with facts from its headers
    #[arg(long, conflicts_with_all = ["revisions", "files"])]
    models: bool,

    /// With --models: what these repos offer on the Hub, and what is here already
    #[cfg(feature = "hub")]
    #[arg(long, requires = "models", requires = "repos", conflicts_with_all = ["filters", "sort", "limit"])]
    remote: bool,

    /// Also list the layers of HFCACHE_LAYERS, with a column that names each. They count in no total
    #[arg(long)]
    layers: bool,

    /// Keep the rows that pass: "size>1GB", "accessed>30d", "modified<1w", "type=model", "refs=main" or "name=*.gguf".
    /// Repeat it to ask for several at once
    #[arg(short, long = "filter", value_name = "FILTER")]
    filters: Vec<Filter>,

    /// Sort by name, size, accessed or modified, with :asc or :desc after it. Largest and newest come first
    #[arg(long, value_name = "KEY")]
    sort: Option<Sort>,

    /// Print only the first rows
    #[arg(long, value_name = "COUNT", allow_negative_numbers = true)]
    limit: Option<usize>,

    /// Name each damaged entry, with its remedy
    #[arg(long, overrides_with = "no_show_warnings")]
    show_warnings: bool,

    #[arg(long, hide = true)]
    no_show_warnings: bool,
}

impl Ls {
    pub fn run(self, cx: &Context) -> Result {
        if self.repos.is_empty() {
            let hint = "to list every repo of one type, write --filter type=TYPE";
            self.repo_type.refuse_alone().map_err(|failure| failure.with_hints([hint.into()]))?;
        }
        #[cfg(feature = "hub")]
        if self.remote {
            let (hub, mut offered) = (super::remote::open(cx, None, 0)?, Vec::new());
            for name in self.repos.iter().map(|typed| super::model::parse(typed)).collect::<Result<Vec<_>>>()? {
                offered.extend(cx.ask_hub("Listing", |control| hub.list_models(&name, control))?);
            }
            return models::print_offers(cx, &offered);
        }
        let models =
            if self.models { cx.work("Scanning", |control| cx.cache.list_models(control))? } else { Vec::new() };
        let scan = cx.work("Scanning", |control| cx.cache.scan(ScanOptions::new().layers(self.layers), control))?;
        let now = SystemTime::now();
        let rows = self.rows(cx, self.repos(cx, &scan)?, &models, now);
        if self.models {
            models::print(cx, &rows, &models, self.layers, now)?;
        } else if self.files {
            self.print(cx, files(&rows, now))?;
        } else if self.revisions {
            self.print(cx, revisions(&rows, &scan, now))?;
        } else {
            self.print(cx, repos(&rows, now))?;
        }
        if cx.out.is_prose() && !self.models {
            if !rows.is_empty() {
                cx.out.line("")?;
            }
            cx.out.line(self.summary(cx, &rows, &scan))?;
        }
        cx.mention_wrong_root();
        advice::reclaimable(cx, &scan)?;
        let warn = if self.show_warnings { advice::show_warnings } else { advice::count_warnings };
        warn(cx, scan.warnings());
        // The program ends next, sooner than a large scan is freed.
        drop(rows);
        std::mem::forget(scan);
        Ok(())
    }

    fn print<'a>(&self, cx: &Context, listing: Listing<'a, Row<'a>>) -> Result {
        if self.layers { listing.column("layer", Left, |row| row.layer) } else { listing }.print(&cx.out)
    }

    /// The repos to list, in the order of their printed ids.
    fn repos<'a>(&self, cx: &Context, scan: &'a Scan) -> Result<Vec<&'a RepoInfo>> {
        let mut repos: Vec<_> = scan.repos().iter().filter(|_| self.repos.is_empty()).collect();
        for typed in &self.repos {
            let repo = self.repo_type.repo(typed)?;
            let before = repos.len();
            repos.extend(scan.repos().iter().filter(|info| *info.repo() == repo));
            if repos.len() == before {
                return Err(cx.not_cached(&repo));
            }
        }
        repos.sort_by_key(|info| (info.repo().repo_type().as_str(), info.repo().id(), std::ptr::from_ref(*info)));
        repos.dedup_by_key(|info| info.path());
        Ok(repos)
    }

    fn rows<'a>(
        &self,
        cx: &'a Context,
        repos: Vec<&'a RepoInfo>,
        models: &'a [Model],
        now: SystemTime,
    ) -> Vec<Row<'a>> {
        let mut rows = Vec::new();
        let mut offer =
            |row| rows.extend(Some(row).filter(|row| self.filters.iter().all(|filter| filter.selects(row, now))));
        let mut models_of: HashMap<_, Vec<_>> = HashMap::new();
        models.iter().for_each(|model| models_of.entry(model.snapshot.ancestors().nth(2)).or_default().push(model));
        for info in repos {
            let layer = cx.cache.layer_of(info.path());
            let revisions = info.revisions().iter().map(|revision| Row {
                info,
                layer,
                revision: Some(revision),
                file: None,
                model: None,
            });
            match (self.files, self.revisions) {
                _ if self.models => {
                    for &model in models_of.get(&Some(info.path())).into_iter().flatten() {
                        offer(Row {
                            info,
                            layer,
                            revision: info.revision(&model.commit),
                            file: None,
                            model: Some(model),
                        });
                    }
                }
                (true, _) => {
                    revisions.for_each(|row| row.files().for_each(|file| offer(Row { file: Some(file), ..row })))
                }
                (false, true) => revisions.for_each(&mut offer),
                (false, false) => offer(Row { info, layer, revision: None, file: None, model: None }),
            }
        }
        if let Some(sort) = self.sort {
            sort.apply(&mut rows);
        }
        rows.truncate(self.limit.unwrap_or(usize::MAX));
        rows
    }

    fn summary(&self, cx: &Context, rows: &[Row], scan: &Scan) -> String {
        let is_whole = self.filters.is_empty() && self.limit.is_none() && self.repos.is_empty();
        if rows.is_empty() {
            return match scan.repos().is_empty() {
                true => format!("No repo is cached in {}.", cx.cache.root().display()),
                false => "Nothing matches.".into(),
            };
        }
        let repos = rows.iter().map(|row| row.info.repo()).collect::<HashSet<_>>().len();
        let revisions = rows.iter().flat_map(Row::revisions).map(std::ptr::from_ref).collect::<HashSet<_>>().len();
        let files = if self.files { format!(", {}", count(rows.len(), "file")) } else { String::new() };
        let size = human_size(if is_whole { scan.size_on_disk() } else { size_of(rows) });
        format!("{}, {}{files}, {size} on disk.", count(repos, "repo"), count(revisions, "revision"))
    }
}

/// What rows have in common is counted once.
fn size_of(rows: &[Row]) -> u64 {
    let mut seen = HashSet::new();
    let rows = || rows.iter().filter(|row| row.layer.is_none());
    let files = rows().flat_map(Row::files);
    let distinct = files.filter(|file| seen.insert(file.xet_hash().ok_or_else(|| file.blob_path().into_os_string())));
    let without_revisions = rows().filter(|row| row.revisions().is_empty());
    distinct.map(|file| file.size()).chain(without_revisions.map(Row::size)).sum()
}

fn identified<'a>(listing: Listing<'a, Row<'a>>) -> Listing<'a, Row<'a>> {
    listing
        .column("id", Left, Row::id)
        .field("repo_id", |row| row.info.repo().id())
        .field("repo_type", |row| row.info.repo().repo_type().as_str())
}

fn exact<'a>(listing: Listing<'a, Row<'a>>) -> Listing<'a, Row<'a>> {
    listing
        .field("size_bytes", Row::size)
        .field("last_accessed_seconds", Row::accessed)
        .field("last_modified_seconds", Row::modified)
}

fn repos<'a>(rows: &'a [Row<'a>], now: SystemTime) -> Listing<'a, Row<'a>> {
    let listing = identified(Listing::new(rows, Row::id))
        .column("size", Right, |row| Size(row.size()))
        .column("last_accessed", Left, move |row| ago(row.accessed(), now))
        .column("last_modified", Left, move |row| ago(row.modified(), now))
        .column("refs", Elastic, Row::sorted_refs);
    exact(listing).field("path", |row| row.info.path())
}

fn revisions<'a>(rows: &'a [Row<'a>], scan: &'a Scan, now: SystemTime) -> Listing<'a, Row<'a>> {
    let mut holders: HashMap<&str, usize> = HashMap::new();
    for revision in scan.repos().iter().flat_map(RepoInfo::revisions) {
        *holders.entry(revision.commit()).or_default() += 1;
    }
    let is_unique = move |name: &str| is_commit(name) && holders.get(name) == Some(&1);
    let id = move |row: &Row| match row.revision.map(RevisionInfo::commit) {
        Some(commit) if is_unique(commit) => commit.to_owned(),
        _ => row.target(),
    };
    let listing = identified(Listing::new(rows, id))
        .column("revision", Hash, |row| row.revision.map(RevisionInfo::commit))
        .field("snapshot_path", |row| row.revision.map(RevisionInfo::path))
        .column("size", Right, |row| Size(row.size()))
        .column("last_modified", Left, move |row| ago(row.modified(), now))
        .column("refs", Elastic, Row::sorted_refs);
    exact(listing).field("target", Row::target)
}

fn files<'a>(rows: &'a [Row<'a>], now: SystemTime) -> Listing<'a, Row<'a>> {
    let listing = identified(Listing::new(rows, Row::target))
        .column("revision", Hash, |row| row.revision.map(RevisionInfo::commit))
        .column("size", Right, |row| Size(row.size()))
        .column("last_accessed", Left, move |row| ago(row.accessed(), now))
        .field("last_modified", move |row| ago(row.modified(), now))
        .column("file", Left, |row| row.name().into_owned())
        .field("refs", Row::sorted_refs);
    exact(listing)
        .field("path", |row| row.file.map(|file| file.path().to_string_lossy().into_owned()))
        .field("target", Row::target)
}
