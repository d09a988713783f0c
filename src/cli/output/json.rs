//! JSON that is safe to show in a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::text::is_active;

/// JSON itself lets the C1 controls and the direction marks through.
struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, mut fragment: &str) -> io::Result<()> {
        while let Some((index, active)) = fragment.char_indices().find(|(_, character)| is_active(*character)) {
            write!(out, "{}\\u{:04x}", &fragment[..index], u32::from(active))?;
            fragment = &fragment[index + active.len_utf8()..];
        }
        out.write_all(fragment.as_bytes())
    }
}

/// Writes one line.
pub fn write(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    value.serialize(&mut Serializer::with_formatter(&mut *out, Inert))?;
    writeln!(out)
}
