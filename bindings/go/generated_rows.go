// Code generated from src/ffi by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

import (
	"time"
)

// ModelFile is one file of a model.
type ModelFile struct {
	// Its path in the repo.
	Name string
	// Where it is, or will be.
	Path string
	// Its size in bytes. For a missing file it is 0, except in a list of what a repo offers.
	Size int64
	// What it is to the model.
	Role FileRole
	// Whether the snapshot has it.
	Cached bool
}

func goModelFile(row *C.hfc_model_file) (v ModelFile) {
	v.Name = C.GoString(row.name)
	v.Path = C.GoString(row.path)
	v.Size = goSize(row.size)
	v.Role = FileRole(row.role)
	v.Cached = bool(row.is_cached)
	return v
}

// ModelFacts is what a model's headers and config say about it.
type ModelFacts struct {
	// Such as "llama" or "bert", or empty if its files do not say.
	Architecture string
	// Such as "Q4_K_M", "awq 4-bit" or "BF16", or empty if its files do not say.
	Quantization string
	// The elements of all tensors in all shards, or 0 if they cannot be counted.
	Parameters int64
	// The most tokens that it was trained for, or 0 if its files do not say.
	ContextLength int64
	// Its format. Only the header tells some MLX models from other safetensors.
	Format ModelFormat
	// Why its config gave no facts, with that file's path. Otherwise empty.
	Warning string
}

func goModelFacts(row *C.hfc_model_facts) (v ModelFacts) {
	v.Architecture = C.GoString(row.architecture)
	v.Quantization = C.GoString(row.quantization)
	v.Parameters = goSize(row.parameters)
	v.ContextLength = goSize(row.context_length)
	v.Format = ModelFormat(row.format)
	v.Warning = C.GoString(row.warning)
	return v
}

// Leftover is a file that no revision uses.
type Leftover struct {
	// The file.
	Path string
	// The repo that it is in, or empty.
	Repo Repo
	// The size of its content in bytes.
	Size int64
	// When it was last written.
	LastModified time.Time
	// Why no revision uses it.
	Kind LeftoverKind
}

func goLeftover(row *C.hfc_leftover) (v Leftover) {
	v.Path = C.GoString(row.path)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Size = goSize(row.size)
	v.LastModified = goTime(row.last_modified_ns)
	v.Kind = LeftoverKind(row.kind)
	return v
}

// Warning is a problem with one entry of the cache.
type Warning struct {
	// The file or folder that has the problem.
	Path string
	// A sentence that names the path and the cause.
	Message string
	// The repo that it is in, or empty.
	Repo Repo
	// What is wrong.
	Kind WarningKind
}

func goWarning(row *C.hfc_warning) (v Warning) {
	v.Path = C.GoString(row.path)
	v.Message = C.GoString(row.message)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Kind = WarningKind(row.kind)
	return v
}

// Reclaimable is an estimate of the bytes that could be freed. A plan gives the exact figure, after its safety
// checks.
type Reclaimable struct {
	// Bytes that only detached revisions use. A prune frees them.
	DetachedBytes int64
	// Partial downloads, in progress or not. A prune frees the abandoned ones.
	PartialBytes int64
	// Unlinked blobs and unused shared files. A prune frees them.
	UnlinkedBytes int64
	// Extra copies of large blobs that several repos hold under the same etag. A dedupe frees them.
	DuplicateBytes int64
}

func goReclaimable(row *C.hfc_reclaimable) (v Reclaimable) {
	v.DetachedBytes = goSize(row.detached_bytes)
	v.PartialBytes = goSize(row.partial_bytes)
	v.UnlinkedBytes = goSize(row.unlinked_bytes)
	v.DuplicateBytes = goSize(row.duplicate_bytes)
	return v
}

// File is a file that is in the cache.
type File struct {
	// The path to open, which is under snapshots/.
	Path string
	// The blob that the file links to, or the file's own path for a copy.
	BlobPath string
	// The commit that it belongs to.
	Commit string
	// The file's etag, which names its blob. Empty for a copy.
	ETag string
	// Its size in bytes.
	Size int64
}

