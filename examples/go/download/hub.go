package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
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

// describe asks which commit and content a file has. Its Commit may be any revision.
func (h *hub) describe(ctx context.Context, to hfcache.Destination) (_ hfcache.Destination, content hfcache.Content, err error) {
	reply, err := h.request(ctx, http.MethodHead, to, "bytes=0-")
	if err != nil {
		return to, content, err
	}
	reply.Body.Close()
	header := reply.Header.Get
	to.Commit = header("X-Repo-Commit")
	content = hfcache.Content{ETag: cmp.Or(header("X-Linked-Etag"), header("ETag")), XetHash: header("X-Xet-Hash")}
	content.Size, err = strconv.ParseInt(cmp.Or(header("X-Linked-Size"), header("Content-Length")), 10, 64)
	if err != nil || to.Commit == "" {
		err = fmt.Errorf("the reply for %s has no size or no commit: is HF_ENDPOINT a Hub?", to.Name)
	}
	return to, content, err
}

// fetch writes a file's bytes from start to end. If the server ignores the range, the writer skips what it has.
func (h *hub) fetch(ctx context.Context, file hfcache.Destination, to *hfcache.Writer, start, end int64) error {
	bytes := strings.TrimSuffix(fmt.Sprintf("bytes=%d-%d", start, end-1), strconv.FormatInt(to.Size()-1, 10)) // the last is open
	reply, err := h.request(ctx, http.MethodGet, file, bytes)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	if reply.StatusCode != http.StatusPartialContent {
		start = 0
	}
	_, err = io.Copy(io.NewOffsetWriter(to, start), reply.Body)
	return err
}

func (h *hub) request(ctx context.Context, method string, file hfcache.Destination, bytes string) (*http.Response, error) {
	address := h.endpoint.JoinPath(file.Repo.ID, "resolve", url.PathEscape(file.Commit), (&url.URL{Path: file.Name}).EscapedPath())
	request, err := http.NewRequestWithContext(ctx, method, address.String(), nil)
	if err != nil {
		return nil, err
	}
	// Sizes and offsets count the bytes as they are stored.
	request.Header.Set("Accept-Encoding", "identity")
	if bytes != "bytes=0-" {
		request.Header.Set("Range", bytes)
	}
	if h.token != "" {
		request.Header.Set("Authorization", "Bearer "+h.token)
	}
	reply, err := (&http.Client{CheckRedirect: h.follow}).Do(request)
	if err == nil && reply.StatusCode >= 400 {
		reply.Body.Close()
		return nil, fmt.Errorf("%s: HTTP %d %q", file.Name, reply.StatusCode, reply.Header.Get("X-Error-Message"))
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
