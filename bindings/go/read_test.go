package hfcache_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"hfcache"
)

func TestNamesVersionsAndSizes(t *testing.T) {
	equal(t, hfcache.Version(), hfcache.HeaderVersion)
	equal(t, hfcache.FormatSize(91_600_000), "91.6M")
	equal(t, hfcache.FormatSize(-1500), "-1.5K")
	for folder, repo := range map[string]hfcache.Repo{
		"models--a--b": hfcache.Model("a/b"), "datasets--b": hfcache.Dataset("b"),
		"spaces--a--b": hfcache.Space("a/b"), "kernels--a--b": hfcache.Kernel("a/b"),
	} {
		equal(t, must(repo.FolderName()), folder)
		equal(t, must(hfcache.ParseFolderName(folder)), repo)
	}
	equal(t, tiny.String(), "model/acme/tiny")
	fails(t, errorOf(hfcache.ParseFolderName("blobs")), hfcache.ErrInvalidArgument)
}

func TestOptionsWinOverTheEnvironmentWhichEnvReplaces(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HF_HUB_CACHE", home+"/process")
	equal(t, must(hfcache.Open("", nil)).Root(), home+"/process")
	equal(t, must(hfcache.Open(home+"/given", nil)).Root(), home+"/given")

	cache := must(hfcache.Open("", &hfcache.Options{
		Env:      []string{"HF_HOME=" + home, "HF_HUB_OFFLINE=1"},
		Folders:  map[hfcache.Folder]string{hfcache.FolderXet: home + "/x"},
		Switches: map[hfcache.Switch]bool{hfcache.SwitchDisableSymlinks: true},
		Threads:  1,
	}))
	equal(t, cache.Root(), home+"/hub")
	equal(t, must(cache.Folder(hfcache.FolderXet)), hfcache.Setting[string]{Value: home + "/x", Source: "option"})
	equal(t, must(cache.Switch(hfcache.SwitchOffline)), hfcache.Setting[bool]{Value: true, Source: "HF_HUB_OFFLINE"})
	equal(t, must(cache.UsesCopies()), true)
	store(t, cache, at(first, "a"), config)
	equal(t, must(cache.Scan(t.Context(), nil)).Repos[0].Revisions[0].Files[0].Copy, true)
	fails(t, errorOf(cache.Switch(99)), hfcache.ErrInvalidArgument)
	fails(t, errorOf(hfcache.Open("", &hfcache.Options{Env: []string{"HF_HOME"}})), hfcache.ErrInvalidArgument)
}

func TestResolveTellsCachedAbsentAndMissApart(t *testing.T) {
	cache := filled(t)
	folder := filepath.Join(cache.Root(), "models--acme--tiny")
	equal(t, must(cache.Resolve(tiny, "", "config.json")), hfcache.Lookup{State: hfcache.LookupCached, File: hfcache.File{
		Path: filepath.Join(folder, "snapshots", first, "config.json"), Size: 6, Commit: first,
		BlobPath: filepath.Join(folder, "blobs", configETag), ETag: configETag,
	}})
	check(cache.MarkAbsent(t.Context(), at(first, "vocab.txt")))
	equal(t, must(cache.Resolve(tiny, first, "vocab.txt")).State, hfcache.LookupAbsent)
	equal(t, must(cache.Resolve(tiny, "dev", "config.json")), hfcache.Lookup{CachedCommits: []string{first}})
	fails(t, cache.MarkAbsent(t.Context(), at(first, "config.json")), hfcache.ErrAlreadyExists, fs.ErrExist)
}

func TestAPinStaysWhenItsRefMoves(t *testing.T) {
	cache := filled(t)
	pin := found(cache.Pin(tiny, ""))
	store(t, cache, at(second, "config.json"), []byte("new"))
	check(cache.SetRef(t.Context(), tiny, "main", second))
	check(cache.SetRef(t.Context(), tiny, "v1", first))

	equal(t, []any{pin.Repo(), pin.Requested(), pin.Commit(), pin.Source()}, []any{tiny, "main", first, hfcache.PinFromCache})
	holds(t, must(cache.ResolvePinned(tiny, pin, "config.json")).Path, config)
	equal(t, found(cache.ReadRef(tiny, "")), second)
	equal(t, must(cache.ListRefs(tiny)), []hfcache.Ref{{Name: "main", Commit: second}, {Name: "v1", Commit: first}})
	equal(t, isFound(cache.Pin(tiny, "dev")), false)
	equal(t, isFound(cache.ReadRef(tiny, "dev")), false)
}

