// Code generated from src/ffi by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

import (
	"slices"
	"time"
)

// Cache is an open Hub cache. It keeps no state about the contents, so every call sees what is on disk.
type Cache struct {
	// What Root returns.
	root string

	handle *handle[*C.hfc_cache]
}

func takeCache(out *C.hfc_cache) *Cache {
	v := &Cache{}
	v.root = C.GoString(C.hfc_cache_root(out))
	v.handle = newHandle(v, out, func(p *C.hfc_cache) { C.hfc_cache_free(p) })
	return v
}

// Root returns the absolute path of the folder that holds the repos.
func (v *Cache) Root() string {
	return v.root
}

func (v *Cache) toC(x *call) *C.hfc_cache {
	if v == nil {
		x.refuse("the cache is nil")
	}
	return v.handle.use(x, v, "cache")
}

// Close ends it, once the calls in progress are done. What it gave stays usable. It returns nil.
func (v *Cache) Close() error {
	v.handle.close()
	return nil
}

// Snapshot is a revision's folder, and which files it lacks.
type Snapshot struct {
	// The folder: snapshots/<commit>.
	Path string
	// The commit.
	Commit string
	// Whether it has all of the selected files.
	Completeness Completeness
	// Each selected file that the snapshot lacks, in sorted order.
	MissingFiles []string
}

func takeSnapshot(out *C.hfc_snapshot) Snapshot {
	defer C.hfc_snapshot_free(out)
	var info C.hfc_snapshot_info
	C.hfc_snapshot_copy_info(out, &info, C.sizeof_hfc_snapshot_info)
	v := Snapshot{}
	v.Path = C.GoString(info.path)
	v.Commit = C.GoString(info.commit)
	v.Completeness = Completeness(info.completeness)
	v.MissingFiles = copyStrings(func(i C.size_t) *C.char { return C.hfc_snapshot_missing_file(out, i) })
	return v
}

// Pin is a revision that was resolved to a commit once, so that many files come from that commit even if the
// ref moves.
type Pin struct {
	// What Repo returns.
	repo Repo
	// What Requested returns.
	requested string
	// What Commit returns.
	commit string
	// What Source returns.
	source PinSource

	handle *handle[*C.hfc_pin]
}

func takePin(out *C.hfc_pin) *Pin {
	var info C.hfc_pin_info
	C.hfc_pin_copy_info(out, &info, C.sizeof_hfc_pin_info)
	v := &Pin{}
	v.repo = goRepo(info.repo_type, info.repo_id)
	v.requested = C.GoString(info.requested)
	v.commit = C.GoString(info.commit)
	v.source = PinSource(info.source)
	v.handle = newHandle(v, out, func(p *C.hfc_pin) { C.hfc_pin_free(p) })
	return v
}

// Repo returns the repo that the pin was made for.
func (v *Pin) Repo() Repo {
	return v.repo
}

// Requested returns the ref or commit that was asked for.
func (v *Pin) Requested() string {
	return v.requested
}

// Commit returns the pinned commit. Give it as the revision to a call that takes no pin.
func (v *Pin) Commit() string {
	return v.commit
}

// Source returns where the commit came from.
func (v *Pin) Source() PinSource {
	return v.source
}

func (v *Pin) toC(x *call) *C.hfc_pin {
	if v == nil {
		x.refuse("the pin is nil")
	}
	return v.handle.use(x, v, "pin")
}

func takeRefList(out *C.hfc_ref_list) []Ref {
	defer C.hfc_ref_list_free(out)
	refRows := copyRows(goRef, func(first C.size_t, rows *C.hfc_ref_info, count, size C.size_t) C.size_t {
		return C.hfc_ref_list_copy(out, first, rows, count, size)
	})
	return refRows
}

// Hold is protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is
// freed.
type Hold struct {
	handle *handle[*C.hfc_hold]
}

func takeHold(out *C.hfc_hold) *Hold {
	v := &Hold{}
	v.handle = newHandle(v, out, func(p *C.hfc_hold) { C.hfc_hold_free(p) })
	return v
}

