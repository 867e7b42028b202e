// Package maps holds the ready maps that xmlrows carries, for common formats
// such as bank statements, invoices, public dumps and feeds.
package maps

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
)

const extension = ".toml"

//go:embed *.toml
var files embed.FS

// Names lists the maps in alphabetical order.
func Names() []string {
	entries, _ := fs.ReadDir(files, ".") // an embedded folder is always readable
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = strings.TrimSuffix(entry.Name(), extension)
	}
	slices.Sort(names)
	return names
}

// Text returns the TOML of the named map, for mapper.Parse, or false if there is no such map.
func Text(name string) (string, bool) {
	data, err := files.ReadFile(name + extension)
	return string(data), err == nil
}
