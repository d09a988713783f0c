package hfcache_test

import (
	"path/filepath"
	"testing"

	"hfcache"
)

func TestAMovedRepoIsFoundThroughALayer(t *testing.T) {
	cache, disk, targets := filled(t), t.TempDir(), []hfcache.Target{hfcache.TargetRepo(tiny)}
	plan := must(cache.PlanCopy(t.Context(), targets, disk, &hfcache.CopyOptions{SelfContained: true}))
	equal(t, plan.NeededBytes(), int64(len(config)+len(weights)))
	fails(t, errorOf(cache.PlanMove(t.Context(), targets, cache.Root(), nil)), hfcache.ErrInvalidArgument)
	equal(t, must(must(cache.PlanMove(t.Context(), targets, disk, nil)).Execute(t.Context())).Incomplete, false)

	layered := must(hfcache.Open(cache.Root(), &hfcache.Options{Env: []string{}, Layers: []string{disk}}))
	defer layered.Close()
	file := must(layered.Resolve(tiny, "", "weights/model.bin"))
	holds(t, file.Path, weights)
	equal(t, must(layered.LayerOf(file.Path)), disk)
	equal(t, must(layered.Layers()), []string{disk})
	equal(t, len(must(layered.Scan(t.Context(), &hfcache.ScanOptions{Layers: true})).Repos), 1)
}

func TestAnotherAppsFileIsReusedAndListed(t *testing.T) {
	cache, app := open(t), t.TempDir()
	theirs := write(filepath.Join(app, "renamed"), config)
	wanted := []hfcache.TreeEntry{{Name: "config.json", Size: int64(len(config)), BlobID: configETag}}
	equal(t, must(cache.Reuse(t.Context(), app, tiny, first, wanted)), int64(len(config)))
	must(cache.Export(t.Context(), tiny, first, filepath.Join(app, "linked"), &hfcache.ExportOptions{Mode: hfcache.ExportSymlink}))
	twice := must(cache.FindDuplicates(t.Context(), app))
	equal(t, len(twice), 1)
	equal(t, twice[0].Path, theirs)
}
