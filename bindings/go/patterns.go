package hfcache

// #include <hfcache.h>
import "C"

// Patterns select the files that match an Include pattern (all, if there is none) and no Exclude pattern. The zero
// value selects every file.
//
// They are case-sensitive fnmatch: a star also matches "/", and a trailing "/" selects all below it.
type Patterns struct {
	Include []string
	Exclude []string
}

func (p Patterns) toC(x *call) *C.hfc_patterns {
	patterns := C.hfc_patterns_new()
	x.onEnd(func() { C.hfc_patterns_free(patterns) })
	for _, pattern := range p.Include {
		x.check(C.hfc_patterns_include(patterns, x.text("pattern", pattern), &x.cError))
	}
	for _, pattern := range p.Exclude {
		x.check(C.hfc_patterns_exclude(patterns, x.text("pattern", pattern), &x.cError))
	}
	return patterns
}
