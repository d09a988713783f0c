package hfcache_test

import (
	"sync"
	"testing"

	"hfcache"
	"hfcache/internal/loopback"
)

func TestRangesSurviveAPauseAndTheDownloadIsListed(t *testing.T) {
	cache, ctx, size := open(t), t.Context(), int64(len(weights))
	tree := hfcache.Tree{{Name: "model.bin", Size: size, BlobID: first, LFSSHA256: contentOf(weights).ETag}}
	estimate := must(cache.Estimate(tiny, first, "main", tree, hfcache.Patterns{}))
	equal(t, []int64{estimate.NeededBytes, estimate.HeldBytes}, []int64{size, 0})
	check(cache.RecordDownload(estimate))
	writer := begin(t, cache)
	must(writer.WriteAt(weights[1000:2000], 1000))
	check(writer.Close())

	listed := must(cache.Downloads(ctx))[0]
	equal(t, []any{listed.ID, listed.HeldBytes, listed.Files[0].Name}, []any{estimate.ID, int64(1000), "model.bin"})
	fails(t, cache.FinishDownload(ctx, listed), hfcache.ErrIncomplete)
	writer = begin(t, cache)
	missing := writer.MissingRanges()
	equal(t, missing, []hfcache.ByteRange{{Offset: 0, Size: 1000}, {Offset: 2000, Size: size - 2000}})
	var group sync.WaitGroup
	for _, gap := range missing {
		group.Add(1)
		go func() {
			defer group.Done()
			must(writer.WriteAt(weights[gap.Offset:gap.Offset+gap.Size], gap.Offset))
		}()
	}
	group.Wait()
	must(writer.Commit(ctx))
	check(cache.FinishDownload(ctx, listed))
	holds(t, must(cache.Resolve(tiny, "main", "model.bin")).Path, weights)
	equal(t, len(must(cache.Downloads(ctx))), 0)
}

func TestAnEstimateIsFetchedAsItWasShown(t *testing.T) {
	cache, server, ctx := open(t), loopback.Start(t), t.Context()
	server.Serve("acme/tiny", "public", served)
	hub := connect(t, cache, server, hfcache.HubOptions{Connections: 2})
	check(hub.SetRateLimit(1 << 30))
	estimate := must(hub.Estimate(ctx, tiny, "", nil))
	var last hfcache.Progress
	folder := must(hub.Resume(ctx, estimate, hfcache.WithProgress(func(p hfcache.Progress) { last = p })))
	holds(t, folder+"/weights/model.bin", weights)
	equal(t, []any{last.NetworkBytes, last.File != ""}, []any{estimate.NeededBytes, true})
}