func goFile(row *C.hfc_cached_file) (v File) {
	v.Path = C.GoString(row.path)
	v.BlobPath = C.GoString(row.blob_path)
	v.Commit = C.GoString(row.commit)
	v.ETag = C.GoString(row.etag)
	v.Size = goSize(row.size)
	return v
}

// Ref is a branch or a tag, and the commit that it points at.
type Ref struct {
	// The ref's name, such as "main" or "refs/pr/1".
	Name string
	// The commit. Its snapshot may be missing.
	Commit string
}

func goRef(row *C.hfc_ref_info) (v Ref) {
	v.Name = C.GoString(row.name)
	v.Commit = C.GoString(row.commit)
	return v
}

// Progress is the progress of a call. A download's counts never go back. Other calls count each stage from
// zero.
type Progress struct {
	// Bytes read, written or freed so far.
	DoneBytes int64
	// The total number of bytes.
	TotalBytes int64
	// Files or steps finished so far.
	DoneItems int64
	// The total number of files or steps.
	TotalItems int64
	// Bytes that a download has received. Its speed is how fast this grows.
	NetworkBytes int64
	// The part of done_bytes that a download found on disk.
	FoundBytes int64
	// The file that the phase is about, as a path in the repo, or empty.
	File string
	// What the call is doing.
	Phase Phase
	// The bytes that a download has copied from an old version. They are among those found. This count alone goes
	// back, when the hash shows that some must be fetched after all.
	CopiedBytes int64
}

func goProgress(row *C.hfc_progress) (v Progress) {
	v.DoneBytes = goSize(row.done_bytes)
	v.TotalBytes = goSize(row.total_bytes)
	v.DoneItems = goSize(row.done_items)
	v.TotalItems = goSize(row.total_items)
	v.NetworkBytes = goSize(row.network_bytes)
	v.FoundBytes = goSize(row.found_bytes)
	v.File = C.GoString(row.filename)
	v.Phase = Phase(row.phase)
	v.CopiedBytes = goSize(row.copied_bytes)
	return v
}

// Notice is something that a call did other than asked, and that the user may want to know. It is no failure.
type Notice struct {
	// A sentence for people.
	Message string
	// The file concerned, as a path in the repo, or empty.
	Filename string
	// What it is about.
	Kind NoticeKind
	// The bytes that were reused, or 0 in a notice of another kind.
	Bytes int64
}

func goNotice(row *C.hfc_notice) (v Notice) {
	v.Message = C.GoString(row.message)
	v.Filename = C.GoString(row.filename)
	v.Kind = NoticeKind(row.kind)
	v.Bytes = goSize(row.bytes)
	return v
}

// ByteRange is some bytes of a file that follow each other.
type ByteRange struct {
	// Where they start.
	Offset int64
	// How many they are.
	Size int64
}

func goByteRange(row *C.hfc_byte_range) (v ByteRange) {
	v.Offset = goSize(row.offset)
	v.Size = goSize(row.size)
	return v
}

// TreeEntry is one file of a commit, as the Hub lists it.
type TreeEntry struct {
	// The file's path in the repo.
	Name string
	// The git blob's hash. For a large file, that blob is the LFS pointer.
	BlobID string
	// The SHA-256 of a large file, or empty.
	LFSSHA256 string
	// The Xet hash that the Hub gives, or empty.
	XetHash string
	// The file's etag: lfs_sha256 if it has one, and otherwise blob_id.
	ETag string
	// The size of the content in bytes.
	Size int64
}

func goTreeEntry(row *C.hfc_tree_entry) (v TreeEntry) {
	v.Name = C.GoString(row.name)
	v.BlobID = C.GoString(row.blob_id)
	v.LFSSHA256 = C.GoString(row.lfs_sha256)
	v.XetHash = C.GoString(row.xet_hash)
	v.ETag = C.GoString(row.etag)
	v.Size = goSize(row.size)
	return v
}

// DownloadFile is one file of a download.
type DownloadFile struct {
	// The file's path in the repo.
	Name string
	// The name of its blob.
	ETag string
	// The Xet hash that the Hub gives, or empty.
	XetHash string
	// The size of the content in bytes.
	Size int64
	// The bytes still to fetch. Content that several files share counts for the first of them.
	NeededBytes int64
	// Whether it is in the snapshot. If not, it needs a write, even when that needs no bytes.
	Stored bool
	// The part of needed_bytes that a Hub's estimate expects to come over the network. An old version has the
	// rest.
	ExpectedBytes int64
}

