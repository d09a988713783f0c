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
	x.check(C.hfc_cache_store_bytes(c.toC(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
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
	x.check(C.hfc_cache_store_file(c.toC(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
		x.filename(to.Name), x.optional("etag", options.ETag), x.text("source", source),
		C.hfc_transfer(options.Transfer), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// MarkAbsent records that the Hub has no such file at this commit. No client will ask the Hub for it again, so call
// this only when the Hub itself said so. It fails with [ErrAlreadyExists] when the file is cached.
func (c *Cache) MarkAbsent(ctx context.Context, file Destination, opts ...CallOption) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_mark_absent(c.toC(&x), file.Repo.cType(), x.id(file.Repo), x.text("commit", file.Commit),
		x.filename(file.Name), x.watch(ctx, opts), &x.cError))
	return nil
}
