package hfcache

// #include <hfcache.h>
import "C"

// A Lookup is what the cache knows about a file.
type Lookup struct {
	State LookupState
	// File is set when the file is cached. Otherwise only its Commit is, if the revision resolved.
	File
	// CachedCommits are the repo's commits, to offer instead when the revision is not cached.
	CachedCommits []string
}

// Cached reports whether the file is here.
func (l Lookup) Cached() bool { return l.State == LookupCached }

func takeLookup(out *C.hfc_lookup) Lookup {
	defer C.hfc_lookup_free(out)
	var row C.hfc_cached_file
	if C.hfc_lookup_copy_file(out, &row, C.sizeof_hfc_cached_file) == 1 {
		return Lookup{State: LookupCached, File: goFile(&row)}
	}
	return Lookup{
		State:         LookupState(C.hfc_lookup_get_state(out)),
		File:          File{Commit: C.GoString(C.hfc_lookup_commit(out))},
		CachedCommits: copyStrings(func(i C.size_t) *C.char { return C.hfc_lookup_cached_commit(out, i) }),
	}
}
