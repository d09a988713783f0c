//! The Xet hash, which names files in the shared store: a Merkle tree over content-defined chunks.

use std::fmt::Write;

use super::names::hash::XetHash;

const MIN_CHUNK: usize = 8192;
const MAX_CHUNK: usize = 131_072;
const BOUNDARY_MASK: u64 = 0xFFFF_0000_0000_0000;
/// The rolling hash forgets a byte after this many more.
const WINDOW: usize = 64;
const MAX_CHILDREN: usize = 9;
const LEAF_KEY: [u8; 32] = key(0x6697f577_5b9550de_3135cbac_a597181c, 0x9de42110_9beb2b58_b4d0b04b_93adf229);
const NODE_KEY: [u8; 32] = key(0x017ec5c7_a5472996_fd946666_b48a02e6, 0x5ddd536f_37c76dd2_f86352e6_4a53713f);

const fn key(first: u128, second: u128) -> [u8; 32] {
    let mut key = [0; 32];
    let (front, back) = key.split_at_mut(16);
    front.copy_from_slice(&first.to_be_bytes());
    back.copy_from_slice(&second.to_be_bytes());
    key
}

#[derive(Clone, Copy)]
struct Node {
    hash: [u8; 32],
    size: u64,
}

fn words(hash: &[u8; 32]) -> [u64; 4] {
    std::array::from_fn(|index| u64::from_le_bytes(hash.as_chunks().0[index]))
}

fn parent(children: &[Node]) -> Node {
    let mut lines = String::with_capacity(children.len() * 80);
    for child in children {
        let _ = writeln!(lines, "{} : {}", XetHash::from_words(words(&child.hash)), child.size);
    }
    let size = children.iter().map(|child| child.size).sum();
    Node { hash: blake3::keyed_hash(&NODE_KEY, lines.as_bytes()).into(), size }
}

/// Holds one unfinished chunk, and one unfinished group for each level of the tree.
#[derive(Clone, Default)]
pub struct XetHasher {
    rolling: gearhash::Hasher<'static>,
    chunk: Vec<u8>,
    levels: Vec<Vec<Node>>,
}

impl XetHasher {
    pub fn update(&mut self, mut bytes: &[u8]) {
        while let Some(length) = self.find_cut(bytes) {
            let (end_of_chunk, rest) = bytes.split_at(length);
            self.cut(end_of_chunk);
            bytes = rest;
        }
        self.chunk.extend_from_slice(bytes);
    }

    /// How many of `bytes` finish the current chunk, if they do.
    fn find_cut(&mut self, bytes: &[u8]) -> Option<usize> {
        let index_of = |position: usize| position.saturating_sub(self.chunk.len()).min(bytes.len());
        let (warm_up, search, end) = (index_of(MIN_CHUNK - WINDOW - 1), index_of(MIN_CHUNK - 1), index_of(MAX_CHUNK));
        self.rolling.update(&bytes[warm_up..search]);
        let boundary = self.rolling.next_match(&bytes[search..end], BOUNDARY_MASK).map(|length| search + length);
        boundary.or((self.chunk.len() + end == MAX_CHUNK).then_some(end))
    }

    fn cut(&mut self, end_of_chunk: &[u8]) {
        // BLAKE3 is fastest on a whole chunk at once.
        let chunk = if self.chunk.is_empty() {
            end_of_chunk
        } else {
            self.chunk.extend_from_slice(end_of_chunk);
            &self.chunk
        };
        let leaf = Node { hash: blake3::keyed_hash(&LEAF_KEY, chunk).into(), size: chunk.len() as u64 };
        self.chunk.clear();
        self.rolling.set_hash(0);
        self.add(0, leaf);
    }

    fn add(&mut self, level: usize, node: Node) {
        if level == self.levels.len() {
            self.levels.push(Vec::new());
        }
        let group = &mut self.levels[level];
        group.push(node);
        if group.len() == MAX_CHILDREN || (group.len() > 2 && words(&node.hash)[3].is_multiple_of(4)) {
            self.close_group(level);
        }
    }

    fn close_group(&mut self, level: usize) {
        let node = parent(&self.levels[level]);
        self.levels[level].clear();
        self.add(level + 1, node);
    }

    pub fn finish(mut self) -> XetHash {
        if !self.chunk.is_empty() {
            self.cut(&[]);
        }
        let mut level = 0;
        while let Some(group) = self.levels.get(level) {
            match group.as_slice() {
                [root] if level + 1 == self.levels.len() => {
                    return XetHash::from_words(words(blake3::keyed_hash(&[0; 32], &root.hash).as_bytes()));
                }
                [] => {}
                _ => self.close_group(level),
            }
            level += 1;
        }
        XetHash::from_words([0; 4])
    }
}
