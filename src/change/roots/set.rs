//! The roots of one repo, and the removals that each stands against.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::{Path, PathBuf};

use crate::change::plan::execution::{Outcome, Spared};
use crate::change::plan::item::{Intent, Reason};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum RootKind {
    /// A program has the files loaded, or is pulling them.
    Lease,
    /// A client is writing there.
    Writer,
    /// The paused download with this id.
    Download(String),
    Protected,
    Keep,
    Export,
    /// A record that may be a keep or an export.
    Unreadable,
    Ref,
    /// Our own user asked for the revision by its commit.
    Pin,
    /// The newest copy of a model or a file.
    Newest,
    /// An old version that was used after the new one arrived.
    StillUsed,
}

impl RootKind {
    fn stands_against(&self, intent: Intent) -> bool {
        use Intent::{Detach, Discard, Evict, Named, Prune, Supersede};
        match self {
            Self::Lease | Self::Writer => true,
            Self::Download(_) => intent != Named,
            Self::Protected | Self::Keep | Self::Export | Self::Unreadable => {
                matches!(intent, Evict | Detach | Discard | Supersede | Prune)
            }
            Self::Ref => matches!(intent, Detach | Discard | Supersede | Prune),
            Self::Pin => matches!(intent, Discard | Supersede | Prune),
            Self::Newest => matches!(intent, Supersede | Prune),
            Self::StillUsed => intent == Prune,
        }
    }

    fn reason(&self) -> Reason {
        match self {
            Self::Lease => Reason::Leased,
            Self::Writer => Reason::Busy,
            Self::Download(_) => Reason::Recent,
            Self::Protected => Reason::Protected,
            Self::Keep => Reason::Kept,
            Self::Export => Reason::Exported,
            Self::Unreadable => Reason::Unreadable,
            Self::Ref => Reason::Changed,
            Self::Pin => Reason::Pinned,
            Self::Newest => Reason::LastCopy,
            Self::StillUsed => Reason::StillUsed,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Root {
    pub kind: RootKind,
    /// Why it is there, for people.
    pub why: String,
    /// Files in its folders that it does not reach.
    except: HashSet<PathBuf>,
}

impl Root {
    /// What to tell of an export when a removal by name takes its files all the same.
    pub fn broken(&self) -> String {
        format!("{}, and will lead nowhere", self.why)
    }

    pub fn spared(&self) -> Spared {
        Spared::because(self.kind.reason(), &self.why)
    }
}

/// The ids of the downloads that a plan ends, whose roots no longer count.
pub(crate) type Ended = HashSet<String>;

#[derive(Debug)]
pub(crate) struct Roots {
    /// The repo's folder.
    top: PathBuf,
    all: Vec<Root>,
    /// For each path, the roots that reach it or something in it.
    touching: HashMap<PathBuf, Vec<usize>>,
    /// For each folder, the roots that reach all in it.
    covering: HashMap<PathBuf, Vec<usize>>,
}

impl Roots {
    pub fn new(top: &Path) -> Self {
        Self { top: top.into(), all: Vec::new(), touching: HashMap::new(), covering: HashMap::new() }
    }

    /// Adds a root that reaches these files, which need not exist.
    pub fn add(&mut self, kind: RootKind, why: impl Display, files: impl IntoIterator<Item = PathBuf>) {
        let index = self.all.len();
        self.all.push(Root { kind, why: why.to_string(), except: HashSet::new() });
        for file in files {
            for path in file.ancestors().take_while(|path| path.starts_with(&self.top)) {
                match self.touching.get_mut(path) {
                    Some(roots) if roots.last() == Some(&index) => break,
                    Some(roots) => roots.push(index),
                    None => _ = self.touching.insert(path.into(), vec![index]),
                }
            }
        }
    }

    /// Adds a root that reaches a folder with all in it.
    pub fn add_folder(&mut self, kind: RootKind, why: impl Display, folder: &Path) {
        self.covering.entry(folder.into()).or_default().push(self.all.len());
        self.add(kind, why, [folder.to_owned()]);
    }

    /// Adds a root that reaches the whole repo, but for these files.
    pub fn add_repo(&mut self, kind: RootKind, why: impl Display, except: HashSet<PathBuf>) {
        self.add_folder(kind, why, &self.top.clone());
        self.all.last_mut().into_iter().zip([except]).for_each(|(root, except)| root.except = except);
    }

    /// Adds the roots of the same repo that are weaker than all here.
    pub fn append(&mut self, mut weaker: Self) {
        for (own, other) in [(&mut self.touching, weaker.touching), (&mut self.covering, weaker.covering)] {
            for (path, roots) in other {
                own.entry(path).or_default().extend(roots.iter().map(|index| index + self.all.len()));
            }
        }
        self.all.append(&mut weaker.all);
    }

    /// The roots that reach `path`, or something in it.
    pub fn reaching<'r>(&'r self, path: &'r Path) -> impl Iterator<Item = &'r Root> {
        let above =
            path.ancestors().skip(1).take_while(|_| !self.covering.is_empty()).filter_map(|it| self.covering.get(it));
        let found = self.touching.get(path).into_iter().chain(above).flatten();
        found.map(|&index| &self.all[index]).filter(move |root| !root.except.contains(path))
    }

    /// Fails, with the root's reason, for a path that a removal with this intent must leave.
    pub fn check(&self, path: &Path, intent: Intent, ended: &Ended) -> Outcome<()> {
        let has_ended = |root: &Root| matches!(&root.kind, RootKind::Download(id) if ended.contains(id));
        let root = self.reaching(path).find(|root| root.kind.stands_against(intent) && !has_ended(root));
        root.map_or(Ok(()), |root| Err(root.spared()))
    }

    /// Fails while a client that we know nothing of is writing in the repo, and so may link any blob.
    pub fn require_no_unknown_writer(&self) -> Outcome<()> {
        let covering = self.covering.get(&self.top).into_iter().flatten().map(|&index| &self.all[index]);
        covering.into_iter().find(|root| root.kind == RootKind::Writer).map_or(Ok(()), |root| Err(root.spared()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reason(roots: &Roots, path: &str, intent: Intent) -> Option<Reason> {
        roots.check(path.as_ref(), intent, &Ended::new()).err().map(|spared| spared.reason)
    }

    #[test]
    fn a_root_on_a_file_keeps_its_folders_and_not_its_neighbours() {
        let mut roots = Roots::new("/r".as_ref());
        roots.add(RootKind::Lease, "", ["/r/s/c/a".into()]);
        let found =
            ["/r", "/r/s/c", "/r/s/c/a", "/r/s/c/b", "/r/s/d"].map(|it| reason(&roots, it, Intent::Named).is_some());
        assert_eq!(found, [true, true, true, false, false]);
    }

    #[test]
    fn each_kind_of_root_stands_against_its_own_removals() {
        use Intent::{Detach, Evict, Named, Prune};
        for (kind, expected) in [
            (RootKind::Lease, [true, true, true, true]),
            (RootKind::Keep, [false, true, true, true]),
            (RootKind::Ref, [false, false, true, true]),
            (RootKind::Pin, [false, false, false, true]),
            (RootKind::Newest, [false, false, false, true]),
        ] {
            let mut roots = Roots::new("/r".as_ref());
            roots.add_folder(kind.clone(), "", "/r/s/c".as_ref());
            assert_eq!(
                [Named, Evict, Detach, Prune].map(|it| reason(&roots, "/r/s/c/a", it).is_some()),
                expected,
                "{kind:?}"
            );
        }
    }
}
