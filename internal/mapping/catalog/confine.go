package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Confined returns the catalog with maps that can open only files within the team's folders.
// Their paths start with "maps/", "maps-2/" and so on, so no message says where those folders are.
func (c Catalog) Confined() Catalog {
	at := slices.IndexFunc(c, func(e Entry) bool { return e.team != nil })
	if at < 0 || c[at].team.files != nil {
		return c
	}
	entries, _ := c[at].team.list() // a catalog's team is listed already
	entries = slices.Clone(entries)
	files, aliases := mounts{}, map[string]string{}
	for i, entry := range entries {
		folder := filepath.Dir(entry.Path)
		if aliases[folder] == "" {
			aliases[folder] = "maps"
			if len(files) > 0 {
				aliases[folder] = fmt.Sprintf("maps-%d", len(files)+1)
			}
			files[aliases[folder]] = folder
		}
		entries[i].Path = aliases[folder] + "/" + filepath.Base(entry.Path)
	}
	confined := New(entries)
	for _, entry := range confined {
		if entry.team != nil {
			entry.team.files = files
		}
	}
	return confined
}

// mounts is a file system of several folders, by their aliases.
type mounts map[string]string

func (m mounts) Open(name string) (fs.File, error) {
	file, err := m.open(name)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return file, nil
}

func (m mounts) open(name string) (fs.File, error) {
	alias, within, _ := strings.Cut(name, "/")
	folder, ok := m[alias]
	if !ok {
		return nil, errors.New("it is outside the map's folder")
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil, err
	}
	defer root.Close() //nolint:errcheck // only read
	if info, err := root.Stat(within); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	return root.Open(within)
}
