package hfcache_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"sync"
	"testing"
	"time"

	"hfcache"
)

func together(count int, work func(i int)) {
	var group sync.WaitGroup
	for i := range count {
		group.Add(1)
		go func() {
			defer group.Done()
			work(i)
		}()
	}
	group.Wait()
}

func TestGoroutinesShareOneCache(t *testing.T) {
	cache := open(t)
	together(16, func(i int) {
		to := hfcache.Destination{Repo: hfcache.Model(fmt.Sprint("repo", i%4)), Commit: first, Name: fmt.Sprint(i)}
		if file := store(t, cache, to, weights); must(cache.Resolve(to.Repo, first, to.Name)).Path != file.Path {
			t.Errorf("%s does not resolve", file.Path)
		}
		must(cache.Scan(t.Context(), nil))
		runtime.GC()
	})
	equal(t, must(cache.Verify(t.Context(), nil)).Counts, map[hfcache.CheckState]int{hfcache.CheckGood: 16})
	equal(t, must(cache.Scan(t.Context(), nil)).SizeOnDisk, int64(len(weights)))
}

func TestCloseMayRaceWithUse(t *testing.T) {
	root := filled(t).Root()
	for range 30 {
		cache := must(hfcache.Open(root, &hfcache.Options{Env: []string{}}))
		writer := must(cache.BeginOverwrite(t.Context(), at(first, "model.bin"), contentOf(weights)))
		calls := []func() error{
			func() error { return errorOf(cache.Scan(t.Context(), nil)) },
			func() error { return errorOf(cache.Resolve(tiny, "", "config.json")) },
			func() error { return errorOf(writer.Write(config)) },
			writer.Restart, cache.Close, writer.Close, writer.Discard,
		}
		together(2*len(calls), func(i int) {
			if err := calls[i%len(calls)](); err != nil && !errors.Is(err, fs.ErrClosed) {
				t.Error(err)
			}
		})
		fails(t, calls[0](), fs.ErrClosed)
		fails(t, calls[2](), fs.ErrClosed)
	}
}

func TestACallOutlivesCloseAndSoDoesWhatTheCacheGave(t *testing.T) {
	cache := filled(t)
	plan, writer := planDelete(t, cache, hfcache.TargetRepo(tiny)), begin(t, cache)
	result := must(cache.Verify(t.Context(), nil, hfcache.WithProgress(func(hfcache.Progress) { cache.Close() })))
	equal(t, result.Intact, true)
	fails(t, errorOf(cache.Verify(t.Context(), nil)), fs.ErrClosed)
	holds(t, must(writer.Commit(t.Context())).Path, weights)
	equal(t, must(plan.Execute(t.Context())).Failures, 0)
}

func TestALostWriterReleasesItsLock(t *testing.T) {
	cache := open(t)
	must(cache.BeginWrite(t.Context(), at(first, "model.bin"), contentOf(weights)))
	runtime.GC()
	check(must(cache.BeginWrite(t.Context(), at(first, "model.bin"), contentOf(weights), hfcache.WithLockTimeout(time.Minute))).Close())
}

func TestAWaitForALockEndsWithItsTimeoutOrItsContext(t *testing.T) {
	cache := open(t)
	begin(t, cache)
	wait := func(ctx context.Context, opts ...hfcache.CallOption) error {
		return errorOf(cache.BeginWrite(ctx, at(first, "model.bin"), contentOf(weights), opts...))
	}
	fails(t, wait(t.Context(), noWait), hfcache.ErrBusy)

	cause := errors.New("the user left")
	ctx, cancel := context.WithTimeoutCause(t.Context(), 50*time.Millisecond, cause)
	defer cancel()
	fails(t, wait(ctx), hfcache.ErrCanceled, context.DeadlineExceeded, cause)
	fails(t, errorOf(cache.Scan(ctx, nil)), hfcache.ErrCanceled, context.DeadlineExceeded, cause)
}

func TestAWriterStopsWithTheContextThatBeganIt(t *testing.T) {
	cache := open(t)
	ctx, cancel := context.WithCancel(t.Context())
	writer := must(cache.BeginWrite(ctx, at(first, "model.bin"), contentOf(weights)))
	must(writer.Write(weights[:10]))
	cancel()
	fails(t, errorOf(writer.Write(weights[10:])), context.Canceled)
	fails(t, errorOf(writer.Commit(ctx)), context.Canceled)
	equal(t, begin(t, cache).Offset(), 10)
}

func TestACallbackThatPanicsOrExitsCancelsTheCallAndLeavesNoLock(t *testing.T) {
	for want, leave := range map[any]func(){"boom": func() { panic("boom") }, nil: runtime.Goexit} {
		cache := open(t)
		writer := begin(t, cache)
		write(writer.PartialPath(), weights)
		thrown := make(chan any, 2)
		go func() {
			defer func() { thrown <- recover() }()
			writer.CommitFilled(t.Context(), hfcache.WithProgress(func(hfcache.Progress) { leave() }))
			thrown <- "it returned"
		}()
		equal(t, <-thrown, want)
		equal(t, begin(t, cache).Cached(), false)
	}
}
