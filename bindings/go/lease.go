package hfcache

// #include <hfcache.h>
import "C"

import "context"

// A Lease keeps this library's plans from removing some files, in every process. It ends when it is closed, when it is
// garbage, or with the process, so keep it until the model is unloaded.
type Lease struct {
	handle    *handle[*C.hfc_lease]
	effective bool
}

func takeLease(out *C.hfc_lease) *Lease {
	lease := &Lease{effective: bool(C.hfc_lease_is_effective(out))}
	lease.handle = newHandle(lease, out, func(p *C.hfc_lease) { C.hfc_lease_free(p) })
	return lease
}

// Effective is false when the lease protects nothing, because the cache is read-only or full, or its file system has no
// locks.
func (l *Lease) Effective() bool { return l.effective }

// Close ends the lease. It returns nil.
func (l *Lease) Close() error {
	l.handle.close()
	return nil
}

// LeaseModel finds a whole model, marks it as used, and leases its files. It fails with [ErrNotFound] when the model is
// not cached, and with [ErrIncomplete] when it lacks [Error.MissingFiles].
func (c *Cache) LeaseModel(ctx context.Context, name string, opts ...CallOption) (_ ModelInfo, _ *Lease, err error) {
	var x call
	defer x.end(&err)
	var found *C.hfc_model_list
	var out *C.hfc_lease
	x.check(C.hfc_cache_lease_model(c.use(&x), x.model(name), x.watch(ctx, opts), &found, &out, &x.cError))
	return takeModels(found)[0], takeLease(out), nil
}

// LeaseFile leases one cached file. Give the commit, so that the file that you open is the one that is protected.
func (c *Cache) LeaseFile(ctx context.Context, repo Repo, revision, filename string, opts ...CallOption) (_ *Lease, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_lease
	x.check(C.hfc_cache_lease_file(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.filename(filename),
		x.watch(ctx, opts), &out, &x.cError))
	return takeLease(out), nil
}

// MarkUsed records that a model is in use now, for [PruneOptions.ByModel]. A lease and a download do this too.
func (c *Cache) MarkUsed(name string) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_mark_used(c.use(&x), x.model(name), &x.cError))
	return nil
}
