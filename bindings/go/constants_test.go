package hfcache_test

import (
	"fmt"
	"testing"

	"hfcache"
)

func TestConstantsPrintTheirNamesAndUnknownOnesTheirNumbers(t *testing.T) {
	equal(t, fmt.Sprint(hfcache.ReasonInUse, hfcache.RepoDataset, hfcache.ErrBusy), "in use dataset busy")
	equal(t, fmt.Sprint(hfcache.Reason(99), hfcache.RepoType(9), hfcache.Status(-1)),
		"hfcache.Reason(99) hfcache.RepoType(9) hfcache.Status(-1)")
}
