//! The progress bar, and Ctrl-C.

use std::cell::OnceCell;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use hfcache::{Cancel, Control, Progress};
use indicatif::{ProgressBar, ProgressStyle};

use super::failure::Status;
use super::output;

/// Work that ends sooner shows no bar, which would only flicker.
const PATIENCE: Duration = Duration::from_millis(250);
const TICK: Duration = Duration::from_millis(200);
const BYTES: &str =
    "{msg} {wide_bar:.cyan/dim} {decimal_bytes}/{decimal_total_bytes}  {decimal_bytes_per_sec}  {eta} left ";
const ITEMS: &str = "{msg} {wide_bar:.cyan/dim} {human_pos}/{human_len}  {eta} left ";

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::new);
static IS_WORKING: AtomicBool = AtomicBool::new(false);

/// The first Ctrl-C lets the work stop at a safe point. A second one, or one at a prompt, ends the program at once.
fn on_interrupt() {
    if IS_WORKING.load(Ordering::SeqCst) && !CANCEL.is_cancelled() {
        CANCEL.cancel();
    } else {
        output::say("");
        output::error("interrupted", &[]);
        std::process::exit(Status::Failed as i32);
    }
}

/// As `huggingface_hub` reads the same variable.
fn are_bars_disabled() -> bool {
    let value = std::env::var("HF_HUB_DISABLE_PROGRESS_BARS").unwrap_or_default();
    ["1", "ON", "YES", "TRUE"].iter().any(|word| value.trim().eq_ignore_ascii_case(word))
}

fn style(progress: Progress) -> ProgressStyle {
    let template = if progress.total_bytes > 0 { BYTES } else { ITEMS };
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

fn draw(bar: &ProgressBar, progress: Progress) {
    let (done, total) = match progress.total_bytes {
        0 => (progress.done_items, progress.total_items),
        total => (progress.done_bytes, total),
    };
    let is_new_stage = bar.length() != Some(total) || done < bar.position();
    if is_new_stage {
        bar.set_style(style(progress));
        bar.update(|state| {
            state.set_len(total);
            state.set_pos(done);
        });
        bar.reset_eta();
    }
    bar.set_position(done);
}

pub fn watch<T>(doing: &'static str, wants_bar: bool, call: impl FnOnce(&Control) -> T) -> T {
    static HANDLER: Once = Once::new();
    // Without the handler Ctrl-C kills the program, which the cache survives too.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_interrupt)));

    let (start, bar) = (Instant::now(), OnceCell::new());
    let mut control = Control::new().with_cancel(&CANCEL);
    if wants_bar && std::io::stderr().is_terminal() && !are_bars_disabled() {
        control = control.with_progress(|progress| {
            if start.elapsed() >= PATIENCE {
                let is_new = bar.get().is_none();
                let bar = bar.get_or_init(|| ProgressBar::no_length().with_message(doing));
                draw(bar, progress);
                if is_new {
                    bar.enable_steady_tick(TICK);
                }
            }
        });
    }
    IS_WORKING.store(true, Ordering::SeqCst);
    let outcome = call(&control);
    IS_WORKING.store(false, Ordering::SeqCst);
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    outcome
}
