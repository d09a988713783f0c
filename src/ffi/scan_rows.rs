//! The rows of a scan. Those of files point into the scan itself, so that listing them takes no further memory.

use std::collections::HashMap;
use std::ffi::{CString, c_char};
use std::ptr::null;
use std::sync::{Mutex, OnceLock};

use super::output::{Strings, Table, c_path};
use super::refs::hfc_ref_info;
use super::repo_type::{RepoTypes, hfc_repo_type};
use super::types::{FilePath, First, FolderPath, Length, Nullable, Parent, RepoId, Text, Time};
use crate::base::threads::locked;
use crate::change::delete::reclaimable::Reclaimable;
use crate::fs::nanoseconds;
use crate::read::scan::findings::{LeftoverKind, Warning, WarningKind};
use crate::read::scan::info::{RefInfo, RepoInfo};
use crate::read::scan::result::Scan;
use crate::read::scan::revision::{FileInfo, RevisionInfo};

/// What is wrong with an entry of the cache.
pub type hfc_warning_kind = u32;
/// The entry is not part of the known cache layout. It is left alone.
pub const HFC_WARNING_UNKNOWN_ENTRY: hfc_warning_kind = 0;
/// The entry could not be read, so its contents are not listed.
pub const HFC_WARNING_UNREADABLE: hfc_warning_kind = 1;
/// A link whose target does not exist.
pub const HFC_WARNING_DANGLING_LINK: hfc_warning_kind = 2;
/// A ref file that does not contain a valid commit.
pub const HFC_WARNING_DAMAGED_REF: hfc_warning_kind = 3;
/// A ref whose commit has no snapshot.
pub const HFC_WARNING_REF_WITHOUT_SNAPSHOT: hfc_warning_kind = 4;
/// A repo with no `snapshots/`.
pub const HFC_WARNING_NO_SNAPSHOTS: hfc_warning_kind = 5;
/// The root's `blobs/` is not a shared store of a known version. It is left alone.
pub const HFC_WARNING_FOREIGN_STORE: hfc_warning_kind = 6;
/// Folders nest more than 64 deep.
pub const HFC_WARNING_TOO_DEEP: hfc_warning_kind = 7;
/// A removal was interrupted. Running it again, or a prune, finishes it.
pub const HFC_WARNING_INTERRUPTED_REMOVAL: hfc_warning_kind = 8;

codes!(WarningKinds: WarningKind as hfc_warning_kind, "warning kind" {
    UnknownEntry = HFC_WARNING_UNKNOWN_ENTRY,
    Unreadable = HFC_WARNING_UNREADABLE,
    DanglingLink = HFC_WARNING_DANGLING_LINK,
    DamagedRef = HFC_WARNING_DAMAGED_REF,
    RefWithoutSnapshot = HFC_WARNING_REF_WITHOUT_SNAPSHOT,
    NoSnapshots = HFC_WARNING_NO_SNAPSHOTS,
    ForeignStore = HFC_WARNING_FOREIGN_STORE,
    TooDeep = HFC_WARNING_TOO_DEEP,
    InterruptedRemoval = HFC_WARNING_INTERRUPTED_REMOVAL,
});

/// The reason that no revision uses a file.
pub type hfc_leftover_kind = u32;
/// An unfinished download or temporary file of any client. It may still be in progress.
pub const HFC_LEFTOVER_PARTIAL: hfc_leftover_kind = 0;
/// A blob that no snapshot links.
pub const HFC_LEFTOVER_UNLINKED_BLOB: hfc_leftover_kind = 1;
/// A file in the shared store that nothing links.
pub const HFC_LEFTOVER_UNUSED_SHARED_FILE: hfc_leftover_kind = 2;

codes!(LeftoverKinds: LeftoverKind as hfc_leftover_kind, "leftover kind" {
    Partial = HFC_LEFTOVER_PARTIAL,
    UnlinkedBlob = HFC_LEFTOVER_UNLINKED_BLOB,
    UnusedSharedFile = HFC_LEFTOVER_UNUSED_SHARED_FILE,
});

/// One repo in the cache.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_repo_info {
    /// "name" or "org/name".
    pub repo_id: RepoId,
    /// Its folder.
    pub path: FolderPath,
    /// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
    /// shared file counts in every repo that uses it.
    pub size: u64,
    /// When any of its files was last read.
    pub last_accessed_ns: Time,
    /// When any of its files was last written.
    pub last_modified_ns: Time,
    /// How many distinct blobs and copies `size` counts.
    pub file_count: usize,
    /// Where its revisions start in the scan's list.
    pub first_revision: First<hfc_revision_info>,
    /// How many revisions it has.
    pub revision_count: Length,
    /// Where its refs start in the scan's list.
    pub first_ref: First<hfc_ref_info>,
    /// How many refs it has, those with no snapshot included.
    pub ref_count: Length,
    /// Its type.
    pub repo_type: hfc_repo_type,
}

