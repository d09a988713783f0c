// Code generated from src/ffi by `make header`. DO NOT EDIT.

package hfcache

// #include <hfcache.h>
import "C"

import (
	"math"
	"time"
)

// Options is how to open a cache. What is not set here comes from the environment.
type Options struct {
	// Sets the path of a folder. A leading ~ and $VAR are expanded when the cache is opened.
	Folders map[Folder]string
	// Turns a switch on or off, whatever the environment says.
	Switches map[Switch]bool
	// Unless it is nil, it replaces the process's environment. As in exec.Cmd, each entry is "NAME=value".
	Env []string
	// Sets how many threads a call may scan or hash on. The default, 0, is one per processor, up to 8.
	Threads int
	// Adds a layer: a read-only cache that lookups try after the writable one and any earlier layers. Content that
	// a layer has is not downloaded again. This call overrides HFCACHE_LAYERS, which lists folders as PATH does.
	// Pass "" to ignore that variable without adding a layer.
	//
	// The first cache that has a ref gives the commit, and the first that has the file or the whole model at that
	// commit gives the path. Failing that, a layer's file under the same ref serves if the cached tree says that
	// it is unchanged: it then has the layer's commit. Nothing is ever written in a layer.
	Layers []string
}

func (o *Options) toC(x *call) *C.hfc_cache_options {
	if o == nil {
		return nil
	}
	options := C.hfc_cache_options_new()
	x.onEnd(func() { C.hfc_cache_options_free(options) })
	for key, value := range o.Folders {
		x.check(C.hfc_cache_options_set_folder(options, C.hfc_folder(key), x.text("folders", value), &x.cError))
	}
	for key, value := range o.Switches {
		x.check(C.hfc_cache_options_set_switch(options, C.hfc_switch(key), C.bool(value), &x.cError))
	}
	o.setEnv(x, options)
	if o.Threads != 0 {
		C.hfc_cache_options_set_threads(options, C.size_t(x.unsigned("threads", int64(o.Threads))))
	}
	for _, value := range o.Layers {
		x.check(C.hfc_cache_options_add_layer(options, x.text("layers", value), &x.cError))
	}
	return options
}

// HubOptions is how to reach the Hub. What is not set here comes from the cache's environment. [Cache.OpenHub]
// checks the values.
type HubOptions struct {
	// Sets the Hub's address, instead of HF_ENDPOINT.
	Endpoint string
	// Sets the access token, instead of HF_TOKEN and the token file. Empty or an empty one sends none.
	Token Secret
	// Sends every request through this proxy, whatever HTTPS_PROXY and NO_PROXY say. Empty or an empty one is
	// none.
	Proxy Secret
	// Trusts only the certificates of this PEM file, instead of SSL_CERT_FILE and the system's roots.
	Certificates string
	// Puts the app's name, such as "my-app/1.2", at the start of the User-Agent header.
	UserAgent string
	// Sets whether to answer from the cache alone, instead of [SwitchOffline]. Nil leaves it unset.
	Offline *bool
	// Sets how long to wait for an answer about a revision or a file, overriding HF_HUB_ETAG_TIMEOUT. Here 0 means
	// the default, unlike in a lock timeout: that variable, or else 10 seconds.
	MetadataTimeout time.Duration
	// Sets how long a transfer may stall, overriding HF_HUB_DOWNLOAD_TIMEOUT. Here 0 means the default, unlike in
	// a lock timeout: that variable, or else 10 seconds.
	DownloadTimeout time.Duration
	// Sets how many files of a snapshot are fetched at once, up to 64. The default, 0, is 8.
	Workers int
	// Sets how many times a request is retried while it makes no progress. The default is 5. Nil leaves it unset.
	Retries *int
	// Sets the most connections that all downloads of the client use together, up to 64. Fewer are used when more
	// add no speed, or when the server objects. The default, 0, is 16, or the number of workers if that is higher.
	Connections int
	// Adds a mirror, whose bytes are tried before the endpoint's, instead of HFCACHE_MIRRORS. It never gets the
	// token.
	Mirrors []string
	// Sets whether estimates and checks for updates go by sizes alone. By default they fetch a few megabytes of
	// each file of weights that has an old version here, to tell how much of it would be copied.
	QuickEstimates bool
	// Sends every request, such as http.DefaultTransport. Proxies and certificates are then its business. The
	// lean library needs one. Nil is the built-in client.
	Transport Transport
}