func goDownloadFile(row *C.hfc_download_file) (v DownloadFile) {
	v.Name = C.GoString(row.name)
	v.ETag = C.GoString(row.etag)
	v.XetHash = C.GoString(row.xet_hash)
	v.Size = goSize(row.size)
	v.NeededBytes = goSize(row.needed_bytes)
	v.Stored = bool(row.is_stored)
	v.ExpectedBytes = goSize(row.expected_bytes)
	return v
}

// KeepInfo is something that is kept.
type KeepInfo struct {
	// As [Cache.Unkeep] and hfc_targets_add take it.
	Target string
}

func goKeepInfo(row *C.hfc_keep_info) (v KeepInfo) {
	v.Target = C.GoString(row.target)
	return v
}

// Item is one thing that a plan changes or keeps, with the reason.
type Item struct {
	// The file or folder.
	Path string
	// The repo that it is in, or empty. For a shared file, the repo whose removal frees it.
	Repo Repo
	// The revision that it is in, or empty. For a ref, a blob or a shared file, the revision that it is removed
	// with.
	Commit string
	// The reason in a few words, such as "least recently used".
	ReasonText string
	// More about the reason, to show to the user. It may be empty.
	Detail string
	// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
	FreedBytes int64
	// The kind of thing that it is.
	Kind ItemKind
	// What is done to it.
	Action Action
	// Why it is changed or kept.
	Reason Reason
	// Whether it is a detached revision with a file that no other revision of its repo has.
	LastCopy bool
	// In a copy or a move, the bytes that this item takes in the other cache.
	NeededBytes int64
}

func goItem(row *C.hfc_item) (v Item) {
	v.Path = C.GoString(row.path)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Commit = C.GoString(row.commit)
	v.ReasonText = C.GoString(row.reason_text)
	v.Detail = C.GoString(row.detail)
	v.FreedBytes = goSize(row.freed_bytes)
	v.Kind = ItemKind(row.kind)
	v.Action = Action(row.action)
	v.Reason = Reason(row.reason)
	v.LastCopy = bool(row.is_last_copy)
	v.NeededBytes = goSize(row.needed_bytes)
	return v
}

// Removed is a model that a plan removes from one revision, or a revision that has none.
type Removed struct {
	// The model's name, or empty for a revision that has none.
	Model string
	// Its repo.
	Repo Repo
	// The revision.
	Commit string
	// The bytes of its files. Those that something else uses are not freed.
	Size int64
	// When it was last used.
	LastUsed time.Time
	// Whether another version of the model stays.
	OldVersion bool
}

func goRemoved(row *C.hfc_removed) (v Removed) {
	v.Model = C.GoString(row.model)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Commit = C.GoString(row.commit)
	v.Size = goSize(row.size)
	v.LastUsed = goTime(row.last_used_ns)
	v.OldVersion = bool(row.is_old_version)
	return v
}

// UpdateInfo is a model, or the other files of a repo, that upstream no longer has as they are held.
type UpdateInfo struct {
	// The model's name, or empty for the files that belong to no model, as in a dataset.
	Model string
	// The repo.
	Repo Repo
	// The ref that was compared.
	RefName string
	// The revision that holds it now.
	OldCommit string
	// The commit that the ref names upstream, or empty when that is unavailable.
	NewCommit string
	// What has changed or is gone, for people.
	Detail string
	// The bytes to fetch. A projector that several models use counts for the first of them.
	DownloadBytes int64
	// How it differs.
	State UpdateState
	// The part of download_bytes that a check expects to come over the network. The old version has the rest.
	ExpectedBytes int64
}

func goUpdateInfo(row *C.hfc_update_info) (v UpdateInfo) {
	v.Model = C.GoString(row.model)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.RefName = C.GoString(row.ref_name)
	v.OldCommit = C.GoString(row.old_commit)
	v.NewCommit = C.GoString(row.new_commit)
	v.Detail = C.GoString(row.detail)
	v.DownloadBytes = goSize(row.download_bytes)
	v.State = UpdateState(row.state)
	v.ExpectedBytes = goSize(row.expected_bytes)
	return v
}

