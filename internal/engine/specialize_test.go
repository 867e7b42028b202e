package engine

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/xmlrows/xmlrows/internal/engine/spec"
	"github.com/xmlrows/xmlrows/internal/engine/walk"
	"github.com/xmlrows/xmlrows/internal/expr/xsd"
)

// layout draws markup in which each ? stands for a value.
func (g *generator) layout(name string, depth int) string {
	tag := "<" + name + g.pick("", "", ` k="?"`, ` k="?"`, ` q="?" k="?"`, ` xmlns:p="urn:two" q="?"`)
	switch {
	case depth > 0 && g.oneIn(12):
		return tag + g.pick("/>", ` xsi:nil="true"/>`)
	case depth > 2 || depth > 0 && !g.oneIn(3):
		return tag + ">" + g.pick("?", "?", "?", "?<!--?-->?") + "</" + name + ">"
	}
	tag += ">"
	for range g.IntN(7 - 2*depth) {
		tag += g.layout(g.pick("a", "a", "b", "b", "c", "p:a", "h"), depth+1)
	}
	return tag + "</" + name + ">"
}

// recurringLayouts draws a document whose records have a few layouts and many values.
func (g *generator) recurringLayouts() string {
	layouts := []string{g.layout("e", 0), g.layout("e", 0), g.layout(g.pick("e", "p:e"), 0)}
	text := `<r xmlns:p="urn:one" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" k="1">`
	for range 4 {
		parent := g.pick("a", "b")
		text += "<" + parent + g.pick("", ` k="?"`) + ">" + g.pick("", "<c>?</c>")
		for range 6 {
			text += g.pick(layouts...)
		}
		text += "</" + parent + ">"
	}
	var filled strings.Builder
	for part := range strings.SplitSeq(text+"</r>", "?") {
		if filled.Len() > 0 {
			filled.WriteString(g.pick("1", "1", "1", "2", "2", "2", "3", "", " 2 ", " ", "1.50", "&#49;", "x", "-0"))
		}
		filled.WriteString(part)
	}
	return filled.String()
}

func (g *generator) recordPath(depth int) string {
	step := func() string {
		name := g.name()
		for depth > 0 && g.oneIn(3) {
			name += "[" + g.pick("1", "1", "2", "last()", "@k = '1'", ". != ''", "not(@q)", g.recordTest(depth-1), g.recordTest(depth-1)) + "]"
		}
		return name
	}
	switch roll := g.IntN(14); {
	case roll < 3:
		return g.pick("@k", "@q", "@*", ".", "text()")
	case roll == 3:
		return g.pick("..", "../@k", "parent::a", "parent::b/c", "../c[1]", "self::a", "self::one:e", "current()/@k", "../..")
	case roll == 4 && depth > 0:
		return "(" + g.recordPath(depth-1) + " | " + g.recordPath(depth-1) + ")" + g.pick("", "[1]", "[1]", "[1]/@k", "/b", "[. = '2']", "[last()]")
	case roll == 5 && len(g.nodes) > 0:
		return g.pick(g.nodes...) + g.pick("", "[1]", "/@k")
	case roll == 6 && depth > 0:
		return "(if (" + g.recordTest(depth-1) + ") then " + g.recordPath(depth-1) + " else " + g.recordPath(depth-1) + ")"
	}
	return g.pick("", "", "", ".//") + step() + g.pick("", "", "", "/@k", "/@k", "/"+step(), "//"+step(), "/..", "/text()")
}

func (g *generator) recordTest(depth int) string {
	switch roll := g.IntN(9); {
	case roll == 0 && depth > 0:
		return "(" + g.recordTest(depth-1) + g.pick(" and ", " or ") + g.recordTest(depth-1) + ")"
	case roll == 1:
		return g.pick("not(", "exists(", "empty(", "boolean(") + g.recordValue(depth) + ")"
	case roll == 2:
		return g.pick("contains(", "starts-with(", "matches(") + g.recordValue(depth) + ", " + g.pick("'1'", "'2'", g.recordValue(0)) + ")"
	case roll < 6:
		return g.recordValue(depth) + g.pick(" = ", " = ", " != ", " > ") + g.pick("'1'", "'2'", "''", "1", "'a'", "true()", g.recordValue(0))
	}
	return g.recordPath(depth)
}

