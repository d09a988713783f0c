package hfcache

// #include <hfcache.h>
import "C"

// A Folder is one of the folders of the ecosystem.
type Folder uint32

// The values of [Folder].
const (
	// The parent of the others by default, and of the token file.
	FolderHome Folder = C.HFC_FOLDER_HOME
	// The cache of repos: the root.
	FolderHub Folder = C.HFC_FOLDER_HUB
	// Files that libraries derive or fetch themselves.
	FolderAssets Folder = C.HFC_FOLDER_ASSETS
	// What hf_xet keeps to speed up uploads.
	FolderXet Folder = C.HFC_FOLDER_XET
)

var folderNames = map[Folder]string{
	FolderHome:   "home",
	FolderHub:    "hub",
	FolderAssets: "assets",
	FolderXet:    "xet",
}

// String returns the name in lower case.
func (f Folder) String() string { return nameOf(folderNames, f) }

// A Switch is one of the on/off settings of the ecosystem.
type Switch uint32

// The values of [Switch].
const (
	// Write copies into snapshots, and no links.
	SwitchDisableSymlinks Switch = C.HFC_SWITCH_DISABLE_SYMLINKS
	// The app should not warn when the file system forces copies.
	SwitchDisableSymlinksWarning Switch = C.HFC_SWITCH_DISABLE_SYMLINKS_WARNING
	// Keep new files out of the shared store.
	SwitchDisableSharedBlobs Switch = C.HFC_SWITCH_DISABLE_SHARED_BLOBS
	// Make no request.
	SwitchOffline Switch = C.HFC_SWITCH_OFFLINE
)

var switchNames = map[Switch]string{
	SwitchDisableSymlinks:        "disable symlinks",
	SwitchDisableSymlinksWarning: "disable symlinks warning",
	SwitchDisableSharedBlobs:     "disable shared blobs",
	SwitchOffline:                "offline",
}

// String returns the name in lower case.
func (s Switch) String() string { return nameOf(switchNames, s) }

// A LookupState is what the cache knows about a file.
type LookupState uint32

// The values of [LookupState].
const (
	// The cache does not know the file.
	LookupMiss LookupState = C.HFC_LOOKUP_MISS
	// The file is here.
	LookupCached LookupState = C.HFC_LOOKUP_CACHED
	// The Hub has no such file at this commit.
	LookupAbsent LookupState = C.HFC_LOOKUP_ABSENT
)

var lookupStateNames = map[LookupState]string{
	LookupMiss:   "miss",
	LookupCached: "cached",
	LookupAbsent: "absent",
}

// String returns the name in lower case.
func (l LookupState) String() string { return nameOf(lookupStateNames, l) }

// A PinSource is where a pin's commit came from.
type PinSource uint32

// The values of [PinSource].
const (
	// The caller gave the commit.
	PinFromCaller PinSource = C.HFC_PIN_FROM_CALLER
	// The cached ref.
	PinFromCache PinSource = C.HFC_PIN_FROM_CACHE
	// The Hub.
	PinFromHub PinSource = C.HFC_PIN_FROM_HUB
	// The cached ref, because the Hub could not be reached or offline mode is on. It may be out of date.
	PinFromFallback PinSource = C.HFC_PIN_FROM_FALLBACK
)

var pinSourceNames = map[PinSource]string{
	PinFromCaller:   "caller",
	PinFromCache:    "cache",
	PinFromHub:      "hub",
	PinFromFallback: "fallback",
}

// String returns the name in lower case.
func (p PinSource) String() string { return nameOf(pinSourceNames, p) }

// Completeness tells whether a snapshot has the files that were asked for.
type Completeness uint32

// The values of [Completeness].
const (
	// There is no cached tree to compare with.
	SnapshotUnknown Completeness = C.HFC_SNAPSHOT_UNKNOWN
	// It holds every file of its tree that the patterns select.
	SnapshotComplete Completeness = C.HFC_SNAPSHOT_COMPLETE
	// It lacks some.
	SnapshotIncomplete Completeness = C.HFC_SNAPSHOT_INCOMPLETE
)

var completenessNames = map[Completeness]string{
	SnapshotUnknown:    "unknown",
	SnapshotComplete:   "complete",
	SnapshotIncomplete: "incomplete",
}

// String returns the name in lower case.
func (c Completeness) String() string { return nameOf(completenessNames, c) }

// A Transfer is what becomes of a file that is stored.
type Transfer uint32

// The values of [Transfer].
const (
	// It stays as it is.
	TransferCopy Transfer = C.HFC_TRANSFER_COPY
	// It is gone once it is stored, and stays on failure. On the cache's own disk, no byte is copied.
	TransferMove Transfer = C.HFC_TRANSFER_MOVE
)

var transferNames = map[Transfer]string{
	TransferCopy: "copy",
	TransferMove: "move",
}

// String returns the name in lower case.
func (t Transfer) String() string { return nameOf(transferNames, t) }

// A CommitSource is where an imported revision's commit came from.
type CommitSource uint32

// The values of [CommitSource].
const (
	// The caller gave it.
	CommitFromCaller CommitSource = C.HFC_COMMIT_FROM_CALLER
	// hf download --local-dir recorded it, and the files are as it left them, with none added.
	CommitFromMetadata CommitSource = C.HFC_COMMIT_FROM_METADATA
	// It is a hash of the files' names and contents. The Hub does not know it.
	CommitFromContent CommitSource = C.HFC_COMMIT_FROM_CONTENT
)

var commitSourceNames = map[CommitSource]string{
	CommitFromCaller:   "caller",
	CommitFromMetadata: "metadata",
	CommitFromContent:  "content",
}

// String returns the name in lower case.
func (c CommitSource) String() string { return nameOf(commitSourceNames, c) }
