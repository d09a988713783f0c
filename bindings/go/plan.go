package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
)

// Execute checks each item again under locks, and does what is still safe. Nothing that the plan does not list changes.
//
// An item that is busy, in use or fails is skipped and the others go ahead, so a nil error does not mean that all was
// done: read the report. When ctx ends once the work has begun, Execute returns both the report and [ErrCanceled].
func (p *Plan) Execute(ctx context.Context, opts ...CallOption) (_ *Report, err error) {
	var x call
	defer x.end(&err)
	var out *C.hfc_report
	x.check(C.hfc_plan_execute(p.toC(&x), x.watch(ctx, opts), &out, &x.cError))
	report := takeReport(out)
	if report.Canceled && ctx.Err() != nil {
		return report, canceledError(ctx)
	}
	return report, nil
}
