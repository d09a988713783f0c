package hfcache_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"testing"
	"unsafe"

	"hfcache"
)

// cgo refuses a pointer into such a struct, unless it can tell that only the bytes are meant.
type besidePointers struct {
	before *int
	bytes  [6]byte
	after  *int
}

func embedded(data []byte) []byte {
	holder := &besidePointers{before: new(int), after: new(int)}
	return holder.bytes[:copy(holder.bytes[:], data)]
}

func compress(to io.Writer) {
	zipper := gzip.NewWriter(to)
	must(zipper.Write(config))
	check(zipper.Close())
}

func TestAGzipWriterCanWriteIntoTheCache(t *testing.T) {
	var zipped bytes.Buffer
	compress(&zipped)
	writer := must(open(t).BeginWrite(t.Context(), at(first, "config.gz"), contentOf(zipped.Bytes())))
	defer writer.Close()
	compress(writer)
	holds(t, must(writer.Commit(t.Context())).Path, zipped.Bytes())
}

func TestSlicesAndStringsMayLieInAStructWithPointers(t *testing.T) {
	cache := open(t)
	name := unsafe.String(&embedded([]byte("a.json"))[0], 6)
	for commit, data := range map[string][]byte{first: embedded(config), second: embedded(nil)} {
		holds(t, store(t, cache, at(commit, name), data).Path, data)
		equal(t, must(cache.Resolve(hfcache.Model("acme/tiny"), commit, name)).Cached(), true)

		writer := must(cache.BeginOverwrite(t.Context(), at(commit, "b"), contentOf(data)))
		equal(t, must(writer.Write(data)), len(data))
		holds(t, must(writer.Commit(t.Context())).Path, data)
	}
}
