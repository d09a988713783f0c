// Code generated from src/ffi by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

// ModelState is how much of a model is cached.
type ModelState uint32

// The values of [ModelState].
const (
	// None of its weights is here.
	ModelMiss ModelState = C.HFC_MODEL_MISS
	// All its files are here.
	ModelComplete ModelState = C.HFC_MODEL_COMPLETE
	// It lacks some files.
	ModelIncomplete ModelState = C.HFC_MODEL_INCOMPLETE
)

var modelStateNames = map[ModelState]string{
	ModelMiss:       "miss",
	ModelComplete:   "complete",
	ModelIncomplete: "incomplete",
}

// String returns the name in a few plain words.
func (v ModelState) String() string { return nameOf(modelStateNames, v) }

// ModelFormat is how a model's weights are stored.
type ModelFormat uint32

// The values of [ModelFormat].
const (
	// It is not known, because the model was not found.
	FormatUnknown ModelFormat = C.HFC_FORMAT_UNKNOWN
	// GGUF, for llama.cpp.
	FormatGGUF ModelFormat = C.HFC_FORMAT_GGUF
	// A diffusers pipeline.
	FormatDiffusers ModelFormat = C.HFC_FORMAT_DIFFUSERS
	// Safetensors, in one file or in shards.
	FormatSafetensors ModelFormat = C.HFC_FORMAT_SAFETENSORS
	// Safetensors or NumPy files for Apple's MLX.
	FormatMLX ModelFormat = C.HFC_FORMAT_MLX
	// PyTorch's pickles, which this library never opens.
	FormatPyTorch ModelFormat = C.HFC_FORMAT_PYTORCH
	// ONNX, with its external data.
	FormatONNX ModelFormat = C.HFC_FORMAT_ONNX
	// Core ML packages.
	FormatCoreML ModelFormat = C.HFC_FORMAT_COREML
	// whisper.cpp's files.
	FormatGgml ModelFormat = C.HFC_FORMAT_GGML
	// Any other, such as OpenVINO, TensorFlow or CTranslate2. The model's tag tells which.
	FormatOther ModelFormat = C.HFC_FORMAT_OTHER
)

var modelFormatNames = map[ModelFormat]string{
	FormatUnknown:     "unknown",
	FormatGGUF:        "gguf",
	FormatDiffusers:   "diffusers",
	FormatSafetensors: "safetensors",
	FormatMLX:         "mlx",
	FormatPyTorch:     "pytorch",
	FormatONNX:        "onnx",
	FormatCoreML:      "coreml",
	FormatGgml:        "ggml",
	FormatOther:       "other",
}

// String returns the name in a few plain words.
func (v ModelFormat) String() string { return nameOf(modelFormatNames, v) }

// FileRole is what a file is to its model.
type FileRole uint32

// The values of [FileRole].
const (
	// The weights, or one shard of them.
	RoleWeights FileRole = C.HFC_ROLE_WEIGHTS
	// The projector of a GGUF model that takes images or sound.
	RoleProjector FileRole = C.HFC_ROLE_PROJECTOR
	// Anything else that it loads with, such as a config, an index, a tokenizer or a head.
	RoleSupport FileRole = C.HFC_ROLE_SUPPORT
	// The vocoder or audio tokenizer of a GGUF model that speaks.
	RoleVocoder FileRole = C.HFC_ROLE_VOCODER
)

var fileRoleNames = map[FileRole]string{
	RoleWeights:   "weights",
	RoleProjector: "projector",
	RoleSupport:   "support",
	RoleVocoder:   "vocoder",
}

// String returns the name in a few plain words.
func (v FileRole) String() string { return nameOf(fileRoleNames, v) }

// RepoType is the kind of a repo on the Hub.
type RepoType uint32

// The values of [RepoType].
const (
	// A model.
	RepoModel RepoType = C.HFC_REPO_MODEL
	// A dataset.
	RepoDataset RepoType = C.HFC_REPO_DATASET
	// A Space.
	RepoSpace RepoType = C.HFC_REPO_SPACE
	// A kernel.
	RepoKernel RepoType = C.HFC_REPO_KERNEL
)

var repoTypeNames = map[RepoType]string{
	RepoModel:   "model",
	RepoDataset: "dataset",
	RepoSpace:   "space",
	RepoKernel:  "kernel",
}

