package mapper

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/sys/atomicfile"
)

// OverwriteError refuses a job that would write over a file that it reads, or write one file twice.
type OverwriteError struct {
	Output  string
	Other   string // the other output that is the same file, if that is the cause
	IsInput bool   // it is an input, and not the map, a lookup, the DTD or a schema
}

func (e *OverwriteError) Error() string {
	switch {
	case e.Other == e.Output:
		return fmt.Sprintf("two results would go to the same output, %s; give each its own name", e.Output)
	case e.Other != "":
		return fmt.Sprintf("%s and %s are the same output; give each its own name", e.Other, e.Output)
	case e.IsInput:
		return fmt.Sprintf("refusing to overwrite %s, which is an input", e.Output)
	}
	return fmt.Sprintf("refusing to overwrite %s, which this run reads", e.Output)
}

// A writeTarget is somewhere that a job will write.
type writeTarget struct {
	name     string
	info     fs.FileInfo // nil if nothing is there yet
	location string
}

func (j Job) targets(tables []Schema) []writeTarget {
	var targets []writeTarget
	if sink, ok := j.Sink.(interface{ Files([]Schema) []string }); ok {
		for _, path := range sink.Files(tables) {
			targets = appendTarget(targets, path, nil)
		}
	}
	if out, ok := j.Sink.(interface{ stream() io.Writer }); ok && targets == nil {
		targets = appendTarget(targets, "", out.stream())
	}
	targets = appendTarget(targets, j.Rejects.Path, j.Rejects.Writer)
	return appendTarget(targets, j.Stats.Path, j.Stats.Writer)
}

func (o Output) stream() io.Writer { return o.Writer }

// appendTarget adds a path or, without one, a writer that is a file.
func appendTarget(targets []writeTarget, path string, w io.Writer) []writeTarget {
	if path != "" {
		info, _ := os.Stat(path) // creating it will report any fault
		return append(targets, writeTarget{path, info, atomicfile.Resolve(path)})
	}
	file, ok := w.(*os.File)
	if !ok || file == nil {
		return targets
	}
	t := writeTarget{name: file.Name(), location: fmt.Sprintf("%p", file)}
	if file == os.Stdout {
		t.name = "standard output"
	}
	t.info, _ = file.Stat() // writing will report any fault
	return append(targets, t)
}

// refuseOverwrite fails if a target is an input, another file that the job reads, or there twice, under whatever name.
func (j Job) refuseOverwrite(targets []writeTarget) error {
	for i, t := range targets {
		for _, other := range targets[:i] {
			if t.is(other) {
				return &OverwriteError{Output: t.name, Other: other.name}
			}
		}
		if t.info == nil || !t.info.Mode().IsRegular() {
			continue
		}
		for _, file := range j.Inputs.files {
			if os.SameFile(t.info, file.Info) {
				return &OverwriteError{Output: t.name, IsInput: true}
			}
		}
		for _, path := range j.filesRead() {
			if info, err := os.Stat(path); err == nil && os.SameFile(t.info, info) {
				return &OverwriteError{Output: t.name}
			}
		}
	}
	return nil
}

// filesRead lists what the job reads besides its inputs.
func (j Job) filesRead() []string {
	paths := slices.Clone(j.Inputs.others)
	if j.Map != nil {
		paths = append(paths, j.Map.Files()...)
	}
	for _, choice := range j.Choices {
		paths = append(paths, choice.Map.Files()...)
	}
	return paths
}

func (t writeTarget) is(other writeTarget) bool {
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
