package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/job/split"
)

// rejectsFolder starts with _ so that Spark and Hive pass over it when they read the outputs.
const rejectsFolder = "_rejects"

// layout says where each input's files go. Their names depend on the input's
// alone, so that a second attempt replaces what the first one wrote.
type layout struct{ Pattern, Output, Extension string }

func isRemote(path string) bool { return strings.Contains(path, "://") }

func join(folder, name string) string {
	if isRemote(folder) {
		return strings.TrimSuffix(folder, "/") + "/" + name
	}
	return filepath.Join(folder, name)
}

// below returns a path's name within a folder, with slashes, if it is there.
func below(folder, path string) (string, bool) {
	if isRemote(folder) || isRemote(path) {
		name, ok := strings.CutPrefix(path, join(folder, ""))
		return name, ok && filepath.IsLocal(name)
	}
	name, err := filepath.Rel(folder, path)
	return filepath.ToSlash(name), err == nil && filepath.IsLocal(name)
}

// resolve makes a local path absolute and free of links, if it exists.
func resolve(path string) string {
	if absolute, err := filepath.Abs(path); err == nil && !isRemote(path) {
		if resolved, err := filepath.EvalSymlinks(absolute); err == nil {
			return resolved
		}
	}
	return path
}

// targets returns where an input's rows and rejects go. They keep its path
// from the pattern's first wildcard on, and its whole name, so no two inputs share one.
func (l layout) targets(input string) (rows, rejects string, err error) {
	name, ok := below(fixedFolder(l.Pattern), input)
	if !ok || strings.HasPrefix(name, rejectsFolder+"/") {
		return "", "", fmt.Errorf("%s cannot have an output of its own name in %s", input, l.Output)
	}
	return join(l.Output, name+l.Extension), join(l.Output, rejectsFolder+"/"+name+".jsonl"), nil
}

// inputs lists the files that the pattern matches, or fails if any cannot be given an output safely.
func (l layout) inputs(ctx context.Context) ([]string, error) {
	inputs, err := glob(ctx, l.Pattern)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Pattern, err)
	}
	if inputs = slices.DeleteFunc(inputs, isFolder); len(inputs) == 0 {
		return nil, fmt.Errorf("no file matches %s", l.Pattern)
	}
	output := resolve(l.Output)
	sources := map[string]string{} // by output
	for _, input := range inputs {
		if err := split.RefuseMarker(input); err != nil {
			return nil, err
		}
		if _, inside := below(output, resolve(input)); inside {
			return nil, fmt.Errorf("the input %s is inside the output folder, where it might be overwritten", input)
		}
		rows, _, err := l.targets(input)
		if err != nil {
			return nil, err
		}
		if other, taken := sources[rows]; taken { // a//b and a/b are two keys, but one local path
			return nil, fmt.Errorf("%s and %s would both be written to %s", other, input, rows)
		}
		sources[rows] = input
	}
	return inputs, nil
}

func isFolder(path string) bool {
	if isRemote(path) {
		return strings.HasSuffix(path, "/")
	}
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
