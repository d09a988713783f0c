package hfcache_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"hfcache"
)

func planDelete(t *testing.T, cache *hfcache.Cache, targets ...hfcache.Target) *hfcache.Plan {
	return must(cache.PlanDelete(t.Context(), targets, nil))
}

func TestAPlanChangesNothingUntilItIsExecuted(t *testing.T) {
	cache, size := filled(t), int64(len(weights)+6)
	plan := planDelete(t, cache, hfcache.TargetRepo(tiny))
	equal(t, []any{plan.HasChanges(), plan.FreedBytes(), plan.SizeAfter()}, []any{true, size, int64(0)})
	items := plan.Items()
	revision := items[slices.IndexFunc(items, func(item hfcache.Item) bool { return item.Kind == hfcache.ItemRevision })]
	equal(t, []any{revision.Action, revision.Reason, revision.Repo, revision.Commit, revision.Path},
		[]any{hfcache.ActionRemove, hfcache.ReasonNamed, tiny, first, found(cache.SnapshotPath(tiny, ""))})
	equal(t, must(cache.Scan(t.Context(), nil)).SizeOnDisk, size)

	report := must(plan.Execute(t.Context()))
	equal(t, len(report.UndoCommands), 1)
	equal(t, report, &hfcache.Report{Items: items, FreedBytes: size, UndoCommands: report.UndoCommands})
	equal(t, must(cache.Scan(t.Context(), nil)).Repos, nil)
}

func TestEachTargetTakesWhatItNames(t *testing.T) {
	cache, fork := open(t), hfcache.Model("acme/fork")
	store(t, cache, at(first, "a"), noise(1, 1))
	store(t, cache, at(first, "b"), noise(2, 2))
	store(t, cache, at(second, "a"), noise(3, 4))
	store(t, cache, at(second, "b"), noise(4, 8))
	store(t, cache, hfcache.Destination{Repo: fork, Commit: first, Name: "a"}, noise(5, 16))
	for freed, target := range map[int64]hfcache.Target{
		0:  hfcache.TargetRepo(hfcache.Dataset("acme/tiny")),
		2:  hfcache.TargetFile(tiny, first, "b"),
		3:  hfcache.TargetRevision(tiny, "1111111"),
		5:  hfcache.TargetFileInAllRevisions(tiny, "a"),
		12: hfcache.TargetCommit("2222"),
		16: hfcache.TargetNamed("model/acme/fork"),
	} {
		equal(t, planDelete(t, cache, target).FreedBytes(), freed)
	}
	check(cache.SetRef(t.Context(), tiny, "main", first))
	equal(t, planDelete(t, cache, hfcache.TargetRevision(tiny, ""), hfcache.TargetFile(tiny, "", "a")).HasChanges(), false)
	fails(t, errorOf(cache.PlanDelete(t.Context(), []hfcache.Target{hfcache.TargetCommit(first)}, nil)), hfcache.ErrAmbiguous)
}

func TestAHoldKeepsDeletersOut(t *testing.T) {
	cache := filled(t)
	plan, hold := planDelete(t, cache, hfcache.TargetRepo(tiny)), must(cache.Hold(t.Context(), tiny))
	report := must(plan.Execute(t.Context(), noWait))
	equal(t, []any{report.FreedBytes, report.Items[0].Reason}, []any{int64(0), hfcache.ReasonBusy})
	check(hold.Close())
	check(hold.Close())
	equal(t, must(plan.Execute(t.Context())).FreedBytes, plan.FreedBytes())
}

func TestEachOptionOfPruneAndDeleteCounts(t *testing.T) {
	cache, all := filled(t), int64(len(weights)+9)
	store(t, cache, at(second, "old.txt"), []byte("old"))
	partial := write(filepath.Join(cache.Root(), "models--acme--tiny/blobs", second+".incomplete"), noise(1, 100))
	check(os.Chtimes(partial, time.Time{}, time.Now().Add(-time.Minute)))
	prune := func(options hfcache.PruneOptions) *hfcache.Plan { return must(cache.PlanPrune(t.Context(), &options)) }

	equal(t, must(cache.PlanPrune(t.Context(), nil)).FreedBytes(), 0)
	equal(t, prune(hfcache.PruneOptions{MinAge: pointer(50 * time.Second)}).FreedBytes(), 100)
	equal(t, prune(hfcache.PruneOptions{MinAge: pointer(30 * time.Minute)}).FreedBytes(), 0)
	equal(t, prune(hfcache.PruneOptions{Detached: true, KeepLastCopy: true}).FreedBytes(), 0)
	equal(t, prune(hfcache.PruneOptions{Detached: true}).FreedBytes(), 3)
	equal(t, prune(hfcache.PruneOptions{MaxSize: pointer[int64](0), MinAge: pointer(time.Duration(0))}).FreedBytes(), all+100)
	equal(t, prune(hfcache.PruneOptions{MaxSize: pointer[int64](0), Protect: []hfcache.Repo{tiny}}).MeetsCap(), false)
	options := &hfcache.DeleteOptions{MinAge: pointer(time.Second)}
	equal(t, must(cache.PlanDelete(t.Context(), []hfcache.Target{hfcache.TargetRepo(tiny)}, options)).FreedBytes(), all+100)
}

