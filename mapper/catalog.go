package mapper

import (
	"github.com/xmlrows/xmlrows/internal/mapping/catalog"
)

// Catalog is a set of ready maps: the built-in ones and a team's own. It never
// changes, so any number of goroutines may use it at once.
type Catalog struct{ entries catalog.Catalog }

// NewCatalog lists the maps in some folders, and the built-in ones. Of several
// with one name it keeps the first. It reads none of them.
func NewCatalog(folders ...string) (*Catalog, error) {
	var team []catalog.Entry
	for _, folder := range folders {
		entries, err := catalog.InFolder(folder)
		if err != nil {
			return nil, err
		}
		team = append(team, entries...)
	}
	return &Catalog{catalog.New(team)}, nil
}

// UserCatalog is [NewCatalog] for the command's folders: those in the
// environment variable XMLROWS_MAPS, then xmlrows/maps in the user's config folder.
func UserCatalog() (*Catalog, error) {
	entries, err := catalog.Open()
	if err != nil {
		return nil, err
	}
	return &Catalog{entries}, nil
}

// Confined returns the catalog for a service. Its maps open files through an [os.Root] on their own
// folder, and their Paths, as in "maps/orders.toml", do not say where that is.
func (c *Catalog) Confined() *Catalog { return &Catalog{c.entries.Confined()} }

// Validate reads the team's maps and checks their detect tests. A [Chooser]
// refuses a catalog with a broken one, which might be the map that is called for.
func (c *Catalog) Validate() error {
	_, err := c.entries.NewDetector()
	return err
}

// Maps lists the maps by name.
func (c *Catalog) Maps() []ReadyMap {
	all := make([]ReadyMap, len(c.entries))
	for i, entry := range c.entries {
		all[i] = *readyMap(&entry)
	}
	return all
}

// Find returns the named map. The name is only compared with those listed, so
// it may come from anyone.
func (c *Catalog) Find(name string) (ReadyMap, error) {
	entry, err := c.entries.Find(name)
	return *readyMap(&entry), err
}

// ReadyMap is a map of a [Catalog] that has yet to be read.
type ReadyMap struct {
	Name string
	Path string // of a team's map; "" for a built-in one

	listed catalog.Entry // knows the other maps of its catalog, which it may extend
}

// UserMap returns the map at path as the command reads it: it can extend any map of the [UserCatalog] by name.
func UserMap(path string) ReadyMap {
	entry := catalog.File(path)
	return *readyMap(&entry)
}

func readyMap(entry *catalog.Entry) *ReadyMap {
	if entry == nil {
		return nil
	}
	return &ReadyMap{entry.Name, entry.Path, *entry}
}

func (r ReadyMap) entry() catalog.Entry {
	entry := r.listed
	entry.Name, entry.Path = r.Name, r.Path
	return entry
}

// String names the map in messages: a team's by its name and its file.
func (r ReadyMap) String() string { return r.entry().String() }

// Description returns what the map says of itself.
func (r ReadyMap) Description() (string, error) {
	header, err := r.entry().Header()
	return header.Description, err
}

// Text returns the map as written or, if it extends or includes others, merged with them into one text.
func (r ReadyMap) Text() (string, error) { return r.entry().Text() }

// Load reads the map, with any values for its [params]. Faults in it give a [*MapError].
func (r ReadyMap) Load(params map[string]string) (*Map, error) {
	file, err := r.entry().Load()
	if err != nil {
		return nil, err
	}
	return (&Map{file: file}).WithParams(params)
}

// LoadWithParams is [Load] and [Map.WithParams] in one step, so the map's defaults need not be valid.
func LoadWithParams(path string, params map[string]string) (*Map, error) {
	return ReadyMap{Path: path}.Load(params)
}
