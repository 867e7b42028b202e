package catalog

import (
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
)

// A team lists its maps in the order of their folders, hidden ones too.
type team struct {
	list  func() ([]Entry, error)
	files fs.FS // nil for the whole disk
}

func (t *team) paths(name string) (paths []string, err error) {
	entries, err := t.list()
	for _, entry := range entries {
		if entry.Name == name {
			paths = append(paths, entry.Path)
		}
	}
	return paths, err
}

// File returns the map at path, which can extend those that Open lists. They are listed only if it names one.
func File(path string) Entry {
	name, _ := splitExtension(filepath.Base(path))
	return Entry{Name: name, Path: path, team: &team{list: usersMaps}}
}

func (e Entry) origin() mapfile.Origin {
	if e.Path == "" {
		return mapfile.Origin{Name: e.Name, IsBuiltIn: true}
	}
	return mapfile.Origin{Name: e.Path}
}

func (e Entry) source() mapfile.Source {
	source := mapfile.Source{FS: mapfile.Disk}
	if e.team != nil {
		source.Team = e.team.paths
		if e.team.files != nil {
			source.FS = e.team.files
		}
	}
	return source
}

// hasAny reports whether one of the maps is in the catalog. A map that only inherits its test from such a one
// leaves the format to it, so that adding an extension does not change what other runs give.
func (c Catalog) hasAny(origins []mapfile.Origin) bool {
	return slices.ContainsFunc(origins, func(origin mapfile.Origin) bool {
		return slices.ContainsFunc(c, func(e Entry) bool { return e.source().Is(e.origin(), origin) })
	})
}
