package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"sync"
	"unsafe"
)

// A Destination is a file's place in the cache.
type Destination struct {
	Repo   Repo
	Commit string
	Name   string // the file's path in the repo
}

// Content is what the Hub says about a file's bytes.
type Content struct {
	// ETag may be quoted as in an HTTP header. If it has 40 or 64 hex digits, the bytes must match it: as a git blob
	// SHA-1, a plain SHA-256 or a git blob SHA-256.
	ETag string
	Size int64
	// XetHash may be empty. It is only used to find the content in the shared store.
	XetHash string
}

// A Writer takes one file's bytes, and publishes them if they have the declared size and hash. It is an
// [io.WriteCloser] and an [io.WriterAt], but only [Writer.Commit] publishes.
//
// It holds the blob's lock until it is committed, discarded or closed, so defer Close.
type Writer struct {
	handle *handle[*C.hfc_writer]
	ctx    context.Context
	size   int64
	cached bool

	mu          sync.RWMutex // ranges are written at once, and any other call needs the library's writer alone
	partialPath string
	offset      int64
}

// BeginWrite starts to store a file whose bytes the caller will fetch. Write them from [Writer.Offset] on, and commit.
// When the repo or the shared store has the content, it is linked at once and there is nothing to fetch.
//
// It waits for any other client that is writing the same blob. Once ctx is done, the writer's writes fail too.
func (c *Cache) BeginWrite(ctx context.Context, to Destination, content Content, opts ...CallOption) (_ *Writer, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_writer
	x.check(C.hfc_cache_begin_write(c.toC(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
		x.filename(to.Name), x.text("etag", content.ETag), x.unsigned("size", content.Size),
		x.optional("Xet hash", content.XetHash), x.watch(ctx, opts), &out, &x.cError))
	return takeWriter(out, content.Size, x.control), nil
}

// BeginOverwrite is like [Cache.BeginWrite], but always needs the whole file, to replace what the cache has. Readers
// see the old bytes until the new ones are committed.
func (c *Cache) BeginOverwrite(ctx context.Context, to Destination, content Content, opts ...CallOption) (_ *Writer, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_writer
	x.check(C.hfc_cache_begin_overwrite(c.toC(&x), to.Repo.cType(), x.id(to.Repo), x.text("commit", to.Commit),
		x.filename(to.Name), x.text("etag", content.ETag), x.unsigned("size", content.Size),
		x.optional("Xet hash", content.XetHash), x.watch(ctx, opts), &out, &x.cError))
	return takeWriter(out, content.Size, x.control), nil
}

// BytesNeeded returns the bytes still to download for a file: 0 when the repo or the shared store has the content, and
// the rest when a partial download does. It takes no lock and writes nothing.
func (c *Cache) BytesNeeded(repo Repo, content Content) (_ int64, err error) {
	var x call
	defer x.end(&err)
	var out C.uint64_t
	x.check(C.hfc_cache_bytes_needed(c.toC(&x), repo.cType(), x.id(repo), x.text("etag", content.ETag),
		x.unsigned("size", content.Size), x.optional("Xet hash", content.XetHash), &out, &x.cError))
	return goSize(out), nil
}

func takeWriter(out *C.hfc_writer, size int64, control *control) *Writer {
	if control.resume != nil {
		// The caller is about to panic, and could never close it.
		C.hfc_writer_free(out)
		return nil
	}
	control.keep = true
	w := &Writer{
		ctx:    control.ctx,
		size:   size,
		cached: bool(C.hfc_writer_is_cached(out)),
		offset: goSize(C.hfc_writer_offset(out)),
	}
	w.handle = newHandle(w, out, func(p *C.hfc_writer) {
		C.hfc_writer_free(p)
		control.free()
	})
	return w
}

// Cached reports whether the content was there already. Such a writer takes no bytes, and Commit gives the file.
func (w *Writer) Cached() bool { return w.cached }

// Size returns the declared size.
func (w *Writer) Size() int64 { return w.size }

// Offset returns where the next [Writer.Write] goes. It starts above 0 when a download is resumed.
func (w *Writer) Offset() int64 {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.offset
}

// PartialPath returns the partial file, for an app that fills it itself and then calls [Writer.CommitFilled]. It is
// empty when the content was cached.
func (w *Writer) PartialPath() string {
	var x call
	w.mu.Lock()
	defer w.mu.Unlock()
	func() {
		defer x.end(new(error))
		w.partialPath = C.GoString(C.hfc_writer_partial_path(w.handle.use(&x, w, "writer")))
	}()
	return w.partialPath
}

// MissingRanges returns the ranges that are still needed. Written ranges survive a pause or a crash. A closed
// writer needs none.
func (w *Writer) MissingRanges() []ByteRange {
	var x call
	defer x.end(new(error))
	w.mu.Lock()
	defer w.mu.Unlock()
	writer := w.handle.use(&x, w, "writer")
	fetch := func(i C.size_t, rows *C.hfc_byte_range, n, size C.size_t) C.size_t {
		return C.hfc_writer_copy_missing_ranges(writer, i, rows, n, size)
	}
	return copyRows(goByteRange, fetch)
}

// WriteAt puts all of p at offset. Any number of goroutines may call it at once, in any order. Bytes that were
// already written are not overwritten.
func (w *Writer) WriteAt(p []byte, offset int64) (_ int, err error) {
	x := call{control: &control{ctx: w.ctx}}
	defer x.end(&err)
	w.mu.RLock()
	defer w.mu.RUnlock()
	writer := w.handle.use(&x, w, "writer")
	x.requireLive(w.ctx)
	bytes := nonEmpty(p)
	x.check(C.hfc_writer_write_at(writer, x.unsigned("offset", offset), unsafe.Pointer(&bytes[0]), C.size_t(len(p)), &x.cError))
	return len(p), nil
}

// Write adds all of p. More than the declared size is [ErrMismatch], and discards the partial download. After any
// error, close the writer: the next one's Offset tells what was kept.
func (w *Writer) Write(p []byte) (_ int, err error) {
	x := call{control: &control{ctx: w.ctx}}
	defer x.end(&err)
	w.mu.Lock()
	defer w.mu.Unlock()
	writer := w.handle.use(&x, w, "writer")
	x.requireLive(w.ctx)
	bytes := nonEmpty(p)
	x.check(C.hfc_writer_write(writer, unsafe.Pointer(&bytes[0]), C.size_t(len(p)), &x.cError))
	w.offset += int64(len(p))
	return len(p), nil
}

// Restart discards the bytes so far and starts again from 0, as when a server ignores Range.
func (w *Writer) Restart() (err error) {
	var x call
	defer x.end(&err)
	w.mu.Lock()
	defer w.mu.Unlock()
	x.check(C.hfc_writer_restart(w.handle.use(&x, w, "writer"), &x.cError))
	w.offset = 0
	return nil
}

// finish closes the writer to all but this call, which so needs no lock while it reports progress.
func (w *Writer) finish(x *call) *C.hfc_writer {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.handle.close()
	return w.handle.use(x, w, "writer")
}

// Commit checks the size and the hash, syncs, and publishes the file. Whatever the result, it closes the writer.
//
// On [ErrMismatch] nothing is published: too few bytes are kept to be resumed, and wrong bytes are discarded.
func (w *Writer) Commit(ctx context.Context, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_writer_commit(w.finish(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// CommitFilled is like [Writer.Commit], when the app wrote to [Writer.PartialPath] itself, or moved a file there. The
// app must have finished with that file. It is read back and hashed.
func (w *Writer) CommitFilled(ctx context.Context, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_writer_commit_filled(w.finish(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// Discard closes the writer and removes the partial download. Content that was cached stays.
func (w *Writer) Discard() (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_writer_discard(w.finish(&x), &x.cError))
	return nil
}

// Close releases the lock and keeps the partial download, for the next writer to resume. It publishes nothing, does
// nothing after Commit or Discard, and returns nil.
func (w *Writer) Close() error {
	w.handle.close()
	return nil
}
