package hfcache

import (
	"fmt"
	"io/fs"
	"runtime"
	"sync"
)

// A handle owns a C pointer, and frees it once it is closed and no call uses it. Closing never waits, so a progress
// callback may do it.
type handle[P any] struct {
	pointer P
	free    func(P)

	mu     sync.Mutex
	users  int
	closed bool
}

// newHandle returns a handle that is closed, at the latest, when its owner is garbage.
func newHandle[Owner, P any](owner *Owner, pointer P, free func(P)) *handle[P] {
	h := &handle[P]{pointer: pointer, free: free}
	runtime.AddCleanup(owner, (*handle[P]).close, h)
	return h
}

// use returns the pointer, which is valid until the call ends. The owner must be alive until then.
func (h *handle[P]) use(x *call, owner any, what string) P {
	if h == nil {
		x.refuse("the %s was not made by this package", what)
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.closed {
		x.fail(&Error{Status: ErrInvalidArgument, Message: fmt.Sprintf("the %s is closed", what), Err: fs.ErrClosed})
	}
	h.users++
	x.onEnd(func() {
		h.update(func() { h.users-- })
		runtime.KeepAlive(owner)
	})
	return h.pointer
}

func (h *handle[P]) close() {
	if h != nil {
		h.update(func() { h.closed = true })
	}
}

func (h *handle[P]) update(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
	if h.closed && h.users == 0 && h.free != nil {
		h.free(h.pointer)
		h.free = nil
	}
}
