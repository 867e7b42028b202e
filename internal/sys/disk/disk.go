// Package disk offers the operating system's files as an fs.FS.
package disk

import (
	"io/fs"
	"os"
)

// FS takes any path of the operating system, where other file systems take only those below their root.
var FS fs.FS = files{}

type files struct{}

func (files) Open(name string) (fs.File, error) { return os.Open(name) }

// Stat does not open the file, which for a named pipe would wait for a writer.
func (files) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }
