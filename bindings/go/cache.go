package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
	"strings"
)

// Options say how to open a cache. What they do not set comes from the environment.
type Options struct {
	// Folders sets folders. A leading "~" and "$VAR" are expanded.
	Folders map[Folder]string
	// Switches turns switches on or off.
	Switches map[Switch]bool
	// Env, unless it is nil, replaces the process's environment. As in exec.Cmd, each entry is "NAME=value".
	Env []string
	// Threads is how many threads a call may scan or hash on. The default is one per processor, up to 8.
	Threads int
	// Layers are read-only caches to look in after the writable one. With none, HFCACHE_LAYERS lists them.
	Layers []string
}

// Format prints the options without the values of Env, since one may be a token.
func (o Options) Format(f fmt.State, verb rune) {
	type options Options
	shown := options(o)
	shown.Env = o.Env[:0:0]
	for _, entry := range o.Env {
		name, _, ok := strings.Cut(entry, "=")
		if !ok {
			name = ""
		}
		shown.Env = append(shown.Env, name+"="+redacted)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), shown)
}

func (o *Options) toC(x *call) *C.hfc_cache_options {
	if o == nil {
		return nil
	}
	options := C.hfc_cache_options_new()
	x.onEnd(func() { C.hfc_cache_options_free(options) })
	for folder, path := range o.Folders {
		x.check(C.hfc_cache_options_set_folder(options, C.hfc_folder(folder), x.text("folder", path), &x.cError))
	}
	for which, on := range o.Switches {
		x.check(C.hfc_cache_options_set_switch(options, C.hfc_switch(which), C.bool(on), &x.cError))
	}
	for _, layer := range o.Layers {
		x.check(C.hfc_cache_options_add_layer(options, x.text("layer", layer), &x.cError))
	}
	if o.Env != nil {
		C.hfc_cache_options_ignore_environment(options)
	}
	for i, entry := range o.Env {
		name, value, ok := strings.Cut(entry, "=")
		if !ok {
			x.refuse("entry %d of Env is not NAME=value", i)
		}
		x.check(C.hfc_cache_options_set_variable(options, x.text("variable's name", name),
			x.text("variable's value", value), &x.cError))
	}
	C.hfc_cache_options_set_threads(options, C.size_t(x.unsigned("number of threads", int64(o.Threads))))
	return options
}

// A Cache is a Hub cache. It keeps no state about the contents, so it always sees what other clients have done.
type Cache struct {
	handle *handle[*C.hfc_cache]
	root   string
}

// Open opens the cache at root or, if that is empty, where the options or the environment say. It creates nothing, and
// the root need not exist. No goroutine may change the environment meanwhile.
func Open(root string, options *Options) (_ *Cache, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_cache
	x.check(C.hfc_cache_open(x.optional("root", root), options.toC(&x), &out, &x.cError))
	cache := &Cache{root: C.GoString(C.hfc_cache_root(out))}
	cache.handle = newHandle(cache, out, func(p *C.hfc_cache) { C.hfc_cache_free(p) })
	return cache, nil
}

func (c *Cache) use(x *call) *C.hfc_cache { return c.handle.use(x, c, "cache") }

// Close frees the cache. The writers, holds, pins, plans and Hub clients that it gave stay usable. It returns nil.
func (c *Cache) Close() error {
	c.handle.close()
	return nil
}

// Root returns the absolute path of the folder that holds the repos.
func (c *Cache) Root() string { return c.root }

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
	cache := c.use(&x)
	path := C.hfc_cache_folder(cache, C.hfc_folder(folder))
	if path == nil {
		return Setting[string]{}, &Error{Status: ErrNotFound, Message: fmt.Sprintf("nothing names the %v folder", folder)}
	}
	return Setting[string]{C.GoString(path), C.GoString(C.hfc_cache_folder_source(cache, C.hfc_folder(folder)))}, nil
}

// Layers returns the roots of the read-only caches that lookups try after this one, in order.
func (c *Cache) Layers() (_ []string, err error) {
	var x call
	defer x.end(&err)
	cache := c.use(&x)
	return copyStrings(C.hfc_cache_layer_count(cache), func(i C.size_t) *C.char { return C.hfc_cache_layer(cache, i) }), nil
}

// LayerOf returns the layer in which a path lies that a lookup or a listing gave, or "" for one in the writable cache.
func (c *Cache) LayerOf(path string) (_ string, err error) {
	var x call
	defer x.end(&err)
	return C.GoString(C.hfc_cache_layer_of(c.use(&x), x.text("path", path))), nil
}

// Switch reports whether a switch is on.
func (c *Cache) Switch(which Switch) (_ Setting[bool], err error) {
	var x call
	defer x.end(&err)
	cache := c.use(&x)
	source := C.hfc_cache_switch_source(cache, C.hfc_switch(which))
	if source == nil {
		x.refuse("%v is not a switch", which)
	}
	return Setting[bool]{bool(C.hfc_cache_switch(cache, C.hfc_switch(which))), C.GoString(source)}, nil
}

// UsesCopies reports whether new files are written as copies, because of [SwitchDisableSymlinks] or because the file
// system has no symlinks. The first call may make a link in the cache to find out, which creates the root.
func (c *Cache) UsesCopies() (_ bool, err error) {
	var x call
	defer x.end(&err)
	var out C.bool
	x.check(C.hfc_cache_uses_copies(c.use(&x), &out, &x.cError))
	return bool(out), nil
}
