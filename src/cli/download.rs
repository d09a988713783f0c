//! `hfcache download`.

use std::path::{Path, PathBuf};

use clap::Args;
use hfcache::{
    Completeness, Content, DownloadOptions, ErrorKind, Hub, Patterns, Pin, PinSource, Repo, RepoPath, Revision, Switch,
    Tree, TreeEntry, format_size,
};

use super::carry::PatternArgs;
use super::output::text::{count, some_of};
use super::output::{Format, Layout, Listing, Record};
use super::repo_arg::{Named, REPO_HELP, TypeArg, trim};
use super::{Context, Failure, Result, remote};

/// Download a file or a revision into the cache, and print its path
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache download openai-community/gpt2 config.json
  hfcache download openai-community/gpt2 --include \"*.json\" --include \"*.safetensors\"
  hfcache download hf://datasets/stanfordnlp/imdb/plain_text/ --dry-run

One file prints that file's path. Anything else prints the revision's folder.")]
pub struct Download {
    #[arg(help = REPO_HELP)]
    repo: String,

    /// Files of the repo, and folders that end in `/` [default: all]
    files: Vec<String>,

    #[command(flatten)]
    repo_type: TypeArg,

    /// A branch, a tag or a commit [default: main]
    #[arg(long)]
    revision: Option<Revision>,

    #[command(flatten)]
    patterns: PatternArgs,

    /// Fetch and replace files even if they are cached
    #[arg(long, overrides_with = "no_force_download")]
    force_download: bool,

    /// List what would be fetched, and write nothing
    #[arg(long, overrides_with = "no_dry_run")]
    dry_run: bool,

    /// The access token [default: HF_TOKEN, or the one that `hf auth login` saved]
    #[arg(long)]
    token: Option<String>,

    /// How many files to fetch at once, up to 64
    #[arg(long, value_name = "N", default_value = "8")]
    max_workers: std::num::NonZeroUsize,

    #[arg(long, hide = true)]
    no_force_download: bool,

    #[arg(long, hide = true)]
    no_dry_run: bool,

    /// Known only to be refused by name.
    #[arg(long, hide = true)]
    local_dir: Option<PathBuf>,
}

enum Selection {
    File(RepoPath),
    /// With what each name of the command line selects, since each must select something.
    Snapshot(Patterns, Vec<(String, Patterns)>),
}

impl Selection {
    fn selects(&self, path: &RepoPath) -> bool {
        match self {
            Self::File(file) => file == path,
            Self::Snapshot(patterns, _) => patterns.selects(path),
        }
    }

    fn require_names_in(&self, tree: &Tree, pin: &Pin) -> Result {
        let is_unknown = |patterns: &Patterns| !tree.keys().any(|path| patterns.selects(path));
        let unknown: Vec<_> = match self {
            Self::File(file) => Vec::from_iter((!tree.contains_key(file)).then(|| file.to_string())),
            Self::Snapshot(_, names) => {
                names.iter().filter(|(_, patterns)| is_unknown(patterns)).map(|(name, _)| name.clone()).collect()
            }
        };
        if unknown.is_empty() {
            return Ok(());
        }
        Err(Failure::failed(format_args!("{}@{} has no {}", pin.repo(), pin.requested(), some_of(unknown))))
    }
}

/// As in `hf download`, a name among several is a pattern. Here `a[1].txt` also selects the file of that very name.
fn include(patterns: &mut Patterns, name: &str) -> hfcache::Result<()> {
    let ending = if name.ends_with('/') { "/" } else { "" };
    let pattern = format!("{}{ending}", RepoPath::new(name)?);
    patterns.include(&pattern)?.include(&pattern.replace('[', "[[]")).map(drop)
}

impl Download {
    pub fn run(self, cx: &Context) -> Result {
        let Named { repo, revision, file } = self.repo_type.parse(&self.repo, self.revision.as_ref())?;
        self.refuse_local_dir(cx, &repo)?;
        let selection = self.selection(cx, file)?;
        let hub = remote::open(cx, self.token.as_deref(), self.max_workers.get())?;
        let pin = cx.work("Resolving", |control| hub.pin(&repo, &revision.unwrap_or_default(), control))?;
        if pin.source() == PinSource::Fallback && !hub.is_offline() {
            let (endpoint, name, commit) = (hub.endpoint(), pin.requested(), pin.commit());
            cx.out
                .warn(format_args!("{endpoint} is out of reach; using the cached {name}, {commit}, which may be old"));
        }
        if self.dry_run { self.forecast(cx, &hub, &pin, &selection) } else { self.fetch(cx, &hub, &pin, &selection) }
    }

    fn refuse_local_dir(&self, cx: &Context, repo: &Repo) -> Result {
        let Some(folder) = &self.local_dir else { return Ok(()) };
        let folder = folder.to_string_lossy();
        let export = cx.command(&format!("export {repo} {}", shlex::try_quote(&folder).unwrap_or_default()));
        Err(Failure::usage("--local-dir is not supported: hfcache downloads into the cache")
            .with_hints([format!("download without it; then {export} writes the files there")]))
    }

