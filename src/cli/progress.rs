//! The progress bar, and Ctrl-C.

use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{LazyLock, Once};
use std::thread;
use std::time::{Duration, Instant};

use hfcache::{Cancel, Control, Notice, NoticeKind, Phase, Progress, RepoPath, human_size};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::failure::Status;
use super::output::text::escape;
use super::output::{events, stderr};

/// Work that ends sooner shows no bar, which would only flicker.
const BAR_DELAY: Duration = Duration::from_millis(250);
/// A server may ask for a pause of minutes, which looks like a hang.
const STALL: Duration = Duration::from_secs(10);
const WAITING: &str = "{msg} {spinner:.cyan} ";
const BYTES: &str = "{msg} {wide_bar:.cyan/dim} {counts}  {eta} left ";
/// The widest counts and time, and a bar that can be seen.
const COLUMNS_AFTER_CAPTION: usize = " 999.9M/999.9M  999.9M/s  59m left ".len() + 9;
const ITEMS: &str = "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len}  {eta} left ";

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_WORKING: AtomicBool = AtomicBool::new(false);

/// How a call is shown.
pub struct Watch {
    /// Beside the bar.
    pub doing: &'static str,
    pub is_quiet: bool,
    pub tells_of_stalls: bool,
}

/// The first Ctrl-C lets the work stop at a safe point. A second one, or one at a prompt, ends the program at once.
fn on_interrupt() {
    if IS_WORKING.load(Ordering::SeqCst) && !CANCEL.is_cancelled() {
        CANCEL.cancel();
    } else {
        stderr::say("");
        stderr::error("interrupted", &[]);
        std::process::exit(Status::Failed as i32);
    }
}

/// As `huggingface_hub` reads the same variable.
fn are_bars_disabled() -> bool {
    let value = std::env::var("HF_HUB_DISABLE_PROGRESS_BARS").unwrap_or_default();
    ["1", "ON", "YES", "TRUE"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

fn style(template: &str) -> ProgressStyle {
    let counts = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let [done, total, speed] = [state.pos(), state.len().unwrap_or(0), state.per_sec() as u64].map(human_size);
        let _ = write!(out, "{done}/{total}  {speed}/s");
    };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()).with_key("counts", counts)
}

fn advance(bar: &ProgressBar, progress: Progress) {
    let (template, done, total) = match progress.total_bytes {
        0 => (ITEMS, progress.done_items, progress.total_items),
        total => (BYTES, progress.done_bytes, total),
    };
    let is_new_stage = bar.length() != Some(total) || done < bar.position();
    // The first step holds what an earlier run left, which says nothing of the speed.
    let is_first_step = bar.position() == 0 && done > 0;
    if (is_new_stage || is_first_step) && total > 0 {
        bar.set_style(style(template));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.reset_eta();
    }
    bar.set_position(done);
}

static IS_TOKEN_REFUSED: AtomicBool = AtomicBool::new(false);

/// Whether a call has told of a refused token.
#[cfg(feature = "hub")]
pub fn is_token_refused() -> bool {
    IS_TOKEN_REFUSED.load(Ordering::Relaxed)
}

/// What stands before the bar, in at most `room` columns. Where that is short, the file's name matters most.
fn caption(doing: &str, phase: Phase, file: Option<&RepoPath>, room: usize) -> String {
    let special = match phase {
        Phase::Listing => Some("Listing"),
        Phase::Waiting => Some("Waiting for"),
        Phase::Checking => Some("Checking"),
        Phase::Verifying => Some("Verifying"),
        _ => None,
    };
    let doing = special.unwrap_or(doing);
    let Some(name) = file.and_then(|file| file.as_path().file_name()) else { return doing.to_owned() };
    let (name, beside) = (escape(&name.to_string_lossy()).to_string(), room.saturating_sub(doing.len() + 1));
    match special {
        None if console::measure_text_width(&name) > beside => shorten(&name, room),
        _ => format!("{doing} {}", shorten(&name, beside)),
    }
}

/// A long name loses its start, since its end has the tag and the shard.
fn shorten(name: &str, room: usize) -> String {
    let mut ends = name.char_indices().map(|(start, _)| &name[start..]);
    match console::measure_text_width(name) > room {
        true => format!("…{}", ends.find(|end| console::measure_text_width(end) < room).unwrap_or_default()),
        false => name.to_owned(),
    }
}

/// A moved ref may leave thousands of files behind, and each call of a command meets the same dead token.
pub fn tell(notice: &Notice) {
    const MOST_TOLD: usize = 20;
    static TOLD: AtomicUsize = AtomicUsize::new(0);
    if notice.kind == NoticeKind::TokenRefused && IS_TOKEN_REFUSED.swap(true, Ordering::Relaxed) {
        return;
    }
    static SAID: std::sync::Mutex<Vec<String>> = std::sync::Mutex::new(Vec::new());
    match (notice.kind, SAID.lock()) {
        // Several calls of one command meet the same folder, or the same outage.
        (NoticeKind::SkippedFolder | NoticeKind::CachedRevision, Ok(told)) if told.contains(&notice.message) => return,
        (NoticeKind::SkippedFolder | NoticeKind::CachedRevision, Ok(mut told)) => told.push(notice.message.clone()),
        (NoticeKind::Reused, _) => return stderr::say(&notice.message),
        (NoticeKind::SetAside, _) => return stderr::warning(&notice.message),
        _ => {}
    }
    match notice.file.as_ref().map_or(0, |_| TOLD.fetch_add(1, Ordering::Relaxed)) {
        ..MOST_TOLD => stderr::warning(&notice.message),
        MOST_TOLD => stderr::warning("the same goes for more files"),
        _ => {}
    }
}

