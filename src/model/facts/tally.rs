//! The tensors that a header lists, and counting their parameters by type.

use std::ops::Range;

/// Formats have about forty types. A header that makes up more gets no more room.
const MAX_TYPES: usize = 64;
const MAX_TYPE_BYTES: usize = 32;

pub struct Tensor<'a> {
    pub name: &'a str,
    /// Empty for a type that is not known.
    pub kind: &'a str,
    pub shape: &'a [u64],
    /// From the start of the data, as the header claims it. Where that gives no end, it is `u64::MAX`.
    pub bytes: Range<u64>,
}

/// Is given each tensor as it is parsed, and may refuse the header.
pub type EachTensor<'a> = &'a mut dyn FnMut(Tensor) -> Result<(), &'static str>;

#[derive(Default)]
pub struct Tally {
    pub parameters: u64,
    by_type: Vec<(String, u64)>,
}

impl Tally {
    pub fn add(&mut self, Tensor { kind, shape, .. }: Tensor) -> Result<(), &'static str> {
        const TOO_MANY: &str = "it claims more parameters than can be counted";
        let elements = shape.iter().try_fold(1_u64, |product, length| product.checked_mul(*length)).ok_or(TOO_MANY)?;
        self.parameters = self.parameters.checked_add(elements).ok_or(TOO_MANY)?;
        let has_room = self.by_type.len() < MAX_TYPES && kind.len() <= MAX_TYPE_BYTES;
        match self.by_type.iter_mut().find(|(known, _)| known == kind) {
            Some((_, count)) => *count += elements,
            None if has_room => self.by_type.push((kind.to_owned(), elements)),
            None => {}
        }
        Ok(())
    }

    /// The type that most parameters have.
    pub fn main_type(&self) -> Option<String> {
        self.by_type.iter().max_by_key(|(_, count)| count).map(|(kind, _)| kind.clone()).filter(|kind| !kind.is_empty())
    }
}
