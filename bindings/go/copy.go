package hfcache

// #include <hfcache.h>
import "C"

import "context"

// CopyOptions say how to copy or move.
type CopyOptions struct {
	// SelfContained leaves each repo's folder needing nothing outside itself, for tar or a container image.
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

// PlanCopy plans a copy of the targets into the cache whose root is to, with their refs and trees. Content that is there
// already is checked, and not sent again. A destination that overlaps this cache is [ErrInvalidArgument], and one that
// is too small [ErrNoSpace].
func (c *Cache) PlanCopy(ctx context.Context, targets []Target, to string, options *CopyOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_copy(c.use(&x), x.targets(targets), x.text("folder", to), options.toC(&x), x.watch(ctx, opts),
		&out, &x.cError))
	return takePlan(out), nil
}

// PlanMove plans what [Cache.PlanCopy] does, and then the removal of the targets from this cache. A repo loses nothing
// until its part of the destination is whole and synced.
func (c *Cache) PlanMove(ctx context.Context, targets []Target, to string, options *CopyOptions, opts ...CallOption) (_ *Plan, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_plan
	x.check(C.hfc_cache_plan_move(c.use(&x), x.targets(targets), x.text("folder", to), options.toC(&x), x.watch(ctx, opts),
		&out, &x.cError))
	return takePlan(out), nil
}
