//! Runs the body of a function that returns a status, and always sets its out parameters.

use std::ptr::null_mut;

use super::error::{HFC_OK, Status, hfc_error, hfc_status};
use super::guard::{caught, owned};
use super::input::missing;
use crate::base::error::Result;

/// The last parameter of a function that can fail. The caller may pass NULL.
pub type OutError = *mut *mut hfc_error;

/// Writes an out parameter that the caller may have left out.
pub unsafe fn set<T>(out: *mut T, value: T) {
    if !out.is_null() {
        out.write(value);
    }
}

/// Runs a call whose only result is its status.
pub unsafe fn call(error: OutError, work: impl FnOnce() -> Result<()>) -> hfc_status {
    set(error, null_mut());
    status_of(caught(work), error)
}

#[inline(never)]
unsafe fn status_of(result: Result<()>, error: OutError) -> hfc_status {
    let Err(failure) = result else { return HFC_OK };
    if !error.is_null() {
        error.write(owned(hfc_error::new(&failure)));
    }
    Status::encode(failure.kind())
}

/// Runs a call whose result the caller may not want: `out` may be NULL.
pub unsafe fn call_for_effect<T, H: From<T>>(
    error: OutError,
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

/// Runs a call that may succeed without a result, which leaves `*out` NULL.
pub unsafe fn call_for_option<T, H: From<T>>(
    error: OutError,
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
    error: OutError,
    out: *mut *mut H,
    work: impl FnOnce() -> Result<T>,
) -> hfc_status {
    call_for_option(error, out, || work().map(Some))
}

/// Runs a call whose result is a number, which is 0 on failure. `out` may be NULL.
pub unsafe fn call_for_value<T: Default>(error: OutError, out: *mut T, work: impl FnOnce() -> Result<T>) -> hfc_status {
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
