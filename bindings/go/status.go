package hfcache

// #include <hfcache.h>
import "C"

// A Status is the class of a failure. Test for one with [errors.Is].
type Status int32

// The values of [Status].
const (
	// A name, path or option is not valid.
	ErrInvalidArgument Status = C.HFC_INVALID_ARGUMENT
	// The call needs a repo, revision or file that is not there.
	ErrNotFound Status = C.HFC_NOT_FOUND
	// A name fits several things, and none was chosen.
	ErrAmbiguous Status = C.HFC_AMBIGUOUS
	// The call would replace something, and was not told to.
	ErrAlreadyExists Status = C.HFC_ALREADY_EXISTS
	// The user may not do this, or the file system is read-only.
	ErrPermissionDenied Status = C.HFC_PERMISSION_DENIED
	// The disk or the quota is full.
	ErrNoSpace Status = C.HFC_NO_SPACE
	// Any other failure of the file system.
	ErrIO Status = C.HFC_IO
	// Another writer held a lock for longer than the timeout.
	ErrBusy Status = C.HFC_BUSY
	// The context ended. The error matches the context's error too.
	ErrCanceled Status = C.HFC_CANCELLED
	// The bytes do not have the declared size or hash.
	ErrMismatch Status = C.HFC_MISMATCH
	// The input is past a limit of size or nesting.
	ErrLimitExceeded Status = C.HFC_LIMIT_EXCEEDED
	// This build, file system or configuration cannot do it.
	ErrUnsupported Status = C.HFC_UNSUPPORTED
	// A snapshot lacks files that cannot be fetched: see [Error.MissingFiles].
	ErrIncomplete Status = C.HFC_INCOMPLETE
	// The call needs the Hub, and offline mode is on.
	ErrOffline Status = C.HFC_OFFLINE
	// The Hub could not be reached, or kept failing.
	ErrNetwork Status = C.HFC_NETWORK
	// The Hub's reply is not valid.
	ErrBadReply Status = C.HFC_BAD_REPLY
	// The Hub refused the token.
	ErrUnauthorized Status = C.HFC_UNAUTHORIZED
	// The repo is gated, and the user has not been let in.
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