// String returns the name in a few plain words.
func (v RepoType) String() string { return nameOf(repoTypeNames, v) }

// WarningKind is what is wrong with an entry of the cache.
type WarningKind uint32

// The values of [WarningKind].
const (
	// The entry is not part of the known cache layout. It is left alone.
	WarningUnknownEntry WarningKind = C.HFC_WARNING_UNKNOWN_ENTRY
	// The entry could not be read, so its contents are not listed.
	WarningUnreadable WarningKind = C.HFC_WARNING_UNREADABLE
	// A link whose target does not exist.
	WarningDanglingLink WarningKind = C.HFC_WARNING_DANGLING_LINK
	// A ref file that does not contain a valid commit.
	WarningDamagedRef WarningKind = C.HFC_WARNING_DAMAGED_REF
	// A ref whose commit has no snapshot.
	WarningRefWithoutSnapshot WarningKind = C.HFC_WARNING_REF_WITHOUT_SNAPSHOT
	// A repo with no snapshots/.
	WarningNoSnapshots WarningKind = C.HFC_WARNING_NO_SNAPSHOTS
	// The root's blobs/ is not a shared store of a known version. It is left alone.
	WarningForeignStore WarningKind = C.HFC_WARNING_FOREIGN_STORE
	// Folders nest more than 64 deep.
	WarningTooDeep WarningKind = C.HFC_WARNING_TOO_DEEP
	// A removal was interrupted. Running it again, or a prune, finishes it.
	WarningInterruptedRemoval WarningKind = C.HFC_WARNING_INTERRUPTED_REMOVAL
)

var warningKindNames = map[WarningKind]string{
	WarningUnknownEntry:       "unknown entry",
	WarningUnreadable:         "unreadable",
	WarningDanglingLink:       "dangling link",
	WarningDamagedRef:         "damaged ref",
	WarningRefWithoutSnapshot: "ref without snapshot",
	WarningNoSnapshots:        "no snapshots",
	WarningForeignStore:       "foreign store",
	WarningTooDeep:            "too deep",
	WarningInterruptedRemoval: "interrupted removal",
}

// String returns the name in a few plain words.
func (v WarningKind) String() string { return nameOf(warningKindNames, v) }

// LeftoverKind is the reason that no revision uses a file.
type LeftoverKind uint32

// The values of [LeftoverKind].
const (
	// An unfinished download or temporary file of any client. It may still be in progress.
	LeftoverPartial LeftoverKind = C.HFC_LEFTOVER_PARTIAL
	// A blob that no snapshot links.
	LeftoverUnlinkedBlob LeftoverKind = C.HFC_LEFTOVER_UNLINKED_BLOB
	// A file in the shared store that nothing links.
	LeftoverUnusedSharedFile LeftoverKind = C.HFC_LEFTOVER_UNUSED_SHARED_FILE
)

var leftoverKindNames = map[LeftoverKind]string{
	LeftoverPartial:          "partial",
	LeftoverUnlinkedBlob:     "unlinked blob",
	LeftoverUnusedSharedFile: "unused shared file",
}

// String returns the name in a few plain words.
func (v LeftoverKind) String() string { return nameOf(leftoverKindNames, v) }

// Status is the result of a call, which says what kind of failure occurred.
type Status int32

