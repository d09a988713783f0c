package hfcache

// #include <hfcache.h>
import "C"

import (
	"fmt"
	"math"
	"time"
	"unsafe"
)

// batchSize spreads the cost of a cgo call over many rows, while a batch still fits the processor's cache.
const batchSize = 512

// copyRows converts a list's rows. fetch calls the list's _copy function.
func copyRows[Row, T any](
	convert func(*Row) T, fetch func(first C.size_t, rows *Row, count, rowSize C.size_t) C.size_t,
) []T {
	total := fetch(0, nil, 0, 0)
	if total == 0 {
		return nil
	}
	all, batch := make([]T, 0, total), make([]Row, min(total, batchSize))
	for {
		filled := fetch(C.size_t(len(all)), &batch[0], C.size_t(len(batch)), C.size_t(unsafe.Sizeof(batch[0])))
		if filled == 0 {
			return all
		}
		for i := range filled {
			all = append(all, convert(&batch[i]))
		}
	}
}

// copyStrings reads a list of strings, which ends with NULL.
func copyStrings(at func(C.size_t) *C.char) (all []string) {
	for next := at(0); next != nil; next = at(C.size_t(len(all))) {
		all = append(all, C.GoString(next))
	}
	return all
}

func countStates(checks []Check) map[CheckState]int {
	counts := map[CheckState]int{}
	for _, check := range checks {
		counts[check.State]++
	}
	return counts
}

// part returns a range of a list, which append cannot grow into its neighbour.
func part[T any](all []T, first, count C.size_t) []T {
	if count == 0 {
		return nil
	}
	return all[first : first+count : first+count]
}

func takeString(s *C.hfc_string) string {
	defer C.hfc_string_free(s)
	return C.GoString(C.hfc_string_data(s))
}

// goSize never wraps around, whatever size a tree claims.
func goSize(bytes C.uint64_t) int64 { return int64(min(bytes, math.MaxInt64)) }

func goTime(nanoseconds C.int64_t) time.Time {
	if nanoseconds == 0 {
		return time.Time{}
	}
	return time.Unix(0, int64(nanoseconds))
}

// nameOf gives a constant's name, or its number when the linked library is newer than this package.
func nameOf[T ~int32 | ~uint32](names map[T]string, value T) string {
	if name, ok := names[value]; ok {
		return name
	}
	return fmt.Sprintf("%T(%d)", value, int64(value))
}

// borrow views a C string without copying it, so the result must not outlive its handle. It finds the end itself,
// since strlen would be a cgo call.
func borrow(s *C.char) string {
	length := 0
	for s != nil && *(*byte)(unsafe.Add(unsafe.Pointer(s), length)) != 0 {
		length++
	}
	return unsafe.String((*byte)(unsafe.Pointer(s)), length)
}
