//! A GGUF file's header: typed keys, then the tensors' shapes. The weights after it are not read.

use std::io::{self, BufRead, BufReader, Read, Seek};

use super::tally::{EachTensor, Tensor};
use crate::base::limits::{MAX_GGUF_HEADER_BYTES, MAX_GGUF_KEYS, MAX_TENSORS};
use crate::model::select::contents::GgufRole;
use crate::model::select::words::has_word;

/// Large enough that a vocabulary costs few reads, and small enough to stay in the processor's cache.
const BUFFER: usize = 64 << 10;
/// The format's own limit on a key.
const MAX_KEY_BYTES: u64 = 65_535;
const MAX_DIMENSIONS: u32 = 8;
const MAX_ARRAY_DEPTH: u32 = 8;
const DEFAULT_ALIGNMENT: u64 = 32;
const STRING: u32 = 8;
const ARRAY: u32 = 9;

/// The values of `general.file_type`, in order. Retired ones are empty.
const FILE_TYPES: &str = "F32,F16,Q4_0,Q4_1,,,,Q8_0,Q5_0,Q5_1,Q2_K,Q3_K_S,Q3_K_M,Q3_K_L,Q4_K_S,Q4_K_M,Q5_K_S,Q5_K_M,Q6_K,\
    IQ2_XXS,IQ2_XS,Q2_K_S,IQ3_XS,IQ3_XXS,IQ1_S,IQ4_NL,IQ3_S,IQ3_M,IQ2_S,IQ2_M,IQ4_XS,IQ1_M,BF16,,,,TQ1_0,TQ2_0,MXFP4_MOE,\
    NVFP4,Q1_0";
/// The same for a tensor's type.
const TENSOR_TYPES: &str = "F32,F16,Q4_0,Q4_1,,,Q5_0,Q5_1,Q8_0,Q8_1,Q2_K,Q3_K,Q4_K,Q5_K,Q6_K,Q8_K,IQ2_XXS,IQ2_XS,IQ3_XXS,\
    IQ1_S,IQ4_NL,IQ3_S,IQ2_S,IQ4_XS,I8,I16,I32,I64,F64,IQ1_M,BF16,,,,TQ1_0,TQ2_0,,,,MXFP4,NVFP4,Q1_0";

fn name_in(names: &'static str, number: u64) -> Option<&'static str> {
    names.split(',').nth(usize::try_from(number).ok()?).filter(|name| !name.is_empty())
}

/// The keys that the facts come from.
#[derive(Default)]
pub struct Metadata {
    pub architecture: Option<String>,
    pub context_length: Option<u64>,
    pub file_type: Option<&'static str>,
    alignment: Option<u64>,
    /// What the tensors' offsets count from.
    pub data_start: u64,
}

fn invalid(problem: impl Into<String>) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, problem.into())
}

fn at_most(what: &str, count: u64, limit: u64) -> io::Result<u64> {
    if count <= limit { Ok(count) } else { Err(invalid(format!("it claims {count} {what}, and the limit is {limit}"))) }
}

/// The bytes in a value of a type with a fixed size.
fn width(kind: u32) -> io::Result<u64> {
    match kind {
        0 | 1 | 7 => Ok(1),
        2 | 3 => Ok(2),
        4..=6 => Ok(4),
        10..=12 => Ok(8),
        _ => Err(invalid(format!("it has a value of the unknown type {kind}"))),
    }
}

struct Reader<R> {
    input: BufReader<R>,
    /// How much more header there can be. Every length is checked against it before it is used.
    left: u64,
    is_big_endian: bool,
}

