// Code generated from src/ffi by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

import (
	"cmp"
	"context"
)

// Open opens a cache. This creates nothing, and the root need not exist.
//
// root may be empty: it then comes from the options, or else from the environment. No other thread may change
// the environment meanwhile.
//
// [ErrNotFound]: no setting names the root, and the user has no home folder.
func Open(root string, options *Options) (result *Cache, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_cache
	x.check(C.hfc_cache_open(x.optional("root", root), options.toC(x), &out, &x.cError))
	return takeCache(out), nil
}

// LayerOf returns the layer in which location lies: the path of a file, snapshot, model or repo that a lookup
// or a listing gave. Empty for one in the writable cache.
func (v *Cache) LayerOf(location string) (result string, err error) {
	x := &call{}
	defer x.end(&err)
	return C.GoString(C.hfc_cache_layer_of(v.toC(x), x.text("location", location))), nil
}

// UsesCopies tells whether new files are written as copies instead of symlinks, because of the switch or
// because the file system has no symlinks.
//
// The first call may create the root and a test link in it.
func (v *Cache) UsesCopies() (result bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out C.bool
	x.check(C.hfc_cache_uses_copies(v.toC(x), &out, &x.cError))
	return bool(out), nil
}

// Resolve looks for a file in the cache, without using the network or writing.
//
// revision is a ref or a full commit, or empty for "main". filename is the file's path in the repo, such as
// "onnx/model.onnx". A miss is not an error: the lookup has a state. If the repo is cached only under one
// other letter case, that one is used.
//
// [ErrInvalidArgument]: a name is not valid, or would lead out of the cache.
func (v *Cache) Resolve(repo Repo, revision string, filename string) (result Lookup, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_cache_resolve(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.text("filename", filename), &out, &x.cError))
	return takeLookup(out), nil
}

// SnapshotPath finds a revision's folder, without checking its files.
//
// revision may be empty for "main". If it is not cached, the call succeeds and ok is false.
func (v *Cache) SnapshotPath(repo Repo, revision string) (result string, ok bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_snapshot_path(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), &out, &x.cError))
	if out == nil {
		return result, false, nil
	}
	return takeString(out), true, nil
}

// Snapshot finds a revision's folder, and compares it with the cached tree to see which files it lacks.
//
// revision may be empty for "main", and patterns for every file. If the revision is not cached, the call
// succeeds and ok is false. If only its tree is cached, the snapshot is incomplete and its folder may not
// exist.
func (v *Cache) Snapshot(repo Repo, revision string, patterns Patterns) (result Snapshot, ok bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_cache_snapshot(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), patterns.toC(x), &out, &x.cError))
	if out == nil {
		return result, false, nil
	}
	return takeSnapshot(out), true, nil
}

// Pin resolves a revision once, from the cache alone.
//
// revision may be empty for "main". When its ref is not cached, the call succeeds and ok is false.
func (v *Cache) Pin(repo Repo, revision string) (result *Pin, ok bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_pin
	x.check(C.hfc_cache_pin(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), &out, &x.cError))
	if out == nil {
		return result, false, nil
	}
	return takePin(out), true, nil
}

// ResolvePinned works like [Cache.Resolve], at the pinned commit. For a repo other than the pin's, the ref or
// commit that the pin was made from is resolved in that repo.
func (v *Cache) ResolvePinned(repo Repo, pin *Pin, filename string) (result Lookup, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_cache_resolve_pinned(v.toC(x), repo.cType(), x.text("repo id", repo.ID), pin.toC(x), x.text("filename", filename), &out, &x.cError))
	return takeLookup(out), nil
}

// ReadRef reads the commit that a ref points at.
//
// name may be empty for "main". If the ref is not cached or is damaged, the call succeeds and ok is false.
func (v *Cache) ReadRef(repo Repo, name string) (result string, ok bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_read_ref(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("name", name), &out, &x.cError))
	if out == nil {
		return result, false, nil
	}
	return takeString(out), true, nil
}

