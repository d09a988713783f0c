package hfcache

// #include <hfcache.h>
import "C"

import (
	"context"
	"errors"
	"time"
)

// pollInterval is how often Finish reports progress.
const pollInterval = 50 * time.Millisecond

// A Job is a pull or an update that runs on threads of its own. No removal takes its model until it is closed.
type Job struct {
	handle *handle[*C.hfc_job]
}

func takeJob(out *C.hfc_job) *Job {
	j := &Job{}
	j.handle = newHandle(j, out, func(p *C.hfc_job) { C.hfc_job_free(p) })
	return j
}

// use runs work, unless the job is closed.
func (j *Job) use(work func(x *call, job *C.hfc_job)) (err error) {
	var x call
	defer x.end(&err)
	if j == nil {
		x.refuse("the job is nil")
	}
	work(&x, j.handle.use(&x, j, "job"))
	return nil
}

// Poll waits up to timeout for the job to end, and returns its progress. With zero it only looks.
func (j *Job) Poll(timeout time.Duration) (progress Progress, running bool) {
	_ = j.use(func(x *call, job *C.hfc_job) {
		var row C.hfc_progress
		running = bool(C.hfc_job_poll(job, x.milliseconds("timeout", max(timeout, 0)), &row, C.sizeof_hfc_progress))
		progress = goProgress(&row)
	})
	return progress, running
}

// Files returns the progress of each file that the cache lacked.
func (j *Job) Files() (files []Progress) {
	_ = j.use(func(_ *call, job *C.hfc_job) {
		files = copyRows(goProgress, func(first C.size_t, rows *C.hfc_progress, count, size C.size_t) C.size_t {
			return C.hfc_job_copy_files(job, first, rows, count, size)
		})
	})
	return files
}

// Notices returns the notices so far.
func (j *Job) Notices() (notices []Notice) {
	_ = j.use(func(_ *call, job *C.hfc_job) {
		notices = copyRows(goNotice, func(first C.size_t, rows *C.hfc_notice, count, size C.size_t) C.size_t {
			return C.hfc_job_copy_notices(job, first, rows, count, size)
		})
	})
	return notices
}

// Cancel makes the job end soon, with [ErrCanceled]. What has arrived stays, for the next pull.
func (j *Job) Cancel() {
	_ = j.use(func(_ *call, job *C.hfc_job) { C.hfc_job_cancel(job) })
}

// Finish waits for the job to end, and cancels it if ctx ends first. It calls [WithProgress] and [WithNotices] on the
// caller's goroutine, and ignores [WithLockTimeout].
func (j *Job) Finish(ctx context.Context, opts ...CallOption) (result JobResult, err error) {
	j.follow(ctx, newControl(ctx, opts))
	err = j.use(func(x *call, job *C.hfc_job) {
		var row C.hfc_job_result
		status := C.hfc_job_finish(job, &row, C.sizeof_hfc_job_result, &x.cError)
		result = goJobResult(&row)
		x.check(status)
	})
	if errors.Is(err, ErrCanceled) && ctx.Err() != nil {
		return result, canceledError(ctx)
	}
	return result, err
}

func (j *Job) follow(ctx context.Context, listener *control) {
	defer context.AfterFunc(ctx, j.Cancel)()
	for told, running := 0, true; running; {
		var progress Progress
		if progress, running = j.Poll(pollInterval); listener.progress != nil {
			listener.progress(progress)
		}
		for notices := j.Notices(); listener.notices != nil && told < len(notices); told++ {
			listener.notices(notices[told])
		}
	}
}

// Model waits for a pull to end, and returns its model.
func (j *Job) Model() (model ModelInfo, err error) {
	err = j.use(func(x *call, job *C.hfc_job) {
		var out *C.hfc_model_list
		x.check(C.hfc_job_model(job, &out, &x.cError))
		model = takeModelList(out)[0]
	})
	return model, err
}

// TakeLease waits for a pull to end, and hands its lease over, so that the model stays protected after Close. The lease
// is nil if it was taken before, or the files went to a plain folder.
func (j *Job) TakeLease() (lease *Lease, err error) {
	err = j.use(func(x *call, job *C.hfc_job) {
		var out *C.hfc_lease
		if x.check(C.hfc_job_take_lease(job, &out, &x.cError)); out != nil {
			lease = takeLease(out)
		}
	})
	return lease, err
}

// Updates waits for an update or a check to end, and lists what differed. A repo that has failed is left to Finish.
func (j *Job) Updates() (updates *Updates, err error) {
	err = j.use(func(x *call, job *C.hfc_job) {
		var out *C.hfc_update_list
		x.check(C.hfc_job_updates(job, &out, &x.cError))
		updates = takeUpdates(out)
	})
	return updates, err
}

// Close cancels the job if it is running, waits for its threads, and ends its lease. It returns nil.
func (j *Job) Close() error {
	j.Cancel()
	j.handle.close()
	return nil
}
