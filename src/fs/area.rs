//! Making folders, files and links, with the access that their place calls for.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::access::{create_inheriting, inherit_file, inherit_folder, inherit_link, keep_access};
use super::entry::{if_present, retry_if_stale_or};
use super::platform::{may_be_half_made, may_refuse_symlinks, refuses_symlinks, rename_over, symlink, sync};
use super::read::{is_on_network, open_regular, open_unnoticed};
use super::temporary::Temporary;
use super::touch::sync_file;
use crate::base::error::{Context, Result};

/// Writes a file's content.
pub type Fill<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// A folder whose users must all be able to use what any of them adds to it.
///
/// The folder itself follows the umask. What is made inside opens to whoever its own folder is open to.
#[derive(Clone, Copy)]
pub struct Area<'a>(Option<&'a Path>);

impl<'a> Area<'a> {
    /// Anywhere outside a cache, where all follows the umask.
    pub const PLAIN: Area<'static> = Area(None);

    pub fn new(top: &'a Path) -> Self {
        Self(Some(top))
    }

    pub fn top(self) -> Option<&'a Path> {
        self.0
    }

    /// Tries again after errors that, on a network, mean that another machine is still making a folder.
    fn retrying<T>(self, may_pass: fn(&io::Error) -> bool, create: impl FnMut() -> io::Result<T>) -> io::Result<T> {
        retry_if_stale_or(|error| may_pass(error) && self.0.is_some_and(is_on_network), create)
    }

    fn create_folder(self, path: &Path) -> io::Result<()> {
        let create = || match (std::fs::create_dir(path), self.0) {
            (Err(error), _) if error.kind() == io::ErrorKind::AlreadyExists && path.is_dir() => Ok(()),
            (made, Some(top)) => made.map(|()| inherit_folder(path, path != top && path.starts_with(top))),
            (made, None) => made,
        };
        // A half-made folder has its name, and cannot be looked at yet.
        self.retrying(|error| may_be_half_made(error) || error.kind() == io::ErrorKind::AlreadyExists, create)
    }

    pub fn create_folders(self, path: &Path) -> Result<()> {
        self.with_parent(path, &|| self.create_folder(path)).at("create", path)
    }

    /// Runs `create`, first making the folder of `path` if that turns out to be missing.
    pub fn with_parent<T>(self, path: &Path, create: &dyn Fn() -> io::Result<T>) -> io::Result<T> {
        // Another client may remove an empty folder as soon as it is made.
        const ATTEMPTS: usize = 4;
        let create = || self.retrying(may_be_half_made, create);
        let mut result = create();
        for _ in 0..ATTEMPTS {
            if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::NotFound) {
                break;
            }
            result = match self.create_parents(path) {
                // So it reports a folder that was there, and was gone when it looked.
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => create(),
                made => made.and_then(|()| create()),
            };
        }
        result
    }

    fn create_parents(self, path: &Path) -> io::Result<()> {
        let Some(parent) = path.parent().filter(|parent| *parent != Path::new("")) else { return Ok(()) };
        match self.create_folder(parent) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                self.create_parents(parent).and_then(|()| self.create_folder(parent))
            }
            created => created,
        }
    }

    /// A new file, open for reading and writing.
    pub fn create_file(self, path: &Path) -> io::Result<File> {
        self.with_parent(path, &|| {
            if self.0.is_some() { create_inheriting(path) } else { File::create_new(path) }
        })
    }

    /// A new file with this content, on disk.
    pub fn create_temporary(self, path: PathBuf, fill: Fill) -> Result<Temporary> {
        let mut file = BufWriter::with_capacity(64 << 10, self.create_file(&path).at("create", &path)?);
        let temporary = Temporary::at(path);
        let written = fill(&mut file).and_then(|()| file.flush()).and_then(|()| sync(file.get_ref()));
        // Dropping it would try a failed write again.
        drop(file.into_parts());
        written.at("write", temporary.path()).map(|()| temporary)
    }

    /// Puts a file in place, with the access of any file that it replaces.
    pub fn put_file(self, from: &Path, to: &Path) -> Result<()> {
        keep_access(from, to);
        self.rename(from, to)
    }

    /// Renames, making the destination's folder if need be.
    pub fn rename(self, from: &Path, to: &Path) -> Result<()> {
        self.with_parent(to, &|| rename_over(from, to)).at("write", to)
    }

    /// Makes `link` point at `target`, through `temporary` if something has that name already.
    pub fn set_link(self, target: &Path, link: &Path, temporary: PathBuf) -> Result<()> {
        let create = |link: &Path| symlink(target, link).map(|()| inherit_link(link));
        match self.with_parent(link, &|| create(link)) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            result => return result.at("link", link),
        }
        if std::fs::read_link(link).is_ok_and(|current| current == target) {
            return Ok(());
        }
        create(&temporary).at("link", link)?;
        self.rename(Temporary::at(temporary).path(), link)
    }

    /// Makes a link at `probe` and reads it back, since some systems report success and create nothing.
    pub fn has_symlinks(self, probe: PathBuf) -> Result<bool> {
        let probe = Temporary::at(probe);
        let (path, folder) = (probe.path(), probe.path().parent().unwrap_or(probe.path()));
        self.create_folders(folder)?;
        let link = || symlink(Path::new("probe"), path);
        // One failure may be a passing one.
        match link().or_else(|error| if may_refuse_symlinks(&error) { link() } else { Err(error) }) {
            Ok(()) => Ok(if_present(std::fs::read_link(path)).at("read", path)?.is_some()),
            Err(error) if refuses_symlinks(&error) => Ok(false),
            Err(error) if may_refuse_symlinks(&error) => File::create_new(path).map(|_| false).at("write to", folder),
            Err(error) => Err(error).at("write to", folder),
        }
    }

    /// A second name for a file or, where that is refused, a synced clone or copy of it.
    pub fn duplicate(self, original: &Path, path: PathBuf) -> Result<Temporary> {
        if let Ok(second_name) = Temporary::hard_link(path.clone(), original) {
            return Ok(second_name);
        }
        self.copy(original, path)
    }

    /// A synced clone or copy of a file, which stays untouched.
    pub fn copy(self, original: &Path, path: PathBuf) -> Result<Temporary> {
        if reflink_copy::reflink(original, &path).is_err() {
            let (input, _) = open_unnoticed(original).at("read", original)?;
            return self.create_temporary(path, &|out| io::copy(&mut &input, out).map(drop));
        }
        let clone = Temporary::at(path);
        inherit_file(&open_regular(clone.path()).at("read", clone.path())?.0, clone.path());
        sync_file(clone.path()).at("write", clone.path()).map(|()| clone)
    }
}
