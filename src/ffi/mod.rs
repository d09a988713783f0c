//! The C ABI. Each function converts, calls the safe API and converts back.
//!
//! The comments on exported items become the header. The safety contract of every function is the one at its top,
//! which `cbindgen.toml` holds: a pointer is NULL or valid, and a string ends with NUL.
#![allow(unsafe_code, unsafe_op_in_unsafe_fn, non_camel_case_types, clippy::missing_safety_doc)]

/// Converts between a Rust enum and its C constants, in either direction.
macro_rules! codes {
    ($table:ident: $rust:ident as $code:ty, $what:literal { $($variant:ident = $constant:ident),+ $(,)? }) => {
        pub(super) struct $table;

        #[allow(dead_code)]
        impl $table {
            pub fn encode(value: $rust) -> $code {
                match value { $($rust::$variant => $constant),+ }
            }

            pub fn decode(code: $code) -> crate::Result<$rust> {
                match code {
                    $($constant => Ok($rust::$variant),)+
                    _ => Err(crate::Error::invalid($what, &code.to_string(), "it is none of the header's constants")),
                }
            }
        }
    };
}

mod call;
mod input;
#[cfg(not(feature = "hub"))]
mod no_hub;
mod output;

// In the header's order. The blank lines keep rustfmt from sorting them.
mod version;

mod error;
mod string;

mod repo;

mod control;

mod cache;
mod lookup;
mod pin;
mod refs;

mod patterns;
mod tree;

mod snapshot;

mod scan;
mod scan_rows;
mod writer;

mod store;

mod hashes;

mod delete;
mod plan;
mod verify;

mod mend;

mod import;

mod export;

mod assets;
mod hub;

mod download;
