//! Progress, notices, cancelling and lock timeouts.

use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::time::Duration;

use super::guard::{free, owned};
use super::output::Strings;
use super::row::write_row;
use super::types::{Milliseconds, Nullable, Owned, Text};
use crate::base::control::{Cancel, Control, Notice, NoticeKind, Phase, Progress};
use crate::base::threads::with_silence;

/// What a call is doing.
pub type hfc_phase = u32;
/// Anything but a download.
pub const HFC_PHASE_WORKING: hfc_phase = 0;
/// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
pub const HFC_PHASE_LISTING: hfc_phase = 1;
/// Another writer has the file. The bytes are those that it has so far.
pub const HFC_PHASE_WAITING: hfc_phase = 2;
/// Hashing what an earlier attempt left.
pub const HFC_PHASE_CHECKING: hfc_phase = 3;
/// Receiving bytes.
pub const HFC_PHASE_DOWNLOADING: hfc_phase = 4;
/// Hashing the rest of a file that has arrived, and putting it on disk.
pub const HFC_PHASE_VERIFYING: hfc_phase = 5;

codes!(Phases: Phase as hfc_phase, "phase" {
    Working = HFC_PHASE_WORKING,
    Listing = HFC_PHASE_LISTING,
    Waiting = HFC_PHASE_WAITING,
    Checking = HFC_PHASE_CHECKING,
    Downloading = HFC_PHASE_DOWNLOADING,
    Verifying = HFC_PHASE_VERIFYING,
});

/// The progress of a call. A download's counts never go back. Other calls count each stage from zero.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_progress {
    /// Bytes read, written or freed so far.
    pub done_bytes: u64,
    /// The total number of bytes.
    pub total_bytes: u64,
    /// Files or steps finished so far.
    pub done_items: u64,
    /// The total number of files or steps.
    pub total_items: u64,
    /// Bytes that a download has received. Its speed is how fast this grows.
    pub network_bytes: u64,
    /// The part of `done_bytes` that a download found on disk.
    pub found_bytes: u64,
    /// The file that the phase is about, as a path in the repo, or NULL.
    pub filename: Nullable<Text>,
    /// What the call is doing.
    pub phase: hfc_phase,
    /// The bytes that a download has copied from an old version. They are among those found. This count alone goes
    /// back, when the hash shows that some must be fetched after all.
    pub copied_bytes: u64,
}

/// Called now and then during a call, always on the thread that made it. `progress` is valid until it returns.
///
/// It may cancel, and may read from any cache. It must return: no exception, no `longjmp`.
pub type hfc_progress_callback = Option<unsafe extern "C" fn(user_data: *mut c_void, progress: *const hfc_progress)>;

/// What a notice is about.
pub type hfc_notice_kind = u32;
/// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
pub const HFC_NOTICE_LEFT_BEHIND: hfc_notice_kind = 0;
/// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
pub const HFC_NOTICE_REF_NOT_MOVED: hfc_notice_kind = 1;
/// The Hub has a newer revision, or may have one, and the cached one is given.
pub const HFC_NOTICE_CACHED_REVISION: hfc_notice_kind = 2;
/// The Hub refused the token, and the call went on without it or with what is cached.
pub const HFC_NOTICE_TOKEN_REFUSED: hfc_notice_kind = 3;
/// A layer or a folder to reuse files from cannot be read, and is skipped.
pub const HFC_NOTICE_SKIPPED_FOLDER: hfc_notice_kind = 4;
/// Files of another app had content that was wanted. The notice has the bytes.
pub const HFC_NOTICE_REUSED: hfc_notice_kind = 5;
/// A file that somebody had edited was in the way. The message says where it is now.
pub const HFC_NOTICE_SET_ASIDE: hfc_notice_kind = 6;
/// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
pub const HFC_NOTICE_MIRROR: hfc_notice_kind = 7;
/// A model was fetched without large files beside it that no loader is known to read.
pub const HFC_NOTICE_LEFT_OUT: hfc_notice_kind = 8;
/// A pull has evicted models to make room. The message has the commands that fetch them again.
pub const HFC_NOTICE_EVICTED: hfc_notice_kind = 9;

codes!(NoticeKinds: NoticeKind as hfc_notice_kind, "notice kind" {
    LeftBehind = HFC_NOTICE_LEFT_BEHIND,
    RefNotMoved = HFC_NOTICE_REF_NOT_MOVED,
    CachedRevision = HFC_NOTICE_CACHED_REVISION,
    TokenRefused = HFC_NOTICE_TOKEN_REFUSED,
    SkippedFolder = HFC_NOTICE_SKIPPED_FOLDER,
    Reused = HFC_NOTICE_REUSED,
    SetAside = HFC_NOTICE_SET_ASIDE,
    Mirror = HFC_NOTICE_MIRROR,
    LeftOut = HFC_NOTICE_LEFT_OUT,
    Evicted = HFC_NOTICE_EVICTED,
});

