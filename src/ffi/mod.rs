//! The C ABI. Each function converts, calls the safe API and converts back.
//!
//! These files become the header. One that exports a function is a section, with its module comment as the title and
//! introduction. `docs/c.md` says how to add a function, a constant or a row.
//!
//! Every function has the safety contract in `hfcache.h.in`: a pointer is NULL or valid, and a string ends with NUL.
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

            pub fn decode(code: $code) -> crate::base::error::Result<$rust> {
                match code {
                    $($constant => Ok($rust::$variant),)+
                    _ => {
                        let rule = "it is none of the header's constants";
                        Err(crate::base::error::Error::invalid($what, &code.to_string(), rule))
                    }
                }
            }
        }
    };
}

// Helpers, and types that appear in the header where they are first needed.
mod call;
mod exported_types;
mod guard;
mod input;
mod model_rows;
#[cfg(not(feature = "hub"))]
mod no_hub;
mod output;
mod repo_type;
mod row;
mod scan_rows;

// The sections of the header, in order. The blank lines keep rustfmt from sorting them.
mod version;

mod error;

mod string;

mod cache;

mod repo;

mod lookup;

mod patterns;

mod snapshot;

mod pin;

mod refs;

mod control;

mod store;

mod writer;

mod tree;

mod hub;

mod download;

mod unfinished;

mod model;

mod lease;

mod scan;

mod plan;

mod delete;

mod update;

mod verify;

mod mend;

mod import;

mod export;

mod copy;

mod reuse;

mod assets;

mod hashes;
