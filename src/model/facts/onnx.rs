//! The files that an ONNX graph keeps its tensors in. The graph is a protocol buffer, and its own tensors are skipped.

use std::collections::BTreeSet;
use std::io::{self, BufReader, Read, Seek};

use crate::base::limits::{MAX_INDEXED_FILES, MAX_PATH_BYTES};

/// Graphs nest in the branches of `If` and `Loop`, and real ones two or three times.
const MAX_DEPTH: u32 = 64;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Message {
    Model,
    Graph,
    Node,
    Attribute,
    Tensor,
    /// A key and a value that say where a tensor's data is.
    Entry,
}

impl Message {
    /// The message in a field, if that may lead to external data.
    fn in_field(self, field: u64) -> Option<Self> {
        match (self, field) {
            (Self::Model, 7) | (Self::Attribute, 6 | 11) => Some(Self::Graph),
            (Self::Graph, 1) => Some(Self::Node),
            (Self::Node, 5) => Some(Self::Attribute),
            (Self::Graph, 5) | (Self::Attribute, 5 | 10) => Some(Self::Tensor),
            (Self::Tensor, 13) => Some(Self::Entry),
            _ => None,
        }
    }
}

struct Walk<R> {
    input: BufReader<R>,
    position: u64,
    files: BTreeSet<String>,
}

impl<R: Read + Seek> Walk<R> {
    fn varint(&mut self) -> io::Result<u64> {
        let (mut value, mut byte) = (0, [0]);
        for shift in (0..64).step_by(7) {
            self.input.read_exact(&mut byte)?;
            self.position += 1;
            value |= u64::from(byte[0] & 0x7f) << shift;
            if byte[0] < 0x80 {
                return Ok(value);
            }
        }
        Err(io::ErrorKind::InvalidData.into())
    }

    fn message(&mut self, message: Message, end: u64, depth: u32) -> io::Result<()> {
        let mut is_location = false;
        while self.position < end {
            let key = self.varint()?;
            let (field, has_length) = (key >> 3, key & 7 == 2);
            let length = match key & 7 {
                0 if field > 0 => self.varint().map(|_| 0)?,
                1 => 8,
                2 => self.varint()?,
                5 => 4,
                _ => return Err(io::ErrorKind::InvalidData.into()),
            };
            let next = self.position.checked_add(length).filter(|next| *next <= end && depth < MAX_DEPTH);
            let next = next.ok_or(io::ErrorKind::InvalidData)?;
            if let Some(inner) = message.in_field(field).filter(|_| has_length) {
                self.message(inner, next, depth + 1)?;
            } else if message == Message::Entry && length <= MAX_PATH_BYTES as u64 {
                let mut text = vec![0; length as usize];
                self.input.read_exact(&mut text)?;
                if field == 2 && is_location && self.files.len() < MAX_INDEXED_FILES {
                    self.files.insert(String::from_utf8_lossy(&text).into_owned());
                }
                is_location = field == 1 && text == b"location";
            } else {
                self.input.seek_relative(length as i64)?;
            }
            self.position = next;
        }
        Ok(())
    }
}

/// The names, relative to the graph's folder.
pub fn external_data(file: impl Read + Seek, size: u64) -> io::Result<BTreeSet<String>> {
    let mut walk = Walk { input: BufReader::new(file), position: 0, files: BTreeSet::new() };
    walk.message(Message::Model, size, 0).map(|()| walk.files)
}