func (v *Hold) toC(x *call) *C.hfc_hold {
	if v == nil {
		x.refuse("the hold is nil")
	}
	return v.handle.use(x, v, "hold")
}

// Close ends it, once the calls in progress are done. What it gave stays usable. It returns nil.
func (v *Hold) Close() error {
	v.handle.close()
	return nil
}

// Hub is a client of the Hub that downloads into one cache. Any number of threads may use it at once.
//
// Its calls may also fail with [ErrOffline], [ErrNetwork], [ErrBadReply], [ErrUnauthorized], [ErrGatedRepo],
// [ErrRepoNotFound] and [ErrRevisionNotFound].
type Hub struct {
	// What Endpoint returns.
	endpoint string
	// What Offline returns.
	isOffline bool
	// What HasToken returns.
	hasToken bool

	handle *handle[*C.hfc_hub]
}

func takeHub(out *C.hfc_hub) *Hub {
	var info C.hfc_hub_info
	C.hfc_hub_copy_info(out, &info, C.sizeof_hfc_hub_info)
	v := &Hub{}
	v.endpoint = C.GoString(info.endpoint)
	v.isOffline = bool(info.is_offline)
	v.hasToken = bool(info.has_token)
	v.handle = newHandle(v, out, func(p *C.hfc_hub) { C.hfc_hub_free(p) })
	return v
}

// Endpoint returns the Hub's address, with no trailing "/" and no password.
func (v *Hub) Endpoint() string {
	return v.endpoint
}

// Offline returns whether it answers from the cache alone.
func (v *Hub) Offline() bool {
	return v.isOffline
}

// HasToken returns whether it has a token to send.
func (v *Hub) HasToken() bool {
	return v.hasToken
}

func (v *Hub) toC(x *call) *C.hfc_hub {
	if v == nil {
		x.refuse("the hub is nil")
	}
	return v.handle.use(x, v, "hub")
}

// Close ends it, once the calls in progress are done. What it gave stays usable. It returns nil.
func (v *Hub) Close() error {
	v.handle.close()
	return nil
}

// Download is the files of one commit that somebody wants. An estimate has every selected file. A listed
// download has those that were missing when it began, or are now.
type Download struct {
	// Names it in every process. The same selection of the same commit has the same id.
	ID string
	// The repo's id.
	Repo Repo
	// The commit, or empty for another client's partial that no cached tree names.
	Commit string
	// The ref that is moved at the end, or empty.
	RefName string
	// The bytes that need no fetching: finished files, content that the cache has, and partial downloads.
	HeldBytes int64
	// The bytes still to fetch.
	NeededBytes int64
	// The free space on the cache's disk. Where the system does not tell, it is the highest number.
	FreeBytes int64
	// When it last made progress.
	LastModified time.Time
	// Whether this library has a record of it. If not, it is an estimate or another client's partial.
	Recorded bool
	// Whether some program is writing one of its files right now.
	Active bool
	// The part of needed_bytes that a Hub's estimate expects to come over the network. An old version has the
	// rest.
	ExpectedBytes int64
	// The files of the download.
	Files []DownloadFile

	handle *handle[*C.hfc_download]
}

func takeDownload(out *C.hfc_download) *Download {
	downloadFileRows := copyRows(goDownloadFile, func(first C.size_t, rows *C.hfc_download_file, count, size C.size_t) C.size_t {
		return C.hfc_download_copy_files(out, first, rows, count, size)
	})
	var info C.hfc_download_info
	C.hfc_download_copy_info(out, &info, C.sizeof_hfc_download_info)
	v := &Download{}
	v.ID = C.GoString(info.id)
	v.Repo = goRepo(info.repo_type, info.repo_id)
	v.Commit = C.GoString(info.commit)
	v.RefName = C.GoString(info.ref_name)
	v.HeldBytes = goSize(info.held_bytes)
	v.NeededBytes = goSize(info.needed_bytes)
	v.FreeBytes = goSize(info.free_bytes)
	v.LastModified = goTime(info.last_modified_ns)
	v.Recorded = bool(info.is_recorded)
	v.Active = bool(info.is_active)
	v.ExpectedBytes = goSize(info.expected_bytes)
	v.Files = downloadFileRows
	v.handle = newHandle(v, out, func(p *C.hfc_download) { C.hfc_download_free(p) })
	return v
}