func (g *generator) recordValue(depth int) string {
	if depth == 0 || g.oneIn(5) {
		path := g.recordPath(depth)
		return g.pick(path, "("+path+")[1]", "("+path+")[1]", g.pick(append(g.values, "'1'", "''", "2", "position()", "name()", "local-name(..)", "source-file()")...))
	}
	value, path := func() string { return g.recordValue(depth - 1) }, g.recordPath(depth-1)
	switch g.IntN(10) {
	case 0:
		return "coalesce(" + value() + ", " + value() + g.pick("", ", "+value()) + ")"
	case 1:
		return "(if (" + g.recordTest(depth-1) + ") then " + value() + " else " + value() + ")"
	case 2:
		return "string-join(" + g.pick(path, path, "distinct-values("+path+")", path+"/("+value()+")", value()) + ", " + g.pick("';'", "';'", value()) + ")"
	case 3:
		return g.pick("count(", "count(", "sum(", "max(", "name(", "generate-id(", "raw(", "serialize(", "distinct-values(") + path + ")"
	case 4:
		return g.pick("number(", "number(", "string(", "normalize-space(", "string-length(", "tokenize(") + value() + ")"
	case 5:
		return "(" + value() + g.pick(" + ", " div ") + value() + ")"
	case 6:
		return g.pick("concat("+value()+", '=', "+value()+")", "translate("+value()+", '1.', '7')", "lookup('l', "+value()+")",
			"substring("+value()+", "+value()+")", "convert-date("+value()+", '%d', '%d', "+value()+")", "format-number("+value()+", '0.0')")
	case 7:
		return g.pick("", "count", "sum") + "(" + path + "/(" + value() + "))"
	}
	return "(" + g.recordTest(depth-1) + ")"
}

// recordLoop draws a loop for the first path, and one inside it for each of the others.
func (g *generator) recordLoop(paths []string) spec.Loop {
	l := spec.Loop{Name: paths[0], Each: spec.Expr{Text: paths[0]}, Optional: !strings.HasPrefix(paths[0], "/") && g.oneIn(3)}
	if name := fmt.Sprint("n", len(paths)); g.oneIn(2) {
		l.Stash, g.nodes = append(l.Stash, spec.Named{Name: name, Expr: spec.Expr{Text: g.recordPath(1)}}), append(g.nodes, "$"+name)
	}
	if name := fmt.Sprint("v", len(paths)); g.oneIn(2) {
		l.Stash, g.values = append(l.Stash, spec.Named{Name: name, Expr: spec.Expr{Text: g.recordValue(2)}}), append(g.values, "$"+name)
	}
	if g.oneIn(8) {
		l.Where.Text = g.recordTest(1)
	}
	if g.oneIn(8) {
		l.Warns = []spec.Named{{Name: "warn", Expr: spec.Expr{Text: g.recordTest(1)}}}
	}
	for i := range g.IntN(3) + 1/len(paths) {
		column := spec.Column{Name: fmt.Sprint("c", i), Value: spec.Expr{Text: g.recordValue(g.IntN(4))}, Default: "7", HasDefault: g.oneIn(8), Required: g.oneIn(12)}
		if g.oneIn(5) {
			column.Type = xsd.Type(g.IntN(int(xsd.Boolean) + 1))
		}
		l.Columns = append(l.Columns, column)
	}
	if len(paths) > 1 {
		l.Loops = []spec.Loop{g.recordLoop(paths[1:])}
	}
	return l
}

