package hfcache

// #include <hfcache.h>
import "C"

import "context"

// Reuse stores those of the wanted files whose content lies under folder, before your own transport fetches the rest,
// and returns their bytes. An empty folder means those of Ollama and LM Studio.
//
// A file is hashed before it is trusted. The cache gets a clone or a copy, and the other app's file never changes.
func (c *Cache) Reuse(ctx context.Context, folder string, repo Repo, commit string, wanted Tree, opts ...CallOption) (_ int64, err error) {
	var x call
	defer x.end(&err)
	var out C.uint64_t
	x.check(C.hfc_cache_reuse(c.use(&x), x.optional("folder", folder), repo.cType(), x.id(repo), x.text("commit", commit),
		wanted.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return goSize(out), nil
}

// FindDuplicates lists the files under folder that the writable cache holds too, and writes nothing. An empty folder
// means those of Ollama and LM Studio.
func (c *Cache) FindDuplicates(ctx context.Context, folder string, opts ...CallOption) (_ []Duplicate, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_duplicate_list
	x.check(C.hfc_cache_find_duplicates(c.use(&x), x.optional("folder", folder), x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_duplicate_list_free(out)
	fetch := func(i C.size_t, rows *C.hfc_duplicate, n, size C.size_t) C.size_t {
		return C.hfc_duplicate_list_copy(out, i, rows, n, size)
	}
	return copyRows(C.hfc_duplicate_list_count(out), goDuplicate, fetch), nil
}
