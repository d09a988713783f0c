//! Progress, cancelling and lock timeouts.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use super::guard::{free, owned};
use super::row::write_row;
use crate::threads::with_silence;
use crate::{Cancel, Control, Progress};

/// The progress of a call. A call with several stages counts each from zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_progress {
    /// Bytes read, written or freed so far.
    pub done_bytes: u64,
    /// The total number of bytes.
    pub total_bytes: u64,
    /// Files or steps finished so far.
    pub done_items: u64,
    /// The total number of files or steps.
    pub total_items: u64,
}

/// Called now and then during a call, always on the thread that made it. `progress` is valid until it returns.
///
/// It may cancel, and may read from any cache. It must return: no exception, no `longjmp`.
pub type hfc_progress_callback = Option<unsafe extern "C" fn(user_data: *mut c_void, progress: *const hfc_progress)>;

/// The progress callback, cancel flag and lock timeout for long calls. Once it is set up, any number of calls may use
/// it at once.
#[derive(Clone, Default)]
pub struct hfc_control {
    cancel: Cancel,
    lock_timeout: Option<Duration>,
    callback: hfc_progress_callback,
    user_data: UserData,
}

#[derive(Clone, Copy, Default)]
struct UserData(*mut c_void);

// SAFETY: the library never reads through the pointer. It only passes it back to the caller's callback.
unsafe impl Send for UserData {}
unsafe impl Sync for UserData {}

pub(super) fn control_of(handle: Option<&hfc_control>) -> Control<'static> {
    let Some(&hfc_control { ref cancel, lock_timeout, callback, user_data }) = handle else { return Control::new() };
    let mut control = Control::new().with_cancel(cancel);
    if let Some(timeout) = lock_timeout {
        control = control.with_lock_timeout(timeout);
    }
    let Some(callback) = callback else { return control };
    control.with_progress(move |Progress { done_bytes, total_bytes, done_items, total_items }| {
        let (row, mut place) =
            (hfc_progress { done_bytes, total_bytes, done_items, total_items }, MaybeUninit::uninit());
        // SAFETY: `place` has the row's type, and the caller gave this function and its data together.
        unsafe {
            write_row(row, (&raw mut place).cast(), size_of_val(&row));
            // The callback is the host's code, so the host should see its panics.
            with_silence(false, || callback(user_data.0, place.as_ptr()));
        }
    })
}

/// Creates a control with no callback and a lock timeout of ten minutes. Never NULL. Free it with `hfc_control_free`.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_new() -> *mut hfc_control {
    owned(hfc_control::default())
}

/// Sets the progress callback, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_set_progress(
    control: Option<&mut hfc_control>,
    callback: hfc_progress_callback,
    user_data: *mut c_void,
) {
    if let Some(control) = control {
        (control.callback, control.user_data) = (callback, UserData(user_data));
    }
}

/// Sets how long to wait for another writer's lock before failing with `HFC_BUSY`. Here 0 means do not wait, unlike in
/// the Hub's timeouts.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_set_lock_timeout(control: Option<&mut hfc_control>, milliseconds: u64) {
    if let Some(control) = control {
        control.lock_timeout = Some(Duration::from_millis(milliseconds));
    }
}

/// Cancels every call that uses this control, now or later: a cancel cannot be undone. Safe on any thread and in a
/// signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_cancel(control: Option<&hfc_control>) {
    control.inspect(|control| control.cancel.cancel());
}

/// Returns whether `hfc_control_cancel` was called.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_is_cancelled(control: Option<&hfc_control>) -> bool {
    control.is_some_and(|control| control.cancel.is_cancelled())
}

/// Frees the control. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_control_free(control: *mut hfc_control) {
    free(control);
}
