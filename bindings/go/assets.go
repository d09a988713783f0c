package hfcache

// #include <hfcache.h>
import "C"

import "context"

func takeUsages(list *C.hfc_usage_list) []FolderUsage {
	defer C.hfc_usage_list_free(list)
	return copyRows(C.hfc_usage_list_count(list), goFolderUsage,
		func(i C.size_t, rows *C.hfc_folder_usage, n, size C.size_t) C.size_t {
			return C.hfc_usage_list_copy(list, i, rows, n, size)
		})
}

// AssetPath creates and returns the folder in which a library keeps files of its own, as Python's cached_assets_path
// does. An empty namespace or subfolder is "default".
func (c *Cache) AssetPath(library, namespace, subfolder string) (_ string, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_asset_path(c.use(&x), x.text("library", library), x.optional("namespace", namespace),
		x.optional("subfolder", subfolder), &out, &x.cError))
	return takeString(out), nil
}

// ListAssets returns every subfolder of the assets, sorted by name.
func (c *Cache) ListAssets(ctx context.Context, opts ...CallOption) (_ []FolderUsage, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_usage_list
	x.check(C.hfc_cache_list_assets(c.use(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeUsages(out), nil
}

// RemoveAssets removes all of a library's assets, or only those within a namespace, or within a namespace and a
// subfolder, and returns the bytes freed. What does not exist, or is reached through a symlink, is skipped.
//
//	cache.RemoveAssets(ctx, "datasets")
//	cache.RemoveAssets(ctx, "datasets", "squad", "extracted")
func (c *Cache) RemoveAssets(ctx context.Context, library string, within ...string) (freed int64, err error) {
	var x call
	defer x.end(&err)
	// An empty name never means "all" here, so that an empty variable cannot remove more than was meant.
	var names [2]*C.char
	if len(within) > len(names) {
		x.refuse("assets have a namespace and a subfolder, and %d names were given", len(within))
	}
	for i, name := range within {
		names[i] = x.text("namespace or subfolder", name)
	}
	var out C.uint64_t
	x.check(C.hfc_cache_remove_assets(c.use(&x), x.text("library", library), names[0], names[1], x.watch(ctx, nil),
		&out, &x.cError))
	return goSize(out), nil
}

// ListXet returns what [Cache.ClearXet] would free in each environment of the Xet folder, sorted by name.
func (c *Cache) ListXet(ctx context.Context, opts ...CallOption) (_ []FolderUsage, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_usage_list
	x.check(C.hfc_cache_list_xet(c.use(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeUsages(out), nil
}

// ClearXet removes what hf_xet keeps to speed up uploads, in one environment or, if that is empty, in all. It returns
// the bytes freed.
func (c *Cache) ClearXet(ctx context.Context, environment string, opts ...CallOption) (freed int64, err error) {
	var x call
	defer x.end(&err)
	var out C.uint64_t
	x.check(C.hfc_cache_clear_xet(c.use(&x), x.optional("environment", environment), x.watch(ctx, opts),
		&out, &x.cError))
	return goSize(out), nil
}
