//! Catches panics before they reach C, and keeps Rust from printing them.

use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::OnceLock;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::threads::{is_silenced, with_silence};

type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

static HOST_HOOK: OnceLock<Hook> = OnceLock::new();

/// Rust prints a panic before it can be caught. A Rust host shares the hook, and still hears from its own threads.
fn install_panic_hook() {
    HOST_HOOK.get_or_init(|| {
        let host = panic::take_hook();
        panic::set_hook(Box::new(|info| {
            if let Some(host) = HOST_HOOK.get().filter(|_| !is_silenced()) {
                host(info);
            }
        }));
        host
    });
}

/// Not generic, so that the library holds it once and not once for each call.
#[inline(never)]
fn guarded(work: &mut dyn FnMut() -> Result<()>) -> Result<()> {
    if !std::thread::panicking() {
        install_panic_hook();
    }
    with_silence(true, || panic::catch_unwind(AssertUnwindSafe(work))).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::new(
            ErrorKind::Internal,
            format!("hfcache has a bug; please report it: {}", cause.unwrap_or("panic")),
        ))
    })
}

/// Runs `work`, and turns a panic into an error.
pub fn caught(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut work = Some(work);
    guarded(&mut || work.take().map_or(Ok(()), |work| work()))
}

/// Runs the body of a function that returns no status. Any failure gives NULL, 0 or false.
pub fn or_neutral<T: Default>(work: impl FnOnce() -> Option<T>) -> T {
    let mut result = None;
    let _ = caught(|| {
        result = work();
        Ok(())
    });
    result.unwrap_or_default()
}

/// Hands a handle over to the caller, who passes it to [`free`] in the end.
pub fn owned<T>(handle: T) -> *mut T {
    Box::into_raw(Box::new(handle))
}

pub unsafe fn free<T>(handle: *mut T) {
    if !handle.is_null() {
        or_neutral(|| {
            drop(Box::from_raw(handle));
            Some(())
        });
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;
    use crate::base::threads::alongside;

    fn panic_everywhere() {
        let on_a_worker = |message| alongside(1, || panic!("{message}"), drop);
        let _ = caught(|| {
            let _ = std::thread::spawn(|| panic!("theirs: another thread")).join();
            let _ = with_silence(false, || panic::catch_unwind(|| panic!("theirs: a callback")));
            let _ = caught(|| panic!("ours: a nested call"));
            let _ = panic::catch_unwind(|| on_a_worker("ours: a worker"));
            panic!("ours: the calling thread")
        });
        let _ = panic::catch_unwind(|| panic!("theirs: after the call"));
        let _ = panic::catch_unwind(|| on_a_worker("theirs: a worker of the Rust API"));
    }

    /// The hook belongs to the process, so this runs itself again and reads what that prints.
    #[test]
    fn only_the_threads_of_a_call_are_silenced() {
        if std::env::var_os("HFCACHE_TEST_CHILD").is_some() {
            return panic_everywhere();
        }
        let mut child = Command::new(std::env::current_exe().unwrap());
        child.args(["--nocapture", "only_the_threads_of_a_call_are_silenced"]).env("HFCACHE_TEST_CHILD", "1");
        let printed = String::from_utf8(child.output().unwrap().stderr).unwrap();
        let messages: Vec<_> =
            printed.lines().filter(|line| line.starts_with("ours: ") || line.starts_with("theirs: ")).collect();
        let expected = ["another thread", "a callback", "after the call", "a worker of the Rust API"];
        assert_eq!(messages, expected.map(|place| format!("theirs: {place}")));
    }
}
