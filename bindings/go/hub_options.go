package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
	"math"
	"strings"
	"time"
)

const redacted = "<redacted>"

// A Secret is a string that fmt, log and the encoders cannot show. The zero Secret is not set.
type Secret struct {
	// A pointer, because fmt prints only its address where it cannot call String: in an unexported field.
	value *string
}

// NewSecret returns a Secret that is set, even if value is empty.
func NewSecret(value string) Secret { return Secret{&value} }

// String tells only whether the secret is set.
func (s Secret) String() string {
	if s.value == nil {
		return "<unset>"
	}
	return redacted
}

// HubOptions say how to reach the Hub. What they do not set comes from the cache's environment.
type HubOptions struct {
	// Endpoint is the Hub's address, instead of HF_ENDPOINT.
	Endpoint string
	// Token is the access token, instead of HF_TOKEN and the token file. NewSecret("") sends none.
	Token Secret
	// Proxy is a URL to send every request through, whatever HTTPS_PROXY and NO_PROXY say. NewSecret("") is none.
	Proxy Secret
	// Certificates is a PEM file of the only certificates to trust, instead of SSL_CERT_FILE and the system's roots.
	Certificates string
	// UserAgent names the app, such as "my-app/1.2", ahead of this library in the User-Agent header.
	UserAgent string
	// Offline, unless it is nil, says whether to answer from the cache alone, instead of [SwitchOffline].
	Offline *bool
	// MetadataTimeout is how long to wait for an answer about a revision or a file, instead of HF_HUB_ETAG_TIMEOUT. The
	// default is 10 seconds.
	MetadataTimeout time.Duration
	// DownloadTimeout is how long a transfer may stall, instead of HF_HUB_DOWNLOAD_TIMEOUT. The default is 10 seconds.
	DownloadTimeout time.Duration
	// Workers is how many files of a snapshot are fetched at once, up to 64. The default is 8.
	Workers int
	// Retries is how many times a request is retried while it makes no progress. Nil is 5.
	Retries *int
	// Connections is the most that one download uses for all its files, up to 64. The default is 16.
	Connections int
}

// Format prints the options without the password that Endpoint may hold.
func (o HubOptions) Format(f fmt.State, verb rune) {
	type hubOptions HubOptions
	if at := strings.LastIndexByte(o.Endpoint, '@'); at >= 0 {
		o.Endpoint = redacted + o.Endpoint[at:]
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), hubOptions(o))
}

func (o *HubOptions) toC(x *call) *C.hfc_hub_options {
	if o == nil {
		return nil
	}
	options := C.hfc_hub_options_new()
	x.onEnd(func() { C.hfc_hub_options_free(options) })
	if o.Endpoint != "" {
		x.check(C.hfc_hub_options_set_endpoint(options, x.text("endpoint", o.Endpoint), &x.cError))
	}
	if o.Token.value != nil {
		x.check(C.hfc_hub_options_set_token(options, x.text("token", *o.Token.value), &x.cError))
	}
	if o.Proxy.value != nil {
		x.check(C.hfc_hub_options_set_proxy(options, x.text("proxy", *o.Proxy.value), &x.cError))
	}
	if o.Certificates != "" {
		x.check(C.hfc_hub_options_set_certificates(options, x.text("certificates' path", o.Certificates), &x.cError))
	}
	if o.UserAgent != "" {
		x.check(C.hfc_hub_options_set_user_agent(options, x.text("user agent", o.UserAgent), &x.cError))
	}
	if o.Offline != nil {
		C.hfc_hub_options_set_offline(options, C.bool(*o.Offline))
	}
	C.hfc_hub_options_set_metadata_timeout(options, x.milliseconds("metadata timeout", o.MetadataTimeout))
	C.hfc_hub_options_set_download_timeout(options, x.milliseconds("download timeout", o.DownloadTimeout))
	C.hfc_hub_options_set_workers(options, C.size_t(x.unsigned("number of workers", int64(o.Workers))))
	C.hfc_hub_options_set_connections(options, C.size_t(x.unsigned("number of connections", int64(o.Connections))))
	if o.Retries != nil {
		retries := x.unsigned("number of retries", int64(*o.Retries))
		C.hfc_hub_options_set_retries(options, C.uint32_t(min(retries, math.MaxUint32)))
	}
	return options
}

// DownloadOptions say what to download.
type DownloadOptions struct {
	// Patterns select the files of a snapshot. The download of one file ignores them.
	Patterns Patterns
	// Force fetches and replaces files even if they are cached. The old bytes stay until the new ones are checked.
	Force bool
	// LocalDir is a folder that gets real files, as with "hf download --local-dir". Nothing is added to the cache.
	LocalDir string
	// Reuse lists folders whose files are tried before the network. See [Cache.Reuse].
	Reuse []string
}

func (o *DownloadOptions) toC(x *call) *C.hfc_download_options {
	if o == nil {
		return nil
	}
	options := C.hfc_download_options_new()
	x.onEnd(func() { C.hfc_download_options_free(options) })
	C.hfc_download_options_set_patterns(options, o.Patterns.toC(x))
	C.hfc_download_options_set_force(options, C.bool(o.Force))
	if o.LocalDir != "" {
		x.check(C.hfc_download_options_set_local_dir(options, x.text("local folder", o.LocalDir), &x.cError))
	}
	for _, folder := range o.Reuse {
		x.check(C.hfc_download_options_add_reuse_folder(options, x.text("folder", folder), &x.cError))
	}
	return options
}
