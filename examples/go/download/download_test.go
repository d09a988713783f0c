package main

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"hfcache"
	"hfcache/internal/loopback"
)

var (
	repo  = hfcache.Model("acme/tiny")
	files = map[string][]byte{"a b/100% #1.json": []byte("{}"), "model.bin": bytes.Repeat([]byte("weights"), 100_000)}
)

func start(t *testing.T) *loopback.Hub {
	server := loopback.Start(t)
	server.Serve("acme/tiny@refs/pr/1", "private", files)
	t.Setenv("HF_HUB_CACHE", t.TempDir())
	t.Setenv("HF_ENDPOINT", server.URL)
	t.Setenv("HF_TOKEN", "hf_member")
	return server
}

func fetchAll() error { return run(repo, "refs/pr/1", []string{"a b/100% #1.json", "model.bin"}) }

func requireDownload(t *testing.T) {
	t.Helper()
	if err := fetchAll(); err != nil {
		t.Fatal(err)
	}
	cache, err := hfcache.Open("", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	for name, want := range files {
		file, _ := cache.Resolve(repo, "refs/pr/1", name)
		if got, err := os.ReadFile(file.Path); !bytes.Equal(got, want) {
			t.Fatalf("%s has other bytes: %v", name, err)
		}
	}
}

func requireRanges(t *testing.T, server *loopback.Hub, want ...string) {
	t.Helper()
	var got []string
	for _, request := range server.Requests() {
		if strings.HasPrefix(request.Line, "GET /large") {
			got = append(got, request.Headers["range"])
			if request.Headers["authorization"] != "" {
				t.Error("the file server got the token")
			}
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got the ranges %q, want %q", got, want)
	}
}

func TestACutConnectionIsResumedAndNothingIsFetchedTwice(t *testing.T) {
	server := start(t)
	server.Order("set", loopback.Fields{"resolve_cache": true}, new(any))
	server.Fault("GET /large", loopback.Fields{"cut": 300_000})
	requireDownload(t)
	requireRanges(t, server, "", "bytes=300000-", "bytes=600000-")
	requireDownload(t)
	requireRanges(t, server)
}

func TestTheNextRunResumesAFailedOne(t *testing.T) {
	server := start(t)
	server.Fault("GET /large", loopback.Fields{"cut": 1000, "times": 1})
	server.Fault("GET /large", loopback.Fields{"status": 503})
	if err := fetchAll(); err == nil || !strings.Contains(err.Error(), "503") {
		t.Fatalf("got %v, want a 503", err)
	}
	server.Heal()
	server.Requests()
	requireDownload(t)
	requireRanges(t, server, "bytes=1000-")
}

func TestAServerThatIgnoresRangeStartsTheFileAgain(t *testing.T) {
	server := start(t)
	server.Fault("GET /large", loopback.Fields{"cut": 1000, "times": 1})
	server.Fault("GET /large", loopback.Fields{"ignore_range": true})
	requireDownload(t)
}

func TestCorruptBytesAreAnError(t *testing.T) {
	start(t).Fault("GET /large", loopback.Fields{"corrupt": true})
	if err := fetchAll(); !errors.Is(err, hfcache.ErrMismatch) {
		t.Fatalf("got %v, want a mismatch", err)
	}
}

func TestALargeFileComesInRangesAndOnlyTheMissingOneIsResumed(t *testing.T) {
	small := files["model.bin"]
	t.Cleanup(func() { files["model.bin"] = small })
	files["model.bin"] = bytes.Repeat([]byte("weights!"), rangeSize/8+1000)
	server := start(t)
	server.Fault("GET /large", loopback.Fields{"status": 503, "range": "bytes=0-"})
	if err := fetchAll(); err == nil {
		t.Fatal("the first range cannot have come")
	}
	server.Heal()
	server.Requests()
	requireDownload(t)
	requireRanges(t, server, "bytes=0-16777215")
}
