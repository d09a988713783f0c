package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"syscall"
)

// An Error is a failure of any call. Under [errors.Is] it matches its Status, its Err, and the standard library's name
// for the status if there is one, such as [fs.ErrNotExist].
type Error struct {
	Status       Status
	Message      string   // a sentence that names the operation, the path and the cause
	Path         string   // the file or folder concerned, if any; for ErrIncomplete, the snapshot
	MissingFiles []string // for ErrIncomplete, the files that the snapshot lacks
	Err          error    // the system's syscall.Errno, the context's error, fs.ErrClosed, or nil
}

// Error returns the message.
func (e *Error) Error() string { return e.Message }

// Unwrap returns the status, and Err if there is one.
func (e *Error) Unwrap() []error {
	if e.Err == nil {
		return []error{e.Status}
	}
	return []error{e.Status, e.Err}
}

// Is reports whether target is the standard library's name for the status.
func (s Status) Is(target error) bool {
	switch s {
	case ErrNotFound, ErrRepoNotFound, ErrRevisionNotFound, ErrEntryNotFound:
		return target == fs.ErrNotExist
	case ErrAlreadyExists:
		return target == fs.ErrExist
	case ErrPermissionDenied:
		return target == fs.ErrPermission
	case ErrUnsupported:
		return target == errors.ErrUnsupported
	}
	return false
}

func takeError(e *C.hfc_error) *Error {
	defer C.hfc_error_free(e)
	var info C.hfc_error_info
	C.hfc_error_copy_info(e, &info, C.sizeof_hfc_error_info)
	err := &Error{
		Status:       Status(info.status),
		Message:      C.GoString(C.hfc_error_message(e)),
		Path:         C.GoString(info.path),
		MissingFiles: copyStrings(func(i C.size_t) *C.char { return C.hfc_error_missing_file(e, i) }),
	}
	if number := info.os_error; number != 0 {
		err.Err = syscall.Errno(number)
	}
	return err
}

// contextError matches both the context's error and its cause.
func contextError(ctx context.Context) error {
	err, cause := ctx.Err(), context.Cause(ctx)
	if err == nil || errors.Is(cause, err) {
		return cause
	}
	return fmt.Errorf("%w: %w", err, cause)
}

func canceledError(ctx context.Context) *Error {
	err := contextError(ctx)
	return &Error{Status: ErrCanceled, Message: err.Error(), Err: err}
}
