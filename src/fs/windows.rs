//! Windows. The standard library adds the prefix that long paths need.

use std::fs::{File, FileTimes, FileType, Metadata, OpenOptions};
use std::io;
use std::os::windows::fs::{FileExt, FileTypeExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::entry::{Entry, Kind, Name, Reading, Stat, nanoseconds, system_time};

const ERROR_INVALID_FUNCTION: i32 = 1;
const ERROR_ACCESS_DENIED: i32 = 5;
const ERROR_SHARING_VIOLATION: i32 = 32;
const ERROR_LOCK_VIOLATION: i32 = 33;
const ERROR_NOT_SUPPORTED: i32 = 50;
const ERROR_CALL_NOT_IMPLEMENTED: i32 = 120;
const ERROR_INVALID_NAME: i32 = 123;
const ERROR_DIR_NOT_EMPTY: i32 = 145;
const ERROR_DELETE_PENDING: i32 = 303;
const ERROR_PRIVILEGE_NOT_HELD: i32 = 1314;
const FILE_FLAG_OPEN_REPARSE_POINT: u32 = 0x0020_0000;
const FILE_WRITE_ATTRIBUTES: u32 = 0x100;
const GENERIC_READ: u32 = 0x8000_0000;

/// A junction counts as a link.
fn kind(file_type: FileType) -> Kind {
    if file_type.is_symlink() {
        Kind::Link
    } else if file_type.is_dir() {
        Kind::Folder
    } else {
        Kind::File
    }
}

fn converted(metadata: Metadata) -> Stat {
    Stat {
        size: metadata.len(),
        accessed: metadata.accessed().map_or(0, nanoseconds),
        modified: metadata.modified().map_or(0, nanoseconds),
        inode: 0,
        hard_links: 1,
        kind: kind(metadata.file_type()),
    }
}

/// Follows links.
pub fn stat(path: &Path) -> io::Result<Stat> {
    path.metadata().map(converted)
}

/// Does not follow a link at the end.
pub fn stat_entry(path: &Path) -> io::Result<Stat> {
    path.symlink_metadata().map(converted)
}

pub fn stat_open(file: &File) -> io::Result<Stat> {
    file.metadata().map(converted)
}

/// A folder, by its path.
pub struct Dir(PathBuf);

impl Dir {
    fn checked(path: PathBuf, stat: fn(&Path) -> io::Result<Stat>) -> io::Result<Self> {
        if stat(&path)?.kind == Kind::Folder { Ok(Self(path)) } else { Err(io::ErrorKind::NotADirectory.into()) }
    }

    fn path_of(&self, name: &Name) -> PathBuf {
        self.0.join(name.as_path())
    }

    pub fn open(path: &Path) -> io::Result<Self> {
        Self::checked(path.to_owned(), stat)
    }

    /// Opens a subfolder, or the folder that a link leads to.
    pub fn open_child(&self, name: &Name) -> io::Result<Self> {
        Self::checked(self.path_of(name), stat)
    }

    /// Opens a subfolder. A link counts as missing.
    pub fn open_real(&self, name: &Name) -> io::Result<Self> {
        Self::checked(self.path_of(name), stat_entry)
    }

    pub fn entries(&mut self) -> io::Result<Vec<Entry>> {
        let convert =
            |entry: std::fs::DirEntry| Ok(Entry { name: Name::new(entry.file_name()), kind: kind(entry.file_type()?) });
        self.0.read_dir()?.map(|entry| convert(entry?)).collect()
    }

    pub fn stat(&self, name: &Name) -> io::Result<Stat> {
        stat(&self.path_of(name))
    }

    pub fn stat_entry(&self, name: &Name) -> io::Result<Stat> {
        stat_entry(&self.path_of(name))
    }

    /// As much of the link's target as fits, with `/` between its parts when it is relative.
    pub fn read_link<'b>(&self, name: &Name, buffer: &'b mut [u8]) -> io::Result<&'b [u8]> {
        let target = self.path_of(name).read_link()?;
        let text = target.to_string_lossy();
        let text = if target.is_relative() { text.replace('\\', "/") } else { text.into_owned() };
        let length = io::Read::read(&mut text.as_bytes(), buffer)?;
        Ok(&buffer[..length])
    }

    pub fn remove_file(&self, name: &Name) -> io::Result<()> {
        let path = self.path_of(name);
        if path.symlink_metadata()?.file_type().is_symlink_dir() {
            remove_empty_folder(&path)
        } else {
            retrying(|| std::fs::remove_file(&path))
        }
    }

    pub fn remove_folder(&self, name: &Name) -> io::Result<()> {
        remove_empty_folder(&self.path_of(name))
    }
}

/// Only `read.rs` calls this, and adds the guards.
pub(super) fn open_for_reading(folder: Option<&Dir>, path: &Path, how: Reading) -> io::Result<File> {
    let path = &folder.map_or_else(|| path.to_owned(), |folder| folder.0.join(path));
    let opened = match how {
        Reading::Plain => File::open(path),
        Reading::Unnoticed => {
            File::options().access_mode(GENERIC_READ | FILE_WRITE_ATTRIBUTES).open(path).or_else(|_| File::open(path))
        }
        Reading::NoLink => File::options().read(true).custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path),
    };
    // Opening a folder is "access denied" here, which would read as a problem of permissions.
    opened.map_err(|error| if path.is_dir() { io::ErrorKind::IsADirectory.into() } else { error })
}