func (v *Download) toC(x *call) *C.hfc_download {
	if v == nil {
		x.refuse("the download is nil")
	}
	return v.handle.use(x, v, "download")
}

func takeModelList(out *C.hfc_model_list) []ModelInfo {
	defer C.hfc_model_list_free(out)
	modelFileRows := copyRows(goModelFile, func(first C.size_t, rows *C.hfc_model_file, count, size C.size_t) C.size_t {
		return C.hfc_model_list_copy_files(out, first, rows, count, size)
	})
	modelInfoRows := copyRows(func(row *C.hfc_model_info) ModelInfo { return goModelInfo(row, modelFileRows) }, func(first C.size_t, rows *C.hfc_model_info, count, size C.size_t) C.size_t {
		return C.hfc_model_list_copy(out, first, rows, count, size)
	})
	return modelInfoRows
}

// Lease is keeps removals away from some files, until it is freed.
type Lease struct {
	// What Effective returns.
	isEffective bool

	handle *handle[*C.hfc_lease]
}

func takeLease(out *C.hfc_lease) *Lease {
	v := &Lease{}
	v.isEffective = bool(C.hfc_lease_is_effective(out))
	v.handle = newHandle(v, out, func(p *C.hfc_lease) { C.hfc_lease_free(p) })
	return v
}

// Effective returns false when the lease protects nothing: the cache is read-only or full, or its file system
// has no locks.
func (v *Lease) Effective() bool {
	return v.isEffective
}

func (v *Lease) toC(x *call) *C.hfc_lease {
	if v == nil {
		x.refuse("the lease is nil")
	}
	return v.handle.use(x, v, "lease")
}

// Close ends it, once the calls in progress are done. What it gave stays usable. It returns nil.
func (v *Lease) Close() error {
	v.handle.close()
	return nil
}

func takeKeepList(out *C.hfc_keep_list) []KeepInfo {
	defer C.hfc_keep_list_free(out)
	keepInfoRows := copyRows(goKeepInfo, func(first C.size_t, rows *C.hfc_keep_info, count, size C.size_t) C.size_t {
		return C.hfc_keep_list_copy(out, first, rows, count, size)
	})
	return keepInfoRows
}

// Scan is a listing of the cache at one moment.
//
// Repos, revisions, files and refs are four flat lists, in a stable order. A row says where its children are:
// a repo's revisions are the revision_count rows from index first_revision on.
type Scan struct {
	// The bytes of all blobs, copies and shared files, each counted once. Partial downloads are not included.
	SizeOnDisk int64
	// The repos, sorted by type and then by id.
	Repos []RepoInfo
	// The partial downloads, unlinked blobs and unused shared files, sorted by path.
	Leftovers []Leftover
	// The warnings about entries that have a problem, sorted by path.
	Warnings []Warning
	// An estimate of what a prune and a dedupe would free.
	Reclaimable Reclaimable
}

