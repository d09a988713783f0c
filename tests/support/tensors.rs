//! Files of weights, with valid headers and random tensors.

use serde_json::json;

use super::random_bytes;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WeightsFormat {
    Gguf,
    Safetensors,
}

#[derive(Clone)]
pub struct Weights {
    pub format: WeightsFormat,
    /// The chat template, or a note in the metadata.
    pub note: String,
    /// Each has a multiple of four bytes.
    pub tensors: Vec<(String, Vec<u8>)>,
}

impl Weights {
    /// `count` matrices of about `bytes`, each with a small norm after it.
    pub fn new(format: WeightsFormat, seed: u64, count: usize, bytes: usize) -> Self {
        let layer = |index: usize| {
            let seed = 2 * (1000 * seed + index as u64);
            let matrix = (format!("blk.{index}.ffn.weight"), random_bytes(seed, (bytes / 4 + index) * 4));
            [matrix, (format!("blk.{index}.norm.weight"), random_bytes(seed + 1, 200))]
        };
        Self { format, note: "first".into(), tensors: (0..count).flat_map(layer).collect() }
    }

    pub fn with_note(&self, note: &str) -> Self {
        Self { note: note.into(), ..self.clone() }
    }

    /// The name of a file of this format.
    pub fn name(&self, stem: &str) -> String {
        format!("{stem}.{}", if self.format == WeightsFormat::Gguf { "gguf" } else { "safetensors" })
    }

    pub fn file(&self) -> Vec<u8> {
        if self.format == WeightsFormat::Gguf { self.gguf() } else { self.safetensors() }
    }

    fn gguf(&self) -> Vec<u8> {
        let (int, long) = (u32::to_le_bytes, |number: usize| (number as u64).to_le_bytes());
        let text = |text: &str| [&long(text.len()), text.as_bytes()].concat();
        let mut file = [&b"GGUF"[..], &int(3), &long(self.tensors.len()), &long(2)].concat();
        file.extend([&text("tokenizer.ggml.tokens")[..], &int(9), &int(8), &long(1000)].concat());
        file.extend((0..1000).flat_map(|token| text(&token.to_string())));
        file.extend([&text("tokenizer.chat_template")[..], &int(8), &text(&self.note)].concat());
        let mut offset = 0;
        for (name, bytes) in &self.tensors {
            file.extend([&text(name)[..], &int(1), &long(bytes.len() / 4), &int(0), &long(offset)].concat());
            offset += bytes.len().next_multiple_of(32);
        }
        for (_, bytes) in &self.tensors {
            file.resize(file.len().next_multiple_of(32), 0);
            file.extend_from_slice(bytes);
        }
        file
    }

    fn safetensors(&self) -> Vec<u8> {
        let (mut header, mut offset) = (json!({"__metadata__": {"note": self.note}}), 0);
        for (name, bytes) in &self.tensors {
            let ends = [offset, offset + bytes.len()];
            header[name] = json!({"dtype": "F32", "shape": [bytes.len() / 4], "data_offsets": ends});
            offset = ends[1];
        }
        let header = header.to_string();
        let mut file = [&(header.len() as u64).to_le_bytes(), header.as_bytes()].concat();
        self.tensors.iter().for_each(|(_, bytes)| file.extend_from_slice(bytes));
        file
    }
}
