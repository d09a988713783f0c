//! Sizes and durations as people type them.

use std::time::Duration;

use super::output::stderr;

const DAY: u64 = 24 * 3600;

/// `10gb`, `1.5 GB`, `2GiB`, or plain bytes.
pub fn size(text: &str) -> Result<u64, String> {
    quantity(text, "B, KB, MB, GB, TB or PB, or KiB to PiB", |unit| {
        let prefix = ["bytes", "byte", "b"].iter().find_map(|bytes| unit.strip_suffix(bytes)).unwrap_or(unit);
        let (letter, base) = prefix.strip_suffix('i').map_or((prefix, 1000_u64), |letter| (letter, 1024));
        let power = ["k", "m", "g", "t", "p"].iter().zip(1..).find(|(known, _)| **known == letter);
        if prefix.is_empty() { Some(1) } else { power.map(|(_, power)| base.pow(power)) }
    })
}

/// A size to stay under. Scripts pass bytes, but whoever types `50` has forgotten the unit and would lose the cache.
pub fn cap(text: &str) -> Result<u64, String> {
    let (bytes, text) = (size(text)?, text.trim());
    let is_bare = !text.contains(char::is_alphabetic);
    if is_bare && bytes < 1000 && text.contains(|digit| matches!(digit, '1'..='9')) {
        return Err(format!("{text:?} needs a unit: write {text}GB, or {text}B for bytes"));
    }
    Ok(bytes)
}

/// Some of the cache.
#[derive(Clone, Copy)]
pub enum Amount {
    Bytes(u64),
    Percent(f64),
}

/// `20GB` or `30%`.
pub fn amount(text: &str) -> Result<Amount, String> {
    let Some(number) = text.trim().strip_suffix('%') else { return cap(text).map(Amount::Bytes) };
    match quantity(number, "a percentage, such as 30%", |unit| unit.is_empty().then_some(1000))? {
        thousandths @ ..=100_000 => Ok(Amount::Percent(thousandths as f64 / 1000.0)),
        _ => Err(format!("{text:?} is more than the whole cache")),
    }
}

/// An age to evict by. Whoever types `90` means days and not seconds, and whoever types `6m` months and not minutes.
pub fn age(text: &str) -> Result<Duration, String> {
    let text = text.trim();
    match text.trim_end_matches(char::is_alphabetic).trim_end() {
        number if number == text && !number.is_empty() && number != "0" => {
            Err(format!("{text:?} needs a unit: write {text}d for days"))
        }
        number if text[number.len()..].trim().eq_ignore_ascii_case("m") => {
            Err(format!("{text:?} may mean months or minutes: write {number}mo or {number}min"))
        }
        _ => duration(text),
    }
}

/// `30d`, `1.5 hours`, `6mo`, or plain seconds.
pub fn duration(text: &str) -> Result<Duration, String> {
    let seconds = quantity(text, "s, m (minutes), h, d, w, mo or y", |unit| match unit {
        "" | "s" | "sec" | "secs" | "second" | "seconds" => Some(1),
        "m" | "min" | "mins" | "minute" | "minutes" => Some(60),
        "h" | "hr" | "hrs" | "hour" | "hours" => Some(3600),
        "d" | "day" | "days" => Some(DAY),
        "w" | "week" | "weeks" => Some(7 * DAY),
        "mo" | "month" | "months" => Some(30 * DAY),
        "y" | "yr" | "yrs" | "year" | "years" => Some(365 * DAY),
        _ => None,
    })?;
    if let Some(number) = text.trim().strip_suffix('M').map(str::trim_end) {
        stderr::warning(format_args!("{number}M means {number} minutes; for months, write {number}mo"));
    }
    Ok(Duration::from_secs(seconds))
}

fn quantity(text: &str, units: &str, factor_of: impl Fn(&str) -> Option<u64>) -> Result<u64, String> {
    let text = text.trim();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let digits = number.trim_end().trim_start_matches('+').replace('_', "");
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let all = [whole, fraction].concat();
    if number.contains(',') {
        return Err(format!("the comma in {text:?} may mark decimals or thousands; write 1.5 or 1500"));
    } else if number.starts_with('-') {
        return Err(format!("{text:?} is negative"));
    } else if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("{text:?} is not a number with a unit ({units})"));
    }
    let factor = factor_of(&unit.to_lowercase()).ok_or_else(|| format!("{unit:?} is not a unit; use {units}"))?;
    // In integers, so that 4.1GB is not one byte short.
    let exact = || {
        let scale = 10_u128.checked_pow(fraction.len().try_into().ok()?)?;
        u64::try_from(all.parse::<u128>().ok()?.checked_mul(factor.into())? / scale).ok()
    };
    exact().ok_or_else(|| format!("{text:?} is too large or too long"))
}
