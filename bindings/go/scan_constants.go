package hfcache

// #include <hfcache.h>
import "C"

// A WarningKind is what is wrong with an entry.
type WarningKind uint32

// The values of [WarningKind].
const (
	// The layout has no place for it. It is left alone.
	WarningUnknownEntry WarningKind = C.HFC_WARNING_UNKNOWN_ENTRY
	// It could not be read, so what lies in it is not listed.
	WarningUnreadable WarningKind = C.HFC_WARNING_UNREADABLE
	// A link that leads nowhere.
	WarningDanglingLink WarningKind = C.HFC_WARNING_DANGLING_LINK
	// A ref that does not hold a commit.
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

// String returns the name in lower case.
func (w WarningKind) String() string { return nameOf(warningKindNames, w) }

// A LeftoverKind is why a file is of no use to any revision.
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

// String returns the name in lower case.
func (l LeftoverKind) String() string { return nameOf(leftoverKindNames, l) }

// A CheckState is what a check found.
type CheckState uint32

// The values of [CheckState].
const (
	// The bytes have every hash and size that is known for them, and at least one hash is known.
	CheckGood CheckState = C.HFC_CHECK_GOOD
	// They have not.
	CheckCorrupt CheckState = C.HFC_CHECK_CORRUPT
	// The snapshot names the file, and its content is gone.
	CheckMissing CheckState = C.HFC_CHECK_MISSING
	// No hash is known for it, or it cannot be read.
	CheckUnverifiable CheckState = C.HFC_CHECK_UNVERIFIABLE
	// The tree lists it, and it was never fetched. That is no damage.
	CheckNotDownloaded CheckState = C.HFC_CHECK_NOT_DOWNLOADED
)

var checkStateNames = map[CheckState]string{
	CheckGood:          "good",
	CheckCorrupt:       "corrupt",
	CheckMissing:       "missing",
	CheckUnverifiable:  "unverifiable",
	CheckNotDownloaded: "not downloaded",
}

// String returns the name in lower case.
func (c CheckState) String() string { return nameOf(checkStateNames, c) }