// ListRefs lists a repo's readable refs, sorted by name. A repo that is not cached has none.
func (v *Cache) ListRefs(repo Repo) (result []Ref, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_ref_list
	x.check(C.hfc_cache_list_refs(v.toC(x), repo.cType(), x.text("repo id", repo.ID), &out, &x.cError))
	return takeRefList(out), nil
}

// SetRef points a ref at a commit. name may be empty for "main". Call it last, after the files are stored.
//
// [ErrNotFound]: no file of the commit is stored or marked absent.
func (v *Cache) SetRef(ctx context.Context, repo Repo, name string, commit string, opts ...CallOption) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_set_ref(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("name", name), x.text("commit", commit), x.watch(ctx, opts), &x.cError))
	return nil
}

// Hold protects a repo from removal until the hold ends.
//
// Each write takes a hold itself. Take your own around several writes and the final [Cache.SetRef]: until the
// ref is set the revision is detached, and a prune would remove it.
//
// [ErrBusy]: a removal was still running after the lock timeout.
func (v *Cache) Hold(ctx context.Context, repo Repo, opts ...CallOption) (result *Hold, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_hold
	x.check(C.hfc_cache_hold(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.watch(ctx, opts), &out, &x.cError))
	return takeHold(out), nil
}

// ReadTree reads a commit's cached tree.
//
// If there is none, or it cannot be parsed, the call succeeds and ok is false.
//
// [ErrLimitExceeded]: the tree is too large, such as a file of more than 256 MiB.
func (v *Cache) ReadTree(repo Repo, commit string) (result Tree, ok bool, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_tree
	x.check(C.hfc_cache_read_tree(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.text("commit", commit), &out, &x.cError))
	if out == nil {
		return result, false, nil
	}
	return takeTree(out), true, nil
}

// WriteTree caches a commit's tree. It must list every file, because clients trust it instead of asking the
// Hub.
func (v *Cache) WriteTree(ctx context.Context, repo Repo, commit string, tree Tree, opts ...CallOption) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_write_tree(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.text("commit", commit), tree.toC(x), x.watch(ctx, opts), &x.cError))
	return nil
}

// OpenHub checks the options, and reads the token and the certificates. It makes no request.
//
// [ErrUnsupported]: this is the lean build, and the options have no transport.
func (v *Cache) OpenHub(options *HubOptions) (result *Hub, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_hub
	x.check(C.hfc_hub_open(v.toC(x), options.toC(x), &out, &x.cError))
	return takeHub(out), nil
}

// SetRateLimit limits the bytes a second of all downloads of this client, those that are running too. 0 is no
// limit. Any thread may call it.
func (v *Hub) SetRateLimit(bytesPerSecond int64) (err error) {
	x := &call{}
	defer x.end(&err)
	C.hfc_hub_set_rate_limit(v.toC(x), x.unsigned("bytes per second", bytesPerSecond))
	return nil
}

// Pin resolves a revision once. revision may be empty for "main".
//
// A commit costs no request. Offline, or when the Hub cannot be reached, the cached ref is used, and the pin's
// source is [PinFromFallback].
func (v *Hub) Pin(ctx context.Context, repo Repo, revision string, opts ...CallOption) (result *Pin, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_pin
	x.check(C.hfc_hub_pin(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.watch(ctx, opts), &out, &x.cError))
	return takePin(out), nil
}

// Tree fetches the list of a revision's files from the Hub. It never uses the cached tree, and writes nothing.
// revision may be empty for "main".
func (v *Hub) Tree(ctx context.Context, repo Repo, revision string, opts ...CallOption) (result Tree, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_tree
	x.check(C.hfc_hub_tree(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.watch(ctx, opts), &out, &x.cError))
	return takeTree(out), nil
}

