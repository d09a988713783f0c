// This program times a full scan with every file row. Each run prints its nanoseconds and the number of files.
package main

import (
	"context"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"hfcache"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatalf("usage: %s ROOT RUNS", os.Args[0])
	}
	runs, err := strconv.Atoi(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	cache, err := hfcache.Open(os.Args[1], nil)
	if err != nil {
		log.Fatal(err)
	}
	defer cache.Close()
	for range runs {
		start, files := time.Now(), 0
		scan, err := cache.Scan(context.Background(), nil)
		if err != nil {
			log.Fatal(err)
		}
		for _, repo := range scan.Repos {
			for _, revision := range repo.Revisions {
				files += len(revision.Files)
			}
		}
		fmt.Println(time.Since(start).Nanoseconds(), files)
	}
}