func TestASnapshotIsComparedWithItsTree(t *testing.T) {
	cache := filled(t)
	equal(t, isFound(cache.ReadTree(tiny, first)), false)
	equal(t, found(cache.Snapshot(tiny, "", hfcache.Patterns{})).Completeness, hfcache.SnapshotUnknown)
	sha, xet := strings.Repeat("a", 64), strings.Repeat("b", 64)
	tree := hfcache.Tree{
		{Name: "big.bin", Size: math.MaxInt32 + 1, BlobID: second, LFSSHA256: sha, XetHash: xet, ETag: sha},
		{Name: "config.json", Size: 6, BlobID: configETag, ETag: configETag},
	}
	check(cache.WriteTree(t.Context(), tiny, first, tree))
	equal(t, found(cache.ReadTree(tiny, first)), tree)

	equal(t, found(cache.Snapshot(tiny, "", hfcache.Patterns{})), hfcache.Snapshot{
		Path: found(cache.SnapshotPath(tiny, "")), Commit: first,
		Completeness: hfcache.SnapshotIncomplete, MissingFiles: []string{"big.bin"},
	})
	small := hfcache.Patterns{Include: []string{"*.*"}, Exclude: []string{"*.bin"}}
	equal(t, found(cache.Snapshot(tiny, "", small)).Completeness, hfcache.SnapshotComplete)
	equal(t, isFound(cache.Snapshot(tiny, "dev", small)), false)
	equal(t, isFound(cache.SnapshotPath(tiny, "dev")), false)
}

func TestAScanNestsReposRevisionsAndFiles(t *testing.T) {
	cache, words := filled(t), hfcache.Dataset("acme/words")
	store(t, cache, at(second, "old.txt"), []byte("old"))
	store(t, cache, hfcache.Destination{Repo: words, Commit: first, Name: "a.txt"}, []byte("a"))
	check(cache.SetRef(t.Context(), words, "dev", first))
	stray := write(filepath.Join(cache.Root(), "stray.txt"), nil)
	orphan := write(filepath.Join(cache.Root(), "models--acme--tiny/blobs", second), []byte("orphan"))

	scan := must(cache.Scan(t.Context(), nil))
	var lines []string
	var model hfcache.RepoInfo
	for _, repo := range scan.Repos {
		for _, revision := range repo.Revisions {
			for _, file := range revision.Files {
				lines = append(lines, fmt.Sprint(repo.Repo, " ", revision.Commit[:1], len(revision.Refs), revision.Detached, " ", file.Name))
			}
		}
		if repo.Repo == tiny {
			model = repo
		}
	}
	equal(t, lines, []string{
		"model/acme/tiny 11 false config.json", "model/acme/tiny 11 false weights/model.bin",
		"model/acme/tiny 20 true old.txt", "dataset/acme/words 11 false a.txt",
	})
	size := int64(len(weights) + 6)
	equal(t, []int64{scan.SizeOnDisk, model.Size, model.Revisions[0].Size}, []int64{size + 10, size + 3, size})
	equal(t, model.FileCount, 3)
	equal(t, model.Refs, []hfcache.Ref{{Name: "main", Commit: first}})
	equal(t, scan.Reclaimable, hfcache.Reclaimable{DetachedBytes: 3, UnlinkedBytes: 6})
	equal(t, []any{scan.Leftovers[0].Path, scan.Leftovers[0].Kind, scan.Leftovers[0].Repo}, []any{orphan, hfcache.LeftoverUnlinkedBlob, tiny})
	equal(t, []any{scan.Warnings[0].Path, scan.Warnings[0].Kind, scan.Warnings[0].Repo}, []any{stray, hfcache.WarningUnknownEntry, hfcache.Repo{}})

	file := model.Revisions[0].Files[1]
	holds(t, file.Path, weights)
	holds(t, file.BlobPath, weights)
	equal(t, file.ETag, contentOf(weights).ETag)
	equal(t, file.XetHash, must(hfcache.HashFile(t.Context(), file.Path)).XetHash)
	equal(t, file.LastModified.Equal(must(os.Stat(file.Path)).ModTime()), true)

	_ = append(model.Revisions[0].Files, hfcache.FileInfo{})
	equal(t, model.Revisions[1].Files[0].Name, "old.txt")

	named := must(cache.Scan(t.Context(), &hfcache.ScanOptions{Repo: words, ReposOnly: true})).Repos
	equal(t, []any{len(named), named[0].Repo, named[0].Size, named[0].LastModified}, []any{1, words, int64(0), time.Time{}})
}

