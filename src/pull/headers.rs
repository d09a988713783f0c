//! The headers that need parsing.

use std::time::{Duration, SystemTime};

/// Splits at `separator`, except inside `"..."` or `<...>`.
fn split_outside_quotes(text: &str, separator: char) -> impl Iterator<Item = &str> {
    let (mut closer, mut is_escaped) = (None, false);
    let is_separator = move |next: char| {
        match (closer, next) {
            _ if is_escaped => is_escaped = false,
            (Some('"'), '\\') => is_escaped = true,
            (Some(end), _) if end == next => closer = None,
            (None, '"') => closer = Some('"'),
            (None, '<') => closer = Some('>'),
            (None, _) => return next == separator,
            _ => {}
        }
        false
    };
    text.split(is_separator).map(str::trim)
}

/// The value of `name` in `item; name=value; other="value"`.
fn parameter<'a>(item: &'a str, name: &str) -> Option<&'a str> {
    let mut pairs = split_outside_quotes(item, ';').skip(1).filter_map(|pair| pair.split_once('='));
    pairs.find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value.trim().trim_matches('"'))
}

/// The target of a `Link` header's `rel="next"`.
pub fn next_page(links: &str) -> Option<&str> {
    let is_next = |relations: &str| relations.split(' ').any(|relation| relation.eq_ignore_ascii_case("next"));
    let link = split_outside_quotes(links, ',').find(|link| parameter(link, "rel").is_some_and(is_next))?;
    Some(link.strip_prefix('<')?.split_once('>')?.0)
}

fn seconds(text: &str) -> Option<Duration> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| text.parse().map_or(Duration::MAX, Duration::from_secs))
}

/// How long until every exhausted quota of a `RateLimit` header, such as `"api";r=0;t=55`, is refilled.
pub fn rate_limit_wait(quotas: &str) -> Option<Duration> {
    let exhausted = split_outside_quotes(quotas, ',').filter(|quota| parameter(quota, "r") == Some("0"));
    exhausted.filter_map(|quota| seconds(parameter(quota, "t")?)).max()
}

/// `Retry-After`, in seconds or as a date.
pub fn retry_after(text: &str, now: SystemTime) -> Option<Duration> {
    let until_date = || Some(httpdate::parse_http_date(text).ok()?.duration_since(now).unwrap_or_default());
    seconds(text.trim()).or_else(until_date)
}

/// Where the bytes of `Content-Range: bytes 100-199/200` start.
fn range_start(range: &str) -> Option<u64> {
    range.trim().strip_prefix("bytes")?.trim_start_matches([' ', '=']).split_once('-')?.0.parse().ok()
}

/// Where the bytes of a 206 start, if that is where they were asked to, or at 0. Some mirrors do not say. Their length
/// then tells, and in the end the hash.
pub fn start_of_part(range: Option<&str>, length: Option<u64>, asked: u64, size: u64) -> Option<u64> {
    match range {
        Some(range) => range_start(range).filter(|start| [0, asked].contains(start)),
        None => Some(if length == Some(size) { 0 } else { asked }),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// The inside of a quoted string, full of what separates things outside one.
    const QUOTED: &str = r#"([a-z,;=<> ]|\\"|\\\\|;rel=next|;r=0;t=9){0,8}"#;
    const TARGET: &str = r#"[a-z/?&=,;%"]{0,20}"#;

    fn seeded() -> ProptestConfig {
        ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn the_next_link_is_found_among_any_others(
            others in prop::collection::vec((TARGET, QUOTED, "prev|last|nextish"), 0..4),
            (target, title, position) in (TARGET, QUOTED, 0..4usize),
            relation in r#"(rel|REL) ?= ?(next|"next"|"last NEXT")"#,
        ) {
            let link = |(target, title, relation): &_| format!("<{target}>; title=\"{title}\"; rel=\"{relation}\"");
            let mut links: Vec<_> = others.iter().map(link).collect();
            let without = links.join(", ");
            prop_assert_eq!(next_page(&without), None);
            links.insert(position.min(links.len()), format!("<{target}>;title=\"{title}\" ; {relation}"));
            let with = links.join(",");
            prop_assert_eq!(next_page(&with), Some(target.as_str()));
        }

        #[test]
        fn the_wait_is_that_of_the_slowest_exhausted_quota(
            quotas in prop::collection::vec((QUOTED, 0..3u32, any::<u64>(), any::<bool>()), 0..4),
        ) {
            let spell = |(name, left, reset, is_swapped): &(String, u32, u64, bool)| match is_swapped {
                true => format!("\"{name}\"; t={reset}; r={left}"),
                false => format!("\"{name}\";r={left};t={reset}"),
            };
            let header = quotas.iter().map(spell).collect::<Vec<_>>().join(", ");
            let expected = quotas.iter().filter(|quota| quota.1 == 0).map(|quota| quota.2).max();
            prop_assert_eq!(rate_limit_wait(&header), expected.map(Duration::from_secs));
        }

        #[test]
        fn no_text_makes_a_parser_panic(text in r#"([<>",;=\\ -]|rel=next|r=0|t=|bytes|[0-9]{1,30}|\PC){0,30}"#) {
            prop_assert!(next_page(&text).is_none_or(|target| !target.contains('>')));
            let _ = (rate_limit_wait(&text), retry_after(&text, SystemTime::UNIX_EPOCH), range_start(&text));
        }
    }

    #[test]
    fn a_part_starts_where_its_header_or_else_its_length_says() {
        let start = |range, length| start_of_part(range, length, 100, 1000);
        assert_eq!(start(Some("bytes 100-199/1000"), Some(100)), Some(100));
        assert_eq!(start(Some("bytes 0-999/1000"), None), Some(0));
        assert_eq!([start(Some("bytes 99-199/1000"), None), start(Some("nonsense"), None)], [None; 2]);
        assert_eq!([None, Some(100), Some(1000)].map(|length| start(None, length)), [100, 100, 0].map(Some));
    }

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let wait = |text| retry_after(text, SystemTime::UNIX_EPOCH + Duration::from_secs(60));
        assert_eq!(wait("120"), Some(Duration::from_secs(120)));
        assert_eq!(wait("99999999999999999999999"), Some(Duration::MAX));
        assert_eq!(wait("Thu, 01 Jan 1970 00:01:30 GMT"), Some(Duration::from_secs(30)));
        assert_eq!(wait("Thu, 01 Jan 1970 00:00:30 GMT"), Some(Duration::ZERO));
        assert_eq!([wait("-1"), wait("soon"), wait("")], [None; 3]);
    }
}