// The values of [Status].
const (
	// A name, path or option is not valid, or a required argument is missing.
	ErrInvalidArgument Status = C.HFC_INVALID_ARGUMENT
	// The call needs a repo, revision or file that is not there.
	ErrNotFound Status = C.HFC_NOT_FOUND
	// A name, such as a short hash, matches more than one thing.
	ErrAmbiguous Status = C.HFC_AMBIGUOUS
	// The call would overwrite something, and overwriting was not requested.
	ErrAlreadyExists Status = C.HFC_ALREADY_EXISTS
	// The user may not do this, or the file system is read-only.
	ErrPermissionDenied Status = C.HFC_PERMISSION_DENIED
	// The disk or the quota is full.
	ErrNoSpace Status = C.HFC_NO_SPACE
	// Any other failure of the file system.
	ErrIO Status = C.HFC_IO
	// Another writer held a lock for longer than the timeout.
	ErrBusy Status = C.HFC_BUSY
	// The caller canceled the call.
	ErrCanceled Status = C.HFC_CANCELLED
	// The bytes do not have the declared size or hash.
	ErrMismatch Status = C.HFC_MISMATCH
	// The input exceeds a limit on size or nesting.
	ErrLimitExceeded Status = C.HFC_LIMIT_EXCEEDED
	// This build, file system or configuration does not support the operation.
	ErrUnsupported Status = C.HFC_UNSUPPORTED
	// A snapshot lacks files that cannot be downloaded. The error lists them.
	ErrIncomplete Status = C.HFC_INCOMPLETE
	// The call needs the Hub, and offline mode is on.
	ErrOffline Status = C.HFC_OFFLINE
	// The Hub could not be reached, or kept failing.
	ErrNetwork Status = C.HFC_NETWORK
	// The Hub's reply is not valid.
	ErrBadReply Status = C.HFC_BAD_REPLY
	// The Hub refused the token.
	ErrUnauthorized Status = C.HFC_UNAUTHORIZED
	// The repo is gated, and the user has not been granted access.
	ErrGatedRepo Status = C.HFC_GATED_REPO
	// The Hub has no such repo, or it is private.
	ErrRepoNotFound Status = C.HFC_REPO_NOT_FOUND
	// The repo has no such revision.
	ErrRevisionNotFound Status = C.HFC_REVISION_NOT_FOUND
	// The revision has no such file.
	ErrEntryNotFound Status = C.HFC_ENTRY_NOT_FOUND
	// A bug in this library.
	ErrInternal Status = C.HFC_INTERNAL
)

var statusNames = map[Status]string{
	ErrInvalidArgument:  "invalid argument",
	ErrNotFound:         "not found",
	ErrAmbiguous:        "ambiguous",
	ErrAlreadyExists:    "already exists",
	ErrPermissionDenied: "permission denied",
	ErrNoSpace:          "no space",
	ErrIO:               "I/O error",
	ErrBusy:             "busy",
	ErrCanceled:         "canceled",
	ErrMismatch:         "mismatch",
	ErrLimitExceeded:    "limit exceeded",
	ErrUnsupported:      "unsupported",
	ErrIncomplete:       "incomplete",
	ErrOffline:          "offline",
	ErrNetwork:          "network",
	ErrBadReply:         "bad reply",
	ErrUnauthorized:     "unauthorized",
	ErrGatedRepo:        "gated repo",
	ErrRepoNotFound:     "repo not found",
	ErrRevisionNotFound: "revision not found",
	ErrEntryNotFound:    "entry not found",
	ErrInternal:         "internal",
}

// Error returns the name in a few plain words.
func (v Status) Error() string { return nameOf(statusNames, v) }

// Folder is a folder that Hugging Face libraries use.
type Folder uint32

// The values of [Folder].
const (
	// The Hugging Face home folder. By default it holds the other folders and the token file.
	FolderHome Folder = C.HFC_FOLDER_HOME
	// The cache's root, which holds the repos.
	FolderHub Folder = C.HFC_FOLDER_HUB
	// The folder for files that libraries derive or download themselves.
	FolderAssets Folder = C.HFC_FOLDER_ASSETS
	// The folder for what hf_xet keeps to speed up uploads.
	FolderXet Folder = C.HFC_FOLDER_XET
)

var folderNames = map[Folder]string{
	FolderHome:   "home",
	FolderHub:    "hub",
	FolderAssets: "assets",
	FolderXet:    "xet",
}

// String returns the name in a few plain words.
func (v Folder) String() string { return nameOf(folderNames, v) }

// Switch is an on/off setting that Hugging Face libraries share.
type Switch uint32

// The values of [Switch].
const (
	// Write real files into snapshots instead of symlinks (HF_HUB_DISABLE_SYMLINKS).
	SwitchDisableSymlinks Switch = C.HFC_SWITCH_DISABLE_SYMLINKS
	// The app should not warn when the file system forces copies (HF_HUB_DISABLE_SYMLINKS_WARNING).
	SwitchDisableSymlinksWarning Switch = C.HFC_SWITCH_DISABLE_SYMLINKS_WARNING
	// Keep new files out of the shared store (HF_HUB_DISABLE_SHARED_BLOBS or HF_HUB_DISABLE_XET).
	SwitchDisableSharedBlobs Switch = C.HFC_SWITCH_DISABLE_SHARED_BLOBS
	// Make no network requests (HF_HUB_OFFLINE).
	SwitchOffline Switch = C.HFC_SWITCH_OFFLINE
	// Begin a write even if the disk reports too little room (HFCACHE_DISABLE_SPACE_CHECK). APFS leaves out the
	// space that it would purge.
	SwitchDisableSpaceCheck Switch = C.HFC_SWITCH_DISABLE_SPACE_CHECK
	// Copy what a download takes from a layer, so that it outlasts the layer (HFCACHE_COPY_FROM_LAYERS). By
	// default it is linked.
	SwitchCopyFromLayers Switch = C.HFC_SWITCH_COPY_FROM_LAYERS
)

