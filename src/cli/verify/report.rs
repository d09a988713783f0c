//! What a verification found, and whether that fails the run.

use std::fs::File;
use std::path::Path;

use hfcache::{Check, CheckState, Commit, Control, Repo, ScanOptions, Verification, WarningKind, human_size};

use super::args::{Scope, Verify};
use crate::cli::context::Context;
use crate::cli::failure::{Failure, Result};
use crate::cli::ls::advice;
use crate::cli::output::printer::Format;
use crate::cli::output::record::Record;
use crate::cli::output::table::{Layout, Table};
use crate::cli::output::text::{count, counts, some_of};

impl Verify {
    fn is_fault(&self, check: &Check) -> bool {
        matches!(check.state, CheckState::Corrupt | CheckState::Missing)
            || (self.fail_on_missing_files && check.state == CheckState::NotDownloaded)
            || (self.fail_on_extra_files && check.is_unlisted)
    }

    pub(super) fn print(&self, cx: &Context, scope: &Scope, found: &Verification, is_ok: bool) -> Result {
        let faults: Vec<_> = found.checks().iter().filter(|check| self.is_fault(check)).collect();
        let mut table = Table::new([Layout::Left; 2]);
        for check in &faults {
            let detail = if check.detail.is_empty() { "the commit does not have it" } else { &check.detail };
            table.push([state_of(check).replace('_', " "), format!("{}: {}", label(cx, check), cx.relative(detail))]);
        }
        if cx.out.is_prose() {
            cx.out.write(|out| table.write(out))?;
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
        let checked = good + corrupt + missing + unverifiable;
        let notable = found.checks().iter().filter(|check| check.state != CheckState::Good || check.is_unlisted);
        let record = Record::new()
            .with("repo_id", scope.repo.as_ref().map(Repo::id))
            .with("repo_type", scope.repo.as_ref().map(|repo| repo.repo_type().as_str()))
            .with("checked", checked)
            .with("path", place(cx, scope, found))
            .with("id", scope.repo.as_ref().map(Repo::to_string))
            .with("revision", sole_commit(scope, found))
            .with("ok", is_ok)
            .with("good", good)
            .with("corrupt", corrupt)
            .with("missing", missing)
            .with("unverifiable", unverifiable)
            .with("not_downloaded", not_downloaded)
            .with("extra", found.checks().iter().filter(|check| check.is_unlisted).count())
            .with("read_bytes", found.bytes_read())
            .with("findings", notable.map(record_of).collect::<Vec<_>>());
        let states = [(good, "good"), (corrupt, "corrupt"), (missing, "missing"), (unverifiable, "unverifiable")];
        let states = states.iter().filter(|(number, _)| *number > 0).map(|(number, state)| format!("{number} {state}"));
        let subject = match scope {
            _ if self.local_dir.is_some() => place(cx, scope, found).display().to_string(),
            Scope { repo: Some(repo), revision: Some(revision), .. } => format!("{repo}@{revision}"),
            Scope { repo, .. } => repo.as_ref().map_or("the cache".into(), Repo::to_string),
        };
        let (files, size) = (count(checked, "file"), human_size(found.bytes_read()));
        let sentence = match checked {
            0 => format!("No file to check in {subject}."),
            _ => format!("Checked {files} ({size}) of {subject}: {}.", some_of(states)),
        };
        cx.out.result(sentence, &record)
    }

    pub(super) fn warn(&self, cx: &Context, found: &Verification) {
        let mention = |what: &str, total: Option<usize>, selects: &dyn Fn(&Check) -> bool| {
            let checks: Vec<_> =
                found.checks().iter().filter(|check| selects(check) && !self.is_fault(check)).collect();
            if !checks.is_empty() {
                let names =
                    checks.iter().map(|check| if self.repo.is_some() { name_of(cx, check) } else { label(cx, check) });
                cx.out.warn(format_args!(
                    "{} {what}: {}",
                    count(total.unwrap_or(checks.len()), "file"),
                    some_of(names)
                ));
            }
        };
        mention("with no known hash, or unreadable", None, &|check| check.state == CheckState::Unverifiable);
        mention("never downloaded", Some(found.count(CheckState::NotDownloaded)), &|check| {
            check.state == CheckState::NotDownloaded
        });
        mention("not in the commit", None, &|check| check.is_unlisted);
        if self.local_dir.is_none() {
            cx.mention_wrong_root();
        }
        // A link that leads nowhere is listed as a missing file already.
        let others = found.warnings().iter().filter(|warning| warning.kind != WarningKind::DanglingLink);
        advice::count_warnings(cx, &others.cloned().collect::<Vec<_>>());
    }

    pub(super) fn judge(&self, cx: &Context, found: &Verification) -> Result {
        let number = |selects: &dyn Fn(&Check) -> bool| found.checks().iter().filter(|check| selects(check)).count();
        let is_unreadable = |path: &Path| path.is_file() && File::open(path).is_err();
        let never_downloaded = if self.fail_on_missing_files { found.count(CheckState::NotDownloaded) } else { 0 };
        let faults = counts(&[
            (found.count(CheckState::Corrupt), "corrupt file"),
            (found.count(CheckState::Missing) + never_downloaded, "missing file"),
            (number(&|check| self.fail_on_extra_files && check.is_unlisted), "extra file"),
            (number(&|check| check.state == CheckState::Unverifiable && is_unreadable(&check.path)), "unreadable file"),
            (found.warnings().iter().filter(|warning| warning.kind.hides_content()).count(), "unreadable path"),
        ]);
        if faults.is_empty() {
            return Ok(());
        }
        let unread = found
            .warnings()
            .iter()
            .find(|warning| warning.kind.hides_content())
            .map(|warning| cx.relative(&warning.message));
        let remedy = (!found.is_intact() && self.local_dir.is_none())
            .then(|| format!("{} drops what is damaged, so that the next download replaces it", cx.command("repair")));
        // Repair knows only the cached list, which may agree with the wrong file.
        let refetch = (remedy.is_some() && self.remote).then(|| "`download --force-download` replaces any file".into());
        let has_layers = remedy.is_some() && !cx.cache.layers().value.is_empty();
        let for_layers = (has_layers && found.count(CheckState::Missing) > 0).then(|| {
            format!("for links into a layer, first plug it in, or run {} if it was updated", cx.command("update"))
        });
        let hints = [unread, for_layers, remedy, refetch];
        Err(Failure::failed(format_args!("found {faults}")).with_hints(hints.into_iter().flatten()))
    }
}

pub(super) fn mention_other_revisions(cx: &Context, repo: &Repo) -> Result {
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

/// The commit that was checked, if it was just one.
fn sole_commit<'a>(scope: &'a Scope, found: &'a Verification) -> Option<&'a str> {
    let mut commits = found.checks().iter().filter_map(|check| check.commit.as_deref());
    let shared = commits.next().filter(|first| scope.repo.is_some() && commits.all(|commit| commit == *first));
    scope.commit.as_ref().map(Commit::as_str).or(shared)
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
