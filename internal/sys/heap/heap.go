// Package heap paces the garbage collector of the program that imports it.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	usualHeapRoom, leastHeapRoom = 16 << 20, 8 << 20
	// heapAllowance is how far the heap may pass the limit on held XML. That leaves 64 of the promised 128 MB to
	// code, stacks and pages that the runtime has yet to reuse.
	heapAllowance = 64 << 20
)

var heldLimit atomic.Uint64

// SetLimit takes the limit on held XML, once that is known.
func SetLimit(bytes uint64) { heldLimit.Store(bytes) }

// main would be too late: the libraries allocate enough while they initialize to start a collection.
func init() { paceCollections() }

// heapRoom returns how much the heap may grow until the next collection: 16 MB or a fifth, but less near the limit.
// Well past the limit, memory is in some other use, and collecting more often would not help.
func heapRoom(live, limit uint64) uint64 {
	room := max(live/5, usualHeapRoom)
	if ceiling := limit + heapAllowance; limit > 0 && live < ceiling+heapAllowance {
		room = min(room, ceiling-min(live, ceiling))
	}
	return max(room, leastHeapRoom)
}

// paceCollections sets the room after each garbage collection. The default of doubling would
// collect during the smallest conversion, and would take twice what that limit allows.
func paceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var pace func(heap uint64)
	pace = func(heap uint64) {
		debug.SetGCPercent(max(1, int(100*heapRoom(heap, heldLimit.Load())/max(heap, smallestHeap))))
		runtime.AddCleanup(new(*byte), func(struct{}) {
			metrics.Read(live)
			pace(live[0].Value.Uint64())
		}, struct{}{})
	}
	pace(0)
}
