//! `hfcache verify`.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::Args;
use hfcache::{
    Check, CheckState, Control, Repo, Revision, ScanOptions, Verification, VerifyOptions, WarningKind, format_size,
};

use super::ls::advice;
use super::output::text::{count, counts, some_of};
use super::output::{Format, Layout, Record, Table};
use super::repo_arg::{REPO_HELP, TypeArg};
use super::{Context, Failure, Result, remote, suggest};

/// Check files against their hashes, without the network unless --remote is given
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache verify
  hfcache verify openai-community/gpt2 --revision refs/pr/1
  hfcache verify openai-community/gpt2 --remote --fail-on-missing-files
  hfcache verify openai-community/gpt2 --local-dir ./gpt2")]
pub struct Verify {
    #[arg(help = format!("{REPO_HELP} [default: the whole cache]"))]
    repo: Option<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// A branch, a tag or a commit [default: main, or every revision if main is not cached]
    #[arg(long, requires = "repo")]
    revision: Option<Revision>,

    /// Check every cached revision of the repo, and its unlinked blobs
    #[arg(long, conflicts_with_all = ["revision", "local_dir"])]
    all_revisions: bool,

    /// Check a folder that `hf download --local-dir` filled, in place of the cache
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    local_dir: Option<PathBuf>,

    /// Fail if the commit has files that were never downloaded
    #[arg(long)]
    fail_on_missing_files: bool,

    /// Fail if there are files that the commit does not have
    #[arg(long)]
    fail_on_extra_files: bool,

    /// Compare one revision with the Hub's file list, in place of the cached list
    #[arg(long, requires = "repo", conflicts_with = "all_revisions")]
    remote: bool,

    /// The access token, for --remote
    #[arg(long)]
    token: Option<String>,
}

/// What is checked.
#[derive(Default)]
struct Scope {
    repo: Option<Repo>,
    revision: Option<Revision>,
    /// The snapshot or the local folder.
    folder: Option<PathBuf>,
}

impl Verify {
    pub fn run(self, cx: &Context) -> Result {
        let mut scope = self.scope(cx)?;
        let mut options = VerifyOptions::new();
        if let Some(repo) = scope.repo.as_ref().filter(|_| self.remote) {
            let revision = scope.revision.insert(self.revision_to_compare(cx, repo, scope.revision.clone())?);
            options.tree(remote::tree(cx, self.token.as_deref(), repo, revision)?);
        }
        options.list_not_downloaded(scope.repo.is_some() || self.fail_on_missing_files);
        if let Some(repo) = &scope.repo {
            options.repo(repo.clone());
        }
        if let Some(folder) = &self.local_dir {
            options.folder(folder);
        } else if let Some(revision) = &scope.revision {
            options.revision(revision.clone());
        }
        let found = cx.work("Verifying", |control| cx.cache.verify(&options, control));
        let found = found.map_err(|error| cx.explain(scope.repo.as_ref(), error))?;
        let verdict = self.judge(cx, &found);
        self.print(cx, &scope, &found, verdict.is_ok())?;
        self.warn(cx, &found);
        if let Scope { repo: Some(repo), revision: Some(_), .. } = &scope
            && self.revision.is_none()
            && self.local_dir.is_none()
        {
            mention_other_revisions(cx, repo)?;
        }
        verdict
    }

    fn scope(&self, cx: &Context) -> Result<Scope> {
        if self.local_dir.is_some() && cx.is_cache_named() {
            return Err(Failure::usage("give --local-dir or --cache-dir, and not both"));
        }
        let Some(typed) = &self.repo else {
            self.repo_type.refuse_alone()?;
            return Ok(Scope { folder: self.local_dir.clone(), ..Scope::default() });
        };
        let (repo, revision) = self.repo_type.revision(typed, self.revision.as_ref())?;
        let folder = match &self.local_dir {
            None if !self.all_revisions => cx.cache.snapshot_path(&repo, &revision.clone().unwrap_or_default())?,
            folder => folder.clone(),
        };
        let revision = revision.or_else(|| folder.is_some().then(Revision::default));
        Ok(Scope { repo: Some(repo), revision, folder })
    }

