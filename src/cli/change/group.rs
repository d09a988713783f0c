//! A plan's many items as the few lines that people think in: a repo, a revision, a file, "3 partial downloads".

use std::collections::{HashMap, HashSet};
use std::path::{MAIN_SEPARATOR, Path};

use hfcache::{Action, Item, ItemKind, Reason, Repo, Scan, human_size};

use crate::cli::context::Context;
use crate::cli::output::record::Record;
use crate::cli::output::text::{count, some_of};

/// More files or refs than this, of one repo and with one fault, are counted and not named.
const MOST_NAMED: usize = 3;

/// An item, with those that go along with it or are like it.
pub struct Group<'a> {
    pub first: &'a Item,
    /// How many like `first` it stands for.
    count: usize,
    /// Those that it frees or, in a copy, needs.
    bytes: u64,
}

type Likeness<'a> = (Option<&'a Repo>, ItemKind, Action, Reason);

fn likeness(item: &Item) -> Likeness<'_> {
    (item.repo.as_ref(), item.kind, item.action, item.reason)
}

/// Whether it is something that people chose, or could have.
fn is_chosen(item: &Item) -> bool {
    item.kind == ItemKind::Revision
        || (item.kind == ItemKind::File
            && matches!(item.reason, Reason::Named | Reason::Corrupt | Reason::LeastRecentlyUsed))
}

/// Groups items that are all changes, or all spared. The groups' bytes add up to those of the items.
pub fn group<'a>(items: impl Iterator<Item = &'a Item> + Clone) -> Vec<Group<'a>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut open = |first| {
        groups.push(Group { first, count: 0, bytes: 0 });
        groups.len() - 1
    };
    let whole =
        items.clone().filter(|item| item.kind == ItemKind::Repo && (item.reason == Reason::Named || !item.is_change()));
    let whole: HashMap<_, _> = whole.map(|item| (item.repo.as_ref(), (item, open(item)))).collect();
    let mut alike: HashMap<Likeness, usize> = HashMap::new();
    items.clone().for_each(|item| *alike.entry(likeness(item)).or_default() += 1);

    let (mut owners, mut counted, mut members) = (HashMap::new(), HashMap::new(), Vec::new());
    for item in items {
        let place = (item.repo.as_ref(), item.commit.as_deref());
        let goes_along = matches!(item.kind, ItemKind::Ref | ItemKind::Blob | ItemKind::SharedFile)
            && (item.reason == Reason::Unused || !item.is_change());
        let has_name = matches!(item.kind, ItemKind::File | ItemKind::Ref | ItemKind::Other | ItemKind::Target);
        // What is spared follows its owner only when it is for the same reason, so that no reason goes untold.
        let owner = whole.get(&place.0).or(owners.get(&place).filter(|_| goes_along));
        let index = match owner
            .filter(|(owner, _)| item.action == owner.action && (item.is_change() || owner.reason == item.reason))
        {
            Some(&(_, index)) => index,
            None if is_chosen(item) => owners.entry(place).insert_entry((item, open(item))).get().1,
            None if has_name && alike[&likeness(item)] <= MOST_NAMED => open(item),
            None => *counted.entry(likeness(item)).or_insert_with(|| open(item)),
        };
        members.push((index, item));
    }
    for (index, item) in members {
        groups[index].count += usize::from(item.kind == groups[index].first.kind);
        groups[index].bytes += item.freed_bytes + item.needed_bytes;
    }
    let name =
        |group: &Group<'a>| group.first.repo.as_ref().map(|repo| (repo.repo_type().as_str(), repo.id())).ok_or(());
    // In a move, a repo is copied before it is removed.
    let is_copied = |group: &Group| {
        group.first.action == Action::Copy
            || (group.first.action, group.first.reason) == (Action::Rewrite, Reason::Named)
    };
    groups.sort_by_key(|group| (name(group), !is_copied(group)));
    groups
}

