package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"unsafe"
)

// A Download is the files of one commit that somebody wants, and how much of them is here. It needs no closing. To
// discard it, delete TargetNamed("download/" + ID).
type Download struct {
	DownloadInfo
	// Files are all the selected files of an estimate. A listed download has those that were missing when it began,
	// or are now.
	Files  []DownloadFile
	handle *handle[*C.hfc_download]
}

// Content returns what [Cache.BeginWrite] needs to know about the file.
func (f DownloadFile) Content() Content {
	return Content{ETag: f.ETag, Size: f.Size, XetHash: f.XetHash}
}

func takeDownload(out *C.hfc_download) *Download {
	var row C.hfc_download_info
	C.hfc_download_copy_info(out, &row, C.size_t(unsafe.Sizeof(row)))
	fetch := func(i C.size_t, rows *C.hfc_download_file, n, size C.size_t) C.size_t {
		return C.hfc_download_copy_files(out, i, rows, n, size)
	}
	d := &Download{DownloadInfo: goDownloadInfo(&row), Files: copyRows(C.hfc_download_file_count(out), goDownloadFile, fetch)}
	d.handle = newHandle(d, out, func(p *C.hfc_download) { C.hfc_download_free(p) })
	return d
}

func (d *Download) use(x *call) *C.hfc_download {
	if d == nil {
		x.refuse("the download is nil")
	}
	return d.handle.use(x, d, "download")
}

// Estimate works out what it would cost to download the files of tree that patterns select. It writes nothing. ref is
// the branch or tag that led to commit, or empty.
//
// To fetch the files yourself, call [Cache.RecordDownload], write each that is not stored, and call
// [Cache.FinishDownload].
func (c *Cache) Estimate(repo Repo, commit, ref string, tree Tree, patterns Patterns) (_ *Download, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_download
	x.check(C.hfc_cache_estimate(c.use(&x), repo.cType(), x.id(repo), x.text("commit", commit), x.optional("ref", ref),
		tree.toC(&x), patterns.toC(&x), &out, &x.cError))
	return takeDownload(out), nil
}

// RecordDownload notes that the files which d lacks are wanted. Until it is finished, every process lists it, and a
// prune spares what has arrived. A [Hub] does this itself.
func (c *Cache) RecordDownload(d *Download) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_record_download(c.use(&x), d.use(&x), &x.cError))
	return nil
}

// FinishDownload ends a download whose files are all stored: it moves the ref and drops the record.
func (c *Cache) FinishDownload(ctx context.Context, d *Download, opts ...CallOption) (err error) {
	var x call
	defer x.end(&err)
	x.check(C.hfc_cache_finish_download(c.use(&x), d.use(&x), x.watch(ctx, opts), &x.cError))
	return nil
}

// Downloads lists the downloads that are not finished, most recently active first. Other clients' partials
// are among them, each as a download of one file.
func (c *Cache) Downloads(ctx context.Context, opts ...CallOption) (downloads []*Download, err error) {
	var x call
	defer x.end(&err)
	var list *C.hfc_download_list
	x.check(C.hfc_cache_list_downloads(c.use(&x), x.watch(ctx, opts), &list, &x.cError))
	defer C.hfc_download_list_free(list)
	for i := range C.hfc_download_list_count(list) {
		var out *C.hfc_download
		x.check(C.hfc_download_list_get(list, i, &out, &x.cError))
		downloads = append(downloads, takeDownload(out))
	}
	return downloads, nil
}

// Estimate works out what [Hub.DownloadSnapshot] would cost. It writes nothing. [Hub.Resume] fetches just that.
func (h *Hub) Estimate(ctx context.Context, repo Repo, revision string, options *DownloadOptions, opts ...CallOption) (_ *Download, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_download
	x.check(C.hfc_hub_estimate(h.use(&x), repo.cType(), x.id(repo), x.revision(revision), options.toC(&x),
		x.watch(ctx, opts), &out, &x.cError))
	return takeDownload(out), nil
}

// Resume fetches what an estimate or a listed download lacks, moves its ref, and returns the snapshot's folder.
func (h *Hub) Resume(ctx context.Context, d *Download, opts ...CallOption) (_ string, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_hub_resume(h.use(&x), d.use(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeString(out), nil
}

// SetRateLimit limits the bytes a second of all downloads of this client, those that are running too. 0 is no limit.
func (h *Hub) SetRateLimit(bytesPerSecond int64) (err error) {
	var x call
	defer x.end(&err)
	C.hfc_hub_set_rate_limit(h.use(&x), x.unsigned("rate limit", bytesPerSecond))
	return nil
}
