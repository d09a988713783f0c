package hfcache_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"hfcache"
	"hfcache/internal/loopback"
)

var served = map[string][]byte{"config.json": config, "weights/model.bin": weights}

func connect(t *testing.T, cache *hfcache.Cache, server *loopback.Hub, options hfcache.HubOptions) *hfcache.Hub {
	options.Endpoint = server.URL
	hub := must(cache.OpenHub(&options))
	t.Cleanup(func() { hub.Close() })
	return hub
}

func TestFilesAndSnapshotsAreDownloadedOnce(t *testing.T) {
	cache, server, ctx := open(t), loopback.Start(t), t.Context()
	commit := server.Serve("acme/tiny", "public", served)
	hub := connect(t, cache, server, hfcache.HubOptions{UserAgent: "app/1", Workers: 2})
	equal(t, []any{hfcache.HubSupported(), hub.Endpoint(), hub.Offline(), hub.HasToken()}, []any{true, server.URL, false, false})

	holds(t, must(hub.DownloadFile(ctx, tiny, "", "config.json", nil)).Path, config)
	equal(t, strings.HasPrefix(server.Requests()[0].Headers["user-agent"], "app/1"), true)
	equal(t, must(hub.Tree(ctx, tiny, ""))[1].Content(), contentOf(weights))
	must(hub.DownloadSnapshot(ctx, tiny, "", &hfcache.DownloadOptions{Patterns: hfcache.Patterns{Exclude: []string{"weights/"}}}))
	equal(t, must(cache.Resolve(tiny, "", "weights/model.bin")).Cached(), false)

	pin := must(hub.Pin(ctx, tiny, ""))
	equal(t, []any{pin.Commit(), pin.Source()}, []any{commit, hfcache.PinFromHub})
	var last hfcache.Progress
	snapshot := must(hub.DownloadSnapshotPinned(ctx, tiny, pin, nil, hfcache.WithProgress(func(p hfcache.Progress) { last = p })))
	holds(t, filepath.Join(snapshot.Path, "weights/model.bin"), weights)
	equal(t, last.DoneBytes, int64(len(weights)))

	server.Requests()
	must(hub.DownloadFilePinned(ctx, tiny, pin, "config.json", nil))
	equal(t, len(server.Requests()), 0)
	must(hub.DownloadFilePinned(ctx, tiny, pin, "config.json", &hfcache.DownloadOptions{Force: true}))
	equal(t, len(server.Requests()) > 0, true)

	check(hub.Close())
	fails(t, errorOf(hub.Pin(ctx, tiny, "")), fs.ErrClosed)
}

func TestTheHubsRefusalsHaveTheirOwnStatuses(t *testing.T) {
	cache, server, ctx := open(t, "HF_TOKEN=hf_member"), loopback.Start(t), t.Context()
	server.Serve("acme/tiny", "gated", served)
	download := func(token hfcache.Secret, repo hfcache.Repo, revision, name string) error {
		return errorOf(connect(t, cache, server, hfcache.HubOptions{Token: token}).DownloadFile(ctx, repo, revision, name, nil))
	}
	var fromEnv hfcache.Secret
	fails(t, download(hfcache.NewSecret(""), tiny, "", "config.json"), hfcache.ErrGatedRepo)
	fails(t, download(hfcache.NewSecret("hf_wrong"), tiny, "", "config.json"), hfcache.ErrUnauthorized)
	fails(t, download(fromEnv, hfcache.Model("acme/other"), "", "config.json"), hfcache.ErrRepoNotFound)
	fails(t, download(fromEnv, tiny, "dev", "config.json"), hfcache.ErrRevisionNotFound)
	fails(t, download(fromEnv, tiny, "", "nothing"), hfcache.ErrEntryNotFound, fs.ErrNotExist)
	check(download(fromEnv, tiny, "", "config.json"))
}

