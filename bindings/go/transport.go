package hfcache

/*
#include <hfcache.h>

extern void hfcacheGoSend(uintptr_t, hfc_request *);
extern void hfcacheGoRelease(uintptr_t);

static void send_with_go(void *self, hfc_request *request) { hfcacheGoSend((uintptr_t)self, request); }
static void release_go(void *self) { hfcacheGoRelease((uintptr_t)self); }

static void set_go_transport(hfc_hub_options *options, uintptr_t self) {
    hfc_hub_options_set_transport(options, send_with_go, (void *)self, release_go);
}
*/
import "C"

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"runtime/cgo"
	"strings"
	"time"
	"unsafe"
)

// A Transport sends the requests of a [Hub]. It needs to know nothing of the Hub: the library follows redirects, asks for
// ranges, retries, and keeps the token from other hosts.
type Transport = http.RoundTripper

const cancelPollInterval = 20 * time.Millisecond

func (o *HubOptions) setTransport(options *C.hfc_hub_options) {
	if o.Transport != nil {
		C.set_go_transport(options, C.uintptr_t(cgo.NewHandle(o.Transport)))
	}
}

// send cancels the round trip when the library gives the request up. The transport has a goroutine of its own, because
// neither a panic nor runtime.Goexit may unwind through the library.
func send(transport Transport, request *C.hfc_request) {
	defer C.hfc_request_free(request)
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	done, ticks := make(chan struct{}), time.NewTicker(cancelPollInterval)
	defer ticks.Stop()
	go func() {
		defer close(done)
		defer func() {
			if thrown := recover(); thrown != nil {
				failRequest(request, RequestRefused, fmt.Sprint("the transport panicked: ", thrown))
			}
		}()
		if err := roundTrip(ctx, transport, request); err != nil {
			failRequest(request, failureOf(err), err.Error())
		} else {
			C.hfc_request_finish(request)
		}
	}()
	for {
		select {
		case <-done:
			return
		case <-ticks.C:
			if C.hfc_request_is_cancelled(request) {
				cancel()
			}
		}
	}
}

func roundTrip(ctx context.Context, transport Transport, request *C.hfc_request) error {
	method, address := C.GoString(C.hfc_request_method(request)), C.GoString(C.hfc_request_url(request))
	asked, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return errors.New("the URL is not valid") // err quotes it, and it may be signed.
	}
	for _, line := range copyStrings(func(i C.size_t) *C.char { return C.hfc_request_header(request, i) }) {
		name, value, _ := strings.Cut(line, ": ")
		asked.Header.Add(name, value)
	}
	reply, err := transport.RoundTrip(asked)
	if err != nil {
		return err
	}
	defer reply.Body.Close()
	C.hfc_request_receive_status(request, C.uint32_t(reply.StatusCode))
	for name, values := range reply.Header {
		for _, value := range values {
			line := []byte(name + ": " + value)
			C.hfc_request_receive_header(request, unsafe.Pointer(&line[0]), C.size_t(len(line)))
		}
	}
	_, err = io.CopyBuffer(replyBody{request}, reply.Body, make([]byte, 128<<10))
	return err
}

type replyBody struct{ request *C.hfc_request }

func (b replyBody) Write(data []byte) (int, error) {
	bytes := nonEmpty(data)
	if !C.hfc_request_receive_body(b.request, unsafe.Pointer(&bytes[0]), C.size_t(len(data))) {
		return 0, context.Canceled
	}
	return len(data), nil
}

func failureOf(err error) RequestFailure {
	var network *net.OpError
	switch {
	case errors.As(err, new(*tls.CertificateVerificationError)):
		return RequestRefused
	case errors.As(err, &network) && (network.Op == "dial" || network.Op == "proxyconnect"):
		return RequestUnreachable
	}
	return RequestInterrupted
}

func failRequest(request *C.hfc_request, failure RequestFailure, cause string) {
	text := []byte(cause + "\x00")
	C.hfc_request_fail(request, C.hfc_request_failure(failure), (*C.char)(unsafe.Pointer(&text[0])))
}
