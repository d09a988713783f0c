//! The small JSON files of a model: its config, and the indexes that name its other files.

use std::collections::BTreeSet;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::base::encoding;
use crate::base::error::{Context, Result};
use crate::base::limits::{MAX_CONFIG_BYTES, MAX_INDEX_BYTES, MAX_INDEXED_FILES};
use crate::fs;

/// A real pipeline has fewer than ten.
const MAX_COMPONENTS: usize = 64;

/// Reads a file of a model without making the model look used.
pub fn inspect<T>(path: &Path, read: impl FnOnce(&File, u64) -> io::Result<T>) -> Result<T> {
    let (file, stat) = fs::open_unnoticed(path).at("read", path)?;
    let result = read(&file, stat.size);
    fs::restore_access_time(&file, &stat);
    result.at("read", path)
}

fn bytes_of(path: &Path, limit: u64) -> Result<Vec<u8>> {
    inspect(path, |file, size| {
        if size > limit {
            return Err(io::Error::new(
                io::ErrorKind::FileTooLarge,
                format!("it has {size} bytes, and the limit is {limit}"),
            ));
        }
        let mut bytes = Vec::with_capacity(size as usize);
        file.take(limit).read_to_end(&mut bytes).map(|_| bytes)
    })
}

pub fn config(path: &Path) -> Result<Value> {
    // Python writes these two, which JSON does not have.
    let text =
        encoding::text(&bytes_of(path, MAX_CONFIG_BYTES)?).replace("-Infinity", "null").replace("Infinity", "null");
    serde_json::from_str(&text.replace(" NaN", " null")).map_err(io::Error::other).at("read", path)
}

#[derive(Deserialize)]
struct Index {
    #[serde(deserialize_with = "distinct_values")]
    weight_map: BTreeSet<String>,
}

/// An index has a line for each tensor, and names few files.
fn distinct_values<'de, D: Deserializer<'de>>(map: D) -> Result<BTreeSet<String>, D::Error> {
    struct Values;
    impl<'de> Visitor<'de> for Values {
        type Value = BTreeSet<String>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a file for each tensor")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
            let mut files = BTreeSet::new();
            while let Some((IgnoredAny, file)) = entries.next_entry()? {
                if files.len() < MAX_INDEXED_FILES {
                    files.insert(file);
                }
            }
            Ok(files)
        }
    }
    map.deserialize_map(Values)
}

/// The files that an index of weights names, relative to its folder. One that cannot be read names none.
pub fn indexed_files(path: &Path) -> BTreeSet<String> {
    let index = |bytes: Vec<u8>| serde_json::from_str::<Index>(&encoding::text(&bytes)).ok();
    bytes_of(path, MAX_INDEX_BYTES).ok().and_then(index).map(|index| index.weight_map).unwrap_or_default()
}

/// The components of a diffusers pipeline, each with its class. Those that are switched off are left out.
pub fn components(path: &Path) -> Vec<(String, String)> {
    let Ok(Value::Object(index)) = config(path) else { return Vec::new() };
    index
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.get(1)?.as_str()?.to_owned())))
        .take(MAX_COMPONENTS)
        .collect()
}
