package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
	"slices"
	"strings"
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

func (s Secret) reveal() string { return *s.value }

// Format prints the options without the passwords that Endpoint and Mirrors may hold.
func (o HubOptions) Format(f fmt.State, verb rune) {
	type hubOptions HubOptions
	o.Endpoint, o.Mirrors = withoutPassword(o.Endpoint), slices.Clone(o.Mirrors)
	for i, mirror := range o.Mirrors {
		o.Mirrors[i] = withoutPassword(mirror)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), hubOptions(o))
}

func withoutPassword(address string) string {
	if at := strings.LastIndexByte(address, '@'); at >= 0 {
		return redacted + address[at:]
	}
	return address
}

// Format prints the options without the values of Env, since one may be a token.
func (o Options) Format(f fmt.State, verb rune) {
	type options Options
	shown := options(o)
	shown.Env = o.Env[:0:0]
	for _, entry := range o.Env {
		name, _, ok := strings.Cut(entry, "=")
		if !ok {
			name = ""
		}
		shown.Env = append(shown.Env, name+"="+redacted)
	}
	fmt.Fprintf(f, fmt.FormatString(f, verb), shown)
}

func (o *Options) setEnv(x *call, options *C.hfc_cache_options) {
	if o.Env != nil {
		C.hfc_cache_options_ignore_environment(options)
	}
	for i, entry := range o.Env {
		name, value, ok := strings.Cut(entry, "=")
		if !ok {
			x.refuse("entry %d of Env is not NAME=value", i)
		}
		x.check(C.hfc_cache_options_set_variable(options, x.text("variable's name", name),
			x.text("variable's value", value), &x.cError))
	}
}

func (o *ImportOptions) setRef(x *call, options *C.hfc_import_options) {
	if o.NoRef && o.Ref != "" {
		x.refuse("both Ref and NoRef are set")
	}
	if o.NoRef || o.Ref != "" {
		x.check(C.hfc_import_options_set_ref(options, x.optional("ref", o.Ref), &x.cError))
	}
}
