// Pull fetches a model over net/http, and prints what to load. It works with the lean library. Ctrl-C pauses, and the
// next run resumes.
//
//	pull MODEL
package main

import (
	"context"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/signal"

	"hfcache"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: pull MODEL")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := pull(ctx, os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func pull(ctx context.Context, name string) error {
	cache, err := hfcache.Open("", nil)
	if err != nil {
		return err
	}
	defer cache.Close()
	hub, err := cache.OpenHub(&hfcache.HubOptions{Transport: http.DefaultTransport})
	if err != nil {
		return err
	}
	defer hub.Close()
	job, err := hub.Pull(name, nil)
	if err != nil {
		return err
	}
	defer job.Close() // No removal takes the model until then.

	model, err := job.Finish(ctx, hfcache.WithProgress(showProgress), hfcache.WithNotices(showNotice))
	fmt.Fprintln(os.Stderr)
	if err != nil {
		return err
	}
	fmt.Println(model.Path)
	return nil
}

func showProgress(now hfcache.Progress) {
	fmt.Fprintf(os.Stderr, "\r%s of %s  ", hfcache.FormatSize(now.DoneBytes), hfcache.FormatSize(now.TotalBytes))
}

func showNotice(notice hfcache.Notice) { log.Print("\n", notice.Message) }
