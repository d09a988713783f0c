//! Repairing content: turning copies back into links, and dropping corrupt files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use super::state::Repairs;
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::error::Result;
use crate::base::names::hash::{Commit, Etag};
use crate::change::mend::fix::Fix;
use crate::change::mend::hash_jobs::{HashJobs, Hashes};
use crate::change::mend::verdict::{ClaimSource, Claims, Verdict, tree_of};
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::ledger::Freed;
use crate::disk::onnx::{self, OnnxFolders};
use crate::fs::Stat;
use crate::fs::hashing::Hashed;
use crate::read::scan::info::RepoInfo;
use crate::read::scan::revision::{FileInfo, RevisionInfo};
use crate::read::scan::users::Users;

fn commit_of(file: &FileInfo) -> Option<Commit> {
    Commit::from_hex(file.revision.commit())
}

/// One repo's files and blobs, with what is claimed about each.
struct Inventory<'a> {
    info: &'a RepoInfo,
    files: Vec<(FileInfo<'a>, Claims)>,
    /// By the blob's index.
    blobs: Vec<Claims>,
}

fn weigh<'h>(claims: &Claims, hashes: &'h Hashes) -> Option<(&'h Hashed, Verdict)> {
    hashes.get(&claims.path).map(|hashed| (hashed, claims.weigh(hashed)))
}