    /// A snapshot is compared with its own commit, wherever its branch has moved since.
    fn revision_to_compare(&self, cx: &Context, repo: &Repo, named: Option<Revision>) -> Result<Revision> {
        if self.local_dir.is_some() {
            return Ok(named.unwrap_or_default());
        }
        if let Some(revision) = &named
            && cx.cache.snapshot_path(repo, revision)?.is_some()
            && let Some(pin) = cx.cache.pin(repo, revision)?
        {
            return Ok(pin.into());
        }
        let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()), &Control::new())?;
        let Some(info) = scan.repos().first() else { return Err(cx.not_cached(repo)) };
        match (info.revisions(), named) {
            ([only], None) => Ok(only.commit().parse()?),
            (_, named) => {
                let message =
                    format!("{repo} has no cached revision {}; choose one with --revision", named.unwrap_or_default());
                Err(Failure::failed(message).with_hints([suggest::revisions_of(info)]))
            }
        }
    }

    fn is_fault(&self, check: &Check) -> bool {
        matches!(check.state, CheckState::Corrupt | CheckState::Missing)
            || (self.fail_on_missing_files && check.state == CheckState::NotDownloaded)
            || (self.fail_on_extra_files && check.is_unlisted)
    }

    fn print(&self, cx: &Context, scope: &Scope, found: &Verification, is_ok: bool) -> Result {
        let faults: Vec<_> = found.checks().iter().filter(|check| self.is_fault(check)).collect();
        let mut table = Table::new([Layout::Left; 2]);
        for check in &faults {
            let detail = if check.detail.is_empty() { "the commit does not have it" } else { &check.detail };
            table.push([state_of(check).replace('_', " "), format!("{}: {}", label(cx, check), cx.relative(detail))]);
        }
        if cx.out.is_prose() {
            cx.out.write(|out| table.write(out, 0))?;
        } else if cx.out.format() != Format::Json {
            faults.iter().for_each(|check| cx.out.warn(format_args!("{}: {}", state_of(check), label(cx, check))));
        }

        let [good, corrupt, missing, unverifiable, not_downloaded] = [
            CheckState::Good,
            CheckState::Corrupt,
            CheckState::Missing,
            CheckState::Unverifiable,
            CheckState::NotDownloaded,
        ]
        .map(|state| found.count(state));
        let checked = found.checks().len() - not_downloaded;
        let notable = found.checks().iter().filter(|check| check.state != CheckState::Good || check.is_unlisted);
        let record = Record::new()
            .with("repo_id", scope.repo.as_ref().map(Repo::id))
            .with("repo_type", scope.repo.as_ref().map(|repo| repo.repo_type().as_str()))
            .with("checked", checked)
            .with("path", place(cx, scope, found))
            .with("ok", is_ok)
            .with("good", good)
            .with("corrupt", corrupt)
            .with("missing", missing)
            .with("unverifiable", unverifiable)
            .with("not_downloaded", not_downloaded)
            .with("extra", found.checks().iter().filter(|check| check.is_unlisted).count())
            .with("read_bytes", found.bytes_read())
            .with("files", notable.map(record_of).collect::<Vec<_>>());
        let states = [(good, "good"), (corrupt, "corrupt"), (missing, "missing"), (unverifiable, "unverifiable")];
        let states = states.iter().filter(|(number, _)| *number > 0).map(|(number, state)| format!("{number} {state}"));
        let subject = match scope {
            _ if self.local_dir.is_some() => place(cx, scope, found).display().to_string(),
            Scope { repo: Some(repo), revision: Some(revision), .. } => format!("{repo}@{revision}"),
            Scope { repo, .. } => repo.as_ref().map_or("the cache".into(), Repo::to_string),
        };
        let (files, size) = (count(checked, "file"), format_size(found.bytes_read()));
        let sentence = match checked {
            0 => format!("No file to check in {subject}."),
            _ => format!("Checked {files} ({size}) of {subject}: {}.", some_of(states)),
        };
        cx.out.result(sentence, &record)
    }

    fn warn(&self, cx: &Context, found: &Verification) {
        let mention = |what: &str, selects: &dyn Fn(&Check) -> bool| {
            let checks: Vec<_> =
                found.checks().iter().filter(|check| selects(check) && !self.is_fault(check)).collect();
            if !checks.is_empty() {
                let names =
                    checks.iter().map(|check| if self.repo.is_some() { name_of(cx, check) } else { label(cx, check) });
                cx.out.warn(format_args!("{} {what}: {}", count(checks.len(), "file"), some_of(names)));
            }
        };
        mention("with no known hash, or unreadable", &|check| check.state == CheckState::Unverifiable);
        mention("never downloaded", &|check| check.state == CheckState::NotDownloaded);
        mention("not in the commit", &|check| check.is_unlisted);
        if !self.remote && (self.fail_on_missing_files || self.fail_on_extra_files) {
            self.warn_of_no_list(cx, found);
        }
        if self.local_dir.is_none() {
            cx.mention_missing_root();
        }
        // A link that leads nowhere is listed as a missing file already.
        let others = found.warnings().iter().filter(|warning| warning.kind != WarningKind::DanglingLink);
        advice::count_warnings(cx, &others.cloned().collect::<Vec<_>>());
    }

    /// Missing and extra files show only against the commit's file list.
    fn warn_of_no_list(&self, cx: &Context, found: &Verification) {
        let mut revisions: Vec<_> =
            found.checks().iter().filter_map(|check| check.repo.as_ref().zip(check.commit.as_ref())).collect();
        revisions.dedup();
        let has_list = |repo, commit: &str| {
            commit.parse().and_then(|commit| cx.cache.read_tree(repo, &commit)).is_ok_and(|tree| tree.is_some())
        };
        if self.local_dir.is_some() || revisions.iter().any(|(repo, commit)| !has_list(repo, commit)) {
            cx.out.warn("missing and extra files cannot be told where no file list is cached; --remote fetches it");
        }
    }

    fn judge(&self, cx: &Context, found: &Verification) -> Result {
        let number = |selects: &dyn Fn(&Check) -> bool| found.checks().iter().filter(|check| selects(check)).count();
        let is_blind_spot = |kind| matches!(kind, WarningKind::Unreadable | WarningKind::TooDeep);
        let is_unreadable = |path: &Path| path.is_file() && File::open(path).is_err();
        let faults = counts(&[
            (found.count(CheckState::Corrupt), "corrupt file"),
            (
                number(&|check| {
                    self.is_fault(check) && matches!(check.state, CheckState::Missing | CheckState::NotDownloaded)
                }),
                "missing file",
            ),
            (number(&|check| self.fail_on_extra_files && check.is_unlisted), "extra file"),
            (number(&|check| check.state == CheckState::Unverifiable && is_unreadable(&check.path)), "unreadable file"),
            (found.warnings().iter().filter(|warning| is_blind_spot(warning.kind)).count(), "unreadable path"),
        ]);
        if faults.is_empty() {
            return Ok(());
        }
        let remedy = (!found.is_intact() && self.local_dir.is_none())
            .then(|| format!("{} drops what is damaged, so that the next download replaces it", cx.command("repair")));
        // Repair knows only the cached list, which may agree with the wrong file.
        let refetch = (remedy.is_some() && self.remote).then(|| "`download --force-download` replaces any file".into());
        Err(Failure::failed(format_args!("found {faults}")).with_hints(remedy).with_hints(refetch))
    }
}

