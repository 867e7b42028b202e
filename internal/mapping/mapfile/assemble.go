package mapfile

import (
	"cmp"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/text/suggest"
	"github.com/xmlrows/xmlrows/maps"
)

// maxFiles bounds the files of one map. A team's layers and shared groups take a handful.
const maxFiles = 64

// includedKeys are what an included file may bring: groups, and what their expressions refer to.
var includedKeys = []string{"groups", "namespaces", "params", "lookups"}

// An assembler reads a map with those that it extends and includes, and makes of them the keys of one plain map.
type assembler struct {
	*report
	source  Source
	paths   []string // of the files opened
	reading []Origin // each is named by the one before it
	seen    []Origin

	bases    []Origin // what the map extends, nearest first, as far as one that sets detect or priority
	isRanked bool     // that one has been met

	layers  map[*mapmodel.File]int  // a file overrides those with a lower number
	matched map[*mapmodel.Node]bool // the keys that drop or amend a column, and need no other to apply to
}

// assemble returns nil after reporting why there is no map to decode.
func (a *assembler) assemble(origin Origin, data []byte) *mapmodel.Node {
	own := parseKeys(a.report, origin.Name, data)
	if own == nil || isPlain(own) {
		return own
	}
	a.layers, a.matched = map[*mapmodel.File]int{}, map[*mapmodel.Node]bool{}
	root := a.layer(origin, own)
	if len(a.problems) > 0 {
		return nil
	}
	a.onlyGroups = root.Child("loops") == nil && root.Child("groups") != nil && root.Child("detect") == nil
	if root = a.expandGroups(root); len(a.problems) > 0 {
		return nil
	}
	return root
}

// isPlain reports whether a map can be decoded as it is written.
func isPlain(root *mapmodel.Node) bool {
	for _, loop := range root.Child("loops").Children() {
		for _, column := range loop.Child("columns").Children() {
			if column.Child("group") != nil || column.Child("before") != nil {
				return false
			}
		}
		if loop.Child("before") != nil {
			return false
		}
	}
	return root.Child("extends") == nil && root.Child("include") == nil && root.Child("groups") == nil
}

// layer puts a file's own keys over those of the map that it extends and the files that it includes.
func (a *assembler) layer(origin Origin, own *mapmodel.Node) *mapmodel.Node {
	a.reading, a.seen = append(a.reading, origin), append(a.seen, origin)
	defer func() { a.reading = a.reading[:len(a.reading)-1] }()

	under := own.WithChildren(nil)
	if n := own.Child("extends"); a.isText(n) {
		if from, found := a.findBase(origin, n); found {
			a.isRanked = a.isRanked || own.Child("detect") != nil || own.Child("priority") != nil
			if !a.isRanked {
				a.bases = append(a.bases, from)
			}
			if keys := a.read(from, n); keys != nil {
				under = a.layer(from, keys)
			}
		}
	}
	for _, n := range a.includes(own.Child("include")) {
		under = a.include(under, n)
	}
	a.layers[own.KeyAt.File] = len(a.layers) + 1
	if len(a.problems) > 0 {
		return under
	}
	if isPlain(own) {
		return own
	}
	return a.mergeMap(under, without(own, "extends", "include"))
}