// JobResult is what a job has done.
type JobResult struct {
	// After a pull, what to give the model's loader. Otherwise empty.
	Path string
	// After an update, the bytes that removing the old versions has freed.
	FreedBytes int64
	// After a pull, whether the model differs from what the cache would have given before. If so, load it again.
	New bool
	// After a pull, whether this is the cached model, since the Hub's could not be had.
	Fallback bool
}

func goJobResult(row *C.hfc_job_result) (v JobResult) {
	v.Path = C.GoString(row.path)
	v.FreedBytes = goSize(row.freed_bytes)
	v.New = bool(row.is_new)
	v.Fallback = bool(row.is_fallback)
	return v
}

// Check is the result for one verified file.
type Check struct {
	// The file.
	Path string
	// Its path in the repo. Empty for a blob or a shared file that no revision uses.
	Name string
	// The repo that it is in, or empty.
	Repo Repo
	// The revision that it is in, or empty.
	Commit string
	// For a corrupt file, the hash or size that it should have. Otherwise empty.
	Expected string
	// For a corrupt file, the hash or size that it has. Otherwise empty.
	Actual string
	// The cause, to show to the user. Empty for a good file.
	Detail string
	// Its size in bytes.
	Size int64
	// What was found.
	State CheckState
	// Whether there is a tree, and the tree lacks this file.
	Unlisted bool
}

func goCheck(row *C.hfc_check) (v Check) {
	v.Path = C.GoString(row.path)
	v.Name = C.GoString(row.name)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Commit = C.GoString(row.commit)
	v.Expected = C.GoString(row.expected)
	v.Actual = C.GoString(row.actual)
	v.Detail = C.GoString(row.detail)
	v.Size = goSize(row.size)
	v.State = CheckState(row.state)
	v.Unlisted = bool(row.is_unlisted)
	return v
}

// Duplicate is a file outside the cache that has the same bytes as one inside, and takes space of its own.
type Duplicate struct {
	// The file outside.
	Path string
	// A repo that has the same bytes.
	Repo Repo
	// That repo's file, under snapshots/.
	CachedPath string
	// The size in bytes.
	Size int64
}

func goDuplicate(row *C.hfc_duplicate) (v Duplicate) {
	v.Path = C.GoString(row.path)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.CachedPath = C.GoString(row.cached_path)
	v.Size = goSize(row.size)
	return v
}

// FolderUsage is a folder and its disk usage. Links are not followed.
type FolderUsage struct {
	// "library/namespace/subfolder" for assets, and the environment for Xet.
	Name string
	// The folder.
	Path string
	// The bytes of its files.
	Size int64
	// When any of its files was last written.
	LastModified time.Time
	// How many files it holds.
	FileCount int
}

func goFolderUsage(row *C.hfc_folder_usage) (v FolderUsage) {
	v.Name = C.GoString(row.name)
	v.Path = C.GoString(row.path)
	v.Size = goSize(row.size)
	v.LastModified = goTime(row.last_modified_ns)
	v.FileCount = int(row.file_count)
	return v
}

// ModelInfo is the files of one revision that load together.
type ModelInfo struct {
	// The name that it is listed under, such as "org/name:Q4_K_M". Every call that takes a model takes it.
	Name string
	// What to give the loader: the first GGUF shard, ONNX graph or Core ML package, a file that is a model by
	// itself, or else the model's folder. Empty unless the model is complete.
	Path string
	// Its projector, if it has one and that is cached. Otherwise empty.
	Projector string
	// Why it cannot be loaded, with the missing files or the names that are cached. Empty when it is complete.
	Problem string
	// Its repo.
	Repo Repo
	// The commit that all its files come from. Empty when it was not found.
	Commit string
	// The bytes of its files.
	Size int64
	// In a list of the cache: the bytes that removing it would free.
	FreedBytes int64
	// In a list of what a repo offers: the bytes to fetch.
	DownloadBytes int64
	// In a list of the cache: when it was last used. Otherwise 0.
	LastUsed time.Time
	// Its files.
	Files []ModelFile
	// How much of it is cached.
	State ModelState
	// Its format, as far as names tell.
	Format ModelFormat
	// Whether it comes from another revision than the one that was asked for, which does not hold it whole.
	Fallback bool
	// In a list of the cache: the id of the paused or running download of it, or of its next version. Otherwise
	// empty.
	DownloadID string
	// The bytes that this download has so far. download_bytes has the rest.
	HeldBytes int64
	// Whether some program is at that download right now.
	Downloading bool
	// In a list of the cache: whether a program has a lease on it.
	InUse bool
	// In a list of the cache: whether it is kept.
	Kept bool
	// Its name with a tag, which means this model alone where a name with none would mean its repo.
	TaggedName string
}