var switchNames = map[Switch]string{
	SwitchDisableSymlinks:        "disable symlinks",
	SwitchDisableSymlinksWarning: "disable symlinks warning",
	SwitchDisableSharedBlobs:     "disable shared blobs",
	SwitchOffline:                "offline",
	SwitchDisableSpaceCheck:      "disable space check",
	SwitchCopyFromLayers:         "copy from layers",
}

// String returns the name in a few plain words.
func (v Switch) String() string { return nameOf(switchNames, v) }

// LookupState is what the cache knows about a file.
type LookupState uint32

// The values of [LookupState].
const (
	// The file is not cached, and may or may not exist on the Hub.
	LookupMiss LookupState = C.HFC_LOOKUP_MISS
	// The file is cached.
	LookupCached LookupState = C.HFC_LOOKUP_CACHED
	// The cache has recorded that the Hub has no such file at this commit.
	LookupAbsent LookupState = C.HFC_LOOKUP_ABSENT
)

var lookupStateNames = map[LookupState]string{
	LookupMiss:   "miss",
	LookupCached: "cached",
	LookupAbsent: "absent",
}

// String returns the name in a few plain words.
func (v LookupState) String() string { return nameOf(lookupStateNames, v) }

// Completeness is whether a snapshot has the files that were asked for.
type Completeness uint32

// The values of [Completeness].
const (
	// There is no cached tree to compare with.
	SnapshotUnknown Completeness = C.HFC_SNAPSHOT_UNKNOWN
	// The snapshot has every file of its tree that the patterns select.
	SnapshotComplete Completeness = C.HFC_SNAPSHOT_COMPLETE
	// The snapshot lacks some of the selected files.
	SnapshotIncomplete Completeness = C.HFC_SNAPSHOT_INCOMPLETE
)

var completenessNames = map[Completeness]string{
	SnapshotUnknown:    "unknown",
	SnapshotComplete:   "complete",
	SnapshotIncomplete: "incomplete",
}

// String returns the name in a few plain words.
func (v Completeness) String() string { return nameOf(completenessNames, v) }

// PinSource is where a pin's commit came from.
type PinSource uint32

// The values of [PinSource].
const (
	// The caller gave the commit.
	PinFromCaller PinSource = C.HFC_PIN_FROM_CALLER
	// It came from the cached ref.
	PinFromCache PinSource = C.HFC_PIN_FROM_CACHE
	// It came from the Hub.
	PinFromHub PinSource = C.HFC_PIN_FROM_HUB
	// It came from the cached ref, because the Hub could not be reached or offline mode is on. It may be out of
	// date.
	PinFromFallback PinSource = C.HFC_PIN_FROM_FALLBACK
)

var pinSourceNames = map[PinSource]string{
	PinFromCaller:   "caller",
	PinFromCache:    "cache",
	PinFromHub:      "hub",
	PinFromFallback: "fallback",
}

// String returns the name in a few plain words.
func (v PinSource) String() string { return nameOf(pinSourceNames, v) }

// Phase is what a call is doing.
type Phase uint32

// The values of [Phase].
const (
	// Anything but a download.
	PhaseWorking Phase = C.HFC_PHASE_WORKING
	// Asking the Hub for the commit and its files. The totals are not known yet, and are 0.
	PhaseListing Phase = C.HFC_PHASE_LISTING
	// Another writer has the file. The bytes are those that it has so far.
	PhaseWaiting Phase = C.HFC_PHASE_WAITING
	// Hashing what an earlier attempt left.
	PhaseChecking Phase = C.HFC_PHASE_CHECKING
	// Receiving bytes.
	PhaseDownloading Phase = C.HFC_PHASE_DOWNLOADING
	// Hashing the rest of a file that has arrived, and putting it on disk.
	PhaseVerifying Phase = C.HFC_PHASE_VERIFYING
)