impl<R: Read + Seek> Reader<R> {
    fn claim(&mut self, bytes: u64) -> io::Result<()> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| invalid("its header is cut short, or too large"))?;
        Ok(())
    }

    fn number(&mut self, width: u64) -> io::Result<u64> {
        self.claim(width)?;
        let mut bytes = [0; 8];
        let used = &mut bytes[..width as usize];
        self.input.read_exact(used)?;
        if self.is_big_endian {
            used.reverse();
        }
        Ok(u64::from_le_bytes(bytes))
    }

    fn kind(&mut self) -> io::Result<u32> {
        Ok(self.number(4)? as u32)
    }

    fn skip(&mut self, bytes: u64) -> io::Result<()> {
        self.claim(bytes)?;
        self.input.seek_relative(bytes as i64)
    }

    fn text(&mut self) -> io::Result<String> {
        let length = at_most("bytes in a name", self.number(8)?, MAX_KEY_BYTES)?;
        self.claim(length)?;
        let mut bytes = vec![0; length as usize];
        self.input.read_exact(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Nearly all of a real header is the vocabulary, so the strings that the buffer holds are passed in one loop.
    fn skip_strings(&mut self, mut count: u64) -> io::Result<()> {
        while count > 0 {
            let buffered = self.input.fill_buf()?;
            let mut rest = buffered;
            while count > 1
                && let Some((length, after)) = rest.split_first_chunk()
                && let length =
                    if self.is_big_endian { u64::from_be_bytes(*length) } else { u64::from_le_bytes(*length) }
                && length <= after.len() as u64
            {
                (rest, count) = (&after[length as usize..], count - 1);
            }
            let passed = buffered.len() - rest.len();
            self.skip(passed as u64)?;
            let length = self.number(8)?;
            self.skip(length)?;
            count -= 1;
        }
        Ok(())
    }

    fn skip_values(&mut self, kind: u32, count: u64, depth: u32) -> io::Result<()> {
        match kind {
            STRING => self.skip_strings(count),
            ARRAY if depth == MAX_ARRAY_DEPTH => Err(invalid("its arrays nest too deeply")),
            ARRAY => (0..at_most("arrays", count, MAX_GGUF_KEYS)?).try_for_each(|_| {
                let (kind, count) = (self.kind()?, self.number(8)?);
                self.skip_values(kind, count, depth + 1)
            }),
            _ => self.skip(width(kind)?.saturating_mul(count)),
        }
    }

    /// `None` for a value that is not a whole number, or is negative.
    fn count(&mut self, kind: u32) -> io::Result<Option<u64>> {
        match kind {
            0 | 2 | 4 | 10 => self.number(width(kind)?).map(Some),
            1 | 3 | 5 | 11 => {
                let width = width(kind)?;
                Ok(Some(self.number(width)?).filter(|value| value >> (8 * width - 1) == 0))
            }
            _ => self.skip_values(kind, 1, 0).map(|()| None),
        }
    }

    fn metadata(&mut self, keys: u64) -> io::Result<Metadata> {
        let mut metadata = Metadata::default();
        // The architecture, which tells which of these counts, may come after them.
        let mut context_lengths = Vec::new();
        for _ in 0..keys {
            let (key, kind) = (self.text()?, self.kind()?);
            match (key.as_str(), key.strip_suffix(".context_length")) {
                ("general.architecture", _) if kind == STRING => metadata.architecture = Some(self.text()?),
                ("general.file_type", _) => {
                    metadata.file_type = self.count(kind)?.and_then(|number| name_in(FILE_TYPES, number))
                }
                ("general.alignment", _) => metadata.alignment = self.count(kind)?.filter(|bytes| *bytes > 0),
                (_, Some(owner)) if context_lengths.len() < 16 => {
                    context_lengths.push((owner.to_owned(), self.count(kind)?))
                }
                _ => self.skip_values(kind, 1, 0)?,
            }
        }
        let own = context_lengths.into_iter().find(|(owner, _)| Some(owner) == metadata.architecture.as_ref());
        Ok(Metadata { context_length: own.and_then(|(_, length)| length), ..metadata })
    }

    fn tensor(&mut self, each: EachTensor) -> io::Result<()> {
        let name = &self.text()?;
        let dimensions = at_most("dimensions in a tensor", self.number(4)?, MAX_DIMENSIONS.into())?;
        let mut shape = [1; MAX_DIMENSIONS as usize];
        for length in &mut shape[..dimensions as usize] {
            *length = self.number(8)?;
        }
        let kind = name_in(TENSOR_TYPES, self.number(4)?).unwrap_or_default();
        each(Tensor { name, kind, shape: &shape, bytes: self.number(8)?..u64::MAX }).map_err(invalid)
    }
}

/// Reads up to the first key. Gives the counts of tensors and of keys too.
fn open<R: Read + Seek>(input: BufReader<R>, size: u64) -> io::Result<(Reader<R>, u64, u64)> {
    let mut reader = Reader { input, left: size.min(MAX_GGUF_HEADER_BYTES), is_big_endian: false };
    if reader.kind()?.to_le_bytes() != *b"GGUF" {
        return Err(invalid("it is not a GGUF file"));
    }
    match reader.kind()? {
        2 | 3 => {}
        version if matches!(version.swap_bytes(), 2 | 3) => reader.is_big_endian = true,
        version => {
            let problem = format!("it has GGUF version {version}, and only 2 and 3 are known");
            return Err(io::Error::new(io::ErrorKind::Unsupported, problem));
        }
    }
    let tensors = at_most("tensors", reader.number(8)?, MAX_TENSORS)?;
    let keys = at_most("keys", reader.number(8)?, MAX_GGUF_KEYS)?;
    Ok((reader, tensors, keys))
}

/// What a file is for, by the keys that writers put first.
pub fn role(file: impl Read + Seek, size: u64) -> io::Result<GgufRole> {
    const FIRST_KEYS: u64 = 3;
    let (mut reader, _, keys) = open(BufReader::with_capacity(512, file), size)?;
    for _ in 0..keys.min(FIRST_KEYS) {
        let (key, kind) = (reader.text()?, reader.kind()?);
        if kind != STRING {
            break;
        }
        let value = reader.text()?;
        for (role, words) in [
            (GgufRole::Projector, &["clip", "mmproj", "projector"][..]),
            (GgufRole::Vocoder, &["wavtokenizer", "vocoder"]),
            (GgufRole::Drafter, &["eagle3", "dflash", "dspark", "assistant", "mtp", "draft"]),
            (GgufRole::Imatrix, &["imatrix"]),
        ] {
            if matches!(key.as_str(), "general.architecture" | "general.type") && has_word(&value, words) {
                return Ok(role);
            }
        }
    }
    Ok(GgufRole::Model)
}

/// Reads the header of a file of `size` bytes.
pub fn read(file: impl Read + Seek, size: u64, each: EachTensor) -> io::Result<Metadata> {
    let (mut reader, tensors, keys) = open(BufReader::with_capacity(BUFFER, file), size)?;
    let metadata = reader.metadata(keys)?;
    (0..tensors).try_for_each(|_| reader.tensor(each))?;
    let end = size.min(MAX_GGUF_HEADER_BYTES) - reader.left;
    let data_start = end.checked_next_multiple_of(metadata.alignment.unwrap_or(DEFAULT_ALIGNMENT));
    Ok(Metadata { data_start: data_start.unwrap_or(u64::MAX), ..metadata })
}
