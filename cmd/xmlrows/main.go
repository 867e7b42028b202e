// Xmlrows flattens parent-child XML of any size into tables, as a TOML map describes them.
//
// Usage:
//
//	xmlrows convert [-m MAP] [-o OUT] [FILE...]
//
// Run "xmlrows help" for every command and option.
package main

import "os"

func main() {
	os.Exit(run(watchSignals(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
