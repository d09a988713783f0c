//! Planning to keep one copy of each large file, in the shared store.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use super::hash_jobs::HashJobs;
use super::share::{HardLink, Share, Shares};
use super::verdict::{Claims, tree_of};
use crate::base::control::Control;
use crate::base::digest::Wanted;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::location::Switch;
use crate::base::names::hash::{EtagKind, XetHash};
use crate::change::defaults::DEFAULT_MIN_SHARED_SIZE;
use crate::change::plan::execution::Spared;
use crate::change::plan::item::{Action, Item, ItemKind, Reason};
use crate::change::plan::ledger::Ledger;
use crate::change::plan::proposal::Plan;
use crate::disk::edits::may_be_edit;
use crate::disk::manifest::{Manifest, User};
use crate::disk::onnx::OnnxFolders;
use crate::disk::shared::{self, StoreState};
use crate::fs::hashing::Hashed;
use crate::fs::{self, Stat};
use crate::read::cache::Cache;
use crate::read::scan::result::Scan;
use crate::read::scan::run::ScanOptions;

/// What to dedupe.
#[derive(Clone, Debug)]
pub struct DedupeOptions {
    min_size: u64,
}

impl Default for DedupeOptions {
    fn default() -> Self {
        Self { min_size: DEFAULT_MIN_SHARED_SIZE }
    }
}

impl DedupeOptions {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Leaves smaller files alone.
    pub fn min_size(&mut self, bytes: u64) -> &mut Self {
        self.min_size = bytes.max(1);
        self
    }
}

/// A blob, a copy or a shared file, with the item that sharing it would be.
struct Candidate {
    item: Item,
    claims: Claims,
    stat: Stat,
    /// Whether an ONNX model may need it in its repo.
    stays_in_repo: bool,
}

impl Cache {
    /// Plans to replace equal large files, written by any client, with links to one file in the shared store.
    ///
    /// Only files that may have a twin are hashed. One that fails its own hash is reported and left. Where sharing is
    /// switched off or there are no symlinks, this is [`ErrorKind::Unsupported`].
    pub fn plan_dedupe(&self, options: &DedupeOptions, control: &Control) -> Result<Plan> {
        let scan = self.scan(&ScanOptions::new(), control)?;
        self.require_sharing(&scan)?;
        let mut candidates = candidates(&scan, options.min_size);
        candidates.sort_by_key(|candidate| candidate.stat.size);
        let mut twins = Vec::new();
        for same_size in candidates.chunk_by(|a, b| a.stat.size == b.stat.size).filter(|group| group.len() > 1) {
            control.cancel.check()?;
            twins.extend(possible_twins(same_size));
        }
        let mut hash_jobs = HashJobs::default();
        twins.iter().for_each(|twin| twin.claims.enter(&mut hash_jobs, Wanted { xet: true, ..Wanted::SHA256 }));
        let hashes = hash_jobs.run(self.threads(), control)?;

        let mut spared = Vec::new();
        let mut groups: BTreeMap<&XetHash, Vec<(&Candidate, &Hashed)>> = BTreeMap::new();
        for twin in twins {
            match hashes.result(&twin.claims.path) {
                // The etag of a small file in a SHA-256 repo only looks like that of a large one.
                Some(Ok(hashed)) if twin.claims.etag.is_some() && twin.claims.etag == hashed.digests.git256 => {}
                Some(Ok(hashed)) if twin.claims.weigh(hashed).contradictions.is_empty() => {
                    hashed.digests.xet.iter().for_each(|hash| groups.entry(hash).or_default().push((twin, hashed)));
                }
                Some(Err(error)) => spared.push(twin.item.clone().kept(Reason::Unreadable, error)),
                _ => spared.push(twin.item.clone().kept(Reason::Corrupt, "it fails its own hash; repair the cache")),
            }
        }
        let (shares, ledger) = (Shares::default(), Ledger::new(&scan));
        let mut planner = Planner { scan: &scan, items: Vec::new(), shares, ledger, replaced_blobs: HashSet::new() };
        groups.into_iter().for_each(|(hash, group)| planner.add_group(hash, group));
        let Planner { mut items, shares, replaced_blobs, .. } = planner;
        items.extend(spared.into_iter().filter(|item| !replaced_blobs.contains(&item.path)));
        Ok(Plan::new(scan, items, shares))
    }

