//! Which held models a name means to a removal or a copy. Unlike a lookup, it never takes a default.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::names::model::ModelName;
use crate::base::names::revision::Revision;
use crate::change::downloading::Downloading;
use crate::change::roots::lasting::is_from_import;
use crate::change::roots::survey::Survey;
use crate::model::description::some_of;
use crate::model::inventory::{self, Version};
use crate::model::revision::Snapshot;
use crate::model::select::tags::Listed;
use crate::read::scan::info::RepoInfo;

/// What there is of one model.
#[derive(Default)]
pub(crate) struct NamedModel<'a, 'd> {
    pub versions: Vec<&'a Version<'a>>,
    /// Each download of it, with the model as that commit has it.
    pub downloads: Vec<(&'d Downloading, &'d Listed<'static>)>,
}

impl NamedModel<'_, '_> {
    /// An import of other weights under a Hub model's file name is another model, and cannot be fetched again.
    pub fn refuse_mixed_origins(&self, survey: &Survey, name: &ModelName) -> Result<()> {
        let Some(info) = survey.scan.repo(name.repo()).filter(|_| self.versions.len() > 1) else { return Ok(()) };
        let (imported, fetched): (Vec<&Version>, _) =
            self.versions.iter().partition(|it| is_from_import(info, it.revision));
        let content = |version: &Version| version.weights().map(|file| file.etag()).collect::<Option<Vec<_>>>();
        let is_unique =
            |own: &&Version| content(own).is_none() || fetched.iter().all(|other| content(other) != content(own));
        if fetched.is_empty() || !imported.iter().any(is_unique) {
            return Ok(());
        }
        let at = |version: &&Version| match version.revision.refs().first() {
            Some(ref_name) => format!("{name}@{ref_name}"),
            None => format!("{name}@{}", version.revision.commit()),
        };
        let names = some_of(self.versions.iter().map(at));
        Err(Error::new(
            ErrorKind::Ambiguous,
            format!("{name} fits an import and a download; name one of them: {names}"),
        ))
    }
}

pub(crate) fn named_model<'a, 'd>(
    survey: &'a Survey<'a>,
    downloading: &'d [Downloading],
    name: &ModelName,
) -> Result<NamedModel<'a, 'd>> {
    let (cache, repo) = (&survey.scan.cache, name.repo());
    let info: Option<&RepoInfo> = survey.scan.repo(repo);
    let held = info.map_or(&[][..], |info| survey.models(info));
    let folder = cache.layout().repo(repo);
    let mut found: Vec<(&Listed, std::path::PathBuf, NamedModel)> = Vec::new();
    for model in held {
        let all = NamedModel { versions: model.versions.iter().collect(), downloads: Vec::new() };
        found.push((&model.best().listed, model.best().revision.path().into(), all));
    }
    for download in downloading.iter().filter(|it| it.download.repo == *repo) {
        let Some(commit) = &download.download.commit else { continue };
        for model in &download.models {
            let is_same =
                |other: &Listed| other.selection.identity() == model.selection.identity() || other.tag == model.tag;
            match found.iter_mut().find(|(other, ..)| is_same(other)) {
                Some((.., all)) => all.downloads.push((download, model)),
                None => found.push((
                    model,
                    folder.snapshot(commit),
                    NamedModel { versions: Vec::new(), downloads: vec![(download, model)] },
                )),
            }
        }
    }
    let meant = inventory::meant(found.iter().map(|it| it.0), name.tag(), &|at| Snapshot {
        store: cache.own(),
        repo,
        path: &found[at].1,
    });
    let names = || some_of(meant.positions.iter().map(|&at| ModelName::new(repo, Some(found[at].0.tag.clone()))));
    let refuse = |message| Err(Error::new(ErrorKind::Ambiguous, message));
    let mut model = match meant.positions[..] {
        [] => return Ok(NamedModel::default()),
        [_] if meant.is_guess => {
            return refuse(format!(
                "{name} may mean a model that is not here; to name the one that is, write {}",
                names()
            ));
        }
        [only] => found.swap_remove(only).2,
        _ => return refuse(format!("{name} fits {} models; name one of them: {}", meant.positions.len(), names())),
    };
    if let Some(revision) = name.revision() {
        let revision: &Revision = &cache.expand_short_hash(repo, revision.clone())?;
        let named = info.and_then(|info| inventory::at(info, revision));
        model.versions.retain(|version| named.is_some_and(|named| std::ptr::eq(named, version.revision)));
        model.downloads.retain(|(Downloading { download, .. }, _)| match revision.commit_in(repo) {
            Some(commit) => download.commit.as_ref() == Some(commit),
            None => download.ref_name.as_ref() == revision.ref_name(),
        });
    }
    Ok(model)
}
