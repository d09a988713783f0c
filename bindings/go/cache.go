package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
)

// A Setting is a setting's current value, and where it came from.
type Setting[T any] struct {
	Value  T
	Source string // "default", "option", or the name of an environment variable
}

// Folder returns a folder's absolute path. It fails with [ErrNotFound] when no setting names the folder and the user
// has no home folder.
func (c *Cache) Folder(folder Folder) (_ Setting[string], err error) {
	var x call
	defer x.end(&err)
	var row C.hfc_folder_setting
	if C.hfc_cache_copy_folder(c.toC(&x), C.hfc_folder(folder), &row, C.sizeof_hfc_folder_setting) == 0 {
		return Setting[string]{}, &Error{Status: ErrNotFound, Message: fmt.Sprintf("nothing names the %v folder", folder)}
	}
	return Setting[string]{C.GoString(row.path), C.GoString(row.source)}, nil
}

// Layers returns the roots of the read-only caches that lookups try after this one, in order.
func (c *Cache) Layers() (_ []string, err error) {
	var x call
	defer x.end(&err)
	cache := c.toC(&x)
	return copyStrings(func(i C.size_t) *C.char { return C.hfc_cache_layer(cache, i) }), nil
}

// Switch reports whether a switch is on.
func (c *Cache) Switch(which Switch) (_ Setting[bool], err error) {
	var x call
	defer x.end(&err)
	var row C.hfc_switch_setting
	if C.hfc_cache_copy_switch(c.toC(&x), C.hfc_switch(which), &row, C.sizeof_hfc_switch_setting) == 0 {
		x.refuse("%v is not a switch", which)
	}
	return Setting[bool]{bool(row.is_on), C.GoString(row.source)}, nil
}
