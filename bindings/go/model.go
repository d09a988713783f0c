package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"time"
	"unsafe"
)

// A ModelInfo is the files of one revision that load together.
//
// A model's name is "org/name:Q4_K_M" for GGUF and "org/name" for any other format, with "@REVISION" after it for
// another revision than "main". What people paste from llama.cpp and Ollama is a name too.
type ModelInfo struct {
	Name          string // the name that it is listed under; every call that takes a model takes it
	Path          string // what to give the loader: a file or the weights' folder; empty unless it is complete
	Projector     string // the path of its projector, or empty
	Problem       string // why it cannot be loaded, with the missing files or the cached names; or empty
	Repo          Repo
	Commit        string // the commit that all its files come from
	State         ModelState
	Format        ModelFormat
	Fallback      bool // it comes from another revision than the one asked for, which does not hold it whole
	Size          int64
	FreedBytes    int64       // from Cache.ListModels: the bytes that removing it would free
	DownloadBytes int64       // from Hub.ListModels: the bytes to fetch
	LastUsed      time.Time   // from Cache.ListModels
	Files         []ModelFile // the weights in order, then the projector or the supporting files
}

// Complete reports whether all its files are cached.
func (m ModelInfo) Complete() bool { return m.State == ModelComplete }

// Shards returns the paths of its weights, in order.
func (m ModelInfo) Shards() (paths []string) {
	for _, file := range m.Files {
		if file.Role == RoleWeights {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

func takeModels(list *C.hfc_model_list) []ModelInfo {
	defer C.hfc_model_list_free(list)
	fetchFiles := func(i C.size_t, rows *C.hfc_model_file, n, size C.size_t) C.size_t {
		return C.hfc_model_list_copy_files(list, i, rows, n, size)
	}
	files := copyRows(C.hfc_model_list_file_count(list), goModelFile, fetchFiles)
	convert := func(row *C.hfc_model_info) ModelInfo {
		return ModelInfo{
			Name:          C.GoString(row.name),
			Path:          C.GoString(row.path),
			Projector:     C.GoString(row.projector_path),
			Problem:       C.GoString(row.problem),
			Repo:          goRepo(row.repo_type, row.repo_id),
			Commit:        C.GoString(row.commit),
			State:         ModelState(row.state),
			Format:        ModelFormat(row.format),
			Fallback:      bool(row.is_fallback),
			Size:          goSize(row.size),
			FreedBytes:    goSize(row.freed_bytes),
			DownloadBytes: goSize(row.download_bytes),
			LastUsed:      goTime(row.last_used_ns),
			Files:         part(files, row.first_file, row.file_count),
		}
	}
	return copyRows(C.hfc_model_list_count(list), convert, func(i C.size_t, rows *C.hfc_model_info, n, size C.size_t) C.size_t {
		return C.hfc_model_list_copy(list, i, rows, n, size)
	})
}

func (x *call) model(name string) *C.char { return x.text("model", name) }

// FindModel finds a model, without the network and without writing. One that is missing or incomplete is not an error:
// see [ModelInfo.Complete] and [ModelInfo.Problem].
func (c *Cache) FindModel(name string) (_ ModelInfo, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_find_model(c.use(&x), x.model(name), &out, &x.cError))
	return takeModels(out)[0], nil
}

// ListModels returns every cached model, whoever downloaded it. It reads no header.
func (c *Cache) ListModels(ctx context.Context, opts ...CallOption) (_ []ModelInfo, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_list_models(c.use(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeModels(out), nil
}

// ModelFacts reads a model's headers and config. It fails with [ErrNotFound] when the model is not cached, and with
// [ErrIO] when a header is not valid.
func (c *Cache) ModelFacts(name string) (_ ModelFacts, err error) {
	var x call
	defer x.end(&err)
	var list *C.hfc_model_list
	x.check(C.hfc_cache_find_model(c.use(&x), x.model(name), &list, &x.cError))
	defer C.hfc_model_list_free(list)
	var row C.hfc_model_facts
	x.check(C.hfc_model_list_read_facts(list, 0, &row, C.size_t(unsafe.Sizeof(row)), &x.cError))
	return goModelFacts(&row), nil
}

// ModelsInTree returns what [Hub.ListModels] does, from a commit's file list that you have fetched yourself.
//
// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so ask again
// once it is stored.
func (c *Cache) ModelsInTree(name, commit string, tree Tree) (_ []ModelInfo, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_models_in_tree(c.use(&x), x.model(name), x.text("commit", commit), tree.toC(&x), &out, &x.cError))
	return takeModels(out), nil
}

// ListModels returns what a repo offers, with sizes and what is here already. A name with a tag gives that model alone.
// One without gives them all, and first the one that it means.
func (h *Hub) ListModels(ctx context.Context, name string, opts ...CallOption) (_ []ModelInfo, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_hub_list_models(h.use(&x), x.model(name), x.watch(ctx, opts), &out, &x.cError))
	return takeModels(out), nil
}

// DownloadModel fetches the files that a model lacks, and no others. When the Hub cannot be reached, a whole cached one
// is used. A tag that the repo does not have is [ErrEntryNotFound], and the message lists those that it has.
func (h *Hub) DownloadModel(ctx context.Context, name string, options *DownloadOptions, opts ...CallOption) (_ ModelInfo, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_hub_download_model(h.use(&x), x.model(name), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takeModels(out)[0], nil
}