func goModelInfo(row *C.hfc_model_info, files []ModelFile) (v ModelInfo) {
	v.Name = C.GoString(row.name)
	v.Path = C.GoString(row.path)
	v.Projector = C.GoString(row.projector_path)
	v.Problem = C.GoString(row.problem)
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Commit = C.GoString(row.commit)
	v.Size = goSize(row.size)
	v.FreedBytes = goSize(row.freed_bytes)
	v.DownloadBytes = goSize(row.download_bytes)
	v.LastUsed = goTime(row.last_used_ns)
	v.Files = part(files, row.first_file, row.file_count)
	v.State = ModelState(row.state)
	v.Format = ModelFormat(row.format)
	v.Fallback = bool(row.is_fallback)
	v.DownloadID = C.GoString(row.download_id)
	v.HeldBytes = goSize(row.held_bytes)
	v.Downloading = bool(row.is_downloading)
	v.InUse = bool(row.is_in_use)
	v.Kept = bool(row.is_kept)
	v.TaggedName = C.GoString(row.tagged_name)
	return v
}

// RevisionInfo is one snapshot of a repo.
type RevisionInfo struct {
	// The snapshot's name: its commit, unless a client named it otherwise.
	Commit string
	// Its folder.
	Path string
	// The bytes of its files, with each blob counted once. Other revisions may share them.
	Size int64
	// When any of its files was last read.
	LastAccessed time.Time
	// When any of its files was last written.
	LastModified time.Time
	// Its files.
	Files []FileInfo
	// Its refs.
	Refs []Ref
	// Whether it is a commit that no ref points at.
	Detached bool
}

func goRevisionInfo(row *C.hfc_revision_info, files []FileInfo, refs []Ref) (v RevisionInfo) {
	v.Commit = C.GoString(row.commit)
	v.Path = C.GoString(row.path)
	v.Size = goSize(row.size)
	v.LastAccessed = goTime(row.last_accessed_ns)
	v.LastModified = goTime(row.last_modified_ns)
	v.Files = part(files, row.first_file, row.file_count)
	v.Refs = part(refs, row.first_ref, row.ref_count)
	v.Detached = bool(row.is_detached)
	return v
}

// RepoInfo is one repo in the cache.
type RepoInfo struct {
	// "name" or "org/name".
	Repo Repo
	// Its folder.
	Path string
	// The bytes of its revisions' files, with each blob counted once. With no revision, the bytes of its blobs. A
	// shared file counts in every repo that uses it.
	Size int64
	// When any of its files was last read.
	LastAccessed time.Time
	// When any of its files was last written.
	LastModified time.Time
	// How many distinct blobs and copies size counts.
	FileCount int
	// Its revisions.
	Revisions []RevisionInfo
	// Its refs.
	Refs []Ref
}

func goRepoInfo(row *C.hfc_repo_info, revisions []RevisionInfo, refs []Ref) (v RepoInfo) {
	v.Repo = goRepo(row.repo_type, row.repo_id)
	v.Path = C.GoString(row.path)
	v.Size = goSize(row.size)
	v.LastAccessed = goTime(row.last_accessed_ns)
	v.LastModified = goTime(row.last_modified_ns)
	v.FileCount = int(row.file_count)
	v.Revisions = part(revisions, row.first_revision, row.revision_count)
	v.Refs = part(refs, row.first_ref, row.ref_count)
	return v
}
