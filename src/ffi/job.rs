//! Pulling a model.
//!
//! A job starts at once, on threads of its own, and needs no callback. Poll it for progress, finish it for the result,
//! and free it. It leases its model from the start, so no removal takes the model until the job is freed.

use std::collections::HashMap;
use std::ffi::CString;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::call::{OutError, call, call_for, call_for_option};
use super::control::{hfc_notice, hfc_progress, notice_row, progress_row};
use super::download::hfc_download_options;
use super::error::hfc_status;
use super::guard::{caught, free, or_neutral};
use super::hub::{hfc_hub, hub_of};
use super::input::{optional, or_default, parsed, required};
use super::lease::hfc_lease;
use super::model::hfc_model_list;
use super::model_rows::hfc_model_info;
use super::output::{Table, c_path, lend};
use super::row::{copy_row, copy_rows};
use super::types::{FilePath, Holding, Milliseconds, Nullable, OneRow, Out, OutIfFound, Owned, Rows, Text};
use super::update::hfc_update_list;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::repo_path::RepoPath;
use crate::base::threads::locked;
use crate::change::update::compare::Update;
use crate::model::description::Model;
use crate::model::find::ModelLookup;
use crate::pull::client::Hub;
use crate::pull::job::{Job, JobHandle, Pulled};
use crate::pull::options::HubOptions;
use crate::pull::updates::Updates;
use crate::read::cache::Cache;
use crate::write::lease::Lease;

/// A pull or an update, running or ended. Any number of threads may use it at once.
pub struct hfc_job {
    handle: JobHandle,
    running: Mutex<Option<Running>>,
    outcome: OnceLock<Outcome>,
    /// The file names that rows have pointed to so far.
    names: Mutex<HashMap<RepoPath, CString>>,
    notices: Mutex<Vec<Table<hfc_notice>>>,
}

enum Running {
    Model(Job<Pulled<Model>>),
    Updates(Job<Updates>),
}

/// An update in which one repo has failed has both rows and a failure.
#[derive(Default)]
struct Outcome {
    failure: Option<Error>,
    model: Option<Model>,
    path: Option<CString>,
    lease: Mutex<Option<Lease>>,
    updates: Option<Vec<Update>>,
    freed_bytes: u64,
    is_new: bool,
    is_fallback: bool,
}

impl Outcome {
    fn fill(&mut self, running: Running) -> Result<()> {
        match running {
            Running::Model(job) => {
                let Pulled { value, lease, is_new, is_fallback, .. } = job.finish()?;
                (self.path, self.model) = (Some(c_path(value.path())), Some(value));
                (self.lease, self.is_new, self.is_fallback) = (Mutex::new(lease), is_new, is_fallback);
                Ok(())
            }
            Running::Updates(job) => {
                let updates = job.finish()?;
                (self.updates, self.freed_bytes) = (Some(updates.rows.clone()), updates.freed_bytes);
                updates.into_rows().map(drop)
            }
        }
    }

    /// Why it lacks a part of the result.
    fn lacks(&self, part: &str) -> Error {
        let wrong_job = || Error::new(ErrorKind::InvalidArgument, format!("this kind of job gives no {part}"));
        self.failure.clone().unwrap_or_else(wrong_job)
    }
}

impl hfc_job {
    fn new(handle: JobHandle, running: Running) -> Self {
        let running = Mutex::new(Some(running));
        Self { handle, running, outcome: OnceLock::new(), names: Mutex::default(), notices: Mutex::default() }
    }

    /// Waits for the end.
    fn outcome(&self) -> &Outcome {
        self.outcome.get_or_init(|| {
            let (mut outcome, running) = (Outcome::default(), locked(&self.running).take());
            outcome.failure = caught(|| running.map_or(Ok(()), |running| outcome.fill(running))).err();
            outcome
        })
    }

    fn name(&self, file: RepoPath) -> Text {
        locked(&self.names).entry(file).or_insert_with_key(|file| c_path(file.as_path())).as_ptr()
    }
}

impl From<Job<Pulled<Model>>> for hfc_job {
    fn from(job: Job<Pulled<Model>>) -> Self {
        Self::new(job.handle(), Running::Model(job))
    }
}

impl From<Job<Updates>> for hfc_job {
    fn from(job: Job<Updates>) -> Self {
        Self::new(job.handle(), Running::Updates(job))
    }
}

/// Starts to pull a model into the user's cache, with the built-in client and the settings of the environment.
///
/// For another cache or your own HTTP stack, use `hfc_hub_pull`. `HFC_UNSUPPORTED`: this is the lean build.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_pull(
    model: Text,
    options: Option<&hfc_download_options>,
    out: Out<hfc_job>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let (model, options) = (parsed("model", model)?, or_default(options.map(|options| &options.0)));
        Hub::new(&Cache::from_env()?, &HubOptions::new())?.pull(&model, &options)
    })
}

/// Starts to fetch the files that a model lacks, and no others. All pulls of a client share its connections.
///
/// Whatever fails, a whole cached model answers, with a notice. Otherwise the job fails, with `HFC_ENTRY_NOT_FOUND` if
/// the repo has no such tag. The message then lists those that it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_pull(
    hub: Option<&hfc_hub>,
    model: Text,
    options: Option<&hfc_download_options>,
    out: Out<hfc_job>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || hub_of(hub)?.pull(&parsed("model", model)?, &or_default(options.map(|options| &options.0))))
}

