// A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"hfcache"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func carryOut(plan *hfcache.Plan) {
	report := must(plan.Execute(context.Background()))
	fmt.Println("freed", hfcache.FormatSize(report.FreedBytes))
	if report.Incomplete {
		log.Fatalf("kept %s: %s", report.Items[0].Path, report.Items[0].Reason)
	}
}

func main() {
	args, ctx, cache := append(os.Args[1:], "", ""), context.Background(), must(hfcache.Open("", nil))
	show := hfcache.WithProgress(func(p hfcache.Progress) { fmt.Fprintf(os.Stderr, "%d of %d\r", p.DoneBytes, p.TotalBytes) })
	switch hub, name := must(cache.OpenHub(nil)), args[1]; args[0] {
	case "list":
		for _, model := range must(cache.ListModels(ctx)) {
			fmt.Println(model.Name, hfcache.FormatSize(model.Size), model.State)
		}
	case "pick":
		for _, model := range must(hub.ListModels(ctx, name)) {
			fmt.Println(model.Name, hfcache.FormatSize(model.DownloadBytes), "to fetch")
		}
	case "get":
		fmt.Println(must(hub.DownloadModel(ctx, name, nil, show)).Path)
	case "load":
		model, lease, err := cache.LeaseModel(ctx, name)
		defer must(lease, err).Close() // No removal takes the model until then.
		fmt.Println("loaded", model.Path, "- Enter unloads it")
		fmt.Scanln()
	case "update":
		updates := must(hub.Update(ctx, hfcache.Repo{}, nil, show))
		for _, update := range updates.All {
			fmt.Printf("%s %s: %s\n", update.Repo, update.Model, update.Detail)
		}
		carryOut(must(cache.PlanDeleteSuperseded(ctx, updates)))
	case "rm":
		carryOut(must(cache.PlanDelete(ctx, []hfcache.Target{hfcache.TargetModel(name)}, nil)))
	default:
		log.Fatal("usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL")
	}
}