func (o *HubOptions) toC(x *call) *C.hfc_hub_options {
	if o == nil {
		return nil
	}
	options := C.hfc_hub_options_new()
	x.onEnd(func() { C.hfc_hub_options_free(options) })
	if o.Endpoint != "" {
		x.check(C.hfc_hub_options_set_endpoint(options, x.text("endpoint", o.Endpoint), &x.cError))
	}
	if o.Token != (Secret{}) {
		x.check(C.hfc_hub_options_set_token(options, x.text("token", o.Token.reveal()), &x.cError))
	}
	if o.Proxy != (Secret{}) {
		x.check(C.hfc_hub_options_set_proxy(options, x.text("proxy", o.Proxy.reveal()), &x.cError))
	}
	if o.Certificates != "" {
		x.check(C.hfc_hub_options_set_certificates(options, x.text("certificates", o.Certificates), &x.cError))
	}
	if o.UserAgent != "" {
		x.check(C.hfc_hub_options_set_user_agent(options, x.text("user agent", o.UserAgent), &x.cError))
	}
	if o.Offline != nil {
		C.hfc_hub_options_set_offline(options, C.bool(*o.Offline))
	}
	if o.MetadataTimeout != 0 {
		C.hfc_hub_options_set_metadata_timeout(options, x.milliseconds("metadata timeout", o.MetadataTimeout))
	}
	if o.DownloadTimeout != 0 {
		C.hfc_hub_options_set_download_timeout(options, x.milliseconds("download timeout", o.DownloadTimeout))
	}
	if o.Workers != 0 {
		C.hfc_hub_options_set_workers(options, C.size_t(x.unsigned("workers", int64(o.Workers))))
	}
	if o.Retries != nil {
		C.hfc_hub_options_set_retries(options, C.uint32_t(min(x.unsigned("retries", int64(*o.Retries)), math.MaxUint32)))
	}
	if o.Connections != 0 {
		C.hfc_hub_options_set_connections(options, C.size_t(x.unsigned("connections", int64(o.Connections))))
	}
	for _, value := range o.Mirrors {
		x.check(C.hfc_hub_options_add_mirror(options, x.text("mirrors", value), &x.cError))
	}
	C.hfc_hub_options_set_quick_estimates(options, C.bool(o.QuickEstimates))
	o.setTransport(options)
	return options
}

// DownloadOptions is what to download.
type DownloadOptions struct {
	// Selects which files of a snapshot to download, or all for empty. The patterns are copied. For a model, they
	// add files of the repo, or drop any but its weights. Downloading a single file ignores them.
	Patterns Patterns
	// Fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
	Force bool
	// Puts real files into folder, as hf download --local-dir does, and adds nothing to the cache. What the cache
	// has is cloned or copied. A selected file that is there with other content is replaced, and set aside if it
	// was edited. The result's path is in folder.
	LocalDir string
	// Adds a folder whose files are tried before the network, as [Cache.Reuse] does. A notice gives the bytes
	// reused.
	Reuse []string
	// Removes the old version of a model once the new one is whole. What is leased stays.
	ReplaceOld bool
	// Makes room first: evicts the least recently used models until the download fits on the disk, and leaves the
	// cache at no more than this many bytes. Give the highest number for the disk alone.
	//
	// The room is reserved against other downloads that make room, in any process. When it cannot be made, nothing
	// is evicted, and the download fails with [ErrNoSpace]. Nil leaves it unset.
	MaxSize *int64
}

func (o *DownloadOptions) toC(x *call) *C.hfc_download_options {
	if o == nil {
		return nil
	}
	options := C.hfc_download_options_new()
	x.onEnd(func() { C.hfc_download_options_free(options) })
	C.hfc_download_options_set_patterns(options, o.Patterns.toC(x))
	C.hfc_download_options_set_force(options, C.bool(o.Force))
	if o.LocalDir != "" {
		x.check(C.hfc_download_options_set_local_dir(options, x.text("local dir", o.LocalDir), &x.cError))
	}
	for _, value := range o.Reuse {
		x.check(C.hfc_download_options_add_reuse_folder(options, x.text("reuse folders", value), &x.cError))
	}
	C.hfc_download_options_set_replace_old(options, C.bool(o.ReplaceOld))
	if o.MaxSize != nil {
		C.hfc_download_options_set_max_size(options, x.unsigned("max size", *o.MaxSize))
	}
	return options
}

