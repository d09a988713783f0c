//! `--progress json`: standard error as lines of JSON. Each has the counts, and a message adds its own key.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hfcache::{Progress, RepoPath};
use serde_json::json;

const INTERVAL: Duration = Duration::from_millis(100);

#[derive(Default)]
struct Latest {
    progress: Progress,
    file: Option<String>,
}

/// `None` unless the lines are wanted. Its lock keeps them whole and in order.
static LATEST: Mutex<Option<Latest>> = Mutex::new(None);

fn latest() -> MutexGuard<'static, Option<Latest>> {
    LATEST.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write(Latest { progress, file }: &Latest, message: Option<(&str, &str)>) {
    let mut line = json!({
        "phase": format!("{:?}", progress.phase).to_lowercase(),
        "file": file,
        "done_bytes": progress.done_bytes,
        "total_bytes": progress.total_bytes,
        "done_items": progress.done_items,
        "total_items": progress.total_items,
        "network_bytes": progress.network_bytes,
        "found_bytes": progress.found_bytes,
        "copied_bytes": progress.copied_bytes,
    });
    if let Some((key, text)) = message {
        line[key] = text.into();
    }
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub fn start() {
    *latest() = Some(Latest::default());
    let tick = || {
        std::thread::sleep(INTERVAL);
        latest().as_ref().map(|latest| write(latest, None))
    };
    // With no thread there is still the line at the end.
    let _ = std::thread::Builder::new().spawn(move || while tick().is_some() {});
}

pub fn is_on() -> bool {
    latest().is_some()
}

/// A later step that has nothing to count leaves the counts as they are.
pub fn update(progress: Progress, file: Option<&RepoPath>) {
    if let Some(latest) =
        latest().as_mut().filter(|latest| progress.total_items > 0 || latest.progress.total_items == 0)
    {
        *latest = Latest { progress, file: file.map(RepoPath::to_string) };
    }
}

/// False when the lines are not wanted, and the message is still to be printed.
pub fn tell(key: &str, text: &str) -> bool {
    latest().as_ref().map(|latest| write(latest, Some((key, text)))).is_some()
}

/// Writes the last line.
pub fn end() {
    latest().take().inspect(|latest| write(latest, None));
}
