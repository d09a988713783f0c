//! A safetensors file's header: a length, then JSON with each tensor's type and shape.
//!
//! The `safetensors` crate reads a header only from a buffer that holds the whole file.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::tally::Tally;
use crate::base::limits::MAX_SAFETENSORS_HEADER_BYTES;

#[derive(Deserialize)]
struct Tensor<'a> {
    #[serde(borrow)]
    dtype: Cow<'a, str>,
    shape: Vec<u64>,
}

#[derive(Deserialize)]
struct Notes {
    format: Option<String>,
}

/// Counts each tensor as it is parsed, so that none is kept.
struct Counter<'t>(&'t mut Tally);

impl<'de> Visitor<'de> for Counter<'_> {
    type Value = Option<String>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("tensors by name")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut format = None;
        while let Some(name) = entries.next_key::<String>()? {
            if name == "__metadata__" {
                format = entries.next_value::<Option<Notes>>()?.and_then(|notes| notes.format);
            } else {
                let tensor: Tensor = entries.next_value()?;
                self.0.add(&tensor.dtype, &tensor.shape).map_err(A::Error::custom)?;
            }
        }
        Ok(format)
    }
}

/// Reads the header of a file of `size` bytes, and adds its tensors to `tally`. Gives the framework that it names.
pub fn read(mut file: impl Read, size: u64, tally: &mut Tally) -> io::Result<Option<String>> {
    let mut length = [0; 8];
    file.read_exact(&mut length)?;
    let (length, limit) = (u64::from_le_bytes(length), size.saturating_sub(8).min(MAX_SAFETENSORS_HEADER_BYTES));
    if length > limit {
        return Err(io::Error::other(format!(
            "it claims a header of {length} bytes, and at most {limit} are possible"
        )));
    }
    let mut json = String::with_capacity(length as usize);
    file.take(length).read_to_string(&mut json)?;
    serde_json::Deserializer::from_str(&json).deserialize_map(Counter(tally)).map_err(io::Error::other)
}
