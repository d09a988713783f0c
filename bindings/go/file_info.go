package hfcache

// #include <hfcache.h>
import "C"

import (
	"path/filepath"
	"time"
)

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

// goFileInfo runs for every file of the cache, so its strings are parts of one allocation.
func goFileInfo(row *C.hfc_file_info) FileInfo {
	folder, name := borrow(row.folder), borrow(row.name)
	blobFolder, blobName := borrow(row.blob_folder), borrow(row.blob_name)
	etag, xetHash := borrow(row.etag), borrow(row.xet_hash)
	rest := folder + "/" + name + blobFolder + "/" + blobName + etag + xetHash
	next := func(length int) (s string) {
		s, rest = rest[:length], rest[length:]
		return s
	}
	path, blobPath := next(len(folder)+1+len(name)), next(len(blobFolder)+1+len(blobName))
	return FileInfo{
		Name:         path[len(folder)+1:],
		Path:         filepath.FromSlash(path),
		BlobPath:     filepath.FromSlash(blobPath),
		ETag:         next(len(etag)),
		XetHash:      next(len(xetHash)),
		Size:         goSize(row.size),
		LastAccessed: goTime(row.last_accessed_ns),
		LastModified: goTime(row.last_modified_ns),
		Copy:         bool(row.is_copy),
	}
}