var phaseNames = map[Phase]string{
	PhaseWorking:     "working",
	PhaseListing:     "listing",
	PhaseWaiting:     "waiting",
	PhaseChecking:    "checking",
	PhaseDownloading: "downloading",
	PhaseVerifying:   "verifying",
}

// String returns the name in a few plain words.
func (v Phase) String() string { return nameOf(phaseNames, v) }

// NoticeKind is what a notice is about.
type NoticeKind uint32

// The values of [NoticeKind].
const (
	// A ref moved, and a cached file is no longer found through it, because the new commit changed or removed it.
	NoticeLeftBehind NoticeKind = C.HFC_NOTICE_LEFT_BEHIND
	// A ref stays where it was, since the files that it leads to could not be carried to the new commit.
	NoticeRefNotMoved NoticeKind = C.HFC_NOTICE_REF_NOT_MOVED
	// The Hub has a newer revision, or may have one, and the cached one is given.
	NoticeCachedRevision NoticeKind = C.HFC_NOTICE_CACHED_REVISION
	// The Hub refused the token, and the call went on without it or with what is cached.
	NoticeTokenRefused NoticeKind = C.HFC_NOTICE_TOKEN_REFUSED
	// A layer or a folder to reuse files from cannot be read, and is skipped.
	NoticeSkippedFolder NoticeKind = C.HFC_NOTICE_SKIPPED_FOLDER
	// Files of another app had content that was wanted. The notice has the bytes.
	NoticeReused NoticeKind = C.HFC_NOTICE_REUSED
	// A file that somebody had edited was in the way. The message says where it is now.
	NoticeSetAside NoticeKind = C.HFC_NOTICE_SET_ASIDE
	// A mirror has failed and is skipped, or has answered in place of an endpoint that is out of reach.
	NoticeMirror NoticeKind = C.HFC_NOTICE_MIRROR
	// A model was fetched without large files beside it that no loader is known to read.
	NoticeLeftOut NoticeKind = C.HFC_NOTICE_LEFT_OUT
	// A pull has evicted models to make room. The message has the commands that fetch them again.
	NoticeEvicted NoticeKind = C.HFC_NOTICE_EVICTED
)

var noticeKindNames = map[NoticeKind]string{
	NoticeLeftBehind:     "left behind",
	NoticeRefNotMoved:    "ref not moved",
	NoticeCachedRevision: "cached revision",
	NoticeTokenRefused:   "token refused",
	NoticeSkippedFolder:  "skipped folder",
	NoticeReused:         "reused",
	NoticeSetAside:       "set aside",
	NoticeMirror:         "mirror",
	NoticeLeftOut:        "left out",
	NoticeEvicted:        "evicted",
}

// String returns the name in a few plain words.
func (v NoticeKind) String() string { return nameOf(noticeKindNames, v) }

// Transfer is what happens to the source of a file that is stored.
type Transfer uint32

// The values of [Transfer].
const (
	// The source is left unchanged.
	TransferCopy Transfer = C.HFC_TRANSFER_COPY
	// The source is removed on success, and kept on failure. On the cache's own disk, no bytes are copied.
	TransferMove Transfer = C.HFC_TRANSFER_MOVE
)

var transferNames = map[Transfer]string{
	TransferCopy: "copy",
	TransferMove: "move",
}

// String returns the name in a few plain words.
func (v Transfer) String() string { return nameOf(transferNames, v) }

// RequestFailure is why a request got no whole reply. It decides whether the request is repeated.
type RequestFailure uint32

// The values of [RequestFailure].
const (
	// The connection broke or timed out. The request is repeated. Give this one when in doubt.
	RequestInterrupted RequestFailure = C.HFC_REQUEST_INTERRUPTED
	// No connection was made. The request is repeated, unless the cache can answer.
	RequestUnreachable RequestFailure = C.HFC_REQUEST_UNREACHABLE
	// Repeating it would not help, as with a certificate or a proxy's rule.
	RequestRefused RequestFailure = C.HFC_REQUEST_REFUSED
	// What came back is not HTTP.
	RequestMalformed RequestFailure = C.HFC_REQUEST_MALFORMED
	// The reply's headers are too long.
	RequestHeadTooLong RequestFailure = C.HFC_REQUEST_HEAD_TOO_LONG
)

