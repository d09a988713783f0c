//! What every command works with.

use std::path::{Path, PathBuf};

use hfcache::{Cache, Control, Folder, ScanOptions, Source};

use super::failure::Result;
use super::output::printer::{Format, Output};
use super::output::record::Record;
use super::progress::{self, Watch};

pub struct Context {
    pub cache: Cache,
    pub out: Output,
}

/// One word of a command line to suggest.
pub fn quote(word: &str) -> String {
    shlex::try_quote(word).unwrap_or_default().into()
}

impl Context {
    pub fn open(cache_dir: Option<PathBuf>, out: Output) -> Result<Self> {
        let cache = cache_dir.map_or_else(Cache::from_env, Cache::open)?;
        cache.check_layers(&Control::new().with_notices(|notice| progress::tell(&notice)));
        Ok(Self { cache, out })
    }

    /// Makes a long call, which Ctrl-C cancels, under a progress bar that says `doing`.
    pub fn work<T>(&self, doing: &'static str, call: impl FnOnce(&Control) -> T) -> T {
        progress::watch(self.watch(doing), Control::new(), call)
    }

    /// Like [`work`](Self::work), but says when nothing moves.
    #[cfg(feature = "hub")]
    pub fn ask_hub<T>(&self, doing: &'static str, call: impl FnOnce(&Control) -> T) -> T {
        progress::watch(Watch { tells_of_stalls: true, ..self.watch(doing) }, Control::new(), call)
    }

    fn watch(&self, doing: &'static str) -> Watch {
        Watch { doing, is_quiet: self.out.format() == Format::Quiet, tells_of_stalls: false }
    }

    /// Whether `--cache-dir` was given.
    pub fn is_cache_named(&self) -> bool {
        self.cache.folder(Folder::Hub).is_ok_and(|root| root.source == Source::Option)
    }

    /// A command line to suggest. It must work on this cache, and not on the default one.
    pub fn command(&self, arguments: &str) -> String {
        let root = self.cache.root().to_string_lossy();
        match shlex::try_quote(&root) {
            Ok(root) if self.is_cache_named() => format!("`hfcache {arguments} --cache-dir {root}`"),
            _ => format!("`hfcache {arguments}`"),
        }
    }

    /// A root that does not exist is an empty cache, which would hide a mistyped path. So is the folder above a cache.
    pub fn mention_wrong_root(&self) {
        if matches!(self.cache.root().try_exists(), Ok(false)) && self.cache.layers().value.is_empty() {
            let root = self.cache.root().display();
            self.out.warn(format_args!("{root} does not exist; {} shows what chose it", self.command("env")));
        } else if let Some(hint) = self.inner_cache_hint() {
            self.out.warn(hint);
        }
    }

    /// What to say when the root has no repos but a folder `hub`, as `HF_HOME` does.
    pub fn inner_cache_hint(&self) -> Option<String> {
        let inner = Some(self.cache.root().join("hub")).filter(|inner| inner.is_dir())?;
        let scan = self.cache.scan(ScanOptions::new().repos_only(true), &Control::new()).ok()?;
        let inner = quote(&inner.to_string_lossy());
        scan.repos()
            .is_empty()
            .then(|| format!("the cache seems to be one folder further down; try --cache-dir {inner}"))
    }

    /// Prints a path that a lookup gave. Where there are layers, the record says which has it.
    pub fn print_found(&self, path: &Path, record: Record) -> Result {
        let has_layers = !self.cache.layers().value.is_empty();
        self.out.path(path, &if has_layers { record.with("layer", self.cache.layer_of(path)) } else { record })
    }

    /// A message of the library, with the paths in it relative to the cache.
    pub fn relative(&self, message: &str) -> String {
        message.replace(&*self.cache.root().join("").to_string_lossy(), "")
    }
}
