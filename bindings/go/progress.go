package hfcache

// #include <hfcache.h>
import "C"

import (
	"runtime"
	"runtime/cgo"
)

// Progress tells how far a call has come. A download's counts never go back. Other calls count each stage from zero.
type Progress struct {
	DoneBytes  int64 // read, written or freed so far
	TotalBytes int64
	DoneItems  int64 // files or steps finished so far
	TotalItems int64

	NetworkBytes int64  // received by a download; its speed is how fast this grows
	FoundBytes   int64  // the part of DoneBytes that a download found on disk
	File         string // the file that the phase is about, or empty
	Phase        Phase
}

//export hfcacheGoProgress
func hfcacheGoProgress(self C.uintptr_t, p *C.hfc_progress) {
	c := cgo.Handle(self).Value().(*control)
	progress := Progress{
		DoneBytes:  goSize(p.done_bytes),
		TotalBytes: goSize(p.total_bytes),
		DoneItems:  goSize(p.done_items),
		TotalItems: goSize(p.total_items),

		NetworkBytes: goSize(p.network_bytes),
		FoundBytes:   goSize(p.found_bytes),
		File:         C.GoString(p.filename),
		Phase:        Phase(p.phase),
	}
	c.callBack(func() { c.progress(progress) })
}

//export hfcacheGoNotice
func hfcacheGoNotice(self C.uintptr_t, row *C.hfc_notice) {
	c, notice := cgo.Handle(self).Value().(*control), goNotice(row)
	c.callBack(func() { c.notices(notice) })
}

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
