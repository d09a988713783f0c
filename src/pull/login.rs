//! What one call learns about its token, and whether the saved login has expired.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, SystemTime};

use super::settings::Settings;
use crate::base::encoding;
use crate::base::limits::MAX_TOKEN_BYTES;
use crate::fs;

pub const LOG_IN: &str = "set HF_TOKEN, or run `hf auth login`";
/// Room for hundreds of logins.
const MAX_STORED_TOKENS_BYTES: u64 = 256 * MAX_TOKEN_BYTES as u64;

/// Shared by the threads of one call. The next call tries the token again.
#[derive(Default)]
pub struct TokenState {
    /// A request with it got 401.
    is_refused: AtomicBool,
    /// That request then worked without it.
    is_dropped: AtomicBool,
    /// Something was not to be had without it.
    is_missed: AtomicBool,
}

impl TokenState {
    pub fn note_refusal(&self, works_without: bool) {
        self.is_refused.store(true, Relaxed);
        self.is_dropped.fetch_or(works_without, Relaxed);
    }

    pub fn note_missed(&self) {
        self.is_missed.store(true, Relaxed);
    }

    pub fn is_refused(&self) -> bool {
        self.is_refused.load(Relaxed)
    }

    pub fn is_dropped(&self) -> bool {
        self.is_dropped.load(Relaxed)
    }

    pub fn is_missed(&self) -> bool {
        self.is_missed.load(Relaxed)
    }
}

/// Says that the token was refused, and why if that is known.
pub fn refusal(settings: &Settings) -> String {
    let expiry = || expiry(settings.stored_tokens.as_ref()?, settings.token.as_ref()?);
    match expiry().filter(|time| *time <= SystemTime::now()) {
        Some(time) => format!("the token was refused, since the login expired on {}", httpdate::fmt_http_date(time)),
        None => "the token was refused, so it is wrong or has expired".to_owned(),
    }
}

/// `hf auth login` keeps an INI section for each token. One from a login in the browser has `expires_at`.
fn expiry(stored_tokens: &Path, token: &str) -> Option<SystemTime> {
    let bytes = fs::read_bounded(stored_tokens, MAX_STORED_TOKENS_BYTES).ok()??;
    let text = encoding::text(&bytes);
    let section = text.split("\n[").find(|section| value(section, "hf_token") == Some(token))?;
    SystemTime::UNIX_EPOCH.checked_add(Duration::from_secs(value(section, "expires_at")?.parse().ok()?))
}

fn value<'a>(section: &'a str, key: &str) -> Option<&'a str> {
    let mut pairs = section.lines().filter_map(|line| line.split_once(['=', ':']));
    pairs.find(|(name, _)| name.trim().eq_ignore_ascii_case(key)).map(|(_, value)| value.trim())
}
