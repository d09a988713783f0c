package hfcache

// #include <hfcache.h>
import "C"

import (
	"cmp"
	"context"
	"unsafe"
)

// StoreOptions say how to store a whole file.
type StoreOptions struct {
	// ETag is what the bytes must have. By default it is their SHA-256 from 1 MiB on, and their git blob hash below
	// that. Only files named by a plain SHA-256 enter the shared store.
	ETag string
	// Transfer is what becomes of the source of [Cache.StoreFile].
	Transfer Transfer
}

// StoreBytes stores a file from memory. On [ErrMismatch] nothing is published.
func (c *Cache) StoreBytes(ctx context.Context, to Destination, data []byte, options *StoreOptions, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	options = cmp.Or(options, &StoreOptions{})
	var out *C.hfc_lookup
	bytes := nonEmpty(data)
	x.check(C.hfc_cache_store_bytes(c.use(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
		x.filename(to.Name), x.optional("etag", options.ETag), unsafe.Pointer(&bytes[0]),
		C.size_t(len(data)), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// StoreFile stores the finished file at source. An etag saves one pass over it.
func (c *Cache) StoreFile(ctx context.Context, to Destination, source string, options *StoreOptions, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	options = cmp.Or(options, &StoreOptions{})
	var out *C.hfc_lookup
	x.check(C.hfc_cache_store_file(c.use(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
		x.filename(to.Name), x.optional("etag", options.ETag), x.text("source", source),
		C.hfc_transfer(options.Transfer), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// MarkAbsent records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call
// this only when the Hub itself said so. It fails with [ErrAlreadyExists] when the file is cached.
func (c *Cache) MarkAbsent(ctx context.Context, file Destination, opts ...CallOption) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_mark_absent(c.use(&x), file.Repo.cType(), x.id(file.Repo), x.text("commit", file.Commit),
		x.filename(file.Name), x.watch(ctx, opts), &x.cError))
	return nil
}

// WriteCacheDirTag writes CACHEDIR.TAG, which tells backup tools to skip the cache. Storing into a new repo does too.
func (c *Cache) WriteCacheDirTag() (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_write_cachedir_tag(c.use(&x), &x.cError))
	return nil
}

// A Hold protects a repo from this library's delete, prune, repair and dedupe, in every process, until it is closed.
type Hold struct{ handle *handle[*C.hfc_hold] }

// Hold takes a hold on a repo. Each write takes one itself. Take one around several writes and the [Cache.SetRef] that
// ends them, because until the ref is set the revision is detached, and a prune would remove it.
func (c *Cache) Hold(ctx context.Context, repo Repo, opts ...CallOption) (_ *Hold, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_hold
	x.check(C.hfc_cache_hold(c.use(&x), repo.cType(), x.id(repo), x.watch(ctx, opts), &out, &x.cError))
	hold := new(Hold)
	hold.handle = newHandle(hold, out, func(p *C.hfc_hold) { C.hfc_hold_free(p) })
	return hold, nil
}

// Close releases the hold. It returns nil.
func (h *Hold) Close() error {
	h.handle.close()
	return nil
}

// Hashes are the size of a file, and the hashes that the Hub uses for it.
type Hashes struct {
	Size    int64
	GitSHA1 string // the etag of a small (not LFS) file in a repo with 40-digit commits
	SHA256  string // the etag of a large file
	XetHash string // its name in the shared store
}

// HashFile hashes any file, in or out of a cache, in one pass. It fails with [ErrBusy] if the file changes meanwhile.
func HashFile(ctx context.Context, path string, opts ...CallOption) (_ Hashes, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_hashes
	x.check(C.hfc_hashes_compute(x.text("path", path), x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_hashes_free(out)
	return Hashes{
		Size:    goSize(C.hfc_hashes_size(out)),
		GitSHA1: C.GoString(C.hfc_hashes_git_sha1(out)),
		SHA256:  C.GoString(C.hfc_hashes_sha256(out)),
		XetHash: C.GoString(C.hfc_hashes_xet_hash(out)),
	}, nil
}
