// Code generated from hfcache.h by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

import "time"

// Ref is a branch or a tag, and the commit that it points at.
type Ref struct {
	// The ref's name, such as "main" or "refs/pr/1".
	Name string
	// The commit. Its snapshot may be missing.
	Commit string
}

func goRef(row *C.hfc_ref_info) Ref {
	return Ref{
		Name:   C.GoString(row.name),
		Commit: C.GoString(row.commit),
	}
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

func goNotice(row *C.hfc_notice) Notice {
	return Notice{
		Message:  C.GoString(row.message),
		Filename: C.GoString(row.filename),
		Kind:     NoticeKind(row.kind),
		Bytes:    goSize(row.bytes),
	}
}

// ByteRange is some bytes of a file that follow each other.
type ByteRange struct {
	// Where they start.
	Offset int64
	// How many they are.
	Size int64
}

func goByteRange(row *C.hfc_byte_range) ByteRange {
	return ByteRange{
		Offset: goSize(row.offset),
		Size:   goSize(row.size),
	}
}

// DownloadInfo is what a download is for, and what it still costs.
type DownloadInfo struct {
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
}

func goDownloadInfo(row *C.hfc_download_info) DownloadInfo {
	return DownloadInfo{
		ID:           C.GoString(row.id),
		Repo:         goRepo(row.repo_type, row.repo_id),
		Commit:       C.GoString(row.commit),
		RefName:      C.GoString(row.ref_name),
		HeldBytes:    goSize(row.held_bytes),
		NeededBytes:  goSize(row.needed_bytes),
		FreeBytes:    goSize(row.free_bytes),
		LastModified: goTime(row.last_modified_ns),
		Recorded:     bool(row.is_recorded),
		Active:       bool(row.is_active),
	}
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
}

func goDownloadFile(row *C.hfc_download_file) DownloadFile {
	return DownloadFile{
		Name:        C.GoString(row.name),
		ETag:        C.GoString(row.etag),
		XetHash:     C.GoString(row.xet_hash),
		Size:        goSize(row.size),
		NeededBytes: goSize(row.needed_bytes),
		Stored:      bool(row.is_stored),
	}
}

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

func goModelFile(row *C.hfc_model_file) ModelFile {
	return ModelFile{
		Name:   C.GoString(row.name),
		Path:   C.GoString(row.path),
		Size:   goSize(row.size),
		Role:   FileRole(row.role),
		Cached: bool(row.is_cached),
	}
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
}

func goModelFacts(row *C.hfc_model_facts) ModelFacts {
	return ModelFacts{
		Architecture:  C.GoString(row.architecture),
		Quantization:  C.GoString(row.quantization),
		Parameters:    goSize(row.parameters),
		ContextLength: goSize(row.context_length),
		Format:        ModelFormat(row.format),
	}
}

// Leftover is a file that no revision uses.
type Leftover struct {
	// Why no revision uses it.
	Kind LeftoverKind
	// The file.
	Path string
	// The repo that it is in, or empty.
	Repo Repo
	// The size of its content in bytes.
	Size int64
	// When it was last written.
	LastModified time.Time
}

func goLeftover(row *C.hfc_leftover) Leftover {
	return Leftover{
		Kind:         LeftoverKind(row.kind),
		Path:         C.GoString(row.path),
		Repo:         goRepo(row.repo_type, row.repo_id),
		Size:         goSize(row.size),
		LastModified: goTime(row.last_modified_ns),
	}
}

// Warning is a problem with one entry of the cache.
type Warning struct {
	// What is wrong.
	Kind WarningKind
	// The file or folder that has the problem.
	Path string
	// The repo that it is in, or empty.
	Repo Repo
	// A sentence that names the path and the cause.
	Message string
}

func goWarning(row *C.hfc_warning) Warning {
	return Warning{
		Kind:    WarningKind(row.kind),
		Path:    C.GoString(row.path),
		Repo:    goRepo(row.repo_type, row.repo_id),
		Message: C.GoString(row.message),
	}
}

// Reclaimable is an estimate of the bytes that could be freed. A plan gives the exact figure, after its safety checks.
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

func goReclaimable(row *C.hfc_reclaimable) Reclaimable {
	return Reclaimable{
		DetachedBytes:  goSize(row.detached_bytes),
		PartialBytes:   goSize(row.partial_bytes),
		UnlinkedBytes:  goSize(row.unlinked_bytes),
		DuplicateBytes: goSize(row.duplicate_bytes),
	}
}

// Item is one thing that a plan changes or keeps, with the reason.
type Item struct {
	// The kind of thing that it is.
	Kind ItemKind
	// What is done to it.
	Action Action
	// Why it is changed or kept.
	Reason Reason
	// The reason in a few words, such as "least recently used".
	ReasonText string
	// More about the reason, to show to the user. It may be empty.
	Detail string
	// The file or folder.
	Path string
	// The repo that it is in, or empty. For a shared file, the repo whose removal frees it.
	Repo Repo
	// The revision that it is in, or empty. For a ref, a blob or a shared file, the revision that it is removed with.
	Commit string
	// The bytes that this item alone frees. A revision's blobs are separate items, so no byte is counted twice.
	FreedBytes int64
	// Whether it is a detached revision with a file that no other revision of its repo has.
	LastCopy bool
	// In a copy or a move, the bytes that this item takes in the other cache.
	NeededBytes int64
}

func goItem(row *C.hfc_item) Item {
	return Item{
		Kind:        ItemKind(row.kind),
		Action:      Action(row.action),
		Reason:      Reason(row.reason),
		ReasonText:  C.GoString(row.reason_text),
		Detail:      C.GoString(row.detail),
		Path:        C.GoString(row.path),
		Repo:        goRepo(row.repo_type, row.repo_id),
		Commit:      C.GoString(row.commit),
		FreedBytes:  goSize(row.freed_bytes),
		LastCopy:    bool(row.is_last_copy),
		NeededBytes: goSize(row.needed_bytes),
	}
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
}

func goUpdateInfo(row *C.hfc_update_info) UpdateInfo {
	return UpdateInfo{
		Model:         C.GoString(row.model),
		Repo:          goRepo(row.repo_type, row.repo_id),
		RefName:       C.GoString(row.ref_name),
		OldCommit:     C.GoString(row.old_commit),
		NewCommit:     C.GoString(row.new_commit),
		Detail:        C.GoString(row.detail),
		DownloadBytes: goSize(row.download_bytes),
		State:         UpdateState(row.state),
	}
}

// Check is the result for one verified file.
type Check struct {
	// What was found.
	State CheckState
	// The file.
	Path string
	// Its path in the repo. Empty for a blob or a shared file that no revision uses.
	Name string
	// The repo that it is in, or empty.
	Repo Repo
	// The revision that it is in, or empty.
	Commit string
	// Its size in bytes.
	Size int64
	// For a corrupt file, the hash or size that it should have. Otherwise empty.
	Expected string
	// For a corrupt file, the hash or size that it has. Otherwise empty.
	Actual string
	// The cause, to show to the user. Empty for a good file.
	Detail string
	// Whether there is a tree, and the tree lacks this file.
	Unlisted bool
}

func goCheck(row *C.hfc_check) Check {
	return Check{
		State:    CheckState(row.state),
		Path:     C.GoString(row.path),
		Name:     C.GoString(row.name),
		Repo:     goRepo(row.repo_type, row.repo_id),
		Commit:   C.GoString(row.commit),
		Size:     goSize(row.size),
		Expected: C.GoString(row.expected),
		Actual:   C.GoString(row.actual),
		Detail:   C.GoString(row.detail),
		Unlisted: bool(row.is_unlisted),
	}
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

func goDuplicate(row *C.hfc_duplicate) Duplicate {
	return Duplicate{
		Path:       C.GoString(row.path),
		Repo:       goRepo(row.repo_type, row.repo_id),
		CachedPath: C.GoString(row.cached_path),
		Size:       goSize(row.size),
	}
}

// FolderUsage is a folder and its disk usage. Links are not followed.
type FolderUsage struct {
	// "library/namespace/subfolder" for assets, and the environment for Xet.
	Name string
	// The folder.
	Path string
	// The bytes of its files.
	Size int64
	// How many files it holds.
	FileCount int
	// When any of its files was last written.
	LastModified time.Time
}

func goFolderUsage(row *C.hfc_folder_usage) FolderUsage {
	return FolderUsage{
		Name:         C.GoString(row.name),
		Path:         C.GoString(row.path),
		Size:         goSize(row.size),
		FileCount:    int(row.file_count),
		LastModified: goTime(row.last_modified_ns),
	}
}
