package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"

	"github.com/xmlrows/xmlrows/internal/input"
)

// standardStream in place of a path means standard input or output.
const standardStream = "-"

// refuseOverwrite fails if a path to be written is an input, another file that
// the run reads, or written twice, under whatever name.
func refuseOverwrite(cmd *cobra.Command, inputs []input.File, alsoRead, written []string) error {
	var earlier []target
	for _, path := range written {
		t := newTarget(cmd, path)
		for _, other := range earlier {
			if t.is(other) {
				return usagef("%s and %s are the same output; give each its own name", other.name, t.name)
			}
		}
		earlier = append(earlier, t)
		if t.info == nil || !t.info.Mode().IsRegular() {
			continue
		}
		for _, file := range inputs {
			if os.SameFile(t.info, file.Info) {
				return usagef("refusing to overwrite %s, which is an input", t.name)
			}
		}
		for _, path := range alsoRead {
			if info, err := os.Stat(path); err == nil && os.SameFile(t.info, info) {
				return usagef("refusing to overwrite %s, which this run reads", t.name)
			}
		}
	}
	return nil
}

// A target is somewhere that a run will write.
type target struct {
	name     string
	info     fs.FileInfo // nil if nothing is there yet
	location string
}

func newTarget(cmd *cobra.Command, path string) target {
	if path == standardStream {
		t := target{name: "standard output", location: path}
		if file, ok := cmd.OutOrStdout().(*os.File); ok {
			t.info, _ = file.Stat() // writing will report any fault
		}
		return t
	}
	t := target{name: path, location: resolve(path)}
	t.info, _ = os.Stat(path) // creating it will report any fault
	return t
}

func (t target) is(other target) bool {
	switch {
	case t.info != nil && t.info.Mode()&fs.ModeCharDevice != 0:
		return false // a terminal or the null device takes any number of outputs
	case t.info != nil && t.info.Mode().IsRegular():
		return os.SameFile(t.info, other.info)
	case runtime.GOOS == "windows", runtime.GOOS == "darwin": // whose disks usually ignore case
		return strings.EqualFold(t.location, other.location)
	}
	return t.location == other.location
}

// resolve returns the absolute path, free of links as far as it exists, of a
// file that may be yet to be made.
func resolve(path string) string {
	path, _ = filepath.Abs(path) // without a working folder, nothing can be created either
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if folder := filepath.Dir(path); folder != path {
		return filepath.Join(resolve(folder), filepath.Base(path))
	}
	return path
}