func takeScan(out *C.hfc_scan) *Scan {
	defer C.hfc_scan_free(out)
	fileInfoRows := copyRows(goFileInfo, func(first C.size_t, rows *C.hfc_file_info, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_files(out, first, rows, count, size)
	})
	leftoverRows := copyRows(goLeftover, func(first C.size_t, rows *C.hfc_leftover, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_leftovers(out, first, rows, count, size)
	})
	warningRows := copyRows(goWarning, func(first C.size_t, rows *C.hfc_warning, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_warnings(out, first, rows, count, size)
	})
	refRows := copyRows(goRef, func(first C.size_t, rows *C.hfc_ref_info, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_refs(out, first, rows, count, size)
	})
	revisionInfoRows := copyRows(func(row *C.hfc_revision_info) RevisionInfo { return goRevisionInfo(row, fileInfoRows, refRows) }, func(first C.size_t, rows *C.hfc_revision_info, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_revisions(out, first, rows, count, size)
	})
	repoInfoRows := copyRows(func(row *C.hfc_repo_info) RepoInfo { return goRepoInfo(row, revisionInfoRows, refRows) }, func(first C.size_t, rows *C.hfc_repo_info, count, size C.size_t) C.size_t {
		return C.hfc_scan_copy_repos(out, first, rows, count, size)
	})
	v := &Scan{}
	v.SizeOnDisk = goSize(C.hfc_scan_size_on_disk(out))
	v.Repos = repoInfoRows
	v.Leftovers = leftoverRows
	v.Warnings = warningRows
	var reclaimableRow C.hfc_reclaimable
	C.hfc_scan_copy_reclaimable(out, &reclaimableRow, C.sizeof_hfc_reclaimable)
	v.Reclaimable = goReclaimable(&reclaimableRow)
	return v
}

// Plan is a list of changes to the cache, with reasons. It is immutable, and making one does not change the
// cache.
type Plan struct {
	// What Items returns.
	items []Item
	// What Removed returns.
	removed []Removed
	// What FreedBytes returns.
	freedBytes int64
	// What NeededBytes returns.
	neededBytes int64
	// What SizeAfter returns.
	sizeAfter int64
	// What HasChanges returns.
	hasChanges bool
	// What MeetsCap returns.
	meetsCap bool
	// What DetachedBytes returns.
	detachedBytes int64
	// What LostModels returns.
	lostModels []string

	handle *handle[*C.hfc_plan]
}

func takePlan(out *C.hfc_plan) *Plan {
	itemRows := copyRows(goItem, func(first C.size_t, rows *C.hfc_item, count, size C.size_t) C.size_t {
		return C.hfc_plan_copy_items(out, first, rows, count, size)
	})
	removedRows := copyRows(goRemoved, func(first C.size_t, rows *C.hfc_removed, count, size C.size_t) C.size_t {
		return C.hfc_plan_copy_removed(out, first, rows, count, size)
	})
	var info C.hfc_plan_info
	C.hfc_plan_copy_info(out, &info, C.sizeof_hfc_plan_info)
	v := &Plan{}
	v.items = itemRows
	v.removed = removedRows
	v.freedBytes = goSize(info.freed_bytes)
	v.neededBytes = goSize(info.needed_bytes)
	v.sizeAfter = goSize(info.size_after)
	v.hasChanges = bool(info.has_changes)
	v.meetsCap = bool(info.meets_cap)
	v.detachedBytes = goSize(info.detached_bytes)
	v.lostModels = copyStrings(func(i C.size_t) *C.char { return C.hfc_plan_lost_model(out, i) })
	v.handle = newHandle(v, out, func(p *C.hfc_plan) { C.hfc_plan_free(p) })
	return v
}

// Items returns the items that the plan changes or keeps.
func (v *Plan) Items() []Item {
	return slices.Clone(v.items)
}

// Removed returns the short list to show for a removal or a prune: the models that go, from the least recently
// used.
func (v *Plan) Removed() []Removed {
	return slices.Clone(v.removed)
}

// FreedBytes returns the bytes that it would free. Blobs, copies, shared files and partial downloads count;
// refs and trees do not.
func (v *Plan) FreedBytes() int64 {
	return v.freedBytes
}

// NeededBytes returns the bytes that a copy or a move takes in the other cache.
func (v *Plan) NeededBytes() int64 {
	return v.neededBytes
}

// SizeAfter returns what hfc_scan_size_on_disk will be after it is executed.
func (v *Plan) SizeAfter() int64 {
	return v.sizeAfter
}

// HasChanges returns whether executing it would change anything.
func (v *Plan) HasChanges() bool {
	return v.hasChanges
}