    fn require_sharing(&self, scan: &Scan) -> Result<()> {
        let refuse =
            |cause: &dyn std::fmt::Display| Err(Error::cannot(ErrorKind::Unsupported, "dedupe", self.root(), cause));
        for switch in [Switch::DisableSharedBlobs, Switch::DisableSymlinks].map(|switch| self.switch(switch)) {
            if switch.value {
                return refuse(&format_args!("sharing is switched off by {}; unset that first", switch.source));
            }
        }
        // A link that is there already spares the probe, which would write.
        let has_link = scan
            .repos()
            .iter()
            .flat_map(|info| info.revisions())
            .flat_map(|found| found.files())
            .any(|file| !file.is_copy());
        if shared::state(self.layout())? == StoreState::Foreign {
            Err(shared::foreign(self.layout()))
        } else if !has_link && !scan.repos().is_empty() && self.uses_copies()? {
            refuse(&"its file system has no symlinks")
        } else {
            Ok(())
        }
    }
}

fn candidates(scan: &Scan, min_size: u64) -> Vec<Candidate> {
    let (layout, mut found) = (scan.cache.layout(), Vec::new());
    let sharing = |kind, path: &Path| Item::new(kind, Action::Share, Reason::Duplicate, path);
    let is_large = |stat: &Stat| stat.is_file() && stat.size >= min_size;
    let mut etags_of_shared = HashMap::new();
    for info in scan.repos().iter().filter(|info| !info.is_link && !info.has_linked_blobs) {
        let mut onnx_blobs = HashSet::new();
        for revision in info.revisions() {
            let onnx = OnnxFolders::among(revision.files().map(|file| file.name()));
            onnx_blobs
                .extend(revision.files().filter(|file| onnx.cover(file.name())).filter_map(|file| file.blob_index()));
            // Such a copy loads only where it is.
            let copies: Vec<_> =
                revision.copies().filter(|copy| is_large(copy.stat()) && !onnx.cover(copy.name())).collect();
            // The tree may show that a copy is corrupt, or that its blob has another name.
            let Some(Ok(tree)) = copies.first().map(|_| tree_of(info, revision)) else { continue };
            for copy in copies {
                let claims = Claims::of_file(layout, copy, tree.as_ref());
                if claims.listed.as_ref().is_none_or(|entry| entry.lfs_sha256.is_some()) {
                    let item = sharing(ItemKind::File, &claims.path).within(Some(info.repo()), Some(revision.commit()));
                    found.push(Candidate { item, claims, stat: *copy.stat(), stays_in_repo: false });
                }
            }
        }
        for (index, blob) in info.blobs.list.iter().enumerate().filter(|(_, blob)| is_large(&blob.stat)) {
            let Some(etag) = blob.etag().filter(|etag| etag.kind() == EtagKind::Sha256) else { continue };
            if let Some(hash) = blob.shared() {
                etags_of_shared.insert(hash, etag);
            } else if blob.link.is_none() {
                let claims = Claims::of_blob(layout, info, blob);
                found.push(Candidate {
                    item: sharing(ItemKind::Blob, &claims.path).within(Some(info.repo()), None),
                    claims,
                    stat: blob.stat,
                    stays_in_repo: onnx_blobs.contains(&index),
                });
            }
        }
    }
    for file in scan.shared.iter().filter(|file| is_large(&file.stat)) {
        let claims = Claims { etag: etags_of_shared.remove(&file.hash), ..Claims::of_shared(layout, file) };
        found.push(Candidate {
            item: sharing(ItemKind::SharedFile, &claims.path),
            claims,
            stat: file.stat,
            stays_in_repo: false,
        });
    }
    found
}

