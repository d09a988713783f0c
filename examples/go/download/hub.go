package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"hfcache"
)

// A hub makes the two requests that a download needs.
type hub struct {
	endpoint *url.URL
	token    string
}

func newHub(endpoint, token string) (*hub, error) {
	address, err := url.Parse(endpoint)
	if err != nil || address.Host == "" {
		return nil, errors.New("HF_ENDPOINT is not a URL such as https://huggingface.co")
	}
	return &hub{address, strings.TrimSpace(token)}, nil
}

// describe asks which commit and content a file has.
func (h *hub) describe(
	ctx context.Context, repo hfcache.Repo, revision, name string,
) (to hfcache.Destination, content hfcache.Content, err error) {
	reply, err := h.request(ctx, http.MethodHead, repo, revision, name, 0)
	if err != nil {
		return to, content, err
	}
	reply.Body.Close()
	header := reply.Header.Get
	to = hfcache.Destination{Repo: repo, Commit: header("X-Repo-Commit"), Name: name}
	content = hfcache.Content{ETag: cmp.Or(header("X-Linked-Etag"), header("ETag")), XetHash: header("X-Xet-Hash")}
	content.Size, err = strconv.ParseInt(cmp.Or(header("X-Linked-Size"), header("Content-Length")), 10, 64)
	if err != nil || to.Commit == "" {
		err = fmt.Errorf("the reply for %s has no size or no commit: is HF_ENDPOINT a Hub?", name)
	}
	return to, content, err
}

// get asks for a file's bytes from offset on.
func (h *hub) get(ctx context.Context, file hfcache.Destination, offset int64) (*http.Response, error) {
	return h.request(ctx, http.MethodGet, file.Repo, file.Commit, file.Name, offset)
}

func (h *hub) request(
	ctx context.Context, method string, repo hfcache.Repo, revision, name string, offset int64,
) (*http.Response, error) {
	escapedName := (&url.URL{Path: name}).EscapedPath()
	address := h.endpoint.JoinPath(repo.ID, "resolve", url.PathEscape(revision), escapedName)
	request, err := http.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	// Sizes and offsets count the bytes as they are stored.
	request.Header.Set("Accept-Encoding", "identity")
	if offset > 0 {
		request.Header.Set("Range", fmt.Sprintf("bytes=%d-", offset))
	}
	if h.token != "" {
		request.Header.Set("Authorization", "Bearer "+h.token)
	}
	reply, err := (&http.Client{CheckRedirect: h.follow}).Do(request)
	if err == nil && reply.StatusCode >= 400 {
		reply.Body.Close()
		return nil, fmt.Errorf("%s: HTTP %d %q", name, reply.StatusCode, reply.Header.Get("X-Error-Message"))
	}
	return reply, err
}

// follow keeps the token from the file servers, whose headers do not describe the file either.
func (h *hub) follow(next *http.Request, earlier []*http.Request) error {
	if len(earlier) >= 10 {
		return errors.New("too many redirects")
	}
	if next.URL.Scheme != h.endpoint.Scheme || next.URL.Host != h.endpoint.Host {
		if next.Method == http.MethodHead {
			return http.ErrUseLastResponse
		}
		next.Header.Del("Authorization")
	}
	return nil
}
