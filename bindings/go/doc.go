// Package hfcache reads, fills and tidies the Hugging Face Hub's local cache, which it shares with every other client
// on the machine. It links libhfcache through cgo and pkg-config.
//
// Start with [Open]. [Cache.Resolve] finds a file and [Cache.Scan] lists them all. [Cache.BeginWrite] stores what your
// own HTTP client fetches, and [Cache.OpenHub] gives a client that fetches for you. Deleting and repairing make a
// [Plan] first.
//
// These rules hold throughout:
//
//   - Every method is safe for concurrent use, Close included. Close may be called twice. Calls in progress finish,
//     and later ones fail with [fs.ErrClosed].
//   - Results are plain Go values, which stay valid after Close.
//   - A miss is a result, not an error. A failure is an [*Error], which matches its [Status] under [errors.Is].
//   - A call that can take long has a context, and takes [WithProgress] and [WithLockTimeout].
//   - Nil options are the defaults, as are their zero fields. An empty revision is "main".
//   - A string that holds a NUL is refused. On Unix, paths and file names are bytes and need not be UTF-8.
//   - Later versions may add constants and struct fields: name the fields in literals, and give switches a default.
package hfcache

// #cgo !hfcache_static pkg-config: hfcache
// #cgo hfcache_static pkg-config: --static hfcache
// #cgo hfcache_static LDFLAGS: -l:libhfcache.a -Wl,--as-needed
// #include <hfcache.h>
import "C"

// HeaderVersion is the version of libhfcache that the program was compiled against.
const HeaderVersion string = C.HFC_VERSION

// Version returns the version of libhfcache that is linked, such as "1.2.3".
func Version() string { return C.GoString(C.hfc_version()) }

// FormatSize formats bytes in decimal units as huggingface_hub does, such as "91.6M".
func FormatSize(bytes int64) string {
	if bytes < 0 {
		return "-" + takeString(C.hfc_size_format(C.uint64_t(-bytes)))
	}
	return takeString(C.hfc_size_format(C.uint64_t(bytes)))
}

// HubSupported reports whether the linked library has an HTTP client of its own. The lean build, which "make install"
// makes by default, needs [HubOptions.Transport].
func HubSupported() bool { return bool(C.hfc_hub_is_supported()) }