fn mention_other_revisions(cx: &Context, repo: &Repo) -> Result {
    let scan = cx.cache.scan(ScanOptions::new().repo(repo.clone()), &Control::new())?;
    if let Some(cached) = scan.repos().first().map(|info| info.revisions().len()).filter(|cached| *cached > 1) {
        cx.out.hint(format_args!("the repo has {cached} cached revisions; --all-revisions checks them all"));
    }
    Ok(())
}

/// The folder that holds all that was checked. A repo with one revision has that snapshot, as in `hf cache verify`.
fn place<'a>(cx: &'a Context, scope: &'a Scope, found: &'a Verification) -> &'a Path {
    let paths = || found.checks().iter().map(|check| check.path.as_path());
    let holding_all = |first: &'a Check| {
        let mut folders = first.path.ancestors().skip(first.name.components().count().max(1));
        folders.find(|folder| paths().all(|path| path.starts_with(folder)))
    };
    let of_repo = || found.checks().first().filter(|_| scope.repo.is_some()).and_then(holding_all);
    scope.folder.as_deref().or_else(of_repo).unwrap_or(cx.cache.root())
}

fn state_of(check: &Check) -> &'static str {
    match check.state {
        CheckState::Corrupt => "corrupt",
        CheckState::Missing => "missing",
        CheckState::NotDownloaded => "not_downloaded",
        _ if check.is_unlisted => "extra",
        _ => "unverifiable",
    }
}

/// Content that no revision uses has only its path.
fn name_of(cx: &Context, check: &Check) -> String {
    if check.name.as_os_str().is_empty() {
        cx.relative(&check.path.to_string_lossy())
    } else {
        check.name.display().to_string()
    }
}

fn label(cx: &Context, check: &Check) -> String {
    match (&check.repo, &check.commit) {
        (Some(repo), Some(commit)) => format!("{repo}@{commit:.8} {}", name_of(cx, check)),
        _ => name_of(cx, check),
    }
}

fn record_of(check: &Check) -> Record {
    Record::new()
        .with("state", state_of(check))
        .with("id", check.repo.as_ref().map(Repo::to_string))
        .with("revision", check.commit.as_deref())
        .with("file", check.name.as_path())
        .with("path", check.path.as_path())
        .with("size_bytes", check.size)
        .with("expected", check.expected.as_deref())
        .with("actual", check.actual.as_deref())
        .with("detail", check.detail.as_str())
}
