// Xmlrows flattens parent-child XML of any size into tables, as a TOML map describes them.
//
// Usage:
//
//	xmlrows convert [-m MAP] [-o OUT] [FILE...]
//
// Run "xmlrows help" for every command and option.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

func main() {
	paceCollections()
	os.Exit(run(watchSignals(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// paceCollections lets the heap grow by 16 MB between garbage collections, or by
// a fifth once that is more. The default of doubling would collect during the
// smallest conversion, and would take twice what --max-memory allows.
func paceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const room, smallestHeap = 16 << 20, 4 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	var pace func(heap uint64)
	pace = func(heap uint64) {
		debug.SetGCPercent(max(20, int(100*room/max(heap, smallestHeap))))
		runtime.AddCleanup(new(*byte), func(struct{}) {
			metrics.Read(live)
			pace(live[0].Value.Uint64())
		}, struct{}{})
	}
	pace(0)
}
