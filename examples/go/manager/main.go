// A model manager: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"hfcache"
)

// watch shows a job's progress and notices until it ends.
func watch(ctx context.Context, job *hfcache.Job) (hfcache.JobResult, error) {
	defer fmt.Fprintln(os.Stderr)
	return job.Finish(ctx,
		hfcache.WithProgress(func(now hfcache.Progress) {
			fmt.Fprintf(os.Stderr, "\r%s of %s  ", hfcache.FormatSize(now.DoneBytes), hfcache.FormatSize(now.TotalBytes))
		}),
		hfcache.WithNotices(func(notice hfcache.Notice) { log.Print("\n", notice.Message) }))
}

// get pulls a model, and prints what to load.
func get(ctx context.Context, hub *hfcache.Hub, name string) error {
	job, err := hub.Pull(name, nil)
	if err != nil {
		return err
	}
	defer job.Close()
	result, err := watch(ctx, job)
	if err != nil {
		return err
	}
	fmt.Println(result.Path)
	return nil
}

// list prints the models that are here.
func list(ctx context.Context, cache *hfcache.Cache) error {
	models, err := cache.ListModels(ctx)
	for _, model := range models {
		fmt.Println(model.Name, hfcache.FormatSize(model.Size), model.State)
	}
	return err
}

// pick prints the models that a repo offers, with what each would cost.
func pick(ctx context.Context, hub *hfcache.Hub, repo string) error {
	models, err := hub.ListModels(ctx, repo)
	for _, model := range models {
		fmt.Println(model.Name, hfcache.FormatSize(model.DownloadBytes), "to fetch")
	}
	return err
}

// load uses a cached model. No removal takes it, in any process, until the lease is closed.
func load(ctx context.Context, cache *hfcache.Cache, name string) error {
	model, lease, err := cache.LeaseModel(ctx, name)
	if err != nil {
		return err
	}
	defer lease.Close()
	fmt.Printf("loaded %s; Enter unloads it\n", model.Path)
	fmt.Scanln()
	return nil
}

// update fetches the new version of every model, and removes the old ones.
func update(ctx context.Context, hub *hfcache.Hub) error {
	job, err := hub.PullUpdates("", &hfcache.DownloadOptions{ReplaceOld: true})
	if err != nil {
		return err
	}
	defer job.Close()
	result, failure := watch(ctx, job) // A repo that fails stops no other.
	updates, err := job.Updates()
	if err != nil {
		return err
	}
	for _, update := range updates.All {
		fmt.Printf("%s: %s\n", cmp.Or(update.Model, update.Repo.ID), update.Detail)
	}
	if len(updates.All) == 0 && failure == nil {
		fmt.Println("nothing to update")
	}
	fmt.Println("freed", hfcache.FormatSize(result.FreedBytes))
	return failure
}

// remove takes a model away, unless it is loaded.
func remove(ctx context.Context, cache *hfcache.Cache, name string) error {
	plan, err := cache.PlanDelete(ctx, []hfcache.Target{hfcache.TargetModel(name)}, nil)
	if err != nil {
		return err
	}
	report, err := plan.Execute(ctx)
	if err != nil {
		return err
	}
	for _, item := range report.Items {
		if item.Reason == hfcache.ReasonNotCached {
			return fmt.Errorf("%s is not cached", name)
		} else if item.Action == hfcache.ActionKeep {
			fmt.Printf("spared (%s): %s\n", item.ReasonText, item.Detail)
		}
	}
	fmt.Println("freed", hfcache.FormatSize(report.FreedBytes))
	if report.Incomplete {
		return fmt.Errorf("%s was not removed", name)
	}
	return nil
}

func main() {
	log.SetFlags(0)
	args := append(os.Args[1:], "", "")
	if err := run(context.Background(), args[0], args[1]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, command, name string) error {
	cache, err := hfcache.Open("", nil)
	if err != nil {
		return err
	}
	defer cache.Close()
	hub, err := cache.OpenHub(nil)
	if err != nil {
		return err
	}
	defer hub.Close()

	switch command {
	case "list", "":
		return list(ctx, cache)
	case "pick":
		return pick(ctx, hub, name)
	case "get":
		return get(ctx, hub, name)
	case "load":
		return load(ctx, cache, name)
	case "update":
		return update(ctx, hub)
	case "rm":
		return remove(ctx, cache, name)
	}
	return errors.New("usage: manager list | pick REPO | get MODEL | load MODEL | update | rm MODEL")
}
