package hfcache

// #include <hfcache.h>
import "C"

import "context"

// VerifyOptions say what to verify. The default is the whole cache.
type VerifyOptions struct {
	// Repo limits it to one repo.
	Repo Repo
	// Revision limits it to one revision of that repo. Empty is all of them.
	Revision string
	// Tree, unless it is nil, is the file list to compare the revision or the folder with, instead of the cached one.
	Tree Tree
	// Folder is a plain folder to verify in place of the cache: against Tree, or else against what
	// "hf download --local-dir" recorded in it.
	Folder string
	// ListNotDownloaded also lists the files that are in the tree but not in the snapshot, as [CheckNotDownloaded].
	ListNotDownloaded bool
}

func (o *VerifyOptions) toC(x *call) *C.hfc_verify_options {
	if o == nil {
		return nil
	}
	options := C.hfc_verify_options_new()
	x.onEnd(func() { C.hfc_verify_options_free(options) })
	if o.Repo != (Repo{}) {
		x.check(C.hfc_verify_options_set_repo(options, o.Repo.cType(), x.id(o.Repo), &x.cError))
	}
	if o.Revision != "" {
		x.check(C.hfc_verify_options_set_revision(options, x.revision(o.Revision), &x.cError))
	}
	if o.Tree != nil {
		x.check(C.hfc_verify_options_set_tree(options, o.Tree.toC(x), &x.cError))
	}
	if o.Folder != "" {
		x.check(C.hfc_verify_options_set_folder(options, x.text("folder", o.Folder), &x.cError))
	}
	C.hfc_verify_options_set_list_not_downloaded(options, C.bool(o.ListNotDownloaded))
	return options
}

// A Verification is what verifying found.
type Verification struct {
	Intact    bool               // no file is corrupt or missing
	BytesRead int64              // each blob is read once, however many files link it
	Checks    []Check            // one for each file of each revision, and then for content that none uses
	Counts    map[CheckState]int // how many checks found each state
	Warnings  []Warning          // the scan's, with the folders that could not be read
}

// Verify hashes files in parallel, and compares each with its etag, its name in the shared store and its tree. Damage
// is a result, not an error. It needs no network, writes nothing, and does not make a file look recently used.
func (c *Cache) Verify(ctx context.Context, options *VerifyOptions, opts ...CallOption) (_ *Verification, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_verification
	x.check(C.hfc_cache_verify(c.use(&x), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_verification_free(out)
	checks := copyRows(C.hfc_verification_check_count(out), goCheck,
		func(i C.size_t, rows *C.hfc_check, n, size C.size_t) C.size_t {
			return C.hfc_verification_copy_checks(out, i, rows, n, size)
		})
	warnings := copyRows(C.hfc_verification_warning_count(out), goWarning,
		func(i C.size_t, rows *C.hfc_warning, n, size C.size_t) C.size_t {
			return C.hfc_verification_copy_warnings(out, i, rows, n, size)
		})
	counts := map[CheckState]int{}
	for _, check := range checks {
		if _, ok := counts[check.State]; !ok {
			counts[check.State] = int(C.hfc_verification_state_count(out, C.hfc_check_state(check.State)))
		}
	}
	return &Verification{
		Intact:    bool(C.hfc_verification_is_intact(out)),
		BytesRead: goSize(C.hfc_verification_bytes_read(out)),
		Checks:    checks,
		Counts:    counts,
		Warnings:  warnings,
	}, nil
}