/// Starts to fetch the new version of one cached model or, when `model` is NULL, of all that is cached.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_pull_updates(
    hub: Option<&hfc_hub>,
    model: Nullable<Text>,
    options: Option<&hfc_download_options>,
    out: Out<hfc_job>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let options = or_default(options.map(|options| &options.0));
        hub_of(hub)?.pull_updates(&[], optional("model", model)?.as_slice(), &options)
    })
}

/// Starts to find what `hfc_hub_pull_updates` would fetch. The job writes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_hub_check_updates(
    hub: Option<&hfc_hub>,
    model: Nullable<Text>,
    out: Out<hfc_job>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || hub_of(hub)?.check_updates(&[], optional("model", model)?.as_slice()))
}

/// Waits up to this long for the job to end, and returns whether it is still running. With 0 it only looks.
///
/// Unless `progress` is NULL, it gets the counts of the whole job. Pass sizeof(*progress) as `row_size`. The totals cover
/// the files that the cache lacked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_poll(
    job: Option<&hfc_job>,
    milliseconds: Milliseconds,
    progress: Nullable<OneRow<hfc_progress>>,
    row_size: usize,
) -> bool {
    let is_running = or_neutral(|| Some(!job?.handle.wait(Duration::from_millis(milliseconds))));
    copy_row(progress, row_size, || {
        let job = job?;
        let filename = job.handle.current_file().map(|file| job.name(file.path));
        Some(progress_row(job.handle.progress(), filename.unwrap_or_default()))
    });
    is_running
}

/// Copies the progress of each file that the cache lacked. The list only grows, at its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_copy_files(
    job: Option<&hfc_job>,
    first: usize,
    rows: Rows<hfc_progress>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        let job = job?;
        Some(job.handle.files().into_iter().skip(first).map(|file| progress_row(file.progress, job.name(file.path))))
    })
}

/// Copies the notices so far. The list only grows, at its end, and is whole once the job has ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_copy_notices(
    job: Option<&hfc_job>,
    first: usize,
    rows: Rows<hfc_notice>,
    count: usize,
    row_size: usize,
) -> usize {
    copy_rows(rows, count, row_size, || {
        let mut notices = locked(&job?.notices);
        notices.extend(job?.handle.take_notices().iter().map(|notice| Table::new([notice], notice_row)));
        Some(notices.iter().skip(first).filter_map(Table::first).collect::<Vec<_>>().into_iter())
    })
}

/// Makes the job end soon, with `HFC_CANCELLED`. What has arrived stays, and the next pull goes on from there. Safe on
/// any thread and in a signal handler.
#[unsafe(no_mangle)]
pub extern "C" fn hfc_job_cancel(job: Option<&hfc_job>) {
    job.inspect(|job| job.handle.cancel());
}

/// What a job has done.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_job_result {
    /// After a pull, what to give the model's loader. Otherwise NULL.
    pub path: Nullable<FilePath>,
    /// After an update, the bytes that removing the old versions has freed.
    pub freed_bytes: u64,
    /// After a pull, whether the model differs from what the cache would have given before. If so, load it again.
    pub is_new: bool,
    /// After a pull, whether this is the cached model, since the Hub's could not be had.
    pub is_fallback: bool,
}

/// Waits for the job to end, and returns its status. Every further call gives the same.
///
/// Unless `result` is NULL, it is filled, also after a failure. Pass sizeof(*result) as `row_size`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_finish(
    job: Option<&hfc_job>,
    result: Nullable<OneRow<hfc_job_result>>,
    row_size: usize,
    error: OutError,
) -> hfc_status {
    copy_row(result, row_size, || {
        let &Outcome { ref path, freed_bytes, is_new, is_fallback, .. } = job?.outcome();
        Some(hfc_job_result { path: lend(path.as_ref()), freed_bytes, is_new, is_fallback })
    });
    call(error, || required("job", job)?.outcome().failure.clone().map_or(Ok(()), Err))
}

/// Waits for a pull to end, and gives its model, with all its files.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_model(
    job: Option<&hfc_job>,
    out: Holding<Out<hfc_model_list>, hfc_model_info>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let outcome = required("job", job)?.outcome();
        outcome.model.clone().map(ModelLookup::Complete).ok_or_else(|| outcome.lacks("model"))
    })
}

/// Waits for a pull to end, and hands its lease over, so that the model stays protected after the job is freed.
///
/// `*out` is NULL if the lease was taken before, or the files went to a plain folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_take_lease(
    job: Option<&hfc_job>,
    out: OutIfFound<hfc_lease>,
    error: OutError,
) -> hfc_status {
    call_for_option(error, out, || {
        let outcome = required("job", job)?.outcome();
        outcome.model.as_ref().map(|_| locked(&outcome.lease).take()).ok_or_else(|| outcome.lacks("lease"))
    })
}

/// Waits for an update or a check to end, and lists what differed.
///
/// A repo that fails stops no other. It is left out here, and is the error of `hfc_job_finish`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_updates(
    job: Option<&hfc_job>,
    out: Out<hfc_update_list>,
    error: OutError,
) -> hfc_status {
    call_for(error, out, || {
        let outcome = required("job", job)?.outcome();
        outcome.updates.clone().ok_or_else(|| outcome.lacks("updates"))
    })
}

/// Cancels the job if it is running, waits for its threads, and ends its lease. NULL is fine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hfc_job_free(job: Owned<hfc_job>) {
    free(job);
}
