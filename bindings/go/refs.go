package hfcache

// #include <hfcache.h>
import "C"

import "context"

// ReadRef returns the commit that a ref points at. ok is false when the ref is not cached or is damaged.
func (c *Cache) ReadRef(repo Repo, name string) (commit string, ok bool, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_read_ref(c.use(&x), repo.cType(), x.id(repo), x.optional("ref", name), &out, &x.cError))
	return takeString(out), out != nil, nil
}

// ListRefs returns a repo's readable refs, sorted by name. A repo that is not cached has none.
func (c *Cache) ListRefs(repo Repo) (_ []Ref, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_ref_list
	x.check(C.hfc_cache_list_refs(c.use(&x), repo.cType(), x.id(repo), &out, &x.cError))
	defer C.hfc_ref_list_free(out)
	return copyRows(C.hfc_ref_list_count(out), goRef, func(i C.size_t, rows *C.hfc_ref_info, n, size C.size_t) C.size_t {
		return C.hfc_ref_list_copy(out, i, rows, n, size)
	}), nil
}

// SetRef points a ref at a commit. Do this last, once the files are in: it fails with [ErrNotFound] when no file of the
// commit is stored or marked absent.
func (c *Cache) SetRef(ctx context.Context, repo Repo, name, commit string, opts ...CallOption) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_set_ref(c.use(&x), repo.cType(), x.id(repo), x.optional("ref", name), x.text("commit", commit),
		x.watch(ctx, opts), &x.cError))
	return nil
}