pub fn restore_access_time(file: &File, before: &Stat) {
    let _ = file.set_times(FileTimes::new().set_accessed(system_time(before.accessed)));
}

/// Opens a regular file that others can write to as well, and so must not be a link that they planted.
pub fn open_no_follow(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.custom_flags(FILE_FLAG_OPEN_REPARSE_POINT).open(path)?;
    if stat_open(&file)?.is_file() { Ok(file) } else { Err(io::Error::other("it is not a regular file")) }
}

/// A lock file that another client is deleting refuses to open until that client has closed it.
pub fn create_lock_file(path: &Path, _mode: u32) -> io::Result<File> {
    retrying(|| open_no_follow(File::options().read(true).write(true).create(true).truncate(false), path))
}

pub fn open_lock_file(path: &Path) -> io::Result<File> {
    retrying(|| open_no_follow(File::options().read(true), path))
}

fn is_any(error: &io::Error, codes: &[i32]) -> bool {
    error.raw_os_error().is_some_and(|code| codes.contains(&code))
}

pub fn refuses_locks(error: &io::Error) -> bool {
    is_any(error, &[ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED, ERROR_CALL_NOT_IMPLEMENTED])
}

pub fn refuses_symlinks(error: &io::Error) -> bool {
    is_any(error, &[ERROR_PRIVILEGE_NOT_HELD, ERROR_INVALID_FUNCTION, ERROR_NOT_SUPPORTED, ERROR_CALL_NOT_IMPLEMENTED])
}

/// How a share refuses links. A folder that may not be written refuses files too.
pub fn may_refuse_symlinks(error: &io::Error) -> bool {
    is_any(error, &[ERROR_ACCESS_DENIED])
}

pub fn may_be_half_made(_: &io::Error) -> bool {
    false
}

pub fn is_lock_held(error: &io::Error) -> bool {
    is_any(error, &[ERROR_LOCK_VIOLATION])
}

/// How a file system refuses a name for its characters.
pub fn refuses_name(code: i32) -> bool {
    code == ERROR_INVALID_NAME
}

/// The server of a share enforces its locks.
pub fn locks_reach_every_user(_: &File) -> bool {
    true
}

/// A link's target is stored as it is given, and one with `/` in it leads nowhere.
pub fn symlink(target: &Path, link: &Path) -> io::Result<()> {
    std::os::windows::fs::symlink_file(target.components().collect::<PathBuf>(), link)
}

/// Virus scanners, indexers and other clients' scans hold a file or a folder open for a moment, so a refusal is tried
/// again.
fn retrying<T>(change: impl Fn() -> io::Result<T>) -> io::Result<T> {
    const PASSING: [i32; 4] = [ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION, ERROR_DIR_NOT_EMPTY, ERROR_DELETE_PENDING];
    for pause in [1, 4, 16, 64, 256] {
        match change() {
            Err(error) if is_any(&error, &PASSING) => {
                std::thread::sleep(Duration::from_millis(pause));
            }
            result => return result,
        }
    }
    change()
}

pub fn rename_over(from: &Path, to: &Path) -> io::Result<()> {
    retrying(|| std::fs::rename(from, to))
}

/// For a folder that was just emptied. A removed entry stays listed for as long as another program has it open.
pub fn remove_empty_folder(path: &Path) -> io::Result<()> {
    retrying(|| std::fs::remove_dir(path))
}

pub fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// NTFS journals names in order, and has no call to sync a folder.
pub fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub fn start_writeback(_: &File) {}

/// A file has no holes here unless it asks for them.
pub fn allocated(path: &Path) -> io::Result<u64> {
    Ok(path.symlink_metadata()?.len())
}

pub fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let mut done = 0;
    while done < bytes.len() {
        match file.seek_read(&mut bytes[done..], offset + done as u64)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            read => done += read,
        }
    }
    Ok(())
}

pub fn write_all_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    let mut done = 0;
    while done < bytes.len() {
        match file.seek_write(&bytes[done..], offset + done as u64)? {
            0 => return Err(io::ErrorKind::WriteZero.into()),
            written => done += written,
        }
    }
    Ok(())
}

/// Otherwise NTFS writes zeros up to each range. A file system that has no sparse files only costs that time.
#[allow(unsafe_code)]
pub fn mark_sparse(file: &File) {
    use std::os::windows::io::AsRawHandle;
    use std::ptr::{null, null_mut};

    use windows_sys::Win32::System::IO::DeviceIoControl;
    use windows_sys::Win32::System::Ioctl::FSCTL_SET_SPARSE;
    let mut returned = 0;
    // SAFETY: the handle is open, this request takes no buffers, and `returned` outlives the call.
    unsafe {
        DeviceIoControl(file.as_raw_handle(), FSCTL_SET_SPARSE, null(), 0, null_mut(), 0, &mut returned, null_mut())
    };
}

/// A process may have millions of handles.
pub fn open_file_limit() -> Option<u64> {
    None
}
