package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"time"
)

// RepairOptions say what to repair. The default is the whole cache, all hashed.
type RepairOptions struct {
	// Repo limits it to one repo. A corrupt shared file that it uses is dropped from every repo.
	Repo Repo
	// Quick hashes only the repos that hold copies. Corrupt blobs in other repos are then not found.
	Quick bool
	// MinAge keeps a younger ref that has no snapshot, where a download seems to be under way. Nil is one hour.
	MinAge *time.Duration
}

func (o *RepairOptions) toC(x *call) *C.hfc_repair_options {
	if o == nil {
		return nil
	}
	options := C.hfc_repair_options_new()
	x.onEnd(func() { C.hfc_repair_options_free(options) })
	if o.Repo != (Repo{}) {
		x.check(C.hfc_repair_options_set_repo(options, o.Repo.cType(), x.id(o.Repo), &x.cError))
	}
	C.hfc_repair_options_set_quick(options, C.bool(o.Quick))
	if o.MinAge != nil {
		C.hfc_repair_options_set_min_age(options, x.milliseconds("minimum age", *o.MinAge))
	}
	return options
}

// PlanRepair plans to repair refs, links and manifests, to turn copies back into links, and to drop corrupt content so
// that the next download replaces it.
func (c *Cache) PlanRepair(ctx context.Context, options *RepairOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_repair(c.use(&x), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}

// DedupeOptions say what to dedupe.
type DedupeOptions struct {
	// MinSize leaves smaller files alone. Nil is 16 KiB.
	MinSize *int64
}

func (o *DedupeOptions) toC(x *call) *C.hfc_dedupe_options {
	if o == nil {
		return nil
	}
	options := C.hfc_dedupe_options_new()
	x.onEnd(func() { C.hfc_dedupe_options_free(options) })
	if o.MinSize != nil {
		C.hfc_dedupe_options_set_min_size(options, x.unsigned("minimum size", *o.MinSize))
	}
	return options
}

// PlanDedupe plans to replace equal large files, written by any client, with links to one file in the shared store.
// Each is hashed first. It fails with [ErrUnsupported] when sharing is switched off, there are no symlinks, or the
// shared store is of an unknown version.
func (c *Cache) PlanDedupe(ctx context.Context, options *DedupeOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_dedupe(c.use(&x), options.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	return takePlan(out), nil
}
