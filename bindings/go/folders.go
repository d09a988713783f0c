package hfcache

// #include <hfcache.h>
import "C"

import "context"

// ImportOptions say how to import.
type ImportOptions struct {
	// Commit is the one that the files belong to. By default it comes from the folder's metadata, or else its content.
	Commit string
	// Ref is the one to point at the commit. The default is "main".
	Ref string
	// NoRef sets no ref at all.
	NoRef bool
}

func (o *ImportOptions) toC(x *call) *C.hfc_import_options {
	if o == nil {
		return nil
	}
	options := C.hfc_import_options_new()
	x.onEnd(func() { C.hfc_import_options_free(options) })
	if o.Commit != "" {
		x.check(C.hfc_import_options_set_commit(options, x.text("commit", o.Commit), &x.cError))
	}
	if o.NoRef && o.Ref != "" {
		x.refuse("both Ref and NoRef are set")
	}
	if o.NoRef || o.Ref != "" {
		x.check(C.hfc_import_options_set_ref(options, x.optional("ref", o.Ref), &x.cError))
	}
	return options
}

// Imported is what an import did.
type Imported struct {
	Path           string // the snapshot's folder
	Commit         string
	CommitSource   CommitSource
	PreviousCommit string // the commit that the ref pointed at before the import moved it, if any
	FileCount      int
	Size           int64
}

// Import copies a plain folder into the cache as one revision. The folder is not changed.
//
// When a file contradicts the commit's tree or its cached file, it fails with [ErrMismatch] or [ErrAlreadyExists] and
// stores nothing.
func (c *Cache) Import(ctx context.Context, folder string, repo Repo, options *ImportOptions, opts ...CallOption) (_ Imported, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_imported
	x.check(C.hfc_cache_import(c.use(&x), x.text("folder", folder), repo.cType(), x.id(repo), options.toC(&x),
		x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_imported_free(out)
	return Imported{
		Path:           C.GoString(C.hfc_imported_path(out)),
		Commit:         C.GoString(C.hfc_imported_commit(out)),
		CommitSource:   CommitSource(C.hfc_imported_commit_source(out)),
		PreviousCommit: C.GoString(C.hfc_imported_previous_commit(out)),
		FileCount:      int(C.hfc_imported_file_count(out)),
		Size:           goSize(C.hfc_imported_size(out)),
	}, nil
}

// ExportOptions say how to export.
type ExportOptions struct {
	// Patterns select the files.
	Patterns Patterns
	// Overwrite replaces files that have other content.
	Overwrite bool
	// Mode makes links in place of copies.
	Mode ExportMode
}

func (o *ExportOptions) toC(x *call) *C.hfc_export_options {
	if o == nil {
		return nil
	}
	options := C.hfc_export_options_new()
	x.onEnd(func() { C.hfc_export_options_free(options) })
	C.hfc_export_options_set_patterns(options, o.Patterns.toC(x))
	C.hfc_export_options_set_overwrite(options, C.bool(o.Overwrite))
	x.check(C.hfc_export_options_set_mode(options, C.hfc_export_mode(o.Mode), &x.cError))
	return options
}

// Exported is what an export did.
type Exported struct {
	Commit       string
	FileCount    int // how many of the revision's files the folder now has
	Size         int64
	MissingFiles []string // the selected files that the revision should have and that are not cached, sorted
}

// Export writes a revision's cached files into folder, as clones where the file system can make them.
//
// A file that is there with the same content is left alone, so an interrupted export can be run again. When one has
// other content, it fails with [ErrAlreadyExists] and writes nothing.
func (c *Cache) Export(ctx context.Context, repo Repo, revision, folder string, options *ExportOptions, opts ...CallOption) (_ Exported, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_exported
	x.check(C.hfc_cache_export(c.use(&x), repo.cType(), x.id(repo), x.revision(revision), x.text("folder", folder),
		options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_exported_free(out)
	missing := func(i C.size_t) *C.char { return C.hfc_exported_missing_file(out, i) }
	return Exported{
		Commit:       C.GoString(C.hfc_exported_commit(out)),
		FileCount:    int(C.hfc_exported_file_count(out)),
		Size:         goSize(C.hfc_exported_size(out)),
		MissingFiles: copyStrings(C.hfc_exported_missing_file_count(out), missing),
	}, nil
}
