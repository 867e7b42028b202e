package engine_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/xmlrows/xmlrows/internal/engine"
	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/fault"
	"github.com/xmlrows/xmlrows/internal/output"
)

const (
	missing   = "(missing)"
	badRecord = "(bad record)"
	mapError  = "(map error)"
)

// packedRows collects one table.
type packedRows struct {
	width int
	rows  [][]string
}

func (*packedRows) NewEncoder() output.Encoder { return output.Packer{} }

func (p *packedRows) Write(packed []byte) error {
	cells := make([][]byte, p.width)
	for len(packed) > 0 {
		packed = output.Unpack(packed, cells)
		row := make([]string, p.width)
		for i, cell := range cells {
			if row[i] = string(cell); cell == nil {
				row[i] = missing
			}
		}
		p.rows = append(p.rows, row)
	}
	return nil
}

// tablesOf runs a plan, and returns the rows by loop number.
func tablesOf(plan *engine.Plan, mapSpec *spec.Spec, in engine.Input, options engine.Options) ([][][]string, error) {
	var collected []*packedRows
	out := engine.Output{Reject: func(*fault.RecordError) error { return nil }}
	var add func([]spec.Loop)
	add = func(loops []spec.Loop) {
		for _, loop := range loops {
			rows := &packedRows{width: len(loop.Columns)}
			collected, out.Tables = append(collected, rows), append(out.Tables, engine.Table{Rows: rows})
			add(loop.Loops)
		}
	}
	add(mapSpec.Document.Loops)
	_, err := plan.NewRunner(options).Run(context.Background(), in, out)
	tables := make([][][]string, len(collected))
	for i, table := range collected {
		tables[i] = table.rows
	}
	return tables, err
}

func inputOf(document string) engine.Input {
	return engine.Input{Name: "in.xml", Reader: strings.NewReader(document), Reread: strings.NewReader(document)}
}

// lastTable returns the rows of the last loop, which must not depend on the size of blocks.
func lastTable(t *testing.T, mapSpec *spec.Spec, document string) ([][]string, error) {
	t.Helper()
	plan, faults := engine.Compile(mapSpec)
	if faults != nil {
		return nil, faults[0]
	}
	whole, err := tablesOf(plan, mapSpec, inputOf(document), engine.Options{})
	for _, options := range []engine.Options{{BlockSize: 16}, {SpecializeAfter: 1}} {
		other, otherErr := tablesOf(plan, mapSpec, inputOf(document), options)
		if a, b := fmt.Sprintf("%q %v", whole, err), fmt.Sprintf("%q %v", other, otherErr); a != b {
			t.Errorf("one block gives %s, but %+v gives %s", a, options, b)
		}
	}
	return whole[len(whole)-1], err
}

func expression(text string) spec.Expr { return spec.Expr{Text: text, ID: 1} }

func loopOver(each string, values ...string) spec.Loop {
	loop := spec.Loop{Name: "rows", Each: expression(each)}
	for i, value := range values {
		loop.Columns = append(loop.Columns, spec.Column{Name: fmt.Sprint("c", i), Value: expression(value)})
	}
	return loop
}

func withLoop(mapSpec spec.Spec, loop spec.Loop) *spec.Spec {
	mapSpec.Document.Loops = []spec.Loop{loop}
	return &mapSpec
}

// conformanceCase is a line of cases.tsv.
type conformanceCase struct {
	document, context, expr, kind string
	libxml2, departures, ours     string // the answers are JSON
}

func readConformanceCases(t *testing.T) (cases []conformanceCase) {
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join("..", "..", "testdata", "xpath", name))
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	for line := range strings.Lines(read("cases.tsv")) {
		f := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if f[0] == "doc" {
			continue
		}
		c := conformanceCase{document: read(f[0]), context: f[1], expr: f[2], kind: f[3], libxml2: f[5], departures: f[7], ours: f[8]}
		switch c.kind {
		case "nodeset":
			c.libxml2 = f[4]
		case "error":
			c.libxml2 = strconv.Quote(mapError)
		}
		cases = append(cases, c)
	}
	return cases
}

// values spells an answer as a list: the nodes' values, or the one value.
func values(t *testing.T, answer string) (list []string) {
	if !strings.HasPrefix(answer, "[") {
		answer = "[" + answer + "]"
	}
	if err := json.Unmarshal([]byte(answer), &list); err != nil {
		t.Fatal(err)
	}
	return list
}

func firstCells(t *testing.T, mapSpec *spec.Spec, document string) (cells []string) {
	t.Helper()
	rows, err := lastTable(t, mapSpec, document)
	if _, isBad := errors.AsType[*fault.RecordError](err); isBad {
		return []string{badRecord}
	} else if _, isFault := errors.AsType[*spec.Error](err); isFault {
		return []string{mapError}
	} else if err != nil {
		return []string{err.Error()}
	}
	for _, row := range rows {
		cells = append(cells, row[0])
	}
	return cells
}

// check takes nodes in each way that the engine has: as a loop, as a cell, counted and joined.
func (c conformanceCase) check(t *testing.T, settings spec.Spec, want []string) {
	expect := func(what string, loop spec.Loop, want ...string) {
		if got := firstCells(t, withLoop(settings, loop), c.document); !slices.Equal(got, want) {
			t.Errorf("%s at %s, %s: got %q, want %q", c.expr, c.context, what, got, want)
		}
	}
	if c.kind != "nodeset" || slices.Equal(want, []string{badRecord}) {
		expect("as a cell", loopOver(c.context, c.expr), want...)
		return
	}
	outer := loopOver(c.context)
	outer.Name, outer.Loops = "outer", []spec.Loop{loopOver(c.expr, ".")}
	expect("as a loop", outer, want...)
	expect("counted", loopOver(c.context, "count("+c.expr+")"), fmt.Sprint(len(want)))
	expect("joined", loopOver(c.context, "string-join("+c.expr+", '|')"), strings.Join(want, "|"))
	cell := missing
	if len(want) == 1 {
		cell = want[0]
	} else if len(want) > 1 {
		cell = badRecord
	}
	expect("as a cell", loopOver(c.context, c.expr), cell)
}

func TestXPathConformance(t *testing.T) {
	prefixes := map[string]string{"f": "urn:feed", "alias": "urn:feed", "d": "urn:def", "m": "urn:meta", "s": "urn:same"}
	pinned := maps.Clone(prefixes)
	pinned[""] = ""
	cases := readConformanceCases(t)
	if len(cases) != 438 {
		t.Fatalf("read %d cases, want 438", len(cases))
	}
	for i, c := range cases {
		t.Run(fmt.Sprint("line ", i+2), func(t *testing.T) {
			libxml2 := values(t, c.libxml2)
			if c.departures == "" {
				c.check(t, spec.Spec{Namespaces: prefixes}, libxml2)
				return
			}
			ours := values(t, c.ours)
			if slices.Equal(ours, libxml2) {
				t.Errorf("%s names a departure, but has libxml2's answer", c.expr)
			}
			c.check(t, spec.Spec{Namespaces: prefixes}, ours)
			// These two departures can be turned off, which proves that they are the cause.
			switch {
			case c.departures == "1" && c.kind != "error":
				c.check(t, spec.Spec{Namespaces: pinned}, libxml2)
			case c.departures == "2":
				c.check(t, spec.Spec{Namespaces: prefixes, KeepSpace: true}, libxml2)
			}
		})
	}
}