impl<'a> Repairs<'a> {
    /// Fails when a tree cannot be read, since it may be all that vouches for a blob.
    fn inventory(&self, info: &'a RepoInfo) -> Result<Inventory<'a>> {
        let layout = self.scan.cache.layout();
        let mut blobs: Vec<_> = info.blobs.list.iter().map(|blob| Claims::of_blob(layout, info, blob)).collect();
        let mut files = Vec::new();
        for revision in info.revisions() {
            let tree = tree_of(info, revision)?;
            // A link that is about to be mended must not bring wrong bytes back.
            let is_mendable =
                |link: &FileInfo| link.xet_hash().is_some() || link.blob().is_some_and(|blob| blob.stat.is_file());
            let with_content = revision.files().chain(revision.dangling().filter(is_mendable));
            files.extend(with_content.map(|file| (file, Claims::of_file(layout, file, tree.as_ref()))));
        }
        for (file, claims) in &files {
            // A tree may show that the blob's name is not its hash.
            file.blob_index().filter(|_| claims.etag.is_none()).inspect(|&index| blobs[index].etag = None);
        }
        Ok(Inventory { info, files, blobs })
    }

    pub(super) fn mend_content(&mut self, users: &Users, control: &Control) -> Result<()> {
        let (scan, layout) = (self.scan, self.scan.cache.layout());
        let has_copies = |info: &RepoInfo| info.revisions().iter().flat_map(RevisionInfo::copies).next().is_some();
        let is_hashed = |info: &RepoInfo| self.is_chosen(info.repo()) && (!self.options.quick || has_copies(info));
        let has_shared = |info: &RepoInfo| {
            info.blobs.list.iter().any(|blob| blob.shared().is_some())
                || info.revisions().iter().flat_map(RevisionInfo::entries).any(|file| file.xet_hash().is_some())
        };
        let involved = scan.repos().iter().filter(|info| !info.is_alias && (is_hashed(info) || has_shared(info)));
        let (mut repos, mut skipped) = (Vec::new(), Vec::new());
        for info in involved {
            match self.inventory(info) {
                Ok(repo) => repos.push(repo),
                Err(error) => skipped.push((info, error)),
            }
        }

        let mut hash_jobs = HashJobs::default();
        for repo in repos.iter().filter(|repo| is_hashed(repo.info)) {
            for (file, claims) in &repo.files {
                let to_name = || Wanted::SHA256.and(Wanted::git_blob(commit_of(file).as_ref()));
                claims.enter(&mut hash_jobs, if file.is_copy() { to_name() } else { Wanted::NONE });
            }
            repo.blobs.iter().for_each(|claims| claims.enter(&mut hash_jobs, Wanted::default()));
        }
        let shared: Vec<_> = scan.shared.iter().map(|file| (file, Claims::of_shared(layout, file))).collect();
        if self.options.repo.is_none() && !self.options.quick {
            shared.iter().for_each(|(_, claims)| claims.enter(&mut hash_jobs, Wanted::default()));
        }
        let hashes = hash_jobs.run(scan.cache.threads(), control)?;
        for (info, error) in skipped {
            self.skip(Some(info.repo()), error.path().unwrap_or(info.path()), &error);
        }
        hashes.failures().into_iter().for_each(|(path, error)| self.skip(None, path, error));

        // Bytes that are right for some file stay, whatever else they are called.
        let all_claims = repos.iter().flat_map(|repo| repo.files.iter().map(|(_, claims)| claims).chain(&repo.blobs));
        let is_vouched_for = |claims: &&Claims| {
            weigh(claims, &hashes)
                .is_some_and(|(_, verdict)| verdict.confirmed.iter().any(|&source| source != ClaimSource::SharedName))
        };
        let vouched_for: HashSet<&PathBuf> = all_claims.filter(is_vouched_for).map(|claims| &claims.path).collect();
        let uses_copies = repos.iter().any(|repo| has_copies(repo.info)) && scan.cache.uses_copies()?;
        for repo in &repos {
            self.mend_repo_content(repo, &hashes, uses_copies);
        }
        for (file, claims) in &shared {
            let Some((hashed, _)) = weigh(claims, &hashes).filter(|(_, verdict)| !verdict.contradictions.is_empty())
            else {
                continue;
            };
            let item = Item::new(ItemKind::SharedFile, Action::Remove, Reason::Corrupt, &claims.path);
            if vouched_for.contains(&claims.path) {
                self.items.push(item.kept(Reason::LastCopy, "its name is wrong, and its bytes are right for a repo"));
            } else {
                let fix =
                    Fix::RemoveCorruptShared(file.hash.clone(), hashed.stat, users.of_shared(&file.hash).to_vec());
                let freed = self.ledger.free(&hashed.stat);
                self.add(item.freeing(freed), fix);
            }
        }
        Ok(())
    }

    fn mend_repo_content(&mut self, repo: &Inventory, hashes: &Hashes, uses_copies: bool) {
        let info = repo.info;
        let is_bad = |verdict: &Verdict| {
            verdict.is_contradicted_by(ClaimSource::BlobName)
                || (verdict.is_contradicted_by(ClaimSource::SharedName)
                    && !verdict.confirmed.contains(&ClaimSource::BlobName))
        };
        let mut bad_blobs: HashMap<usize, Stat> = HashMap::new();
        for (index, claims) in repo.blobs.iter().enumerate() {
            match weigh(claims, hashes) {
                Some((hashed, verdict)) if is_bad(&verdict) => drop(bad_blobs.insert(index, hashed.stat)),
                Some((hashed, verdict)) if verdict.confirmed.contains(&ClaimSource::BlobName) => {
                    self.fixes.good_blobs.insert(info.blobs.path(&info.blobs.list[index]), hashed.stat);
                }
                _ => {}
            }
        }
        let mut mended = if uses_copies { HashSet::new() } else { self.adopt_copies(repo, hashes) };
        for (file, claims) in &repo.files {
            let Some((hashed, verdict)) = weigh(claims, hashes) else { continue };
            let is_healed = file.blob_index().is_some_and(|index| mended.contains(&index));
            let is_right = verdict.confirmed.contains(&ClaimSource::TreeHash);
            if is_right
                && let Some(index) = file.blob_index().filter(|index| bad_blobs.contains_key(index) && !is_healed)
            {
                let item =
                    Item::new(ItemKind::Blob, Action::Keep, Reason::LastCopy, info.blobs.path(&info.blobs.list[index]));
                let detail = format!("its name is wrong, and its bytes are right for {}", file.name().display());
                self.items.push(item.within(Some(info.repo()), None).with_detail(detail));
                bad_blobs.remove(&index);
            }
            let is_wrong = is_bad(&verdict)
                || verdict.is_contradicted_by(ClaimSource::TreeHash)
                || verdict.is_contradicted_by(ClaimSource::TreeSize);
            if is_wrong && !is_right && !is_healed {
                self.drop_file(info, *file, claims, hashed, uses_copies);
            }
        }
        for (index, blob) in info.blobs.list.iter().enumerate() {
            if let Some(content) = bad_blobs.get(&index).filter(|_| mended.insert(index)) {
                let freed = if blob.link.is_none() { self.ledger.free(content) } else { Freed::default() };
                let item = Item::new(ItemKind::Blob, Action::Remove, Reason::Corrupt, info.blobs.path(blob));
                self.add(item.within(Some(info.repo()), None).freeing(freed), Fix::RemoveCorrupt(*content));
            }
        }
    }

    /// Removes an entry with wrong bytes, or links it to the right ones where the repo has them.
    fn drop_file(&mut self, info: &RepoInfo, file: FileInfo, claims: &Claims, hashed: &Hashed, uses_copies: bool) {
        let freed = if file.is_copy() { self.ledger.free(&hashed.stat) } else { Freed::default() };
        let item = |action| {
            let item = Item::new(ItemKind::File, action, Reason::Corrupt, file.path());
            item.within(Some(info.repo()), Some(file.revision.commit())).freeing(freed)
        };
        if file.blob().is_none() && file.xet_hash().is_none() && file.route().is_some_and(|route| !route.ends_inside) {
            let detail = "it leads out of the cache, to other bytes than the commit's";
            return self.items.push(item(Action::Keep).kept(Reason::BehindLink, detail));
        }
        let right = claims.listed.as_ref().map(|entry| entry.etag().clone());
        match right.filter(|etag| !uses_copies && self.fixes.good_blobs.contains_key(&info.folder.blob(etag))) {
            Some(etag) if claims.etag.as_ref() == Some(&etag) && file.blob().is_some() => {}
            Some(etag) => {
                self.add(item(Action::Relink), Fix::LinkToBlob { content: hashed.stat, etag, is_good: false })
            }
            None => self.add(item(Action::Remove), Fix::RemoveCorrupt(hashed.stat)),
        }
    }

    /// Gives the blobs that a good copy replaces.
    fn adopt_copies(&mut self, repo: &Inventory, hashes: &Hashes) -> HashSet<usize> {
        let info = repo.info;
        let index_of = |etag: &Etag| info.blobs.index_of(etag.as_str().as_bytes());
        let mut copies = Vec::new();
        for (file, claims) in repo.files.iter().filter(|(file, _)| file.is_copy() && commit_of(file).is_some()) {
            let Some((hashed, verdict)) =
                weigh(claims, hashes).filter(|(_, verdict)| verdict.contradictions.is_empty())
            else {
                continue;
            };
            let listed = claims.listed.as_ref().filter(|_| !verdict.confirmed.is_empty()).map(|entry| entry.etag());
            let own = [&hashed.digests.sha256, &hashed.digests.git, &hashed.digests.git256]
                .into_iter()
                .flatten()
                .find(|etag| index_of(etag).is_some());
            copies.push((*file, hashed, listed.or(own).cloned()));
        }
        if copies.is_empty() {
            return HashSet::new();
        }
        // A copy that matches no blob, beside a blob that nothing matches, may be that blob with damage.
        let matched: HashSet<usize> = copies.iter().filter_map(|(_, _, etag)| index_of(etag.as_ref()?)).collect();
        let has_spare_blob =
            info.blob_uses().iter().enumerate().any(|(index, uses)| *uses == 0 && !matched.contains(&index));
        // So may one whose namesake in another revision has a blob. Named by its own hash, it would verify as good.
        let linked = repo.files.iter().map(|(file, _)| file).filter(|file| file.blob().is_some());
        let matching = copies.iter().filter(|(_, _, etag)| etag.as_ref().and_then(index_of).is_some());
        let names_with_blob: HashSet<_> = linked.chain(matching.map(|(file, ..)| file)).map(FileInfo::name).collect();
        let name = |(file, hashed, known): &(FileInfo, &Hashed, Option<Etag>)| {
            let is_suspect = has_spare_blob || names_with_blob.contains(file.name());
            known.clone().or_else(|| hashed.digests.name(commit_of(file).as_ref()).ok().filter(|_| !is_suspect))
        };
        // An ONNX model that stays a copy loads its data only while that is a copy too.
        let named: HashSet<PathBuf> =
            copies.iter().filter(|copy| name(copy).is_some()).map(|copy| copy.0.path()).collect();
        let staying = repo.files.iter().filter(|(file, _)| file.is_copy() && onnx::is_model(file.name()));
        let staying: Vec<PathBuf> = staying.map(|(file, _)| file.path()).filter(|path| !named.contains(path)).collect();
        let beside_copied_model = OnnxFolders::among(staying.iter().map(PathBuf::as_path));
        let (mut replaced, mut made) = (HashSet::new(), HashSet::new());
        for copy @ &(file, hashed, _) in &copies {
            let item = Item::new(ItemKind::File, Action::Relink, Reason::Copy, file.path());
            let item = item.within(Some(info.repo()), Some(file.revision.commit()));
            let Some(etag) = name(copy) else {
                self.items
                    .push(item.kept(Reason::Unknown, "it matches no blob, and there is no tree to check it with"));
                continue;
            };
            if beside_copied_model.cover(&item.path) {
                self.items.push(item.kept(Reason::InUse, "an ONNX model that stays a copy may need it beside it"));
                continue;
            }
            let mut freed = Freed::default();
            if self.fixes.good_blobs.contains_key(&info.folder.blob(&etag)) || !made.insert(etag.clone()) {
                freed = self.ledger.free(&hashed.stat);
            } else if let Some(index) = index_of(&etag) {
                replaced.insert(index);
                if info.blobs.list[index].link.is_none() {
                    freed = self.ledger.free(&info.blobs.list[index].stat);
                }
            }
            self.add(item.freeing(freed), Fix::LinkToBlob { content: hashed.stat, etag, is_good: true });
        }
        replaced
    }
}
