//! The `Range` header.

use std::ops::Range;

#[derive(Debug, PartialEq)]
pub enum Wanted {
    Whole,
    Part(Range<u64>),
    PastTheEnd,
}

/// A header that is malformed, or that has several ranges, is ignored, as HTTP allows.
pub fn wanted(header: Option<&str>, size: u64) -> Wanted {
    match header.and_then(|header| one_range(header, size)) {
        None => Wanted::Whole,
        Some(range) if range.is_empty() => Wanted::PastTheEnd,
        Some(range) => Wanted::Part(range),
    }
}

fn one_range(header: &str, size: u64) -> Option<Range<u64>> {
    let number = |text: &str| {
        let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        is_number.then(|| text.parse().unwrap_or(u64::MAX))
    };
    let (_, range) = header.split_once('=').filter(|(unit, _)| unit.eq_ignore_ascii_case("bytes"))?;
    match range.trim().split_once('-')? {
        ("", length) => Some(size.saturating_sub(number(length)?)..size),
        (first, "") => Some(number(first)?..size),
        (first, last) => {
            let (first, last) = (number(first)?, number(last)?);
            (first <= last).then(|| first..last.saturating_add(1).min(size))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Wanted::*;
    use super::*;

    #[test]
    fn a_range_is_cut_to_the_file() {
        for (header, expected) in [
            ("bytes=0-0", Part(0..1)),
            ("bytes=4-", Part(4..10)),
            ("bytes=-3", Part(7..10)),
            ("bytes=-30", Part(0..10)),
            ("Bytes=2-99999999999999999999999", Part(2..10)),
            ("bytes=10-", PastTheEnd),
            ("bytes=-0", PastTheEnd),
            ("bytes=5-4", Whole),
            ("bytes=0-1,3-4", Whole),
            ("lines=0-1", Whole),
        ] {
            assert_eq!(wanted(Some(header), 10), expected, "{header}");
        }
    }
}
