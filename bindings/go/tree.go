package hfcache

// #include <hfcache.h>
import "C"

// A Tree is every file of a commit. Those that this package returns are sorted by name.
type Tree []TreeEntry

// Content returns what [Cache.BeginWrite] needs to know about the file.
func (e TreeEntry) Content() Content { return Content{ETag: e.ETag, Size: e.Size, XetHash: e.XetHash} }

// takeTree never returns nil for a tree, because to VerifyOptions an empty tree is not the same as none.
func takeTree(tree *C.hfc_tree) Tree {
	defer C.hfc_tree_free(tree)
	fetch := func(i C.size_t, rows *C.hfc_tree_entry, n, size C.size_t) C.size_t {
		return C.hfc_tree_copy_entries(tree, i, rows, n, size)
	}
	if entries := copyRows(goTreeEntry, fetch); entries != nil {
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