func TestAScanHasEveryRowOfSeveralBatches(t *testing.T) {
	cache := open(t)
	for i := range 1100 {
		write(fmt.Sprintf("%s/models--big/snapshots/%s/%04d", cache.Root(), first, i), nil)
	}
	files := must(cache.Scan(t.Context(), nil)).Repos[0].Revisions[0].Files
	equal(t, len(files), 1100)
	for i, file := range files {
		equal(t, file.Name, fmt.Sprintf("%04d", i))
	}
}

func TestPathsNeedNotBeUTF8(t *testing.T) {
	root := filepath.Join(t.TempDir(), "caf\xe9 模型")
	if os.Mkdir(root, 0o777) != nil {
		t.Skip("this file system takes only UTF-8")
	}
	cache := must(hfcache.Open(root, &hfcache.Options{Env: []string{}}))
	holds(t, store(t, cache, at(first, "\xff.bin"), config).Path, config)
	file := must(cache.Scan(t.Context(), nil)).Repos[0].Revisions[0].Files[0]
	equal(t, file.Path, root+"/models--acme--tiny/snapshots/"+first+"/\xff.bin")
	equal(t, must(cache.Resolve(tiny, first, file.Name)).Path, file.Path)
}

func TestAnErrorHasItsStatusPathAndErrno(t *testing.T) {
	path := filepath.Join(t.TempDir(), "nothing")
	err := fails(t, errorOf(hfcache.HashFile(t.Context(), path)), hfcache.ErrNotFound, fs.ErrNotExist, syscall.ENOENT)
	equal(t, []any{err.Path, strings.Contains(err.Error(), path), errors.Is(err, hfcache.ErrIO)}, []any{path, true, false})
	fails(t, errorOf(open(t).Resolve(tiny, "", "../x")), hfcache.ErrInvalidArgument)
}

func TestBadArgumentsAreRefusedAndChangeNothing(t *testing.T) {
	cache, ctx := filled(t), t.Context()
	asset := write(filepath.Join(must(cache.AssetPath("lib", "", "")), "a"), config)
	deleting := func(target hfcache.Target) error {
		return errorOf(cache.PlanDelete(ctx, []hfcache.Target{target}, nil))
	}
	for name, err := range map[string]error{
		"NUL in a root":      errorOf(hfcache.Open(cache.Root()+"\x00x", nil)),
		"NUL in a repo":      deleting(hfcache.TargetRepo(hfcache.Model("acme/tiny\x00x"))),
		"NUL in a revision":  errorOf(cache.Resolve(tiny, "\x00", "config.json")),
		"NUL in a file name": errorOf(cache.Resolve(tiny, "", "config.json\x00x")),
		"NUL in a pattern":   errorOf(cache.Estimate(tiny, first, "", nil, hfcache.Patterns{Include: []string{"*\x00x"}})),
		"NUL in a namespace": errorOf(cache.RemoveAssets(ctx, "lib", "default\x00x")),
		"empty namespace":    errorOf(cache.RemoveAssets(ctx, "lib", "")),
		"too many names":     errorOf(cache.RemoveAssets(ctx, "lib", "default", "default", "a")),
		"empty commit":       deleting(hfcache.TargetCommit("")),
		"zero target":        deleting(hfcache.Target{}),
		"unknown type":       errorOf(cache.ListRefs(hfcache.Repo{Type: 99, ID: "a"})),
		"negative size":      errorOf(cache.BeginWrite(ctx, at(first, "a"), hfcache.Content{ETag: configETag, Size: -1})),
		"negative cap":       errorOf(cache.PlanPrune(ctx, &hfcache.PruneOptions{MaxSize: pointer[int64](-1)})),
		"negative age":       errorOf(cache.PlanPrune(ctx, &hfcache.PruneOptions{MinAge: pointer(-time.Second)})),
		"nil pin":            errorOf(cache.ResolvePinned(tiny, nil, "config.json")),
		"zero cache":         errorOf(new(hfcache.Cache).ListRefs(tiny)),
		"zero plan":          errorOf(new(hfcache.Plan).Execute(ctx)),
	} {
		t.Run(name, func(t *testing.T) { fails(t, err, hfcache.ErrInvalidArgument) })
	}
	holds(t, asset, config)
}
