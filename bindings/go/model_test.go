package hfcache_test

import (
	"strings"
	"testing"

	"hfcache"
	"hfcache/internal/loopback"
)

func withModels(t *testing.T, files ...string) *hfcache.Cache {
	cache := open(t)
	for _, file := range files {
		store(t, cache, at(first, file), []byte(file))
	}
	check(cache.SetRef(t.Context(), tiny, "", first))
	return cache
}

func TestAModelIsFoundListedAndDescribed(t *testing.T) {
	cache := withModels(t, "m-Q4_0.gguf", "m-Q8_0-00001-of-00002.gguf", "mmproj-F16.gguf", "model.pt")
	model := must(cache.FindModel("hf.co/acme/tiny:q4_0"))
	equal(t, []any{model.Complete(), model.Name, model.Repo, model.Commit, model.Format, model.Size},
		[]any{true, "acme/tiny:Q4_0", tiny, first, hfcache.FormatGGUF, int64(26)})
	equal(t, model.Shards(), []string{model.Path})
	holds(t, model.Projector, []byte("mmproj-F16.gguf"))
	part, miss := must(cache.FindModel("acme/tiny:Q8_0")), must(cache.FindModel("acme/tiny:Q5"))
	equal(t, []any{part.State, part.Path, part.Files[1].Cached}, []any{hfcache.ModelIncomplete, "", false})
	equal(t, []any{miss.State, strings.Contains(miss.Problem, model.Name)}, []any{hfcache.ModelMiss, true})

	all := must(cache.ListModels(t.Context()))
	equal(t, []any{len(all), all[0].FreedBytes, all[0].LastUsed.IsZero(), all[2].Files[0].Name}, []any{3, int64(11), false, "model.pt"})
	store(t, cache, at(first, "config.json"), []byte(`{"model_type": "bert", "n_ctx": 8}`))
	equal(t, must(cache.ModelFacts("acme/tiny")), hfcache.ModelFacts{Architecture: "bert", ContextLength: 8, Format: hfcache.FormatPyTorch})
	fails(t, errorOf(cache.ModelFacts(model.Name)), hfcache.ErrIO)
}

func TestALeaseKeepsItsModelAndACapTakesAnother(t *testing.T) {
	cache, ctx := withModels(t, "m-Q4_0.gguf", "m-Q8_0.gguf"), t.Context()
	check(cache.MarkUsed("acme/tiny:Q4_0"))
	model, lease, err := cache.LeaseModel(ctx, "acme/tiny:Q8_0")
	equal(t, must(lease, err).Effective(), true)
	removes := func() bool {
		return !must(must(cache.PlanDelete(ctx, []hfcache.Target{hfcache.TargetModel(model.Name)}, nil)).Execute(ctx)).Incomplete
	}
	equal(t, removes(), false)
	for _, options := range []hfcache.PruneOptions{{MaxSize: pointer[int64](21)}, {MaxSize: pointer[int64](22), MakeRoom: 1}} {
		equal(t, must(cache.PlanPrune(ctx, &options)).LostModels(), []string{"acme/tiny:Q4_0"})
	}
	onFile := must(cache.LeaseFile(ctx, tiny, first, "m-Q8_0.gguf"))
	lease.Close()
	equal(t, removes(), false)
	onFile.Close()
	equal(t, removes(), true)
}

func TestTheHubAndAnAppsOwnTransportSeeTheSameModelsAndUpdates(t *testing.T) {
	cache, server, ctx := withModels(t, "m-Q4_0.gguf"), loopback.Start(t), t.Context()
	commit := server.Serve("acme/tiny", "public", map[string][]byte{"m-Q4_0.gguf": config})
	hub := connect(t, cache, server, hfcache.HubOptions{})
	tree := must(hub.Tree(ctx, tiny, ""))
	equal(t, must(cache.ModelsInTree("acme/tiny", commit, tree)), must(hub.ListModels(ctx, "acme/tiny")))
	updates := must(cache.UpdatesInTree(ctx, tiny, "", commit, tree))
	equal(t, updates.All, must(hub.Outdated(ctx, hfcache.Repo{})).All)
	equal(t, []any{updates.All[0].DownloadBytes, updates.Files}, []any{int64(6), []string{"m-Q4_0.gguf"}})
	must(hub.Update(ctx, tiny, nil))
	holds(t, must(hub.DownloadModel(ctx, "acme/tiny", nil)).Path, config)
	equal(t, must(cache.PlanDeleteSuperseded(ctx, updates)).FreedBytes(), 11)
	fails(t, errorOf(cache.PlanDeleteSuperseded(ctx, nil)), hfcache.ErrInvalidArgument)
}
