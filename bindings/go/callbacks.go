package hfcache

// #include <hfcache.h>
import "C"

import (
	"runtime"
	"runtime/cgo"
)

//export hfcacheGoProgress
func hfcacheGoProgress(self C.uintptr_t, p *C.hfc_progress) {
	c, progress := cgo.Handle(self).Value().(*control), goProgress(p)
	c.callBack(func() { c.progress(progress) })
}

//export hfcacheGoNotice
func hfcacheGoNotice(self C.uintptr_t, row *C.hfc_notice) {
	c, notice := cgo.Handle(self).Value().(*control), goNotice(row)
	c.callBack(func() { c.notices(notice) })
}

//export hfcacheGoSend
func hfcacheGoSend(self C.uintptr_t, request *C.hfc_request) {
	send(cgo.Handle(self).Value().(Transport), request)
}

//export hfcacheGoRelease
func hfcacheGoRelease(self C.uintptr_t) { cgo.Handle(self).Delete() }

// callBack runs a callback on a goroutine of its own, because neither a panic nor runtime.Goexit may unwind through the
// library, and nothing stops the second. Either cancels the call, and goes on once the library has returned.
func (c *control) callBack(callback func()) {
	if c.resume != nil {
		return
	}
	outcome := make(chan func())
	go func() {
		resume := runtime.Goexit
		defer func() {
			if thrown := recover(); thrown != nil {
				resume = func() { panic(thrown) }
			}
			outcome <- resume
		}()
		callback()
		resume = nil
	}()
	// A callback that cancels the context stops the very next step, without waiting for the context's watcher.
	if c.resume = <-outcome; c.resume != nil || c.ctx.Err() != nil {
		C.hfc_control_cancel(c.pointer)
	}
}