// DownloadFile downloads a file unless it is cached, resuming any partial download. revision may be empty for
// "main". Cancelling keeps the partial download.
//
// [ErrEntryNotFound]: the revision has no such file. [ErrMismatch]: the server sent wrong bytes.
func (v *Hub) DownloadFile(ctx context.Context, repo Repo, revision string, filename string, options *DownloadOptions, opts ...CallOption) (result File, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_hub_download_file(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.text("filename", filename), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// DownloadFilePinned works like [Hub.DownloadFile], at the pinned commit. A file that is cached costs no
// request.
func (v *Hub) DownloadFilePinned(ctx context.Context, repo Repo, pin *Pin, filename string, options *DownloadOptions, opts ...CallOption) (result File, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_lookup
	x.check(C.hfc_hub_download_file_pinned(v.toC(x), repo.cType(), x.text("repo id", repo.ID), pin.toC(x), x.text("filename", filename), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeLookup(out).File, nil
}

// DownloadSnapshot fetches the selected files of a revision in parallel, and moves its ref last. revision may
// be empty for "main".
//
// [ErrIncomplete]: the Hub cannot be reached, and the cached snapshot lacks the files that the error lists.
// [ErrEntryNotFound]: the patterns select no file. [ErrNoSpace]: the files would not fit, and none was
// fetched.
func (v *Hub) DownloadSnapshot(ctx context.Context, repo Repo, revision string, options *DownloadOptions, opts ...CallOption) (result Snapshot, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_hub_download_snapshot(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeSnapshot(out), nil
}

// DownloadSnapshotPinned works like [Hub.DownloadSnapshot], at the pinned commit.
func (v *Hub) DownloadSnapshotPinned(ctx context.Context, repo Repo, pin *Pin, options *DownloadOptions, opts ...CallOption) (result Snapshot, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_snapshot
	x.check(C.hfc_hub_download_snapshot_pinned(v.toC(x), repo.cType(), x.text("repo id", repo.ID), pin.toC(x), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeSnapshot(out), nil
}

// Estimate works out what it would cost to download the files of tree that patterns select. It writes nothing.
//
// name is the branch or tag that led to commit, or empty. patterns may be empty, for all files.
func (v *Cache) Estimate(repo Repo, commit string, name string, tree Tree, patterns Patterns) (result *Download, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_download
	x.check(C.hfc_cache_estimate(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.text("commit", commit), x.optional("name", name), tree.toC(x), patterns.toC(x), &out, &x.cError))
	return takeDownload(out), nil
}

// Estimate works out what [Hub.DownloadSnapshot] would cost. It writes nothing. revision may be empty for
// "main".
func (v *Hub) Estimate(ctx context.Context, repo Repo, revision string, options *DownloadOptions, opts ...CallOption) (result *Download, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_download
	x.check(C.hfc_hub_estimate(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeDownload(out), nil
}

// Resume fetches what an estimate or a listed download lacks, and moves its ref. The result is the snapshot's
// folder.
func (v *Hub) Resume(ctx context.Context, download *Download, opts ...CallOption) (result string, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_hub_resume(v.toC(x), download.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeString(out), nil
}

// RecordDownload notes that the files which a download lacks are wanted. Until it is finished, every process
// lists it, and a prune spares what has arrived, unless it has been idle for 7 days. The built-in client does
// this itself.
func (v *Cache) RecordDownload(download *Download) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_record_download(v.toC(x), download.toC(x), &x.cError))
	return nil
}

// FinishDownload ends a download whose files are all stored: it moves its ref, if it has one, and drops the
// record. A ref that somebody has moved since the download began stays, which is told as a notice. The files
// that its commit has too, by the cached tree, are linked there.
//
// [ErrIncomplete]: the files that the error lists are not stored yet.
func (v *Cache) FinishDownload(ctx context.Context, download *Download, opts ...CallOption) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_finish_download(v.toC(x), download.toC(x), x.watch(ctx, opts), &x.cError))
	return nil
}

// FindModel finds a model, without the network and without writing.
//
// The result is one model, also for a miss: either its path or its problem is set. When the ref's revision
// does not hold the model whole, the newest that does is used, and is_fallback says so.
func (v *Cache) FindModel(model string) (result ModelInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_find_model(v.toC(x), x.text("model", model), &out, &x.cError))
	return takeModelList(out)[0], nil
}

// ListModels lists every cached model, whoever downloaded it. It reads no header.
func (v *Cache) ListModels(ctx context.Context, opts ...CallOption) (result []ModelInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_list_models(v.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeModelList(out), nil
}

// ListModels lists what a repo offers, with sizes and what is here already.
//
// A name with a tag gives that model alone. One without gives them all, and first the one that it means.
//
// [ErrEntryNotFound]: the repo has no such tag. The message lists those that it has.
func (v *Hub) ListModels(ctx context.Context, model string, opts ...CallOption) (result []ModelInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_hub_list_models(v.toC(x), x.text("model", model), x.watch(ctx, opts), &out, &x.cError))
	return takeModelList(out), nil
}

// ModelsInTree does the same as [Hub.ListModels], from a commit's file list that you have fetched yourself.
//
// Store each of a model's files that is not cached, and then set the ref. An index may name further files, so
// ask again once it is stored.
func (v *Cache) ModelsInTree(model string, commit string, tree Tree) (result []ModelInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_cache_models_in_tree(v.toC(x), x.text("model", model), x.text("commit", commit), tree.toC(x), &out, &x.cError))
	return takeModelList(out), nil
}

// DownloadModel downloads the files that a model lacks, and no others, and returns it.
//
// Offline, when the Hub cannot be reached, or when upstream no longer has the model, a whole cached one is
// used.
//
// [ErrEntryNotFound]: the repo has no such tag. The message lists those that it has.
func (v *Hub) DownloadModel(ctx context.Context, model string, options *DownloadOptions, opts ...CallOption) (result ModelInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_model_list
	x.check(C.hfc_hub_download_model(v.toC(x), x.text("model", model), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeModelList(out)[0], nil
}

// LeaseFile leases one cached file.
//
// revision may be empty for "main". Give the commit, so that the file that you open is the one that is
// protected.
//
// [ErrNotFound]: the file is not cached.
func (v *Cache) LeaseFile(ctx context.Context, repo Repo, revision string, filename string, opts ...CallOption) (result *Lease, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_lease
	x.check(C.hfc_cache_lease_file(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.text("filename", filename), x.watch(ctx, opts), &out, &x.cError))
	return takeLease(out), nil
}

// MarkUsed records that a model is in use now, so that a size cap takes it last. A lease and a download do
// this too.
//
// [ErrNotFound]: the model is not cached. [ErrIncomplete]: it lacks the files that the error lists.
func (v *Cache) MarkUsed(model string) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_mark_used(v.toC(x), x.text("model", model), &x.cError))
	return nil
}

// Keep keeps a model such as "org/name:Q4_K_M", a repo such as "org/name", or a revision or file as
// hfc_targets_add takes it.
//
// [ErrNotFound]: it is not cached.
func (v *Cache) Keep(ctx context.Context, target string, opts ...CallOption) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_keep(v.toC(x), x.text("target", target), x.watch(ctx, opts), &x.cError))
	return nil
}

// Unkeep lifts the keep of a target. For a repo, that is every keep in it.
//
// [ErrNotFound]: it is not kept by that name.
func (v *Cache) Unkeep(ctx context.Context, target string, opts ...CallOption) (err error) {
	x := &call{}
	defer x.end(&err)
	x.check(C.hfc_cache_unkeep(v.toC(x), x.text("target", target), x.watch(ctx, opts), &x.cError))
	return nil
}

// ListKeeps lists all that is kept, sorted by repo.
func (v *Cache) ListKeeps(ctx context.Context, opts ...CallOption) (result []KeepInfo, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_keep_list
	x.check(C.hfc_cache_list_keeps(v.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeKeepList(out), nil
}

// Scan lists the cache, and writes nothing.
//
// A root that does not exist is an empty cache. An entry with a problem gives a warning, and everything else
// is still listed.
func (v *Cache) Scan(ctx context.Context, options *ScanOptions, opts ...CallOption) (result *Scan, err error) {
	x := &call{}
	defer x.end(&err)
	built := cmp.Or(options, &ScanOptions{}).toC(x)
	C.hfc_scan_options_set_control(built, x.watch(ctx, opts))
	var out *C.hfc_scan
	x.check(C.hfc_cache_scan(v.toC(x), built, &out, &x.cError))
	return takeScan(out), nil
}

// PlanDelete plans the removal of repos, revisions and files, with the blobs and shared files that only they
// use. Nothing is removed until [Plan.Execute].
//
// A target that is not cached is not an error: it becomes an item with [ReasonNotCached], and
// hfc_report_is_complete is false. Removing a repo's last model, last revision or last file removes the repo,
// with its refs.
//
// [ErrAmbiguous]: a short hash fits several revisions, or a name several models, which the message names.
func (v *Cache) PlanDelete(ctx context.Context, targets []Target, options *DeleteOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_delete(v.toC(x), x.targets(targets), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// PlanPrune plans the removal of leftovers, and of revisions that newer ones have replaced and that nobody has
// used since. With no options, no model that loads now is lost. What is leased, kept or exported stays under
// every option.
func (v *Cache) PlanPrune(ctx context.Context, options *PruneOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_prune(v.toC(x), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// Outdated lists what has changed upstream, for each ref of a repo or, when repo_id is empty, of every repo.
// It writes nothing, and a new README is no reason for a row.
//
// [ErrNotFound]: the repo is not cached.
func (v *Hub) Outdated(ctx context.Context, repo Repo, opts ...CallOption) (result *Updates, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_hub_outdated(v.toC(x), repo.cType(), x.optional("repo id", repo.ID), x.watch(ctx, opts), &out, &x.cError))
	return takeUpdates(out), nil
}

// Update fetches the new versions of what a repo holds or, when repo_id is empty, every repo, and lists what
// differed.
func (v *Hub) Update(ctx context.Context, repo Repo, options *DownloadOptions, opts ...CallOption) (result *Updates, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_hub_update(v.toC(x), repo.cType(), x.optional("repo id", repo.ID), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeUpdates(out), nil
}

// UpdatesInTree compares what a ref holds with a newer commit's file list that you have fetched yourself. name
// is the ref, or empty for "main".
//
// To update, store each hfc_update_list_file under that commit, write the tree, and then set the ref.
func (v *Cache) UpdatesInTree(ctx context.Context, repo Repo, name string, commit string, tree Tree, opts ...CallOption) (result *Updates, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_update_list
	x.check(C.hfc_cache_updates_in_tree(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("name", name), x.text("commit", commit), tree.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeUpdates(out), nil
}

// PlanDeleteSuperseded plans the removal of the old versions of what was updated.
//
// An old version goes only when its successor is whole and the ref has moved. What is gone upstream stays.
func (v *Cache) PlanDeleteSuperseded(ctx context.Context, list *Updates, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_delete_superseded(v.toC(x), list.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// Pull starts to pull a model into the user's cache, with the built-in client and the settings of the
// environment.
//
// For another cache or your own HTTP stack, use [Hub.Pull]. [ErrUnsupported]: this is the lean build.
func Pull(model string, options *DownloadOptions) (result *Job, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_job
	x.check(C.hfc_pull(x.text("model", model), options.toC(x), &out, &x.cError))
	return takeJob(out), nil
}

// Pull starts to fetch the files that a model lacks, and no others. All pulls of a client share its
// connections.
//
// Whatever fails, a whole cached model answers, with a notice. Otherwise the job fails, with
// [ErrEntryNotFound] if the repo has no such tag. The message then lists those that it has.
func (v *Hub) Pull(model string, options *DownloadOptions) (result *Job, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_job
	x.check(C.hfc_hub_pull(v.toC(x), x.text("model", model), options.toC(x), &out, &x.cError))
	return takeJob(out), nil
}

// PullUpdates starts to fetch the new version of one cached model or, when model is empty, of all that is
// cached.
func (v *Hub) PullUpdates(model string, options *DownloadOptions) (result *Job, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_job
	x.check(C.hfc_hub_pull_updates(v.toC(x), x.optional("model", model), options.toC(x), &out, &x.cError))
	return takeJob(out), nil
}

// CheckUpdates starts to find what [Hub.PullUpdates] would fetch. The job writes nothing.
func (v *Hub) CheckUpdates(model string) (result *Job, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_job
	x.check(C.hfc_hub_check_updates(v.toC(x), x.optional("model", model), &out, &x.cError))
	return takeJob(out), nil
}

// Verify hashes files in parallel, and compares each with its etag, its name in the shared store and its tree.
//
// It needs no network, writes nothing, and does not make a file look recently used. Damage is a result, not an
// error.
//
// [ErrNotFound]: the repo or the revision is not cached.
func (v *Cache) Verify(ctx context.Context, options *VerifyOptions, opts ...CallOption) (result *Verification, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_verification
	x.check(C.hfc_cache_verify(v.toC(x), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeVerification(out), nil
}

// PlanRepair plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt
// content so that the next download replaces it.
//
// [ErrNotFound]: the repo is not cached.
func (v *Cache) PlanRepair(ctx context.Context, options *RepairOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_repair(v.toC(x), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// PlanDedupe plans to replace equal large files, written by any client, with links to one file in the shared
// store. Each is hashed first.
//
// [ErrUnsupported]: sharing is switched off, there are no symlinks, or the shared store is of an unknown
// version.
func (v *Cache) PlanDedupe(ctx context.Context, options *DedupeOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_dedupe(v.toC(x), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// Import copies a plain folder into the cache as one revision. The folder is not changed.
//
// [ErrMismatch] or [ErrAlreadyExists]: a file contradicts the commit's tree or its cached file; nothing is
// stored. [ErrNotFound]: there is no such folder.
func (v *Cache) Import(ctx context.Context, folder string, repo Repo, options *ImportOptions, opts ...CallOption) (result Imported, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_imported
	x.check(C.hfc_cache_import(v.toC(x), x.text("folder", folder), repo.cType(), x.text("repo id", repo.ID), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeImported(out), nil
}

// Export writes a revision's cached files into folder, as clones where the file system can make them. revision
// may be empty for "main".
//
// A file that is there with the same content is left alone, so an interrupted export can be run again.
//
// [ErrAlreadyExists]: one is there with other content; nothing is written. [ErrNotFound]: it is not cached.
func (v *Cache) Export(ctx context.Context, repo Repo, revision string, folder string, options *ExportOptions, opts ...CallOption) (result Exported, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_exported
	x.check(C.hfc_cache_export(v.toC(x), repo.cType(), x.text("repo id", repo.ID), x.optional("revision", revision), x.text("folder", folder), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeExported(out), nil
}

// PlanCopy plans a copy of repos, revisions, models and files into the cache whose root is folder, with their
// refs and trees. The folder need not exist. Content that is there already is checked, and not sent again.
// Nothing is copied until [Plan.Execute].
//
// [ErrInvalidArgument]: the folder overlaps this cache. [ErrNoSpace]: it has too little room.
func (v *Cache) PlanCopy(ctx context.Context, targets []Target, folder string, options *CopyOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_copy(v.toC(x), x.targets(targets), x.text("folder", folder), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// PlanMove plans what [Cache.PlanCopy] does, and then the removal of the targets from this cache.
//
// A repo's files are removed only after their copies are whole and synced. Within one disk no byte is read.
// After any interruption, the same plan made again finishes the job.
//
// [ErrIncomplete]: it would take an unfinished download, which must be resumed or discarded first.
func (v *Cache) PlanMove(ctx context.Context, targets []Target, folder string, options *CopyOptions, opts ...CallOption) (result *Plan, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_move(v.toC(x), x.targets(targets), x.text("folder", folder), options.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// Reuse stores those files of tree whose content lies under folder, before your own transport fetches the
// rest. tree lists only the files that you want. folder may be empty for those of Ollama and LM Studio.
//
// The folder is walked once, and a file is hashed before it is trusted. The cache gets a clone or a copy, so
// the other app's file never changes, and its later edits do not reach the cache.
func (v *Cache) Reuse(ctx context.Context, folder string, repo Repo, commit string, tree Tree, opts ...CallOption) (result int64, err error) {
	x := &call{}
	defer x.end(&err)
	var out C.uint64_t
	x.check(C.hfc_cache_reuse(v.toC(x), x.optional("folder", folder), repo.cType(), x.text("repo id", repo.ID), x.text("commit", commit), tree.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return goSize(out), nil
}

// FindDuplicates lists the files under folder that the writable cache holds too, and writes nothing. folder
// may be empty for those of Ollama and LM Studio.
//
// Links and hard links to the cache's files are not listed, since they take no space.
func (v *Cache) FindDuplicates(ctx context.Context, folder string, opts ...CallOption) (result []Duplicate, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_duplicate_list
	x.check(C.hfc_cache_find_duplicates(v.toC(x), x.optional("folder", folder), x.watch(ctx, opts), &out, &x.cError))
	return takeDuplicateList(out), nil
}

// AssetPath creates a folder for a library's own files and gives its path, like Python's cached_assets_path.
// name_space and subfolder may be empty for "default".
func (v *Cache) AssetPath(library string, nameSpace string, subfolder string) (result string, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_string
	x.check(C.hfc_cache_asset_path(v.toC(x), x.text("library", library), x.optional("name space", nameSpace), x.optional("subfolder", subfolder), &out, &x.cError))
	return takeString(out), nil
}

// ListAssets lists every subfolder of the assets folder, with its size.
func (v *Cache) ListAssets(ctx context.Context, opts ...CallOption) (result []FolderUsage, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_usage_list
	x.check(C.hfc_cache_list_assets(v.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeUsageList(out), nil
}

// ListXet lists what [Cache.ClearXet] would free in each environment of the Xet folder.
func (v *Cache) ListXet(ctx context.Context, opts ...CallOption) (result []FolderUsage, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_usage_list
	x.check(C.hfc_cache_list_xet(v.toC(x), x.watch(ctx, opts), &out, &x.cError))
	return takeUsageList(out), nil
}

// ClearXet removes what hf_xet keeps to speed up uploads. environment may be empty for all.
func (v *Cache) ClearXet(ctx context.Context, environment string, opts ...CallOption) (result int64, err error) {
	x := &call{}
	defer x.end(&err)
	var out C.uint64_t
	x.check(C.hfc_cache_clear_xet(v.toC(x), x.optional("environment", environment), x.watch(ctx, opts), &out, &x.cError))
	return goSize(out), nil
}

// HashFile hashes any file, in or out of a cache, in one pass.
//
// [ErrNotFound]: there is no such file. [ErrBusy]: it changed while it was read.
func HashFile(ctx context.Context, file string, opts ...CallOption) (result Hashes, err error) {
	x := &call{}
	defer x.end(&err)
	var out *C.hfc_hashes
	x.check(C.hfc_hashes_compute(x.text("file", file), x.watch(ctx, opts), &out, &x.cError))
	return takeHashes(out), nil
}
