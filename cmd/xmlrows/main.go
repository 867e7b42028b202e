// Xmlrows flattens parent-child XML of any size into tables, as a TOML map describes them.
//
// Usage:
//
//	xmlrows convert -m MAP [-o OUT] [FILE...]
//
// Run "xmlrows help" for every command and option.
package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

func main() {
	delayFirstCollection()
	os.Exit(run(watchSignals(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// delayFirstCollection moves the first garbage collection from 4 MB, which the
// smallest conversion reaches, to 16 MB. Later ones come as usual.
func delayFirstCollection() {
	usual := debug.SetGCPercent(400)
	runtime.AddCleanup(new(*byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