/// The repos that some change touches.
pub fn touched_repos(items: &[Item]) -> HashSet<&Repo> {
    items.iter().filter(|item| item.is_change()).filter_map(|item| item.repo.as_ref()).collect()
}

fn noun(kind: ItemKind) -> &'static str {
    match kind {
        ItemKind::Repo => "repo",
        ItemKind::Revision => "revision",
        ItemKind::File => "file",
        ItemKind::Ref => "ref",
        ItemKind::Blob => "blob",
        ItemKind::SharedFile => "shared file",
        ItemKind::Partial => "partial download",
        ItemKind::Manifest => "manifest",
        ItemKind::Target => "target",
        _ => "other item",
    }
}

fn verb(action: Action) -> &'static str {
    match action {
        Action::Keep => "keep",
        Action::Remove => "remove",
        Action::Relink => "relink",
        Action::Rewrite => "rewrite",
        Action::Create => "create",
        Action::Share => "share",
        Action::Copy => "copy",
        _ => "change",
    }
}

impl Group<'_> {
    pub fn place(&self) -> String {
        self.first.repo.as_ref().map_or_else(|| "(no repo)".into(), Repo::to_string)
    }

    pub fn size(&self) -> String {
        human_size(self.bytes)
    }

    pub fn verb(&self) -> &'static str {
        verb(self.first.action)
    }

    /// What it is within its repo.
    fn what(&self, scan: &Scan) -> String {
        let Item { kind, repo, commit, path, .. } = self.first;
        let info = repo.as_ref().and_then(|repo| scan.repo(repo));
        let revision = info.zip(commit.as_ref()).and_then(|(info, commit)| info.revision(commit));
        let below = |folder: Option<&Path>| match folder.and_then(|folder| path.strip_prefix(folder).ok()) {
            Some(name) => name.to_string_lossy().replace(MAIN_SEPARATOR, "/"),
            None => path.display().to_string(),
        };
        match (kind, revision) {
            _ if self.count > 1 => count(self.count, noun(*kind)),
            (ItemKind::Repo, _) if self.first.reason == Reason::Empty || !self.first.is_change() => {
                "the repo's folder".into()
            }
            (ItemKind::Repo, _) => {
                format!("the whole repo ({})", count(info.map_or(0, |info| info.revisions().len()), "revision"))
            }
            (ItemKind::Revision, Some(revision)) if !revision.refs().is_empty() => {
                format!("revision {:.8} ({})", revision.commit(), some_of(revision.refs()))
            }
            (ItemKind::Revision, Some(revision)) => format!("revision {:.8}", revision.commit()),
            (ItemKind::File, Some(revision)) => format!("{} at {:.8}", below(Some(revision.path())), revision.commit()),
            (ItemKind::Revision | ItemKind::File | ItemKind::Ref | ItemKind::Other, _) => {
                below(info.map(|info| info.path()))
            }
            _ => count(1, noun(*kind)),
        }
    }

    /// What it is and, unless it was simply named, why.
    pub fn describe(&self, cx: &Context, scan: &Scan) -> String {
        let Item { reason, detail, .. } = self.first;
        let reason = if *reason == Reason::Named { String::new() } else { format!(": {reason}") };
        let detail = if detail.is_empty() { String::new() } else { format!(" ({})", cx.relative(detail)) };
        format!("{}{reason}{detail}", cx.relative(&self.what(scan)))
    }

    pub fn record(&self) -> Record {
        let (item, is_one) = (self.first, self.count == 1);
        Record::new()
            .with("action", self.verb())
            .with("kind", noun(item.kind).replace(' ', "_"))
            .with("count", self.count)
            .with("id", item.repo.as_ref().map(Repo::to_string))
            .with("revision", item.commit.as_deref().filter(|_| is_one))
            .with("path", is_one.then_some(item.path.as_path()))
            .with("reason", item.reason.to_string().replace(' ', "_"))
            .with("detail", item.detail.as_str())
            .with("last_copy", item.is_last_copy)
            .with("size_bytes", self.bytes)
    }
}
