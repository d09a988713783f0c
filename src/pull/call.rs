//! What the threads of one job share.

use std::fmt::Display;
use std::sync::Arc;
use std::time::Duration;

use super::arriving::Arrivals;
use super::client::Hub;
use super::failure::Subject;
use super::login::{self, LOG_IN, TokenState};
use super::mirror::Mirror;
use super::settings::Settings;
use super::tracker::Tracker;
use crate::base::control::{Cancel, Control, NoticeKind};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Source;
use crate::read::cache::Cache;

pub struct Call {
    pub hub: Hub,
    pub cancel: Cancel,
    pub lock_timeout: Duration,
    pub tracker: Arc<Tracker>,
    pub arrivals: Arc<Arrivals>,
    pub token: TokenState,
}

impl Call {
    pub fn cache(&self) -> &Cache {
        self.hub.cache()
    }

    pub fn settings(&self) -> &Settings {
        &self.hub.0.settings
    }

    /// For the cache's own calls. Their notices reach the job, and their counts do not.
    pub fn control(&self) -> Control<'_> {
        let control = Control::new().with_cancel(&self.cancel).with_lock_timeout(self.lock_timeout);
        control.with_notices(|notice| self.tracker.tell(notice))
    }

    pub fn notify(&self, kind: NoticeKind, message: impl Display) {
        self.control().notify(kind, None, message);
    }

    pub fn require_online(&self, subject: Subject) -> Result<()> {
        match self.settings().offline_by {
            Some(Source::Variable(name)) => {
                Err(subject.error(ErrorKind::Offline, format_args!("offline mode is on ({name})")))
            }
            Some(_) => Err(subject.error(ErrorKind::Offline, "offline mode is on")),
            None => Ok(()),
        }
    }

    /// Skips a mirror that has failed, unless it only lacks what was asked for.
    pub fn blame(&self, mirror: &Mirror, error: &Error) {
        use ErrorKind::{EntryNotFound, GatedRepo, RepoNotFound, RevisionNotFound};
        if !matches!(error.kind(), EntryNotFound | GatedRepo | RepoNotFound | RevisionNotFound) && mirror.skip() {
            self.notify(NoticeKind::Mirror, format_args!("the mirror {} is skipped: {error}", mirror.settings.shown()));
        }
    }

    pub fn is_dead_token(&self, error: &Error) -> bool {
        error.kind() == ErrorKind::Unauthorized && self.token.is_missed()
    }

    /// Tells once why the call went without the token, unless its failure says so.
    pub fn report_token(&self, failure: Option<&Error>) {
        if let Some(cause) = &self.settings().unreadable_token {
            self.notify(NoticeKind::TokenRefused, format_args!("{cause}; going on without a token"));
        } else if self.token.is_refused() && !failure.is_some_and(|error| self.is_dead_token(error)) {
            let instead = if self.token.is_missed() { "what is cached is used" } else { "going on without it" };
            self.notify(
                NoticeKind::TokenRefused,
                format_args!("{}; {instead}; {LOG_IN}", login::refusal(self.settings())),
            );
        }
    }
}