var requestFailureNames = map[RequestFailure]string{
	RequestInterrupted: "interrupted",
	RequestUnreachable: "unreachable",
	RequestRefused:     "refused",
	RequestMalformed:   "malformed",
	RequestHeadTooLong: "head too long",
}

// String returns the name in a few plain words.
func (v RequestFailure) String() string { return nameOf(requestFailureNames, v) }

// ItemKind is the kind of thing that a plan's item refers to.
type ItemKind uint32

// The values of [ItemKind].
const (
	// A repo's folder. Its contents are separate items.
	ItemRepo ItemKind = C.HFC_ITEM_REPO
	// A snapshot, with its tree and its records of files that the Hub does not have.
	ItemRevision ItemKind = C.HFC_ITEM_REVISION
	// One entry of a snapshot.
	ItemFile ItemKind = C.HFC_ITEM_FILE
	// A ref.
	ItemRef ItemKind = C.HFC_ITEM_REF
	// An entry of a repo's blobs/.
	ItemBlob ItemKind = C.HFC_ITEM_BLOB
	// A file in the shared store.
	ItemSharedFile ItemKind = C.HFC_ITEM_SHARED_FILE
	// An unfinished download or a temporary file.
	ItemPartial ItemKind = C.HFC_ITEM_PARTIAL
	// The list of the repos that use a file in the shared store.
	ItemManifest ItemKind = C.HFC_ITEM_MANIFEST
	// Any other file or folder.
	ItemOther ItemKind = C.HFC_ITEM_OTHER
	// A target of a delete that matches nothing in the cache.
	ItemTarget ItemKind = C.HFC_ITEM_TARGET
)

var itemKindNames = map[ItemKind]string{
	ItemRepo:       "repo",
	ItemRevision:   "revision",
	ItemFile:       "file",
	ItemRef:        "ref",
	ItemBlob:       "blob",
	ItemSharedFile: "shared file",
	ItemPartial:    "partial",
	ItemManifest:   "manifest",
	ItemOther:      "other",
	ItemTarget:     "target",
}

// String returns the name in a few plain words.
func (v ItemKind) String() string { return nameOf(itemKindNames, v) }

// Action is what is done to an item.
type Action uint32

// The values of [Action].
const (
	// It is left unchanged.
	ActionKeep Action = C.HFC_ACTION_KEEP
	// It is removed.
	ActionRemove Action = C.HFC_ACTION_REMOVE
	// It is replaced with a standard relative link.
	ActionRelink Action = C.HFC_ACTION_RELINK
	// It is written again.
	ActionRewrite Action = C.HFC_ACTION_REWRITE
	// It is created.
	ActionCreate Action = C.HFC_ACTION_CREATE
	// It becomes a link to the shared store.
	ActionShare Action = C.HFC_ACTION_SHARE
	// It is copied into another cache.
	ActionCopy Action = C.HFC_ACTION_COPY
)

var actionNames = map[Action]string{
	ActionKeep:    "keep",
	ActionRemove:  "remove",
	ActionRelink:  "relink",
	ActionRewrite: "rewrite",
	ActionCreate:  "create",
	ActionShare:   "share",
	ActionCopy:    "copy",
}

// String returns the name in a few plain words.
func (v Action) String() string { return nameOf(actionNames, v) }

// Reason is the reason that an item is changed or kept.
type Reason uint32

