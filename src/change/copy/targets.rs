//! The public calls that plan a copy or a move. They take the targets of a removal, models among them.

use std::collections::HashSet;
use std::path::Path;

use crate::base::control::Control;
use crate::base::error::{Error, ErrorKind, Result};
use crate::change::copy::plan::{CopyOptions, CopyWork};
use crate::change::copy::selection::Chosen;
use crate::change::delete::named::{DeleteOptions, not_cached, plan_named};
use crate::change::delete::named_models::named_model;
use crate::change::delete::repo_folder::unknown_entries;
use crate::change::hashes::Hashes;
use crate::change::plan::item::{Intent, Item, ItemKind, Reason};
use crate::change::plan::proposal::Plan;
use crate::change::roots::survey::{RootOptions, Survey};
use crate::change::target::Target;
use crate::read::cache::Cache;
use crate::read::scan::findings::Warning;
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

impl Cache {
    /// Plans a copy of repos, revisions, models and files into the cache at `to`, with their refs and trees.
    ///
    /// Content that is there already is checked, and not sent again. What is sent is hashed and synced. A destination
    /// that overlaps this cache, or is plainly no cache (`host:path`, a URL, an `HF_HOME`), is
    /// [`ErrorKind::InvalidArgument`]. One with less room than [`Plan::needed_bytes`] is [`ErrorKind::NoSpace`].
    /// A ref of the destination never goes backwards.
    pub fn plan_copy(&self, targets: &[Target], to: &Path, options: &CopyOptions, control: &Control) -> Result<Plan> {
        let mut work = CopyWork::new(self, to, false, options)?;
        let scan = self.scan(&ScanOptions::new(), control)?;
        let (mut items, missing) = {
            let survey = Survey::new(&scan, &RootOptions::BY_NAME)?;
            let (chosen, missing) = choose(&survey, targets)?;
            (work.plan_copies(&scan, &chosen)?, missing)
        };
        items.extend(missing.iter().map(|target| not_cached(self, target)));
        Ok(Plan::new(scan, items, work))
    }

    /// Plans what [`plan_copy`](Self::plan_copy) does, and then the removal of the targets from this cache.
    ///
    /// A repo's files are removed only after their copies are whole and synced, and while the destination holds them.
    /// Within one disk no byte is read. After any interruption, the same plan made again finishes the job. A move that
    /// would take an unfinished download is [`ErrorKind::Incomplete`].
    pub fn plan_move(&self, targets: &[Target], to: &Path, options: &CopyOptions, control: &Control) -> Result<Plan> {
        let mut work = CopyWork::new(self, to, true, options)?;
        let scan = self.scan(&ScanOptions::new(), control)?;
        let (mut items, mut removal) = {
            let survey = Survey::new(&scan, &RootOptions::BY_NAME)?;
            let mut chosen = choose(&survey, targets)?.0;
            let copied: Vec<Target> = targets.iter().flat_map(|target| what_is_copied_of(&scan, target)).collect();
            let removal = plan_named(&survey, &copied, &DeleteOptions::new(), control)?;
            // A repo's last model takes its documentation along.
            let emptied = removal
                .iter()
                .filter(|it| it.is_change() && (it.kind, it.intent) == (ItemKind::Revision, Intent::Implied));
            let emptied = emptied.filter_map(|item| scan.repo(item.repo.as_ref()?)?.revision(item.commit.as_ref()?));
            chosen.extend(
                emptied.flat_map(|revision| revision.files().map(move |file| Chosen { revision, file: Some(file) })),
            );
            chosen.sort_by_key(|it| (it.revision.path(), it.file.map(|file| file.name())));
            chosen.dedup_by_key(|it| (it.revision.path(), it.file.map(|file| file.name())));
            (work.plan_copies(&scan, &chosen)?, removal)
        };
        require_no_download_lost(&scan, &removal)?;
        if removal.iter().any(|item| item.reason == Reason::NotCached) {
            // An earlier run has moved it.
            let there = work.destination().scan(&ScanOptions::new(), control)?;
            let there = Survey::new(&there, &RootOptions::BY_NAME)?;
            let has_arrived = |item: &Item| {
                let target = targets.iter().find(|target| target.to_string() == item.detail);
                target.is_some_and(|it| choose(&there, std::slice::from_ref(it)).is_ok_and(|it| !it.0.is_empty()))
            };
            removal
                .retain(|item| item.kind != ItemKind::Target || item.reason != Reason::NotCached || !has_arrived(item));
        }
        work.then_remove(&mut items, removal);
        Ok(Plan::new(scan, items, work))
    }
}

