//! Unix.

use std::fs::File;
use std::io;
use std::os::fd::BorrowedFd;
use std::os::unix::fs::{FileExt, MetadataExt, OpenOptionsExt};
use std::path::Path;

use rustix::fs::{self as sys, AtFlags, FileType, Mode, OFlags};

use super::access::create_with_mode;
use super::entry::{Entry, Kind, Name, Reading, Stat, if_present, system_time};

fn kind(file_type: FileType) -> Kind {
    match file_type {
        FileType::RegularFile => Kind::File,
        FileType::Directory => Kind::Folder,
        FileType::Symlink => Kind::Link,
        _ => Kind::Other,
    }
}

// The fields' types differ between systems.
#[allow(clippy::unnecessary_cast)]
fn converted(result: rustix::io::Result<sys::Stat>) -> io::Result<Stat> {
    let stat = result?;
    let time = |seconds: i64, nanoseconds: i64| seconds.saturating_mul(1_000_000_000).saturating_add(nanoseconds);
    Ok(Stat {
        size: stat.st_size as u64,
        accessed: time(stat.st_atime as i64, stat.st_atime_nsec as i64),
        modified: time(stat.st_mtime as i64, stat.st_mtime_nsec as i64),
        inode: stat.st_ino as u64,
        hard_links: stat.st_nlink as u32,
        kind: kind(FileType::from_raw_mode(stat.st_mode)),
    })
}

/// Follows links.
pub fn stat(path: &Path) -> io::Result<Stat> {
    converted(sys::stat(path))
}

/// Does not follow a link at the end.
pub fn stat_entry(path: &Path) -> io::Result<Stat> {
    converted(sys::lstat(path))
}

pub fn stat_open(file: &File) -> io::Result<Stat> {
    converted(sys::fstat(file))
}

/// An open folder. Calls relative to it spare the kernel the walk from the root.
pub struct Dir(sys::Dir);

impl Dir {
    fn open_at(parent: BorrowedFd, name: impl rustix::path::Arg, flags: OFlags) -> io::Result<Self> {
        let folder = sys::openat(parent, name, flags | OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty())?;
        Ok(Self(sys::Dir::new(folder)?))
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::open_at(sys::CWD, path, OFlags::RDONLY)
    }

    /// Opens a subfolder, or the folder that a link leads to.
    pub fn open_child(&self, name: &Name) -> io::Result<Self> {
        Self::open_at(self.0.fd()?, name.as_c_str(), OFlags::RDONLY)
    }

    /// Opens a subfolder. A link counts as missing.
    pub fn open_real(&self, name: &Name) -> io::Result<Self> {
        Self::open_at(self.0.fd()?, name.as_c_str(), OFlags::NOFOLLOW)
    }

    /// Lists the folder, once.
    pub fn entries(&mut self) -> io::Result<Vec<Entry>> {
        let mut entries = Vec::new();
        while let Some(entry) = self.0.read().transpose()? {
            if matches!(entry.file_name().to_bytes(), b"." | b"..") {
                continue;
            }
            let name = Name(entry.file_name().into());
            let kind = match entry.file_type() {
                // Some file systems list no types.
                FileType::Unknown => if_present(self.stat_entry(&name))?.map(|stat| stat.kind),
                known => Some(kind(known)),
            };
            entries.extend(kind.map(|kind| Entry { name, kind }));
        }
        Ok(entries)
    }

    pub fn stat(&self, name: &Name) -> io::Result<Stat> {
        converted(sys::statat(self.0.fd()?, name.as_c_str(), AtFlags::empty()))
    }

    pub fn stat_entry(&self, name: &Name) -> io::Result<Stat> {
        converted(sys::statat(self.0.fd()?, name.as_c_str(), AtFlags::SYMLINK_NOFOLLOW))
    }

    /// As much of the link's target as fits, with `/` between its parts.
    pub fn read_link<'b>(&self, name: &Name, buffer: &'b mut [u8]) -> io::Result<&'b [u8]> {
        let length = sys::readlinkat_raw(self.0.fd()?, name.as_c_str(), &mut *buffer)?;
        Ok(&buffer[..length])
    }

    pub fn remove_file(&self, name: &Name) -> io::Result<()> {
        Ok(sys::unlinkat(self.0.fd()?, name.as_c_str(), AtFlags::empty())?)
    }

    pub fn remove_folder(&self, name: &Name) -> io::Result<()> {
        Ok(sys::unlinkat(self.0.fd()?, name.as_c_str(), AtFlags::REMOVEDIR)?)
    }
}

/// Only `read.rs` calls this, and adds the guards.
pub(super) fn open_for_reading(folder: Option<&Dir>, path: &Path, how: Reading) -> io::Result<File> {
    let folder = folder.map_or(Ok(sys::CWD), |folder| folder.0.fd())?;
    let open =
        |more| sys::openat(folder, path, more | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC, Mode::empty());
    let opened = match how {
        // Only the owner may ask for this.
        #[cfg(any(target_os = "linux", target_os = "android"))]
        Reading::Unnoticed => open(OFlags::NOATIME).or_else(|_| open(OFlags::RDONLY)),
        Reading::NoLink => open(OFlags::NOFOLLOW),
        _ => open(OFlags::RDONLY),
    };
    Ok(opened?.into())
}

pub fn restore_access_time(file: &File, before: &Stat) {
    if stat_open(file).is_ok_and(|now| now.accessed != before.accessed) {
        let _ = file.set_times(std::fs::FileTimes::new().set_accessed(system_time(before.accessed)));
    }
}

