//! Owners and modes on Unix. They are set through open handles, which no link can redirect.
//!
//! File systems without owners or modes refuse these changes and need none, so most failures are ignored.

use std::fs::{File, Metadata, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
use std::path::Path;

use rustix::fs::{self as sys, AtFlags, Mode, OFlags};

const ROOT: u32 = 0;
const STICKY: u32 = 0o1000;
const READ_BY_OTHERS: u32 = 0o044;
#[cfg(any(target_os = "linux", target_os = "android"))]
const SEARCH_ONLY: OFlags = OFlags::PATH;
#[cfg(not(any(target_os = "linux", target_os = "android")))]
const SEARCH_ONLY: OFlags = OFlags::RDONLY;

/// The open folder of an entry.
struct Parent<'a> {
    folder: File,
    access: Metadata,
    name: &'a Path,
}

impl<'a> Parent<'a> {
    fn of(path: &'a Path) -> io::Result<Self> {
        let above = path.parent().filter(|above| *above != Path::new("")).unwrap_or(Path::new("."));
        let folder = File::from(sys::open(above, SEARCH_ONLY | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?);
        Ok(Self { access: folder.metadata()?, folder, name: path.file_name().unwrap_or_default().as_ref() })
    }

    fn open(&self, flags: OFlags) -> io::Result<File> {
        let flags = flags | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
        Ok(sys::openat(&self.folder, self.name, flags, Mode::from_raw_mode(0o666))?.into())
    }

    /// Gives `entry` this folder's group and the `inherited` bits of its mode and, if root made it, its owner.
    fn pass_on(&self, entry: &File, inherited: u32) {
        let Ok(own) = entry.metadata() else { return };
        let is_given_away = own.uid() == ROOT && self.access.uid() != ROOT;
        if is_given_away || (inherited != 0 && own.gid() != self.access.gid()) {
            let _ = fchown(entry, is_given_away.then_some(self.access.uid()), Some(self.access.gid()));
        }
        let mode = own.mode() | (self.access.mode() & inherited);
        if mode != own.mode() {
            let _ = set_mode(entry, mode);
        }
    }
}

fn set_mode(file: &File, mode: u32) -> io::Result<()> {
    file.set_permissions(Permissions::from_mode(mode & 0o7777))
}

fn open_entry(path: &Path) -> io::Result<File> {
    Ok(sys::open(path, OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?.into())
}

/// What root made in a user's folder goes to that user. With `shares_mode`, it opens to whoever the parent is open to.
pub fn inherit_folder(path: &Path, shares_mode: bool) {
    if let Ok(parent) = Parent::of(path)
        && let Ok(folder) = parent.open(OFlags::DIRECTORY)
    {
        parent.pass_on(&folder, if shares_mode { 0o3777 } else { 0 });
    }
}

/// Makes an open file readable by whoever may read its folder.
pub fn inherit_file(file: &File, path: &Path) {
    if let Ok(parent) = Parent::of(path)
        && let Ok(named) = parent.open(OFlags::RDONLY)
        && named
            .metadata()
            .is_ok_and(|named| file.metadata().is_ok_and(|own| own.ino() == named.ino() && own.nlink() == 1))
    {
        parent.pass_on(file, READ_BY_OTHERS);
    }
}

/// Gives a link that root made in a user's folder to that user.
pub fn inherit_link(path: &Path) {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    let give = |parent: &Parent| -> io::Result<()> {
        let (owner, group) = (sys::Uid::from_raw(parent.access.uid()), sys::Gid::from_raw(parent.access.gid()));
        let link = parent.open(OFlags::PATH)?;
        if link.metadata()?.is_symlink() {
            sys::chownat(&link, "", Some(owner), Some(group), AtFlags::EMPTY_PATH)?;
        }
        Ok(())
    };
    // A link cannot be opened everywhere. This call does not follow it either.
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    let give = |parent: &Parent| -> io::Result<()> {
        let (owner, group) = (sys::Uid::from_raw(parent.access.uid()), sys::Gid::from_raw(parent.access.gid()));
        Ok(sys::chownat(&parent.folder, parent.name, Some(owner), Some(group), AtFlags::SYMLINK_NOFOLLOW)?)
    };
    if effective_user() == ROOT
        && let Some(parent) = Parent::of(path).ok().filter(|parent| parent.access.uid() != ROOT)
    {
        let _ = give(&parent);
    }
}

#[allow(unsafe_code)]
fn effective_user() -> u32 {
    // SAFETY: it takes no argument, and cannot fail.
    unsafe { libc::geteuid() }
}

/// Creates a file that whoever may read its folder may read, whatever the umask.
pub fn create_inheriting(path: &Path) -> io::Result<File> {
    let parent = Parent::of(path)?;
    let file = parent.open(OFlags::RDWR | OFlags::CREATE | OFlags::EXCL)?;
    parent.pass_on(&file, READ_BY_OTHERS);
    Ok(file)
}

/// Creates a file for appending, with exactly these permissions.
pub fn create_with_mode(path: &Path, mode: u32) -> io::Result<File> {
    let parent = Parent::of(path)?;
    let file = parent.open(OFlags::RDWR | OFlags::APPEND | OFlags::CREATE | OFlags::EXCL)?;
    parent.pass_on(&file, READ_BY_OTHERS);
    let _ = set_mode(&file, mode);
    Ok(file)
}

fn take_access(file: &File, model: &Metadata) -> io::Result<()> {
    let own = file.metadata()?;
    let keeps_owner = own.uid() == model.uid() || fchown(file, Some(model.uid()), None).is_ok();
    if own.gid() != model.gid() {
        let _ = fchown(file, None, Some(model.gid()));
    }
    // The former owner now comes in as one of the others.
    let mode = (model.mode() & 0o777) | if keeps_owner { 0 } else { own.mode() & READ_BY_OTHERS };
    if mode == own.mode() & 0o7777 { Ok(()) } else { set_mode(file, mode) }
}

/// Gives the file at `path` the owner, group and mode of the file that it is about to replace, if there is one.
pub fn keep_access(path: &Path, replaced: &Path) {
    if let Some(model) = replaced.symlink_metadata().ok().filter(Metadata::is_file) {
        let _ = open_entry(path).and_then(|file| take_access(&file, &model));
    }
}

/// Gives `path` the mode of `model` and, as far as it can, its owner and group.
pub fn copy_access(model: &File, path: &Path) -> io::Result<()> {
    take_access(&open_entry(path)?, &model.metadata()?)
}

pub fn forbid_writes(path: &Path) -> io::Result<()> {
    let file = open_entry(path)?;
    set_mode(&file, file.metadata()?.mode() & !0o222)
}

/// Makes a shared file read-only, and readable by whoever may search `root`.
pub fn seal(path: &Path, root: &Path, folder: &Path) -> io::Result<()> {
    let (file, searchable) = (open_entry(path)?, root.metadata()?.mode() & 0o011);
    let (own, group) = (file.metadata()?, folder.metadata()?.gid());
    if own.gid() != group {
        let regrouped = fchown(&file, None, Some(group));
        // It matters only when the group is the others' one way in.
        if searchable == 0o010 {
            regrouped?;
        }
    }
    set_mode(&file, 0o400 | (searchable << 2))
}

/// Whether all who can reach and read `old` could do so with `new`, going by their modes and those of their folders.
pub fn is_as_readable(new: &Path, old: &Path) -> io::Result<bool> {
    let readers = |path: &Path| -> io::Result<(u32, u32)> {
        let (file, folder) = (path.metadata()?, path.parent().unwrap_or(path).metadata()?);
        Ok((file.uid(), file.mode() & (folder.mode() << 2) & READ_BY_OTHERS))
    };
    let ((new_owner, new_readers), (old_owner, old_readers)) = (readers(new)?, readers(old)?);
    let has_all_readers = new_readers & 0o004 != 0 || old_readers & !new_readers == 0;
    Ok(has_all_readers && (new_owner == old_owner || new_readers != 0))
}

/// Whether this user may change the file's mode, and so make it a shared file.
pub fn is_own(path: &Path) -> bool {
    // The kernel grants this to the owner alone, by the identity that it really checks files against.
    #[cfg(any(target_os = "linux", target_os = "android"))]
    return sys::open(path, OFlags::NOATIME | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty()).is_ok();
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    return path.metadata().is_ok_and(|file| [file.uid(), ROOT].contains(&effective_user()));
}

/// Fails unless this user may add entries to the folder, and take them out.
pub fn require_writable(folder: &Path) -> io::Result<()> {
    Ok(sys::accessat(sys::CWD, folder, sys::Access::WRITE_OK | sys::Access::EXEC_OK, AtFlags::EACCESS)?)
}

/// Fails unless this user may take the entry out of its folder.
pub fn require_removable(path: &Path) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    require_writable(folder)?;
    let is_guarded = folder.metadata()?.mode() & STICKY != 0 && !is_own(folder);
    let is_anothers = || path.symlink_metadata().is_ok_and(|entry| entry.uid() != effective_user()) && !is_own(path);
    if is_guarded && is_anothers() { Err(io::Error::from_raw_os_error(libc::EPERM)) } else { Ok(()) }
}
