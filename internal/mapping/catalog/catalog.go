// Package catalog finds ready maps: by name, or by what a document starts with.
// A team's own folders come before the maps that are built in.
package catalog

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapfile"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/maps"
)

const (
	foldersVariable = "XMLROWS_MAPS"
	mapExtension    = ".toml"
)

// Entry is a map that has yet to be read.
type Entry struct {
	Name string
	Path string // of a team's map; "" for a built-in one

	shadows bool  // it stands in for the built-in map of its name
	team    *team // the maps that it can extend by name, besides the built-in ones
}

// Catalog is a set of maps, sorted by name. Of several with one name it has only the first.
type Catalog []Entry

// Open lists the maps in the folders of XMLROWS_MAPS, in the user's config
// folder, and in the program. It reads none of them.
func Open() (Catalog, error) {
	entries, err := usersMaps()
	if err != nil {
		return nil, err
	}
	return New(entries), nil
}

func usersMaps() ([]Entry, error) {
	var team []Entry
	for _, folder := range filepath.SplitList(os.Getenv(foldersVariable)) {
		if folder == "" {
			continue
		}
		// Passing over a mistyped folder would quietly bring back the maps it shadows.
		entries, err := InFolder(folder)
		if err != nil {
			return nil, fmt.Errorf("%s names a folder that cannot be read: %w", foldersVariable, err)
		}
		team = append(team, entries...)
	}
	if config, err := os.UserConfigDir(); err == nil {
		// A service account often has a home that it may not enter.
		folder := filepath.Join(config, "xmlrows", "maps")
		if _, err := os.Stat(folder); err == nil {
			entries, err := InFolder(folder)
			if err != nil {
				return nil, err
			}
			team = append(team, entries...)
		}
	}
	return team, nil
}

// New returns the built-in maps and a team's, which take the place of later ones of the same name.
func New(entries []Entry) Catalog {
	c, builtIn := Catalog(slices.Clone(entries)), maps.Names()
	all := &team{list: func() ([]Entry, error) { return entries, nil }}
	for i := range c {
		c[i].team = all
		c[i].shadows = slices.Contains(builtIn, c[i].Name)
	}
	for _, name := range builtIn {
		c = append(c, Entry{Name: name})
	}
	slices.SortStableFunc(c, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return slices.CompactFunc(c, func(a, b Entry) bool { return a.Name == b.Name })
}

// InFolder lists the maps in a folder. It leaves out hidden files, such as editors leave.
func InFolder(folder string) ([]Entry, error) {
	files, err := os.ReadDir(folder)
	var entries []Entry
	for _, file := range files {
		name, extension := splitExtension(file.Name())
		if extension == mapExtension && file.Type()&^fs.ModeSymlink == 0 && !strings.HasPrefix(file.Name(), ".") {
			entries = append(entries, Entry{Name: name, Path: filepath.Join(folder, file.Name())})
		}
	}
	return entries, err
}

// splitExtension returns the extension in lower case.
func splitExtension(file string) (stem, extension string) {
	extension = filepath.Ext(file)
	return strings.TrimSuffix(file, extension), strings.ToLower(extension)
}

// Names lists the maps' names.
func (c Catalog) Names() []string {
	names := make([]string, len(c))
	for i, entry := range c {
		names[i] = entry.Name
	}
	return names
}

// Find returns the named map. The name is only compared with those listed, so it cannot lead out of a folder.
func (c Catalog) Find(name string) (Entry, error) {
	names := c.Names()
	if at := slices.Index(names, name); at >= 0 {
		return c[at], nil
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; 'xmlrows maps' lists them"
	}
	return Entry{}, fmt.Errorf("the catalog has no map named %q%s", name, hint)
}

// String names the map in messages: a team's by its name and its file.
func (e Entry) String() string {
	if e.Path == "" {
		return e.Name
	}
	return fmt.Sprintf("%s (%s)", e.Name, e.Path)
}

// Text returns the map as written or, if it extends or includes others, merged with them.
func (e Entry) Text() (string, error) { return e.source().Merged(e.origin()) }

// Load reads the whole map.
func (e Entry) Load() (*mapfile.Map, error) { return e.source().Load(e.origin()) }