/// Shows the bar from a thread of its own, so that a call which waits without reporting is seen too.
fn observe<T>(watch: &Watch, has_bar: bool, control: Control, call: impl FnOnce(&Control) -> T) -> T {
    let bar = &ProgressBar::hidden().with_message(watch.doing).with_style(style(WAITING));
    let network_bytes = &AtomicU64::new(0);
    let (working, finished) = mpsc::channel::<()>();
    let show = move || {
        let (mut counts, mut still_since) = ((0, 0), Some(Instant::now()));
        while finished.recv_timeout(BAR_DELAY) == Err(RecvTimeoutError::Timeout) {
            if has_bar && bar.is_hidden() {
                bar.set_draw_target(ProgressDrawTarget::stderr());
            }
            bar.tick();
            // Bytes that are fetched a second time, or in place of copied ones, do not move the bar.
            let now = (bar.position(), network_bytes.load(Ordering::Relaxed));
            if now != counts {
                (counts, still_since) = (now, Some(Instant::now()));
            } else if watch.tells_of_stalls && still_since.take_if(|since| since.elapsed() >= STALL).is_some() {
                bar.suspend(|| {
                    stderr::warning("still waiting for the Hub, or for another client or the disk; Ctrl-C stops")
                });
            }
        }
        bar.finish_and_clear();
    };
    thread::scope(|scope| {
        // With no thread there is no bar, and the work is done all the same.
        let _ = thread::Builder::new().spawn_scoped(scope, show);
        let _working = working;
        let control = control.with_notices(|notice| bar.suspend(|| tell(&notice)));
        let found_bytes = std::cell::Cell::new(0);
        let room = usize::from(console::Term::stderr().size().1).saturating_sub(COLUMNS_AFTER_CAPTION);
        call(&control.with_file_progress(|progress, file| {
            advance(bar, progress);
            network_bytes.store(progress.network_bytes, Ordering::Relaxed);
            bar.set_message(caption(watch.doing, progress.phase, file, room));
            // What was found on disk says nothing of the speed.
            if found_bytes.replace(progress.found_bytes) != progress.found_bytes && progress.phase != Phase::Waiting {
                bar.reset_eta();
            }
        }))
    })
}

pub fn watch<T>(watch: Watch, control: Control, call: impl FnOnce(&Control) -> T) -> T {
    static HANDLER: Once = Once::new();
    // Without the handler Ctrl-C kills the program, which the cache survives too.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_interrupt)));

    let control = control.with_cancel(&CANCEL);
    let has_bar = !watch.is_quiet && std::io::stderr().is_terminal() && !are_bars_disabled();
    IS_WORKING.store(true, Ordering::SeqCst);
    let is_observed = has_bar || (watch.tells_of_stalls && !watch.is_quiet);
    let outcome = if events::is_on() {
        call(&control.with_notices(|notice| tell(&notice)).with_file_progress(events::update))
    } else if is_observed {
        observe(&watch, has_bar, control, call)
    } else {
        call(&control.with_notices(|notice| {
            if !watch.is_quiet || notice.kind != NoticeKind::Reused {
                tell(&notice);
            }
        }))
    };
    IS_WORKING.store(false, Ordering::SeqCst);
    outcome
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_keeps_its_tag() {
        let at_80 =
            |phase, name: &str| caption("Downloading", phase, Some(&name.parse().unwrap()), 80 - COLUMNS_AFTER_CAPTION);
        let name = "Qwen3-Coder-480B-A35B-Instruct-UD-Q4_K_XL-00001-of-00006.gguf";
        assert_eq!(at_80(Phase::Downloading, "a/model.bin"), "Downloading model.bin");
        assert_eq!(at_80(Phase::Downloading, name), "…ruct-UD-Q4_K_XL-00001-of-00006.gguf");
        assert_eq!(
            at_80(Phase::Verifying, "Meta-Llama-3.1-8B-Instruct-Q4_K_M.gguf"),
            "Verifying …1-8B-Instruct-Q4_K_M.gguf"
        );
    }

    #[test]
    fn resumed_bytes_do_not_count_as_speed() {
        let (bar, mut progress) = (ProgressBar::hidden(), Progress::default());
        progress.total_bytes = 2_000_000_000;
        for done_bytes in [0, 1_000_000_000, 1_000_001_000] {
            progress.done_bytes = done_bytes;
            advance(&bar, progress);
            thread::sleep(Duration::from_millis(20));
        }
        assert!(bar.per_sec() < 1e6, "{}", bar.per_sec());
    }
}
