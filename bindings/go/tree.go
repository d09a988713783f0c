package hfcache

// #include <hfcache.h>
import "C"

import "context"

// A Tree is every file of a commit. Those that this package returns are sorted by name.
type Tree []TreeEntry

// A TreeEntry is one file of a commit, as the Hub lists it.
type TreeEntry struct {
	Name      string // the file's path in the repo
	Size      int64
	BlobID    string // the git blob's hash; for a large file, that blob is the LFS pointer
	LFSSHA256 string // the SHA-256 of a large file, or empty
	XetHash   string // the Xet hash that the Hub gives, or empty
	ETag      string // the name of the file's blob; it follows from the others, and is ignored in an argument
}

// Content returns what [Cache.BeginWrite] needs to know about the file.
func (e TreeEntry) Content() Content { return Content{ETag: e.ETag, Size: e.Size, XetHash: e.XetHash} }

func goTreeEntry(row *C.hfc_tree_entry) TreeEntry {
	return TreeEntry{
		Name:      C.GoString(row.name),
		Size:      goSize(row.size),
		BlobID:    C.GoString(row.blob_id),
		LFSSHA256: C.GoString(row.lfs_sha256),
		XetHash:   C.GoString(row.xet_hash),
		ETag:      C.GoString(row.etag),
	}
}

// takeTree never returns nil for a tree, because to VerifyOptions an empty tree is not the same as none.
func takeTree(tree *C.hfc_tree) Tree {
	defer C.hfc_tree_free(tree)
	fetch := func(i C.size_t, rows *C.hfc_tree_entry, n, size C.size_t) C.size_t {
		return C.hfc_tree_copy_entries(tree, i, rows, n, size)
	}
	if entries := copyRows(C.hfc_tree_entry_count(tree), goTreeEntry, fetch); entries != nil {
		return entries
	}
	return Tree{}
}

func (t Tree) toC(x *call) *C.hfc_tree {
	tree := C.hfc_tree_new()
	x.onEnd(func() { C.hfc_tree_free(tree) })
	for _, e := range t {
		x.check(C.hfc_tree_add(tree, x.filename(e.Name), x.unsigned("size", e.Size), x.text("blob id", e.BlobID),
			x.optional("SHA-256", e.LFSSHA256), x.optional("Xet hash", e.XetHash), &x.cError))
	}
	return tree
}

// ReadTree returns a commit's cached file list. ok is false when there is none, or it does not parse.
func (c *Cache) ReadTree(repo Repo, commit string) (tree Tree, ok bool, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_tree
	x.check(C.hfc_cache_read_tree(c.use(&x), repo.cType(), x.id(repo), x.text("commit", commit), &out, &x.cError))
	if out == nil {
		return nil, false, nil
	}
	return takeTree(out), true, nil
}

// WriteTree caches a commit's file list. It must be the whole list: clients trust it in place of the Hub.
func (c *Cache) WriteTree(ctx context.Context, repo Repo, commit string, tree Tree, opts ...CallOption) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_write_tree(c.use(&x), repo.cType(), x.id(repo), x.text("commit", commit), tree.toC(&x),
		x.watch(ctx, opts), &x.cError))
	return nil
}
