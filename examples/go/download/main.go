// Download fetches files of a model into the cache with net/http, in parallel ranges, and prints their paths. It works
// with the lean library. Ctrl-C pauses, and the next run resumes. Content that the cache has is not fetched again.
//
//	download [-revision REVISION] REPO FILE...
//
// It reads HF_ENDPOINT and HF_TOKEN.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"

	"hfcache"
)

func main() {
	log.SetFlags(0)
	revision := flag.String("revision", "main", "a branch, tag or commit")
	flag.Parse()
	if flag.NArg() < 2 {
		log.Print("usage: download [-revision REVISION] REPO FILE...")
		os.Exit(2)
	}
	if err := run(hfcache.Model(flag.Arg(0)), *revision, flag.Args()[1:]); err != nil {
		log.Fatal("download: ", err)
	}
}

func run(repo hfcache.Repo, revision string, names []string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	cache, err := hfcache.Open("", nil)
	if err != nil {
		return err
	}
	defer cache.Close()
	hub, err := newHub(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), os.Getenv("HF_TOKEN"))
	if err != nil {
		return err
	}
	files, err := download(ctx, cache, hub, repo, revision, names)
	for _, file := range files {
		fmt.Println(file.Path)
	}
	return err
}
