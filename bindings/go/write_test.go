package hfcache_test

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"hfcache"
)

var _ io.WriteCloser = (*hfcache.Writer)(nil)

func begin(t *testing.T, cache *hfcache.Cache) *hfcache.Writer {
	writer := must(cache.BeginWrite(t.Context(), at(first, "model.bin"), contentOf(weights), noWait))
	t.Cleanup(func() { writer.Close() })
	return writer
}

func TestAClosedWriterIsResumedAndOnlyCommitPublishes(t *testing.T) {
	cache := open(t)
	writer := begin(t, cache)
	equal(t, must(writer.Write(weights[:1000])), 1000)
	equal(t, must(writer.Write(nil)), 0)
	check(writer.Close())
	check(writer.Close())
	fails(t, errorOf(writer.Write(weights)), fs.ErrClosed)
	equal(t, must(cache.Resolve(tiny, first, "model.bin")).Cached(), false)
	equal(t, must(cache.BytesNeeded(tiny, contentOf(weights))), int64(len(weights)-1000))

	writer = begin(t, cache)
	equal(t, []any{writer.Offset(), writer.Size(), writer.Cached()}, []any{int64(1000), int64(len(weights)), false})
	must(io.Copy(writer, bytes.NewReader(weights[1000:])))
	equal(t, writer.Offset(), writer.Size())
	holds(t, must(writer.Commit(t.Context())).Path, weights)
	fails(t, errorOf(writer.Commit(t.Context())), fs.ErrClosed)

	writer = begin(t, cache)
	equal(t, []any{writer.Offset(), writer.Cached(), writer.PartialPath()}, []any{writer.Size(), true, ""})
	holds(t, must(writer.Commit(t.Context())).Path, weights)
}

func TestWrongBytesAreNeverPublished(t *testing.T) {
	cache := open(t)
	writer := begin(t, cache)
	must(writer.Write(noise(2, len(weights))))
	fails(t, errorOf(writer.Commit(t.Context())), hfcache.ErrMismatch)
	fails(t, errorOf(begin(t, cache).Write(noise(2, len(weights)+1))), hfcache.ErrMismatch)
	options := &hfcache.StoreOptions{ETag: configETag}
	fails(t, errorOf(cache.StoreBytes(t.Context(), at(first, "model.bin"), []byte("other\n"), options)), hfcache.ErrMismatch)
	equal(t, must(cache.Resolve(tiny, first, "model.bin")).Cached(), false)
}

func TestRestartAndDiscardForgetTheBytes(t *testing.T) {
	cache := open(t)
	writer := begin(t, cache)
	must(writer.Write(config))
	check(writer.Discard())
	writer = begin(t, cache)
	equal(t, writer.Offset(), 0)
	must(writer.Write(config))
	check(writer.Restart())
	equal(t, writer.Offset(), 0)
	must(writer.Write(weights))
	holds(t, must(writer.Commit(t.Context())).Path, weights)
}

func TestAnAppMayFillThePartialFileAndOverwrite(t *testing.T) {
	cache := open(t)
	store(t, cache, at(first, "model.bin"), weights)
	writer := must(cache.BeginOverwrite(t.Context(), at(first, "model.bin"), contentOf(weights)))
	equal(t, writer.Cached(), false)
	write(writer.PartialPath(), weights)
	var last hfcache.Progress
	file := must(writer.CommitFilled(t.Context(), hfcache.WithProgress(func(p hfcache.Progress) {
		last = p
		writer.Offset() // must not wait for the commit
	})))
	holds(t, file.Path, weights)
	equal(t, last, hfcache.Progress{DoneBytes: file.Size, TotalBytes: file.Size, DoneItems: 1, TotalItems: 1})
}

func TestStoreFileCopiesOrMoves(t *testing.T) {
	cache, source := open(t), write(filepath.Join(t.TempDir(), "source"), config)
	hashes := must(hfcache.HashFile(t.Context(), source))
	equal(t, []any{hashes.Size, hashes.GitSHA1, hashes.SHA256}, []any{int64(6), configETag, contentOf(config).ETag})
	equal(t, must(cache.StoreFile(t.Context(), at(first, "a"), source, nil)).ETag, configETag)
	holds(t, source, config)
	options := &hfcache.StoreOptions{ETag: hashes.SHA256, Transfer: hfcache.TransferMove}
	equal(t, must(cache.StoreFile(t.Context(), at(first, "b"), source, options)).ETag, hashes.SHA256)
	equal(t, os.IsNotExist(errorOf(os.Stat(source))), true)
	holds(t, store(t, cache, at(first, "empty"), nil).Path, nil)
}

func TestAFolderIsImportedAndExported(t *testing.T) {
	cache, ctx, source, target := filled(t), t.Context(), t.TempDir(), t.TempDir()
	write(filepath.Join(source, "a.json"), config)
	write(filepath.Join(source, "b.bin"), config[:2])
	imported := must(cache.Import(ctx, source, tiny, &hfcache.ImportOptions{NoRef: true}))
	equal(t, []any{imported.CommitSource, found(cache.ReadRef(tiny, ""))}, []any{hfcache.CommitFromContent, first})
	must(cache.Import(ctx, source, tiny, &hfcache.ImportOptions{Ref: "dev"}))
	equal(t, found(cache.ReadRef(tiny, "dev")), imported.Commit)
	imported = must(cache.Import(ctx, source, tiny, &hfcache.ImportOptions{Commit: second}))
	equal(t, imported, hfcache.Imported{
		Path: found(cache.SnapshotPath(tiny, "")), Commit: second, CommitSource: hfcache.CommitFromCaller,
		PreviousCommit: first, FileCount: 2, Size: 8,
	})

	inTheWay := write(filepath.Join(target, "a.json"), []byte("mine"))
	fails(t, errorOf(cache.Export(ctx, tiny, "", target, nil)), hfcache.ErrAlreadyExists)
	options := &hfcache.ExportOptions{Overwrite: true, Patterns: hfcache.Patterns{Include: []string{"*.json"}}}
	equal(t, must(cache.Export(ctx, tiny, "", target, options)), hfcache.Exported{Commit: second, FileCount: 1, Size: 6})
	holds(t, inTheWay, config)
}

func TestAssetsAndXetFilesAreListedAndRemoved(t *testing.T) {
	cache, ctx := open(t), t.Context()
	folder := must(cache.AssetPath("lib", "space", ""))
	write(filepath.Join(folder, "a"), config)
	write(filepath.Join(must(cache.AssetPath("lib", "other", "sub")), "b"), config[:2])
	usage := must(cache.ListAssets(ctx))[1]
	equal(t, []any{usage.Name, usage.Path, usage.Size, usage.FileCount}, []any{"lib/space/default", folder, int64(6), 1})
	equal(t, must(cache.RemoveAssets(ctx, "lib", "other", "sub")), 2)
	equal(t, must(cache.RemoveAssets(ctx, "lib")), 6)

	write(filepath.Join(must(cache.Folder(hfcache.FolderXet)).Value, "prod/shard-cache/a"), config)
	equal(t, must(cache.ListXet(ctx))[0].Name, "prod")
	equal(t, must(cache.ClearXet(ctx, "other")), 0)
	equal(t, must(cache.ClearXet(ctx, "")), 6)

}
