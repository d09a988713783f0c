//! Copies structs out to C, field by field: copying a whole struct would also copy its uninitialised padding.

use std::ffi::c_char;

use super::guard::or_neutral;

/// A struct whose fields are in the header. `exported_types.rs` implements this for each of them.
pub trait Row: Copy {
    /// Writes the fields that fit in the `size` bytes at `place`, and nothing between them.
    unsafe fn write_fields(&self, place: *mut u8, size: usize);
}

/// A type that a row may hold: one with no padding of its own.
pub trait Field: Copy {}

impl Field for bool {}
impl Field for i32 {}
impl Field for u32 {}
impl Field for i64 {}
impl Field for u64 {}
impl Field for usize {}
impl Field for f64 {}
impl Field for *const c_char {}

#[inline]
pub unsafe fn write_field<T: Field>(value: T, offset: usize, place: *mut u8, size: usize) {
    if offset + size_of::<T>() <= size {
        place.add(offset).cast::<T>().write_unaligned(value);
    }
}

/// Initialises all `size` bytes at `place`: with the row's fields, and zeros elsewhere.
pub unsafe fn write_row(row: impl Row, place: *mut u8, size: usize) {
    place.write_bytes(0, size);
    row.write_fields(place, size);
}

/// Fills the caller's array or, without one, counts the rows.
///
/// `row_size` lets rows grow at their end without breaking programs that are built already.
pub unsafe fn copy_rows<R: Row, Rows: ExactSizeIterator<Item = R>>(
    rows: *mut R,
    count: usize,
    row_size: usize,
    source: impl FnOnce() -> Option<Rows>,
) -> usize {
    if rows.is_null() {
        return or_neutral(|| Some(source()?.len()));
    }
    if row_size == 0 {
        return 0;
    }
    let write = |(index, row): (usize, R)| write_row(row, rows.cast::<u8>().add(index * row_size), row_size);
    or_neutral(|| Some(source()?.take(count).enumerate().map(write).count()))
}

/// Fills the caller's one row, and returns 1. With nothing to give, it zeroes the row and returns 0.
pub unsafe fn copy_row<R: Row>(row: *mut R, row_size: usize, source: impl FnOnce() -> Option<R>) -> usize {
    if row.is_null() {
        return 0;
    }
    row.cast::<u8>().write_bytes(0, row_size);
    copy_rows(row, 1, row_size, || source().map(std::iter::once))
}
