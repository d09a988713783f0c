package hfcache_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"strings"
	"testing"

	"hfcache"
	"hfcache/internal/loopback"
)

const quantized = "acme/tiny:Q4_K_M"

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

func TestAJobGivesItsModelAndProtectsIt(t *testing.T) {
	cache, server, ctx := open(t), loopback.Start(t), t.Context()
	server.Serve("acme/tiny", "public", map[string][]byte{"m-Q4_K_M.gguf": weights})
	hub := connect(t, cache, server, hfcache.HubOptions{Transport: &http.Transport{}})
	stays := func() bool {
		plan := must(cache.PlanDelete(ctx, []hfcache.Target{hfcache.TargetModel(quantized)}, nil))
		return must(plan.Execute(ctx)).Incomplete
	}

	job := must(hub.Pull(quantized, nil))
	var last hfcache.Progress
	result := must(job.Finish(ctx, hfcache.WithProgress(func(p hfcache.Progress) { last = p })))
	holds(t, result.Path, weights)
	equal(t, []any{result.New, last.DoneBytes, job.Files()[0].File}, []any{true, int64(len(weights)), "m-Q4_K_M.gguf"})
	equal(t, []any{must(job.Model()).Name, stays()}, []any{quantized, true})

	lease := must(job.TakeLease())
	check(job.Close())
	fails(t, errorOf(job.Finish(ctx)), fs.ErrClosed)
	equal(t, stays(), true)
	check(lease.Close())

	server.Serve("acme/tiny", "public", map[string][]byte{"m-Q4_K_M.gguf": config})
	update := must(hub.PullUpdates(quantized, &hfcache.DownloadOptions{ReplaceOld: true}))
	defer update.Close()
	equal(t, must(update.Finish(ctx)).FreedBytes, int64(len(weights)))
	equal(t, []any{must(update.Updates()).All[0].Model, stays()}, []any{quantized, false})
}

func TestAContextCancelsTheJobAndItsRoundTrip(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	ended := make(chan error, 1)
	stall := func(request *http.Request) (*http.Response, error) {
		cancel()
		<-request.Context().Done()
		ended <- request.Context().Err()
		return nil, errors.New("stopped")
	}
	hub := must(open(t).OpenHub(&hfcache.HubOptions{Endpoint: "http://127.0.0.1", Transport: roundTripper(stall)}))
	defer hub.Close()
	job := must(hub.Pull(quantized, nil))
	defer job.Close()
	fails(t, errorOf(job.Finish(ctx)), context.Canceled)
	equal(t, <-ended, context.Canceled)
}

func TestATransportsPanicIsTheJobsError(t *testing.T) {
	broken := roundTripper(func(*http.Request) (*http.Response, error) { panic("no cable") })
	hub := must(open(t).OpenHub(&hfcache.HubOptions{Endpoint: "http://127.0.0.1", Transport: broken}))
	defer hub.Close()
	job := must(hub.Pull(quantized, nil))
	defer job.Close()
	equal(t, strings.Contains(errorOf(job.Finish(t.Context())).Error(), "no cable"), true)
}

func TestPrintedOptionsHideAMirrorsPassword(t *testing.T) {
	options := hfcache.HubOptions{Mirrors: []string{"http://user:sesame@127.0.0.1"}}
	equal(t, []any{strings.Contains(fmt.Sprint(options), "sesame"), options.Mirrors[0]}, []any{false, "http://user:sesame@127.0.0.1"})
}
