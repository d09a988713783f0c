//! `hfcache import` and `hfcache export`.

use std::path::PathBuf;

use clap::{Args, ValueHint};
use hfcache::{
    Commit, CommitSource, ErrorKind, ExportMode, ExportOptions, ImportOptions, Patterns, RefName, Revision, human_size,
};

use super::context::Context;
use super::failure::{Failure, Result};
use super::folder_arg;
use super::output::record::Record;
use super::output::text::{count, some_of};
use super::repo_arg::{REPO_HELP, TypeArg};

/// Copy a plain folder into the cache, to load it by name
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache import /media/usb/gpt2 openai-community/gpt2
  hfcache import ./tuned acme/tuned --ref v2")]
pub struct Import {
    /// The folder, which is not changed
    #[arg(value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    dir: PathBuf,

    #[arg(help = REPO_HELP)]
    repo: String,

    #[command(flatten)]
    repo_type: TypeArg,

    /// The commit that the files belong to [default: the one that `hf download` recorded, or a hash of the content]
    #[arg(long)]
    commit: Option<Commit>,

    /// The ref to point at the commit
    #[arg(long = "ref", value_name = "NAME", default_value = "main")]
    ref_name: RefName,

    /// Point no ref at the commit. A prune then takes it for detached
    #[arg(long, conflicts_with = "ref_name")]
    no_ref: bool,
}

impl Import {
    pub fn run(self, cx: &Context) -> Result {
        let repo = self.repo_type.repo(&self.repo)?;
        let ref_name = Some(self.ref_name).filter(|_| !self.no_ref);
        let mut options = ImportOptions::new();
        options.ref_name(ref_name.clone());
        if let Some(commit) = self.commit {
            options.commit(commit);
        }
        let imported = cx.work("Importing", |control| cx.cache.import(&self.dir, &repo, &options, control))?;
        let source = match imported.commit_source {
            CommitSource::Caller => "option",
            CommitSource::Metadata => "metadata",
            _ => "content",
        };
        let record = Record::new()
            .with("path", imported.path.as_path())
            .with("id", repo.to_string())
            .with("revision", imported.commit.as_str())
            .with("commit_source", source)
            .with("ref", ref_name.as_ref().map(RefName::as_str))
            .with("previous_revision", imported.previous_commit.as_ref().map(Commit::as_str))
            .with("files", imported.file_count)
            .with_size("size", imported.size)
            .with("lfs_pointers", imported.lfs_pointers.iter().map(ToString::to_string).collect::<Vec<_>>());
        let (files, size) = (count(imported.file_count, "file"), human_size(imported.size));
        cx.out.result(format_args!("Imported {files} ({size}) as {repo}@{}.", imported.commit), &record)?;
        if !imported.lfs_pointers.is_empty() {
            let names = super::output::text::some_of(&imported.lfs_pointers);
            cx.out.warn(format_args!(
                "these are LFS pointers, and not the files: {names}; run `git lfs pull`, and import again"
            ));
        }
        if imported.commit_source == CommitSource::Content {
            cx.out.hint(
                "the commit is derived from the content, so the Hub does not know it and it is kept; --commit gives the real one",
            );
        }
        if let Some((name, previous)) = ref_name.zip(imported.previous_commit) {
            cx.out
                .warn(format_args!("{name} has moved; it named {previous}, which a prune removes if no ref names it"));
        }
        Ok(())
    }
}

/// Write a cached revision into a plain folder
#[derive(Args)]
#[command(after_help = "Examples:
  hfcache export openai-community/gpt2 /media/usb/gpt2
  hfcache export openai-community/gpt2 ./gpt2 --include \"*.json\" --include \"*.safetensors\"")]
pub struct Export {
    #[arg(help = REPO_HELP)]
    repo: String,

    /// The folder, which is made if need be
    #[arg(value_hint = ValueHint::DirPath, value_parser = folder_arg::parser())]
    dir: PathBuf,

    /// A branch, a tag or a commit [default: main]
    #[arg(long)]
    revision: Option<Revision>,

    #[command(flatten)]
    repo_type: TypeArg,

    #[command(flatten)]
    patterns: PatternArgs,

    /// Replace files that are there with other content
    #[arg(long)]
    overwrite: bool,

    /// Make links, which take no space. A write through either kind corrupts the cache
    #[arg(long, value_name = "KIND")]
    link: Option<Link>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Link {
    /// They lead nowhere once the revision is removed or moved
    Symbolic,
    /// On the cache's own disk. They outlast a removal, which then frees nothing
    Hard,
}

#[derive(Args)]
pub struct PatternArgs {
    /// Only the files that match. Repeat it for several
    #[arg(long, value_name = "PATTERN")]
    pub include: Vec<String>,

    /// Not the files that match. Repeat it for several
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
}

impl PatternArgs {
    pub fn compile(&self) -> Result<Patterns> {
        let mut patterns = Patterns::new();
        self.include.iter().try_for_each(|pattern| patterns.include(pattern).map(drop)).map_err(Failure::usage)?;
        self.exclude.iter().try_for_each(|pattern| patterns.exclude(pattern).map(drop)).map_err(Failure::usage)?;
        Ok(patterns)
    }
}

impl Export {
    pub fn run(self, cx: &Context) -> Result {
        let (repo, revision) = self.repo_type.revision(&self.repo, self.revision.as_ref())?;
        let mut options = ExportOptions::new();
        options.patterns(self.patterns.compile()?).overwrite(self.overwrite).mode(match self.link {
            None => ExportMode::Copy,
            Some(Link::Symbolic) => ExportMode::Symlink,
            Some(Link::Hard) => ExportMode::HardLink,
        });
        let revision = cx.cache.expand_short_hash(&repo, revision.unwrap_or_default())?;
        let exported = cx.work("Exporting", |control| cx.cache.export(&repo, &revision, &self.dir, &options, control));
        let exported = exported.map_err(|error| {
            let is_in_the_way = error.kind() == ErrorKind::AlreadyExists && !self.overwrite;
            cx.explain(Some(&repo), error).with_hints(is_in_the_way.then(|| "--overwrite replaces such files".into()))
        })?;
        let missing: Vec<_> = exported.missing_files.iter().map(ToString::to_string).collect();
        if !missing.is_empty() {
            cx.out.warn(format_args!(
                "left out {} that the cache lacks: {}",
                count(missing.len(), "file"),
                some_of(&missing)
            ));
        }
        if exported.file_count == 0 {
            return Err(Failure::failed(format_args!("no cached file of {repo}@{revision} is selected")));
        }
        let record = Record::new()
            .with("path", std::path::absolute(&self.dir).map_err(Failure::failed)?.as_path())
            .with("id", repo.to_string())
            .with("revision", exported.commit.as_str())
            .with("files", exported.file_count)
            .with_size("size", exported.size)
            .with("not_cached", missing);
        let (files, size) = (count(exported.file_count, "file"), human_size(exported.size));
        cx.out
            .result(format_args!("Exported {files} ({size}) of {repo}@{revision} to {}.", self.dir.display()), &record)
    }
}
