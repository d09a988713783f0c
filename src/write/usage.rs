//! Marking a model as used, and protecting it while it is loaded.

use crate::base::control::Control;
use crate::base::error::{ErrorKind, Result};
use crate::base::names::model::ModelName;
use crate::base::names::revision::Revision;
use crate::model::description::Model;
use crate::model::last_use::mark_key;
use crate::read::cache::Cache;
use crate::write::lease::Lease;

/// How often a lease looks again for a model that was removed between the lookup and the lease.
const LEASE_ATTEMPTS: usize = 3;

impl Cache {
    /// Records that a model is in use now, so that a size cap takes others first.
    pub fn mark_used(&self, name: &ModelName) -> Result<()> {
        self.mark_as_named(name, &self.find_model(name)?.complete()?)
    }

    /// Whoever names a commit wants that version, also once there is a newer one.
    fn mark_as_named(&self, name: &ModelName, model: &Model) -> Result<()> {
        if let Some(Revision::Commit(commit)) = name.revision() {
            self.record_pin(model.name.repo(), commit)?;
        }
        self.mark(model)
    }

    pub(crate) fn mark(&self, model: &Model) -> Result<()> {
        let first_file = model.files.first().map(|file| file.name.to_string_lossy()).unwrap_or_default();
        self.write_mark(model.name.repo(), mark_key(&model.key, &first_file))
    }

    /// Finds a whole model, marks it as used, and protects its files until the lease is dropped or the process ends.
    ///
    /// A model that is not cached is [`ErrorKind::NotFound`], and one that lacks files [`ErrorKind::Incomplete`].
    pub fn lease_model(&self, name: &ModelName, control: &Control) -> Result<(Model, Lease)> {
        let attempt = || {
            let model = self.find_model(name)?.complete()?;
            let files: Vec<_> = model.files.iter().map(|file| file.name.clone()).collect();
            let lease = self.lease_in_snapshot(model.name.repo(), &model.commit, &files, control)?;
            // A cache that this user may only read still serves the model.
            let _ = self.mark_as_named(name, &model);
            Ok((model, lease))
        };
        let mut result: Result<_> = attempt();
        for _ in 1..LEASE_ATTEMPTS {
            if result.as_ref().is_err_and(|error| error.kind() == ErrorKind::NotFound && error.path().is_some()) {
                result = attempt();
            }
        }
        result
    }
}