func TestOfflineASnapshotNamesWhatItLacks(t *testing.T) {
	cache, server, ctx := open(t), loopback.Start(t), t.Context()
	server.Serve("acme/tiny", "public", served)
	small := &hfcache.DownloadOptions{Patterns: hfcache.Patterns{Include: []string{"*.json"}}}
	snapshot := must(connect(t, cache, server, hfcache.HubOptions{}).DownloadSnapshot(ctx, tiny, "", small))

	hub := connect(t, cache, server, hfcache.HubOptions{Offline: pointer(true)})
	equal(t, must(hub.Pin(ctx, tiny, "")).Source(), hfcache.PinFromFallback)
	err := fails(t, errorOf(hub.DownloadSnapshot(ctx, tiny, "", nil)), hfcache.ErrIncomplete)
	equal(t, []any{err.Path, err.MissingFiles}, []any{snapshot.Path, []string{"weights/model.bin"}})
	fails(t, errorOf(hub.Tree(ctx, tiny, "")), hfcache.ErrOffline)
}

func TestALocalDirGetsTheFiles(t *testing.T) {
	cache, server, ctx := open(t), loopback.Start(t), t.Context()
	server.Serve("acme/tiny", "public", served)
	hub, options := connect(t, cache, server, hfcache.HubOptions{}), &hfcache.DownloadOptions{LocalDir: t.TempDir()}
	equal(t, must(hub.DownloadSnapshot(ctx, tiny, "", options)).Path, options.LocalDir)
	offline := connect(t, cache, server, hfcache.HubOptions{Offline: pointer(true)})
	check(errorOf(offline.DownloadFile(ctx, tiny, "", "config.json", options)))
	fails(t, errorOf(offline.DownloadFile(ctx, tiny, "", "config.json", nil)), hfcache.ErrOffline)
}

func TestAStalledDownloadEndsWithItsContextOrItsTimeout(t *testing.T) {
	cache, server := open(t), loopback.Start(t)
	server.Serve("acme/tiny", "public", served)
	server.Fault("GET /large|/api/", loopback.Fields{"stall": -1})
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	patient := connect(t, cache, server, hfcache.HubOptions{DownloadTimeout: time.Hour})
	fails(t, errorOf(patient.DownloadFile(ctx, tiny, "", "weights/model.bin", nil)), context.DeadlineExceeded)

	hasty := connect(t, cache, server, hfcache.HubOptions{MetadataTimeout: 100 * time.Millisecond, Retries: pointer(0)})
	fails(t, errorOf(hasty.Pin(t.Context(), tiny, "")), hfcache.ErrNetwork)
}

func TestTheProxyAndTheCertificatesAreUsed(t *testing.T) {
	cache, server := open(t), loopback.Start(t)
	server.Serve("acme/tiny", "public", served)
	var urls struct{ Proxy string }
	server.Order("urls", loopback.Fields{}, &urls)
	must(connect(t, cache, server, hfcache.HubOptions{Proxy: hfcache.NewSecret(urls.Proxy)}).Pin(t.Context(), tiny, ""))
	equal(t, strings.HasPrefix(server.Requests()[0].Line, "GET "+server.URL), true)
	file := filepath.Join(t.TempDir(), "nothing.pem")
	err := fails(t, errorOf(cache.OpenHub(&hfcache.HubOptions{Endpoint: server.URL, Certificates: file})))
	equal(t, strings.Contains(err.Message, file), true)
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	secret := hfcache.NewSecret("hf_hush")
	hubOptions := hfcache.HubOptions{Endpoint: "http://me:hush@127.0.0.1", Token: secret, UserAgent: "app/1"}
	options := hfcache.Options{Env: []string{"HF_TOKEN=hf_hush"}}
	cache := open(t, "HF_TOKEN=hf_hush")
	broken := errorOf(cache.OpenHub(&hfcache.HubOptions{Endpoint: "http://127.0.0.1", Token: hfcache.NewSecret("hush\x00")}))
	fails(t, broken, hfcache.ErrInvalidArgument)
	hidden := struct{ token hfcache.Secret }{secret}

	shown := string(must(json.Marshal(hfcache.HubOptions{Token: secret})))
	for _, value := range []any{secret, hidden, hubOptions, &hubOptions, options, &options, cache, must(cache.OpenHub(&hubOptions)), broken} {
		for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
			shown += fmt.Sprintf(verb, value)
		}
	}
	if strings.Contains(shown, "hush") || !strings.Contains(shown, "UserAgent:app/1") {
		t.Fatal(shown)
	}
	equal(t, options.Env[0], "HF_TOKEN=hf_hush")
}