/// The shards of two fine-tunes have the same size and header. A name or a few sampled bytes tell them apart for free.
fn possible_twins(same_size: &[Candidate]) -> Vec<&Candidate> {
    if same_size.iter().all(|candidate| candidate.item.kind == ItemKind::SharedFile) {
        return Vec::new();
    }
    let keys_of = |candidate: &Candidate| {
        let name = candidate.claims.etag.as_ref().map(|etag| blake3::hash(etag.as_str().as_bytes()));
        name.into_iter().chain(sample(&candidate.claims.path).ok()).collect::<Vec<_>>()
    };
    let keys: Vec<_> = same_size.iter().map(keys_of).collect();
    let mut counts: HashMap<&blake3::Hash, usize> = HashMap::new();
    keys.iter().flatten().for_each(|key| *counts.entry(key).or_default() += 1);
    same_size
        .iter()
        .zip(&keys)
        .filter(|(_, keys)| keys.iter().any(|key| counts[key] > 1))
        .map(|(twin, _)| twin)
        .collect()
}

fn sample(path: &Path) -> std::io::Result<blake3::Hash> {
    const SAMPLES: u64 = 4;
    const LENGTH: u64 = 512;
    let (mut file, stat) = fs::open_unnoticed(path)?;
    let mut hasher = blake3::Hasher::new();
    for index in 0..SAMPLES {
        file.seek(SeekFrom::Start(stat.size.saturating_sub(LENGTH) / (SAMPLES - 1) * index))?;
        hasher.update_reader((&file).take(LENGTH))?;
    }
    fs::restore_access_time(&file, &stat);
    Ok(hasher.finalize())
}

struct Planner<'a> {
    scan: &'a Scan,
    items: Vec<Item>,
    shares: Shares,
    ledger: Ledger<'a>,
    /// The blobs that become links, as items of their own or under a good copy.
    replaced_blobs: HashSet<PathBuf>,
}

