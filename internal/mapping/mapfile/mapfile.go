// Package mapfile reads map files: TOML text in, a spec.Spec out, and every
// fault reported at its line and column.
package mapfile

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
	"github.com/xmlrows/xmlrows/internal/schema/validate"
)

// maxMapSize leaves room for an inline lookup of 100,000 entries, and refuses
// quickly when a data file is given as the map.
const maxMapSize = 8 << 20

// Map is a map file that has been read. Nothing changes it afterwards.
type Map struct {
	Name          string // the file's name in messages
	Description   string
	Main          string // the table to write when the output holds one, or ""
	Detect        spec.Expr
	Priority      int64
	WarnUnmatched bool
	XSD           *validate.Schema // or nil
	Spec          spec.Spec
	Loops         []Loop   // by the engine's loop number
	Tables        []Table  // in written order
	Files         []string // what was read from disk: the map, the maps that it builds on, its lookups and its schema
	DetectFrom    []Origin // the maps through which it inherits Detect; none if it sets detect or priority itself
	Warnings      []string // what is likely a mistake, whatever the input

	isBuiltIn bool
	start     mapmodel.Pos     // where a fault of no one key is shown
	exprs     []*mapmodel.Node // by Expr.ID, from 1
}

// Loop is one of a map's loops.
type Loop struct {
	*spec.Loop
	Parent int // the number of the loop it runs in, or -1
}

// Table is a loop that has columns.
type Table struct {
	Name    string
	Loop    int // the engine's loop number
	Columns []spec.Column
	Unique  []int // the columns of the key of which only the first row is kept, or nil
}

// Load reads the map at path on disk. The ready maps that it can extend are the built-in ones.
func Load(path string) (*Map, error) { return Source{FS: Disk}.Load(Origin{Name: path}) }

// Load reads a map, and the files that it names.
func (s Source) Load(origin Origin) (*Map, error) {
	a := &assembler{report: &report{}, source: s}
	data, err := a.text(origin)
	if err != nil {
		return nil, err
	}
	return a.parse(origin, data)
}

// Parse reads a map from data, and the files that it names from files, which may be nil. The error
// is an *Error. Compile checks the expressions; Parse does so only for a map
// that has other problems, to report them together.
func Parse(name string, data []byte, files fs.FS) (*Map, error) {
	a := &assembler{report: &report{}, source: Source{FS: files}}
	return a.parse(Origin{Name: name}, data)
}

func (a *assembler) parse(origin Origin, data []byte) (*Map, error) {
	root := a.assemble(origin, data)
	if root == nil {
		return nil, a.err()
	}
	return a.decode(origin, root)
}

// parseKeys checks only the TOML. It returns nil after reporting a fault.
func parseKeys(r *report, name string, data []byte) *mapmodel.Node {
	file := &mapmodel.File{Name: name}
	if len(data) > maxMapSize {
		r.addf(mapmodel.Pos{File: file},
			"a map may have at most %d MB; is this the right file? A large lookup belongs in a CSV file", maxMapSize>>20)
		return nil
	}
	var valid bool
	if file.Text, valid = decodeText(data, ""); !valid {
		r.addf(mapmodel.Pos{File: file, Offset: len(file.Text)}, "the text is not valid UTF-8; save the map as UTF-8")
		return nil
	}
	return parseTOML(r, file)
}

// decode takes keys that may come from several files. Each problem names its own.
func (a *assembler) decode(origin Origin, root *mapmodel.Node) (*Map, error) {
	m := &Map{Name: origin.Name, DetectFrom: a.bases, isBuiltIn: origin.IsBuiltIn, start: root.KeyAt}
	d := decoder{report: a.report, m: m, open: a.open}
	d.decode(root)
	m.XSD = a.loadXSD(root.Child("xsd"))
	if len(a.problems) > 0 {
		m.compile(a.report, m.Spec)
		return nil, a.err()
	}
	if a.source.FS == Disk {
		m.Files = a.paths
	}
	return m, nil
}

// TableNames lists the tables in written order.
func (m *Map) TableNames() []string {
	names := make([]string, len(m.Tables))
	for i, table := range m.Tables {
		names[i] = table.Name
	}
	return names
}

// Table returns the named table. The name "" stands for the map's main table,
// or its only one.
func (m *Map) Table(name string) (Table, error) {
	names := m.TableNames()
	switch {
	case name != "":
	case m.Main != "":
		name = m.Main
	case len(names) == 1:
		name = names[0]
	default:
		return Table{}, fmt.Errorf("%s has %d tables (%s) and names none as main", m.Name, len(names), strings.Join(names, ", "))
	}
	at := slices.Index(names, name)
	if at < 0 {
		return Table{}, fmt.Errorf("%s has no table %q%s", m.Name, name, choices(name, names))
	}
	return m.Tables[at], nil
}

// Place gives the file, line and column at which an expression was written.
func (m *Map) Place(e spec.Expr) string { return m.PlaceIn(e.ID, 0) }

// PlaceIn is Place for an offset in the expression with the given ID.
func (m *Map) PlaceIn(id, offset int) string {
	p := problemAt(m.exprs[id-1].PosIn(offset))
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}