// The values of [Reason].
const (
	// The caller named it, or the repo or revision that contains it.
	ReasonNamed Reason = C.HFC_REASON_NAMED
	// No ref points at the revision.
	ReasonDetached Reason = C.HFC_REASON_DETACHED
	// It is the least recently used, and the cache is over its size cap.
	ReasonLeastRecentlyUsed Reason = C.HFC_REASON_LEAST_RECENTLY_USED
	// Everything that uses it is being removed.
	ReasonUnused Reason = C.HFC_REASON_UNUSED
	// Nothing links it.
	ReasonUnlinked Reason = C.HFC_REASON_UNLINKED
	// Its download stopped long ago.
	ReasonAbandoned Reason = C.HFC_REASON_ABANDONED
	// The repo has no revision left.
	ReasonEmpty Reason = C.HFC_REASON_EMPTY
	// An earlier removal did not finish.
	ReasonInterrupted Reason = C.HFC_REASON_INTERRUPTED
	// The cache has the same bytes elsewhere.
	ReasonDuplicate Reason = C.HFC_REASON_DUPLICATE
	// The link is absolute, or otherwise not in the standard form.
	ReasonOddLink Reason = C.HFC_REASON_ODD_LINK
	// It is a real file where a link is expected.
	ReasonCopy Reason = C.HFC_REASON_COPY
	// It is malformed in a way that makes other clients fail.
	ReasonDamaged Reason = C.HFC_REASON_DAMAGED
	// What it points at does not exist.
	ReasonDangling Reason = C.HFC_REASON_DANGLING
	// Its content does not match its hash or size.
	ReasonCorrupt Reason = C.HFC_REASON_CORRUPT
	// It is not in the cache.
	ReasonNotCached Reason = C.HFC_REASON_NOT_CACHED
	// It no longer existed when the plan was executed.
	ReasonVanished Reason = C.HFC_REASON_VANISHED
	// Something that is being kept still uses it.
	ReasonInUse Reason = C.HFC_REASON_IN_USE
	// Another client is writing there.
	ReasonBusy Reason = C.HFC_REASON_BUSY
	// It is younger than the minimum age, so a client may still be writing it.
	ReasonRecent Reason = C.HFC_REASON_RECENT
	// It has changed since the plan was made.
	ReasonChanged Reason = C.HFC_REASON_CHANGED
	// Its path goes through a symlink, and the library never changes anything through one.
	ReasonBehindLink Reason = C.HFC_REASON_BEHIND_LINK
	// It holds the last copy of a file.
	ReasonLastCopy Reason = C.HFC_REASON_LAST_COPY
	// The caller protected its repo.
	ReasonProtected Reason = C.HFC_REASON_PROTECTED
	// Something that may use it cannot be read.
	ReasonUnreadable Reason = C.HFC_REASON_UNREADABLE
	// The shared file's manifest is missing or damaged, so its users are not known.
	ReasonNoManifest Reason = C.HFC_REASON_NO_MANIFEST
	// It contains something that is not part of the known cache layout.
	ReasonUnknown Reason = C.HFC_REASON_UNKNOWN
	// The call was canceled before it reached this item.
	ReasonCanceled Reason = C.HFC_REASON_CANCELLED
	// A file system operation failed. The item's detail has the error.
	ReasonFailed Reason = C.HFC_REASON_FAILED
	// A program has a lease on it, as while it has the model loaded.
	ReasonLeased Reason = C.HFC_REASON_LEASED
	// The user keeps it: see [Cache.Keep].
	ReasonKept Reason = C.HFC_REASON_KEPT
	// A folder of exported links leads to it.
	ReasonExported Reason = C.HFC_REASON_EXPORTED
	// It was asked for by its commit.
	ReasonPinned Reason = C.HFC_REASON_PINNED
	// It is an old version that was used after the new one arrived.
	ReasonStillUsed Reason = C.HFC_REASON_STILL_USED
)

var reasonNames = map[Reason]string{
	ReasonNamed:             "named",
	ReasonDetached:          "detached",
	ReasonLeastRecentlyUsed: "least recently used",
	ReasonUnused:            "unused",
	ReasonUnlinked:          "unlinked",
	ReasonAbandoned:         "abandoned",
	ReasonEmpty:             "empty",
	ReasonInterrupted:       "interrupted",
	ReasonDuplicate:         "duplicate",
	ReasonOddLink:           "odd link",
	ReasonCopy:              "copy",
	ReasonDamaged:           "damaged",
	ReasonDangling:          "dangling",
	ReasonCorrupt:           "corrupt",
	ReasonNotCached:         "not cached",
	ReasonVanished:          "vanished",
	ReasonInUse:             "in use",
	ReasonBusy:              "busy",
	ReasonRecent:            "recent",
	ReasonChanged:           "changed",
	ReasonBehindLink:        "behind link",
	ReasonLastCopy:          "last copy",
	ReasonProtected:         "protected",
	ReasonUnreadable:        "unreadable",
	ReasonNoManifest:        "no manifest",
	ReasonUnknown:           "unknown",
	ReasonCanceled:          "canceled",
	ReasonFailed:            "failed",
	ReasonLeased:            "leased",
	ReasonKept:              "kept",
	ReasonExported:          "exported",
	ReasonPinned:            "pinned",
	ReasonStillUsed:         "still used",
}