impl Planner<'_> {
    /// Plans for files that were hashed, and have the same good bytes.
    fn add_group(&mut self, hash: &XetHash, mut group: Vec<(&Candidate, &Hashed)>) {
        // The others will link to the first, so it must be one that this user may change. A name outside
        // the cache would become read-only, or could change it.
        let has_outside_name = |stat: &Stat| stat.hard_links > self.scan.counted_names(stat);
        group.sort_by_cached_key(|(twin, hashed)| {
            let is_shared = twin.item.kind == ItemKind::SharedFile;
            let is_own = fs::is_own(&twin.item.path);
            (!is_shared, has_outside_name(&hashed.stat), twin.stays_in_repo, !is_own, twin.item.kind != ItemKind::Blob)
        });
        let (first, kept) = (group[0].0.item.path.clone(), group[0].1.stat);
        let is_linkable = !has_outside_name(&kept);
        let in_repos: Vec<_> = group.extract_if(.., |(twin, _)| twin.stays_in_repo).collect();
        if !group.is_empty() {
            self.share(hash, group);
        }
        for (twin, hashed) in in_repos.into_iter().filter(|(_, hashed)| is_linkable && hashed.stat.inode != kept.inode)
        {
            let (Some(repo), Some(etag)) = (twin.item.repo.clone(), twin.claims.etag.clone()) else { continue };
            let (item, user, twin_as_seen) = (self.items.len(), User { repo, etag }, (first.clone(), kept));
            self.shares.hard_links.push(HardLink { item, user, content: hashed.stat, twin: twin_as_seen });
            let detail = "it becomes a hard link, since ONNX Runtime loads nothing from the shared store";
            self.items.push(twin.item.clone().with_detail(detail).freeing(self.ledger.free(&hashed.stat)));
        }
    }

    fn share(&mut self, hash: &XetHash, mut group: Vec<(&Candidate, &Hashed)>) {
        let (scan, stored) = (self.scan, self.scan.shared_file(hash));
        if stored.is_none() && group.iter().all(|(_, hashed)| hashed.stat.inode == group[0].1.stat.inode) {
            return;
        }
        for (_, hashed) in group.extract_if(.., |(twin, _)| twin.item.kind == ItemKind::SharedFile) {
            self.shares.good.insert(hash.clone(), hashed.stat);
        }
        let has_outside_name = |stat: &Stat| stat.hard_links > scan.counted_names(stat);
        let is_stored_well = self.shares.good.contains_key(hash);
        let obstacle =
            if stored.is_some() && !matches!(Manifest::read(&scan.cache.layout().manifest(hash)), Ok(Some(_))) {
                Some(Spared::no_manifest())
            } else if group.iter().any(|(twin, _)| self.would_replace_edit(twin, hash, &group)) {
                Some(Spared::because(Reason::Corrupt, "it would replace text that was edited; repair the cache"))
            } else if !is_stored_well && group.iter().all(|(_, hashed)| has_outside_name(&hashed.stat)) {
                Some(Spared::because(Reason::InUse, "it has a hard link elsewhere, so sharing it would free nothing"))
            } else {
                None
            };
        if let Some(obstacle) = obstacle {
            return self.items.extend(group.iter().map(|(twin, _)| obstacle.clone().apply_to(twin.item.clone())));
        }
        self.replaced_blobs.extend(group.iter().map(|(twin, _)| twin.item.path.clone()));
        for (position, (twin, hashed)) in group.into_iter().enumerate() {
            let (Some(repo), Some(sha256)) = (twin.item.repo.clone(), hashed.digests.sha256.clone()) else { continue };
            let user = User { repo, etag: twin.claims.etag.clone().unwrap_or_else(|| sha256.clone()) };
            let replaced =
                if position == 0 && !is_stored_well { stored.map(|file| file.stat) } else { Some(hashed.stat) };
            let (damaged, mut item) = (self.displace_blob(&user), twin.item.clone());
            if damaged.is_some() {
                item.detail = "it also replaces its blob, which is damaged".into();
            }
            let freed = replaced.iter().chain(&damaged).map(|stat| self.ledger.free(stat)).sum();
            self.shares.steps.push(Share {
                item: self.items.len(),
                user,
                hash: hash.clone(),
                sha256,
                content: hashed.stat,
            });
            self.items.push(item.freeing(freed));
        }
    }

    /// Whether text with other bytes has the name that `twin` would get, in the store or in its repo.
    fn would_replace_edit(&self, twin: &Candidate, hash: &XetHash, good: &[(&Candidate, &Hashed)]) -> bool {
        let layout = self.scan.cache.layout();
        let stored = (!self.shares.good.contains_key(hash)).then(|| layout.shared_file(hash));
        let repo = twin.item.repo.as_ref().filter(|_| twin.item.kind == ItemKind::File);
        let blob = repo.zip(good[0].1.digests.sha256.as_ref()).map(|(repo, etag)| layout.repo(repo).blob(etag));
        let is_bad = |blob: &PathBuf| !blob.is_symlink() && good.iter().all(|(twin, _)| twin.item.path != *blob);
        stored.into_iter().chain(blob.filter(is_bad)).any(|path| may_be_edit(&path).unwrap_or(true))
    }

    /// The blob that has the name of a good copy, and other bytes.
    fn displace_blob(&mut self, user: &User) -> Option<Stat> {
        let blobs = &self.scan.repo(&user.repo)?.blobs;
        let blob = &blobs.list[blobs.index_of(user.etag.as_str().as_bytes())?];
        (blob.link.is_none() && self.replaced_blobs.insert(blobs.path(blob))).then_some(blob.stat)
    }
}
