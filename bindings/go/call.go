package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
	"slices"
	"syscall"
	"time"
	"unsafe"
)

// A call converts the arguments of one exported function, and owns what they need until it ends:
//
//	var x call
//	defer x.end(&err)
//	x.check(C.hfc_...(x.text("name", name), &x.cError))
//
// Arguments are converted inside the C call's own argument list, so a bad one cannot return an error in time. As in
// encoding/json, it panics with a failure, and end turns that into the function's error.
type call struct {
	cError   *C.hfc_error
	control  *control
	cleanups []func()
}

type failure struct{ err error }

func (x *call) fail(err error) { panic(failure{err}) }

func (x *call) refuse(format string, arguments ...any) {
	x.fail(&Error{Status: ErrInvalidArgument, Message: fmt.Sprintf(format, arguments...)})
}

// check fails the call unless the status is HFC_OK.
func (x *call) check(status C.hfc_status) {
	if status == C.HFC_OK {
		return
	}
	err := takeError(x.cError)
	if err.Status == ErrCanceled && x.control != nil {
		err.Err = contextError(x.control.ctx)
	}
	x.fail(err)
}

func (x *call) onEnd(cleanup func()) { x.cleanups = append(x.cleanups, cleanup) }

// end must itself be the deferred function, for recover to work.
func (x *call) end(err *error) {
	thrown := recover()
	for _, cleanup := range slices.Backward(x.cleanups) {
		cleanup()
	}
	if x.control != nil && x.control.resume != nil {
		x.control.resume()
	}
	if failed, ok := thrown.(failure); ok {
		*err = failed.err
	} else if thrown != nil {
		panic(thrown)
	}
}

// text returns s as a C string in Go's memory, which is enough because the library keeps no argument.
func (x *call) text(what, s string) *C.char {
	bytes, err := syscall.BytePtrFromString(s)
	if err != nil {
		// The value stays out of the message, since it may be a token.
		x.refuse("the %s holds a NUL byte", what)
	}
	return (*C.char)(unsafe.Pointer(bytes))
}

// nonEmpty returns data, or a stand-in if it is empty, so that a C call can be given unsafe.Pointer(&bytes[0]).
//
// Write exactly that, in the call's own argument list. cgo then checks only the slice. Given a pointer in any other form,
// it checks the whole allocation, and panics if the slice lies in a struct that also holds pointers.
func nonEmpty(data []byte) []byte {
	if len(data) == 0 {
		return []byte{0}
	}
	return data
}

// optional is like text, with NULL for the empty string.
func (x *call) optional(what, s string) *C.char {
	if s == "" {
		return nil
	}
	return x.text(what, s)
}

func (x *call) id(repo Repo) *C.char { return x.text("repo id", repo.ID) }

func (x *call) filename(name string) *C.char { return x.text("file name", name) }

func (x *call) unsigned(what string, n int64) C.uint64_t {
	if n < 0 {
		x.refuse("the %s is negative: %d", what, n)
	}
	return C.uint64_t(n)
}

// milliseconds rounds up, because 0 has a meaning of its own.
func (x *call) milliseconds(what string, d time.Duration) C.uint64_t {
	if d < 0 {
		x.refuse("the %s is negative: %v", what, d)
	}
	return (C.uint64_t(d) + C.uint64_t(time.Millisecond) - 1) / C.uint64_t(time.Millisecond)
}