// String returns the name in a few plain words.
func (v Reason) String() string { return nameOf(reasonNames, v) }

// UpdateState is how something that is held differs from upstream.
type UpdateState uint32

// The values of [UpdateState].
const (
	// Its content has changed, and an update fetches it.
	UpdateChanged UpdateState = C.HFC_UPDATE_CHANGED
	// Only files beside a repo's models have changed, such as the README.
	UpdateIncidental UpdateState = C.HFC_UPDATE_INCIDENTAL
	// It is gone or renamed upstream. The old copy stays.
	UpdateGone UpdateState = C.HFC_UPDATE_GONE
	// The Hub has no such repo or ref, or does not show it to this user.
	UpdateUnavailable UpdateState = C.HFC_UPDATE_UNAVAILABLE
)

var updateStateNames = map[UpdateState]string{
	UpdateChanged:     "changed",
	UpdateIncidental:  "incidental",
	UpdateGone:        "gone",
	UpdateUnavailable: "unavailable",
}

// String returns the name in a few plain words.
func (v UpdateState) String() string { return nameOf(updateStateNames, v) }

// CheckState is the result of verifying a file.
type CheckState uint32

// The values of [CheckState].
const (
	// The content matches every known hash and size, and at least one hash is known.
	CheckGood CheckState = C.HFC_CHECK_GOOD
	// The content does not match a known hash or size.
	CheckCorrupt CheckState = C.HFC_CHECK_CORRUPT
	// The snapshot has a link for the file, but its content is gone.
	CheckMissing CheckState = C.HFC_CHECK_MISSING
	// No hash is known for it, or it cannot be read.
	CheckUnverifiable CheckState = C.HFC_CHECK_UNVERIFIABLE
	// The tree lists the file, but it was never downloaded. This is not damage.
	CheckNotDownloaded CheckState = C.HFC_CHECK_NOT_DOWNLOADED
)

var checkStateNames = map[CheckState]string{
	CheckGood:          "good",
	CheckCorrupt:       "corrupt",
	CheckMissing:       "missing",
	CheckUnverifiable:  "unverifiable",
	CheckNotDownloaded: "not downloaded",
}

// String returns the name in a few plain words.
func (v CheckState) String() string { return nameOf(checkStateNames, v) }

// CommitSource is where an imported revision's commit came from.
type CommitSource uint32

// The values of [CommitSource].
const (
	// The caller gave it.
	CommitFromCaller CommitSource = C.HFC_COMMIT_FROM_CALLER
	// hf download --local-dir recorded it, and no file has been changed or added since.
	CommitFromMetadata CommitSource = C.HFC_COMMIT_FROM_METADATA
	// It is a hash of the files' names and contents. The Hub does not know it.
	CommitFromContent CommitSource = C.HFC_COMMIT_FROM_CONTENT
)

var commitSourceNames = map[CommitSource]string{
	CommitFromCaller:   "caller",
	CommitFromMetadata: "metadata",
	CommitFromContent:  "content",
}

// String returns the name in a few plain words.
func (v CommitSource) String() string { return nameOf(commitSourceNames, v) }

// ExportMode is what the files of an exported folder are.
type ExportMode uint32

// The values of [ExportMode].
const (
	// Files of their own, which may be edited, and outlast the cache.
	ExportCopy ExportMode = C.HFC_EXPORT_COPY
	// Symlinks. They lead nowhere once the revision is removed or moved, and a write through one corrupts the
	// cache.
	ExportSymlink ExportMode = C.HFC_EXPORT_SYMLINK
	// Hard links, on the cache's own disk. They outlast a removal, which then frees nothing, and a write in place
	// corrupts the cache.
	ExportHardLink ExportMode = C.HFC_EXPORT_HARD_LINK
)

var exportModeNames = map[ExportMode]string{
	ExportCopy:     "copy",
	ExportSymlink:  "symlink",
	ExportHardLink: "hard link",
}

// String returns the name in a few plain words.
func (v ExportMode) String() string { return nameOf(exportModeNames, v) }