func (g *generator) recordPlan() *Plan {
	for {
		g.nodes, g.values = nil, nil
		mapSpec := specOf(g.recordLoop(strings.Split(g.pick("/r/*/e", "//e", "/r/a/e | //b/e", "/r/*/e/*", "//a", "/r/*,e", "//e,a", "/r/*,e,.//b"), ",")))
		mapSpec.Namespaces, mapSpec.KeepSpace = map[string]string{"one": "urn:one"}, g.oneIn(6)
		mapSpec.Lookups = map[string]map[string]string{"l": {"1": "one", "2": "", "": "none"}}
		if plan, faults := Compile(mapSpec); faults == nil {
			return plan
		}
	}
}

func TestSpecializingChangesNothing(t *testing.T) {
	specialized := 0
	for seed := *firstSeed; seed < *firstSeed+3**seeds; seed++ {
		g := newGenerator(seed)
		plan, document := g.recordPlan(), g.recurringLayouts()
		options := Options{Rejects: true, Jobs: 1, BlockSize: []int{0, 0, 700}[g.IntN(3)], SpecializeAfter: math.MaxInt32}
		want := transcribe(plan.NewRunner(options), seekable(document))
		options.SpecializeAfter = 1
		runner := plan.NewRunner(options)
		got := transcribe(runner, seekable(document))
		if diff := cmp.Diff(want.String(), got.String()) + cmp.Diff(want.reasons, got.reasons) + cmp.Diff(want.stats, got.stats); diff != "" {
			t.Fatalf("seed %d\n%s%s\n(-general +specialized)\n%s", seed, describeLoop(&plan.spec.Document, ""), document, diff)
		}
		for _, row := range runner.workers[0].walker.Rows {
			specialized += row.Layouts.Count
		}
	}
	if specialized < int(*seeds) {
		t.Errorf("only %d layouts were specialized", specialized)
	}
}

func TestLayoutsAreSoughtOnlyWhereTheyRecur(t *testing.T) {
	const records, fields = 20_000, 16
	var columns []string
	for i := range fields {
		columns = append(columns, fmt.Sprint("@f", i))
	}
	for _, layouts := range []int{8, 1 << fields} {
		g := newGenerator(1)
		var document strings.Builder
		var want []string
		for range records {
			document.WriteString("<e")
			present, cells := g.IntN(layouts), slices.Repeat([]string{"~"}, fields)
			for i := range fields {
				if present>>i&1 == 0 {
					cells[i] = fmt.Sprint(g.IntN(100))
					fmt.Fprintf(&document, " f%d=%q", i, cells[i])
				}
			}
			document.WriteString("/>")
			want = append(want, strings.Join(cells, "|"))
		}
		runner := mustCompile(t, tableOf("/r/e", columns...)).NewRunner(Options{Jobs: 1})
		if got := transcribe(runner, seekable("<r>"+document.String()+"</r>")); !slices.Equal(got.tables[0].rows, want) {
			t.Errorf("%d layouts: wrong rows, %v", layouts, got.err)
		}
		if ls := runner.workers[0].walker.Rows[0].Layouts; layouts == 8 && ls.Count != 8 || layouts > 8 && (ls.Count > 0 || ls.Rest == 0) {
			t.Errorf("%d layouts: %d were specialized, and the search rests for %d records", layouts, ls.Count, ls.Rest)
		}
	}
}

func TestAFullTableOfLayoutsStartsAfresh(t *testing.T) {
	runner := mustCompile(t, tableOf("/r/e", "a")).NewRunner(Options{Jobs: 1, SpecializeAfter: 1})
	for i := range 2 * walk.MaxLayouts {
		// Each DTD with attribute lists gives the names new numbers.
		got := transcribe(runner, seekable(fmt.Sprintf("<!DOCTYPE r [<!ATTLIST x y CDATA ''><!ENTITY v '%d'>]><r><e><a>&v;</a></e></r>", i)))
		ls := &runner.workers[0].walker.Rows[0].Layouts
		if ls.Credit += walk.MissesPerSpecializing; !slices.Equal(got.tables[0].rows, []string{fmt.Sprint(i)}) || ls.Count != (i+1)%(walk.MaxLayouts+1) {
			t.Fatalf("document %d: got %q, %v, with %d layouts", i, got.tables[0].rows, got.err, ls.Count)
		}
	}
}
