//! Rows in every format. A cell is computed only if the format prints it.

use std::io::{self, Write};
use std::iter::once;

use serde::{Serialize, Serializer};

use super::json;
use super::printer::{Format, Output};
use super::record::{Value, write_csv};
use super::table::{Layout, Table};
use super::text::escape;
use crate::cli::failure::Result;

struct Column<'a, Row> {
    key: &'static str,
    /// With none, only JSON and CSV have it.
    layout: Option<Layout>,
    value: Box<dyn Fn(&'a Row) -> Value + 'a>,
}

pub struct Listing<'a, Row> {
    rows: &'a [Row],
    columns: Vec<Column<'a, Row>>,
    id: Box<dyn Fn(&'a Row) -> String + 'a>,
}

impl<'a, Row> Listing<'a, Row> {
    /// `id` is what `--quiet` prints.
    pub fn new(rows: &'a [Row], id: impl Fn(&'a Row) -> String + 'a) -> Self {
        Self { rows, columns: Vec::new(), id: Box::new(id) }
    }

    /// A column of the table. JSON and CSV have it too.
    #[must_use]
    pub fn column<V: Into<Value>>(self, key: &'static str, layout: Layout, value: impl Fn(&'a Row) -> V + 'a) -> Self {
        self.add(key, Some(layout), value)
    }

    /// A value that only JSON and CSV have.
    #[must_use]
    pub fn field<V: Into<Value>>(self, key: &'static str, value: impl Fn(&'a Row) -> V + 'a) -> Self {
        self.add(key, None, value)
    }

    fn add<V: Into<Value>>(
        mut self,
        key: &'static str,
        layout: Option<Layout>,
        value: impl Fn(&'a Row) -> V + 'a,
    ) -> Self {
        self.columns.push(Column { key, layout, value: Box::new(move |row| value(row).into()) });
        self
    }

    pub fn print(&self, output: &Output) -> Result {
        output.write(|out| match output.format() {
            Format::Human | Format::Agent if self.rows.is_empty() => Ok(()),
            Format::Human => self.write_table(out, output.width()),
            Format::Agent => self.write_tabs(out),
            Format::Json => json::write(out, self),
            Format::Csv => {
                let keys = self.columns.iter().map(|column| column.key.into()).collect();
                let cells = |row| self.columns.iter().map(|column| (column.value)(row).to_csv()).collect();
                write_csv(out, once(keys).chain(self.rows.iter().map(cells)))
            }
            Format::Quiet => self.rows.iter().try_for_each(|row| writeln!(out, "{}", escape(&(self.id)(row)))),
        })
    }

    fn shown(&self) -> impl Iterator<Item = &Column<'a, Row>> {
        self.columns.iter().filter(|column| column.layout.is_some())
    }

    fn write_table(&self, out: &mut dyn Write, room: Option<usize>) -> io::Result<()> {
        let layouts: Vec<_> = self.columns.iter().filter_map(|column| column.layout).collect();
        let mut table = Table::new(layouts).with_heading(self.shown().map(|column| column.key.to_uppercase()));
        for row in self.rows {
            table.push(self.shown().map(|column| (column.value)(row).into_text()));
        }
        table.fit(room);
        table.write(out)
    }

    fn write_tabs(&self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.shown().map(|column| column.key).collect::<Vec<_>>().join("\t"))?;
        self.rows.iter().try_for_each(|row| {
            writeln!(
                out,
                "{}",
                self.shown().map(|column| (column.value)(row).to_plain()).collect::<Vec<_>>().join("\t")
            )
        })
    }
}

impl<Row> Serialize for Listing<'_, Row> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows.iter().map(|row| Object(&self.columns, row)))
    }
}

struct Object<'c, 'a, Row>(&'c [Column<'a, Row>], &'a Row);

impl<Row> Serialize for Object<'_, '_, Row> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|column| (column.key, (column.value)(self.1))))
    }
}
