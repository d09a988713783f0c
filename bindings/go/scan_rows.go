package hfcache

// #include <hfcache.h>
import "C"

import "path/filepath"

// takeScan nests the library's flat lists. Each level is a range of one slice.
func takeScan(scan *C.hfc_scan) *Scan {
	defer C.hfc_scan_free(scan)
	refs := copyRows(C.hfc_scan_ref_count(scan), goRef,
		func(i C.size_t, rows *C.hfc_ref_info, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_refs(scan, i, rows, n, size)
		})
	files := copyRows(C.hfc_scan_file_count(scan), goFileInfo,
		func(i C.size_t, rows *C.hfc_file_info, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_files(scan, i, rows, n, size)
		})
	revisions := copyRows(C.hfc_scan_revision_count(scan),
		func(row *C.hfc_revision_info) RevisionInfo { return goRevisionInfo(row, files, refs) },
		func(i C.size_t, rows *C.hfc_revision_info, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_revisions(scan, i, rows, n, size)
		})
	repos := copyRows(C.hfc_scan_repo_count(scan),
		func(row *C.hfc_repo_info) RepoInfo { return goRepoInfo(row, revisions, refs) },
		func(i C.size_t, rows *C.hfc_repo_info, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_repos(scan, i, rows, n, size)
		})
	leftovers := copyRows(C.hfc_scan_leftover_count(scan), goLeftover,
		func(i C.size_t, rows *C.hfc_leftover, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_leftovers(scan, i, rows, n, size)
		})
	warnings := copyRows(C.hfc_scan_warning_count(scan), goWarning,
		func(i C.size_t, rows *C.hfc_warning, n, size C.size_t) C.size_t {
			return C.hfc_scan_copy_warnings(scan, i, rows, n, size)
		})
	var reclaimable C.hfc_reclaimable
	C.hfc_scan_copy_reclaimable(scan, &reclaimable, C.sizeof_hfc_reclaimable)
	return &Scan{
		Repos:       repos,
		SizeOnDisk:  goSize(C.hfc_scan_size_on_disk(scan)),
		Leftovers:   leftovers,
		Warnings:    warnings,
		Reclaimable: goReclaimable(&reclaimable),
	}
}

func goRepoInfo(row *C.hfc_repo_info, revisions []RevisionInfo, refs []Ref) RepoInfo {
	return RepoInfo{
		Repo:         goRepo(row.repo_type, row.repo_id),
		Path:         C.GoString(row.path),
		Size:         goSize(row.size),
		FileCount:    int(row.file_count),
		LastAccessed: goTime(row.last_accessed_ns),
		LastModified: goTime(row.last_modified_ns),
		Revisions:    part(revisions, row.first_revision, row.revision_count),
		Refs:         part(refs, row.first_ref, row.ref_count),
	}
}

func goRevisionInfo(row *C.hfc_revision_info, files []FileInfo, refs []Ref) RevisionInfo {
	return RevisionInfo{
		Commit:       C.GoString(row.commit),
		Path:         C.GoString(row.path),
		Size:         goSize(row.size),
		LastAccessed: goTime(row.last_accessed_ns),
		LastModified: goTime(row.last_modified_ns),
		Files:        part(files, row.first_file, row.file_count),
		Refs:         part(refs, row.first_ref, row.ref_count),
		Detached:     bool(row.is_detached),
	}
}

// goFileInfo runs for every file of the cache, so its strings are parts of one allocation.
func goFileInfo(row *C.hfc_file_info) FileInfo {
	folder, name := borrow(row.folder), borrow(row.name)
	blobFolder, blobName := borrow(row.blob_folder), borrow(row.blob_name)
	etag, xetHash := borrow(row.etag), borrow(row.xet_hash)
	rest := folder + "/" + name + blobFolder + "/" + blobName + etag + xetHash
	next := func(length int) (s string) {
		s, rest = rest[:length], rest[length:]
		return s
	}
	path, blobPath := next(len(folder)+1+len(name)), next(len(blobFolder)+1+len(blobName))
	return FileInfo{
		Name:         path[len(folder)+1:],
		Path:         filepath.FromSlash(path),
		BlobPath:     filepath.FromSlash(blobPath),
		ETag:         next(len(etag)),
		XetHash:      next(len(xetHash)),
		Size:         goSize(row.size),
		LastAccessed: goTime(row.last_accessed_ns),
		LastModified: goTime(row.last_modified_ns),
		Copy:         bool(row.is_copy),
	}
}