/// Something that a call did other than asked, and that the user may want to know. It is no failure.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_notice {
    /// A sentence for people.
    pub message: Text,
    /// The file concerned, as a path in the repo, or NULL.
    pub filename: Nullable<Text>,
    /// What it is about.
    pub kind: hfc_notice_kind,
    /// The bytes that were reused, or 0 in a notice of another kind.
    pub bytes: u64,
}

/// Called for each notice, under the rules of `hfc_progress_callback`. `notice` is valid until it returns.
pub type hfc_notice_callback = Option<unsafe extern "C" fn(user_data: *mut c_void, notice: *const hfc_notice)>;

/// The callbacks, cancel flag and lock timeout for long calls. Once it is set up, any number of calls may use
/// it at once.
#[derive(Clone, Default)]
pub struct hfc_control {
    cancel: Cancel,
    lock_timeout: Option<Duration>,
    callback: hfc_progress_callback,
    user_data: UserData,
    notices: (hfc_notice_callback, UserData),
}

#[derive(Clone, Copy, Default)]
pub(super) struct UserData(pub *mut c_void);

// SAFETY: the library never reads through the pointer. It only passes it back to the caller's callback.
unsafe impl Send for UserData {}
unsafe impl Sync for UserData {}

/// Hands a row to the host's callback.
fn call_back<Row: super::row::Row>(
    callback: unsafe extern "C" fn(*mut c_void, *const Row),
    user_data: UserData,
    row: Row,
) {
    let mut place = MaybeUninit::<Row>::uninit();
    // SAFETY: `place` has the row's type, and the caller gave this function and its data together.
    unsafe {
        write_row(row, (&raw mut place).cast(), size_of::<Row>());
        // The callback is the host's code, so the host should see its panics.
        with_silence(false, || callback(user_data.0, place.as_ptr()));
    }
}

pub(super) fn control_of(handle: Option<&hfc_control>) -> Control<'static> {
    let Some(&hfc_control { ref cancel, lock_timeout, callback, user_data, notices }) = handle else {
        return Control::new();
    };
    let mut control = Control::new().with_cancel(cancel);
    if let Some(timeout) = lock_timeout {
        control = control.with_lock_timeout(timeout);
    }
    if let (Some(callback), user_data) = notices {
        control = control
            .with_notices(move |notice| call_back(callback, user_data, notice_row(&notice, &mut Strings::default())));
    }
    let Some(callback) = callback else { return control };
    control.with_file_progress(move |progress, file| {
        let mut strings = Strings::default();
        let filename = file.map(|file| strings.path(file.as_path())).unwrap_or_default();
        call_back(callback, user_data, progress_row(progress, filename));
    })
}

pub(super) fn notice_row(notice: &Notice, strings: &mut Strings) -> hfc_notice {
    hfc_notice {
        message: strings.text(&notice.message),
        filename: notice.file.as_ref().map(|file| strings.path(file.as_path())).unwrap_or_default(),
        kind: NoticeKinds::encode(notice.kind),
        bytes: notice.bytes,
    }
}

pub(super) fn progress_row(progress: Progress, filename: Text) -> hfc_progress {
    let Progress { done_bytes, total_bytes, done_items, total_items, network_bytes, found_bytes, copied_bytes, phase } =
        progress;
    let phase = Phases::encode(phase);
    hfc_progress {
        done_bytes,
        total_bytes,
        done_items,
        total_items,
        network_bytes,
        found_bytes,
        filename,
        phase,
        copied_bytes,
    }
}

/// Creates a control with no callback and a lock timeout of ten minutes.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_new() -> Owned<hfc_control> {
    owned(hfc_control::default())
}

/// Sets the progress callback, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_set_progress(
    control: Option<&mut hfc_control>,
    callback: hfc_progress_callback,
    user_data: *mut c_void,
) {
    if let Some(control) = control {
        (control.callback, control.user_data) = (callback, UserData(user_data));
    }
}

/// Sets the callback for notices, or none for NULL. The control keeps `user_data`, only to pass it to the callback.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_set_notices(
    control: Option<&mut hfc_control>,
    callback: hfc_notice_callback,
    user_data: *mut c_void,
) {
    if let Some(control) = control {
        control.notices = (callback, UserData(user_data));
    }
}

/// Sets how long to wait for another writer's lock before failing with `HFC_BUSY`. Here 0 means do not wait, unlike in
/// the Hub's timeouts. While that writer's download grows, the time starts anew.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_set_lock_timeout(control: Option<&mut hfc_control>, milliseconds: Milliseconds) {
    if let Some(control) = control {
        control.lock_timeout = Some(Duration::from_millis(milliseconds));
    }
}

/// Cancels every call that uses this control, now or later: a cancel cannot be undone. Safe on any thread and in a
/// signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_cancel(control: Option<&hfc_control>) {
    control.inspect(|control| control.cancel.cancel());
}

/// Returns whether `hfc_control_cancel` was called.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_control_is_cancelled(control: Option<&hfc_control>) -> bool {
    control.is_some_and(|control| control.cancel.is_cancelled())
}

/// Frees the control. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_control_free(control: Owned<hfc_control>) {
    free(control);
}
