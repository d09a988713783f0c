package hfcache

// #include <hfcache.h>
import "C"

// An ItemKind is what an item of a plan is.
type ItemKind uint32

// The values of [ItemKind].
const (
	// A repo's folder. What it holds has items of its own.
	ItemRepo ItemKind = C.HFC_ITEM_REPO
	// A snapshot, with its tree and its absence markers.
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
	// The list of a shared file's users.
	ItemManifest ItemKind = C.HFC_ITEM_MANIFEST
	// Any other file or folder.
	ItemOther ItemKind = C.HFC_ITEM_OTHER
	// A target that names nothing in the cache.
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

// String returns the name in lower case.
func (i ItemKind) String() string { return nameOf(itemKindNames, i) }

// An Action is what is done to an item.
type Action uint32

// The values of [Action].
const (
	// Nothing: it is spared.
	ActionKeep Action = C.HFC_ACTION_KEEP
	// It is removed.
	ActionRemove Action = C.HFC_ACTION_REMOVE
	// It becomes the layout's own link.
	ActionRelink Action = C.HFC_ACTION_RELINK
	// It is written again.
	ActionRewrite Action = C.HFC_ACTION_REWRITE
	// It is made.
	ActionCreate Action = C.HFC_ACTION_CREATE
	// It becomes a link to the shared store.
	ActionShare Action = C.HFC_ACTION_SHARE
)

var actionNames = map[Action]string{
	ActionKeep:    "keep",
	ActionRemove:  "remove",
	ActionRelink:  "relink",
	ActionRewrite: "rewrite",
	ActionCreate:  "create",
	ActionShare:   "share",
}

// String returns the name in lower case.
func (a Action) String() string { return nameOf(actionNames, a) }

// A Reason is why an item is changed or kept.
type Reason uint32

// The values of [Reason].
const (
	// The caller named it, or what holds it.
	ReasonNamed Reason = C.HFC_REASON_NAMED
	// No ref names the revision.
	ReasonDetached Reason = C.HFC_REASON_DETACHED
	// The size cap needs its space.
	ReasonLeastRecentlyUsed Reason = C.HFC_REASON_LEAST_RECENTLY_USED
	// All that uses it goes.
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
	// The link is absolute, or spelled in some other way than the layout's.
	ReasonOddLink Reason = C.HFC_REASON_ODD_LINK
	// It is a real file where the layout has a link.
	ReasonCopy Reason = C.HFC_REASON_COPY
	// It is not as the layout has it, and other clients trip over it.
	ReasonDamaged Reason = C.HFC_REASON_DAMAGED
	// It leads nowhere.
	ReasonDangling Reason = C.HFC_REASON_DANGLING
	// Its bytes are wrong.
	ReasonCorrupt Reason = C.HFC_REASON_CORRUPT
	// It is not in the cache.
	ReasonNotCached Reason = C.HFC_REASON_NOT_CACHED
	// It was gone when its turn came.
	ReasonVanished Reason = C.HFC_REASON_VANISHED
	// Something that stays uses it.
	ReasonInUse Reason = C.HFC_REASON_IN_USE
	// Another client is writing there.
	ReasonBusy Reason = C.HFC_REASON_BUSY
	// It is younger than the minimum age, so a client may still be at work on it.
	ReasonRecent Reason = C.HFC_REASON_RECENT
	// It has changed since the plan was made.
	ReasonChanged Reason = C.HFC_REASON_CHANGED
	// It lies behind a link, which is never followed to change anything.
	ReasonBehindLink Reason = C.HFC_REASON_BEHIND_LINK
	// It holds the last copy of a file.
	ReasonLastCopy Reason = C.HFC_REASON_LAST_COPY
	// The caller protected its repo.
	ReasonProtected Reason = C.HFC_REASON_PROTECTED
	// Something that may use it cannot be read.
	ReasonUnreadable Reason = C.HFC_REASON_UNREADABLE
	// The shared file's manifest is missing or damaged, so its users are not known.
	ReasonNoManifest Reason = C.HFC_REASON_NO_MANIFEST
	// It holds something that the layout has no place for.
	ReasonUnknown Reason = C.HFC_REASON_UNKNOWN
	// The call was canceled before its turn.
	ReasonCanceled Reason = C.HFC_REASON_CANCELLED
	// The file system refused. The detail has the error.
	ReasonFailed Reason = C.HFC_REASON_FAILED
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
}

// String returns the name in lower case.
func (r Reason) String() string { return nameOf(reasonNames, r) }