// ScanOptions is what to scan.
type ScanOptions struct {
	// Scans one repo. Of the shared store, only the files that it links are counted.
	Repo Repo
	// Lists only the names of the repos, which takes one read of the root folder. Sizes, times and counts are 0.
	ReposOnly bool
	// Also lists the repos of the layers, after the cache's own. [Cache.LayerOf] tells them apart by their paths.
	// They add nothing to the size on disk. A layer that cannot be read gives a notice.
	Layers bool
}

func (o *ScanOptions) toC(x *call) *C.hfc_scan_options {
	if o == nil {
		return nil
	}
	options := C.hfc_scan_options_new()
	x.onEnd(func() { C.hfc_scan_options_free(options) })
	if o.Repo != (Repo{}) {
		x.check(C.hfc_scan_options_set_repo(options, o.Repo.cType(), x.text("repo id", o.Repo.ID), &x.cError))
	}
	C.hfc_scan_options_set_repos_only(options, C.bool(o.ReposOnly))
	C.hfc_scan_options_set_layers(options, C.bool(o.Layers))
	return options
}

// DeleteOptions is how to delete.
type DeleteOptions struct {
	// When a repo is deleted, keeps its partial downloads that are younger than this, since a client that takes no
	// lock may be writing them. The default is one hour. Nil leaves it unset.
	MinAge *time.Duration
}

func (o *DeleteOptions) toC(x *call) *C.hfc_delete_options {
	if o == nil {
		return nil
	}
	options := C.hfc_delete_options_new()
	x.onEnd(func() { C.hfc_delete_options_free(options) })
	if o.MinAge != nil {
		C.hfc_delete_options_set_min_age(options, x.milliseconds("min age", *o.MinAge))
	}
	return options
}

// PruneOptions is what to prune.
type PruneOptions struct {
	// Also evicts the least recently used models, and revisions that have none, until the cache with its partial
	// downloads is at most this large. See hfc_plan_meets_cap. Nil leaves it unset.
	MaxSize *int64
	// Keeps partial downloads and unlinked blobs that are younger than this, since a client that takes no lock may
	// be writing them. The default is one hour. A recorded download is kept until it has been idle for 7 days,
	// unless this is set below the default. Nil leaves it unset.
	MinAge *time.Duration
	// With hfc_prune_options_set_detached, still spares a revision that has the last copy of a model or a file.
	KeepLastCopy bool
	// Also removes every other revision that no ref names, as hf cache prune does, unless it is in use or kept.
	Detached bool
	// Excludes a repo from the prune, whatever letter case it is cached under. Call it once for each repo.
	Protect []Repo
	// Evicts until this many bytes of the cache have gone.
	FreeBytes int64
	// Removes the least recently used models until a download of this many bytes fits on the disk, and under the
	// size cap if there is one. When it cannot be made to fit, no model is removed, and hfc_plan_meets_cap is
	// false.
	MakeRoom int64
	// Evicts all that has not been used for this long. Nil leaves it unset.
	OlderThan *time.Duration
}

func (o *PruneOptions) toC(x *call) *C.hfc_prune_options {
	if o == nil {
		return nil
	}
	options := C.hfc_prune_options_new()
	x.onEnd(func() { C.hfc_prune_options_free(options) })
	if o.MaxSize != nil {
		C.hfc_prune_options_set_max_size(options, x.unsigned("max size", *o.MaxSize))
	}
	if o.MinAge != nil {
		C.hfc_prune_options_set_min_age(options, x.milliseconds("min age", *o.MinAge))
	}
	C.hfc_prune_options_set_keep_last_copy(options, C.bool(o.KeepLastCopy))
	C.hfc_prune_options_set_detached(options, C.bool(o.Detached))
	for _, value := range o.Protect {
		x.check(C.hfc_prune_options_protect(options, value.cType(), x.text("repo id", value.ID), &x.cError))
	}
	if o.FreeBytes != 0 {
		C.hfc_prune_options_set_free_bytes(options, x.unsigned("free bytes", o.FreeBytes))
	}
	if o.MakeRoom != 0 {
		C.hfc_prune_options_set_make_room(options, x.unsigned("make room", o.MakeRoom))
	}
	if o.OlderThan != nil {
		C.hfc_prune_options_set_older_than(options, x.milliseconds("older than", *o.OlderThan))
	}
	return options
}

