// tests/go.sh runs this against the installed library, which has no Hub client.
package main

import (
	"errors"
	"testing"

	"hfcache"
)

func TestTheLeanLibrarySaysThatItHasNoHubClient(t *testing.T) {
	cache, err := hfcache.Open(t.TempDir(), nil)
	if err != nil {
		t.Fatal(err)
	}
	defer cache.Close()
	_, err = cache.OpenHub(&hfcache.HubOptions{Endpoint: "http://127.0.0.1", Token: hfcache.NewSecret("hf_member")})
	if hfcache.HubSupported() || !errors.Is(err, hfcache.ErrUnsupported) || !errors.Is(err, errors.ErrUnsupported) {
		t.Fatalf("got %v, want ErrUnsupported", err)
	}
}
