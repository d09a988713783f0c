//! Columns that line up in a terminal.

use std::io::{self, Write};

use console::{measure_text_width, style, truncate_str};

use super::text::escape;

const GAP: usize = 2;
/// `rm` takes a hash that is this short.
const SHORT_HASH: usize = 8;
const NARROWEST: usize = 12;

/// How a column is set, and whether it gives way in a narrow terminal. Only a model's name is cut of what people
/// copy, since it would take the whole line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Left,
    Right,
    Hash,
    Elastic,
    /// It is left out, the last such column first, where the rest would not fit.
    Spare,
    /// It loses its middle, so that a model's tag stays.
    Name,
}

pub struct Table {
    layouts: Vec<Layout>,
    widths: Vec<usize>,
    /// Row after row, each cell with its width.
    cells: Vec<(String, usize)>,
    has_heading: bool,
    indent: usize,
    /// Whether the first column stands on a line of its own, above the rows that share it.
    is_stacked: bool,
}

fn width_of(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { measure_text_width(text) }
}

fn without_middle(text: &str, room: usize) -> String {
    let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);
    let end = ends.take_while(|end| width_of(end) <= room / 2).last().unwrap_or_default();
    format!("{}{end}", truncate_str(text, room - width_of(end), "…"))
}

impl Table {
    pub fn new(layouts: impl Into<Vec<Layout>>) -> Self {
        let layouts = layouts.into();
        let widths = vec![0; layouts.len()];
        Self { layouts, widths, cells: Vec::new(), has_heading: false, indent: 0, is_stacked: false }
    }

    pub fn with_heading(mut self, titles: impl IntoIterator<Item = String>) -> Self {
        self.push(titles);
        Self { has_heading: true, ..self }
    }

    pub fn indented(self) -> Self {
        Self { indent: GAP, ..self }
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

    /// Narrows the columns that allow it, as far as `room` needs. If that is not enough, stacks the table.
    pub fn fit(&mut self, room: Option<usize>) {
        let Some(room) = room.map(|room| room.saturating_sub(self.indent)) else { return };
        while self.excess(room) > 0
            && let Some(column) = self.layouts.iter().rposition(|layout| *layout == Layout::Spare)
        {
            self.remove_column(column);
        }
        let natural = self.widths.clone();
        if !self.narrow(room) {
            (self.widths, self.is_stacked) = (natural, true);
            self.widths[0] = 0;
            self.narrow(room);
        }
    }

    fn excess(&self, room: usize) -> usize {
        (self.widths.iter().sum::<usize>() + GAP * (self.widths.len() - 1)).saturating_sub(room)
    }

    fn remove_column(&mut self, column: usize) {
        let mut columns = (0..self.layouts.len()).cycle();
        self.cells.retain(|_| columns.next() != Some(column));
        self.layouts.remove(column);
        self.widths.remove(column);
    }

    /// Whether it fits afterwards.
    fn narrow(&mut self, room: usize) -> bool {
        for yielding in [Layout::Hash, Layout::Elastic, Layout::Name] {
            for column in (0..self.layouts.len()).filter(|&column| self.layouts[column] == yielding) {
                let (excess, width) = (self.excess(room), &mut self.widths[column]);
                let wanted =
                    if yielding == Layout::Hash { SHORT_HASH } else { width.saturating_sub(excess).max(NARROWEST) };
                if excess > 0 {
                    *width = wanted.min(*width);
                }
            }
        }
        self.excess(room) == 0
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (mut line, mut above) = (String::new(), None);
        for (index, row) in self.cells.chunks(self.layouts.len()).enumerate() {
            line.clear();
            if self.is_stacked && above.replace(&row[0].0) != Some(&row[0].0) {
                line = format!("{}{}\n", " ".repeat(self.indent), row[0].0);
            }
            self.set_row(row, &mut line);
            match index == 0 && self.has_heading {
                true => writeln!(out, "{}", style(&line).bold())?,
                false => writeln!(out, "{line}")?,
            }
        }
        Ok(())
    }

    fn set_row(&self, row: &[(String, usize)], line: &mut String) {
        // Spaces are owed until text follows, so that no line ends in them.
        let mut owed = self.indent + if self.is_stacked { GAP } else { 0 };
        let columns = row.iter().zip(&self.widths).zip(&self.layouts).skip(self.is_stacked.into());
        for (((cell, width), &room), &layout) in columns {
            let cell = match layout {
                _ if *width <= room => cell.into(),
                Layout::Name => without_middle(cell, room).into(),
                Layout::Hash => truncate_str(cell, room, ""),
                _ => truncate_str(cell, room, "…"),
            };
            let spare = room.saturating_sub(if *width > room { width_of(&cell) } else { *width });
            let (before, after) = if layout == Layout::Right { (spare, 0) } else { (0, spare) };
            owed += before;
            if !cell.is_empty() {
                line.extend(std::iter::repeat_n(' ', std::mem::take(&mut owed)));
                line.push_str(&cell);
            }
            owed += after + GAP;
        }
    }
}
