package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"time"
)

// ScanOptions say what to scan.
type ScanOptions struct {
	// Repo limits the scan to one repo. Of the shared store, only the files that it links are counted.
	Repo Repo
	// ReposOnly lists only the names of the repos, from one listing of the root. Sizes, times and counts are zero.
	ReposOnly bool
	// Layers also lists the repos of the layers, after the cache's own. See [Cache.LayerOf].
	Layers bool
}

// A Scan is a listing of the cache at one moment.
type Scan struct {
	Repos       []RepoInfo // sorted by type, and then by id
	SizeOnDisk  int64      // of all blobs, copies and shared files, each counted once, without partial downloads
	Leftovers   []Leftover // sorted by path
	Warnings    []Warning  // sorted by path
	Reclaimable Reclaimable
}

// A RepoInfo is one repo in the cache.
type RepoInfo struct {
	Repo Repo
	Path string
	// Size is the bytes of its revisions' files, with each blob counted once. With no revision, it is the bytes of its
	// blobs. A shared file counts in every repo that uses it.
	Size         int64
	FileCount    int // how many distinct blobs and copies Size counts
	LastAccessed time.Time
	LastModified time.Time
	Revisions    []RevisionInfo // sorted by commit
	Refs         []Ref          // those with no snapshot included; sorted by commit, and then by name
}

// A RevisionInfo is one snapshot of a repo.
type RevisionInfo struct {
	Commit       string // the snapshot's name: its commit, unless a client named it otherwise
	Path         string
	Size         int64 // of its files, with each blob counted once; other revisions may share them
	LastAccessed time.Time
	LastModified time.Time
	Files        []FileInfo // sorted by name
	Refs         []Ref      // those that name it
	Detached     bool       // it is a commit that no ref points at
}

// A FileInfo is a file in a snapshot.
type FileInfo struct {
	Name         string // its path in the repo, with "/" between its parts
	Path         string // the one to open
	BlobPath     string // what Path links to, or the file itself for a copy
	ETag         string // names the file's blob; empty for a copy
	XetHash      string // its name in the shared store; empty unless it is there
	Size         int64
	LastAccessed time.Time // as far as the file system records that
	LastModified time.Time
	Copy         bool // it is a real file in the snapshot, not a link
}

// Scan lists the cache, and writes nothing. A root that does not exist is an empty cache. An entry with a problem gives
// a warning, and everything else is still listed.
func (c *Cache) Scan(ctx context.Context, options *ScanOptions, opts ...CallOption) (_ *Scan, err error) {
	var x call
	defer x.end(&err)
	cOptions := C.hfc_scan_options_new()
	defer C.hfc_scan_options_free(cOptions)
	C.hfc_scan_options_set_control(cOptions, x.watch(ctx, opts))
	if options != nil {
		if repo := options.Repo; repo != (Repo{}) {
			x.check(C.hfc_scan_options_set_repo(cOptions, repo.cType(), x.id(repo), &x.cError))
		}
		C.hfc_scan_options_set_repos_only(cOptions, C.bool(options.ReposOnly))
		C.hfc_scan_options_set_layers(cOptions, C.bool(options.Layers))
	}
	var out *C.hfc_scan
	x.check(C.hfc_cache_scan(c.use(&x), cOptions, &out, &x.cError))
	return takeScan(out), nil
}
