// Package mapfile reads map files: TOML text in, a spec.Spec out, and every
// fault reported at its line and column.
package mapfile

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/mapping/mapmodel"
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
	Spec          spec.Spec
	Loops         []Loop   // by the engine's loop number
	Tables        []Table  // in written order
	Files         []string // what Load read: the map, then its lookup files
	Warnings      []string // what is likely a mistake, whatever the input

	start mapmodel.Pos     // where a fault of no one key is shown
	exprs []*mapmodel.Node // by Expr.ID, from 1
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
}

// Load reads the map at path, and its lookup files relative to its folder.
func Load(path string) (*Map, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, maxMapSize+1))
	if err != nil {
		return nil, err
	}
	files := []string{path}
	m, err := Parse(path, data, func(name string) ([]byte, error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		files = append(files, name)
		return os.ReadFile(name)
	})
	if err != nil {
		return nil, err
	}
	m.Files = files
	return m, nil
}

// Parse reads a map from data, calling readFile for each lookup file. The error
// is an *Error. Compile checks the expressions; Parse does so only for a map
// that has other problems, to report them together.
func Parse(name string, data []byte, readFile func(name string) ([]byte, error)) (*Map, error) {
	root, err := ParseModel(name, data)
	if err != nil {
		return nil, err
	}
	return FromModel(root, func(_ *mapmodel.File, name string) ([]byte, error) { return readFile(name) })
}

// ParseModel is the first half of Parse: it reads the keys of a map, or of a part of one, and checks only the TOML.
func ParseModel(name string, data []byte) (*mapmodel.Node, error) {
	r := &report{}
	file := &mapmodel.File{Name: name}
	if len(data) > maxMapSize {
		r.addf(mapmodel.Pos{File: file},
			"a map may have at most %d MB; is this the right file? A large lookup belongs in a CSV file", maxMapSize>>20)
		return nil, r.err()
	}
	var valid bool
	if file.Text, valid = decodeText(data, ""); !valid {
		r.addf(mapmodel.Pos{File: file, Offset: len(file.Text)}, "the text is not valid UTF-8; save the map as UTF-8")
		return nil, r.err()
	}
	root := parseTOML(r, file)
	return root, r.err()
}

// FromModel is the second half of Parse. The map has the name of the root's file, but its keys may come from
// several: each problem names its own, and readFile is told which file names a lookup. Every key needs a position,
// so a model that was built is printed and parsed instead.
func FromModel(root *mapmodel.Node, readFile func(from *mapmodel.File, name string) ([]byte, error)) (*Map, error) {
	r := &report{}
	m := &Map{Name: root.KeyAt.File.Name, start: root.KeyAt}
	d := decoder{report: r, m: m, readFile: readFile}
	d.decode(root)
	if len(r.problems) > 0 {
		m.compile(r, m.Spec)
		return nil, r.err()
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