/// Opens a regular file that others can write to as well, and so must not be a link that they planted.
pub fn open_no_follow(options: &mut std::fs::OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.custom_flags(libc::O_NOFOLLOW | libc::O_NONBLOCK).open(path)?;
    if stat_open(&file)?.is_file() { Ok(file) } else { Err(io::Error::other("it is not a regular file")) }
}

pub fn create_lock_file(path: &Path, mode: u32) -> io::Result<File> {
    match create_with_mode(path, mode) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => open_lock_file(path),
        created => created,
    }
}

pub fn open_lock_file(path: &Path) -> io::Result<File> {
    // NFS locks only what is open for writing. Elsewhere, another user's file can be locked by reading it.
    open_no_follow(File::options().read(true).write(true), path)
        .or_else(|_| open_no_follow(File::options().read(true), path))
}

fn is_any(error: &io::Error, codes: &[i32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

pub fn refuses_locks(error: &io::Error) -> bool {
    is_any(error, &[libc::ENOSYS, libc::ENOLCK, libc::ENOTSUP, libc::EOPNOTSUPP])
}

pub fn refuses_symlinks(error: &io::Error) -> bool {
    is_any(error, &[libc::EPERM, libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP])
}

/// How shares and the mounts of virtual machines refuse links. A folder that is merely broken refuses files too.
pub fn may_refuse_symlinks(error: &io::Error) -> bool {
    is_any(error, &[libc::EPROTO, libc::EIO, libc::EACCES])
}

/// How GlusterFS refuses a folder that two machines made at once, until it has mended it.
pub fn may_be_half_made(error: &io::Error) -> bool {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    if is_any(error, &[libc::ENODATA]) {
        return true;
    }
    is_any(error, &[libc::EIO])
}

/// Where `flock` is built on record locks, as on SMB and NFS, a lock that is held may give `EACCES`.
pub fn is_lock_held(error: &io::Error) -> bool {
    is_any(error, &[libc::EWOULDBLOCK, libc::EACCES, libc::EINTR])
}

/// How a file system refuses a name for its characters.
pub fn refuses_name(code: i32) -> bool {
    [libc::EINVAL, libc::EILSEQ, libc::ENAMETOOLONG].contains(&code)
}

/// False on a file system that other machines may mount: its locks can be local to each of them.
#[cfg(any(target_os = "linux", target_os = "android"))]
pub fn locks_reach_every_user(file: &File) -> bool {
    const LOCAL: [u32; 7] = [
        0xEF53,      // ext2, ext3, ext4
        0x5846_5342, // XFS
        0x9123_683E, // Btrfs
        0x2FC1_2FC1, // ZFS
        0xF2F5_2010, // F2FS
        0x0102_1994, // tmpfs
        0x794C_7630, // overlayfs
    ];
    sys::fstatfs(file).is_ok_and(|system| LOCAL.contains(&(system.f_type as u32)))
}

#[cfg(target_vendor = "apple")]
pub fn locks_reach_every_user(file: &File) -> bool {
    sys::fstatfs(file).is_ok_and(|system| system.f_flags & libc::MNT_LOCAL as u32 != 0)
}

#[cfg(not(any(target_os = "linux", target_os = "android", target_vendor = "apple")))]
pub fn locks_reach_every_user(_: &File) -> bool {
    false
}

pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

pub fn rename_over(from: &Path, to: &Path) -> io::Result<()> {
    std::fs::rename(from, to)
}

pub fn remove_empty_folder(path: &Path) -> io::Result<()> {
    std::fs::remove_dir(path)
}

/// The bytes that a file takes on disk, which are fewer than its length if it has holes.
pub fn allocated(path: &Path) -> io::Result<u64> {
    Ok(path.symlink_metadata()?.blocks().saturating_mul(512))
}

pub fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    file.read_exact_at(bytes, offset)
}

pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// Puts the file's bytes on disk.
pub fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // There it asks the drive to flush too, which shares and some external disks refuse.
        Err(error) if cfg!(target_vendor = "apple") && is_any(&error, &[libc::ENOTSUP, libc::ENOTTY, libc::EINVAL]) => {
            Ok(sys::fsync(file)?)
        }
        result => result,
    }
}

/// Puts the folder's names on disk.
pub fn sync_folder(path: &Path) -> io::Result<()> {
    match sync(&File::open(path)?) {
        // Not every file system syncs folders.
        Err(error) if is_any(&error, &[libc::EINVAL, libc::ENOTSUP, libc::EOPNOTSUPP, libc::ENOSYS]) => Ok(()),
        result => result,
    }
}

/// Puts all of the file system that holds `path` on disk. Gives false for one that may not honour that.
#[cfg(target_os = "linux")]
pub fn sync_disk(path: &Path) -> io::Result<bool> {
    let entry = File::open(path)?;
    if locks_reach_every_user(&entry) { Ok(sys::syncfs(&entry).map(|()| true)?) } else { Ok(false) }
}

/// Starts writing what the file holds to disk, so that the final sync has little left to wait for.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
pub fn start_writeback(file: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and no memory is passed. A failure shows in the sync.
    unsafe { libc::sync_file_range(file.as_raw_fd(), 0, 0, libc::SYNC_FILE_RANGE_WRITE) };
}

#[cfg(not(target_os = "linux"))]
pub fn start_writeback(_: &File) {}

/// Any file may have holes here.
pub fn mark_sparse(_: &File) {}

/// How many files the process may have open.
pub fn open_file_limit() -> Option<u64> {
    rustix::process::getrlimit(rustix::process::Resource::Nofile).current
}
