//! The vocabulary of the ABI's description.
//!
//! To Rust and to C, each alias here is the plain type that it stands for. To the generator it says what a value means,
//! and so which type it has in each binding. `docs/c.md` has the table. `OutError` is in `call.rs`.

use std::ffi::{c_char, c_void};

// Values

/// UTF-8, or a file's path in a repo.
pub type Text = *const c_char;
/// Text that must never be printed.
pub type Secret = *const c_char;
pub type Url = *const c_char;
/// A ref or a commit. NULL is "main".
pub type RevisionOrMain = *const c_char;
pub type FilePath = *const c_char;
pub type FolderPath = *const c_char;
/// One value with its `hfc_repo_type`, which is the parameter before it, or another field of its row.
pub type RepoId = *const c_char;
/// Nanoseconds since 1970, or 0 if it is not known.
pub type Time = i64;
pub type Milliseconds = u64;
/// One value with its size, which is the parameter after it.
pub type Bytes = *const c_void;
/// A string or a repo that may be NULL.
pub type Nullable<T> = T;

// The values of an option's setter. A plain `bool` is off by default, and a plain constant is 0.

/// The setter may be called many times, and each call adds one.
pub type Each<T> = T;
/// The setter may be called once for each key. The value is the parameter after it.
pub type Key<T> = T;
/// Setting 0 is the same as not setting it.
pub type ZeroIsDefault<T> = T;
/// A `bool` whose default comes from elsewhere, so `false` must be passed on too.
pub type Overriding<T> = T;

// Results

/// A handle that changes hands: the result of `_new`, or the argument of `_free`.
pub type Owned<Handle> = *mut Handle;
/// Gets a handle that the caller must free.
pub type Out<Handle> = *mut *mut Handle;
/// The same, but a miss succeeds and gives NULL.
pub type OutIfFound<Handle> = *mut *mut Handle;
/// The same, but the caller may pass NULL.
pub type OutIfWanted<Handle> = *mut *mut Handle;
/// Gets a number. The caller may pass NULL.
pub type OutValue<T> = *mut T;
/// A handle that is made to hold one string or one row, which the bindings return in its place.
pub type Holding<Out, Content> = Tagged<Out, Content>;
/// The result of a getter that only saves C a row or a loop. The bindings have the value anyway, and skip the getter.
pub type Shortcut<T> = T;

// Lists

/// Gets some rows of a list: `(handle, first, rows, count, row_size)`.
pub type Rows<Row> = *mut Row;
/// Gets one row: `(handle, row, row_size)`. As a `Nullable`, there may be none.
pub type OneRow<Row> = *mut Row;
/// Gets the row whose fields are the handle's own properties: `(handle, row, row_size)`.
pub type Info<Row> = *mut Row;
/// Picks from a list of strings, which gives NULL past its end: `(handle, index)`.
pub type Index = usize;
/// Where a row's children start in their list. The next field is their `Length`.
pub type First<Child> = Tagged<usize, Child>;
pub type Length = usize;
/// The place of a row's parent, which a binding that nests its lists leaves out.
pub type Parent = usize;

/// `T`. An alias must use each of its parameters, and this one does so through a trait.
pub type Tagged<T, Tag> = <T as Same<Tag>>::Type;

pub trait Same<Tag> {
    type Type;
}

impl<T, Tag> Same<Tag> for T {
    type Type = T;
}

/// What a handle is in the bindings. One with none of these traits is wrapped by hand.
#[allow(dead_code, reason = "only the generator reads them")]
pub mod kind {
    /// A plain struct, with a field for each setter.
    pub trait Options {}
    /// A plain result, with a property for each getter.
    pub trait Value {}
    /// An array of its rows.
    pub trait List {}
    /// A result that never changes, and that keeps its handle for later calls.
    pub trait Object {}
    /// An object that Go closes.
    pub trait Client {}
    /// An object that protects something until it is released.
    pub trait Guard {}
}
