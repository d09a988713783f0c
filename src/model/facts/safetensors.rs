//! A safetensors file's header: a length, then JSON with each tensor's type and shape.
//!
//! The `safetensors` crate reads a header only from a buffer that holds the whole file.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::tally::{EachTensor, Tensor};
use crate::base::limits::{MAX_SAFETENSORS_HEADER_BYTES, MAX_TENSOR_DIMENSIONS};

#[derive(Deserialize)]
struct Entry<'a> {
    #[serde(borrow)]
    dtype: Cow<'a, str>,
    #[serde(deserialize_with = "bounded_shape")]
    shape: Vec<u64>,
    #[serde(default)]
    data_offsets: (u64, u64),
}

pub struct Header {
    /// The framework that it names.
    pub framework: Option<String>,
    /// What the tensors' offsets count from.
    pub data_start: u64,
}

fn bounded_shape<'de, D: Deserializer<'de>>(shape: D) -> Result<Vec<u64>, D::Error> {
    struct Lengths;
    impl<'de> Visitor<'de> for Lengths {
        type Value = Vec<u64>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a shape of at most {MAX_TENSOR_DIMENSIONS} dimensions")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
            let mut lengths = Vec::new();
            while let Some(length) = items.next_element()? {
                if lengths.len() == MAX_TENSOR_DIMENSIONS {
                    return Err(A::Error::invalid_length(lengths.len() + 1, &self));
                }
                lengths.push(length);
            }
            Ok(lengths)
        }
    }
    shape.deserialize_seq(Lengths)
}

#[derive(Deserialize)]
struct Notes {
    format: Option<String>,
}

/// Passes each tensor on as it is parsed, so that none is kept.
struct Entries<'t>(EachTensor<'t>);

impl<'de> Visitor<'de> for Entries<'_> {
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
                let Entry { dtype, shape, data_offsets: (start, end) } = entries.next_value()?;
                self.0(Tensor { name: &name, kind: &dtype, shape: &shape, bytes: start..end })
                    .map_err(A::Error::custom)?;
            }
        }
        Ok(format)
    }
}

/// Reads the header of a file of `size` bytes.
pub fn read(mut file: impl Read, size: u64, each: EachTensor) -> io::Result<Header> {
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
    let framework = serde_json::Deserializer::from_str(&json).deserialize_map(Entries(each));
    Ok(Header { framework: framework.map_err(io::Error::other)?, data_start: 8 + length })
}
