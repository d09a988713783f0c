package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"slices"
)

// A Plan is a list of changes to the cache, with reasons. Making one changes nothing in the cache. It is immutable, and
// needs no closing.
type Plan struct {
	handle     *handle[*C.hfc_plan]
	hasChanges bool
	freedBytes int64
	needed     int64
	sizeAfter  int64
	meetsCap   bool
	lostModels []string
}

func takePlan(out *C.hfc_plan) *Plan {
	plan := &Plan{
		hasChanges: bool(C.hfc_plan_has_changes(out)),
		freedBytes: goSize(C.hfc_plan_freed_bytes(out)),
		needed:     goSize(C.hfc_plan_needed_bytes(out)),
		sizeAfter:  goSize(C.hfc_plan_size_after(out)),
		meetsCap:   bool(C.hfc_plan_meets_cap(out)),
		lostModels: copyStrings(C.hfc_plan_lost_model_count(out), func(i C.size_t) *C.char { return C.hfc_plan_lost_model(out, i) }),
	}
	plan.handle = newHandle(plan, out, func(p *C.hfc_plan) { C.hfc_plan_free(p) })
	return plan
}

// Items returns a copy of all that the plan changes or keeps. To leave something out, plan again without it.
func (p *Plan) Items() []Item {
	var x call
	defer x.end(new(error)) // Only the zero Plan fails, and it has no items.
	plan := p.handle.use(&x, p, "plan")
	return copyRows(C.hfc_plan_item_count(plan), goItem, func(i C.size_t, rows *C.hfc_item, n, size C.size_t) C.size_t {
		return C.hfc_plan_copy_items(plan, i, rows, n, size)
	})
}

// HasChanges reports whether executing the plan would change anything.
func (p *Plan) HasChanges() bool { return p.hasChanges }

// FreedBytes returns the bytes that it frees: of blobs, copies, shared files and partial downloads.
func (p *Plan) FreedBytes() int64 { return p.freedBytes }

// NeededBytes returns the bytes that a copy or a move takes in the other cache.
func (p *Plan) NeededBytes() int64 { return p.needed }

// SizeAfter returns what [Scan.SizeOnDisk] will be afterwards.
func (p *Plan) SizeAfter() int64 { return p.sizeAfter }

// MeetsCap is false when a size cap was asked for, and the cache would still exceed it after the plan is executed.
func (p *Plan) MeetsCap() bool { return p.meetsCap }

// LostModels returns the names of the models that are whole now, and that the plan leaves with no whole copy.
func (p *Plan) LostModels() []string { return slices.Clone(p.lostModels) }

// A Report is what executing a plan did.
type Report struct {
	Items      []Item // the plan's, in the same order; one that was not done is ActionKeep, with the reason
	FreedBytes int64
	Failures   int  // how many items are ReasonFailed
	Canceled   bool // a cancel left items undone; planning and executing again finishes the job
	Incomplete bool // something that was named stays, as for a lease, or something that was planned is undone
}

// Execute checks each item again under locks, and does what is still safe. Nothing that the plan does not list changes.
//
// An item that is busy, in use or fails is skipped and the others go ahead, so a nil error does not mean that all was
// done: read the report. When ctx ends once the work has begun, Execute returns both the report and [ErrCanceled].
func (p *Plan) Execute(ctx context.Context, opts ...CallOption) (_ *Report, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_report
	x.check(C.hfc_plan_execute(p.handle.use(&x, p, "plan"), x.watch(ctx, opts), &out, &x.cError))
	defer C.hfc_report_free(out)
	fetch := func(i C.size_t, rows *C.hfc_item, n, size C.size_t) C.size_t {
		return C.hfc_report_copy_items(out, i, rows, n, size)
	}
	report := &Report{
		Items:      copyRows(C.hfc_report_item_count(out), goItem, fetch),
		FreedBytes: goSize(C.hfc_report_freed_bytes(out)),
		Failures:   int(C.hfc_report_failure_count(out)),
		Canceled:   bool(C.hfc_report_is_cancelled(out)),
		Incomplete: !bool(C.hfc_report_is_complete(out)),
	}
	if report.Canceled && ctx.Err() != nil {
		return report, canceledError(ctx)
	}
	return report, nil
}