// VerifyOptions is what to verify.
type VerifyOptions struct {
	// Verifies one repo.
	Repo Repo
	// Verifies one revision of the repo. Empty is "main".
	Revision string
	// Compares the revision or the folder with a copy of this file list, instead of the cached one.
	Tree Tree
	// Verifies a plain folder in place of the cache: against the given tree, or else against what hf download
	// --local-dir recorded in it.
	Folder string
	// Also lists the files that are in the tree but not in the snapshot, as [CheckNotDownloaded].
	ListNotDownloaded bool
}

func (o *VerifyOptions) toC(x *call) *C.hfc_verify_options {
	if o == nil {
		return nil
	}
	options := C.hfc_verify_options_new()
	x.onEnd(func() { C.hfc_verify_options_free(options) })
	if o.Repo != (Repo{}) {
		x.check(C.hfc_verify_options_set_repo(options, o.Repo.cType(), x.text("repo id", o.Repo.ID), &x.cError))
	}
	if o.Revision != "" {
		x.check(C.hfc_verify_options_set_revision(options, x.optional("revision", o.Revision), &x.cError))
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

// RepairOptions is what to repair.
type RepairOptions struct {
	// Repairs one repo. A corrupt shared file that it uses is dropped from every repo.
	Repo Repo
	// Skips hashing, except in repos that hold copies. Corrupt blobs in other repos are then not found.
	Quick bool
	// Keeps a ref without a snapshot if it is younger than this and a download seems to be running. The default is
	// one hour. Nil leaves it unset.
	MinAge *time.Duration
}

func (o *RepairOptions) toC(x *call) *C.hfc_repair_options {
	if o == nil {
		return nil
	}
	options := C.hfc_repair_options_new()
	x.onEnd(func() { C.hfc_repair_options_free(options) })
	if o.Repo != (Repo{}) {
		x.check(C.hfc_repair_options_set_repo(options, o.Repo.cType(), x.text("repo id", o.Repo.ID), &x.cError))
	}
	C.hfc_repair_options_set_quick(options, C.bool(o.Quick))
	if o.MinAge != nil {
		C.hfc_repair_options_set_min_age(options, x.milliseconds("min age", *o.MinAge))
	}
	return options
}

// DedupeOptions is what to dedupe.
type DedupeOptions struct {
	// Skips files that are smaller than this. The default is 16 KiB. Nil leaves it unset.
	MinSize *int64
}

func (o *DedupeOptions) toC(x *call) *C.hfc_dedupe_options {
	if o == nil {
		return nil
	}
	options := C.hfc_dedupe_options_new()
	x.onEnd(func() { C.hfc_dedupe_options_free(options) })
	if o.MinSize != nil {
		C.hfc_dedupe_options_set_min_size(options, x.unsigned("min size", *o.MinSize))
	}
	return options
}

// ImportOptions is how to import.
type ImportOptions struct {
	// Sets the commit that the files belong to. By default it comes from the folder's metadata, or else its
	// content.
	Commit string
	// The ref to point at the commit. The default is "main".
	Ref string
	// Sets no ref at all.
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
	o.setRef(x, options)
	return options
}

// ExportOptions is how to export.
type ExportOptions struct {
	// Exports only the files that a copy of these patterns selects, or all for empty.
	Patterns Patterns
	// Overwrites files in the folder whose content differs.
	Overwrite bool
	// Makes links in place of copies, which takes no space. Where such links cannot be made, the export is
	// [ErrUnsupported].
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

// CopyOptions is how to copy or move.
type CopyOptions struct {
	// Leaves each repo's folder needing nothing outside itself, for tar or a container image.
	SelfContained bool
}

func (o *CopyOptions) toC(x *call) *C.hfc_copy_options {
	if o == nil {
		return nil
	}
	options := C.hfc_copy_options_new()
	x.onEnd(func() { C.hfc_copy_options_free(options) })
	C.hfc_copy_options_set_self_contained(options, C.bool(o.SelfContained))
	return options
}
