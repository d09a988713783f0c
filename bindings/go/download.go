package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
)

// Content returns what [Cache.BeginWrite] needs to know about the file.
func (f DownloadFile) Content() Content {
	return Content{ETag: f.ETag, Size: f.Size, XetHash: f.XetHash}
}

// Downloads lists the downloads that are not finished, most recently active first. Other clients' partials
// are among them, each as a download of one file.
func (c *Cache) Downloads(ctx context.Context, opts ...CallOption) (downloads []*Download, err error) {
	var x call
	defer x.end(&err)
	var list *C.hfc_download_list
	x.check(C.hfc_cache_list_downloads(c.toC(&x), x.watch(ctx, opts), &list, &x.cError))
	defer C.hfc_download_list_free(list)
	for i := range C.hfc_download_list_count(list) {
		var out *C.hfc_download
		x.check(C.hfc_download_list_get(list, i, &out, &x.cError))
		downloads = append(downloads, takeDownload(out))
	}
	return downloads, nil
}