// MeetsCap returns false if a size cap or room was asked for, and removing everything eligible would not meet
// it.
func (v *Plan) MeetsCap() bool {
	return v.meetsCap
}

// DetachedBytes returns for a prune: the bytes that hfc_prune_options_set_detached would free besides.
func (v *Plan) DetachedBytes() int64 {
	return v.detachedBytes
}

// LostModels returns each model that is whole now, and that the plan leaves with no whole copy.
func (v *Plan) LostModels() []string {
	return slices.Clone(v.lostModels)
}

func (v *Plan) toC(x *call) *C.hfc_plan {
	if v == nil {
		x.refuse("the plan is nil")
	}
	return v.handle.use(x, v, "plan")
}

// Report is what executing a plan did.
type Report struct {
	// The plan's items, in the same order. A skipped one has the action [ActionKeep], and its reason says why.
	Items []Item
	// Each command line that fetches what went again, at the same revision.
	UndoCommands []string
	// The bytes that were really freed.
	FreedBytes int64
	// How many items are [ReasonFailed].
	Failures int
	// Whether a cancel left items undone. Planning and executing again finishes the job.
	Canceled bool
	// Whether something that was named stays, as for a lease, or something that was planned is undone.
	Incomplete bool
}

func takeReport(out *C.hfc_report) *Report {
	defer C.hfc_report_free(out)
	itemRows := copyRows(goItem, func(first C.size_t, rows *C.hfc_item, count, size C.size_t) C.size_t {
		return C.hfc_report_copy_items(out, first, rows, count, size)
	})
	var info C.hfc_report_info
	C.hfc_report_copy_info(out, &info, C.sizeof_hfc_report_info)
	v := &Report{}
	v.Items = itemRows
	v.UndoCommands = copyStrings(func(i C.size_t) *C.char { return C.hfc_report_undo_command(out, i) })
	v.FreedBytes = goSize(info.freed_bytes)
	v.Failures = int(info.failure_count)
	v.Canceled = bool(info.is_cancelled)
	v.Incomplete = !bool(info.is_complete)
	return v
}

// Updates is what differs from upstream.
type Updates struct {
	// The differences: one for each model, or repo without one.
	All []UpdateInfo
	// Each file that the new revision needs, changed or not, after [Cache.UpdatesInTree].
	Files []string

	handle *handle[*C.hfc_update_list]
}

func takeUpdates(out *C.hfc_update_list) *Updates {
	updateInfoRows := copyRows(goUpdateInfo, func(first C.size_t, rows *C.hfc_update_info, count, size C.size_t) C.size_t {
		return C.hfc_update_list_copy(out, first, rows, count, size)
	})
	v := &Updates{}
	v.All = updateInfoRows
	v.Files = copyStrings(func(i C.size_t) *C.char { return C.hfc_update_list_file(out, i) })
	v.handle = newHandle(v, out, func(p *C.hfc_update_list) { C.hfc_update_list_free(p) })
	return v
}

func (v *Updates) toC(x *call) *C.hfc_update_list {
	if v == nil {
		x.refuse("the update list is nil")
	}
	return v.handle.use(x, v, "update list")
}

// Verification is what verifying found.
type Verification struct {
	// Whether no file is corrupt or missing.
	Intact bool
	// The bytes that were hashed. Each blob is read once, however many files link it.
	BytesRead int64
	// The checks: one for each file of each revision, then one for each blob or shared file that no revision uses.
	Checks []Check
	// The warnings, as in a scan. They include folders that could not be read.
	Warnings []Warning
	// How many checks found each state.
	Counts map[CheckState]int
}

func takeVerification(out *C.hfc_verification) *Verification {
	defer C.hfc_verification_free(out)
	warningRows := copyRows(goWarning, func(first C.size_t, rows *C.hfc_warning, count, size C.size_t) C.size_t {
		return C.hfc_verification_copy_warnings(out, first, rows, count, size)
	})
	checkRows := copyRows(goCheck, func(first C.size_t, rows *C.hfc_check, count, size C.size_t) C.size_t {
		return C.hfc_verification_copy_checks(out, first, rows, count, size)
	})
	v := &Verification{}
	v.Intact = bool(C.hfc_verification_is_intact(out))
	v.BytesRead = goSize(C.hfc_verification_bytes_read(out))
	v.Checks = checkRows
	v.Warnings = warningRows
	v.Counts = countStates(v.Checks)
	return v
}

