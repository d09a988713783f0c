//! Values, and how each format spells them.

use std::io::{self, Write};
use std::path::Path;
use std::time::SystemTime;

use hfcache::{format_size, human_size};
use serde::{Serialize, Serializer};

use super::text::{escape, seconds_between};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Value {
    Null,
    Flag(bool),
    Count(u64),
    /// Bytes. Programs get them as `hf` spells them.
    #[serde(serialize_with = "as_python_does")]
    Size(u64),
    /// Since 1970.
    Seconds(i64),
    Text(String),
    List(Vec<String>),
    /// Only JSON has room for these.
    Records(Vec<Record>),
}

fn as_python_does<S: Serializer>(bytes: &u64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&format_size(*bytes))
}

macro_rules! value_from {
    ($($from:ty => |$value:ident| $convert:expr,)*) => {$(
        impl From<$from> for Value {
            fn from($value: $from) -> Self {
                $convert
            }
        }
    )*};
}

value_from! {
    bool => |flag| Self::Flag(flag),
    u64 => |number| Self::Count(number),
    usize => |number| Self::Count(number as u64),
    SystemTime => |time| Self::Seconds(seconds_between(SystemTime::UNIX_EPOCH, time).floor() as i64),
    String => |text| Self::Text(text),
    &str => |text| Self::Text(text.into()),
    &Path => |path| Self::Text(path.to_string_lossy().into()),
    Vec<String> => |names| Self::List(names),
    Vec<Record> => |records| Self::Records(records),
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl Value {
    /// Not escaped yet.
    pub(super) fn into_text(self) -> String {
        match self {
            Self::Text(text) => text,
            Self::Size(bytes) => human_size(bytes),
            other => other.joined(", "),
        }
    }

    fn joined(&self, separator: &str) -> String {
        match self {
            Self::Null | Self::Records(_) => String::new(),
            Self::Flag(flag) => flag.to_string(),
            Self::Count(number) => number.to_string(),
            Self::Size(bytes) => format_size(*bytes),
            Self::Seconds(number) => number.to_string(),
            Self::Text(text) => text.clone(),
            Self::List(names) => names.join(separator),
        }
    }

    /// As `hf` prints it in the `agent` and `quiet` formats, which scripts match.
    pub(super) fn to_plain(&self) -> String {
        match self {
            Self::Flag(true) => "True".into(),
            Self::Flag(false) => "False".into(),
            Self::List(names) if names.is_empty() => "[]".into(),
            Self::List(_) => format!("['{}']", escape(&self.joined("', '"))),
            _ => escape(&self.joined("")).into(),
        }
    }

    /// A spreadsheet takes a cell that starts with `'` as text.
    pub(super) fn to_csv(&self) -> String {
        let cell = escape(&self.joined(" ")).into_owned();
        let is_formula = !matches!(self, Self::Seconds(_)) && cell.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula { format!("'{cell}") } else { cell }
    }
}

/// Writes rows of cells that are escaped already.
pub(super) fn write_csv(out: &mut dyn Write, rows: impl IntoIterator<Item = Vec<String>>) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(out);
    for row in rows {
        // The conversion that csv offers would hide a closed pipe.
        writer.write_record(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
            _ => error.into(),
        })?;
    }
    writer.flush()
}

/// Named values, in order.
#[derive(Default)]
pub struct Record(Vec<(String, Value)>);

impl Record {
    pub fn new() -> Self {
        Self::default()
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.0.push((key.into(), value.into()));
        self
    }

    /// Adds `key` as people read it, and `key_bytes`.
    #[must_use]
    pub fn with_size(self, key: &str, bytes: u64) -> Self {
        self.with(key, Value::Size(bytes)).with(&format!("{key}_bytes"), bytes)
    }

    fn flat(&self) -> impl Iterator<Item = &(String, Value)> {
        self.0.iter().filter(|(_, value)| !matches!(value, Value::Records(_)))
    }

    pub(super) fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (keys, cells) = self.flat().map(|(key, value)| (key.clone(), value.to_csv())).unzip();
        write_csv(out, [keys, cells])
    }

    pub(super) fn write_pairs(&self, out: &mut dyn Write) -> io::Result<()> {
        let known = self.flat().filter(|(_, value)| !matches!(value, Value::Null));
        writeln!(
            out,
            "{}",
            known.map(|(key, value)| format!("{key}={}", value.to_plain())).collect::<Vec<_>>().join(" ")
        )
    }

    pub(super) fn write_first(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.0.first() {
            None | Some((_, Value::Null)) => Ok(()),
            Some((_, value)) => writeln!(out, "{}", value.to_plain()),
        }
    }
}

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
