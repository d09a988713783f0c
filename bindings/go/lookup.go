package hfcache

// #include <hfcache.h>
import "C"

// A File is a file in the cache.
type File struct {
	Path     string // under snapshots/: the one to open
	Size     int64
	Commit   string
	BlobPath string // what Path links to, or Path itself for a copy
	ETag     string // names the file's blob; empty for a copy
}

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

func takeLookup(lookup *C.hfc_lookup) Lookup {
	defer C.hfc_lookup_free(lookup)
	commit := func(i C.size_t) *C.char { return C.hfc_lookup_cached_commit(lookup, i) }
	return Lookup{
		State: LookupState(C.hfc_lookup_get_state(lookup)),
		File: File{
			Path:     C.GoString(C.hfc_lookup_path(lookup)),
			Size:     goSize(C.hfc_lookup_size(lookup)),
			Commit:   C.GoString(C.hfc_lookup_commit(lookup)),
			BlobPath: C.GoString(C.hfc_lookup_blob_path(lookup)),
			ETag:     C.GoString(C.hfc_lookup_etag(lookup)),
		},
		CachedCommits: copyStrings(C.hfc_lookup_cached_commit_count(lookup), commit),
	}
}

// Resolve looks a file up at a ref or a commit, without the network and without writing. A miss is not an error.
//
// If the repo is cached only under one other letter case, that one is used.
func (c *Cache) Resolve(repo Repo, revision, filename string) (_ Lookup, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_cache_resolve(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.filename(filename),
		&out, &x.cError))
	return takeLookup(out), nil
}

// ResolvePinned is like [Cache.Resolve], at the pinned commit. For a repo other than the pin's, the ref or commit that
// the pin was made from is resolved in that repo.
func (c *Cache) ResolvePinned(repo Repo, pin *Pin, filename string) (_ Lookup, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_cache_resolve_pinned(c.use(&x), repo.cType(), x.id(repo), pin.use(&x), x.filename(filename),
		&out, &x.cError))
	return takeLookup(out), nil
}

// A Snapshot is a revision's folder, and which files it lacks.
type Snapshot struct {
	Path         string
	Commit       string
	Completeness Completeness
	MissingFiles []string // the selected files that it lacks, sorted
}

func takeSnapshot(snapshot *C.hfc_snapshot) Snapshot {
	defer C.hfc_snapshot_free(snapshot)
	missing := func(i C.size_t) *C.char { return C.hfc_snapshot_missing_file(snapshot, i) }
	return Snapshot{
		Path:         C.GoString(C.hfc_snapshot_path(snapshot)),
		Commit:       C.GoString(C.hfc_snapshot_commit(snapshot)),
		Completeness: Completeness(C.hfc_snapshot_completeness(snapshot)),
		MissingFiles: copyStrings(C.hfc_snapshot_missing_file_count(snapshot), missing),
	}
}

// SnapshotPath returns a revision's folder, without checking its files. ok is false when the revision is not cached.
func (c *Cache) SnapshotPath(repo Repo, revision string) (path string, ok bool, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_snapshot_path(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), &out, &x.cError))
	return takeString(out), out != nil, nil
}

// Snapshot compares a revision's folder with the files of its tree that the patterns select. ok is false when the
// revision is not cached. If only its tree is cached, the snapshot is incomplete and its folder may not exist.
func (c *Cache) Snapshot(repo Repo, revision string, patterns Patterns) (snapshot Snapshot, ok bool, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_cache_snapshot(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), patterns.toC(&x),
		&out, &x.cError))
	return takeSnapshot(out), out != nil, nil
}
