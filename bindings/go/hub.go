package hfcache

// #include <hfcache.h>
import "C"

import "context"

// HubSupported reports whether the linked library has the Hub client. The lean build, which "make install" makes by
// default, has not.
func HubSupported() bool { return bool(C.hfc_hub_is_supported()) }

// A Hub is a client of the Hub that downloads into one cache.
//
// Its calls may also fail with [ErrOffline], [ErrNetwork], [ErrBadReply], [ErrUnauthorized], [ErrGatedRepo],
// [ErrRepoNotFound] and [ErrRevisionNotFound]. Canceling keeps partial downloads, for the next call to resume.
type Hub struct {
	handle   *handle[*C.hfc_hub]
	endpoint string
	offline  bool
	hasToken bool
}

// OpenHub checks the options, and reads the token and the certificates. It makes no request. Unless [HubSupported], it
// fails with [ErrUnsupported].
func (c *Cache) OpenHub(options *HubOptions) (_ *Hub, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_hub
	x.check(C.hfc_hub_open(c.use(&x), options.toC(&x), &out, &x.cError))
	hub := &Hub{
		endpoint: C.GoString(C.hfc_hub_endpoint(out)),
		offline:  bool(C.hfc_hub_is_offline(out)),
		hasToken: bool(C.hfc_hub_has_token(out)),
	}
	hub.handle = newHandle(hub, out, func(p *C.hfc_hub) { C.hfc_hub_free(p) })
	return hub, nil
}

func (h *Hub) use(x *call) *C.hfc_hub { return h.handle.use(x, h, "Hub client") }

// Close closes the client's connections, once the calls in progress are done. It returns nil.
func (h *Hub) Close() error {
	h.handle.close()
	return nil
}

// Endpoint returns the Hub's address, with no trailing "/" and no password.
func (h *Hub) Endpoint() string { return h.endpoint }

// Offline reports whether it answers from the cache alone.
func (h *Hub) Offline() bool { return h.offline }

// HasToken reports whether it has a token to send.
func (h *Hub) HasToken() bool { return h.hasToken }

// Pin resolves a revision once. A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref
// is used, and the pin's source is [PinFromFallback].
func (h *Hub) Pin(ctx context.Context, repo Repo, revision string, opts ...CallOption) (_ *Pin, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_pin
	x.check(C.hfc_hub_pin(h.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.watch(ctx, opts),
		&out, &x.cError))
	return takePin(out), nil
}

// Tree returns the Hub's list of a revision's files. It never uses the cached tree, and writes nothing.
func (h *Hub) Tree(ctx context.Context, repo Repo, revision string, opts ...CallOption) (_ Tree, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_tree
	x.check(C.hfc_hub_tree(h.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.watch(ctx, opts),
		&out, &x.cError))
	return takeTree(out), nil
}

// DownloadFile downloads a file unless it is cached, resuming any partial download. It fails with [ErrEntryNotFound]
// when the revision has no such file, and with [ErrMismatch] when the server keeps sending wrong bytes.
func (h *Hub) DownloadFile(ctx context.Context, repo Repo, revision, filename string, options *DownloadOptions, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_hub_download_file(h.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.filename(filename),
		options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// DownloadFilePinned is like [Hub.DownloadFile], at the pinned commit. A file that is cached costs no request.
func (h *Hub) DownloadFilePinned(ctx context.Context, repo Repo, pin *Pin, filename string, options *DownloadOptions, opts ...CallOption) (_ File, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_hub_download_file_pinned(h.use(&x), repo.cType(), x.id(repo), pin.use(&x), x.filename(filename),
		options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// DownloadSnapshot fetches the selected files of a revision in parallel, and moves its ref last. It fails with
// [ErrIncomplete] when the Hub cannot be reached and the cached snapshot lacks [Error.MissingFiles].
func (h *Hub) DownloadSnapshot(ctx context.Context, repo Repo, revision string, options *DownloadOptions, opts ...CallOption) (_ Snapshot, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_hub_download_snapshot(h.use(&x), repo.cType(), x.id(repo), x.revision(revision), options.toC(&x),
		x.watch(ctx, opts), &out, &x.cError))
	return takeSnapshot(out), nil
}

// DownloadSnapshotPinned is like [Hub.DownloadSnapshot], at the pinned commit.
func (h *Hub) DownloadSnapshotPinned(ctx context.Context, repo Repo, pin *Pin, options *DownloadOptions, opts ...CallOption) (_ Snapshot, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_hub_download_snapshot_pinned(h.use(&x), repo.cType(), x.id(repo), pin.use(&x), options.toC(&x),
		x.watch(ctx, opts), &out, &x.cError))
	return takeSnapshot(out), nil
}