// Imported is what an import did.
type Imported struct {
	// The snapshot's folder.
	Path string
	// The revision's commit.
	Commit string
	// The commit that the ref pointed at before the import moved it, or empty.
	PreviousCommit string
	// The total size of the imported files in bytes.
	Size int64
	// How many files the folder had.
	FileCount int
	// Where the commit came from.
	CommitSource CommitSource
	// How many of the files are only pointers of git-lfs. A model that needs one is not complete.
	LFSPointerCount int
}

func takeImported(out *C.hfc_imported) Imported {
	defer C.hfc_imported_free(out)
	var info C.hfc_imported_info
	C.hfc_imported_copy_info(out, &info, C.sizeof_hfc_imported_info)
	v := Imported{}
	v.Path = C.GoString(info.path)
	v.Commit = C.GoString(info.commit)
	v.PreviousCommit = C.GoString(info.previous_commit)
	v.Size = goSize(info.size)
	v.FileCount = int(info.file_count)
	v.CommitSource = CommitSource(info.commit_source)
	v.LFSPointerCount = int(info.lfs_pointer_count)
	return v
}

// Exported is what an export did.
type Exported struct {
	// The revision's commit.
	Commit string
	// The total size of the exported files in bytes.
	Size int64
	// How many of the revision's files are now in the folder.
	FileCount int
	// Each selected file that was not exported because it is not cached, in sorted order.
	MissingFiles []string
}

func takeExported(out *C.hfc_exported) Exported {
	defer C.hfc_exported_free(out)
	var info C.hfc_exported_info
	C.hfc_exported_copy_info(out, &info, C.sizeof_hfc_exported_info)
	v := Exported{}
	v.Commit = C.GoString(info.commit)
	v.Size = goSize(info.size)
	v.FileCount = int(info.file_count)
	v.MissingFiles = copyStrings(func(i C.size_t) *C.char { return C.hfc_exported_missing_file(out, i) })
	return v
}

func takeDuplicateList(out *C.hfc_duplicate_list) []Duplicate {
	defer C.hfc_duplicate_list_free(out)
	duplicateRows := copyRows(goDuplicate, func(first C.size_t, rows *C.hfc_duplicate, count, size C.size_t) C.size_t {
		return C.hfc_duplicate_list_copy(out, first, rows, count, size)
	})
	return duplicateRows
}

func takeUsageList(out *C.hfc_usage_list) []FolderUsage {
	defer C.hfc_usage_list_free(out)
	folderUsageRows := copyRows(goFolderUsage, func(first C.size_t, rows *C.hfc_folder_usage, count, size C.size_t) C.size_t {
		return C.hfc_usage_list_copy(out, first, rows, count, size)
	})
	return folderUsageRows
}

// Hashes is the size of a file, and the hashes that the Hub uses for it.
type Hashes struct {
	// The size in bytes.
	Size int64
	// The git blob SHA-1, which is the etag of a small (not LFS) file in a repo with 40-digit commits.
	GitSHA1 string
	// The plain SHA-256, which is the etag of a large (LFS) file.
	SHA256 string
	// The Xet hash, which is the file's name in the shared store.
	XetHash string
}

func takeHashes(out *C.hfc_hashes) Hashes {
	defer C.hfc_hashes_free(out)
	var info C.hfc_hashes_info
	C.hfc_hashes_copy_info(out, &info, C.sizeof_hfc_hashes_info)
	v := Hashes{}
	v.Size = goSize(info.size)
	v.GitSHA1 = C.GoString(info.git_sha1)
	v.SHA256 = C.GoString(info.sha256)
	v.XetHash = C.GoString(info.xet_hash)
	return v
}
