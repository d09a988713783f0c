//! Planning a repair, step by step.

use super::state::{RepairOptions, Repairs};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::change::mend::fix::Fixes;
use crate::change::plan::ledger::Ledger;
use crate::change::plan::proposal::Plan;
use crate::read::cache::Cache;
use crate::read::scan::run::ScanOptions;
use crate::read::scan::users::Users;

impl Cache {
    /// Plans to mend refs, links and manifests, to turn copies back into links, and to drop corrupt content so that the
    /// next download replaces it. An ONNX model and its data come back from the shared store.
    /// Bytes that any hash vouches for are never dropped, and neither is a file on which a program has a lease.
    ///
    /// Text under 50 MB that fails its hash may be a person's edit, so it is set aside first. An item with
    /// [`Action::Create`](crate::Action::Create) and [`Reason::Corrupt`](crate::Reason::Corrupt) has the copy's path.
    pub fn plan_repair(&self, options: &RepairOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        if let Some(repo) = options.repo.as_ref().filter(|repo| scan.repo(repo).is_none()) {
            return Err(self.not_cached(repo));
        }
        let mut repairs =
            Repairs { scan: &scan, options, items: Vec::new(), fixes: Fixes::default(), ledger: Ledger::new(&scan) };
        for warning in scan.warnings().iter().filter(|warning| warning.kind.hides_content()) {
            if warning.repo.as_ref().is_none_or(|repo| repairs.is_chosen(repo)) {
                repairs.skip(warning.repo.as_ref(), &warning.path, &warning.message);
            }
        }
        repairs.mend_manifests();
        repairs.remove_litter();
        for info in repairs.chosen() {
            control.cancel.check()?;
            repairs.mend_refs(info);
            repairs.mend_links(info);
        }
        let users = Users::new(&scan);
        repairs.mend_content(&users, control)?;
        repairs.unshare_onnx(&users);
        repairs.spare_leased()?;
        repairs.set_edits_aside();
        let Repairs { items, fixes, .. } = repairs;
        Ok(Plan::new(scan, items, fixes))
    }
}
