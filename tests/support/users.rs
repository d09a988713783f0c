//! Other users and mounts. On Linux a thread can have its own.
#![allow(unsafe_code)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, chown};
use std::path::Path;
use std::process::Command;

use super::{Fixture, run, skip};

pub const GROUP: u32 = 61_000;
pub const ALICE: u32 = 61_001;
pub const BOB: u32 = 61_002;

/// Runs `work` on a thread whose umask and mounts are its own.
pub fn apart(work: impl FnOnce() + Send) {
    let name = std::thread::current().name().unwrap().to_owned();
    let isolated = || {
        if unsafe { libc::unshare(libc::CLONE_NEWNS) } != 0 {
            return skip("the right to mount (root)");
        }
        run(Command::new("mount").args(["--make-rprivate", "/"]));
        work();
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name(name).spawn_scoped(scope, isolated).unwrap().join().unwrap()
    });
}

/// Runs `work` with the file access of another user, whose own group is not `GROUP`.
pub fn as_user(user: u32, umask: u32, work: impl FnOnce() + Send) {
    let name = std::thread::current().name().unwrap().to_owned();
    let disguised = || {
        unsafe {
            if libc::unshare(libc::CLONE_FS) != 0 || libc::syscall(libc::SYS_setgroups, 1, &GROUP) != 0 {
                return skip("the right to act as another user (root)");
            }
            libc::setfsgid(user);
            libc::setfsuid(user);
            libc::umask(umask);
        }
        work();
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().name(name).spawn_scoped(scope, disguised).unwrap().join().unwrap()
    });
}

pub fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
}

pub fn mount(options: &[&str], source: impl AsRef<Path>, at: &Path) {
    fs::create_dir_all(at).unwrap();
    run(Command::new("mount").args(options).arg(source.as_ref()).arg(at));
}

impl Fixture {
    /// A cache that a group shares, set up as the manual says. Use as `let Some(lab) = Fixture::lab() else { return };`.
    pub fn lab() -> Option<Self> {
        let lab = Self::new();
        set_mode(&lab.outside(""), 0o755);
        fs::create_dir(lab.root()).unwrap();
        chown(lab.root(), None, Some(GROUP)).inspect_err(|_| skip("the right to give files away (root)")).ok()?;
        set_mode(lab.root(), 0o2775);
        Some(lab)
    }
}
