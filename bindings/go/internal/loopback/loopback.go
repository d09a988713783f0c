// Package loopback starts and steers tests/support/loopback_hub.py, whose docstring lists the orders and faults.
package loopback

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// Fields are the details of an order.
type Fields map[string]any

// A Hub is a server on 127.0.0.1 that ends with its test.
type Hub struct {
	URL     string
	t       *testing.T
	orders  io.Writer
	answers *json.Decoder
}

// A Request is one that the server saw.
type Request struct {
	Line    string
	Headers map[string]string // the names are in lower case
}

// Start starts a Hub with no repos.
func Start(t *testing.T) *Hub {
	t.Helper()
	_, here, _, _ := runtime.Caller(0)
	server := exec.Command("python3", filepath.Join(here, "../../../../../tests/support/loopback_hub.py"))
	server.Stderr = os.Stderr
	stdin, err := server.StdinPipe()
	check(t, err)
	stdout, err := server.StdoutPipe()
	check(t, err)
	check(t, server.Start())
	t.Cleanup(func() {
		stdin.Close()
		check(t, server.Wait())
	})
	lines := bufio.NewReader(stdout)
	url, err := lines.ReadString('\n')
	check(t, err)
	return &Hub{strings.TrimSpace(url), t, stdin, json.NewDecoder(lines)}
}

// Order gives an order, and decodes the answer.
func (h *Hub) Order(action string, details Fields, answer any) {
	h.t.Helper()
	details["do"] = action
	check(h.t, json.NewEncoder(h.orders).Encode(details))
	check(h.t, h.answers.Decode(answer))
}

// Serve adds or moves a revision, and returns its commit. access is "public", "private" or "gated".
func (h *Hub) Serve(repo, access string, files map[string][]byte) string {
	h.t.Helper()
	folder := h.t.TempDir()
	for name, data := range files {
		check(h.t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		check(h.t, os.WriteFile(filepath.Join(folder, name), data, 0o666))
	}
	var answer struct{ Commit string }
	h.Order("serve", Fields{"repo": repo, "folder": folder, "access": access}, &answer)
	return answer.Commit
}

// Fault spoils the replies whose "METHOD /target" matches the regular expression.
func (h *Hub) Fault(pattern string, fault Fields) {
	fault["match"] = pattern
	h.Order("fault", fault, new(any))
}

// Heal forgets all faults.
func (h *Hub) Heal() { h.Order("heal", Fields{}, new(any)) }

// Requests returns those since the last call.
func (h *Hub) Requests() (requests []Request) {
	h.Order("log", Fields{}, &requests)
	return requests
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
