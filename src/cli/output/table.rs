//! Columns that line up in a terminal.

use std::io::{self, Write};

use console::{measure_text_width, style, truncate_str};

use super::text::escape;

const GAP: usize = 2;
/// `rm` takes a hash that is this short.
const SHORT_HASH: usize = 8;
const NARROWEST: usize = 12;

/// How a column is set, and whether it gives way in a narrow terminal. What people copy is never cut.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Left,
    Right,
    Hash,
    Elastic,
}

pub struct Table {
    layouts: Vec<Layout>,
    widths: Vec<usize>,
    /// Row after row, each cell with its width.
    cells: Vec<(String, usize)>,
    has_heading: bool,
}

fn width_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { measure_text_width(text) }
}

impl Table {
    pub fn new(layouts: impl Into<Vec<Layout>>) -> Self {
        let layouts = layouts.into();
        Self { widths: vec![0; layouts.len()], layouts, cells: Vec::new(), has_heading: false }
    }

    pub fn with_heading(mut self, titles: impl IntoIterator<Item = String>) -> Self {
        self.push(titles);
        Self { has_heading: true, ..self }
    }

    /// Adds a row, which has one cell for each column.
    pub fn push(&mut self, row: impl IntoIterator<Item = String>) {
        for (cell, widest) in row.into_iter().zip(&mut self.widths) {
            let cell = if let std::borrow::Cow::Owned(escaped) = escape(&cell) { escaped } else { cell };
            let width = width_of(&cell);
            *widest = width.max(*widest);
            self.cells.push((cell, width));
        }
    }

    /// Narrows the columns that allow it, as far as `room` needs.
    pub fn fit(&mut self, room: usize) {
        for yielding in [Layout::Hash, Layout::Elastic] {
            for column in (0..self.layouts.len()).filter(|&column| self.layouts[column] == yielding) {
                let excess = (self.widths.iter().map(|width| width + GAP).sum::<usize>() - GAP).saturating_sub(room);
                let width = &mut self.widths[column];
                *width = match yielding {
                    Layout::Hash if excess > 0 => SHORT_HASH,
                    _ => width.saturating_sub(excess).max(NARROWEST),
                }
                .min(*width);
            }
        }
    }

    pub fn write(&self, out: &mut dyn Write, indent: usize) -> io::Result<()> {
        let mut line = String::new();
        for (index, row) in self.cells.chunks(self.layouts.len()).enumerate() {
            line.clear();
            // Spaces are owed until text follows, so that no line ends in them.
            let mut owed = indent;
            for (((cell, width), &room), &layout) in row.iter().zip(&self.widths).zip(&self.layouts) {
                let tail = if layout == Layout::Hash { "" } else { "…" };
                let cell = if *width > room { truncate_str(cell, room, tail) } else { cell.into() };
                let spare = room.saturating_sub(if *width > room { width_of(&cell) } else { *width });
                let (before, after) = if layout == Layout::Right { (spare, 0) } else { (0, spare) };
                owed += before;
                if !cell.is_empty() {
                    line.extend(std::iter::repeat_n(' ', std::mem::take(&mut owed)));
                    line.push_str(&cell);
                }
                owed += after + GAP;
            }
            match index == 0 && self.has_heading {
                true => writeln!(out, "{}", style(&line).bold())?,
                false => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    }
}