/// One snapshot of a repo.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_revision_info {
    /// The snapshot's name: its commit, unless a client named it otherwise.
    pub commit: Text,
    /// Its folder.
    pub path: FolderPath,
    /// The bytes of its files, with each blob counted once. Other revisions may share them.
    pub size: u64,
    /// When any of its files was last read.
    pub last_accessed_ns: Time,
    /// When any of its files was last written.
    pub last_modified_ns: Time,
    /// Its repo's place in the scan's list.
    pub repo_index: Parent,
    /// Where its files start in the scan's list.
    pub first_file: First<hfc_file_info>,
    /// How many files it has.
    pub file_count: Length,
    /// Where the refs that name it start in the scan's list.
    pub first_ref: First<hfc_ref_info>,
    /// How many refs name it.
    pub ref_count: Length,
    /// Whether it is a commit that no ref points at.
    pub is_detached: bool,
}

/// A file in a snapshot. The path to open is `folder`, "/" and `name`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_file_info {
    /// The snapshot's folder.
    pub folder: FolderPath,
    /// The file's path in the repo, with "/" between its parts.
    pub name: Text,
    /// The folder of the blob that the file links to, or of the file itself for a copy.
    pub blob_folder: FolderPath,
    /// The name within `blob_folder`. Join the two with "/" for the full path.
    pub blob_name: Text,
    /// The file's etag. NULL for a copy.
    pub etag: Nullable<Text>,
    /// The file's Xet hash. NULL unless the file is in the shared store.
    pub xet_hash: Nullable<Text>,
    /// The size of the content in bytes.
    pub size: u64,
    /// When the content was last read, as far as the file system records that.
    pub last_accessed_ns: Time,
    /// When the content was last written.
    pub last_modified_ns: Time,
    /// Its revision's place in the scan's list.
    pub revision_index: Parent,
    /// Whether it is a real file in the snapshot, not a link.
    pub is_copy: bool,
}

/// A file that no revision uses.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_leftover {
    /// The file.
    pub path: FilePath,
    /// The repo that it is in, or NULL.
    pub repo_id: Nullable<RepoId>,
    /// The size of its content in bytes.
    pub size: u64,
    /// When it was last written.
    pub last_modified_ns: Time,
    /// The type of that repo.
    pub repo_type: hfc_repo_type,
    /// Why no revision uses it.
    pub kind: hfc_leftover_kind,
}

/// A problem with one entry of the cache.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_warning {
    /// The file or folder that has the problem.
    pub path: FilePath,
    /// A sentence that names the path and the cause.
    pub message: Text,
    /// The repo that it is in, or NULL.
    pub repo_id: Nullable<RepoId>,
    /// The type of that repo.
    pub repo_type: hfc_repo_type,
    /// What is wrong.
    pub kind: hfc_warning_kind,
}

impl hfc_warning {
    pub(super) fn new(warning: &Warning, strings: &mut Strings) -> Self {
        let ((repo_type, repo_id), kind) = (strings.repo(warning.repo.as_ref()), WarningKinds::encode(warning.kind));
        Self { path: strings.path(&warning.path), message: strings.text(&warning.message), repo_id, repo_type, kind }
    }
}

/// An estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct hfc_reclaimable {
    /// Bytes that only detached revisions use. A prune frees them.
    pub detached_bytes: u64,
    /// Partial downloads, in progress or not. A prune frees the abandoned ones.
    pub partial_bytes: u64,
    /// Unlinked blobs and unused shared files. A prune frees them.
    pub unlinked_bytes: u64,
    /// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
    pub duplicate_bytes: u64,
}

impl From<Reclaimable> for hfc_reclaimable {
    fn from(Reclaimable { detached_bytes, partial_bytes, unlinked_bytes, duplicate_bytes }: Reclaimable) -> Self {
        Self { detached_bytes, partial_bytes, unlinked_bytes, duplicate_bytes }
    }
}

/// Where a revision lies in the scan, and where its files start in the list of all.
struct Place {
    repo: usize,
    revision: usize,
    first_file: usize,
}

/// Each table is made when it is first asked for.
#[derive(Default)]
pub(super) struct ScanRows {
    places: Vec<Place>,
    file_count: usize,
    repos: OnceLock<Table<hfc_repo_info>>,
    revisions: OnceLock<Table<hfc_revision_info>>,
    refs: OnceLock<Table<hfc_ref_info>>,
    leftovers: OnceLock<Table<hfc_leftover>>,
    warnings: OnceLock<Table<hfc_warning>>,
    /// The few strings of files that the scan does not hold in C's form.
    interned: Mutex<HashMap<Vec<u8>, CString>>,
}

/// Sorts a repo's refs by commit, so that those of one revision are adjacent.
fn refs_by_commit(info: &RepoInfo) -> Vec<&RefInfo> {
    let mut refs: Vec<_> = info.refs().iter().collect();
    refs.sort_by_key(|found| &found.commit);
    refs
}

impl ScanRows {
    pub fn new(scan: &Scan) -> Self {
        let mut rows = Self::default();
        for (repo, info) in scan.repos().iter().enumerate() {
            for (revision, found) in info.revisions().iter().enumerate() {
                rows.places.push(Place { repo, revision, first_file: rows.file_count });
                rows.file_count += found.files().len();
            }
        }
        rows
    }