    fn selection(&self, cx: &Context, in_address: Option<RepoPath>) -> Result<Selection> {
        let names = match in_address {
            Some(file) if !self.files.is_empty() => {
                return Err(Failure::usage(format_args!("the address names {file}, and more files are given")));
            }
            Some(file) => vec![format!("{file}{}", if trim(&self.repo).ends_with('/') { "/" } else { "" })],
            // A list saved on Windows leaves a mark before its first name and a return after each.
            None => self
                .files
                .iter()
                .map(|name| name.trim_start_matches('\u{feff}').trim_end_matches('\r').into())
                .collect(),
        };
        if names.is_empty() {
            return Ok(Selection::Snapshot(self.patterns.compile()?, Vec::new()));
        }
        let folder = names.iter().find(|name| name.ends_with('/'));
        for (flag, given) in [("--include", &self.patterns.include), ("--exclude", &self.patterns.exclude)] {
            match folder {
                _ if given.is_empty() => {}
                Some(folder) => {
                    return Err(Failure::usage(format_args!("{flag} cannot be combined with the folder {folder}"))
                        .with_hints([format!("give the folder as --include {folder:?}")]));
                }
                None => cx
                    .out
                    .warn(format_args!("{flag} is ignored, since files are named; each pattern needs its own {flag}")),
            }
        }
        if let ([name], None) = (names.as_slice(), folder) {
            return RepoPath::new(name).map(Selection::File).map_err(Failure::usage);
        }
        let (mut all, mut each) = (Patterns::new(), Vec::new());
        for name in names {
            let mut own = Patterns::new();
            include(&mut all, &name).and_then(|()| include(&mut own, &name)).map_err(Failure::usage)?;
            each.push((name, own));
        }
        Ok(Selection::Snapshot(all, each))
    }

    fn fetch(&self, cx: &Context, hub: &Hub, pin: &Pin, selection: &Selection) -> Result {
        let (repo, revision, mut options) = (pin.repo(), Revision::from(pin.clone()), DownloadOptions::new());
        options.force(self.force_download);
        match selection {
            Selection::File(name) => {
                let file = cx
                    .work_in_turn("Downloading", |control| hub.download_file(repo, &revision, name, &options, control));
                print(cx, hub, pin, file.map_err(explain_file)?.path())
            }
            Selection::Snapshot(patterns, names) => {
                options.patterns(patterns.clone());
                let snapshot = cx
                    .work_in_turn("Downloading", |control| hub.download_snapshot(repo, &revision, &options, control))?;
                if snapshot.completeness == Completeness::Unknown {
                    cx.out.warn("the revision's file list is not cached, so the folder may lack files");
                } else if !names.is_empty()
                    && let Some(tree) = cx.cache.read_tree(repo, pin.commit())?
                {
                    selection.require_names_in(&tree, pin)?;
                }
                print(cx, hub, pin, &snapshot.path)
            }
        }
    }

    fn forecast(&self, cx: &Context, hub: &Hub, pin: &Pin, selection: &Selection) -> Result {
        let (repo, revision) = (pin.repo(), Revision::from(pin.clone()));
        let tree = match cx.cache.read_tree(repo, pin.commit())? {
            Some(tree) => tree,
            None => cx.work("Listing", |control| hub.tree(repo, &revision, control))?,
        };
        selection.require_names_in(&tree, pin)?;
        let will_download = |path, entry: &TreeEntry| -> Result<bool> {
            let is_there =
                cx.cache.resolve(repo, &revision, path)?.cached().is_some_and(|file| file.size() == entry.size);
            let lacks_bytes = || cx.cache.bytes_needed(repo, &Content::from(entry)).map(|needed| needed > 0);
            Ok(self.force_download || (!is_there && (entry.size == 0 || lacks_bytes()?)))
        };
        let selected = tree.iter().filter(|(path, _)| selection.selects(path));
        let rows = selected.map(|(path, entry)| Ok((path, entry.size, will_download(path, entry)?)));
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let sizes: Vec<_> = rows.iter().filter(|(.., is_due)| *is_due).map(|(_, size, _)| *size).collect();
        let total = format_size(sizes.iter().copied().fold(0, u64::saturating_add));
        cx.out.line(format_args!("Would download {} ({total}) out of {}.", count(sizes.len(), "file"), rows.len()))?;
        Listing::new(&rows, |(path, ..)| path.to_string())
            .column("file", Layout::Left, |(path, ..)| path.to_string())
            .column("size", Layout::Right, |&(_, size, is_due)| if is_due { format_size(size) } else { "-".into() })
            .field("size_bytes", |(_, size, _)| *size)
            .field("will_download", |(.., is_due)| *is_due)
            .print(&cx.out)
    }
}

fn explain_file(error: hfcache::Error) -> Failure {
    let hint = (error.kind() == ErrorKind::EntryNotFound)
        .then(|| "a folder ends in `/`, and a pattern needs --include".into());
    Failure::from(error).with_hints(hint)
}

fn print(cx: &Context, hub: &Hub, pin: &Pin, path: &Path) -> Result {
    let is_silenced =
        [Switch::DisableSymlinks, Switch::DisableSymlinksWarning].map(|switch| cx.cache.switch(switch).value);
    if !hub.is_offline() && is_silenced == [false; 2] && cx.cache.uses_copies().unwrap_or(false) {
        cx.out.warn(
            "this disk has no symlinks, so revisions share no files; HF_HUB_DISABLE_SYMLINKS_WARNING=1 hides this",
        );
    }
    let record = Record::new()
        .with("path", path)
        .with("id", pin.repo().to_string())
        .with("revision", pin.commit().as_str())
        .with("fallback", pin.source() == PinSource::Fallback);
    // `hf` prints `path=…` for agents.
    if cx.out.format() == Format::Agent { cx.out.result("", &record) } else { cx.out.path(path, &record) }
}
