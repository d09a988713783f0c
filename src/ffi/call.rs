//! The frame around every call: no panic crosses it, and the out parameters are always set.

use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::ptr::null_mut;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::error::{HFC_OK, Status, hfc_error, hfc_status};
use super::input::missing;
use crate::{Error, ErrorKind, Result};

type Hook = Box<dyn Fn(&PanicHookInfo) + Send + Sync>;

static CALLS_UNDER_WAY: AtomicUsize = AtomicUsize::new(0);
static HOST_HOOK: OnceLock<Hook> = OnceLock::new();

/// Rust prints a panic before it can be caught. A host that links other Rust code keeps its own messages.
fn silence_panics() {
    HOST_HOOK.get_or_init(|| {
        let host = panic::take_hook();
        panic::set_hook(Box::new(|info| {
            if let Some(host) = HOST_HOOK.get().filter(|_| CALLS_UNDER_WAY.load(Relaxed) == 0) {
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
        silence_panics();
    }
    CALLS_UNDER_WAY.fetch_add(1, Relaxed);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CALLS_UNDER_WAY.fetch_sub(1, Relaxed);
    result.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Error::new(
            ErrorKind::Internal,
            format!("hfcache has a bug; please report it: {}", cause.unwrap_or("panic")),
        ))
    })
}

fn caught(work: impl FnOnce() -> Result<()>) -> Result<()> {
    let mut work = Some(work);
    guarded(&mut || work.take().map_or(Ok(()), |work| work()))
}

/// For a getter that does real work. Any failure gives the neutral value.
pub fn or_neutral<T: Default>(work: impl FnOnce() -> Option<T>) -> T {
    let mut result = None;
    let _ = caught(|| {
        result = work();
        Ok(())
    });
    result.unwrap_or_default()
}

/// Writes an out parameter that the caller may have left out.
pub unsafe fn set<T>(out: *mut T, value: T) {
    if !out.is_null() {
        out.write(value);
    }
}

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

/// A call with no result but its status.
pub unsafe fn call(error: *mut *mut hfc_error, work: impl FnOnce() -> Result<()>) -> hfc_status {
    set(error, null_mut());
    status_of(caught(work), error)
}

#[inline(never)]
unsafe fn status_of(result: Result<()>, error: *mut *mut hfc_error) -> hfc_status {
    let Err(failure) = result else { return HFC_OK };
    if !error.is_null() {
        error.write(owned(hfc_error::new(&failure)));
    }
    Status::encode(failure.kind())
}

/// A call that is made for its effect, so that `out` may be NULL.
pub unsafe fn call_for_effect<T, H: From<T>>(
    error: *mut *mut hfc_error,
    out: *mut *mut H,
    work: impl FnOnce() -> Result<T>,
) -> hfc_status {
    set(out, null_mut());
    call(error, || {
        let result = work()?;
        if !out.is_null() {
            out.write(owned(result.into()));
        }
        Ok(())
    })
}

/// A call whose result may be nothing, which leaves `*out` NULL.
pub unsafe fn call_for_option<T, H: From<T>>(
    error: *mut *mut hfc_error,
    out: *mut *mut H,
    work: impl FnOnce() -> Result<Option<T>>,
) -> hfc_status {
    set(out, null_mut());
    call(error, || {
        if out.is_null() {
            return Err(missing("out"));
        }
        out.write(work()?.map_or(null_mut(), |result| owned(result.into())));
        Ok(())
    })
}

pub unsafe fn call_for<T, H: From<T>>(
    error: *mut *mut hfc_error,
    out: *mut *mut H,
    work: impl FnOnce() -> Result<T>,
) -> hfc_status {
    call_for_option(error, out, || work().map(Some))
}

/// A call whose result is a number, which is 0 on failure. `out` may be NULL.
pub unsafe fn call_for_value<T: Default>(
    error: *mut *mut hfc_error,
    out: *mut T,
    work: impl FnOnce() -> Result<T>,
) -> hfc_status {
    set(out, T::default());
    call(error, || work().map(|value| set(out, value)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ffi::error::{HFC_INTERNAL, hfc_error_free, hfc_error_message};

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        let mut error = null_mut();
        unsafe {
            assert_eq!(call(&mut error, || panic!("out of {}", "luck".to_owned())), HFC_INTERNAL);
            let message = std::ffi::CStr::from_ptr(hfc_error_message(error.as_ref()));
            assert!(message.to_str().unwrap().ends_with("out of luck"));
            hfc_error_free(error);
        }
    }
}