    pub fn repos(&self, scan: &Scan) -> &Table<hfc_repo_info> {
        let (mut revisions, mut refs) = (0, 0);
        let row = |info: &RepoInfo, strings: &mut Strings| {
            let (first_revision, first_ref) = (revisions, refs);
            revisions += info.revisions().len();
            refs += info.refs().len();
            hfc_repo_info {
                repo_id: strings.text(info.repo().id()),
                path: strings.path(info.path()),
                size: info.size(),
                last_accessed_ns: nanoseconds(info.last_accessed()),
                last_modified_ns: nanoseconds(info.last_modified()),
                file_count: info.file_count(),
                first_revision,
                revision_count: info.revisions().len(),
                first_ref,
                ref_count: info.refs().len(),
                repo_type: RepoTypes::encode(info.repo().repo_type()),
            }
        };
        self.repos.get_or_init(|| Table::new(scan.repos(), row))
    }

    pub fn revisions(&self, scan: &Scan) -> &Table<hfc_revision_info> {
        let mut refs = Vec::new();
        let row = |place: &Place, strings: &mut Strings| {
            let info = &scan.repos()[place.repo];
            let revision = &info.revisions()[place.revision];
            if place.revision == 0 {
                refs = refs_by_commit(info);
            }
            let refs_before = refs.partition_point(|found| found.commit.as_str() < revision.commit());
            hfc_revision_info {
                commit: strings.text(revision.commit()),
                path: revision.folder.as_c_str().as_ptr(),
                size: revision.size(),
                last_accessed_ns: nanoseconds(revision.last_accessed()),
                last_modified_ns: nanoseconds(revision.last_modified()),
                repo_index: place.repo,
                first_file: place.first_file,
                file_count: revision.files().len(),
                first_ref: self.repos(scan).rows[place.repo].first_ref + refs_before,
                ref_count: revision.refs().len(),
                is_detached: revision.is_detached(),
            }
        };
        self.revisions.get_or_init(|| Table::new(&self.places, row))
    }

    pub fn refs(&self, scan: &Scan) -> &Table<hfc_ref_info> {
        self.refs.get_or_init(|| Table::new(scan.repos().iter().flat_map(refs_by_commit), hfc_ref_info::new))
    }

    pub fn warnings(&self, scan: &Scan) -> &Table<hfc_warning> {
        self.warnings.get_or_init(|| Table::new(scan.warnings(), hfc_warning::new))
    }

    pub fn leftovers(&self, scan: &Scan) -> &Table<hfc_leftover> {
        self.leftovers.get_or_init(|| {
            Table::new(scan.leftovers(), |leftover, strings| {
                let (repo_type, repo_id) = strings.repo(leftover.repo.as_ref());
                let (last_modified_ns, kind) =
                    (nanoseconds(leftover.last_modified), LeftoverKinds::encode(leftover.kind));
                hfc_leftover {
                    path: strings.path(&leftover.path),
                    repo_id,
                    size: leftover.size,
                    last_modified_ns,
                    repo_type,
                    kind,
                }
            })
        })
    }

    pub fn files<'a>(&'a self, scan: &'a Scan, first: usize) -> impl ExactSizeIterator<Item = hfc_file_info> {
        let start = self.places.partition_point(|place| place.first_file <= first).saturating_sub(1);
        let mut files = self.places[start..].iter().zip(start..).flat_map(move |(place, index)| {
            let revision: &RevisionInfo = &scan.repos()[place.repo].revisions()[place.revision];
            let entries = revision.files.get(first.saturating_sub(place.first_file)..).unwrap_or_default();
            entries.iter().map(move |entry| self.file(FileInfo { revision, entry }, index))
        });
        (first..self.file_count).map(move |_| files.next().expect("the revisions have this many files"))
    }

    fn intern(&self, text: &std::path::Path) -> *const c_char {
        let mut interned = locked(&self.interned);
        interned.entry(text.as_os_str().as_encoded_bytes().to_vec()).or_insert_with(|| c_path(text)).as_ptr()
    }

    fn file(&self, file: FileInfo, revision_index: usize) -> hfc_file_info {
        let (folder, name) = file.blob_location();
        let (mut blob_folder, mut blob_name) = (folder.as_c_str().as_ptr(), name.as_c_str().as_ptr());
        let mut etag = if file.blob().is_some_and(|blob| blob.has_etag()) { blob_name } else { null() };
        if file.route().is_some() {
            let target = name.as_path();
            blob_folder = self.intern(target.parent().unwrap_or(target));
            blob_name = self.intern(target.file_name().unwrap_or_default().as_ref());
            etag = file.etag().map_or(null(), |etag| self.intern(etag.as_str().as_ref()));
        }
        hfc_file_info {
            folder: file.revision.folder.as_c_str().as_ptr(),
            name: file.entry.name.as_c_str().as_ptr(),
            blob_folder,
            blob_name,
            etag,
            xet_hash: file.xet_hash().map_or(null(), |hash| self.intern(hash.as_str().as_ref())),
            size: file.size(),
            last_accessed_ns: file.stat().accessed,
            last_modified_ns: file.stat().modified,
            revision_index,
            is_copy: file.is_copy(),
        }
    }
}
