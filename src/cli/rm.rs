//! `hfcache rm`.

use std::collections::HashSet;
use std::time::Duration;

use clap::Args;
use hfcache::{DeleteOptions, Item, ItemKind, ModelLookup, ModelName, Reason, Repo, RepoType, Scan, Target};

use super::change::consent::Consent;
use super::change::{Change, FILES, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::text::count;
use super::{quantity, repo_arg, suggest};

/// Finding near names reads every name, so a long stale list gets them only for its start.
const MOST_EXPLAINED: usize = 10;

const REPOS: Tally = Tally { key: "repos", noun: "repo", counts: |item| item.kind == ItemKind::Repo };
const REVISIONS: Tally = Tally { key: "revisions", noun: "revision", counts: |item| item.kind == ItemKind::Revision };

/// Remove models, repos, revisions or files
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache rm openai-community/gpt2
  hfcache rm ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
  hfcache rm model/openai-community/gpt2@607a30d7 --dry-run
  hfcache rm hf://openai-community/gpt2/flax_model.msgpack
  hfcache rm $(hfcache ls --filter \"accessed>1y\" -q) -y")]
pub struct Rm {
    /// org/name, org/name:TAG, dataset/org/name, a commit's hash, org/name@HASH, hf://org/name/FILE, or a URL on the Hub
    #[arg(value_name = "TARGET", required_unless_present_any = ["yes", "dry_run"])]
    targets: Vec<String>,

    /// Spare younger partial downloads, which may be in progress [default: 1h]
    #[arg(long, value_name = "DURATION", value_parser = quantity::duration)]
    min_age: Option<Duration>,

    #[command(flatten)]
    consent: Consent,
}

impl Rm {
    pub fn run(self, cx: &Context) -> Result {
        let targets = parse_all(cx, &self.targets)?;
        let mut options = DeleteOptions::new();
        options.min_age(self.min_age.unwrap_or(hfcache::DEFAULT_MIN_AGE));
        let plan = cx.work("Scanning", |control| cx.cache.plan_delete(&targets, &options, control))?;

        let missing: Vec<_> = plan.items().iter().filter(|item| item.reason == Reason::NotCached).collect();
        let is_only_files = !targets.is_empty() && targets.iter().all(|target| matches!(target, Target::File { .. }));
        // `--quiet` prints the first number.
        let tallies = if is_only_files { [FILES, REPOS, REVISIONS] } else { [REPOS, REVISIONS, FILES] };
        let change = Change { verb: "delete", doing: "Deleting", done: "Deleted", tallies: &tallies };
        let items = change.make(cx, &self.consent, &plan, || warn_not_cached(cx, plan.scan(), &missing))?;
        let names: Vec<_> = missing.iter().map(|item| item.detail.clone()).collect();
        let stays = staying(&targets);
        let is_complete = missing.is_empty() && !items.iter().any(&stays);
        change.conclude(cx, &self.consent, &items, |record| {
            record.with("not_cached", names).with("complete", is_complete)
        })?;
        match (items.iter().find(|item| stays(item)), missing.len()) {
            (None, 0) => Ok(()),
            (None, missing) => {
                Err(Failure::failed(format_args!("{} not found in the cache", count(missing, "target"))))
            }
            (Some(item), _) => {
                let hint =
                    (item.reason == Reason::Recent).then(|| "if no download is running, pass --min-age 0".into());
                Err(Failure::failed("some of what was named stays in the cache").with_hints(hint))
            }
        }
    }
}

/// Tells whether an item is part of what the targets name, and was left as it was.
pub fn staying(targets: &[Target]) -> impl Fn(&Item) -> bool {
    let named: HashSet<_> =
        targets.iter().filter_map(|target| if let Target::Repo(repo) = target { Some(repo) } else { None }).collect();
    let names_model = targets.iter().any(|target| matches!(target, Target::Model(_)));
    let is_of_download = |item: &Item| {
        matches!(item.kind, ItemKind::Partial | ItemKind::Other) && matches!(item.reason, Reason::Busy | Reason::Leased)
    };
    move |item| match item.kind {
        _ if item.is_change() || item.reason == Reason::Vanished => false,
        ItemKind::Repo => item.repo.as_ref().is_some_and(|repo| named.contains(repo)),
        kind => matches!(kind, ItemKind::Revision | ItemKind::File) || (names_model && is_of_download(item)),
    }
}

pub fn parse(cx: &Context, typed: &str) -> Result<Target> {
    repo_arg::on_hub(typed).parse().map_err(|error| {
        let hint = match typed.split_once('/') {
            _ if typed.contains(['\n', '\r']) => {
                Some("give each target as an argument of its own: no quotes around $(...)".into())
            }
            // The first of three parts may be a mistyped type.
            Some((_, id)) if id.contains('/') && Repo::new(RepoType::Model, id).is_ok() => Some(cx.repo_hint(id)),
            _ => None,
        };
        Failure::usage(error).with_hints(hint)
    })
}

/// An empty argument, as from a list with a blank line, names nothing.
pub fn parse_all(cx: &Context, typed: &[String]) -> Result<Vec<Target>> {
    typed
        .iter()
        .map(|typed| repo_arg::trim(typed))
        .filter(|typed| !typed.is_empty())
        .map(|typed| parse(cx, typed))
        .collect()
}

pub fn warn_not_cached(cx: &Context, scan: &Scan, missing: &[&Item]) {
    for (index, item) in missing.iter().enumerate() {
        let advice = (index < MOST_EXPLAINED).then(|| advise(cx, scan, item)).flatten();
        cx.out.warn(format_args!(
            "{} is not in the cache{}",
            item.detail,
            advice.map(|advice| format!("; {advice}")).unwrap_or_default()
        ));
    }
}

fn advise(cx: &Context, scan: &Scan, item: &Item) -> Option<String> {
    let Some(repo) = &item.repo else { return Some(format!("{} lists the hashes", cx.command("ls --revisions"))) };
    let Some(info) = scan.repo(repo) else { return cx.layer_hint(repo).or_else(|| Some(cx.repo_hint(repo.id()))) };
    let near_files = match item.detail.parse() {
        Ok(Target::Model(name)) => {
            let Ok(ModelLookup::Miss { cached, .. }) = cx.cache.find_model(&name) else {
                return Some(format!("see {}", cx.command(&format!("ls --models {repo}"))));
            };
            let ids: Vec<_> = cached.iter().map(ModelName::id).collect();
            return Some(format!("the cache has {}", ids.join(", "))).filter(|_| !ids.is_empty());
        }
        Ok(Target::File { path, .. }) => {
            let name = path.to_string();
            Some(suggest::nearest_files(&name, info)).filter(|near| !near.contains(&name))
        }
        _ => None,
    };
    match near_files {
        Some(near) => {
            suggest::did_you_mean(&near).or_else(|| Some(format!("see {}", cx.command(&format!("ls --files {repo}")))))
        }
        None => Some(suggest::revisions_of(info)),
    }
}
