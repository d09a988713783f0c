//! What the server tells its owner. No request's path or header is ever part of it.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::locked;

const PERIOD: Duration = Duration::from_secs(60);
const WARNINGS_A_PERIOD: usize = 100;

/// Where lines go.
#[derive(Clone, Copy)]
pub struct Printers {
    pub note: fn(&str),
    pub warning: fn(&str),
}

pub struct Log {
    printers: Printers,
    /// Our key, and the path of an upstream that is a server like this one.
    secrets: Vec<String>,
    /// When the period began, and its warnings.
    recent: Mutex<(Instant, HashSet<String>)>,
}

impl Log {
    pub fn new(printers: Printers, key: Option<&str>, upstream: &str) -> Self {
        let path = upstream.splitn(4, '/').nth(3).map(|path| format!("/{path}"));
        let secrets = key.map(str::to_owned).into_iter().chain(path).collect();
        Self { printers, secrets, recent: Mutex::new((Instant::now(), HashSet::new())) }
    }

    fn without_secrets(&self, message: impl Display) -> String {
        self.secrets.iter().fold(message.to_string(), |text, secret| text.replace(secret, "/<hidden>"))
    }

    pub fn note(&self, message: impl Display) {
        (self.printers.note)(&self.without_secrets(message));
    }

    /// Clients cause most warnings, so none is repeated within a period, and each period has only so many.
    pub fn warn(&self, message: impl Display) {
        let message = self.without_secrets(message);
        let mut recent = locked(&self.recent);
        if recent.0.elapsed() > PERIOD {
            *recent = (Instant::now(), HashSet::new());
        }
        if recent.1.len() < WARNINGS_A_PERIOD && recent.1.insert(message.clone()) {
            drop(recent);
            (self.printers.warning)(&message);
        }
    }
}
