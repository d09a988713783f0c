//! What must hold for every struct in the header. `build.rs` lists them all, so a new one cannot be forgotten.

use super::row::{Row, write_field};

/// The header lets any thread free a handle, and any number of threads use a `const` one.
const fn assert_thread_safe<Handle: Send + Sync>() {}

macro_rules! handle {
    ($handle:ty) => {
        const _: () = assert_thread_safe::<$handle>();
    };
}

macro_rules! row {
    ($row:ty, $($field:ident),+) => {
        impl Row for $row {
            #[inline]
            unsafe fn write_fields(&self, place: *mut u8, size: usize) {
                let Self { $($field),+ } = *self;
                $(write_field($field, std::mem::offset_of!(Self, $field), place, size);)+
            }
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/exported_types.rs"));
