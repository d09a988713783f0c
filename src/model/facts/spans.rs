//! A file of weights as a header and named spans, whatever its format.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read, Seek};
use std::ops::Range;
use std::path::Path;

use super::tally::Tensor;
use super::{gguf, safetensors};
use crate::base::limits::MAX_COMPARED_TENSORS;

/// Parts of the names of tensors that have a row for each token.
const VOCABULARY_NAMES: [&str; 4] = ["embd", "embed", "lm_head", "wte"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpanFormat {
    Gguf,
    Safetensors,
}

/// One tensor's bytes. It keeps hashes of its name, so that its size does not depend on a stranger's header.
#[derive(Clone, Debug)]
pub struct Span {
    /// The same for tensors of one name, type and shape.
    pub key: u64,
    /// The same for tensors whose names differ only in their numbers, such as that of the layer.
    pub family: u64,
    pub is_vocabulary: bool,
    /// In a GGUF file, with the padding after it.
    pub bytes: Range<u64>,
}

pub struct SpanTable {
    pub header_bytes: u64,
    /// In order, inside the file, and none empty or over another.
    pub spans: Vec<Span>,
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Span {
    fn of(Tensor { name, kind, shape, bytes }: Tensor) -> Self {
        Self {
            key: hash_of((name, kind, shape)),
            family: hash_of(name.replace(|letter: char| letter.is_ascii_digit(), "")),
            is_vocabulary: name == "output.weight" || VOCABULARY_NAMES.iter().any(|part| name.contains(part)),
            bytes,
        }
    }
}

impl SpanFormat {
    pub fn of(name: &Path) -> Option<Self> {
        match name.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gguf" => Some(Self::Gguf),
            "safetensors" => Some(Self::Safetensors),
            _ => None,
        }
    }

    /// Whether the file has a valid header, and is as long as that says. `None` when it cannot be read, or is too new.
    pub fn is_intact(self, file: impl Read + Seek, size: u64) -> Option<bool> {
        let mut least = 0;
        // A GGUF header gives only where a tensor starts.
        let reach = &mut |Tensor { bytes, .. }: Tensor| {
            least = least.max(if self == Self::Gguf { bytes.start.saturating_add(1) } else { bytes.end });
            Ok(())
        };
        let header_bytes = match self {
            Self::Gguf => gguf::read(file, size, reach).map(|header| header.data_start),
            Self::Safetensors => safetensors::read(file, size, reach).map(|header| header.data_start),
        };
        match header_bytes {
            Ok(header_bytes) => Some(least <= size.saturating_sub(header_bytes)),
            Err(error) if error.kind() == io::ErrorKind::Unsupported || error.raw_os_error().is_some() => None,
            Err(_) => Some(false),
        }
    }

    /// Reads the header of a file of `size` bytes.
    pub fn read(self, file: impl Read + Seek, size: u64) -> io::Result<SpanTable> {
        let mut spans = Vec::new();
        let add = &mut |tensor: Tensor| {
            spans.push(Span::of(tensor));
            if spans.len() > MAX_COMPARED_TENSORS { Err("it has too many tensors to compare") } else { Ok(()) }
        };
        let header_bytes = match self {
            Self::Gguf => gguf::read(file, size, add)?.data_start,
            Self::Safetensors => safetensors::read(file, size, add)?.data_start,
        };
        spans.retain(|span| !span.bytes.is_empty());
        spans.sort_by_key(|span| span.bytes.start);
        let mut next = size;
        for Span { bytes, .. } in spans.iter_mut().rev() {
            *bytes = bytes.start.saturating_add(header_bytes)..bytes.end.saturating_add(header_bytes).min(next);
            next = next.min(bytes.start);
        }
        spans.retain(|span| !span.bytes.is_empty());
        Ok(SpanTable { header_bytes, spans })
    }
}
