//! `--filter` and `--sort`.

use std::cmp::{Ordering, Reverse};
use std::str::FromStr;
use std::time::{Duration, SystemTime};

use glob::{MatchOptions, Pattern};
use hfcache::RepoType;

use super::row::Row;
use crate::cli::output::text::seconds_between;
use crate::cli::{quantity, suggest};

const KEYS: [&str; 6] = ["size", "accessed", "modified", "type", "refs", "name"];
const OPERATOR_SIGNS: [char; 5] = ['<', '>', '=', '!', '~'];

#[derive(Clone)]
enum Test {
    Size(u64),
    Accessed(Duration),
    Modified(Duration),
    Type(RepoType),
    Ref(String),
    Name(Pattern),
}

#[derive(Clone)]
pub struct Filter {
    test: Test,
    accepts: fn(Ordering) -> bool,
}

fn unknown_key(key: &str, keys: &[&str]) -> String {
    let near = suggest::nearest(key, keys, |known| known.to_string());
    let advice = suggest::did_you_mean(&near).unwrap_or_else(|| format!("use {}", keys.join(", ")));
    format!("{key:?} is not a key; {advice}")
}

impl FromStr for Filter {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let Some(start) = text.find(OPERATOR_SIGNS) else {
            return Err(
                "it has no operator; write it like \"size>1GB\", in quotes, or the shell takes the > away".into()
            );
        };
        let (key, rest) = (text[..start].trim().to_lowercase(), &text[start..]);
        let (operator, value) = rest.split_at(rest.len() - rest.trim_start_matches(OPERATOR_SIGNS).len());
        // A ref's or a file's name may itself start with one of the signs.
        let (operator, value) =
            match operator.find('=').filter(|_| operator != "==" && (key == "refs" || key == "name")) {
                Some(end) => rest.split_at(end + 1),
                None => (operator, value),
            };
        let accepts = match operator {
            "=" | "==" => Ordering::is_eq,
            "!=" => Ordering::is_ne,
            ">" => Ordering::is_gt,
            "<" => Ordering::is_lt,
            ">=" => Ordering::is_ge,
            "<=" => Ordering::is_le,
            _ => return Err(format!("{operator:?} is not an operator; use =, !=, >, <, >= or <=")),
        };
        let value = value.trim();
        let test = match key.as_str() {
            unknown if !KEYS.contains(&unknown) => return Err(unknown_key(unknown, &KEYS)),
            _ if value.is_empty() => return Err(format!("a value must follow {operator:?}")),
            "size" => Test::Size(quantity::size(value)?),
            "accessed" => Test::Accessed(quantity::duration(value)?),
            "modified" => Test::Modified(quantity::duration(value)?),
            _ if operator.contains(['<', '>']) => return Err(format!("{key} takes = or !=, and not {operator:?}")),
            "type" => Test::Type(value.parse().map_err(|error: hfcache::Error| error.to_string())?),
            "refs" => Test::Ref(value.to_lowercase()),
            _ => Test::Name(Pattern::new(value).map_err(|error| format!("{value:?} is not a pattern: {}", error.msg))?),
        };
        Ok(Self { test, accepts })
    }
}

impl Filter {
    pub fn selects(&self, row: &Row, now: SystemTime) -> bool {
        let age = |time, limit: &Duration| seconds_between(time, now).total_cmp(&limit.as_secs_f64());
        let any_case = MatchOptions { case_sensitive: false, ..MatchOptions::new() };
        (self.accepts)(match &self.test {
            Test::Size(bytes) => row.size().cmp(bytes),
            Test::Accessed(limit) => age(row.accessed(), limit),
            Test::Modified(limit) => age(row.modified(), limit),
            Test::Type(repo_type) => row.info.repo().repo_type().cmp(repo_type),
            Test::Ref(wanted) => row.refs().any(|name| name.to_lowercase() == *wanted).cmp(&true),
            Test::Name(pattern) => pattern.matches_with(&row.name(), any_case).cmp(&true),
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Key {
    Name,
    Size,
    Accessed,
    Modified,
}

#[derive(Clone, Copy)]
pub struct Sort {
    key: Key,
    is_descending: bool,
}

impl FromStr for Sort {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.to_lowercase();
        let (key, order) = text.split_once(':').map_or((&*text, None), |(key, order)| (key, Some(order.trim())));
        let key = match key.trim() {
            "name" => Key::Name,
            "size" => Key::Size,
            "accessed" => Key::Accessed,
            "modified" => Key::Modified,
            unknown => return Err(unknown_key(unknown, &["name", "size", "accessed", "modified"])),
        };
        let is_descending = match order {
            None => key != Key::Name,
            Some("asc") => false,
            Some("desc") => true,
            Some(unknown) => return Err(format!("{unknown:?} is not an order; use asc or desc")),
        };
        Ok(Self { key, is_descending })
    }
}

impl Sort {
    /// Equal rows keep their order, in either direction.
    pub fn apply(self, rows: &mut [Row]) {
        match self.key {
            Key::Name => self.by(rows, |row| (row.id().to_lowercase(), row.name().to_lowercase())),
            Key::Size => self.by(rows, |row| row.size()),
            Key::Accessed => self.by(rows, |row| row.accessed()),
            Key::Modified => self.by(rows, |row| row.modified()),
        }
    }

    fn by<K: Ord>(self, rows: &mut [Row], key: impl Fn(&Row) -> K) {
        if self.is_descending { rows.sort_by_cached_key(|row| Reverse(key(row))) } else { rows.sort_by_cached_key(key) }
    }
}
