package hfcache_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"hfcache"
)

var (
	tiny    = hfcache.Model("acme/tiny")
	first   = strings.Repeat("1", 40)
	second  = strings.Repeat("2", 40)
	config  = []byte("hello\n")
	weights = noise(1, 2<<20)
	noWait  = hfcache.WithLockTimeout(0)
)

const configETag = "ce013625030ba8dba906f756967f9e9ca394464a" // git hash-object

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func contentOf(data []byte) hfcache.Content {
	return hfcache.Content{ETag: fmt.Sprintf("%x", sha256.Sum256(data)), Size: int64(len(data))}
}

func at(commit, name string) hfcache.Destination {
	return hfcache.Destination{Repo: tiny, Commit: commit, Name: name}
}

func pointer[T any](value T) *T { return &value }

// open gives an empty cache that knows nothing of the user's.
func open(t *testing.T, env ...string) *hfcache.Cache {
	cache := must(hfcache.Open("", &hfcache.Options{Env: append(env, "HF_HOME="+t.TempDir())}))
	t.Cleanup(func() { cache.Close() })
	return cache
}

// filled gives a cache whose main revision of tiny has config.json and weights/model.bin.
func filled(t *testing.T) *hfcache.Cache {
	cache := open(t)
	store(t, cache, at(first, "config.json"), config)
	store(t, cache, at(first, "weights/model.bin"), weights)
	check(cache.SetRef(t.Context(), tiny, "", first))
	return cache
}

func store(t *testing.T, cache *hfcache.Cache, to hfcache.Destination, data []byte) hfcache.File {
	return must(cache.StoreBytes(t.Context(), to, data, nil))
}

func write(path string, data []byte) string {
	check(os.MkdirAll(filepath.Dir(path), 0o777))
	check(os.WriteFile(path, data, 0o666))
	return path
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func found[T any](value T, ok bool, err error) T {
	if check(err); !ok {
		panic("not found")
	}
	return value
}

func isFound[T any](_ T, ok bool, err error) bool {
	check(err)
	return ok
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

func holds(t *testing.T, path string, want []byte) {
	t.Helper()
	if !bytes.Equal(must(os.ReadFile(path)), want) {
		t.Fatalf("%s has other bytes", path)
	}
}

func fails(t *testing.T, err error, targets ...error) *hfcache.Error {
	t.Helper()
	for _, target := range targets {
		if !errors.Is(err, target) {
			t.Fatalf("got %v, want %v", err, target)
		}
	}
	var detailed *hfcache.Error
	if !errors.As(err, &detailed) {
		t.Fatalf("got %T, want *hfcache.Error", err)
	}
	return detailed
}