func TestACanceledExecutionGivesItsReportAndAnError(t *testing.T) {
	cache := open(t)
	var targets []hfcache.Target
	for i := range 20 {
		repo := hfcache.Model(fmt.Sprint("repo", i))
		store(t, cache, hfcache.Destination{Repo: repo, Commit: first, Name: "a"}, config)
		targets = append(targets, hfcache.TargetRepo(repo))
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	report, err := planDelete(t, cache, targets...).Execute(ctx, hfcache.WithProgress(func(p hfcache.Progress) {
		if p.DoneItems > 0 {
			cancel()
		}
	}))
	fails(t, err, hfcache.ErrCanceled, context.Canceled)
	equal(t, report.Canceled, true)
	equal(t, report.FreedBytes+must(cache.Scan(t.Context(), nil)).SizeOnDisk, 20*6)
}

func TestVerifyFindsDamageAndRepairDropsIt(t *testing.T) {
	cache, ctx := filled(t), t.Context()
	good := must(cache.Verify(ctx, nil))
	equal(t, []any{good.Intact, good.BytesRead, good.Counts},
		[]any{true, int64(len(weights) + 6), map[hfcache.CheckState]int{hfcache.CheckGood: 2}})

	file := must(cache.Resolve(tiny, "", "config.json"))
	check(os.Remove(file.BlobPath))
	write(file.BlobPath, []byte("jello\n"))
	bad := must(cache.Verify(ctx, &hfcache.VerifyOptions{Repo: tiny, Revision: "main"}))
	equal(t, bad.Intact, false)
	equal(t, bad.Checks[0], hfcache.Check{
		State: hfcache.CheckCorrupt, Path: file.Path, Name: "config.json", Repo: tiny, Commit: first, Size: 6,
		Expected: configETag, Actual: must(hfcache.HashFile(ctx, file.Path)).GitSHA1, Detail: bad.Checks[0].Detail,
	})

	equal(t, must(cache.PlanRepair(ctx, &hfcache.RepairOptions{Quick: true})).HasChanges(), false)
	must(must(cache.PlanRepair(ctx, &hfcache.RepairOptions{Repo: tiny, MinAge: pointer(time.Minute)})).Execute(ctx))
	equal(t, must(cache.Resolve(tiny, "", "config.json")).Cached(), false)
	equal(t, must(cache.Verify(ctx, nil)).Intact, true)
	fails(t, errorOf(cache.Verify(ctx, &hfcache.VerifyOptions{Repo: hfcache.Model("other")})), hfcache.ErrNotFound)
}

func TestAFolderIsVerifiedAgainstATree(t *testing.T) {
	folder := filepath.Dir(write(filepath.Join(t.TempDir(), "a"), config))
	tree := hfcache.Tree{{Name: "a", Size: 6, BlobID: configETag}, {Name: "b", Size: 1, BlobID: first}}
	result := must(open(t).Verify(t.Context(), &hfcache.VerifyOptions{Folder: folder, Tree: tree, ListNotDownloaded: true}))
	equal(t, result.Counts, map[hfcache.CheckState]int{hfcache.CheckGood: 1, hfcache.CheckNotDownloaded: 1})
}

func TestDedupeLeavesOneCopy(t *testing.T) {
	unshared, ctx := open(t, "HF_HUB_DISABLE_SHARED_BLOBS=1"), t.Context()
	store(t, unshared, at(first, "a"), weights)
	store(t, unshared, hfcache.Destination{Repo: hfcache.Model("fork"), Commit: first, Name: "a"}, weights)
	fails(t, errorOf(unshared.PlanDedupe(ctx, nil)), hfcache.ErrUnsupported)

	cache := must(hfcache.Open(unshared.Root(), &hfcache.Options{Env: []string{}}))
	equal(t, must(cache.PlanDedupe(ctx, &hfcache.DedupeOptions{MinSize: pointer[int64](1 << 30)})).HasChanges(), false)
	equal(t, must(must(cache.PlanDedupe(ctx, nil)).Execute(ctx)).FreedBytes, int64(len(weights)))
}
