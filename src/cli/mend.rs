//! `hfcache repair` and `hfcache dedupe`.

use std::time::Duration;

use clap::Args;
use hfcache::{Action, DedupeOptions, Item, Reason, RepairOptions};

use super::change::consent::Consent;
use super::change::{Change, Tally};
use super::context::Context;
use super::failure::{Failure, Result};
use super::output::text::count;
use super::quantity;
use super::repo_arg::{REPO_HELP, TypeArg};

const REPAIR: Change = Change {
    verb: "repair",
    doing: "Repairing",
    done: "Repaired",
    tallies: &[Tally { key: "problems", noun: "problem", counts: |item| !sets_edit_aside(item) }],
};

const DEDUPE: Change = Change {
    verb: "share",
    doing: "Sharing",
    done: "Shared",
    tallies: &[Tally { key: "files", noun: "file", counts: |_| true }],
};

fn sets_edit_aside(item: &Item) -> bool {
    (item.action, item.reason) == (Action::Create, Reason::Corrupt)
}

/// Mend refs and links, and drop corrupt content
///
/// Copies become links again. Text that somebody has edited is set aside.
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache repair --dry-run
  hfcache repair --quick --yes
  hfcache repair openai-community/gpt2")]
pub struct Repair {
    #[arg(help = format!("{REPO_HELP} [default: the whole cache]"))]
    repo: Option<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// Do not hash the blobs, and so find no corrupt ones
    #[arg(long)]
    quick: bool,

    /// Spare a younger ref that has no snapshot, since its download may be under way [default: 1h]
    #[arg(long, value_name = "DURATION", value_parser = quantity::duration)]
    min_age: Option<Duration>,

    #[command(flatten)]
    consent: Consent,
}

impl Repair {
    pub fn run(self, cx: &Context) -> Result {
        let repo = self.repo_type.optional_repo(self.repo.as_deref())?;
        let mut options = RepairOptions::new();
        options.quick(self.quick).min_age(self.min_age.unwrap_or(hfcache::DEFAULT_MIN_AGE));
        if let Some(repo) = &repo {
            options.repo(repo.clone());
        }
        let plan = cx.work("Checking", |control| cx.cache.plan_repair(&options, control));
        let plan = plan.map_err(|error| cx.explain(repo.as_ref(), error))?;
        cx.mention_wrong_root();

        let items = REPAIR.make(cx, &self.consent, &plan, || ())?;
        let edits = items.iter().filter(|item| sets_edit_aside(item)).map(|item| item.path.display().to_string());
        let (edits, is) = (Vec::from_iter(edits), if self.consent.dry_run { "would be" } else { "is" });
        edits.iter().try_for_each(|path| cx.out.line(format_args!("An edited file {is} set aside as {path}")))?;
        REPAIR.conclude(cx, &self.consent, &items, |record| record.with("set_aside", edits))?;
        if !self.consent.dry_run && items.iter().any(|item| item.is_change() && item.reason == Reason::Corrupt) {
            cx.out.hint("the next download of those repos fetches the corrupt files again");
        }
        let remains = |item: &&Item| !item.is_change() && !matches!(item.reason, Reason::Vanished | Reason::Recent);
        match items.iter().filter(remains).count() {
            0 => Ok(()),
            left => Err(Failure::failed(format_args!("{} cannot be repaired now", count(left, "problem")))),
        }
    }
}

/// Keep one copy of each large file that several repos hold
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache dedupe --dry-run
  hfcache dedupe --min-size 100MB --yes")]
pub struct Dedupe {
    /// Leave smaller files alone [default: 16KiB]
    #[arg(long, value_name = "SIZE", value_parser = quantity::size)]
    min_size: Option<u64>,

    #[command(flatten)]
    consent: Consent,
}

impl Dedupe {
    pub fn run(self, cx: &Context) -> Result {
        let mut options = DedupeOptions::new();
        options.min_size(self.min_size.unwrap_or(hfcache::DEFAULT_MIN_SHARED_SIZE));
        let plan = cx.work("Hashing", |control| cx.cache.plan_dedupe(&options, control))?;
        cx.mention_wrong_root();
        let items = DEDUPE.make(cx, &self.consent, &plan, || {
            if plan.items().iter().any(|item| item.reason == Reason::Corrupt) {
                cx.out.warn(format_args!("the cache holds corrupt files; {} drops them", cx.command("repair")));
            }
        })?;
        DEDUPE.conclude(cx, &self.consent, &items, |record| record)
    }
}