/// An unfinished download is not copied, so it must not be removed either.
fn require_no_download_lost(scan: &Scan, removal: &[Item]) -> Result<()> {
    let going: HashSet<&Path> = removal.iter().filter(|item| item.is_change()).map(|item| &*item.path).collect();
    for download in scan.cache.resumable_in(scan)? {
        if download.record.iter().chain(&download.partials).any(|path| going.contains(&**path)) {
            let (repo, id) = (&download.repo, &download.id);
            let message = format!("cannot move {repo}: its download {id} is unfinished; resume or discard that first");
            return Err(Error::new(ErrorKind::Incomplete, message));
        }
    }
    Ok(())
}

/// The revisions and files that the targets name, and the targets that name none.
fn choose<'a, 't>(survey: &'a Survey<'a>, targets: &'t [Target]) -> Result<(Vec<Chosen<'a>>, Vec<&'t Target>)> {
    let (scan, mut others) = (survey.scan, Vec::new());
    let (hashes, mut chosen, mut missing) = (Hashes::new(scan), Vec::new(), Vec::new());
    for target in targets {
        let versions =
            if let Target::Model(name) = target { named_model(survey, &[], name)?.versions } else { Vec::new() };
        let files = versions.iter().flat_map(|version| version.files());
        chosen.extend(files.map(|(file, _)| Chosen { revision: file.revision, file: Some(file) }));
        others.extend(versions.is_empty().then_some(target));
    }
    for target in others {
        let (repo, name, path) = match target {
            Target::Repo(repo) => (Some(repo), None, None),
            Target::Revision { repo, revision } => (repo.as_ref(), Some(revision), None),
            Target::File { repo, revision, path } => (Some(repo), revision.as_ref(), Some(path)),
            Target::Model(_) => (None, None, None),
            Target::Download(_) => {
                return Err(Error::invalid("target", &target.to_string(), "finish the download first"));
            }
        };
        let hides = |found: &&Warning| found.kind.hides_content() && repo.is_some() && found.repo.as_ref() == repo;
        if let Some(Warning { message, path, .. }) = scan.warnings().iter().find(hides) {
            return Err(Error::new(ErrorKind::Io, format!("cannot copy {target}: {message}")).with_path(path));
        }
        let revisions = match (repo.map(|repo| scan.repo(repo)), name) {
            (Some(Some(info)), None) => info.revisions(),
            (Some(None), _) | (None, None) => &[],
            (info, Some(name)) => {
                hashes.find(info.flatten(), name)?.and_then(|it| it.1).map_or(&[][..], std::slice::from_ref)
            }
        };
        let before = chosen.len();
        for revision in revisions {
            match path.map(|path| revision.entry(path.as_bytes())) {
                Some(None) => {}
                file => chosen.push(Chosen { revision, file: file.flatten() }),
            }
        }
        missing.extend((chosen.len() == before).then_some(target));
    }
    Ok((chosen, missing))
}

/// Naming a repo for removal takes files that the layout has no place for. No copy takes those, so they must stay.
fn what_is_copied_of(scan: &Scan, target: &Target) -> Vec<Target> {
    let info = if let Target::Repo(repo) = target { scan.repo(repo) } else { None };
    let Some(info) = info else { return vec![target.clone()] };
    if info.damaged_refs.is_empty() && unknown_entries(info).is_ok_and(|it| it.is_empty()) {
        return vec![target.clone()];
    }
    let by_folder = |name| Target::Revision { repo: Some(info.repo().clone()), revision: format!("snapshots/{name}") };
    info.revisions().iter().map(|revision| by_folder(revision.commit())).collect()
}
