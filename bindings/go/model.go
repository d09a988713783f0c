package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"unsafe"
)

// Complete reports whether all its files are cached.
func (m ModelInfo) Complete() bool { return m.State == ModelComplete }

// Shards returns the paths of its weights, in order.
func (m ModelInfo) Shards() (paths []string) {
	for _, file := range m.Files {
		if file.Role == RoleWeights {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

// ModelFacts reads a model's headers and config. It fails with [ErrNotFound] when the model is not cached, and with
// [ErrIO] when a header is not valid.
func (c *Cache) ModelFacts(name string) (_ ModelFacts, err error) {
	var x call
	defer x.end(&err)
	var list *C.hfc_model_list
	x.check(C.hfc_cache_find_model(c.toC(&x), x.text("model", name), &list, &x.cError))
	defer C.hfc_model_list_free(list)
	var row C.hfc_model_facts
	x.check(C.hfc_model_list_read_facts(list, 0, &row, C.size_t(unsafe.Sizeof(row)), &x.cError))
	return goModelFacts(&row), nil
}

// LeaseModel finds a whole model, marks it as used, and leases its files. It fails with [ErrNotFound] when the model is
// not cached, and with [ErrIncomplete] when it lacks [Error.MissingFiles].
func (c *Cache) LeaseModel(ctx context.Context, name string, opts ...CallOption) (_ ModelInfo, _ *Lease, err error) {
	var x call
	defer x.end(&err)
	var found *C.hfc_model_list
	var out *C.hfc_lease
	x.check(C.hfc_cache_lease_model(c.toC(&x), x.text("model", name), x.watch(ctx, opts), &found, &out, &x.cError))
	return takeModelList(found)[0], takeLease(out), nil
}