// findBase takes a name for that of a ready map, unless it looks like a path.
// A team's map that has the name of a ready one may extend the map that it hides.
func (a *assembler) findBase(heir Origin, n *mapmodel.Node) (Origin, bool) {
	name := n.Text
	if strings.ContainsAny(name, `/\`) || strings.EqualFold(filepath.Ext(name), ".toml") {
		return Origin{Name: a.source.resolve(heir.Name, name)}, true
	}
	var candidates []Origin
	if team := a.source.team(); team != nil && !heir.IsBuiltIn {
		paths, err := team(name)
		if err != nil {
			a.add(n.ValueAt, err.Error())
			return Origin{}, false
		}
		for _, path := range paths {
			candidates = append(candidates, Origin{Name: path})
		}
	}
	if slices.Contains(maps.Names(), name) {
		candidates = append(candidates, Origin{Name: name, IsBuiltIn: true})
	}
	if len(candidates) == 0 {
		hint := cmp.Or(suggest.Hint(name, maps.Names()), "; the name of a file ends in .toml or has a /")
		a.addf(n.ValueAt, "there is no ready map named %q%s", name, hint)
		return Origin{}, false
	}
	free := slices.IndexFunc(candidates, func(c Origin) bool { return a.indexIn(a.reading, c) < 0 })
	return candidates[max(free, 0)], true // reading one that is not free reports the cycle
}

func (a *assembler) indexIn(list []Origin, origin Origin) int {
	return slices.IndexFunc(list, func(other Origin) bool { return a.source.Is(origin, other) })
}

// read returns the keys of the map that n names, or nil after reporting why not.
func (a *assembler) read(origin Origin, n *mapmodel.Node) *mapmodel.Node {
	if at := a.indexIn(a.reading, origin); at >= 0 {
		var ring []string
		for _, one := range a.reading[at:] {
			ring = append(ring, one.Name)
		}
		a.addf(n.ValueAt, "a map cannot extend or include itself: %s names %s",
			strings.Join(ring, " names "), ring[0])
		return nil
	}
	if len(a.seen) >= maxFiles {
		a.addf(n.ValueAt, "a map may be made of at most %d files", maxFiles)
		return nil
	}
	data, err := a.text(origin)
	if err != nil {
		a.addf(n.ValueAt, "cannot read %q: %v", n.Text, err)
		return nil
	}
	return parseKeys(a.report, origin.Name, data)
}

func (a *assembler) text(origin Origin) ([]byte, error) {
	if !origin.IsBuiltIn {
		a.paths = append(a.paths, origin.Name)
		return a.source.readMap(origin.Name)
	}
	text, found := maps.Text(origin.Name)
	if !found {
		return nil, &fs.PathError{Op: "open", Path: origin.Name, Err: fs.ErrNotExist}
	}
	return []byte(text), nil
}

// open opens the file that the string n names, from the folder of the map in which n stands.
func (a *assembler) open(n *mapmodel.Node) (fs.File, error) {
	path := a.source.resolve(n.ValueAt.File.Name, n.Text)
	a.paths = append(a.paths, path)
	return a.source.open(path)
}

func (a *assembler) includes(n *mapmodel.Node) []*mapmodel.Node {
	return a.fileNames(n, `["address.toml"]`)
}

// fileNames returns the files that a key names. A single one needs no list.
func (a *assembler) fileNames(n *mapmodel.Node, example string) []*mapmodel.Node {
	switch {
	case n == nil:
		return nil
	case n.Is(mapmodel.KindString):
		return []*mapmodel.Node{n}
	case !n.Is(mapmodel.KindList) ||
		slices.ContainsFunc(n.Items, func(item *mapmodel.Node) bool { return !item.Is(mapmodel.KindString) }):
		a.addf(n.ValueAt, "%q must be a list of files, as in %s", n.Name, example)
		return nil
	}
	return n.Items
}

// include adds what the file that n names has to offer. A file counts once, however many others name it.
func (a *assembler) include(root, n *mapmodel.Node) *mapmodel.Node {
	origin := Origin{Name: a.source.resolve(n.ValueAt.File.Name, n.Text)}
	if len(a.problems) > 0 || a.indexIn(a.seen, origin) >= 0 && a.indexIn(a.reading, origin) < 0 {
		return root
	}
	keys := a.read(origin, n)
	if keys == nil {
		return root
	}
	for _, key := range without(keys, "description", "include").Children() {
		if !slices.Contains(includedKeys, key.Name) {
			a.addf(key.KeyAt, "%s includes this file, so it may have only %s, not %q; "+
				"to build on a whole map, use extends",
				n.ValueAt.File.Name, strings.Join(includedKeys, ", "), key.Name)
		}
	}
	a.reading, a.seen = append(a.reading, origin), append(a.seen, origin)
	for _, inner := range a.includes(keys.Child("include")) {
		root = a.include(root, inner)
	}
	a.reading = a.reading[:len(a.reading)-1]
	for _, name := range includedKeys {
		if table := keys.Child(name); table != nil {
			root = with(root, a.addIncluded(root.Child(name), table))
		}
	}
	return root
}

// addIncluded refuses to change what is there, since the expressions of another file depend on it.
func (a *assembler) addIncluded(known, table *mapmodel.Node) *mapmodel.Node {
	all := slices.Clone(known.Children())
	for _, n := range a.entries(table) {
		switch other := known.Child(n.Name); {
		case other == nil:
			all = append(all, n)
		case isTable(n) || n.Text != other.Text:
			at := problemAt(other.KeyAt)
			a.addf(n.KeyAt, "%q is also under [%s] at %s:%d; give one of them another name",
				n.Name, table.Name, at.File, at.Line)
		}
	}
	return table.WithChildren(all)
}

// with returns a table that has n at the end, or in the place of the key of its name.
func with(table, n *mapmodel.Node) *mapmodel.Node {
	table = table.WithChildren(slices.Clone(table.Children()))
	table.Put(n)
	return table
}

// without returns a table that lacks some keys.
func without(table *mapmodel.Node, names ...string) *mapmodel.Node {
	isNamed := func(n *mapmodel.Node) bool { return slices.Contains(names, n.Name) }
	if !slices.ContainsFunc(table.Children(), isNamed) {
		return table
	}
	return table.WithChildren(slices.DeleteFunc(slices.Clone(table.Children()), isNamed))
}
