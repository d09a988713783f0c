package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
)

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
	x.check(C.hfc_cache_remove_assets(c.toC(&x), x.text("library", library), names[0], names[1], x.watch(ctx, nil),
		&out, &x.cError))
	return goSize(out), nil
}
