//! The C ABI. Each function converts, calls the safe API and converts back.
//!
//! These files are also the one description of the ABI, in the vocabulary of `types.rs`. The C headers and most of each
//! binding are generated from them. A file that exports a function becomes a header, which opens with its module
//! comment. `docs/c.md` says how to add a function, a constant or a row.
//!
//! Every function has the safety contract in `hfcache.h`: a pointer is NULL or valid, and a string ends with NUL.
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

// Helpers, and types that appear in the headers where they are first needed.
mod call;
mod exported_types;
mod guard;
mod input;
mod model_rows;
mod output;
mod repo_type;
mod row;
mod scan_rows;
mod types;

// The topics, each after those whose types it needs. The blank lines keep rustfmt from sorting them.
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

mod transport;

mod download;

mod unfinished;

mod model;

mod lease;

mod keep;

mod scan;

mod plan;

mod delete;

mod update;

mod job;

mod verify;

mod mend;

mod import;

mod export;

mod copy;

mod reuse;

mod assets;

mod hashes;
