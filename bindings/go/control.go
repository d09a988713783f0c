package hfcache

/*
#include <hfcache.h>

extern void hfcacheGoProgress(uintptr_t, hfc_progress *);

static void report_to_go(void *self, const hfc_progress *progress) {
    hfcacheGoProgress((uintptr_t)self, (hfc_progress *)progress);
}

extern void hfcacheGoNotice(uintptr_t, hfc_notice *);

static void tell_go(void *self, const hfc_notice *notice) { hfcacheGoNotice((uintptr_t)self, (hfc_notice *)notice); }

static void set_go_notices(hfc_control *control, uintptr_t self) {
    hfc_control_set_notices(control, tell_go, (void *)self);
}

// A cgo.Handle is a number, which Go code must never hold as a pointer.
static void set_go_progress(hfc_control *control, uintptr_t self) {
    hfc_control_set_progress(control, report_to_go, (void *)self);
}
*/
import "C"

import (
	"context"
	"runtime/cgo"
	"time"
)

// A CallOption adjusts one long call.
type CallOption struct{ apply func(*control) }

// WithProgress has report called now and then, one call at a time, until the call returns. The call waits for it.
//
// It may cancel the context, and may read from any cache. If it panics, the call is canceled and cleans up, and the
// panic goes on in the caller.
func WithProgress(report func(Progress)) CallOption {
	return CallOption{func(c *control) { c.progress = report }}
}

// WithNotices has tell called for each thing that the call did other than asked, under the rules of [WithProgress].
func WithNotices(tell func(Notice)) CallOption {
	return CallOption{func(c *control) { c.notices = tell }}
}

// WithLockTimeout sets how long to wait for another writer before [ErrBusy]. The default is ten minutes. Zero or less
// does not wait.
func WithLockTimeout(timeout time.Duration) CallOption {
	timeout = max(timeout, 0)
	return CallOption{func(c *control) { c.lockTimeout = &timeout }}
}

// A control ties an hfc_control to a context and a progress callback.
type control struct {
	pointer     *C.hfc_control
	ctx         context.Context
	progress    func(Progress)
	notices     func(Notice)
	lockTimeout *time.Duration
	resume      func() // continues a callback's panic or Goexit
	unwatch     func() bool
	canceled    chan struct{} // closed once the context's watcher is done with the pointer
	keep        bool          // a Writer has taken it over, and frees it
}

func newControl(ctx context.Context, options []CallOption) *control {
	c := &control{ctx: ctx}
	for _, option := range options {
		if option.apply != nil {
			option.apply(c)
		}
	}
	return c
}

// watch returns the control of a long call.
func (x *call) watch(ctx context.Context, options []CallOption) *C.hfc_control {
	x.requireLive(ctx)
	c := newControl(ctx, options)
	c.pointer, x.control = C.hfc_control_new(), c
	if c.lockTimeout != nil {
		C.hfc_control_set_lock_timeout(c.pointer, x.milliseconds("lock timeout", *c.lockTimeout))
	}
	if c.progress != nil || c.notices != nil {
		self := cgo.NewHandle(c)
		if c.progress != nil {
			C.set_go_progress(c.pointer, C.uintptr_t(self))
		}
		if c.notices != nil {
			C.set_go_notices(c.pointer, C.uintptr_t(self))
		}
		x.onEnd(func() {
			self.Delete()
			// The callback may refer to the Writer that keeps this control, which would then never be garbage.
			c.progress, c.notices = nil, nil
		})
	}
	c.canceled = make(chan struct{})
	c.unwatch = context.AfterFunc(ctx, func() {
		C.hfc_control_cancel(c.pointer)
		close(c.canceled)
	})
	x.onEnd(func() {
		if !c.keep {
			c.free()
		}
	})
	return c.pointer
}

func (c *control) free() {
	if !c.unwatch() {
		<-c.canceled
	}
	C.hfc_control_free(c.pointer)
}

func (x *call) requireLive(ctx context.Context) {
	if ctx.Err() != nil {
		x.fail(canceledError(ctx))
	}
}
